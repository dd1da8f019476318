/* The unified format, for additions alone. */
#include "patch.h"

#include <stdlib.h>

enum { CONTEXT = 3 };

bool patch_find_lines(patch_file *file)
{
    const char *text = sty_ion_text(&file->text);
    for (size_t i = 0; i < file->text.size; i++) {
        if (i == 0 || text[i - 1] == '\n')
            STY_PUSH(&file->starts, i);
        if (text[i] == '\r' && text[i + 1] != '\n')
            return false;
    }
    STY_PUSH(&file->starts, file->text.size);
    return true;
}

static bool needs_escape(unsigned char c)
{
    return c < ' ' || c == '"' || c == '\\' || c == 0x7f;
}

/* A tab tells where a name with blanks ends. */
static void write_name(sty_ion *out, const char *sign, const char *prefix, const char *name)
{
    bool is_quoted = *name == ' ' || name[strlen(name) - 1] == ' ';
    for (const char *c = name; *c; c++)
        is_quoted |= needs_escape((unsigned char)*c);
    sty_print(out, "%s %s%s", sign, is_quoted ? "\"" : "", *name == '/' ? "" : prefix);
    for (const char *c = name; *c; c++)
        sty_print(out, needs_escape((unsigned char)*c) ? "\\%03o" : "%c", (unsigned char)*c);
    sty_put(out, is_quoted ? "\"\n" : strchr(name, ' ') ? "\t\n" : "\n");
}

static void write_context(const patch_file *file, size_t line, sty_ion *out)
{
    size_t start = file->starts.items[line - 1], end = file->starts.items[line];
    sty_put_char(out, ' ');
    sty_put_bytes(out, file->text.bytes + start, end - start);
    if (file->text.bytes[end - 1] != '\n')
        sty_put(out, "\n\\ No newline at end of file\n");
}

/* The lines end as the one before them does. Returns how many there are. */
static size_t write_addition(const patch_file *file, patch_addition addition, sty_ion *out)
{
    size_t model_end = file->starts.items[addition.line > 1 ? addition.line - 1 : 1], count = 0;
    bool has_return = model_end > 1 && file->text.bytes[model_end - 2] == '\r';
    for (const char *at = addition.text, *end; (end = strchr(at, '\n')); at = end + 1, count++)
        sty_print(out, "+%.*s%s", (int)(end - at), at, has_return ? "\r\n" : "\n");
    return count;
}

/* Writes the hunk that starts with addition `next`, and returns the first that it lacks. `added`
 * counts the lines that the file has gained. */
static size_t write_hunk(const patch_file *file, size_t next, size_t *added, sty_ion *out)
{
    const patch_addition *all = file->additions.items;
    size_t first = all[next].line > CONTEXT ? all[next].line - CONTEXT : 1;
    size_t stop = all[next].line + 1, line = first, gained = 0;
    sty_ion body = {0};
    for (; line < stop && line < file->starts.count; line++) {
        if (next < file->additions.count && all[next].line == line) {
            gained += write_addition(file, all[next++], &body);
            bool joins = next < file->additions.count && all[next].line <= line + CONTEXT + CONTEXT;
            stop = joins ? all[next].line + 1 : line + CONTEXT;
        }
        write_context(file, line, &body);
    }
    sty_print(out, "@@ -%zu,%zu +%zu,%zu @@\n", first, line - first, first + *added,
              line - first + gained);
    sty_put_bytes(out, body.bytes, body.size);
    sty_ion_release(&body);
    *added += gained;
    return next;
}

static int compare_lines(const void *a, const void *b)
{
    uint32_t left = ((const patch_addition *)a)->line, right = ((const patch_addition *)b)->line;
    return (left > right) - (left < right);
}

void patch_write_diff(patch_file *file, const char *prefix, sty_ion *out)
{
    if (file->additions.count == 0)
        return;
    qsort(file->additions.items, file->additions.count, sizeof(patch_addition), compare_lines);
    write_name(out, "---", prefix, file->name);
    write_name(out, "+++", prefix, file->name);
    for (size_t next = 0, added = 0; next < file->additions.count;)
        next = write_hunk(file, next, &added, out);
}
