/* The linker, which makes one program of several. docs/linking.md has its rules. */
#ifndef SUIF_LINK_H
#define SUIF_LINK_H

#include <zot/object.h>

#pragma GCC visibility push(default)

/* Takes one or more sound file sets of one context, and returns a file set with all their files in
 * order, loaded. Conflicts are reported, each with both its places, and give NULL. */
zot_object *suif_link(zot_object *const *file_sets, size_t count);

#pragma GCC visibility pop
#endif
