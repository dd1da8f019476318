/* Sums and products of expressions, and the operations that take them apart. */
#include "algebra.h"

enum { MOST_OPERANDS = 32 };

const suif_sym *suif_sym_integer(suif_algebra *algebra, int64_t value)
{
    sym_draft draft;
    sym_start(&draft);
    sym_add_constant(&draft, value);
    return sym_finish(algebra, &draft, 1);
}

/* `a + sign * b`. */
static const suif_sym *combine(suif_algebra *algebra, const suif_sym *a, const suif_sym *b,
                               int64_t sign)
{
    if (!a || !b)
        return NULL;
    if (b->term_count == 0)
        return a;
    int64_t common = sym_gcd(a->denominator, b->denominator), denominator;
    if (__builtin_mul_overflow(a->denominator, b->denominator / common, &denominator))
        return NULL;
    sym_draft draft;
    sym_start(&draft);
    sym_add_multiple(&draft, a, b->denominator / common);
    sym_add_multiple(&draft, b, sign * (a->denominator / common));
    return sym_finish(algebra, &draft, denominator);
}

const suif_sym *suif_sym_add(suif_algebra *algebra, const suif_sym *a, const suif_sym *b)
{
    return combine(algebra, a, b, 1);
}

const suif_sym *suif_sym_subtract(suif_algebra *algebra, const suif_sym *a, const suif_sym *b)
{
    return combine(algebra, a, b, -1);
}

const suif_sym *suif_sym_multiply(suif_algebra *algebra, const suif_sym *a, const suif_sym *b)
{
    int64_t denominator;
    if (!a || !b || __builtin_mul_overflow(a->denominator, b->denominator, &denominator))
        return NULL;
    sym_draft draft;
    sym_start(&draft);
    for (uint32_t i = 0; i < a->term_count && !draft.is_too_large; i++)
        sym_add_product(algebra, &draft, b, a->terms[i]);
    return sym_finish(algebra, &draft, denominator);
}

const suif_sym *suif_sym_scale(suif_algebra *algebra, const suif_sym *a, int64_t factor,
                               int64_t addend)
{
    if (!a || (factor == 1 && addend == 0))
        return a;
    sym_draft draft;
    sym_start(&draft);
    sym_add_multiple(&draft, a, factor);
    sym_add_term(&draft, (suif_monomial){.coefficient = addend}, a->denominator);
    return sym_finish(algebra, &draft, a->denominator);
}

const suif_sym *sym_divide_exactly(suif_algebra *algebra, const suif_sym *sym, int64_t divisor)
{
    if (!sym || divisor == 1)
        return sym;
    if (__builtin_mul_overflow(divisor, sym->denominator, &divisor))
        return NULL;
    sym_draft draft;
    sym_start(&draft);
    sym_add_multiple(&draft, sym, 1);
    return sym_finish(algebra, &draft, divisor);
}

bool suif_sym_is_integer(const suif_sym *sym, int64_t *value)
{
    if (!sym || (sym->term_count && sym->terms[0].degree))
        return false;
    if (value)
        *value = sym_constant(sym);
    return true;
}

const suif_atom *suif_sym_atom(const suif_sym *sym)
{
    bool is_atom = sym && sym->term_count == 1 && sym->denominator == 1 &&
                   sym->terms[0].degree == 1 && sym->terms[0].coefficient == 1;
    return is_atom ? sym->terms[0].factors[0] : NULL;
}

bool suif_sym_any(const suif_sym *sym, bool (*test)(void *data, const suif_atom *atom), void *data)
{
    for (uint32_t i = 0; sym && i < sym->term_count; i++)
        for (uint32_t k = 0; k < sym->terms[i].degree; k++) {
            const suif_atom *atom = sym->terms[i].factors[k];
            if (test(data, atom))
                return true;
            for (uint32_t n = 0; n < atom->operand_count; n++)
                if (suif_sym_any(atom->operands[n], test, data))
                    return true;
        }
    return false;
}

static bool is_sought(void *data, const suif_atom *atom)
{
    return atom == data;
}

bool suif_sym_mentions(const suif_sym *sym, const suif_sym *name)
{
    return sym && name && !(sym_node_of(name)->signature & ~sym_node_of(sym)->signature) &&
           suif_sym_any(sym, is_sought, (void *)suif_sym_atom(name));
}

