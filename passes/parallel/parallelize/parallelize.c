/* parallelize: the outermost loops that may run on several threads get an OpenMP directive.
 *
 * Every loop of the program is decided before any is changed, as the study describes the program as
 * it was. Needs nothing, but finds most in code that has not been lowered. */
#include "plan.h"

#include <analysis/fortran.h>
#include <passes/builtin.h>
#include <passes/effects.h>
#include <passes/marks.h>
#include <passes/remark.h>
#include <pyg/program.h>
#include <suif/shapes.h>
#include <zot/walk.h>

typedef STY_VECTOR(par_plan) plan_list;

static void release_plan(par_plan *plan)
{
    for (size_t i = 0; i < plan->copies.count; i++) {
        zot_discard(plan->copies.items[i].first);
        zot_discard(plan->copies.items[i].count);
        zot_discard(plan->copies.items[i].gain);
    }
    zot_discard(plan->entry_test);
    zot_discard(plan->test);
    STY_RELEASE(&plan->copies);
    STY_RELEASE(&plan->tested);
    sty_pool_release(&plan->pool);
}

/* How far a plan gets. */
typedef enum standing { ILLEGAL, UNPROFITABLE, UNWRITABLE, CHOSEN } standing;

static standing make_plan(par_plan *plan, const par_job *job, const suif_part *loop, bool assumes)
{
    *plan = (par_plan){.job = job,
                       .model = loop->model,
                       .loop = loop,
                       .assumes = assumes,
                       .is_fortran = analysis_is_fortran(loop->code),
                       .copied_elements = suif_sym_integer(loop->model->algebra, 0)};
    if (!par_check_control(plan) || (assumes && !par_require_entry(plan)) ||
        !par_plan_scalars(plan) || !par_plan_memory(plan) || !par_plan_header(plan))
        return ILLEGAL;
    if (!par_check_profit(plan))
        return UNPROFITABLE;
    par_join_tests(plan);
    if (!par_plan_versions(plan))
        return UNWRITABLE;
    par_plan_count(plan);
    return CHOSEN;
}

/* Whether a limit or pointer that is in memory may be to blame. */
static bool may_gain_by_assuming(const par_plan *refused)
{
    static const char *const causes[] = {"uncounted", "alias", "dependence"};
    for (size_t i = 0; i < STY_COUNT(causes); i++)
        if (strcmp(refused->cause, causes[i]) == 0)
            return true;
    return false;
}

/* Whether the loop is to be parallel. Its plan is then the last of the list. */
static bool decide(const par_job *job, const suif_part *loop, plan_list *chosen)
{
    par_plan plans[2] = {0}, *plan = &plans[0];
    standing reached = make_plan(plan, job, loop, false);
    const suif_part *steady =
        reached == ILLEGAL && may_gain_by_assuming(plan) ? suif_assume_steady(loop) : NULL;
    if (steady) {
        reached = make_plan(&plans[1], job, steady, true);
        plan = &plans[reached != ILLEGAL];
        release_plan(&plans[reached == ILLEGAL]);
    }
    if (reached == CHOSEN) {
        par_remark_success(plan);
        STY_PUSH(chosen, *plan);
        return true;
    }
    par_remark_refusal(plan, reached == UNPROFITABLE ? "unprofitable" : "serial");
    release_plan(plan);
    return false;
}

static void remark_nested(suif_run *run, const zot_object *loop, const zot_object *outer)
{
    uint32_t line = zot_position(outer).line;
    suif_remark_with(run, loop, "nested", SUIF_DETAILS({"outer_line", .number = line}),
                     "it is inside the parallel loop at line %u", line);
}

static void remark_serial(suif_run *run, const zot_object *loop, const char *cause,
                          const char *reason, const char *help)
{
    suif_remark_with(run, loop, "serial",
                     SUIF_DETAILS({"cause", .text = cause}, {"help", .text = help}), "%s; %s",
                     reason, help);
}

static void remark_spared(suif_run *run, const zot_object *loop)
{
    const zot_object *outer = loop;
    while (outer && !suif_is_shared_loop(outer))
        outer = zot_enclosing(outer, &suif_loop_class);
    if (outer == loop)
        suif_remark(run, loop, "parallel", "it has a directive already, which is not checked");
    else if (outer)
        remark_nested(run, loop, outer);
    else
        remark_serial(run, loop, "directive", "its procedure has directives of its own",
                      "remove them, or move the loop to another procedure");
}

