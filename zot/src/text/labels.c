/* Chooses labels. Those outside units are chosen at the start, and a unit's own when it is printed,
 * so they depend on no other unit. What lies outside the printed tree is labelled when it is first
 * mentioned, which keeps the printing of a part as cheap as the part is small. */
#include "printer.h"

#include <zot/file.h>
#include <zot/walk.h>

enum { MAX_LABEL_SIZE = 200, MAX_LABEL_DEPTH = 12 };

static text_name *find_name(const text_printer *printer, const zot_object *object)
{
    text_name *name = printer->head ? sty_map_get(&printer->local.names, object) : NULL;
    return name ? name : sty_map_get(&printer->global.names, object);
}

/* As find_name, for an object that is being printed. Those come mostly in the order in which they
 * were named, which spares a look into a large map. */
static text_name *find_in_turn(text_printer *printer, const zot_object *object)
{
    text_region *region = printer->head ? &printer->local : &printer->global;
    for (size_t i = region->turn; i < region->turn + 2 && i < region->in_order.count; i++)
        if (region->in_order.items[i]->object == object)
            return region->in_order.items[region->turn = i];
    text_name *name = sty_map_get(&region->names, object);
    if (!name)
        return find_name(printer, object);
    region->turn = name->place;
    return name;
}

static void forget_recent(text_printer *printer, const zot_object *object)
{
    printer->recent[text_hash((uintptr_t)object, TEXT_RECENT_BITS)] = NULL;
}

static text_name *add_name(text_printer *printer, text_region *region, const zot_object *object,
                           text_name *scope)
{
    forget_recent(printer, object);
    text_name *name = sty_pool_alloc_zeroed(&region->pool, sizeof *name);
    name->object = object;
    name->scope = scope;
    name->place = (uint32_t)region->in_order.count;
    sty_map_put(&region->names, object, name);
    STY_PUSH(&region->in_order, name);
    return name;
}

static void clear_region(text_printer *printer, text_region *region)
{
    for (size_t i = 0; i < region->in_order.count; i++) {
        forget_recent(printer, region->in_order.items[i]->object);
        sty_map_release(&region->in_order.items[i]->members);
        sty_pool_recycle(&region->pool, region->in_order.items[i], sizeof(text_name));
    }
    region->in_order.count = region->turn = 0;
    sty_map_clear(&region->names);
}

/* It must be clear. */
static void release_region(text_region *region)
{
    sty_map_release(&region->names);
    STY_RELEASE(&region->in_order);
    sty_pool_release(&region->pool);
}

static void spell(text_styles *styles, text_name *name)
{
    name->spelling = name->label;
    if (text_is_plain(name->label)) {
        name->is_class_word = sty_map_find(&styles->claims[TEXT_FORM], name->label) != NULL;
        return;
    }
    sty_ion text = {0};
    text_put_name(&text, name->label);
    name->spelling = sty_intern_bytes(styles->words, text.bytes, text.size);
    sty_ion_release(&text);
}

/* Labels it `stem`, or if that is taken `stem#2`, `stem#3` and so on. */
static void take_label(text_styles *styles, text_name *name, const char *stem, size_t size)
{
    const char *label = sty_intern_bytes(styles->words, stem, size);
    if (!text_declare(name, label)) {
        text_name *first = sty_map_get(&name->scope->members, label);
        sty_ion text = {0};
        do {
            text.size = 0;
            sty_put_bytes(&text, stem, size);
            sty_put_char(&text, '#');
            sty_put_number(&text, ++first->repeats + 1);
        } while (!text_declare(name, sty_intern_bytes(styles->words, text.bytes, text.size)));
        sty_ion_release(&text);
    }
    spell(styles, name);
}

static void give_label(text_printer *printer, text_name *name)
{
    text_styles *styles = &printer->names.styles;
    const text_style *style = text_style_of(styles, name->object);
    const char *given = text_given_name(name->object, style);
    name->wants_label = false;
    if (given) {
        take_label(styles, name, given, sty_length(given));
        return;
    }
    sty_ion text = {0};
    printer->label_depth++;
    if (text_expand(&printer->names, name->object, style->label, &text) == TEXT_NOTHING ||
        text.size == 0) {
        text.size = 0;
        sty_put(&text, style->class_name);
    }
    printer->label_depth--;
    if (text.size > MAX_LABEL_SIZE) {
        text.size = MAX_LABEL_SIZE - 3;
        sty_put(&text, "...");
    }
    take_label(styles, name, text.bytes, text.size);
    sty_ion_release(&text);
}

