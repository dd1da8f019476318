/* The spelling of tokens, as scanner.l reads them. */
#include "style.h"

static bool is_among(const char *text, const char *const *list)
{
    for (; *list; list++)
        if (**list == *text && strcmp(*list, text) == 0)
            return true;
    return false;
}

unsigned text_infix_level(const char *operator)
{
    static const char *const levels[TEXT_CAST_LEVEL][12] = {
        [TEXT_ASSIGN_LEVEL] = {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="},
        [3] = {"||"},
        {"&&"},
        [TEXT_OR_LEVEL] = {"|"},
        {"^"},
        [TEXT_AND_LEVEL] = {"&"},
        {"==", "!="},
        {"<", "<=", ">", ">="},
        [TEXT_SHIFT_LEVEL] = {"<<", ">>"},
        {"+", "-"},
        {"*", "/", "%"},
    };
    for (unsigned level = 0; level < STY_COUNT(levels); level++)
        if (is_among(operator, levels[level]))
            return level;
    return 0;
}

bool text_is_prefix(const char *operator)
{
    static const char *const operators[] = {"-", "+", "*", "&", "!", "~", "++", "--", NULL};
    return is_among(operator, operators);
}

bool text_is_postfix(const char *operator)
{
    static const char *const operators[] = {"++", "--", "~", "!", NULL};
    return is_among(operator, operators);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/* Letters, digits, `_` and `#`, without a branch that depends on which. */
static bool continues_name(char c)
{
    static const uint64_t bits[4] = {0x03FF000800000000U, 0x07FFFFFE87FFFFFEU};
    return bits[(unsigned char)c / 64] >> ((unsigned char)c % 64) & 1;
}

bool text_is_plain(const char *name)
{
    static const char *const reserved[] = {"as", "else", "false", "in", "none", "true", NULL};
    size_t size = sty_length(name);
    if (!is_letter(name[0]))
        return false;
    for (size_t i = 1; i < size; i++)
        if (!continues_name(name[i]))
            return false;
    return size > strlen("false") || !is_among(name, reserved);
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

bool text_is_real(const char *text)
{
    const char *whole = skip_digits(text), *at = whole;
    if (*at == '.' && is_digit(at[1]))
        at = skip_digits(at + 1);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (is_digit(*exponent))
            at = skip_digits(exponent);
    }
    return whole != text && at != whole && at == text + sty_length(text);
}

bool text_number_value(sty_lexicon *lexicon, const char *text, sty_int *value)
{
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const char *digits = is_hex ? text + 2 : text;
    size_t size = strspn(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789");
    const char *end = digits + size + strspn(digits + size, "uUlL");
    return end == text + sty_length(text) &&
           sty_int_parse(lexicon, digits, size, is_hex ? 16 : 10, value);
}

size_t text_stem_size(const char *label)
{
    size_t size = sty_length(label), end = size;
    while (end > 0 && is_digit(label[end - 1]))
        end--;
    return end > 0 && end < size && label[end - 1] == '#' ? end - 1 : size;
}

static void put_hex(sty_ion *out, unsigned char byte)
{
    sty_put_char(out, "0123456789abcdef"[byte >> 4]);
    sty_put_char(out, "0123456789abcdef"[byte & 15]);
}

/* The size of the UTF-8 character that starts here, or 0 if it is malformed or a control. */
static size_t character_size(const unsigned char *at, size_t left)
{
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    size_t size = *at >= 0xf8 ? 0 : *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 0;
    if (size == 0 || size > left)
        return 0;
    uint32_t code = *at & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    return code < least[size] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : size;
}

void text_put_quoted(sty_ion *out, const char *bytes, size_t size, char quote)
{
    sty_put_char(out, quote);
    size_t plain = 0;
    while (plain < size && bytes[plain] >= ' ' && bytes[plain] <= '~' && bytes[plain] != quote &&
           bytes[plain] != '\\')
        plain++;
    text_put_short(out, bytes, plain);
    for (size_t i = plain; i < size; i++) {
        char c = bytes[i];
        size_t wide;
        if (c == quote || c == '\\') {
            sty_put_char(out, '\\');
            sty_put_char(out, c);
        } else if (c >= ' ' && c <= '~') {
            sty_put_char(out, c);
        } else if (c == '\n' || c == '\t') {
            sty_put(out, c == '\n' ? "\\n" : "\\t");
        } else if ((wide = character_size((const unsigned char *)bytes + i, size - i))) {
            sty_put_bytes(out, bytes + i, wide);
            i += wide - 1;
        } else {
            sty_put(out, "\\x");
            put_hex(out, (unsigned char)c);
        }
    }
    sty_put_char(out, quote);
}

void text_put_name(sty_ion *out, const char *name)
{
    if (text_is_plain(name))
        sty_put_bytes(out, name, sty_length(name));
    else
        text_put_quoted(out, name, sty_length(name), '\'');
}

void text_put_scalar(sty_ion *out, sty_lexicon *words, const zot_field *field, zot_brick brick)
{
    switch (field->kind) {
    case ZOT_BOOLEAN: sty_put(out, brick.integer.word ? "true" : "false"); break;
    case ZOT_ENUM:
        text_put_name(out, sty_intern(words, field->values[sty_int_to_i64(brick.integer)]));
        break;
    case ZOT_STRING: text_put_quoted(out, brick.string, sty_length(brick.string), '"'); break;
    case ZOT_BITS:
        sty_put(out, "x\"");
        for (size_t i = 0; i < sty_length(brick.string); i++)
            put_hex(out, (unsigned char)brick.string[i]);
        sty_put_char(out, '"');
        break;
    default: sty_int_print(out, brick.integer, 10); break;
    }
}
