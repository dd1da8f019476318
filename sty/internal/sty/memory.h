/* Work that may be given up, and allocations that fail on request. */
#ifndef STY_INTERNAL_MEMORY_H
#define STY_INTERNAL_MEMORY_H

#include_next <sty/memory.h>

#include <stdint.h>

/* As sty_guard, but however `work` ends, the blocks that it allocated and did not free are freed.
 * So it may be given up at any point. Those of a shared lexicon stay. Calls do not nest. */
bool sty_guard_and_clean(void (*work)(void *data), void *data);
/* Lets a block outlive the sty_guard_and_clean that it was allocated in. */
void sty_spare(void *block);
/* The bytes that this process can hope for: the machine's memory, or its cap if that is less. */
uint64_t sty_usable_memory(void);
/* For testing recovery: the calling thread's `nth` allocation from now fails, once. 0 cancels.
 * Returns how many allocations the previous request still had to go. */
size_t sty_fail_allocation(size_t nth);

#endif
