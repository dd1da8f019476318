/* Shows that a polynomial is not negative, by writing it as `multiplier * bound + rest` and showing
 * the same of the multiplier and the rest. Each step rids the goal of a term or of an atom. */
#include "prover.h"

enum { FIRST_DEPTH = 4, MOST_DEPTH = 16 };

typedef struct goal {
    suif_sym sym;
    const struct goal *parent;
    int depth; /* that is left */
} goal;

static bool show(sym_prover *prover, sym_draft *draft, const goal *parent);

static bool is_usable(const suif_sym *bound, const goal *aim)
{
    return !sym_is_loose(bound) || sym_is_loose(&aim->sym);
}

static bool cancels(const suif_sym *bound, const suif_monomial *term, const goal *aim)
{
    int64_t coefficient = sym_coefficient(bound, term);
    return coefficient && (coefficient < 0) == (term->coefficient < 0) &&
           coefficient != INT64_MIN && term->coefficient != INT64_MIN && is_usable(bound, aim);
}

static bool cancel_term(sym_prover *prover, const goal *aim, const suif_monomial *term)
{
    for (uint32_t i = 0; i < prover->known.bounds && prover->steps > 0; i++) {
        const suif_sym *bound = prover->bounds[i];
        if (!cancels(bound, term, aim))
            continue;
        int64_t sign = term->coefficient < 0 ? -1 : 1;
        int64_t scale = sign * sym_coefficient(bound, term);
        int64_t common = sym_gcd(scale, term->coefficient);
        sym_draft rest;
        sym_start(&rest);
        sym_add_multiple(&rest, &aim->sym, scale / common);
        sym_add_multiple(&rest, bound, -sign * term->coefficient / common);
        /* A multiple of the scale that is above minus the scale is not negative. */
        sym_add_constant(&rest, scale / common - 1);
        if (show(prover, &rest, aim))
            return true;
    }
    return false;
}

static bool show_remainder(sym_prover *prover, sym_division *division, const goal *aim)
{
    sym_add_constant(&division->remainder, division->scale - 1);
    return show(prover, &division->remainder, aim);
}

static bool is_extreme(const suif_atom *atom)
{
    return atom->kind == SUIF_ATOM_MINIMUM || atom->kind == SUIF_ATOM_MAXIMUM;
}

/* A minimum or maximum is one of its operands. */
static bool split_extreme(sym_prover *prover, const goal *aim, const suif_atom *atom)
{
    suif_algebra *algebra = prover->algebra;
    bool holds = is_extreme(atom);
    for (uint32_t i = 0; holds && i < 2; i++) {
        const suif_sym *winner = atom->operands[i], *loser = atom->operands[1 - i];
        const suif_sym *zero = suif_sym_subtract(algebra, suif_sym_of_atom(algebra, atom), winner);
        const suif_sym *lead = suif_sym_subtract(algebra, winner, loser);
        sym_extent known = prover->known;
        sym_add_bound(prover, suif_sym_scale(algebra, lead,
                                             atom->kind == SUIF_ATOM_MAXIMUM ? 1 : -1, -(int)i));
        sym_division division;
        holds = zero && sym_divide_out(algebra, &aim->sym, zero, atom, &division) &&
                show_remainder(prover, &division, aim);
        prover->known = known;
    }
    return holds;
}

/* Puts a bound in the place of an atom, where the goal only falls on the way there. */
static bool replace_factor(sym_prover *prover, const goal *aim, const suif_atom *atom)
{
    for (uint32_t i = 0; i < prover->known.bounds && prover->steps > 0; i++) {
        sym_division division;
        if (is_usable(prover->bounds[i], aim) &&
            sym_divide_out(prover->algebra, &aim->sym, prover->bounds[i], atom, &division) &&
            show(prover, &division.quotient, aim) && show_remainder(prover, &division, aim))
            return true;
    }
    return split_extreme(prover, aim, atom);
}

/* The factor of a product that was made last before `limit`; inner loops' counters come first. */
static const suif_atom *next_factor(const suif_sym *sym, uint32_t limit)
{
    const suif_atom *next = NULL;
    for (uint32_t i = 0; i < sym->term_count && sym->terms[i].degree > 1; i++)
        for (uint32_t k = 0; k < sym->terms[i].degree; k++) {
            const suif_atom *atom = sym->terms[i].factors[k];
            if (atom->number < limit && (!next || atom->number > next->number))
                next = atom;
        }
    return next;
}

