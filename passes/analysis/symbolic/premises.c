/* Turns facts, and what is true of each kind of atom, into bounds for the prover. */
#include "prover.h"

enum { MOST_FACTS = 64, LOOSE = 1 << 30 };

bool sym_is_loose(const suif_sym *bound)
{
    int64_t constant = sym_constant(bound);
    return constant >= LOOSE || constant <= -LOOSE;
}

bool sym_is_known(const sym_prover *prover, const suif_sym *sym)
{
    for (uint32_t i = 0; i < prover->known.bounds; i++)
        if (sym_is_plainly_below(prover->bounds[i], sym))
            return true;
    return false;
}

static void admit_atoms(sym_prover *prover, const suif_sym *sym);

void sym_add_bound(sym_prover *prover, const suif_sym *bound)
{
    int64_t value;
    if (suif_sym_is_integer(bound, &value)) {
        prover->known.is_absurd |= value < 0;
        return;
    }
    if (!bound || prover->known.bounds == MOST_BOUNDS || sym_is_known(prover, bound))
        return;
    prover->bounds[prover->known.bounds++] = bound;
    admit_atoms(prover, bound);
}

/* What a division leaves over. */
static const suif_sym *residue_of(suif_algebra *algebra, const suif_atom *atom)
{
    const suif_sym *whole = suif_sym_of_atom(algebra, atom);
    if (atom->kind == SUIF_ATOM_REMAINDER)
        return whole;
    return suif_sym_subtract(algebra, atom->operands[0],
                             suif_sym_multiply(algebra, atom->operands[1], whole));
}

/* What holds if the divisor is positive. */
static void division_axioms(suif_algebra *algebra, const suif_atom *atom, const suif_sym **axioms)
{
    const suif_sym *a = atom->operands[0], *b = atom->operands[1];
    const suif_sym *residue = residue_of(algebra, atom), *most = suif_sym_scale(algebra, b, 1, -1);
    axioms[0] = suif_sym_subtract(algebra, most, residue);
    axioms[1] = atom->kind == SUIF_ATOM_FLOOR ? residue : suif_sym_add(algebra, residue, most);
    if (atom->kind == SUIF_ATOM_REMAINDER) {
        const suif_sym *quotient = sym_quotient(algebra, SUIF_ATOM_QUOTIENT, a, b);
        axioms[2] = suif_sym_subtract(algebra, suif_sym_subtract(algebra, a, residue),
                                      suif_sym_multiply(algebra, b, quotient));
        axioms[3] = suif_sym_scale(algebra, axioms[2], -1, 0);
    }
}

static bool is_division(const suif_atom *atom)
{
    return atom->kind >= SUIF_ATOM_QUOTIENT && atom->kind <= SUIF_ATOM_FLOOR;
}

static void add_axioms(sym_prover *prover, const suif_atom *atom)
{
    suif_algebra *algebra = prover->algebra;
    sym_atom_node *node = sym_node_of_atom(atom);
    const suif_sym **axioms = node->axioms;
    if (node->has_axioms) {
        /* They are made once. */
    } else if (atom->unknown) {
        axioms[0] = suif_sym_subtract(algebra, node->whole, atom->unknown->least);
        axioms[1] = suif_sym_subtract(algebra, atom->unknown->most, node->whole);
    } else if (is_division(atom)) {
        division_axioms(algebra, atom, axioms);
    } else if (atom->kind >= SUIF_ATOM_NOT_NEGATIVE) {
        axioms[0] = node->whole;
        axioms[1] = suif_sym_scale(algebra, node->whole, -1, 1);
    } else {
        for (uint32_t i = 0; i < 2; i++)
            axioms[i] = atom->kind == SUIF_ATOM_MINIMUM
                            ? suif_sym_subtract(algebra, atom->operands[i], node->whole)
                            : suif_sym_subtract(algebra, node->whole, atom->operands[i]);
    }
    node->has_axioms = true;
    for (uint32_t i = 0; i < MOST_AXIOMS; i++)
        sym_add_bound(prover, axioms[i]);
}

static bool is_admitted(const sym_prover *prover, const suif_atom *atom)
{
    for (uint32_t i = 0; i < prover->known.atoms; i++)
        if (prover->atoms[i] == atom)
            return true;
    return prover->known.atoms == MOST_ATOMS;
}

static void admit_atom(sym_prover *prover, const suif_atom *atom)
{
    for (uint32_t i = 0; !atom->unknown && i < atom->operand_count; i++)
        admit_atoms(prover, atom->operands[i]);
    if (is_admitted(prover, atom))
        return;
    prover->atoms[prover->known.atoms++] = atom;
    /* A constant divisor has been made positive. */
    if (!is_division(atom) || suif_sym_is_integer(atom->operands[1], NULL))
        add_axioms(prover, atom);
}

