/* A pass on a copy of the program, for the sake of its remarks. */
#include "pipeline.h"

#include <zot/clone.h>

typedef struct trial {
    sty_map originals; /* by their copies */
    framework_hearer *hear;
    void *data;
} trial;

static void relay_remark(void *data, const zot_object *where, const char *verdict,
                         const char *reason)
{
    const trial *it = data;
    it->hear(it->data, where ? sty_map_get(&it->originals, where) : NULL, verdict, reason);
}

bool framework_try_pass(suif_run *run, const char *name, const zot_object *file_set,
                        framework_hearer *hear, void *data)
{
    const suif_pass *pass = suif_find_pass(suif_run_session(run), name);
    STY_NEED(run->pipeline->doc, pass && pass->program && !pass->needs, STY_NOWHERE,
             "there is no pass named '%s' that can be tried", name);
    trial it = {.hear = hear, .data = data};
    sty_map copies = {0};
    zot_object *copy = zot_clone(file_set, &copies);
    for (const sty_map_entry *at = NULL; (at = sty_map_next(&copies, at));)
        sty_map_put(&it.originals, at->pointer, (void *)at->key);
    sty_map_release(&copies);

    suif_run inner = {.pipeline = run->pipeline,
                      .pass = pass,
                      .is_silent = true,
                      .hear = relay_remark,
                      .hearer_data = &it};
    for (size_t i = 0; i < run->settings.count; i++)
        STY_PUSH(&inner.settings, run->settings.items[i]);
    framework_start_run(&inner, copy);
    bool succeeded = copy && pass->program(&inner, copy);
    framework_release_run(&inner);
    zot_discard(copy);
    sty_map_release(&it.originals);
    return succeeded;
}
