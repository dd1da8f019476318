/* Directives: comments that start with a sentinel. Their lines are joined, and not parsed here. */
#include "parser.h"

typedef struct sentinel {
    const char *letters; /* after the comment mark */
    const char *word;
    bool is_openmp; /* a compiler obeys it, and in fixed form only in column 1 */
} sentinel;

static const sentinel sentinels[] = {
    {"$omp", "omp", true},  {"hpf$", "hpf", false}, {"nestor$", "nestor", false},
    {"dir$", "dir", false}, {"gcc$", "gcc", false}, {"mic$", "mic", false},
    {"dec$", "dec", false}, {"$", "$", true},
};

static bool is_conditional(const sentinel *s)
{
    return *s->word == '$';
}

static const sentinel *find_sentinel(const char *text, const char *end)
{
    size_t size = (size_t)(end - text);
    if (!(size > 0 && text[0] == '$') && !(size > 3 && text[3] == '$') &&
        !(size > 6 && text[6] == '$'))
        return NULL;
    for (const sentinel *s = sentinels; s < sentinels + STY_COUNT(sentinels); s++) {
        size_t same = 0;
        while (same < size && s->letters[same] && s->letters[same] == fs_lower(text[same]))
            same++;
        if (!s->letters[same])
            return s;
    }
    return NULL;
}

static bool is_free_directive(const sentinel *s, const char *rest, const char *end)
{
    return !s->is_openmp || (rest < end && (fs_is_blank(*rest) || *rest == '&'));
}

bool fs_looks_like_directive(const char *text, const char *end)
{
    const sentinel *s = find_sentinel(text, end);
    return s && is_free_directive(s, text + strlen(s->letters), end);
}

/* Adds the text up to any comment, less its last blanks, and gives where that ends. */
static const char *add_words(fs_lines *in, const char *text, const char *end)
{
    const char *at = text;
    for (; at < end && (in->quote || *at != '!'); at++)
        if (*at == in->quote)
            in->quote = 0;
        else if (!in->quote && (*at == '\'' || *at == '"'))
            in->quote = *at;
    if (at < end)
        fs_add_comment(in, at + 1, true);
    while (at > text && fs_is_blank(at[-1]))
        at--;
    sty_put_bytes(&in->p->text, text, (size_t)(at - text));
    if (memchr(text, '\0', (size_t)(at - text)))
        fs_error(in->p, fs_position(in, text), "this directive holds a null character");
    return at;
}

static void open_directive(fs_lines *in, const sentinel *s, const char *mark)
{
    fs_open_statement(in, fs_position(in, mark));
    in->sentinel = s->word;
    sty_print(&in->p->text, "%s ", s->word);
}

static void read_free_directive(fs_lines *in, const sentinel *s, const char *mark, const char *text)
{
    sty_ion *out = &in->p->text;
    text = fs_skip_blanks(text, in->end);
    if (in->is_continued && in->sentinel == s->word) {
        fs_continue_statement(in);
        if (text < in->end && *text == '&')
            text++;
        else if (out->bytes[out->size - 1] != ' ')
            sty_put_char(out, ' ');
        if (!in->quote && out->bytes[out->size - 1] == ' ')
            text = fs_skip_blanks(text, in->end);
    } else {
        open_directive(in, s, mark);
    }
    const char *end = add_words(in, text, in->end);
    in->is_continued = end > text && end[-1] == '&';
    out->size -= in->is_continued;
    if (!in->is_continued)
        fs_close_statement(in);
}

/* The line of conditional compilation has blanks or a label in columns 3 to 5. */
static bool has_conditional_margin(const fs_lines *in)
{
    for (const char *at = in->start + 2; at < in->start + 5 && at < in->end && *at != '\t'; at++)
        if (*at != ' ' && !fs_is_digit(*at))
            return false;
    return true;
}

bool fs_wants_openmp(const suif_compiler_arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (strcmp(arguments->items[i].words[0], "-fopenmp") == 0)
            return true;
    return false;
}

void fs_uncover_conditional(fs_lines *in)
{
    bool is_fixed = in->p->form.is_fixed;
    const char *mark = is_fixed ? in->start : fs_skip_blanks(in->start, in->end);
    if (in->end - mark < 3 || mark[1] != '$')
        return;
    if (is_fixed ? !strchr("cC*!", *mark) || !has_conditional_margin(in)
                 : *mark != '!' || !(fs_is_blank(mark[2]) || mark[2] == '&'))
        return;
    size_t size = (size_t)(in->end - in->start);
    char *copy = sty_pool_alloc_zeroed(in->p->pool, size + 1);
    memcpy(copy, in->start, size);
    memset(copy + (mark - in->start), ' ', 2);
    in->start = copy;
    in->end = copy + size;
}

static void read_fixed_directive(fs_lines *in, const sentinel *s, const char *mark,
                                 const char *text)
{
    size_t length = in->p->form.line_length, size = (size_t)(in->end - in->start);
    const char *end = length && size > length ? in->start + length : in->end;
    bool has_mark = mark == in->start && size > 5 && text <= in->start + 5 &&
                    !memchr(in->start, '\t', 5) && !fs_is_blank(in->start[5]);
    if (text > end)
        text = end;
    if (has_mark && in->start[5] != '0' && in->sentinel == s->word) {
        fs_continue_statement(in);
        text = in->start + 6;
        if (in->has_blank && !in->quote) {
            sty_put_char(&in->p->text, ' ');
            text = fs_skip_blanks(text, end);
        }
    } else {
        open_directive(in, s, mark);
        if (has_mark && in->start[5] == '0' && fs_skip_blanks(text, end) == in->start + 5)
            text = in->start + 6;
        else if (has_mark && s->is_openmp)
            fs_error(in->p, in->at, "this line continues no directive or conditional line");
        text = fs_skip_blanks(text, end);
    }
    const char *last = add_words(in, text, end);
    size_t rest = length ? length - (size_t)(last - in->start) : (size_t)(end - last);
    in->has_blank = rest > 0;
    if (in->quote)
        sty_put_spaces(&in->p->text, rest);
}

bool fs_read_directive(fs_lines *in, const char *mark)
{
    const sentinel *s = find_sentinel(mark + 1, in->end);
    if (!s)
        return false;
    const char *text = mark + 1 + strlen(s->letters);
    if (fs_skip_blanks(text, in->end) == in->end)
        return false;
    if (in->p->form.is_fixed) {
        if ((s->is_openmp && mark != in->start) ||
            (is_conditional(s) && !has_conditional_margin(in)))
            return false;
        read_fixed_directive(in, s, mark, text);
    } else if (!is_free_directive(s, text, in->end)) {
        return false;
    } else if (in->is_continued && !in->sentinel) {
        if (s->is_openmp)
            fs_error(in->p, fs_position(in, mark),
                     "suif does not read a directive or conditional line within a statement%s",
                     is_conditional(s) ? ", unless it is given -fopenmp" : "");
        return s->is_openmp;
    } else {
        read_free_directive(in, s, mark, text);
    }
    return true;
}
