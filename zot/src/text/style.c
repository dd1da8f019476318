/* The table of styles, and who has the first claim on each piece of notation: built-in classes in
 * the order of their schemas, then others in the order that the header describes them. */
#include "style.h"

void text_styles_start(text_styles *styles, zot_context *context)
{
    *styles = (text_styles){.context = context, .words = sty_lexicon_new()};
    styles->no_word = sty_intern(styles->words, "");
    styles->file_word = sty_intern(styles->words, "file");
    styles->line_word = sty_intern(styles->words, "line");
    styles->column_word = sty_intern(styles->words, "column");
}

void text_styles_release(text_styles *styles)
{
    for (size_t i = 0; i < TEXT_SHAPES; i++)
        sty_map_release(&styles->claims[i]);
    STY_RELEASE(&styles->all);
    STY_RELEASE(&styles->by_serial);
    sty_pool_release(&styles->pool);
    sty_lexicon_free(styles->words);
}

bool text_is_built_in(const zot_dialect *dialect)
{
    for (const zot_class *const *cls = dialect->classes; cls && *cls; cls++)
        if ((*cls)->id != 0)
            return true;
    return false;
}

static bool has_place(const text_notation *notation, const text_field *field)
{
    const text_style *style = notation->style;
    if (field == style->file || field == style->line || field == style->column)
        return true;
    for (unsigned i = 0; i < notation->operand_count; i++)
        if (notation->operands[i] == field)
            return true;
    for (unsigned i = 0; i < notation->condition_count; i++)
        if (notation->conditions[i].field == field)
            return true;
    return false;
}

static void claim(text_styles *styles, text_notation *notation)
{
    const text_style *style = notation->style;
    const text_field **rest =
        sty_pool_alloc(&styles->pool, (style->field_count + 1) * sizeof(*rest));
    notation->rest = rest;
    for (unsigned i = 0; i < style->field_count; i++)
        if (!has_place(notation, &style->fields[i]))
            *rest++ = &style->fields[i];
    *rest = NULL;

    notation->rank = styles->claim_count++;
    notation->next_rival = NULL;
    sty_map_entry *entry = sty_map_enter(&styles->claims[notation->shape], notation->word, NULL);
    text_notation *last = entry->pointer;
    if (!last) {
        entry->pointer = notation->first_rival = notation;
        return;
    }
    notation->first_rival = last;
    while (last->next_rival)
        last = last->next_rival;
    last->next_rival = notation;
}

static void claim_notations(text_styles *styles, const text_style *style)
{
    for (text_notation *notation = style->notations; notation; notation = notation->next)
        claim(styles, notation);
}

static const text_field *position_field(const text_style *style, const char *name, zot_kind kind)
{
    const text_field *field = text_find_field(style, name);
    if (!field)
        return NULL;
    const zot_field *about = &field->about;
    bool suits = about->is_position && about->kind == kind && !about->is_list &&
                 !about->default_integer && !about->default_string && !text_is_required(about) &&
                 (kind != ZOT_STRING || about->is_optional);
    return suits ? field : NULL;
}

static void find_position(text_styles *styles, text_style *style)
{
    style->file = position_field(style, styles->file_word, ZOT_STRING);
    style->line = position_field(style, styles->line_word, ZOT_NATURAL);
    style->column = position_field(style, styles->column_word, ZOT_NATURAL);
    if (!style->file || !style->line || !style->column) {
        style->file = style->line = style->column = NULL;
        return;
    }
    style->file_offset = style->file->about.offset;
    style->line_offset = style->line->about.offset;
    style->column_offset = style->column->about.offset;
}

