/* Large blocks, allocated so as to spare page faults. */
#ifndef STY_PAGES_H
#define STY_PAGES_H

#include <stddef.h>

enum { STY_HUGE_PAGE = 2 << 20 };

/* A block that is about to be filled, so a large one gets huge pages. The caller returns
 * it to sty_pages_free with the same size. */
void *sty_pages_alloc(size_t size);
void sty_pages_free(void *block, size_t size);

/* As sty_alloc_zeroed, for a hash table. Its slots are read before they are written, which makes
 * each of calloc's fresh pages fault twice. */
void *sty_alloc_table(size_t count, size_t size);

#endif
