/* YAML forbids tabs in indentation, but people type them. A text that does not parse is tried again
 * with them expanded, as editors show them: to 8, 4 or 2 columns. One that does parse is never
 * touched. */
#include "document.h"

enum { WIDEST_TAB = 8, DEEPEST_TRIAL = 64 };

/* A text that nests too deeply passes, to be refused by its real reading. */
static bool parses(sty_ion *text)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        sty_out_of_memory();
    const char *bytes = sty_ion_text(text);
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, text->size);
    bool has_ended = false;
    yaml_event_t event;
    for (int depth = 0; !has_ended && yaml_parser_parse(&parser, &event);) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        has_ended = event.type == YAML_STREAM_END_EVENT || depth > DEEPEST_TRIAL;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return has_ended;
}

/* Indentation includes the dashes of lists. Gives the number of columns that the line gains. */
static size_t expand_line(const char *line, size_t size, size_t tab_stop, sty_ion *out)
{
    size_t start = out->size, i = 0;
    for (; i < size && (line[i] == ' ' || line[i] == '\t' || line[i] == '-'); i++) {
        if (line[i] == '\t')
            sty_put_spaces(out, tab_stop - ((out->size - start) % tab_stop));
        else
            sty_put_char(out, line[i]);
    }
    sty_put_bytes(out, line + i, size - i);
    return out->size - start - size;
}

static bool expand_text(sty_ion *text, size_t tab_stop, zot_line_gains *gains)
{
    static const char order_mark[] = "\xEF\xBB\xBF";
    const char *line = text->bytes, *end = line + text->size;
    if (strncmp(line, order_mark, strlen(order_mark)) == 0)
        line += strlen(order_mark);
    sty_ion expanded = {0};
    while (line < end) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t size = (size_t)((newline ? newline + 1 : end) - line);
        STY_PUSH(gains, expand_line(line, size, tab_stop, &expanded));
        line += size;
    }
    if (!parses(&expanded)) {
        sty_ion_release(&expanded);
        gains->count = 0;
        return false;
    }
    sty_ion_release(text);
    *text = expanded;
    return true;
}

void zot_expand_tabs(sty_ion *text, zot_line_gains *gains)
{
    if (!strchr(sty_ion_text(text), '\t') || parses(text))
        return;
    for (size_t tab_stop = WIDEST_TAB; tab_stop > 1; tab_stop /= 2)
        if (expand_text(text, tab_stop, gains))
            return;
}

yaml_mark_t zot_restore_column(yaml_mark_t mark, const zot_line_gains *gains)
{
    size_t gain = mark.line < gains->count ? gains->items[mark.line] : 0;
    mark.column -= gain < mark.column ? gain : mark.column;
    return mark;
}
