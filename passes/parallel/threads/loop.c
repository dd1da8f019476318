/* `omp for`. The iterations are numbered from zero, and the runtime deals out chunks of them:
 *
 *     __suif_omp_loop(count, schedule, chunk, is_ordered);
 *     while ((left = __suif_omp_next(&first)) != 0)
 *         for (i = lower + first * stride; left != 0; left--, i += step)
 *             body;
 *
 * The indices of collapsed loops advance as the wheels of an odometer do. */
#include "threads.h"

#include <passes/counter.h>
#include <suif/constant.h>

/* One of the collapsed loops. All after `counter` are new variables, but a constant `step`. */
typedef struct level {
    zot_object *loop;
    suif_counter counter;
    zot_object *index, *lower, *step, *count;
    zot_object *stride; /* the size of a step, whichever way it goes */
    zot_object *place;  /* how many steps the index has taken */
    bool is_falling;
} level;

typedef STY_VECTOR(level) nest;

static zot_object *wide_type(const threads_construct *job)
{
    return suif_c_type(job->file_set, SUIF_TYPE_UNSIGNED_LONG_LONG);
}

static bool is_pointer(const level *loop)
{
    return suif_is_pointer_type(suif_bare_type(pyg_symbol_type(loop->counter.index)));
}

/* The one statement that the code consists of, or NULL. */
static zot_object *only_statement(zot_object *code)
{
    while (pyg_is_statement_list(code) || suif_is_scope(code)) {
        code = suif_is_scope(code) ? suif_scope_body(code) : pyg_statement_list_statements(code);
        if (code && zot_next(code))
            return NULL;
    }
    return code;
}

static bool header_mentions(const level *loop, const zot_object *variable)
{
    return threads_mentions(loop->counter.lower, variable) ||
           threads_mentions(loop->counter.upper, variable) ||
           threads_mentions(loop->counter.step, variable);
}

static const char *find_direction(level *loop)
{
    const suif_counter *counter = &loop->counter;
    loop->is_falling = counter->comparison == SUIF_FOR_COMPARISON_GREATER ||
                       counter->comparison == SUIF_FOR_COMPARISON_GREATER_EQUAL;
    if (counter->comparison != SUIF_FOR_COMPARISON_NOT_EQUAL)
        return NULL;
    sty_int step = sty_int_small(1);
    bool is_constant = !counter->step || suif_evaluate_integer(counter->step, &step);
    bool is_negative = sty_int_equal(step, sty_int_small(-1));
    loop->is_falling = is_negative != counter->is_step_subtracted;
    return is_constant && (is_negative || sty_int_equal(step, sty_int_small(1)))
               ? NULL
               : "a loop that tests with != must step by 1 or -1";
}

static const char *read_level(level *loop, const nest *outer)
{
    if (!suif_c_is_for(loop->loop) && !suif_is_for(loop->loop))
        return outer->count ? "its collapsed loops are not perfectly nested"
                            : "it needs a for loop";
    const char *obstacle = suif_why_no_counter(loop->loop, &loop->counter);
    if (obstacle)
        return obstacle;
    if (!loop->counter.lower)
        return "its loop does not set the index";
    const zot_object *compared = pyg_instruction_type(loop->counter.upper);
    if (suif_type_size(compared) > 64 || (!is_pointer(loop) && !suif_type_is_integral(compared)))
        return "its loop must compare pointers, or integers of at most 64 bits";
    for (size_t i = 0; i < outer->count; i++)
        if (header_mentions(loop, outer->items[i].counter.index))
            return "the limits of a collapsed loop depend on an outer index";
    ZOT_EACH (part, loop->loop, &suif_c_break_class)
        if (threads_jump_owner(part) == loop->loop)
            return "a break leaves its loop";
    return find_direction(loop);
}

static const char *read_nest(const threads_construct *job, nest *levels)
{
    const zot_object *collapse =
        suif_omp_find_clause(job->directive, SUIF_OMP_CLAUSE_KIND_COLLAPSE);
    sty_int depth = sty_int_small(1);
    if (collapse && !suif_evaluate_integer(suif_omp_clause_value(collapse), &depth))
        return "'collapse' needs a constant";
    zot_object *statement = job->statement;
    do {
        level loop = {.loop = statement};
        const char *obstacle = read_level(&loop, levels);
        if (obstacle)
            return obstacle;
        STY_PUSH(levels, loop);
        statement = only_statement(suif_loop_body(statement));
    } while (!sty_int_equal(depth, sty_int_small((int64_t)levels->count)));
    return NULL;
}

