/* Numbers, characters and strings. Their spelling is kept wherever the value does not give it. */
#include "expressions.h"

#include <suif/c_literals.h>

/* Most numbers are a few decimal digits. */
static bool read_small_number(cr_text text, int64_t *value)
{
    if (text.size > 4 || (text.bytes[0] == '0' && text.size > 1))
        return false;
    *value = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] < '0' || text.bytes[i] > '9')
            return false;
        *value = *value * 10 + (text.bytes[i] - '0');
    }
    return true;
}

static zot_object *new_constant(cr_reader *r, zot_object *type, sty_int value)
{
    zot_object *constant = suif_new_constant(r->context, type);
    suif_constant_set_value(constant, value);
    return cr_made(r, constant);
}

static zot_object *spelt(cr_reader *r, zot_object *constant, cr_text text)
{
    suif_constant_set_spelling_interned(constant,
                                        sty_intern_bytes(r->lexicon, text.bytes, text.size));
    return constant;
}

/* Drops the quotes that C2x allows between digits. */
static cr_text without_separators(cr_reader *r, cr_text text)
{
    char *digits = cr_scratch(r, text.size + 1);
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] != '\'')
            digits[size++] = text.bytes[i];
    return (cr_text){digits, size};
}

zot_object *cr_number(cr_reader *r, cr_text text, sty_position at)
{
    int64_t small;
    if (read_small_number(text, &small))
        return new_constant(r, r->types[SUIF_TYPE_INT], sty_int_small(small));
    if (memchr(text.bytes, '\'', text.size))
        text = without_separators(r, text);
    suif_c_number number;
    if (!suif_c_read_number(r->file_set, text.bytes, text.size, &number))
        return cr_error(r, at, "%s", number.error);
    zot_object *constant = new_constant(r, number.type, number.value);
    if (number.text)
        suif_constant_set_text_interned(constant, number.text);
    bool is_plain = number.text ? sty_length(number.text) == text.size
                                : number.type == r->types[SUIF_TYPE_INT] && text.bytes[0] != '0';
    return is_plain ? constant : spelt(r, constant, text);
}

zot_object *cr_character(cr_reader *r, cr_text text, sty_position at)
{
    suif_c_number number;
    if (!suif_c_read_character(r->file_set, text.bytes, text.size, &number))
        return cr_error(r, at, "%s", number.error);
    return spelt(r, new_constant(r, number.type, number.value), text);
}

void cr_string_piece(cr_reader *r, cr_text text, bool is_first)
{
    if (is_first)
        r->string.size = 0;
    else
        sty_put_char(&r->string, ' ');
    sty_put_bytes(&r->string, text.bytes, text.size);
}

static zot_object *new_string(cr_reader *r, zot_object *element, int64_t count, const char *value)
{
    zot_object *literal =
        suif_c_new_string(r->context, suif_array_of(r->file_set, element, count), "");
    suif_c_string_set_value_interned(literal, value);
    return cr_made(r, literal);
}

/* How many of the escapes are those that the printer chooses anyway. */
static size_t count_usual_escapes(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i + 1 < size; i++)
        if (text[i] == '\\' && text[++i] && strchr("nt\"\\", text[i]))
            count++;
    return count;
}

zot_object *cr_string(cr_reader *r, sty_position at)
{
    const char *text = r->string.bytes;
    size_t size = r->string.size;
    suif_c_string_contents contents;
    if (!suif_c_read_string(r->file_set, text, size, &contents))
        return cr_error(r, at, "%s", contents.error);
    zot_object *literal = new_string(r, contents.element, contents.count, contents.value);
    if (contents.prefix)
        suif_c_string_set_prefix(literal, contents.prefix);
    if (contents.prefix || sty_length(contents.value) + 2 + count_usual_escapes(text, size) != size)
        suif_c_string_set_spelling_interned(literal, sty_intern_bytes(r->lexicon, text, size));
    return literal;
}

const char *cr_string_text(cr_reader *r, zot_object *literal, sty_position at)
{
    if (literal && suif_c_string_prefix(literal))
        literal = cr_error(r, at, "this string cannot have a prefix");
    const char *text = literal ? suif_c_string_value(literal) : "";
    cr_drop(r, literal);
    return sty_intern(r->lexicon, text);
}

zot_object *cr_zero(cr_reader *r)
{
    return new_constant(r, r->types[SUIF_TYPE_INT], sty_int_small(0));
}

zot_object *cr_plain_string(cr_reader *r, const char *text)
{
    const char *value = sty_intern(r->lexicon, text);
    return new_string(r, r->types[SUIF_TYPE_CHAR], (int64_t)sty_length(value) + 1, value);
}

static const char *enclosing_name(const cr_reader *r)
{
    const zot_object *definition = r->scope->function ? r->scope->function->definition : NULL;
    return definition ? pyg_sto_name(pyg_definition_symbol(definition))
                      : sty_intern(r->lexicon, "");
}

zot_object *cr_place_builtin(cr_reader *r, const cr_name *name, sty_position at)
{
    if (strcmp(name->text, "__builtin_LINE") == 0)
        return new_constant(r, r->types[SUIF_TYPE_INT], sty_int_small(at.line));
    bool is_file = strcmp(name->text, "__builtin_FILE") == 0;
    if (!is_file && strcmp(name->text, "__builtin_FUNCTION") != 0)
        return NULL;
    zot_object *letter = suif_qualify(r->file_set, r->types[SUIF_TYPE_CHAR], SUIF_CONST);
    return cr_cast(r, suif_pointer_to(r->file_set, letter),
                   cr_plain_string(r, is_file ? at.file : enclosing_name(r)), at);
}

zot_object *cr_function_name(cr_reader *r, const cr_name *keyword)
{
    const char *name = enclosing_name(r);
    zot_object *element = suif_qualify(r->file_set, r->types[SUIF_TYPE_CHAR], SUIF_CONST);
    zot_object *literal = new_string(r, element, (int64_t)sty_length(name) + 1, name);
    suif_c_string_set_spelling_interned(literal, keyword->text);
    return literal;
}
