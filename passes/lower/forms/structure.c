/* Writes a graph as nested statements, along its tree of dominators. A block with one way in is
 * written where that edge starts. One with several comes after the code of its dominator, and is
 * reached by falling into it, by `break` or `continue`, or else by `goto`. */
#include <zot/clone.h>

#include "shape.h"

enum {
    MAX_COPIED = 96, /* objects, in a step that is repeated before each `continue` */
    LONG_ARM = 6     /* blocks, past which an arm is better not nested */
};

/* A loop or switch that is being written. Its labels are made when first used. */
typedef struct construct {
    fm_vertex *follower, *again;
    fm_vertex *end; /* NULL, or the step or test that the loop writes after the rest of its body */
    zot_object *break_label, *continue_label;
    bool tests_last; /* `again` is the block whose branch is the loop's condition */
} construct;

typedef struct writer {
    fm_graph *graph;
    fm_job *job;
    fm_shape shape;
    construct *breakable, *loop; /* the innermost */
    fm_vertices spots;           /* in the order of the text */
    sty_map structural;
} writer;

static void write_tree(writer *w, fm_vertex *vertex, fm_vertex *next, zot_object *list);

static fm_exits exits_of(const writer *w, fm_vertex *next)
{
    fm_exits around = {next, .on_break = w->breakable ? w->breakable->follower : NULL};
    if (w->loop) {
        around.on_continue = w->loop->again;
        around.loop_end = w->loop->end;
        around.after_loop = w->loop->follower;
    }
    return around;
}

static zot_object *structural_label(writer *w, zot_object **label, bool is_continue)
{
    if (!*label) {
        *label = fm_new_label(w->job, fm_table(w->graph), is_continue ? "next" : "done");
        sty_map_enter(&w->structural, *label, NULL)->number = is_continue;
    }
    return *label;
}

static bool can_copy(const fm_block *block)
{
    unsigned count = 0;
    for (const fm_item *item = block->first; item; item = item->next)
        ZOT_EACH (part, item->code, NULL)
            if (++count > MAX_COPIED || pyg_is_statement(part) || pyg_is_cfo(part) ||
                (!zot_id(part) && !pyg_is_annote(part)) || zot_id(part) == SUIF_MARK)
                return false;
    return true;
}

static void copy_items(const fm_block *block, zot_object *list)
{
    for (const fm_item *item = block->first; item; item = item->next) {
        zot_object *copy = zot_clone(item->code, NULL);
        ZOT_EACH_IN_LIST (note, pyg_azot_annotes(copy))
            if (pyg_is_comment(note) || suif_c_is_blank_line(note))
                zot_discard(note);
        fm_append(list, copy);
    }
}

/* Standard SUIF's loops have no step, so a short one is repeated before each `continue`. */
static bool prepare_continue(writer *w, const fm_vertex *target, zot_object *list)
{
    if (!w->loop)
        return false;
    if (target == w->loop->again && !w->loop->tests_last)
        return true;
    bool is_step = w->loop->tests_last ? target == w->loop->again
                                       : fm_is_step(&w->shape, target, exits_of(w, NULL));
    if (!is_step || !can_copy(target->block))
        return false;
    copy_items(target->block, list);
    return true;
}

static void write_jump(writer *w, fm_vertex *target, const fm_vertex *next, zot_object *list)
{
    if (target == next) {
        target->falls++;
        return;
    }
    const fm_item *first = target->block->first;
    zot_object *label;
    if (w->breakable && target == w->breakable->follower) {
        label = structural_label(w, &w->breakable->break_label, false);
    } else if (prepare_continue(w, target, list)) {
        label = structural_label(w, &w->loop->continue_label, true);
    } else if (first && zot_id(first->code) == SUIF_JUMP) {
        label = suif_jump_target(first->code);
    } else {
        label = fm_label_of(w->graph, target->block);
        target->gotos++;
    }
    fm_append(list, suif_new_jump(w->job->context, NULL, label));
}

static void mark_spot(writer *w, fm_vertex *vertex, zot_object *list)
{
    if (vertex->predecessor_count > 1 || vertex->is_taken || vertex->block->is_pinned ||
        vertex->dominator == w->shape.root || vertex->loop == vertex)
        vertex->spot = fm_append(list, suif_new_eval(w->job->context));
    STY_PUSH(&w->spots, vertex);
}

