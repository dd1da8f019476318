/* What the files of the algebra share: the objects behind the public ones, and drafts. */
#ifndef SYMBOLIC_ALGEBRA_H
#define SYMBOLIC_ALGEBRA_H

#include <passes/symbolic.h>

/* The weight of an expression is its size when written out, and so bounds every walk of it. */
enum { MOST_TERMS = 48, MOST_DEGREE = 8, MOST_WEIGHT = 600, MOST_AXIOMS = 4 };

typedef struct sym_entry {
    struct sym_entry *next;
    uint64_t hash;
} sym_entry;

/* Every expression is an integer for all integer values of its atoms, and is in lowest terms. Its
 * terms go by falling degree, so a constant is the last. Equal products are one array. */
typedef struct sym_node {
    suif_sym sym;
    sym_entry entry;
    uint64_t signature; /* a bit for each atom that it or the limits of its unknowns mention */
    uint32_t weight;
    const suif_sym *opposite; /* of a truth, once asked for */
} sym_node;

typedef struct sym_atom_node {
    suif_atom atom;
    sym_entry entry;
    uint64_t signature;
    uint32_t weight;
    bool has_axioms;
    const suif_atom *self; /* the product that has no other factor */
    const suif_sym *whole;
    const suif_sym *axioms[MOST_AXIOMS]; /* never negative; NULL where there is none */
} sym_atom_node;

static inline sym_node *sym_node_of(const suif_sym *sym)
{
    return (sym_node *)sym;
}

static inline sym_atom_node *sym_node_of_atom(const suif_atom *atom)
{
    return (sym_atom_node *)atom;
}

/* A polynomial with integer coefficients that is being worked on, and costs the algebra nothing. */
typedef struct sym_draft {
    uint32_t count;
    bool is_too_large;
    suif_monomial terms[MOST_TERMS];
} sym_draft;

static inline void sym_start(sym_draft *draft)
{
    draft->count = 0;
    draft->is_too_large = false;
}

/* A draft, to be read as an expression until it changes. It has no node. */
static inline suif_sym sym_view(const sym_draft *draft)
{
    return (suif_sym){draft->terms, draft->count, 1};
}

/* algebra.c */
/* NULL if the draft is too large. The denominator is positive, and divides exactly. */
const suif_sym *sym_finish(suif_algebra *algebra, sym_draft *draft, int64_t denominator);
/* The term with these factors, which are in order. */
suif_monomial sym_term(suif_algebra *algebra, int64_t coefficient, const suif_atom *const *factors,
                       uint32_t degree);
/* An atom as it is given, not simplified. `b` is NULL for the kinds with one operand. */
const suif_sym *sym_compound(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                             const suif_sym *b);

/* drafts.c. These read the numerator of an expression, which may be a view. */
void sym_add_term(sym_draft *draft, suif_monomial term, int64_t factor);
void sym_add_constant(sym_draft *draft, int64_t constant);
void sym_add_multiple(sym_draft *draft, const suif_sym *sym, int64_t factor);
void sym_add_product(suif_algebra *algebra, sym_draft *draft, const suif_sym *sym,
                     suif_monomial term);
int64_t sym_constant(const suif_sym *sym);
int64_t sym_coefficient(const suif_sym *sym, const suif_monomial *product);
/* Whether `b` is `a` plus a constant that is not negative. */
bool sym_is_plainly_below(const suif_sym *a, const suif_sym *b);
uint32_t sym_power(const suif_monomial *term, const suif_atom *atom);
uint32_t sym_degree(const suif_sym *sym, const suif_atom *atom);
/* The greatest common divisor of a positive number and another. */
int64_t sym_gcd(int64_t positive, int64_t other);
/* That of the coefficients, leaving out the constant; 1 if there is none that fits. */
int64_t sym_content(const suif_sym *sym);
int64_t sym_floor(int64_t dividend, int64_t positive);
/* Makes the coefficients as small as they can be without changing where it is negative. */
void sym_tighten(sym_draft *draft);

/* `scale * dividend == quotient * divisor + remainder`, and the scale is positive. */
typedef struct sym_division {
    int64_t scale;
    sym_draft quotient, remainder;
} sym_division;

/* Leaves a remainder that the atom is no factor of. False if that is too large, or unless the atom
 * is a factor of just one term of the divisor, and its only one. */
bool sym_divide_out(suif_algebra *algebra, const suif_sym *dividend, const suif_sym *divisor,
                    const suif_atom *atom, sym_division *result);

/* polynomials.c */
/* For a positive divisor that is known to leave no remainder. */
const suif_sym *sym_divide_exactly(suif_algebra *algebra, const suif_sym *sym, int64_t divisor);

/* quotients.c */
const suif_sym *sym_quotient(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                             const suif_sym *b);

/* truths.c */
/* The truth that a value is not zero. */
const suif_sym *sym_truth(suif_algebra *algebra, const suif_sym *value);

#endif
