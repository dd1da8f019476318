/* The actions that type expressions. Each takes its operands, and returns an instruction with no
 * owner. `at` is where an error is reported. */
#ifndef C_READ_EXPRESSIONS_H
#define C_READ_EXPRESSIONS_H

#include "reader.h"

/* The kinds of type, as bits, so that one test asks for several. */
typedef enum cr_category {
    CR_IS_INTEGER = 1,
    CR_IS_REAL = 2,
    CR_IS_COMPLEX = 4,
    CR_IS_POINTER = 8,
    CR_IS_VECTOR = 16,
    CR_IS_GROUP = 32,
    CR_IS_ARRAY = 64,
    CR_IS_FUNCTION = 128,
    CR_IS_VOID = 256,
    CR_IS_FOREIGN = 512, /* of another dialect */
    CR_IS_ARITHMETIC = CR_IS_INTEGER | CR_IS_REAL | CR_IS_COMPLEX,
    CR_IS_SCALAR = CR_IS_ARITHMETIC | CR_IS_POINTER
} cr_category;

static inline unsigned cr_category_of(const zot_object *type)
{
    for (;;) {
        switch (zot_id(type)) {
        case SUIF_NAMED_TYPE: type = suif_named_type_base(type); break;
        case PYG_QUALIFIED_TYPE: type = pyg_qualified_type_base(type); break;
        case SUIF_BOOLEAN_TYPE:
        case SUIF_INTEGER_TYPE:
        case SUIF_ENUMERATED_TYPE: return CR_IS_INTEGER;
        case SUIF_FLOAT_TYPE: return CR_IS_REAL;
        case SUIF_COMPLEX_TYPE: return CR_IS_COMPLEX;
        case SUIF_POINTER_TYPE: return CR_IS_POINTER;
        case SUIF_C_VECTOR_TYPE: return CR_IS_VECTOR;
        case SUIF_GROUP_TYPE: return CR_IS_GROUP;
        case SUIF_ARRAY_TYPE: return CR_IS_ARRAY;
        case SUIF_BASIC_PROCEDURE_TYPE: return CR_IS_FUNCTION;
        case PYG_VOID_TYPE: return CR_IS_VOID;
        default: return CR_IS_FOREIGN;
        }
    }
}

static inline zot_object *cr_type_of(const zot_object *instruction)
{
    return pyg_instruction_type(instruction);
}

/* Whether the instruction's type is of one of the categories. */
static inline bool cr_is(const zot_object *instruction, unsigned categories)
{
    return (cr_category_of(cr_type_of(instruction)) & categories) != 0;
}

/* conversions.c */

/* Arrays and functions become pointers. */
zot_object *cr_decay(cr_reader *r, zot_object *operand);
/* As cr_decay, for an operand that must have a value. */
zot_object *cr_value(cr_reader *r, zot_object *operand, sty_position at);
/* Undoes the decay of a function's name, for `&`, `sizeof` and `typeof`. */
zot_object *cr_undecayed(cr_reader *r, zot_object *operand);
/* Adds an implicit conversion, unchecked, if the types differ. */
zot_object *cr_convert(cr_reader *r, zot_object *value, zot_object *type);
zot_object *cr_promoted_type(cr_reader *r, const zot_object *value);
zot_object *cr_promote(cr_reader *r, zot_object *value);
/* Converts as assignment does. `use` completes "cannot convert A to B in ...". */
zot_object *cr_convert_for(cr_reader *r, zot_object *operand, zot_object *type, const char *use,
                           sty_position at);
zot_object *cr_cast(cr_reader *r, zot_object *type, zot_object *operand, sty_position at);
/* A scalar to be tested. */
zot_object *cr_condition(cr_reader *r, zot_object *operand, sty_position at);
/* The element of an array or vector type, with the qualifiers of the whole. */
zot_object *cr_element_type(cr_reader *r, const zot_object *type);

/* constants.c */

