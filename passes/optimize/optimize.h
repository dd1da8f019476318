/* What the optimizers share: how they visit procedures, what may be computed ahead of time, and how
 * decided branches and dead code are taken out. */
#ifndef OPTIMIZE_OPTIMIZE_H
#define OPTIMIZE_OPTIMIZE_H

#include <passes/effects.h>
#include <passes/flow.h>
#include <suif/value.h>

/* optimizer.c */

/* The state of a run. */
typedef struct opt_program {
    bool has_excess_precision; /* reals may be computed wider than their types */
    bool uses_environment;     /* it may change the rounding mode, or test the exception flags */
} opt_program;

/* The work on one procedure, apart from those nested in it. */
typedef struct opt_job {
    suif_run *run;
    zot_object *file_set, *procedure;
    opt_program program;
    bool knows_pragmas; /* `program` takes the procedure's own pragmas into account */
    STY_VECTOR(struct opt_operation *) spares; /* for `fold` to use again */
} opt_job;

bool opt_begin(suif_run *run, zot_object *file_set);
/* The members that every optimizer's descriptor has. */
#define OPT_PASS                                                                   \
    .begin = opt_begin, .state_size = sizeof(opt_program), .is_thread_safe = true, \
    .is_local = true, .spares = suif_spare_directives
/* The properties that outlast the removal of code, and a change of operands to simpler ones. */
#define OPT_PRESERVED                                                                       \
    "no_c standard_suif no_phi all_cfg no_cfg no_statements no_instruction_lists laid_out " \
    "no_expression_trees single_return single_call single_assignment single_declarator"

/* Calls `work` on the procedure and on each in its `definitions`. Returns true. */
bool opt_optimize(suif_run *run, zot_object *procedure, void (*work)(opt_job *job));
/* Whether an operation on reals gives the same result wherever it stands, and does nothing else. */
bool opt_reals_are_plain(opt_job *job);
/* Whether the instruction computes with reals, in a program where they are not plain. It may then
 * be neither moved nor dropped. */
bool opt_is_delicate(opt_job *job, const zot_object *instruction);

extern const suif_pass opt_fold, opt_cse, opt_dce, opt_simplify_cfg;
extern const suif_pass opt_sccp, opt_copy_prop;

/* constants.c. Values are integers, pointers made from integers, and finite reals. */

enum { OPT_MAX_OPERANDS = 8 };

/* The value of a `load_constant_instruction`. False for any other, or one not to be folded. */
bool opt_value_of(opt_job *job, const zot_object *instruction, suif_value *value);
/* The one result of the instruction, given the values of all its operands in order. False if it has
 * another effect, or if its result is unknown, undefined or a matter of rounding mode. */
bool opt_evaluate(opt_job *job, const zot_object *instruction, const suif_value *operands,
                  size_t count, suif_value *result);
/* Tells 0.0 from -0.0. Types are not compared. */
bool opt_same_value(const suif_value *a, const suif_value *b);
/* A constant with no owner, of the unqualified type and with the position of `model`. */
zot_object *opt_make_constant(const zot_object *model, const suif_value *value);

/* edits.c */

static inline bool opt_is_list(const zot_object *cfo)
{
    return zot_id(cfo) == PYG_INSTRUCTION_LIST || zot_id(cfo) == PYG_STATEMENT_LIST;
}
/* The first statement or instruction of a list. NULL for any other code. */
static inline zot_object *opt_first_item(const zot_object *cfo)
{
    return zot_id(cfo) == PYG_INSTRUCTION_LIST ? pyg_instruction_list_instructions(cfo)
           : zot_id(cfo) == PYG_STATEMENT_LIST ? pyg_statement_list_statements(cfo)
                                               : NULL;
}
/* Whether the instruction stands by itself, so that only its destinations get its results. */
static inline bool opt_is_root(const zot_object *instruction)
{
    unsigned owner = zot_id(zot_owner(instruction));
    return owner == PYG_INSTRUCTION_LIST || owner == SUIF_EVAL;
}

/* Puts `fresh`, which has no owner or is part of `old`, in the place of the instruction `old`. It
 * gains the destinations and annotations of `old`, which is freed. Returns `fresh`. */
zot_object *opt_replace(zot_object *old, zot_object *fresh);
void opt_copy_position(const zot_object *from, zot_object *to);
/* Puts the annotations of `from` before those of `to`. */
void opt_move_annotes(zot_object *from, zot_object *to);
bool opt_has_meaningful_annote(const opt_job *job, const zot_object *object);
/* Whether the object has such an annotation, or something refers to it. */
bool opt_is_pinned(const opt_job *job, const zot_object *object);
/* Whether code that is never entered from its start may be freed: nothing outside jumps into it or
 * refers to a part of it, and it holds no pragma, nor anything of a class that promises nothing. */
bool opt_can_discard(const opt_job *job, const zot_object *code);
/* Whether the instruction itself must stay where it is, whatever its effects say: it is pinned or
 * delicate, or its class is unknown and it names a place in the code. */
bool opt_is_rooted(opt_job *job, const zot_object *instruction);
/* Whether the instruction may be freed if its value is not wanted. Costs its size. */
bool opt_can_drop(opt_job *job, const zot_object *instruction);

/* fold.c */

/* Does the work of `fold`, which ends with opt_decide_branches. */
void opt_fold_body(opt_job *job);

/* reads.c */

/* Whether the access is a `load_variable` that anything of the same value may replace. */
bool opt_is_plain_read(const opt_job *job, const suif_flow *flow, const suif_access *access);

/* branches.c */

/* The operand by which an `if`, loop, branch instruction or node picks a successor, or NULL. */
zot_object *opt_condition_of(const zot_object *decision);
/* Which successor it picks for that value of the operand, counted as in a suif_block. */
size_t opt_choice_of(const zot_object *decision, const suif_value *value);
/* Simplifies each decision in the body, of any form, whose operand is a constant, and removes the
 * arms, nodes and operands of phis that this cuts off. Linear, so call it once, after all edits. */
void opt_decide_branches(opt_job *job);

#endif