static bool drop_square(sym_prover *prover, const goal *aim, const suif_monomial *term)
{
    for (uint32_t k = 0; k < term->degree; k++)
        if (term->coefficient < 0 || sym_power(term, term->factors[k]) % 2)
            return false;
    sym_draft rest;
    sym_start(&rest);
    sym_add_multiple(&rest, &aim->sym, 1);
    sym_add_term(&rest, *term, -1);
    return show(prover, &rest, aim);
}

static bool show_products(sym_prover *prover, const goal *aim)
{
    const suif_sym *sym = &aim->sym;
    for (uint32_t i = 0; i < sym->term_count && sym->terms[i].degree > 1; i++)
        if (cancel_term(prover, aim, &sym->terms[i]))
            return true;
    for (const suif_atom *atom = next_factor(sym, UINT32_MAX); atom;
         atom = next_factor(sym, atom->number))
        if (replace_factor(prover, aim, atom))
            return true;
    return drop_square(prover, aim, sym->terms);
}

/* Each term that is one atom, and no factor of another, must be cancelled sooner or later. So only
 * one of them is tried: that with the fewest ways to do it. Multiples wait, as rounding may use
 * them. */
static const suif_monomial *hardest_term(const sym_prover *prover, const goal *aim)
{
    const suif_monomial *hardest = NULL;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; i < aim->sym.term_count && fewest > 0; i++) {
        const suif_monomial *term = &aim->sym.terms[i];
        if (term->degree != 1 ||
            next_factor(&aim->sym, term->factors[0]->number + 1) == term->factors[0])
            continue;
        uint32_t ways = is_extreme(term->factors[0]);
        for (uint32_t k = 0; k < prover->known.bounds; k++)
            ways += cancels(prover->bounds[k], term, aim);
        if (ways && term->coefficient != 1 && term->coefficient != -1)
            ways += MOST_BOUNDS;
        if (ways <= fewest) {
            fewest = ways;
            hardest = term;
        }
    }
    return hardest;
}

/* Whether the search has come round to a goal that it is already trying, or a harder one. */
static bool is_circular(const goal *aim)
{
    for (const goal *old = aim->parent; old->parent; old = old->parent)
        if (sym_is_plainly_below(&aim->sym, &old->sym))
            return true;
    return false;
}

static bool show(sym_prover *prover, sym_draft *draft, const goal *parent)
{
    int64_t value;
    if (prover->known.is_absurd)
        return true;
    if (draft->is_too_large)
        return false;
    sym_tighten(draft);
    goal aim = {sym_view(draft), parent, parent->depth - 1};
    if (suif_sym_is_integer(&aim.sym, &value))
        return value >= 0;
    if (sym_is_known(prover, &aim.sym))
        return true;
    if (prover->steps-- <= 0 || is_circular(&aim))
        return false;
    if (aim.depth < 0) {
        prover->was_cut_short = true;
        return false;
    }
    const suif_monomial *term = hardest_term(prover, &aim);
    if (!term)
        return show_products(prover, &aim);
    return cancel_term(prover, &aim, term) || split_extreme(prover, &aim, term->factors[0]);
}

bool sym_search(sym_prover *prover, const suif_sym *sym)
{
    /* Short proofs are looked for first, lest one long dead end use up the steps. */
    for (int depth = FIRST_DEPTH; sym && depth <= MOST_DEPTH; depth *= 2) {
        sym_draft draft;
        sym_start(&draft);
        sym_add_multiple(&draft, sym, 1);
        prover->was_cut_short = false;
        if (show(prover, &draft, &(goal){.depth = depth}))
            return true;
        if (!prover->was_cut_short)
            break;
    }
    return false;
}

bool sym_search_briefly(sym_prover *prover, const suif_sym *sym)
{
    int saved = prover->steps > SIDE_STEPS ? prover->steps - SIDE_STEPS : 0;
    prover->steps -= saved;
    bool holds = sym_search(prover, sym);
    prover->steps += saved;
    return holds;
}
