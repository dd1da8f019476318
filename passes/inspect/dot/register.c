/* The back ends: DOT itself, and the pictures that Graphviz makes of it. */
#include "dot.h"

#include <passes/builtin.h>
#include <passes/naming.h>
#include <passes/pipeline.h>
#include <sty/process.h>

enum { MANY_EDGES = 3000 };

typedef struct graph_kind {
    const char *name, *attributes;
    bool (*draw)(dot_writer *w);
    const char *subject; /* what it lacks when it is empty; NULL if it takes any definition */
} graph_kind;

static const graph_kind kinds[] = {
    {"ownership", "rankdir=LR nodesep=0.12", dot_draw_ownership, NULL},
    {"cfg", "", dot_draw_cfg, "procedures"},
    {"dominators", "", dot_draw_dominators, "procedures"},
    {"calls", "rankdir=LR nodesep=0.15", dot_draw_calls, "procedures"},
    {"dependences", "", dot_draw_dependences, "loops"},
    {"classes", "rankdir=LR nodesep=0.12 ranksep=0.6", dot_draw_classes, NULL},
};

static bool choose_roots(dot_writer *w, const graph_kind *kind, zot_object *file_set)
{
    const char *only = suif_option_string(w->run, "only");
    w->is_confined = only != NULL;
    if (!only) {
        STY_PUSH(&w->roots, file_set);
        return true;
    }
    if (!framework_find_definitions(file_set, only, &w->roots))
        return false;
    bool fits = !kind->subject;
    for (size_t i = 0; i < w->roots.count; i++)
        fits |= pyg_is_procedure(w->roots.items[i]);
    return STY_WANT(suif_run_therapist(w->run), fits, STY_NOWHERE,
                    "the graph '%s' is for procedures, and '%s' is not one", kind->name, only);
}

static bool draw(suif_run *run, zot_object *file_set, sty_ion *out, size_t *edge_count)
{
    const graph_kind *kind = kinds;
    while (strcmp(kind->name, suif_option_string(run, "graph")) != 0)
        kind++;
    dot_writer w = {.run = run, .out = out};
    bool is_drawn = choose_roots(&w, kind, file_set);
    if (is_drawn) {
        dot_begin_graph(&w, kind->name, kind->attributes);
        is_drawn = kind->draw(&w);
        if (is_drawn && w.node_count == 0) {
            sty_print(&w.text, "no %s", kind->subject ? kind->subject : "objects");
            dot_begin_node(&w, 0, DOT_FAINT);
            dot_end_node(&w);
        }
        sty_put(out, "}\n");
    }
    dot_restore_names(&w);
    *edge_count = w.edge_count;
    STY_RELEASE(&w.roots);
    sty_ion_release(&w.text);
    sty_ion_release(&w.harmless);
    sty_ion_release(&w.fault);
    return is_drawn;
}

static bool write_dot(suif_run *run, zot_object *file_set, sty_ion *out)
{
    size_t edge_count;
    return draw(run, file_set, out, &edge_count);
}

static bool run_graphviz(sty_therapist *doc, const char *flag, sty_ion *graph, sty_ion *picture)
{
    sty_ion errors = {0};
    int status = sty_run_command(doc, &(sty_command){.arguments = SUIF_WORDS("dot", flag),
                                                     .input = sty_ion_text(graph),
                                                     .input_size = graph->size,
                                                     .output = picture,
                                                     .errors = &errors});
    bool is_made = status == 0 && picture->size > 0;
    if (status > 0)
        sty_error(doc, STY_NOWHERE, "Graphviz's 'dot %s' failed with status %d", flag, status);
    else if (status == 0 && !is_made)
        sty_error(doc, STY_NOWHERE, "Graphviz's 'dot %s' wrote nothing", flag);
    for (const char *line = sty_ion_text(&errors); *line; line += *line == '\n') {
        int size = (int)strcspn(line, "\n");
        if (size > 0)
            sty_note(doc, STY_NOWHERE, "Graphviz says: %.*s", size, line);
        line += size;
    }
    if (status < 0)
        sty_note(doc, STY_NOWHERE,
                 "pictures need Graphviz (the package 'graphviz'); a .dot file does not");
    sty_ion_release(&errors);
    return is_made;
}

static bool write_picture(suif_run *run, zot_object *file_set, const char *flag, sty_ion *out)
{
    sty_therapist *doc = suif_run_therapist(run);
    sty_ion graph = {0}, picture = {0};
    size_t edge_count;
    bool is_made = draw(run, file_set, &graph, &edge_count);
    if (is_made && edge_count > MANY_EDGES)
        sty_warning(doc, STY_NOWHERE, "Graphviz may take minutes over %zu edges%s", edge_count,
                    suif_option_string(run, "only") ? "" : "; --only NAME draws one procedure");
    is_made = is_made && run_graphviz(doc, flag, &graph, &picture);
    if (is_made)
        sty_put_bytes(out, picture.bytes, picture.size);
    sty_ion_release(&graph);
    sty_ion_release(&picture);
    return is_made;
}

static bool write_svg(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return write_picture(run, file_set, "-Tsvg", out);
}

static bool write_png(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return write_picture(run, file_set, "-Tpng", out);
}

static const suif_option options[] = {
    {.name = "graph",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "cfg",
     .help = "What to draw.",
     .choices = "ownership cfg dominators calls dependences classes"},
    {.name = "only", .type = SUIF_OPTION_STRING, .help = "Draw just the definitions of this name."},
    {0},
};

#define DRAWING(type, suffixes, binary, text)                                                \
    {                                                                                        \
        .name = "draw-" #type, .help = (text), .kind = SUIF_BACK_END, .options = options,    \
        .format = #type, .extensions = (suffixes), .stores_ir = true, .is_binary = (binary), \
        .write = write_##type, .loads_itself = true                                          \
    }

static const suif_pass passes[] = {
    DRAWING(dot, "dot gv", false, "Writes a graph of the program in Graphviz's language."),
    DRAWING(svg, "svg", false, "Draws a graph of the program as SVG, with Graphviz."),
    DRAWING(png, "png", true, "Draws a graph of the program as PNG, with Graphviz."),
};

bool suif_register_graphs(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        if (!suif_add_pass(session, &passes[i]))
            return false;
    return true;
}
