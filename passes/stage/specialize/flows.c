/* Building the graph of flows. It only has to be near the truth. */
#include "flows.h"

#include <passes/effects.h>

typedef struct indirect_call {
    size_t result, first, count; /* the arguments have consecutive nodes */
} indirect_call;

typedef struct tracer {
    sp_engine *e;
    sp_graph *graph;
    STY_VECTOR(indirect_call) indirect;
    size_t root; /* what the last address started from */
} tracer;

static size_t new_node(sp_graph *graph)
{
    size_t number = graph->nodes.count;
    STY_PUSH(&graph->nodes, (sp_node){.parent = number});
    return number;
}

static size_t find(const sp_graph *graph, size_t node)
{
    sp_node *nodes = graph->nodes.items;
    while (nodes[node].parent != node)
        node = nodes[node].parent = nodes[nodes[node].parent].parent;
    return node;
}

static size_t pointee(sp_graph *graph, size_t node)
{
    node = find(graph, node);
    if (node && !graph->nodes.items[node].pointee) {
        size_t fresh = new_node(graph);
        graph->nodes.items[node].pointee = fresh;
    }
    return graph->nodes.items[node].pointee;
}

static void merge(sp_graph *graph, size_t a, size_t b)
{
    while ((a = find(graph, a)) && (b = find(graph, b)) && a != b) {
        sp_node *kept = &graph->nodes.items[a], *lost = &graph->nodes.items[b];
        lost->parent = a;
        kept->is_constant |= lost->is_constant;
        if (!kept->pointee)
            kept->pointee = lost->pointee;
        a = kept->pointee;
        b = lost->pointee;
    }
}

static void add_edge(sp_graph *graph, size_t from, size_t to, bool is_copy)
{
    if (from && to)
        STY_PUSH(&graph->edges, (sp_edge){from, to, is_copy});
}

size_t sp_node_of(const sp_graph *graph, const zot_object *symbol)
{
    const sty_map_entry *entry = sty_map_find(&graph->node_of, symbol);
    return entry ? find(graph, entry->number) : 0;
}

static sp_trace *trace_of(tracer *t, const zot_object *symbol)
{
    sp_function *function = *sp_library_name(symbol) ? NULL : sp_function_of(t->e, symbol);
    while (t->graph->traces.count < t->e->functions.count) {
        sp_trace trace = {.function = t->e->functions.items[t->graph->traces.count],
                          .result = new_node(t->graph)};
        STY_PUSH(&t->graph->traces, trace);
    }
    return function && !function->obstacle ? &t->graph->traces.items[function->number] : NULL;
}

static size_t node_for(tracer *t, zot_object *symbol)
{
    sp_graph *graph = t->graph;
    if (sp_node_of(graph, symbol))
        return sp_node_of(graph, symbol);
    size_t node = new_node(graph);
    sty_map_enter(&graph->node_of, symbol, NULL)->number = node;
    if (suif_is_field(symbol) || sty_map_find(&t->e->variable_of, symbol))
        return node;
    sp_trace *callee = trace_of(t, symbol);
    if (callee)
        callee->is_addressed = true;
    const sp_store *contents =
        pyg_is_variable(symbol) ? sp_contents(t->e, sp_static_object(t->e, symbol)) : NULL;
    graph->nodes.items[node].is_constant = contents;
    if (pyg_is_variable(symbol) && !contents)
        add_edge(graph, graph->world, node, false);
    for (size_t i = 0; contents && i < contents->count; i++)
        if (contents->cells[i].value.kind == SP_POINTER)
            node_for(t, contents->cells[i].value.object->symbol);
    return node;
}

static bool is_pointer(const zot_object *code)
{
    return suif_is_pointer_type(suif_bare_type(sp_type(code)));
}

static size_t trace_value(tracer *t, const zot_object *code, size_t into, bool is_copy);

static size_t trace_load(tracer *t, const zot_object *address, size_t into, bool is_copy)
{
    sp_graph *graph = t->graph;
    sp_load load = {.value = new_node(graph), .address = new_node(graph)};
    load.location = trace_value(t, address, load.address, false);
    load.root = t->root;
    STY_PUSH(&graph->loads, load);
    add_edge(graph, load.address, load.value, false);
    add_edge(graph, load.location, load.value,
             suif_is_field_access(address) || suif_is_load_variable(address));
    add_edge(graph, load.value, into, is_copy);
    return load.location;
}

