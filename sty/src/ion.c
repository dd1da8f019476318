/* An ion always keeps one byte spare, so that its text can be ended by NUL in place. */
#include <sty/ion.h>

#include "descriptor.h"

#include <errno.h>
#include <stdio.h>
#include <sty/vector.h>

enum { FIRST_CAPACITY = 128, SINK_CAPACITY = 64 << 10, LIKELY_PRINT = 64 };

sty_ion sty_ion_to_sink(sty_sink *sink, void *data)
{
    return (sty_ion){.sink = sink, .sink_data = data};
}

static int write_to_descriptor(void *data, const char *bytes, size_t size)
{
    return sty_write_all((int)(intptr_t)data, bytes, size);
}

sty_ion sty_ion_to_descriptor(int descriptor)
{
    return sty_ion_to_sink(write_to_descriptor, (void *)(intptr_t)descriptor);
}

bool sty_ion_flush(sty_ion *out)
{
    if (out->sink && out->size > 0) {
        if (out->error == 0)
            out->error = out->sink(out->sink_data, out->bytes, out->size);
        out->size = 0;
    }
    return out->error == 0;
}

void sty_ion_release(sty_ion *out)
{
    sty_free(out->bytes);
    out->bytes = NULL;
    out->size = out->capacity = 0;
}

const char *sty_ion_text(sty_ion *out)
{
    *sty_ion_room(out, 0) = '\0';
    return out->bytes;
}

void sty_ion_make_room(sty_ion *out, size_t size)
{
    sty_ion_flush(out);
    if (out->capacity - out->size > size)
        return;
    if (size > PTRDIFF_MAX)
        sty_out_of_memory();
    size_t least = out->sink ? SINK_CAPACITY : FIRST_CAPACITY;
    size_t needed = out->size + size + 1;
    out->bytes = sty_vector_grow(out->bytes, &out->capacity, needed > least ? needed : least, 1);
}

void sty_put_number(sty_ion *out, int64_t number)
{
    char digits[sizeof "-9223372036854775808"];
    size_t at = sizeof digits;
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--at] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (number < 0)
        digits[--at] = '-';
    sty_put_bytes(out, digits + at, sizeof digits - at);
}

void sty_put_spaces(sty_ion *out, size_t count)
{
    memset(sty_ion_room(out, count), ' ', count);
    out->size += count;
}

void sty_vprint(sty_ion *out, const char *format, va_list arguments)
{
    char *room = sty_ion_room(out, LIKELY_PRINT);
    size_t available = out->capacity - out->size;
    va_list trial;
    va_copy(trial, arguments);
    int length = vsnprintf(room, available, format, trial);
    va_end(trial);
    if (length < 0) {
        if (out->error == 0)
            out->error = errno;
        return;
    }
    if ((size_t)length >= available)
        vsnprintf(sty_ion_room(out, (size_t)length), (size_t)length + 1, format, arguments);
    out->size += (size_t)length;
}

void sty_print(sty_ion *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(out, format, arguments);
    va_end(arguments);
}
