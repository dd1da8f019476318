/* From the trees of a Fortran pattern to terms that describe the IR which the reader would make of
 * them. No name is resolved, so a term admits each thing that its text could mean. */
#ifndef FORTRAN_PATTERN_H
#define FORTRAN_PATTERN_H

#include "../syntax/syntax.h"

#include <passes/terms.h>
#include <suif/fortran.h>

typedef const suif_term *fq_term;

typedef struct fq_reader {
    zot_object *file_set;
    sty_pool *pool;
    const char *text;
    bool has_failed;
} fq_reader;

/* terms.c */

/* Reports the first error of a pattern. Returns a term, so that reading can go on. */
fq_term fq_error(fq_reader *q, const fs_node *node, const char *message);
fq_term fq_string(fq_reader *q, const char *text);
/* A field with a brick for each node of a list. */
fq_term fq_list_field(fq_reader *q, const char *name, const fs_node *first,
                      fq_term (*read)(fq_reader *q, const fs_node *node));
fq_term fq_hole(fq_reader *q, const fs_node *node);

/* expressions.c */

/* As the whole pattern. */
fq_term fq_expression(fq_reader *q, const fs_node *node);
/* As a part of something, where parentheses may be around it. NULL gives NULL. */
fq_term fq_operand(fq_reader *q, const fs_node *node);
/* The symbol for a node with a name or a hole's number. */
fq_term fq_symbol(fq_reader *q, const fs_node *node);
fq_term fq_label(fq_reader *q, const fs_node *node);
/* A call of a procedure or an intrinsic, for a node `a(b*)`. */
fq_term fq_call(fq_reader *q, const fs_node *node);

/* statements.c */

/* Reads the statement or construct at `*next`, and moves past it. */
fq_term fq_statement(fq_reader *q, const fs_node **next);

#endif
