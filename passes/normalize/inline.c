/* inline: replaces calls by the bodies of their callees. Callees are done before their callers, so
 * a body is copied with its own calls replaced already, and the limit is on that size. */
#include "inline.h"
#include "hoist.h"
#include "normalize.h"
#include "operands.h"

#include <passes/call_graph.h>
#include <passes/remark.h>
#include <pyg/program.h>
#include <sty/spelling.h>
#include <suif/shapes.h>
#include <zot/walk.h>

typedef struct inliner {
    suif_run *run;
    int64_t limit;
    sty_map wanted; /* the interned names of the option `functions` */
    normalize_declared declared;
    STY_VECTOR(normalize_callee_facts) facts;
    sty_map studied;   /* from a definition to its index in `facts` */
    sty_map recursive; /* definitions */
    sty_map calls;     /* of the present caller: those to be replaced */
} inliner;

static const normalize_callee_facts *facts_of(inliner *state, const zot_object *callee)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&state->studied, callee, &is_new);
    if (is_new) {
        entry->number = state->facts.count;
        STY_PUSH(&state->facts, normalize_study_callee(&state->declared, callee));
    }
    return &state->facts.items[entry->number];
}

static void keep(void *data, const zot_object *call, const char *reason)
{
    inliner *state = data;
    const char *name = pyg_sto_name(suif_named_callee(call));
    suif_remark_with(state->run, call, "kept", SUIF_DETAILS({"callee", .text = name}),
                     "'%s' is not inlined: %s", name, reason);
    sty_map_remove(&state->calls, call);
}

static const char *obstacle(inliner *state, const zot_object *caller, const zot_object *call)
{
    const zot_object *symbol = suif_named_callee(call);
    const zot_object *callee = pyg_procedure_symbol_definition(symbol);
    if (state->wanted.count && !sty_map_find(&state->wanted, pyg_sto_name(symbol)))
        return "the option 'functions' does not name it";
    if (!callee)
        return "its definition is not in the program";
    if (sty_map_find(&state->recursive, callee))
        return "it is recursive";
    const normalize_callee_facts *facts = facts_of(state, callee);
    const char *reason = normalize_call_obstacle(&state->declared, caller, call, facts);
    if (!reason && !state->wanted.count && (int64_t)facts->size > state->limit)
        return "it is larger than the option 'limit'";
    return reason;
}

static void judge(inliner *state, const zot_object *caller, const zot_object *call)
{
    if (!suif_named_callee(call)) {
        suif_remark(state->run, call, "kept", "a call through a pointer is not inlined");
        return;
    }
    const char *reason = obstacle(state, caller, call);
    if (reason)
        keep(state, call, reason);
    else
        sty_map_enter(&state->calls, call, NULL);
}

static void choose(void *data, zot_objects *parts)
{
    const inliner *state = data;
    size_t count = 0;
    for (size_t i = 0; i < parts->count; i++)
        if (suif_is_call(parts->items[i]) && sty_map_find(&state->calls, parts->items[i]))
            parts->items[count++] = parts->items[i];
    parts->count = count;
}

static void expand(void *data, normalize_place *place, zot_object *call, zot_object *variable)
{
    inliner *state = data;
    const char *name = pyg_sto_name(suif_named_callee(call));
    zot_object *callee = pyg_procedure_symbol_definition(suif_named_callee(call));
    const normalize_callee_facts *facts = facts_of(state, callee);
    suif_remark_with(
        state->run, call, "inlined",
        SUIF_DETAILS({"callee", .text = name}, {"size", .number = (int64_t)facts->size}),
        "the call of '%s' is replaced by its body", name);
    sty_map_remove(&state->calls, call);
    normalize_share_statics(callee);
    normalize_expand_call(place, call, variable, facts);
}

static bool inline_into(inliner *state, zot_object *caller)
{
    if (pyg_definition_is_system(caller) || zot_enclosing(caller, &pyg_procedure_class))
        return true;
    sty_map_clear(&state->calls);
    sty_map_remove(&state->studied, caller);
    zot_objects parts = {0};
    ZOT_EACH (step, caller, &pyg_szot_class)
        if (normalize_is_step(step))
            normalize_parts(step, &parts);
    for (size_t i = 0; i < parts.count; i++)
        if (normalize_is_call(parts.items[i]))
            judge(state, caller, parts.items[i]);
    STY_RELEASE(&parts);
    return !state->calls.count ||
           normalize_hoist(state->run, caller, &(normalize_policy){choose, expand, keep, state});
}

static bool is_defined(const zot_objects *procedures, const char *name, sty_guess *guess)
{
    for (size_t i = 0; i < procedures->count; i++) {
        const char *known = pyg_sto_name(pyg_definition_symbol(procedures->items[i]));
        if (known == name)
            return true;
        sty_guess_consider(guess, known);
    }
    return false;
}

