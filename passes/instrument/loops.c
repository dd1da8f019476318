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

#include <sty/map.h>
#include <suif/c_classes.h>
#include <zot/walk.h>

/* A procedure, or a loop within an OpenMP construct, which needs a frame that is its thread's. */
typedef struct region {
    zot_object *root;
    zot_object *frame; /* made when first needed */
} region;

typedef enum site_kind { LOOP, RETURN, LABEL, CASE, SETJMP } site_kind;

/* Where a statement stands. Regions and loops are indices, and NONE if there is none. */
typedef struct place {
    size_t region, loop;
    size_t switch_loop; /* the loop around the nearest switch */
    bool in_setjmp_switch;
    const char *obstacle; /* why nothing may be added here */
} place;

typedef struct site {
    site_kind kind;
    zot_object *statement;
    place at;
    zot_object *counters; /* of a loop */
} site;

typedef struct jump {
    const zot_object *label;
    place from; /* with no region unless it is a plain goto */
} jump;

typedef struct survey {
    suif_run *run;
    zot_object *procedure;
    STY_VECTOR(region) regions;
    STY_VECTOR(site) sites;
    STY_VECTOR(jump) jumps;
    sty_map label_sites;
    sty_map landings;              /* the labels that other loops jump to */
    const zot_object *last_setjmp; /* the statement */
} survey;

#define NONE SIZE_MAX
static const place nowhere = {NONE, NONE, NONE, false, NULL};

static void visit(survey *all, zot_object *object, place at);

static void visit_children(survey *all, const zot_object *object, place at)
{
    ZOT_EACH_CHILD (child, object)
        visit(all, child, at);
}

static size_t add_site(survey *all, site_kind kind, zot_object *statement, place at)
{
    STY_PUSH(&all->sites, (site){kind, statement, at, NULL});
    return all->sites.count - 1;
}

static place open_region(survey *all, zot_object *root)
{
    STY_PUSH(&all->regions, (region){root, NULL});
    place inside = nowhere;
    inside.region = all->regions.count - 1;
    return inside;
}

static bool can_insert_at(const zot_object *statement, place at)
{
    return at.region != NONE && statement && pyg_is_statement_list(zot_owner(statement));
}

static void visit_procedure(survey *all, zot_object *procedure)
{
    zot_object *body = pyg_procedure_body(procedure);
    place outside = nowhere;
    outside.obstacle = "it is outside the statements of its procedure";
    place inside = pyg_is_statement_list(body) ? open_region(all, procedure) : outside;
    ZOT_EACH_CHILD (child, procedure)
        visit(all, child, child == body ? inside : outside);
}

static bool has_foreign_entry(const zot_object *loop)
{
    ZOT_EACH (item, loop, &suif_c_case_class) {
        const zot_object *owner = item;
        while (owner != loop && !suif_c_is_switch(owner))
            owner = zot_owner(owner);
        if (owner == loop)
            return true;
    }
    return zot_walk_first(loop, &suif_label_location_class);
}

static const char *find_obstacle(const zot_object *loop, place at, instrument_directive directive)
{
    if (at.obstacle)
        return at.obstacle;
    if (zot_id(loop) == 0)
        return "the meaning of its class is unknown";
    if (!pyg_is_statement_list(zot_owner(loop)) || !pyg_is_statement_list(suif_loop_body(loop)))
        return "it is not made of statement lists";
    if (directive == INSTRUMENT_PARALLEL || directive == INSTRUMENT_RIGID)
        return "its OpenMP or OpenACC directive leaves no room for calls";
    if (at.region == NONE && has_foreign_entry(loop))
        return "it is in an OpenMP construct, and holds a label";
    return NULL;
}

/* The place within a statement that has this directive. */
static place under(instrument_directive directive, place at)
{
    if (directive == INSTRUMENT_SERIAL || at.obstacle)
        return at;
    place inside = nowhere;
    if (directive == INSTRUMENT_RIGID)
        inside.obstacle = "an OpenMP or OpenACC directive around it leaves no room for calls";
    return inside;
}

static void visit_loop(survey *all, zot_object *loop, place at)
{
    instrument_directive directive = instrument_directive_of(loop);
    const char *obstacle = find_obstacle(loop, at, directive);
    if (obstacle) {
        suif_skip(all->run, loop, "this loop is not instrumented: %s", obstacle);
    } else {
        if (at.region == NONE)
            at = open_region(all, loop);
        at.loop = add_site(all, LOOP, loop, at);
    }
    visit_children(all, loop, under(directive, at));
}

