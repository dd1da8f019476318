/* Collecting remarks. They wait in the pipeline until their pass ends. */
#include "pipeline.h"

bool suif_wants_remarks(const suif_run *run)
{
    if (run->hear)
        return true;
    const suif_plan *plan = &run->pipeline->plan;
    return !run->is_silent && (plan->explains || plan->remarks || plan->report);
}

__attribute__((format(printf, 5, 0))) static void collect(suif_run *run, sty_position where,
                                                          framework_remark remark,
                                                          const suif_detail *details,
                                                          const char *format, va_list arguments)
{
    suif_pipeline *pipeline = run->pipeline;
    sty_ion reason = {0};
    sty_vprint(&reason, format, arguments);
    remark.where = where;
    framework_word_remark(pipeline, &remark, sty_ion_text(&reason), details);
    sty_ion_release(&reason);
    framework_keep_remark(run, remark);
}

static sty_position position_of(const zot_object *object)
{
    return object ? zot_position(object) : STY_NOWHERE;
}

__attribute__((format(printf, 5, 0))) static void remark_on(suif_run *run, const zot_object *where,
                                                            const char *verdict,
                                                            const suif_detail *details,
                                                            const char *format, va_list arguments)
{
    if (run->hear) {
        sty_ion reason = {0};
        sty_vprint(&reason, format, arguments);
        run->hear(run->hearer_data, where, verdict, sty_ion_text(&reason));
        sty_ion_release(&reason);
    } else if (suif_wants_remarks(run)) {
        collect(run, position_of(where),
                (framework_remark){.pass = run->pass->name, .verdict = verdict}, details, format,
                arguments);
    }
}

void suif_remark(suif_run *run, const zot_object *where, const char *verdict, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark_on(run, where, verdict, NULL, format, arguments);
    va_end(arguments);
}

void suif_remark_with(suif_run *run, const zot_object *where, const char *verdict,
                      const suif_detail *details, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark_on(run, where, verdict, details, format, arguments);
    va_end(arguments);
}

void framework_remark_at(suif_run *run, sty_position where, const char *verdict, const char *format,
                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    collect(run, where, (framework_remark){.pass = run->pass->name, .verdict = verdict}, NULL,
            format, arguments);
    va_end(arguments);
}

void suif_skip(suif_run *run, const zot_object *where, const char *format, ...)
{
    if (run->is_silent)
        return;
    va_list arguments;
    va_start(arguments, format);
    collect(run, position_of(where),
            (framework_remark){.pass = run->pass->name, .verdict = "skipped", .is_skip = true},
            NULL, format, arguments);
    va_end(arguments);
}

void framework_publish_remarks(suif_pipeline *pipeline)
{
    for (size_t i = 0; i < pipeline->remarks.count; i++)
        framework_put_remark(pipeline, &pipeline->remarks.items[i]);
    STY_RELEASE(&pipeline->remarks);
}
