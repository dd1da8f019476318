/* The rules that depend on where in a procedure something stands: jumps, labels, returns, `break`
 * and its like, and the use of locals. One walk checks them all, since climbing from each would
 * take quadratic time on a long chain of `else if`. */
#include <pyg/scope.h>
#include <suif/fortran_classes.h>
#include <zot/walk.h>

#include "rules.h"

/* A procedure that the walk is in. */
typedef struct frame {
    const zot_object *procedure;
    const zot_object *type; /* NULL unless its meaning is known */
    size_t loops, switches;
} frame;

typedef struct use {
    const zot_object *user, *symbol, *procedure;
} use;

/* A loop, switch or procedure that the walk is in. */
typedef struct construct {
    const zot_object *object;
    const zot_object *after; /* the first object past it, or NULL */
} construct;

typedef struct flow {
    frame here;
    STY_VECTOR(frame) outer;
    STY_VECTOR(construct) open;
    STY_VECTOR(use) jumps;
    const zot_object *jumper; /* whose targets are being noted */
    sty_map places;           /* from a label to the procedure that places it */
    sty_map formats;          /* the labels that a FORMAT places */
    const zot_object *outermost;
    const zot_object *recent_table; /* known to be usable */
    sty_map tables;                 /* the local tables that are known to be usable */
} flow;

static bool is_within(const zot_object *object, const zot_object *owner)
{
    while (object && object != owner)
        object = zot_owner(object);
    return object != NULL;
}

static bool check_symbol(flow *state, const zot_object *user, const zot_object *symbol)
{
    const zot_object *table = zot_owner(symbol);
    if (table == state->recent_table || !table || pyg_is_global_table(table))
        return true;
    state->recent_table = table;
    bool is_new;
    sty_map_enter(&state->tables, table, &is_new);
    return PYG_RULE(user,
                    !is_new || is_within(table, state->outermost) ||
                        !zot_enclosing(table, &pyg_procedure_class),
                    "uses a local of another procedure");
}

static bool place_label(flow *state, const zot_object *user, const zot_object *label)
{
    if (!label)
        return true;
    bool is_new;
    sty_map_enter(&state->places, label, &is_new)->pointer = (void *)state->here.procedure;
    return PYG_RULE(label, is_new, "is placed twice") &&
           PYG_RULE(label, !pyg_is_global_table(zot_owner(label)), "belongs to no procedure") &&
           check_symbol(state, user, label);
}

static void note_jump(void *data, zot_object *target)
{
    flow *state = data;
    if (pyg_is_label(target))
        STY_PUSH(&state->jumps, (use){state->jumper, target, state->here.procedure});
}

/* C lets a return leave out the value, or give one where none is wanted. */
static bool check_return(const frame *here, const zot_object *instruction)
{
    size_t wanted = here->type ? pyg_procedure_type_results_count(here->type) : 0, count = 0;
    const zot_object *value = wanted ? suif_return_values(instruction) : NULL;
    for (; value && count < wanted; value = zot_next(value), count++)
        if (!rule_gives_type(value, pyg_procedure_type_results_at(here->type, count)))
            return pyg_reject(instruction, "has a value of the wrong type");
    return PYG_RULE(instruction, !value && (count == 0 || count == wanted),
                    "has the wrong number of values");
}

/* The search for its end stops at the construct around it, so no owner is climbed twice. */
static void open_construct(flow *state, const zot_object *it)
{
    construct around = state->open.count ? STY_LAST(&state->open) : (construct){it, NULL};
    const zot_object *after = zot_walk_skip(around.object, NULL, it);
    STY_PUSH(&state->open, (construct){it, after ? after : around.after});
}

static bool enter_procedure(flow *state, const zot_object *procedure)
{
    const zot_object *type = rule_bare(pyg_symbol_type(pyg_definition_symbol(procedure)));
    open_construct(state, procedure);
    if (state->here.procedure)
        STY_PUSH(&state->outer, state->here);
    state->here = (frame){procedure, suif_is_basic_procedure_type(type) ? type : NULL, 0, 0};
    return PYG_RULE(procedure,
                    !state->here.type || !suif_basic_procedure_type_arguments_known(type) ||
                        suif_basic_procedure_type_arguments_count(type) ==
                            pyg_procedure_parameters_count(procedure),
                    "does not have as many parameters as its type");
}

