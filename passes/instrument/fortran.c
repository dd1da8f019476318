/* instrument-loops for Fortran.
 *
 *                                 call suif_loop_call
 *                                 call suif_loop_enter(1, KEY, 'a.f', 7, 7, 'solve')
 *     do i = 1, n                 do i = 1, n
 *                                   call suif_loop_iterate(1)
 *       if (d) go to 10             if (d) go to 10
 *       if (e) return               if (e) then; call suif_loop_return; return; end if
 *     end do                      end do
 *                                 call suif_loop_land(0)
 *  10 continue                 10 call suif_loop_land(0)
 *                                 call suif_loop_return
 *
 * A place is told by how many loops are around it, and a loop by a hash of where it is. So nothing
 * is declared, and SAVE, recursion and OpenMP's rules for sharing cannot interfere. Fortran has no
 * hook for the end of a program, so each statement that ends it asks for the report. */
#include "instrument.h"
#include "survey.h"

#include <inttypes.h>
#include <passes/language.h>
#include <passes/remark.h>
#include <suif/fortran.h>
#include <suif/shapes.h>
#include <xxhash.h>
#include <zot/walk.h>

/* What a definition tells the end of the run. */
enum { CALLS_RUNTIME = 'c', HAS_RUNTIME = 'r' };

const char *instrument_fortran_obstacle(const zot_object *procedure)
{
    const zot_object *unit = suif_f_unit_of(procedure);
    if (unit && (suif_f_unit_is_pure(unit) || suif_f_unit_is_elemental(unit)))
        return "its procedure is pure";
    ZOT_EACH (directive, pyg_procedure_body(procedure), &suif_f_directive_class)
        if (instrument_is_unread_construct(directive))
            return "its procedure has an OpenMP or OpenACC directive that is only kept";
    return NULL;
}

static bool is_ours(const zot_object *symbol)
{
    return strncmp(pyg_sto_name(symbol), INSTRUMENT_FORTRAN_PREFIX,
                   strlen(INSTRUMENT_FORTRAN_PREFIX)) == 0;
}

static bool calls_runtime(const zot_object *procedure)
{
    ZOT_EACH (address, procedure, &suif_load_address_class)
        if (is_ours(suif_load_address_symbol(address)))
            return true;
    return false;
}

static int64_t depth_of(const survey *all, size_t loop)
{
    int64_t depth = 0;
    for (; loop != NONE; loop = all->sites.items[loop].at.loop)
        depth++;
    return depth;
}

static bool land(const survey *all, const site *here)
{
    return suif_insert_after(all->run, here->statement, "call suif_loop_land($1)",
                             SUIF_HOLES(suif_int(all->run, depth_of(all, here->at.loop))));
}

static bool wrap_loop(const survey *all, const site *here)
{
    suif_run *run = all->run;
    zot_object *loop = here->statement;
    size_t serial = (size_t)(here - all->sites.items);
    sty_position at = zot_position(loop);
    const char *file = at.file ? at.file : "?";
    const char *name =
        pyg_sto_name(pyg_definition_symbol(zot_enclosing(loop, &pyg_procedure_class)));
    instrument_remark(all, loop, name);

    char *identity = sty_format("%s:%u:%u:%s:%zu", file, at.line, at.column, name, serial);
    uint64_t key = XXH3_64bits(identity, strlen(identity)) >> 1;
    int64_t depth = depth_of(all, serial);
    char *enter = sty_format("call suif_loop_enter(%" PRId64 ", %" PRIu64 "_8, $1, %u, %u, $2)",
                             depth, key, at.line, at.column);
    char *iterate = instrument_directive_of(loop) == INSTRUMENT_PARALLEL_LOOP
                        ? sty_format("call suif_loop_count(%" PRIu64 "_8)", key)
                        : sty_format("call suif_loop_iterate(%" PRId64 ")", depth);
    bool is_done = suif_insert_before(run, loop, enter,
                                      SUIF_HOLES(suif_string(run, file), suif_string(run, name))) &&
                   suif_insert_before(run, suif_loop_body(loop), iterate, NULL);
    sty_free(iterate);
    sty_free(enter);
    sty_free(identity);
    return is_done;
}

static bool is_action(const zot_object *statement, suif_f_action_kind_kind kind)
{
    return suif_f_is_action(statement) && suif_f_action_kind(statement) == kind;
}

static bool returns(const zot_object *statement)
{
    return is_action(statement, SUIF_F_ACTION_KIND_RETURN) ||
           (suif_is_eval(statement) && suif_is_return(suif_eval_instructions(statement)));
}

static bool stops(const zot_object *statement)
{
    const zot_object *call = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    return is_action(statement, SUIF_F_ACTION_KIND_STOP) ||
           (suif_f_is_intrinsic(call) && strcmp(suif_f_intrinsic_name(call), "exit") == 0);
}

