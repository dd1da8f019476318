/* Making types, and asking about them.
 *
 * Interned types are found or made by the functions here, and belong to a table: the file set's,
 * or else the innermost local one that holds a part of them, so that they are cloned with it. Names
 * and qualifiers make distinct objects, so compare types with suif_same_type.
 *
 * Questions look through names and qualifiers. Sizes are in bits, and -1 if open or variable. */
#ifndef SUIF_TYPES_H
#define SUIF_TYPES_H

#include <suif/classes.h>

#pragma GCC visibility push(default)

/* The types of the C information block. The last few are other names for earlier ones. */
typedef enum suif_c_type_name {
    SUIF_TYPE_VOID,
    SUIF_TYPE_BOOL,
    SUIF_TYPE_CHAR,
    SUIF_TYPE_SIGNED_CHAR,
    SUIF_TYPE_UNSIGNED_CHAR,
    SUIF_TYPE_SHORT,
    SUIF_TYPE_UNSIGNED_SHORT,
    SUIF_TYPE_INT,
    SUIF_TYPE_UNSIGNED,
    SUIF_TYPE_LONG,
    SUIF_TYPE_UNSIGNED_LONG,
    SUIF_TYPE_LONG_LONG,
    SUIF_TYPE_UNSIGNED_LONG_LONG,
    SUIF_TYPE_INT128,
    SUIF_TYPE_UNSIGNED_INT128,
    SUIF_TYPE_FLOAT,
    SUIF_TYPE_DOUBLE,
    SUIF_TYPE_LONG_DOUBLE,
    SUIF_TYPE_VA_LIST, /* a named type, `__builtin_va_list` */
    SUIF_TYPE_SIZE,
    SUIF_TYPE_PTRDIFF,
    SUIF_TYPE_WCHAR,
    SUIF_TYPE_CHAR16,
    SUIF_TYPE_CHAR32,
    SUIF_TYPE_COUNT
} suif_c_type_name;

/* The `rank` of C's integer types. A scalar type of C has its spelling for a name. */
enum {
    SUIF_RANK_CHAR = 1,
    SUIF_RANK_SHORT,
    SUIF_RANK_INT,
    SUIF_RANK_LONG,
    SUIF_RANK_LONG_LONG,
    SUIF_RANK_INT128
};
/* The `rank` of C's standard floating types. Of two of one format, the higher rank prevails. */
enum { SUIF_RANK_FLOAT = 10, SUIF_RANK_DOUBLE = 20, SUIF_RANK_LONG_DOUBLE = 30 };

typedef enum suif_qualifier {
    SUIF_CONST = 1,
    SUIF_VOLATILE = 2,
    SUIF_RESTRICT = 4,
    SUIF_ATOMIC = 8
} suif_qualifier;

/* One of C's types on the file set's target. The file set owns it. */
zot_object *suif_c_type(const zot_object *file_set, suif_c_type_name name);

/* Takes a new type with no owner and no children, of any dialect. Fills in its layout where the
 * target settles it, and returns it or an equal one that was there before. */
zot_object *suif_intern_type(zot_object *file_set, zot_object *type);
/* C's type of that width if there is one. */
zot_object *suif_integer_of(zot_object *file_set, unsigned bits, bool is_signed);
zot_object *suif_pointer_to(zot_object *file_set, zot_object *target);
/* A count of -1 gives an array of unknown size. */
zot_object *suif_array_of(zot_object *file_set, zot_object *element, int64_t count);
zot_object *suif_complex_of(zot_object *file_set, zot_object *element);
/* `result` may be NULL or void. */
zot_object *suif_procedure_of(zot_object *file_set, zot_object *result,
                              zot_object *const *arguments, size_t count, bool has_varargs);
/* Adds a set of suif_qualifier to those that the type has. */
zot_object *suif_qualify(zot_object *file_set, zot_object *type, unsigned qualifiers);
/* A pointer type less `restrict`, whose promise holds only for the block that declared it. */
zot_object *suif_unrestricted(zot_object *file_set, zot_object *type);

/* The type under all names and qualifiers. NULL gives NULL. */
zot_object *suif_bare_type(const zot_object *type);
/* The type less its outer qualifiers, keeping every name that hides none. */
zot_object *suif_unqualified(const zot_object *type);
/* The set of suif_qualifier. For an array, its elements' count too. */
unsigned suif_qualifiers(const zot_object *type);
/* Whether two types are one, but for typedefs and how bounds and parameters were written. */
bool suif_same_type(const zot_object *a, const zot_object *b);

/* Integers, enumerations and booleans. */
bool suif_type_is_integral(const zot_object *type);
/* Those, floating and complex types. */
bool suif_type_is_arithmetic(const zot_object *type);
/* Those and pointers. */
bool suif_type_is_scalar(const zot_object *type);
bool suif_type_is_signed(const zot_object *type);
/* Whether an object of the type has a size, constant or not. */
bool suif_type_is_complete(const zot_object *type);
/* Whether the size is known only at run time. */
bool suif_type_has_variable_size(const zot_object *type);
/* Whether a variable size occurs in it, behind pointers and results too. */
bool suif_type_is_variably_modified(const zot_object *type);
/* What a pointer points to, or the element of an array or complex type. Otherwise NULL. */
zot_object *suif_type_element(const zot_object *type);
/* The first result of a procedure type, or NULL. */
zot_object *suif_type_result(const zot_object *type);

int64_t suif_type_size(const zot_object *type);
/* The alignment of a variable of the type: GCC's `__alignof__`. */
int64_t suif_type_alignment(const zot_object *type);
/* The alignment that the ABI promises, which may be less: C's `_Alignof`. */
int64_t suif_type_least_alignment(const zot_object *type);
/* The alignment of a variable, or of a field within its group. */
int64_t suif_variable_alignment(const zot_object *variable);
/* Fills in the open size and alignment of a new type with no owner, or of a complete group with the
 * offsets of its fields, as GCC does on the target. False, with no report, if it is too large. */
bool suif_lay_out(const zot_object *file_set, zot_object *type);

#pragma GCC visibility pop
#endif
