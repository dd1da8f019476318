/* What one question to the prover may use, and how much work it has left. */
#ifndef SYMBOLIC_PROVER_H
#define SYMBOLIC_PROVER_H

#include "algebra.h"

enum { MOST_BOUNDS = 128, MOST_CHOICES = 16, MOST_ATOMS = 64, PROOF_STEPS = 600, SIDE_STEPS = 40 };

/* How much of each list is in use. Restoring this forgets what has been assumed since. */
typedef struct sym_extent {
    uint32_t bounds, choices, atoms, examined;
    bool is_absurd;
} sym_extent;

/* What does not fit is left out, which loses proofs but makes no wrong one. */
typedef struct sym_prover {
    suif_algebra *algebra;
    int steps;
    bool was_cut_short; /* by the depth of a search */
    sym_extent known;
    const suif_sym *bounds[MOST_BOUNDS];    /* none is negative */
    const suif_atom *choices[MOST_CHOICES]; /* disjunctions that hold */
    const suif_atom *atoms[MOST_ATOMS];     /* whose axioms are among the bounds */
} sym_prover;

/* premises.c */
/* Starts with the facts that bear on the subject, or with all if that is a constant. */
void sym_start_prover(sym_prover *prover, suif_algebra *algebra, const suif_facts *facts,
                      const suif_sym *subject);
void sym_suppose(sym_prover *prover, const suif_sym *truth);
void sym_add_bound(sym_prover *prover, const suif_sym *bound);
/* Whether one bound by itself shows that the expression, which may be a view, is not negative. */
bool sym_is_known(const sym_prover *prover, const suif_sym *sym);
/* Adds what holds of the atoms, given the signs that can be shown of their operands. */
void sym_examine_atoms(sym_prover *prover);
/* Whether it only keeps a value within a machine's word, and so seldom helps. */
bool sym_is_loose(const suif_sym *bound);

/* search.c */
/* Whether the numerator of the goal, which may be a view, is shown not to be negative. */
bool sym_search(sym_prover *prover, const suif_sym *goal);
/* Likewise, in a few steps at most. */
bool sym_search_briefly(sym_prover *prover, const suif_sym *goal);

#endif
