/* An online partial evaluator.
 *
 * It runs private, lowered copies of the procedures on what is known, and emits the rest. A state
 * holds cells, the known contents of locals. Where there is a cell, the residual variable is stale;
 * where there is none, the residual variable holds the value. So no edge needs code of its own.
 *
 * To generalize a part of a variable is to give it no cells for good. That spoils the attempt under
 * way, which goes on only to find more such parts. The product is that of the first attempt which
 * generalizes nothing. Ranks and hashes steer these choices, and have no say in what is right. */
#ifndef SP_ENGINE_H
#define SP_ENGINE_H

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

/* The source */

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

/* Values and states */

/* Storage or a procedure, as the base of static pointers. */
struct sp_object {
    zot_object *symbol;
    sp_variable *variable; /* NULL unless it is a local */
    size_t slot;           /* of its first part; unique */
    sp_store *contents;    /* of constant data */
    bool is_studied, is_read, is_given, is_written;
};

typedef enum sp_kind {
    SP_DYNAMIC,
    SP_INTEGER, /* also a pointer that is a number, such as null */
    SP_REAL,
    SP_POINTER,
    SP_AGGREGATE, /* what lies at a static address now */
    SP_FILL       /* in a cell, one byte throughout */
} sp_kind;

typedef struct sp_value {
    sp_kind kind;
    bool is_character; /* it is best written as one */
    bool is_stored;    /* in a cell: residual storage has it too */
    zot_object *type;
    union {
        zot_object *code; /* which the value owns */
        sty_int integer;
        double real;
        int64_t offset; /* in bytes; also stands for the bits of the others */
    };
    sp_object *object;
    sp_part *bound; /* the member array that the pointer cannot leave, or NULL */
} sp_value;

typedef struct sp_place {
    sp_object *object;
    int64_t offset, size;
    zot_object *type;
    zot_object *bit_field;
    sp_part *bound;
} sp_place;

typedef struct sp_cell {
    int64_t offset, size;
    sp_value value;
} sp_cell;

/* The cells of a part, in order. States share a frozen store. */
struct sp_store {
    size_t count, capacity;
    uint64_t hash; /* once frozen */
    bool is_frozen;
    bool has_escaped; /* dynamic code knows the address, so it takes no cells */
    sp_cell cells[];
};

typedef struct sp_entry {
    size_t slot;
    sp_part *part;
    sp_object *object;
    sp_store *store;
} sp_entry;

/* In the order of the slots. */
typedef STY_VECTOR(sp_entry) sp_state;

/* A stack of unfolded calls. Equal stacks are one frame. */
typedef struct sp_frame {
    struct sp_frame *caller, *callees, *sibling;
    sp_function *function;
    sp_step *site;
    size_t number, depth, recursion;
} sp_frame;

/* How a path entered a function. The chain goes on through residual calls. */
typedef struct sp_activation {
    struct sp_activation *outer;
    sp_function *function;
    uint64_t hash, position_hash;
    size_t epoch, count;
    bool is_kept, has_branched;
    sp_value arguments[]; /* a dynamic one has no code */
} sp_activation;

typedef struct sp_outcome {
    const struct sp_outcome *earlier;
    const zot_object *code;
    bool truth;
} sp_outcome;

typedef struct sp_path {
    sp_step *step; /* NULL once it has ended */
    sp_frame *frame;
    sp_activation *activation;
    sp_state state;
    zot_object *node;           /* the residual node that it fills */
    size_t epoch;               /* equal for states that no dynamic test has parted */
    const zot_object *parted;   /* the last dynamic test */
    const sp_outcome *outcomes; /* lost at any other code, and where paths may meet */
    uint64_t last_position;     /* a hash of the last live positions that it had */
    bool may_merge;             /* it has passed a join since it was last remembered */
    bool has_strayed;           /* it has read outside constant data */
    bool is_generic;            /* it keeps no cells, and unfolds nothing */
} sp_path;

