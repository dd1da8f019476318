/* A stand-in for gcc that sends each C file through the IR. See docs/cc.md. */
#ifndef SUIF_COMPILER_H
#define SUIF_COMPILER_H

#include <passes/session.h>

/* Does what `suif cc` does with the arguments, which end in NULL, and gives its exit status. It
 * forks, so no other thread may be running. A signal that ends programs takes effect once the
 * running step has ended and the temporary files are gone. */
int suif_compile(suif_session *session, const char *const *arguments);

#endif