/* Leads what the code reads into a node. Returns the node that its value points to. */
static size_t trace_value(tracer *t, const zot_object *code, size_t into, bool is_copy)
{
    sp_graph *graph = t->graph;
    size_t target = 0;
    switch (zot_id(code)) {
    case SUIF_LOAD_VARIABLE:
        target = node_for(t, suif_load_variable_symbol(code));
        add_edge(graph, target, into, is_copy);
        return is_pointer(code) ? t->root = pointee(graph, target) : 0;
    case SUIF_LOAD_ADDRESS: {
        zot_object *symbol = suif_load_address_symbol(code);
        if (pyg_is_variable(symbol) && !sty_map_find(&t->e->variable_of, symbol) &&
            !sp_contents(t->e, sp_static_object(t->e, symbol)))
            add_edge(graph, graph->world, into, false);
        return t->root = node_for(t, symbol);
    }
    case SUIF_LOAD:
        target = trace_load(t, suif_load_address(code), into, is_copy);
        return is_pointer(code) ? t->root = pointee(graph, target) : 0;
    case SUIF_FIELD_ACCESS:
        add_edge(graph, trace_value(t, suif_field_access_address(code), into, false), into, false);
        return node_for(t, suif_field_access_field(code));
    case SUIF_CONVERT:
    case SUIF_COPY: break;
    default: is_copy = false;
    }
    if (suif_own_effects(t->e->file_set, code) & SUIF_SIDE_EFFECTS)
        add_edge(graph, graph->world, into, false);
    size_t root = 0;
    ZOT_EACH_CHILD (operand, code) {
        size_t inner = pyg_is_instruction(operand) ? trace_value(t, operand, into, is_copy) : 0;
        if (inner && !target) {
            target = inner;
            root = t->root;
        }
    }
    t->root = root;
    return is_pointer(code) ? target : 0;
}

static void trace_assignment(tracer *t, const zot_object *code, size_t into)
{
    size_t target = trace_value(t, code, into, true);
    if (target)
        merge(t->graph, pointee(t->graph, into), target);
}

static void pass(tracer *t, size_t from, size_t to)
{
    add_edge(t->graph, from, to, true);
    if (from && to)
        merge(t->graph, pointee(t->graph, from), pointee(t->graph, to));
}

static void connect(tracer *t, indirect_call call, size_t number)
{
    const sp_function *callee = t->graph->traces.items[number].function;
    if (pyg_procedure_parameters_count(callee->copy) != call.count)
        return;
    for (size_t i = 0; i < call.count; i++)
        pass(t, call.first + i, node_for(t, pyg_procedure_parameters_at(callee->copy, i)));
    /* What gives a `void *` may well be an allocator, whose blocks have nothing in common. */
    const zot_object *result =
        suif_type_result(pyg_symbol_type(pyg_definition_symbol(callee->copy)));
    if (result && pyg_is_void_type(suif_bare_type(suif_type_element(result))))
        add_edge(t->graph, t->graph->traces.items[number].result, call.result, true);
    else
        pass(t, t->graph->traces.items[number].result, call.result);
}

static void trace_library(tracer *t, const zot_object *code, sp_deed *deed)
{
    const char *name = sp_library_name(sp_callee(code));
    bool is_pure = sp_is_pure_library(name) || sp_is_allocator(name) || strcmp(name, "free") == 0;
    size_t source = strncmp(name, "mem", strlen("mem")) == 0 ? new_node(t->graph) : t->graph->world;
    deed->calls_out = !is_pure && source == t->graph->world;
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(code)) {
        size_t into = is_pure ? deed->written : source == t->graph->world ? 0 : source;
        if (!is_pointer(argument)) {
            trace_value(t, argument, into, false);
            continue;
        }
        const zot_object *type = suif_type_element(sp_type(argument));
        if (is_pure && suif_is_pointer_type(suif_bare_type(type))) {
            /* It receives a place in the first argument, as for `strtol`. */
            trace_assignment(t, suif_call_arguments(code), trace_value(t, argument, 0, false));
            continue;
        }
        size_t target = trace_load(t, argument, into, false);
        if (is_pure && is_pointer(code) && !zot_previous(argument))
            merge(t->graph, pointee(t->graph, deed->written), target);
        if (!is_pure && !(suif_qualifiers(type) & SUIF_CONST) &&
            !suif_is_group_type(suif_bare_type(type)) && !strstr(name, "printf"))
            add_edge(t->graph, source, target, false);
    }
    if (!is_pure)
        add_edge(t->graph, source, deed->written, false);
}

