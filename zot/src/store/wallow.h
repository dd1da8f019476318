/* Wallow: numbers and text as bytes that mean the same on every machine. A cursor never leaves its
 * bytes. Past their end it yields zeros and remembers that, so a reader checks once, at the end. */
#ifndef ZOT_STORE_WALLOW_H
#define ZOT_STORE_WALLOW_H

#include <endian.h>
#include <sty/ion.h>

enum { WALLOW_LONGEST_NUMBER = 10 };

typedef struct wallow_span {
    const uint8_t *bytes;
    size_t size;
} wallow_span;

typedef struct wallow_cursor {
    const uint8_t *at, *end;
    bool failed;
} wallow_cursor;

static inline wallow_span wallow_span_of(const sty_ion *ion)
{
    return (wallow_span){(const uint8_t *)(ion->bytes ? ion->bytes : ""), ion->size};
}

static inline wallow_cursor wallow_open(wallow_span span)
{
    return (wallow_cursor){span.bytes, span.bytes + span.size, false};
}

static inline size_t wallow_left(const wallow_cursor *in)
{
    return (size_t)(in->end - in->at);
}

/* Whether exactly all the bytes were read. */
static inline bool wallow_is_done(const wallow_cursor *in)
{
    return !in->failed && in->at == in->end;
}

/* Marks the cursor as failed, and returns 0. */
uint64_t wallow_fail(wallow_cursor *in);
/* For wallow_get. */
uint64_t wallow_get_long(wallow_cursor *in);

static inline uint64_t wallow_get(wallow_cursor *in)
{
    if (__builtin_expect(in->at != in->end && *in->at < 0x80, 1))
        return *in->at++;
    return wallow_get_long(in);
}

/* Reads a number if `wanted`, and otherwise gives 0, with no branch on that for the processor to
 * guess. The byte at the cursor's end must be readable, as it is in an ion. */
static inline uint64_t wallow_get_if(wallow_cursor *in, bool wanted)
{
    uint64_t byte = *in->at & (0 - (uint64_t)wanted);
    if (__builtin_expect((byte >= 0x80) | (wanted & (in->at == in->end)), 0))
        return wallow_get_long(in);
    in->at += wanted;
    return byte;
}

/* For wallow_get_fixed. */
uint64_t wallow_get_last_fixed(wallow_cursor *in, unsigned width);

/* A number of 1 to 8 bytes. */
static inline uint64_t wallow_get_fixed(wallow_cursor *in, unsigned width)
{
    uint64_t word;
    if (__builtin_expect(wallow_left(in) < sizeof word, 0))
        return wallow_get_last_fixed(in, width);
    memcpy(&word, in->at, sizeof word);
    in->at += width;
    return le64toh(word) & (UINT64_MAX >> (64 - 8 * width));
}

/* Fails unless the number is below `limit`. */
static inline uint64_t wallow_get_below(wallow_cursor *in, uint64_t limit)
{
    uint64_t number = wallow_get(in);
    return number < limit ? number : wallow_fail(in);
}

/* A number of things that each take at least one of the bytes that remain. */
size_t wallow_get_count(wallow_cursor *in);
/* Borrowed from the cursor's bytes; empty on failure. */
wallow_span wallow_get_bytes(wallow_cursor *in, uint64_t size);
/* Text that ends in NUL. Borrowed from the cursor's bytes; empty on failure. */
const char *wallow_get_text(wallow_cursor *in);

static inline void wallow_put(sty_ion *out, uint64_t number)
{
    char *start = sty_ion_room(out, WALLOW_LONGEST_NUMBER), *at = start;
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    out->size += (size_t)(at - start);
}

/* Writes the number unless it is 0, with no branch on that. */
static inline void wallow_put_nonzero(sty_ion *out, uint64_t number)
{
    wallow_put(out, number);
    out->size -= number == 0;
}

static inline void wallow_put_fixed(sty_ion *out, uint64_t number, unsigned width)
{
    uint64_t word = htole64(number);
    memcpy(sty_ion_room(out, sizeof word), &word, sizeof word);
    out->size += width;
}

void wallow_put_text(sty_ion *out, const char *text);

/* 0, -1, 1, -2 ... as 0, 1, 2, 3 ..., so that small differences are short. */
static inline uint64_t wallow_fold(int64_t number)
{
    return ((uint64_t)number << 1) ^ (0 - ((uint64_t)number >> 63));
}

static inline int64_t wallow_unfold(uint64_t number)
{
    return (int64_t)((number >> 1) ^ (0 - (number & 1)));
}

#endif
