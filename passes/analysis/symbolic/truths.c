/* Simplifies comparisons, the connectives, minimum and maximum. There is no atom for `not`: it is
 * pushed down into the comparisons. */
#include "algebra.h"

static const suif_atom *atom_of_kind(const suif_sym *sym, suif_atom_kind kind)
{
    const suif_atom *atom = suif_sym_atom(sym);
    return atom && atom->kind == kind ? atom : NULL;
}

static bool is_truth(const suif_atom *atom)
{
    return atom && atom->kind >= SUIF_ATOM_NOT_NEGATIVE;
}

/* An order for the operands of what commutes, which owes nothing to addresses. */
static bool comes_first(const suif_sym *a, const suif_sym *b)
{
    for (uint32_t i = 0; i < a->term_count && i < b->term_count; i++) {
        const suif_monomial *x = &a->terms[i], *y = &b->terms[i];
        if (x->degree != y->degree)
            return x->degree > y->degree;
        for (uint32_t k = 0; k < x->degree; k++)
            if (x->factors[k] != y->factors[k])
                return x->factors[k]->number < y->factors[k]->number;
        if (x->coefficient != y->coefficient)
            return x->coefficient > y->coefficient;
    }
    return a->term_count != b->term_count ? a->term_count > b->term_count
                                          : a->denominator < b->denominator;
}

/* Whether `outer` is already of this kind, with `inner` as an operand. */
static bool absorbs(suif_atom_kind kind, const suif_sym *outer, const suif_sym *inner)
{
    const suif_atom *atom = atom_of_kind(outer, kind);
    return atom && (atom->operands[0] == inner || atom->operands[1] == inner);
}

static const suif_sym *commutative(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                                   const suif_sym *b)
{
    if (a == b || absorbs(kind, a, b))
        return a;
    if (absorbs(kind, b, a))
        return b;
    return comes_first(a, b) ? sym_compound(algebra, kind, a, b)
                             : sym_compound(algebra, kind, b, a);
}

static const suif_sym *extreme(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                               const suif_sym *b)
{
    if (!a || !b)
        return NULL;
    int64_t x, y = 0;
    if ((suif_sym_is_integer(a, &x) && suif_sym_is_integer(b, &y)) ||
        suif_sym_is_integer(suif_sym_subtract(algebra, a, b), &x))
        return (x < y) == (kind == SUIF_ATOM_MINIMUM) ? a : b;
    return commutative(algebra, kind, a, b);
}

static bool holds(suif_atom_kind kind, int64_t value)
{
    return kind == SUIF_ATOM_ZERO ? value == 0 : value >= 0;
}

/* A comparison of `slope * truth + constant` is decided by trying 0 and 1. Otherwise NULL. */
static const suif_sym *compare_truth(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a)
{
    int64_t if_false = sym_constant(a), if_true;
    const suif_monomial *term = a->terms;
    if (a->term_count != (if_false ? 2 : 1) || term->degree != 1 || !is_truth(term->factors[0]) ||
        __builtin_add_overflow(if_false, term->coefficient, &if_true))
        return NULL;
    if (holds(kind, if_false) == holds(kind, if_true))
        return suif_sym_integer(algebra, holds(kind, if_true));
    const suif_sym *truth = suif_sym_of_atom(algebra, term->factors[0]);
    return holds(kind, if_true) ? truth : suif_sym_not(algebra, truth);
}

static const suif_sym *comparison(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a)
{
    int64_t value;
    if (!a)
        return NULL;
    if (suif_sym_is_integer(a, &value))
        return suif_sym_integer(algebra, holds(kind, value));
    const suif_sym *decided = compare_truth(algebra, kind, a);
    if (decided)
        return decided;
    bool is_equation = kind == SUIF_ATOM_ZERO;
    if (is_equation && sym_constant(a) % sym_content(a))
        return suif_sym_integer(algebra, 0);
    sym_draft draft;
    sym_start(&draft);
    sym_add_multiple(&draft, a, is_equation && a->terms[0].coefficient < 0 ? -1 : 1);
    sym_tighten(&draft);
    return sym_compound(algebra, kind, sym_finish(algebra, &draft, 1), NULL);
}

