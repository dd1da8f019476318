/* suif verify: says nothing of a sound program. */
#include "driver.h"

#include <passes/property.h>

static driver_status verify(driver_call *call)
{
    if (!driver_plan(call))
        return DRIVER_MISUSE;
    const zot_object *file_set = suif_pipeline_read(call->pipeline);
    return driver_outcome(file_set && suif_verify(call->session, file_set));
}

const driver_command driver_verify = {
    .name = "verify",
    .operand = "FILE...",
    .summary = "load and check everything",
    .details = "Loads all of FILE, and checks its checksums, its objects and the dialect "
               "properties that it claims. Prints nothing if all is well.",
    .reads_program = true,
    .run = verify,
};
