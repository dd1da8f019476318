/* An open-addressed table over strings that live in a pool. A slot keeps the hash and the size,
 * so a probe touches only the string that matches, and growth touches none.
 *
 * Threads search without a lock: a slot's text is set last and never changes, and a table that
 * is outgrown stays until the sharing ends. */
#include <sty/lexicon.h>

#include "lock.h"
#include "pages.h"

#include <stdatomic.h>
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
    _Atomic(const char *) text;
    uint32_t hash, size;
} slot;

typedef struct key {
    const char *text;
    uint32_t hash, size;
} key;

typedef struct table {
    struct table *outgrown;
    size_t capacity;
    slot slots[];
} table;

struct sty_lexicon {
    _Atomic(table *) table; /* NULL while it is empty */
    bool shared;
    char apart[64];     /* keeps what each addition writes out of the searchers' cache line */
    size_t count, room; /* the table grows when they meet */
    pthread_mutex_t lock;
    sty_pool records;
};

static inline table *table_of(const sty_lexicon *lexicon)
{
    return atomic_load_explicit(&lexicon->table, memory_order_acquire);
}

static void free_outgrown(table *current)
{
    while (current && current->outgrown) {
        table *old = current->outgrown;
        current->outgrown = old->outgrown;
        sty_free(old);
    }
}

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
    free_outgrown(table_of(lexicon));
    sty_free(table_of(lexicon));
    sty_free(lexicon);
}

void sty_lexicon_share(sty_lexicon *lexicon, bool shared)
{
    lexicon->shared = shared;
    if (!shared)
        free_outgrown(table_of(lexicon));
}

static inline key key_of(const void *bytes, size_t size)
{
    if (size > UINT32_MAX)
        sty_out_of_memory();
    const char *text = size > 0 ? bytes : "";
    return (key){text, (uint32_t)XXH3_64bits(text, size), (uint32_t)size};
}

/* The interned copy, or NULL; and its slot, or the empty one where it belongs. */
static inline const char *probe(table *in, key wanted, slot **place)
{
    size_t mask = in->capacity - 1;
    for (size_t at = wanted.hash & mask;; at = (at + 1) & mask) {
        slot *here = *place = &in->slots[at];
        const char *text = atomic_load_explicit(&here->text, memory_order_acquire);
        if (!text || (here->hash == wanted.hash && here->size == wanted.size &&
                      memcmp(text, wanted.text, wanted.size) == 0))
            return text;
    }
}

static inline void fill(slot *place, key interned)
{
    place->hash = interned.hash;
    place->size = interned.size;
    atomic_store_explicit(&place->text, interned.text, memory_order_release);
}

static __attribute__((noinline)) void grow(sty_lexicon *lexicon)
{
    table *old = table_of(lexicon);
    size_t capacity =
        !old ? FIRST_CAPACITY : old->capacity * (old->capacity < LARGE_CAPACITY ? 4 : 2);
    table *fresh = sty_alloc_table(1, sizeof(table) + capacity * sizeof(slot));
    fresh->outgrown = old;
    fresh->capacity = capacity;
    for (size_t i = 0; old && i < old->capacity; i++) {
        slot *from = &old->slots[i], *to;
        key each = {atomic_load_explicit(&from->text, memory_order_relaxed), from->hash,
                    from->size};
        if (each.text && !probe(fresh, each, &to))
            fill(to, each);
    }
    atomic_store_explicit(&lexicon->table, fresh, memory_order_release);
    lexicon->room = capacity / 8 * 5;
    if (!lexicon->shared)
        free_outgrown(fresh);
}

static inline const char *intern(sty_lexicon *lexicon, key wanted)
{
    if (lexicon->count == lexicon->room)
        grow(lexicon);
    slot *place;
    const char *found = probe(table_of(lexicon), wanted, &place);
    if (found)
        return found;
    record *copy = sty_pool_alloc(&lexicon->records, sizeof(record) + wanted.size + 1);
    copy->serial = (uint32_t)lexicon->count++;
    copy->size = wanted.size;
    memcpy(copy->text, wanted.text, wanted.size);
    copy->text[wanted.size] = '\0';
    fill(place, (key){copy->text, wanted.hash, wanted.size});
    return copy->text;
}

static const char *find(const sty_lexicon *lexicon, key wanted)
{
    table *current = table_of(lexicon);
    slot *place;
    return current ? probe(current, wanted, &place) : NULL;
}

typedef struct request {
    sty_lexicon *lexicon;
    key wanted;
    const char *interned;
} request;

static void serve(void *data)
{
    request *asked = data;
    asked->interned = intern(asked->lexicon, asked->wanted);
}

const char *sty_intern_bytes(sty_lexicon *lexicon, const void *bytes, size_t size)
{
    key wanted = key_of(bytes, size);
    if (!lexicon->shared)
        return intern(lexicon, wanted);
    request asked = {lexicon, wanted, find(lexicon, wanted)};
    if (!asked.interned)
        sty_run_locked(&lexicon->lock, serve, &asked);
    return asked.interned;
}

const char *sty_intern(sty_lexicon *lexicon, const char *text)
{
    return sty_intern_bytes(lexicon, text, strlen(text));
}

const char *sty_lexicon_find(sty_lexicon *lexicon, const void *bytes, size_t size)
{
    return find(lexicon, key_of(bytes, size));
}
