/* Which variables of the staged procedure are static. BuildIt keeps static values apart for each
 * path, so any variable that is never given a dynamic value could be. But the generator ends only
 * if each takes few values, and a loop that has nothing to do with the parameter should stay a
 * loop. So all start static, and three rules take them away until none applies. */
#include "buildit.h"

#include <passes/remark.h>
#include <suif/shapes.h>

typedef struct binder {
    bi_writer *w;
    zot_object *body;
    zot_objects assignments, tests, jumps;
    sty_map order; /* statements, instructions and labels, to their places in the text */
    sty_map relevant;
    bool has_backward_jumps, has_changed;
} binder;

static void demote(binder *b, const zot_object *variable, const zot_object *where, const char *why)
{
    if (!sty_map_remove(&b->w->statics, variable))
        return;
    sty_map_clear(&b->w->times);
    b->has_changed = true;
    if (why && pyg_sto_line(variable))
        suif_remark(b->w->run, where, "dynamic", "'%s' is dynamic: %s", pyg_sto_name(variable),
                    why);
}

static size_t place_of(const binder *b, const zot_object *object)
{
    const sty_map_entry *entry = sty_map_find(&b->order, object);
    return entry ? entry->number : 0;
}

static bool is_within(const zot_object *object, const zot_object *region)
{
    while (object && object != region)
        object = zot_owner(object);
    return object;
}

static const zot_object *read_variable(const zot_object *e)
{
    return zot_id(e) == SUIF_LOAD_VARIABLE ? suif_load_variable_symbol(e) : NULL;
}

/* The next loop outward. Where a `goto` leads back, the whole body counts as the last. */
static const zot_object *loop_around(const binder *b, const zot_object *object)
{
    const zot_object *loop = zot_enclosing(object, &suif_loop_class);
    return loop ? loop : b->has_backward_jumps && object != b->body ? b->body : NULL;
}

/* Rule 1: what is given a dynamic value is dynamic. */
static void follow_values(binder *b)
{
    for (size_t i = 0; i < b->assignments.count; i++)
        if (bi_time_of(b->w, b->assignments.items[i]) == BI_DYNAMIC)
            demote(b, bi_destination(b->assignments.items[i]), b->assignments.items[i],
                   "it is given a dynamic value");
}

static bool mentions_relevant(const binder *b, const zot_object *e)
{
    ZOT_EACH (read, e, &suif_load_variable_class)
        if (sty_map_find(&b->relevant, read_variable(read)))
            return true;
    return false;
}

/* Takes the variables of each static part of `e` that has a relevant one, or of all with `always`.
 */
static void spread(binder *b, const zot_object *e, bool always)
{
    if (bi_time_of(b->w, e) == BI_DYNAMIC) {
        ZOT_EACH_CHILD (operand, e)
            if (pyg_is_instruction(operand) && (suif_is_short_circuit(e) || suif_is_logical_not(e)))
                spread(b, operand, always);
    } else if (always || mentions_relevant(b, e)) {
        ZOT_EACH (read, e, &suif_load_variable_class)
            sty_map_enter(&b->relevant, read_variable(read), NULL);
    }
}

static bool assigns_relevant(const binder *b, const zot_object *loop)
{
    for (size_t i = 0; loop && i < b->assignments.count; i++)
        if (sty_map_find(&b->relevant, bi_destination(b->assignments.items[i])) &&
            is_within(b->assignments.items[i], loop))
            return true;
    return false;
}

/* Rule 2: a variable is static only if it is computed from the parameter, is compared with it,
 * indexes it, or steers a loop that changes such a variable. */
static void keep_relevant(binder *b)
{
    sty_map_clear(&b->relevant);
    for (size_t i = 0; i < b->w->request.givens.count; i++)
        sty_map_enter(&b->relevant, b->w->request.givens.items[i].variable, NULL);
    for (size_t before = 0; before != b->relevant.count;) {
        before = b->relevant.count;
        for (size_t i = 0; i < b->assignments.count; i++) {
            const zot_object *e = b->assignments.items[i], *variable = bi_destination(e);
            if (bi_is_static(b->w, variable) && mentions_relevant(b, e))
                sty_map_enter(&b->relevant, variable, NULL);
            if (sty_map_find(&b->relevant, variable))
                spread(b, e, true);
        }
        for (size_t i = 0; i < b->tests.count; i++)
            spread(b, b->tests.items[i], assigns_relevant(b, loop_around(b, b->tests.items[i])));
        ZOT_EACH (load, b->body, &suif_load_class)
            spread(b, load, false);
    }
    ZOT_EACH (variable, b->w->request.staged, &pyg_variable_class)
        if (!sty_map_find(&b->relevant, variable))
            demote(b, variable, variable, "it has nothing to do with the static parameter");
}

