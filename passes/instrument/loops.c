/* instrument-loops: counts and times every loop.
 *
 *                                 frame = call();
 *                                 enter(&frame, &L);
 *     while (c) {                 while (c) {
 *                                     iterate(&frame, &L);
 *         if (d) goto out;            if (d) goto out;
 *         if (e) return f();          if (e) { guard = &frame; return f(); }
 *     }                           }
 *                                 leave(&frame, &L);
 *     out:                        out: land(&frame, 0);
 *
 * The guard's cleanup stops the clocks once the value is computed, whatever its type. One cleanup
 * for the whole procedure would make GCC warn that it may end without a value.
 *
 * No jump is changed. The places where control can arrive from another loop say which loop they
 * are in: labels, cases, and what follows a setjmp. That serves computed and nonlocal gotos too.
 *
 * A survey of the procedure lists the sites, and only then is anything inserted. */
#include "../framework/builtin.h"
#include "instrument.h"
#include "survey.h"

#include <suif/c_classes.h>
#include <zot/walk.h>

/* Inserts at the start of a list, or after the `__label__` declarations that must stay there. */
static bool prepend(suif_run *run, zot_object *list, const char *text, zot_object *const *holes)
{
    zot_object *first = pyg_statement_list_statements(list);
    while (suif_c_is_local_labels(first))
        first = zot_next(first);
    zot_object *anchor = first ? first : suif_new_eval(suif_run_context(run));
    if (!first)
        pyg_statement_list_append_statements(list, anchor);
    if (!suif_insert_before(run, anchor, text, holes))
        return false;
    instrument_move_opening_pragmas(anchor, zot_previous(anchor));
    return first || zot_delete(anchor);
}

/* Puts the statement in a block of its own, and gives the block's list. */
static zot_object *enclose(zot_object *statement)
{
    zot_context *context = zot_context_of(statement);
    zot_object *list = pyg_new_statement_list(context);
    zot_object *scope = suif_new_scope(context, pyg_new_table(context), list);
    pyg_set_position(scope, zot_position(statement));
    zot_replace(statement, scope);
    pyg_statement_list_append_statements(list, statement);
    return list;
}

static zot_object *frame_of(survey *all, region *home)
{
    if (home->frame)
        return home->frame;
    zot_object *list =
        pyg_is_procedure(home->root) ? pyg_procedure_body(home->root) : enclose(home->root);
    if (prepend(all->run, list, "struct __suif_loop_frame __suif_loop_here = __suif_loop_call();",
                NULL))
        home->frame = pyg_lookup_in(pyg_table_at(list), "__suif_loop_here", &pyg_variable_class);
    return home->frame;
}

static zot_object *counters_at(const survey *all, place at)
{
    return at.loop == NONE ? NULL : all->sites.items[at.loop].counters;
}

static bool wrap_loop(survey *all, site *loop, zot_object *frame)
{
    suif_run *run = all->run;
    zot_object *statement = loop->statement;
    loop->counters =
        instrument_add_counters(run, all->procedure, statement, (size_t)(loop - all->sites.items),
                                counters_at(all, loop->at));
    if (!loop->counters)
        return false;
    zot_object *const *holes = SUIF_HOLES(frame, loop->counters);
    bool is_shared = instrument_directive_of(statement) == INSTRUMENT_PARALLEL_LOOP;
    return suif_insert_before(run, statement, "__suif_loop_enter(&$1, &$2);", holes) &&
           prepend(run, suif_loop_body(statement),
                   is_shared ? "__suif_loop_count(&$2);" : "__suif_loop_iterate(&$1, &$2);",
                   holes) &&
           suif_insert_after(run, statement, "__suif_loop_leave(&$1, &$2);", holes);
}

/* A setjmp may not be made an operand, so the calls go wherever its statement can lead. They stay
 * behind declarations for the sake of C89, and away from the value of a statement expression. */
static bool follow_setjmp(suif_run *run, zot_object *statement, const char *text,
                          zot_object *const *holes)
{
    if (suif_is_if(statement) || suif_is_loop(statement))
        ZOT_EACH_CHILD (part, statement)
            if (pyg_is_statement_list(part) && !prepend(run, part, text, holes))
                return false;
    while (suif_c_is_declaration(zot_next(statement)))
        statement = zot_next(statement);
    const zot_object *block = zot_owner(zot_owner(statement));
    if (suif_is_loop(statement) ||
        (!zot_next(statement) && suif_c_is_statement_expression(zot_owner(block))))
        return true;
    return suif_insert_after(run, statement, text, holes);
}

static bool rewrite(survey *all, site *here)
{
    if (here->kind == LABEL && !sty_map_find(&all->landings, here->statement))
        return true;
    zot_object *frame = frame_of(all, &all->regions.items[here->at.region]);
    if (!frame)
        return false;
    if (here->kind == LOOP)
        return wrap_loop(all, here, frame);
    if (here->kind == RETURN)
        return prepend(all->run, enclose(here->statement),
                       "struct __suif_loop_frame *__suif_loop_guard"
                       "    __attribute__((__unused__, __cleanup__(__suif_loop_return))) = &$1;",
                       SUIF_HOLES(frame));
    zot_object *counters = counters_at(all, here->at);
    const char *text = counters ? "__suif_loop_land(&$1, &$2);" : "__suif_loop_land(&$1, 0);";
    zot_object *const *holes = SUIF_HOLES(frame, counters);
    return here->kind == SETJMP ? follow_setjmp(all->run, here->statement, text, holes)
                                : suif_insert_after(all->run, here->statement, text, holes);
}

/* The runtime's own procedures, and those of an earlier run, are left as they are. */
static bool is_instrumented(const zot_object *procedure)
{
    const char *name = pyg_sto_name(pyg_definition_symbol(procedure));
    if (strncmp(name, INSTRUMENT_PREFIX, strlen(INSTRUMENT_PREFIX)) == 0)
        return true;
    ZOT_EACH (variable, procedure, &pyg_variable_class)
        if (strcmp(pyg_sto_name(variable), "__suif_loop_here") == 0)
            return true;
    return false;
}

static bool instrument(suif_run *run, zot_object *procedure)
{
    if (is_instrumented(procedure))
        return true;
    survey *all = suif_run_state(run);
    if (!instrument_survey(all, run, procedure))
        return true;
    if (!instrument_add_runtime(run, zot_enclosing(procedure, &pyg_file_block_class)))
        return false;
    for (size_t i = 0; i < all->sites.count; i++)
        if (!rewrite(all, &all->sites.items[i]))
            return false;
    return true;
}

static const suif_option options[] = {
    {"do-once", SUIF_OPTION_BOOLEAN, "false", "Take `do ... while (0)` for a loop too.", NULL},
    {0},
};

static const suif_pass pass = {
    .name = "instrument-loops",
    .help = "Makes the program count and time its loops, and report on standard error at exit.",
    .options = options,
    .needs = "no_cfg",
    .preserves = "no_cfg no_phi",
    .procedure = instrument,
    .state_size = sizeof(survey),
    .release = instrument_release_survey,
};

bool suif_register_instrument_loops(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
