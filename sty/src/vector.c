/* Vectors double, so a push takes constant time on average. */
#include <sty/vector.h>

enum { FIRST_CAPACITY = 8 };

void *sty_vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t larger = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    if (larger < needed)
        larger = needed;
    items = sty_resize(items, larger, item_size);
    *capacity = larger;
    return items;
}
