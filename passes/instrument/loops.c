/* instrument-loops: counts and times every loop.
 *
 *                                 frame = call();
 *                                 static L;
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
#include "instrument.h"
#include "survey.h"

#include <passes/builtin.h>
#include <passes/language.h>
#include <passes/remark.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

static zot_object *placed(zot_object *statement, const site *here)
{
    sty_position where = zot_position(here->statement);
    ZOT_EACH (part, statement, &pyg_szot_class)
        pyg_set_position(part, where);
    return statement;
}

/* Reads one statement at the end of a region, where the frame is in scope. Reading it at its site
 * would cost the site's depth, which in a long chain of `else if`s is great. NULL on failure. */
static zot_object *code(const survey *all, const site *here, const char *text)
{
    const region *home = &all->regions.items[here->at.region];
    zot_object *list = suif_parse_snippet(all->run, home->list, SUIF_STATEMENT_SNIPPET, text,
                                          SUIF_HOLES(home->frame));
    if (!list)
        return NULL;
    zot_object *statement = zot_detach(pyg_statement_list_statements(list));
    zot_discard(list);
    return placed(statement, here);
}

static zot_object *address_of(const survey *all, zot_object *symbol)
{
    zot_object *type = suif_pointer_to(suif_run_file_set(all->run), pyg_symbol_type(symbol));
    return suif_new_load_address(zot_context_of(symbol), type, symbol);
}

/* `name(&frame, &counters);`, or with no frame `name(&counters);`. There are several for each
 * loop, so they are built and not read. NULL on failure. */
static zot_object *call(const survey *all, const site *here, const char *name, zot_object *frame,
                        zot_object *counters)
{
    zot_context *context = suif_run_context(all->run);
    zot_object *callee = pyg_lookup(zot_enclosing(all->procedure, &pyg_file_block_class), name,
                                    &pyg_procedure_symbol_class);
    if (!STY_WANT(suif_run_therapist(all->run), callee, zot_position(here->statement),
                  "the program has a part of the timing code, but lacks '%s'", name))
        return NULL;
    zot_object *result = suif_c_type(suif_run_file_set(all->run), SUIF_TYPE_VOID);
    zot_object *instruction = suif_new_call(context, result, address_of(all, callee));
    if (frame)
        suif_call_append_arguments(instruction, address_of(all, frame));
    suif_call_append_arguments(instruction, address_of(all, counters));
    zot_object *statement = suif_new_eval(context);
    suif_eval_append_instructions(statement, instruction);
    return placed(statement, here);
}

/* These three take a statement, and fail if it is NULL. */

static bool put_before(zot_object *anchor, zot_object *statement)
{
    return statement && zot_insert_before(anchor, statement);
}

static bool put_after(zot_object *anchor, zot_object *statement)
{
    return statement && zot_insert_after(anchor, statement);
}

/* `__label__` declarations and some pragmas must stay first. */
static bool put_first(zot_object *list, zot_object *statement)
{
    if (!statement)
        return false;
    zot_object *first = pyg_statement_list_statements(list);
    while (suif_c_is_local_labels(first))
        first = zot_next(first);
    if (!first)
        return pyg_statement_list_append_statements(list, statement);
    instrument_move_opening_pragmas(first, statement);
    return zot_insert_before(first, statement);
}

/* Takes a block, which may be NULL, puts it where the statement is, and ends it with that. */
static bool enclose(zot_object *statement, zot_object *block)
{
    return block && zot_replace(statement, block) &&
           pyg_statement_list_append_statements(suif_scope_body(block), statement);
}

static bool add_frame(survey *all, const site *here)
{
    region *home = &all->regions.items[here->at.region];
    if (home->frame)
        return true;
    zot_context *context = zot_context_of(home->root);
    bool is_procedure = pyg_is_procedure(home->root);
    home->list = is_procedure ? pyg_procedure_body(home->root) : pyg_new_statement_list(context);
    if (!is_procedure &&
        !enclose(home->root, suif_new_scope(context, pyg_new_table(context), home->list)))
        return false;
    const char *text = "struct __suif_loop_frame __suif_loop_here = __suif_loop_call();";
    home->last_declaration = code(all, here, text);
    if (put_first(home->list, home->last_declaration))
        home->frame =
            pyg_lookup_in(pyg_table_at(home->list), "__suif_loop_here", &pyg_variable_class);
    return home->frame;
}

static zot_object *counters_at(const survey *all, place at)
{
    return at.loop == NONE ? NULL : all->sites.items[at.loop].counters;
}

