/* suif info: what the directory of a binary file says. Other inputs are first stored in one. */
#include "driver.h"

#include <sty/file.h>
#include <unistd.h>
#include <zot/file.h>

static bool convert_and_print(driver_call *call)
{
    zot_object *file_set = suif_pipeline_read(call->pipeline);
    int scratch = file_set ? sty_scratch_file(call->doc) : -1;
    if (scratch < 0)
        return false;
    const char *path = driver_keep(call, sty_format("/dev/fd/%d", scratch));
    bool printed = zot_write(file_set, path) &&
                   zot_print_file_info(zot_context_of(file_set), path, &call->out);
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
    zot_context *context = suif_session_context(call->session);
    return driver_outcome(zot_print_file_info(context, call->operand, &call->out));
}

const driver_command driver_info = {
    .name = "info",
    .operand = "FILE...",
    .summary = "show the directory of an IR file",
    .details = "Shows the version, dialects, classes and units of a .suif file, from its directory "
               "alone. A file of another kind is shown as it would be stored.",
    .reads_program = true,
    .run = info,
};
