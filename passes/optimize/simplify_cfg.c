/* `simplify-cfg`: fewer nodes and fewer branches. Needs `all_cfg`.
 *
 * Each step reads the graph, plans all its changes on the numbers, and then redirects the edges in
 * one sweep, so that none costs more than the graph's size. */
#include "graph.h"

#include <zot/clone.h>
#include <zot/walk.h>

/* One step can make room for another, but seldom for long. */
enum { MAX_ROUNDS = 6 };

typedef struct step {
    opt_job *job;
    opt_graph graph;
    uint32_t *forward; /* where an edge to each node is to lead instead; itself if it stays */
    bool *is_fixed;    /* it must remain the target of its edges */
    bool has_changed;
} step;

static bool is_direct(const zot_object *node)
{
    unsigned id = zot_id(node);
    return id == SUIF_JUMP_CFGN || id == SUIF_BRANCH_CFGN || id == SUIF_MULTI_WAY_BRANCH_CFGN ||
           id == SUIF_NO_EXIT_CFGN;
}

static opt_node *node_at(const step *s, uint32_t number)
{
    return &s->graph.nodes.items[number];
}

static uint32_t successor_of(const step *s, uint32_t number, uint32_t edge)
{
    return s->graph.edges.items[node_at(s, number)->first_edge + edge];
}

static step begin_step(opt_job *job, zot_object *cfg)
{
    step s = {.job = job, .graph = opt_read_graph(cfg)};
    s.forward = sty_alloc_zeroed(s.graph.nodes.count, sizeof *s.forward);
    s.is_fixed = sty_alloc_zeroed(s.graph.nodes.count, sizeof *s.is_fixed);
    for (uint32_t i = 0; i < s.graph.nodes.count; i++) {
        const opt_node *node = node_at(&s, i);
        s.forward[i] = i;
        s.is_fixed[i] |= node->is_named || !is_direct(node->object) ||
                         opt_has_meaningful_annote(job, node->object);
        for (uint32_t k = 0; k < node->edge_count && !is_direct(node->object); k++)
            s.is_fixed[successor_of(&s, i, k)] = true;
    }
    return s;
}

static uint32_t resolve(step *s, uint32_t number)
{
    while (s->forward[number] != number)
        number = s->forward[number] = s->forward[s->forward[number]];
    return number;
}

static void forward_field(step *s, zot_object *object, unsigned field)
{
    for (size_t i = 0, count = zot_count(object, field); i < count; i++) {
        uint32_t number = opt_node_number(&s->graph, zot_get(object, field, i).object);
        if (number != SUIF_NONE && s->forward[number] != number)
            zot_set(object, field, i,
                    (zot_brick){.object = node_at(s, resolve(s, number))->object});
    }
}

/* Redirects the edges, and frees the nodes that they have left. */
static void end_step(step *s)
{
    bool forwards = false;
    for (uint32_t i = 0; i < s->graph.nodes.count; i++)
        forwards |= s->forward[i] != i;
    for (uint32_t i = 0; forwards && i < s->graph.nodes.count; i++) {
        zot_object *node = node_at(s, i)->object;
        for (unsigned field = 0; s->forward[i] == i && field < zot_field_count(node); field++)
            if (zot_field_at(node, field)->kind == ZOT_REF)
                forward_field(s, node, field);
    }
    forward_field(s, s->graph.cfg, PYG_CFG_START_FIELD);
    for (uint32_t i = 0; i < s->graph.nodes.count; i++)
        if (s->forward[i] != i)
            zot_discard(node_at(s, i)->object);
    sty_free(s->forward);
    sty_free(s->is_fixed);
    opt_release_graph(&s->graph);
}

/* The one node that all its edges lead to, if it picks that with no side effect; or SUIF_NONE. */
static uint32_t sole_target(step *s, uint32_t number)
{
    const opt_node *node = node_at(s, number);
    if (!node->edge_count || !is_direct(node->object) || node->object == pyg_cfg_exit(s->graph.cfg))
        return SUIF_NONE;
    uint32_t target = resolve(s, successor_of(s, number, 0));
    for (uint32_t i = 1; i < node->edge_count; i++)
        if (resolve(s, successor_of(s, number, i)) != target)
            return SUIF_NONE;
    const zot_object *condition = opt_condition_of(node->object);
    return !condition || opt_can_drop(s->job, condition) ? target : SUIF_NONE;
}

static bool is_empty(const step *s, uint32_t number)
{
    const zot_object *body = pyg_cfg_node_body(node_at(s, number)->object);
    return !s->is_fixed[number] && opt_is_list(body) && !opt_first_item(body) &&
           !opt_is_pinned(s->job, body);
}

