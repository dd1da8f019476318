/* normalize-loops: a loop that counts becomes a `for_statement`.
 *
 *     i = 0; while (i < n) { work(i); i += 2; }     for (i = 0; i < n; i += 2) work(i);
 *
 * All loops are judged before any is changed, so that one survey serves. */
#include "survey.h"

#include <passes/counter.h>
#include <passes/effects.h>
#include <passes/remark.h>
#include <pyg/annotes.h>
#include <pyg/program.h>
#include <suif/build.h>
#include <suif/c_classes.h>
#include <suif/constant.h>
#include <zot/walk.h>

typedef struct judge {
    zot_object *file_set;
    loops_survey survey;
    loops_accesses accesses;
    uint32_t *written_in; /* for each variable, the number of the last loop that writes it */
    uint32_t loop_number;
} judge;

static void note_writes(judge *job, const zot_object *loop, const suif_counter *counter)
{
    const zot_object *body = suif_loop_body(loop);
    job->loop_number++;
    job->accesses.count = 0;
    for (const zot_object *part = body; part;
         part = (part == counter->update ? zot_walk_skip : zot_walk_next)(body, NULL, part))
        if (part != counter->update)
            loops_collect_accesses(&job->survey, part, &job->accesses);
    for (size_t i = 0; i < job->accesses.count; i++) {
        const suif_access *access = &job->survey.flow->accesses[job->accesses.items[i]];
        if (access->kind != SUIF_READ)
            job->written_in[access->variable] = job->loop_number;
    }
}

static bool is_invariant(judge *job, const zot_object *limit, uint32_t index)
{
    if (suif_effects(job->file_set, limit) & SUIF_SIDE_EFFECTS)
        return false;
    job->accesses.count = 0;
    ZOT_EACH (part, limit, NULL)
        loops_collect_accesses(&job->survey, part, &job->accesses);
    for (size_t i = 0; i < job->accesses.count; i++) {
        const suif_access *access = &job->survey.flow->accesses[job->accesses.items[i]];
        if (access->kind == SUIF_READ &&
            (access->variable == index || job->written_in[access->variable] == job->loop_number))
            return false;
    }
    return true;
}

/* Whether the index can be compared in its own type. */
static bool has_limit_in_range(const suif_counter *counter)
{
    const zot_object *own = suif_bare_type(pyg_symbol_type(counter->index));
    const zot_object *common = suif_bare_type(pyg_instruction_type(counter->upper));
    if (suif_is_pointer_type(own) || suif_same_type(own, common))
        return true;
    sty_int value = {0};
    return (suif_type_is_signed(common) ? suif_type_size(common) > suif_type_size(own)
                                        : !suif_type_is_signed(own)) &&
           suif_evaluate_integer(counter->upper, &value) &&
           sty_int_fits(value, (unsigned)suif_type_size(own), suif_type_is_signed(own));
}

/* Whether something in the body goes to the next test without passing the body's end. */
static bool has_continue(const zot_object *loop)
{
    const zot_object *body = suif_loop_body(loop);
    for (const zot_object *part = body; part;) {
        if (suif_c_is_continue(part))
            return true;
        bool is_inner_body = suif_is_loop(zot_owner(part)) && part != body &&
                             part == suif_loop_body(zot_owner(part));
        part = (is_inner_body ? zot_walk_skip : zot_walk_next)(body, NULL, part);
    }
    return suif_loop_continue_label(loop);
}

/* The update of a `while` moves out of the blocks that it ends. */
static bool can_leave_body(const zot_object *loop, const suif_counter *counter)
{
    for (const zot_object *at = counter->update; at != loop; at = zot_owner(at))
        if (suif_is_scope(at) && counter->step)
            ZOT_EACH (part, counter->step, NULL)
                if (suif_is_type_query(part) || suif_c_is_enumerator_constant(part) ||
                    suif_is_convert(part) || suif_is_load_address(part) ||
                    (suif_is_load_variable(part) &&
                     zot_owner(suif_load_variable_symbol(part)) == suif_scope_symbols(at)))
                    return false;
    return true;
}

