/* Control flow graphs. The nodes are printed in their order. An edge to the next node is no text at
 * all, and any other is a `goto`, so only the nodes that those reach have labels. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "statements.h"
#include "text.h"

/* A label whose address leads to a node, and that no instruction places. */
typedef struct entrance {
    const zot_object *label;
    struct entrance *next;
} entrance;

/* A node, or the end of the graph. */
typedef struct place {
    const char *name; /* NULL until it is printed */
    entrance *entrances;
    bool is_target;
} place;

typedef struct graph {
    const zot_object *cfg;
    sty_map places; /* by node; the graph itself stands for its end */
} graph;

static place *place_of(cp_printer *p, graph *g, const zot_object *node)
{
    sty_map_entry *entry = sty_map_enter(&g->places, node ? node : g->cfg, NULL);
    if (!entry->pointer)
        entry->pointer = sty_pool_alloc_zeroed(&p->pool, sizeof(place));
    return entry->pointer;
}

static const char *name_of(cp_printer *p, graph *g, const zot_object *node)
{
    place *it = place_of(p, g, node);
    if (!it->name)
        it->name = cp_fresh_name(p, "node");
    return it->name;
}

static void note_edge(cp_printer *p, graph *g, const zot_object *to, const zot_object *next)
{
    if (to != next)
        place_of(p, g, to)->is_target = true;
}

/* Whether going to the label is going to the node. */
static bool stands_at(cp_printer *p, const zot_object *label, const zot_object *node)
{
    const zot_object *at = cp_label_of(p, label)->place;
    if (at == node)
        return true;
    for (const zot_object *e = cp_first_element(pyg_cfg_node_body(node));
         e && zot_id(cp_core_of(e)) == SUIF_LABEL_LOCATION; e = zot_next(e))
        if (cp_core_of(e) == at)
            return true;
    return false;
}

static void note_indirect_edges(cp_printer *p, graph *g, const zot_object *node)
{
    for (size_t i = 0; i < suif_jump_indirect_cfgn_labels_count(node); i++) {
        const zot_object *label = suif_jump_indirect_cfgn_labels_at(node, i);
        const zot_object *successor = suif_jump_indirect_cfgn_successors_at(node, i);
        place *it = place_of(p, g, successor);
        if (!cp_label_of(p, label)->place) {
            cp_label_of(p, label)->place = successor;
            entrance *added = sty_pool_alloc(&p->pool, sizeof *added);
            *added = (entrance){label, it->entrances};
            it->entrances = added;
        }
        it->is_target |= !stands_at(p, label, successor);
    }
}

static void note_edges(cp_printer *p, graph *g, const zot_object *node)
{
    const zot_object *next = zot_next(node);
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN: note_edge(p, g, suif_jump_cfgn_successor(node), next); break;
    case SUIF_BRANCH_CFGN:
        note_edge(p, g, suif_branch_cfgn_if_true(node), next);
        note_edge(p, g, suif_branch_cfgn_if_false(node), next);
        break;
    case SUIF_MULTI_WAY_BRANCH_CFGN:
        for (size_t i = 0; i < suif_multi_way_branch_cfgn_successors_count(node); i++)
            note_edge(p, g, suif_multi_way_branch_cfgn_successors_at(node, i), next);
        note_edge(p, g, suif_multi_way_branch_cfgn_otherwise(node), next);
        break;
    case SUIF_JUMP_INDIRECT_CFGN: note_indirect_edges(p, g, node); break;
    case SUIF_NO_EXIT_CFGN:
        if (node == pyg_cfg_exit(g->cfg))
            note_edge(p, g, NULL, next);
        break;
    default: cp_refuse_class(p, node);
    }
}

static void print_labels(cp_printer *p, graph *g, const zot_object *node)
{
    const place *it = place_of(p, g, node);
    for (const entrance *each = it->entrances; each; each = each->next)
        cp_print_label(p, cp_use_label(p, each->label));
    if (it->is_target)
        cp_print_label(p, name_of(p, g, node));
}

static void print_edge(cp_printer *p, graph *g, const zot_object *to, const zot_object *next)
{
    if (to != next)
        cp_print_goto(p, name_of(p, g, to));
}

/* Ends the line of an `if`. */
static void print_taken_edge(cp_printer *p, graph *g, const zot_object *to)
{
    cp_end_line(p);
    p->indent++;
    cp_print_goto(p, name_of(p, g, to));
    p->indent--;
}

static void print_branch(cp_printer *p, graph *g, const zot_object *node)
{
    const zot_object *condition = suif_branch_cfgn_condition(node), *next = zot_next(node);
    const zot_object *taken = suif_branch_cfgn_if_true(node);
    const zot_object *other = suif_branch_cfgn_if_false(node);
    cp_start_line(p);
    if (taken != next) {
        cp_print_head(p, "if", condition);
        print_taken_edge(p, g, taken);
        print_edge(p, g, other, next);
    } else if (other != next) {
        cp_put(p, "if (!");
        cp_print_expression(p, cp_as_condition(condition), CP_BELOW(CP_CAST));
        cp_char(p, ')');
        print_taken_edge(p, g, other);
    } else {
        cp_put(p, "(void)");
        cp_print_expression(p, condition, CP_BELOW(CP_CAST));
        cp_end_statement(p);
    }
    p->awaits_statement = false;
}

