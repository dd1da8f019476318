/* Prints what is not an object: numbers, strings and references. */
#include "printer.h"

#include <zot/file.h>

/* Where an object is, for a reference that no label serves. */
typedef struct text_ordinal {
    const zot_object *head; /* NULL outside units */
    size_t number;
} text_ordinal;

const zot_object *text_head_of(const zot_object *object)
{
    const zot_object *head = NULL;
    while ((object = object->owner))
        if (zot_plan_of(object)->has_deferred)
            head = object;
    return head;
}

static void number_objects(text_printer *printer, const zot_object *head)
{
    if (head && !zot_is_loaded(head)) {
        if (zot_load(head))
            STY_PUSH(&printer->borrowed, (zot_object *)head);
        else
            printer->has_failed = true;
    }
    zot_objects objects = {0};
    text_list_objects(&printer->names, head ? head : printer->root, !head && !printer->root_head,
                      &objects);
    for (size_t i = head != NULL; i < objects.count; i++) {
        text_ordinal *ordinal = sty_pool_alloc(&printer->ordinal_pool, sizeof *ordinal);
        *ordinal = (text_ordinal){head, i};
        sty_map_put(&printer->ordinals, objects.items[i], ordinal);
    }
    STY_RELEASE(&objects);
}

void text_forget_ordinals(text_printer *printer, const zot_object *head)
{
    const zot_object *first = zot_child_from(head, 0);
    if (!first || !sty_map_find(&printer->ordinals, first))
        return;
    for (const zot_object *object = first; object; object = zot_next_loaded(head, object)) {
        sty_pool_recycle(&printer->ordinal_pool, sty_map_get(&printer->ordinals, object),
                         sizeof(text_ordinal));
        sty_map_remove(&printer->ordinals, object);
    }
}

/* NULL for an object outside the printed tree. */
static const text_ordinal *ordinal_of(text_printer *printer, const zot_object *object)
{
    if (!sty_map_find(&printer->ordinals, object)) {
        const zot_object *top = object;
        while (top && top != printer->root)
            top = top->owner;
        if (top)
            number_objects(printer, printer->root_head ? NULL : text_head_of(object));
    }
    return sty_map_get(&printer->ordinals, object);
}

/* Prints `name` or `.name`, if either leads to it from here. */
static inline bool put_short_path(text_printer *printer, const text_name *name)
{
    if (!name || !name->label)
        return false;
    if (!text_is_visible(&printer->names, name)) {
        if (name->scope != &printer->names.outermost)
            return false;
        sty_put_char(printer->out, '.');
    }
    text_put_word(printer->out, name->spelling);
    return true;
}

static void put_reference(text_printer *printer, const zot_object *reference)
{
    sty_ion *out = printer->out;
    const text_name *name = text_target_name(printer, reference);
    if (put_short_path(printer, name))
        return;
    if (name && name->label &&
        put_short_path(printer, text_target_name(printer, name->scope->object))) {
        sty_put_char(out, '.');
        sty_put(out, name->spelling);
        return;
    }
    const zot_object *target = text_target(printer, reference);
    const text_ordinal *ordinal = target ? ordinal_of(printer, target) : NULL;
    if (!ordinal) {
        sty_put_char(out, '?');
        return;
    }
    if (ordinal->head)
        put_reference(printer, ordinal->head);
    sty_print(out, ".#%zu", ordinal->number);
}

void text_put_brick(text_printer *printer, const zot_field *field, zot_brick brick)
{
    if (field->kind > ZOT_INTEGER && !brick.object)
        sty_put(printer->out, "none");
    else if (field->kind == ZOT_REF)
        put_reference(printer, brick.object);
    else
        text_put_scalar(printer->out, printer->names.styles.words, field, brick);
}

void text_put_field(text_printer *printer, const zot_object *object, const text_field *field)
{
    if (field->about.kind == ZOT_REF && !field->about.is_list && text_child(object, field)) {
        put_reference(printer, text_child(object, field));
        return;
    }
    zot_brick only;
    size_t count;
    const zot_brick *bricks = text_bricks(object, &field->about, &only, &count);
    if (!field->about.is_list) {
        text_put_brick(printer, &field->about, only);
        return;
    }
    sty_put_char(printer->out, '[');
    for (size_t i = 0; i < count; i++) {
        sty_put(printer->out, i > 0 ? ", " : "");
        text_put_brick(printer, &field->about, bricks[i]);
    }
    sty_put_char(printer->out, ']');
}

bool text_has_default(const zot_object *object, const text_field *field)
{
    const zot_field *about = &field->about;
    if (text_is_required(about))
        return false;
    if (about->kind == ZOT_OWN)
        return !text_child(object, field);
    zot_brick only;
    size_t count;
    text_bricks(object, about, &only, &count);
    if (about->is_list || about->kind == ZOT_REF)
        return count == 0;
    if (about->kind <= ZOT_INTEGER)
        return sty_int_fits(only.integer, 64, true) &&
               sty_int_to_i64(only.integer) == about->default_integer;
    const char *usual = about->default_string;
    if (!usual && about->is_optional)
        return count == 0;
    usual = usual ? usual : "";
    return count > 0 && sty_length(only.string) == strlen(usual) && strcmp(only.string, usual) == 0;
}

bool text_is_implied(text_printer *printer, const zot_object *object, const text_field *field)
{
    /* The commonest rule is a label with nothing to fill in. */
    const text_piece *fixed = field->rule ? field->rule->label : NULL;
    if (fixed && fixed->kind == TEXT_LITERAL && !fixed->next) {
        const text_name *name = text_target_name(printer, text_child(object, field));
        return text_is_visible(&printer->names, name) && name->label == fixed->text;
    }
    zot_brick derived;
    text_outcome outcome =
        field->rule ? text_derive(&printer->names, object, field, &derived) : TEXT_NOTHING;
    if (outcome == TEXT_NOTHING)
        return text_has_default(object, field);
    zot_brick actual = ZOT_FIELD(zot_brick, object, field->about.offset);
    if (field->about.kind != ZOT_REF)
        return sty_int_equal(actual.integer, derived.integer);
    if (outcome == TEXT_BRICK)
        return text_target(printer, actual.object) == derived.object;
    const text_name *name = text_target_name(printer, actual.object);
    const sty_ion *label = &printer->names.scratch;
    return outcome == TEXT_LABEL && text_is_visible(&printer->names, name) &&
           sty_length(name->label) == label->size &&
           (label->size == 0 || memcmp(name->label, label->bytes, label->size) == 0);
}
