/* String literals and character constants (C11 6.4.4.4 and 6.4.5). Source and narrow strings are
 * UTF-8; wider ones are UTF-16 or UTF-32, by the size of their elements. */
#include <suif/c_literals.h>
#include <suif/types.h>

#include "c_digits.h"

typedef struct quoted {
    suif_c_string_prefix_kind prefix;
    bool is_raw;
    const char *at, *end; /* what stands between the quotes */
} quoted;

typedef struct encoder {
    sty_ion bytes;
    unsigned unit_size; /* in bytes */
    const char *error;
} encoder;

static const char *read_prefix(const char *at, const char *end, quoted *token)
{
    token->prefix = SUIF_C_STRING_PREFIX_NONE;
    if (end - at > 1 && at[0] == 'u' && at[1] == '8') {
        token->prefix = SUIF_C_STRING_PREFIX_UTF8;
        at += 2;
    } else if (at < end && (*at == 'u' || *at == 'U' || *at == 'L')) {
        token->prefix = *at == 'u'   ? SUIF_C_STRING_PREFIX_UTF16
                        : *at == 'U' ? SUIF_C_STRING_PREFIX_UTF32
                                     : SUIF_C_STRING_PREFIX_WIDE;
        at++;
    }
    token->is_raw = at < end && *at == 'R';
    return at + token->is_raw;
}

/* `at` is the start of `delimiter(text)delimiter"`. */
static const char *read_raw_body(const char *at, const char *end, quoted *token)
{
    const char *open = memchr(at, '(', (size_t)(end - at));
    if (!open)
        return NULL;
    ptrdiff_t size = open - at;
    for (const char *close = open + 1; end - close > size + 1; close++) {
        if (*close == ')' && memcmp(close + 1, at, (size_t)size) == 0 && close[size + 1] == '"') {
            token->at = open + 1;
            token->end = close;
            return close + size + 2;
        }
    }
    return NULL;
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || (*at >= '\t' && *at <= '\r')))
        at++;
    return at;
}

/* Returns where the next token starts, or NULL if this one is malformed. */
static const char *read_token(const char *at, const char *end, char quote, quoted *token)
{
    at = read_prefix(skip_space(at, end), end, token);
    if (at == end || *at++ != quote)
        return NULL;
    if (token->is_raw) {
        at = quote == '"' ? read_raw_body(at, end, token) : NULL;
        return at ? skip_space(at, end) : NULL;
    }
    for (token->at = at; at < end && *at != quote; at++)
        if (*at == '\\' && ++at == end)
            return NULL;
    token->end = at;
    return at < end ? skip_space(at + 1, end) : NULL;
}

static void put_unit(encoder *out, uint32_t unit)
{
    for (unsigned i = 0; i < out->unit_size; i++, unit >>= 8)
        sty_put_char(&out->bytes, (char)(unit & 0xff));
}

static void put_code_point(encoder *out, uint32_t code)
{
    if (out->unit_size == 1 && code >= 0x80) {
        int trailing = 1 + (code >= 0x800) + (code >= 0x10000);
        put_unit(out, 0xff80U >> trailing | code >> 6 * trailing);
        while (trailing--)
            put_unit(out, 0x80 | (code >> 6 * trailing & 0x3f));
    } else if (out->unit_size == 2 && code >= 0x10000) {
        put_unit(out, 0xd800 + ((code - 0x10000) >> 10));
        put_unit(out, 0xdc00 + (code & 0x3ff));
    } else {
        put_unit(out, code);
    }
}

static bool is_code_point(uint32_t code)
{
    return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

static void encode_utf8(encoder *out, quoted *token)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*token->at++;
    int trailing = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0), seen = 0;
    uint32_t code = lead & (0x7fU >> trailing);
    for (; seen < trailing && token->at < token->end && (*token->at & 0xc0) == 0x80; seen++)
        code = code << 6 | (*token->at++ & 0x3fU);
    if (!trailing || seen < trailing || code < least[trailing] || !is_code_point(code))
        out->error = "wide literal is not valid UTF-8";
    put_code_point(out, code);
}

/* Excess high bits are dropped, as GCC drops them. */
static size_t read_digits(quoted *token, unsigned base, size_t most, uint32_t *value)
{
    size_t count = 0;
    for (; count < most && token->at < token->end && suif_c_digit_value(*token->at) < base; count++)
        *value = *value * base + suif_c_digit_value(*token->at++);
    return count;
}

static void encode_universal_name(encoder *out, quoted *token, size_t digits)
{
    uint32_t code = 0;
    if (read_digits(token, 16, digits, &code) != digits)
        out->error = "incomplete universal character name";
    else if (!is_code_point(code) || (code < 0xa0 && code != '$' && code != '@' && code != '`'))
        out->error = "invalid universal character name";
    else
        put_code_point(out, code);
}

static void encode_plain(encoder *out, quoted *token)
{
    if (out->unit_size > 1 && (*token->at & 0x80))
        encode_utf8(out, token);
    else
        put_unit(out, (unsigned char)*token->at++);
}

