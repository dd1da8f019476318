/* The store of an algebra. Each expression, atom and product is made once, and then found by its
 * hash. */
#include "algebra.h"

#include <sty/memory.h>
#include <sty/pool.h>

typedef struct table {
    sym_entry **buckets;
    size_t count, capacity;
} table;

typedef struct product {
    sym_entry entry;
    uint32_t degree;
    const suif_atom *factors[];
} product;

struct suif_algebra {
    sty_pool pool;
    table syms, atoms, products;
};

#define HOLDER(type, link) ((type *)(void *)((char *)(link)-offsetof(type, entry)))

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static sym_entry *chain_of(const table *set, uint64_t hash)
{
    return set->capacity ? set->buckets[hash & (set->capacity - 1)] : NULL;
}

static void link_entry(table *set, sym_entry *entry)
{
    sym_entry **bucket = &set->buckets[entry->hash & (set->capacity - 1)];
    entry->next = *bucket;
    *bucket = entry;
}

static void enter(table *set, sym_entry *entry, uint64_t hash)
{
    if (set->count == set->capacity) {
        table old = *set;
        size_t capacity = old.capacity ? 2 * old.capacity : 64;
        set->buckets = sty_alloc_zeroed(capacity, sizeof *set->buckets);
        set->capacity = capacity;
        for (size_t i = 0; i < old.capacity; i++)
            for (sym_entry *moved = old.buckets[i], *next; moved; moved = next) {
                next = moved->next;
                link_entry(set, moved);
            }
        sty_free(old.buckets);
    }
    entry->hash = hash;
    link_entry(set, entry);
    set->count++;
}

static void *keep(suif_algebra *algebra, const void *bytes, size_t size)
{
    return size ? memcpy(sty_pool_alloc(&algebra->pool, size), bytes, size) : NULL;
}

suif_algebra *suif_algebra_new(void)
{
    return sty_alloc_zeroed(1, sizeof(suif_algebra));
}

void suif_algebra_free(suif_algebra *algebra)
{
    if (!algebra)
        return;
    sty_free(algebra->syms.buckets);
    sty_free(algebra->atoms.buckets);
    sty_free(algebra->products.buckets);
    sty_pool_release(&algebra->pool);
    sty_free(algebra);
}

suif_monomial sym_term(suif_algebra *algebra, int64_t coefficient, const suif_atom *const *factors,
                       uint32_t degree)
{
    if (degree <= 1)
        return (suif_monomial){coefficient, degree ? &sym_node_of_atom(*factors)->self : NULL,
                               degree};
    size_t size = degree * sizeof *factors;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < degree; i++)
        hash = mix(hash, factors[i]->number + 1);
    for (sym_entry *entry = chain_of(&algebra->products, hash); entry; entry = entry->next) {
        const product *known = HOLDER(product, entry);
        if (known->degree == degree && memcmp(known->factors, factors, size) == 0)
            return (suif_monomial){coefficient, known->factors, degree};
    }
    product *made = sty_pool_alloc(&algebra->pool, sizeof *made + size);
    made->degree = degree;
    memcpy(made->factors, factors, size);
    enter(&algebra->products, &made->entry, hash);
    return (suif_monomial){coefficient, made->factors, degree};
}

static bool is_same_sym(const suif_sym *sym, const sym_draft *draft, int64_t denominator)
{
    if (sym->term_count != draft->count || sym->denominator != denominator)
        return false;
    for (uint32_t i = 0; i < draft->count; i++)
        if (sym->terms[i].coefficient != draft->terms[i].coefficient ||
            sym->terms[i].factors != draft->terms[i].factors)
            return false;
    return true;
}

static const suif_sym *make_sym(suif_algebra *algebra, const sym_draft *draft, int64_t denominator,
                                uint64_t hash)
{
    sym_node node = {.sym = {NULL, draft->count, denominator}, .weight = draft->count};
    for (uint32_t i = 0; i < draft->count; i++)
        for (uint32_t k = 0; k < draft->terms[i].degree; k++) {
            const sym_atom_node *factor = sym_node_of_atom(draft->terms[i].factors[k]);
            node.signature |= factor->signature;
            node.weight += factor->weight;
        }
    if (node.weight > MOST_WEIGHT)
        return NULL;
    node.sym.terms = keep(algebra, draft->terms, draft->count * sizeof *draft->terms);
    sym_node *made = keep(algebra, &node, sizeof node);
    enter(&algebra->syms, &made->entry, hash);
    return &made->sym;
}

