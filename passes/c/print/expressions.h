/* Printing expressions, constants and initializers. */
#ifndef C_PRINT_EXPRESSIONS_H
#define C_PRINT_EXPRESSIONS_H

#include "text.h"

/* expressions.c, operators.c, calls.c, memory.c and temporaries.c */

typedef enum cp_level {
    CP_COMMA,
    CP_ASSIGNMENT,
    CP_COMPOUND_ASSIGNMENT, /* needs no parentheses as a condition */
    CP_CONDITIONAL,
    CP_OR,
    CP_AND,
    CP_BIT_OR,
    CP_BIT_XOR,
    CP_BIT_AND,
    CP_EQUALITY,
    CP_RELATION,
    CP_SHIFT,
    CP_ADDITIVE,
    CP_MULTIPLICATIVE,
    CP_CAST,
    CP_NOT, /* apart from the other unary operators for the sake of warnings */
    CP_UNARY,
    CP_POSTFIX
} cp_level;

/* The set of levels that need parentheses in some place. */
typedef unsigned cp_context;
#define CP_AT(level) (1U << (level))
#define CP_BELOW(level) (CP_AT(level) - 1)
#define CP_ANYTHING 0U
#define CP_ARGUMENT CP_BELOW(CP_ASSIGNMENT)

static inline void cp_open(cp_printer *p, cp_context context, cp_level level)
{
    if (context & CP_AT(level))
        cp_char(p, '(');
}
static inline void cp_close(cp_printer *p, cp_context context, cp_level level)
{
    if (context & CP_AT(level))
        cp_char(p, ')');
}

/* An expression with the instruction's value, and its type but for the integer promotions. */
void cp_print_expression(cp_printer *p, const zot_object *e, cp_context context);
/* Where the result is converted to the instruction's type anyway. */
void cp_print_uncast(cp_printer *p, const zot_object *e, cp_context context);
/* Where the type is all that counts, as under `sizeof`. */
void cp_print_unevaluated(cp_printer *p, const zot_object *e);
/* Where C converts as if by assignment. */
void cp_print_assigned(cp_printer *p, const zot_object *e, const zot_object *type,
                       cp_context context);
/* The first result, assigned to `type`, leaving the destinations unwritten. */
void cp_print_result(cp_printer *p, const zot_object *e, const zot_object *type,
                     cp_context context);
void cp_print_cast(cp_printer *p, const zot_object *type, const zot_object *e, cp_context context);
void cp_print_cast_prefix(cp_printer *p, const zot_object *type);
/* A prefix operator, kept apart from one before it. */
void cp_print_prefix(cp_printer *p, const char *symbol);
/* An integer constant: `written`, which may be NULL, if it still has that value. */
void cp_print_as_written(cp_printer *p, const zot_object *written, sty_int value);

