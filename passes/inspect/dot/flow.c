/* Control flow graphs and dominator trees: the same boxes, with different edges. */
#include "dot.h"

#include <passes/choices.h>
#include <passes/loops.h>
#include <suif/fortran.h>
#include <zot/file.h>
#include <zot/walk.h>

typedef struct picture {
    dot_writer *w;
    const suif_flow *flow;
    dot_boxes boxes;
    sty_map leavers; /* for a `cfg_node`, the box that its edges leave */
} picture;

static uint32_t last_block(const picture *p, uint32_t box)
{
    uint32_t block = p->boxes.heads.items[box];
    while (p->boxes.follower[block] != SUIF_NONE)
        block = p->boxes.follower[block];
    return block;
}

/* A counted loop has three steps of its own: it sets its index, tests it and advances it. */
static void put_counting(picture *p, const suif_step *step)
{
    static const char *const tests[] = {[SUIF_FOR_COMPARISON_LESS] = " < ",
                                        [SUIF_FOR_COMPARISON_LESS_EQUAL] = " <= ",
                                        [SUIF_FOR_COMPARISON_GREATER] = " > ",
                                        [SUIF_FOR_COMPARISON_GREATER_EQUAL] = " >= ",
                                        [SUIF_FOR_COMPARISON_NOT_EQUAL] = " != "};
    dot_writer *w = p->w;
    const zot_object *loop = step->code, *index = suif_for_index(loop);
    bool is_test = p->flow->blocks[step->block].decision == loop;
    sty_put(&w->text, is_test ? "while (" : "");
    dot_put_name(w, index);
    if (is_test) {
        sty_put(&w->text, zot_id(loop) == SUIF_F_GENERAL_DO ? " is not past "
                                                            : tests[suif_for_comparison(loop)]);
        dot_put_source(w, suif_for_upper(loop), DOT_LONGEST_TEXT);
        sty_put_char(&w->text, ')');
    } else {
        bool advances = p->flow->accesses[step->first_access].kind == SUIF_READ;
        sty_put(&w->text, advances ? " += " : " = ");
        dot_put_source(w, advances ? suif_for_step(loop) : suif_for_lower(loop), DOT_LONGEST_TEXT);
    }
}

static void put_phi(picture *p, const zot_object *phi)
{
    dot_writer *w = p->w;
    for (size_t i = 0; i < pyg_instruction_destinations_count(phi); i++) {
        dot_put_name(w, pyg_instruction_destinations_at(phi, i));
        sty_put(&w->text, " = ");
    }
    sty_put(&w->text, "phi(");
    size_t index = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        const sty_map_entry *from = sty_map_find(&p->leavers, suif_phi_predecessors_at(phi, index));
        sty_put(&w->text, index++ > 0 ? ", " : "");
        if (from)
            sty_print(&w->text, "B%zu: ", from->number);
        dot_put_source(w, value, DOT_LONGEST_NAME);
    }
    sty_put_char(&w->text, ')');
}

static void put_label(dot_writer *w, const zot_object *label)
{
    dot_put_name(w, label);
    sty_put_char(&w->text, ':');
}

static bool is_counted_loop(const zot_object *code)
{
    return suif_is_for(code) && zot_id(code) != 0;
}

static void add_step(picture *p, const suif_step *step)
{
    const zot_object *code = step->code, *owner = zot_owner(code);
    const zot_object *first = zot_id(code) == SUIF_EVAL ? suif_eval_instructions(code) : code;
    unsigned sole = first && (first == code || !zot_next(first)) ? zot_id(first) : 0;
    /* These are shown in the rows of their owners. */
    if (code == p->flow->procedure || zot_id(owner) == SUIF_PHI || is_counted_loop(owner))
        return;
    if (pyg_is_type(owner))
        sty_put(&p->w->text, "bound: ");
    if (is_counted_loop(code))
        put_counting(p, step);
    else if (sole == SUIF_PHI)
        put_phi(p, first);
    else if (sole == SUIF_LABEL_LOCATION)
        put_label(p->w, suif_label_location_label(first));
    else
        dot_put_code(p->w, code);
    if (p->w->text.size > 0)
        dot_add_row(p->w, zot_position(code).line);
}

