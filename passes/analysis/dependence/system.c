/* Turns a question into constraints.
 *
 * Subscripts are matched from the outermost in, for as long as the strides agree and all that is
 * further in lies within one stride: two such bytes are one only if the indices are equal. What is
 * left, as after a cast or in a union, is compared by bytes. */
#include "question.h"

enum { MOST_SPLITS = 8 };

typedef struct builder {
    const dependence_question *question;
    dependence_system *system;
    suif_algebra *algebra;
    const suif_part *loop;
    uint32_t splits;
} builder;

/* A NULL `sym` adds nothing. */
static void dependence_constrain(dependence_system *system, const suif_sym *sym,
                                 dependence_relation relation)
{
    if (sym)
        STY_PUSH(&system->constraints, (dependence_constraint){sym, relation});
}

static const suif_sym *twin_of(void *data, const suif_sym *sym)
{
    const dependence_question *question = data;
    dependence_memory *memory = question->sink->memory;
    const suif_part *loop = question->sink->loop;
    if (sym == loop->as_loop.counter && !question->is_carried)
        return sym;
    if (sym == loop->as_loop.counter)
        return suif_sym_add(memory->algebra, sym,
                            suif_sym_scale(memory->algebra, memory->gap, 1, 1));
    const suif_atom *atom = suif_sym_atom(sym);
    if (!atom || !dependence_changes_in(atom, loop))
        return sym;
    void **slot = dependence_slot(memory, (const void *[]){atom->unknown}, 1);
    if (!*slot) {
        suif_unknown twin = *atom->unknown;
        int64_t value;
        if (twin.least && !suif_sym_is_integer(twin.least, &value))
            twin.least = NULL;
        if (twin.most && !suif_sym_is_integer(twin.most, &value))
            twin.most = NULL;
        *slot = (void *)suif_add_unknown(memory->algebra, &twin);
    }
    return suif_sym_apply(memory->algebra, *slot, atom->operands, atom->operand_count);
}

const suif_sym *dependence_at_sink(const dependence_question *question, const suif_sym *sym)
{
    const dependence_side *sink = question->sink;
    if (!sym)
        return NULL;
    const void *words[] = {sym, sink->loop, question->is_carried ? sym : NULL};
    void **slot = dependence_slot(sink->memory, words, STY_COUNT(words));
    if (!*slot)
        *slot = (void *)suif_sym_map(sink->memory->algebra, sym, twin_of, (void *)question);
    return *slot;
}

static bool refutes(const builder *b, const suif_sym *not_negative)
{
    if (!not_negative)
        return false;
    dependence_constrain(b->system, not_negative, DEPENDENCE_IS_NOT_NEGATIVE);
    dependence_outcome outcome = dependence_eliminate(b->system, NULL, NULL);
    b->system->constraints.count--;
    return outcome == DEPENDENCE_NO_SOLUTION;
}

static bool equate(builder *b, const suif_sym *difference);

/* `n*q + r` is zero, where r lies strictly between -n and n, only if both q and r are. This gives
 * `i*n + j` back its two dimensions. */
static bool split_equation(builder *b, const suif_sym *difference, const suif_atom *factor,
                           bool *is_linear)
{
    suif_algebra *algebra = b->algebra;
    const suif_sym *n = suif_sym_of_atom(algebra, factor), *q, *r;
    if (suif_varies_in(n, b->loop) || n == b->question->sink->memory->gap ||
        b->splits++ >= MOST_SPLITS || !suif_sym_split(algebra, difference, n, &q, &r) ||
        q->denominator != 1 || !refutes(b, suif_sym_subtract(algebra, r, n)) ||
        !refutes(b, suif_sym_scale(algebra, suif_sym_add(algebra, r, n), -1, 0)))
        return false;
    *is_linear = equate(b, r);
    *is_linear &= equate(b, q);
    return true;
}

/* Returns whether what it added is linear. */
static bool equate(builder *b, const suif_sym *difference)
{
    bool is_linear = difference != NULL;
    for (uint32_t i = 0; difference && i < difference->term_count; i++) {
        const suif_monomial *term = &difference->terms[i];
        for (uint32_t j = 0; term->degree > 1 && j < term->degree; j++) {
            is_linear = false;
            if (split_equation(b, difference, term->factors[j], &is_linear))
                return is_linear;
        }
    }
    dependence_constrain(b->system, difference, DEPENDENCE_IS_ZERO);
    return is_linear;
}

static bool match_subscripts(builder *b, const dependence_subscript *source,
                             const dependence_subscript *sink)
{
    const suif_sym *from = source->position, *to = sink->position;
    const suif_sym *twin = dependence_at_sink(b->question, to);
    bool is_linear = equate(b, suif_sym_subtract(b->algebra, from, twin));
    if (is_linear && (source->is_affine || dependence_has_affine_factors(from, b->loop)) &&
        (sink->is_affine || dependence_has_affine_factors(to, b->loop)))
        return true;
    b->system->is_affine = false;
    return !dependence_ranges_differ(b->question, (suif_limits){from, from}, (suif_limits){to, to});
}