/* `what` starts the sentence "... must be an integer constant". */
bool cr_integer_constant(cr_reader *r, const zot_object *operand, const char *what, sty_position at,
                         sty_int *value);
/* Whether the integral type holds the value. */
bool cr_fits(sty_int value, const zot_object *type);
/* Whether its value says all there is to say about it. */
bool cr_is_plain_number(const zot_object *operand);
bool cr_is_null_pointer(const zot_object *operand);
/* Whether it may initialize static storage. What gcc might fold is given the benefit of doubt. */
bool cr_is_static_value(cr_reader *r, const zot_object *operand);

/* literals.c */

zot_object *cr_number(cr_reader *r, cr_text text, sty_position at);
zot_object *cr_character(cr_reader *r, cr_text text, sty_position at);
/* Collects one of several adjacent string literals. */
void cr_string_piece(cr_reader *r, cr_text text, bool is_first);
zot_object *cr_string(cr_reader *r, sty_position at);
/* The interned contents of a narrow string literal, which it takes. Empty after an error. */
const char *cr_string_text(cr_reader *r, zot_object *literal, sty_position at);
zot_object *cr_zero(cr_reader *r);
zot_object *cr_plain_string(cr_reader *r, const char *text);
/* The value of `__builtin_LINE()`, `__builtin_FILE()` or `__builtin_FUNCTION()`, which printing or
 * moving code would change. NULL for any other name. */
zot_object *cr_place_builtin(cr_reader *r, const cr_name *name, sty_position at);
/* `__func__` and its like. */
zot_object *cr_function_name(cr_reader *r, const cr_name *keyword);

/* lvalues.c */

zot_object *cr_identifier(cr_reader *r, cr_name *name, sty_position at);
zot_object *cr_member(cr_reader *r, zot_object *base, const cr_name *name, bool is_arrow,
                      sty_position at);
zot_object *cr_subscript(cr_reader *r, zot_object *base, zot_object *index, sty_position at);
zot_object *cr_dereference(cr_reader *r, zot_object *pointer, sty_position at);
/* False, with a report, for a `register` variable or a member of one. */
bool cr_check_addressable(cr_reader *r, const zot_object *lvalue, sty_position at);
zot_object *cr_address_of(cr_reader *r, zot_object *operand, sty_position at);
void cr_begin_compound_literal(cr_reader *r, zot_object *type, sty_position at);
zot_object *cr_compound_literal(cr_reader *r, zot_object *type, sty_position at);
/* What `_Generic` or `__builtin_choose_expr` stands for; any other operand is itself. */
const zot_object *cr_chosen(const zot_object *operand);
bool cr_is_lvalue(const zot_object *operand);
bool cr_is_bit_field(const zot_object *operand);
/* Reports unless the operator `sign` may write to it. */
bool cr_check_target(cr_reader *r, const zot_object *target, const char *sign, sty_position at);

/* operators.c */

typedef enum cr_operator {
    /* Those that have a compound assignment come first, in its order. */
    CR_ADD,
    CR_SUBTRACT,
    CR_MULTIPLY,
    CR_DIVIDE,
    CR_REMAINDER,
    CR_AND,
    CR_OR,
    CR_XOR,
    CR_LEFT_SHIFT,
    CR_RIGHT_SHIFT,
    CR_LESS,
    CR_LESS_EQUAL,
    CR_GREATER,
    CR_GREATER_EQUAL,
    CR_EQUAL,
    CR_NOT_EQUAL
} cr_operator;
typedef enum cr_unary_operator {
    CR_PLUS,
    CR_NEGATE,
    CR_COMPLEMENT,
    CR_NOT,
    CR_REAL_PART,
    CR_IMAGINARY_PART
} cr_unary_operator;

zot_object *cr_binary(cr_reader *r, cr_operator op, zot_object *left, zot_object *right,
                      sty_position at);
