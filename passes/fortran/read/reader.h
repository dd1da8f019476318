/* From statements to typed IR.
 *
 * A unit's specifications are gathered first, with those of the procedures that it contains; see
 * entities.h. Then its statements are read, and then theirs.
 *
 * A function that fails reports why, and gives false or NULL; one that is given NULL for an object
 * gives NULL in silence. Each takes the objects without an owner that it is given. The reader goes
 * on with the next statement, and the file is given up at the end. */
#ifndef FORTRAN_READER_H
#define FORTRAN_READER_H

#include "../modules/names.h"
#include "../syntax/syntax.h"

#include <passes/snippet.h>
#include <suif/build.h>

typedef struct fr_entity fr_entity; /* what specifications have said of a name so far */

/* A program unit, interface body or statement function; or a FORALL or implied DO, for its index.
 */
typedef struct fr_scope {
    struct fr_scope *outer; /* its host, if any; an interface body sees none of it */
    struct fr_scope *unit;  /* itself, unless it only holds indices */
    zot_object *owner;      /* a procedure definition, module or interface body */
    zot_object *table, *body;
    sty_map entities;           /* by name */
    sty_map imports;            /* an fm_binding by name */
    sty_map labels;             /* by number; see labels.c */
    zot_object *implicit[26];   /* the type for each letter, or NULL */
    bool is_settled, saves_all; /* the first: its specifications have ended */
    bool has_directives;
} fr_scope;

typedef struct fr_reader {
    suif_run *run;
    zot_context *context;
    zot_object *file_set, *file;
    sty_pool *pool; /* lasts as long as the reader */
    fr_scope *scope;
    fm_names names;
    zot_object *const *holes; /* of a snippet */
    size_t hole_count;
    zot_object *hole_keeper;
    const char *snippet, *snippet_file; /* its text, and the file that its positions name */
    sty_position snippet_place;
    size_t error_count;
    bool has_failed;
} fr_reader;

/* errors.c */

/* These give NULL. The second says that `feature` belongs to a later standard, such as "2003". */
void *fr_error(fr_reader *r, sty_position at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void *fr_refuse_later(fr_reader *r, sty_position at, const char *feature, const char *standard);
/* Gives the object, which may be NULL, the node's position. */
zot_object *fr_placed(zot_object *object, const fs_node *node);

/* units.c */

bool fr_read_units(fr_reader *r, const fs_source *source);

/* snippet.c */

/* As suif_parse_snippet. */
zot_object *fr_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                             const char *text, zot_object *const *holes);

/* scopes.c */

typedef enum fr_meaning_kind {
    FR_UNKNOWN,   /* no statement has named it */
    FR_UNDECIDED, /* a scalar with a type and no use so far: a variable, a function or an intrinsic
                   */
    FR_VARIABLE,  /* a dummy argument and a function's result too */
    FR_CONSTANT,
    FR_PROCEDURE, /* a procedure symbol, an interface symbol, or a dummy procedure */
    FR_INTRINSIC, /* declared so, or used so already */
    FR_GENERIC,
    FR_TYPE,
    FR_NAMELIST,
    FR_FAULTY /* it has been reported, as an ambiguous name is */
} fr_meaning_kind;

typedef struct fr_meaning {
    fr_meaning_kind kind;
    zot_object *entity; /* NULL for the first two kinds, unless a dummy; perhaps for an intrinsic */
    zot_object *type;   /* of a procedure's result as this scope has it; or NULL */
} fr_meaning;

