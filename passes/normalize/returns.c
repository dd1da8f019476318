/* `return VALUE;` becomes `result = VALUE; goto end;`, with no jump where it would go nowhere. */
#include "returns.h"

#include <suif/build.h>
#include <suif/types.h>
#include <zot/walk.h>

void normalize_collect_returns(const zot_object *code, zot_objects *into)
{
    for (zot_object *part = (zot_object *)code; part;) {
        if (suif_is_return(part))
            STY_PUSH(into, part);
        part = (pyg_is_procedure(part) ? zot_walk_skip : zot_walk_next)(code, NULL, part);
    }
}

bool normalize_can_redirect(const zot_objects *returns)
{
    for (size_t i = 0; i < returns->count; i++) {
        const zot_object *it = returns->items[i], *owner = zot_owner(it);
        bool is_alone = zot_id(owner) == SUIF_EVAL && !zot_next(suif_eval_instructions(owner)) &&
                        zot_id(zot_owner(owner)) == PYG_STATEMENT_LIST;
        if (!zot_id(it) || (!is_alone && zot_id(owner) != PYG_INSTRUCTION_LIST))
            return false;
    }
    return true;
}

bool normalize_is_last(const zot_object *instruction, const zot_object *body)
{
    for (const zot_object *part = instruction; part != body; part = zot_owner(part)) {
        unsigned owner = zot_id(zot_owner(part));
        if (zot_next(part) || (owner != SUIF_EVAL && owner != SUIF_SCOPE &&
                               owner != PYG_STATEMENT_LIST && owner != PYG_INSTRUCTION_LIST))
            return false;
    }
    return true;
}

/* Gathers the returns that are last in `code`, or in an arm of an `if` that is. */
static void find_final(const zot_object *code, sty_map *into)
{
    switch (code ? zot_id(code) : 0) {
    case PYG_STATEMENT_LIST: find_final(zot_last(pyg_statement_list_statements(code)), into); break;
    case SUIF_SCOPE: find_final(suif_scope_body(code), into); break;
    case SUIF_EVAL: find_final(suif_eval_instructions(code), into); break;
    case SUIF_IF:
        find_final(suif_if_then_part(code), into);
        find_final(suif_if_else_part(code), into);
        break;
    case SUIF_RETURN: sty_map_enter(into, code, NULL); break;
    default: break;
    }
}

static void redirect(normalize_editor *editor, zot_object *instruction, const zot_objects *results,
                     zot_object *label)
{
    zot_object *statement = zot_owner(instruction), *first = NULL, *last = NULL;
    normalize_place place = {editor, zot_owner(statement), statement, NULL};
    size_t index = 0;
    ZOT_EACH_IN_LIST (value, suif_return_values(instruction)) {
        if (index < results->count)
            value = normalize_assignment(editor, results->items[index++], zot_detach(value));
        else if (normalize_is_idle(editor, value))
            continue;
        last = normalize_emit(&place, zot_detach(value));
        first = first ? first : last;
    }
    if (label)
        last = normalize_emit(&place, suif_new_jump(editor->context, NULL, label));
    else if (!last && (pyg_azot_annotes(statement) || pyg_azot_annotes(instruction)))
        last = normalize_emit(&place, suif_new_eval(editor->context));
    first = first ? first : last;
    normalize_move_annotes(statement, first, last);
    normalize_move_annotes(instruction, first, last);
    zot_discard(statement);
}

zot_object *normalize_redirect_returns(normalize_editor *editor, zot_object *body,
                                       const zot_objects *results, const char *stem)
{
    zot_objects returns = {0};
    normalize_collect_returns(body, &returns);
    for (size_t i = 0; i < returns.count; i++)
        if (pyg_is_instruction_list(zot_owner(returns.items[i])))
            normalize_as_statements(zot_owner(returns.items[i]));
    sty_map final = {0};
    find_final(body, &final);
    zot_object *label = returns.count > final.count ? normalize_label(editor, stem) : NULL;
    for (size_t i = 0; i < returns.count; i++)
        redirect(editor, returns.items[i], results,
                 sty_map_find(&final, returns.items[i]) ? NULL : label);
    sty_map_release(&final);
    STY_RELEASE(&returns);
    return label;
}
