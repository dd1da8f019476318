/* What OpenMP asks of a loop apart from its data: that it counts, is left only at its end, does
 * nothing whose order can be seen, and has a header of the canonical form. */
#include "syntax.h"

#include <analysis/dialect.h>
#include <passes/effects.h>
#include <suif/constant.h>
#include <suif/fortran_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

static bool refuse_call(par_plan *plan, const suif_part *part)
{
    static const struct {
        suif_conduct conduct;
        const char *reason, *help;
    } faults[] = {
        {SUIF_IS_UNKNOWN, "runs code that is not in the program",
         "link in the file that defines it, or move the call out of the loop"},
        {SUIF_MAY_LEAVE, "may end the program or jump out of the loop",
         "note the failure in a flag, and act on it after the loop"},
        {SUIF_DOES_IO, "does input or output, or changes the library's own state",
         "move it to a loop of its own"},
        {SUIF_KNOWS_THREAD, "depends on the thread that runs it",
         "move the call to a loop of its own"},
        {SUIF_IS_VOLATILE, "uses volatile or atomic storage, or assembly",
         "move the call to a loop of its own"},
    };
    /* Of several faults, that of the culprit is told. */
    const zot_object *culprit = part->call.culprit;
    unsigned conduct = part->call.conduct;
    if (culprit && culprit != part->code)
        conduct &=
            suif_is_call(culprit) || suif_f_is_action(culprit) || suif_f_is_intrinsic(culprit)
                ? suif_summary_of_call(plan->model->points_to, culprit).conduct
                : SUIF_KNOWS_THREAD | SUIF_IS_VOLATILE;
    if (!conduct) {
        conduct = part->call.conduct;
        culprit = NULL;
    }
    size_t i = 0;
    while (i + 1 < STY_COUNT(faults) && !(conduct & faults[i].conduct))
        i++;
    const char *call = par_cite(plan, (par_culprit){part->code, NULL}), *deeper = "";
    if (culprit && culprit != part->code)
        deeper = par_format(plan, ", through %s", par_cite(plan, (par_culprit){culprit, NULL}));
    const char *help = faults[i].help;
    const char *reason =
        i == 0 ? par_f_why_unknown(plan, culprit ? culprit : part->code, &help) : NULL;
    return par_refuse(plan, "call", help, "the %s %s %s%s",
                      pyg_is_statement(part->code) ? "statement" : "call", call,
                      reason ? reason : faults[i].reason, deeper);
}

static bool check_part(par_plan *plan, const suif_part *part)
{
    switch (part->kind) {
    case SUIF_PART_CALL: return !part->call.conduct || refuse_call(plan, part);
    case SUIF_PART_OPAQUE:
        return par_refuse(plan, "opaque", "move it out of the loop", "it is not known what %s does",
                          par_cite(plan, par_blame(part)));
    case SUIF_PART_REFERENCE:
        return !part->reference.is_volatile ||
               par_refuse(plan, "volatile", "work on an ordinary variable within the loop",
                          "%s is %s", par_cite(plan, par_blame(part)),
                          plan->is_fortran ? "VOLATILE or THREADPRIVATE"
                                           : "volatile, atomic or thread-local");
    default: return true;
    }
}

/* A compiler wants these just before the loop, where the directive must stand. */
static const zot_object *find_loop_pragma(const zot_object *loop)
{
    static const char *const starts[] = {"GCC ivdep",  "GCC unroll", "GCC novector",
                                         "clang loop", "unroll",     "nounroll"};
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(loop))
        for (size_t i = 0; pyg_is_pragma(annote) && i < STY_COUNT(starts); i++) {
            const char *text = pyg_pragma_text(annote);
            if (strncmp(text + strspn(text, " \t"), starts[i], strlen(starts[i])) == 0)
                return annote;
        }
    return NULL;
}

static bool check_own_variables(par_plan *plan)
{
    ZOT_EACH (variable, suif_loop_body(plan->loop->code), &pyg_variable_class) {
        int64_t bits = suif_type_size(pyg_symbol_type(variable));
        if (bits > 0 && !suif_is_field(variable) && suif_is_local_to(variable, plan->loop) &&
            (plan->stack_bytes += bits / 8) > PAR_STACK_LIMIT)
            return par_refuse(plan, "private", "make it smaller",
                              "its variable '%s' may be too large for a thread's stack",
                              pyg_sto_name(variable));
    }
    return true;
}

/* Other threads would not have this one's rounding mode, nor raise its flags. */
static bool check_rounding(par_plan *plan)
{
    if (!suif_uses_float_environment(plan->model->points_to))
        return true;
    ZOT_EACH (code, plan->loop->code, &pyg_instruction_class) {
        const zot_object *type = pyg_instruction_type(code);
        if (suif_is_call(code) ||
            (type && suif_type_is_arithmetic(type) && !suif_type_is_integral(type)))
            return par_refuse(plan, "volatile", "do without <fenv.h>",
                              "the program uses the floating-point environment, which other "
                              "threads do not share");
    }
    return true;
}

