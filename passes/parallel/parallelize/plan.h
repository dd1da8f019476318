/* What it takes to run one loop on several threads, or why nothing would do.
 *
 * Each step of planning adds to a plan, or refuses it and returns false. None changes the program:
 * the instructions that a plan holds have no owner until edit.c puts them in. */
#ifndef PARALLELIZE_PLAN_H
#define PARALLELIZE_PLAN_H

#include <passes/model.h>
#include <sty/map.h>
#include <suif/openmp.h>

/* The most bytes that the variables of one loop may take on a thread's stack. */
enum { PAR_STACK_LIMIT = 1 << 20 };

typedef suif_omp_clause_operator_kind par_operator;

typedef struct par_job {
    suif_run *run;
    zot_object *file_set;
    suif_study *study;
    int64_t min_work;
    bool may_reassociate, may_rewrite;
} par_job;

/* A variable of which each thread has its own. */
typedef struct par_copy {
    zot_object *variable;
    bool needs_first_value, needs_last_value;
    par_operator reduction;
    zot_object *first, *count; /* of a section that is reduced; otherwise NULL */
    zot_object *gain;          /* of an induction variable; otherwise NULL */
} par_copy;

/* An access or call that a remark blames. */
typedef struct par_culprit {
    const zot_object *code;
    const zot_object *call; /* the one in the loop that leads to the code, or NULL */
} par_culprit;

/* The references of a loop to one variable, or through one pointer. */
typedef struct par_group {
    STY_VECTOR(const suif_part *) parts;
    const suif_reference *base; /* that of the first part */
    const suif_part *write;     /* the first, or NULL */
    const suif_places *places;
    bool is_copied;
} par_group;

typedef struct par_plan {
    const par_job *job;
    const suif_model *model;
    const suif_part *loop;
    bool is_fortran;
    sty_pool pool; /* for text */

    STY_VECTOR(par_copy) copies;
    int64_t stack_bytes;
    const suif_sym *copied_elements; /* those of arrays that each run must fill or combine */

    bool assumes;           /* the loop is from suif_assume_steady */
    zot_object *entry_test; /* that the loop has an iteration: it comes before `test`; or NULL */
    zot_object *test;       /* what must hold for threads to be used, or NULL */
    STY_VECTOR(const suif_sym *) tested;
    uint32_t overlap_tests;
    bool tests_work, tests_only_work;
    bool needs_serial_version; /* the clauses are wrong unless the test holds */

    const char *rewriting; /* why more than a directive is needed, or NULL */
    bool needs_new_header;
    bool needs_an_iteration;     /* the new header is passed over if it would not run */
    int64_t chunk;               /* 0 for one block of iterations a thread */
    bool needs_dynamic_schedule; /* a static one may miscount */

    const char *cause; /* of a refusal: a word for programs */
    const char *reason, *help;
    par_culprit culprits[2];
} par_plan;

/* remarks.c */

/* Text that lasts as the plan does. */
const char *par_format(par_plan *plan, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
par_culprit par_blame(const suif_part *part);
/* The culprit's text and line, which the remark's details will also give. */
const char *par_cite(par_plan *plan, par_culprit culprit);
/* Returns false. */
bool par_refuse(par_plan *plan, const char *cause, const char *help, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void par_remark_refusal(par_plan *plan, const char *verdict);
void par_remark_success(par_plan *plan);

/* shape.c */

bool par_check_control(par_plan *plan);
/* After the copies are known. */
bool par_plan_header(par_plan *plan);
bool par_plan_versions(par_plan *plan);
/* Makes sure that the parallel loop is entered only if it runs at least once. */
void par_need_an_iteration(par_plan *plan);
void par_need_rewriting(par_plan *plan, const char *why);
bool par_runs_at_least_once(const suif_part *loop, const suif_facts *facts);
/* Whether each iteration of `loop` that starts comes to the part, which is in no inner loop. */
bool par_is_unconditional(const suif_part *part, const suif_part *loop);
/* The value of the index for a value of the counter. */
const suif_sym *par_index_at(const suif_part *loop, const suif_sym *count);

/* counts.c */

/* Keeps a compiler from miscounting the iterations. The plan is otherwise complete. */
void par_plan_count(par_plan *plan);

/* copies.c */

par_copy *par_find_copy(const par_plan *plan, const zot_object *variable);
/* `bytes` is what the copy takes, or NULL for the size of the variable's type. */
bool par_add_copy(par_plan *plan, par_copy copy, const suif_sym *bytes);

/* scalars.c */

bool par_plan_scalars(par_plan *plan);

/* pieces.c */

/* Whether the copy will do for the variable, of which these are all the accesses in the loop. If
 * so, says whether it needs a first value. */
bool par_is_set_in_pieces(const par_plan *plan, suif_numbers accesses, par_copy *copy);

/* memory.c */

bool par_plan_memory(par_plan *plan);

/* reductions.c */

typedef enum par_outcome { PAR_NO_REDUCTION, PAR_REDUCED, PAR_REFUSED } par_outcome;

/* The accesses are all that the loop makes to the tracked variable. */
par_outcome par_reduce_variable(par_plan *plan, zot_object *variable, suif_numbers accesses);
par_outcome par_reduce_group(par_plan *plan, const par_group *group);

/* guards.c */

/* Takes the instruction, and makes it the last part of the run-time test. */
void par_add_test(par_plan *plan, zot_object *test);
/* Gives a comparison the type that the language has for truths. Takes NULL. */
zot_object *par_as_truth(const par_plan *plan, zot_object *comparison);
/* Makes the truth part of the run-time test, unless it is known. False if it cannot be tested. */
bool par_require(par_plan *plan, const suif_sym *truth);
/* Makes the entry test, so that the rest may read what the first iteration does. */
bool par_require_entry(par_plan *plan);
/* Puts the entry test at the front of the test. */
void par_join_tests(par_plan *plan);
/* `a <= b` as a truth. */
const suif_sym *par_at_most(const par_plan *plan, const suif_sym *a, const suif_sym *b);
/* Limits of a value where the part stands, in terms that hold all through the loop. */
suif_limits par_limits_in_loop(const par_plan *plan, const suif_part *part, const suif_sym *sym);
/* Tests that the two share no byte. False if that cannot be tested. */
bool par_require_disjoint(par_plan *plan, const par_group *a, const par_group *b);
/* The size of the variable that the reference is to, or NULL. */
const suif_sym *par_size_of_base(const par_plan *plan, const suif_reference *reference);

/* fortran_syntax.c */

bool par_f_check_loop(par_plan *plan);
/* Why no clause may name the variable, or NULL. */
const char *par_f_why_not_copy(const par_plan *plan, const par_copy *copy);
/* Why a call of a procedure that the program has counts as unknown, with its `help`; or NULL. */
const char *par_f_why_unknown(const par_plan *plan, const zot_object *call, const char **help);
/* Whether it has labels or named constructs, of which a procedure cannot have two. */
bool par_f_has_names(const zot_object *loop);

/* work.c */

/* Also picks the schedule. */
bool par_check_profit(par_plan *plan);

/* edit.c */

/* Takes the plan's instructions. */
bool par_carry_out(par_plan *plan);

#endif
