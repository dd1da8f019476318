/* Which notations an object can use. */
#include "pick.h"

#include "shortcut.h"

/* Whether the reader would fill in all that the notation has no place for, but for `spared`. */
TEXT_INLINE bool needs_nothing_else(text_printer *printer, const zot_object *object,
                                    const text_notation *notation, const text_field *spared)
{
    for (const text_field *const *field = text_rest_of(object, notation); *field; field++) {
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

static __attribute__((noinline)) bool is_member(text_printer *printer, const zot_object *object,
                                                const text_field *field)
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
static __attribute__((noinline)) bool is_spelling(const zot_object *object,
                                                  const text_notation *notation, const char *text)
{
    sty_int value;
    return text[strspn(text, "0123456789")] != '\0' &&
           text_number_value(zot_context_of(object)->lexicon, text, &value) &&
           sty_int_equal(value, ZOT_FIELD(sty_int, object, notation->operands[0]->about.offset));
}

/* What text_has_operands leaves to be asked. */
TEXT_INLINE bool has_room(text_printer *printer, const zot_object *object,
                          const text_notation *notation, unsigned allowed)
{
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
    case TEXT_BLOCK:
        return !(allowed & TEXT_NO_BLOCK) &&
               (notation->operand_count == 1 || lists_are_apart(object, notation));
    case TEXT_NUMBER: return sty_int_to_i64(value.integer) >= 0;
    case TEXT_SPELT: return is_spelling(object, notation, value.string);
    case TEXT_REAL: return text_is_real(value.string);
    default: return true;
    }
}

static __attribute__((noinline)) bool ask_reader(text_printer *printer, const zot_class *slot,
                                                 const text_style *target, text_choice wanted)
{
    const text_notation *rivals = wanted.notation->first_rival;
    uintptr_t key = (uintptr_t)rivals + 3 * (uintptr_t)slot + 5 * (uintptr_t)target;
    text_reading *read = &printer->readings[text_hash(key, TEXT_READING_BITS)];
    if (read->rivals != rivals || read->slot != slot || read->target != target)
        *read = (text_reading){rivals, slot, target,
                               text_choose(&printer->names.styles, rivals, slot, target)};
    return read->choice.notation == wanted.notation && read->choice.wrapper == wanted.wrapper;
}

TEXT_INLINE bool is_read_back(text_printer *printer, const zot_object *object,
                              const zot_class *slot, text_choice wanted)
{
    const text_style *target = NULL;
    if (wanted.notation->shape == TEXT_BARE) {
        const zot_object *reference = text_child(object, wanted.notation->operands[0]);
        if (!(reference = text_target(printer, reference)))
            return false;
        target = text_style_of(&printer->names.styles, reference);
    }
    text_shortcut *last = wanted.notation->shortcut;
    if (!wanted.wrapper && last->slot == slot && last->target == target)
        return true;
    if (!ask_reader(printer, slot, target, wanted))
        return false;
    if (!wanted.wrapper) {
        last->slot = slot;
        last->target = target;
    }
    return true;
}

static inline bool needs_form(text_printer *printer, const zot_object *object,
                              const text_style *style)
{
    return style->is_scope || text_own_name(printer, object, style);
}

static inline const text_style *prepared_style(text_printer *printer, const zot_object *object)
{
    text_style *style = text_style_of(&printer->names.styles, object);
    if (!style->has_shortcuts)
        text_find_shortcuts(&printer->names.styles, style);
    return style;
}

/* Sets of shapes. */
enum {
    FORMS = 1 << TEXT_FORM,
    CLAUSES = 1 << TEXT_BLOCK | 1 << TEXT_ARROW,
    WRITTEN = ~(1 << TEXT_WRAP),
    CHOOSY = 1 << TEXT_BARE | 1 << TEXT_CAST | 1 << TEXT_ADDRESS | 1 << TEXT_MEMBER |
             1 << TEXT_BLOCK | 1 << TEXT_NUMBER | 1 << TEXT_SPELT | 1 << TEXT_REAL /* has_room's */
};

TEXT_INLINE const text_notation *pick_within(text_printer *printer, const zot_object *object,
                                             const text_style *style, const zot_class *slot,
                                             unsigned allowed, const text_notation *wrapper)
{
    int shapes = needs_form(printer, object, style) ? FORMS : WRITTEN;
    if (allowed & TEXT_AS_CLAUSE)
        shapes &= CLAUSES;
    for (const text_notation *notation = style->notations; notation; notation = notation->next) {
        int shape = 1 << notation->shape;
        if ((shapes & shape) && text_has_operands(object, notation) &&
            text_conditions_hold(object, notation) &&
            is_read_back(printer, object, slot, (text_choice){notation, wrapper}) &&
            (!(shape & CHOOSY) || has_room(printer, object, notation, allowed)))
            return notation;
    }
    if ((allowed & TEXT_AS_CLAUSE) ||
        (wrapper && !ask_reader(printer, slot, NULL, (text_choice){&style->form, wrapper})))
        return NULL;
    return &style->form;
}

/* The notation is NULL if no wrapper will do. */
static __attribute__((noinline)) text_choice pick_wrapped(text_printer *printer,
                                                          const zot_object *object,
                                                          const text_style *style,
                                                          const zot_class *slot, unsigned allowed)
{
    const text_field *notes = allowed & TEXT_ON_LINE ? style->notes : NULL;
    for (const text_notation *wrapper = style->notations; wrapper; wrapper = wrapper->next) {
        if (wrapper->shape != TEXT_WRAP || !text_conditions_hold(object, wrapper) ||
            needs_form(printer, object, style))
            continue;
        const zot_object *child = text_child(object, wrapper->operands[0]);
        const text_style *inner = child && !child->next ? prepared_style(printer, child) : NULL;
        if (!inner || inner->is_scope || !needs_nothing_else(printer, object, wrapper, notes))
            continue;
        const text_notation *notation = pick_within(printer, child, inner, slot, allowed, wrapper);
        if (notation)
            return (text_choice){notation, wrapper};
    }
    return (text_choice){NULL, NULL};
}

text_choice text_pick(text_printer *printer, const zot_object *object, const zot_class *slot,
                      unsigned allowed)
{
    const text_style *style = prepared_style(printer, object);
    if (text_has_notes(object, style, allowed))
        allowed |= TEXT_NO_BARE;
    if (style->may_wrap) {
        text_choice wrapped = pick_wrapped(printer, object, style, slot, allowed);
        if (wrapped.notation)
            return wrapped;
    }
    return (text_choice){pick_within(printer, object, style, slot, allowed, NULL), NULL};
}
