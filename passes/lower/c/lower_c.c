/* The pass `lower-c`, and the property that it generates. */
#include "lowering.h"

#include <passes/builtin.h>
#include <passes/effects.h>
#include <passes/forms.h>
#include <passes/property.h>

static void lower_procedure(lc_state *l, zot_object *procedure)
{
    lc_survey survey = lc_survey_of(procedure);
    bool needs_lowering = survey.has_c || lc_promotes_parameters(l, procedure);
    if (survey.obstacle && needs_lowering) {
        suif_skip(l->run, survey.obstacle,
                  "'%s' is not lowered: a structure or union of variable size has bit-fields that "
                  "are not packed, or is used as a value",
                  pyg_sto_name(pyg_definition_symbol(procedure)));
        return;
    }
    l->has_variable_arrays = survey.has_variable_arrays;
    if (needs_lowering)
        lc_procedure(l, procedure);
    if (needs_lowering && survey.has_variable_arrays)
        lc_fix_types(l, procedure);
    lc_finish_main(l, procedure);
}

bool suif_lower_c(suif_run *run, zot_object *definition)
{
    zot_object *file_set = zot_root(definition);
    zot_context *context = zot_context_of(definition);
    lc_state l = {.run = run,
                  .context = context,
                  .file_set = file_set,
                  .definition = definition,
                  .int_type = suif_c_type(file_set, SUIF_TYPE_INT),
                  .size_type = suif_c_type(file_set, SUIF_TYPE_SIZE),
                  .void_type = suif_c_type(file_set, SUIF_TYPE_VOID),
                  .temporary_name = sty_intern(zot_lexicon(context), "tmp"),
                  .at = zot_position(definition)};
    if (pyg_is_procedure(definition)) {
        lower_procedure(&l, definition);
    } else {
        l.frame.table = pyg_table_at(definition);
        lc_lower_static(&l, definition);
    }
    for (size_t i = 0; i < l.notes.count; i++)
        zot_discard(l.notes.items[i]);
    STY_RELEASE(&l.notes);
    STY_RELEASE(&l.scraps);
    sty_map_release(&l.bounds);
    sty_map_release(&l.bit_fields);
    sty_map_release(&l.assignable);
    sty_pool_release(&l.pool);
    return !l.failed;
}

static bool breaks_no_c(const suif_property *property, const zot_object *object)
{
    (void)property;
    return lc_breaks_no_c(object);
}

static const suif_property no_c = {
    .name = "no_c",
    .help = "Code and initializers have nothing of the C dialect but its types, symbols and "
            "annotations, assembly, builtins that Standard SUIF has no class for, and the "
            "declarations of variable arrays and of what has an asm name or an attribute.",
    .is_broken_by = breaks_no_c,
};

static const suif_pass lower_c = {
    .name = "lower-c",
    .help = "Lowers the C dialect to the statement form of Standard SUIF.",
    .needs = "no_fortran",
    .preserves = "no_cfg no_instruction_lists no_phi laid_out no_generic_objects",
    .generates = "no_c",
    .procedure = suif_lower_c,
    .variable = suif_lower_c,
    .spares = suif_spare_directives,
};

bool suif_register_lower_c(suif_session *session)
{
    return suif_add_property(session, &no_c) && suif_add_pass(session, &lower_c) &&
           suif_add_pass(session, &lc_layout_pass);
}
