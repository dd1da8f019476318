/* Allocation. No function here returns NULL: when memory runs out, control leaves through the
 * innermost sty_guard of the calling thread. */
#ifndef STY_MEMORY_H
#define STY_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(default)

/* The caller owns each result and releases it with sty_free. */
void *sty_alloc(size_t size) __attribute__((returns_nonnull, malloc));
void *sty_alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
/* Takes `block`, which may be NULL. */
void *sty_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *sty_copy_text(const char *text) __attribute__((returns_nonnull));
char *sty_format(const char *format, ...) __attribute__((returns_nonnull, format(printf, 1, 2)));
void sty_free(void *block);

/* Runs `work`, and returns false if memory ran out in it. What `work` was changing may then only
 * be destroyed, and its temporary blocks are lost. */
bool sty_guard(void (*work)(void *data), void *data);

/* Leaves through the innermost guard. With none, it prints a message and exits with status 1. */
_Noreturn void sty_out_of_memory(void);

#define STY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#pragma GCC visibility pop
#endif