/* Distances are unsigned, so that no range of the index is too wide. */
static zot_object *count_iterations(threads_construct *job, const level *loop, zot_object *bits)
{
    zot_object *compared = suif_unqualified(pyg_instruction_type(loop->counter.upper));
    zot_object *upper = threads_declare(job, "upper", compared, loop->counter.upper);
    zot_object *lower = threads_expression(job, SUIF_HOLES(compared, loop->lower), "($1)$2");
    zot_object *low = loop->is_falling ? upper : lower, *high = loop->is_falling ? lower : upper;
    zot_object *const *holes = SUIF_HOLES(low, high, loop->stride, wide_type(job), bits);
    const char *distance = is_pointer(loop) ? "($4)($2 - $1)" : "(($4)$2 - ($4)$1)";
    switch (loop->counter.comparison) {
    case SUIF_FOR_COMPARISON_NOT_EQUAL: return threads_expression(job, holes, "($5)%s", distance);
    case SUIF_FOR_COMPARISON_LESS:
    case SUIF_FOR_COMPARISON_GREATER:
        return threads_expression(job, holes, "$1 < $2 ? (%s - 1) / $3 + 1 : 0", distance);
    default: return threads_expression(job, holes, "$1 <= $2 ? %s / $3 + 1 : 0", distance);
    }
}

static void evaluate_header(threads_construct *job, level *loop)
{
    const suif_counter *counter = &loop->counter;
    zot_object *type = suif_unqualified(pyg_symbol_type(counter->index));
    zot_object *bits = is_pointer(loop)
                           ? wide_type(job)
                           : suif_integer_of(job->file_set, (unsigned)suif_type_size(type), false);
    sty_int constant;
    loop->lower = threads_declare(job, "lower", type, counter->lower);
    loop->step = counter->step;
    if (loop->step && !suif_evaluate_integer(loop->step, &constant))
        loop->step = threads_declare(
            job, "step", suif_unqualified(pyg_instruction_type(loop->step)), loop->step);
    loop->stride = threads_declare(
        job, "stride", wide_type(job),
        threads_expression(job, SUIF_HOLES(bits, loop->step),
                           !loop->step                                       ? "1"
                           : loop->is_falling == counter->is_step_subtracted ? "($1)$2"
                                                                             : "($1)-($1)$2"));
    loop->count = threads_declare(job, "count", wide_type(job), count_iterations(job, loop, bits));
}

/* Assigns the index the value that it has after that many steps. */
static zot_object *position(threads_construct *job, const level *loop, zot_object *steps)
{
    return threads_expression(job, SUIF_HOLES(loop->index, loop->lower, steps, loop->stride),
                              is_pointer(loop) ? "$1 = $2 %c $3 * $4"
                                               : "$1 = (unsigned long long)$2 %c $3 * $4",
                              loop->is_falling ? '-' : '+');
}

/* Sets all indices for the iteration whose number is in the variable `first`. */
static zot_object *start_chunk(threads_construct *job, const nest *levels, zot_object *first)
{
    zot_object *start = position(job, &levels->items[0], first);
    for (size_t i = 1; i < levels->count; i++) {
        const level *loop = &levels->items[i];
        start = threads_expression(
            job,
            SUIF_HOLES(loop->place, first, loop->count, position(job, loop, loop->place), start),
            "$1 = $2 %% $3, $2 /= $3, $4, $5");
    }
    return start;
}

static zot_object *advance(threads_construct *job, const nest *levels)
{
    zot_object *carry = NULL;
    for (size_t i = 0; i < levels->count; i++) {
        const level *loop = &levels->items[i];
        zot_object *step = threads_expression(job, SUIF_HOLES(loop->index, loop->step), "$1 %c= %s",
                                              loop->counter.is_step_subtracted ? '-' : '+',
                                              loop->step ? "$2" : "1");
        carry = i == 0 ? step
                       : threads_expression(job,
                                            SUIF_HOLES(loop->place, loop->count, step, loop->index,
                                                       loop->lower, carry),
                                            "++$1 < $2 ? (void)$3 : (void)($1 = 0, $4 = $5, $6)");
    }
    return carry;
}

