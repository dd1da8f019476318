/* The nodes of single tokens. */
#include "nodes.h"

#include <stdlib.h>

static fs_node *new_word(fs_parser *p, fs_kind kind, size_t start, size_t end)
{
    fs_node *node = fs_new(p, kind, p->places.items[start].at);
    node->text = sty_intern_bytes(p->lexicon, p->text.bytes + start, end - start);
    return node;
}

static const char *intern_scratch(fs_parser *p)
{
    const char *text = sty_intern(p->lexicon, sty_ion_text(&p->scratch));
    p->scratch.size = 0;
    return text;
}

static const char *as_written(fs_parser *p, size_t start, size_t end)
{
    p->scratch.size = 0;
    for (size_t i = start; i < end; i++)
        sty_put_char(&p->scratch, p->places.items[i].written);
    return intern_scratch(p);
}

static const char *enclose(fs_parser *p, const char *before, const char *text, const char *after)
{
    p->scratch.size = 0;
    sty_print(&p->scratch, "%s%s%s", before, text, after);
    return intern_scratch(p);
}

fs_node *fs_name(fs_parser *p, size_t start, size_t end)
{
    fs_node *name = new_word(p, FS_NAME, start, end);
    bool has_lower = false, has_upper = false;
    for (size_t i = start; i < end; i++) {
        has_lower |= fs_is_letter(p->places.items[i].written);
        has_upper |= p->places.items[i].written != p->text.bytes[i];
    }
    if (has_lower && has_upper)
        name->spelling = as_written(p, start, end);
    return name;
}

fs_node *fs_generic(fs_parser *p, size_t start, size_t end)
{
    static const char *const synonyms[][2] = {
        {"operator(.eq.)", "operator(==)"},      {"operator(.ne.)", "operator(/=)"},
        {"operator(.lt.)", "operator(<)"},       {"operator(.le.)", "operator(<=)"},
        {"operator(.gt.)", "operator(>)"},       {"operator(.ge.)", "operator(>=)"},
        {"operator(.xor.)", "operator(.neqv.)"},
    };
    fs_node *name = new_word(p, FS_NAME, start, end);
    for (size_t i = 0; i < STY_COUNT(synonyms); i++)
        if (strcmp(name->text, synonyms[i][0]) == 0)
            name->text = sty_intern(p->lexicon, synonyms[i][1]);
    return name;
}

/* Saturates, so that a number that is too large stays so. */
static uint32_t read_number(const char *digits)
{
    unsigned long long number = strtoull(digits, NULL, 10);
    return number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
}

fs_node *fs_hole(fs_parser *p, size_t start, size_t end)
{
    fs_node *hole = fs_new(p, FS_HOLE, p->places.items[start].at);
    if (fs_is_digit(p->text.bytes[start + 1]))
        return fs_numbered(hole, read_number(p->text.bytes + start + 1));
    hole->number = p->text.bytes[end - 1] == '.';
    hole->text = as_written(p, start + 1, hole->number ? end - strlen("...") : end);
    return hole;
}

static fs_node *read_kind(fs_parser *p, size_t start, size_t end)
{
    return fs_is_digit(p->text.bytes[start]) ? new_word(p, FS_INTEGER, start, end)
                                             : fs_name(p, start, end);
}

fs_node *fs_number(fs_parser *p, fs_kind kind, size_t start, size_t end)
{
    const char *text = p->text.bytes, *underscore = memchr(text + start, '_', end - start);
    size_t value_end = underscore ? (size_t)(underscore - text) : end;
    fs_node *number = fs_new(p, kind, p->places.items[start].at);
    if (kind == FS_LOGICAL)
        number->number = text[start + 1] == 't';
    else
        number->text = as_written(p, start, value_end);
    if (underscore)
        number->a = read_kind(p, value_end + 1, end);
    return number;
}

fs_node *fs_boz(fs_parser *p, size_t letter, size_t digits)
{
    fs_node *boz = fs_new(p, FS_BOZ, p->places.items[letter < digits ? letter : digits].at);
    char base = p->text.bytes[letter];
    const char *allowed = base == 'b' ? "01" : base == 'o' ? "01234567" : "0123456789abcdef";
    const char *written = p->places.items[digits].string->text;
    p->scratch.size = 0;
    sty_print(&p->scratch, "%c'", base == 'x' ? 'z' : base);
    for (size_t i = 0; i < sty_length(written); i++)
        if (written[i] && strchr(allowed, fs_lower(written[i])))
            sty_put_char(&p->scratch, fs_lower(written[i]));
        else if (written[i] != ' ')
            fs_error(p, boz->at, "the digits of this constant must be among %s", allowed);
    if (p->scratch.size == 2)
        fs_error(p, boz->at, "this constant has no digits");
    sty_put_char(&p->scratch, '\'');
    boz->text = intern_scratch(p);
    return boz;
}

fs_node *fs_string(fs_parser *p, size_t start, size_t end)
{
    fs_node *string = p->places.items[end - 1].string;
    if (end - start > 1)
        string->a = read_kind(p, start, end - 2);
    return string;
}

fs_node *fs_operator(fs_parser *p, suif_f_operation_operator_kind which, sty_position at)
{
    return fs_numbered(fs_new(p, FS_OPERATION, at), which);
}

fs_node *fs_defined_operator(fs_parser *p, size_t start, size_t end)
{
    fs_node *node = new_word(p, FS_DEFINED, start, end);
    node->text = enclose(p, "operator(", node->text, ")");
    return node;
}

uint32_t fs_label_number(fs_parser *p, const char *digits, sty_position at)
{
    uint32_t number = read_number(digits);
    if (number == 0 || number > FS_MAX_LABEL)
        fs_error(p, at, "a label must be from 1 to %d", FS_MAX_LABEL);
    return number;
}

fs_node *fs_label(fs_parser *p, fs_node *integer)
{
    if (integer->a)
        fs_error(p, integer->at, "a label cannot have a kind");
    return fs_numbered(fs_new(p, FS_LABEL, integer->at),
                       fs_label_number(p, integer->text, integer->at));
}

fs_node *fs_block_name(fs_parser *p, const fs_node *name, sty_position at)
{
    fs_node *block = fs_new(p, FS_NAME, at);
    block->text = enclose(p, "/", name ? name->text : "", "/");
    return block;
}

void fs_name_type(fs_parser *p, fs_node *node, const char *keyword)
{
    p->scratch.size = 0;
    for (; *keyword; keyword++)
        if (*keyword != ' ')
            sty_put_char(&p->scratch, *keyword);
    node->kind = FS_TYPE;
    node->text = intern_scratch(p);
}
