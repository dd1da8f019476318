/* Every dependence comes down to one question: may a source and a sink touch one byte in one run of
 * a loop, the sink in a later iteration, or else in the same? The question becomes a system of
 * constraints, in which the sink has a twin for each unknown that varies in that loop. */
#ifndef DEPENDENCE_QUESTION_H
#define DEPENDENCE_QUESTION_H

#include <passes/dependence.h>
#include <sty/vector.h>

/* What one study remembers. */
typedef struct dependence_memory {
    sty_pool *pool;
    suif_algebra *algebra;
    const suif_sym *zero, *one;
    const suif_sym *gap; /* the iterations between a source and a later sink */
    struct dependence_entry **buckets;
    size_t bucket_count, entry_count;
    int64_t budget; /* the questions that isl may still be asked */
} dependence_memory;

dependence_memory *dependence_memory_of(const suif_model *model);
/* The slot, at first NULL, for a list of words. It never moves. */
void **dependence_slot(dependence_memory *memory, const void *const *words, size_t count);

typedef struct dependence_subscript {
    const suif_sym *position; /* the index; or a name of its own, if it touches several */
    const suif_sym *stride, *extent;
    const suif_sym *unfixed; /* the position less `constant`; NULL if it touches several */
    int64_t constant;
    int64_t slope;     /* what an iteration adds to it, if `is_regular` */
    bool is_regular;   /* nothing in it varies but the counter, with a constant slope */
    bool is_fixed;     /* neither it nor its stride varies */
    bool is_contained; /* what the inner subscripts touch lies within one stride */
    bool is_affine;
} dependence_subscript;

/* Given that the subscripts before them select the same, these two do as well. */
static inline bool dependence_is_same_offset(const dependence_subscript *a,
                                             const dependence_subscript *b)
{
    return a->is_fixed && a->position == b->position && a->stride == b->stride;
}

/* Given the same, they lead to one byte only if they are equal. */
static inline bool dependence_is_separable(const dependence_subscript *a,
                                           const dependence_subscript *b)
{
    return a->is_contained && b->is_contained && a->stride == b->stride;
}

/* A reference as one loop sees it, apart from its base. Those that look alike share one. */
typedef struct dependence_side {
    dependence_memory *memory;
    const suif_part *loop;
    const suif_part *reference; /* the first of them */
    const dependence_subscript *subscripts;
    uint32_t subscript_count;
    const suif_sym *size;
    const suif_facts *facts; /* made on demand: see dependence_facts_of */
    bool has_facts, lacks_facts;
    bool has_fixed_pointer;
} dependence_side;

dependence_side *dependence_side_of(const suif_part *loop, const suif_part *reference);
/* What holds when the reference runs, with the ranges of its counters, names and positions. */
const suif_facts *dependence_facts_of(dependence_side *side);
/* Whether a name or function may change in the loop though its operands do not. */
bool dependence_changes_in(const suif_atom *atom, const suif_part *loop);
/* Whether isl can say it exactly, in terms of counters and of what the loop leaves alone. */
bool dependence_is_affine(const suif_sym *sym, const suif_part *loop);
/* The two halves of that. */
bool dependence_has_affine_factors(const suif_sym *sym, const suif_part *loop);
bool dependence_has_products(const suif_sym *sym);
/* Whether it is a name, a function, or something else that isl cannot see into. */
bool dependence_is_leaf(const suif_atom *atom);
static inline bool dependence_is_same_product(const suif_monomial *a, const suif_monomial *b)
{
    return a->degree == b->degree &&
           memcmp(a->factors, b->factors, a->degree * sizeof *a->factors) == 0;
}
bool dependence_holds_label(const suif_part *part);
/* The innermost loop that holds both. */
const suif_part *dependence_common_loop(const suif_part *a, const suif_part *b);

typedef struct dependence_question {
    dependence_side *source, *sink;
    bool is_carried; /* otherwise the loop is the innermost that holds both */
} dependence_question;

typedef enum dependence_relation {
    DEPENDENCE_IS_ZERO,
    DEPENDENCE_IS_NOT_NEGATIVE,
    DEPENDENCE_IS_TRUE
} dependence_relation;

typedef struct dependence_constraint {
    const suif_sym *sym;
    dependence_relation relation;
} dependence_constraint;

typedef struct dependence_system {
    STY_VECTOR(dependence_constraint) constraints;
    bool is_affine; /* the subscripts lost nothing on the way */
} dependence_system;

/* False if a test on the way shows independence. Either way, the caller releases the constraints.
 */
bool dependence_build_system(const dependence_question *question, dependence_system *system);
/* An expression of the sink's, in the terms of the system. */
const suif_sym *dependence_at_sink(const dependence_question *question, const suif_sym *sym);

/* The range test: whether what lies within the source's limits is never within the sink's. */
bool dependence_ranges_differ(const dependence_question *question, suif_limits source,
                              suif_limits sink);

typedef enum dependence_outcome {
    DEPENDENCE_NO_SOLUTION,
    DEPENDENCE_SOLVED,
    DEPENDENCE_UNDECIDED
} dependence_outcome;

/* These two solve a system. If there is a `distance`, they narrow `separation` to its values. */
dependence_outcome dependence_eliminate(const dependence_system *system, const suif_sym *distance,
                                        suif_separation *separation);
dependence_outcome dependence_ask_isl(dependence_memory *memory, const dependence_system *system,
                                      const suif_sym *distance, suif_separation *separation);
/* Appends the relation between two tuples, with what `loop` leaves alone for parameters. */
bool dependence_print_with_isl(sty_ion *out, const dependence_system *system, const suif_part *loop,
                               const suif_sym *const *tuples, uint32_t source_count,
                               uint32_t sink_count);

enum { DEPENDENCE_ANY_DIRECTION = SUIF_EARLIER | SUIF_SAME | SUIF_LATER };

typedef struct dependence_answer {
    suif_certainty certainty;
    /* From the loop inward, if it was asked for. NULL if nothing is known. */
    const suif_separation *vector;
} dependence_answer;

/* For two references that may meet. */
dependence_answer dependence_between(const suif_part *loop, const suif_part *source,
                                     const suif_part *sink, bool is_carried, bool wants_vector);
/* False if two references never touch one byte, whatever their subscripts. */
bool dependence_may_meet(const suif_part *a, const suif_part *b);

#endif
