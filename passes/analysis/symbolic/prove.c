/* Proves truths, by taking them and the facts apart into cases that are inequalities. */
#include "prover.h"

enum { MOST_SPLITS = 3 };

static bool prove(sym_prover *prover, const suif_sym *truth);

static bool prove_given(sym_prover *prover, const suif_sym *given, const suif_sym *truth)
{
    sym_extent known = prover->known;
    sym_suppose(prover, given);
    bool holds = prove(prover, truth);
    prover->known = known;
    return holds;
}

/* A goal may be supposed false in its own proof. */
static bool prove_not_negative(sym_prover *prover, const suif_sym *sym)
{
    sym_extent known = prover->known;
    sym_add_bound(prover, suif_sym_scale(prover->algebra, sym, -1, -1));
    sym_examine_atoms(prover);
    bool holds = sym_search(prover, sym);
    prover->known = known;
    return holds;
}

/* Whether the bounds contradict each other. */
static bool refute(sym_prover *prover)
{
    sym_examine_atoms(prover);
    for (uint32_t i = 0; i < prover->known.bounds && prover->steps > 0; i++)
        if (sym_search_briefly(prover, suif_sym_scale(prover->algebra, prover->bounds[i], -1, -1)))
            return true;
    return false;
}

static bool prove(sym_prover *prover, const suif_sym *truth)
{
    suif_algebra *algebra = prover->algebra;
    const suif_atom *atom = suif_sym_atom(truth);
    if (prover->known.is_absurd)
        return true;
    if (!atom)
        return truth && (truth->term_count > 0 || refute(prover));
    if (prover->steps-- <= 0)
        return false;
    const suif_sym *a = atom->operands[0], *b = atom->operands[atom->operand_count - 1];
    switch (atom->kind) {
    case SUIF_ATOM_NOT_NEGATIVE: return prove_not_negative(prover, a);
    case SUIF_ATOM_ZERO:
        return prove_not_negative(prover, a) &&
               prove_not_negative(prover, suif_sym_scale(algebra, a, -1, 0));
    case SUIF_ATOM_AND: return prove(prover, a) && prove(prover, b);
    default: {
        /* Half of the steps are kept for the second way. */
        int saved = prover->steps / 2;
        prover->steps -= saved;
        bool holds = prove_given(prover, suif_sym_not(algebra, b), a);
        prover->steps += saved;
        return holds || prove_given(prover, suif_sym_not(algebra, a), b);
    }
    }
}

/* Tries each side of the disjunctions that are known, from the `first` on. */
static bool prove_by_cases(sym_prover *prover, const suif_sym *truth, uint32_t first, int splits)
{
    if (prove(prover, truth))
        return true;
    for (uint32_t i = first; splits > 0 && i < prover->known.choices && prover->steps > 0; i++) {
        bool holds = true;
        for (uint32_t k = 0; holds && k < 2; k++) {
            const suif_sym *side = prover->choices[i]->operands[k];
            if (prove(prover, suif_sym_not(prover->algebra, side)))
                continue;
            sym_extent known = prover->known;
            sym_suppose(prover, side);
            holds = prove_by_cases(prover, truth, i + 1, splits - 1);
            prover->known = known;
        }
        if (holds)
            return true;
    }
    return false;
}

bool suif_proves(suif_algebra *algebra, const suif_facts *facts, const suif_sym *truth)
{
    int64_t value;
    if (suif_sym_is_integer(truth, &value) && (value || !facts))
        return value != 0;
    truth = sym_truth(algebra, truth);
    if (!truth)
        return false;
    if (facts && facts->truth == truth)
        return true;
    sym_prover prover;
    sym_start_prover(&prover, algebra, facts, truth);
    for (uint32_t i = 0; i < prover.known.choices; i++)
        if (prover.choices[i] == suif_sym_atom(truth))
            return true;
    return prove_by_cases(&prover, truth, 0, MOST_SPLITS);
}

bool suif_proves_at_most(suif_algebra *algebra, const suif_facts *facts, const suif_sym *a,
                         const suif_sym *b)
{
    int64_t x, y;
    if (suif_sym_is_integer(a, &x) && suif_sym_is_integer(b, &y))
        return x <= y;
    const suif_sym *slack = suif_sym_subtract(algebra, b, a);
    if (suif_sym_is_integer(slack, &x))
        return x >= 0;
    return suif_proves(algebra, facts,
                       suif_sym_operate(algebra, SUIF_ATOM_NOT_NEGATIVE, slack, NULL));
}
