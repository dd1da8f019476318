#include "atlas.h"

#include <ctype.h>

int open_atlas(void **state)
{
    atlas *world = sty_alloc_zeroed(1, sizeof *world);
    sty_therapist *doc = sty_therapist_new("test");
    capture_start(&world->heard, doc);
    world->context = zot_context_new(doc);
    *state = world;
    return !zot_add_dialect(world->context, &atlas_dialect);
}

int close_atlas(void **state)
{
    atlas *world = *state;
    sty_therapist *doc = zot_therapist(world->context);
    assert_string_equal(capture_text(&world->heard), "");
    zot_context_free(world->context);
    capture_stop(&world->heard);
    sty_therapist_free(doc);
    sty_free(world);
    return 0;
}

zot_object *add_place(const atlas *world, zot_object *region, const char *name)
{
    zot_object *place = islower((unsigned char)*name) ? atlas_new_town(world->context, name)
                                                      : atlas_new_region(world->context, name);
    if (region)
        assert_true(atlas_region_append_parts(region, place));
    return place;
}
