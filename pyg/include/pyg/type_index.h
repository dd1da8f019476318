/* Room in a symbol table for whoever interns its types. */
#ifndef PYG_TYPE_INDEX_H
#define PYG_TYPE_INDEX_H

#include <sty/map.h>
#include <zot/object.h>

#pragma GCC visibility push(default)

typedef struct pyg_type_index {
    sty_map by_part, by_hash;
    const zot_object *last; /* the last of the table's types that the maps cover, or NULL */
} pyg_type_index;

/* Borrowed. It starts empty, survives pyg_enter, and is freed by any other change to the table. */
pyg_type_index *pyg_type_index_of(const zot_object *table);

#pragma GCC visibility pop
#endif
