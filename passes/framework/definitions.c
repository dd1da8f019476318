/* The memory model of one definition at a time. A definition that was in its file is loaded for
 * the call and unloaded after it, so a run holds one body however many there are. */
#include "framework.h"

#include <sty/spelling.h>
#include <zot/file.h>

bool framework_find_definitions(const zot_object *file_set, const char *name, zot_objects *into)
{
    zot_objects all = {0};
    pyg_collect_definitions(file_set, &all);
    size_t before = into->count;
    for (size_t i = 0; i < all.count; i++)
        if (strcmp(pyg_sto_name(pyg_definition_symbol(all.items[i])), name) == 0)
            STY_PUSH(into, all.items[i]);
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; into->count == before && i < all.count; i++)
        sty_guess_consider(&guess, pyg_sto_name(pyg_definition_symbol(all.items[i])));
    STY_RELEASE(&all);
    return STY_WANT(zot_therapist(zot_context_of(file_set)), into->count > before, STY_NOWHERE,
                    "the program does not define '%s'%s", name, sty_guess_hint(&guess));
}

static bool process(suif_run *run, zot_object *definition, bool keep_loaded)
{
    bool (*handler)(suif_run *, zot_object *) = NULL;
    if (pyg_is_procedure(definition))
        handler = run->pass->procedure;
    else if (pyg_is_variable_definition(definition))
        handler = run->pass->variable;
    /* The pass may have removed this definition on its way here. */
    if (!handler || !zot_owner(definition) || pyg_definition_is_system(definition))
        return true;
    bool was_loaded = zot_is_loaded(definition);
    size_t errors = sty_error_count(run->pipeline->doc);
    if (!framework_admit(run->pipeline, definition) || !handler(run, definition) ||
        sty_error_count(run->pipeline->doc) > errors)
        return false;
    return was_loaded || keep_loaded || !zot_owner(definition) || zot_unload(definition);
}

bool framework_each_definition(suif_run *run, bool keep_loaded)
{
    const suif_pass *pass = run->pass;
    if (pass->begin && !pass->begin(run, run->file_set))
        return false;
    zot_objects definitions = {0};
    bool succeeded = true;
    if (suif_run_is_confined(run))
        succeeded =
            framework_find_definitions(run->file_set, run->pipeline->plan.only, &definitions);
    else
        pyg_collect_definitions(run->file_set, &definitions);
    for (size_t i = 0; succeeded && i < definitions.count; i++)
        succeeded = process(run, definitions.items[i], keep_loaded);
    STY_RELEASE(&definitions);
    return succeeded && (!pass->end || pass->end(run, run->file_set));
}