/* Successors first, so that a whole nest of empty branches goes at once. */
static void bypass_from(step *s, uint32_t number, bool *is_seen)
{
    is_seen[number] = true;
    for (uint32_t i = 0; i < node_at(s, number)->edge_count; i++)
        if (!is_seen[successor_of(s, number, i)])
            bypass_from(s, successor_of(s, number, i), is_seen);
    uint32_t target = is_empty(s, number) ? sole_target(s, number) : SUIF_NONE;
    if (target != SUIF_NONE && target != number && !node_at(s, target)->phi_count) {
        s->forward[number] = target;
        s->has_changed = true;
    }
}

static void bypass_empty_nodes(step *s)
{
    bool *is_seen = sty_alloc_zeroed(s->graph.nodes.count, sizeof *is_seen);
    for (uint32_t i = 0; i < s->graph.nodes.count; i++)
        if (!is_seen[i])
            bypass_from(s, i, is_seen);
    sty_free(is_seen);
}

/* An empty node before phis stands for its edge. Its one predecessor can stand for that instead,
 * unless it has another edge to them. */
static void bypass_before_phis(step *s)
{
    uint32_t *marks = sty_alloc_zeroed(s->graph.nodes.count, sizeof *marks);
    sty_map heirs = {0};
    for (uint32_t i = 0; s->graph.phis.count && i < s->graph.nodes.count; i++) {
        const opt_node *node = node_at(s, i);
        for (uint32_t k = 0; k < node->edge_count; k++)
            marks[successor_of(s, i, k)] = i + 1;
        for (uint32_t k = 0; k < node->edge_count && s->forward[i] == i; k++) {
            uint32_t empty = successor_of(s, i, k);
            uint32_t target = is_empty(s, empty) && node_at(s, empty)->arrivals == 1
                                  ? sole_target(s, empty)
                                  : SUIF_NONE;
            if (target == SUIF_NONE || !node_at(s, target)->phi_count || marks[target] == i + 1 ||
                node_at(s, empty)->edge_count != 1)
                continue;
            marks[target] = i + 1;
            s->forward[empty] = target;
            s->is_fixed[i] = s->has_changed = true;
            sty_map_put(&heirs, node_at(s, empty)->object, node->object);
        }
    }
    for (size_t i = 0; i < s->graph.phis.count; i++)
        zot_redirect(s->graph.phis.items[i], &heirs);
    sty_map_release(&heirs);
    sty_free(marks);
}

/* A branch with one target becomes a jump. */
static void drop_idle_branches(step *s)
{
    sty_map jumps = {0};
    for (uint32_t i = 0; i < s->graph.nodes.count; i++) {
        const opt_node *node = node_at(s, i);
        uint32_t target = opt_condition_of(node->object) && !node->is_named &&
                                  !opt_has_meaningful_annote(s->job, node->object)
                              ? sole_target(s, i)
                              : SUIF_NONE;
        if (target != SUIF_NONE)
            sty_map_put(&jumps, node->object,
                        opt_make_jump_node(node->object, node_at(s, target)->object));
    }
    zot_redirect(s->graph.cfg, &jumps);
    for (uint32_t i = 0; jumps.count && i < s->graph.nodes.count; i++)
        if (sty_map_find(&jumps, node_at(s, i)->object))
            zot_discard(node_at(s, i)->object);
    if (jumps.count)
        opt_prune_graph(s->job, s->graph.cfg);
    s->has_changed = jumps.count != 0;
    sty_map_release(&jumps);
}

static void note_read(void *data, zot_object *target)
{
    sty_map_enter(data, target, NULL);
}

/* Whether its phis have one operand each, and give the same in turn as they do together. */
static bool phis_can_be_copies(const step *s, const opt_node *node)
{
    sty_map read = {0};
    bool can = true;
    for (uint32_t i = node->phi_count; can && i-- > 0;) {
        const zot_object *phi = s->graph.phis.items[node->first_phi + i];
        const zot_object *value = suif_phi_values(phi);
        can = suif_phi_predecessors_count(phi) == 1 && !opt_is_pinned(s->job, phi) &&
              (zot_id(value) == SUIF_LOAD_VARIABLE || zot_id(value) == SUIF_CONSTANT ||
               zot_id(value) == SUIF_LOAD_ADDRESS) &&
              !pyg_instruction_destinations_count(value);
        for (size_t k = 0; can && k < pyg_instruction_destinations_count(phi); k++)
            can = !sty_map_find(&read, pyg_instruction_destinations_at(phi, k));
        if (can)
            zot_each_reference(value, note_read, &read);
    }
    sty_map_release(&read);
    return can;
}

