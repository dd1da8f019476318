/* Tests that the printer makes on every object. Each is a few loads that a style prepares when its
 * first object is printed, in place of a loop over fields that branches on their kinds. */
#ifndef ZOT_TEXT_SHORTCUT_H
#define ZOT_TEXT_SHORTCUT_H

#include "style.h"

/* Prepares the style's fields and notations for the tests below. */
void text_find_shortcuts(text_styles *styles, text_style *style);

static inline uint64_t text_deviation(const zot_object *object, const text_probe *probe)
{
    uint64_t word;
    memcpy(&word, (const char *)object + probe->offset, sizeof word);
    return (word & probe->cover) ^ probe->wanted;
}

/* The quick test for the commonest kinds of field that are left out. */
static inline bool text_is_unset(const zot_object *object, const text_field *field)
{
    return text_deviation(object, &field->unset) == 0;
}

/* The notation's `rest`, or as much of it as may be set in the object. */
static inline const text_field *const *text_rest_of(const zot_object *object,
                                                    const text_notation *notation)
{
    const text_probe *unset = notation->shortcut->unset;
    uint64_t deviation = text_deviation(object, &unset[0]) | text_deviation(object, &unset[1]) |
                         text_deviation(object, &unset[2]) | text_deviation(object, &unset[3]);
    return deviation ? notation->rest : notation->shortcut->doubtful;
}

static inline bool text_conditions_hold(const zot_object *object, const text_notation *notation)
{
    const text_shortcut *quick = notation->shortcut;
    unsigned first = ZOT_FIELD(uint8_t, object, quick->condition_offsets[0]);
    unsigned second = ZOT_FIELD(uint8_t, object, quick->condition_offsets[1]);
    return (((first & quick->condition_covers[0]) ^ quick->condition_values[0]) |
            ((second & quick->condition_covers[1]) ^ quick->condition_values[1])) == 0;
}

/* Whether the object has the children, and the text, that the notation cannot do without. */
static inline bool text_has_operands(const zot_object *object, const text_notation *notation)
{
    const uint16_t *needed = notation->shortcut->needed;
    return ZOT_FIELD(void *, object, needed[0]) && ZOT_FIELD(void *, object, needed[1]) &&
           ZOT_FIELD(void *, object, needed[2]);
}

#endif
