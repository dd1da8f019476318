/* Buffered output of text or bytes, to memory or to a sink. A zeroed ion collects in memory:
 * `bytes` and `size` are then everything written, and `size` may be set back.
 *
 * A failed write is remembered and later ones are dropped, so check once, at the end. */
#ifndef STY_ION_H
#define STY_ION_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#pragma GCC visibility push(default)

/* Consumes all the bytes and returns 0, or returns an errno value. */
typedef int sty_sink(void *data, const char *bytes, size_t size);

typedef struct sty_ion {
    char *bytes;
    size_t size, capacity;
    sty_sink *sink;
    void *sink_data;
    int error; /* the errno value of the first failure */
} sty_ion;

/* `data` is borrowed. Flush the result, and then release it. */
sty_ion sty_ion_to_sink(sty_sink *sink, void *data);
/* The descriptor is borrowed. */
sty_ion sty_ion_to_descriptor(int descriptor);
/* Hands what is buffered to the sink, if any. False if any write has failed. */
bool sty_ion_flush(sty_ion *out);
/* Frees the buffer without flushing it. */
void sty_ion_release(sty_ion *out);
/* What a memory ion holds, ended by NUL. Borrowed until the next write. */
const char *sty_ion_text(sty_ion *out);

/* Flushes or grows until `size` more bytes fit. For sty_ion_room. */
void sty_ion_make_room(sty_ion *out, size_t size);

/* Where up to `size` bytes may be stored; add the number used to `out->size`. */
static inline char *sty_ion_room(sty_ion *out, size_t size)
{
    if (out->capacity - out->size <= size)
        sty_ion_make_room(out, size);
    return out->bytes + out->size;
}

static inline void sty_put_bytes(sty_ion *out, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    memcpy(sty_ion_room(out, size), bytes, size);
    out->size += size;
}

static inline void sty_put_char(sty_ion *out, char c)
{
    *sty_ion_room(out, 1) = c;
    out->size++;
}

static inline void sty_put(sty_ion *out, const char *text)
{
    sty_put_bytes(out, text, strlen(text));
}

void sty_put_number(sty_ion *out, int64_t number);
void sty_put_spaces(sty_ion *out, size_t count);
void sty_print(sty_ion *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
void sty_vprint(sty_ion *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#pragma GCC visibility pop
#endif
