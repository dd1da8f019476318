/* suif dump: a pipeline with no passes, whose back end is for people. */
#include "driver.h"

#include <strings.h>
#include <sty/spelling.h>

static const sty_option options[] = {
    {OPTION_FORMAT, "--format", NULL, "FORMAT",
     "text (the default), tree, bricks, json, yaml or html"},
    {OPTION_ONLY, "--only", NULL, "NAME", "show this definition, and decode no other"},
    {OPTION_OUTPUT, "-o", "--output", "FILE", "write to FILE instead of standard output"},
};

static bool check_format(sty_therapist *doc, const char *format)
{
    static const char *const formats[] = {"text", "tree", "bricks", "json", "yaml", "html"};
    sty_guess guess = {.wanted = format};
    for (size_t i = 0; i < STY_COUNT(formats); i++) {
        if (strcmp(formats[i], format) == 0)
            return true;
        sty_guess_consider(&guess, formats[i]);
    }
    return sty_error(doc, STY_NOWHERE,
                     "--format takes text, tree, bricks, json, yaml or html, not '%s'%s", format,
                     sty_guess_hint(&guess));
}

static bool names_page(const char *output)
{
    const char *dot = output ? strrchr(output, '.') : NULL;
    return dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0);
}

static driver_status dump(driver_call *call)
{
    suif_plan *plan = &call->plan;
    plan->to = call->format ? call->format : names_page(plan->output) ? "html" : "text";
    if (!plan->output)
        plan->output = "-";
    if (plan->only)
        STY_PUSH(&call->settings,
                 driver_keep(call, sty_format("%s.only=%s", plan->to, plan->only)));
    plan->only = NULL;
    if (!check_format(call->doc, plan->to) || !driver_plan(call))
        return DRIVER_MISUSE;
    return driver_outcome(suif_pipeline_run(call->pipeline));
}

const driver_command driver_dump = {
    .name = "dump",
    .operand = "FILE...",
    .summary = "show the IR of a program, or of one definition",
    .details = "Shows the IR of FILE, which may be of any kind that suif reads.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = dump,
};
