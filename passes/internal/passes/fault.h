/* Which pass is to blame for a crash, or for IR that does not verify. The library installs no
 * signal handler. If the program has one with SA_ONSTACK for SIGSEGV, each thread on which passes
 * run gets a stack for it. */
#ifndef SUIF_FAULT_H
#define SUIF_FAULT_H

#include <passes/session.h>

/* All is borrowed, and any string may be NULL. */
typedef struct suif_fault {
    const char *pass;
    const char *definition; /* the name of the one that the pass was working on */
    bool is_procedure;
    sty_position where; /* of that definition */
    bool is_separable;  /* the plan would come to the same fault if confined to it with `only` */
    const char *output_format;
} suif_fault;

/* What the calling thread is doing, or failing that the session. Safe in a signal handler. */
suif_fault suif_current_fault(const suif_session *session);
/* For a process that is about to die: removes the temporary files of the outputs that are open.
 * Safe in a signal handler. */
void suif_unlink_temporaries(const suif_session *session);

typedef void suif_fault_listener(void *data, const suif_fault *fault);
/* The listener is called when `verifies_each` has found a pass at fault, after the errors. */
void suif_listen_for_faults(suif_session *session, suif_fault_listener *listener, void *data);

#endif