static text_name *name_outsider(text_printer *printer, const zot_object *object, bool is_scope)
{
    text_name *scope = &printer->names.outermost;
    for (const zot_object *owner = object->owner; owner && !is_scope; owner = owner->owner) {
        const text_style *style = text_style_of(&printer->names.styles, owner);
        if (!style->is_scope)
            continue;
        if (!style->has_deferred && !(scope = find_name(printer, owner)))
            scope = name_outsider(printer, owner, true);
        break;
    }
    text_name *name = add_name(printer, &printer->global, object, scope);
    name->wants_label = true;
    return name;
}

static bool is_outside(const text_printer *printer, const zot_object *object)
{
    if (sty_map_find(&printer->ordinals, object))
        return false;
    while (object && object != printer->root)
        object = object->owner;
    return !object;
}

static bool is_in_another_unit(const text_printer *printer, const zot_object *object)
{
    const zot_object *head = text_head_of(object);
    return head && head != printer->root_head;
}

const zot_object *text_follow(text_printer *printer, const zot_object *forwarder)
{
    const zot_object *target = zot_peek((zot_object *)forwarder);
    if (target || printer->root->owner)
        return target;
    target = zot_follow_forwarder((zot_object *)forwarder);
    const zot_object *head = target ? text_head_of(target) : NULL;
    if (!head) {
        printer->has_failed = true;
        return NULL;
    }
    STY_PUSH(&printer->borrowed, (zot_object *)head);
    return target;
}

const text_name *text_find_target_name(text_printer *printer, const zot_object *reference)
{
    const zot_object *target = text_target(printer, reference);
    if (!target)
        return NULL;
    text_name *name = find_name(printer, target);
    if (!name && is_outside(printer, target) &&
        !(printer->root->owner && is_in_another_unit(printer, target)))
        name = name_outsider(printer, target, false);
    if (name && name->wants_label && printer->label_depth < MAX_LABEL_DEPTH)
        give_label(printer, name);
    if (name && name->label)
        printer->recent[text_hash((uintptr_t)target, TEXT_RECENT_BITS)] = name;
    return name;
}

const text_name *text_find_own_name(text_printer *printer, const zot_object *object)
{
    const text_name *name = find_in_turn(printer, object);
    return name && name->label ? name : NULL;
}

static bool starts_unit(const text_printer *printer, const text_style *style)
{
    return style->has_deferred && !printer->root_head && !printer->head;
}

/* The object after `object` and all that it owns, or NULL. `scope` is the innermost one so far. */
static const zot_object *step_over(const zot_object *top, const zot_object *object,
                                   const text_name *scope)
{
    for (; object != top; object = object->owner) {
        if (object == scope->object)
            return scope->end;
        const zot_object *sibling = zot_child_after(object);
        if (sibling)
            return sibling;
    }
    return NULL;
}

static void want_targets(const text_region *region, const zot_object *object, bool with_deferred)
{
    const zot_plan *plan = zot_plan_of(object);
    for (unsigned i = 0; i < plan->ref_field_count; i++) {
        const zot_field *field = &plan->shape.fields[plan->ref_fields[i]];
        size_t count;
        const zot_brick *targets = zot_raw_references(object, field, &count);
        for (size_t j = 0; j < count && (with_deferred || !field->is_deferred); j++) {
            const zot_object *target = targets[j].object ? zot_peek(targets[j].object) : NULL;
            text_name *name = target ? sty_map_get(&region->names, target) : NULL;
            if (name && !name->label)
                name->wants_label = true;
        }
    }
}

/* An object of a class with no labels gets one if its own region refers to it. */
static void want_referenced(text_printer *printer, text_region *region, const zot_object *top)
{
    zot_objects objects = {0};
    bool stops_at_units = !printer->root_head && !printer->head;
    text_list_objects(&printer->names, top, stops_at_units, &objects);
    for (size_t i = 0; i < objects.count; i++)
        want_targets(region, objects.items[i], !stops_at_units);
    STY_RELEASE(&objects);
}

/* What a unit's head holds in memory. */
static void note_classes_in(text_printer *printer, const zot_object *head)
{
    for (const zot_object *part = head; part; part = zot_next_loaded(head, part)) {
        text_style *style = text_known_style(&printer->names.styles, zot_plan_of(part));
        if (style)
            style->is_used = true;
        else
            printer->has_strange_class = true;
    }
}

/* The labelling of a region, which meets its objects in the order of a walk. */
typedef struct labelling {
    text_region *region;
    const zot_object *top;
    text_name *scope;      /* the innermost */
    const text_name *base; /* the scope around them all */
    bool has_candidates;
} labelling;

TEXT_INLINE const text_style *meet(text_printer *printer, labelling *job, const zot_object *object)
{
    while (object == job->scope->end && job->scope != job->base)
        job->scope = job->scope->scope;
    text_style *style = text_style_of(&printer->names.styles, object);
    style->is_used = true;
    if (!style->is_labelled && !style->is_scope && !text_may_be_referenced(object))
        return style;
    text_name *name = add_name(printer, job->region, object, job->scope);
    name->wants_label = style->is_labelled;
    /* A worker's references to what is shared are not counted. */
    job->has_candidates |=
        !style->is_labelled &&
        (zot_is_shared(object) ? text_may_be_referenced(object) : object->references != 0);
    if (style->is_scope) {
        name->end = step_over(job->top, object, job->scope);
        job->scope = name;
    } else if (text_given_name(object, style)) {
        give_label(printer, name);
    }
    return style;
}

