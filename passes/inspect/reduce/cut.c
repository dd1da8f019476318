/* Cutting objects out. A reference to what goes is dropped if its holder can do without it.
 * Otherwise the holder goes too, with the statement, initializer or symbol that it is part of. */
#include "edits.h"

#include <suif/types.h>

typedef struct cutter {
    sty_map doomed; /* every object that goes */
    bool has_grown;
} cutter;

static bool is_doomed(const cutter *job, const zot_object *object)
{
    return object && sty_map_find(&job->doomed, object);
}

static void doom(cutter *job, zot_object *top)
{
    if (is_doomed(job, top))
        return;
    job->has_grown = true;
    ZOT_EACH (object, top, NULL) {
        sty_map_put(&job->doomed, object, object);
        if (suif_is_label_location(object))
            doom(job, suif_label_location_label(object));
    }
}

/* Operands and the items of an initializer are known by their places, so they do not go alone. */
static bool goes_alone(const zot_object *object)
{
    if (!reduce_is_removable(object))
        return false;
    if (pyg_is_instruction(object))
        return pyg_is_cfo(zot_owner(object));
    return !pyg_is_value_block(object) || !pyg_is_value_block(zot_owner(object));
}

static bool has_lost_all(const cutter *job, const zot_object *first)
{
    for (const zot_object *item = first; item; item = zot_next(item))
        if (!is_doomed(job, item))
            return false;
    return first;
}

static bool is_stranded(const cutter *job, const zot_object *object)
{
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (field->kind != ZOT_REF || reduce_can_drop(object, field))
            continue;
        for (size_t k = zot_count(object, i); k-- > 0;)
            if (is_doomed(job, zot_get(object, i, k).object))
                return true;
    }
    return reduce_is_declaration(object) && has_lost_all(job, reduce_follow(object, "declarators"));
}

static zot_object *next_survivor(const cutter *job, const zot_object *root, zot_object *object)
{
    object = zot_walk_next(root, NULL, object);
    while (is_doomed(job, object))
        object = zot_walk_skip(root, NULL, object);
    return object;
}

static bool spread(cutter *job, zot_object *root)
{
    while (job->has_grown) {
        job->has_grown = false;
        for (zot_object *object = root; object; object = next_survivor(job, root, object)) {
            if (!is_stranded(job, object))
                continue;
            while (object && !goes_alone(object))
                object = zot_owner(object);
            if (!object)
                return false;
            doom(job, object);
        }
    }
    return true;
}

static bool drop_references(const cutter *job, zot_object *object)
{
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        for (size_t k = field->kind == ZOT_REF ? zot_count(object, i) : 0; k-- > 0;)
            if (is_doomed(job, zot_get(object, i, k).object) && !reduce_drop(object, i, k))
                return false;
    }
    return true;
}

static bool sweep(const cutter *job, zot_object *root)
{
    for (zot_object *object = root; object; object = next_survivor(job, root, object))
        if (!drop_references(job, object))
            return false;
    for (zot_object *object = root; object;) {
        if (!is_doomed(job, object)) {
            object = zot_walk_next(root, NULL, object);
            continue;
        }
        zot_object *owner = zot_owner(object);
        if (pyg_is_instruction(owner) && reduce_place_of(object)->is_list) {
            if (!reduce_remove_row(owner, zot_owner_field(object), reduce_index_of(object)))
                return false;
            object = owner;
        } else {
            zot_object *next = zot_walk_skip(root, NULL, object);
            zot_discard(object);
            object = next;
        }
    }
    return true;
}

/* The values after one of a group's would move up to fields of other types, so they go too. */
static void doom_value(cutter *job, zot_object *value)
{
    const zot_object *type = reduce_follow(zot_owner(value), "type");
    bool is_of_group =
        pyg_is_value_block(zot_owner(value)) && suif_is_group_type(suif_bare_type(type));
    for (; value; value = is_of_group ? zot_next(value) : NULL)
        doom(job, value);
}

static bool is_value_of(const zot_object *value, const zot_object *field)
{
    const zot_object *given = suif_bare_type(reduce_follow(value, "type"));
    const zot_object *wanted = suif_bare_type(pyg_symbol_type(field));
    return given && wanted &&
           (suif_same_type(given, wanted) ||
            (suif_is_array_type(given) && suif_is_array_type(wanted)));
}

/* A field takes its value in each initializer with it. False if its group is left with none. */
static bool doom_field(cutter *job, zot_object *root, zot_object *field)
{
    doom(job, field);
    const zot_object *table = zot_owner(field);
    size_t index = 0;
    for (const zot_object *other = field; (other = zot_previous(other));)
        index += *pyg_sto_name(other) || !suif_type_is_integral(pyg_symbol_type(other));
    ZOT_EACH (block, root, &pyg_value_block_class) {
        if (suif_bare_type(pyg_value_block_type(block)) != zot_owner(table))
            continue;
        zot_object *item = reduce_follow(block, "items");
        for (size_t i = 0; item && i < index; i++)
            item = zot_next(item);
        if (item && is_value_of(item, field))
            doom(job, item);
        else if (item)
            doom_value(job, item);
    }
    return !has_lost_all(job, pyg_table_symbols(table));
}

bool reduce_cut(zot_object *root, const reduce_site *sites, size_t count)
{
    cutter job = {0};
    bool is_possible = true;
    for (size_t i = 0; is_possible && i < count; i++) {
        zot_object *object = sites[i].object;
        if (suif_is_field(object) && pyg_is_table(zot_owner(object)))
            is_possible = doom_field(&job, root, object);
        else if (pyg_is_value_block(object))
            doom_value(&job, object);
        else
            doom(&job, object);
    }
    bool is_done = is_possible && spread(&job, root) && sweep(&job, root);
    sty_map_release(&job.doomed);
    return is_done;
}
