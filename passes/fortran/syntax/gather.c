/* The characters of a statement, gathered from its lines. Strings and Hollerith constants are taken
 * out here, since only they make `!`, `;`, `&` and blanks mean something else. */
#include "nodes.h"

void fs_join_comments(fs_comments *first, fs_comments *second)
{
    if (!second->first)
        return;
    *(first->first ? &first->last->next : &first->first) = second->first;
    first->last = second->last;
    *second = (fs_comments){0};
}

static const char *intern_comment(fs_parser *p, const char *text, const char *end)
{
    const char *null = memchr(text, '\0', (size_t)(end - text));
    if (null)
        end = null;
    while (end > text && fs_is_blank(end[-1]))
        end--;
    if (!fs_looks_like_directive(text, end))
        return sty_intern_bytes(p->lexicon, text, (size_t)(end - text));
    /* It must stay a comment wherever it is printed. */
    char *spaced = sty_format(" %.*s", (int)(end - text), text);
    const char *interned = sty_intern(p->lexicon, spaced);
    sty_free(spaced);
    return interned;
}

void fs_add_comment(fs_lines *in, const char *text, bool is_beside)
{
    fs_comment *comment = sty_pool_alloc(in->p->pool, sizeof *comment);
    *comment = (fs_comment){text ? intern_comment(in->p, text, in->end) : NULL, is_beside, NULL};
    fs_join_comments(is_beside ? &in->comments : &in->waiting, &(fs_comments){comment, comment});
}

void fs_open_statement(fs_lines *in, sty_position at)
{
    fs_close_statement(in);
    in->is_open = true;
    in->at = in->last_at = at;
    fs_join_comments(&in->comments, &in->waiting);
}

void fs_continue_statement(fs_lines *in)
{
    for (fs_comment *each = in->waiting.first, *next; each; each = next) {
        next = each->next;
        each->next = NULL;
        each->is_beside = true;
        if (each->text)
            fs_join_comments(&in->comments, &(fs_comments){each, each});
    }
    in->waiting = (fs_comments){0};
}

static void put(fs_lines *in, char c, char written, sty_position at)
{
    sty_put_char(&in->p->text, c);
    STY_PUSH(&in->p->places, (fs_place){at, written, NULL});
}

static void open_string(fs_lines *in, suif_f_string_form_kind form, sty_position at)
{
    in->string = fs_new(in->p, FS_STRING, at);
    in->string->number = form;
    in->p->scratch.size = 0;
    put(in, FS_QUOTED, '\'', at);
    STY_LAST(&in->p->places).string = in->string;
}

static void close_string(fs_lines *in)
{
    sty_ion *value = &in->p->scratch;
    in->string->text = sty_intern_bytes(in->p->lexicon, sty_ion_text(value), value->size);
}

static void add_to_string(fs_lines *in, char c)
{
    if (in->quote && c == in->quote) {
        in->closed_quote = c;
        in->quote = 0;
        close_string(in);
        return;
    }
    sty_put_char(&in->p->scratch, c);
    if (in->hollerith && --in->hollerith == 0)
        close_string(in);
}

void fs_pad(fs_lines *in, size_t count)
{
    in->closed_quote = 0;
    for (; count > 0 && (in->quote || in->hollerith); count--)
        add_to_string(in, ' ');
}

/* Whether the digits that start at `digits` and end the text so far can count a Hollerith
 * constant: they do not end a name, and are not the size in `REAL*8 H`. */
static bool can_count(const fs_lines *in, size_t digits)
{
    const char *text = in->p->text.bytes;
    if (digits == 0 || digits == in->p->text.size)
        return false;
    if (in->label && digits >= strlen("format(") && memcmp(text, "format(", strlen("format(")) == 0)
        return true;
    if (text[digits - 1] != '*')
        return !fs_is_in_word(text[digits - 1]);
    size_t word = 0;
    while (fs_is_letter(text[word]) || text[word] == ' ')
        word++;
    return word != digits - 1;
}

/* At an H. */
static bool open_hollerith(fs_lines *in)
{
    fs_parser *p = in->p;
    size_t digits = p->text.size, count = 0;
    while (digits > 0 && fs_is_digit(p->text.bytes[digits - 1]))
        digits--;
    if (!can_count(in, digits))
        return false;
    for (size_t i = digits; i < p->text.size && count < INT32_MAX; i++)
        count = count * 10 + (size_t)(p->text.bytes[i] - '0');
    sty_position at = p->places.items[digits].at;
    if (count == 0)
        fs_error(p, at, "a Hollerith constant cannot be empty");
    p->text.size = p->places.count = digits;
    open_string(in, SUIF_F_STRING_FORM_HOLLERITH, at);
    in->hollerith = count;
    return true;
}

