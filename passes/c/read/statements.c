/* Expression statements, `if`, loops, and the statements that leave them. */
#include "statements.h"
#include "expressions.h"

zot_object *cr_evaluate(cr_reader *r, zot_object *instruction, sty_position at)
{
    zot_object *statement = suif_new_eval(r->context);
    if (instruction)
        suif_eval_append_instructions(statement, instruction);
    return cr_placed(r, statement, at);
}

zot_object *cr_expression_statement(cr_reader *r, zot_object *expression, sty_position at)
{
    return expression ? cr_evaluate(r, cr_decay(r, expression), at) : NULL;
}

zot_object *cr_empty_statement(cr_reader *r, const cr_attribute *attributes, sty_position at)
{
    zot_object *statement = cr_evaluate(r, NULL, at);
    cr_attach_attributes(r, statement, attributes);
    return statement;
}

zot_object *cr_if(cr_reader *r, zot_object *condition, zot_object *then_part, zot_object *else_part,
                  sty_position at)
{
    cr_close_scope(r);
    if (!condition)
        return NULL;
    zot_object *statement = suif_new_if(r->context, condition, then_part);
    if (else_part)
        suif_if_set_else_part(statement, else_part);
    return cr_placed(r, statement, at);
}

void cr_open_loop(cr_reader *r, cr_scope_kind kind)
{
    cr_scope *scope = cr_open_scope(r, kind);
    scope->can_break = scope->can_continue = true;
}

zot_object *cr_while(cr_reader *r, zot_object *condition, zot_object *body, sty_position at)
{
    cr_close_scope(r);
    return condition ? cr_placed(r, suif_new_while(r->context, body, condition), at) : NULL;
}

zot_object *cr_do(cr_reader *r, zot_object *body, zot_object *condition, sty_position at)
{
    cr_close_scope(r);
    return condition ? cr_placed(r, suif_new_do_while(r->context, body, condition), at) : NULL;
}

zot_object *cr_for(cr_reader *r, zot_object *start, zot_object *condition, zot_object *step,
                   zot_object *body, sty_position at)
{
    zot_object *loop = suif_c_new_for(r->context, body);
    suif_c_for_set_symbols(loop, cr_close_scope(r)->table);
    suif_c_for_set_start(loop, start);
    suif_c_for_set_condition(loop, condition);
    suif_c_for_set_step(loop, step);
    return cr_placed(r, loop, at);
}

zot_object *cr_break(cr_reader *r, sty_position at)
{
    if (!r->scope->can_break)
        return cr_error(r, at, "'break' is not in a loop or a switch");
    return cr_placed(r, suif_c_new_break(r->context), at);
}

zot_object *cr_continue(cr_reader *r, sty_position at)
{
    if (!r->scope->can_continue)
        return cr_error(r, at, "'continue' is not in a loop");
    return cr_placed(r, suif_c_new_continue(r->context), at);
}

/* gcc 12 only warns of a missing value, and of one in a void function. */
zot_object *cr_return(cr_reader *r, zot_object *value, sty_position at)
{
    if (!r->scope->function)
        return cr_error(r, at, "'return' is not in a function");
    zot_object *type = r->scope->function->result;
    zot_object *instruction = cr_made(r, suif_new_return(r->context, NULL));
    if (value && type && cr_category_of(type) == CR_IS_VOID)
        value = cr_convert(r, cr_decay(r, value), type);
    else
        value = cr_convert_for(r, value, type, "a return", at);
    if (value)
        suif_return_append_values(instruction, value);
    return cr_evaluate(r, instruction, at);
}
