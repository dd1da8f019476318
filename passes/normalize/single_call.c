/* single-call: a statement keeps the call that it makes last, and the others go before it. That
 * also leaves `setjmp` in the place where C allows it. */
#include "hoist.h"
#include "normalize.h"
#include "operands.h"

static void choose(void *data, zot_objects *parts)
{
    (void)data;
    size_t count = 0;
    for (size_t i = 0; i < parts->count; i++)
        if (normalize_is_call(parts->items[i]))
            parts->items[count++] = parts->items[i];
    parts->count = count ? count - 1 : 0;
}

static bool separate_calls(suif_run *run, zot_object *procedure)
{
    return normalize_hoist(run, procedure, &(normalize_policy){.choose = choose});
}

const suif_pass normalize_single_call_pass = {
    .name = "single-call",
    .help = "Leaves at most one call in each statement.",
    .needs = "no_fortran no_phi",
    .preserves = NORMALIZE_PRESERVED " single_assignment",
    .generates = "single_call",
    .procedure = separate_calls,
};
