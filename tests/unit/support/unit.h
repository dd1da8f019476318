/* What every unit test includes: cmocka, after the headers that it needs. */
#ifndef SUPPORT_UNIT_H
#define SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test that needs no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails, showing both, unless `part` occurs in `text`. */
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* The next number below `limit` in the sequence that `seed` started; the same on every machine. */
uint64_t random_below(uint64_t *seed, uint64_t limit);

#endif
