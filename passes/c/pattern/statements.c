/* Terms for statements. */
#include "pattern.h"

/* A hole alone is any statement. */
cq_term cq_evaluate(cq_reader *q, cq_term instruction)
{
    if (instruction && instruction->kind == SUIF_TERM_HOLE)
        return instruction;
    cq_term is_value =
        instruction ? TERM_ALL(q->pool, term_class(q->pool, &pyg_instruction_class), instruction)
                    : NULL;
    return TERM_OBJECT(q->pool, &suif_eval_class, term_field(q->pool, "instructions", is_value));
}

cq_term cq_control(cq_reader *q, const zot_class *cls, const char *field, cq_term part)
{
    return cq_evaluate(q, TERM_OBJECT(q->pool, cls, term_field(q->pool, field, part)));
}

static cq_term list_of(cq_reader *q, cq_term statements)
{
    return TERM_OBJECT(q->pool, &pyg_statement_list_class,
                       cq_list_field(q, "statements", statements));
}

cq_term cq_block(cq_reader *q, cq_term statements)
{
    return TERM_OBJECT(q->pool, &suif_scope_class,
                       term_field(q->pool, "body", list_of(q, statements)));
}

/* A body that declares something is a list of one block. */
cq_term cq_body(cq_reader *q, cq_term statements)
{
    return TERM_ANY(q->pool, list_of(q, cq_append(q, NULL, cq_block(q, statements))),
                    list_of(q, statements));
}

cq_term cq_if(cq_reader *q, cq_term condition, cq_term then_part, cq_term else_part)
{
    return TERM_OBJECT(
        q->pool, &suif_if_class, term_field(q->pool, "condition", condition),
        term_field(q->pool, "then_part", then_part),
        term_field(q->pool, "else_part",
                   else_part ? TERM_OBJECT(q->pool, &pyg_cfo_class, else_part) : NULL));
}

cq_term cq_loop(cq_reader *q, const zot_class *cls, cq_term condition, cq_term body)
{
    return TERM_OBJECT(q->pool, cls, term_field(q->pool, "condition", condition),
                       term_field(q->pool, "body", body));
}

/* A hole at the start stands for the expression if there is one, and else for what is there. */
cq_term cq_for(cq_reader *q, cq_term start, cq_term condition, cq_term step, cq_term body)
{
    if (start && start->kind == SUIF_TERM_HOLE)
        start = TERM_ANY(
            q->pool,
            TERM_OBJECT(q->pool, &suif_eval_class, term_field(q->pool, "instructions", start)),
            start);
    return TERM_ALL(q->pool, term_class(q->pool, &suif_c_for_class),
                    term_field(q->pool, "start", start),
                    term_field(q->pool, "condition", condition), term_field(q->pool, "step", step),
                    term_field(q->pool, "body", body));
}

/* Static storage has its initializer in its definition. */
cq_term cq_declaration(cq_reader *q, cq_term type, cq_term name, cq_term value)
{
    cq_term initial = term_field(q->pool, "initializer", NULL);
    if (value) {
        cq_term block = TERM_ANY(q->pool,
                                 TERM_OBJECT(q->pool, &suif_expression_value_class,
                                             term_field(q->pool, "expression", value)),
                                 TERM_OBJECT(q->pool, &pyg_value_block_class, value));
        initial = term_field(q->pool, "initializer", block);
    }
    cq_term in_definition = TERM_ALL(
        q->pool, term_number_field(q->pool, "is_definition", true),
        term_field(q->pool, "subject",
                   term_field(q->pool, "definition", term_class(q->pool, &pyg_definition_class))));
    cq_term declarator =
        TERM_ALL(q->pool,
                 term_field(q->pool, "subject",
                            TERM_ALL(q->pool, cq_named(q, &pyg_variable_class, name),
                                     term_field(q->pool, "type", type))),
                 TERM_ANY(q->pool, TERM_ALL(q->pool, TERM_NOT(q->pool, in_definition), initial),
                          TERM_ALL(q->pool, in_definition,
                                   term_field(q->pool, "subject",
                                              term_field(q->pool, "definition", initial)))));
    return TERM_OBJECT(q->pool, &suif_c_declaration_class,
                       term_field(q->pool, "declarators", declarator));
}