static void print_case_edge(cp_printer *p, graph *g, const zot_object *to, const zot_object *next)
{
    if (to == next)
        cp_line(p, "break;");
    print_edge(p, g, to, next);
}

static void print_multi_way(cp_printer *p, graph *g, const zot_object *node)
{
    const zot_object *otherwise = suif_multi_way_branch_cfgn_otherwise(node);
    size_t count = suif_multi_way_branch_cfgn_successors_count(node);
    cp_print_switch_head(p, suif_multi_way_branch_cfgn_value(node));
    cp_open_block(p, NULL);
    for (size_t i = 0; i < count; i++) {
        const zot_object *to = suif_multi_way_branch_cfgn_successors_at(node, i);
        cp_print_range(p, suif_multi_way_branch_cfgn_lows_at(node, i),
                       suif_multi_way_branch_cfgn_highs_at(node, i));
        if (i + 1 == count || suif_multi_way_branch_cfgn_successors_at(node, i + 1) != to)
            print_case_edge(p, g, to, zot_next(node));
    }
    if (otherwise != zot_next(node)) {
        cp_print_label(p, "default");
        cp_print_goto(p, name_of(p, g, otherwise));
    }
    cp_close_block(p);
    cp_end_line(p);
    p->awaits_statement = false;
}

/* A successor that is not where its label stands, as on an edge that was split, is tested for. */
static void print_indirect(cp_printer *p, graph *g, const zot_object *node)
{
    const zot_object *address = suif_jump_indirect_cfgn_address(node);
    const char *kept = NULL;
    for (size_t i = 0; i < suif_jump_indirect_cfgn_labels_count(node); i++) {
        const zot_object *label = suif_jump_indirect_cfgn_labels_at(node, i);
        const zot_object *successor = suif_jump_indirect_cfgn_successors_at(node, i);
        if (stands_at(p, label, successor))
            continue;
        if (!kept) {
            cp_start_line(p);
            cp_open_block(p, NULL);
            kept = cp_print_temporary(p, address, "target");
        }
        cp_start_line(p);
        sty_print(p->out, "if (%s == &&%s)", kept, cp_use_label(p, label));
        print_taken_edge(p, g, successor);
    }
    cp_start_line(p);
    cp_put(p, "goto *");
    if (kept)
        cp_put(p, kept);
    else
        cp_print_expression(p, cp_as_written(address), CP_BELOW(CP_CAST));
    cp_end_statement(p);
    if (kept) {
        cp_close_block(p);
        cp_end_line(p);
    }
    p->awaits_statement = false;
}

/* Control must not run on into the next node. */
static void print_dead_end(cp_printer *p, const zot_object *node)
{
    const zot_object *last = zot_last(cp_first_element(pyg_cfg_node_body(node)));
    unsigned id = last ? zot_id(cp_core_of(last)) : 0;
    if (id == SUIF_RETURN || id == SUIF_JUMP || id == SUIF_JUMP_INDIRECT)
        return;
    cp_line(p, "__builtin_trap();");
    p->awaits_statement = false;
}

static void print_node(cp_printer *p, graph *g, const zot_object *node)
{
    print_labels(p, g, node);
    cp_print_leading(p, node);
    cp_print_open_contents(p, pyg_cfg_node_body(node));
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN: print_edge(p, g, suif_jump_cfgn_successor(node), zot_next(node)); break;
    case SUIF_BRANCH_CFGN: print_branch(p, g, node); break;
    case SUIF_MULTI_WAY_BRANCH_CFGN: print_multi_way(p, g, node); break;
    case SUIF_JUMP_INDIRECT_CFGN: print_indirect(p, g, node); break;
    default:
        if (node == pyg_cfg_exit(g->cfg))
            print_edge(p, g, NULL, zot_next(node));
        else
            print_dead_end(p, node);
    }
    cp_print_trailing(p, node);
}

void cp_print_graph(cp_printer *p, const zot_object *cfg)
{
    graph g = {.cfg = cfg};
    note_edge(p, &g, pyg_cfg_start(cfg), pyg_cfg_nodes(cfg));
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg))
        note_edges(p, &g, node);
    print_edge(p, &g, pyg_cfg_start(cfg), pyg_cfg_nodes(cfg));
    for (const zot_object *node = pyg_cfg_nodes(cfg); node && !cp_has_enough(p);
         node = zot_next(node))
        print_node(p, &g, node);
    print_labels(p, &g, NULL);
    sty_map_release(&g.places);
}
