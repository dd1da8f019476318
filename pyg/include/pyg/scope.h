/* Scopes. Any object that owns a symbol table opens one, whatever its class. */
#ifndef PYG_SCOPE_H
#define PYG_SCOPE_H

#include <pyg/classes.h>

#pragma GCC visibility push(default)

/* The table of the scope that the object itself opens, or NULL. */
zot_object *pyg_table_opened_by(const zot_object *object);
/* The table of the innermost scope at `where`, counting one that `where` opens. NULL if none. */
zot_object *pyg_table_at(const zot_object *where);
/* The next table outward, ending with a file set's externals and then its symbols. NULL after. */
zot_object *pyg_outer_table(const zot_object *table);
/* Whether a file block or file set owns the table. */
bool pyg_is_global_table(const zot_object *table);
bool pyg_is_external(const zot_object *symbol);

/* Appends a symbol or a type, which the table takes. Returns it, or NULL if it is refused. */
zot_object *pyg_enter(zot_object *table, zot_object *sto);
/* The last `cls` of that name in the table, or NULL. Large tables are indexed. */
zot_object *pyg_lookup_in(const zot_object *table, const char *name, const zot_class *cls);
/* As pyg_lookup_in, from the scope at `where` outward. */
zot_object *pyg_lookup(const zot_object *where, const char *name, const zot_class *cls);
/* An interned name, `stem` or `stem` and a number, that no table from `where` outward holds. */
const char *pyg_fresh_name(const zot_object *where, const char *stem);

#pragma GCC visibility pop
#endif