static text_style *new_style(text_styles *styles, const zot_plan *plan, unsigned field_count)
{
    const zot_class *cls = plan->shape.cls;
    text_style *style = sty_pool_alloc_zeroed(&styles->pool, sizeof *style);
    /* A generic ancestor that no file has described has no plan. */
    for (const zot_class *above = cls->parent; above && !style->parent; above = above->parent) {
        const zot_plan *inherited = zot_plan_for(styles->context, above);
        style->parent = inherited ? text_style_for(styles, inherited) : NULL;
    }
    style->plan = plan;
    style->class_name = sty_intern(styles->words, cls->name);
    style->syntax = cls->syntax;
    style->field_count = field_count;
    style->fields = sty_pool_alloc(&styles->pool, field_count * sizeof(text_field));

    STY_PUSH(&styles->all, style);
    while (styles->by_serial.count <= plan->serial)
        STY_PUSH(&styles->by_serial, NULL);
    if (!styles->by_serial.items[plan->serial])
        styles->by_serial.items[plan->serial] = style;
    return style;
}

static void index_fields(text_styles *styles, text_style *style)
{
    for (unsigned i = 0; i < style->field_count; i++) {
        text_field *field = &style->fields[i];
        const text_field *above =
            style->parent && i < style->parent->field_count ? &style->parent->fields[i] : NULL;
        bool is_inherited = above && strcmp(above->name, field->about.name) == 0;
        field->name = is_inherited ? above->name : sty_intern(styles->words, field->about.name);
        field->is_plain = is_inherited ? above->is_plain : text_is_plain(field->name);
        style->has_deferred |= field->about.is_deferred;
    }
    style->is_scope = style->has_deferred;
    find_position(styles, style);
}

/* A style with no plan, for a class that the context does not have yet. */
static text_style *sketch_style(text_styles *styles, const zot_class *cls)
{
    text_style *style = sty_pool_alloc_zeroed(&styles->pool, sizeof *style);
    style->parent = cls->parent ? sketch_style(styles, cls->parent) : NULL;
    style->class_name = sty_intern(styles->words, cls->name);
    style->syntax = cls->syntax;
    STY_PUSH(&styles->all, style);
    return style;
}

char *zot_find_syntax_mistake(zot_context *context, const zot_class *cls)
{
    text_styles styles;
    text_styles_start(&styles, context);
    text_style *style = sketch_style(&styles, cls);
    style->field_count = cls->field_count;
    style->fields =
        sty_pool_alloc_zeroed(&styles.pool, (cls->field_count + 1U) * sizeof(text_field));
    for (unsigned i = 0; i < cls->field_count; i++)
        style->fields[i].about = cls->fields[i];
    index_fields(&styles, style);
    char *mistake = text_find_misfit(&styles, style);
    text_styles_release(&styles);
    return mistake;
}

/* Completes a style whose fields are filled in, and gives it its word. */
static void finish_style(text_styles *styles, text_style *style, const char *word)
{
    index_fields(styles, style);
    text_read_hints(styles, style);
    style->is_labelled = style->name || style->label;
    for (const text_notation *notation = style->notations; notation; notation = notation->next)
        style->may_wrap |= notation->shape == TEXT_WRAP;
    for (size_t i = 0; i < style->plan->hooks.count; i++)
        style->has_remarks |= style->plan->hooks.items[i]->print != NULL;
    style->form.word = word;
    claim(styles, &style->form);
}

static text_style *new_loaded_style(text_styles *styles, const zot_plan *plan)
{
    text_style *style = new_style(styles, plan, plan->shape.field_count);
    for (unsigned i = 0; i < style->field_count; i++)
        style->fields[i] = (text_field){.about = plan->shape.fields[i], .index = (uint8_t)i};
    return style;
}

void text_add_built_in(text_styles *styles, const sty_map *wanted)
{
    const zot_dialect *dialect;
    for (size_t i = 0; (dialect = zot_dialect_at(styles->context, i)); i++) {
        if (!text_is_built_in(dialect) || (wanted && !sty_map_find(wanted, dialect)))
            continue;
        for (const zot_class *const *cls = dialect->classes; *cls; cls++) {
            text_style *style = new_loaded_style(styles, zot_plan_for(styles->context, *cls));
            style->is_built_in = true;
            finish_style(styles, style, style->class_name);
        }
    }
    /* Only now, so that no class loses its own name to another's short word. */
    for (size_t i = 0; i < styles->all.count; i++)
        if (styles->all.items[i]->is_built_in)
            claim_notations(styles, styles->all.items[i]);
}