/* The bytes that the subscripts from `first` on select. Their extents go into the system. */
static suif_limits bytes_from(const builder *b, const dependence_side *side, uint32_t first,
                              bool is_sink)
{
    suif_algebra *algebra = b->algebra;
    const suif_sym *offset = side->memory->zero;
    for (uint32_t i = first; i < side->subscript_count; i++) {
        const dependence_subscript *it = &side->subscripts[i];
        offset =
            suif_sym_add(algebra, offset, suif_sym_multiply(algebra, it->position, it->stride));
        b->system->is_affine &= it->is_affine && it->stride && !suif_varies_in(it->stride, b->loop);
        if (i == 0 || !it->extent || it->unfixed == side->memory->zero)
            continue;
        const suif_sym *room = suif_sym_subtract(algebra, it->extent, it->position);
        const suif_sym *limits[] = {it->position, suif_sym_scale(algebra, room, 1, -1)};
        for (size_t j = 0; j < STY_COUNT(limits); j++)
            dependence_constrain(b->system,
                                 is_sink ? dependence_at_sink(b->question, limits[j]) : limits[j],
                                 DEPENDENCE_IS_NOT_NEGATIVE);
    }
    b->system->is_affine &= dependence_is_affine(side->size, b->loop);
    const suif_sym *last =
        suif_sym_add(algebra, offset, suif_sym_scale(algebra, side->size, 1, -1));
    return last ? (suif_limits){offset, last} : (suif_limits){0};
}

static bool is_multiple(const suif_sym *sym, int64_t factor)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        if (sym->terms[i].coefficient % factor != 0)
            return false;
    return sym->denominator == 1;
}

/* Elements of one size, a whole number of them apart, overlap only if they are one. */
static bool equate_elements(builder *b, const suif_sym *difference)
{
    const suif_sym *size = b->question->source->size;
    int64_t bytes;
    return difference && size == b->question->sink->size && suif_sym_is_integer(size, &bytes) &&
           bytes > 0 && is_multiple(difference, bytes) &&
           equate(b, suif_sym_operate(b->algebra, SUIF_ATOM_FLOOR, difference, size));
}

static bool match_bytes(builder *b, uint32_t first)
{
    const dependence_question *question = b->question;
    suif_limits source = bytes_from(b, question->source, first, false);
    suif_limits sink = bytes_from(b, question->sink, first, true);
    const suif_sym *least = dependence_at_sink(question, sink.least);
    const suif_sym *most = dependence_at_sink(question, sink.most);
    const suif_sym *below = suif_sym_subtract(b->algebra, source.most, least);
    const suif_sym *above = suif_sym_subtract(b->algebra, most, source.least);
    if (!below || !above) {
        b->system->is_affine = false;
        return true;
    }
    if (!equate_elements(b, suif_sym_subtract(b->algebra, source.least, least))) {
        dependence_constrain(b->system, below, DEPENDENCE_IS_NOT_NEGATIVE);
        dependence_constrain(b->system, above, DEPENDENCE_IS_NOT_NEGATIVE);
        if (dependence_has_products(below) || dependence_has_products(above)) {
            b->system->is_affine = false;
            return !dependence_ranges_differ(question, source, sink);
        }
    }
    return true;
}

bool dependence_build_system(const dependence_question *question, dependence_system *system)
{
    dependence_side *source = question->source, *sink = question->sink;
    const dependence_memory *memory = source->memory;
    builder b = {question, system, memory->algebra, source->loop, 0};
    *system = (dependence_system){.is_affine = true};
    if (question->is_carried)
        dependence_constrain(system, memory->gap, DEPENDENCE_IS_NOT_NEGATIVE);
    for (const suif_facts *it = dependence_facts_of(source); it; it = it->rest)
        dependence_constrain(system, it->truth, DEPENDENCE_IS_TRUE);
    for (const suif_facts *it = dependence_facts_of(sink); it; it = it->rest)
        dependence_constrain(system, dependence_at_sink(question, it->truth), DEPENDENCE_IS_TRUE);

    uint32_t at = 0;
    for (; at < source->subscript_count && at < sink->subscript_count; at++) {
        const dependence_subscript *from = &source->subscripts[at], *to = &sink->subscripts[at];
        if (dependence_is_same_offset(from, to))
            continue;
        if (!dependence_is_separable(from, to))
            break;
        if (!match_subscripts(&b, from, to))
            return false;
    }
    return match_bytes(&b, at);
}
