/* C within graphs, instruction lists and objects of unknown classes. When their operands are
 * evaluated is not for lowering to say, so nothing is moved out of them. */
#include "lowering.h"

/* An operand that needs statements keeps them, as a statement expression. */
static zot_object *lower_in_place(lc_state *l, zot_object *operand)
{
    sty_position at = pyg_szot_line(operand) ? zot_position(operand) : l->at;
    zot_object *outer = lc_begin_list(l);
    zot_object *root = lc_root(l, operand);
    if (!lc_last_emitted(l)) {
        zot_discard(lc_end_list(l, outer));
        return root;
    }
    zot_object *type = root && lc_type(root) ? lc_type(root) : l->void_type;
    if (root)
        lc_emit(l, root);
    zot_object *scope =
        suif_new_scope(l->context, pyg_new_table(l->context), lc_end_list(l, outer));
    zot_object *kept = suif_c_new_statement_expression(l->context, type, scope);
    pyg_set_position(kept, at);
    suif_skip(l->run, kept, "the side effects of this operand cannot be moved out of what owns it");
    return kept;
}

/* A statement that is in no list may still become several. */
static zot_object *lower_lone_statement(lc_state *l, zot_object *statement)
{
    zot_object *list = pyg_new_statement_list(l->context);
    pyg_statement_list_append_statements(list, statement);
    list = lc_body(l, list);
    zot_object *first = pyg_statement_list_statements(list);
    if (first && !zot_next(first))
        return lc_succeed(l, list, zot_detach(first));
    return suif_new_scope(l->context, pyg_new_table(l->context), list);
}

zot_object *lc_within(lc_state *l, zot_object *object)
{
    zot_object *table = pyg_table_opened_by(object);
    lc_block block = lc_open_block(l, table);
    for (zot_object *child = zot_first_child(object), *next; child; child = next) {
        next = zot_next_sibling(child);
        if (pyg_is_cfo(child))
            lc_lower_child(l, child, lc_body);
        else if (pyg_is_statement(child))
            lc_lower_child(l, child, lower_lone_statement);
        else if (pyg_is_instruction(child) && lc_survey_of(child).has_c)
            lc_lower_child(l, child, lower_in_place);
        else if (pyg_is_szot(child) && !pyg_is_instruction(child))
            lc_within(l, child);
    }
    if (table)
        lc_forget_spellings(l, table);
    lc_close_block(l, block);
    return object;
}
