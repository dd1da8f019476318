/* What descriptors tell of an object's role. Dialects name their fields alike, so a declarator is
 * known by its `subject` and a declaration by its `declarators`, whether or not they are loaded. */
#include "edits.h"

#include <string.h>

const zot_field *reduce_place_of(const zot_object *object)
{
    return zot_field_at(zot_owner(object), zot_owner_field(object));
}

bool reduce_is_removable(const zot_object *object)
{
    const zot_object *owner = zot_owner(object);
    return owner && !zot_class_of(owner)->is_immutable &&
           (reduce_place_of(object)->is_list || reduce_place_of(object)->is_optional);
}

zot_object *reduce_follow(const zot_object *object, const char *field)
{
    int index = zot_find_field(object, field);
    if (index < 0)
        return NULL;
    zot_kind kind = zot_field_at(object, (unsigned)index)->kind;
    return kind == ZOT_REF || kind == ZOT_OWN ? zot_get(object, (unsigned)index, 0).object : NULL;
}

size_t reduce_index_of(const zot_object *item)
{
    size_t index = 0;
    while ((item = zot_previous(item)))
        index++;
    return index;
}

bool reduce_is_declaration(const zot_object *object)
{
    return pyg_is_statement(object) && zot_find_field(object, "declarators") >= 0;
}

zot_object *reduce_subject_of(const zot_object *object)
{
    if (pyg_is_definition(object))
        return pyg_definition_symbol(object);
    if (reduce_is_declaration(object))
        return reduce_follow(object, "declarators") ? NULL : reduce_follow(object, "specifier");
    if (pyg_is_instruction(object) || !pyg_is_szot(object) || !reduce_is_removable(object))
        return NULL;
    return pyg_is_annote(zot_owner(object)) ? NULL : reduce_follow(object, "subject");
}

static bool is_column(const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    bool has_rows =
        pyg_is_instruction(object) || pyg_is_cfg_node(object) || pyg_is_procedure_type(object);
    return has_rows && field->is_list && strcmp(field->name, "annotes") != 0 &&
           strcmp(field->name, "destinations") != 0 && strcmp(field->name, "results") != 0;
}

static bool remove_brick(zot_object *object, unsigned field, size_t index)
{
    if (zot_field_at(object, field)->kind != ZOT_OWN)
        return zot_remove(object, field, index);
    zot_discard(zot_get(object, field, index).object);
    return true;
}

bool reduce_remove_row(zot_object *object, unsigned field, size_t index)
{
    size_t length = is_column(object, field) ? zot_count(object, field) : 0;
    for (unsigned i = 0; length > 0 && i < zot_field_count(object); i++)
        if (i != field && is_column(object, i) && zot_count(object, i) == length &&
            !remove_brick(object, i, index))
            return false;
    return remove_brick(object, field, index);
}

bool reduce_can_drop(const zot_object *holder, const zot_field *field)
{
    return !zot_class_of(holder)->is_immutable &&
           (field->is_list || (field->is_optional && !field->is_required));
}

bool reduce_drop(zot_object *holder, unsigned field, size_t index)
{
    return zot_field_at(holder, field)->is_list
               ? reduce_remove_row(holder, field, index)
               : zot_set(holder, field, 0, (zot_brick){.object = NULL});
}

static bool is_zero(const zot_object *constant)
{
    const char *text = suif_constant_text(constant);
    return sty_int_compare(suif_constant_value(constant), sty_int_small(0)) == 0 &&
           !(text && strpbrk(text, "123456789"));
}

/* A conversion and a constant together are lighter than any other operand. A parameter is heavier
 * than the types that its removal makes. */
size_t reduce_weight(const zot_object *root)
{
    enum { ZERO = 1, CONVERSION = 1, OTHER_CONSTANT = 2, OTHER = 4 };
    size_t weight = 0;
    ZOT_EACH (object, root, NULL) {
        if (zot_id(object) == SUIF_CONSTANT)
            weight += is_zero(object) ? ZERO : OTHER_CONSTANT;
        else
            weight += zot_id(object) == SUIF_CONVERT ? CONVERSION : OTHER;
        for (unsigned field = 0; field < zot_field_count(object); field++)
            weight += reduce_count_loose(object, field);
        weight += reduce_count_breaks(object);
        if (pyg_is_procedure(object))
            weight += (size_t)OTHER * OTHER * pyg_procedure_parameters_count(object);
    }
    return weight;
}
