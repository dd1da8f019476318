/* A multi_way_branch as a `switch`. The statements after it become the body, as far as they hold
 * its targets, which become its cases. A target that is elsewhere gets a case with a `goto`.
 * Falling out of the body leads to the statement after it, so any end is right, and one is picked
 * that makes jumps into `break`. */
#include "declarations.h"
#include "expressions.h"
#include "statements.h"
#include "text.h"

#include <zot/walk.h>

static const zot_object *label_at(const zot_object *element)
{
    const zot_object *core = element ? cp_core_of(element) : NULL;
    return core && zot_id(core) == SUIF_LABEL_LOCATION ? suif_label_location_label(core) : NULL;
}

/* Numbers the labels of a list from 1. */
static void number_labels(cp_printer *p, const zot_object *list)
{
    bool is_new = false;
    sty_map_enter(&p->numbered_lists, list, &is_new);
    size_t number = 0;
    for (const zot_object *e = is_new ? cp_first_element(list) : NULL; e; e = zot_next(e)) {
        if (label_at(e)) {
            cp_label *it = cp_label_of(p, label_at(e));
            it->element = e;
            it->number = ++number;
        }
    }
}

/* The labels that can be cases: those of a list with numbers from `first` to before `limit`. */
typedef struct span {
    const zot_object *list;
    size_t first, limit;
} span;

/* 0 if it is not in the span. */
static size_t number_in(cp_printer *p, span within, const zot_object *label)
{
    const cp_label *it = cp_label_of(p, label);
    bool is_in = it->element && zot_owner(it->element) == within.list &&
                 it->number >= within.first && it->number < within.limit;
    return is_in ? it->number : 0;
}

static size_t last_case(cp_printer *p, span within, const zot_object *branch)
{
    size_t last = 0;
    for (size_t i = 0; i < suif_multi_way_branch_targets_count(branch); i++) {
        size_t number = number_in(p, within, suif_multi_way_branch_targets_at(branch, i));
        last = number > last ? number : last;
    }
    return last;
}

static bool is_claimed(const cp_label *label)
{
    return label->cases || label->is_default;
}

/* The element before which the body ends. It leaves out declarations, whose scopes it would cut
 * short, and the cases of an outer `switch`. */
static const zot_object *find_end(cp_printer *p, span within, const zot_object *branch,
                                  const zot_object *element, const zot_object *stop)
{
    const zot_object *otherwise = suif_multi_way_branch_otherwise(branch), *first_beyond = NULL;
    size_t last = last_case(p, within, branch), goal = SIZE_MAX;
    bool is_settled = false;
    for (; element != stop && !cp_declares(element); element = zot_next(element)) {
        const zot_object *core = cp_core_of(element), *label = label_at(element);
        size_t number =
            zot_id(core) == SUIF_JUMP ? number_in(p, within, suif_jump_target(core)) : 0;
        /* A jump after the last case may belong to a `switch` within it. */
        if (number > last && number < goal && !is_settled)
            goal = number;
        if (!label)
            continue;
        const cp_label *it = cp_label_of(p, label);
        if (is_claimed(it) || it->number == goal)
            return element;
        is_settled |= it->number == last && goal != SIZE_MAX;
        if (it->number <= last)
            continue;
        first_beyond = first_beyond ? first_beyond : element;
        if (goal == SIZE_MAX && (label == otherwise || number_in(p, within, otherwise) <= last))
            return first_beyond;
    }
    return element;
}

/* Gives the cases to the labels of the span, and prints those of the other targets. */
static void distribute_cases(cp_printer *p, span within, const zot_object *branch)
{
    size_t count = suif_multi_way_branch_targets_count(branch);
    for (size_t i = 0; i < count; i++) {
        const zot_object *target = suif_multi_way_branch_targets_at(branch, i);
        sty_int low = suif_multi_way_branch_lows_at(branch, i);
        sty_int high = suif_multi_way_branch_highs_at(branch, i);
        if (number_in(p, within, target)) {
            cp_label *it = cp_label_of(p, target);
            cp_case *added = sty_pool_alloc(&p->pool, sizeof *added);
            *added = (cp_case){low, high, NULL};
            *(it->cases ? &it->last_case->next : &it->cases) = added;
            it->last_case = added;
            cp_absorb_use(p, target);
            continue;
        }
        cp_print_range(p, low, high);
        if (i + 1 < count && suif_multi_way_branch_targets_at(branch, i + 1) == target)
            cp_absorb_use(p, target);
        else
            cp_print_jump(p, target);
    }
    const zot_object *otherwise = suif_multi_way_branch_otherwise(branch);
    if (number_in(p, within, otherwise)) {
        cp_label_of(p, otherwise)->is_default = true;
    } else if (otherwise != p->exits.on_break) {
        cp_print_label(p, "default");
        cp_print_jump(p, otherwise);
        return;
    }
    cp_absorb_use(p, otherwise);
}