/* What a value is traced back through: assignments in `loop`, and only sums if `is_linear`. */
typedef struct trace {
    const zot_object *variable, *loop;
    bool is_linear;
    sty_map seen;
} trace;

static bool flows_into(const binder *b, trace *t, const zot_object *e)
{
    const zot_object *read = read_variable(e);
    bool is_new = false;
    if (read == t->variable)
        return true;
    if (read)
        sty_map_enter(&t->seen, read, &is_new);
    for (size_t i = 0; is_new && i < b->assignments.count; i++) {
        const zot_object *value = b->assignments.items[i];
        if (bi_destination(value) == read && is_within(value, t->loop) && flows_into(b, t, value))
            return true;
    }
    unsigned id = zot_id(e);
    bool is_sum = id == SUIF_ADD || id == SUIF_SUBTRACT || id == SUIF_CONVERT || id == SUIF_COPY;
    /* A character of the string has few values, whatever its index. */
    if (id == SUIF_LOAD || (t->is_linear && !is_sum))
        return false;
    ZOT_EACH_CHILD (operand, e)
        if (pyg_is_instruction(operand) && flows_into(b, t, operand))
            return true;
    return false;
}

static bool depends(const binder *b, const zot_object *e, trace t)
{
    bool result = flows_into(b, &t, e);
    sty_map_release(&t.seen);
    return result;
}

static const zot_object *first_statement(const zot_object *loop)
{
    const zot_object *list = suif_is_loop(loop) ? suif_loop_body(loop) : loop;
    return pyg_statement_list_statements(list);
}

/* Whether the loop runs `e` in each round, as far as its nesting tells. */
static bool is_in_each_round(const zot_object *e, const zot_object *loop)
{
    for (const zot_object *part = e; zot_owner(part) != loop; part = zot_owner(part)) {
        const zot_object *owner = zot_owner(part);
        if (pyg_is_cfo(part) && zot_id(owner) != SUIF_SCOPE)
            return false;
    }
    return true;
}

/* An index that leaves the string ends its path, so it has few values. */
static bool is_cursor(const binder *b, const zot_object *variable, const zot_object *loop)
{
    ZOT_EACH (load, loop, &suif_load_class)
        if (bi_time_of(b->w, load) == BI_STATIC && is_in_each_round(load, loop) &&
            depends(b, suif_load_address(load), (trace){variable, loop, true, {0}}))
            return true;
    return false;
}

static bool is_reset(const binder *b, const zot_object *update, const zot_object *loop)
{
    const zot_object *variable = bi_destination(update);
    for (const zot_object *part = zot_owner(update); part != loop; part = zot_owner(part)) {
        if (!pyg_is_statement(part))
            continue;
        for (const zot_object *before = zot_previous(part); before; before = zot_previous(before)) {
            const zot_object *e = suif_only_instruction(before);
            if (suif_is_label_location(e))
                break;
            if (e && bi_destination(e) == variable &&
                !depends(b, e, (trace){variable, loop, false, {0}}))
                return true;
        }
    }
    return false;
}

static bool is_under_dynamic_test(const binder *b, const zot_object *object, const zot_object *loop)
{
    for (; object != loop; object = zot_owner(object))
        if (bi_test_of(object) && bi_time_of(b->w, bi_test_of(object)) == BI_DYNAMIC)
            return true;
    return false;
}

typedef struct span {
    const binder *b;
    size_t after, before;
    bool is_hit;
} span;

static void note_target(void *data, zot_object *label)
{
    span *s = data;
    s->is_hit |= place_of(s->b, label) > s->after && place_of(s->b, label) < s->before;
}

/* Whether no dynamic test decides if a round of the loop makes the assignment. */
static bool is_steady(const binder *b, const zot_object *assignment, const zot_object *loop)
{
    span rest = {b, place_of(b, assignment), place_of(b, loop), false};
    for (size_t i = 0; i < b->jumps.count; i++) {
        const zot_object *jump = b->jumps.items[i];
        if (place_of(b, jump) < rest.after && is_within(jump, loop) &&
            is_under_dynamic_test(b, jump, loop))
            bi_each_target(jump, note_target, &rest);
    }
    return !rest.is_hit && !is_under_dynamic_test(b, assignment, loop);
}

