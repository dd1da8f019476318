/* Generic annotations and their bricks, by name. */
#include <pyg/annotes.h>

zot_object *pyg_find_generic_annote(const zot_object *object, const char *name)
{
    ZOT_EACH_IN_LIST (annote, pyg_is_azot(object) ? pyg_azot_annotes(object) : NULL)
        if (pyg_is_generic_annote(annote) && strcmp(pyg_generic_annote_name(annote), name) == 0)
            return annote;
    return NULL;
}

zot_object *pyg_annotate(zot_object *object, const char *name)
{
    zot_object *annote = pyg_find_generic_annote(object, name);
    if (annote || !pyg_is_azot(object))
        return annote;
    annote = pyg_new_generic_annote(zot_context_of(object), name);
    if (pyg_azot_append_annotes(object, annote))
        return annote;
    zot_discard(annote);
    return NULL;
}

zot_object *pyg_find_brick(const zot_object *annote, const char *name)
{
    ZOT_EACH_IN_LIST (brick, annote ? pyg_generic_annote_bricks(annote) : NULL)
        if (strcmp(pyg_named_brick_name(brick), name) == 0)
            return brick;
    return NULL;
}

bool pyg_put_brick(zot_object *annote, zot_object *brick)
{
    if (!annote || !brick)
        return false;
    zot_object *old = pyg_find_brick(annote, pyg_named_brick_name(brick));
    if (!old)
        return pyg_generic_annote_append_bricks(annote, brick);
    if (old == brick)
        return true;
    if (!zot_replace(old, brick))
        return false;
    zot_discard(old);
    return true;
}

int64_t pyg_get_integer(const zot_object *annote, const char *name, int64_t fallback)
{
    const zot_object *brick = pyg_find_brick(annote, name);
    return pyg_is_integer_brick(brick) ? sty_int_to_i64(pyg_integer_brick_value(brick)) : fallback;
}

const char *pyg_get_string(const zot_object *annote, const char *name)
{
    const zot_object *brick = pyg_find_brick(annote, name);
    return pyg_is_string_brick(brick) ? pyg_string_brick_value(brick) : NULL;
}

zot_object *pyg_get_object(const zot_object *annote, const char *name)
{
    const zot_object *brick = pyg_find_brick(annote, name);
    if (pyg_is_reference_brick(brick))
        return pyg_reference_brick_value(brick);
    return pyg_is_owning_brick(brick) ? pyg_owning_brick_value(brick) : NULL;
}

void pyg_move_annotes(zot_object *from, zot_object *to)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(from))
        pyg_azot_append_annotes(to, zot_detach(annote));
}
