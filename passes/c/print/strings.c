/* String literals. Any bytes can be printed, and read back the same. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "text.h"

#include <suif/c_literals.h>

static bool is_hex_digit(uint32_t c)
{
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

/* The size of the well-formed UTF-8 character beyond ASCII that starts here, or 0. */
static size_t utf8_size(const unsigned char *bytes, size_t left)
{
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > left)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    return code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? size : 0;
}

/* An octal escape has at most three digits, so it takes all three if a digit follows. */
static void print_unit(cp_printer *p, uint32_t c, uint32_t previous, uint32_t next)
{
    static const char controls[] = "abtnvfr";
    if (c == '"' || c == '\\' || (c == '?' && previous == '?')) {
        cp_char(p, '\\');
        cp_char(p, (char)c);
    } else if (c >= ' ' && c <= '~') {
        cp_char(p, (char)c);
    } else if (c >= '\a' && c <= '\r') {
        cp_char(p, '\\');
        cp_char(p, controls[c - '\a']);
    } else if (c <= 0377) {
        sty_print(p->out, next >= '0' && next <= '9' ? "\\%03o" : "\\%o", c);
    } else {
        sty_print(p->out, is_hex_digit(next) ? "\\x%x\" \"" : "\\x%x", c);
    }
}

static uint32_t unit_at(const unsigned char *bytes, size_t index, size_t count, size_t width)
{
    uint32_t unit = 0;
    for (size_t i = 0; index < count && i < width; i++)
        unit |= (uint32_t)bytes[index * width + i] << 8 * i;
    return unit;
}

static void print_units(cp_printer *p, const char *value, size_t width)
{
    const unsigned char *bytes = (const unsigned char *)value;
    size_t count = sty_length(value) / width;
    uint32_t previous = 0;
    cp_char(p, '"');
    for (size_t i = 0; i < count;) {
        uint32_t unit = unit_at(bytes, i, count, width);
        size_t size = width == 1 && unit >= 0x80 ? utf8_size(bytes + i, count - i) : 0;
        if (size > 0)
            sty_put_bytes(p->out, bytes + i, size);
        else
            print_unit(p, unit, previous, unit_at(bytes, i + 1, count, width));
        previous = unit;
        i += size > 0 ? size : 1;
    }
    cp_char(p, '"');
}

void cp_print_quoted(cp_printer *p, const char *bytes)
{
    print_units(p, bytes, 1);
}

static bool names_function(cp_printer *p, const zot_object *literal, const char *spelling)
{
    static const char *const names[] = {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"};
    const zot_object *procedure = cp_current_procedure(p);
    for (size_t i = 0; procedure && i < STY_COUNT(names); i++)
        if (strcmp(spelling, names[i]) == 0)
            return cp_entity_of(p, procedure)->name == suif_c_string_value(literal) &&
                   suif_c_string_prefix(literal) == SUIF_C_STRING_PREFIX_NONE;
    return false;
}

static bool spelling_agrees(cp_printer *p, const zot_object *literal, const char *spelling)
{
    suif_c_string_contents read = {0};
    if (*spelling == '_')
        return names_function(p, literal, spelling);
    return strcspn(spelling, "\r\n") == sty_length(spelling) &&
           suif_c_read_string(p->file_set, spelling, sty_length(spelling), &read) &&
           read.value == suif_c_string_value(literal) &&
           read.prefix == suif_c_string_prefix(literal);
}

/* Whether a compiler that replaces trigraphs would read the text differently. */
static bool has_trigraph(const char *text)
{
    for (const char *at = text; (at = strstr(at, "??")); at++)
        if (at[2] && strchr("=/'()!<>-", at[2]))
            return true;
    return false;
}

void cp_print_string(cp_printer *p, const zot_object *literal)
{
    static const char *const prefixes[] = {"", "u8", "u", "U", "L"};
    const char *spelling = suif_c_string_spelling(literal);
    if (spelling && !has_trigraph(spelling) && spelling_agrees(p, literal, spelling)) {
        cp_put(p, spelling);
        return;
    }
    suif_c_string_prefix_kind prefix = suif_c_string_prefix(literal);
    size_t width = 1;
    if (prefix == SUIF_C_STRING_PREFIX_WIDE)
        width = (size_t)suif_type_size(suif_c_type(p->file_set, SUIF_TYPE_WCHAR)) / 8;
    else if (prefix >= SUIF_C_STRING_PREFIX_UTF16)
        width = prefix == SUIF_C_STRING_PREFIX_UTF16 ? 2 : 4;
    cp_put(p, prefixes[prefix]);
    print_units(p, suif_c_string_value(literal), width);
}