/* The next object of the procedure's own code. */
static zot_object *walk_on(const zot_object *procedure, const zot_object *at)
{
    return (at != procedure && pyg_is_procedure(at) ? zot_walk_skip : zot_walk_next)(procedure,
                                                                                     NULL, at);
}

static void decide_procedure(const par_job *job, zot_object *procedure, plan_list *chosen)
{
    const suif_model *model = suif_model_of(job->study, procedure);
    const suif_part *outer = NULL;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind != SUIF_PART_LOOP)
            continue;
        if (outer && suif_part_holds(outer, part))
            remark_nested(job->run, part->code, outer->code);
        else if (!suif_is_marked(part->code))
            remark_serial(job->run, part->code, "unmarked", "it is outside the marked code",
                          "put !NESTOR$ SINGLE before it");
        else if (!suif_is_loop(part->code))
            remark_serial(job->run, part->code, "uncounted", "it is made of jumps",
                          "write it as a counted loop");
        else if (decide(job, part, chosen))
            outer = part;
    }
    for (const zot_object *at = procedure; at; at = walk_on(procedure, at))
        if (suif_is_loop(at) && !suif_part_of(model, at))
            remark_serial(job->run, at, "opaque",
                          "it is in code that is not run, or not understood",
                          "move it out of that code");
}

static bool may_loop(const zot_object *procedure)
{
    for (const zot_object *at = procedure; at; at = walk_on(procedure, at))
        if (suif_is_loop(at) || suif_is_label_location(at) || pyg_is_cfg_node(at))
            return true;
    return false;
}

static void decide_definition(const par_job *job, zot_object *definition, plan_list *chosen)
{
    if (suif_find_directive(definition)) {
        ZOT_EACH (loop, definition, &suif_loop_class)
            remark_spared(job->run, loop);
        return;
    }
    ZOT_EACH (procedure, definition, &pyg_procedure_class)
        if (may_loop(procedure))
            decide_procedure(job, procedure, chosen);
}

static bool may_rewrite(const suif_run *run)
{
    const char *choice = suif_option_string(run, "rewrite"), *format = suif_run_output_format(run);
    return strcmp(choice, "auto") == 0 ? strcmp(format, "patch") != 0 : strcmp(choice, "true") == 0;
}

static bool parallelize(suif_run *run, zot_object *file_set)
{
    par_job job = {.run = run,
                   .file_set = file_set,
                   .study = suif_study_new(run),
                   .min_work = suif_option_integer(run, "min-work"),
                   .may_reassociate = suif_option_boolean(run, "reassociate"),
                   .may_rewrite = may_rewrite(run)};
    zot_objects definitions = {0};
    plan_list chosen = {0};
    analysis_collect_procedures(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (!pyg_definition_is_system(definitions.items[i]))
            decide_definition(&job, definitions.items[i], &chosen);
    bool succeeded = true;
    for (size_t i = 0; i < chosen.count; i++) {
        succeeded = succeeded && par_carry_out(&chosen.items[i]);
        release_plan(&chosen.items[i]);
    }
    STY_RELEASE(&chosen);
    STY_RELEASE(&definitions);
    suif_study_free(job.study);
    return succeeded;
}

static const suif_option options[] = {
    {.name = "min-work",
     .type = SUIF_OPTION_INTEGER,
     .default_value = "50000",
     .help = "The statements and accesses that a loop must run for threads to pay; 0 takes every "
             "loop."},
    {.name = "reassociate",
     .type = SUIF_OPTION_BOOLEAN,
     .default_value = "false",
     .help = "Allow floating-point reductions, whose results may then change."},
    {.name = "rewrite",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "auto",
     .help = "Change code as well as adding directives; `auto` does unless the output is a patch.",
     .choices = "auto true false"},
    {0},
};

static const suif_pass pass = {
    .name = "parallelize",
    .help = "Gives OpenMP directives to the loops that may run on several threads, and says why "
            "others may not.",
    .options = options,
    .preserves = "no_cfg no_instruction_lists no_phi no_c single_return laid_out",
    .keeps_code = true,
    .program = parallelize,
};

bool suif_register_parallelize(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
