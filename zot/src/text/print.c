/* zot_print. A header comes first but names the classes of every unit, so a whole text may have to
 * wait for it: in memory, and in a scratch file once it is large. */
#include "printer.h"

#include <errno.h>
#include <sty/file.h>
#include <unistd.h>
#include <zot/print.h>

enum { SPOOL_MEMORY = 1 << 21, COPY_SIZE = 1 << 16 };

typedef struct spool {
    sty_therapist *doc;
    sty_ion start; /* the first bytes */
    sty_ion rest;  /* writes to `descriptor` */
    int descriptor;
} spool;

static int spool_bytes(void *data, const char *bytes, size_t size)
{
    spool *waiting = data;
    if (waiting->start.size < SPOOL_MEMORY) {
        sty_put_bytes(&waiting->start, bytes, size);
        return 0;
    }
    if (waiting->descriptor < 0) {
        if ((waiting->descriptor = sty_scratch_file(waiting->doc)) < 0)
            return EIO;
        waiting->rest = sty_ion_to_descriptor(waiting->descriptor);
    }
    sty_put_bytes(&waiting->rest, bytes, size);
    return 0;
}

/* Returns 0 or an errno value. */
static int drain(spool *waiting, sty_ion *out)
{
    for (size_t at = 0; at < waiting->start.size; at += COPY_SIZE) {
        size_t left = waiting->start.size - at;
        sty_put_bytes(out, waiting->start.bytes + at, left < COPY_SIZE ? left : COPY_SIZE);
    }
    if (waiting->descriptor < 0)
        return 0;
    if (!sty_ion_flush(&waiting->rest))
        return waiting->rest.error;
    for (off_t at = 0;;) {
        ssize_t size = pread(waiting->descriptor, sty_ion_room(out, COPY_SIZE), COPY_SIZE, at);
        if (size <= 0)
            return size < 0 ? errno : 0;
        out->size += (size_t)size;
        at += size;
    }
}

static bool print_whole_text(text_printer *printer)
{
    sty_ion *out = printer->out;
    if (text_header_is_known(printer)) {
        text_put_header(&printer->names.styles, out);
        text_print_text(printer);
        return true;
    }
    spool waiting = {.doc = zot_context_of(printer->root)->doc, .descriptor = -1};
    sty_ion body = sty_ion_to_sink(spool_bytes, &waiting);
    printer->out = &body;
    text_print_text(printer);
    printer->out = out;
    bool ok = sty_ion_flush(&body) && !printer->has_failed;
    if (ok) {
        text_put_header(&printer->names.styles, out);
        int error = drain(&waiting, out);
        ok = STY_WANT(waiting.doc, error == 0, STY_NOWHERE, "cannot use a scratch file: %s",
                      strerror(error));
    }
    if (waiting.descriptor >= 0)
        close(waiting.descriptor);
    sty_ion_release(&waiting.start);
    sty_ion_release(&waiting.rest);
    sty_ion_release(&body);
    return ok;
}

bool zot_print(const zot_object *object, zot_style style, sty_ion *out)
{
    text_printer printer;
    bool ok = text_printer_start(&printer, object, out);
    if (ok && style != ZOT_TEXT)
        text_print_outline(&printer, style == ZOT_BRICKS);
    else if (ok && object->owner)
        text_print_text(&printer);
    else if (ok)
        ok = print_whole_text(&printer);
    ok = ok && !printer.has_failed;
    text_printer_release(&printer);
    return ok;
}

bool zot_print_parts(const zot_object *const *parts, sty_ion *const *outs, size_t count)
{
    if (count == 0)
        return true;
    text_printer printer;
    bool ok = text_printer_start(&printer, parts[0], outs[0]);
    for (size_t i = 0; ok && i < count; i++) {
        ok = i == 0 || text_printer_restart(&printer, parts[i], outs[i]);
        if (ok)
            text_print_text(&printer);
        ok = ok && !printer.has_failed;
    }
    text_printer_release(&printer);
    return ok;
}