/* The token is just past a backslash. An unknown escape stands for its letter. */
static void encode_escape(encoder *out, quoted *token)
{
    static const char simple[128] = {['a'] = 7,  ['b'] = 8,  ['t'] = 9,  ['n'] = 10, ['v'] = 11,
                                     ['f'] = 12, ['r'] = 13, ['e'] = 27, ['E'] = 27};
    unsigned char letter = (unsigned char)*token->at;
    uint32_t unit = 0;
    if (read_digits(token, 8, 3, &unit)) {
        put_unit(out, unit);
    } else if (letter == 'x') {
        token->at++;
        if (!read_digits(token, 16, SIZE_MAX, &unit))
            out->error = "\\x has no hexadecimal digits";
        put_unit(out, unit);
    } else if (letter == 'u' || letter == 'U') {
        token->at++;
        encode_universal_name(out, token, letter == 'u' ? 4 : 8);
    } else if (letter < sizeof simple && simple[letter]) {
        token->at++;
        put_unit(out, (uint32_t)simple[letter]);
    } else {
        encode_plain(out, token);
    }
}

static void encode(encoder *out, quoted token)
{
    while (token.at < token.end && !out->error) {
        if (*token.at == '\\' && !token.is_raw) {
            token.at++;
            encode_escape(out, &token);
        } else {
            encode_plain(out, &token);
        }
    }
}

static zot_object *element_type(zot_object *file_set, suif_c_string_prefix_kind prefix)
{
    switch (prefix) {
    case SUIF_C_STRING_PREFIX_UTF16: return suif_c_type(file_set, SUIF_TYPE_CHAR16);
    case SUIF_C_STRING_PREFIX_UTF32: return suif_c_type(file_set, SUIF_TYPE_CHAR32);
    case SUIF_C_STRING_PREFIX_WIDE: return suif_c_type(file_set, SUIF_TYPE_WCHAR);
    default: return suif_c_type(file_set, SUIF_TYPE_CHAR);
    }
}

static encoder encoder_for(const zot_object *element)
{
    int64_t size = suif_type_size(element) / 8;
    return (encoder){.unit_size = size > 1 ? (unsigned)size : 1};
}

/* One prefix applies to all the tokens. Returns a message if they have none in common. */
static const char *find_prefix(const char *at, const char *end, suif_c_string_prefix_kind *prefix)
{
    do {
        quoted token;
        if (!(at = read_token(at, end, '"', &token)))
            return "malformed string literal";
        if (token.prefix == SUIF_C_STRING_PREFIX_NONE)
            continue;
        if (*prefix != SUIF_C_STRING_PREFIX_NONE && *prefix != token.prefix)
            return "adjacent string literals have different prefixes";
        *prefix = token.prefix;
    } while (at < end);
    return NULL;
}

bool suif_c_read_string(zot_object *file_set, const char *text, size_t size,
                        suif_c_string_contents *out)
{
    const char *end = text + size;
    *out = (suif_c_string_contents){.prefix = SUIF_C_STRING_PREFIX_NONE};
    if ((out->error = find_prefix(text, end, &out->prefix)))
        return false;
    out->element = element_type(file_set, out->prefix);
    encoder coded = encoder_for(out->element);
    for (quoted token; text < end && (text = read_token(text, end, '"', &token));)
        encode(&coded, token);
    out->error = coded.error;
    out->count = (int64_t)(coded.bytes.size / coded.unit_size) + 1;
    out->value = sty_intern_bytes(zot_lexicon(zot_context_of(file_set)), sty_ion_text(&coded.bytes),
                                  coded.bytes.size);
    sty_ion_release(&coded.bytes);
    return !out->error;
}

/* Narrow characters pile up, the first highest. Of wide ones only the last counts. */
static uint32_t character_bits(const encoder *coded)
{
    const unsigned char *bytes = (const unsigned char *)coded->bytes.bytes;
    size_t size = coded->bytes.size;
    uint32_t bits = 0;
    if (coded->unit_size == 1)
        for (size_t i = 0; i < size; i++)
            bits = bits << 8 | bytes[i];
    else
        for (size_t i = 1; i <= coded->unit_size; i++)
            bits = bits << 8 | bytes[size - i];
    return bits;
}

bool suif_c_read_character(zot_object *file_set, const char *text, size_t size, suif_c_number *out)
{
    quoted token;
    *out = (suif_c_number){.error = "malformed character constant"};
    if (read_token(text, text + size, '\'', &token) != text + size)
        return false;
    zot_object *element = token.prefix == SUIF_C_STRING_PREFIX_UTF8
                              ? suif_c_type(file_set, SUIF_TYPE_UNSIGNED_CHAR)
                              : element_type(file_set, token.prefix);
    out->type =
        token.prefix == SUIF_C_STRING_PREFIX_NONE ? suif_c_type(file_set, SUIF_TYPE_INT) : element;
    encoder coded = encoder_for(element);
    encode(&coded, token);
    out->error = coded.error || coded.bytes.size ? coded.error : "empty character constant";
    if (!out->error) {
        const zot_object *range = coded.bytes.size == coded.unit_size ? element : out->type;
        out->value = sty_int_wrap(zot_lexicon(zot_context_of(file_set)),
                                  sty_int_small(character_bits(&coded)),
                                  (unsigned)suif_type_size(range), suif_type_is_signed(range));
    }
    sty_ion_release(&coded.bytes);
    return !out->error;
}
