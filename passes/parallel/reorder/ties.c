/* Finds what ties units together: dependences through memory, and variables that they share.
 *
 * Each copy of a frame evaluates its condition or limits again, so what those read counts as read
 * by every unit inside. A condition is thus copied only to where it has the same value. */
#include "ties.h"

#include <zot/walk.h>

typedef struct tier {
    reorder_ties *ties;
    const reorder_node *nodes;
    const suif_part *const *parts;
    sty_map first_users; /* for each thing that ties, one more than the first unit to use it */
    uint32_t node;       /* whose mentions are being visited */
} tier;

/* The innermost node that holds the part. */
static uint32_t node_of(const tier *job, const suif_part *part)
{
    uint32_t node = job->ties->first;
    for (uint32_t i = node + 1; i < job->nodes[node].end;)
        if (suif_part_holds(job->nodes[i].statement, part))
            node = i++;
        else
            i = job->nodes[i].end;
    return node;
}

static bool is_unit(const tier *job, uint32_t node)
{
    return job->ties->groups[node] != SUIF_NONE;
}

static void add_edge(tier *job, const suif_dependence *edge)
{
    reorder_ties *ties = job->ties;
    uint32_t source = node_of(job, edge->source), sink = node_of(job, edge->sink);
    for (uint32_t from = source; from < job->nodes[source].end; from++)
        for (uint32_t to = sink; is_unit(job, from) && to < job->nodes[sink].end; to++) {
            if (!is_unit(job, to))
                continue;
            *reorder_arc(ties, from, to) |=
                REORDER_PRECEDES | (edge->level == 1 ? REORDER_CARRIES : 0);
            if (from > to && !ties->backward)
                ties->backward = edge;
            if (edge->level == 1 && !ties->carried)
                ties->carried = edge;
        }
}

/* Keeps the units of the node with all others that use the same thing. */
static void share(tier *job, const zot_object *thing, uint32_t node, bool is_carried)
{
    for (uint32_t unit = node; unit < job->nodes[node].end; unit++) {
        if (!is_unit(job, unit))
            continue;
        sty_map_entry *entry = sty_map_enter(&job->first_users, thing, NULL);
        if (!entry->number)
            entry->number = unit + 1;
        uint32_t other = (uint32_t)entry->number - 1;
        *reorder_arc(job->ties, unit, other) |= REORDER_PRECEDES;
        *reorder_arc(job->ties, other, unit) |=
            REORDER_PRECEDES | (is_carried ? REORDER_CARRIES : 0);
        if (other != unit && !job->ties->shared && pyg_is_variable(thing))
            job->ties->shared = thing;
    }
}

/* Whether each copy of an inner loop may set its index, unnoticed by all else in the outer. */
static bool has_own_index(const tier *job, const reorder_node *inner)
{
    const suif_part *loop = job->ties->loop;
    const zot_object *index = inner->loop->as_loop.header.index;
    if (!reorder_is_live_after(inner->loop, index) && !reorder_is_live_after(loop, index) &&
        !reorder_is_live_in_body(loop, index))
        return true;
    for (uint32_t i = loop->number; i < loop->end; i++)
        if (reorder_variable_of(job->parts[i]) == index &&
            !suif_part_holds(inner->statement, job->parts[i]))
            return false;
    return true;
}

