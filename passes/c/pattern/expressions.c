/* Terms for expressions. Where the IR depends on what a name is, the term allows each form. */
#include "pattern.h"

#include <suif/c_literals.h>

static cq_term use(cq_reader *q, const zot_class *cls, const char *field, const zot_class *symbol,
                   cq_term name)
{
    return TERM_OBJECT(q->pool, cls, term_field(q->pool, field, cq_named(q, symbol, name)));
}

/* The term is marked with the name, for cq_call and cq_address_of. The preprocessor has
 * removed every `NULL`, so that name stands for its expansion too. */
cq_term cq_identifier(cq_reader *q, cq_term name)
{
    cq_term null = NULL;
    if (strcmp(name->value.string, "NULL") == 0) {
        cq_term nothing = term_class(q->pool, &pyg_void_type_class);
        null = cq_cast(q, cq_pointer(q, nothing, 0), cq_literal(q, "0", STY_NOWHERE));
    }
    suif_term *term = TERM_ANY(
        q->pool, use(q, &suif_load_variable_class, "symbol", &pyg_symbol_class, name),
        use(q, &suif_load_address_class, "symbol", &pyg_procedure_symbol_class, name),
        use(q, &suif_c_function_designator_class, "symbol", &pyg_symbol_class, name),
        use(q, &suif_c_enumerator_constant_class, "enumerator", &pyg_symbol_class, name), null);
    term->value = name->value;
    return term;
}

cq_term cq_literal(cq_reader *q, const char *text, sty_position at)
{
    suif_c_number number;
    bool is_character = text[strlen(text) - 1] == '\'';
    if (!(is_character ? suif_c_read_character : suif_c_read_number)(q->file_set, text,
                                                                     strlen(text), &number))
        return cq_error(q, at, "%s", number.error);
    cq_term literal = TERM_ANY(
        q->pool, term_class(q->pool, &suif_constant_value_class),
        TERM_OBJECT(q->pool, &suif_constant_class,
                    TERM_NOT(q->pool, term_class(q->pool, &suif_c_enumerator_constant_class))));
    if (!number.text)
        return TERM_ALL(q->pool, literal, term_field(q->pool, "text", NULL),
                        term_field(q->pool, "bits", NULL),
                        term_field(q->pool, "value",
                                   term_value(q->pool, (zot_brick){.integer = number.value})));
    suif_term *real = TERM(q->pool, SUIF_TERM_REAL, NULL);
    real->value.string = number.text;
    cq_term imaginary = term_field(q->pool, "type", term_class(q->pool, &suif_complex_type_class));
    return TERM_ALL(q->pool, literal, term_field(q->pool, "text", real),
                    suif_is_complex_type(number.type) ? imaginary : TERM_NOT(q->pool, imaginary));
}

cq_term cq_string(cq_reader *q, const char *text, sty_position at)
{
    suif_c_string_contents contents;
    if (!suif_c_read_string(q->file_set, text, strlen(text), &contents))
        return cq_error(q, at, "%s", contents.error);
    return TERM_OBJECT(
        q->pool, &suif_c_string_class, term_number_field(q->pool, "prefix", contents.prefix),
        term_field(q->pool, "value", term_value(q->pool, (zot_brick){.string = contents.value})));
}

cq_term cq_unary(cq_reader *q, const zot_class *cls, cq_term operand)
{
    return TERM_OBJECT(
        q->pool, cls,
        term_field(q->pool, cls == &suif_load_class ? "address" : "operand", operand));
}

cq_term cq_binary(cq_reader *q, const zot_class *cls, cq_term left, cq_term right)
{
    return TERM_OBJECT(q->pool, cls, term_field(q->pool, "left", left),
                       term_field(q->pool, "right", right));
}

cq_term cq_assign(cq_reader *q, int how, cq_term target, cq_term value)
{
    cq_term kind = how < 0 ? term_class(q->pool, &suif_c_assign_class)
                           : TERM_OBJECT(q->pool, &suif_c_compound_assign_class,
                                         term_number_field(q->pool, "operator", how));
    return TERM_ALL(q->pool, kind, term_field(q->pool, "target", target),
                    term_field(q->pool, "value", value));
}

