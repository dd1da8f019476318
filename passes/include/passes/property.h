/* A dialect property is a guarantee about a whole file set, such as `no_phi`. Those known to hold
 * are recorded in its dialect information block. Losing a record is always safe. */
#ifndef SUIF_PROPERTY_H
#define SUIF_PROPERTY_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

typedef struct suif_property {
    const char *name;
    const char *help;
    /* The checker, which may be NULL. It gives an object that breaks the guarantee, or NULL. */
    const zot_object *(*find_breach)(const zot_object *subject);
    /* The subject is the file set, unless this is set. Then it is each definition, table or other
     * part of the file set and its files in turn, so that only one body has to be loaded. */
    bool checks_parts;
} suif_property;

/* The descriptor is borrowed for the life of the session. False if its name is taken. */
bool suif_add_property(suif_session *session, const suif_property *property);
/* The properties in the order they were added; NULL past the last. */
const suif_property *suif_property_at(const suif_session *session, size_t index);
const suif_property *suif_find_property(const suif_session *session, const char *name);

bool suif_is_recorded(const zot_object *file_set, const char *property);
void suif_record_property(zot_object *file_set, const char *property);

/* Checks all of the IR, and then each recorded property that has a checker. */
bool suif_verify(const suif_session *session, const zot_object *file_set);

#pragma GCC visibility pop
#endif
