/* The call graph. Code outside the program may call nearly everything, so its own edges are left
 * out, and it appears only as what a pointer may lead to. */
#include "dot.h"

#include <passes/call_graph.h>
#include <zot/file.h>

enum { MOST_LINES = 3 };

/* The calls of one callee by the caller at hand: the direct ones, or those through pointers. */
typedef struct bundle {
    uint32_t count, lines[MOST_LINES];
} bundle;

typedef struct picture {
    dot_writer *w;
    const suif_call_graph *graph;
    bool *is_chosen, *is_expanded; /* all the calls of an expanded node are drawn */
    bool *is_shown;
    bundle (*bundles)[2];
} picture;

static bool is_users(const suif_call_node *node)
{
    return node->definition && !pyg_definition_is_system(node->definition);
}

static void choose(picture *p)
{
    suif_number_vector pending = {0};
    for (uint32_t i = 0; !p->w->is_confined && i < p->graph->node_count; i++)
        if (is_users(&p->graph->nodes[i]))
            STY_PUSH(&pending, i);
    for (size_t i = 0; p->w->is_confined && i < p->w->roots.count; i++) {
        uint32_t number = suif_call_node_of(p->graph, p->w->roots.items[i]);
        if (number == SUIF_NONE)
            continue;
        p->is_chosen[number] = true;
        STY_PUSH(&pending, number);
        suif_numbers callers = p->graph->nodes[number].callers;
        for (uint32_t k = 0; k < callers.count; k++)
            p->is_shown[callers.items[k]] |= callers.items[k] != SUIF_OUTSIDE;
    }
    while (pending.count > 0) {
        uint32_t number = STY_POP(&pending);
        const suif_call_node *node = &p->graph->nodes[number];
        p->is_shown[number] = true;
        if (p->is_expanded[number] || !(is_users(node) || p->is_chosen[number]))
            continue;
        p->is_expanded[number] = true;
        for (uint32_t k = 0; k < node->sites.count; k++) {
            suif_numbers targets = p->graph->sites[node->sites.items[k]].targets;
            for (uint32_t t = 0; t < targets.count; t++)
                STY_PUSH(&pending, targets.items[t]);
        }
    }
    STY_RELEASE(&pending);
}

static void add_node(picture *p, uint32_t number)
{
    dot_writer *w = p->w;
    const suif_call_node *node = &p->graph->nodes[number];
    if (node->symbol)
        dot_put_name(w, node->symbol);
    else
        sty_put(&w->text, "(outside the program)");
    dot_begin_node(w, number,
                   p->is_chosen[number] ? DOT_MARKED
                   : is_users(node)     ? DOT_PLAIN
                                        : DOT_FAINT);
    sty_position where = is_users(node) ? zot_position(node->definition) : STY_NOWHERE;
    if (where.file) {
        const char *slash = strrchr(where.file, '/');
        sty_print(&w->text, "%s:%u", slash ? slash + 1 : where.file, (unsigned)where.line);
        dot_add_row(w, 0);
    }
    dot_end_node(w);
}

static void add_bundle(picture *p, uint32_t from, uint32_t to, bool is_indirect)
{
    bundle *calls = &p->bundles[to][is_indirect];
    sty_ion *text = &p->w->text;
    if (calls->count > 0 && (p->is_expanded[from] || p->is_chosen[to])) {
        if (calls->count > MOST_LINES)
            sty_print(text, "%u calls", (unsigned)calls->count);
        for (uint32_t i = 0; calls->count <= MOST_LINES && i < calls->count; i++)
            if (calls->lines[i] > 0 && (i == 0 || calls->lines[i] != calls->lines[i - 1]))
                sty_print(text, "%s%u", text->size > 0 ? ", " : "line ", (unsigned)calls->lines[i]);
        const char *direct = from == to ? DOT_INK(DOT_BLUE) : DOT_PLAIN;
        dot_add_edge(p->w, from, to, is_indirect ? "style=dashed " DOT_INK(DOT_PURPLE) : direct);
    }
    calls->count = 0;
}

static void add_calls(picture *p, uint32_t from)
{
    const suif_call_node *node = &p->graph->nodes[from];
    for (uint32_t i = 0; i < node->sites.count; i++) {
        const suif_call_site *site = &p->graph->sites[node->sites.items[i]];
        for (uint32_t k = 0; k < site->targets.count; k++) {
            bundle *calls = &p->bundles[site->targets.items[k]][site->is_indirect];
            if (calls->count < MOST_LINES)
                calls->lines[calls->count] = zot_position(site->where).line;
            calls->count++;
        }
    }
    for (uint32_t i = 0; i < node->callees.count; i++) {
        add_bundle(p, from, node->callees.items[i], false);
        add_bundle(p, from, node->callees.items[i], true);
    }
}

bool dot_draw_calls(dot_writer *w)
{
    if (!zot_load_all(suif_run_file_set(w->run)))
        return false;
    if (!dot_is_sound(w, suif_run_file_set(w->run))) {
        dot_add_fault(w);
        return true;
    }
    picture p = {.w = w, .graph = suif_call_graph_of(w->run)};
    uint32_t count = p.graph->node_count;
    sty_pool pool = {0};
    p.is_chosen = sty_pool_alloc_zeroed(&pool, count * sizeof(bool));
    p.is_expanded = sty_pool_alloc_zeroed(&pool, count * sizeof(bool));
    p.is_shown = sty_pool_alloc_zeroed(&pool, count * sizeof(bool));
    p.bundles = sty_pool_alloc_zeroed(&pool, count * sizeof *p.bundles);
    choose(&p);
    for (uint32_t i = 0; i < count; i++)
        if (p.is_shown[i])
            add_node(&p, i);
    for (uint32_t i = SUIF_OUTSIDE + 1; i < count; i++)
        if (p.is_shown[i])
            add_calls(&p, i);
    sty_pool_release(&pool);
    return true;
}
