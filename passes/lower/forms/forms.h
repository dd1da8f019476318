/* What the passes on the forms of code share. */
#ifndef FORMS_FORMS_H
#define FORMS_FORMS_H

#include <passes/forms.h>
#include <passes/property.h>
#include <pyg/scope.h>
#include <sty/map.h>
#include <suif/build.h>
#include <suif/c_classes.h>
#include <zot/walk.h>

/* The work on one procedure. */
typedef struct fm_job {
    suif_run *run;
    zot_context *context;
    zot_object *file_set;
    zot_object *procedure;
    zot_objects addressed; /* the labels whose address is taken */
    sty_map placed;        /* the labels that a `label_location_instruction` placed at the start */
    unsigned temporaries, labels; /* how many were named */
} fm_job;

/* job.c */

/* Does the work on the procedure and on those nested in it. */
bool fm_each_procedure(suif_run *run, zot_object *procedure, void (*work)(fm_job *job));

/* fixed.c: what no conversion takes apart. */

bool fm_is_control(const zot_object *instruction);
/* Whether the statement must stay a statement. */
bool fm_is_fixed(const zot_object *statement);
/* Whether the class of the `cfo`, and of each of its nodes, is known. */
bool fm_is_known_form(const zot_object *cfo);
/* Whether the list holds fixed statements, and beside them only lone instructions. */
bool fm_is_flat_list(const zot_object *list);
/* Whether it is an address that means more where it is used than it would in a temporary: that of
 * a bit-field, or of a part of a union, of a packed group or of something volatile. So is
 * `__builtin_va_arg_pack()`. */
bool fm_is_bound_operand(const zot_object *operand);
/* Whether the instruction's operands are not simply values that it computes first. */
bool fm_hides_operands(const zot_object *instruction);
/* Whether the tree has an inner value that no temporary can hold. */
bool fm_is_indivisible(const zot_object *root);
bool fm_short_circuits(const zot_object *instruction);
/* Whether its value is 0 or 1. */
bool fm_is_truth(const zot_object *instruction);
/* A variable, constant or address of a symbol, with no destination. */
bool fm_is_leaf(const zot_object *instruction);

/* pieces.c: small pieces of code. Each function takes the code that it is given. */

zot_object *fm_new_label(fm_job *job, zot_object *table, const char *stem);
zot_object *fm_new_temporary(fm_job *job, zot_object *table, zot_object *type);
/* The type of a comparison. */
zot_object *fm_truth_type(const fm_job *job);
/* `variable = value`, as an instruction. */
zot_object *fm_assign(zot_object *variable, zot_object *value);
/* A condition that holds just when this one does not. */
zot_object *fm_negate(const fm_job *job, zot_object *condition);
/* Whether the condition is an integer constant, and then whether it holds. */
bool fm_is_decided(const zot_object *condition, bool *holds);
/* Empties an `eval_statement` into instructions that do the same one after another. */
void fm_split_eval(fm_job *job, zot_object *table, zot_object *eval, zot_objects *into);
/* The first element of a list of either form, and the instruction that an element just wraps. */
zot_object *fm_first(const zot_object *list);
zot_object *fm_core(const zot_object *element);
/* The instruction as a statement, which gets its annotations. A statement is returned as it is. */
zot_object *fm_as_statement(zot_object *code);
/* Appends to a list of either form, and returns the element. */
zot_object *fm_append(zot_object *list, zot_object *code);
/* The object's own position, which costs no climb. */
sty_position fm_position(const zot_object *code);
/* Gives `code` the position, unless it has one. Returns it. */
zot_object *fm_at(sty_position where, zot_object *code);
/* Puts the annotations of `from` before those of `to`. */
void fm_move_notes(zot_object *from, zot_object *to);
/* Turns `while (1)` that starts or ends with a test and `break` into a loop on that test. Returns
 * the loop that takes its place. */
zot_object *fm_shape_loop(const fm_job *job, zot_object *loop);

/* convert.c: replaces a graph by one whose nodes are basic blocks. */
void fm_rebuild_cfg(fm_job *job, zot_object *cfg);
/* flatten.c */
bool fm_flatten(suif_run *run, zot_object *procedure);
/* properties.c */
bool fm_register_properties(suif_session *session);

#endif