/* Two inequalities that differ only in their constants, or also in sign. Otherwise NULL. */
static const suif_sym *join_parallel(suif_algebra *algebra, bool is_and, const suif_sym *a,
                                     const suif_sym *b)
{
    const suif_atom *x = atom_of_kind(a, SUIF_ATOM_NOT_NEGATIVE);
    const suif_atom *y = atom_of_kind(b, SUIF_ATOM_NOT_NEGATIVE);
    int64_t gap;
    if (!x || !y || x->operands[0]->terms[0].factors != y->operands[0]->terms[0].factors)
        return NULL;
    if (suif_sym_is_integer(suif_sym_subtract(algebra, x->operands[0], y->operands[0]), &gap))
        return (gap < 0) == is_and ? a : b;
    if (!suif_sym_is_integer(suif_sym_add(algebra, x->operands[0], y->operands[0]), &gap))
        return NULL;
    if (is_and && gap == 0)
        return comparison(algebra, SUIF_ATOM_ZERO, x->operands[0]);
    return (is_and ? gap < 0 : gap >= -1) ? suif_sym_integer(algebra, !is_and) : NULL;
}

static const suif_sym *connective(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                                  const suif_sym *b)
{
    bool is_and = kind == SUIF_ATOM_AND;
    int64_t value;
    a = sym_truth(algebra, a);
    b = sym_truth(algebra, b);
    if (!a || !b)
        return NULL;
    if (suif_sym_is_integer(a, &value))
        return value == is_and ? b : a;
    if (suif_sym_is_integer(b, &value))
        return value == is_and ? a : b;
    if (sym_node_of(a)->opposite == b || sym_node_of(b)->opposite == a)
        return suif_sym_integer(algebra, !is_and);
    const suif_sym *joined = join_parallel(algebra, is_and, a, b);
    return joined ? joined : commutative(algebra, kind, a, b);
}

static const suif_sym *is_negative(suif_algebra *algebra, const suif_sym *a)
{
    return comparison(algebra, SUIF_ATOM_NOT_NEGATIVE, suif_sym_scale(algebra, a, -1, -1));
}

static const suif_sym *opposite_of(suif_algebra *algebra, const suif_atom *atom)
{
    const suif_sym *a = atom->operands[0];
    switch (atom->kind) {
    case SUIF_ATOM_NOT_NEGATIVE: return is_negative(algebra, a);
    case SUIF_ATOM_ZERO: {
        const suif_sym *above = is_negative(algebra, suif_sym_scale(algebra, a, -1, 0));
        return connective(algebra, SUIF_ATOM_OR, above, is_negative(algebra, a));
    }
    default:
        a = suif_sym_not(algebra, a);
        return connective(algebra, atom->kind == SUIF_ATOM_AND ? SUIF_ATOM_OR : SUIF_ATOM_AND, a,
                          suif_sym_not(algebra, atom->operands[1]));
    }
}

const suif_sym *suif_sym_not(suif_algebra *algebra, const suif_sym *truth)
{
    const suif_atom *atom = suif_sym_atom(truth);
    if (!is_truth(atom))
        return comparison(algebra, SUIF_ATOM_ZERO, truth);
    sym_node *node = sym_node_of(truth);
    if (!node->opposite)
        node->opposite = opposite_of(algebra, atom);
    return node->opposite;
}

const suif_sym *sym_truth(suif_algebra *algebra, const suif_sym *value)
{
    return is_truth(suif_sym_atom(value)) ? value
                                          : suif_sym_not(algebra, suif_sym_not(algebra, value));
}

const suif_sym *suif_sym_operate(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                                 const suif_sym *b)
{
    switch (kind) {
    case SUIF_ATOM_QUOTIENT:
    case SUIF_ATOM_REMAINDER:
    case SUIF_ATOM_FLOOR: return sym_quotient(algebra, kind, a, b);
    case SUIF_ATOM_MINIMUM:
    case SUIF_ATOM_MAXIMUM: return extreme(algebra, kind, a, b);
    case SUIF_ATOM_NOT_NEGATIVE:
    case SUIF_ATOM_ZERO: return comparison(algebra, kind, a);
    case SUIF_ATOM_AND:
    case SUIF_ATOM_OR: return connective(algebra, kind, a, b);
    default: return NULL;
    }
}