zot_object *cr_unary(cr_reader *r, cr_unary_operator op, zot_object *operand, sty_position at);
zot_object *cr_assign(cr_reader *r, zot_object *target, zot_object *value, sty_position at);
zot_object *cr_compound_assign(cr_reader *r, cr_operator op, zot_object *target, zot_object *value,
                               sty_position at);
zot_object *cr_increment(cr_reader *r, zot_object *target, bool is_decrement, bool is_postfix,
                         sty_position at);
/* The usual arithmetic conversions of two arithmetic values. NULL if they have no common type. */
zot_object *cr_common_type(cr_reader *r, const zot_object *left, const zot_object *right);

/* choices.c */

zot_object *cr_logical(cr_reader *r, bool is_and, zot_object *left, zot_object *right,
                       sty_position at);
zot_object *cr_comma(cr_reader *r, zot_object *left, zot_object *right, sty_position at);
zot_object *cr_conditional(cr_reader *r, zot_object *condition, zot_object *if_true,
                           zot_object *if_false, sty_position at);
zot_object *cr_or_else(cr_reader *r, zot_object *left, zot_object *right, sty_position at);
zot_object *cr_association(cr_reader *r, zot_object *type, zot_object *value, sty_position at);
zot_object *cr_default_association(cr_reader *r, zot_object *value, sty_position at);
zot_object *cr_generic(cr_reader *r, zot_object *control, cr_list associations, sty_position at);

/* queries.c */

/* The meanings of the keywords that ask about a type. */
typedef enum cr_query { CR_SIZEOF, CR_ALIGNOF, CR_GNU_ALIGNOF } cr_query;
zot_object *cr_query_type(cr_reader *r, cr_query query, zot_object *type, sty_position at);
zot_object *cr_query_expression(cr_reader *r, cr_query query, zot_object *operand, sty_position at);

/* An `offsetof` so far, and the type that it has reached. Both are NULL after an error. */
typedef struct cr_path {
    zot_object *instruction, *type;
} cr_path;
cr_path cr_begin_offsetof(cr_reader *r, zot_object *type, const cr_name *name, sty_position at);
cr_path cr_offsetof_member(cr_reader *r, cr_path path, const cr_name *name, sty_position at);
cr_path cr_offsetof_element(cr_reader *r, cr_path path, zot_object *index, sty_position at);

/* calls.c */

zot_object *cr_type_argument(cr_reader *r, zot_object *type);
zot_object *cr_call(cr_reader *r, zot_object *callee, cr_list arguments, sty_position at);
/* A call of a name, which may be a builtin or have no declaration. */
zot_object *cr_call_name(cr_reader *r, cr_name *name, cr_list arguments, sty_position at);

/* builtins.c and builtin_prototypes.c */

/* Whether the name is one of those that compilers keep for their builtins. */
bool cr_is_builtin_name(const char *name);
/* Whether `name`, of that size, is among `names`, which are separated by spaces. */
bool cr_is_among(const char *name, size_t size, const char *names);
/* The type of `__builtin_NAME`, or NULL. With `is_library`, only if gcc knows NAME itself too. */
zot_object *cr_builtin_prototype(cr_reader *r, const char *name, bool is_library);
/* Binds the name if it is a typedef that compilers supply. */
void cr_declare_builtin_type(cr_reader *r, cr_name *name);
/* A call of a builtin that has no prototype. */
zot_object *cr_call_builtin(cr_reader *r, const cr_name *name, cr_list arguments, sty_position at);
/* Whether it calls a builtin whose type is not known. It is void until a conversion gives it the
 * type that the program wants, and any use that depends on its own type is refused. */
bool cr_is_untyped(const zot_object *operand);
/* The operand; or NULL, with a report, for such a call whose type the compiler does not tell. */
zot_object *cr_typed(cr_reader *r, zot_object *operand);

/* probe.c */

/* Gives the call of an unknown builtin its type, if the compiler tells it. */
void cr_probe_builtin(cr_reader *r, zot_object *call);

#endif