/* Whether the test, or a part that can settle it, is static and changes steadily. */
static bool counts_rounds(const binder *b, const zot_object *test, bool goes_on,
                          const zot_object *loop)
{
    if (zot_id(test) == SUIF_LOGICAL_NOT)
        return counts_rounds(b, suif_unary_operand(test), !goes_on, loop);
    if (zot_id(test) == (goes_on ? SUIF_SC_AND : SUIF_SC_OR))
        return counts_rounds(b, suif_short_circuit_left(test), goes_on, loop) ||
               counts_rounds(b, suif_short_circuit_right(test), goes_on, loop);
    if (bi_time_of(b->w, test) != BI_STATIC)
        return false;
    bool changes = false;
    for (size_t i = 0; i < b->assignments.count; i++) {
        const zot_object *e = b->assignments.items[i];
        if (!is_within(e, loop) || !depends(b, test, (trace){bi_destination(e), loop, false, {0}}))
            continue;
        if (!is_steady(b, e, loop))
            return false;
        changes = true;
    }
    return changes;
}

static bool leaves(const binder *b, const zot_object *step, const zot_object *loop)
{
    span outside = {b, place_of(b, loop), SIZE_MAX, false};
    if (step)
        bi_each_target(step, note_target, &outside);
    return outside.is_hit || suif_is_return(step);
}

static bool is_counted(const binder *b, const zot_object *loop)
{
    if (!suif_is_loop(loop))
        return false;
    if (counts_rounds(b, bi_test_of(loop), true, loop))
        return true;
    for (size_t i = 0; i < b->tests.count; i++) {
        const zot_object *test = b->tests.items[i], *owner = zot_owner(test), *step = owner;
        if (zot_id(owner) == SUIF_IF)
            step = suif_only_instruction(zot_last(first_statement(suif_if_then_part(owner))));
        if (!suif_is_multi_way_branch(step) && is_within(test, loop) &&
            is_in_each_round(test, loop) && leaves(b, step, loop) && is_steady(b, test, loop) &&
            counts_rounds(b, test, false, loop))
            return true;
    }
    return false;
}

static bool is_copy(const zot_object *e)
{
    while (zot_id(e) == SUIF_COPY || zot_id(e) == SUIF_CONVERT)
        e = suif_is_copy(e) ? suif_copy_operand(e) : suif_unary_operand(e);
    return read_variable(e);
}

/* Rule 3: a variable that a loop computes from itself must start anew in each round, or index the
 * string, or keep step with a static count of the rounds. */
static void bound_growth(binder *b)
{
    for (size_t i = 0; i < b->assignments.count && !b->has_changed; i++) {
        const zot_object *e = b->assignments.items[i], *variable = bi_destination(e);
        if (!bi_is_static(b->w, variable) || is_copy(e))
            continue;
        for (const zot_object *loop = loop_around(b, e); loop; loop = loop_around(b, loop)) {
            if (!depends(b, e, (trace){variable, loop, false, {0}}) || is_reset(b, e, loop))
                break;
            if (!is_cursor(b, variable, loop) && !(is_counted(b, loop) && is_steady(b, e, loop)))
                demote(b, variable, e, "dynamic tests decide how often this is done");
        }
    }
}

/* An object's place is where it ends. */
static void survey(binder *b)
{
    size_t place = 0;
    ZOT_EACH_UPWARD (part, b->body, &pyg_szot_class) {
        if (suif_is_loop(part) && suif_loop_continue_label(part))
            sty_map_enter(&b->order, suif_loop_continue_label(part), NULL)->number = ++place;
        sty_map_enter(&b->order, part, NULL)->number = ++place;
        const zot_object *label = suif_is_loop(part)             ? suif_loop_break_label(part)
                                  : suif_is_label_location(part) ? suif_label_location_label(part)
                                                                 : NULL;
        if (label)
            sty_map_enter(&b->order, label, NULL)->number = ++place;
        if (pyg_is_instruction(part) && bi_destination(part))
            STY_PUSH(&b->assignments, part);
        if (bi_test_of(part))
            STY_PUSH(&b->tests, bi_test_of(part));
        if (suif_is_jump(part) || suif_is_branch(part) || suif_is_multi_way_branch(part))
            STY_PUSH(&b->jumps, part);
    }
    sty_map backward = {0};
    bi_find_backward_labels(b->w->request.staged, &backward);
    b->has_backward_jumps = backward.count > 0;
    sty_map_release(&backward);
}

void bi_bind(bi_writer *w)
{
    const zot_object *procedure = w->request.staged;
    binder b = {.w = w, .body = pyg_procedure_body(procedure)};
    sty_map_clear(&w->statics);
    sty_map_clear(&w->times);
    bi_assume_static(w, procedure);
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++)
        sty_map_remove(&w->statics, pyg_procedure_parameters_at(procedure, i));
    survey(&b);
    do {
        b.has_changed = false;
        follow_values(&b);
        if (!b.has_changed)
            keep_relevant(&b);
        bound_growth(&b);
    } while (b.has_changed);
    STY_RELEASE(&b.assignments);
    STY_RELEASE(&b.tests);
    STY_RELEASE(&b.jumps);
    sty_map_release(&b.order);
    sty_map_release(&b.relevant);
}
