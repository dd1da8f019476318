/* Ranks the parts of variables by what their values flow into. */
#include "flows.h"

typedef enum mark {
    TAINTED = 1, /* it may be dynamic */
    STEERS = 2,  /* a test reads it */
    TESTED = 4,  /* a static test does */
    POSITION = 8,
    INDEX = 16,
    STORED = 32, /* it is not just an expression */
    COUNTER = 64 /* a dynamic loop carries it */
} mark;

typedef struct links {
    size_t *first, *next; /* by node and by edge: one more than the index of an edge */
} links;

typedef struct ranker {
    sp_engine *e;
    const sp_graph *graph;
    uint8_t *marks;
    links in, out;
    sp_nodes work;
} ranker;

static links link_edges(const sp_graph *graph, bool is_inward)
{
    links all = {sty_alloc_zeroed(graph->nodes.count, sizeof(size_t)),
                 sty_alloc_zeroed(graph->edges.count + 1, sizeof(size_t))};
    for (size_t i = 0; i < graph->edges.count; i++) {
        size_t node = is_inward ? graph->edges.items[i].to : graph->edges.items[i].from;
        all.next[i] = all.first[node];
        all.first[node] = i + 1;
    }
    return all;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `edge` is a name to declare.
#define EACH_EDGE(edge, r, side, node)                                  \
    for (const sp_edge *edge = edge_at(r, (r)->side.first[node]); edge; \
         edge = edge_at(r, (r)->side.next[edge - (r)->graph->edges.items]))
// NOLINTEND(bugprone-macro-parentheses)

static const sp_edge *edge_at(const ranker *r, size_t link)
{
    return link ? &r->graph->edges.items[link - 1] : NULL;
}

static bool has(const ranker *r, size_t node, mark wanted)
{
    return r->marks[node] & wanted;
}

static void add(ranker *r, size_t node, mark given)
{
    if (!node || has(r, node, given))
        return;
    r->marks[node] |= given;
    STY_PUSH(&r->work, node);
}

static void spread_taint(ranker *r)
{
    while (r->work.count) {
        size_t node = STY_POP(&r->work);
        EACH_EDGE(edge, r, out, node)
        if (!r->graph->nodes.items[edge->to].is_constant)
            add(r, edge->to, TAINTED);
    }
}

/* Marks what the node reads. Through what may be dynamic, only copies are followed further. */
static void mark_sources(ranker *r, size_t start, mark given)
{
    EACH_EDGE(edge, r, in, start)
    add(r, edge->from, given);
    while (r->work.count) {
        size_t node = STY_POP(&r->work);
        EACH_EDGE(edge, r, in, node)
        if (edge->is_copy || !has(r, node, TAINTED))
            add(r, edge->from, given);
    }
}

static size_t node_of_part(const ranker *r, const sp_part *part)
{
    return sp_node_of(r->graph, part->field ? part->field : part->variable->symbol);
}

static void each_part(ranker *r, void (*visit)(ranker *r, sp_part *part))
{
    for (size_t i = 0; i < r->e->functions.count; i++) {
        const sp_function *function = r->e->functions.items[i];
        for (size_t k = 0; k < function->variables.count; k++)
            for (size_t n = 0; n < function->variables.items[k]->parts.count; n++)
                visit(r, &function->variables.items[k]->parts.items[n]);
    }
}

static void taint_if_dynamic(ranker *r, sp_part *part)
{
    if (part->is_dynamic)
        add(r, node_of_part(r, part), TAINTED);
}

static bool reads_static_data(const ranker *r, const sp_load *load)
{
    const sp_node *nodes = r->graph->nodes.items;
    return nodes[load->location].is_constant || nodes[load->root].is_constant ||
           !has(r, load->value, TAINTED);
}

static void find_positions(ranker *r)
{
    const sp_graph *graph = r->graph;
    for (size_t i = 0; i < graph->traces.count; i++) {
        const sp_trace *trace = &graph->traces.items[i];
        for (size_t k = 0; trace->deeds && k < trace->function->steps.count; k++) {
            size_t test = trace->deeds[k].test;
            r->marks[trace->deeds[k].written] |= STORED;
            mark_sources(r, test, STEERS);
            if (!has(r, test, TAINTED))
                mark_sources(r, test, TESTED);
        }
    }
    for (size_t i = 0; i < graph->loads.count; i++) {
        const sp_load *load = &graph->loads.items[i];
        if (has(r, load->value, STEERS) && reads_static_data(r, load))
            mark_sources(r, load->address, POSITION);
    }
}

/* What only ever gets copies of static data, such as an opcode, has few values. */
static void find_fetched(ranker *r)
{
    for (size_t i = 0; i < r->graph->loads.count; i++) {
        const sp_load *load = &r->graph->loads.items[i];
        const sp_node *nodes = r->graph->nodes.items;
        if (!has(r, load->value, TAINTED) &&
            (nodes[load->location].is_constant || nodes[load->root].is_constant))
            add(r, load->value, INDEX);
    }
    while (r->work.count) {
        size_t node = STY_POP(&r->work);
        EACH_EDGE(edge, r, out, node)
        {
            bool is_copy = !has(r, edge->to, TAINTED) && has(r, edge->to, TESTED);
            EACH_EDGE(other, r, in, edge->to)
            is_copy &= other->is_copy || !has(r, edge->to, STORED);
            if (is_copy && edge->is_copy)
                add(r, edge->to, INDEX);
        }
    }
}

typedef struct loop {
    sty_bitset steps, callees, written;
    bool does_work;
} loop;

static void add_deed(const ranker *r, loop *it, const sp_deed *deed)
{
    sty_bitset_add(&it->written, deed->written);
    it->does_work |= deed->calls_out || (deed->written && has(r, deed->written, TAINTED));
    if (!deed->callee || !sty_bitset_add(&it->callees, deed->callee->number))
        return;
    for (size_t i = 0; i < deed->callee->steps.count; i++)
        add_deed(r, it, &r->graph->traces.items[deed->callee->number].deeds[i]);
}

static void mark_index(ranker *r, const loop *it, size_t test)
{
    sty_bitset seen = {0};
    STY_PUSH(&r->work, test);
    while (r->work.count) {
        size_t node = STY_POP(&r->work);
        EACH_EDGE(edge, r, in, node)
        {
            bool is_written = sty_bitset_has(&it->written, edge->from);
            if ((is_written || !has(r, edge->from, STORED)) && sty_bitset_add(&seen, edge->from))
                STY_PUSH(&r->work, edge->from);
            if (is_written)
                r->marks[edge->from] |= INDEX;
        }
    }
    sty_bitset_release(&seen);
}

static bool leaves(const loop *it, const sp_step *step)
{
    for (size_t i = 0; i < step->next_count; i++)
        if (!sty_bitset_has(&it->steps, step->next[i]->number))
            return true;
    return false;
}

/* The first test that may leave the loop, if control comes to it without another choice. */
static const sp_step *first_exit(const loop *it, const sp_step *head)
{
    for (size_t left = sty_bitset_count(&it->steps); left && head->next_count; left--) {
        if (leaves(it, head))
            return head;
        head = head->next[0];
    }
    return NULL;
}

static void mark_counters(ranker *r, const sp_trace *trace, const loop *it, const sp_step *head)
{
    for (size_t i = 0; i < trace->function->variables.count; i++) {
        size_t node = sp_node_of(r->graph, trace->function->variables.items[i]->symbol);
        if (node && sty_bitset_has(&head->live, i) && sty_bitset_has(&it->written, node))
            r->marks[node] |= COUNTER;
    }
}

/* A loop that moves a position and does work is an interpreter's, whose counters are no indices. */
static void judge_loop(ranker *r, const sp_trace *trace, loop *it, const sp_step *head)
{
    for (size_t i = sty_bitset_next(&it->steps, 0); i != STY_NO_BIT;
         i = sty_bitset_next(&it->steps, i + 1))
        add_deed(r, it, &trace->deeds[i]);
    for (size_t i = sty_bitset_next(&it->written, 1); it->does_work && i != STY_NO_BIT;
         i = sty_bitset_next(&it->written, i + 1))
        if (has(r, i, POSITION))
            return;
    const sp_step *exit = first_exit(it, head);
    if (it->does_work && exit && has(r, trace->deeds[exit->number].test, TAINTED)) {
        mark_counters(r, trace, it, head);
        return;
    }
    for (size_t i = sty_bitset_next(&it->steps, 0); i != STY_NO_BIT;
         i = sty_bitset_next(&it->steps, i + 1))
        if (leaves(it, trace->function->steps.items[i]) && !has(r, trace->deeds[i].test, TAINTED))
            mark_index(r, it, trace->deeds[i].test);
}

typedef struct search {
    sp_nodes *before; /* by step */
    sp_nodes *tails;  /* by step: those that jump back to it */
    sty_bitset seen, open;
} search;

static void explore(search *s, const sp_step *step)
{
    sty_bitset_add(&s->seen, step->number);
    sty_bitset_add(&s->open, step->number);
    for (size_t i = 0; i < step->next_count; i++) {
        size_t next = step->next[i]->number;
        STY_PUSH(&s->before[next], step->number);
        if (sty_bitset_has(&s->open, next))
            STY_PUSH(&s->tails[next], step->number);
        else if (!sty_bitset_has(&s->seen, next))
            explore(s, step->next[i]);
    }
    sty_bitset_remove(&s->open, step->number);
}

static void find_indices(ranker *r, const sp_trace *trace)
{
    size_t count = trace->function->steps.count;
    search s = {.before = sty_alloc_zeroed(count, sizeof(sp_nodes)),
                .tails = sty_alloc_zeroed(count, sizeof(sp_nodes))};
    explore(&s, trace->function->steps.items[0]);
    for (size_t head = 0; head < count; head++) {
        sp_nodes *work = &s.tails[head];
        if (!work->count)
            continue;
        loop it = {0};
        sty_bitset_add(&it.steps, head);
        while (work->count) {
            size_t step = STY_POP(work);
            if (sty_bitset_add(&it.steps, step))
                for (size_t i = 0; i < s.before[step].count; i++)
                    STY_PUSH(work, s.before[step].items[i]);
        }
        judge_loop(r, trace, &it, trace->function->steps.items[head]);
        sty_bitset_release(&it.steps);
        sty_bitset_release(&it.callees);
        sty_bitset_release(&it.written);
    }
    for (size_t i = 0; i < count; i++) {
        STY_RELEASE(&s.before[i]);
        STY_RELEASE(&s.tails[i]);
    }
    sty_free(s.before);
    sty_free(s.tails);
    sty_bitset_release(&s.seen);
    sty_bitset_release(&s.open);
}

static unsigned marks_of_fields(const ranker *r, const zot_object *type)
{
    unsigned marks = 0;
    while (suif_is_array_type(type = suif_bare_type(type)))
        type = suif_array_type_element(type);
    ZOT_EACH_IN_LIST (
        field, suif_is_group_type(type) ? pyg_table_symbols(suif_group_type_members(type)) : NULL)
        marks |= r->marks[sp_node_of(r->graph, field)] | marks_of_fields(r, pyg_symbol_type(field));
    return marks;
}

/* An array that mixes in dynamic data would only be run ahead of time until the budget ends. */
static void rank_part(ranker *r, sp_part *part)
{
    unsigned inner = marks_of_fields(r, part->type),
             marks = r->marks[node_of_part(r, part)] | inner;
    part->rank = marks & POSITION                        ? SP_POSITION
                 : (marks & INDEX) && !(marks & COUNTER) ? SP_INDEX
                 : marks & TESTED                        ? SP_TESTED
                                                         : SP_DATA;
    if (part->is_dynamic)
        return;
    part->is_dynamic =
        suif_is_array_type(suif_bare_type(part->type)) && (marks & TAINTED) && !(inner & POSITION);
    part->reason = part->is_dynamic ? "it is an array that may receive dynamic data" : NULL;
}

void sp_rank_parts(sp_engine *e)
{
    const sp_graph *graph = e->graph;
    ranker r = {.e = e,
                .graph = graph,
                .marks = sty_alloc_zeroed(graph->nodes.count, 1),
                .in = link_edges(graph, true),
                .out = link_edges(graph, false)};
    add(&r, graph->world, TAINTED);
    each_part(&r, taint_if_dynamic);
    spread_taint(&r);
    find_positions(&r);
    find_fetched(&r);
    for (size_t i = 0; i < graph->traces.count; i++) {
        const sp_trace *trace = &graph->traces.items[i];
        trace->function->gives_position = has(&r, trace->result, POSITION);
        if (trace->deeds)
            find_indices(&r, trace);
    }
    each_part(&r, rank_part);
    sty_free(r.marks);
    sty_free(r.in.first);
    sty_free(r.in.next);
    sty_free(r.out.first);
    sty_free(r.out.next);
    STY_RELEASE(&r.work);
}
