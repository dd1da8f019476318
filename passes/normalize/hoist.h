/* Hoisting: chosen subexpressions move to statements of their own, before the one they were in.
 *
 *     if (a && f(g(x)))      becomes      int tmp = a != 0;
 *                                         if (tmp) { int tmp1 = g(x); tmp = f(tmp1) != 0; }
 *                                         if (tmp)
 */
#ifndef NORMALIZE_HOIST_H
#define NORMALIZE_HOIST_H

#include "editor.h"

typedef struct normalize_policy {
    /* Leaves in `parts`, which are a step's from normalize_parts, those that must move. It may be
     * asked about a step several times. */
    void (*choose)(void *data, zot_objects *parts);
    /* If given, it takes each chosen call, and emits code that does the call's work and leaves the
     * result in `variable`, unless that is NULL. */
    void (*expand)(void *data, normalize_place *place, zot_object *call, zot_object *variable);
    /* Told of a chosen part that must stay. Without it the pass calls suif_skip. */
    void (*refuse)(void *data, const zot_object *part, const char *reason);
    void *data;
} normalize_policy;

/* Works on the procedure and those nested in it. False on an error. */
bool normalize_hoist(suif_run *run, zot_object *procedure, const normalize_policy *policy);

/* Gives each declarator a declaration. They follow the given one, which keeps the first. */
void normalize_split_declaration(zot_object *declaration);
/* `for (START; ...)` becomes `{ START; for (; ...) }`. Returns the list that holds the two. */
zot_object *normalize_lift_start(zot_object *loop);

/* The rest is shared by the files of the hoister. */

enum {
    NORMALIZE_CHOSEN = 1,
    NORMALIZE_HOT = 2,     /* it is chosen, or evaluates something that is */
    NORMALIZE_WRITTEN = 4, /* a variable that the step assigns, other than last of all */
    NORMALIZE_NAMED = 8,   /* it moves though it is not chosen, so that its value lasts */
    NORMALIZE_FRAGILE = 16 /* it makes an object that lives until the end of the block */
};

typedef struct normalize_job {
    normalize_editor editor;
    const normalize_policy *policy;
    zot_objects parts, chosen; /* of the current step */
    sty_map marks;             /* from a part to those flags */
    bool has_calls;            /* in the step */
    bool has_blocks; /* a statement expression or initializer list lets it assign a name twice */
    bool is_ordered; /* its operands must be evaluated from left to right */
} normalize_job;

/* Fills in `parts` and `chosen`. False if nothing in the step must move. */
bool normalize_choose(normalize_job *job, const zot_object *step);
/* Then fills in the rest. */
void normalize_mark(normalize_job *job);
/* Why what is marked cannot move, or NULL. */
const char *normalize_obstacle(const normalize_job *job);
bool normalize_mentions_itself(const zot_object *declarator);
bool normalize_is_marked(const normalize_job *job, const zot_object *part, unsigned flag);
/* The lvalue of an assignment of C. */
zot_object *normalize_target(const zot_object *update);
/* Hoists from the operands of the object, which stays where it is. */
void normalize_reduce_operands(normalize_job *job, normalize_place *place, zot_object *object);
/* Takes an instruction, and evaluates it at the place into the variable, which may be NULL. */
void normalize_deliver(normalize_job *job, normalize_place *place, zot_object *instruction,
                       zot_object *variable);
/* Takes an assignment of C with nothing left to hoist, makes it at the place, and returns an
 * instruction that gives its value. */
zot_object *normalize_reduce_update(normalize_job *job, normalize_place *place, zot_object *update);
/* The same for an instruction with destinations. */
zot_object *normalize_reduce_destinations(normalize_job *job, normalize_place *place,
                                          zot_object *instruction);
/* Puts what `change` makes of an operand, which it takes, in that operand's place. */
void normalize_exchange(normalize_job *job, normalize_place *place, zot_object *operand,
                        zot_object *(*change)(normalize_job *, normalize_place *, zot_object *));
/* Takes an instruction, and returns one that gives its present value whatever happens later. */
zot_object *normalize_freeze(normalize_job *job, normalize_place *place, zot_object *value);

#endif
