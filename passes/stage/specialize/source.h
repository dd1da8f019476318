/* The program as the specializer sees it: private copies of procedures, cut into steps. */
#ifndef SP_SOURCE_H
#define SP_SOURCE_H

#include <passes/pass.h>
#include <sty/bitset.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <suif/build.h>
#include <suif/c_classes.h>
#include <zot/clone.h>
#include <zot/walk.h>

typedef struct sp_engine sp_engine;
typedef struct sp_function sp_function;
typedef struct sp_variable sp_variable;
typedef struct sp_object sp_object;
typedef struct sp_store sp_store;
typedef struct sp_graph sp_graph;
typedef struct sp_quick sp_quick;

/* How much is lost if a part becomes dynamic, from least to most. */
typedef enum sp_rank {
    SP_DATA,
    SP_TESTED,  /* it feeds a static test */
    SP_INDEX,   /* it counts a static loop, or holds what was fetched from static data */
    SP_POSITION /* it says where in static data the next test reads, as a program counter does */
} sp_rank;

/* A scalar, array or union in a local. Offsets and sizes are in bits, unless a pointer's. */
typedef struct sp_part {
    sp_variable *variable;
    zot_object *field, *type; /* no field if it is the whole variable */
    const char *name;
    int64_t offset, size;
    int64_t padding; /* the end of `size`, which `memset` fills and `memcmp` sees */
    sp_rank rank;
    bool is_dynamic, is_over_budget;
    const char *reason; /* why it is dynamic, or else why it was at some time */
} sp_part;

struct sp_variable {
    zot_object *symbol;
    sp_function *function;
    size_t number;     /* in its function */
    size_t last_entry; /* where a state last had it, as a first guess */
    bool is_addressed;
    bool is_block; /* of the heap; its residual variable points to it */
    STY_VECTOR(sp_part) parts;
    STY_VECTOR(sp_object *) objects; /* by the depth of recursion */
};

typedef enum sp_step_kind { SP_DO, SP_BRANCH, SP_SWITCH, SP_RETURN, SP_STOP } sp_step_kind;

typedef struct sp_step {
    sp_step_kind kind;
    zot_object *code;   /* the instruction, test or returned value, if any */
    zot_object *target; /* the variable that receives its result */
    /* A branch has its true successor first, and a switch its default last. */
    struct sp_step **next;
    sty_int *lows, *highs;
    size_t next_count, number, entry_count;
    sty_bitset live; /* the variables whose values may be read from here on */
    const sp_quick *quick;
    sp_variable *assigned; /* the target, if it is a local */
    int64_t assigned_size;
    bool is_compiled;
} sp_step;

struct sp_function {
    zot_object *original, *copy;
    zot_object *scraps; /* owns the code that was hoisted out of the copy's trees */
    const char *name;
    const char *obstacle; /* why it cannot be unfolded, or NULL */
    sty_position obstacle_at;
    STY_VECTOR(sp_step *) steps; /* from its entry */
    STY_VECTOR(sp_variable *) variables;
    size_t number, unfoldings, residual_count;
    bool needs_own_frame, gives_position, is_shared, is_over_budget, was_kept;
};

typedef enum sp_fact {
    SP_MAY_CHANGE = 1,  /* of a variable */
    SP_REPLACEABLE = 2, /* weak, or another name for something */
    SP_HAS_OPTIONS = 4, /* of a procedure that is compiled in its own way */
    SP_NO_RETURN = 8,   /* of a procedure */
    SP_RETURNS_TWICE = 16,
    SP_IS_CAST_TO = 32, /* of a group: a pointer to it is made from another pointer */
    SP_IS_EXPOSED = 64  /* of a variable that may be reached other than by its name */
} sp_fact;

static inline uint64_t sp_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ (hash >> 29);
}

static inline const void *sp_key(uint64_t hash)
{
    return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr): never read
}

static inline zot_object *sp_type(const zot_object *instruction)
{
    return pyg_instruction_type(instruction);
}

static inline bool sp_is_pointer(const zot_object *type)
{
    return suif_is_pointer_type(suif_bare_type(type));
}

static inline bool sp_is_observed(const zot_object *type)
{
    return suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC);
}

/* survey.c: facts about the whole program. */
void sp_survey(sp_engine *e);
bool sp_has_fact(const sp_engine *e, const zot_object *subject, sp_fact fact);
/* What holds of a procedure's own types and symbols holds of their copies. */
void sp_copy_facts(sp_engine *e, const zot_object *original, const sty_map *copies);
/* Whether the use of a variable, by value or by address, can only read it. */
bool sp_only_reads(const zot_object *use);
/* The same, for any code that gives an address. */
bool sp_address_only_reads(const zot_object *address);
/* The symbol that a call names, or NULL. */
zot_object *sp_callee(const zot_object *call);
/* The name, less any `__builtin_`, of a procedure that the program leaves to libraries; or "". */
const char *sp_library_name(const zot_object *symbol);
bool sp_never_returns(const sp_engine *e, const zot_object *symbol);

/* functions.c: the private copies. NULL for a procedure with no definition. */
sp_function *sp_function_of(sp_engine *e, const zot_object *symbol);
void sp_obstruct(sp_function *function, const zot_object *where, const char *obstacle);
sp_variable *sp_parameter(const sp_engine *e, const sp_function *function, size_t index);
void sp_release_functions(sp_engine *e);

/* arrays.c: whether it replaced any. */
bool sp_replace_arrays(sp_engine *e, sp_function *function);
/* A block from `alloca` lasts until its procedure returns, which an array in a loop does not. */
void sp_check_allocations(sp_function *function, bool had_arrays);

/* steps.c and webs.c */
void sp_make_steps(sp_engine *e, sp_function *function);
void sp_find_variables(sp_engine *e, sp_function *function);

/* globals.c: lets locals stand for the globals that they can, in the steps. */
void sp_hold_globals(sp_engine *e, sp_function *function);

/* flows.c and ranks.c */
void sp_trace_flows(sp_engine *e);
/* The block is what the variable points to. */
void sp_trace_block(sp_engine *e, const zot_object *block, const zot_object *variable);
void sp_rank_parts(sp_engine *e);
void sp_release_flows(sp_engine *e);

#endif
