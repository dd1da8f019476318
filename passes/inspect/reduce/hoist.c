/* Puts a part of something in the place of the whole:
 *
 *     while (c) { a; b; }   =>   a; b;        if (c) a;   =>   c;        f(x) + y   =>   f(x) */
#include "edits.h"

#include <pyg/scope.h>
#include <suif/build.h>
#include <zot/clone.h>

bool reduce_is_ignored(const zot_object *instruction)
{
    const zot_object *owner = zot_owner(instruction);
    return (suif_is_eval(owner) || pyg_is_cfo(owner)) &&
           pyg_instruction_destinations_count(instruction) == 0;
}

static bool is_implicit(const zot_object *object)
{
    return zot_id(object) == SUIF_CONVERT && suif_convert_is_implicit(object);
}

static bool can_stand_for(const zot_object *whole, const zot_object *part)
{
    if (!pyg_is_instruction(part))
        return pyg_is_statement(whole) && pyg_is_statement_list(part) &&
               pyg_is_statement_list(zot_owner(whole));
    if (is_implicit(part))
        return false;
    if (!pyg_is_instruction(whole) || reduce_is_ignored(whole))
        return true;
    const zot_object *wanted = suif_bare_type(pyg_instruction_type(whole));
    const zot_object *given = suif_bare_type(pyg_instruction_type(part));
    return wanted && given &&
           (suif_same_type(wanted, given) ||
            (suif_type_is_scalar(wanted) && suif_type_is_scalar(given)));
}

static bool is_trivial(const zot_object *part)
{
    return suif_is_constant(part) || (pyg_is_cfo(part) && !zot_first_child(part));
}

static void find_parts(zot_object *whole, reduce_sites *into)
{
    for (zot_object *part = zot_walk_next(whole, NULL, whole); part;) {
        bool fits = can_stand_for(whole, part);
        if (fits && !is_trivial(part))
            STY_PUSH(into, (reduce_site){.object = whole, .other = part});
        bool is_closed = fits || pyg_is_table(part) || pyg_is_annote(part);
        part = (is_closed ? zot_walk_skip : zot_walk_next)(whole, NULL, part);
    }
}

void reduce_find_hoists(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (whole, root, NULL) {
        bool is_compound =
            pyg_is_statement(whole) && !suif_is_eval(whole) && pyg_is_cfo(zot_owner(whole));
        if (is_compound || (pyg_is_instruction(whole) && !is_implicit(whole)))
            find_parts(whole, into);
    }
}

bool reduce_substitute(zot_object *old, zot_object *fresh)
{
    if (!fresh)
        return false;
    for (size_t i = 0; i < pyg_instruction_destinations_count(old); i++)
        pyg_instruction_append_destinations(fresh, pyg_instruction_destinations_at(old, i));
    if (!zot_replace(old, fresh))
        return false;
    zot_discard(old);
    return true;
}

/* The scopes between the two end, so what they hold moves outward. */
static bool move_symbols(const zot_object *whole, const zot_object *part)
{
    zot_object *outer = pyg_table_at(zot_owner(whole));
    for (const zot_object *scope = part; scope != whole;) {
        scope = zot_owner(scope);
        const zot_object *table = pyg_table_opened_by(scope);
        for (zot_object *entry; table && (entry = zot_first_child(table));) {
            if (!pyg_is_sto(entry))
                zot_discard(entry);
            else if (!outer || !pyg_enter(outer, zot_detach(entry)))
                return false;
        }
    }
    return true;
}

static bool hoist_operand(zot_object *whole, zot_object *part)
{
    while (is_implicit(zot_owner(whole)))
        whole = zot_owner(whole);
    zot_object *wanted = pyg_instruction_type(whole), *given = pyg_instruction_type(part);
    zot_object *fresh = zot_detach(part);
    if (!reduce_is_ignored(whole) &&
        !suif_same_type(suif_bare_type(wanted), suif_bare_type(given))) {
        fresh = suif_make_convert(suif_unqualified(wanted), part);
        if (fresh && fresh != part && suif_is_convert(fresh))
            suif_convert_set_is_implicit(fresh, suif_type_is_arithmetic(wanted) &&
                                                    suif_type_is_arithmetic(given));
    }
    return reduce_substitute(whole, fresh);
}

bool reduce_hoist(zot_object *root, const reduce_site *sites, size_t count)
{
    (void)count;
    zot_object *whole = sites->object, *part = sites->other;
    if (!move_symbols(whole, part))
        return false;
    if (pyg_is_instruction(whole))
        return hoist_operand(whole, part);
    if (pyg_is_instruction(part)) {
        if (!zot_insert_before(whole, suif_make_eval(zot_detach(part))))
            return false;
    } else {
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(part))
            if (!zot_insert_before(whole, zot_detach(statement)))
                return false;
    }
    return reduce_cut(root, sites, 1);
}

typedef struct bypass_search {
    zot_object *node;
    reduce_sites *into;
} bypass_search;

static void offer_successor(void *data, zot_object *target)
{
    const bypass_search *search = data;
    if (pyg_is_cfg_node(target) && target != search->node)
        STY_PUSH(search->into, (reduce_site){.object = search->node, .other = target});
}

/* In a graph, a successor takes the place of a node. */
void reduce_find_bypasses(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (node, root, &pyg_cfg_node_class)
        zot_each_reference(node, offer_successor, &(bypass_search){node, into});
}

bool reduce_bypass(zot_object *root, const reduce_site *sites, size_t count)
{
    sty_map targets = {0};
    sty_map_put(&targets, sites->object, sites->other);
    bool is_done = zot_redirect(zot_owner(sites->object), &targets);
    sty_map_release(&targets);
    return is_done && reduce_cut(root, sites, count);
}
