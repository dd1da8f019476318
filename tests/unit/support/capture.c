/* A listener that keeps what it hears. */
#include "capture.h"

static void record(void *data, sty_severity severity, sty_position where, const char *message)
{
    static const char *const names[] = {"note", "warning", "error"};
    capture *heard = data;
    heard->errors += severity == STY_ERROR;
    heard->warnings += severity == STY_WARNING;
    heard->notes += severity == STY_NOTE;
    if (where.file) {
        sty_print(&heard->text, "%s:", where.file);
        if (where.line > 0)
            sty_print(&heard->text, "%u:", where.line);
        if (where.column > 0)
            sty_print(&heard->text, "%u:", where.column);
        sty_put_char(&heard->text, ' ');
    }
    sty_print(&heard->text, "%s: %s\n", names[severity], message);
}

void capture_start(capture *heard, sty_therapist *doc)
{
    *heard = (capture){.doc = doc};
    sty_therapist_listen(doc, record, heard);
}

const char *capture_text(capture *heard)
{
    return sty_ion_text(&heard->text);
}

void capture_clear(capture *heard)
{
    heard->text.size = 0;
    heard->errors = heard->warnings = heard->notes = 0;
}

void capture_stop(capture *heard)
{
    sty_therapist_listen(heard->doc, NULL, NULL);
    sty_ion_release(&heard->text);
}