static const char *find_obstacle(judge *job, const zot_object *loop, const suif_counter *counter)
{
    uint32_t index = suif_variable_number(job->survey.flow, counter->index);
    if (index == SUIF_MEMORY)
        return "its index is global, static or volatile, or its address is taken";
    if (!has_limit_in_range(counter))
        return "its limit may be out of the range of its index";
    if (zot_id(loop) == SUIF_WHILE && has_continue(loop))
        return "a `continue` passes over its step";
    if (zot_id(loop) == SUIF_WHILE && !can_leave_body(loop, counter))
        return "its step may name something that its body declares";
    if (loops_is_entered_inside(&job->survey, loop))
        return "a jump leads into its body";
    note_writes(job, loop, counter);
    if (job->written_in[index] == job->loop_number)
        return "its body writes its index";
    if (!is_invariant(job, counter->upper, index))
        return "its limit may change while it runs";
    if (counter->step && !is_invariant(job, counter->step, index))
        return "its step may change while it runs";
    if (counter->step && (suif_effects(job->file_set, counter->step) & SUIF_MAY_TRAP))
        return "its step may not be computed unless it runs";
    return NULL;
}

static zot_object *take_step(zot_object *file_set, const suif_counter *counter)
{
    zot_object *type = suif_unqualified(pyg_symbol_type(counter->index));
    if (suif_is_pointer_type(suif_bare_type(type)))
        type = suif_c_type(file_set, SUIF_TYPE_PTRDIFF);
    sty_int amount = sty_int_small(1);
    bool is_plain = !counter->step || suif_evaluate_integer(counter->step, &amount);
    if (is_plain && sty_int_fits(amount, 31, false)) {
        int64_t value = sty_int_to_i64(amount);
        return suif_make_integer(suif_c_type(file_set, SUIF_TYPE_INT),
                                 counter->is_step_subtracted ? -value : value);
    }
    zot_object *step = zot_detach(counter->step);
    if (!counter->is_step_subtracted)
        return step;
    /* Negated without a sign, since the least value has no negative. */
    zot_object *unsigned_type = suif_integer_of(file_set, (unsigned)suif_type_size(type), false);
    return suif_make_convert(type, suif_new_negate(zot_context_of(file_set), unsigned_type,
                                                   suif_make_convert(unsigned_type, step)));
}

/* Takes the first value from a `for`'s first part, and returns what else that part does. */
static zot_object *split_start(zot_object *loop, const suif_counter *counter, zot_object **lower)
{
    zot_object *start = zot_id(loop) == SUIF_C_FOR ? zot_detach(suif_c_for_start(loop)) : NULL;
    if (!counter->lower) {
        *lower = suif_make_read(counter->index);
        return start;
    }
    if (suif_is_constant_value(counter->lower)) {
        *lower = suif_make_integer(pyg_symbol_type(counter->index), 0);
        suif_constant_set_value(*lower, suif_constant_value_value(counter->lower));
        zot_discard(counter->lower);
        return start;
    }
    zot_object *holder = suif_c_is_declaration(start) ? zot_owner(counter->lower) : start;
    *lower = zot_detach(counter->lower);
    zot_discard(holder);
    return holder == start ? NULL : start;
}

/* Puts `counted` where `loop` is, after `start` and in the scope of the loop's own symbols. */
static bool put_in_place(zot_object *loop, zot_object *start, zot_object *counted)
{
    zot_context *context = zot_context_of(loop);
    zot_object *symbols = zot_id(loop) == SUIF_C_FOR ? zot_detach(suif_c_for_symbols(loop)) : NULL;
    if (!start && !symbols)
        return zot_replace(loop, counted);
    zot_object *list = pyg_new_statement_list(context);
    zot_object *block = suif_new_scope(context, symbols ? symbols : pyg_new_table(context), list);
    pyg_set_position(block, zot_position(loop));
    return (!start || pyg_statement_list_append_statements(list, start)) &&
           pyg_statement_list_append_statements(list, counted) && zot_replace(loop, block);
}

