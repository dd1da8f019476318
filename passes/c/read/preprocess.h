/* Running the user's preprocessor, and learning the target from what it predefines. */
#ifndef C_READ_PREPROCESS_H
#define C_READ_PREPROCESS_H

#include <passes/pass.h>
#include <sty/process.h>

/* Runs `$SUIF_CC` with the options, which end in NULL, and the streams of `command`. Returns as
 * sty_run_command does. */
int cr_run_compiler(sty_therapist *doc, const char *const *options, sty_command command);
/* Puts the output of `$SUIF_CC -E` on the file, with its macro definitions, in the empty `text`.
 * Macros are expanded in `#pragma omp` too. */
bool cr_preprocess(suif_run *run, const char *path, bool shows_includes, sty_ion *text);

/* The definitions at the start of preprocessed text. */
typedef struct cr_macros {
    const char *start, *end; /* in that text */
    sty_ion value;
} cr_macros;

/* Borrows the text, which ends in NUL. The caller releases `value`. */
cr_macros cr_find_macros(const char *text);
/* A suif_macro_lookup on a cr_macros. */
const char *cr_macro(void *macros, const char *name);
/* The `-std=` that the macros show, or else the run's; NULL if neither says. */
const char *cr_standard(const suif_run *run, cr_macros *macros);

#endif
