/* The parts of wallow that are too rare to inline. */
#include "wallow.h"

uint64_t wallow_fail(wallow_cursor *in)
{
    in->failed = true;
    in->at = in->end;
    return 0;
}

uint64_t wallow_get_long(wallow_cursor *in)
{
    uint64_t number = 0;
    const uint8_t *at = in->at;
    if (wallow_left(in) >= 2 && at[0] >= 0x80 && at[1] < 0x80) {
        in->at += 2;
        return (at[0] & 0x7FU) | (uint64_t)at[1] << 7;
    }
    for (unsigned shift = 0; at != in->end; shift += 7) {
        uint64_t byte = *at++;
        if (shift == 63 && byte > 1)
            break;
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            in->at = at;
            return number;
        }
    }
    return wallow_fail(in);
}

size_t wallow_get_count(wallow_cursor *in)
{
    uint64_t count = wallow_get(in);
    return count <= wallow_left(in) ? count : wallow_fail(in);
}

wallow_span wallow_get_bytes(wallow_cursor *in, uint64_t size)
{
    if (size > wallow_left(in))
        size = wallow_fail(in);
    wallow_span span = {in->at, size};
    in->at += size;
    return span;
}

uint64_t wallow_get_last_fixed(wallow_cursor *in, unsigned width)
{
    wallow_span span = wallow_get_bytes(in, width);
    uint64_t number = 0;
    for (size_t i = 0; i < span.size; i++)
        number |= (uint64_t)span.bytes[i] << (8 * i);
    return number;
}

const char *wallow_get_text(wallow_cursor *in)
{
    const uint8_t *text = in->at, *nul = memchr(text, 0, wallow_left(in));
    if (!nul) {
        wallow_fail(in);
        return "";
    }
    in->at = nul + 1;
    return (const char *)text;
}

void wallow_put_text(sty_ion *out, const char *text)
{
    sty_put_bytes(out, text, strlen(text) + 1);
}
