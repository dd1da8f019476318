/* What the files that read directives share. */
#ifndef FORTRAN_DIRECTIVES_H
#define FORTRAN_DIRECTIVES_H

#include "statements.h"

#include <passes/openmp_text.h>

/* directive_words.c */

/* The text in lower case and without blanks, since fixed form ignores them. It is in the pool. */
omp_cursor fr_squeeze(fr_reader *r, const char *text);
/* Takes the word, if the text starts with it. */
bool fr_take_word(omp_cursor *text, const char *word);
/* Takes the name of a variable, or of a COMMON block between slashes. NULL if there is none. */
zot_object *fr_take_variable(void *reader, omp_cursor *text);
/* Whether every name in an expression has a meaning already. */
bool fr_knows_names(fr_reader *r, omp_cursor text);
/* Gives a `fortran_directive` the names in its text, in place of any that it had. */
void fr_bind_names(fr_reader *r, zot_object *directive);

/* directives.c */

/* The `fortran_directive` of a statement that only carries that, or NULL. */
zot_object *fr_lone_directive(const zot_object *statement);
/* The statement after a lone directive, past its label; or NULL. */
zot_object *fr_statement_after(const zot_object *mark);
/* Puts `meaning` in the place of a mark's directive, unless it is NULL. Then, unless the carrier is
 * the mark, moves the mark's annotations before those of the carrier, and discards it. */
void fr_settle_directive(zot_object *mark, zot_object *meaning, zot_object *carrier);

/* openmp.c */

/* Reads a lone directive whose text after `omp` is given. A list is read from its end, and `ends`
 * has the marks of the END directives that wait for their regions. */
void fr_read_openmp(fr_reader *r, zot_object *mark, omp_cursor text, zot_objects *ends);

#endif
