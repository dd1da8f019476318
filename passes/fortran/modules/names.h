/* What a name means in a Fortran scope, by its own table, USE statements and host association. This
 * asks the IR alone, so it serves the reader, snippets and the printer. */
#ifndef FORTRAN_NAMES_H
#define FORTRAN_NAMES_H

#include <sty/map.h>
#include <sty/pool.h>
#include <suif/fortran.h>

/* An entity that USE statements bring under some name. Generics of one name form a chain; any other
 * chain is an ambiguity, which is an error only if the name is used. A generic hides the specific
 * procedure of its own name, and an interface symbol hides its subject. */
typedef struct fm_binding {
    const char *name; /* interned */
    zot_object *entity;
    zot_object *type; /* of an external function's result, if its module declares that */
    struct fm_binding *next;
} fm_binding;

/* Remembers the answers for modules, which must not change while it is used. Start it zeroed. */
typedef struct fm_names {
    sty_map exports; /* by module */
    sty_pool pool;
} fm_names;

typedef STY_VECTOR(const fm_binding *) fm_bindings;

void fm_release_names(fm_names *names);
/* The public entities of a module under that name: its own, and those that it uses. Or NULL. */
const fm_binding *fm_export(fm_names *names, const zot_object *module, const char *name);
/* Appends the head of each chain that the USE statements of a body bring, in a fixed order. */
void fm_list_imports(fm_names *names, const zot_object *body, fm_bindings *into);
/* The same for any USE statements, which may have no owner yet. */
void fm_list_imports_of(fm_names *names, const zot_objects *uses, fm_bindings *into);

#endif