void cp_print_switch_head(cp_printer *p, const zot_object *value)
{
    cp_start_line(p);
    cp_put(p, "switch (");
    cp_print_expression(p, cp_as_promoted(p, value), CP_ANYTHING);
    cp_char(p, ')');
}

/* Returns the exits to go back to. */
static cp_exits open_switch(cp_printer *p, const zot_object *branch, span within,
                            const zot_object *table, const zot_object *end)
{
    cp_print_switch_head(p, suif_multi_way_branch_value(branch));
    cp_open_block(p, table);
    cp_exits outer = cp_swap_exits(p, label_at(end), p->exits.on_continue);
    size_t count = suif_multi_way_branch_targets_count(branch);
    if (suif_multi_way_branch_lows_count(branch) != count ||
        suif_multi_way_branch_highs_count(branch) != count)
        cp_refuse(p, branch, "its lists differ in length");
    else
        distribute_cases(p, within, branch);
    return outer;
}

static void close_switch(cp_printer *p, cp_exits outer)
{
    cp_settle_labels(p);
    cp_close_block(p);
    cp_end_line(p);
    p->exits = outer;
}

void cp_print_bare_switch(cp_printer *p, const zot_object *branch)
{
    close_switch(p, open_switch(p, branch, (span){0}, NULL, NULL));
}

static void print_leading_of(cp_printer *p, const zot_object *element)
{
    cp_print_leading(p, element);
    if (cp_core_of(element) != element)
        cp_print_leading(p, cp_core_of(element));
}

static void print_trailing_of(cp_printer *p, const zot_object *element)
{
    if (cp_core_of(element) != element)
        cp_print_trailing(p, cp_core_of(element));
    cp_print_trailing(p, element);
}

bool cp_is_whole_switch(const zot_object *element)
{
    if (zot_id(element) != SUIF_SCOPE || pyg_azot_annotes(suif_scope_body(element)) ||
        zot_first_child(suif_scope_symbols(element)))
        return false;
    const zot_object *first = cp_first_element(suif_scope_body(element));
    if (!first || zot_id(cp_core_of(first)) != SUIF_MULTI_WAY_BRANCH || !label_at(zot_last(first)))
        return false;
    for (const zot_object *e = first; e; e = zot_next(e))
        if (cp_declares(e))
            return false;
    return true;
}

/* For a branch into the block that follows it. */
static bool print_with_block(cp_printer *p, const zot_object *element)
{
    const zot_object *branch = cp_core_of(element), *scope = zot_next(element);
    span within = {suif_scope_body(scope), 1, SIZE_MAX};
    number_labels(p, within.list);
    if (!last_case(p, within, branch) || (cp_remarks_of(scope) & CP_PRAGMA))
        return false;
    print_leading_of(p, element);
    cp_print_leading(p, scope);
    cp_exits outer = open_switch(p, branch, within, suif_scope_symbols(scope), zot_next(scope));
    cp_print_contents(p, within.list);
    cp_print_closing(p, scope);
    close_switch(p, outer);
    print_trailing_of(p, element);
    cp_print_trailing(p, scope);
    return true;
}

const zot_object *cp_print_switch_over(cp_printer *p, const zot_object *element,
                                       const zot_object *stop)
{
    const zot_object *branch = cp_core_of(element), *next = zot_next(element), *end = next;
    span within = {zot_owner(element), 0, SIZE_MAX};
    cp_label_of(p, suif_multi_way_branch_otherwise(branch));
    if (next != stop && !p->has_c_jumps && !p->excerpt_limit) {
        if (zot_id(next) == SUIF_SCOPE && print_with_block(p, element))
            return zot_next(next);
        if (label_at(next)) {
            number_labels(p, within.list);
            within.first = cp_label_of(p, label_at(next))->number;
            bool is_whole = !zot_previous(element) && cp_is_whole_switch(zot_owner(within.list));
            end = is_whole ? zot_last(element) : find_end(p, within, branch, next, stop);
            if (is_whole)
                cp_label_of(p, label_at(end))->is_spare = cp_label_of(p, label_at(end))->uses == 0;
        }
    }
    within.limit = 0;
    for (const zot_object *e = next; e != end; e = zot_next(e))
        if (label_at(e))
            within.limit = cp_label_of(p, label_at(e))->number + 1;
    print_leading_of(p, element);
    cp_exits outer = open_switch(p, branch, within, NULL, end);
    cp_print_elements(p, next, end);
    close_switch(p, outer);
    print_trailing_of(p, element);
    return end;
}
