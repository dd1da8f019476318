/* A procedure as loops, branches, calls and references with symbolic subscripts, in any language.
 * The analyses of loops are written against this, and not against the classes of a dialect.
 *
 * A study holds the models of a program, with one algebra and one points-to analysis. It describes
 * the program as it was, so decide everything before changing anything. It owns all that it gives.
 */
#ifndef SUIF_MODEL_H
#define SUIF_MODEL_H

#include <passes/counter.h>
#include <passes/flow.h>
#include <passes/points_to.h>
#include <passes/symbolic.h>
#include <sty/pool.h>

#pragma GCC visibility push(default)

typedef struct suif_study suif_study;

typedef enum suif_part_kind {
    SUIF_PART_BLOCK,     /* its parts run in order; the root, and each arm of a branch */
    SUIF_PART_STATEMENT, /* likewise, and is one statement of a list, with all that it holds */
    SUIF_PART_BRANCH,    /* exactly one of its parts, which are blocks, runs */
    SUIF_PART_LOOP,      /* its parts run in order, any number of times */
    SUIF_PART_REFERENCE,
    SUIF_PART_CALL,  /* its parts are what the callee refers to; the arguments come before it */
    SUIF_PART_JUMP,  /* break, continue, goto, return, a `switch` to its cases */
    SUIF_PART_LABEL, /* where a jump may land, `continue` too, unless it ends a loop or procedure */
    SUIF_PART_OPAQUE /* assembly, or code of an unknown class: it may do anything */
} suif_part_kind;

/* One subscript. Selecting a field is one too, with a stride of 1 and the offset for an index. */
typedef struct suif_dimension {
    const suif_sym *index;  /* from 0; NULL if unknown */
    const suif_sym *stride; /* in bytes */
    /* How many neighbouring indices are touched, from `index` on: 1 for a single element. If that
     * is NULL, or `index` is, any within the extent may be. */
    const suif_sym *count;
    const suif_sym *extent; /* the indices stay below this; NULL if not known, as for a pointer */
} suif_dimension;

/* It touches `size` bytes at the base plus the sum of each index times its stride. References with
 * one base and the same strides can be compared a dimension at a time: an inner subscript is
 * within its extent, and one that is seen not to be has been merged with the outer one. */
typedef struct suif_reference {
    /* The base is a variable's own storage, or else the value of a pointer. With neither, only
     * `places` says anything. */
    zot_object *variable;
    const suif_sym *pointer;
    const suif_dimension *dimensions; /* outermost first */
    uint32_t dimension_count;
    const suif_sym *size; /* NULL if unknown */
    const suif_places *places;
    /* Of the flow, if the variable is tracked: then nothing else overlaps it. Or SUIF_NONE. */
    uint32_t access;
    bool is_write;
    bool is_exact;    /* whenever it runs, it touches all that it says; a bit-field's is not */
    bool is_volatile; /* or atomic, or thread-local */
    bool is_hidden;   /* a callee names the variable itself, and so would not see a private copy */
    bool is_assumed;  /* a read of what is taken not to change: see suif_assume_steady */
} suif_reference;

/* A tracked variable whose value at the start of each iteration has a closed form. */
typedef struct suif_induction {
    zot_object *variable;
    const suif_sym *gain; /* since the loop was entered, in terms of the counter */
} suif_induction;

typedef struct suif_loop {
    /* NULL if it is counted: its limits are invariant, only its header writes its index, the index
     * does not wrap, and no jump leads in. Otherwise why not; then `last` is NULL. */
    const char *why_uncounted;
    suif_counter header; /* if it has one */
    /* A name that goes up by one in each iteration, from `first` to at most `last`. It is the index
     * for a step of 1, minus the index for a step of -1, and otherwise starts at 0. */
    const suif_sym *counter, *first, *last;
    const suif_sym *index;            /* its value, in terms of the counter */
    const suif_induction *inductions; /* apart from the index */
    uint32_t induction_count;
    const suif_part *early_exit; /* the first jump that leaves it, or NULL */
    uint32_t depth;              /* 1 for an outermost loop */
} suif_loop;

