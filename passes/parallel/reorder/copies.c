/* Distributes a loop of any class, by cloning it for each group and dropping the statements of the
 * others. A comment on what is copied stays with the first copy. */
#include "nest.h"

#include <suif/fortran.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* An array `codes` has, for each node, its statement in one copy of a loop, or NULL. */
typedef struct copier {
    suif_run *run;
    const reorder_nest *nest;
    const reorder_split *next_split;
} copier;

static void note_use(void *used, zot_object *target)
{
    if (pyg_is_variable(target))
        sty_map_enter(used, target, NULL);
}

static void find_uses(const reorder_nest *nest, uint32_t loop, zot_object *const *codes,
                      sty_map *used)
{
    for (uint32_t i = loop; i < nest->nodes.items[loop].end; i++) {
        reorder_node node = {.role = nest->nodes.items[i].role, .code = codes[i]};
        if (node.code && node.role != REORDER_INERT)
            reorder_each_mention(&node, note_use, used);
    }
}

typedef struct use_search {
    const sty_map *used;
    bool is_found;
} use_search;

static void look_up(void *data, zot_object *target)
{
    use_search *search = data;
    search->is_found |= sty_map_find(search->used, target) != NULL;
}

static bool declares_any(zot_object *inert, const sty_map *used)
{
    use_search search = {used, false};
    reorder_each_mention(&(reorder_node){.role = REORDER_INERT, .code = inert}, look_up, &search);
    return search.is_found;
}

static void drop(const reorder_nest *nest, uint32_t node, zot_object **codes)
{
    zot_discard(codes[node]);
    for (uint32_t i = node; i < nest->nodes.items[node].end; i++)
        codes[i] = NULL;
}

static void drop_annotes(zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object))
        if (!suif_f_is_mark(annote))
            zot_discard(annote);
}

static void drop_comments(zot_object *shared)
{
    drop_annotes(shared);
    reorder_drop_name(shared);
    ZOT_EACH_CHILD (body, shared)
        if (pyg_is_cfo(body))
            drop_annotes(body);
}

static void tidy(zot_object *frame)
{
    if (zot_id(frame) == SUIF_IF) {
        zot_object *other = suif_if_else_part(frame);
        if (other && !zot_first_child(other))
            zot_discard(other);
    } else if (zot_id(frame) == SUIF_SCOPE) {
        ZOT_EACH_IN_LIST (local, zot_first_child(suif_scope_symbols(frame)))
            if (!zot_is_referenced(local))
                zot_discard(local);
    }
}

/* A declaration goes to each copy that uses it. What no copy needs goes to the first that can take
 * it. */
static void sort_inert(const reorder_nest *nest, uint32_t loop, zot_object **original,
                       zot_object **copy, const sty_map *ever_used)
{
    sty_map used = {0};
    find_uses(nest, loop, copy, &used);
    for (uint32_t i = loop; i < nest->nodes.items[loop].end; i++) {
        if (!copy[i] || nest->nodes.items[i].role != REORDER_INERT)
            continue;
        if (!declares_any(original[i], ever_used))
            drop(nest, i, original);
        else if (!declares_any(copy[i], &used))
            drop(nest, i, copy);
    }
    sty_map_release(&used);
}

/* A unit is itself moved in place of its clone, as static variables and labels in it may be named
 * from outside. Only what the frames declare is new to it. */
static void move_units(const reorder_nest *nest, uint32_t loop, zot_object **original,
                       zot_object **copy, const sty_map *copies)
{
    sty_map locals = {0};
    for (uint32_t i = loop; i < nest->nodes.items[loop].end; i++) {
        reorder_role role = nest->nodes.items[i].role;
        if (copy[i] && role == REORDER_FRAME && pyg_table_opened_by(original[i]))
            ZOT_EACH_CHILD (local, pyg_table_opened_by(original[i]))
                sty_map_put(&locals, local, sty_map_get(copies, local));
        if (copy[i] && role == REORDER_UNIT) {
            zot_replace(copy[i], zot_detach(original[i]));
            zot_discard(copy[i]);
            copy[i] = original[i];
            original[i] = NULL;
            zot_redirect(copy[i], &locals);
        }
    }
    sty_map_release(&locals);
}

