/* DOT's syntax. Every label is of the HTML-like kind, in which quotes and the characters of records
 * mean nothing. Graphviz still expands \N and the like there, and refuses an empty element. */
#include "dot.h"

#include <sty/harmless.h>

enum { WIDTH = 64, MOST_ROWS = 500, LONGEST_LINE = 2 * DOT_LONGEST_TEXT };

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void put_escaped(sty_ion *out, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        switch (text[i]) {
        case '&': sty_put(out, "&amp;"); break;
        case '<': sty_put(out, "&lt;"); break;
        case '>': sty_put(out, "&gt;"); break;
        case '"': sty_put(out, "&quot;"); break;
        case '\\': sty_put(out, "\\\\"); break;
        /* Graphviz's parser of labels can take a `]` for the end of a CDATA section. */
        case ']': sty_put(out, "&#93;"); break;
        default: sty_put_char(out, text[i]); break;
        }
    }
}

/* How much of the text goes on one line: up to a space if there is one in its second half. */
static size_t measure_line(const char *text, size_t size)
{
    size_t at = 0, space = 0;
    for (size_t shown = 0; at < size && shown < WIDTH; shown++) {
        if (text[at] == ' ' && shown >= WIDTH / 2)
            space = at + 1;
        do
            at++;
        while (at < size && is_continuation(text[at]));
    }
    return at < size && space > 0 ? space : at;
}

static void put_wrapped(dot_writer *w, const char *text, size_t size)
{
    size_t kept = size < LONGEST_LINE ? size : LONGEST_LINE;
    while (kept < size && kept > LONGEST_LINE - 3 && is_continuation(text[kept]))
        kept--;
    sty_ion *shown = &w->harmless;
    shown->size = 0;
    sty_put_harmless(shown, text, kept);
    sty_put(shown, kept < size ? "..." : size == 0 ? " " : "");
    for (size_t at = 0; at < shown->size;) {
        size_t span = measure_line(shown->bytes + at, shown->size - at);
        sty_put(w->out, at > 0 ? "<br/>    " : "");
        put_escaped(w->out, shown->bytes + at, span);
        at += span;
    }
}

static void put_text(dot_writer *w)
{
    put_wrapped(w, sty_ion_text(&w->text), w->text.size);
    w->text.size = 0;
}

void dot_begin_graph(dot_writer *w, const char *name, const char *attributes)
{
    sty_print(w->out,
              "digraph %s {\n"
              "  graph [fontname=\"Helvetica\" fontsize=13 labeljust=l style=rounded "
              "color=\"#d0d7de\" pad=0.15 nodesep=0.3 ranksep=0.3 %s]\n"
              "  node [shape=box style=\"rounded,filled\" color=\"#8c959f\" %s "
              "fontname=\"monospace\" fontsize=11 margin=\"0.08,0.04\" width=0.3 height=0.2]\n"
              "  edge [color=\"#57606a\" fontcolor=\"#57606a\" fontname=\"Helvetica\" "
              "fontsize=10 arrowsize=0.7]\n",
              name, attributes, DOT_FILL("#f6f8fa"));
}

void dot_begin_cluster(dot_writer *w)
{
    sty_print(w->out, "  subgraph cluster_%zu {\n  label=<<b>", w->cluster_count++);
    put_text(w);
    sty_put(w->out, "</b>>\n");
    w->first_node = w->node_count;
}

void dot_end_cluster(dot_writer *w)
{
    sty_put(w->out, "  }\n");
    w->first_node = w->node_count;
}

void dot_begin_node(dot_writer *w, size_t number, const char *attributes)
{
    number += w->first_node;
    w->node_count = number < w->node_count ? w->node_count : number + 1;
    w->row_count = 0;
    sty_print(w->out,
              "  n%zu [%s%slabel=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">\n"
              "    <tr><td colspan=\"2\" align=\"left\" balign=\"left\"><b>",
              number, attributes, *attributes ? " " : "");
    put_text(w);
    sty_put(w->out, "</b></td></tr>\n");
}

static void put_row(dot_writer *w, uint32_t line)
{
    sty_put(w->out, "    <tr>");
    if (line > 0)
        sty_print(w->out, "<td align=\"right\" valign=\"top\"><font color=\"%s\">%u </font></td>",
                  DOT_GREY, (unsigned)line);
    sty_print(w->out, "<td %salign=\"left\" balign=\"left\">", line > 0 ? "" : "colspan=\"2\" ");
    put_text(w);
    sty_put(w->out, "</td></tr>\n");
}

void dot_add_row(dot_writer *w, uint32_t line)
{
    if (w->row_count++ < MOST_ROWS)
        put_row(w, line);
    w->text.size = 0;
}

void dot_end_node(dot_writer *w)
{
    if (w->row_count > MOST_ROWS) {
        sty_print(&w->text, "... and %zu more", w->row_count - MOST_ROWS);
        put_row(w, 0);
    }
    sty_put(w->out, "  </table>>]\n");
}

void dot_add_edge(dot_writer *w, size_t from, size_t to, const char *attributes)
{
    w->edge_count++;
    sty_print(w->out, "  n%zu -> n%zu [%s", w->first_node + from, w->first_node + to, attributes);
    const char *text = sty_ion_text(&w->text), *end = text + w->text.size;
    for (const char *line = text; line < end;) {
        const char *stop = memchr(line, DOT_BREAK, (size_t)(end - line));
        sty_put(w->out, line > text ? "<br/> " : *attributes ? " label=< " : "label=< ");
        put_wrapped(w, line, (size_t)((stop ? stop : end) - line));
        line = stop ? stop + 1 : end;
    }
    sty_put(w->out, text < end ? " >]\n" : "]\n");
    w->text.size = 0;
}

void dot_add_notice(dot_writer *w, size_t number, const char *attributes, const char *message)
{
    dot_begin_node(w, number, attributes);
    sty_put(&w->text, message);
    dot_add_row(w, 0);
    dot_end_node(w);
}
