/* Which notations an object can use. */
#include "pick.h"

static bool conditions_hold(const zot_object *object, const text_notation *notation)
{
    for (unsigned i = 0; i < notation->condition_count; i++)
        if (ZOT_FIELD(uint8_t, object, notation->conditions[i].field->about.offset) !=
            notation->conditions[i].value)
            return false;
    return true;
}

/* Whether the reader would fill in all that the notation has no place for, but for `spared`. */
static bool needs_nothing_else(text_printer *printer, const zot_object *object,
                               const text_notation *notation, const text_field *spared)
{
    for (const text_field *const *field = notation->rest; *field; field++) {
        if (text_is_unset(object, *field))
            continue;
        if (*field == spared) {
            if ((*field)->about.kind == ZOT_OWN ||
                text_is_visible(&printer->names,
                                text_target_name(printer, text_child(object, *field))))
                continue;
        }
        if (!text_is_implied(printer, object, *field))
            return false;
    }
    return true;
}

static bool is_member(text_printer *printer, const zot_object *object, const text_field *field)
{
    const text_name *name = text_target_name(printer, text_child(object, field));
    return name && name->label && name->scope->object &&
           name->scope->object == text_member_scope(&printer->names, object, field);
}

/* In a block of two lists, the reader puts each line in the first that takes its class. */
static bool lists_are_apart(const zot_object *object, const text_notation *notation)
{
    const zot_class *first = notation->operands[0]->about.cls;
    ZOT_EACH_IN_LIST (item, text_child(object, notation->operands[1]))
        if (!first || zot_is(item, first))
            return false;
    return true;
}

/* Digits alone would be read as a number with no spelling. */
static bool is_spelling(const zot_object *object, const text_notation *notation, const char *text)
{
    sty_int value;
    return text && text[strspn(text, "0123456789")] != '\0' &&
           text_number_value(zot_context_of(object)->lexicon, text, &value) &&
           sty_int_equal(value, ZOT_FIELD(sty_int, object, notation->operands[0]->about.offset));
}

static bool has_children(const zot_object *object, const text_notation *notation)
{
    for (unsigned i = 0; i < notation->operand_count; i++) {
        const text_field *field = notation->operands[i];
        if (field->about.kind == ZOT_OWN && !field->about.is_list && !text_child(object, field))
            return false;
    }
    return true;
}

static bool has_room(text_printer *printer, const zot_object *object, const text_notation *notation,
                     unsigned allowed)
{
    if (notation->shape == TEXT_FORM)
        return true;
    if (!has_children(object, notation))
        return false;
    const text_field *last = notation->operands[notation->operand_count - 1];
    zot_brick value = ZOT_FIELD(zot_brick, object, last->about.offset);
    switch (notation->shape) {
    case TEXT_BARE:
        return !(allowed & TEXT_NO_BARE) &&
               text_is_visible(&printer->names, text_target_name(printer, value.object)) &&
               needs_nothing_else(printer, object, notation, notation->style->type);
    case TEXT_CAST:
    case TEXT_ADDRESS:
        return text_is_visible(&printer->names, text_target_name(printer, value.object));
    case TEXT_MEMBER: return is_member(printer, object, last);
    case TEXT_INDEX: return value.object != NULL;
    case TEXT_BLOCK:
        return !(allowed & TEXT_NO_BLOCK) &&
               (notation->operand_count == 1 || lists_are_apart(object, notation));
    case TEXT_NUMBER: return sty_int_to_i64(value.integer) >= 0;
    case TEXT_SPELT: return is_spelling(object, notation, value.string);
    case TEXT_REAL: return value.string && text_is_real(value.string);
    case TEXT_STRING: return value.string != NULL;
    default: return true;
    }
}

static const text_notation *pick_within(text_printer *printer, const zot_object *object,
                                        const zot_class *slot, unsigned allowed,
                                        const text_notation *wrapper);

static const text_notation *pick_wrapped(text_printer *printer, const zot_object *object,
                                         const zot_class *slot, unsigned allowed,
                                         const text_notation *wrapper)
{
    const zot_object *child = text_child(object, wrapper->operands[0]);
    const text_field *notes = allowed & TEXT_ON_LINE ? wrapper->style->notes : NULL;
    if (!child || child->next || text_style_of(&printer->names.styles, child)->is_scope ||
        !needs_nothing_else(printer, object, wrapper, notes))
        return NULL;
    return pick_within(printer, child, slot, allowed, wrapper);
}

static inline bool is_read_back(text_printer *printer, const zot_object *object,
                                const zot_class *slot, text_choice wanted)
{
    text_styles *styles = &printer->names.styles;
    const text_style *target = NULL;
    if (wanted.notation->shape == TEXT_BARE) {
        const zot_object *reference = text_child(object, wanted.notation->operands[0]);
        if (!(reference = text_target(printer, reference)))
            return false;
        target = text_style_of(styles, reference);
    }
    const text_notation *rivals = wanted.notation->first_rival;
    uintptr_t key = (uintptr_t)rivals + 3 * (uintptr_t)slot + 5 * (uintptr_t)target;
    text_reading *read = &printer->readings[text_hash(key, TEXT_READING_BITS)];
    if (read->rivals != rivals || read->slot != slot || read->target != target)
        *read = (text_reading){rivals, slot, target, text_choose(styles, rivals, slot, target)};
    return read->choice.notation == wanted.notation && read->choice.wrapper == wanted.wrapper;
}

static inline bool needs_form(text_printer *printer, const zot_object *object,
                              const text_style *style)
{
    return style->is_scope || text_own_name(printer, object, style);
}

static const text_notation *pick_within(text_printer *printer, const zot_object *object,
                                        const zot_class *slot, unsigned allowed,
                                        const text_notation *wrapper)
{
    const text_style *style = text_style_of(&printer->names.styles, object);
    bool only_forms = needs_form(printer, object, style);
    for (const text_notation *notation = style->notations; notation; notation = notation->next) {
        text_shape shape = notation->shape;
        if (shape == TEXT_WRAP || (only_forms && shape != TEXT_FORM) ||
            ((allowed & TEXT_AS_CLAUSE) && shape != TEXT_BLOCK && shape != TEXT_ARROW))
            continue;
        if (conditions_hold(object, notation) &&
            is_read_back(printer, object, slot, (text_choice){notation, wrapper}) &&
            has_room(printer, object, notation, allowed))
            return notation;
    }
    if ((allowed & TEXT_AS_CLAUSE) ||
        (wrapper && !is_read_back(printer, object, slot, (text_choice){&style->form, wrapper})))
        return NULL;
    return &style->form;
}

text_choice text_pick(text_printer *printer, const zot_object *object, const zot_class *slot,
                      unsigned allowed)
{
    const text_style *style = text_style_of(&printer->names.styles, object);
    if (text_has_notes(object, style, allowed))
        allowed |= TEXT_NO_BARE;
    for (const text_notation *wrapper = style->may_wrap ? style->notations : NULL; wrapper;
         wrapper = wrapper->next) {
        if (wrapper->shape != TEXT_WRAP || !conditions_hold(object, wrapper) ||
            needs_form(printer, object, style))
            continue;
        const text_notation *inner = pick_wrapped(printer, object, slot, allowed, wrapper);
        if (inner)
            return (text_choice){inner, wrapper};
    }
    return (text_choice){pick_within(printer, object, slot, allowed, NULL), NULL};
}