/* What in the loop may write the memory that the instruction itself reads, or NULL. */
static const suif_part *find_writer(const par_plan *plan, const zot_object *instruction)
{
    suif_points_to *points_to = plan->model->points_to;
    const zot_object *variable = par_variable_read_by(instruction);
    if (variable ? suif_variable_number(plan->model->flow, variable) != SUIF_MEMORY
                 : !(suif_own_effects(plan->job->file_set, instruction) & SUIF_READS_MEMORY))
        return NULL;
    const suif_places *places = suif_places_of(points_to, instruction);
    for (uint32_t i = plan->loop->number; i < plan->loop->end; i++) {
        const suif_part *part = plan->model->parts[i];
        if (part->kind == SUIF_PART_REFERENCE && part->reference.is_write &&
            part->reference.access == SUIF_NONE &&
            suif_may_overlap(points_to, places, part->reference.places))
            return part;
    }
    return NULL;
}

static bool refuse_uncounted(par_plan *plan)
{
    const suif_loop *loop = &plan->loop->as_loop;
    if (loop->header.upper)
        ZOT_EACH (read, loop->header.upper, &pyg_instruction_class) {
            const suif_part *write = find_writer(plan, read);
            if (!write)
                continue;
            const char *written = par_cite(plan, par_blame(write));
            return par_refuse(plan, "uncounted",
                              "if it never does, copy the limit to a local variable",
                              "%s may change %s, which is in its limit", written,
                              par_cite(plan, (par_culprit){read, NULL}));
        }
    return par_refuse(plan, "uncounted",
                      "step one local integer up or down to a limit that is computed beforehand",
                      "its iterations cannot be counted beforehand: %s", loop->why_uncounted);
}

bool par_check_control(par_plan *plan)
{
    const suif_loop *loop = &plan->loop->as_loop;
    if (plan->model->flow->has_hidden_edges)
        return par_refuse(plan, "exit", "move the loop to a procedure of its own",
                          "its procedure %s",
                          plan->is_fortran ? "has an ENTRY"
                                           : "calls setjmp or the like, or is entered by a jump");
    if (loop->early_exit)
        return par_refuse(plan, "exit", "find where it stops in a loop of its own",
                          "%s may leave it early", par_cite(plan, par_blame(loop->early_exit)));
    for (uint32_t i = plan->loop->number; i < plan->loop->end; i++)
        if (!check_part(plan, plan->model->parts[i]))
            return false;
    if (plan->is_fortran && !par_f_check_loop(plan))
        return false;
    if (loop->why_uncounted)
        return refuse_uncounted(plan);
    const zot_object *type = suif_bare_type(pyg_symbol_type(loop->header.index));
    if (suif_is_enumerated_type(type) || suif_type_size(type) > 64)
        return par_refuse(plan, "uncounted", "count with an ordinary integer",
                          "OpenMP cannot count with the type of '%s'",
                          pyg_sto_name(loop->header.index));
    const zot_object *pragma = find_loop_pragma(plan->loop->code);
    if (pragma)
        return par_refuse(plan, "pragma", "remove the pragma",
                          "a directive cannot stand with its '#pragma %s'",
                          pyg_pragma_text(pragma));
    return check_rounding(plan) && check_own_variables(plan);
}

bool par_runs_at_least_once(const suif_part *loop, const suif_facts *facts)
{
    return suif_proves_at_most(loop->model->algebra, facts, loop->as_loop.first,
                               loop->as_loop.last);
}

bool par_is_unconditional(const suif_part *part, const suif_part *loop)
{
    for (; part != loop; part = part->parent)
        if (part->may_be_skipped || part->loop != loop || part->parent->kind == SUIF_PART_BRANCH)
            return false;
    return true;
}

void par_need_rewriting(par_plan *plan, const char *why)
{
    plan->rewriting = plan->rewriting ? plan->rewriting : why;
}

void par_need_an_iteration(par_plan *plan)
{
    if (par_runs_at_least_once(plan->loop, plan->loop->facts))
        return;
    plan->needs_an_iteration = plan->needs_new_header = true;
    par_need_rewriting(plan, "it must be passed over when it has no iterations");
}

/* Each thread evaluates the limits for itself, among its copies, while others may have begun. */
static bool is_steady(const par_plan *plan, const zot_object *limit)
{
    if (!pyg_is_instruction(limit))
        return true;
    if (suif_effects(plan->job->file_set, limit) & SUIF_SIDE_EFFECTS)
        return false;
    for (const zot_object *part = limit; part;
         part =
             (analysis_is_unevaluated(part) ? zot_walk_skip : zot_walk_next)(limit, NULL, part)) {
        if (!pyg_is_instruction(part) || analysis_is_unevaluated(part))
            continue;
        const zot_object *variable = par_variable_read_by(part);
        if (variable && (variable == plan->loop->as_loop.header.index ||
                         par_find_copy(plan, variable) || suif_is_local_to(variable, plan->loop)))
            return false;
        if (find_writer(plan, part))
            return false;
    }
    return true;
}