static bool enter(flow *state, const zot_object *it)
{
    frame *here = &state->here;
    switch (zot_id(it)) {
    case SUIF_LOAD_VARIABLE: return check_symbol(state, it, suif_load_variable_symbol(it));
    case SUIF_LOAD_ADDRESS: return check_symbol(state, it, suif_load_address_symbol(it));
    case SUIF_RETURN: return check_return(here, it);
    case SUIF_JUMP:
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH:
    case SUIF_C_ASM:
    case SUIF_F_BRANCH:
    case SUIF_F_LABEL_ARGUMENT:
        state->jumper = it;
        zot_each_reference(it, note_jump, state);
        return true;
    case SUIF_F_FORMAT:
        sty_map_enter(&state->formats, suif_f_format_label(it), NULL);
        return place_label(state, it, suif_f_format_label(it));
    case SUIF_C_SWITCH:
        open_construct(state, it);
        here->switches++;
        return true;
    case SUIF_C_CASE: return PYG_RULE(it, here->switches, "is not in a switch");
    case SUIF_C_BREAK:
        return PYG_RULE(it, here->loops || here->switches, "is not in a loop or switch");
    case SUIF_C_CONTINUE: return PYG_RULE(it, here->loops, "is not in a loop");
    case PYG_TABLE: sty_map_enter(&state->tables, it, NULL); return true;
    default: break;
    }
    if (suif_is_loop(it)) {
        open_construct(state, it);
        here->loops++;
        return place_label(state, it, suif_loop_break_label(it)) &&
               place_label(state, it, suif_loop_continue_label(it));
    }
    if (suif_is_label_location(it))
        return place_label(state, it, suif_label_location_label(it));
    return !pyg_is_procedure(it) || enter_procedure(state, it);
}

static void leave(flow *state, const zot_object *it)
{
    if (zot_id(it) == SUIF_C_SWITCH)
        state->here.switches--;
    else if (suif_is_loop(it))
        state->here.loops--;
    else if (it == state->here.procedure && state->outer.count)
        state->here = STY_POP(&state->outer);
}

static bool walk(flow *state)
{
    zot_objects all = {0};
    zot_collect(state->outermost, NULL, ZOT_DEPTH_FIRST, &all);
    bool ok = true;
    for (size_t i = 0; ok && i < all.count; i++) {
        while (state->open.count && STY_LAST(&state->open).after == all.items[i])
            leave(state, STY_POP(&state->open).object);
        ok = enter(state, all.items[i]);
    }
    STY_RELEASE(&all);
    return ok;
}

/* ASSIGN takes a label of either kind. */
static bool suits(const zot_object *user, bool is_format)
{
    const zot_object *owner = zot_owner(user);
    if (suif_f_is_specifier(owner))
        return is_format == (strcmp(suif_f_specifier_keyword(owner), "fmt") == 0);
    return !is_format || suif_f_is_action(owner);
}

static bool check_jumps(const flow *state)
{
    for (size_t i = 0; i < state->jumps.count; i++) {
        const use *jump = &state->jumps.items[i];
        if (!is_within(jump->procedure, sty_map_get(&state->places, jump->symbol)))
            return pyg_reject(jump->user, "goes to a label that no enclosing procedure places");
        if (!suits(jump->user, sty_map_find(&state->formats, jump->symbol) != NULL))
            return pyg_reject(jump->user, "takes a FORMAT for code, or code for a FORMAT");
    }
    return true;
}

static bool verify_procedure(const zot_object *procedure, sty_therapist *doc)
{
    (void)doc;
    if (zot_enclosing(procedure, &pyg_procedure_class))
        return true;
    flow state = {.outermost = procedure};
    bool ok = walk(&state) && check_jumps(&state);
    STY_RELEASE(&state.outer);
    STY_RELEASE(&state.open);
    STY_RELEASE(&state.jumps);
    sty_map_release(&state.places);
    sty_map_release(&state.formats);
    sty_map_release(&state.tables);
    return ok;
}

void suif_add_flow_rules(zot_context *context)
{
    static const zot_hooks hooks = {.verify = verify_procedure};
    zot_add_hooks(context, &pyg_procedure_class, &hooks);
}
