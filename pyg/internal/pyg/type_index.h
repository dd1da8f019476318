/* Room in a symbol table for whoever interns its types. */
#ifndef PYG_TYPE_INDEX_H
#define PYG_TYPE_INDEX_H

#include <sty/map.h>
#include <zot/object.h>

typedef struct pyg_type_index {
    sty_map by_part, by_hash;
    const zot_object *last; /* the last of the table's types that the maps cover, or NULL */
} pyg_type_index;

/* Borrowed. It starts empty, survives pyg_enter, and is freed by any other change to the table. */
pyg_type_index *pyg_type_index_of(const zot_object *table);
/* As zot_cache_peek: for a worker, the index that it need not build again; or NULL. */
const pyg_type_index *pyg_peek_type_index(const zot_object *table);

#endif