/* The statement of a `while`'s update stays, empty, if it has comments to carry. */
static void drop_update(const suif_counter *counter)
{
    zot_object *statement = zot_owner(counter->update);
    zot_discard(pyg_azot_annotes(statement) ? counter->update : statement);
}

static bool convert(zot_object *file_set, zot_object *loop, const suif_counter *counter)
{
    zot_object *type = pyg_symbol_type(counter->index), *lower = NULL;
    zot_object *step = take_step(file_set, counter);
    zot_object *start = split_start(loop, counter, &lower);
    if (zot_id(loop) == SUIF_WHILE)
        drop_update(counter);
    zot_object *counted =
        suif_new_for(zot_context_of(loop), zot_detach(suif_loop_body(loop)), counter->index, lower,
                     suif_make_convert(type, zot_detach(counter->upper)), step);
    if (!counted)
        return false;
    suif_for_set_comparison(counted, counter->comparison);
    suif_loop_set_break_label(counted, suif_loop_break_label(loop));
    suif_loop_set_continue_label(counted, suif_loop_continue_label(loop));
    pyg_set_position(counted, zot_position(loop));
    pyg_move_annotes(loop, counted);
    bool is_placed = put_in_place(loop, start, counted);
    zot_discard(loop);
    return is_placed;
}

typedef struct choice {
    zot_object *loop;
    suif_counter counter;
} choice;

static bool normalize_own_loops(suif_run *run, zot_object *procedure)
{
    judge job = {.file_set = suif_run_file_set(run)};
    STY_VECTOR(choice) chosen = {0};
    zot_object *body = pyg_procedure_body(procedure);
    for (zot_object *part = body; part;
         part = (pyg_is_procedure(part) ? zot_walk_skip : zot_walk_next)(body, NULL, part)) {
        if (!suif_is_loop(part) || zot_id(part) == SUIF_FOR)
            continue;
        choice next = {.loop = part};
        const char *obstacle = suif_why_no_counter(part, &next.counter);
        if (!obstacle && !job.written_in) {
            loops_start_survey(&job.survey, run, procedure);
            job.written_in = sty_alloc_zeroed(job.survey.flow->variable_count, sizeof(uint32_t));
        }
        if (obstacle || (obstacle = find_obstacle(&job, part, &next.counter))) {
            suif_remark(run, part, "uncounted", "%s", obstacle);
            continue;
        }
        suif_remark(run, part, "counted", "its index is '%s'", pyg_sto_name(next.counter.index));
        STY_PUSH(&chosen, next);
    }
    bool succeeded = true;
    for (size_t i = chosen.count; succeeded && i-- > 0;)
        succeeded = convert(job.file_set, chosen.items[i].loop, &chosen.items[i].counter);
    STY_RELEASE(&chosen);
    STY_RELEASE(&job.accesses);
    sty_free(job.written_in);
    loops_end_survey(&job.survey);
    return succeeded;
}

static bool normalize(suif_run *run, zot_object *definition)
{
    ZOT_EACH (procedure, definition, &pyg_procedure_class)
        if (!normalize_own_loops(run, procedure))
            return false;
    return true;
}

static const suif_pass pass = {
    .name = "normalize-loops",
    .help = "Turns each loop that counts into a for_statement.",
    .needs = "no_fortran",
    .preserves = "no_cfg all_cfg no_instruction_lists no_statements no_phi no_c standard_suif "
                 "single_return laid_out",
    .spares = suif_spare_directives,
    .procedure = normalize,
};

bool loops_register_normalize(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