bool suif_sym_split(suif_algebra *algebra, const suif_sym *sym, const suif_sym *name,
                    const suif_sym **slope, const suif_sym **rest)
{
    const suif_atom *atom = suif_sym_atom(name);
    sym_division division;
    if (!sym || !atom || !sym_divide_out(algebra, sym, name, atom, &division) ||
        sym_degree(sym, atom) > 1)
        return false;
    const suif_sym *quotient = sym_finish(algebra, &division.quotient, sym->denominator);
    const suif_sym *remainder = sym_finish(algebra, &division.remainder, sym->denominator);
    if (!quotient || !remainder || suif_sym_mentions(quotient, name) ||
        suif_sym_mentions(remainder, name))
        return false;
    *slope = quotient;
    *rest = remainder;
    return true;
}

typedef struct mapping {
    suif_algebra *algebra;
    const suif_sym *(*replace)(void *data, const suif_sym *atom); /* may be NULL */
    void *data;
    const suif_sym *name, *value; /* what is replaced otherwise */
} mapping;

static const suif_sym *map_sym(const mapping *map, const suif_sym *sym);

static const suif_sym *map_atom(const mapping *map, const suif_atom *atom)
{
    const suif_sym *result = suif_sym_of_atom(map->algebra, atom), *operands[MOST_OPERANDS];
    if (result == map->name)
        return map->value;
    if (atom->operand_count > MOST_OPERANDS)
        return NULL;
    bool has_changed = false;
    operands[0] = operands[1] = NULL;
    for (uint32_t i = 0; i < atom->operand_count; i++) {
        operands[i] = map_sym(map, atom->operands[i]);
        has_changed |= operands[i] != atom->operands[i];
    }
    if (has_changed)
        result = atom->unknown
                     ? suif_sym_apply(map->algebra, atom->unknown, operands, atom->operand_count)
                     : suif_sym_operate(map->algebra, atom->kind, operands[0], operands[1]);
    return result && atom->unknown && map->replace ? map->replace(map->data, result) : result;
}

static const suif_sym *map_sym(const mapping *map, const suif_sym *sym)
{
    if (!sym || suif_sym_is_integer(sym, NULL) ||
        (!map->replace && !suif_sym_mentions(sym, map->name)))
        return sym;
    const suif_sym *sum = suif_sym_integer(map->algebra, sym_constant(sym));
    for (uint32_t i = 0; sum && i < sym->term_count && sym->terms[i].degree; i++) {
        const suif_monomial *term = &sym->terms[i];
        const suif_sym *product = map_atom(map, term->factors[0]);
        for (uint32_t k = 1; k < term->degree; k++)
            product = suif_sym_multiply(map->algebra, product, map_atom(map, term->factors[k]));
        sum = combine(map->algebra, suif_sym_scale(map->algebra, product, term->coefficient, 0),
                      sum, 1);
    }
    return sym_divide_exactly(map->algebra, sum, sym->denominator);
}

const suif_sym *suif_sym_map(suif_algebra *algebra, const suif_sym *sym,
                             const suif_sym *(*replace)(void *data, const suif_sym *atom),
                             void *data)
{
    return map_sym(&(mapping){.algebra = algebra, .replace = replace, .data = data}, sym);
}

const suif_sym *suif_sym_substitute(suif_algebra *algebra, const suif_sym *sym,
                                    const suif_sym *name, const suif_sym *value)
{
    return name ? map_sym(&(mapping){.algebra = algebra, .name = name, .value = value}, sym) : NULL;
}

static bool has_in_operand(void *name, const suif_atom *atom)
{
    for (uint32_t i = 0; i < atom->operand_count; i++)
        if (suif_sym_mentions(atom->operands[i], name))
            return true;
    return false;
}

/* By Newton's series: the k-th difference at `first`, times `count` choose k + 1, for each k. */
const suif_sym *suif_sym_sum(suif_algebra *algebra, const suif_sym *sym, const suif_sym *name,
                             const suif_sym *first, const suif_sym *last)
{
    if (!sym || !suif_sym_atom(name) || !first || !last ||
        suif_sym_any(sym, has_in_operand, (void *)name))
        return NULL;
    const suif_sym *count = suif_sym_scale(algebra, suif_sym_subtract(algebra, last, first), 1, 1);
    const suif_sym *next = suif_sym_scale(algebra, name, 1, 1);
    const suif_sym *sum = suif_sym_integer(algebra, 0), *choices = suif_sym_integer(algebra, 1);
    for (int64_t k = 0; sum && sym && sym->term_count; k++) {
        choices = suif_sym_multiply(algebra, choices, suif_sym_scale(algebra, count, 1, -k));
        choices = sym_divide_exactly(algebra, choices, k + 1);
        const suif_sym *start = suif_sym_substitute(algebra, sym, name, first);
        sum = suif_sym_add(algebra, sum, suif_sym_multiply(algebra, start, choices));
        sym = suif_sym_subtract(algebra, suif_sym_substitute(algebra, sym, name, next), sym);
    }
    return sym ? sum : NULL;
}
