/* Verifying a program, and running the checkers of its properties. A part is an item of a file, or
 * anything else that hangs from the outline. Parts are taken one by one, so one body is in memory,
 * and it is decoded once for the verifier and all the checkers that go by parts. */
#include "framework.h"

#include <zot/file.h>
#include <zot/verify.h>
#include <zot/walk.h>

typedef struct inspection {
    const suif_session *session;
    STY_VECTOR(const suif_property *) claims; /* those that are not yet known to be broken */
    bool is_sound;
} inspection;

bool framework_is_outline(const zot_object *object)
{
    const zot_object *owner = zot_owner(object);
    if (pyg_is_definition_block(object))
        return pyg_is_file_block(owner);
    return pyg_is_file_block(object) && !zot_owner(owner);
}

static const zot_object *find_in_parts(const suif_property *property, const zot_object *outline)
{
    ZOT_EACH_CHILD (part, outline) {
        bool was_loaded = zot_is_loaded(part);
        const zot_object *breach = framework_is_outline(part) ? find_in_parts(property, part)
                                                              : property->find_breach(part);
        if (breach)
            return breach;
        if (!was_loaded)
            zot_unload_unchanged(part);
    }
    return NULL;
}

const zot_object *framework_find_breach(const suif_property *property, const zot_object *file_set)
{
    return property->checks_parts ? find_in_parts(property, file_set)
                                  : property->find_breach(file_set);
}

/* Runs the checkers that are for such a subject: a part, or the file set. */
static void check_claims(inspection *all, const zot_object *subject, bool is_part)
{
    size_t kept = 0;
    for (size_t i = 0; i < all->claims.count; i++) {
        const suif_property *property = all->claims.items[i];
        const zot_object *breach =
            property->checks_parts == is_part ? property->find_breach(subject) : NULL;
        if (breach)
            sty_error(all->session->doc, zot_position(breach),
                      "the program claims property '%s', but this %s breaks it", property->name,
                      zot_class_of(breach)->name);
        else
            all->claims.items[kept++] = property;
    }
    all->claims.count = kept;
}

static void inspect_part(inspection *all, zot_object *part)
{
    bool was_loaded = zot_is_loaded(part);
    all->is_sound &= zot_load(part) && zot_verify(part);
    if (all->is_sound)
        check_claims(all, part, true);
    if (!was_loaded)
        zot_unload_unchanged(part);
}

static void inspect_outline(inspection *all, const zot_object *outline)
{
    ZOT_EACH_CHILD (child, outline) {
        if (framework_is_outline(child))
            inspect_outline(all, child);
        else
            inspect_part(all, child);
    }
    all->is_sound = all->is_sound && zot_verify_object(outline);
}

bool suif_verify(const suif_session *session, const zot_object *file_set)
{
    size_t errors = sty_error_count(session->doc);
    inspection all = {.session = session, .is_sound = true};
    for (size_t i = 0; i < session->properties.count; i++) {
        const suif_property *property = session->properties.items[i];
        if (property->find_breach && suif_is_recorded(file_set, property->name))
            STY_PUSH(&all.claims, property);
    }
    inspect_outline(&all, file_set);
    if (all.is_sound)
        check_claims(&all, file_set, false);
    STY_RELEASE(&all.claims);
    return all.is_sound && sty_error_count(session->doc) == errors;
}
