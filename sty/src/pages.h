/* Memory straight from the system, for the large chunks of pools. */
#ifndef STY_PAGES_H
#define STY_PAGES_H

#include <stddef.h>

enum { STY_HUGE_PAGE = 2 << 20 };

/* A block that is about to be filled, so its pages are faulted in together. The caller returns
 * it to sty_pages_free with the same size. */
void *sty_pages_alloc(size_t size);
void sty_pages_free(void *block, size_t size);

#endif
