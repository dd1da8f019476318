/* Reads and stores the values that are not objects. */
#include "reader.h"

static bool read_integer(text_reader *reader, const text_node *node, const zot_field *field,
                         sty_int *value)
{
    bool is_negative = node->shape == TEXT_PREFIX && strcmp(node->text, "-") == 0 && !node->type &&
                       !node->first->next;
    const text_node *digits = is_negative ? node->first : node;
    if ((digits->shape != TEXT_NUMBER && digits->shape != TEXT_SPELT) || !text_is_alone(digits))
        return text_fail(reader, node, "'%s' takes a whole number", field->name);
    sty_lexicon *lexicon = reader->context->lexicon;
    if (!text_number_value(lexicon, digits->text, value) ||
        (is_negative && !sty_int_compute(lexicon, STY_SUBTRACT, sty_int_small(0), *value, value)))
        return text_fail(reader, node, "this number has more than %d bits", STY_INT_MAX_BITS);
    if (field->kind == ZOT_NATURAL && !sty_int_fits(*value, 32, false))
        return text_fail(reader, node, "'%s' takes a number from 0 to 4294967295", field->name);
    return true;
}

static bool read_enum(text_reader *reader, const text_node *node, const zot_field *field,
                      sty_int *value)
{
    bool is_none = node->shape == TEXT_NONE;
    if ((node->shape != TEXT_BARE && !is_none) || !text_is_alone(node))
        return text_fail(reader, node, "'%s' takes a name, such as '%s'", field->name,
                         field->values[0]);
    sty_guess guess = {.wanted = is_none ? "none" : node->text};
    for (int64_t i = 0; field->values[i]; i++) {
        *value = sty_int_small(i);
        if (strcmp(field->values[i], guess.wanted) == 0)
            return true;
    }
    for (size_t i = 0; field->values[i]; i++)
        sty_guess_consider(&guess, field->values[i]);
    return text_fail(reader, node, "'%s' has no value '%s'%s", field->name, guess.wanted,
                     sty_guess_hint(&guess));
}

bool text_read_scalar(text_reader *reader, const text_node *node, const zot_field *field,
                      zot_brick *value)
{
    unsigned shape = text_is_alone(node) ? node->shape : TEXT_FORM;
    value->string = node->text;
    switch (field->kind) {
    case ZOT_BOOLEAN:
        value->integer = sty_int_small(shape == TEXT_TRUE);
        return shape == TEXT_TRUE || shape == TEXT_FALSE ||
               text_fail(reader, node, "'%s' takes true or false", field->name);
    case ZOT_ENUM: return read_enum(reader, node, field, &value->integer);
    case ZOT_STRING:
        return shape == TEXT_STRING ||
               text_fail(reader, node, "'%s' takes a string in double quotes", field->name);
    case ZOT_BITS:
        return shape == TEXT_BITS ||
               text_fail(reader, node, "'%s' takes a bit block, such as x\"00ff\"", field->name);
    default: return read_integer(reader, node, field, &value->integer);
    }
}

void text_store(zot_object *object, const zot_field *field, zot_brick value)
{
    if (field->kind == ZOT_REF)
        zot_retain(value.object);
    if (field->is_list) {
        zot_array *array = ZOT_FIELD(zot_array *, object, field->offset);
        array->items[array->count++] = value;
    } else if (field->kind <= ZOT_ENUM) {
        ZOT_FIELD(uint8_t, object, field->offset) = (uint8_t)sty_int_to_i64(value.integer);
    } else if (field->kind == ZOT_NATURAL) {
        ZOT_FIELD(uint32_t, object, field->offset) = (uint32_t)sty_int_to_i64(value.integer);
    } else {
        ZOT_FIELD(zot_brick, object, field->offset) = value;
    }
}