/* What a name means here. A procedure that it gives has its interface complete. */
fr_meaning fr_look_up(fr_reader *r, const char *name, sty_position at);
/* These settle a name that is unknown or undecided. A dummy argument becomes a dummy procedure. */
zot_object *fr_settle_variable(fr_reader *r, const fs_node *name);
fr_meaning fr_settle_procedure(fr_reader *r, const fs_node *name, bool is_function);
void fr_settle_intrinsic(fr_reader *r, const fs_node *name);
/* Appends every generic symbol of that name that is in force, innermost first. */
void fr_list_generics(fr_reader *r, const char *name, zot_objects *into);
/* Opens a scope for indices in `table`, which the caller will give an owner. */
void fr_open_indices(fr_reader *r, zot_object *table);
/* A new variable there, with the type that the name has outside. */
zot_object *fr_add_index(fr_reader *r, const char *name, sty_position at);
void fr_close_scope(fr_reader *r);
/* Opens the scopes around a place in finished IR, for a snippet. */
bool fr_reopen_scopes(fr_reader *r, zot_object *where);

/* specifications.c */

bool fr_is_specification(fr_reader *r, const fs_node *statement);
/* Appends what the statement at `*next` gives to `list`, and moves past it or its block. */
bool fr_read_specification(fr_reader *r, const fs_node **next, zot_object *list);
zot_object *fr_read_type(fr_reader *r, const fs_node *type);
/* The statement for an ENTRY, whose names the unit has declared already. */
zot_object *fr_read_entry(fr_reader *r, const fs_node *statement);

/* use.c */

/* Binds the names of a module of the file set in the scope, and gives the statement. */
zot_object *fr_read_use(fr_reader *r, const fs_node *statement);

/* expressions.c */

/* A pointer or allocatable is dereferenced. */
zot_object *fr_expression(fr_reader *r, const fs_node *node);
/* Likewise, but one that is the whole expression is not. */
zot_object *fr_undereferenced(fr_reader *r, const fs_node *node);
/* A scalar of that category. */
zot_object *fr_scalar(fr_reader *r, const fs_node *node, suif_f_category category);
/* An implicit conversion of a scalar number or logical, if it needs one. */
zot_object *fr_convert(fr_reader *r, zot_object *value, zot_object *type);
/* A subscript, which may be a triplet. */
zot_object *fr_subscript(fr_reader *r, const fs_node *node);
/* `read_item` reads the items. Its index is a new variable if `is_scoped`. */
zot_object *fr_implied_do(fr_reader *r, const fs_node *node, bool is_scoped,
                          zot_object *(*read_item)(fr_reader *r, const fs_node *item));

/* calls.c: each gives an instruction. An assignment may be a defined one. */

zot_object *fr_call_statement(fr_reader *r, const fs_node *statement);
zot_object *fr_assignment(fr_reader *r, const fs_node *statement);
zot_object *fr_pointer_assignment(fr_reader *r, const fs_node *statement);

/* constants.c */

/* The value of a constant integer or logical scalar. False, with no report, if it is not known. */
bool fr_evaluate(fr_reader *r, const zot_object *instruction, int64_t *value);

/* intrinsics.c */

bool fr_is_intrinsic(const char *name);

/* statements.c */

/* Appends the executable part that starts at `first`, and ends before `end`, to `list`. DATA,
 * FORMAT and ENTRY may be among it. */
bool fr_read_statements(fr_reader *r, const fs_node *first, const fs_node *end, zot_object *list);

/* labels.c */

/* The symbol of a statement label of the unit, placed or not. */
zot_object *fr_label(fr_reader *r, uint32_t number, sty_position at);
/* At the end of a unit: reports labels that are used and not placed, or used as what they are not.
 */
bool fr_check_labels(fr_reader *r);

/* formats.c and data.c: each appends to `list`. */

bool fr_read_format(fr_reader *r, const fs_node *statement, zot_object *list);
bool fr_read_data(fr_reader *r, const fs_node *statement, zot_object *list);

/* comments.c */

/* Gives the object annotations for the comments; `at_end` puts them last inside it. */
void fr_add_comments(fr_reader *r, zot_object *object, const fs_comment *comments, bool at_end);

/* directives.c */

/* A directive among specifications, on a `mark_instruction` of its own; and the same among units.
 * Its names are bound later, by the second function, when the unit's specifications have ended. */
bool fr_read_lone_directive(fr_reader *r, const fs_node *directive, zot_object *list);
bool fr_bind_directives(fr_reader *r, zot_object *list);

#endif