/* Puts the call wherever the procedure returns. */
static bool mark_returns(suif_run *run, zot_object *procedure, const char *call)
{
    zot_object *body = pyg_procedure_body(procedure);
    ZOT_EACH (statement, body, &pyg_statement_class)
        if (returns(statement) && zot_enclosing(statement, &pyg_procedure_class) == procedure &&
            !suif_insert_before(run, statement, call, NULL))
            return false;
    const zot_object *last = zot_last(pyg_statement_list_statements(body));
    return returns(last) || stops(last) || suif_insert_after(run, body, call, NULL);
}

static bool add_frame(suif_run *run, zot_object *root)
{
    static const char open[] = "call suif_loop_call", close[] = "call suif_loop_return";
    if (!pyg_is_procedure(root))
        return suif_insert_before(run, root, open, NULL) &&
               suif_insert_after(run, root, close, NULL);
    zot_object *body = pyg_procedure_body(root);
    ZOT_EACH_IN_LIST (statement, suif_f_first_executable(body)) {
        if (suif_f_is_entry(statement) && !(suif_insert_before(run, statement, close, NULL) &&
                                            suif_insert_after(run, statement, open, NULL)))
            return false;
    }
    return suif_insert_before(run, body, open, NULL) && mark_returns(run, root, close);
}

static bool is_within(const survey *all, size_t inner, size_t outer)
{
    while (inner != NONE && inner != outer)
        inner = all->sites.items[inner].at.loop;
    return inner == outer;
}

/* For each region, whether a jump may lead into one of its loops, as Fortran 66 allowed. */
static bool *find_entered_regions(const survey *all)
{
    bool *is_entered = sty_alloc_zeroed(all->regions.count + 1, sizeof *is_entered);
    for (size_t i = 0; i < all->jumps.count; i++) {
        const jump *each = &all->jumps.items[i];
        const sty_map_entry *entry = sty_map_find(&all->label_sites, each->label);
        const place *to = entry ? &all->sites.items[entry->number].at : NULL;
        if (to && !is_within(all, each->from.loop, to->loop))
            is_entered[to->region] = true;
    }
    return is_entered;
}

static bool rewrite(survey *all)
{
    bool *is_entered = find_entered_regions(all), is_done = true;
    for (size_t i = 0; is_done && i < all->sites.count; i++) {
        const site *here = &all->sites.items[i];
        region *home = &all->regions.items[here->at.region];
        if (here->kind == LOOP && is_entered[here->at.region]) {
            suif_skip(
                all->run, here->statement,
                "this loop is not instrumented: a jump may lead into a loop of its procedure");
        } else if (here->kind == LOOP) {
            is_done = (home->frame || add_frame(all->run, home->root)) && wrap_loop(all, here) &&
                      land(all, here);
            home->frame = home->root;
        }
    }
    for (size_t i = 0; is_done && i < all->sites.count; i++) {
        const site *here = &all->sites.items[i];
        if (here->kind == LABEL && all->regions.items[here->at.region].frame &&
            sty_map_find(&all->landings, here->statement))
            is_done = land(all, here);
    }
    sty_free(is_entered);
    return is_done;
}

static bool add_reports(suif_run *run, zot_object *procedure)
{
    static const char report[] = "call suif_loop_report";
    ZOT_EACH (statement, procedure, &pyg_statement_class)
        if (stops(statement) && !suif_insert_before(run, statement, report, NULL))
            return false;
    return !suif_is_main_program(procedure) ||
           (mark_returns(run, procedure, report) && instrument_add_fortran_runtime(run, procedure));
}

bool instrument_fortran(suif_run *run, zot_object *procedure)
{
    const zot_object *symbol = pyg_definition_symbol(procedure);
    if (is_ours(symbol))
        return true;
    bool is_done = true;
    if (calls_runtime(procedure)) {
        suif_remark(run, procedure, "unchanged", "'%s' is instrumented already",
                    pyg_sto_name(symbol));
    } else {
        survey all;
        is_done = (!instrument_survey(&all, run, procedure) || rewrite(&all)) &&
                  add_reports(run, procedure);
        instrument_release_survey(&all);
    }
    if (suif_is_main_program(procedure) || calls_runtime(procedure))
        suif_keep_result(run,
                         &(char){suif_is_main_program(procedure) ? HAS_RUNTIME : CALLS_RUNTIME}, 1);
    return is_done;
}

bool instrument_end_fortran(suif_run *run, zot_object *file_set)
{
    (void)file_set;
    size_t count = 0;
    const char *results = suif_run_results(run, &count);
    if (count > 0 && !memchr(results, HAS_RUNTIME, count))
        sty_note(suif_run_therapist(run), STY_NOWHERE,
                 "the timing code goes with the main program, so instrument its file too");
    return true;
}
