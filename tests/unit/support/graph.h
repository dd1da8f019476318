/* A dialect with every kind of field, for tests of stored forms. A `node` has them all, a `box`
 * heads a unit, a `crate` is a box that must hold something, and a `pin` must refer to a node. */
#ifndef SUPPORT_GRAPH_H
#define SUPPORT_GRAPH_H

#include "capture.h"
#include "folder.h"

#include <zot/file.h>

typedef struct graph {
    zot_context *context;
    capture heard;
} graph;

/* A context with the dialect. Call it in a fresh folder. */
graph *new_graph(void);
/* Fails if there is a report that the test did not expect. */
void free_graph(graph *world);
void load_schema(graph *world, const char *yaml);
/* Checks that there was exactly one error, which holds `part`, and forgets it. */
void expect_error(graph *world, const char *part);

/* As cmocka's setup and teardown: a graph as the state, in a fresh folder. */
int open_graph(void **state);
int close_graph(void **state);
#define graph_test(test) cmocka_unit_test_setup_teardown(test, open_graph, close_graph)

unsigned field_named(const zot_object *object, const char *name);
zot_brick brick_at(const zot_object *object, const char *field, size_t index);
zot_object *object_at(const zot_object *object, const char *field, size_t index);
/* These set a single field, or append to a list. */
void put_brick(zot_object *object, const char *field, zot_brick brick);
void put_object(zot_object *object, const char *field, zot_object *value);
void put_text(zot_object *object, const char *field, const char *text);
void put_number(zot_object *object, const char *field, int64_t number);
/* A new object, in that field of `owner` unless that is NULL. `name` may be NULL. */
zot_object *add_object(const graph *world, zot_object *owner, const char *field, const char *cls,
                       const char *name);

/* A node that owns about `size` objects, with random fields and references. */
zot_object *random_graph(const graph *world, uint64_t seed, size_t size);
/* All of a tree, positions included, as text that no address shows in. The caller frees it. */
char *spell_tree(const zot_object *root);
void assert_same_tree(const zot_object *a, const zot_object *b);

/* The caller releases the result. */
sty_ion bytes_of(zot_object *root);
/* A copy of the tree in `into`, by way of the binary form. */
zot_object *reread(const graph *into, zot_object *root);

#endif
