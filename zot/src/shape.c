/* Lays classes out, and works out once what the operations on their objects need to know. */
#include "core.h"

static unsigned field_size(const zot_field *field)
{
    if (field->is_list || field->kind >= ZOT_INTEGER)
        return sizeof(zot_brick);
    return field->kind == ZOT_NATURAL ? sizeof(uint32_t) : sizeof(uint8_t);
}

unsigned zot_fields_end(const zot_field *fields, unsigned count)
{
    return count ? fields[count - 1].offset + field_size(&fields[count - 1]) : sizeof(zot_object);
}

void zot_place_field(zot_field *field, unsigned end)
{
    unsigned size = field_size(field);
    field->offset = (uint16_t)((end + size - 1) / size * size);
}

static uint16_t meaning(const zot_class *cls)
{
    while (cls->parent && zot_class_has_property(cls, "behaves_as_base"))
        cls = cls->parent;
    return cls->id;
}

static void set_default(zot_context *context, zot_object *blank, const zot_field *field)
{
    switch ((zot_kind)field->kind) {
    case ZOT_BOOLEAN:
    case ZOT_ENUM:
        ZOT_FIELD(uint8_t, blank, field->offset) = (uint8_t)field->default_integer;
        break;
    case ZOT_NATURAL:
        ZOT_FIELD(uint32_t, blank, field->offset) = (uint32_t)field->default_integer;
        break;
    case ZOT_INTEGER:
        ZOT_FIELD(sty_int, blank, field->offset) =
            sty_int_from_i64(context->lexicon, field->default_integer);
        break;
    case ZOT_STRING:
    case ZOT_BITS:
        if (field->default_string && *field->default_string)
            ZOT_FIELD(const char *, blank, field->offset) =
                sty_intern(context->lexicon, field->default_string);
        else if (field->default_string || !field->is_optional)
            ZOT_FIELD(const char *, blank, field->offset) = context->empty_string;
        break;
    case ZOT_REF:
    case ZOT_OWN: break;
    }
}

static void make_blank(zot_plan *plan)
{
    const zot_shape *shape = &plan->shape;
    plan->size = (uint16_t)((zot_fields_end(shape->fields, shape->field_count) + 7) & ~7U);
    zot_object *blank = sty_pool_alloc_zeroed(&shape->context->descriptors, plan->size);
    blank->shape = shape;
    for (unsigned i = 0; i < shape->field_count; i++)
        if (!shape->fields[i].is_list)
            set_default(shape->context, blank, &shape->fields[i]);
    plan->blank = blank;
}

static void note_position_field(zot_plan *plan, const zot_field *field, unsigned index)
{
    if (field->kind == ZOT_STRING && strcmp(field->name, "file") == 0)
        plan->file_field = (int16_t)index;
    else if (field->kind == ZOT_NATURAL && strcmp(field->name, "line") == 0)
        plan->line_field = (int16_t)index;
    else if (field->kind == ZOT_NATURAL && strcmp(field->name, "column") == 0)
        plan->column_field = (int16_t)index;
}

static void index_fields(zot_plan *plan)
{
    uint8_t children[ZOT_MAX_FIELDS], refs[ZOT_MAX_FIELDS], arrays[ZOT_MAX_FIELDS];
    uint16_t offsets[ZOT_MAX_FIELDS], later[ZOT_MAX_FIELDS];
    plan->file_field = plan->line_field = plan->column_field = -1;
    for (unsigned i = 0; i < plan->shape.field_count; i++) {
        const zot_field *field = &plan->shape.fields[i];
        if (field->kind == ZOT_OWN) {
            offsets[plan->child_field_count] = field->offset;
            children[plan->child_field_count++] = (uint8_t)i;
        } else if (field->is_list) {
            arrays[plan->array_field_count++] = (uint8_t)i;
        } else if (field->is_position) {
            note_position_field(plan, field, i);
        }
        if (field->kind == ZOT_REF)
            refs[plan->ref_field_count++] = (uint8_t)i;
        later[i] = plan->child_field_count;
        plan->has_deferred |= field->is_deferred;
    }
    zot_context *context = plan->shape.context;
    plan->child_fields = zot_keep(context, children, plan->child_field_count);
    plan->ref_fields = zot_keep(context, refs, plan->ref_field_count);
    plan->array_fields = zot_keep(context, arrays, plan->array_field_count);
    plan->child_offsets = zot_keep(context, offsets, plan->child_field_count * sizeof offsets[0]);
    plan->later_children = zot_keep(context, later, plan->shape.field_count * sizeof later[0]);
}

static void index_links(zot_plan *plan)
{
    uint16_t needed[ZOT_MAX_FIELDS], refs[ZOT_MAX_FIELDS];
    for (unsigned i = 0; i < plan->shape.field_count; i++) {
        const zot_field *field = &plan->shape.fields[i];
        if (field->kind >= ZOT_REF && !field->is_list && !field->is_optional)
            needed[plan->needed_count++] = field->offset;
        if (field->kind == ZOT_REF && !field->is_list)
            refs[plan->single_ref_count++] = field->offset;
    }
    for (unsigned i = 0; i < plan->ref_field_count; i++) {
        const zot_field *field = &plan->shape.fields[plan->ref_fields[i]];
        if (field->is_list)
            refs[plan->single_ref_count + plan->ref_list_count++] = field->offset;
    }
    zot_context *context = plan->shape.context;
    plan->needed_offsets = zot_keep(context, needed, plan->needed_count * sizeof needed[0]);
    plan->ref_offsets = zot_keep(context, refs, plan->ref_field_count * sizeof refs[0]);
}

void zot_gather_hooks(zot_plan *plan)
{
    const zot_context *context = plan->shape.context;
    plan->hooks.count = 0;
    for (unsigned depth = 0; depth <= plan->shape.cls->depth; depth++)
        for (size_t i = 0; i < context->hooks.count; i++)
            if (context->hooks.items[i].cls == plan->shape.ancestors[depth])
                STY_PUSH(&plan->hooks, context->hooks.items[i].hooks);
}

zot_plan *zot_add_plan(zot_context *context, const zot_class *cls, const zot_field *fields,
                       unsigned count)
{
    zot_plan *plan = sty_pool_alloc_zeroed(&context->descriptors, sizeof *plan);
    plan->shape = (zot_shape){.context = context,
                              .cls = cls,
                              .fields = fields,
                              .field_count = (uint16_t)count,
                              .id = meaning(cls)};
    for (const zot_class *ancestor = cls; ancestor; ancestor = ancestor->parent)
        plan->shape.ancestors[ancestor->depth] = ancestor;
    plan->is_immutable = cls->is_immutable;
    plan->serial = (uint32_t)context->plans.count;
    STY_PUSH(&context->plans, plan);
    make_blank(plan);
    index_fields(plan);
    index_links(plan);
    zot_gather_hooks(plan);

    zot_plan *last = sty_map_get(&context->plans_by_class, cls);
    if (!last) {
        sty_map_put(&context->plans_by_class, cls, plan);
        return plan;
    }
    while (last->variant)
        last = last->variant;
    last->variant = plan;
    return plan;
}
