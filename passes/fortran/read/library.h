/* How the reader comes by the modules that a file uses.
 *
 * A file is read in parts: each module, and each run of other units. Before a part is read, every
 * module that it uses is put in the file set. One of the same file is read out of turn. Any other
 * is found in some other file set, and imported from there. */
#ifndef FORTRAN_LIBRARY_H
#define FORTRAN_LIBRARY_H

#include "../modules/folders.h"
#include "reader.h"

typedef struct fr_part {
    fs_node *first, *last;
    const char *module; /* its name, if it is one */
    bool is_begun;
} fr_part;

typedef STY_VECTOR(fr_part) fr_parts;

/* What lasts from one input to the next. */
typedef struct fr_library {
    struct fr_text *texts; /* one for each input */
    size_t text_count;
    sty_map modules;                  /* by name; NULL for one that was reported */
    STY_VECTOR(const char *) pending; /* the modules that wait for others, outermost first */
    zot_objects scratch;              /* file sets of modules that were read early */
    fm_folders folders;
} fr_library;

/* library.c */

fr_library *fr_library_of(suif_run *run);
/* The front end's `read`. */
zot_object *fr_read_input(suif_run *run, const char *path);
/* Sets `module` to one in another file set, or to NULL if there is none. False after a report. */
bool fr_seek_module(suif_run *run, const char *name, const zot_object **module);

/* parts.c */

fr_parts fr_split_source(const fs_source *source);
/* As fr_read_units, with modules before their users. */
bool fr_read_parts(fr_reader *r, const fs_source *source);

/* front_end.c */

/* A new file set with one file block of that name; NULL after a report. */
zot_object *fr_read_source(suif_run *run, const char *path, const fs_source *source);

#endif
