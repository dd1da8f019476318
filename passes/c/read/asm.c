/* `asm` statements. Their text and constraints are for the assembler and the compiler to check. */
#include "expressions.h"
#include "statements.h"
#include "tokens.h"

zot_object *cr_begin_asm(cr_reader *r, sty_position at)
{
    return cr_placed(r, suif_c_new_asm(r->context, ""), at);
}

zot_object *cr_asm_qualifier(cr_reader *r, zot_object *statement, const cr_name *keyword,
                             sty_position at)
{
    if (keyword->token == TOKEN_GOTO)
        suif_c_asm_set_is_goto(statement, true);
    else if (keyword->token == TOKEN_STORAGE && keyword->meaning == CR_INLINE)
        suif_c_asm_set_is_inline(statement, true);
    else if (keyword->token == TOKEN_QUALIFIER && keyword->meaning == SUIF_VOLATILE)
        suif_c_asm_set_is_volatile(statement, true);
    else
        cr_error(r, at, "'asm' cannot be '%s'", keyword->text);
    return statement;
}

zot_object *cr_asm_text(zot_object *statement, const char *text)
{
    suif_c_asm_set_text_interned(statement, text);
    return statement;
}

zot_object *cr_asm_operand(cr_reader *r, const cr_name *name, const char *constraint,
                           zot_object *value, sty_position at)
{
    if (!(value = cr_typed(r, value)))
        return NULL;
    bool is_output = *constraint == '=' || *constraint == '+';
    if (!is_output && !strchr(constraint, 'm'))
        value = cr_decay(r, value);
    zot_object *operand = cr_placed(r, suif_c_new_asm_operand(r->context, constraint, value), at);
    if (name)
        suif_c_asm_operand_set_name_interned(operand, name->text);
    return operand;
}

zot_object *cr_asm_outputs(cr_reader *r, zot_object *statement, cr_list operands)
{
    suif_c_asm_set_is_extended(statement, true);
    if (!r->scope->function)
        cr_error(r, zot_position(statement), "an 'asm' outside a function cannot have operands");
    for (const cr_link *link = operands.first; link; link = link->next)
        if (link->object && suif_c_asm_append_outputs(statement, link->object) &&
            !cr_is_lvalue(suif_c_asm_operand_value(link->object)))
            cr_error(r, link->at, "an output of 'asm' must be an lvalue");
    return statement;
}

zot_object *cr_asm_inputs(zot_object *statement, cr_list operands)
{
    for (const cr_link *link = operands.first; link; link = link->next)
        if (link->object)
            suif_c_asm_append_inputs(statement, link->object);
    return statement;
}

zot_object *cr_asm_clobber(zot_object *statement, const char *name)
{
    suif_c_asm_append_clobbers(statement, name);
    return statement;
}

zot_object *cr_asm_label(cr_reader *r, zot_object *statement, cr_name *name, sty_position at)
{
    zot_object *label = cr_use_label(r, name, at);
    if (label)
        suif_c_asm_append_labels(statement, label);
    return statement;
}