static void meet_by_walking(text_printer *printer, labelling *job, const zot_object *object)
{
    while (object) {
        const zot_object *child = NULL;
        if (starts_unit(printer, meet(printer, job, object)))
            note_classes_in(printer, object);
        else
            child = zot_child_from(object, 0);
        object = child ? child : step_over(job->top, object, job->scope);
    }
}

/* Labels the objects from `first` to the end of `top`. Made-up labels come last, and so do those of
 * scopes: a structure is mentioned less often than a typedef or variable of the same name. */
static void label_region(text_printer *printer, text_region *region, const zot_object *top,
                         const zot_object *first, text_name *scope)
{
    labelling job = {region, top, scope, scope, false};
    if (top == printer->head && zot_fresh_downward(top)) {
        printer->listed.count = 0;
        zot_collect(top, NULL, ZOT_DEPTH_FIRST, &printer->listed);
        for (size_t i = 1; i < printer->listed.count; i++)
            meet(printer, &job, printer->listed.items[i]);
    } else {
        meet_by_walking(printer, &job, first);
    }
    if (job.has_candidates)
        want_referenced(printer, region, top);
    for (size_t i = 0, count = region->in_order.count; i < count; i++)
        if (region->in_order.items[i]->wants_label)
            give_label(printer, region->in_order.items[i]);
}

void text_enter(text_printer *printer, const zot_object *object)
{
    text_name *scope = find_in_turn(printer, object);
    if (starts_unit(printer, text_style_of(&printer->names.styles, object))) {
        printer->head = object;
        printer->unloads_head = !zot_is_loaded(object);
        printer->has_failed |= !zot_load(object);
        label_region(printer, &printer->local, object, zot_child_from(object, 0), scope);
    }
    text_open_scope(&printer->names, scope);
}

void text_leave(text_printer *printer, const zot_object *object)
{
    text_name *scope = find_name(printer, object);
    text_close_scope(&printer->names, scope);
    if (object != printer->head)
        return;
    sty_map_release(&scope->members);
    scope->first_member = NULL;
    clear_region(printer, &printer->local);
    if (printer->unloads_head && !printer->has_failed) {
        text_forget_ordinals(printer, object);
        zot_unload_unchanged((zot_object *)object);
    }
    printer->head = NULL;
}

static const char *view_label(text_names *names, const zot_object *object)
{
    const text_name *name = text_target_name((text_printer *)names, object);
    return name ? name->label : NULL;
}

static const zot_object *view_target(text_names *names, const zot_object *forwarder)
{
    return text_target((text_printer *)names, forwarder);
}

static bool take_root(text_printer *printer, const zot_object *root, sty_ion *out)
{
    printer->root = root;
    printer->out = out;
    printer->root_head = text_head_of(root);
    if (!printer->root_head && zot_plan_of(root)->has_deferred)
        printer->root_head = root;
    if (!zot_is_loaded(root)) {
        if (!zot_load(root))
            return false;
        STY_PUSH(&printer->borrowed, (zot_object *)root);
    }
    label_region(printer, &printer->global, root, root, &printer->names.outermost);
    return true;
}

static void drop_root(text_printer *printer)
{
    for (size_t i = 0; i < printer->borrowed.count; i++)
        zot_unload_unchanged(printer->borrowed.items[i]);
    printer->borrowed.count = 0;
    clear_region(printer, &printer->local);
    clear_region(printer, &printer->global);
    sty_map_clear(&printer->ordinals);
    sty_map_clear(&printer->names.outermost.members);
    printer->names.outermost.first_member = NULL;
}

bool text_printer_start(text_printer *printer, const zot_object *root, sty_ion *out)
{
    static const text_view view = {view_label, view_target};
    *printer = (text_printer){0};
    text_names_start(&printer->names, zot_context_of(root), &view);
    text_add_built_in(&printer->names.styles, NULL);
    return take_root(printer, root, out);
}

bool text_printer_restart(text_printer *printer, const zot_object *root, sty_ion *out)
{
    drop_root(printer);
    return take_root(printer, root, out);
}

void text_printer_release(text_printer *printer)
{
    drop_root(printer);
    STY_RELEASE(&printer->borrowed);
    STY_RELEASE(&printer->listed);
    release_region(&printer->local);
    release_region(&printer->global);
    sty_map_release(&printer->ordinals);
    sty_pool_release(&printer->ordinal_pool);
    text_names_release(&printer->names);
}