static void add_end(picture *p, uint32_t box, bool is_entry)
{
    dot_writer *w = p->w;
    sty_put(&w->text, is_entry ? "entry" : "exit");
    bool is_reached = p->boxes.is_reached[p->boxes.heads.items[box]];
    dot_begin_node(w, box, is_reached ? DOT_FILL("#dafbe1") : DOT_FAINT);
    if (is_entry && p->flow->has_hidden_edges) {
        sty_put(&w->text, "has ways in that are not drawn");
        dot_add_row(w, 0);
    }
    dot_end_node(w);
}

static void add_box(picture *p, uint32_t box, bool heads_loop)
{
    const suif_flow *flow = p->flow;
    uint32_t head = p->boxes.heads.items[box];
    const zot_object *decision = flow->blocks[last_block(p, box)].decision;
    bool is_reached = p->boxes.is_reached[head], is_unknown = decision && zot_id(decision) == 0;
    sty_print(&p->w->text, "B%u%s", (unsigned)box,
              !is_reached  ? ", unreachable"
              : is_unknown ? ", of unknown meaning"
              : heads_loop ? ", loop"
                           : "");
    dot_begin_node(p->w, box,
                   !is_reached  ? DOT_FAINT
                   : is_unknown ? DOT_UNKNOWN
                   : heads_loop ? DOT_MARKED
                                : DOT_PLAIN);
    for (uint32_t at = head; at != SUIF_NONE; at = p->boxes.follower[at])
        for (uint32_t i = 0; i < flow->blocks[at].step_count; i++)
            add_step(p, &flow->steps[flow->blocks[at].first_step + i]);
    dot_end_node(p->w);
}

static void add_boxes(picture *p)
{
    uint32_t count = (uint32_t)p->boxes.heads.count;
    bool *heads_loop = sty_pool_alloc_zeroed(&p->boxes.pool, count * sizeof(bool));
    const suif_loop_forest *forest = suif_loops_of(p->flow);
    for (uint32_t i = 0; i < forest->loop_count; i++)
        heads_loop[p->boxes.box[p->boxes.arrival[forest->loops[i].header]]] = true;
    for (uint32_t i = 0; i < p->flow->block_count; i++)
        if (p->flow->blocks[i].left_node && p->boxes.box[i] != SUIF_NONE)
            sty_map_enter(&p->leavers, p->flow->blocks[i].left_node, NULL)->number =
                p->boxes.box[i];
    /* A node's own empty last block may have no box. */
    for (uint32_t i = 0; i < p->flow->block_count; i++) {
        const zot_object *node = p->flow->blocks[i].node;
        if (node && !sty_map_find(&p->leavers, node))
            sty_map_enter(&p->leavers, node, NULL)->number = p->boxes.box[i];
    }
    add_end(p, 0, true);
    for (uint32_t box = 1; box + 1 < count; box++)
        add_box(p, box, heads_loop[box]);
    add_end(p, count - 1, false);
}

static const char *style_of(const picture *p, uint32_t from, uint32_t choice)
{
    const suif_block *block = &p->flow->blocks[from];
    if (!p->boxes.is_reached[from])
        return "style=dashed";
    bool goes_back =
        suif_dominates(p->flow, p->boxes.arrival[block->successors.items[choice]], from);
    if (!framework_is_two_way(block))
        return goes_back ? DOT_INK(DOT_BLUE) " penwidth=1.8" : DOT_PLAIN;
    if (choice == 0)
        return goes_back ? DOT_INK(DOT_GREEN) " penwidth=1.8" : DOT_INK(DOT_GREEN);
    return goes_back ? DOT_INK(DOT_RED) " penwidth=1.8" : DOT_INK(DOT_RED);
}