/* A procedure of the product. */
typedef struct sp_residual {
    sp_activation *entry;
    zot_object *definition;
} sp_residual;

/* A state that has residual code. */
typedef struct sp_version {
    struct sp_version *same_hash, *same_point;
    sp_step *step;
    sp_frame *frame;
    sp_state state;
    zot_object *node;
    size_t epoch;
    bool is_generic;
} sp_version;

/* What one attempt makes. */
typedef struct sp_attempt {
    sty_pool pool;
    STY_VECTOR(sp_residual) residuals;
    zot_object *procedure, *graph; /* being filled */
    sty_map locals;                /* its symbols, by object */
    STY_VECTOR(sp_path) pending;
    sty_map versions, tallies, calls; /* by hash */
    STY_VECTOR(struct sp_tally *) points;
    sp_version *samples; /* of the present run of static steps */
    size_t sample_count, frame_count, epoch_count, emitted, steps, idle_steps;
    size_t spoilt_at; /* in steps */
    bool is_spoilt, is_abandoned;
} sp_attempt;

typedef enum sp_fact {
    SP_MAY_CHANGE = 1,  /* of a variable */
    SP_REPLACEABLE = 2, /* weak, or another name for something */
    SP_HAS_OPTIONS = 4, /* of a procedure that is compiled in its own way */
    SP_NO_RETURN = 8,   /* of a procedure */
    SP_RETURNS_TWICE = 16,
    SP_IS_CAST_TO = 32, /* of a group: a pointer to it is made from another pointer */
    SP_IS_EXPOSED = 64  /* of a variable that may be reached other than by its name */
} sp_fact;

struct sp_engine {
    suif_run *run;
    zot_context *context;
    zot_object *file_set, *file;
    size_t budget;
    const char *name;
    zot_object *declared; /* the product's symbol, if the program has it already */
    sp_function *subject;
    STY_VECTOR(sp_value) given; /* for each parameter */

    sty_pool pool;
    sty_map facts, function_of, variable_of, object_of; /* by symbol */
    sty_map original_of;                                /* by the copy of a static local */
    sty_map shared_calls, blocks;                       /* by hash */
    STY_VECTOR(sp_function *) functions;
    sp_graph *graph;
    size_t slot_count, data_read, retreats;
    bool is_big_endian, is_generic, has_failed;

    sp_attempt attempt;
    sp_path path;
    const zot_object *at; /* the code being run */
};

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

static inline bool sp_is_static(sp_value value)
{
    return value.kind == SP_INTEGER || value.kind == SP_REAL || value.kind == SP_POINTER;
}

static inline sp_value sp_dynamic(zot_object *code)
{
    return (sp_value){.kind = SP_DYNAMIC, .type = sp_type(code), .code = code};
}

static inline bool sp_is_pointer(const zot_object *type)
{
    return suif_is_pointer_type(suif_bare_type(type));
}

