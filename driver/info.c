/* suif info: what a binary file holds. Other inputs are first stored in one. */
#include "driver.h"

#include <sty/file.h>
#include <unistd.h>
#include <zot/file.h>

static const sty_option options[] = {
    STY_OPTION(OPTION_BRIEF, "--brief", NULL, NULL,
               "show only what the directory says, and read no unit"),
};

static bool print(driver_call *call, const char *path)
{
    zot_context *context = suif_session_context(call->session);
    return call->is_brief ? zot_print_file_info(context, path, &call->out)
                          : zot_print_file_census(context, path, &call->out);
}

static bool convert_and_print(driver_call *call)
{
    zot_object *file_set = suif_pipeline_read(call->pipeline);
    int scratch = file_set ? sty_scratch_file(call->doc) : -1;
    if (scratch < 0)
        return false;
    const char *path = driver_keep(call, sty_format("/dev/fd/%d", scratch));
    bool printed = zot_write(file_set, path) && print(call, path);
    close(scratch);
    return printed;
}

static driver_status info(driver_call *call)
{
    if (!driver_plan(call))
        return DRIVER_MISUSE;
    if (*call->plan.more_inputs ||
        strcmp(suif_pipeline_front_end(call->pipeline)->format, "suif") != 0)
        return driver_outcome(convert_and_print(call));
    if (strcmp(call->operand, "-") == 0 && isatty(STDIN_FILENO))
        return driver_outcome(
            sty_error(call->doc, STY_NOWHERE, "will not read binary from a terminal"));
    return driver_outcome(print(call, call->operand));
}

const driver_command driver_info = {
    .name = "info",
    .operand = "FILE...",
    .summary = "show what an IR file holds, by unit and by class",
    .details = "Shows the version and dialects of a .suif file, its objects by class and its "
               "bytes by unit. A file of another kind is shown as it would be stored.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = info,
};
