/* For the tests of the text form, which run in a fresh folder. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "capture.h"
#include "folder.h"

#include <zot/print.h>

/* A context, and what its therapist heard. */
typedef struct text_world {
    zot_context *context;
    capture heard;
} text_world;

/* `schema` is YAML, or NULL for no dialect. */
void text_world_open(text_world *world, const char *schema);
/* Fails if there is a report that the test has not cleared. */
void text_world_close(text_world *world);

/* The caller frees the result with sty_free. */
char *printed(const zot_object *object, zot_style style);
void assert_prints(const zot_object *object, zot_style style, const char *expected);
/* Reads the text as the file `in.sir`. */
zot_object *try_parse(text_world *world, const char *text);
/* As try_parse, but fails the test if it is refused. */
zot_object *parse(text_world *world, const char *text);
/* Writes the tree as a binary file, and opens that in `world`. */
zot_object *through_binary(text_world *world, zot_object *root);

#endif
