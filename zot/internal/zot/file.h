/* What the pass framework and the command need of the binary form. */
#ifndef ZOT_INTERNAL_FILE_H
#define ZOT_INTERNAL_FILE_H

#include_next <zot/file.h>

/* As zot_write_to, and with the same bytes, but that many threads compress them. */
bool zot_write_on_threads(zot_object *root, sty_ion *out, unsigned threads);
/* As zot_unload, but faster if this was the last unit loaded and nothing has been edited since. */
void zot_unload_unchanged(zot_object *head);
/* Calls `visit` for each loaded object that an unloaded unit refers to, without decoding the unit.
 */
bool zot_each_import(const zot_object *head, void (*visit)(void *data, zot_object *target),
                     void *data);
/* Prints what the file's directory says of it: version, sizes, dialects, classes and units. */
bool zot_print_file_info(zot_context *context, const char *path, sty_ion *out);
/* The same, with the bytes of each unit and the objects of each class, for which it decodes the
 * whole file. If only the directory can be read, it prints that and fails. */
bool zot_print_file_census(zot_context *context, const char *path, sty_ion *out);

#endif