static void write_items(const fm_block *block, zot_object *list)
{
    for (const fm_item *item = block->first; item; item = item->next)
        fm_append(list, item->code);
}

static bool is_nested(const fm_vertex *from, const fm_vertex *to)
{
    return to->dominator == from && !fm_is_join(to) && !to->is_taken;
}

/* Gives the target if it is still to be written here. */
static fm_vertex *go_on(writer *w, const fm_vertex *from, fm_vertex *to, const fm_vertex *next,
                        zot_object *list)
{
    if (is_nested(from, to))
        return to;
    write_jump(w, to, next, list);
    return NULL;
}

static zot_object *write_arm(writer *w, const fm_vertex *from, fm_vertex *to, fm_vertex *next)
{
    zot_object *list = pyg_new_statement_list(w->job->context);
    write_tree(w, go_on(w, from, to, next, list), next, list);
    return list;
}

/* The side of a branch that is best written alone, as in `if (a) return;`, or else -1. */
static int guard_side(const writer *w, const fm_vertex *vertex, fm_vertex *const arms[2],
                      const fm_vertex *next)
{
    const fm_vertex *again = w->loop ? w->loop->again : NULL;
    uint32_t sizes[2];
    bool falls[2];
    for (int i = 0; i < 2; i++) {
        sizes[i] = is_nested(vertex, arms[i]) ? arms[i]->size : 0;
        falls[i] = sizes[i] ? fm_edges(arms[i], next) > 0 : arms[i] == next;
    }
    if (falls[0] != falls[1])
        return falls[0];
    for (int i = 0; i < 2 && falls[0]; i++)
        if (arms[i] == again && !w->loop->tests_last && sizes[!i] > LONG_ARM)
            return i;
    if (falls[0])
        return -1;
    if (!sizes[0] || !sizes[1])
        return sizes[0] || (!sizes[1] && arms[0] == again);
    int first = arms[1]->order < arms[0]->order;
    return sizes[!first] == 1 && sizes[first] > LONG_ARM ? !first : first;
}

static fm_vertex *write_if(writer *w, fm_vertex *vertex, fm_vertex *next, zot_object *list)
{
    fm_vertex *arms[] = {fm_successor(&w->shape, vertex, 0), fm_successor(&w->shape, vertex, 1)};
    int guard = guard_side(w, vertex, arms, next), side = guard;
    if (guard < 0)
        side = arms[1] != next && (arms[0] == next || arms[1]->order < arms[0]->order);
    zot_object *condition = vertex->block->operand;
    /* `!(a < b)` reads better as `a >= b`. */
    if (!side && zot_id(condition) == SUIF_LOGICAL_NOT)
        condition = fm_negate(w->job, fm_negate(w->job, condition));
    zot_object *statement =
        suif_new_if(w->job->context, side ? fm_negate(w->job, condition) : condition,
                    write_arm(w, vertex, arms[side], guard < 0 ? next : NULL));
    bool has_else = guard < 0 && arms[!side] != next;
    if (has_else)
        suif_if_set_else_part(statement, write_arm(w, vertex, arms[!side], next));
    fm_append(list, fm_dress(vertex->block, statement));
    return has_else ? NULL : go_on(w, vertex, arms[!side], next, list);
}

/* Marks the follower, if the construct is the one to write it. */
static bool take(const fm_vertex *head, fm_vertex *follower)
{
    if (!follower || follower == head || follower->is_taken || !fm_dominates(head, follower))
        return false;
    return follower->is_taken = true;
}

static bool is_arm(const fm_vertex *choice, const fm_vertex *vertex)
{
    return vertex->dominator == choice && !vertex->is_taken;
}

static fm_vertex *first_arm(fm_vertex *vertex)
{
    while (vertex && vertex->is_taken)
        vertex = vertex->next_sibling;
    return vertex;
}

static void place_case(const writer *w, fm_vertex *target, zot_object *list)
{
    if (target->case_label)
        fm_append(list, suif_new_label_location(w->job->context, NULL, target->case_label));
    target->case_label = NULL;
}