static inline bool sp_is_block(const sp_object *object)
{
    return object->variable && object->variable->is_block;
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

/* objects.c */
sp_variable *sp_add_variable(sp_engine *e, sp_function *function, zot_object *symbol);
sp_object *sp_static_object(sp_engine *e, zot_object *symbol);
sp_object *sp_object_in(sp_engine *e, const sp_frame *frame, zot_object *symbol);
sp_place sp_whole(sp_object *object);
/* Interned. */
const char *sp_text(sp_engine *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
void sp_generalize(sp_engine *e, sp_part *part, const char *reason);
unsigned sp_line(const zot_object *where);

/* constants.c */
bool sp_is_constant(const sp_engine *e, const zot_object *symbol);
/* Takes the definition of a static local of the subject's copy. */
void sp_add_private_definition(sp_engine *e, zot_object *definition);
/* NULL unless the object is constant data. */
const sp_store *sp_contents(sp_engine *e, sp_object *object);

/* flows.c and ranks.c */
void sp_trace_flows(sp_engine *e);
/* The block is what the variable points to. */
void sp_trace_block(sp_engine *e, const zot_object *block, const zot_object *variable);
void sp_rank_parts(sp_engine *e);
void sp_release_flows(sp_engine *e);

/* state.c: the cells of the present path. */
sp_entry *sp_entry_of(const sp_engine *e, const sp_object *object, const sp_part *part);
bool sp_is_tracked(const sp_engine *e, const sp_object *object, const sp_part *part);
/* The index of the first cell that ends after the offset. */
size_t sp_cell_at(const sp_store *store, int64_t offset);
/* A dynamic value leaves no cell. Generalizes the part if that would cut a scalar in two. */
void sp_set_cell(sp_engine *e, sp_object *object, sp_part *part, sp_cell cell);
void sp_set_escaped(sp_engine *e, sp_object *object, sp_part *part);
/* Drops the frame's variables that are not live, or all of them for NULL. */
void sp_prune(sp_engine *e, const sp_frame *frame, const sty_bitset *live);
void sp_drop_object(sp_engine *e, const sp_object *object);
void sp_freeze(sp_engine *e, sp_store *store);
bool sp_same_value(sp_value a, sp_value b);
uint64_t sp_hash_value(uint64_t hash, sp_value value);
bool sp_same_store(const sp_store *a, const sp_store *b);
/* The value of a scalar place, if the cells settle it. */
bool sp_read_cells(const sp_engine *e, const sp_store *store, sp_place place, sp_value *value);

/* memory.c */
sp_place sp_place_at(sp_value pointer, zot_object *type);
/* Emits nothing. */
bool sp_peek(sp_engine *e, sp_place place, sp_value *value);
sp_value sp_read(sp_engine *e, sp_place place);
/* Takes the value. */
void sp_write(sp_engine *e, sp_place place, sp_value value);
/* These do nothing, and return false, if the bytes are not all known or have no cells to go to. */
bool sp_copy_bytes(sp_engine *e, sp_place to, sp_place from);
bool sp_fill_bytes(sp_engine *e, sp_place place, uint8_t byte);
/* Drops the cells, for a place that is about to be written. */
void sp_forget(sp_engine *e, sp_place place);
/* Brings residual storage up to date. */
void sp_write_back(sp_engine *e, sp_place place);
/* Gives up, on this path, what a pointer leads to; or everything. */
void sp_let_escape(sp_engine *e, sp_value pointer);
void sp_become_generic(sp_engine *e);

/* lift.c: code for static things. */
zot_object *sp_residual_symbol(sp_engine *e, sp_object *object);
/* Takes the value. What a pointer leads to is generalized, unless it has escaped. */
zot_object *sp_lift(sp_engine *e, sp_value value);
zot_object *sp_lift_read(sp_engine *e, sp_place place);
zot_object *sp_lift_write(sp_engine *e, sp_place place, zot_object *code);
zot_object *sp_lift_fill(sp_engine *e, sp_place place, uint8_t byte);
/* Whether the object has a member or element of the place's type there. */
bool sp_is_declared_so(sp_place place);

/* evaluate.c */
sp_value sp_evaluate(sp_engine *e, const zot_object *instruction);
/* The instruction, with these values for its operands, which it takes. */
sp_value sp_rebuild(sp_engine *e, const zot_object *instruction, const sp_value *operands);
/* The place that a load or store goes to. If it is not static, the address is in `pointer`. */
bool sp_locate(sp_engine *e, const zot_object *address, sp_place *place, sp_value *pointer);
sp_value sp_integer(zot_object *type, int64_t number);
bool sp_truth(const sp_engine *e, sp_value value, bool *truth);
/* Takes the value. */
sp_value sp_convert(sp_engine *e, sp_value value, zot_object *type);
void sp_drop(sp_value value);
bool sp_fold_constant(const sp_engine *e, const zot_object *constant, sp_value *value);
/* For one of the six comparisons. */
bool sp_compare(unsigned id, int64_t a, int64_t b);
/* Whether the field has an address of its own, and the target's byte order. */
bool sp_is_plain_field(const zot_object *field);

/* quick.c: sp_evaluate for the code of a step. */
sp_value sp_evaluate_step(sp_engine *e, sp_step *step);
/* Takes the path through the steps that only test known values or replace one. */
void sp_hurry(sp_engine *e);

/* library.c: false if the call must be made. */
bool sp_is_pure_library(const char *name);
bool sp_run_library(sp_engine *e, const char *name, const sp_value *arguments, size_t count,
                    sp_value *result);

/* heap.c */
bool sp_is_allocator(const char *name);
/* Runs a call of an allocator, whose operands start with the callee. False if it is left to do. */
bool sp_allocate(sp_engine *e, const sp_step *step, const sp_value *operands, size_t count);
/* A pointer into a block becomes code with no escape, to be compared with null or freed. */
sp_value sp_for_test(sp_engine *e, sp_value value);
sp_value sp_for_free(sp_engine *e, sp_value value);

/* ctype.c */
void sp_gather_class_reads(zot_object *copy);
/* Takes a residual call, and gives it or the read that it stands for. */
zot_object *sp_spread_class_read(sp_engine *e, zot_object *call);
unsigned sp_classes_of(int c, bool is_big_endian);

/* calls.c */
void sp_call(sp_engine *e, sp_step *step);
void sp_return(sp_engine *e, const sp_step *step);
/* Notes, for the calls under way, that they have a dynamic test. */
void sp_note_branch(sp_engine *e);
/* Takes the values. */
void sp_bind(sp_engine *e, const sp_frame *frame, const sp_value *arguments);
sp_activation *sp_activate(sp_engine *e, sp_function *function, const sp_value *arguments);
sp_frame *sp_frame_of(sp_engine *e, sp_frame *caller, sp_step *site, sp_function *function);

/* outcomes.c: the first gives the path's outcomes, with that of a residual test added. */
const sp_outcome *sp_add_outcome(sp_engine *e, const zot_object *test, bool truth);
bool sp_recall_outcome(const sp_engine *e, const zot_object *test, bool *truth);

/* versions.c */
/* Comes before a step emits code or changes the state. It ends a path that has code already. */
void sp_arrive(sp_engine *e);
/* Gives up the attempt, and sees that the next is smaller. */
void sp_retreat(sp_engine *e, const char *excess);
void sp_generalize_at_budget(sp_engine *e, sp_part *part, const char *excess);
size_t sp_steps_between_samples(const sp_engine *e);
/* Counts a step against the budget. */
void sp_spend(sp_engine *e);

/* engine.c */
zot_object *sp_residual_type(sp_engine *e, const sp_function *function, const sp_value *arguments);
zot_object *sp_add_residual(sp_engine *e, sp_activation *entry);
/* Takes the instruction. */
void sp_emit(sp_engine *e, zot_object *instruction);
zot_object *sp_new_node(sp_engine *e);
/* Ends the path, perhaps with a last instruction, which it takes. */
void sp_end_path(sp_engine *e, zot_object *instruction);
/* Takes a value that is not used, and keeps its effects. */
void sp_discard(sp_engine *e, sp_value value);
/* Takes the value of a step, and goes on to the next. */
void sp_finish_step(sp_engine *e, const sp_step *step, sp_value value);
/* Leaves the product in the attempt's residuals. */
void sp_specialize(sp_engine *e);
void sp_release_attempt(sp_engine *e);

/* adopt.c */
/* Whether a static local of the original can move to its file. */
bool sp_can_share(zot_object *symbol);
/* Moves what the product uses of the private copies into the file. */
void sp_adopt(sp_engine *e);

/* given.c: reads the values of the parameters from the options. */
bool sp_read_given(sp_engine *e);
/* The given string is constant no longer, which spoils the attempt. */
void sp_make_writable(sp_engine *e, sp_object *string);

#endif