static void trace_call(tracer *t, const zot_object *code, sp_deed *deed)
{
    const sp_trace *callee = sp_callee(code) ? trace_of(t, sp_callee(code)) : NULL;
    if (sp_callee(code) && !callee) {
        trace_library(t, code, deed);
        return;
    }
    deed->callee = callee ? callee->function : NULL;
    indirect_call call = {.result = deed->written, .first = t->graph->nodes.count};
    for (const zot_object *it = suif_call_arguments(code); it; it = zot_next(it), call.count++)
        new_node(t->graph);
    size_t node = call.first;
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(code))
        trace_assignment(t, argument, node++);
    if (deed->callee) {
        connect(t, call, deed->callee->number);
        return;
    }
    deed->calls_out = true;
    deed->test = new_node(t->graph);
    trace_value(t, suif_call_callee(code), deed->test, true);
    add_edge(t->graph, deed->test, deed->written, false);
    STY_PUSH(&t->indirect, call);
}

static sp_deed trace_step(tracer *t, const sp_step *step, size_t result)
{
    sp_deed deed = {.written = step->target ? node_for(t, step->target) : 0};
    if (!step->code)
        return deed;
    if (step->kind == SP_RETURN) {
        trace_assignment(t, step->code, result);
    } else if (step->kind != SP_DO) {
        deed.test = new_node(t->graph);
        trace_value(t, step->code, deed.test, true);
    } else if (zot_id(step->code) == SUIF_CALL) {
        trace_call(t, step->code, &deed);
    } else if (zot_id(step->code) == SUIF_STORE) {
        size_t address = new_node(t->graph);
        deed.written = trace_value(t, suif_store_address(step->code), address, false);
        /* A field stands for many objects, and one that is out of reach says nothing of the rest.
         */
        if (!suif_is_field_access(suif_store_address(step->code)))
            add_edge(t->graph, address, deed.written, false);
        trace_assignment(t, suif_store_value(step->code), deed.written);
    } else {
        trace_assignment(t, step->code, deed.written);
    }
    return deed;
}

static void trace_given(tracer *t)
{
    for (size_t i = 0; i < t->e->given.count; i++) {
        sp_value value = t->e->given.items[i];
        size_t node = node_for(t, sp_parameter(t->e, t->e->subject, i)->symbol);
        if (value.kind == SP_POINTER) {
            size_t target = node_for(t, value.object->symbol);
            merge(t->graph, pointee(t->graph, node), target);
        } else if (!sp_is_static(value)) {
            add_edge(t->graph, t->graph->world, node, false);
        }
    }
}

static void settle(sp_graph *graph)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        graph->edges.items[i].from = find(graph, graph->edges.items[i].from);
        graph->edges.items[i].to = find(graph, graph->edges.items[i].to);
    }
    for (size_t i = 0; i < graph->loads.count; i++) {
        graph->loads.items[i].location = find(graph, graph->loads.items[i].location);
        graph->loads.items[i].root = find(graph, graph->loads.items[i].root);
    }
    for (size_t i = 0; i < graph->traces.count; i++) {
        const sp_trace *trace = &graph->traces.items[i];
        for (size_t k = 0; trace->deeds && k < trace->function->steps.count; k++)
            trace->deeds[k].written = find(graph, trace->deeds[k].written);
    }
}

void sp_trace_flows(sp_engine *e)
{
    sp_graph *graph = e->graph = sty_pool_alloc_zeroed(&e->pool, sizeof *graph);
    tracer t = {.e = e, .graph = graph};
    new_node(graph);
    graph->world = new_node(graph);
    trace_of(&t, pyg_definition_symbol(e->subject->original));
    trace_given(&t);
    for (size_t i = 0; i < graph->traces.count; i++) {
        const sp_function *function = graph->traces.items[i].function;
        if (function->obstacle)
            continue;
        sp_deed *deeds = sty_pool_alloc(&e->pool, function->steps.count * sizeof *deeds);
        graph->traces.items[i].deeds = deeds;
        for (size_t k = 0; k < function->steps.count; k++)
            deeds[k] = trace_step(&t, function->steps.items[k], graph->traces.items[i].result);
    }
    for (size_t i = 0; i < t.indirect.count; i++)
        for (size_t k = 0; k < graph->traces.count; k++)
            if (graph->traces.items[k].is_addressed)
                connect(&t, t.indirect.items[i], k);
    STY_RELEASE(&t.indirect);
    settle(graph);
}

void sp_trace_block(sp_engine *e, const zot_object *block, const zot_object *variable)
{
    size_t node = pointee(e->graph, sp_node_of(e->graph, variable));
    sty_map_enter(&e->graph->node_of, block, NULL)->number = node;
}

void sp_release_flows(sp_engine *e)
{
    if (!e->graph)
        return;
    STY_RELEASE(&e->graph->nodes);
    STY_RELEASE(&e->graph->edges);
    STY_RELEASE(&e->graph->loads);
    STY_RELEASE(&e->graph->traces);
    sty_map_release(&e->graph->node_of);
}