/* OpenMP converts the limit to the type of the index. If the loop runs at all, that loses nothing.
 */
static bool may_lose_limit(const suif_counter *header)
{
    const zot_object *own = suif_bare_type(pyg_symbol_type(header->index));
    const zot_object *common = suif_bare_type(pyg_instruction_type(header->upper));
    bool rises = header->comparison == SUIF_FOR_COMPARISON_LESS ||
                 header->comparison == SUIF_FOR_COMPARISON_LESS_EQUAL;
    return suif_type_size(own) < suif_type_size(common) && (suif_type_is_signed(common) || !rises);
}

const suif_sym *par_index_at(const suif_part *loop, const suif_sym *count)
{
    return suif_sym_substitute(loop->model->algebra, loop->as_loop.index, loop->as_loop.counter,
                               count);
}

/* From the first value of the index to a step beyond its limit. */
static const suif_sym *span_of(const suif_part *loop)
{
    suif_algebra *algebra = loop->model->algebra;
    return suif_sym_subtract(algebra,
                             par_index_at(loop, suif_sym_scale(algebra, loop->as_loop.last, 1, 2)),
                             par_index_at(loop, loop->as_loop.first));
}

static bool span_fits(const suif_part *loop, const zot_object *type)
{
    suif_algebra *algebra = loop->model->algebra;
    int64_t bits = suif_type_size(type) - suif_type_is_signed(type);
    int64_t most = ((int64_t)1 << (bits < 62 ? bits : 62)) - 1;
    const suif_sym *span = span_of(loop);
    return suif_proves_at_most(algebra, loop->facts, span, suif_sym_integer(algebra, most)) &&
           suif_proves_at_most(algebra, loop->facts, suif_sym_integer(algebra, -most), span);
}

/* OpenMP counts the iterations in the type of the index. */
static bool may_miscount(const suif_part *loop, const zot_object *type)
{
    int64_t known = 0;
    return suif_is_integer_type(type) && suif_type_size(type) <= 32 &&
           (suif_type_size(type) < 32 || suif_sym_is_integer(span_of(loop), &known)) &&
           !span_fits(loop, type);
}

bool par_plan_header(par_plan *plan)
{
    const suif_counter *header = &plan->loop->as_loop.header;
    const zot_object *type = suif_bare_type(pyg_symbol_type(header->index));
    if (may_miscount(plan->loop, type))
        return par_refuse(plan, "uncounted", "give it a wider index",
                          "the distance between its limits may not fit the type of its index");
    sty_int step = {0};
    if (header->step && !suif_evaluate_integer(header->step, &step) &&
        (header->comparison == SUIF_FOR_COMPARISON_NOT_EQUAL || !is_steady(plan, header->step)))
        return par_refuse(plan, "uncounted", "give it a constant step",
                          "its step cannot be had before it starts");
    if (!par_is_canonical(plan->loop->code, header) || !is_steady(plan, header->lower) ||
        !is_steady(plan, header->upper)) {
        plan->needs_new_header = true;
        par_need_rewriting(plan, "its header is not of the form that OpenMP needs");
    }
    if (par_find_copy(plan, header->index) || may_lose_limit(header))
        par_need_an_iteration(plan);
    /* With no iteration, the last value is the first. */
    bool may_be_empty =
        !plan->needs_an_iteration && !par_runs_at_least_once(plan->loop, plan->loop->facts);
    for (size_t i = 0; i < plan->copies.count; i++) {
        par_copy *copy = &plan->copies.items[i];
        copy->needs_first_value |= copy->needs_last_value && may_be_empty;
    }

    return true;
}

/* A second version would have a second static variable. */
static bool can_be_copied(const zot_object *loop)
{
    ZOT_EACH (symbol, loop, &pyg_symbol_class)
        if (pyg_is_procedure_symbol(symbol) ||
            (pyg_is_variable(symbol) && pyg_variable_definition(symbol)))
            return false;
    return true;
}

bool par_plan_versions(par_plan *plan)
{
    bool can_copy = !plan->test || can_be_copied(plan->loop->code);
    if (plan->is_fortran && plan->test) {
        if (plan->needs_serial_version && par_f_has_names(plan->loop->code))
            return par_refuse(plan, "private", "write it without them",
                              "it needs a serial version too, but has labels or named constructs");
        can_copy = plan->needs_serial_version;
    }
    if (plan->test && plan->needs_serial_version) {
        if (!can_copy)
            return par_refuse(plan, "private", "declare them before the loop",
                              "it needs a serial version too, but declares static variables or "
                              "procedures");
        par_need_rewriting(plan, "it needs a serial version too");
    }
    if (plan->rewriting && !plan->job->may_rewrite)
        return par_refuse(plan, "rewriting", "write out the whole program rather than a patch",
                          "it could run in parallel, but a directive is not enough: %s",
                          plan->rewriting);
    plan->needs_serial_version = plan->test && can_copy && plan->job->may_rewrite;
    if (plan->needs_serial_version)
        par_need_rewriting(plan, "it has been given a serial version too");
    return true;
}