/* Puts the group's copy before the original. The caller frees the array. */
static zot_object **copy_group(const reorder_nest *nest, uint32_t loop, zot_object **original,
                               const uint32_t *groups, uint32_t group, const sty_map *ever_used)
{
    const reorder_node *nodes = nest->nodes.items;
    sty_map copies = {0};
    zot_object **copy = sty_alloc_zeroed(nest->nodes.count, sizeof *copy);
    bool is_placed = zot_insert_before(original[loop], zot_clone(original[loop], &copies));
    for (uint32_t i = loop; is_placed && i < nodes[loop].end; i++)
        copy[i] = original[i] ? sty_map_get(&copies, original[i]) : NULL;
    for (uint32_t i = loop; i < nodes[loop].end; i++)
        if (copy[i] && nodes[i].role != REORDER_INERT && !reorder_is_needed(nest, i, groups, group))
            drop(nest, i, copy);
    move_units(nest, loop, original, copy, &copies);
    sty_map_release(&copies);
    sort_inert(nest, loop, original, copy, ever_used);
    for (uint32_t i = loop; i < nodes[loop].end; i++) {
        if (copy[i] && original[i] && nodes[i].role != REORDER_UNIT)
            drop_comments(original[i]);
        if (copy[i] && nodes[i].role == REORDER_FRAME)
            tidy(copy[i]);
    }
    return copy;
}

static bool split_loop(copier *job, uint32_t loop, zot_object **codes)
{
    const reorder_nest *nest = job->nest;
    const reorder_split *split = job->next_split++;
    uint32_t end = nest->nodes.items[loop].end;
    const reorder_node *node = &nest->nodes.items[loop];
    bool succeeded =
        !node->saves_limits || node->copies == 1 || reorder_save_limits(job->run, codes[loop]);
    sty_map used = {0};
    find_uses(nest, loop, codes, &used);
    for (uint32_t group = 0; succeeded && group < split->group_count; group++) {
        zot_object **copy = split->group_count == 1
                                ? codes
                                : copy_group(nest, loop, codes, split->groups, group, &used);
        succeeded = copy[loop];
        for (uint32_t inner = loop + 1;
             succeeded && (inner = reorder_next_loop(nest, inner, end, split->groups, group)) < end;
             inner = nest->nodes.items[inner].end)
            succeeded = split_loop(job, inner, copy);
        if (copy != codes)
            sty_free((void *)copy);
    }
    sty_map_release(&used);
    if (succeeded && split->group_count > 1)
        drop(nest, loop, codes);
    return succeeded;
}

/* A label can end only one loop. The loops' own jumps to such labels have made them units. */
static void drop_terminators(const reorder_nest *nest, zot_object **codes)
{
    const reorder_node *nodes = nest->nodes.items;
    for (uint32_t loop = 0; loop < nest->nodes.count; loop++) {
        if (!nodes[loop].loop)
            continue;
        for (uint32_t i = loop + 1; i < nodes[loop].end; i = nodes[i].end)
            if (reorder_is_terminator(codes[i]))
                codes[i] = NULL;
        reorder_drop_terminator(codes[loop]);
    }
}

bool reorder_distribute(suif_run *run, const reorder_nest *nest)
{
    zot_object **codes = sty_alloc_zeroed(nest->nodes.count, sizeof *codes);
    for (size_t i = 0; i < nest->nodes.count; i++)
        codes[i] = nest->nodes.items[i].code;
    bool changes = false;
    for (size_t i = 0; i < nest->nodes.count; i++)
        changes |= nest->nodes.items[i].copies > 1;
    if (changes)
        drop_terminators(nest, codes);
    bool succeeded = split_loop(&(copier){run, nest, nest->splits.items}, 0, codes);
    sty_free((void *)codes);
    return succeeded;
}
