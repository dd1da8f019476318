/* Goes over the steps three times: to place the objects, so that ordinals can count them; to follow
 * the names that are written; and to apply the rules, which look through those references. */
#include "reader.h"

enum { MAX_PATH_STEPS = 16 };

static bool unknown_name(text_reader *reader, const text_node *node, const text_name *scope,
                         bool may_be_class)
{
    sty_guess guess = {.wanted = node->text};
    text_consider_keys(&guess, &(scope ? scope : &reader->names.outermost)->members);
    for (size_t i = 0; !scope && i < reader->names.visible.count; i++)
        if (reader->names.visible.items[i])
            sty_guess_consider(&guess, reader->names.visible.items[i]->label);
    if (may_be_class)
        text_consider_keys(&guess, &reader->names.styles.claims[TEXT_FORM]);
    return text_fail(reader, node, "unknown %s '%s'%s",
                     may_be_class             ? "name or class"
                     : scope && scope->object ? "member"
                                              : "name",
                     node->text, sty_guess_hint(&guess));
}

static const zot_object *find_ordinal(text_reader *reader, const zot_object *head,
                                      const text_node *node)
{
    const zot_object *top = head ? head : reader->root;
    zot_objects *objects = sty_map_get(&reader->numbered, top);
    if (!objects) {
        objects = sty_pool_alloc_zeroed(&reader->pool, sizeof *objects);
        sty_map_put(&reader->numbered, top, objects);
        text_list_objects(&reader->names, top,
                          top == reader->root && !zot_plan_of(top)->has_deferred, objects);
    }
    size_t number = 0;
    for (const char *digit = node->text + 1; *digit && number < objects->count; digit++)
        number = number * 10 + (size_t)(*digit - '0');
    if (number < objects->count)
        return objects->items[number];
    text_fail(reader, node, "there is no object %s here", node->text);
    return NULL;
}

/* A name or ordinal within `outer`, or within the outermost scope for NULL. */
static const zot_object *find_inside(text_reader *reader, const zot_object *outer,
                                     const text_node *node)
{
    if (node->shape == TEXT_ORDINAL)
        return find_ordinal(reader, outer, node);
    const text_name no_scope = {.object = outer};
    const text_name *scope =
        outer ? sty_map_get(&reader->names_by_object, outer) : &reader->names.outermost;
    const text_name *name = scope ? sty_map_get(&scope->members, node->text) : NULL;
    if (!name)
        unknown_name(reader, node, scope ? scope : &no_scope, false);
    return name ? name->object : NULL;
}

static const zot_object *find_path(text_reader *reader, const text_node *node, unsigned depth)
{
    if (node->shape == TEXT_BARE && text_is_alone(node)) {
        const text_name *name = text_look_up(&reader->names, node->text);
        if (!name)
            unknown_name(reader, node, NULL, false);
        return name ? name->object : NULL;
    }
    if (node->shape == TEXT_OUTERMOST && !node->type && node->first == node->last)
        return find_inside(reader, NULL, node->first);
    if (node->shape == TEXT_MEMBER && *node->text == '.' && !node->type &&
        node->first->next == node->last && depth < MAX_PATH_STEPS) {
        const zot_object *outer = find_path(reader, node->first, depth + 1);
        return outer ? find_inside(reader, outer, node->last) : NULL;
    }
    text_fail(reader, node, "expected the name of an object");
    return NULL;
}

static bool has_class(const zot_object *object, const text_field *field)
{
    return !field->about.cls || zot_is(object, field->about.cls);
}

static bool check_class(text_reader *reader, const text_step *step, const zot_object *value)
{
    return has_class(value, step->field) ||
           text_fail(reader, step->node, "'%s' takes class %s, not %s", step->field->name,
                     step->field->about.cls->name, zot_class_of(value)->name);
}

/* A NULL target has been reported. */
static void refer(text_reader *reader, const text_step *step, const zot_object *target)
{
    if (target && check_class(reader, step, target))
        text_store(step->object, &step->field->about, (zot_brick){.object = (zot_object *)target});
}

static void take_position(text_reader *reader, zot_object *object, uint32_t line)
{
    const text_style *style = text_style_of(&reader->names.styles, object);
    text_span *left = &reader->positions_by_line.items[line - 1];
    if (!style->file || left->next == left->end)
        return;
    sty_position where = reader->positions.items[left->next++];
    ZOT_FIELD(const char *, object, style->file->about.offset) = where.file;
    ZOT_FIELD(uint32_t, object, style->line->about.offset) = where.line;
    ZOT_FIELD(uint32_t, object, style->column->about.offset) = where.column;
}

static void place(text_reader *reader, text_step step)
{
    take_position(reader, step.child, step.node->line);
    if (step.other_field && !has_class(step.child, step.field))
        step.field = step.other_field;
    if (!step.object)
        reader->root = step.child;
    else if (check_class(reader, &step, step.child))
        zot_adopt(step.object, step.field->index, step.child);
}