static bool returns_twice(const zot_object *call)
{
    static const char *const names[] = {"setjmp", "sigsetjmp", "builtin_setjmp"};
    const char *name = "";
    if (suif_c_is_builtin(call))
        name = suif_c_builtin_name(call);
    else if (suif_is_load_address(suif_call_callee(call)))
        name = pyg_sto_name(suif_load_address_symbol(suif_call_callee(call)));
    name += strspn(name, "_");
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static void note_call(survey *all, const zot_object *call, place at)
{
    zot_object *statement = returns_twice(call) ? zot_enclosing(call, &pyg_statement_class) : NULL;
    if (!can_insert_at(statement, at) || statement == all->last_setjmp)
        return;
    all->last_setjmp = statement;
    add_site(all, SETJMP, statement, at);
}

static void note_label(survey *all, const zot_object *location, place at)
{
    zot_object *statement = zot_owner(location);
    if (suif_is_eval(statement) && can_insert_at(statement, at)) {
        size_t index = add_site(all, LABEL, statement, at);
        sty_map_enter(&all->label_sites, suif_label_location_label(location), NULL)->number = index;
    }
}

static void note_reference(void *data, zot_object *target)
{
    survey *all = data;
    if (pyg_is_label(target))
        STY_PUSH(&all->jumps, (jump){target, nowhere});
}

static void visit_switch(survey *all, zot_object *statement, place at)
{
    visit(all, suif_c_switch_value(statement), at);
    at.switch_loop = at.loop;
    at.in_setjmp_switch = all->last_setjmp == statement;
    visit(all, suif_c_switch_body(statement), at);
}

static void visit(survey *all, zot_object *object, place at)
{
    if (pyg_is_procedure(object)) {
        visit_procedure(all, object);
        return;
    }
    if (suif_is_loop(object)) {
        visit_loop(all, object, at);
        return;
    }
    if (pyg_is_statement(object) || pyg_is_cfo(object))
        at = under(instrument_directive_of(object), at);
    switch (zot_id(object)) {
    case SUIF_C_SWITCH: visit_switch(all, object, at); return;
    case SUIF_C_CASE:
        if (can_insert_at(object, at) && (at.loop != at.switch_loop || at.in_setjmp_switch))
            add_site(all, CASE, object, at);
        break;
    case SUIF_CALL:
    case SUIF_C_BUILTIN: note_call(all, object, at); break;
    case SUIF_RETURN:
        if (at.loop != NONE && can_insert_at(zot_owner(object), at))
            add_site(all, RETURN, zot_owner(object), at);
        break;
    case SUIF_LABEL_LOCATION: note_label(all, object, at); break;
    case SUIF_JUMP: STY_PUSH(&all->jumps, (jump){suif_jump_target(object), at}); break;
    case SUIF_C_LOCAL_LABELS: break;
    default: zot_each_reference(object, note_reference, all);
    }
    visit_children(all, object, at);
}

/* Whether there is anything to do: labels and cases matter only where there is a loop. */
static bool find_landings(survey *all)
{
    for (size_t i = 0; i < all->jumps.count; i++) {
        place from = all->jumps.items[i].from;
        const sty_map_entry *entry = sty_map_find(&all->label_sites, all->jumps.items[i].label);
        const site *to = entry ? &all->sites.items[entry->number] : NULL;
        if (to && (to->at.region != from.region || to->at.loop != from.loop))
            sty_map_enter(&all->landings, to->statement, NULL);
    }
    for (size_t i = 0; i < all->sites.count; i++)
        if (all->sites.items[i].kind == LOOP || all->sites.items[i].kind == SETJMP)
            return true;
    return false;
}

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
    all->run = run;
    all->procedure = procedure;
    all->regions.count = all->sites.count = all->jumps.count = 0;
    all->last_setjmp = NULL;
    sty_map_clear(&all->label_sites);
    sty_map_clear(&all->landings);
    visit_procedure(all, procedure);
    if (!find_landings(all))
        return true;
    if (!instrument_add_runtime(run, zot_enclosing(procedure, &pyg_file_block_class)))
        return false;
    for (size_t i = 0; i < all->sites.count; i++)
        if (!rewrite(all, &all->sites.items[i]))
            return false;
    return true;
}

static void release(void *state)
{
    survey *all = state;
    STY_RELEASE(&all->regions);
    STY_RELEASE(&all->sites);
    STY_RELEASE(&all->jumps);
    sty_map_release(&all->label_sites);
    sty_map_release(&all->landings);
}

static const suif_pass pass = {
    .name = "instrument-loops",
    .help = "Makes the program count and time its loops, and report on standard error at exit.",
    .needs = "no_cfg",
    .preserves = "no_cfg no_phi",
    .procedure = instrument,
    .state_size = sizeof(survey),
    .release = release,
};

bool suif_register_instrument_loops(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
