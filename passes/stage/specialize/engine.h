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

#include "values.h"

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
