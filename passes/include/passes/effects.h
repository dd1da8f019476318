/* What running a piece of code may do, judged by the semantic properties of its classes. */
#ifndef SUIF_EFFECTS_H
#define SUIF_EFFECTS_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

typedef enum suif_effect {
    SUIF_READS_MEMORY = 1,     /* through an address; reading a variable by name is not this */
    SUIF_WRITES_MEMORY = 2,    /* through an address */
    SUIF_WRITES_VARIABLES = 4, /* by name: it has destinations, or assigns to a variable */
    SUIF_CALLS = 8,
    SUIF_JUMPS = 16,      /* control may leave it, or enter it, other than in order */
    SUIF_MAY_TRAP = 32,   /* it may be dropped, but not run where it did not run before */
    SUIF_IS_OBSERVED = 64 /* volatile, atomic, assembly, or of a class that promises nothing */
} suif_effect;

/* Code with none of these can be removed if its value is not used. */
enum {
    SUIF_SIDE_EFFECTS =
        SUIF_WRITES_MEMORY | SUIF_WRITES_VARIABLES | SUIF_CALLS | SUIF_JUMPS | SUIF_IS_OBSERVED
};

/* The set of suif_effect of the object itself, apart from what it owns. */
unsigned suif_own_effects(const zot_object *file_set, const zot_object *code);
/* Those of the object and of all that it evaluates. NULL has none. */
unsigned suif_effects(const zot_object *file_set, const zot_object *code);
/* Those of the variable bounds in a type, which its declaration evaluates. */
unsigned suif_type_effects(const zot_object *file_set, const zot_object *type);
/* The first OpenMP or OpenACC directive in the procedure, or NULL. Code under one is shared among
 * threads and must keep its shape. */
const zot_object *suif_find_directive(const zot_object *procedure);
/* For a pass's `spares`: a reason if the procedure has such a directive. */
const char *suif_spare_directives(const zot_object *procedure);

#pragma GCC visibility pop
#endif
