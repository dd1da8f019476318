/* Arithmetic on drafts. All of it is checked: what overflows marks its draft as too large. */
#include "algebra.h"

static bool precedes(const suif_monomial *a, const suif_monomial *b)
{
    if (a->degree != b->degree)
        return a->degree > b->degree;
    for (uint32_t i = 0; i < a->degree; i++)
        if (a->factors[i] != b->factors[i])
            return a->factors[i]->number < b->factors[i]->number;
    return false;
}

void sym_add_term(sym_draft *draft, suif_monomial term, int64_t factor)
{
    draft->is_too_large |= __builtin_mul_overflow(term.coefficient, factor, &term.coefficient);
    if (draft->is_too_large || term.coefficient == 0)
        return;
    suif_monomial *end = draft->terms + draft->count, *place = end;
    while (place > draft->terms && !precedes(place - 1, &term))
        place--;
    if (place < end && place->factors == term.factors) {
        draft->is_too_large =
            __builtin_add_overflow(place->coefficient, term.coefficient, &place->coefficient);
        if (place->coefficient == 0) {
            memmove(place, place + 1, (size_t)(end - place - 1) * sizeof *place);
            draft->count--;
        }
    } else if (draft->count == MOST_TERMS) {
        draft->is_too_large = true;
    } else {
        for (; end > place; end--)
            *end = end[-1];
        *place = term;
        draft->count++;
    }
}

void sym_add_constant(sym_draft *draft, int64_t constant)
{
    sym_add_term(draft, (suif_monomial){.coefficient = constant}, 1);
}

void sym_add_multiple(sym_draft *draft, const suif_sym *sym, int64_t factor)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        sym_add_term(draft, sym->terms[i], factor);
}

void sym_add_product(suif_algebra *algebra, sym_draft *draft, const suif_sym *sym,
                     suif_monomial term)
{
    for (uint32_t i = 0; i < sym->term_count; i++) {
        const suif_monomial *other = &sym->terms[i];
        uint32_t degree = term.degree + other->degree;
        if (degree > MOST_DEGREE) {
            draft->is_too_large = true;
            return;
        }
        const suif_atom *factors[MOST_DEGREE] = {0};
        for (uint32_t a = 0, b = 0; a + b < degree;) {
            const suif_atom **next = &factors[a + b];
            if (b == other->degree ||
                (a < term.degree && term.factors[a]->number < other->factors[b]->number))
                *next = term.factors[a++];
            else
                *next = other->factors[b++];
        }
        sym_add_term(draft, sym_term(algebra, other->coefficient, factors, degree),
                     term.coefficient);
    }
}

int64_t sym_constant(const suif_sym *sym)
{
    uint32_t count = sym->term_count;
    return count && sym->terms[count - 1].degree == 0 ? sym->terms[count - 1].coefficient : 0;
}

int64_t sym_coefficient(const suif_sym *sym, const suif_monomial *product)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        if (sym->terms[i].factors == product->factors)
            return sym->terms[i].coefficient;
    return 0;
}

bool sym_is_plainly_below(const suif_sym *a, const suif_sym *b)
{
    uint32_t i = 0;
    for (; i < a->term_count && a->terms[i].degree; i++)
        if (i == b->term_count || a->terms[i].factors != b->terms[i].factors ||
            a->terms[i].coefficient != b->terms[i].coefficient)
            return false;
    return (i == b->term_count || b->terms[i].degree == 0) && sym_constant(a) <= sym_constant(b);
}

uint32_t sym_power(const suif_monomial *term, const suif_atom *atom)
{
    uint32_t power = 0;
    for (uint32_t i = 0; i < term->degree; i++)
        power += term->factors[i] == atom;
    return power;
}

uint32_t sym_degree(const suif_sym *sym, const suif_atom *atom)
{
    uint32_t degree = 0;
    for (uint32_t i = 0; i < sym->term_count; i++) {
        uint32_t power = sym_power(&sym->terms[i], atom);
        degree = power > degree ? power : degree;
    }
    return degree;
}

int64_t sym_gcd(int64_t positive, int64_t other)
{
    for (int64_t rest; (rest = other % positive) != 0; positive = rest < 0 ? -rest : rest)
        other = positive;
    return positive;
}

int64_t sym_content(const suif_sym *sym)
{
    if (sym->term_count == 0 || sym->terms[0].degree == 0 || sym->terms[0].coefficient == INT64_MIN)
        return 1;
    int64_t first = sym->terms[0].coefficient, content = first < 0 ? -first : first;
    for (uint32_t i = 1; i < sym->term_count && sym->terms[i].degree && content > 1; i++)
        content = sym_gcd(content, sym->terms[i].coefficient);
    return content;
}

int64_t sym_floor(int64_t dividend, int64_t positive)
{
    return dividend / positive - (dividend % positive < 0);
}

void sym_tighten(sym_draft *draft)
{
    suif_sym view = sym_view(draft);
    int64_t content = sym_content(&view);
    if (content == 1)
        return;
    for (uint32_t i = 0; i < draft->count; i++)
        draft->terms[i].coefficient = sym_floor(draft->terms[i].coefficient, content);
    draft->count -= draft->terms[draft->count - 1].coefficient == 0;
}

/* The coefficient of an atom that is alone in the only term that has it; otherwise 0. */
static int64_t lone_coefficient(const suif_sym *sym, const suif_atom *atom)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        if (sym_power(&sym->terms[i], atom))
            return sym->terms[i].degree == 1 ? sym->terms[i].coefficient : 0;
    return 0;
}

static const suif_monomial *term_with(const sym_draft *draft, const suif_atom *atom)
{
    for (uint32_t i = 0; i < draft->count; i++)
        if (sym_power(&draft->terms[i], atom))
            return &draft->terms[i];
    return NULL;
}

static suif_monomial without_factor(suif_algebra *algebra, const suif_monomial *term,
                                    const suif_atom *atom, int64_t coefficient)
{
    const suif_atom *factors[MOST_DEGREE] = {0};
    for (uint32_t i = 0, skipped = 0; i < term->degree; i++)
        if (!skipped && term->factors[i] == atom)
            skipped = 1;
        else
            factors[i - skipped] = term->factors[i];
    return sym_term(algebra, coefficient, factors, term->degree - 1);
}

bool sym_divide_out(suif_algebra *algebra, const suif_sym *dividend, const suif_sym *divisor,
                    const suif_atom *atom, sym_division *result)
{
    int64_t lead = lone_coefficient(divisor, atom);
    if (lead == 0 || lead == INT64_MIN)
        return false;
    /* Each power of the atom costs one division by the lead. */
    result->scale = 1;
    for (uint32_t power = sym_degree(dividend, atom); power > 0; power--)
        if (__builtin_mul_overflow(result->scale, lead < 0 ? -lead : lead, &result->scale))
            return false;
    sym_start(&result->quotient);
    sym_start(&result->remainder);
    sym_add_multiple(&result->remainder, dividend, result->scale);
    while (!result->remainder.is_too_large && !result->quotient.is_too_large) {
        const suif_monomial *term = term_with(&result->remainder, atom);
        if (!term)
            return true;
        if (term->coefficient == INT64_MIN)
            return false;
        suif_monomial step = without_factor(algebra, term, atom, -term->coefficient / lead);
        sym_add_term(&result->quotient, step, -1);
        sym_add_product(algebra, &result->remainder, divisor, step);
    }
    return false;
}
