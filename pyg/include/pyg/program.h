/* File sets, definitions, positions and properties. */
#ifndef PYG_PROGRAM_H
#define PYG_PROGRAM_H

#include <pyg/classes.h>

#pragma GCC visibility push(default)

/* Adds the pyg dialect and its hooks. */
bool pyg_register(zot_context *context);

/* A file set with empty tables and no files. */
zot_object *pyg_make_file_set(zot_context *context);
/* Appends a file block with an empty table and no definitions, and returns it. */
zot_object *pyg_add_file(zot_object *file_set, const char *name, const char *language);
/* The file set's block of that class, or NULL. */
zot_object *pyg_find_information(const zot_object *file_set, const zot_class *cls);
/* Appends the procedure and variable definitions of every file, in order, without loading them. */
void pyg_collect_definitions(const zot_object *file_set, zot_objects *into);

/* For an szot or sto. The file must be interned, or NULL. Read it back with zot_position. */
void pyg_set_position(zot_object *object, sty_position where);

/* The object's first annotation of that class, or NULL. */
zot_object *pyg_find_annote(const zot_object *object, const zot_class *cls);

/* Whether the object's class has a semantic property, from its schema or from `file_set`. */
bool pyg_has_property(const zot_object *file_set, const zot_object *object, const char *property);
/* Records in the file set that the class has a semantic property. */
void pyg_give_property(zot_object *file_set, const zot_class *cls, const char *property);

#pragma GCC visibility pop
#endif
