/* suif link: a pipeline with several inputs and no passes. */
#include "driver.h"

static const sty_option options[] = {
    STY_OPTION(OPTION_OUTPUT, "-o", "--output", "FILE",
               "where the program goes; DIR/ for a file a source"),
    STY_OPTION(OPTION_TO, "--to", NULL, "KIND", "the kind of the output, where no extension tells"),
};

static driver_status link_files(driver_call *call)
{
    if (call->plan.to && !call->plan.output)
        call->plan.output = "-";
    if (!STY_WANT(call->doc, call->plan.output, STY_NOWHERE, "'link' needs an output; give -o") ||
        !driver_plan(call))
        return DRIVER_MISUSE;
    return driver_outcome(suif_pipeline_run(call->pipeline));
}

const driver_command driver_link = {
    .name = "link",
    .operand = "FILE...",
    .summary = "make one program of several files",
    .details = "Merges the external symbols and the types of the files, which may be of any kinds "
               "that suif reads, and writes one program. A conflict is reported with both its "
               "places.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = link_files,
};