static int schedule_number(const zot_object *clause)
{
    switch (clause ? suif_omp_clause_choice(clause) : SUIF_OMP_CLAUSE_CHOICE_STATIC) {
    case SUIF_OMP_CLAUSE_CHOICE_DYNAMIC: return THREADS_DYNAMIC;
    case SUIF_OMP_CLAUSE_CHOICE_GUIDED: return THREADS_GUIDED;
    case SUIF_OMP_CLAUSE_CHOICE_RUNTIME: return THREADS_RUNTIME;
    default: return THREADS_STATIC;
    }
}

static void announce(threads_construct *job, const nest *levels)
{
    const zot_object *schedule =
        suif_omp_find_clause(job->directive, SUIF_OMP_CLAUSE_KIND_SCHEDULE);
    zot_object *chunk = schedule ? suif_omp_clause_value(schedule) : NULL;
    zot_object *count = levels->items[0].count;
    for (size_t i = 1; i < levels->count; i++)
        count = threads_expression(job, SUIF_HOLES(count, levels->items[i].count), "$1 * $2");
    threads_emit(job, SUIF_HOLES(count, chunk), "__suif_omp_loop($1, %d, %s, %d);",
                 schedule_number(schedule), chunk ? "$2" : "0",
                 suif_omp_find_clause(job->directive, SUIF_OMP_CLAUSE_KIND_ORDERED) != NULL);
}

/* Whether a header reads a variable that the construct gives a result to. */
static bool reads_result(const threads_construct *job, const level *loop)
{
    ZOT_EACH (item, job->directive, &suif_omp_item_class) {
        suif_omp_clause_kind_kind kind = suif_omp_clause_kind(zot_owner(item));
        if ((kind == SUIF_OMP_CLAUSE_KIND_LASTPRIVATE || kind == SUIF_OMP_CLAUSE_KIND_REDUCTION) &&
            header_mentions(loop, suif_omp_item_variable(item)))
            return true;
    }
    return false;
}

/* Gives the body, and the comments and other pragmas, to the loop over a chunk. */
static void run_chunks(threads_construct *job, const nest *levels)
{
    zot_object *first = threads_declare(job, "first", wide_type(job), NULL);
    zot_object *left = threads_declare(job, "left", wide_type(job), NULL);
    threads_emit(job,
                 SUIF_HOLES(first, left, start_chunk(job, levels, first), advance(job, levels)),
                 "while (($2 = __suif_omp_next(&$1)) != 0) for ($3; $2 != 0; $2--, $4) {}");
    if (job->has_failed)
        return;
    zot_object *outer = zot_last(pyg_statement_list_statements(suif_scope_body(job->block)));
    zot_object *fresh = only_statement(suif_loop_body(outer)), *empty = suif_loop_body(fresh);
    zot_object *innermost = levels->items[levels->count - 1].loop;
    zot_replace(empty, zot_detach(suif_loop_body(innermost)));
    zot_discard(empty);
    suif_loop_set_continue_label(fresh, suif_loop_continue_label(innermost));
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(job->statement))
        pyg_azot_append_annotes(fresh, zot_detach(annote));
}

static void write_nest(threads_construct *job, const nest *levels)
{
    bool needs_barrier = false;
    for (size_t i = 0; i < levels->count; i++) {
        level *loop = &levels->items[i];
        evaluate_header(job, loop);
        threads_add_copy(job, loop->counter.index);
        needs_barrier |= reads_result(job, loop);
        loop->place = i > 0 ? threads_declare(job, "place", wide_type(job), NULL) : NULL;
    }
    announce(job, levels);
    threads_open_copies(job, suif_loop_body(levels->items[levels->count - 1].loop), needs_barrier);
    for (size_t i = 0; i < levels->count; i++)
        levels->items[i].index = threads_add_copy(job, levels->items[i].counter.index)->copy;
    run_chunks(job, levels);
    for (size_t i = 0; i < levels->count; i++) {
        const level *loop = &levels->items[i];
        if (threads_add_copy(job, loop->counter.index)->is_last)
            threads_emit(job, SUIF_HOLES(position(job, loop, loop->count)), "$1;");
    }
    threads_close_copies(job);
}

void threads_lower_loop(threads_construct *job)
{
    nest levels = {0};
    const char *obstacle = read_nest(job, &levels);
    if (obstacle)
        threads_refuse(job, obstacle);
    else
        write_nest(job, &levels);
    STY_RELEASE(&levels);
    if (!job->has_failed)
        zot_discard(job->statement);
}
