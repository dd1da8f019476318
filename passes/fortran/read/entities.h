/* Units and the names that they declare.
 *
 * Fortran lets the facts about a name come in almost any order, so specifications are read twice.
 * The first reading only gathers, for each name, the nodes that speak of it. A name is completed,
 * which gives it its type and symbol, when something first needs it. The second reading makes the
 * statements. */
#ifndef FORTRAN_ENTITIES_H
#define FORTRAN_ENTITIES_H

#include "reader.h"

#define FR_ATTRIBUTE(name) (1U << SUIF_F_DECLARATION_ATTRIBUTES_##name)
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define FR_EACH_NODE(node, first) for (const fs_node *node = (first); (node); (node) = (node)->next)
// NOLINTEND(bugprone-macro-parentheses)

typedef enum fr_progress { FR_GATHERED, FR_COMPLETING, FR_COMPLETE } fr_progress;

typedef struct fr_unit fr_unit;

/* An item of a list in the reader's pool. */
typedef struct fr_link {
    void *item;
    struct fr_link *next;
} fr_link;

struct fr_entity {
    const char *name;
    const fs_node *mention; /* the first; NULL if it comes from finished IR */
    fr_unit *unit;
    fr_entity *next; /* in its unit, in order */
    fr_meaning_kind kind;
    fr_progress progress;

    const fs_node *specifier, *length, *shape, *value;
    const fs_node *statement; /* that opens a derived type, or defines a statement function */
    uint32_t attributes;
    bool is_dummy, is_result, is_in_common;
    fr_unit *definer;  /* a contained procedure or an interface body */
    fr_entity *result; /* of a function that is defined here */
    fr_link *specifics, *declarators;

    zot_object *symbol;    /* or a derived type */
    zot_object *interface; /* the symbol that an interface body gives it */
    zot_object *type;      /* of a procedure, its result's */

    /* EQUIVALENCE joins entities in a ring. Offsets are in bytes, from any one place. */
    fr_entity *ring;
    int64_t offset;
    bool is_placed;
};

struct fr_unit {
    fr_scope scope;
    const fs_node *header; /* NULL if there is none */
    /* Its own statements run from `first` to `end`, which is CONTAINS or `last`, its END. */
    const fs_node *first, *executable, *end, *last;
    fr_unit *inner, *interfaces, *next; /* its contained procedures and interface bodies */
    fr_entity *entities, **tail;
    sty_map generics;
    sty_map made; /* by node: types, and statements that the first reading had to make */
    const fs_node *implicit[26]; /* for each letter, the type that its own IMPLICIT gives */
    bool has_no_implicit, is_interface, has_data;
    bool lacks_module;    /* a USE has failed, so it is not read further */
    bool has_header;      /* it is complete, or being completed */
    bool is_in_pointer;   /* the type of a pointer component is being read */
    unsigned open_bounds; /* how many specification expressions are being read */
};

static inline fr_unit *fr_unit_at(const fr_reader *r)
{
    return (fr_unit *)r->scope->unit;
}

/* units.c */

/* A unit in the current scope, with no name and nothing read. */
fr_unit *fr_new_unit(fr_reader *r, zot_object *owner, zot_object *table, zot_object *body);
/* Finds the parts of the unit whose first statement is given. False if it has no END. */
bool fr_find_parts(fr_reader *r, fr_unit *unit, const fs_node *start);
/* Checks the END statement of a unit, a derived type or an interface. */
bool fr_check_end(fr_reader *r, const fs_node *end, fs_kind kind, const char *name);
/* The block for its statics and contained procedures, which is added if there is none. */
zot_object *fr_definitions_of(const fr_unit *unit);
void fr_release_unit(fr_unit *unit);

/* headers.c */

/* The external procedure of that name, which is added if there is none. */
zot_object *fr_external(fr_reader *r, const fs_node *name);
/* A procedure type with arguments unknown, and a result that any unit may refer to, or none. */
zot_object *fr_procedure_type(fr_reader *r, zot_object *result);
/* The type with no expression in it. */
zot_object *fr_plain_type(fr_reader *r, zot_object *type);
/* Declares, in the current scope, the dummies, results and names that the unit's first statement
 * and its ENTRY statements give. */
void fr_declare_header(fr_reader *r, fr_unit *unit, zot_object *symbol);
/* Completes the dummies and the result, which is what a call needs. */
void fr_complete_header(fr_reader *r, fr_unit *unit);

/* entities.c */

