/* The order in which a compiler must meet program units. */
#ifndef FORTRAN_ORDER_H
#define FORTRAN_ORDER_H

#include <suif/fortran.h>

/* Appends the items of a file block's definitions, or of all files of a file set, in their order,
 * except that each module comes before the first item that uses it. Imported ones are left out. */
void fm_order_units(const zot_object *root, zot_objects *into);

#endif
