/* Prepares the tests of shortcut.h. Where one has nothing to look at, it looks at offset 0: the
 * object's shape, which is never NULL. */
#include "shortcut.h"

static const text_probe never = {.wanted = 1};

static text_probe probe_for(const zot_field *field, const void *value, size_t width)
{
    size_t within = field->offset % sizeof(uint64_t);
    text_probe probe = {.offset = field->offset - within};
    memset((char *)&probe.cover + within, 0xFF, width);
    memcpy((char *)&probe.wanted + within, value, width);
    return probe;
}

static text_probe probe_for_default(const zot_context *context, const zot_field *field)
{
    if (field->is_list || field->kind > ZOT_INTEGER) {
        bool is_empty_text = !field->is_list && !field->is_optional;
        zot_brick usual = {.string = is_empty_text ? context->empty_string : NULL};
        bool has_text = !field->is_list && field->default_string &&
                        (field->is_optional || *field->default_string);
        return has_text ? never : probe_for(field, &usual, sizeof usual);
    }
    int64_t number = field->default_integer;
    if (field->kind == ZOT_INTEGER && number == (int32_t)number)
        return probe_for(field, &(sty_int){sty_int_small(number).word}, sizeof(sty_int));
    if (field->kind == ZOT_NATURAL && number == (uint32_t)number)
        return probe_for(field, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    if (field->kind <= ZOT_ENUM && number == (uint8_t)number)
        return probe_for(field, &(uint8_t){(uint8_t)number}, sizeof(uint8_t));
    return never;
}

/* False if the probes have no room for it. */
static bool join(text_probe *probes, text_probe probe)
{
    for (unsigned i = 0; i < TEXT_MAX_PROBES && probe.cover; i++) {
        if (probes[i].cover && probes[i].offset != probe.offset)
            continue;
        probes[i] = (text_probe){probes[i].cover | probe.cover, probes[i].wanted | probe.wanted,
                                 probe.offset};
        return true;
    }
    return false;
}

static bool is_needed(const text_notation *notation, const zot_field *operand)
{
    if (notation->shape == TEXT_FORM)
        return false;
    return operand->kind == ZOT_STRING ||
           (operand->kind == ZOT_OWN && (!operand->is_list || notation->shape == TEXT_INDEX));
}

static void prepare_notation(text_styles *styles, text_notation *notation)
{
    text_shortcut *quick = sty_pool_alloc_zeroed(&styles->pool, sizeof *quick);
    quick->slot = quick; /* no class, and not NULL */
    for (unsigned i = 0; i < notation->condition_count; i++) {
        quick->condition_offsets[i] = notation->conditions[i].field->about.offset;
        quick->condition_covers[i] = UINT8_MAX;
        quick->condition_values[i] = (uint8_t)notation->conditions[i].value;
    }
    for (unsigned i = 0; i < notation->operand_count; i++)
        if (is_needed(notation, &notation->operands[i]->about))
            quick->needed[i] = notation->operands[i]->about.offset;
    const text_field **doubtful = quick->doubtful = (const text_field **)sty_pool_alloc_zeroed(
        &styles->pool, (notation->style->field_count + 1) * sizeof *doubtful);
    for (const text_field *const *field = notation->rest; *field; field++)
        if (!join(quick->unset, (*field)->unset))
            *doubtful++ = *field;
    notation->shortcut = quick;
}

void text_find_shortcuts(text_styles *styles, text_style *style)
{
    for (unsigned i = 0; i < style->field_count; i++) {
        text_field *field = &style->fields[i];
        bool may_be_implied = field->rule || field == style->name;
        field->is_essential = !may_be_implied && text_is_required(&field->about);
        field->unset = may_be_implied || field->is_essential
                           ? never
                           : probe_for_default(styles->context, &field->about);
    }
    for (text_notation *notation = style->notations; notation; notation = notation->next)
        prepare_notation(styles, notation);
    prepare_notation(styles, &style->form);
    style->has_shortcuts = true;
}
