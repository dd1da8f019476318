/* Generic selections. */
#ifndef SUIF_C_GENERIC_H
#define SUIF_C_GENERIC_H

#include <suif/c_classes.h>

/* The value of the chosen association, or NULL. */
static inline const zot_object *suif_c_generic_choice(const zot_object *selection)
{
    ZOT_EACH_IN_LIST (association, suif_c_generic_associations(selection))
        if (suif_c_association_is_chosen(association))
            return suif_c_association_value(association);
    return NULL;
}

#endif
