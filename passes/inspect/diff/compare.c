/* Whether two items are equal. This alone decides; the texts only explain. */
#include "diff.h"

const char *diff_signature(diff_job *job, diff_side *side, const zot_object *object)
{
    const char *known = sty_map_get(&side->signatures, object->shape);
    if (known)
        return known;
    sty_ion text = {0};
    for (const zot_class *cls = zot_class_of(object); cls; cls = cls->parent) {
        sty_put(&text, text.size ? " < " : "class ");
        diff_put_name(&text, cls->name);
        if (cls->is_generic && cls->dialect) {
            sty_put(&text, " of ");
            diff_put_name(&text, cls->dialect->name);
            sty_print(&text, " %u", (unsigned)cls->dialect->version);
        }
        for (const char *const *property = cls->properties; property && *property; property++) {
            sty_put(&text, " +");
            diff_put_name(&text, *property);
        }
    }
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        sty_put(&text, i == 0 ? "; " : ", ");
        diff_put_name(&text, field->name);
        sty_print(&text, ": %s%s%s", zot_kind_name((zot_kind)field->kind),
                  field->is_list ? " list" : "", field->is_position ? " position" : "");
    }
    known = sty_intern(job->words, sty_ion_text(&text));
    sty_map_put(&side->signatures, object->shape, (void *)known);
    sty_ion_release(&text);
    return known;
}

static bool same_targets(const diff_job *job, const zot_object *a, const zot_object *b)
{
    if (!a || !b)
        return a == b;
    const diff_place *x = diff_place_of(&job->sides[0], a), *y = diff_place_of(&job->sides[1], b);
    return x && y && x->item->partner == y->item && x->stem == y->stem && x->ordinal == y->ordinal;
}

static bool same_bricks(const diff_job *job, const zot_field *old_field, const zot_field *new_field,
                        zot_brick a, zot_brick b)
{
    switch ((zot_kind)old_field->kind) {
    case ZOT_REF: return same_targets(job, a.object, b.object);
    case ZOT_STRING:
    case ZOT_BITS:
        return sty_length(a.string) == sty_length(b.string) &&
               memcmp(a.string, b.string, sty_length(a.string)) == 0;
    case ZOT_ENUM:
        return strcmp(old_field->values[sty_int_to_i64(a.integer)],
                      new_field->values[sty_int_to_i64(b.integer)]) == 0;
    default: return sty_int_compare(a.integer, b.integer) == 0;
    }
}

static bool same_fields(diff_job *job, const zot_object *a, const zot_object *b)
{
    if (diff_signature(job, &job->sides[0], a) != diff_signature(job, &job->sides[1], b))
        return false;
    for (unsigned i = 0; i < zot_field_count(a); i++) {
        const zot_field *field = zot_field_at(a, i);
        if (field->is_position || field->kind == ZOT_OWN)
            continue;
        size_t count = zot_count(a, i);
        if (count != zot_count(b, i))
            return false;
        for (size_t k = 0; k < count; k++)
            if (!same_bricks(job, field, zot_field_at(b, i), zot_get(a, i, k), zot_get(b, i, k)))
                return false;
    }
    return true;
}

bool diff_same_items(diff_job *job, const diff_item *old_item, const diff_item *new_item)
{
    const zot_object *a = old_item->root, *b = new_item->root;
    while (same_fields(job, a, b)) {
        const zot_object *x = diff_next(&job->sides[0], old_item, a);
        const zot_object *y = diff_next(&job->sides[1], new_item, b);
        if (!x || !y)
            return x == y;
        /* The next two must hang from objects that correspond. */
        for (; a != zot_owner(x) && b != zot_owner(y); b = zot_owner(b))
            a = zot_owner(a);
        if (a != zot_owner(x) || b != zot_owner(y) || zot_owner_field(x) != zot_owner_field(y))
            return false;
        a = x;
        b = y;
    }
    return false;
}

bool diff_same_home(const diff_item *item)
{
    const diff_item *other = item->partner;
    return !item->holder || (item->holder->partner == other->holder && item->list == other->list &&
                             zot_owner_field(item->root) == zot_owner_field(other->root));
}