text_style *text_add_described(text_styles *styles, const zot_plan *plan,
                               const zot_stored_class *stored, const uint8_t *indices,
                               const char *word)
{
    text_style *style = new_style(styles, plan, stored->field_count);
    style->syntax = stored->syntax;
    for (unsigned i = 0; i < style->field_count; i++) {
        text_field *field = &style->fields[i];
        *field = (text_field){.about = stored->fields[i], .index = indices[i]};
        const zot_field *actual = &plan->shape.fields[indices[i]];
        field->about.offset = actual->offset;
        field->about.cls = actual->cls;
        /* Accessors trust a string to be there, whatever an older version allowed. */
        if (actual->kind < ZOT_REF)
            field->about.is_optional &= actual->is_optional;
    }
    finish_style(styles, style, word);
    claim_notations(styles, style);
    return style;
}

static const char *qualified_word(text_styles *styles, const zot_class *cls)
{
    sty_ion text = {0};
    sty_print(&text, "%s::%s", cls->dialect->name, cls->name);
    size_t stem = text.size;
    const char *word = sty_intern_bytes(styles->words, text.bytes, text.size);
    for (unsigned repeat = 2; sty_map_find(&styles->claims[TEXT_FORM], word); repeat++) {
        text.size = stem;
        sty_print(&text, "#%u", repeat);
        word = sty_intern_bytes(styles->words, text.bytes, text.size);
    }
    sty_ion_release(&text);
    return word;
}

text_style *text_add_style(text_styles *styles, const zot_plan *plan)
{
    text_style *style = new_loaded_style(styles, plan);
    finish_style(styles, style, qualified_word(styles, plan->shape.cls));
    claim_notations(styles, style);
    return style;
}

void text_add_word(text_styles *styles, const text_style *style, const char *word)
{
    if (sty_map_find(&styles->claims[TEXT_FORM], word))
        return;
    text_notation *form = sty_pool_alloc(&styles->pool, sizeof *form);
    *form = style->form;
    form->word = word;
    claim(styles, form);
}

static bool accepts_target(const text_notation *notation, const text_style *target)
{
    if (!text_fits(target, notation->operands[0]->about.cls))
        return false;
    if (!notation->target)
        return true;
    while (target && target->class_name != notation->target)
        target = target->parent;
    return target != NULL;
}

/* Of the ways to read it, the one whose latest claim is the earliest. */
text_choice text_choose(const text_styles *styles, const text_notation *rivals,
                        const zot_class *slot, const text_style *target)
{
    text_choice best = {NULL, NULL};
    size_t best_rank = SIZE_MAX;
    for (const text_notation *rival = rivals; rival && rival->rank < best_rank;
         rival = rival->next_rival) {
        if (target && !accepts_target(rival, target))
            continue;
        if (text_fits(rival->style, slot))
            return (text_choice){rival, NULL};
        const text_notation *wrapper = sty_map_get(&styles->claims[TEXT_WRAP], styles->no_word);
        for (; wrapper && wrapper->rank < best_rank; wrapper = wrapper->next_rival) {
            if (!text_fits(wrapper->style, slot) ||
                !text_fits(rival->style, wrapper->operands[0]->about.cls))
                continue;
            best = (text_choice){rival, wrapper};
            best_rank = wrapper->rank > rival->rank ? wrapper->rank : rival->rank;
            break;
        }
    }
    return best;
}

const zot_brick *text_bricks(const zot_object *object, const zot_field *field, zot_brick *only,
                             size_t *count)
{
    if (field->is_list) {
        const zot_array *array = ZOT_FIELD(zot_array *, object, field->offset);
        *count = array ? array->count : 0;
        return array ? array->items : only;
    }
    if (field->kind <= ZOT_ENUM)
        only->integer = sty_int_small(ZOT_FIELD(uint8_t, object, field->offset));
    else if (field->kind == ZOT_NATURAL)
        only->integer = sty_int_small(ZOT_FIELD(uint32_t, object, field->offset));
    else
        *only = ZOT_FIELD(zot_brick, object, field->offset);
    *count = field->kind <= ZOT_INTEGER || only->object != NULL;
    return only;
}
