/* How a procedure uses its variables, and what a piece of its code may touch. */
#ifndef FORMS_VARIABLES_H
#define FORMS_VARIABLES_H

#include <sty/pool.h>

#include "forms.h"

typedef struct fm_variable {
    zot_object *symbol;
    uint64_t bit; /* variables may share one */
    uint32_t reads, writes;
    uint32_t last_read; /* for the client */
    bool is_local;      /* a register or automatic variable of the procedure */
    bool is_shared;     /* it can be reached other than by the procedure's reads and destinations */
} fm_variable;

typedef struct fm_variables {
    sty_map by_symbol;
    sty_pool pool;
} fm_variables;

typedef struct fm_footprint {
    uint64_t reads, writes; /* the bits of variables that are local and not shared */
    unsigned effects;       /* suif_effect; any other variable counts as memory */
} fm_footprint;

void fm_count_uses(fm_variables *variables, const zot_object *procedure);
void fm_release_variables(fm_variables *variables);
/* Never NULL. */
fm_variable *fm_variable_of(fm_variables *variables, zot_object *symbol);
/* A local that is not shared and has no place in the source. */
bool fm_is_temporary(const fm_variable *variable);

/* Of the instruction itself, without its operands and its destinations. */
fm_footprint fm_action_of(const fm_job *job, fm_variables *variables,
                          const zot_object *instruction);
/* Of writing its destinations. */
fm_footprint fm_delivery_of(fm_variables *variables, const zot_object *instruction);
fm_footprint fm_both(fm_footprint a, fm_footprint b);
/* Whether it can matter which runs first. */
bool fm_conflict(fm_footprint a, fm_footprint b);

#endif
