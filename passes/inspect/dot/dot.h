/* Graphs of the IR in Graphviz's language. Users' text goes only into labels, through writer.c. */
#ifndef PASSES_INSPECT_DOT_H
#define PASSES_INSPECT_DOT_H

#include <passes/flow.h>
#include <sty/map.h>

#define DOT_GREY "#6e7781"
#define DOT_RED "#cf222e"
#define DOT_GREEN "#1a7f37"
#define DOT_BLUE "#0969da"
#define DOT_PURPLE "#8250df"

/* Attributes of nodes and edges. */
#define DOT_PLAIN ""
#define DOT_FILL(colour) "fillcolor=\"" colour "\""
#define DOT_INK(colour) "color=\"" colour "\" fontcolor=\"" colour "\""
#define DOT_MARKED DOT_FILL("#ddf4ff")
#define DOT_UNKNOWN DOT_FILL("#fff8c5")
#define DOT_FAINT "style=\"rounded,dashed\" fontcolor=\"" DOT_GREY "\""

/* Of users' text, in bytes; the rest is cut. */
enum { DOT_LONGEST_TEXT = 320, DOT_LONGEST_NAME = 48 };

typedef struct dot_renaming {
    zot_object *symbol;
    const char *name; /* its own */
} dot_renaming;

typedef struct dot_writer {
    suif_run *run;
    sty_ion *out;
    /* What is to be drawn: the file set, or else the definitions that the user chose. */
    zot_objects roots;
    bool is_confined;
    size_t first_node; /* added to the numbers of nodes, so that each cluster may count from 0 */
    size_t node_count, edge_count, cluster_count, row_count;
    sty_ion text;     /* the label that is being put together; what shows it empties it */
    sty_ion harmless; /* writer.c's */
    sty_ion fault;    /* see dot_is_sound */
    STY_VECTOR(dot_renaming) renamings;
} dot_writer;

/* writer.c */

void dot_begin_graph(dot_writer *w, const char *name, const char *attributes);
/* `text` is its title. */
void dot_begin_cluster(dot_writer *w);
void dot_end_cluster(dot_writer *w);
/* `text` is its heading. */
void dot_begin_node(dot_writer *w, size_t number, const char *attributes);
/* Adds `text` to the node, after a source line's number unless that is 0. */
void dot_add_row(dot_writer *w, uint32_t line);
void dot_end_node(dot_writer *w);
/* `text`, if any, is its label, and is broken into lines where it has DOT_BREAK. */
void dot_add_edge(dot_writer *w, size_t from, size_t to, const char *attributes);
#define DOT_BREAK '\n'
/* A node with `text` for a heading, and a message under it. */
void dot_add_notice(dot_writer *w, size_t number, const char *attributes, const char *message);

/* subjects.c */

/* Appends the procedures that are to be drawn, and loads none. */
void dot_list_procedures(const dot_writer *w, zot_objects *into);
/* Verifies a loaded definition, the whole file set, or for NULL all but the definitions. A fault is
 * a warning, and is left in `fault`. */
bool dot_is_sound(dot_writer *w, const zot_object *subject);
/* Draws that fault as node 0. */
void dot_add_fault(dot_writer *w);
/* The versions of a variable in SSA form share its name, and printers spell a name as it is. So
 * those after the first are called `name#2` and so on, until the names are restored. */
void dot_number_versions(dot_writer *w, const zot_object *procedure);
void dot_restore_names(dot_writer *w);

/* texts.c: these append to `text`. */

void dot_put_source(dot_writer *w, const zot_object *object, size_t limit);
/* A symbol's or definition's name. */
void dot_put_name(dot_writer *w, const zot_object *object);
/* `name = value`, for a field that is not owned. False, with nothing put, if it says nothing. */
bool dot_put_field(dot_writer *w, const zot_object *object, unsigned field);
/* The code of a step of the flow, with the keyword of what tests it. */
void dot_put_code(dot_writer *w, const zot_object *code);

/* boxes.c */

/* The flow's blocks as a reader wants them: empty ones passed over, and straight runs joined. Each
 * array is by block. */
typedef struct dot_boxes {
    const suif_flow *flow;
    uint32_t *box;      /* the number of the box that holds it, or SUIF_NONE */
    uint32_t *arrival;  /* the first block with a box on the way from it, itself included */
    uint32_t *follower; /* the next in its box, or SUIF_NONE */
    bool *is_reached;
    suif_number_vector heads; /* the first block of each box */
    sty_pool pool;
} dot_boxes;

dot_boxes dot_make_boxes(const suif_flow *flow);
void dot_release_boxes(dot_boxes *boxes);

/* The graphs. False, with a report, if a unit cannot be loaded. */
bool dot_draw_ownership(dot_writer *w);
bool dot_draw_cfg(dot_writer *w);
bool dot_draw_dominators(dot_writer *w);
bool dot_draw_calls(dot_writer *w);
bool dot_draw_dependences(dot_writer *w);
bool dot_draw_classes(dot_writer *w);

#endif
