/* An index from objects to their accesses, and the test for jumps into a loop. */
#include "survey.h"

#include <suif/c_classes.h>
#include <zot/walk.h>

static void count_mention(void *mentions, zot_object *target)
{
    if (pyg_is_label(target))
        sty_map_enter(mentions, target, NULL)->number++;
}

void loops_start_survey(loops_survey *survey, suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    *survey = (loops_survey){.flow = flow,
                             .earlier = sty_alloc_zeroed(flow->access_count + 1, sizeof(uint32_t))};
    for (uint32_t i = 0; i < flow->access_count; i++) {
        sty_map_entry *entry = sty_map_enter(&survey->last_access, flow->accesses[i].where, NULL);
        survey->earlier[i] = entry->number ? (uint32_t)entry->number - 1 : SUIF_NONE;
        entry->number = (size_t)i + 1;
    }
    ZOT_EACH (object, procedure, NULL)
        zot_each_reference(object, count_mention, &survey->label_mentions);
}

void loops_end_survey(loops_survey *survey)
{
    sty_map_release(&survey->last_access);
    sty_map_release(&survey->label_mentions);
    sty_free(survey->earlier);
}

void loops_collect_accesses(const loops_survey *survey, const zot_object *object,
                            loops_accesses *into)
{
    const sty_map_entry *entry = sty_map_find(&survey->last_access, object);
    for (uint32_t i = entry ? (uint32_t)entry->number - 1 : SUIF_NONE; i != SUIF_NONE;
         i = survey->earlier[i])
        STY_PUSH(into, i);
}

zot_object *loops_label_placed_by(const zot_object *object, unsigned which)
{
    if (suif_is_loop(object))
        return which == 0 ? suif_loop_break_label(object) : suif_loop_continue_label(object);
    return which == 0 && suif_is_label_location(object) ? suif_label_location_label(object) : NULL;
}

/* A `case` that no `switch` in the loop owns. */
static bool has_stray_case(const zot_object *loop)
{
    for (const zot_object *part = loop; part;
         part = (suif_c_is_switch(part) ? zot_walk_skip : zot_walk_next)(loop, NULL, part))
        if (suif_c_is_case(part))
            return true;
    return false;
}

bool loops_is_entered_inside(const loops_survey *survey, const zot_object *loop)
{
    sty_map mentions = {0};
    zot_objects placed = {0};
    ZOT_EACH (part, loop, NULL) {
        if (!suif_is_load_address(part))
            zot_each_reference(part, count_mention, &mentions);
        for (unsigned which = 0; which < 2; which++)
            if (loops_label_placed_by(part, which))
                STY_PUSH(&placed, loops_label_placed_by(part, which));
    }
    bool is_entered = has_stray_case(loop);
    for (size_t i = 0; i < placed.count && !is_entered; i++)
        is_entered = sty_map_find(&mentions, placed.items[i])->number !=
                     sty_map_find(&survey->label_mentions, placed.items[i])->number;
    sty_map_release(&mentions);
    STY_RELEASE(&placed);
    return is_entered;
}
