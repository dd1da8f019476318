/* Finds limits of an expression, by putting bounds in the place of its unwanted atoms, the newest
 * first. An upper limit is the negated lower limit of the negation. */
#include "prover.h"

enum { MOST_VISITS = 120, MOST_NESTING = 16, LIMIT_STEPS = 2 * PROOF_STEPS };

typedef struct limiter {
    sym_prover prover;
    bool (*is_unwanted)(void *data, const suif_atom *atom);
    void *data;
    int visits, nesting;
    int64_t sign;              /* -1 while an upper limit is sought */
    bool is_used[MOST_BOUNDS]; /* on the way to the present expression */
} limiter;

static const suif_sym *least_of(limiter *self, const suif_sym *sym);

static const suif_atom *newest_unwanted(const limiter *self, const suif_sym *sym)
{
    const suif_atom *newest = NULL;
    for (uint32_t i = 0; i < sym->term_count; i++)
        for (uint32_t k = 0; k < sym->terms[i].degree; k++) {
            const suif_atom *atom = sym->terms[i].factors[k];
            if ((!newest || atom->number > newest->number) &&
                (!self->is_unwanted ||
                 suif_sym_any(sym_node_of_atom(atom)->whole, self->is_unwanted, self->data)))
                newest = atom;
        }
    return newest;
}

/* For an expression whose atoms may be new to the prover. */
static bool is_not_negative(limiter *self, const suif_sym *sym)
{
    sym_extent known = self->prover.known;
    sym_add_bound(&self->prover, suif_sym_scale(self->prover.algebra, sym, -1, -1));
    bool holds = sym_search_briefly(&self->prover, sym);
    self->prover.known = known;
    return holds;
}

/* The larger or the smaller. For an upper limit it is built negated, so as to read well when the
 * negation is undone. */
static const suif_sym *choose(limiter *self, bool wants_larger, const suif_sym *a,
                              const suif_sym *b)
{
    suif_algebra *algebra = self->prover.algebra;
    int64_t x, y;
    if (!a || !b || a == b)
        return b ? a : NULL;
    if (suif_sym_is_integer(a, &x) && suif_sym_is_integer(b, &y))
        return (x > y) == wants_larger ? a : b;
    const suif_sym *lead =
        suif_sym_scale(algebra, suif_sym_subtract(algebra, a, b), wants_larger ? 1 : -1, 0);
    if (is_not_negative(self, lead))
        return a;
    if (is_not_negative(self, suif_sym_scale(algebra, lead, -1, 0)))
        return b;
    suif_atom_kind kind = wants_larger == (self->sign > 0) ? SUIF_ATOM_MAXIMUM : SUIF_ATOM_MINIMUM;
    a = suif_sym_scale(algebra, a, self->sign, 0);
    b = suif_sym_scale(algebra, b, self->sign, 0);
    return suif_sym_scale(algebra, suif_sym_operate(algebra, kind, a, b), self->sign, 0);
}

static const suif_sym *better(limiter *self, const suif_sym *a, const suif_sym *b)
{
    if (!a || !b)
        return a ? a : b;
    if (sym_is_loose(a) != sym_is_loose(b) &&
        !(suif_sym_is_integer(a, NULL) && suif_sym_is_integer(b, NULL)))
        return sym_is_loose(a) ? b : a;
    const suif_sym *best = choose(self, true, a, b);
    return best ? best : a;
}

static const suif_sym *divide_up(const limiter *self, const suif_sym *sym, int64_t divisor)
{
    suif_algebra *algebra = self->prover.algebra;
    if (divisor == 1)
        return sym;
    sym = suif_sym_scale(algebra, sym, self->sign, self->sign > 0 ? divisor - 1 : 0);
    sym = sym_quotient(algebra, SUIF_ATOM_FLOOR, sym, suif_sym_integer(algebra, divisor));
    return suif_sym_scale(algebra, sym, self->sign, 0);
}

static bool is_constant_bound(const suif_sym *bound)
{
    return bound->term_count == (sym_constant(bound) ? 2 : 1);
}

