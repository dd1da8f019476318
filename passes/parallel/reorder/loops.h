/* What both passes ask of a loop. A function that takes `why` appends a reason if it says no. */
#ifndef REORDER_LOOPS_H
#define REORDER_LOOPS_H

#include <passes/dependence.h>
#include <sty/map.h>

/* Those of the properties that neither pass disturbs. */
#define REORDER_PRESERVES                                                                    \
    "no_cfg all_cfg no_instruction_lists no_statements no_phi no_c standard_suif no_openmp " \
    "single_return laid_out"

/* Calls `visit` on each loop statement, outer ones first. It skips those of procedures with
 * directives, and says so. */
void reorder_each_loop(suif_run *run, suif_study *study,
                       void (*visit)(void *data, const suif_part *loop), void *data);

/* The part of a statement of a list; for a loop, that which holds its header too. */
const suif_part *reorder_statement_part(const suif_model *model, const zot_object *statement);
/* Whether the loop is counted, runs to its end, does nothing whose time matters, and has a header
 * that only sets its index and either gives the same limits if it is run again or is Fortran's. */
bool reorder_is_regular(suif_run *run, const suif_part *loop, sty_ion *why);
/* Whether nothing in `around` changes what the header of `loop` reads. */
bool reorder_has_fixed_header(suif_run *run, const suif_part *loop, const suif_part *around,
                              sty_ion *why);

/* The tracked variable that a reference touches or a counted loop sets, or NULL. */
zot_object *reorder_variable_of(const suif_part *part);
/* Whether the part is a write, or a counted loop. */
bool reorder_writes(const suif_part *part);
bool reorder_is_live_in_body(const suif_part *loop, const zot_object *variable);
bool reorder_is_live_after(const suif_part *loop, const zot_object *variable);

/* As in "the flow dependence from `a[i]` at line 3 to `a[i - 1]` at line 4". */
void reorder_describe_edge(suif_run *run, const suif_dependence *edge, sty_ion *out);

/* fortran.c. Each of these takes code of any language. */

/* Whether it is a DO that may change what its limits read, which it evaluates only once. */
bool reorder_must_save_limits(suif_run *run, const suif_part *loop);
/* Computes them into new variables before the loop. */
bool reorder_save_limits(suif_run *run, zot_object *loop);
/* Whether the statement is the label that ends a DO, or the CONTINUE that bears it. */
bool reorder_is_terminator(const zot_object *statement);
/* Gives a DO an END DO. Nothing may jump to its terminal label. */
void reorder_drop_terminator(zot_object *loop);
/* Takes its name from a construct, as only one copy may have it. */
void reorder_drop_name(zot_object *construct);

bool reorder_register_distribute(suif_session *session);
bool reorder_register_interchange(suif_session *session);

#endif