const suif_sym *sym_finish(suif_algebra *algebra, sym_draft *draft, int64_t denominator)
{
    if (draft->is_too_large)
        return NULL;
    int64_t common = denominator;
    for (uint32_t i = 0; i < draft->count && common > 1; i++)
        common = sym_gcd(common, draft->terms[i].coefficient);
    if (common > 1) {
        for (uint32_t i = 0; i < draft->count; i++)
            draft->terms[i].coefficient /= common;
        denominator /= common;
    }
    uint64_t hash = mix(0, (uint64_t)denominator);
    for (uint32_t i = 0; i < draft->count; i++)
        hash = mix(mix(hash, (uint64_t)draft->terms[i].coefficient),
                   (uintptr_t)draft->terms[i].factors);
    for (sym_entry *entry = chain_of(&algebra->syms, hash); entry; entry = entry->next)
        if (entry->hash == hash && is_same_sym(&HOLDER(sym_node, entry)->sym, draft, denominator))
            return &HOLDER(sym_node, entry)->sym;
    return make_sym(algebra, draft, denominator, hash);
}

static uint64_t signature_of(const suif_sym *sym)
{
    return sym ? sym_node_of(sym)->signature : 0;
}

static const suif_sym *make_atom(suif_algebra *algebra, suif_atom atom, uint64_t hash)
{
    atom.number = (uint32_t)algebra->atoms.count;
    sym_atom_node node = {.atom = atom, .signature = UINT64_C(1) << atom.number % 64, .weight = 1};
    for (uint32_t i = 0; i < atom.operand_count; i++) {
        node.signature |= signature_of(atom.operands[i]);
        node.weight += sym_node_of(atom.operands[i])->weight;
        if (node.weight >= MOST_WEIGHT)
            return NULL;
    }
    if (atom.unknown)
        node.signature |= signature_of(atom.unknown->least) | signature_of(atom.unknown->most);
    node.atom.operands = keep(algebra, atom.operands, atom.operand_count * sizeof *atom.operands);
    sym_atom_node *made = keep(algebra, &node, sizeof node);
    made->self = &made->atom;
    sym_draft whole;
    sym_start(&whole);
    sym_add_term(&whole, sym_term(algebra, 1, &made->self, 1), 1);
    made->whole = sym_finish(algebra, &whole, 1);
    enter(&algebra->atoms, &made->entry, hash);
    return made->whole;
}

static const suif_sym *find_atom(suif_algebra *algebra, suif_atom atom)
{
    uint64_t hash = mix(atom.kind, (uintptr_t)atom.unknown);
    for (uint32_t i = 0; i < atom.operand_count; i++) {
        if (!atom.operands[i])
            return NULL;
        hash = mix(hash, (uintptr_t)atom.operands[i]);
    }
    size_t size = atom.operand_count * sizeof *atom.operands;
    for (sym_entry *entry = chain_of(&algebra->atoms, hash); entry; entry = entry->next) {
        const sym_atom_node *known = HOLDER(sym_atom_node, entry);
        if (known->atom.kind == atom.kind && known->atom.unknown == atom.unknown &&
            known->atom.operand_count == atom.operand_count &&
            (size == 0 || memcmp(known->atom.operands, atom.operands, size) == 0))
            return known->whole;
    }
    return make_atom(algebra, atom, hash);
}

const suif_sym *sym_compound(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                             const suif_sym *b)
{
    const suif_sym *operands[] = {a, b};
    uint32_t count = kind == SUIF_ATOM_NOT_NEGATIVE || kind == SUIF_ATOM_ZERO ? 1 : 2;
    return find_atom(algebra,
                     (suif_atom){.kind = kind, .operands = operands, .operand_count = count});
}

const suif_unknown *suif_add_unknown(suif_algebra *algebra, const suif_unknown *unknown)
{
    suif_unknown copy = *unknown;
    if (copy.text)
        copy.text = keep(algebra, copy.text, strlen(copy.text) + 1);
    return keep(algebra, &copy, sizeof copy);
}

const suif_sym *suif_sym_apply(suif_algebra *algebra, const suif_unknown *unknown,
                               const suif_sym *const *operands, size_t count)
{
    if (!unknown || count >= MOST_WEIGHT)
        return NULL;
    return find_atom(algebra, (suif_atom){.kind = count ? SUIF_ATOM_FUNCTION : SUIF_ATOM_NAME,
                                          .unknown = unknown,
                                          .operands = operands,
                                          .operand_count = (uint32_t)count});
}

const suif_sym *suif_sym_of_atom(suif_algebra *algebra, const suif_atom *atom)
{
    (void)algebra;
    return atom ? sym_node_of_atom(atom)->whole : NULL;
}

const suif_facts *suif_assume(suif_algebra *algebra, const suif_facts *facts, const suif_sym *truth)
{
    int64_t value;
    if (!truth || (suif_sym_is_integer(truth, &value) && value))
        return facts;
    return keep(algebra, &(suif_facts){truth, facts}, sizeof(suif_facts));
}
