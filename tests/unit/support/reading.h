/* A session that reads C from a string, as the preprocessed file `t.i`. Tests that use it run in a
 * fresh folder. */
#ifndef SUPPORT_READING_H
#define SUPPORT_READING_H

#include <passes/pipeline.h>

#include "capture.h"
#include "folder.h"

typedef struct reading {
    sty_therapist *doc;
    capture heard;
    suif_session *session;
    zot_object *file_set; /* NULL if the text was refused */
} reading;

/* What is read must verify. `option` is one for the preprocessor, or NULL. */
void reading_start(reading *in, const char *text, const char *option);
void reading_stop(reading *in);
/* Fails, showing the reports, unless the text is read without any. */
void assert_reads(const char *text, const char *option);
/* The `index`th object of that class in the file, in the order of a walk. */
zot_object *reading_find(const reading *in, const zot_class *cls, size_t index);

#endif