/* A counted loop's header is not among its parts: the references of its limits come before it, and
 * its own uses of the index are left out. A jump backward makes an uncounted loop of all that it
 * spans, whose `code` is not a `loop_statement`. */
struct suif_part {
    suif_part_kind kind;
    zot_object *code; /* for a reference under a call, the callee's own access if there is one */
    const struct suif_model *model;
    const suif_part *parent, *first, *next;
    const suif_part *loop;   /* the innermost around it */
    uint32_t number, end;    /* in the model's `parts`, it and all it holds are [number, end) */
    const suif_facts *facts; /* that hold whenever it starts: conditions, and ranges of counters */
    bool may_be_skipped;     /* a jump may pass over it though its parent runs */
    union {
        suif_reference reference;
        suif_loop as_loop;
        suif_summary call;
        const suif_sym *condition; /* of an arm: the truth that picks it, exactly; or NULL */
        const suif_part *target; /* of a jump: a label, or the loop or root that it ends; or NULL */
    };
};

typedef struct suif_model {
    suif_study *study;
    suif_algebra *algebra;
    suif_points_to *points_to;
    zot_object *procedure;
    const suif_flow *flow;
    const suif_part *const *parts; /* in the order of execution, the root first */
    uint32_t part_count;
} suif_model;

/* For a pass that has every body in memory. The caller frees it. */
suif_study *suif_study_new(suif_run *run);
void suif_study_free(suif_study *study);
/* Built when first asked for. NULL only while it is being built, as for a recursive call. */
const suif_model *suif_model_of(suif_study *study, zot_object *procedure);

/* The same loop in a new model, which assumes that the loop does not write the integers and
 * pointers that it reads from fixed addresses. Those reads have `is_assumed`; the ones of its
 * limits come before it. The model is good only for this loop, in a run in which no write reaches
 * them. NULL if there is nothing to assume, or if too many models of the procedure have been made.
 */
const suif_part *suif_assume_steady(const suif_part *loop);
/* For that loop or one in it: a promise that code from suif_express runs only if this loop has an
 * iteration. Such code may then read what the first iteration is sure to. */
void suif_assume_iteration(const suif_part *loop);
/* The part's facts, and the ranges in which all calls keep the parameters that they or `sym` name.
 * Callers that the program lacks may pass anything. */
const suif_facts *suif_facts_from_callers(const suif_part *part, const suif_sym *sym);

/* A line for each part, as `--to model` writes. */
void suif_print_model(const suif_model *model, sty_ion *out);

/* The part of a loop, a call, or a statement of a list; or NULL. */
const suif_part *suif_part_of(const suif_model *model, const zot_object *code);
static inline bool suif_part_holds(const suif_part *outer, const suif_part *inner)
{
    return inner && outer->model == inner->model && outer->number <= inner->number &&
           inner->number < outer->end;
}
/* The value of an integer or pointer instruction where it stands; a pointer's is in bytes. An
 * operation that may wrap gives an unknown of its own. Signed overflow is taken not to happen. */
const suif_sym *suif_sym_of_instruction(const suif_model *model, const zot_object *instruction);
/* Whether the value may differ between two times in one run of the loop. True for NULL. */
bool suif_varies_in(const suif_sym *sym, const suif_part *loop);
/* From the base to the first and to the last byte that the reference may touch. */
suif_limits suif_bytes_of(const suif_part *reference);
/* Whether the variable starts anew in each iteration, being declared in the loop's body. */
bool suif_is_local_to(const zot_object *variable, const suif_part *loop);

/* A new instruction, in the widest integer type of the procedure's language, that computes the
 * value just before the loop; or with `is_inside`, at the start of its body, where the index gives
 * the counter. It cannot trap or touch what the program would not. NULL if there is none. */
zot_object *suif_express(const suif_part *loop, const suif_sym *sym, bool is_inside);
/* Likewise, the address of a reference's base, as an integer. */
zot_object *suif_express_base(const suif_part *loop, const suif_reference *reference);

#pragma GCC visibility pop
#endif
