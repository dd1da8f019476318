/* What the parts of the schema loader share. */
#ifndef ZOT_SCHEMA_SCHEMA_H
#define ZOT_SCHEMA_SCHEMA_H

#include "../core.h"
#include "document.h"

typedef struct zot_schema {
    zot_context *context;
    zot_document document;
    zot_dialect *dialect;
    sty_map classes; /* this dialect's, by interned name */
} zot_schema;

/* A list of distinct names, ended by NULL and owned by the context. */
bool zot_schema_names(zot_schema *schema, const yaml_node_t *node, const char *const **names);
/* The class that a node names, in this dialect or one that it requires. */
bool zot_schema_class(zot_schema *schema, const yaml_node_t *node, const zot_class **cls);
/* Gives the class its parent's fields, then those that `node` lists. */
bool zot_schema_fields(zot_schema *schema, const yaml_node_t *node, zot_class *cls);

#endif