void cp_print_binary(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_unary(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_logical(cp_printer *p, bool is_or, const zot_object *left, const zot_object *right,
                      cp_context context);
/* With no `if_true` it is `?:`. */
void cp_print_conditional(cp_printer *p, const zot_object *e, const zot_object *condition,
                          const zot_object *if_true, const zot_object *if_false,
                          cp_context context);
void cp_print_assignment(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_compound_assignment(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_increment(cp_printer *p, const zot_object *e, cp_context context);
/* The cast that gives an operator the instruction's type, or NULL if C does. */
const zot_object *cp_missing_cast(cp_printer *p, const zot_object *e);
bool cp_gives_truth_value(const zot_object *e);

/* The call itself, which may give a carrier; and its first result. */
void cp_print_bare_call(cp_printer *p, const zot_object *call);
void cp_print_call(cp_printer *p, const zot_object *call);
void cp_print_builtin(cp_printer *p, const zot_object *e);
void cp_print_varargs(cp_printer *p, const zot_object *e);

/* The storage that an address points to. */
void cp_print_pointee(cp_printer *p, const zot_object *address, cp_context context);
/* As cp_print_pointee, for a store. */
void cp_print_target(cp_printer *p, const zot_object *address);
/* `[index]`, less the lower bound of the array type. */
void cp_print_index(cp_printer *p, const zot_object *array, const zot_object *index);
void cp_print_address(cp_printer *p, const zot_object *e, cp_context context);
void cp_print_member(cp_printer *p, const zot_object *e);
void cp_print_subscript(cp_printer *p, const zot_object *e);
void cp_print_offsetof(cp_printer *p, const zot_object *e);
/* The name of a field, which gets one if it has none. */
const char *cp_field_name(cp_printer *p, const zot_object *field);

/* Whether evaluating it twice, or not at all, is harmless and short. */
bool cp_is_repeatable(const zot_object *e);
/* Whether no part of it has a destination. */
bool cp_writes_nothing(const zot_object *e);
/* Prints a line that declares a new variable with the instruction's value. Returns its name. */
const char *cp_print_temporary(cp_printer *p, const zot_object *e, const char *stem);
/* An operation of Standard SUIF that has no operator in C. */
void cp_print_spelt_out(cp_printer *p, const zot_object *e, cp_context context);

/* conversions.c. Each gives what is left of an operand without the implicit conversions that C
 * makes by itself in that place. */

const zot_object *cp_as_assigned(cp_printer *p, const zot_object *e, const zot_object *type);
const zot_object *cp_as_promoted(cp_printer *p, const zot_object *e);
const zot_object *cp_as_variadic(cp_printer *p, const zot_object *e);
const zot_object *cp_as_condition(const zot_object *e);
const zot_object *cp_as_discarded(const zot_object *e);
/* Where only the value counts, and where it moves a pointer. */
const zot_object *cp_as_number(const zot_object *e);
const zot_object *cp_as_index(cp_printer *p, const zot_object *e);
/* One implicit conversion less, whatever it is. */
const zot_object *cp_as_written(const zot_object *e);
/* Operands of the usual arithmetic conversions. False if C would not bring them to `type`. */
bool cp_as_arithmetic(cp_printer *p, const zot_object **left, const zot_object **right,
                      const zot_object *type);
void cp_as_compared_pointers(const zot_object **left, const zot_object **right);
void cp_as_chosen_pointers(const zot_object **left, const zot_object **right,
                           const zot_object *type);
/* Whether both are pointers, and C wants a cast from one to the other. */
bool cp_pointers_differ(const zot_object *a, const zot_object *b);
/* Whether the conversion puts a number in each element of a vector. */
bool cp_is_spread(const zot_object *conversion);
/* Whether two types are one but for names and outer qualifiers. */
bool cp_same_value_type(const zot_object *a, const zot_object *b);
zot_object *cp_promoted_type(cp_printer *p, const zot_object *e);
zot_object *cp_common_type(cp_printer *p, const zot_object *left, const zot_object *right);

/* numbers.c, strings.c and initializers.c */

/* The fields that constant instructions and constant value blocks share. */
typedef struct cp_constant {
    const zot_object *where, *type;
    sty_int value;
    const char *text, *bits, *spelling;
} cp_constant;

/* With `is_converted`, the place gives it its type, and a plain number may do. */
void cp_print_constant(cp_printer *p, cp_constant constant, bool is_converted, cp_context context);
void cp_print_constant_instruction(cp_printer *p, const zot_object *e, bool is_converted,
                                   cp_context context);
/* An integer of any type that holds it. */
void cp_print_number(cp_printer *p, sty_int value, cp_context context);
/* What names the floating type in a builtin, as the `f` of `__builtin_fabsf`. */
const char *cp_builtin_suffix(cp_printer *p, const zot_object *type, const zot_object *where);
void cp_print_string(cp_printer *p, const zot_object *literal);
/* Interned bytes as a narrow string literal. */
void cp_print_quoted(cp_printer *p, const char *bytes);
/* Whether `written`, if it is an array of unknown size, gets the size of `type` from the value. */
bool cp_completes(const zot_object *value, const zot_object *written, const zot_object *type);
void cp_print_initializer(cp_printer *p, const zot_object *value);
/* As cp_print_initializer, with braces around a value that has none. */
void cp_print_braced(cp_printer *p, const zot_object *value);

#endif
