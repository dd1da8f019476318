/* Drops a reference that its holder can do without, which may leave the target unused. */
#include "edits.h"

/* The references of symbols, types, definitions and graphs hold the program together. */
size_t reduce_count_loose(const zot_object *object, unsigned field)
{
    const zot_field *place = zot_field_at(object, field);
    if (place->kind != ZOT_REF || !reduce_can_drop(object, place))
        return 0;
    bool is_frame = pyg_is_sto(object) || pyg_is_definition(object) || pyg_is_cfo(object) ||
                    pyg_is_cfg_node(object) || pyg_is_information(object);
    bool is_known = zot_id(object) != 0 && field < zot_class_of(object)->field_count;
    return is_frame && is_known ? 0 : zot_count(object, field);
}

/* A site's number holds both the field and the place in it. */
void reduce_find_references(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (object, root, NULL)
        for (unsigned field = 0; field < zot_field_count(object); field++)
            for (size_t i = reduce_count_loose(object, field); i-- > 0;)
                STY_PUSH(into,
                         (reduce_site){.object = object, .number = i * ZOT_MAX_FIELDS + field});
}

bool reduce_drop_reference(zot_object *root, const reduce_site *sites, size_t count)
{
    (void)root, (void)count;
    return reduce_drop(sites->object, (unsigned)(sites->number % ZOT_MAX_FIELDS),
                       sites->number / ZOT_MAX_FIELDS);
}
