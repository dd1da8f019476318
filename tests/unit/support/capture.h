/* Collects a therapist's reports, a line each, as `file:line:column: error: message`. What is
 * unknown of the position is left out.
 *
 *     capture heard;
 *     capture_start(&heard, doc);
 *     ...
 *     assert_contains(capture_text(&heard), "error: unknown pass");
 *     capture_stop(&heard);
 */
#ifndef SUPPORT_CAPTURE_H
#define SUPPORT_CAPTURE_H

#include <sty/ion.h>
#include <sty/therapist.h>

typedef struct capture {
    sty_therapist *doc;
    sty_ion text;
    size_t errors, warnings, notes;
} capture;

/* The therapist is borrowed until capture_stop. */
void capture_start(capture *heard, sty_therapist *doc);
/* Borrowed until the next report. */
const char *capture_text(capture *heard);
/* Forgets what was heard so far. */
void capture_clear(capture *heard);
void capture_stop(capture *heard);

#endif
