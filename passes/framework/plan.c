/* From a plan to a pipeline: every name is looked up and every value checked before any file is
 * opened. */
#include "requirements.h"
#include "watch.h"

#include <sty/spelling.h>
#include <sys/stat.h>

const suif_pass *framework_find_transformation(const suif_session *session, const char *name,
                                               sty_position where)
{
    const suif_pass *pass = suif_find_pass(session, name);
    if (pass && pass->kind == SUIF_TRANSFORM)
        return pass;
    if (pass) {
        bool reads = pass->kind == SUIF_FRONT_END;
        sty_error(session->doc, where,
                  "'%s' is a %s end, not a transformation; choose it with %s %s", name,
                  reads ? "front" : "back", reads ? "--from" : "--to", pass->format);
        return NULL;
    }
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < session->passes.count; i++)
        if (session->passes.items[i]->kind == SUIF_TRANSFORM)
            sty_guess_consider(&guess, session->passes.items[i]->name);
    sty_error(session->doc, where, "unknown pass '%s'%s", name,
              guess.best ? sty_guess_hint(&guess) : "; see 'suif list passes'");
    return NULL;
}

static bool add_step(suif_pipeline *pipeline, const suif_run *step)
{
    STY_NEED(pipeline->doc, !(step->pass->program && pipeline->plan.only), step->where,
             "pass '%s' works on the whole program, so it cannot be run with --only",
             step->pass->name);
    suif_run run = {.pipeline = pipeline, .pass = step->pass, .where = step->where};
    for (size_t i = 0; i < step->settings.count; i++)
        STY_PUSH(&run.settings, step->settings.items[i]);
    STY_PUSH(&pipeline->runs, run);
    return true;
}

static bool add_recipe(suif_pipeline *pipeline, const framework_recipe *recipe)
{
    for (size_t i = 0; i < recipe->steps.count; i++)
        if (!add_step(pipeline, &recipe->steps.items[i]))
            return false;
    return true;
}

static bool add_pass(suif_pipeline *pipeline, const char *name)
{
    const suif_session *session = pipeline->session;
    for (size_t i = 0; i < session->recipes.count; i++)
        if (session->recipes.items[i].name == name)
            return add_recipe(pipeline, &session->recipes.items[i]);
    const suif_pass *pass = framework_find_transformation(session, name, STY_NOWHERE);
    return pass && add_step(pipeline, &(suif_run){.pass = pass});
}

static bool add_requirement(suif_pipeline *pipeline, const char *name)
{
    const suif_session *session = pipeline->session;
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < session->properties.count; i++)
        sty_guess_consider(&guess, session->properties.items[i]->name);
    STY_NEED(pipeline->doc, suif_find_property(session, name), STY_NOWHERE,
             "unknown property '%s'%s", name,
             guess.best ? sty_guess_hint(&guess) : "; see 'suif list properties'");
    const char *needs = pipeline->result.needs;
    pipeline->result.needs = framework_keep(session, sty_format("%s %s", needs ? needs : "", name));
    return true;
}

/* Hands each name, interned, to `take`. A list is names joined by commas. */
static bool take_names(suif_pipeline *pipeline, const char *const *lists, const char *what,
                       bool (*take)(suif_pipeline *pipeline, const char *name))
{
    sty_lexicon *lexicon = zot_lexicon(pipeline->session->context);
    for (; lists && *lists; lists++) {
        for (const char *rest = *lists; rest;) {
            size_t size = strcspn(rest, ",");
            STY_NEED(pipeline->doc, size > 0, STY_NOWHERE,
                     "a name is missing in the list of %s '%s'", what, *lists);
            if (!take(pipeline, sty_intern_bytes(lexicon, rest, size)))
                return false;
            rest = rest[size] ? rest + size + 1 : NULL;
        }
    }
    return true;
}

