/* What the files that type expressions share. They keep the conventions of reader.h. */
#ifndef FORTRAN_TYPING_H
#define FORTRAN_TYPING_H

#include "reader.h"

/* value_types.c */

enum { FR_MAX_RANK = 15 };

typedef struct fr_shape {
    unsigned rank;
    int64_t counts[FR_MAX_RANK]; /* -1 unless constant */
} fr_shape;

/* These three are of an instruction's type, under any pointer. */
static inline suif_f_category fr_category(const zot_object *value)
{
    return suif_f_category_of(pyg_instruction_type(value));
}
static inline unsigned fr_kind(const zot_object *value)
{
    return suif_f_kind_of(pyg_instruction_type(value));
}
static inline unsigned fr_rank(const zot_object *value)
{
    return suif_f_rank_of(pyg_instruction_type(value));
}
static inline bool fr_is_number(suif_f_category category)
{
    return category >= SUIF_F_INTEGER && category <= SUIF_F_COMPLEX;
}

fr_shape fr_shape_of(const zot_object *type);
/* The number of elements, or -1. */
int64_t fr_size_of(const fr_shape *shape);
/* Makes `shape` that of an elemental operation on both. False if they cannot conform. */
bool fr_conform(fr_shape *shape, const zot_object *type);
/* The constant length of a character type or of its elements, or -1. */
int64_t fr_length_of(const zot_object *type);
/* The scalar type, less all that ties it to a scope or to how it was written. */
zot_object *fr_element_type(fr_reader *r, const zot_object *type);
/* The type of a value of that shape, whose elements are as those of `type`. */
zot_object *fr_shaped_type(fr_reader *r, const zot_object *type, const fr_shape *shape);
/* The scalar type of an operation on two numbers, or on two logicals. */
zot_object *fr_wider_type(fr_reader *r, const zot_object *a, const zot_object *b);
/* Whether the scalar types are one, but for their lengths. */
bool fr_same_type_and_kind(const zot_object *a, const zot_object *b);
/* Whether intrinsic assignment converts the one to the other, and their ranks allow it. */
bool fr_can_assign(const zot_object *target, const zot_object *value);
zot_object *fr_void_type(const fr_reader *r);
/* For messages, as in "REAL(8) of rank 2". It is interned. */
const char *fr_describe(fr_reader *r, const zot_object *value);
const char *fr_describe_type(fr_reader *r, const zot_object *type);

/* literals.c */

zot_object *fr_literal(fr_reader *r, const fs_node *node);
/* The value of a PARAMETER. */
zot_object *fr_named_constant(fr_reader *r, zot_object *symbol);
bool fr_is_boz(const zot_object *value);
bool fr_is_hollerith(const zot_object *value);

/* designators.c */

/* What a name means, or a hole that is a symbol. Any other hole is FR_UNKNOWN. */
fr_meaning fr_meaning_of(fr_reader *r, const fs_node *name);
/* A name or a hole as a message gives it. */
const char *fr_name_of(fr_reader *r, const fs_node *name);
/* The value of a name or hole, whose meaning is given. */
zot_object *fr_named_value(fr_reader *r, const fs_node *name, fr_meaning meaning);
/* A name, a hole, `a(b)` or `a%b`, which may prove to be a call. It is not dereferenced. */
zot_object *fr_reference(fr_reader *r, const fs_node *node);
/* The target of a pointer or allocatable, and any other value itself. */
zot_object *fr_dereferenced(fr_reader *r, zot_object *value);
/* Whether it is a call of NULL. */
bool fr_is_null(const zot_object *value);

/* constructors.c */

zot_object *fr_array_constructor(fr_reader *r, const fs_node *node);
zot_object *fr_structure_constructor(fr_reader *r, const fs_node *node, zot_object *type);

/* operators.c: an intrinsic or a defined operation. */

zot_object *fr_operation(fr_reader *r, const fs_node *node);

/* arguments.c */

typedef struct fr_actual {
    zot_object *value;   /* not dereferenced */
    const char *keyword; /* or NULL */
    sty_position at;
    uint32_t place; /* the number of its dummy, once they are matched */
} fr_actual;

/* A use of a procedure. */
typedef struct fr_invocation {
    const fs_node *node;
    const char *name;
    bool is_function, has_keywords;
    fr_actual *actuals;
    size_t count;
} fr_invocation;

/* What is known of a procedure. Its interface is explicit if it has a `declarer`. */
typedef struct fr_interface {
    zot_object *callee;   /* a procedure symbol or a dummy procedure */
    zot_object *declarer; /* a procedure definition, interface body or ENTRY */
    zot_object *result;   /* a function's type */
    bool is_elemental, is_pure;
} fr_interface;

/* Fills in the arguments, which sty_free releases whether it fails or not. */
bool fr_read_actuals(fr_reader *r, const fs_node *first, fr_invocation *call);
/* Of what a FR_PROCEDURE or a generic's specific names. */
fr_interface fr_interface_of(const fr_reader *r, zot_object *symbol);
/* The dummy argument of that number, or NULL. */
zot_object *fr_dummy_at(const fr_interface *interface, size_t place);
/* The address of a procedure, or the value of a dummy one. */
zot_object *fr_procedure_value(fr_reader *r, zot_object *callee);
/* Gives each argument its place in an explicit interface, and checks it. */
bool fr_match_actuals(fr_reader *r, fr_invocation *call, const fr_interface *interface);
/* Finds the specific procedure for the generic `call->name`, and places the arguments. Gives the
 * generic that has it; or NULL, with no report. */
zot_object *fr_resolve_generic(fr_reader *r, fr_invocation *call, fr_interface *interface);

/* calls.c */

/* `name(arguments)`, where the name is no variable, constant or type. */
zot_object *fr_function_call(fr_reader *r, const fs_node *node, fr_meaning meaning);
/* A call of the generic operator or assignment that takes these; `right` may be NULL. If there is
 * none it clears `*is_defined`, and takes and reports nothing. */
zot_object *fr_defined_call(fr_reader *r, const fs_node *node, const char *name, zot_object *left,
                            zot_object *right, bool *is_defined);

/* constants.c */

/* As fr_evaluate, for an integer array of exactly `count` elements. */
bool fr_evaluate_array(fr_reader *r, const zot_object *instruction, int64_t *values, size_t count);
/* The value that a scalar integer or logical PARAMETER has, once it is converted. */
bool fr_evaluate_symbol(fr_reader *r, const zot_object *symbol, int64_t *value);
/* The length of a constant string, or -1. */
int64_t fr_evaluate_length(fr_reader *r, const zot_object *instruction);
/* How many elements a constant array constructor has, or -1. It needs no type yet. */
int64_t fr_evaluate_size(fr_reader *r, const zot_object *constructor);
/* The bounds of a dimension, if its extent is constant. */
bool fr_constant_bounds(fr_reader *r, const zot_object *dimension, int64_t *lower, int64_t *upper);
/* How many values a range has, or -1 if the step is zero or they are too many. */
int64_t fr_trip_count(int64_t first, int64_t last, int64_t step);

#endif