/* The branch, and the cases that have no code of their own. */
static void write_dispatch(writer *w, fm_vertex *choice, zot_object *body)
{
    uint32_t count = choice->block->successor_count;
    zot_objects labels = {0};
    for (uint32_t i = 0; i < count; i++) {
        fm_vertex *target = fm_successor(&w->shape, choice, i);
        bool is_absent_default = i + 1 == count && target == w->breakable->follower;
        if (!target->case_label && !is_absent_default)
            target->case_label = fm_new_label(w->job, fm_table(w->graph), "case");
        zot_object *label = is_absent_default
                                ? structural_label(w, &w->breakable->break_label, false)
                                : target->case_label;
        STY_PUSH(&labels, label);
    }
    fm_append(body, fm_make_switch(w->graph, choice->block, labels.items));
    STY_RELEASE(&labels);
    for (uint32_t i = 0; i < count; i++) {
        fm_vertex *target = fm_successor(&w->shape, choice, i);
        if (target->case_label && !is_arm(choice, target)) {
            place_case(w, target, body);
            write_jump(w, target, NULL, body);
        }
    }
}

/* An inner switch may use an arm's `case_label` for itself, so all are taken out first. */
static void write_arms(writer *w, const fm_vertex *choice, zot_object *body)
{
    fm_vertex *follower = w->breakable->follower;
    zot_objects labels = {0};
    for (fm_vertex *arm = first_arm(choice->first_child); arm; arm = first_arm(arm->next_sibling)) {
        STY_PUSH(&labels, arm->case_label);
        arm->case_label = NULL;
    }
    fm_vertex *arm = first_arm(choice->first_child);
    for (size_t i = 0; i < labels.count && arm; i++) {
        fm_vertex *after = first_arm(arm->next_sibling);
        uint32_t falls = follower ? follower->falls : 0;
        arm->case_label = labels.items[i];
        place_case(w, arm, body);
        bool falls_through = fm_edges(arm, after) > 0;
        write_tree(w, arm, falls_through ? after : follower, body);
        if (!falls_through && follower && follower->falls != falls)
            write_jump(w, follower, NULL, body);
        arm = after;
    }
    STY_RELEASE(&labels);
}

/* A switch is a scope with no symbols, from the branch to the label that `break` goes to. */
static fm_vertex *write_switch(writer *w, fm_vertex *choice, fm_vertex *next, zot_object *list)
{
    zot_context *context = w->job->context;
    construct self = {.follower = fm_switch_follower(&w->shape, choice, exits_of(w, next))};
    construct *outer = w->breakable;
    bool is_own = take(choice, self.follower);
    zot_object *body = pyg_new_statement_list(context);
    w->breakable = &self;
    write_dispatch(w, choice, body);
    write_arms(w, choice, body);
    w->breakable = outer;
    zot_object *end = self.break_label;
    fm_append(body, suif_new_label_location(context, NULL, structural_label(w, &end, false)));
    zot_object *scope = suif_new_scope(context, pyg_new_table(context), body);
    fm_move_notes(fm_first(body), fm_at(choice->block->where, scope));
    fm_append(list, scope);
    if (!is_own && self.break_label)
        write_jump(w, self.follower, next, list);
    return is_own ? self.follower : NULL;
}

static fm_vertex *first_join(fm_vertex *vertex)
{
    while (vertex && (!fm_is_join(vertex) || vertex->is_taken))
        vertex = vertex->next_sibling;
    return vertex;
}

/* Writes all but the last of the joins from `join` on, and gives that. */
static fm_vertex *write_joins(writer *w, fm_vertex *join, zot_object *list)
{
    for (fm_vertex *after; (after = first_join(join->next_sibling)); join = after)
        write_tree(w, join, after, list);
    return join;
}

/* This and its like give the vertex whose tree is to follow in the same list, or NULL. */
static fm_vertex *write_block(writer *w, fm_vertex *vertex, fm_vertex *next, zot_object *list)
{
    write_items(vertex->block, list);
    if (vertex->block->ending == FM_JUMP)
        return go_on(w, vertex, fm_successor(&w->shape, vertex, 0), next, list);
    if (vertex->block->ending == FM_SWITCH)
        return write_switch(w, vertex, next, list);
    if (vertex->block->ending != FM_BRANCH)
        return NULL;
    fm_vertex *join = first_join(vertex->first_child);
    if (!join)
        return write_if(w, vertex, next, list);
    write_tree(w, write_if(w, vertex, join, list), join, list);
    return write_joins(w, join, list);
}

/* The step or test that several paths end an iteration with, or NULL. A test that only one path
 * reaches is left for fm_shape_loop to find. */