/* Whether both paths are given, and one regular file, or one name that is not a file yet. */
static bool is_same_file(const char *path, const char *other)
{
    struct stat one, two;
    if (!path || !other)
        return false;
    if (stat(path, &one) != 0 || stat(other, &two) != 0)
        return strcmp(path, other) == 0;
    return S_ISREG(one.st_mode) && one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

/* `what` goes to the file, which may be NULL. */
static bool check_side_file(const suif_pipeline *pipeline, const char *what, const char *path)
{
    const suif_plan *plan = &pipeline->plan;
    bool hits_input = is_same_file(path, plan->compile_commands);
    const char *input;
    for (size_t i = 0; (input = framework_input_at(plan, i)); i++)
        hits_input |= is_same_file(path, input) && strcmp(input, "-") != 0;
    return STY_WANT(pipeline->doc, !hits_input && !is_same_file(path, plan->output), STY_NOWHERE,
                    "the %s cannot go to '%s', which is the %s", what, path,
                    hits_input ? "input" : "output");
}

static bool check_side_files(const suif_pipeline *pipeline)
{
    const suif_plan *plan = &pipeline->plan;
    return check_side_file(pipeline, "remarks", plan->remarks) &&
           check_side_file(pipeline, "report", plan->report) &&
           STY_WANT(pipeline->doc, !is_same_file(plan->report, plan->remarks), STY_NOWHERE,
                    "the report and the remarks cannot both go to '%s'", plan->report) &&
           STY_WANT(pipeline->doc,
                    !plan->report || !framework_is_named_as_input(pipeline->session, plan->report),
                    STY_NOWHERE, "the report is HTML, and '%s' is named as a program",
                    plan->report);
}

static bool choose_back_end(suif_pipeline *pipeline)
{
    const char *path = pipeline->plan.output, *format = pipeline->plan.to;
    if (!path)
        return true;
    bool is_folder = framework_is_folder(path);
    const suif_pass *pass = pipeline->back.pass = framework_choose_end(
        pipeline->session, SUIF_BACK_END, is_folder && !format ? "c" : format, path);
    return pass && STY_WANT(pipeline->doc, !is_folder || pass->write_file, STY_NOWHERE,
                            "the kind '%s' is one file, and cannot fill the folder '%s'",
                            pass->format, path);
}

/* The plan's come last, so that the user's can undo those of a pass. */
static void gather_preprocessor_arguments(suif_pipeline *pipeline)
{
    for (size_t i = 0; i < pipeline->runs.count; i++)
        if (pipeline->runs.items[i].pass->preprocessor_argument)
            STY_PUSH(&pipeline->preprocessor, pipeline->runs.items[i].pass->preprocessor_argument);
    for (const char *const *word = pipeline->plan.preprocessor; word && *word; word++)
        STY_PUSH(&pipeline->preprocessor, *word);
    STY_PUSH(&pipeline->preprocessor, NULL);
    pipeline->plan.preprocessor = pipeline->preprocessor.items;
}

static bool resolve(suif_pipeline *pipeline)
{
    const suif_plan *plan = &pipeline->plan;
    if (!take_names(pipeline, plan->passes, "passes", add_pass))
        return false;
    gather_preprocessor_arguments(pipeline);
    framework_enlist_suppliers(pipeline);
    STY_NEED(pipeline->doc, !plan->only || pipeline->runs.count > 0 || plan->adds_passes,
             STY_NOWHERE,
             "--only confines passes, and none is given; to see one definition, use 'suif dump'");
    if (!framework_choose_fronts(pipeline) || !choose_back_end(pipeline))
        return false;
    pipeline->result =
        pipeline->back.pass ? *pipeline->back.pass : (suif_pass){.kind = SUIF_BACK_END};
    if (framework_is_folder(plan->output) && !plan->to)
        framework_enlist_languages(pipeline);
    for (const char *const *setting = plan->settings; setting && *setting; setting++)
        if (!framework_apply_setting(pipeline, *setting))
            return false;
    return take_names(pipeline, plan->required, "properties", add_requirement) &&
           take_names(pipeline, plan->print_after, "passes", framework_watch) &&
           check_side_files(pipeline) && framework_check_order(pipeline);
}

suif_pipeline *suif_pipeline_new(suif_session *session, const suif_plan *plan)
{
    suif_pipeline *pipeline = sty_alloc(sizeof *pipeline);
    *pipeline = (suif_pipeline){
        .session = session,
        .doc = session->doc,
        .plan = *plan,
        .front.pipeline = pipeline,
        .back.pipeline = pipeline,
        .started = framework_now(),
    };
    if (resolve(pipeline))
        return pipeline;
    suif_pipeline_free(pipeline);
    return NULL;
}

void suif_pipeline_free(suif_pipeline *pipeline)
{
    if (!pipeline)
        return;
    framework_forget_pipeline(pipeline);
    sty_output_abandon(pipeline->output);
    framework_close_remarks(pipeline, false);
    framework_settle_outputs(pipeline, false);
    framework_abandon_report(pipeline);
    framework_release_run(&pipeline->front);
    framework_release_run(&pipeline->back);
    for (size_t i = 0; i < pipeline->other_fronts.count; i++)
        framework_release_run(&pipeline->other_fronts.items[i]);
    STY_RELEASE(&pipeline->other_fronts);
    for (size_t i = 0; i < pipeline->other_backs.count; i++)
        framework_release_run(&pipeline->other_backs.items[i]);
    STY_RELEASE(&pipeline->other_backs);
    for (size_t i = 0; i < pipeline->runs.count; i++)
        framework_release_run(&pipeline->runs.items[i]);
    STY_RELEASE(&pipeline->runs);
    for (size_t i = 0; i < pipeline->suppliers.count; i++)
        framework_release_run(&pipeline->suppliers.items[i]);
    STY_RELEASE(&pipeline->suppliers);
    STY_RELEASE(&pipeline->watched);
    STY_RELEASE(&pipeline->preprocessor);
    STY_RELEASE(&pipeline->times);
    sty_map_release(&pipeline->unverified);
    sty_free(pipeline);
}

const suif_pass *suif_pipeline_front_end(const suif_pipeline *pipeline)
{
    return pipeline->front.pass;
}
