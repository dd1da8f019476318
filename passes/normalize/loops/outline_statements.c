/* Outlining for other passes. As in outline-loops, all is planned before anything is moved. */
#include "outline.h"

#include <passes/outline.h>

static bool make_plans(suif_run *run, zot_object *procedure, const suif_outlined *items,
                       outline_plan *plans, size_t count)
{
    loops_survey survey;
    loops_start_survey(&survey, run, procedure);
    const char *obstacle = outline_check_procedure(procedure);
    size_t i = 0;
    for (; i < count && !obstacle; i++) {
        plans[i] = (outline_plan){
            .procedure = procedure, .statement = items[i].statement, .is_concurrent = true};
        obstacle = outline_make_plan(&survey, &plans[i]);
        if (!obstacle && plans[i].exits.count + plans[i].returns.count > 0)
            obstacle = "a jump leaves it";
    }
    loops_end_survey(&survey);
    return STY_WANT(suif_run_therapist(run), !obstacle,
                    zot_position(items[i > 0 ? i - 1 : 0].statement),
                    "this code cannot become a procedure of its own: %s", obstacle);
}

bool suif_outline(suif_run *run, zot_object *procedure, suif_outlined *items, size_t count)
{
    if (count == 0)
        return true;
    outline_plan *plans = sty_alloc_zeroed(count, sizeof *plans);
    sty_map moved = {0};
    bool is_planned = make_plans(run, procedure, items, plans, count), succeeded = is_planned;
    for (size_t i = 0; i < count; i++) {
        if (succeeded) {
            outline_move_to_file(&plans[i], &moved);
            items[i].call = outline_build(&plans[i], items[i].name);
            items[i].procedure = zot_previous(procedure);
            succeeded = items[i].call;
        }
        outline_release_plan(&plans[i]);
    }
    if (is_planned)
        outline_mend_declarations(procedure, &moved);
    sty_map_release(&moved);
    sty_free(plans);
    return succeeded;
}
