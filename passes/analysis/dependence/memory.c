/* What a study remembers of dependences: one hash table, keyed by lists of words, in its pool. */
#include "question.h"

enum { FIRST_BUCKETS = 256, FIRST_BUDGET = 4000 };

typedef struct dependence_entry {
    struct dependence_entry *next;
    void *value;
    uint32_t hash, count;
    const void *words[];
} entry;

static void grow(dependence_memory *memory)
{
    size_t count = memory->bucket_count ? 4 * memory->bucket_count : FIRST_BUCKETS;
    entry **buckets = sty_pool_alloc_zeroed(memory->pool, count * sizeof *buckets);
    for (size_t i = 0; i < memory->bucket_count; i++)
        for (entry *it = memory->buckets[i], *next; it; it = next) {
            next = it->next;
            it->next = buckets[it->hash & (count - 1)];
            buckets[it->hash & (count - 1)] = it;
        }
    memory->buckets = buckets;
    memory->bucket_count = count;
}

dependence_memory *dependence_memory_of(const suif_model *model)
{
    static const char key;
    dependence_memory *memory = *suif_study_slot(model->study, &key, model->study);
    if (memory)
        return memory;
    sty_pool *pool = suif_study_pool(model->study);
    suif_algebra *algebra = model->algebra;
    memory = sty_pool_alloc(pool, sizeof *memory);
    *memory = (dependence_memory){.pool = pool,
                                  .algebra = algebra,
                                  .zero = suif_sym_integer(algebra, 0),
                                  .one = suif_sym_integer(algebra, 1),
                                  .budget = FIRST_BUDGET};
    suif_unknown gap = {.text = "gap", .least = memory->zero};
    memory->gap = suif_sym_apply(algebra, suif_add_unknown(algebra, &gap), NULL, 0);
    grow(memory);
    *suif_study_slot(model->study, &key, model->study) = memory;
    return memory;
}

void **dependence_slot(dependence_memory *memory, const void *const *words, size_t count)
{
    uint64_t mixed = 0;
    for (size_t i = 0; i < count; i++)
        mixed = (mixed ^ mixed >> 29 ^ (uintptr_t)words[i]) * 0x9e3779b97f4a7c15U;
    uint32_t hash = (uint32_t)(mixed >> 32);
    size_t size = count * sizeof *words;
    for (entry *it = memory->buckets[hash & (memory->bucket_count - 1)]; it; it = it->next)
        if (it->hash == hash && it->count == count && memcmp(it->words, words, size) == 0)
            return &it->value;

    if (memory->entry_count++ > memory->bucket_count)
        grow(memory);
    entry **bucket = &memory->buckets[hash & (memory->bucket_count - 1)];
    entry *added = sty_pool_alloc(memory->pool, sizeof *added + size);
    *added = (entry){.next = *bucket, .hash = hash, .count = (uint32_t)count};
    memcpy(added->words, words, size);
    *bucket = added;
    return &added->value;
}
