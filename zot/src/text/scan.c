/* What the scanner does with its tokens: escapes, bit blocks, positions and brackets. */
#include "reader.h"

text_node *text_token(text_reader *reader, unsigned shape, const char *at)
{
    text_node *node = sty_pool_alloc(&reader->pool, sizeof *node);
    *node = (text_node){.line = reader->line,
                        .column = (uint32_t)(at - reader->line_start) + 1,
                        .shape = (uint8_t)shape,
                        .text = reader->names.styles.no_word};
    return node;
}

text_node *text_word(text_reader *reader, unsigned shape, const char *at, size_t size)
{
    text_node *node = text_token(reader, shape, at);
    node->text = sty_intern_bytes(reader->names.styles.words, at, size);
    return node;
}

static void fail_at(text_reader *reader, const char *at, const char *message)
{
    text_fail(reader, text_token(reader, TEXT_NONE, at), "%s", message);
}

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* Negative unless two hexadecimal digits start here. */
static int hex_byte(const char *at)
{
    return hex_digit(at[0]) < 0 || hex_digit(at[1]) < 0 ? -1
                                                        : hex_digit(at[0]) << 4 | hex_digit(at[1]);
}

/* Interns the quotation that starts at `*at`, which the scanner has seen end, and moves past it. */
static const char *unquote(text_reader *reader, const char **at, sty_lexicon *lexicon)
{
    static const char letters[] = "ntr\\'\"", meanings[] = "\n\t\r\\'\"";
    sty_ion *bytes = &reader->names.scratch;
    const char quote = **at, *c = *at + 1;
    for (bytes->size = 0; *c != quote; c++) {
        const char *letter;
        if (*c != '\\') {
            sty_put_char(bytes, *c);
        } else if (*++c == 'x' && hex_byte(c + 1) >= 0) {
            sty_put_char(bytes, (char)hex_byte(c + 1));
            c += 2;
        } else if (*c && (letter = strchr(letters, *c))) {
            sty_put_char(bytes, meanings[letter - letters]);
        } else {
            fail_at(reader, c - 1,
                    "the escapes are \\n \\t \\r \\\\ \\' \\\" and \\x with two digits");
        }
    }
    *at = c + 1;
    return sty_intern_bytes(lexicon, sty_ion_text(bytes), bytes->size);
}

text_node *text_quoted(text_reader *reader, unsigned shape, const char *at)
{
    text_node *node = text_token(reader, shape, at);
    node->is_quoted = true;
    node->text = unquote(
        reader, &at, shape == TEXT_STRING ? reader->context->lexicon : reader->names.styles.words);
    return node;
}

text_node *text_bit_block(text_reader *reader, const char *at, size_t size)
{
    sty_ion *bytes = &reader->names.scratch;
    bytes->size = 0;
    for (size_t i = 2; i + 1 < size; i += 2) {
        if (hex_byte(at + i) < 0)
            fail_at(reader, at + i, "a bit block has two hexadecimal digits for each byte");
        sty_put_char(bytes, (char)hex_byte(at + i));
    }
    text_node *node = text_token(reader, TEXT_BITS, at);
    node->text = sty_intern_bytes(reader->context->lexicon, sty_ion_text(bytes), bytes->size);
    return node;
}

static bool scan_number(const char **at, uint32_t *number)
{
    const char *start = *at;
    uint64_t value = 0;
    for (; **at >= '0' && **at <= '9' && value <= UINT32_MAX; ++*at)
        value = value * 10 + (uint64_t)(**at - '0');
    *number = (uint32_t)value;
    return *at != start && value <= UINT32_MAX;
}

/* One of nothing, `column`, `line:column` and `"file":line:column`. `line` is -1 until one is
 * given. */
static bool scan_position(text_reader *reader, const char **at, int64_t *line)
{
    sty_position where = STY_NOWHERE;
    if (**at == ',') {
        STY_PUSH(&reader->positions, where);
        return true;
    }
    if (**at == '"') {
        reader->file = unquote(reader, at, reader->context->lexicon);
        if (**at != ':')
            return false;
        ++*at;
    } else if (strncmp(*at, "none:", 5) == 0) {
        reader->file = NULL;
        *at += 5;
    }
    if (!scan_number(at, &where.column))
        return false;
    if (**at == ':') {
        *line = where.column;
        ++*at;
        if (!scan_number(at, &where.column))
            return false;
    }
    where.file = reader->file;
    where.line = (uint32_t)*line;
    STY_PUSH(&reader->positions, where);
    return *line >= 0;
}

void text_scan_positions(text_reader *reader, const char *at, size_t size)
{
    const char *end = at + size;
    int64_t line = -1;
    bool ok;
    do {
        at++;
        ok = scan_position(reader, &at, &line);
    } while (ok && *at == ',');
    if (!ok || at + strspn(at, " \t\r") != end)
        fail_at(reader, at, "expected positions, such as @\"file.c\":12:5,9");
    STY_LAST(&reader->positions_by_line).end = reader->positions.count;
}

void text_start_line(text_reader *reader, const char *at)
{
    reader->line++;
    reader->line_start = at;
    size_t count = reader->positions.count;
    STY_PUSH(&reader->positions_by_line, (text_span){count, count});
}

void text_open_bracket(text_reader *reader, const char *at)
{
    STY_PUSH(&reader->brackets, *at);
}

char text_bracket(const text_reader *reader)
{
    return (char)(reader->brackets.count > 0 ? STY_LAST(&reader->brackets) : '{');
}

void text_close_bracket(text_reader *reader)
{
    reader->brackets.count -= reader->brackets.count > 0;
}
