/* A dialect property is a guarantee about a whole file set, such as `no_phi`. Those known to hold
 * are recorded in its dialect information block. Losing a record is always safe. */
#ifndef SUIF_PROPERTY_H
#define SUIF_PROPERTY_H

#include <passes/pass.h>
#include <zot/rules.h>

#pragma GCC visibility push(default)

typedef struct suif_property {
    const char *name;
    const char *help;
    /* Checkers, which may be NULL and change nothing. The first gives an object that breaks the
     * guarantee, or NULL, and has every body in memory. */
    const zot_object *(*find_breach)(const zot_object *file_set);
    /* The second is asked about each object outside the definitions of system headers, with only
     * that object's body in memory. */
    bool (*is_broken_by)(const struct suif_property *property, const zot_object *object);
    /* It is too easily lost to be recorded, so its checker settles it whenever it is needed. */
    bool is_fleeting;
    /* `is_broken_by` need be asked only about file blocks, and no pass changes its answer. */
    bool is_of_files;
    /* What a breach means to a user, as a clause; or NULL. */
    const char *explanation;
    void *reserved[4]; /* for later members: leave it zero */
} suif_property;

/* The descriptor is borrowed for the life of the session. False if its name is taken. */
bool suif_add_property(suif_session *session, const suif_property *property);
/* The properties in the order they were added; NULL past the last. */
const suif_property *suif_property_at(const suif_session *session, size_t index);
/* Borrowed, or NULL. */
const suif_property *suif_find_property(const suif_session *session, const char *name);

/* Checks a property as if the pass needed it. False, with a report, if the program lacks it. */
bool suif_require(suif_run *run, const char *property);

/* These read and add to the file set's record, and run no checker. */
bool suif_is_recorded(const zot_object *file_set, const char *property);
void suif_record_property(zot_object *file_set, const char *property);

/* Checks all of the IR, and then each recorded property that has a checker. */
bool suif_verify(const suif_session *session, const zot_object *file_set);

#pragma GCC visibility pop
#endif
