/* A context that knows the IR, with a file set of one file, for tests to build in. */
#ifndef SUPPORT_WORLD_H
#define SUPPORT_WORLD_H

#include <suif/build.h>
#include <suif/c_classes.h>

#include "capture.h"
#include "unit.h"

typedef struct world {
    sty_therapist *doc;
    capture heard;
    zot_context *context;
    zot_object *file_set, *file;
} world;

/* Names and texts in turn, ended by NULL. */
extern const char *const world_x86_64[], *const world_i386[], *const world_aarch64[];

/* A suif_macro_lookup over one of those. */
const char *world_look_up(void *data, const char *name);

/* NULL stands for the host. */
void world_start(world *w, const char *const *macros);
void world_stop(world *w);

/* Defines a test whose body has `w`, a world for x86_64. */
#define WORLD_TEST(name)                  \
    static void name##_in(world *w);      \
    TEST(name)                            \
    {                                     \
        world here;                       \
        world_start(&here, world_x86_64); \
        name##_in(&here);                 \
        world_stop(&here);                \
    }                                     \
    static void name##_in(world *w)

#define C_TYPE(name) suif_c_type(w->file_set, SUIF_TYPE_##name)

zot_object *world_typedef(zot_object *where, const char *name, zot_object *base);
/* A complete group with no fields yet, in the file's table. */
zot_object *world_group(world *w, const char *name);
/* A width of -1 gives a plain field. */
zot_object *world_field(zot_object *group, const char *name, zot_object *type, int64_t width);
/* Defines `int name(int n)`. */
zot_object *world_procedure(world *w, const char *name);
/* Appends a statement, or an instruction in one, to the procedure's body. Returns the statement. */
zot_object *world_append(zot_object *procedure, zot_object *code);

#endif
