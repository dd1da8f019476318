/* Fortran's part in linking, for a file set that holds the contents of several. Conflicts are
 * reported. */
#ifndef FORTRAN_LINK_H
#define FORTRAN_LINK_H

#include <zot/object.h>

/* Leaves one module of each name. It comes before types are merged. */
bool fm_link_modules(zot_object *file_set);
/* Leaves one external procedure and one COMMON block of each name. */
bool fm_link_externals(zot_object *file_set);

#endif