/* One file of a program need not define them all, so a name that is missing is no error. */
static bool read_options(inliner *state, const zot_objects *procedures)
{
    sty_therapist *doc = suif_run_therapist(state->run);
    const char *list = suif_option_string(state->run, "functions");
    for (const char *rest = list; rest && *(rest += strspn(rest, ", "));) {
        size_t size = strcspn(rest, ", ");
        const char *name = sty_intern_bytes(zot_lexicon(suif_run_context(state->run)), rest, size);
        sty_map_enter(&state->wanted, name, NULL);
        sty_guess guess = {.wanted = name};
        if (!is_defined(procedures, name, &guess))
            sty_warning(doc, STY_NOWHERE, "no procedure named '%s' is defined%s", name,
                        sty_guess_hint(&guess));
        rest += size;
    }
    state->limit = suif_option_integer(state->run, "limit");
    return STY_WANT(doc, !list || state->wanted.count > 0, STY_NOWHERE,
                    "option 'inline.functions' names nothing") &&
           STY_WANT(doc, state->limit >= 0, STY_NOWHERE, "option 'inline.limit' is negative");
}

/* The call graph's own cycles include calls through pointers and from outside. Those are never
 * replaced, so the components are found again, by Tarjan's method, over the direct calls alone. */
typedef struct ordering {
    const suif_call_graph *graph;
    uint32_t *visits; /* for each node: 0 at first, then its turn, and SUIF_NONE when placed */
    uint32_t turns;
    STY_VECTOR(uint32_t) open;
    sty_map *recursive;
    zot_objects *procedures;
} ordering;

/* Returns the earliest turn of a node not yet placed that this one can reach. */
static uint32_t visit(ordering *order, uint32_t number)
{
    const suif_call_node *nodes = order->graph->nodes, *node = &nodes[number];
    if (!pyg_is_procedure(node->definition))
        return SUIF_NONE;
    if (order->visits[number])
        return order->visits[number];
    uint32_t turn = order->visits[number] = ++order->turns, earliest = SUIF_NONE;
    size_t base = order->open.count;
    STY_PUSH(&order->open, number);
    for (uint32_t i = 0; i < node->sites.count; i++) {
        const suif_call_site *site = &order->graph->sites[node->sites.items[i]];
        const zot_object *callee =
            suif_is_call(site->where) ? suif_named_callee(site->where) : NULL;
        uint32_t target = callee ? suif_call_node_of(order->graph, callee) : SUIF_NONE;
        uint32_t reached = target == SUIF_NONE ? SUIF_NONE : visit(order, target);
        earliest = reached < earliest ? reached : earliest;
    }
    while (earliest >= turn && order->open.count > base) {
        uint32_t member = STY_POP(&order->open);
        order->visits[member] = SUIF_NONE;
        STY_PUSH(order->procedures, nodes[member].definition);
        if (earliest == turn)
            sty_map_enter(order->recursive, nodes[member].definition, NULL);
    }
    return earliest < turn ? earliest : SUIF_NONE;
}

static void order_procedures(inliner *state, zot_objects *into)
{
    ordering order = {suif_call_graph_of(state->run), .recursive = &state->recursive,
                      .procedures = into};
    order.visits = sty_alloc_zeroed(order.graph->node_count, sizeof *order.visits);
    for (uint32_t i = 0; i < order.graph->bottom_up.count; i++)
        visit(&order, order.graph->bottom_up.items[i]);
    sty_free(order.visits);
    STY_RELEASE(&order.open);
}

static bool inline_calls(suif_run *run, zot_object *file_set)
{
    inliner state = {.run = run};
    zot_objects procedures = {0};
    order_procedures(&state, &procedures);
    normalize_read_declarations(file_set, &state.declared);
    bool ok = read_options(&state, &procedures);
    for (size_t i = 0; ok && i < procedures.count; i++)
        ok = inline_into(&state, procedures.items[i]);
    STY_RELEASE(&procedures);
    STY_RELEASE(&state.facts);
    normalize_release_declared(&state.declared);
    sty_map_release(&state.wanted);
    sty_map_release(&state.studied);
    sty_map_release(&state.recursive);
    sty_map_release(&state.calls);
    return ok;
}

static const suif_option options[] = {
    {.name = "functions",
     .type = SUIF_OPTION_STRING,
     .help = "Inline just these, whatever their size: names separated by commas."},
    {.name = "limit",
     .type = SUIF_OPTION_INTEGER,
     .default_value = "200",
     .help = "The most instructions that a callee may have, with what was inlined into it."},
    {0},
};

const suif_pass normalize_inline_pass = {
    .name = "inline",
    .help = "Replaces calls by the bodies of the procedures that they call.",
    .options = options,
    .needs = "no_fortran no_phi",
    .preserves = NORMALIZE_PRESERVED,
    .program = inline_calls,
};
