/* An index of a source file as it was written: its lines, comments and conditional branches. */
#include "original.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TAB_WIDTH = 8 };

/* Past any backslashes that join lines. */
static const char *skip_splices(const char *at)
{
    while (*at == '\\') {
        const char *next = at + 1;
        while (cr_is_blank(*next))
            next++;
        if (*next != '\n')
            break;
        at = next + 1;
    }
    return at;
}

/* The backslash that joins this newline's line to the next, or NULL. */
static const char *splice_before(const char *newline, const char *begin)
{
    while (newline > begin && cr_is_blank(newline[-1]))
        newline--;
    return newline > begin && newline[-1] == '\\' ? newline - 1 : NULL;
}

/* The star that makes this slash the end of a comment, or NULL. */
static const char *closing_star(const char *slash, const char *begin)
{
    while (slash && slash > begin && slash[-1] == '\n')
        slash = splice_before(slash - 1, begin);
    return slash && slash > begin && slash[-1] == '*' ? slash - 1 : NULL;
}

const char *cr_skip_comment(const char *at, const char *end)
{
    const char *second = *at == '/' ? skip_splices(at + 1) : "";
    if (*second != '*' && *second != '/')
        return at;
    const char *body = second + 1;
    char stop = *second == '*' ? '/' : '\n';
    for (at = body; (at = memchr(at, stop, (size_t)(end - at))); at++) {
        if (stop == '/' && closing_star(at, body))
            return at + 1;
        if (stop == '\n' && !splice_before(at, body))
            return at;
    }
    return end;
}

const char *cr_skip_literal(const char *at, const char *end)
{
    char quote = *at++;
    for (bool is_escaped = false; (at = skip_splices(at)) < end && *at != '\n'; at++) {
        if (*at == quote && !is_escaped)
            return at + 1;
        is_escaped = *at == '\\' && !is_escaped;
    }
    return at;
}

typedef struct indexer {
    cr_original *original;
    const char *text, *end;
    uint32_t branch;
    bool has_code, has_comment, is_directive; /* of the logical line so far */
} indexer;

static uint32_t line_number(const indexer *x)
{
    return (uint32_t)x->original->lines.count - 1;
}

static void start_line(indexer *x, const char *at)
{
    STY_PUSH(&x->original->lines,
             (cr_line){(uint32_t)(at - x->text), CR_NO_CODE, x->branch, x->is_directive});
}

static void count_lines(indexer *x, const char *at, const char *end)
{
    while ((at = memchr(at, '\n', (size_t)(end - at))))
        start_line(x, ++at);
}

static void end_line(indexer *x, const char *newline)
{
    if (!x->has_code || !splice_before(newline, x->text)) {
        uint32_t line = line_number(x);
        if (!x->has_code && !x->has_comment)
            STY_PUSH(&x->original->asides,
                     (cr_aside){(uint32_t)(newline - x->text), 0, line, line, false});
        x->has_code = x->has_comment = x->is_directive = false;
    }
    start_line(x, newline + 1);
}

static const char *skip_space(const char *at, const char *end)
{
    for (const char *last = NULL; at != last;) {
        last = at;
        at = cr_is_blank(*at) ? at + 1 : cr_skip_comment(skip_splices(at), end);
    }
    return at;
}

static void index_directive(indexer *x, const char *hash)
{
    cr_original *original = x->original;
    const char *word = skip_space(hash + 1, x->end);
    bool opens = strncmp(word, "if", 2) == 0, turns = strncmp(word, "el", 2) == 0;
    x->is_directive = STY_LAST(&original->lines).is_directive = true;
    if (turns || strncmp(word, "endif", 5) == 0)
        STY_LAST(&original->lines).branch = x->branch = original->branches.items[x->branch].outer;
    if (opens || turns) {
        STY_PUSH(&original->branches, (cr_branch){.outer = x->branch});
        x->branch = (uint32_t)original->branches.count - 1;
    }
    bool is_marker = isdigit((unsigned char)*word);
    if (!is_marker && strncmp(word, "line", 4) != 0)
        return;
    const char *digits = is_marker ? word : skip_space(word + 4, x->end);
    uint32_t number =
        isdigit((unsigned char)*digits) ? (uint32_t)strtoul(digits, NULL, 10) : CR_UNKNOWN_NUMBER;
    STY_PUSH(&original->renumberings, (cr_renumbering){line_number(x), number});
    original->has_markers |= is_marker;
}

static void index_comment(indexer *x, const char *at, const char *past)
{
    uint32_t line = line_number(x);
    count_lines(x, at, past);
    x->has_comment = true;
    if (x->is_directive)
        return;
    STY_PUSH(&x->original->asides, (cr_aside){(uint32_t)(at - x->text), (uint32_t)(past - at), line,
                                              line_number(x), x->has_code});
    x->original->has_comments = true;
}

