/* A tos is stored as an array or as a ring of links, and every operation is at an index. In the
 * ring, a finger remembers the link that was used last; an iterator puts the finger on its own
 * link first, which makes its operations take constant time.
 *
 * An adaptive tos counts the work that the other form would have spared it: items shifted in the
 * array, steps taken in the ring. It converts when that debt reaches the price of converting, so
 * conversions never cost more than the work that was wasted anyway. */
#include <sty/tos.h>

#include <assert.h>
#include <string.h>
#include <sty/vector.h>

/* Costs, in steps along the ring. */
enum { SHIFTS_A_STEP = 16, CONVERSION_STEPS_AN_ITEM = 8 };

typedef struct sty_tos_link {
    struct sty_tos_link *previous, *next;
    void *item;
} ring_link;

struct sty_tos {
    bool linked, adaptive;
    size_t count;
    size_t stamp; /* changes whenever an index may come to mean another link */
    size_t debt;
    void **items;
    size_t capacity;
    ring_link end; /* stands after the last link and before the first */
    ring_link *finger;
    size_t finger_index;
};

/* Reading moves the finger and may change the form. No tos is really const: all are allocated. */
static sty_tos *representation(const sty_tos *tos)
{
    return (sty_tos *)tos;
}

static ring_link *link_before(ring_link *next, void *item)
{
    ring_link *link = sty_alloc(sizeof *link);
    *link = (ring_link){next->previous, next, item};
    next->previous->next = link;
    next->previous = link;
    return link;
}

static void point_at_end(sty_tos *tos)
{
    tos->finger = &tos->end;
    tos->finger_index = tos->count;
}

static void free_ring(sty_tos *tos)
{
    for (ring_link *link = tos->end.next, *next; link != &tos->end; link = next) {
        next = link->next;
        sty_free(link);
    }
    tos->end.previous = tos->end.next = &tos->end;
}

static void free_array(sty_tos *tos)
{
    sty_free(tos->items);
    tos->items = NULL;
    tos->capacity = 0;
}

static void reserve(sty_tos *tos, size_t count)
{
    if (count > tos->capacity)
        tos->items = sty_vector_grow(tos->items, &tos->capacity, count, sizeof *tos->items);
}

static void convert(sty_tos *tos)
{
    if (tos->linked) {
        reserve(tos, tos->count);
        size_t index = 0;
        for (const ring_link *link = tos->end.next; link != &tos->end; link = link->next)
            tos->items[index++] = link->item;
        free_ring(tos);
    } else {
        for (size_t i = 0; i < tos->count; i++)
            link_before(&tos->end, tos->items[i]);
        free_array(tos);
    }
    tos->linked = !tos->linked;
    tos->debt = 0;
    tos->stamp++;
    point_at_end(tos);
}

/* Comes first in each operation, as it may change the form. */
static void adapt(sty_tos *tos)
{
    if (tos->adaptive && tos->debt > tos->count * CONVERSION_STEPS_AN_ITEM)
        convert(tos);
}

static size_t distance(size_t a, size_t b)
{
    return a < b ? b - a : a - b;
}

/* Moves the finger to `index`, from where it is or from the nearer end. */
static ring_link *seek(sty_tos *tos, size_t index)
{
    if (index < distance(index, tos->finger_index)) {
        tos->finger = tos->end.next;
        tos->finger_index = 0;
    }
    if (tos->count - index < distance(index, tos->finger_index))
        point_at_end(tos);
    size_t steps = distance(index, tos->finger_index);
    tos->debt += steps > 1 ? steps : 0;
    for (; tos->finger_index < index; tos->finger_index++)
        tos->finger = tos->finger->next;
    for (; tos->finger_index > index; tos->finger_index--)
        tos->finger = tos->finger->previous;
    return tos->finger;
}

static void **cell(sty_tos *tos, size_t index)
{
    assert(index < tos->count);
    adapt(tos);
    return tos->linked ? &seek(tos, index)->item : &tos->items[index];
}

/* Moves the items from `from` on, so that they start at `to`. */
static void shift(sty_tos *tos, size_t from, size_t to)
{
    memmove(tos->items + to, tos->items + from, (tos->count - from) * sizeof *tos->items);
    tos->debt += (tos->count - from) / SHIFTS_A_STEP;
}

