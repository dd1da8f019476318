/* A block's text is copied into each block around it. So that deep nests take linear time, the bulk
 * of a long item is parked, and only a ticket for it travels outward. A ticket is a line of a NUL,
 * a `P` and an index. */
#include "text.h"

#include <stdlib.h>

/* The printer looks back at the end of its text, so a tail of whole lines is never parked. */
enum { SHALLOW_DEPTH = 4, SHORT_SIZE = 2048, TAIL_SIZE = 256 };

void cp_put_or_park(cp_printer *p, const char *bytes, size_t size)
{
    const char *newline = p->scope->depth > SHALLOW_DEPTH && size > SHORT_SIZE
                              ? memrchr(bytes, '\n', size - TAIL_SIZE)
                              : NULL;
    size_t bulk = newline ? (size_t)(newline + 1 - bytes) : 0;
    if (bulk > 0) {
        cp_parked parked = {memcpy(sty_pool_alloc(&p->pool, bulk), bytes, bulk), bulk};
        cp_char(p, '\0');
        sty_print(p->out, "P%zu\n", p->parked.count);
        STY_PUSH(&p->parked, parked);
    }
    sty_put_bytes(p->out, bytes + bulk, size - bulk);
}

/* A text holds only tickets that are older than it, which are those below `limit`. */
static void redeem(const cp_printer *p, cp_parked text, size_t limit, sty_ion *out)
{
    const char *at = text.bytes, *end = at + text.size;
    for (const char *ticket; (ticket = memmem(at, (size_t)(end - at), "\0P", 2));) {
        char *newline = NULL;
        size_t index = strtoul(ticket + 2, &newline, 10);
        if (index >= limit || newline >= end)
            break;
        sty_put_bytes(out, at, (size_t)(ticket - at));
        redeem(p, p->parked.items[index], index, out);
        at = newline + 1;
    }
    sty_put_bytes(out, at, (size_t)(end - at));
}

void cp_unpark(cp_printer *p, size_t start)
{
    if (p->parked.count == 0)
        return;
    sty_ion whole = {0};
    redeem(p, (cp_parked){sty_ion_text(p->out) + start, p->out->size - start}, p->parked.count,
           &whole);
    p->out->size = start;
    sty_put_bytes(p->out, sty_ion_text(&whole), whole.size);
    sty_ion_release(&whole);
}
