/* Keeping track of who is at work. Names are noted beforehand, since a crash may have damaged the
 * IR. */
#include "pipeline.h"

/* It belongs to its thread, as the guard and the deep stack do. */
static _Thread_local framework_turn current;

framework_turn framework_turn_of(const suif_run *run, const zot_object *subject)
{
    framework_turn turn = {.pipeline = run->pipeline, .pass = run->pass};
    const zot_object *symbol = pyg_is_definition(subject) ? pyg_definition_symbol(subject) : NULL;
    if (!symbol || !*pyg_sto_name(symbol))
        return turn;
    turn.definition = pyg_sto_name(symbol);
    turn.is_procedure = pyg_is_procedure(subject);
    turn.where = zot_position(subject);
    turn.is_first = run->definitions.count > 0 && run->definitions.items[0] == subject;
    return turn;
}

framework_turn framework_take_turn(framework_turn turn)
{
    framework_turn before = current;
    current = turn;
    return before;
}

void framework_note_running(const suif_run *run, bool is_running)
{
    current = is_running ? framework_turn_of(run, NULL) : (framework_turn){0};
    run->pipeline->session->running = current.pass;
    run->pipeline->session->latest = run->pipeline;
}

void framework_forget_pipeline(const suif_pipeline *pipeline)
{
    if (current.pipeline == pipeline)
        current = (framework_turn){0};
    if (pipeline->session->latest == pipeline) {
        pipeline->session->latest = NULL;
        pipeline->session->running = NULL;
    }
}

/* Whether what the pass met owes nothing to the work on other definitions, and `only` is allowed.
 */
static bool is_separable(const framework_turn *turn)
{
    const suif_plan *plan = &turn->pipeline->plan;
    if (!turn->definition || plan->only || plan->adds_passes ||
        (plan->required && *plan->required) || framework_is_folder(plan->output))
        return false;
    bool is_found = false, all_were_local = true;
    for (size_t i = 0; i < turn->pipeline->runs.count; i++) {
        const suif_pass *pass = turn->pipeline->runs.items[i].pass;
        if (pass->program)
            return false;
        if (pass == turn->pass) {
            is_found = true;
            if (!(all_were_local && pass->is_local && pass->state_size == 0) &&
                !(i == 0 && turn->is_first))
                return false;
        }
        all_were_local &= pass->is_local;
    }
    return is_found;
}

static suif_fault fault_of(const framework_turn *turn)
{
    const suif_pass *back = turn->pipeline->back.pass;
    return (suif_fault){turn->pass->name, turn->definition,   turn->is_procedure,
                        turn->where,      is_separable(turn), back ? back->format : NULL};
}

suif_fault suif_current_fault(const suif_session *session)
{
    if (current.pass)
        return fault_of(&current);
    return (suif_fault){.pass = session->running ? session->running->name : NULL};
}

void suif_unlink_temporaries(const suif_session *session)
{
    if (!session->latest)
        return;
    sty_output_unlink(session->latest->output);
    sty_output_unlink(session->latest->remark_file);
    sty_output_unlink(session->latest->report.file);
    for (size_t i = 0; i < session->latest->held.count; i++)
        sty_output_unlink(session->latest->held.items[i]);
}

void suif_listen_for_faults(suif_session *session, suif_fault_listener *listener, void *data)
{
    session->fault_listener = listener;
    session->fault_data = data;
}

void framework_blame(const framework_turn *turn)
{
    const suif_session *session = turn->pipeline->session;
    suif_fault fault = fault_of(turn);
    if (session->fault_listener)
        session->fault_listener(session->fault_data, &fault);
}
