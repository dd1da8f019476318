/* What holds a value at a loop: a variable, or memory that can be read again. */
#ifndef MODEL_HOLDERS_H
#define MODEL_HOLDERS_H

#include "builder.h"

/* Before the whole statement of a loop, or at the start of its body. */
typedef struct model_place {
    model_builder *b;
    const suif_part *loop;
    bool is_inside;
} model_place;

bool model_is_visible(const model_place *place, const zot_object *symbol);
/* A tracked variable whose value there is the atom plus `*excess`, or NULL. */
zot_object *model_find_holder(const model_place *place, const suif_sym *atom, int64_t *excess);

/* A pointer that the loop reads and does not change, and that is `*offset` bytes from `base`; or
 * NULL. */
zot_object *model_find_pointer_into(const model_place *place, const suif_sym *base,
                                    const suif_sym **offset);
/* Whether memory there still has the contents that it has in the region. */
bool model_is_unchanged(const model_place *place, const suif_part *region);
/* Whether the program is sure to read those contents once it is there. */
bool model_is_read_anyway(const model_place *place, const suif_sym *contents);

#endif
