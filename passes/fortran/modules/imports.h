/* Modules across file sets.
 *
 * A file that uses a module of another file holds an imported copy of it: its specifications, and
 * for each of its procedures a symbol with no definition and an interface body. The linker puts the
 * module itself, or one copy, in the place of all others. */
#ifndef FORTRAN_IMPORTS_H
#define FORTRAN_IMPORTS_H

#include <sty/map.h>
#include <suif/fortran.h>

/* interfaces.c */

/* The module of that name in the file set, imported or not; or NULL. */
zot_object *fm_find_module(const zot_object *file_set, const char *name);
const char *fm_name_of(const zot_object *module);
/* The definition of a procedure symbol, its interface body in an imported module, or its ENTRY
 * statement in a module's procedure; or NULL. */
zot_object *fm_interface_of(const zot_object *symbol);
/* Of any of those three. */
size_t fm_count_dummies(const zot_object *interface);
zot_object *fm_dummy_at(const zot_object *interface, size_t index);
/* Whether the symbol only holds the interface of an imported module's procedure. */
bool fm_is_stand_in(const zot_object *symbol);
/* Whether the object is an annotation that means nothing to a module's users. */
bool fm_is_remark(const zot_object *object);
/* Whether the object is a type that is found again from its parts. */
bool fm_is_interned(const zot_object *object);
/* Appends the other modules that the module's interface may depend on, each once. */
void fm_list_dependencies(const zot_object *module, zot_objects *into);

/* match.c */

/* Whether two modules are the same to their users. If so, `partners` gains the entities of the
 * first, each with that of the second. Otherwise `culprit` is the name of one that differs, or "".
 */
bool fm_match(const zot_object *module, const zot_object *other, sty_map *partners,
              const char **culprit);

/* copy.c */

/* Adds an imported copy of a module of another file set to the file block, and returns it.
 * `partners` must match its dependencies with modules of the file's set, and gains the copy's
 * parts. NULL after a report. */
zot_object *fm_import(zot_object *file, const zot_object *module, sty_map *partners);
/* For a copy that is about to go, and has been matched like all others in `leaving`: gives partners
 * to the types that its users made from its own. */
void fm_rescue_types(const zot_object *copy, zot_object *keeper, const sty_map *leaving,
                     sty_map *partners);

#endif
