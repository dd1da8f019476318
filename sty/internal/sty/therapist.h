/* Listeners for reports and for worker threads. */
#ifndef STY_INTERNAL_THERAPIST_H
#define STY_INTERNAL_THERAPIST_H

#include_next <sty/therapist.h>

/* Lets one more listener hear each report after the first has; NULL ends that. */
void sty_therapist_overhear(sty_therapist *doc, sty_listener *listener, void *data);
/* Sends the calling thread's reports to `listener` alone, uncounted; NULL ends that. A thread
 * diverts one therapist at a time. */
void sty_therapist_divert(const sty_therapist *doc, sty_listener *listener, void *data);

#endif
