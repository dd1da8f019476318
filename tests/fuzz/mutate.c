/* Few changes to bytes get past a parser. These keep an input's shape, so that they reach the
 * checks behind it, the verifier and the printers. */
#include "fuzz.h"

#include <ctype.h>
#include <stdlib.h>
#include <sty/memory.h>

enum { TRIES = 32 };

typedef struct range {
    size_t start, end;
} range;

typedef struct mutation {
    const uint8_t *bytes;
    size_t size;
    unsigned seed;
} mutation;

static size_t pick(mutation *m, size_t count)
{
    return (size_t)rand_r(&m->seed) % count;
}

static bool is_in_word(uint8_t c)
{
    return isalnum(c) || c == '_';
}

static bool is_in_line(uint8_t c)
{
    return c != '\n';
}

static bool is_in_item(uint8_t c)
{
    return !strchr("\n,;()[]{}=", c);
}

/* The run of such bytes around a random place, or else the one byte there. */
static range pick_run(mutation *m, bool (*belongs)(uint8_t c))
{
    size_t at = pick(m, m->size);
    for (unsigned i = 0; i < TRIES && isspace(m->bytes[at]); i++)
        at = pick(m, m->size);
    range run = {at, at + 1};
    while (belongs(m->bytes[at]) && run.start > 0 && belongs(m->bytes[run.start - 1]))
        run.start--;
    while (belongs(m->bytes[at]) && run.end < m->size && belongs(m->bytes[run.end]))
        run.end++;
    return run;
}

/* Runs that follow the same byte, and start with the same kind, tend to play the same part. */
static bool are_alike(const mutation *m, range a, range b)
{
    const uint8_t *x = m->bytes + a.start, *y = m->bytes + b.start;
    return a.start > 0 && b.start > 0 && x[-1] == y[-1] && !isdigit(*x) == !isdigit(*y) &&
           is_in_word(*x) == is_in_word(*y);
}

static void put_range(sty_ion *out, const mutation *m, range part)
{
    sty_put_bytes(out, m->bytes + part.start, part.end - part.start);
}

static void change_text(mutation *m, sty_ion *out)
{
    static bool (*const kinds[])(uint8_t) = {is_in_word, is_in_word, is_in_item, is_in_line};
    bool (*kind)(uint8_t) = kinds[pick(m, STY_COUNT(kinds))];
    range old = pick_run(m, kind), other = pick_run(m, kind);
    for (size_t left = pick(m, TRIES); left > 0 && !are_alike(m, old, other); left--)
        other = pick_run(m, kind);
    size_t choice = pick(m, 6);
    put_range(out, m, (range){0, old.start});
    if (choice > 0)
        put_range(out, m, other);
    if (choice == 5) {
        sty_put(out, kind == is_in_line ? "\n" : kind == is_in_item ? "," : " ");
        put_range(out, m, old);
    }
    put_range(out, m, (range){old.end, m->size});
}

/* Puts a number at the edge of some type in place of another. */
static void change_digits(mutation *m, sty_ion *out)
{
    static const char *const edges[] = {"0",
                                        "-1",
                                        "63",
                                        "64",
                                        "65536",
                                        "2147483647",
                                        "2147483648",
                                        "4294967295",
                                        "1152921504606846976",
                                        "9223372036854775807",
                                        "-9223372036854775807",
                                        "9223372036854775808",
                                        "18446744073709551616"};
    range old = pick_run(m, is_in_word);
    for (unsigned i = 0; i < TRIES * TRIES && !isdigit(m->bytes[old.start]); i++)
        old = pick_run(m, is_in_word);
    put_range(out, m, (range){0, old.start});
    sty_put(out, edges[pick(m, STY_COUNT(edges))]);
    put_range(out, m, (range){old.end, m->size});
}

/* The sizes of the streams stay right. The packs are at the end, and are the smaller part. */
static void change_byte(mutation *m, sty_ion *out)
{
    put_range(out, m, (range){0, m->size});
    size_t at = m->size - 1 - pick(m, 1 + pick(m, 1 + m->size / 3));
    size_t by = pick(m, 2) ? pick(m, 9) - 4 : (size_t)1 << pick(m, 8);
    out->bytes[at] = (char)(m->bytes[at] + by);
}

size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t most, unsigned seed, bool is_binary)
{
    mutation m = {bytes, size, seed};
    if (size == 0 || pick(&m, 4) == 0)
        return 0;
    sty_ion out = {0};
    (is_binary ? change_byte : pick(&m, 3) ? change_text : change_digits)(&m, &out);
    size = out.size <= most ? out.size : 0;
    if (size > 0)
        memcpy(bytes, out.bytes, size);
    sty_ion_release(&out);
    return size;
}
