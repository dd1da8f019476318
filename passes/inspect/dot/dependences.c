/* The dependences of each loop nest, between its statements. */
#include "dot.h"

#include <passes/dependence.h>
#include <stdlib.h>
#include <suif/c_classes.h>
#include <zot/file.h>
#include <zot/walk.h>

enum { MOST_LABELS = 6 };

/* Those with the same ends are drawn as one. */
typedef struct arrow {
    size_t from, to;
    const suif_dependence *edge;
} arrow;

/* The whole expression or simple statement, in the loop's own procedure, that holds the part. */
static const zot_object *statement_of(const suif_part *part)
{
    for (const suif_part *at = part; at; at = at->parent)
        if (at->kind == SUIF_PART_CALL || !part->code)
            part = at;
    const zot_object *code = part->code ? part->code : part->model->procedure;
    while (pyg_is_instruction(code) || pyg_is_value_block(code)) {
        const zot_object *owner = zot_owner(code);
        if (suif_is_eval(owner) || suif_c_is_declarator(owner) || suif_is_for(owner))
            return owner;
        if (pyg_is_statement(owner) ? zot_walk_first(owner, &pyg_cfo_class) != NULL
                                    : pyg_is_cfo(owner) || pyg_is_cfg_node(owner))
            break;
        code = owner;
    }
    return code;
}

static size_t node_of(dot_writer *w, sty_map *numbers, const suif_part *part)
{
    const zot_object *code = statement_of(part);
    bool is_new;
    sty_map_entry *entry = sty_map_enter(numbers, code, &is_new);
    if (is_new) {
        entry->number = numbers->count - 1;
        sty_print(&w->text, "S%zu", numbers->count);
        dot_begin_node(w, entry->number, part->kind == SUIF_PART_OPAQUE ? DOT_UNKNOWN : DOT_PLAIN);
        dot_put_code(w, code);
        dot_add_row(w, zot_position(code).line);
        dot_end_node(w);
    }
    return entry->number;
}