static bool wrap_loop(const survey *all, site *here)
{
    zot_object *loop = here->statement;
    region *home = &all->regions.items[here->at.region];
    zot_object *counters =
        instrument_add_counters(all->run, all->procedure, &home->last_declaration, loop,
                                (size_t)(here - all->sites.items), counters_at(all, here->at));
    here->counters = counters;
    const char *name =
        pyg_sto_name(pyg_definition_symbol(zot_enclosing(home->list, &pyg_procedure_class)));
    instrument_remark(all, loop, name);
    bool is_parallel = instrument_directive_of(loop) == INSTRUMENT_PARALLEL_LOOP;
    const char *iterate = is_parallel ? "__suif_loop_count" : "__suif_loop_iterate";
    return counters &&
           put_before(loop, call(all, here, "__suif_loop_enter", home->frame, counters)) &&
           put_first(suif_loop_body(loop),
                     call(all, here, iterate, is_parallel ? NULL : home->frame, counters)) &&
           put_after(loop, call(all, here, "__suif_loop_leave", home->frame, counters));
}

static zot_object *guard(const survey *all, const site *here)
{
    return code(all, here,
                "{ struct __suif_loop_frame *__suif_loop_guard"
                "    __attribute__((__unused__, __cleanup__(__suif_loop_return))) = &$1; }");
}

static zot_object *landing(const survey *all, const site *here)
{
    zot_object *counters = counters_at(all, here->at);
    zot_object *frame = all->regions.items[here->at.region].frame;
    return counters ? call(all, here, "__suif_loop_land", frame, counters)
                    : code(all, here, "__suif_loop_land(&$1, 0);");
}

/* A setjmp may not be made an operand, so the calls go wherever its statement can lead. They stay
 * behind declarations for the sake of C89, and away from the value of a statement expression. */
static bool follow_setjmp(const survey *all, const site *here)
{
    zot_object *statement = here->statement;
    ZOT_EACH_CHILD (part, statement)
        if (!suif_c_is_switch(statement) && pyg_is_statement_list(part) &&
            !put_first(part, landing(all, here)))
            return false;
    if (suif_is_loop(statement))
        return true;
    while (suif_c_is_declaration(zot_next(statement)))
        statement = zot_next(statement);
    const zot_object *block = zot_owner(zot_owner(statement));
    return (!zot_next(statement) && suif_c_is_statement_expression(zot_owner(block))) ||
           put_after(statement, landing(all, here));
}

static bool rewrite(survey *all, site *here)
{
    if (here->kind == LABEL && !sty_map_find(&all->landings, here->statement))
        return true;
    if (!add_frame(all, here))
        return false;
    switch (here->kind) {
    case LOOP: return wrap_loop(all, here);
    case RETURN: return enclose(here->statement, guard(all, here));
    case SETJMP: return follow_setjmp(all, here);
    case LABEL:
    case CASE: break;
    }
    return put_after(here->statement, landing(all, here));
}

static bool is_instrumented(const zot_objects *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        if (pyg_is_variable(parts->items[i]) &&
            strcmp(pyg_sto_name(parts->items[i]), "__suif_loop_here") == 0)
            return true;
    return false;
}

static bool is_due(suif_run *run, const zot_object *procedure, const char *name)
{
    zot_objects parts = {0};
    zot_collect(procedure, NULL, ZOT_DEPTH_FIRST, &parts);
    bool needs_survey = instrument_needs_survey(run, &parts);
    bool is_done = needs_survey && is_instrumented(&parts);
    STY_RELEASE(&parts);
    if (is_done)
        suif_remark(run, procedure, "unchanged", "'%s' is instrumented already", name);
    return needs_survey && !is_done;
}

static bool rewrite_all(survey *all)
{
    if (!instrument_add_runtime(all->run, zot_enclosing(all->procedure, &pyg_file_block_class)))
        return false;
    for (size_t i = 0; i < all->sites.count; i++)
        if (!rewrite(all, &all->sites.items[i]))
            return false;
    return true;
}

/* The runtime's own procedures, and those of an earlier run, are left as they are. */
static bool instrument(suif_run *run, zot_object *procedure)
{
    if (suif_is_in_fortran(procedure))
        return instrument_fortran(run, procedure);
    const char *name = pyg_sto_name(pyg_definition_symbol(procedure));
    if (strncmp(name, INSTRUMENT_PREFIX, strlen(INSTRUMENT_PREFIX)) == 0 ||
        !is_due(run, procedure, name))
        return true;
    survey all;
    bool succeeded = !instrument_survey(&all, run, procedure) || rewrite_all(&all);
    instrument_release_survey(&all);
    return succeeded;
}

static const suif_option options[] = {
    {.name = "do-once",
     .type = SUIF_OPTION_BOOLEAN,
     .default_value = "false",
     .help = "Take `do ... while (0)` for a loop too."},
    {0},
};

static const suif_pass pass = {
    .name = "instrument-loops",
    .help = "Makes the program count and time its loops, and report on standard error at exit.",
    .options = options,
    .needs = "no_cfg",
    .preserves = "no_cfg no_instruction_lists no_phi",
    .destroys = "all_cfg no_statements no_expression_trees no_c standard_suif no_unused_symbols",
    .procedure = instrument,
    .end = instrument_end_fortran,
};

bool suif_register_instrument_loops(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