static void share_tracked(tier *job)
{
    const suif_part *loop = job->ties->loop;
    bool *is_own = sty_alloc_zeroed(loop->end - loop->number, sizeof *is_own);
    for (uint32_t node = job->ties->first + 1; node < job->ties->end; node++) {
        const reorder_node *inner = &job->nodes[node];
        if (inner->loop && has_own_index(job, inner))
            for (uint32_t i = inner->statement->number; i < inner->statement->end; i++)
                is_own[i - loop->number] |=
                    reorder_variable_of(job->parts[i]) == inner->loop->as_loop.header.index;
    }
    sty_map written = {0};
    for (uint32_t i = loop->number + 1; i < loop->end; i++)
        if (!is_own[i - loop->number] && reorder_variable_of(job->parts[i]) &&
            reorder_writes(job->parts[i]))
            sty_map_enter(&written, reorder_variable_of(job->parts[i]), NULL);
    for (uint32_t i = loop->number + 1; i < loop->end; i++) {
        const zot_object *variable = reorder_variable_of(job->parts[i]);
        if (variable && !is_own[i - loop->number] && sty_map_find(&written, variable))
            share(job, variable, node_of(job, job->parts[i]),
                  !suif_is_local_to(variable, loop) && reorder_is_live_in_body(loop, variable));
    }
    sty_map_release(&written);
    sty_free(is_own);
}

/* Storage that lasts only for an iteration may be reached through pointers. NULL `places` stands
 * for any. */
static void share_pointed_at(tier *job, const zot_object *storage, const suif_places *places)
{
    const suif_part *loop = job->ties->loop;
    for (uint32_t i = loop->number + 1; i < loop->end; i++) {
        const suif_part *part = job->parts[i];
        if (part->kind == SUIF_PART_REFERENCE && !part->reference.variable &&
            (!places || suif_may_overlap(loop->model->points_to, places, part->reference.places)))
            share(job, storage, node_of(job, part), false);
    }
}

typedef struct locals {
    tier *job;
    sty_map tying; /* those that must stay with their declaration, or are in memory */
} locals;

static void note_bare(void *data, zot_object *target)
{
    locals *all = data;
    if (pyg_is_variable(target) &&
        suif_variable_number(all->job->ties->loop->model->flow, target) != SUIF_MEMORY)
        sty_map_remove(&all->tying, target);
}

static void note_mention(void *data, zot_object *target)
{
    locals *all = data;
    if (sty_map_find(&all->tying, target))
        share(all->job, target, all->job->node, false);
}

static void share_locals(tier *job)
{
    const suif_model *model = job->ties->loop->model;
    locals all = {job, {0}};
    for (uint32_t node = job->ties->first; node < job->ties->end; node++) {
        const reorder_node *it = &job->nodes[node];
        if (it->role == REORDER_INERT)
            reorder_each_mention(it, note_bare, &all);
        if (it->role != REORDER_FRAME || zot_id(it->code) != SUIF_SCOPE)
            continue;
        ZOT_EACH_CHILD (local, suif_scope_symbols(it->code)) {
            sty_map_enter(&all.tying, local, NULL);
            if (suif_variable_number(model->flow, local) == SUIF_MEMORY)
                share_pointed_at(job, local, suif_places_of_variable(model->points_to, local));
        }
    }
    for (job->node = job->ties->first + 1; all.tying.count && job->node < job->ties->end;
         job->node++)
        reorder_each_mention(&job->nodes[job->node], note_mention, &all);
    sty_map_release(&all.tying);
}

/* An instruction that owns an initializer makes an object with no name. */
static void share_literals(tier *job)
{
    for (uint32_t node = job->ties->first; node < job->ties->end; node++) {
        if (!is_unit(job, node))
            continue;
        ZOT_EACH (value, job->nodes[node].code, &pyg_value_block_class)
            if (pyg_is_instruction(zot_owner(value))) {
                share(job, value, node, false);
                share_pointed_at(job, value, NULL);
            }
    }
}

void reorder_find_ties(reorder_ties *ties, const suif_dependence_graph *graph)
{
    size_t count = ties->nest->nodes.count;
    tier job = {.ties = ties, .nodes = ties->nest->nodes.items, .parts = ties->loop->model->parts};
    ties->arcs = sty_alloc_zeroed(count, count);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (!reorder_variable_of(graph->edges[i].source))
            add_edge(&job, &graph->edges[i]);
    share_tracked(&job);
    share_locals(&job);
    share_literals(&job);
    sty_map_release(&job.first_users);
}