static int compare_ends(const arrow *a, const arrow *b)
{
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static int compare_arrows(const void *left, const void *right)
{
    const arrow *a = left, *b = right;
    int order = compare_ends(a, b);
    return order ? order : (a->edge > b->edge) - (a->edge < b->edge);
}

static void put_label(dot_writer *w, const suif_dependence *edge)
{
    static const char *const kinds[] = {
        [SUIF_FLOW] = "flow ", [SUIF_ANTI] = "anti ", [SUIF_OUTPUT] = "output "};
    /* By the set of directions. */
    static const char *const signs[] = {"*", "<", "=", "<=", ">", "<>", ">=", "*"};
    const suif_part *written = edge->kind == SUIF_ANTI ? edge->sink : edge->source;
    sty_put(&w->text, kinds[edge->kind]);
    if (written->kind == SUIF_PART_REFERENCE && written->reference.variable)
        dot_put_name(w, written->reference.variable);
    else if (written->code)
        dot_put_source(w, written->code, DOT_LONGEST_NAME / 2);
    for (uint32_t i = 0; i < edge->vector_length; i++) {
        sty_put(&w->text, i > 0 ? ", " : " (");
        if (edge->vector[i].has_distance)
            sty_put_number(&w->text, edge->vector[i].distance);
        else
            sty_put(&w->text, signs[edge->vector[i].directions]);
    }
    sty_put(&w->text, edge->vector_length > 0 ? ")" : "");
    sty_put(&w->text, edge->certainty == SUIF_DEPENDENT   ? ""
                      : edge->certainty == SUIF_MAY_ALIAS ? ", may alias"
                                                          : ", not disproved");
}

/* Takes back the last line of the label, which starts at `start`, if an earlier one is the same. */
static bool drop_if_repeated(sty_ion *text, size_t start)
{
    size_t size = text->size - start;
    for (size_t at = 0; at < start; at++) {
        if ((at == 0 || text->bytes[at - 1] == DOT_BREAK) &&
            memcmp(text->bytes + at, text->bytes + start, size) == 0) {
            text->size = start;
            return true;
        }
    }
    return false;
}

static void add_arrows(dot_writer *w, const arrow *same, size_t count)
{
    bool is_carried = false, is_certain = false;
    for (size_t i = 0; i < count; i++) {
        is_carried |= same[i].edge->level > 0;
        is_certain |= same[i].edge->certainty == SUIF_DEPENDENT;
    }
    size_t done = 0;
    for (size_t lines = 0; done < count && lines < MOST_LABELS; done++) {
        size_t start = w->text.size;
        put_label(w, same[done].edge);
        sty_put_char(&w->text, DOT_BREAK);
        lines += !drop_if_repeated(&w->text, start);
    }
    if (done < count)
        sty_print(&w->text, "and %zu more", count - done);
    char *style = sty_format("%s %s", is_carried ? DOT_INK(DOT_RED) " penwidth=1.6" : DOT_PLAIN,
                             is_certain ? "" : "style=dashed");
    dot_add_edge(w, same->from, same->to, style);
    sty_free(style);
}

static void add_graph(dot_writer *w, const suif_dependence_graph *graph)
{
    const suif_part *loop = graph->loop;
    sty_map numbers = {0};
    for (uint32_t i = loop->number + 1; i < loop->end; i++) {
        const suif_part *part = loop->model->parts[i];
        if (part->kind == SUIF_PART_CALL || part->kind == SUIF_PART_OPAQUE ||
            (part->kind == SUIF_PART_REFERENCE && !suif_is_for(statement_of(part))))
            node_of(w, &numbers, part);
    }
    STY_VECTOR(arrow) arrows = {0};
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const suif_dependence *edge = &graph->edges[i];
        size_t from = node_of(w, &numbers, edge->source), to = node_of(w, &numbers, edge->sink);
        STY_PUSH(&arrows, (arrow){from, to, edge});
    }
    if (arrows.count > 1)
        qsort(arrows.items, arrows.count, sizeof(arrow), compare_arrows);
    for (size_t first = 0, end = 0; first < arrows.count; first = end) {
        while (end < arrows.count && compare_ends(&arrows.items[first], &arrows.items[end]) == 0)
            end++;
        add_arrows(w, &arrows.items[first], end - first);
    }
    if (numbers.count == 0) {
        sty_put(&w->text, "empty");
        dot_add_notice(w, 0, DOT_FAINT, "it reads and writes nothing");
    }
    STY_RELEASE(&arrows);
    sty_map_release(&numbers);
}

/* A loop with too many edges gives way to those inside it. */
static void add_nests(dot_writer *w, const suif_model *model)
{
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *loop = model->parts[i];
        if (loop->kind != SUIF_PART_LOOP)
            continue;
        const suif_dependence_graph *graph = suif_dependences_of(loop);
        uint32_t line = loop->code ? zot_position(loop->code).line : 0;
        dot_put_name(w, model->procedure);
        sty_put(&w->text, ": loop");
        if (line > 0)
            sty_print(&w->text, " at line %u", (unsigned)line);
        dot_begin_cluster(w);
        if (graph->is_complete) {
            add_graph(w, graph);
            i = loop->end - 1;
        } else {
            sty_put(&w->text, "too many to list");
            dot_add_notice(w, 0, DOT_UNKNOWN, "any part may depend on any other");
        }
        dot_end_cluster(w);
    }
}

bool dot_draw_dependences(dot_writer *w)
{
    if (!zot_load_all(suif_run_file_set(w->run)))
        return false;
    if (!dot_is_sound(w, suif_run_file_set(w->run))) {
        dot_add_fault(w);
        return true;
    }
    zot_objects procedures = {0};
    dot_list_procedures(w, &procedures);
    for (size_t i = 0; i < procedures.count; i++)
        dot_number_versions(w, procedures.items[i]);
    suif_study *study = suif_study_new(w->run);
    for (size_t i = 0; i < procedures.count; i++)
        ZOT_EACH (procedure, procedures.items[i], &pyg_procedure_class)
            add_nests(w, suif_model_of(study, procedure));
    suif_study_free(study);
    STY_RELEASE(&procedures);
    return true;
}