typedef struct way {
    uint32_t to, choice;
    sty_ion label;
} way;

/* The choices that lead to one box share an edge. */
static void add_edges_from(picture *p, uint32_t box)
{
    uint32_t from = last_block(p, box);
    const suif_block *block = &p->flow->blocks[from];
    sty_ion names = {0};
    framework_name_choices(p->w->run, block, &names);
    STY_VECTOR(way) ways = {0};
    sty_map known = {0};
    const char *name = sty_ion_text(&names);
    for (uint32_t i = 0; i < block->successors.count; i++, name += strlen(name) + 1) {
        uint32_t to = p->boxes.arrival[block->successors.items[i]];
        if (to == SUIF_NONE)
            continue;
        bool is_new;
        sty_map_entry *entry = sty_map_enter(&known, &p->flow->blocks[to], &is_new);
        if (is_new) {
            entry->number = ways.count;
            STY_PUSH(&ways, (way){p->boxes.box[to], i, {0}});
        }
        sty_ion *label = &ways.items[entry->number].label;
        sty_print(label, "%s%s", label->size > 0 && *name ? ", " : "", name);
    }
    for (size_t i = 0; i < ways.count; i++) {
        sty_put(&p->w->text, sty_ion_text(&ways.items[i].label));
        dot_add_edge(p->w, box, ways.items[i].to, style_of(p, from, ways.items[i].choice));
        sty_ion_release(&ways.items[i].label);
    }
    sty_map_release(&known);
    STY_RELEASE(&ways);
    sty_ion_release(&names);
}

static void add_flow_edges(picture *p)
{
    for (uint32_t box = 0; box < p->boxes.heads.count; box++)
        add_edges_from(p, box);
}

static void add_dominator_edges(picture *p)
{
    const suif_flow *flow = p->flow;
    /* For each block, the box of the nearest that dominates it and has one, itself included. */
    uint32_t *nearest = sty_pool_alloc_zeroed(&p->boxes.pool, flow->block_count * sizeof *nearest);
    for (uint32_t i = 1; i < flow->order.count; i++) {
        uint32_t block = flow->order.items[i], box = p->boxes.box[block];
        uint32_t above = nearest[suif_dominator(flow, block)];
        nearest[block] = box == SUIF_NONE ? above : box;
        if (nearest[block] != above)
            dot_add_edge(p->w, above, box, DOT_PLAIN);
    }
}

static void draw_procedure(dot_writer *w, zot_object *procedure, void (*add_edges)(picture *p))
{
    picture p = {.w = w, .flow = suif_flow_of(w->run, procedure)};
    p.boxes = dot_make_boxes(p.flow);
    dot_put_name(w, procedure);
    dot_begin_cluster(w);
    add_boxes(&p);
    add_edges(&p);
    dot_end_cluster(w);
    sty_map_release(&p.leavers);
    dot_release_boxes(&p.boxes);
}

static bool draw(dot_writer *w, void (*add_edges)(picture *p))
{
    zot_objects procedures = {0};
    dot_list_procedures(w, &procedures);
    bool has_sound_globals = dot_is_sound(w, NULL), is_loaded = true;
    for (size_t i = 0; i < procedures.count && (is_loaded = zot_load(procedures.items[i])); i++) {
        zot_object *outer = procedures.items[i];
        if (has_sound_globals && dot_is_sound(w, outer)) {
            dot_number_versions(w, outer);
            ZOT_EACH (procedure, outer, &pyg_procedure_class)
                draw_procedure(w, procedure, add_edges);
            continue;
        }
        dot_put_name(w, outer);
        dot_begin_cluster(w);
        dot_add_fault(w);
        dot_end_cluster(w);
    }
    STY_RELEASE(&procedures);
    return is_loaded;
}

bool dot_draw_cfg(dot_writer *w)
{
    return draw(w, add_flow_edges);
}

bool dot_draw_dominators(dot_writer *w)
{
    return draw(w, add_dominator_edges);
}
