/* Temporary files. */
#ifndef STY_INTERNAL_FILE_H
#define STY_INTERNAL_FILE_H

#include_next <sty/file.h>

/* Ends the writing and gives up the descriptor, so that very many outputs can wait for their
 * commits. The temporary file then has a name. A failure is reported by the commit. */
bool sty_output_close(sty_output *output);
/* Only removes the temporary file, for a process that is about to die. Safe in a signal handler.
 * NULL is ignored. */
void sty_output_unlink(const sty_output *output);
/* A descriptor for a new file with no name, under $TMPDIR, or -1. The caller closes it. */
int sty_scratch_file(sty_therapist *doc);

#endif
