/* The memory model of one definition at a time. A definition that was in its file is loaded for
 * the call and unloaded after it, so a run holds one body however many there are, or one a thread.
 */
#include "framework.h"

#include <sty/spelling.h>
#include <zot/file.h>
#include <zot/sweep.h>
#include <zot/verify.h>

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

typedef bool handler(suif_run *run, zot_object *definition);

typedef struct tour {
    suif_run *run;
    bool keep_loaded;
} tour;

/* NULL if the pass is not for this definition. */
static handler *handler_for(const suif_pass *pass, const zot_object *definition)
{
    /* The pass may have removed the definition on its way here. */
    if (!zot_owner(definition) || pyg_definition_is_system(definition))
        return NULL;
    if (pyg_is_procedure(definition))
        return pass->procedure;
    return pyg_is_variable_definition(definition) ? pass->variable : NULL;
}

static bool call_pass(handler *handle, suif_run *run, zot_object *subject)
{
    bool may_spare = run->pass->spares && run->pass->spares != run->pipeline->spares_nothing;
    const char *reason = may_spare && pyg_is_procedure(subject) ? run->pass->spares(subject) : NULL;
    if (reason) {
        suif_skip(run, subject, "'%s' is left as it is: %s",
                  pyg_sto_name(pyg_definition_symbol(subject)), reason);
        return true;
    }
    bool succeeded = handle(run, subject);
    framework_drop_analyses(run);
    return succeeded;
}

static bool visit(void *data, zot_object *definition)
{
    const tour *all = data;
    suif_run *run = all->run;
    handler *handle = handler_for(run->pass, definition);
    if (!handle)
        return true;
    bool was_loaded = zot_is_loaded(definition);
    size_t errors = sty_error_count(run->pipeline->doc);
    if (!framework_admit(run->pipeline, definition) || !call_pass(handle, run, definition) ||
        sty_error_count(run->pipeline->doc) > errors)
        return false;
    return was_loaded || all->keep_loaded || !zot_owner(definition) || zot_unload(definition);
}

/* The pass gets a copy of the run, which turns what it is told into a record. */
static bool attempt(void *data, zot_object *definition, sty_ion *record)
{
    suif_run run = *((const tour *)data)->run;
    run.record = record;
    handler *handle = handler_for(run.pass, definition);
    bool is_due = sty_map_find(&run.pipeline->unverified, definition);
    return handle && (!is_due || zot_verify(definition)) && call_pass(handle, &run, definition);
}

static void accept_attempt(void *data, zot_object *definition, const char *record, size_t size)
{
    suif_run *run = ((const tour *)data)->run;
    sty_map_remove(&run->pipeline->unverified, definition);
    framework_replay(run, record, size);
}

static bool choose_definitions(const suif_run *run, zot_objects *chosen)
{
    if (!suif_run_is_confined(run))
        pyg_collect_definitions(run->file_set, chosen);
    else if (!framework_find_definitions(run->file_set, run->pipeline->plan.only, chosen))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < chosen->count; i++)
        if (handler_for(run->pass, chosen->items[i]))
            chosen->items[kept++] = chosen->items[i];
    chosen->count = kept;
    return true;
}

bool framework_each_definition(suif_run *run, bool keep_loaded)
{
    const suif_pass *pass = run->pass;
    if (pass->begin && !call_pass(pass->begin, run, run->file_set))
        return false;
    unsigned threads =
        pass->state_size == 0 || pass->is_thread_safe ? run->pipeline->plan.threads : 1;
    /* Workers can change only what is not loaded, which a later pass may want them to. */
    tour all = {run, keep_loaded && threads < 2};
    zot_sweep sweep = {&run->definitions, threads, &all, visit, attempt, accept_attempt};
    return choose_definitions(run, &run->definitions) && zot_run_sweep(&sweep) &&
           (!pass->end || pass->end(run, run->file_set));
}