/* In free form, digits and a blank at the start of a statement are its label. */
static void take_label(fs_lines *in)
{
    fs_parser *p = in->p;
    if (p->goal != FS_STATEMENTS || in->label || p->text.size == 0 || !fs_is_digit(*p->text.bytes))
        return;
    const char *text = sty_ion_text(&p->text);
    if (strspn(text, "0123456789") != p->text.size)
        return;
    in->label = fs_label_number(p, text, p->places.items[0].at);
    p->text.size = p->places.count = 0;
}

static void add_character(fs_lines *in, char written, sty_position at)
{
    fs_parser *p = in->p;
    char c = fs_lower(written);
    if (in->has_semicolon)
        fs_open_statement(in, at);
    if (in->has_blank) {
        in->has_blank = false;
        take_label(in);
        if (fs_is_in_word(c) && p->text.size > 0 && fs_is_in_word(p->text.bytes[p->text.size - 1]))
            put(in, ' ', ' ', at);
    }
    if (c == '\'' || c == '"') {
        if (in->closed_quote == c)
            sty_put_char(&p->scratch, c);
        else
            open_string(in, c == '"' ? SUIF_F_STRING_FORM_QUOTES : SUIF_F_STRING_FORM_APOSTROPHES,
                        at);
        in->quote = c;
    } else if (c < ' ' || c > '~') {
        fs_error(p, at, "the byte 0x%02x has no place outside a string or comment",
                 (unsigned char)c);
    } else if (c != 'h' || !open_hollerith(in)) {
        put(in, c, written, at);
    }
    in->closed_quote = 0;
}

/* Whether the `&` at `at` continues a line of free form. */
static bool ends_line(fs_lines *in, const char *at)
{
    const char *rest = fs_skip_blanks(at + 1, in->end);
    if (rest < in->end && (*rest != '!' || in->quote || in->hollerith))
        return false;
    if (rest < in->end)
        fs_add_comment(in, rest + 1, true);
    in->is_continued = true;
    return true;
}

void fs_gather(fs_lines *in, const char *at, const char *end)
{
    bool is_free = !in->p->form.is_fixed;
    for (; at < end; at++) {
        char c = *at;
        if (c == '&' && is_free && ends_line(in, at))
            return;
        if (in->quote || in->hollerith) {
            if (c == '\0' || c == '\r')
                fs_error(in->p, fs_position(in, at),
                         "gfortran drops this byte from a string; write achar(%d) to keep it", c);
            add_to_string(in, c);
        } else if (fs_is_blank(c)) {
            in->has_blank = is_free;
            in->closed_quote = 0;
            continue;
        } else if (c == '!') {
            fs_add_comment(in, at + 1, true);
            return;
        } else if (c == ';') {
            in->has_semicolon = true;
            continue;
        } else {
            add_character(in, c, fs_position(in, at));
        }
        in->last_at = fs_position(in, at + 1);
    }
}

static fs_node *parse_gathered(fs_lines *in)
{
    fs_parser *p = in->p;
    if (in->is_continued)
        fs_error(p, in->at, "this ends in '&', but no line continues it");
    if (in->sentinel) {
        fs_node *directive = fs_new(p, FS_DIRECTIVE, in->at);
        directive->text = sty_intern_bytes(p->lexicon, p->text.bytes, p->text.size);
        return directive;
    }
    if (in->quote)
        fs_error(p, in->string->at, "this string has no end");
    else if (in->hollerith)
        fs_error(p, in->string->at, "this Hollerith constant is shorter than its count");
    else if (p->text.size == 0 && in->label)
        fs_error(p, in->at, "this label has no statement");
    if (p->is_faulty || p->has_stopped || p->text.size == 0)
        return NULL;
    STY_PUSH(&p->places, (fs_place){in->last_at, ' ', NULL});
    if (!in->label && strcmp(sty_ion_text(&p->text), "include\1") == 0)
        return p->places.items[strlen("include")].string;
    return fs_parse_statement(p, in->label != 0);
}

void fs_close_statement(fs_lines *in)
{
    fs_parser *p = in->p;
    if (!in->is_open)
        return;
    fs_node *statement = parse_gathered(in);
    bool is_include = statement && statement->kind == FS_STRING && p->goal == FS_STATEMENTS;
    if (statement && !is_include) {
        statement->label = in->label;
        statement->comments = in->comments.first;
        in->comments = (fs_comments){0};
        p->statements = fs_append(p->statements, statement);
    }
    p->text.size = p->places.count = 0;
    p->is_faulty = in->is_open = in->is_continued = in->has_semicolon = in->has_blank = false;
    in->quote = in->closed_quote = 0;
    in->label = in->hollerith = 0;
    in->sentinel = NULL;
    for (fs_comment *each = in->comments.first; each; each = each->next)
        each->is_beside = false;
    if (is_include)
        fs_include(in, statement);
}