static zot_object *place_new(text_reader *reader, text_step step, const text_notation *notation)
{
    step.child = text_new_object(reader, notation);
    place(reader, step);
    return step.child;
}

static void leave_out_rest(text_reader *reader, zot_object *object, const text_notation *notation,
                           const text_node *node, text_steps *later)
{
    bool has_type = notation->shape == TEXT_BARE && node->type;
    if (has_type && !notation->style->type)
        text_fail(reader, node->type, "class %s has no type", notation->style->class_name);
    for (const text_field *const *field = notation->rest; *field; field++) {
        if (has_type && *field == notation->style->type)
            STY_PUSH(later, (text_step){TEXT_REFER, object, *field, NULL, node->type, {NULL}});
        else if ((*field)->rule)
            STY_PUSH(later, (text_step){TEXT_DERIVE, object, *field, NULL, node, {NULL}});
        else
            text_check_left_out(reader, object, *field, node);
    }
}

static void place_bare(text_reader *reader, text_step step, text_steps *later)
{
    text_styles *styles = &reader->names.styles;
    const text_node *node = step.node;
    const text_name *name = text_look_up(&reader->names, node->text);
    if (!name) {
        unknown_name(reader, node, NULL, !node->is_quoted);
        return;
    }
    const text_style *target = text_style_of(styles, name->object);
    text_choice choice = text_choose(
        styles, sty_map_get(&styles->claims[TEXT_BARE], styles->no_word), text_slot(&step), target);
    if (!choice.notation) {
        text_fail(reader, node, "'%s', of class %s, cannot stand alone here", node->text,
                  target->class_name);
        return;
    }
    if (choice.wrapper) {
        step.object = place_new(reader, step, choice.wrapper);
        step.field = choice.wrapper->operands[0];
        step.other_field = NULL;
    }
    zot_object *object = place_new(reader, step, choice.notation);
    text_store(object, &choice.notation->operands[0]->about,
               (zot_brick){.object = (zot_object *)name->object});
    leave_out_rest(reader, object, choice.notation, node, later);
    if (choice.wrapper)
        leave_out_rest(reader, step.object, choice.wrapper, node, later);
}

static void find_member(text_reader *reader, const text_step *step)
{
    const zot_object *scope = text_member_scope(&reader->names, step->object, step->field);
    if (scope)
        refer(reader, step, find_inside(reader, scope, step->node));
    else
        text_fail(reader, step->node, "what stands before '%s' has no members", step->node->text);
}

static void derive(text_reader *reader, const text_step *step)
{
    zot_brick value;
    text_outcome outcome = text_derive(&reader->names, step->object, step->field, &value);
    if (outcome == TEXT_BRICK) {
        text_store(step->object, &step->field->about, value);
        return;
    }
    if (outcome == TEXT_NOTHING) {
        text_check_left_out(reader, step->object, step->field, step->node);
        return;
    }
    sty_ion *text = &reader->names.scratch;
    const char *label =
        sty_intern_bytes(reader->names.styles.words, sty_ion_text(text), text->size);
    const text_name *name = text_look_up(&reader->names, label);
    if (name)
        refer(reader, step, name->object);
    else
        text_fail(reader, step->node, "the %s of this %s would be '%s', which is not declared",
                  step->field->name, zot_class_of(step->object)->name, label);
}

/* Takes the steps of the kinds up to `last`, and keeps the others. */
static void sweep(text_reader *reader, text_step_kind last)
{
    text_steps later = {0};
    for (size_t i = 0; i < reader->steps.count && !reader->has_failed; i++) {
        const text_step *step = &reader->steps.items[i];
        if (step->kind > last || step->kind <= TEXT_CLOSE)
            STY_PUSH(&later, *step);
        if (step->kind > last)
            continue;
        switch (step->kind) {
        case TEXT_OPEN: text_open_scope(&reader->names, step->scope); break;
        case TEXT_CLOSE: text_close_scope(&reader->names, step->scope); break;
        case TEXT_PLACE: place(reader, *step); break;
        case TEXT_PLACE_BARE: place_bare(reader, *step, &later); break;
        case TEXT_REFER: refer(reader, step, find_path(reader, step->node, 0)); break;
        case TEXT_FIND_MEMBER: find_member(reader, step); break;
        case TEXT_DERIVE: derive(reader, step); break;
        }
    }
    STY_RELEASE(&reader->steps);
    reader->steps = later;
}

bool text_link(text_reader *reader)
{
    sweep(reader, TEXT_PLACE_BARE);
    sweep(reader, TEXT_REFER);
    sweep(reader, TEXT_DERIVE);
    return !reader->has_failed;
}
