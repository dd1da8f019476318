/* Properties that schemas declare. */
#ifndef PASSES_INTERNAL_PROPERTY_H
#define PASSES_INTERNAL_PROPERTY_H

#include_next <passes/property.h>

/* The rules that a schema gives the property, or NULL. */
const zot_property *suif_declaration_of(const suif_property *property);

#endif
