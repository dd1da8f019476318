/* What the parts of instrument-loops share. */
#ifndef INSTRUMENT_INSTRUMENT_H
#define INSTRUMENT_INSTRUMENT_H

#include <passes/snippet.h>

/* Every name that the pass adds to a program starts so. */
#define INSTRUMENT_PREFIX "__suif_loop"

/* runtime.c */

/* Adds the timing code to the file, ahead of all else, unless the program has it. */
bool instrument_add_runtime(suif_run *run, zot_object *file);
/* Declares the counters of a loop in `procedure`, an item of a file, and gives their symbol or
 * NULL. If they can be local, they follow the statement `last`, and become it. `serial` tells the
 * procedure's loops apart. `outer` is the enclosing loop's, or NULL. */
zot_object *instrument_add_counters(suif_run *run, zot_object *procedure, zot_object **last,
                                    const zot_object *loop, size_t serial, zot_object *outer);

/* fortran.c */

/* The pass, for a definition of a Fortran file. */
bool instrument_fortran(suif_run *run, zot_object *procedure);
/* Once all are done: says so if their run-time has found no place. */
bool instrument_end_fortran(suif_run *run, zot_object *file_set);
/* Why nothing may be added to a Fortran procedure, or NULL. */
const char *instrument_fortran_obstacle(const zot_object *procedure);

/* fortran_runtime.c */

/* A Fortran name starts with a letter. */
#define INSTRUMENT_FORTRAN_PREFIX "suif_loop_"

/* Adds the timing code ahead of the main program. */
bool instrument_add_fortran_runtime(suif_run *run, zot_object *program);

/* directives.c */

typedef enum instrument_directive {
    INSTRUMENT_SERIAL,        /* no OpenMP or OpenACC directive */
    INSTRUMENT_PARALLEL,      /* other threads may run the statement */
    INSTRUMENT_PARALLEL_LOOP, /* other threads may run the iterations of the loop */
    INSTRUMENT_RIGID          /* a call or a variable more in it could be an error */
} instrument_directive;

instrument_directive instrument_directive_of(const zot_object *statement);
/* Whether it is a Fortran directive for threads that is only kept, so that its extent is unknown.
 */
bool instrument_is_unread_construct(const zot_object *annote);
/* Moves the pragmas that must open their block from one statement to a new first one. */
void instrument_move_opening_pragmas(zot_object *from, zot_object *to);

#endif
