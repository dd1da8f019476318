/* Where modules come from when no input has them: IR files on the `-I` path, and suif itself. */
#ifndef FORTRAN_FOLDERS_H
#define FORTRAN_FOLDERS_H

#include <passes/pass.h>
#include <sty/map.h>

/* Remembers what was opened. Start it zeroed. */
typedef struct fm_folders {
    sty_map holders;   /* by folder, a map from the name of a module to the file that defines it */
    sty_map file_sets; /* by path; NULL for one that was reported */
} fm_folders;

/* Sets `module`, which lasts until the release, or leaves NULL there if no folder has it. False
 * after a report. The name is interned. */
bool fm_search_folders(fm_folders *folders, const suif_run *run, const char *name,
                       const zot_object **module);
/* Prints the folders with commas between, and nothing if there are none. */
void fm_print_folders(const suif_run *run, sty_ion *out);
void fm_release_folders(fm_folders *folders);

/* The text of an include file that suif has of its own, good in both source forms; or NULL. Each
 * NAME.h also serves as the module NAME. */
const char *fm_builtin_include(const char *file_name);

#endif
