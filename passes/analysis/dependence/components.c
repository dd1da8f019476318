/* Strongly connected components, by Tarjan's method with a stack of its own. The search goes
 * against the edges and starts from each part in turn, so that a component is numbered just after
 * those that it depends on, and parts that are in a legal order stay in it. */
#include <passes/dependence.h>
#include <stdlib.h>

typedef struct arc {
    uint32_t sink, source;
} arc;

typedef struct node {
    size_t next_arc;
    uint32_t found_at, lowest; /* from 1 */
} node;

typedef struct search {
    STY_VECTOR(arc) arcs; /* sorted */
    node *nodes;
    suif_number_vector path, open;
    uint32_t *components;
    uint32_t found_count, component_count;
} search;

/* Which of the parts holds `inner`, or SUIF_NONE. */
static uint32_t holder_of(const suif_part *const *parts, uint32_t count, const suif_part *inner)
{
    for (uint32_t low = 0, high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (suif_part_holds(parts[middle], inner))
            return middle;
        if (inner->number < parts[middle]->number)
            high = middle;
        else
            low = middle + 1;
    }
    return SUIF_NONE;
}

static int compare_arcs(const void *left, const void *right)
{
    const arc *a = left, *b = right;
    if (a->sink != b->sink)
        return a->sink < b->sink ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

static void discover(search *s, uint32_t at)
{
    s->nodes[at].found_at = s->nodes[at].lowest = ++s->found_count;
    s->components[at] = SUIF_NONE;
    STY_PUSH(&s->path, at);
    STY_PUSH(&s->open, at);
}

/* An arc is passed once its source has been searched. */
static void advance(search *s)
{
    uint32_t at = STY_LAST(&s->path);
    node *it = &s->nodes[at];
    if (it->next_arc < s->arcs.count && s->arcs.items[it->next_arc].sink == at) {
        uint32_t source = s->arcs.items[it->next_arc].source;
        if (!s->nodes[source].found_at) {
            discover(s, source);
            return;
        }
        if (s->components[source] == SUIF_NONE && s->nodes[source].lowest < it->lowest)
            it->lowest = s->nodes[source].lowest;
        it->next_arc++;
        return;
    }
    s->path.count--;
    if (it->lowest != it->found_at)
        return;
    while (s->components[at] == SUIF_NONE)
        s->components[STY_POP(&s->open)] = s->component_count;
    s->component_count++;
}

uint32_t suif_order_components(const suif_dependence_graph *graph, const suif_part *const *parts,
                               uint32_t count,
                               bool (*keep)(void *data, const suif_dependence *edge), void *data,
                               uint32_t *components)
{
    if (count == 0)
        return 0;
    if (!graph->is_complete) {
        memset(components, 0, count * sizeof *components);
        return 1;
    }
    search s = {.nodes = sty_alloc_zeroed(count, sizeof *s.nodes), .components = components};
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const suif_dependence *edge = &graph->edges[i];
        arc it = {holder_of(parts, count, edge->sink), holder_of(parts, count, edge->source)};
        if (it.sink != SUIF_NONE && it.source != SUIF_NONE && (!keep || keep(data, edge)))
            STY_PUSH(&s.arcs, it);
    }
    if (s.arcs.count > 0)
        qsort(s.arcs.items, s.arcs.count, sizeof *s.arcs.items, compare_arcs);
    for (size_t i = s.arcs.count; i-- > 0;)
        s.nodes[s.arcs.items[i].sink].next_arc = i;
    for (uint32_t at = 0; at < count; at++) {
        if (!s.nodes[at].found_at)
            discover(&s, at);
        while (s.path.count > 0)
            advance(&s);
    }
    STY_RELEASE(&s.arcs);
    STY_RELEASE(&s.path);
    STY_RELEASE(&s.open);
    sty_free(s.nodes);
    return s.component_count;
}
