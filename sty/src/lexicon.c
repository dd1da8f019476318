/* An open-addressed table over strings that live in a pool. A slot keeps the hash and the size,
 * so a probe touches only the string that matches, and growth touches none. */
#include <sty/lexicon.h>

#include "lock.h"
#include "pages.h"

#include <string.h>
#include <sty/pool.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_CAPACITY = 1024, LARGE_CAPACITY = 16 << 10 };

/* The layout that sty_serial and sty_length read. */
typedef struct record {
    uint32_t serial, size;
    char text[];
} record;

typedef struct slot {
    const char *text;
    uint32_t hash, size;
} slot;

struct sty_lexicon {
    slot *slots;
    size_t count, capacity;
    bool shared;
    pthread_mutex_t lock;
    sty_pool records;
};

sty_lexicon *sty_lexicon_new(void)
{
    sty_lexicon *lexicon = sty_alloc_zeroed(1, sizeof *lexicon);
    pthread_mutex_init(&lexicon->lock, NULL);
    return lexicon;
}

void sty_lexicon_free(sty_lexicon *lexicon)
{
    if (!lexicon)
        return;
    pthread_mutex_destroy(&lexicon->lock);
    sty_pool_release(&lexicon->records);
    sty_free(lexicon->slots);
    sty_free(lexicon);
}

void sty_lexicon_share(sty_lexicon *lexicon, bool shared)
{
    lexicon->shared = shared;
}

static inline slot key_of(const void *bytes, size_t size)
{
    if (size > UINT32_MAX)
        sty_out_of_memory();
    const char *text = size > 0 ? bytes : "";
    return (slot){text, (uint32_t)XXH3_64bits(text, size), (uint32_t)size};
}

/* The slot that holds the key's text, or the empty one where it belongs. */
static inline slot *probe(const sty_lexicon *lexicon, slot key)
{
    size_t mask = lexicon->capacity - 1;
    for (size_t at = key.hash & mask;; at = (at + 1) & mask) {
        slot *here = &lexicon->slots[at];
        if (!here->text || (here->hash == key.hash && here->size == key.size &&
                            memcmp(here->text, key.text, key.size) == 0))
            return here;
    }
}

static __attribute__((noinline)) void grow(sty_lexicon *lexicon)
{
    slot *old = lexicon->slots;
    size_t old_capacity = lexicon->capacity;
    size_t capacity = old_capacity > 0 ? old_capacity * 2 : FIRST_CAPACITY;
    if (old_capacity > 0 && old_capacity < LARGE_CAPACITY)
        capacity *= 2;
    lexicon->slots = sty_alloc_table(capacity, sizeof(slot));
    lexicon->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].text)
            *probe(lexicon, old[i]) = old[i];
    sty_free(old);
}

static inline const char *intern(sty_lexicon *lexicon, slot key)
{
    if (lexicon->count * 8 >= lexicon->capacity * 5)
        grow(lexicon);
    slot *place = probe(lexicon, key);
    if (place->text)
        return place->text;
    record *copy = sty_pool_alloc(&lexicon->records, sizeof(record) + key.size + 1);
    copy->serial = (uint32_t)lexicon->count++;
    copy->size = key.size;
    memcpy(copy->text, key.text, key.size);
    copy->text[key.size] = '\0';
    *place = (slot){copy->text, key.hash, key.size};
    return copy->text;
}

typedef struct request {
    sty_lexicon *lexicon;
    slot key;
    const char *interned;
} request;

static void serve(void *data)
{
    request *asked = data;
    asked->interned = intern(asked->lexicon, asked->key);
}

const char *sty_intern_bytes(sty_lexicon *lexicon, const void *bytes, size_t size)
{
    slot key = key_of(bytes, size);
    if (!lexicon->shared)
        return intern(lexicon, key);
    request asked = {lexicon, key, ""};
    sty_run_locked(&lexicon->lock, serve, &asked);
    return asked.interned;
}

const char *sty_intern(sty_lexicon *lexicon, const char *text)
{
    return sty_intern_bytes(lexicon, text, strlen(text));
}

const char *sty_lexicon_find(sty_lexicon *lexicon, const void *bytes, size_t size)
{
    slot key = key_of(bytes, size);
    if (lexicon->shared)
        pthread_mutex_lock(&lexicon->lock);
    const char *found = lexicon->count > 0 ? probe(lexicon, key)->text : NULL;
    if (lexicon->shared)
        pthread_mutex_unlock(&lexicon->lock);
    return found;
}