void fr_push_link(fr_reader *r, fr_link **list, void *item);
/* A new entity of the current unit, in `map`. */
fr_entity *fr_new_entity(fr_reader *r, sty_map *map, const fs_node *name, fr_meaning_kind kind);
/* The current unit's entity, which is added if there is none. NULL if USE brings the name. */
fr_entity *fr_declare(fr_reader *r, const fs_node *name);
/* Says what an undecided entity is. False if it is something else already. */
bool fr_decide(fr_reader *r, fr_entity *entity, fr_meaning_kind kind, sty_position at);
/* Gives a new symbol or type the node's name and position, and enters it in the table. */
zot_object *fr_enter(zot_object *table, zot_object *sto, const fs_node *name);
void fr_complete(fr_reader *r, fr_entity *entity);
/* Reads the value of a constant, or the first value of a variable or component. */
void fr_read_value(fr_reader *r, fr_entity *entity);
/* At the end of the current unit: what is undecided is a variable. */
void fr_finish_entities(fr_reader *r);

/* scopes.c */

/* The entity that the name leads to, not completed, leaving generics aside. With NULL, `imported`
 * has what USE brings, if anything. */
fr_entity *fr_find_specific(fr_reader *r, const char *name, const fm_binding **imported);
fr_meaning_kind fr_kind_of(const zot_object *sto);
void fr_report_untyped(fr_reader *r, const fs_node *name);
/* Refuses an intrinsic function that only later standards have; false if the name is not one. */
bool fr_refuse_later_intrinsic(fr_reader *r, const fs_node *name);
/* Lets a finished symbol or type be found by its name in the current scope. */
void fr_bind_symbol(fr_reader *r, zot_object *sto, zot_object *result);
/* The scalar type that a name has here, for an index or the dummy of a statement function. */
zot_object *fr_type_of_name(fr_reader *r, const fs_node *name, bool *is_implicit);

/* gathering.c */

/* Binds the names that the USE statements of the current unit bring. */
void fr_bind_imports(fr_reader *r);
/* The first reading of the current unit. */
void fr_gather(fr_reader *r);
/* That of one statement or block, in a unit that has been read. */
void fr_gather_one(fr_reader *r, const fs_node *statement);
bool fr_is_access_statement(const fs_node *statement);
/* Records what a declaration says of one of its entities. */
bool fr_gather_entity(fr_reader *r, fr_entity *entity, const fs_node *statement,
                      const fs_node *item);
/* The END of an interface or a derived type, or NULL. Any other statement is its own. */
const fs_node *fr_end_of_block(const fs_node *statement);

/* specifications.c */

/* The second reading of the current unit. */
void fr_read_specifications(fr_reader *r);
/* A declaration with no declarators yet. */
zot_object *fr_start_declaration(fr_reader *r, const fs_node *statement);
/* One with no subject yet. */
zot_object *fr_new_declarator(fr_reader *r, const fs_node *item);
/* Records PUBLIC or PRIVATE, if the attributes have one. */
bool fr_give_access(zot_object *sto, const fs_node *attributes);

/* declared_types.c */

/* The type that IMPLICIT gives a name in the current scope, or NULL. */
zot_object *fr_implicit_type(fr_reader *r, const char *name);
/* The whole type of an entity. NULL in silence if it has neither a declared nor an implicit one. */
zot_object *fr_declared_type(fr_reader *r, fr_entity *entity);

/* derived_types.c and interfaces.c */

void fr_gather_derived_type(fr_reader *r, const fs_node *statement);
void fr_complete_derived_type(fr_reader *r, fr_entity *entity);
void fr_gather_interface(fr_reader *r, const fs_node *statement);
void fr_finish_interface(fr_reader *r, const fs_node *statement);

/* statement_functions.c */

bool fr_is_statement_function(fr_reader *r, const fs_node *statement);
zot_object *fr_read_statement_function(fr_reader *r, const fs_node *statement);

/* storage.c */

/* The symbol of a COMMON block, named as `/name/`. */
zot_object *fr_common_block(fr_reader *r, const fs_node *name);
/* Lays out what the COMMON and EQUIVALENCE statements from `first` on name. */
void fr_lay_out_storage(fr_reader *r, const zot_object *first);
/* Gives a definition to each variable of the current unit that outlives a call. */
void fr_define_statics(fr_reader *r);
/* The name with which a designator starts, or NULL. */
const fs_node *fr_root_name(const fs_node *designator);

#endif
