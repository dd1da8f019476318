/* Fusing passes, to spare the encoding and decoding of each body between them.
 *
 * While a worker has a body for one pass, it also takes it through the passes that follow. A worker
 * changes nothing shared, so whatever does is still done alone, in its own pass's turn and in the
 * usual order. What a follower had to say is kept until its turn, in which it is called only for
 * the procedures that it has not had. */
#include "requirements.h"

#include <zot/file.h>

static bool can_fuse(const suif_pass *pass)
{
    return pass->is_local && pass->procedure && !pass->program && !pass->variable && !pass->end &&
           (pass->state_size == 0 || pass->is_thread_safe);
}

/* Whether nothing looks at the whole program, or adds a pass, between two passes of the plan. */
static bool runs_unwatched(const suif_pipeline *pipeline)
{
    const suif_plan *plan = &pipeline->plan;
    return !plan->verifies_each && !plan->times_passes && !plan->only && !plan->report &&
           pipeline->watched.count == 0 && pipeline->suppliers.count == 0;
}

/* Whether a procedure has the property once the runs before `follower` have not skipped it. */
static bool is_assured(const suif_run *leader, const suif_run *follower, const char *name)
{
    const suif_property *property = suif_find_property(leader->pipeline->session, name);
    if (property->is_of_files)
        return !framework_find_breaking_file(property, leader->file_set);
    bool holds = framework_is_known_to_hold(leader->file_set, property);
    for (const suif_run *run = leader; run < follower; run++)
        holds = framework_lists(run->pass->generates, name) ||
                (holds && framework_preserves(run->pass, name));
    return holds && !property->is_fleeting;
}

/* After a skip, the needs of a follower go to their checkers in its turn. Those then meet bodies
 * that are further on, which must still satisfy them. */
static bool can_follow(const suif_run *leader, const suif_run *next)
{
    const suif_session *session = leader->pipeline->session;
    if (!can_fuse(next->pass))
        return false;
    FRAMEWORK_EACH_NAME (need, session, next->pass->needs)
        if (!is_assured(leader, next, need))
            return false;
    for (const suif_run *run = leader + 1; run <= next; run++)
        FRAMEWORK_EACH_NAME (need, session, run->pass->needs)
            if (!framework_preserves(next->pass, need) &&
                !suif_find_property(session, need)->is_of_files)
                return false;
    return true;
}

static bool has_stored_body(const zot_objects *definitions)
{
    for (size_t i = 0; i < definitions->count; i++)
        if (!zot_is_loaded(definitions->items[i]))
            return true;
    return false;
}

size_t framework_count_followers(const suif_run *leader, const zot_objects *definitions)
{
    const suif_pipeline *pipeline = leader->pipeline;
    if (!can_fuse(leader->pass) || !runs_unwatched(pipeline) || !has_stored_body(definitions))
        return 0;
    const suif_run *next = leader + 1;
    while (next < pipeline->runs.items + pipeline->runs.count && can_follow(leader, next))
        next++;
    return (size_t)(next - leader) - 1;
}

void framework_keep_early(suif_run *follower, const zot_object *procedure, const char *record,
                          size_t size)
{
    sty_map_enter(&follower->done_early, procedure, NULL)->number = follower->early_records.size;
    sty_put_bytes(&follower->early_records, &size, sizeof size);
    sty_put_bytes(&follower->early_records, record, size);
}

void framework_replay_early(suif_run *run, const zot_object *procedure)
{
    const sty_map_entry *entry = sty_map_find(&run->done_early, procedure);
    if (!entry)
        return;
    const char *record = (const char *)run->early_records.bytes + entry->number;
    size_t size;
    memcpy(&size, record, sizeof size);
    framework_replay(run, record + sizeof size, size);
}

void framework_forget_early(suif_run *run)
{
    sty_map_release(&run->done_early);
    sty_ion_release(&run->early_records);
}
