/* Chooses what follows a loop or a switch. All else that its first block dominates is written
 * inside it. Any choice gives a right program; these give no `goto` where the source had none. */
#include "shape.h"

bool fm_is_step(const fm_shape *shape, const fm_vertex *vertex, fm_exits around)
{
    return vertex->block->ending == FM_JUMP && fm_successor(shape, vertex, 0) == around.on_continue;
}

static bool is_continuation(const fm_shape *shape, const fm_vertex *vertex, fm_exits around)
{
    return vertex && (vertex == around.on_continue || fm_is_step(shape, vertex, around));
}

static bool is_below(const fm_vertex *vertex, const fm_vertex *head)
{
    return vertex && head && vertex != head && fm_dominates(head, vertex);
}

/* The edges from a tree, less the parts of it that the enclosing loop writes elsewhere. */
static uint32_t edges_from(const fm_vertex *tree, const fm_vertex *target, fm_exits around)
{
    uint32_t count = fm_edges(tree, target);
    bool has_end = is_below(around.loop_end, tree);
    if (has_end)
        count -= fm_edges(around.loop_end, target);
    if (is_below(around.after_loop, tree) &&
        !(has_end && is_below(around.after_loop, around.loop_end)))
        count -= fm_edges(around.after_loop, target);
    return count;
}

/* The edges to `target` that would start inside the construct if `follower` came after it. */
static uint32_t edges_from_inside(const fm_vertex *head, const fm_vertex *follower,
                                  const fm_vertex *target, fm_exits around)
{
    return edges_from(head, target, around) - edges_from(follower, target, around);
}

/* The last exit, as in the source; but a lone `return` does not displace an exit that goes on, or
 * the one that the loop's own test takes. */
static fm_vertex *best_exit(const fm_vertex *header)
{
    fm_vertex *last = NULL;
    for (fm_vertex *exit = header->last_exit; exit; exit = exit->previous_exit) {
        if (exit->is_taken)
            continue;
        last = last ? last : exit;
        if (exit->escape || exit->dominator == header)
            return exit;
        if (fm_is_join(exit) || (exit->size > 1 && !header->escape))
            break;
    }
    return last;
}

/* Where the loop's own test leaves for, if the loop does not dominate it. */
static fm_vertex *tested_exit(const fm_shape *shape, const fm_vertex *header)
{
    for (uint32_t i = 0; header->block->ending == FM_BRANCH && i < 2; i++)
        if (!fm_dominates(header, fm_successor(shape, header, i)))
            return fm_successor(shape, header, i);
    return NULL;
}

fm_vertex *fm_loop_follower(const fm_shape *shape, const fm_vertex *header, fm_exits around)
{
    fm_vertex *exit = best_exit(header), *tested = tested_exit(shape, header);
    fm_vertex *outer[] = {around.next, around.on_break, around.on_continue,
                          is_continuation(shape, tested, around) ? tested : NULL,
                          is_continuation(shape, header->escape, around) ? header->escape : NULL};
    for (size_t i = 0; i < STY_COUNT(outer); i++)
        if (edges_from_inside(header, exit, outer[i], around))
            return outer[i];
    return exit ? exit : tested ? tested : header->escape;
}

static bool is_case_of(const fm_vertex *choice, const fm_vertex *vertex)
{
    return vertex->predecessor_count && vertex->predecessors[0] == choice;
}

/* The one arm that leaves an outer loop or switch, which it cannot do from inside this one. */
static fm_vertex *breaking_arm(const fm_shape *shape, const fm_vertex *choice, fm_exits around)
{
    uint32_t breaks =
        around.on_break == around.next ? 0 : edges_from(choice, around.on_break, around);
    for (fm_vertex *arm = choice->first_child; arm && breaks; arm = arm->next_sibling)
        if (!arm->is_taken && !fm_is_join(arm) &&
            edges_from(arm, around.on_break, around) == breaks &&
            (is_continuation(shape, around.next, around) ||
             !edges_from_inside(choice, arm, around.next, around)))
            return arm;
    return NULL;
}

fm_vertex *fm_switch_follower(const fm_shape *shape, const fm_vertex *choice, fm_exits around)
{
    fm_vertex *last = NULL, *previous = NULL;
    for (fm_vertex *child = choice->first_child; child; child = child->next_sibling) {
        if (!child->is_taken) {
            previous = last;
            last = child;
        }
    }
    bool is_join = last && fm_is_join(last);
    fm_vertex *arm = is_join ? NULL : breaking_arm(shape, choice, around);
    if (arm)
        return arm;

    fm_vertex *outer = around.next;
    uint32_t leaving = edges_from_inside(choice, last, outer, around);
    if ((!leaving || is_continuation(shape, outer, around)) &&
        edges_from_inside(choice, last, around.on_break, around)) {
        outer = around.on_break;
        leaving = edges_from_inside(choice, last, outer, around);
    }
    if (!is_join) {
        bool is_default = last == fm_successor(shape, choice, choice->block->successor_count - 1);
        return !leaving && is_default ? last : outer;
    }
    uint32_t joining = last->forward_count - is_case_of(choice, last);
    bool is_fallen_into = is_case_of(choice, last) && fm_edges(previous, last) == joining;
    if (is_continuation(shape, outer, around))
        return !is_fallen_into || joining > leaving || edges_from(last, around.on_break, around)
                   ? last
                   : outer;
    return !leaving || (!is_fallen_into && joining >= leaving) ? last : outer;
}
