/* What the files that read executable statements share. The parser gives a flat list, and the
 * constructs are nested here, by descent. */
#ifndef FORTRAN_STATEMENTS_H
#define FORTRAN_STATEMENTS_H

#include "reader.h"

typedef struct fr_loop {
    const fs_node *header;
    zot_object *break_label, *continue_label; /* made by the first EXIT and CYCLE */
    struct fr_loop *outer;
} fr_loop;

typedef struct fr_walk {
    fr_reader *r;
    const fs_node *next, *end;
    fr_loop *loop;
    fs_kind mask;        /* FS_WHERE or FS_FORALL within one, and otherwise FS_END */
    uint32_t last_label; /* of the last statement that was passed */
    bool is_lost;        /* the nesting is wrong, which has been reported */
} fr_walk;

/* statements.c */

/* Moves past the next statement, and gives it. */
const fs_node *fr_advance(fr_walk *w);
/* The next statement if it is of that kind, or NULL. */
const fs_node *fr_peek(const fr_walk *w, fs_kind kind);
/* A list of the statements up to one that ends a block, or through the one labelled `terminal`. It
 * has the comments before a statement that ends it. */
zot_object *fr_read_block(fr_walk *w, uint32_t terminal);
/* A list of the one statement of a logical IF, a WHERE or a FORALL. */
zot_object *fr_read_single(fr_walk *w, const fs_node *statement);
/* Moves past the END of the construct that `header` opens, and gives it. */
const fs_node *fr_close_construct(fr_walk *w, const fs_node *header);
/* Whether an ELSE, CASE or END has no name, or that of its construct. */
bool fr_check_construct_name(fr_reader *r, const fs_node *part, const fs_node *header);

/* constructs.c and loops.c: each is given the statement that was just passed. */

zot_object *fr_read_if(fr_walk *w, const fs_node *header);
zot_object *fr_read_select(fr_walk *w, const fs_node *header);
zot_object *fr_read_where(fr_walk *w, const fs_node *header);
zot_object *fr_read_forall(fr_walk *w, const fs_node *header);
zot_object *fr_read_do(fr_walk *w, const fs_node *header);
/* EXIT or CYCLE. */
zot_object *fr_read_loop_jump(fr_walk *w, const fs_node *statement);
/* Whether the target of an assignment is not the index of a loop around it. */
bool fr_spares_indices(const fr_walk *w, const fs_node *target);

/* labels.c */

typedef enum fr_label_role {
    FR_LABEL_CODE = 1,
    FR_LABEL_FORMAT = 2,
    FR_LABEL_PART = 4 /* of an ELSE or a CASE, which nothing may name */
} fr_label_role;

/* As fr_label, for a use that takes any of a set of roles. */
zot_object *fr_label_for(fr_reader *r, uint32_t number, sty_position at, unsigned roles);
/* The symbol of the statement's label, which gets its role. */
zot_object *fr_define_label(fr_reader *r, const fs_node *statement, fr_label_role role);
/* Appends the place of the statement's label, if it has one, and gives that. */
zot_object *fr_place_label(fr_reader *r, const fs_node *statement, zot_object *list);
/* A `fortran_label_argument` for a label or an integer. */
zot_object *fr_label_operand(fr_reader *r, const fs_node *node, unsigned roles);
zot_object *fr_make_jump(fr_reader *r, zot_object *label, const fs_node *statement);
zot_object *fr_read_branch(fr_reader *r, const fs_node *statement);

/* actions.c and io_specifiers.c */

zot_object *fr_read_action(fr_reader *r, const fs_node *statement);
bool fr_read_specifiers(fr_reader *r, const fs_node *statement, zot_object *action);

/* comments.c */

/* As fr_add_comments, for only those beside the statement, or only those before it. */
void fr_add_some_comments(fr_reader *r, zot_object *object, const fs_comment *comments,
                          bool is_beside);

/* directives.c */

/* Gives the lone directives in a list, at any depth, their names and their statements. */
bool fr_apply_directives(fr_reader *r, zot_object *list);

#endif
