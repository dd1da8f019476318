/* single-assignment: an assignment within an expression goes before its statement. */
#include "hoist.h"
#include "normalize.h"
#include "operands.h"

static void choose(void *data, zot_objects *parts)
{
    (void)data;
    size_t count = 0;
    for (size_t i = 0; i < parts->count; i++)
        if (normalize_is_extra_assignment(parts->items[i]))
            parts->items[count++] = parts->items[i];
    parts->count = count;
}

static bool separate_assignments(suif_run *run, zot_object *procedure)
{
    return normalize_hoist(run, procedure, &(normalize_policy){.choose = choose});
}

const suif_pass normalize_single_assignment_pass = {
    .name = "single-assignment",
    .help = "Leaves at most one assignment in each statement, at its root.",
    .needs = "no_fortran no_phi",
    .preserves = NORMALIZE_PRESERVED " single_call",
    .generates = "single_assignment",
    .procedure = separate_assignments,
};
