/* Terms for expressions. Where the IR depends on what a name is, the term allows each form. */
#include "pattern.h"

#include <suif/c_literals.h>

static cq_term use(cq_reader *q, const zot_class *cls, const char *field, const zot_class *symbol,
                   cq_term name)
{
    return CQ_OBJECT(q, cls, cq_field(q, field, cq_named(q, symbol, name)));
}

/* The term is marked with the name, for cq_call and cq_address_of. The preprocessor has
 * removed every `NULL`, so that name stands for its expansion too. */
cq_term cq_identifier(cq_reader *q, cq_term name)
{
    cq_term null = NULL;
    if (strcmp(name->value.string, "NULL") == 0) {
        cq_term nothing = cq_class(q, &pyg_void_type_class);
        null = cq_cast(q, cq_pointer(q, nothing, 0), cq_literal(q, "0", STY_NOWHERE));
    }
    suif_term *term = CQ_ANY(
        q, use(q, &suif_load_variable_class, "symbol", &pyg_symbol_class, name),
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
    cq_term literal = CQ_ANY(
        q, cq_class(q, &suif_constant_value_class),
        CQ_OBJECT(q, &suif_constant_class,
                  CQ_TERM(q, SUIF_TERM_NOT, cq_class(q, &suif_c_enumerator_constant_class))));
    if (!number.text)
        return CQ_ALL(q, literal, cq_field(q, "text", NULL), cq_field(q, "bits", NULL),
                      cq_field(q, "value", cq_value(q, (zot_brick){.integer = number.value})));
    suif_term *real = CQ_TERM(q, SUIF_TERM_REAL, NULL);
    real->value.string = number.text;
    cq_term imaginary = cq_field(q, "type", cq_class(q, &suif_complex_type_class));
    return CQ_ALL(q, literal, cq_field(q, "text", real),
                  suif_is_complex_type(number.type) ? imaginary
                                                    : CQ_TERM(q, SUIF_TERM_NOT, imaginary));
}

cq_term cq_string(cq_reader *q, const char *text, sty_position at)
{
    suif_c_string_contents contents;
    if (!suif_c_read_string(q->file_set, text, strlen(text), &contents))
        return cq_error(q, at, "%s", contents.error);
    return CQ_OBJECT(q, &suif_c_string_class, cq_number_field(q, "prefix", contents.prefix),
                     cq_field(q, "value", cq_value(q, (zot_brick){.string = contents.value})));
}

cq_term cq_unary(cq_reader *q, const zot_class *cls, cq_term operand)
{
    return CQ_OBJECT(q, cls, cq_field(q, cls == &suif_load_class ? "address" : "operand", operand));
}

cq_term cq_binary(cq_reader *q, const zot_class *cls, cq_term left, cq_term right)
{
    return CQ_OBJECT(q, cls, cq_field(q, "left", left), cq_field(q, "right", right));
}

cq_term cq_assign(cq_reader *q, int how, cq_term target, cq_term value)
{
    cq_term kind =
        how < 0 ? cq_class(q, &suif_c_assign_class)
                : CQ_OBJECT(q, &suif_c_compound_assign_class, cq_number_field(q, "operator", how));
    return CQ_ALL(q, kind, cq_field(q, "target", target), cq_field(q, "value", value));
}

cq_term cq_increment(cq_reader *q, cq_term target, bool is_decrement, bool is_postfix)
{
    return CQ_OBJECT(q, &suif_c_increment_class, cq_number_field(q, "is_decrement", is_decrement),
                     cq_number_field(q, "is_postfix", is_postfix), cq_field(q, "target", target));
}

cq_term cq_conditional(cq_reader *q, cq_term condition, cq_term if_true, cq_term if_false)
{
    return CQ_OBJECT(q, &suif_sc_select_class, cq_field(q, "condition", condition),
                     cq_field(q, "if_true", if_true), cq_field(q, "if_false", if_false));
}

/* The term for the name of an identifier, or NULL for any other expression. */
static cq_term name_of(cq_reader *q, cq_term expression)
{
    return expression->kind == SUIF_TERM_ANY && expression->value.string
               ? cq_value(q, expression->value)
               : NULL;
}

/* `&x` has no operand, so there a hole stands for the symbol. */
cq_term cq_address_of(cq_reader *q, cq_term operand)
{
    cq_term name = operand->kind == SUIF_TERM_HOLE ? operand : name_of(q, operand);
    return CQ_ANY(q, cq_unary(q, &suif_c_address_of_class, operand),
                  name ? use(q, &suif_load_address_class, "symbol", &pyg_variable_class, name)
                       : NULL);
}

cq_term cq_cast(cq_reader *q, cq_term type, cq_term operand)
{
    return CQ_OBJECT(q, &suif_convert_class, cq_number_field(q, "is_implicit", false),
                     cq_field(q, "type", type), cq_field(q, "operand", operand));
}

cq_term cq_query_expression(cq_reader *q, bool is_size, cq_term operand)
{
    return CQ_OBJECT(q, &suif_c_expression_query_class,
                     cq_number_field(q, "query",
                                     is_size ? SUIF_C_EXPRESSION_QUERY_QUERY_SIZE
                                             : SUIF_C_EXPRESSION_QUERY_QUERY_ALIGNMENT),
                     cq_field(q, "operand", operand));
}

cq_term cq_query_type(cq_reader *q, bool is_size, cq_term type)
{
    return CQ_OBJECT(q, is_size ? &suif_size_of_class : &suif_alignment_of_class,
                     cq_field(q, "subject", type));
}

/* Steps through unnamed members may lie between the base and the member. */
cq_term cq_member(cq_reader *q, cq_term base, cq_term name, bool is_arrow)
{
    cq_term empty = cq_value(q, (zot_brick){.string = zot_intern_for(q->file_set, "")});
    cq_term unnamed = use(q, &suif_c_member_class, "field", &pyg_symbol_class, empty);
    cq_term direct =
        CQ_ALL(q, cq_number_field(q, "is_arrow", is_arrow),
               cq_field(q, "base", CQ_ALL(q, CQ_TERM(q, SUIF_TERM_NOT, unnamed), base)));
    suif_term *steps = CQ_ANY(q, direct, direct);
    steps->parts[1] = cq_field(q, "base", CQ_ALL(q, unnamed, steps));
    return CQ_ALL(q, use(q, &suif_c_member_class, "field", &pyg_symbol_class, name), steps);
}

cq_term cq_subscript(cq_reader *q, cq_term base, cq_term index)
{
    return CQ_OBJECT(q, &suif_c_subscript_class, cq_field(q, "base", base),
                     cq_field(q, "index", index));
}

/* A builtin that has no prototype is not a call. */
cq_term cq_call(cq_reader *q, cq_term callee, cq_term arguments)
{
    cq_term name = name_of(q, callee);
    cq_term head =
        CQ_ANY(q, CQ_OBJECT(q, &suif_call_class, cq_field(q, "callee", callee)),
               name ? CQ_OBJECT(q, &suif_c_builtin_class, cq_field(q, "name", name)) : NULL);
    return CQ_ALL(q, head, cq_list_field(q, "arguments", arguments));
}