static const suif_sym *least_by_bound(limiter *self, const suif_sym *sym, const suif_atom *atom,
                                      uint32_t number)
{
    suif_algebra *algebra = self->prover.algebra;
    const suif_sym *bound = self->prover.bounds[number];
    sym_division division;
    if (self->is_used[number] || !sym_divide_out(algebra, sym, bound, atom, &division) ||
        __builtin_mul_overflow(division.scale, sym->denominator, &division.scale))
        return NULL;
    suif_sym multiplier = sym_view(&division.quotient);
    if (!sym_search_briefly(&self->prover, &multiplier))
        return NULL;
    self->is_used[number] = !is_constant_bound(bound);
    const suif_sym *least = least_of(self, sym_finish(algebra, &division.remainder, 1));
    self->is_used[number] = false;
    return divide_up(self, least, division.scale);
}

/* The lesser of the limits that it has with either value in the atom's place. */
static const suif_sym *least_of_either(limiter *self, const suif_sym *sym, const suif_atom *atom,
                                       const suif_sym *const values[2])
{
    suif_algebra *algebra = self->prover.algebra;
    const suif_sym *limits[2];
    for (uint32_t i = 0; i < 2; i++) {
        const suif_sym *zero =
            suif_sym_subtract(algebra, suif_sym_of_atom(algebra, atom), values[i]);
        sym_division division;
        if (!zero || !sym_divide_out(algebra, sym, zero, atom, &division) ||
            __builtin_mul_overflow(division.scale, sym->denominator, &division.scale))
            return NULL;
        limits[i] = least_of(self, sym_finish(algebra, &division.remainder, division.scale));
    }
    return choose(self, false, limits[0], limits[1]);
}

/* What is linear in an atom, with a slope of either sign, is least at one end of its range. */
static const suif_sym *least_at_ends(limiter *self, const suif_sym *sym, const suif_atom *atom)
{
    suif_algebra *algebra = self->prover.algebra;
    const suif_sym *whole = suif_sym_of_atom(algebra, atom), *ends[2];
    if (sym->terms[0].degree == 1 || sym_degree(sym, atom) != 1 ||
        !(ends[0] = least_of(self, whole)))
        return NULL;
    ends[1] = suif_sym_scale(algebra, least_of(self, suif_sym_scale(algebra, whole, -1, 0)), -1, 0);
    return least_of_either(self, sym, atom, ends);
}

static const suif_sym *least_of(limiter *self, const suif_sym *sym)
{
    const suif_atom *atom = sym ? newest_unwanted(self, sym) : NULL;
    if (!atom)
        return sym;
    if (self->nesting == MOST_NESTING)
        return NULL;
    self->nesting++;
    /* When the visits are spent, the first limit from constants will do. */
    bool is_hurried = self->visits-- <= 0;
    const suif_sym *best = NULL;
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; i < self->prover.known.bounds && self->visits > -MOST_VISITS; i++)
            if (is_constant_bound(self->prover.bounds[i]) ? round == 1 && !(is_hurried && best)
                                                          : round == 0 && self->visits > 0)
                best = better(self, best, least_by_bound(self, sym, atom, i));
    if (self->visits > 0 && (atom->kind == SUIF_ATOM_MINIMUM || atom->kind == SUIF_ATOM_MAXIMUM))
        best = better(self, best, least_of_either(self, sym, atom, atom->operands));
    if (self->visits > 0 && !best)
        best = least_at_ends(self, sym, atom);
    self->nesting--;
    return best;
}

static const suif_sym *limit_toward(limiter *self, const suif_sym *sym, int64_t sign)
{
    suif_algebra *algebra = self->prover.algebra;
    self->sign = sign;
    self->visits = MOST_VISITS;
    self->prover.steps = LIMIT_STEPS;
    const suif_sym *limit = least_of(self, suif_sym_scale(algebra, sym, sign, 0));
    limit = suif_sym_scale(algebra, limit, sign, 0);
    /* The atoms that were made on the way may be unwanted too. */
    return limit && !newest_unwanted(self, limit) ? limit : NULL;
}

suif_limits suif_limits_of(suif_algebra *algebra, const suif_facts *facts, const suif_sym *sym,
                           bool (*is_unwanted)(void *data, const suif_atom *atom), void *data)
{
    limiter self;
    self.is_unwanted = is_unwanted;
    self.data = data;
    if (!sym || !newest_unwanted(&self, sym))
        return (suif_limits){sym, sym};
    self.nesting = 0;
    memset(self.is_used, 0, sizeof self.is_used);
    sym_start_prover(&self.prover, algebra, facts, sym);
    sym_examine_atoms(&self.prover);
    const suif_sym *least = limit_toward(&self, sym, 1);
    return (suif_limits){least, limit_toward(&self, sym, -1)};
}
