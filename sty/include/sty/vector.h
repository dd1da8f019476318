/* Typed growable arrays. A zeroed vector is empty.
 *
 *     STY_VECTOR(int) numbers = {0};
 *     STY_PUSH(&numbers, 7);
 *     STY_RELEASE(&numbers);
 *
 * The macros evaluate `vector` more than once. */
#ifndef STY_VECTOR_H
#define STY_VECTOR_H

#include <sty/memory.h>

#pragma GCC visibility push(default)

#define STY_VECTOR(type)        \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Takes `items` and returns a block with room for at least `needed`. For the macros below. */
void *sty_vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

/* Makes room for `extra` more items. */
#define STY_RESERVE(vector, extra)                                                         \
    ((vector)->capacity - (vector)->count < (size_t)(extra)                                \
         ? (void)((vector)->items = sty_vector_grow((vector)->items, &(vector)->capacity,  \
                                                    (vector)->count + (extra),             \
                                                    sizeof(__typeof__(*(vector)->items)))) \
         : (void)0)
/* The value must not be computed by changing the same vector. */
#define STY_PUSH(vector, ...)                                                  \
    (STY_RESERVE(vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__), \
     (void)(vector)->count++)
#define STY_POP(vector) ((vector)->items[--(vector)->count])
#define STY_LAST(vector) ((vector)->items[(vector)->count - 1])
#define STY_RELEASE(vector)                                     \
    (sty_free((void *)(vector)->items), (vector)->items = NULL, \
     (void)((vector)->count = (vector)->capacity = 0))

#pragma GCC visibility pop
#endif
