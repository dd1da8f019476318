/* Finds the symbols and types that nothing uses. Unlike gc-symbols it need not keep the program's
 * meaning, so it offers externals, what headers declare, and variables whose initializers act. */
#include "edits.h"

#include <pyg/scope.h>

typedef struct survey {
    sty_map live;
    sty_map first_dependant, next_dependant; /* what lives if a subject does, as a chain */
    zot_objects unscanned;
    bool keeps_procedures; /* even those that nothing can call */
} survey;

static bool is_entry(const zot_object *object)
{
    return pyg_is_sto(object) && pyg_is_table(zot_owner(object)) && !suif_is_field(object);
}

static bool is_root(const survey *now, const zot_object *object)
{
    return pyg_is_procedure(object) && !pyg_definition_is_system(object) &&
           (now->keeps_procedures || pyg_is_external(pyg_definition_symbol(object)));
}

static bool lives_with_owner(const survey *now, const zot_object *object)
{
    return is_root(now, object) ||
           !(is_entry(object) || reduce_subject_of(object) || reduce_is_declaration(object));
}

static void reach(void *data, zot_object *object)
{
    survey *now = data;
    for (; object && !sty_map_find(&now->live, object); object = zot_owner(object)) {
        sty_map_put(&now->live, object, object);
        STY_PUSH(&now->unscanned, object);
    }
}

static void mark(survey *now, zot_object *root)
{
    ZOT_EACH (object, root, NULL) {
        const zot_object *subject = reduce_subject_of(object);
        if (subject) {
            sty_map_put(&now->next_dependant, object, sty_map_get(&now->first_dependant, subject));
            sty_map_put(&now->first_dependant, subject, object);
        }
    }
    reach(now, root);
    while (now->unscanned.count > 0) {
        zot_object *object = STY_POP(&now->unscanned);
        zot_each_reference(object, reach, now);
        ZOT_EACH_CHILD (child, object)
            if (lives_with_owner(now, child))
                reach(now, child);
        /* A declaration in a body that is dead must not bring that body to life. */
        for (zot_object *next = sty_map_get(&now->first_dependant, object); next;
             next = sty_map_get(&now->next_dependant, next)) {
            const zot_object *home = zot_enclosing(next, &pyg_procedure_class);
            if (!home || sty_map_find(&now->live, home))
                reach(now, next);
        }
    }
}

static void find_dead(zot_object *root, bool keeps_procedures, reduce_sites *into)
{
    survey now = {.keeps_procedures = keeps_procedures};
    mark(&now, root);
    for (zot_object *object = root; object;) {
        bool is_dead = !sty_map_find(&now.live, object);
        if (is_dead && is_entry(object))
            STY_PUSH(into, (reduce_site){.object = object});
        object = (is_dead ? zot_walk_skip : zot_walk_next)(root, NULL, object);
    }
    sty_map_release(&now.live);
    sty_map_release(&now.first_dependant);
    sty_map_release(&now.next_dependant);
    STY_RELEASE(&now.unscanned);
}

void reduce_find_unreachable(zot_object *root, size_t level, reduce_sites *into)
{
    if (level == 0)
        find_dead(root, false, into);
}

void reduce_find_unused(zot_object *root, size_t level, reduce_sites *into)
{
    if (level == 0)
        find_dead(root, true, into);
}

static void note_use(void *data, zot_object *target)
{
    sty_map_put(data, target, target);
}

/* The only field of a group is not offered. */
void reduce_find_fields(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    sty_map used = {0};
    ZOT_EACH (object, root, NULL)
        if (!reduce_subject_of(object))
            zot_each_reference(object, note_use, &used);
    ZOT_EACH (field, root, &suif_field_class)
        if (!sty_map_find(&used, field) && pyg_sto_origin(field) == PYG_STO_ORIGIN_USER &&
            (zot_next(field) || zot_previous(field)))
            STY_PUSH(into, (reduce_site){.object = field});
    sty_map_release(&used);
}
