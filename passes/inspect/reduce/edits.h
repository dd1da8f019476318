/* The ways to make a program smaller. None promises a valid result: the judge finds that out. Each
 * does the same to the same program, so what worked in a child process can be done again. */
#ifndef REDUCE_EDITS_H
#define REDUCE_EDITS_H

#include <sty/map.h>
#include <suif/program.h>
#include <zot/walk.h>

/* What to edit, and for some edits with what. */
typedef struct reduce_site {
    zot_object *object, *other;
    size_t number;
} reduce_site;
typedef STY_VECTOR(reduce_site) reduce_sites;

/* Appends the sites at that level of nesting, in the program's order. */
typedef void reduce_finder(zot_object *root, size_t level, reduce_sites *into);
/* On failure the program may be left in any state. */
typedef bool reduce_editor(zot_object *root, const reduce_site *sites, size_t count);

typedef struct reduce_edit {
    reduce_editor *apply;
    const reduce_site *sites;
    size_t count;
} reduce_edit;

/* fields.c */

/* The owner's field that holds the object. */
const zot_field *reduce_place_of(const zot_object *object);
/* Whether its owner can do without it, as far as the class tells. */
bool reduce_is_removable(const zot_object *object);
/* The first object in the field of that name, or NULL if there is no such field or object. */
zot_object *reduce_follow(const zot_object *object, const char *field);
size_t reduce_index_of(const zot_object *item);
/* What a declarator, a definition or a declaration of a tag is there for, or NULL. */
zot_object *reduce_subject_of(const zot_object *object);
bool reduce_is_declaration(const zot_object *object);
/* Removes a brick of a list, and those beside it in the lists that run in parallel. */
bool reduce_remove_row(zot_object *object, unsigned field, size_t index);
/* Whether the holder can do without a reference in that field, and its removal. */
bool reduce_can_drop(const zot_object *holder, const zot_field *field);
bool reduce_drop(zot_object *holder, unsigned field, size_t index);
/* Every edit that is kept lowers this, so the search ends. */
size_t reduce_weight(const zot_object *root);

/* cut.c: removes objects, with all that cannot stand without them. */
reduce_editor reduce_cut;

/* parts.c and unused.c: what to cut. */
reduce_finder reduce_find_definitions, reduce_find_procedures, reduce_find_code, reduce_find_notes,
    reduce_find_values, reduce_find_parts, reduce_find_unreachable, reduce_find_unused,
    reduce_find_fields;

/* These take one site. Each pair has a file named after it, but for the two in hoist.c. */
reduce_finder reduce_find_hoists, reduce_find_bypasses, reduce_find_expressions,
    reduce_find_parameters, reduce_find_typedefs, reduce_find_references, reduce_find_comments;
reduce_editor reduce_hoist, reduce_bypass, reduce_to_constant, reduce_drop_parameter,
    reduce_expand_typedef, reduce_drop_reference, reduce_halve_comment;

/* How many references of the field reduce_find_references offers. */
size_t reduce_count_loose(const zot_object *object, unsigned field);
/* The line breaks of a comment; 0 for anything else. */
size_t reduce_count_breaks(const zot_object *object);
/* Puts the instruction `fresh`, which it takes, in the place of `old`, with its destinations. */
bool reduce_substitute(zot_object *old, zot_object *fresh);
/* Whether nothing takes the instruction's value. */
bool reduce_is_ignored(const zot_object *instruction);

#endif
