/* The parts of outline-loops and of suif_outline. "The loop" is whatever statement moves. */
#ifndef NORMALIZE_LOOPS_OUTLINE_H
#define NORMALIZE_LOOPS_OUTLINE_H

#include "survey.h"

/* How a variable of the old procedure reaches the new one. */
typedef enum outline_passing {
    OUTLINE_PRIVATE, /* no value goes in or out */
    OUTLINE_INPUT,   /* by value */
    OUTLINE_OUTPUT,  /* copied in and out through a pointer */
    OUTLINE_SHARED   /* used in place through a pointer */
} outline_passing;

typedef struct outline_capture {
    zot_object *variable;
    outline_passing passing;
} outline_capture;

/* What a loop needs of the procedure around it, in the order of first mention. */
typedef struct outline_plan {
    zot_object *procedure, *statement;
    bool is_concurrent; /* several threads may run it at once */
    sty_map inside;     /* the loop's own symbols and types, and the labels that it places */
    STY_VECTOR(outline_capture) captures;
    zot_objects statics;       /* the definitions of its static locals */
    zot_objects thread_locals; /* from outside it, which must move to the file */
    zot_objects labels;        /* that it places, from tables outside it */
    zot_objects exits;         /* the labels outside that it jumps to */
    zot_objects returns;       /* its return instructions */
    zot_objects fixed_types;   /* local types and enumerators, which must move to the file */
    zot_objects varying_types; /* variably modified ones, each after its parts */
} outline_plan;

/* outline_plan.c */

/* Why no loop of the procedure can be outlined, or NULL. */
const char *outline_check_procedure(const zot_object *procedure);
/* Fills in a plan of which the first three members are set. Returns why not, or NULL. */
const char *outline_make_plan(const loops_survey *survey, outline_plan *plan);
void outline_release_plan(outline_plan *plan);

/* outline_scope.c */

/* Moves the plan's fixed types and thread-local variables to the file, and adds them to `moved`. */
void outline_move_to_file(const outline_plan *plan, sty_map *moved);
/* Removes the declarations of what has moved, and `register` from all others. */
void outline_mend_declarations(zot_object *procedure, const sty_map *moved);

/* outline_build.c */

/* Returns the call of the new procedure, or NULL on an error. */
zot_object *outline_build(const outline_plan *plan, const char *name);

#endif
