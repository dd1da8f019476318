/* A session is a context that knows the IR, with the passes, languages and dialect properties that
 * can be used on it. */
#ifndef SUIF_SESSION_H
#define SUIF_SESSION_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

/* Starts with all that comes with suif. The therapist is borrowed, and must outlive the session.
 * The caller owns the result. NULL, with a report, on failure. */
suif_session *suif_session_new(sty_therapist *doc);
/* Frees the context too, and so every object. */
void suif_session_free(suif_session *session);
/* Borrowed for the life of the session. */
zot_context *suif_session_context(const suif_session *session);

/* The passes in the order they were added; NULL past the last. */
const suif_pass *suif_pass_at(const suif_session *session, size_t index);
/* Borrowed, or NULL. */
const suif_pass *suif_find_pass(const suif_session *session, const char *name);

#pragma GCC visibility pop
#endif
