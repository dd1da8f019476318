/* A tos (totally ordered set) is a sequence of pointers with one interface and a choice of
 * strategies, so changing the strategy changes only what each operation costs. The items are
 * borrowed, and may be NULL or repeated. A `const sty_tos *` is the read-only interface.
 *
 *     for (sty_tos_iter at = sty_tos_first(tos); sty_tos_valid(&at); sty_tos_next(&at))
 *         use(sty_tos_item(&at));
 */
#ifndef STY_TOS_H
#define STY_TOS_H

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(default)

typedef enum sty_tos_strategy {
    STY_TOS_ARRAY,   /* constant time by index and at the back */
    STY_TOS_LINKED,  /* constant time at both ends, at an iterator, and near the last index used */
    STY_TOS_ADAPTIVE /* becomes whichever of the two suits its use; even reading may change it */
} sty_tos_strategy;

typedef struct sty_tos sty_tos;

/* The caller owns the result. One thread at a time may use it. */
sty_tos *sty_tos_new(sty_tos_strategy strategy);
void sty_tos_free(sty_tos *tos);
size_t sty_tos_count(const sty_tos *tos);
/* STY_TOS_ARRAY or STY_TOS_LINKED: how the items are stored just now. */
sty_tos_strategy sty_tos_form(const sty_tos *tos);
void sty_tos_clear(sty_tos *tos);

/* An index is less than the count; for an insertion it may equal it. */
void *sty_tos_get(const sty_tos *tos, size_t index);
void sty_tos_set(sty_tos *tos, size_t index, void *item);
void sty_tos_insert(sty_tos *tos, size_t index, void *item);
/* Returns the item that was removed. */
void *sty_tos_remove(sty_tos *tos, size_t index);

/* The back of the sequence as a stack. Popping needs an item. */
void sty_tos_push(sty_tos *tos, void *item);
void *sty_tos_pop(sty_tos *tos);

/* A position. It follows the changes made through it; after any other change it stays at its
 * index. */
typedef struct sty_tos_iter {
    const sty_tos *tos;
    size_t index;
    /* The rest is private. */
    struct sty_tos_link *link; /* a shortcut that holds while `stamp` is current */
    size_t stamp;
} sty_tos_iter;

sty_tos_iter sty_tos_first(const sty_tos *tos);
sty_tos_iter sty_tos_last(const sty_tos *tos);
/* False once the iterator has stepped off either end. */
bool sty_tos_valid(const sty_tos_iter *at);
/* These need a valid iterator. */
void *sty_tos_item(sty_tos_iter *at);
void sty_tos_next(sty_tos_iter *at);
void sty_tos_previous(sty_tos_iter *at);
/* `at` is a valid iterator of `tos`, and stays at its item. */
void sty_tos_insert_before(sty_tos *tos, sty_tos_iter *at, void *item);
void sty_tos_insert_after(sty_tos *tos, sty_tos_iter *at, void *item);
/* Returns the item that was removed, and moves `at` to the next one. */
void *sty_tos_remove_at(sty_tos *tos, sty_tos_iter *at);

#pragma GCC visibility pop
#endif
