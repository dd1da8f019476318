/* The lines in which two texts differ. The result is the shortest if few lines differ. Otherwise it
 * is right but may be longer, so that the time stays near linear. */
#ifndef STY_DIFF_H
#define STY_DIFF_H

#include <sty/ion.h>
#include <sty/vector.h>

/* Borrowed from the text. It includes its newline, which only the last line may lack. */
typedef struct sty_line {
    const char *text;
    size_t size;
} sty_line;
typedef STY_VECTOR(sty_line) sty_lines;

/* Old lines give way to new ones. Lines count from 0, and one of the counts may be 0. */
typedef struct sty_edit {
    size_t old_start, old_count, new_start, new_count;
} sty_edit;

typedef struct sty_diff {
    sty_lines old_lines, new_lines;
    STY_VECTOR(sty_edit) edits; /* in order, with equal lines between them; none for equal texts */
} sty_diff;

/* The result borrows the texts, and the caller releases it. */
sty_diff sty_diff_texts(const char *old_text, size_t old_size, const char *new_text,
                        size_t new_size);
void sty_diff_release(sty_diff *diff);
/* Writes the hunks of the unified format, with `context` equal lines around each edit. */
void sty_diff_print(const sty_diff *diff, size_t context, sty_ion *out);

#endif
