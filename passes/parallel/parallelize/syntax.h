/* Assignments and loop headers, however a language writes them. A new language is one more
 * par_dialect, in a file of its own and in the list of syntax.c. */
#ifndef PARALLELIZE_SYNTAX_H
#define PARALLELIZE_SYNTAX_H

#include "plan.h"

/* One of `variable`, `lvalue` and `address` says where the value goes. */
typedef struct par_assignment {
    zot_object *code;
    zot_object *variable;
    zot_object *lvalue; /* an instruction that would read the place */
    zot_object *address;
    const zot_object *type; /* of the place, bare */
    zot_object *value;      /* NULL for an increment */
    /* The class of an operation that combines the old value with `value`, and its type; or 0. */
    unsigned operation;
    const zot_object *operation_type;
} par_assignment;

/* Each function declines the classes of other dialects. All but the first two may be NULL. */
typedef struct par_dialect {
    bool (*match_assignment)(zot_object *code, par_assignment *found);
    /* For an element, what reads the array or pointer that it is taken from, with the subscript. */
    zot_object *(*match_element)(zot_object *lvalue, zot_object **subscript);
    /* For a member of a group that is reached without a pointer, what reads the group. */
    zot_object *(*match_member)(const zot_object *lvalue, const zot_object **field);
    /* For a call that gives the least or the greatest of its two arguments. */
    par_operator (*match_extreme)(const zot_object *call);
    /* For an operation that folds a list of operands by a reduction's operator. */
    par_operator (*match_fold)(const zot_object *value, const zot_object **operands);
    /* Whether OpenMP accepts the form of the header. */
    bool (*is_canonical)(const zot_object *loop, const suif_counter *counter);
    /* Detaches what the loop runs before its first test, and its symbols. Each may be NULL. */
    bool (*take_start)(zot_object *loop, zot_object **start, zot_object **symbols);
    /* The array type that a parameter was declared with, though it is a pointer. */
    const zot_object *(*declared_array)(const zot_object *parameter);
} par_dialect;

extern const par_dialect par_c, par_fortran;

/* These ask Standard SUIF and then each dialect. */
bool par_match_assignment(zot_object *code, par_assignment *found);
zot_object *par_match_element(zot_object *lvalue, zot_object **subscript);
zot_object *par_match_member(const zot_object *lvalue, const zot_object **field);
par_operator par_match_extreme(const zot_object *call);
par_operator par_match_fold(const zot_object *value, const zot_object **operands);
bool par_is_canonical(const zot_object *loop, const suif_counter *counter);
void par_take_start(zot_object *loop, zot_object **start, zot_object **symbols);
const zot_object *par_declared_array(const zot_object *parameter);

/* The variable that the instruction reads, or NULL. */
zot_object *par_variable_read_by(const zot_object *instruction);

/* updates.c */

/* A statement that folds a value into a place, and uses the old value for nothing else. */
typedef struct par_update {
    par_assignment assignment;
    par_operator reduction;
    const zot_object *reads[2]; /* of the place, apart from the assignment's own */
    const zot_object *skipped;  /* what the old value may keep from being evaluated, or NULL */
} par_update;

/* Finds the update of whose place `access` is a read or the write. */
bool par_find_update(const suif_model *model, zot_object *access, par_update *found);

#endif
