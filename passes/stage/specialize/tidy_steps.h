/* The steps of sp_tidy. Each takes linear time, and leaves alone code that has annotations. */
#ifndef SPECIALIZE_TIDY_STEPS_H
#define SPECIALIZE_TIDY_STEPS_H

#include <passes/effects.h>
#include <passes/flow.h>
#include <sty/bitset.h>
#include <sty/map.h>
#include <suif/c_types.h>

/* tidy_code.c: small questions and edits that the steps share. */

static inline zot_object *tidy_type_of(const zot_object *instruction)
{
    return suif_bare_type(pyg_instruction_type(instruction));
}
/* Whether nothing is said of the object, and nothing refers to it. */
static inline bool tidy_is_plain(const zot_object *code)
{
    return !pyg_azot_annotes(code) && !zot_is_referenced(code);
}
/* Whether it is a plain instruction of that zot_id, whose value goes only to its owner. */
bool tidy_is_operand(const zot_object *instruction, unsigned id);
/* Whether the type has neither `volatile` nor `_Atomic`. */
bool tidy_is_quiet(const zot_object *type);
bool tidy_is_pure(const zot_object *code);
/* A variable with no annotations in the procedure's own table, of a quiet type of constant size. */
bool tidy_is_local(const zot_object *procedure, const zot_object *symbol);
/* The value of an operand that is a constant integer, if that is less than 2^30 in size. */
bool tidy_small_constant(const zot_object *instruction, int64_t *value);
/* The one instruction of a statement, if both are plain; or NULL. */
zot_object *tidy_core(const zot_object *statement);
/* The variable that a call of `memset` fills wholly with zeros, or NULL. */
zot_object *tidy_cleared_by(const zot_object *instruction);
bool tidy_mentions(const zot_object *code, const zot_object *symbol);
/* Puts `fresh`, which has no owner, in the place of the instruction `old`, and frees that. It gains
 * the position of `old`, and its destinations. Returns `fresh`. */
zot_object *tidy_replace(zot_object *old, zot_object *fresh);

/* tidy_truths.c: takes needless tests and conversions off truth values, in code of any form. */
void tidy_simplify_truths(zot_object *procedure);

/* These take a graph. */

/* tidy_cells.c: splits the aggregates that only constant paths reach into scalars, and removes the
 * stores to those that are never read. */
void tidy_split_aggregates(zot_object *procedure);
/* tidy_copies.c: a value that is copied from a temporary goes to the named variable first. */
void tidy_prefer_names(suif_run *run, zot_object *procedure);
/* A value that is only copied goes straight to where the copy does. */
void tidy_skip_copies(suif_run *run, zot_object *procedure);
/* tidy_returns.c: some edges get their own copy of a short node that returns. The graph must hold
 * no statements. */
void tidy_copy_returns(suif_run *run, zot_object *procedure);
/* tidy_tests.c: branches with equal tests and the same targets come to share one node. */
void tidy_share_tests(zot_object *procedure);
/* A loop that is entered past its test, as the outcome is known, gets the test back. So
 * `while (c) { while (c) ...; ... }` is two loops again. Tells whether there was one. */
bool tidy_restore_tests(suif_run *run, zot_object *procedure);

/* These take a graph in SSA form, with no statements in it. */

typedef struct tidy_versions {
    const suif_flow *flow;
    sty_map phi_reads; /* for a symbol, an operand of a phi that reads it */
    sty_map sources;   /* for such an operand, its predecessor */
    sty_bitset mixed;  /* the variables that have several values */
} tidy_versions;

/* tidy_versions.c */
tidy_versions tidy_find_versions(suif_run *run, zot_object *procedure);
/* Whether the symbol has one value wherever it can be read. */
bool tidy_is_version(const tidy_versions *versions, const zot_object *symbol);
void tidy_release_versions(tidy_versions *versions);

/* tidy_offsets.c: a value at a constant distance from another is read as that sum. */
void tidy_fold_offsets(const tidy_versions *versions);
/* tidy_values.c: values that are used once move into their uses. */
bool tidy_nest_values(suif_run *run, const tidy_versions *versions);

/* These take statements. */

/* tidy_exits.c: a `goto` to a short way out becomes a copy of that. */
void tidy_copy_exits(zot_object *procedure);
/* tidy_assignments.c: gives C's assignments, `+=` and `++`, and merges runs of steps. */
void tidy_write_assignments(suif_run *run, zot_object *procedure);
/* tidy_idioms.c: gives subscripts, array names as pointers, and `for` loops. */
void tidy_write_idioms(zot_object *procedure);
/* tidy_declarations.c: a variable is declared where it is first set, if it can be. */
void tidy_declare_variables(zot_object *procedure);

#endif
