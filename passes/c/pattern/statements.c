/* Terms for statements. */
#include "pattern.h"

/* A hole alone is any statement. */
cq_term cq_evaluate(cq_reader *q, cq_term instruction)
{
    if (instruction && instruction->kind == SUIF_TERM_HOLE)
        return instruction;
    cq_term is_value =
        instruction ? CQ_ALL(q, cq_class(q, &pyg_instruction_class), instruction) : NULL;
    return CQ_OBJECT(q, &suif_eval_class, cq_field(q, "instructions", is_value));
}

cq_term cq_control(cq_reader *q, const zot_class *cls, const char *field, cq_term part)
{
    return cq_evaluate(q, CQ_OBJECT(q, cls, cq_field(q, field, part)));
}

static cq_term list_of(cq_reader *q, cq_term statements)
{
    return CQ_OBJECT(q, &pyg_statement_list_class, cq_list_field(q, "statements", statements));
}

cq_term cq_block(cq_reader *q, cq_term statements)
{
    return CQ_OBJECT(q, &suif_scope_class, cq_field(q, "body", list_of(q, statements)));
}

/* A body that declares something is a list of one block. */
cq_term cq_body(cq_reader *q, cq_term statements)
{
    return CQ_ANY(q, list_of(q, cq_append(q, NULL, cq_block(q, statements))),
                  list_of(q, statements));
}

cq_term cq_if(cq_reader *q, cq_term condition, cq_term then_part, cq_term else_part)
{
    return CQ_OBJECT(
        q, &suif_if_class, cq_field(q, "condition", condition), cq_field(q, "then_part", then_part),
        cq_field(q, "else_part", else_part ? CQ_OBJECT(q, &pyg_cfo_class, else_part) : NULL));
}

cq_term cq_loop(cq_reader *q, const zot_class *cls, cq_term condition, cq_term body)
{
    return CQ_OBJECT(q, cls, cq_field(q, "condition", condition), cq_field(q, "body", body));
}

/* A hole at the start stands for the expression if there is one, and else for what is there. */
cq_term cq_for(cq_reader *q, cq_term start, cq_term condition, cq_term step, cq_term body)
{
    if (start && start->kind == SUIF_TERM_HOLE)
        start =
            CQ_ANY(q, CQ_OBJECT(q, &suif_eval_class, cq_field(q, "instructions", start)), start);
    return CQ_ALL(q, cq_class(q, &suif_c_for_class), cq_field(q, "start", start),
                  cq_field(q, "condition", condition), cq_field(q, "step", step),
                  cq_field(q, "body", body));
}

/* Static storage has its initializer in its definition. */
cq_term cq_declaration(cq_reader *q, cq_term type, cq_term name, cq_term value)
{
    cq_term initial = cq_field(q, "initializer", NULL);
    if (value) {
        cq_term block =
            CQ_ANY(q, CQ_OBJECT(q, &suif_expression_value_class, cq_field(q, "expression", value)),
                   CQ_OBJECT(q, &pyg_value_block_class, value));
        initial = cq_field(q, "initializer", block);
    }
    cq_term in_definition = CQ_ALL(
        q, cq_number_field(q, "is_definition", true),
        cq_field(q, "subject", cq_field(q, "definition", cq_class(q, &pyg_definition_class))));
    cq_term declarator = CQ_ALL(
        q,
        cq_field(q, "subject",
                 CQ_ALL(q, cq_named(q, &pyg_variable_class, name), cq_field(q, "type", type))),
        CQ_ANY(
            q, CQ_ALL(q, CQ_TERM(q, SUIF_TERM_NOT, in_definition), initial),
            CQ_ALL(q, in_definition, cq_field(q, "subject", cq_field(q, "definition", initial)))));
    return CQ_OBJECT(q, &suif_c_declaration_class, cq_field(q, "declarators", declarator));
}
