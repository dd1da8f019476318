/* The memory model of one definition at a time. A definition that was in its file is loaded for
 * the call and unloaded after it, so a run holds one body however many there are, or one a thread.
 */
#include "pipeline.h"

#include <passes/naming.h>
#include <zot/file.h>
#include <zot/sweep.h>
#include <zot/verify.h>

typedef bool handler(suif_run *run, zot_object *definition);

typedef struct tour {
    suif_run *run;
    bool keep_loaded;
    size_t followers; /* how many of the next runs are fused with it */
    size_t passed;    /* how many of its definitions have had their turn */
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

/* `cleared` is a `spares` that is known to find nothing in the subject, or NULL. */
static bool call_pass(handler *handle, suif_run *run, zot_object *subject,
                      const char *(*cleared)(const zot_object *procedure))
{
    framework_turn before = framework_take_turn(framework_turn_of(run, subject));
    bool may_spare = run->pass->spares && run->pass->spares != cleared;
    const char *reason = may_spare && pyg_is_procedure(subject) ? run->pass->spares(subject) : NULL;
    if (reason)
        suif_skip(run, subject, "'%s' is left as it is: %s",
                  pyg_sto_name(pyg_definition_symbol(subject)), reason);
    bool succeeded = reason || handle(run, subject);
    framework_drop_analyses(run);
    framework_take_turn(before);
    return succeeded;
}

/* Gives their turn to the definitions before this one, or with NULL to all that are left. */
static void catch_up(tour *all, const zot_object *definition)
{
    const zot_objects *definitions = &all->run->definitions;
    while (all->passed < definitions->count && definitions->items[all->passed++] != definition)
        framework_replay_early(all->run, definitions->items[all->passed - 1]);
}

static bool visit(void *data, zot_object *definition)
{
    tour *all = data;
    suif_run *run = all->run;
    /* An attempt that was given up has left its turn behind. */
    framework_take_turn(framework_turn_of(run, NULL));
    catch_up(all, definition);
    handler *handle = handler_for(run->pass, definition);
    if (!handle)
        return true;
    bool was_loaded = zot_is_loaded(definition);
    size_t errors = sty_error_count(run->pipeline->doc);
    if (!framework_admit(run->pipeline, definition) ||
        !call_pass(handle, run, definition, run->pipeline->spares_nothing) ||
        sty_error_count(run->pipeline->doc) > errors)
        return false;
    if (was_loaded || all->keep_loaded || !zot_owner(definition))
        return true;
    zot_unload_unchanged(definition);
    return sty_error_count(run->pipeline->doc) == errors;
}

/* Each pass gets a copy of its run, which turns what it is told into a part of the record. A part
 * begins with its size. */
static bool attempt(void *data, zot_object *definition, sty_ion *record)
{
    const tour *all = data;
    const suif_pipeline *pipeline = all->run->pipeline;
    framework_take_turn(framework_turn_of(all->run, NULL));
    if (sty_map_find(&pipeline->unverified, definition) && !zot_verify(definition))
        return false;
    for (size_t i = 0; i <= all->followers; i++) {
        suif_run run = all->run[i];
        run.record = record;
        run.has_skipped = false;
        handler *handle = handler_for(run.pass, definition);
        size_t size = 0, start = record->size + sizeof size;
        sty_put_bytes(record, &size, sizeof size);
        if (!handle || !call_pass(handle, &run, definition,
                                  i > 0 ? all->run[i - 1].pass->spares : pipeline->spares_nothing))
            return false;
        size = record->size - start;
        memcpy(record->bytes + start - sizeof size, &size, sizeof size);
        if (run.has_skipped)
            break;
    }
    return true;
}

static void accept_attempt(void *data, zot_object *definition, const char *record, size_t size)
{
    tour *all = data;
    catch_up(all, definition);
    sty_map_remove(&all->run->pipeline->unverified, definition);
    const char *end = record + size;
    for (suif_run *run = all->run; record < end; run++) {
        size_t part;
        memcpy(&part, record, sizeof part);
        record += sizeof part;
        if (run == all->run)
            framework_replay(run, record, part);
        else
            framework_keep_early(run, definition, record, part);
        record += part;
    }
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

static bool begin(suif_run *run)
{
    return !run->pass->begin || call_pass(run->pass->begin, run, run->file_set, NULL);
}

/* A follower is started again in its own turn. */
static bool start_followers(const tour *all)
{
    for (size_t i = 1; i <= all->followers; i++) {
        size_t errors = framework_start_run(&all->run[i], all->run->file_set);
        if (!begin(&all->run[i]))
            return framework_finish_run(&all->run[i], errors, false);
    }
    framework_note_running(all->run, true);
    return true;
}

bool framework_each_definition(suif_run *run, bool keep_loaded)
{
    const suif_pass *pass = run->pass;
    if (!begin(run) || !choose_definitions(run, &run->definitions))
        return false;
    for (size_t i = 0; i < run->definitions.count; i++)
        if (!sty_map_find(&run->done_early, run->definitions.items[i]))
            STY_PUSH(&run->due, run->definitions.items[i]);
    unsigned threads =
        pass->state_size == 0 || pass->is_thread_safe ? run->pipeline->plan.threads : 1;
    /* Workers can change only what is not loaded, which a later pass may want them to. */
    tour all = {.run = run,
                .keep_loaded = keep_loaded && threads < 2,
                .followers = keep_loaded ? 0 : framework_count_followers(run, &run->due)};
    zot_sweep sweep = {&run->due, threads, &all, visit, attempt, accept_attempt, all.followers > 0};
    if (!start_followers(&all) || !zot_run_sweep(&sweep))
        return false;
    framework_take_turn(framework_turn_of(run, NULL));
    catch_up(&all, NULL);
    return !pass->end || pass->end(run, run->file_set);
}
