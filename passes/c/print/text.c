/* Lines and items. Layout depends only on the text, never on the IR behind it, which is what makes
 * printing a fixed point. */
#include "text.h"
#include "declarations.h"

/* Deeper code is indented no further, so that the output stays linear in the input. */
enum { MAX_INDENT = 16 };

void cp_gap(cp_printer *p)
{
    if (p->out->size == 0)
        return;
    char last = p->out->bytes[p->out->size - 1];
    if (last != ' ' && last != '(' && last != '[' && last != '*' && last != '\n')
        cp_char(p, ' ');
}

void cp_word(cp_printer *p, const char *text)
{
    cp_gap(p);
    cp_put(p, text);
}

void cp_start_line(cp_printer *p)
{
    if (p->excerpt_limit)
        return;
    sty_put_spaces(p->out, CP_INDENT_WIDTH * (p->indent < MAX_INDENT ? p->indent : MAX_INDENT));
}

/* Wraps the line if it is long, and leaves its last part open. */
static void cp_wrap_line(cp_printer *p)
{
    if (p->excerpt_limit)
        return;
    sty_ion *out = p->out;
    /* With `#line`, lines break where the original's did. */
    if (out->size <= CP_LINE_WIDTH || p->plan->marks_lines)
        return;
    const char *newline = memrchr(out->bytes, '\n', out->size);
    size_t start = newline ? (size_t)(newline + 1 - out->bytes) : 0;
    if (out->size - start <= CP_LINE_WIDTH)
        return;
    p->scratch.size = 0;
    sty_put_bytes(&p->scratch, out->bytes + start, out->size - start);
    out->size = start;
    cp_wrap(out, sty_ion_text(&p->scratch), p->scratch.size);
}

void cp_end_line(cp_printer *p)
{
    cp_wrap_line(p);
    cp_char(p, '\n');
    p->code_end = p->out->size;
    if (p->deferred.count > 0)
        cp_print_deferred(p);
}

void cp_end_statement(cp_printer *p)
{
    cp_char(p, ';');
    cp_end_line(p);
}

void cp_line(cp_printer *p, const char *text)
{
    cp_start_line(p);
    cp_put(p, text);
    cp_end_line(p);
}

void cp_begin_item(cp_printer *p)
{
    if (p->excerpt_limit)
        return;
    cp_scope *scope = p->scope;
    bool is_supplied = scope->item != NULL;
    scope->item = sty_pool_alloc(&p->pool, sizeof(cp_item));
    *scope->item = (cp_item){.is_supplied = is_supplied};
    if (!is_supplied)
        scope->item_time = ++p->clock;
    if (p->busy_buffers == p->buffers.count)
        STY_PUSH(&p->buffers, sty_pool_alloc_zeroed(&p->pool, sizeof(sty_ion)));
    p->out = p->buffers.items[p->busy_buffers++];
    p->out->size = p->code_end = p->head_end = p->beside_end = 0;
}

bool cp_takes_blank_line(const sty_ion *text)
{
    return text->size > 1 && text->bytes[text->size - 2] != '\n' &&
           text->bytes[text->size - 2] != '{';
}

/* Whether a line starts with a closing brace that is not in a comment at the margin. */
static bool closes_block(const sty_ion *item)
{
    const char *at = item->bytes, *end = at + item->size;
    while (at < end && *at != '}') {
        if (end - at > 2 && memcmp(at, "/*", 2) == 0)
            at = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
        const char *newline = at ? memchr(at, '\n', (size_t)(end - at)) : NULL;
        at = newline ? newline + 1 : end;
    }
    return at < end;
}

/* An item asks for a blank line by starting with one. In a file, they also surround whatever has a
 * block. */
static void append_item(cp_printer *p, const sty_ion *item)
{
    size_t skipped = item->size > 0 && item->bytes[0] == '\n';
    if (item->size == skipped)
        return;
    bool is_set_off = skipped > 0;
    if (p->scope == p->file_scope) {
        bool has_block = closes_block(item);
        is_set_off |= has_block || p->wants_blank_line;
        p->wants_blank_line = has_block;
    }
    if (is_set_off && cp_takes_blank_line(p->out))
        cp_char(p, '\n');
    cp_put_or_park(p, item->bytes + skipped, item->size - skipped);
}

void cp_end_item(cp_printer *p)
{
    if (p->excerpt_limit)
        return;
    if (p->scope == p->file_scope)
        cp_unpark(p, 0);
    const sty_ion *item = p->out;
    p->busy_buffers--;
    p->out = p->scope->text;
    p->scope->item = NULL;
    p->code_end = p->head_end = p->beside_end = 0;
    append_item(p, item);
}
