/* The cache of analyses. A worker has its own copy of the run, and so a cache of its own. */
#include "run.h"

#include <passes/analysis.h>

typedef struct cached {
    suif_analysis *analysis;
    const void *result;
    bool is_complete;
    uint64_t edit_count; /* when it was computed */
    sty_pool pool;
    struct cached *next; /* of the same subject */
} cached;

static cached *entry_for(suif_run *run, suif_analysis *analysis, const zot_object *subject)
{
    sty_map_entry *list = sty_map_enter(&run->analyses, subject, NULL);
    for (cached *entry = list->pointer; entry; entry = entry->next)
        if (entry->analysis == analysis)
            return entry;
    cached *entry = sty_alloc(sizeof *entry);
    *entry = (cached){.analysis = analysis, .next = list->pointer};
    list->pointer = entry;
    return entry;
}

const void *suif_analyze(suif_run *run, suif_analysis *analysis, zot_object *subject)
{
    cached *entry = entry_for(run, analysis, subject);
    uint64_t edit_count = zot_edit_count(zot_context_of(subject));
    if (!entry->is_complete || entry->edit_count != edit_count) {
        entry->is_complete = false;
        sty_pool_release(&entry->pool);
        entry->edit_count = edit_count;
        entry->result = analysis(run, subject, &entry->pool);
        entry->is_complete = true;
    }
    return entry->result;
}

void framework_drop_analyses(suif_run *run)
{
    for (sty_map_entry *list = NULL; (list = sty_map_next(&run->analyses, list));) {
        for (cached *entry = list->pointer, *next; entry; entry = next) {
            next = entry->next;
            sty_pool_release(&entry->pool);
            sty_free(entry);
        }
    }
    sty_map_release(&run->analyses);
}
