/* A context with the atlas dialect, for the tests of zot. */
#ifndef SUPPORT_ATLAS_H
#define SUPPORT_ATLAS_H

#include "capture.h"
#include "unit.h"

#include <atlas_classes.h>

typedef struct atlas {
    zot_context *context;
    capture heard;
} atlas;

int open_atlas(void **state);
/* Fails if there is a report that the test did not expect. */
int close_atlas(void **state);

#define atlas_test(test) cmocka_unit_test_setup_teardown(test, open_atlas, close_atlas)

/* Checks that what was reported holds `part`, and forgets it. */
#define assert_heard(world, part) \
    (assert_contains(capture_text(&(world)->heard), part), capture_clear(&(world)->heard))

/* Appends a new region, or a town if the name starts in lower case. `region` may be NULL. */
zot_object *add_place(const atlas *world, zot_object *region, const char *name);

#endif