/* The node that can run straight on from this one as part of it, or SUIF_NONE. */
static uint32_t follower_of(step *s, uint32_t number)
{
    const zot_object *node = node_at(s, number)->object;
    uint32_t next = zot_id(node) == SUIF_JUMP_CFGN ? sole_target(s, number) : SUIF_NONE;
    if (next == SUIF_NONE || next == number || s->is_fixed[number] || s->is_fixed[next] ||
        node_at(s, next)->arrivals != 1)
        return SUIF_NONE;
    const zot_object *body = pyg_cfg_node_body(node_at(s, next)->object);
    if (!opt_is_list(body) || zot_id(body) != zot_id(pyg_cfg_node_body(node)) ||
        opt_is_pinned(s->job, body) || opt_is_pinned(s->job, pyg_cfg_node_body(node)))
        return SUIF_NONE;
    ZOT_EACH_IN_LIST (item, opt_first_item(body))
        if (suif_is_label_location(suif_is_eval(item) ? suif_eval_instructions(item) : item))
            return SUIF_NONE;
    return phis_can_be_copies(s, node_at(s, next)) ? next : SUIF_NONE;
}

/* The last node takes the place of the first, as the phis after it name it already. */
static void merge_chain(step *s, uint32_t first, const uint32_t *followers)
{
    zot_object *head = node_at(s, first)->object, *body = pyg_cfg_node_body(head);
    uint32_t last = first;
    while (followers[last] != SUIF_NONE) {
        s->forward[last] = followers[last];
        last = followers[last];
        const opt_node *node = node_at(s, last);
        for (uint32_t i = 0; i < node->phi_count; i++) {
            zot_object *phi = s->graph.phis.items[node->first_phi + i];
            zot_object *copy = suif_new_copy(zot_context_of(phi), pyg_instruction_type(phi),
                                             zot_detach(suif_phi_values(phi)));
            opt_copy_position(phi, copy);
            opt_replace(phi, copy);
        }
        zot_object *rest = pyg_cfg_node_body(node->object);
        ZOT_EACH_IN_LIST (item, opt_first_item(rest)) {
            unsigned field = zot_owner_field(item);
            zot_append(body, field, (zot_brick){.object = zot_detach(item)});
        }
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(rest))
            pyg_azot_append_annotes(body, zot_detach(annote));
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(node->object))
            pyg_azot_append_annotes(head, zot_detach(annote));
    }
    zot_object *tail = node_at(s, last)->object;
    zot_discard(pyg_cfg_node_body(tail));
    pyg_cfg_node_set_body(tail, zot_detach(body));
    opt_move_annotes(head, tail);
    zot_insert_before(head, zot_detach(tail));
    s->has_changed = true;
}

static void merge_chains(step *s)
{
    uint32_t *followers = sty_alloc_zeroed(s->graph.nodes.count, sizeof *followers);
    bool *follows = sty_alloc_zeroed(s->graph.nodes.count, sizeof *follows);
    for (uint32_t i = 0; i < s->graph.nodes.count; i++) {
        followers[i] = follower_of(s, i);
        if (followers[i] != SUIF_NONE)
            follows[followers[i]] = true;
    }
    for (uint32_t i = 0; i < s->graph.nodes.count; i++)
        if (!follows[i] && followers[i] != SUIF_NONE)
            merge_chain(s, i, followers);
    sty_free(followers);
    sty_free(follows);
}

static void simplify_graph(opt_job *job, zot_object *cfg)
{
    static void (*const steps[])(step * s) = {bypass_empty_nodes, drop_idle_branches, merge_chains,
                                              bypass_before_phis};
    size_t idle = 0;
    step s = begin_step(job, cfg);
    for (size_t i = 0; idle < STY_COUNT(steps) && i < MAX_ROUNDS * STY_COUNT(steps); i++) {
        steps[i % STY_COUNT(steps)](&s);
        idle = s.has_changed ? 0 : idle + 1;
        if (s.has_changed) {
            end_step(&s);
            s = begin_step(job, cfg);
        }
    }
    end_step(&s);
}

static void simplify(opt_job *job)
{
    opt_decide_branches(job);
    zot_objects graphs = {0};
    zot_collect(pyg_procedure_body(job->procedure), &pyg_cfg_class, ZOT_UPWARD, &graphs);
    for (size_t i = 0; i < graphs.count; i++)
        if (zot_id(graphs.items[i]) == PYG_CFG && pyg_cfg_start(graphs.items[i]))
            simplify_graph(job, graphs.items[i]);
    STY_RELEASE(&graphs);
}

static bool visit(suif_run *run, zot_object *procedure)
{
    return opt_optimize(run, procedure, simplify);
}

const suif_pass opt_simplify_cfg = {
    .name = "simplify-cfg",
    .help = "Removes unreachable and empty nodes, merges chains, and drops idle branches.",
    .needs = "no_fortran all_cfg",
    .preserves = OPT_PRESERVED,
    .procedure = visit,
    OPT_PASS,
};
