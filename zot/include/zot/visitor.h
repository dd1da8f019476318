/* A visitor picks a handler by class, and falls back to the nearest ancestor that has one. That
 * is a matter of structure: code that relies on what an object means should switch on zot_id. */
#ifndef ZOT_VISITOR_H
#define ZOT_VISITOR_H

#include <zot/object.h>

#pragma GCC visibility push(default)

typedef struct zot_visitor zot_visitor;
/* Returning false stops a visit. */
typedef bool zot_handler(void *data, zot_object *object);

/* The caller owns the result. */
zot_visitor *zot_visitor_new(void);
void zot_visitor_free(zot_visitor *visitor);
/* A NULL class sets the handler of last resort. */
void zot_visitor_on(zot_visitor *visitor, const zot_class *cls, zot_handler *handler);

/* The handler's result, or true if there is none. */
bool zot_visit(const zot_visitor *visitor, zot_object *object, void *data);
/* Visits `root` and all it owns, depth first. False if a handler stopped it. */
bool zot_visit_tree(const zot_visitor *visitor, zot_object *root, void *data);

#pragma GCC visibility pop
#endif