/* As cr_skip_literal, but it knows raw strings. */
static const char *skip_written_literal(const indexer *x, const char *quote)
{
    enum { MAX_DELIMITER = 16 };
    size_t size = strcspn(quote + 1, "() \\\n");
    if (*quote != '"' || quote == x->text || quote[-1] != 'R' || size > MAX_DELIMITER ||
        quote[1 + size] != '(' || x->is_directive)
        return cr_skip_literal(quote, x->end);
    for (const char *at = quote + 1 + size; (at = strchr(at + 1, ')'));)
        if (strncmp(at + 1, quote + 1, size) == 0 && at[1 + size] == '"')
            return at + size + 2;
    return cr_skip_literal(quote, x->end);
}

static const char *index_code(indexer *x, const char *at)
{
    cr_line *line = &STY_LAST(&x->original->lines);
    if (line->code == CR_NO_CODE)
        line->code = (uint32_t)(at - x->text);
    if (!x->has_code && (*at == '#' || (*at == '%' && at[1] == ':')))
        index_directive(x, at + (*at == '%'));
    x->has_code = true;
    if (*at != '"' && *at != '\'')
        return at + 1 + strcspn(at + 1, "\n/\"'");
    const char *past = skip_written_literal(x, at);
    count_lines(x, at, past);
    return past;
}

static cr_original *make_index(cr_original *original)
{
    const char *text = sty_ion_text(&original->text);
    indexer x = {.original = original, .text = text, .end = text + original->text.size};
    for (char *at = original->text.bytes; (at = memchr(at, '\r', (size_t)(x.end - at))); at++)
        if (at[1] != '\n')
            *at = '\n';
    const char *at = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    STY_PUSH(&original->branches, (cr_branch){0});
    start_line(&x, at);
    start_line(&x, at);
    while (at < x.end) {
        while (cr_is_blank(*at))
            at++;
        const char *past = *at == '/' ? cr_skip_comment(at, x.end) : at;
        if (past != at)
            index_comment(&x, at, past);
        else if (*at == '\n')
            end_line(&x, past++);
        else if (at < x.end)
            past = index_code(&x, at);
        at = past;
    }
    return original;
}

cr_original *cr_copy_original(const char *text, size_t size)
{
    cr_original *original = sty_alloc_zeroed(1, sizeof *original);
    sty_put_bytes(&original->text, text, size);
    return make_index(original);
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Even opening a FIFO or a device has effects, so the kind of file is checked first. */
cr_original *cr_load_original(const char *path, const struct timespec *limit)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        status.st_size > INT32_MAX || (limit && is_later(status.st_mtim, *limit)))
        return NULL;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    size_t size = (size_t)status.st_size;
    cr_original *original = sty_alloc_zeroed(1, sizeof *original);
    char *room = sty_ion_room(&original->text, size + 1);
    bool is_read = pread(descriptor, room, size, 0) == (ssize_t)size;
    original->text.size = size;
    close(descriptor);
    if (is_read)
        return make_index(original);
    cr_free_original(original);
    return NULL;
}

void cr_free_original(cr_original *original)
{
    sty_ion_release(&original->text);
    STY_RELEASE(&original->lines);
    STY_RELEASE(&original->asides);
    STY_RELEASE(&original->branches);
    STY_RELEASE(&original->renumberings);
    sty_free(original);
}

static size_t column_after(size_t column, char c)
{
    return c == '\t' ? column + TAB_WIDTH - column % TAB_WIDTH : column + 1;
}

size_t cr_shown_column(const cr_original *original, const cr_aside *comment)
{
    size_t column = 0;
    for (uint32_t i = original->lines.items[comment->line].start; i < comment->start; i++)
        column = column_after(column, original->text.bytes[i]);
    return column;
}

/* Moves past the blanks that start a line, and returns their width. */
static size_t take_margin(const char **at, const char *end)
{
    size_t width = 0;
    while (*at < end && cr_is_blank(**at))
        width = column_after(width, *(*at)++);
    return width;
}

static void put_block(sty_ion *out, const char *at, const char *end, size_t margin)
{
    for (const char *line = at; (line = memchr(line, '\n', (size_t)(end - line)));) {
        line++;
        size_t width = take_margin(&line, end);
        if (width < margin && *line != '\n')
            margin = width;
    }
    for (const char *newline; (newline = memchr(at, '\n', (size_t)(end - at)));) {
        const char *last = newline;
        while (last > at && cr_is_blank(last[-1]))
            last--;
        sty_put_bytes(out, at, (size_t)(last - at));
        sty_put_char(out, '\n');
        at = newline + 1;
        size_t width = take_margin(&at, end);
        if (*at != '\n')
            sty_put_spaces(out, width - margin);
    }
    sty_put_bytes(out, at, (size_t)(end - at));
}

void cr_put_comment(sty_ion *out, const cr_original *original, const cr_aside *comment)
{
    const char *start = original->text.bytes + comment->start, *end = start + comment->size;
    const char *at = skip_splices(start + 1) + 1;
    if (at[-1] == '*') {
        const char *star = closing_star(end - 1, at);
        bool has_lines = comment->last_line > comment->line;
        put_block(out, at, star ? star : end, has_lines ? cr_shown_column(original, comment) : 0);
        return;
    }
    while (end > at && cr_is_blank(end[-1]))
        end--;
    while ((at = skip_splices(at)) < end)
        sty_put_char(out, *at++);
}