sty_tos *sty_tos_new(sty_tos_strategy strategy)
{
    sty_tos *tos = sty_alloc_zeroed(1, sizeof *tos);
    tos->linked = strategy == STY_TOS_LINKED;
    tos->adaptive = strategy == STY_TOS_ADAPTIVE;
    tos->end.previous = tos->end.next = &tos->end;
    point_at_end(tos);
    return tos;
}

void sty_tos_clear(sty_tos *tos)
{
    free_ring(tos);
    free_array(tos);
    tos->count = tos->debt = 0;
    tos->stamp++;
    point_at_end(tos);
}

void sty_tos_free(sty_tos *tos)
{
    if (tos)
        sty_tos_clear(tos);
    sty_free(tos);
}

size_t sty_tos_count(const sty_tos *tos)
{
    return tos->count;
}

sty_tos_strategy sty_tos_form(const sty_tos *tos)
{
    return tos->linked ? STY_TOS_LINKED : STY_TOS_ARRAY;
}

void *sty_tos_get(const sty_tos *tos, size_t index)
{
    return *cell(representation(tos), index);
}

void sty_tos_set(sty_tos *tos, size_t index, void *item)
{
    *cell(tos, index) = item;
}

void sty_tos_insert(sty_tos *tos, size_t index, void *item)
{
    assert(index <= tos->count);
    adapt(tos);
    if (tos->linked) {
        tos->finger = link_before(seek(tos, index), item);
    } else {
        reserve(tos, tos->count + 1);
        shift(tos, index, index + 1);
        tos->items[index] = item;
    }
    tos->count++;
    tos->stamp++;
}

void *sty_tos_remove(sty_tos *tos, size_t index)
{
    void *item = *cell(tos, index);
    if (tos->linked) {
        ring_link *link = tos->finger;
        link->previous->next = link->next;
        link->next->previous = link->previous;
        tos->finger = link->next;
        sty_free(link);
    } else {
        shift(tos, index + 1, index);
    }
    tos->count--;
    tos->stamp++;
    return item;
}

void sty_tos_push(sty_tos *tos, void *item)
{
    sty_tos_insert(tos, tos->count, item);
}

void *sty_tos_pop(sty_tos *tos)
{
    return sty_tos_remove(tos, tos->count - 1);
}

sty_tos_iter sty_tos_first(const sty_tos *tos)
{
    return (sty_tos_iter){tos, 0, tos->linked ? tos->end.next : NULL, tos->stamp};
}

sty_tos_iter sty_tos_last(const sty_tos *tos)
{
    return (sty_tos_iter){tos, tos->count - 1, tos->linked ? tos->end.previous : NULL, tos->stamp};
}

bool sty_tos_valid(const sty_tos_iter *at)
{
    return at->index < at->tos->count;
}

static bool knows_link(const sty_tos_iter *at)
{
    return at->link && at->stamp == at->tos->stamp;
}

/* Puts the finger on the iterator's link, if that is known. */
static void resume(const sty_tos_iter *at)
{
    assert(sty_tos_valid(at));
    if (knows_link(at)) {
        representation(at->tos)->finger = at->link;
        representation(at->tos)->finger_index = at->index;
    }
}

/* Learns the iterator's link, after an operation that left the finger on it or next to it. */
static void remember(sty_tos_iter *at)
{
    at->link = at->tos->linked ? seek(representation(at->tos), at->index) : NULL;
    at->stamp = at->tos->stamp;
}

void *sty_tos_item(sty_tos_iter *at)
{
    resume(at);
    void *item = sty_tos_get(at->tos, at->index);
    remember(at);
    return item;
}

void sty_tos_next(sty_tos_iter *at)
{
    at->link = knows_link(at) ? at->link->next : NULL;
    at->index++;
}

void sty_tos_previous(sty_tos_iter *at)
{
    at->link = knows_link(at) ? at->link->previous : NULL;
    at->index--;
}

void sty_tos_insert_before(sty_tos *tos, sty_tos_iter *at, void *item)
{
    resume(at);
    sty_tos_insert(tos, at->index++, item);
    remember(at);
}

void sty_tos_insert_after(sty_tos *tos, sty_tos_iter *at, void *item)
{
    resume(at);
    sty_tos_insert(tos, at->index + 1, item);
    remember(at);
}

void *sty_tos_remove_at(sty_tos *tos, sty_tos_iter *at)
{
    resume(at);
    void *item = sty_tos_remove(tos, at->index);
    remember(at);
    return item;
}