static void admit_atoms(sym_prover *prover, const suif_sym *sym)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        for (uint32_t k = 0; k < sym->terms[i].degree; k++)
            if (!is_admitted(prover, sym->terms[i].factors[k]))
                admit_atom(prover, sym->terms[i].factors[k]);
}

static void examine_division(sym_prover *prover, const suif_atom *atom)
{
    suif_algebra *algebra = prover->algebra;
    const suif_sym *a = atom->operands[0], *b = atom->operands[1];
    const suif_sym *whole = suif_sym_of_atom(algebra, atom);
    bool is_constant = suif_sym_is_integer(b, NULL);
    bool is_positive = is_constant || sym_search_briefly(prover, suif_sym_scale(algebra, b, 1, -1));
    if (is_positive && !is_constant)
        add_axioms(prover, atom);
    if (!is_positive && atom->kind != SUIF_ATOM_REMAINDER)
        return;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        if (!sym_search_briefly(prover, suif_sym_scale(algebra, a, sign, 0)))
            continue;
        if (atom->kind != SUIF_ATOM_FLOOR)
            sym_add_bound(prover, suif_sym_scale(algebra, residue_of(algebra, atom), sign, 0));
        sym_add_bound(prover, suif_sym_scale(algebra, whole, sign, 0));
        if (!is_constant)
            sym_add_bound(prover,
                          suif_sym_scale(algebra, suif_sym_subtract(algebra, a, whole), sign, 0));
        return;
    }
}

/* Where one operand is known to win, the atom equals it. */
static void examine_extreme(sym_prover *prover, const suif_atom *atom)
{
    suif_algebra *algebra = prover->algebra;
    int64_t sign = atom->kind == SUIF_ATOM_MAXIMUM ? 1 : -1;
    for (uint32_t i = 0; i < 2; i++) {
        const suif_sym *winner = atom->operands[i];
        const suif_sym *lead = suif_sym_subtract(algebra, winner, atom->operands[1 - i]);
        if (sym_search_briefly(prover, suif_sym_scale(algebra, lead, sign, 0))) {
            lead = suif_sym_subtract(algebra, winner, suif_sym_of_atom(algebra, atom));
            sym_add_bound(prover, suif_sym_scale(algebra, lead, sign, 0));
            return;
        }
    }
}

void sym_examine_atoms(sym_prover *prover)
{
    while (prover->known.examined < prover->known.atoms && prover->steps > PROOF_STEPS / 3) {
        const suif_atom *atom = prover->atoms[prover->known.examined++];
        if (is_division(atom))
            examine_division(prover, atom);
        else if (atom->kind == SUIF_ATOM_MINIMUM || atom->kind == SUIF_ATOM_MAXIMUM)
            examine_extreme(prover, atom);
    }
}

void sym_suppose(sym_prover *prover, const suif_sym *truth)
{
    truth = sym_truth(prover->algebra, truth);
    const suif_atom *atom = suif_sym_atom(truth);
    if (!atom) {
        prover->known.is_absurd |= truth && truth->term_count == 0;
    } else if (atom->kind == SUIF_ATOM_AND) {
        sym_suppose(prover, atom->operands[0]);
        sym_suppose(prover, atom->operands[1]);
    } else if (atom->kind == SUIF_ATOM_OR) {
        if (prover->known.choices < MOST_CHOICES)
            prover->choices[prover->known.choices++] = atom;
    } else {
        sym_add_bound(prover, atom->operands[0]);
        if (atom->kind == SUIF_ATOM_ZERO)
            sym_add_bound(prover, suif_sym_scale(prover->algebra, atom->operands[0], -1, 0));
    }
}

void sym_start_prover(sym_prover *prover, suif_algebra *algebra, const suif_facts *facts,
                      const suif_sym *subject)
{
    prover->algebra = algebra;
    prover->steps = PROOF_STEPS;
    prover->known = (sym_extent){0};
    uint64_t wanted = sym_node_of(subject)->signature, taken = 0, before;
    if (!wanted)
        wanted = UINT64_MAX;
    do {
        before = wanted;
        const suif_facts *fact = facts;
        for (uint32_t i = 0; fact && i < MOST_FACTS; i++, fact = fact->rest) {
            if (!fact->truth || taken >> i & 1)
                continue;
            uint64_t signature = sym_node_of(fact->truth)->signature;
            if (signature && !(signature & wanted))
                continue;
            taken |= UINT64_C(1) << i;
            wanted |= signature;
            sym_suppose(prover, fact->truth);
        }
    } while (wanted != before);
    admit_atoms(prover, subject);
}