cq_term cq_increment(cq_reader *q, cq_term target, bool is_decrement, bool is_postfix)
{
    return TERM_OBJECT(q->pool, &suif_c_increment_class,
                       term_number_field(q->pool, "is_decrement", is_decrement),
                       term_number_field(q->pool, "is_postfix", is_postfix),
                       term_field(q->pool, "target", target));
}

cq_term cq_conditional(cq_reader *q, cq_term condition, cq_term if_true, cq_term if_false)
{
    return TERM_OBJECT(q->pool, &suif_sc_select_class, term_field(q->pool, "condition", condition),
                       term_field(q->pool, "if_true", if_true),
                       term_field(q->pool, "if_false", if_false));
}

/* The term for the name of an identifier, or NULL for any other expression. */
static cq_term name_of(cq_reader *q, cq_term expression)
{
    return expression->kind == SUIF_TERM_ANY && expression->value.string
               ? term_value(q->pool, expression->value)
               : NULL;
}

/* `&x` has no operand, so there a hole stands for the symbol. */
cq_term cq_address_of(cq_reader *q, cq_term operand)
{
    cq_term name = operand->kind == SUIF_TERM_HOLE ? operand : name_of(q, operand);
    return TERM_ANY(q->pool, cq_unary(q, &suif_c_address_of_class, operand),
                    name ? use(q, &suif_load_address_class, "symbol", &pyg_variable_class, name)
                         : NULL);
}

cq_term cq_cast(cq_reader *q, cq_term type, cq_term operand)
{
    return TERM_OBJECT(q->pool, &suif_convert_class,
                       term_number_field(q->pool, "is_implicit", false),
                       term_field(q->pool, "type", type), term_field(q->pool, "operand", operand));
}

cq_term cq_query_expression(cq_reader *q, bool is_size, cq_term operand)
{
    return TERM_OBJECT(q->pool, &suif_c_expression_query_class,
                       term_number_field(q->pool, "query",
                                         is_size ? SUIF_C_EXPRESSION_QUERY_QUERY_SIZE
                                                 : SUIF_C_EXPRESSION_QUERY_QUERY_ALIGNMENT),
                       term_field(q->pool, "operand", operand));
}

cq_term cq_query_type(cq_reader *q, bool is_size, cq_term type)
{
    return TERM_OBJECT(q->pool, is_size ? &suif_size_of_class : &suif_alignment_of_class,
                       term_field(q->pool, "subject", type));
}

/* Steps through unnamed members may lie between the base and the member. */
cq_term cq_member(cq_reader *q, cq_term base, cq_term name, bool is_arrow)
{
    cq_term empty = term_value(q->pool, (zot_brick){.string = zot_intern_for(q->file_set, "")});
    cq_term unnamed = use(q, &suif_c_member_class, "field", &pyg_symbol_class, empty);
    cq_term direct =
        TERM_ALL(q->pool, term_number_field(q->pool, "is_arrow", is_arrow),
                 term_field(q->pool, "base", TERM_ALL(q->pool, TERM_NOT(q->pool, unnamed), base)));
    suif_term *steps = TERM_ANY(q->pool, direct, direct);
    steps->parts[1] = term_field(q->pool, "base", TERM_ALL(q->pool, unnamed, steps));
    return TERM_ALL(q->pool, use(q, &suif_c_member_class, "field", &pyg_symbol_class, name), steps);
}

cq_term cq_subscript(cq_reader *q, cq_term base, cq_term index)
{
    return TERM_OBJECT(q->pool, &suif_c_subscript_class, term_field(q->pool, "base", base),
                       term_field(q->pool, "index", index));
}

/* A builtin that has no prototype is not a call. */
cq_term cq_call(cq_reader *q, cq_term callee, cq_term arguments)
{
    cq_term name = name_of(q, callee);
    cq_term head = TERM_ANY(
        q->pool, TERM_OBJECT(q->pool, &suif_call_class, term_field(q->pool, "callee", callee)),
        name ? TERM_OBJECT(q->pool, &suif_c_builtin_class, term_field(q->pool, "name", name))
             : NULL);
    return TERM_ALL(q->pool, head, cq_list_field(q, "arguments", arguments));
}
