/* What the parts of the schema loader share. */
#ifndef ZOT_SCHEMA_SCHEMA_H
#define ZOT_SCHEMA_SCHEMA_H

#include "../core.h"
#include "document.h"

#include <zot/rules.h>

typedef struct zot_schema {
    zot_context *context;
    zot_document document;
    zot_dialect *dialect;
    sty_map classes;                  /* this dialect's, by interned name */
    const char *folders;              /* where required schemas are sought, or NULL */
    const struct zot_schema *waiting; /* the one that required this one, or NULL */
} zot_schema;

/* schema.c */

const zot_dialect *zot_schema_load(zot_context *context, const char *path, const char *folders,
                                   const zot_schema *waiting);
/* Zeroed, and owned by the context. */
void *zot_schema_allocate(zot_schema *schema, size_t count, size_t size);
/* Takes `text`, and returns it interned. */
const char *zot_schema_keep(zot_schema *schema, char *text);
/* A list of distinct names, ended by NULL and owned by the context. */
bool zot_schema_names(zot_schema *schema, const yaml_node_t *node, const char *const **names);
/* The class that a node names, in this dialect or one that it requires. */
bool zot_schema_class(zot_schema *schema, const yaml_node_t *node, const zot_class **cls);

/* field.c: gives the class its parent's fields, then those that `node` lists. */
bool zot_schema_fields(zot_schema *schema, const yaml_node_t *node, zot_class *cls);

/* requires.c: `base` names the dialect of which this is a variation. */
bool zot_schema_requirements(zot_schema *schema, const yaml_node_t *node, const yaml_node_t *base);

/* rule.c */

/* `subject` is the class that has the rules, or NULL. */
bool zot_schema_rules(zot_schema *schema, const yaml_node_t *node, const zot_class *subject,
                      const zot_rule **first);
/* Appends to the list whose empty end is `*end`, and moves that. */
bool zot_schema_properties(zot_schema *schema, const yaml_node_t *node, const zot_property ***end);
/* Makes the property that has the dialect's name, if there is anything for it to say. */
bool zot_schema_own_property(zot_schema *schema, const yaml_node_t *rules,
                             const yaml_node_t *includes, const zot_property **place);

/* hash.c */
uint64_t zot_hash_layouts(const zot_dialect *dialect);

#endif
