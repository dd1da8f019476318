/* Whole-file input, and output that never leaves half a file. The path "-" is standard input or
 * standard output. Failures are reported to the therapist. */
#ifndef STY_FILE_H
#define STY_FILE_H

#include <sty/ion.h>
#include <sty/therapist.h>

#pragma GCC visibility push(default)

/* What messages call an input: `path` itself, or a constant. */
const char *sty_input_name(const char *path);
/* Appends the file to the memory ion `into`. */
bool sty_read_file(sty_therapist *doc, const char *path, sty_ion *into);

typedef struct sty_output sty_output;

/* Starts to replace `path`: bytes go to a temporary file beside it until the commit. A symbolic
 * link is followed, and devices and FIFOs are written in place. NULL on failure. */
sty_output *sty_output_open(sty_therapist *doc, const char *path);
/* Borrowed until the commit or abandonment. */
sty_ion *sty_output_ion(sty_output *output);
bool sty_output_is_terminal(const sty_output *output);
/* Takes `output`. On failure the old file is as it was. */
bool sty_output_commit(sty_output *output);
/* Takes `output`, and leaves the old file as it was. */
void sty_output_abandon(sty_output *output);

#pragma GCC visibility pop
#endif
