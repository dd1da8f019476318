/* Fortran's types, attributes and designators. Its classes are in <suif/fortran_classes.h>.
 * Questions take NULL, and look through names and qualifiers. */
#ifndef SUIF_FORTRAN_H
#define SUIF_FORTRAN_H

#include <suif/fortran_classes.h>
#include <suif/types.h>

#pragma GCC visibility push(default)

typedef enum suif_f_category {
    SUIF_F_NO_CATEGORY,
    SUIF_F_INTEGER,
    SUIF_F_REAL,
    SUIF_F_COMPLEX,
    SUIF_F_LOGICAL,
    SUIF_F_CHARACTER,
    SUIF_F_DERIVED
} suif_f_category;

/* An integer, real, complex or logical type. Kinds are gfortran's, and 0 is the default. NULL if
 * there is no such kind. */
zot_object *suif_f_type(zot_object *file_set, suif_f_category category, unsigned kind);
/* A length of -1 is assumed, or known only at run time. */
zot_object *suif_f_character(zot_object *file_set, int64_t length);
/* An array with lower bounds of 1. The counts are in source order; -1 is known only at run time, as
 * are all if there are none. Rank 0 gives the element. */
zot_object *suif_f_array_of(zot_object *file_set, zot_object *element, unsigned rank,
                            const int64_t *counts);
zot_object *suif_f_pointer_to(zot_object *file_set, zot_object *target, bool is_allocatable);

/* The type under a POINTER or ALLOCATABLE and all dimensions, as it was written. */
zot_object *suif_f_scalar_type(const zot_object *type);
/* These two are of that scalar type. */
suif_f_category suif_f_category_of(const zot_object *type);
unsigned suif_f_kind_of(const zot_object *type);
unsigned suif_f_rank_of(const zot_object *type);
/* The `array_type` of a dimension, counted in source order from 0; or NULL. */
zot_object *suif_f_dimension(const zot_object *type, unsigned number);

/* The `fortran_attributes` of a symbol or derived type, or NULL. */
zot_object *suif_f_attributes_of(const zot_object *sto);
/* The same, added if it has none. */
zot_object *suif_f_give_attributes(zot_object *sto);
/* The `fortran_unit` of a procedure definition or interface body, or NULL. */
zot_object *suif_f_unit_of(const zot_object *procedure);

/* The first statement of a unit's body that is past its specifications, or NULL. */
zot_object *suif_f_first_executable(const zot_object *body);

/* The designator of which this one is a part with no pointer between them, or NULL. */
zot_object *suif_f_whole(const zot_object *designator);
/* Whether the instruction names storage, rather than a value. */
bool suif_f_is_designator(const zot_object *instruction);

#pragma GCC visibility pop
#endif
