/* Simplifies the three kinds of division. One that always comes out even becomes a polynomial. */
#include "algebra.h"

enum { MOST_VARIABLES = 6, MOST_POINTS = 256 };

/* A polynomial is a multiple of a number everywhere if it is so where each of its atoms goes from
 * 0 to its degree. */
typedef struct grid {
    const suif_atom *atoms[MOST_VARIABLES];
    uint32_t degrees[MOST_VARIABLES];
    uint32_t count, points;
} grid;

static bool add_axis(grid *axes, const suif_sym *sym, const suif_atom *atom)
{
    for (uint32_t i = 0; i < axes->count; i++)
        if (axes->atoms[i] == atom)
            return true;
    if (axes->count == MOST_VARIABLES)
        return false;
    axes->atoms[axes->count] = atom;
    axes->degrees[axes->count] = sym_degree(sym, atom);
    axes->points *= axes->degrees[axes->count++] + 1;
    return axes->points <= MOST_POINTS;
}

static int64_t residue_at(const grid *axes, uint32_t point, const suif_monomial *term,
                          int64_t modulus)
{
    int64_t residue = term->coefficient % modulus;
    for (uint32_t i = 0; i < axes->count; point /= axes->degrees[i++] + 1)
        for (uint32_t power = sym_power(term, axes->atoms[i]); power > 0; power--)
            residue = residue * (point % (axes->degrees[i] + 1)) % modulus;
    return residue;
}

static bool is_multiple(const suif_sym *sym, int64_t divisor)
{
    int64_t modulus;
    if (__builtin_mul_overflow(divisor, sym->denominator, &modulus) || sym_constant(sym) % modulus)
        return false;
    grid axes = {.points = 1};
    for (uint32_t i = 0; i < sym->term_count; i++)
        for (uint32_t k = 0; k < sym->terms[i].degree && sym->terms[i].coefficient % modulus; k++)
            if (modulus > INT32_MAX || !add_axis(&axes, sym, sym->terms[i].factors[k]))
                return false;
    for (uint32_t point = 1; point < axes.points; point++) {
        int64_t sum = 0;
        for (uint32_t i = 0; i < sym->term_count; i++)
            sum += residue_at(&axes, point, &sym->terms[i], modulus);
        if (sum % modulus)
            return false;
    }
    return true;
}

/* floor((4*i + j + 5) / 4) is i + 1 + floor((j + 1) / 4). */
static const suif_sym *floor_by(suif_algebra *algebra, const suif_sym *a, int64_t divisor)
{
    sym_draft draft;
    sym_start(&draft);
    for (uint32_t i = 0; a->denominator == 1 && i < a->term_count; i++) {
        suif_monomial term = a->terms[i];
        if (term.degree == 0 || term.coefficient % divisor == 0) {
            term.coefficient = sym_floor(term.coefficient, divisor);
            sym_add_term(&draft, term, 1);
        }
    }
    const suif_sym *whole = sym_finish(algebra, &draft, 1);
    const suif_sym *rest = suif_sym_add(algebra, a, suif_sym_scale(algebra, whole, -divisor, 0));
    if (suif_sym_is_integer(rest, NULL))
        return whole;
    return suif_sym_add(
        algebra, whole,
        sym_compound(algebra, SUIF_ATOM_FLOOR, rest, suif_sym_integer(algebra, divisor)));
}

static const suif_sym *divide_by_positive(suif_algebra *algebra, suif_atom_kind kind,
                                          const suif_sym *a, int64_t divisor)
{
    int64_t value;
    if (suif_sym_is_integer(a, &value))
        return suif_sym_integer(algebra, kind == SUIF_ATOM_QUOTIENT    ? value / divisor
                                         : kind == SUIF_ATOM_REMAINDER ? value % divisor
                                                                       : sym_floor(value, divisor));
    if (is_multiple(a, divisor))
        return kind == SUIF_ATOM_REMAINDER ? suif_sym_integer(algebra, 0)
                                           : sym_divide_exactly(algebra, a, divisor);
    if (kind == SUIF_ATOM_FLOOR)
        return floor_by(algebra, a, divisor);
    return sym_compound(algebra, kind, a, suif_sym_integer(algebra, divisor));
}

static int64_t common_factor(const suif_sym *a, const suif_sym *b)
{
    int64_t common = b->terms[0].coefficient;
    if (a->denominator != 1 || b->denominator != 1 || common == INT64_MIN)
        return 1;
    common = common < 0 ? -common : common;
    for (uint32_t i = 0; i < a->term_count; i++)
        common = sym_gcd(common, a->terms[i].coefficient);
    for (uint32_t i = 0; i < b->term_count; i++)
        common = sym_gcd(common, b->terms[i].coefficient);
    return common;
}

const suif_sym *sym_quotient(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                             const suif_sym *b)
{
    if (!a || !b || b->term_count == 0)
        return NULL;
    if (a->term_count == 0)
        return a;
    if (kind != SUIF_ATOM_REMAINDER) {
        int64_t common = common_factor(a, b);
        a = sym_divide_exactly(algebra, a, common);
        b = sym_divide_exactly(algebra, b, common);
    }
    int64_t divisor;
    if (!suif_sym_is_integer(b, &divisor))
        return sym_compound(algebra, kind, a, b);
    if (divisor > 0)
        return divide_by_positive(algebra, kind, a, divisor);
    return sym_quotient(algebra, kind,
                        suif_sym_scale(algebra, a, kind == SUIF_ATOM_REMAINDER ? 1 : -1, 0),
                        suif_sym_scale(algebra, b, -1, 0));
}
