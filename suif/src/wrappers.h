/* Named and qualified types, which wrap another. */
#ifndef SUIF_WRAPPERS_H
#define SUIF_WRAPPERS_H

#include <suif/types.h>

/* The base of a named or qualified type. NULL for anything else. */
static inline zot_object *suif_wrapped_type(const zot_object *type)
{
    switch (type ? zot_id(type) : 0) {
    case PYG_QUALIFIED_TYPE: return pyg_qualified_type_base(type);
    case SUIF_NAMED_TYPE: return suif_named_type_base(type);
    default: return NULL;
    }
}

/* The set of suif_qualifier that one qualified type adds. */
static inline unsigned suif_wrapper_qualifiers(const zot_object *wrapper)
{
    return (pyg_qualified_type_is_const(wrapper) ? SUIF_CONST : 0) |
           (pyg_qualified_type_is_volatile(wrapper) ? SUIF_VOLATILE : 0) |
           (pyg_qualified_type_is_restrict(wrapper) ? SUIF_RESTRICT : 0) |
           (pyg_qualified_type_is_atomic(wrapper) ? SUIF_ATOMIC : 0);
}

#endif
