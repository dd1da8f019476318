/* From a plan to a pipeline: every name is looked up and every value checked before any file is
 * touched. */
#include "framework.h"

#include <sty/spelling.h>

static bool report_unknown_pass(const suif_session *session, const char *name)
{
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < session->passes.count; i++)
        if (session->passes.items[i]->kind == SUIF_TRANSFORM)
            sty_guess_consider(&guess, session->passes.items[i]->name);
    return sty_error(session->doc, STY_NOWHERE, "unknown pass '%s'%s", name,
                     guess.best ? sty_guess_hint(&guess) : "; see 'suif list passes'");
}

static bool add_pass(suif_pipeline *pipeline, const char *name)
{
    const suif_pass *pass = suif_find_pass(pipeline->session, name);
    if (!pass)
        return report_unknown_pass(pipeline->session, name);
    bool reads = pass->kind == SUIF_FRONT_END;
    STY_NEED(pipeline->doc, pass->kind == SUIF_TRANSFORM, STY_NOWHERE,
             "'%s' is a %s end, not a transformation; choose it with %s %s", name,
             reads ? "front" : "back", reads ? "--from" : "--to", pass->format);
    STY_NEED(pipeline->doc, !(pass->program && pipeline->plan.only), STY_NOWHERE,
             "pass '%s' works on the whole program, so it cannot be run with --only", name);
    STY_PUSH(&pipeline->runs, (suif_run){.pipeline = pipeline, .pass = pass});
    return true;
}

static bool add_passes(suif_pipeline *pipeline, const char *list)
{
    sty_lexicon *lexicon = zot_lexicon(pipeline->session->context);
    for (const char *rest = list;; rest++) {
        size_t size = strcspn(rest, ",");
        STY_NEED(pipeline->doc, size > 0, STY_NOWHERE,
                 "a name is missing in the list of passes '%s'", list);
        if (!add_pass(pipeline, sty_intern_bytes(lexicon, rest, size)))
            return false;
        rest += size;
        if (!*rest)
            return true;
    }
}

static bool choose_end(suif_run *run, suif_pass_kind kind, const char *format, const char *path)
{
    if (path)
        run->pass = framework_choose_end(run->pipeline->session, kind, format, path);
    return !path || run->pass;
}

static bool resolve(suif_pipeline *pipeline)
{
    const suif_plan *plan = &pipeline->plan;
    for (const char *const *list = plan->passes; list && *list; list++)
        if (!add_passes(pipeline, *list))
            return false;
    STY_NEED(pipeline->doc, !plan->only || pipeline->runs.count > 0, STY_NOWHERE,
             "--only confines passes, and none is given; to see one definition, use 'suif dump'");
    if (!choose_end(&pipeline->front, SUIF_FRONT_END, plan->from, plan->input) ||
        !choose_end(&pipeline->back, SUIF_BACK_END, plan->to, plan->output))
        return false;
    for (const char *const *setting = plan->settings; setting && *setting; setting++)
        if (!framework_apply_setting(pipeline, *setting))
            return false;
    return framework_check_order(pipeline);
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
    sty_output_abandon(pipeline->output);
    framework_close_remarks(pipeline, false);
    framework_release_run(&pipeline->front);
    framework_release_run(&pipeline->back);
    for (size_t i = 0; i < pipeline->runs.count; i++)
        framework_release_run(&pipeline->runs.items[i]);
    STY_RELEASE(&pipeline->runs);
    sty_map_release(&pipeline->unverified);
    sty_free(pipeline);
}

const suif_pass *suif_pipeline_front_end(const suif_pipeline *pipeline)
{
    return pipeline->front.pass;
}
