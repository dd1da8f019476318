/* Jumps forward out of nested `if`s, said without `goto`:
 *
 *     if (a) { f(); if (b) goto L; }        do {
 *     g();                                      if (a) { f(); if (b) break; }
 *     L:                                        g();
 *                                           } while (0);
 */
#include "shape.h"

typedef struct scan {
    const zot_object *label;
    const sty_map *structural;
    uint32_t found;
} scan;

static bool can_enclose(scan *s, const zot_object *statement, bool is_in_switch);

static bool can_enclose_all(scan *s, const zot_object *list, bool is_in_switch)
{
    ZOT_EACH_IN_LIST (statement, fm_first(list))
        if (!can_enclose(s, statement, is_in_switch))
            return false;
    return true;
}

/* The new loop must not capture a `break` or `continue`, hide a declaration, or be jumped into. */
static bool can_enclose(scan *s, const zot_object *statement, bool is_in_switch)
{
    const zot_object *core = fm_core(statement);
    switch (zot_id(core)) {
    case SUIF_C_DECLARATION: return false;
    case SUIF_LABEL_LOCATION: return is_in_switch;
    case SUIF_SCOPE: return can_enclose_all(s, suif_scope_body(core), true);
    case SUIF_IF:
        return can_enclose_all(s, suif_if_then_part(core), is_in_switch) &&
               can_enclose_all(s, suif_if_else_part(core), is_in_switch);
    case SUIF_JUMP: {
        const sty_map_entry *known = sty_map_find(s->structural, suif_jump_target(core));
        if (is_in_switch)
            return known && !known->number;
        s->found += suif_jump_target(core) == s->label;
        return suif_jump_target(core) == s->label;
    }
    default: return true;
    }
}

void fm_enclose_gotos(const fm_job *job, zot_object *place, uint32_t gotos,
                      const sty_map *structural)
{
    zot_object *label = suif_label_location_label(fm_core(place)), *first = place;
    scan s = {label, structural, 0};
    while (s.found < gotos) {
        first = zot_previous(first);
        if (!first || !can_enclose(&s, first, false))
            return;
    }
    zot_object *body = pyg_new_statement_list(job->context);
    for (zot_object *next; first != place; first = next) {
        next = zot_next(first);
        fm_append(body, zot_detach(first));
    }
    zot_object *loop =
        suif_new_do_while(job->context, body, suif_make_integer(fm_truth_type(job), 0));
    suif_loop_set_break_label(loop, label);
    zot_replace(place, fm_at(fm_position(fm_first(body)), loop));
    zot_discard(place);
}