static fm_vertex *shared_end(const writer *w, const fm_vertex *header, const fm_vertex *follower)
{
    fm_vertex *latch = header->latch;
    if (!latch || latch->loop != header || !fm_is_join(latch) || latch->block->ending == FM_SWITCH)
        return NULL;
    if (latch->block->ending == FM_JUMP)
        return can_copy(latch->block) ? latch : NULL;
    uint32_t out = fm_successor(&w->shape, latch, 0) == header;
    return fm_successor(&w->shape, latch, out) == follower ? latch : NULL;
}

static zot_object *finish_do_while(writer *w, const fm_vertex *header, zot_object *body)
{
    fm_block *latch = header->latch->block;
    zot_object *condition =
        latch->successors[0] == header->block ? latch->operand : fm_negate(w->job, latch->operand);
    return fm_dress(latch, suif_new_do_while(w->job->context, body, condition));
}

static fm_vertex *write_loop(writer *w, fm_vertex *header, fm_vertex *next, zot_object *list)
{
    zot_context *context = w->job->context;
    construct self = {.follower = fm_loop_follower(&w->shape, header, exits_of(w, next))};
    construct *breakable = w->breakable, *outer = w->loop;
    bool is_own = take(header, self.follower);
    fm_vertex *end = shared_end(w, header, self.follower);
    self.end = take(header, end) ? end : NULL;
    self.tests_last = self.end && end->block->ending == FM_BRANCH;
    self.again = self.tests_last ? header->latch : header;
    zot_object *body = pyg_new_statement_list(context);
    w->breakable = w->loop = &self;
    end = self.end ? self.end : header;
    write_tree(w, write_block(w, header, end, body), end, body);
    if (self.end) {
        mark_spot(w, end, body);
        write_items(end->block, body);
    }
    w->breakable = breakable;
    w->loop = outer;
    zot_object *loop =
        self.tests_last
            ? finish_do_while(w, header, body)
            : suif_new_while(context, body, suif_make_integer(fm_truth_type(w->job), 1));
    suif_loop_set_break_label(loop, self.break_label);
    suif_loop_set_continue_label(loop, self.continue_label);
    loop = fm_shape_loop(w->job, fm_append(list, loop));
    if (fm_first(body))
        fm_at(fm_position(fm_first(body)), loop);
    if (is_own)
        return self.follower;
    if (self.break_label || self.tests_last)
        write_jump(w, self.follower, next, list);
    return NULL;
}

/* The vertex may be NULL. Control falls out of what is written only to go to `next`. */
static void write_tree(writer *w, fm_vertex *vertex, fm_vertex *next, zot_object *list)
{
    while (vertex) {
        mark_spot(w, vertex, list);
        vertex = (vertex->loop == vertex ? write_loop : write_block)(w, vertex, next, list);
    }
}

/* Labels of the source keep their `goto`s. */
static void place_labels(writer *w)
{
    for (size_t i = 0; i < w->spots.count; i++) {
        fm_vertex *vertex = w->spots.items[i];
        fm_block *block = vertex->block;
        zot_object *spot = vertex->spot;
        if (vertex->gotos || block->is_pinned) {
            vertex->spot = fm_as_statement(fm_place_of(w->graph, block));
            zot_replace(spot, vertex->spot);
        } else {
            zot_discard(block->place);
            zot_discard(block->label);
        }
        zot_discard(spot);
    }
    for (size_t i = 0; i < w->spots.count; i++) {
        const fm_vertex *vertex = w->spots.items[i];
        if (vertex->gotos && !vertex->block->is_pinned && !pyg_sto_line(vertex->block->label))
            fm_enclose_gotos(w->job, vertex->spot, vertex->gotos, &w->structural);
    }
}

zot_object *fm_write_statements(fm_graph *graph)
{
    fm_join_conditions(graph);
    writer w = {.graph = graph, .job = graph->job, .shape = fm_find_shape(graph)};
    zot_object *list = pyg_new_statement_list(w.job->context);
    if (w.shape.end)
        w.shape.end->is_taken = true;
    write_tree(&w, write_joins(&w, w.shape.root->first_child, list), w.shape.end, list);
    if (w.shape.end)
        mark_spot(&w, w.shape.end, list);
    place_labels(&w);
    STY_RELEASE(&w.spots);
    sty_map_release(&w.structural);
    return list;
}
