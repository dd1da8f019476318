/* What the parts of snippets, patterns and rewriting share. */
#ifndef FRAMEWORK_REWRITING_H
#define FRAMEWORK_REWRITING_H

#include "session.h"

#include <passes/rewrite.h>
#include <suif/c_classes.h>
#include <suif/fortran.h>

struct suif_pattern {
    sty_pool pool;
    const suif_term *term;
    bool has_matched;
    size_t rest_terms; /* how many `$...` the last match went through */
    struct framework_binding {
        zot_object *object;
        bool is_bound;
    } holes[SUIF_LAST_HOLE + 1];
    zot_objects rest;
};

/* language.c */

/* The services for the file of `where`, gathered from all descriptors. */
suif_language framework_language_at(const suif_session *session, const zot_object *where);
char *framework_source_text(const suif_session *session, const zot_object *object, size_t limit);

/* insert.c */

/* The bare type of the statement expression that the statement ends; or NULL, also for void. */
zot_object *framework_value_due(const zot_object *statement);
/* The instruction of the statement, or of the last one before it that is not empty; or NULL. */
zot_object *framework_last_value(const zot_object *statement);
/* Takes a statement list or definition block, which may be NULL, and inserts what it holds. */
bool framework_splice(zot_object *anchor, zot_object *list, bool after);

/* fortran_places.c */

/* The last statement of a unit's specification part, if the anchor is in that part or is the
 * unit's body. Otherwise NULL. */
zot_object *framework_end_of_specifications(zot_object *anchor);
/* For any object, or NULL: if it is a list that has changed, keeps the form of its owner true. */
void framework_mend_fortran(zot_object *list);
bool framework_declare_in_fortran(suif_run *run, zot_object *where, const char *text);
const char *framework_fresh_fortran_name(const zot_object *where, const char *stem);

/* match.c */

suif_pattern *framework_new_pattern(const suif_session *session, const zot_object *where,
                                    const char *text);
/* Whether it is a conversion or decay that the source did not write. */
bool framework_is_implicit(const zot_object *object);
/* The outermost of those that wrap the object, or itself. */
zot_object *framework_with_conversions(zot_object *object);

/* uses.c */

/* Whether the object's references declare or define their targets, rather than use them. */
bool framework_is_declaring(const zot_object *object);

#endif
