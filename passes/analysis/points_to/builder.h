/* Turning code into constraints, in one walk whose order does not matter: the flow of tracked
 * variables comes from their chains. A new language is one more pt_dialect. */
#ifndef POINTS_TO_BUILDER_H
#define POINTS_TO_BUILDER_H

#include "constraints.h"

#include <passes/chains.h>

typedef struct pt_variable {
    pt_node every_value; /* of all its versions; made on demand, as is the next */
    pt_node stray_value; /* of writes whose version is not known */
    uint32_t restricted; /* its bit in a basis, or 0 */
} pt_variable;

typedef struct pt_builder {
    pt_program *program;
    pt_procedure *procedure;
    const suif_flow *flow; /* NULL among the initializers of the files */
    const suif_chains *chains;
    pt_node first_version;
    pt_variable *variables;
    sty_map addresses; /* nodes, by symbol */
    uint32_t restricted_count;
    bool shares_locals;    /* with nested procedures */
    const sty_map *shared; /* which of them, or NULL for all */
} pt_builder;

/* Either a tracked variable or a part of one, or else bytes at an address. */
typedef struct pt_place {
    const zot_object *variable;
    pt_node address;
    const zot_object *type; /* NULL if not known */
} pt_place;

typedef struct pt_dialect {
    /* Adds the code, or an annotation that affects meaning, and sets its value. False to decline.
     */
    bool (*add)(pt_builder *b, const zot_object *code, pt_node *value);
    /* The rest may be NULL. This finds a symbol that is no object of its own. False to decline. */
    bool (*find_address)(pt_builder *b, const zot_object *symbol, pt_node *address);
    /* Stores a value block of its own member by member. False to decline. */
    bool (*initialize)(pt_builder *b, pt_node address, const zot_object *block);
    /* The text of a literal that the instruction points to, or NULL. */
    const char *(*text_at)(const zot_object *pointer);
} pt_dialect;

extern const pt_dialect pt_c, pt_fortran;
/* Ended by NULL. */
extern const pt_dialect *const pt_dialects[];

/* builder.c: values */

pt_node pt_new_node(pt_builder *b);
void pt_copy(pt_builder *b, pt_node to, pt_node from);
pt_node pt_join(pt_builder *b, pt_node first, pt_node second);
pt_node pt_shifted(pt_builder *b, pt_node address, pt_shift shift);
/* What arithmetic on the two numbers may give. */
pt_node pt_mix(pt_builder *b, pt_node first, pt_node second);
/* The pointer, moved by any number of what its type points to. */
pt_node pt_moved(pt_builder *b, pt_node pointer, const zot_object *type);
pt_node pt_field_address(pt_builder *b, pt_node group, const zot_object *field);
/* The address of any element of an array that is the field, or is inside it. */
pt_node pt_element_address(pt_builder *b, pt_node array, const zot_object *type,
                           const zot_object *field);
pt_node pt_address_of_object(pt_builder *b, uint32_t object);
pt_node pt_address_of_symbol(pt_builder *b, const zot_object *symbol);
pt_node pt_address_of_new(pt_builder *b, pt_object_kind kind, const zot_object *source);
void pt_escape(pt_builder *b, pt_node value);
/* These two record no effect. A size is in bytes, or -1. */
pt_node pt_load(pt_builder *b, pt_node address, int64_t size);
void pt_store(pt_builder *b, pt_node address, int64_t size, pt_node value);
/* Copies a value of the type a word at a time, which keeps its members apart. */
void pt_copy_between(pt_builder *b, pt_node to, pt_node from, const zot_object *type);
void pt_add_effect(pt_builder *b, const zot_object *where, pt_effect_kind kind, uint32_t number);

/* variables.c */

void pt_begin_variables(pt_builder *b, sty_pool *scratch);
void pt_end_variables(pt_builder *b);
pt_place pt_place_of_variable(pt_builder *b, const zot_object *symbol);
/* `where` is the object at which the flow has the access. */
pt_node pt_read(pt_builder *b, const zot_object *where, pt_place place);
void pt_write(pt_builder *b, const zot_object *where, pt_place place, pt_node value);
/* For a write that the flow does not show, or shows more than once. */
void pt_write_anytime(pt_builder *b, const zot_object *where, pt_place place, pt_node value);
/* Honours the variable's `restrict`, if it has one, in the writes that are added from now on. */
void pt_trust_restrict(pt_builder *b, const zot_object *symbol);
/* A copy of the address that is apart from all that is not based on it. */
pt_node pt_restricted(pt_builder *b, pt_node address);
/* Remembers the place, for suif_places_of. */
void pt_note_access(pt_builder *b, const zot_object *access, pt_place place);

/* standard.c */

/* Any object, or NULL. A statement has the value of its last expression. */
pt_node pt_visit(pt_builder *b, const zot_object *code);
/* Visits the parts that are evaluated, and joins their values. */
pt_node pt_visit_parts(pt_builder *b, const zot_object *code);

void pt_visit_for(pt_builder *b, const zot_object *loop);
/* Stores a value block, and records no effect. */
void pt_initialize(pt_builder *b, pt_node address, const zot_object *block);

/* c_initializers.c */

bool pt_c_initialize(pt_builder *b, pt_node address, const zot_object *block);

/* calls.c */

/* Gives the result. The arguments must last as the program does. */
pt_node pt_call(pt_builder *b, const zot_object *where, pt_node callee, suif_numbers arguments);
pt_node pt_add_call(pt_builder *b, const zot_object *instruction);
/* Of a procedure that takes the one argument. */
void pt_add_implied_call(pt_builder *b, const zot_object *where, const zot_object *symbol,
                         pt_node argument);
/* `arguments` is the first of a list of instructions. */
pt_node pt_add_routine(pt_builder *b, const zot_object *where, const pt_routine *routine,
                       zot_object *arguments);
/* Code that may do anything with the value, and with all that has escaped. */
pt_node pt_add_opaque(pt_builder *b, const zot_object *where, pt_node value, unsigned conduct);
/* A use of a list of variable arguments. Those have all escaped. */
pt_node pt_add_list_use(pt_builder *b, const zot_object *where, pt_node list);
/* Makes the effects from `first_effect` on the summary of `where`. */
void pt_note_site(pt_builder *b, const zot_object *where, size_t first_effect);

#endif
