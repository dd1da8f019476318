/* C's rules for types. Every type that is returned belongs to a table already. */
#ifndef SUIF_C_TYPES_H
#define SUIF_C_TYPES_H

#include <suif/c_classes.h>
#include <suif/types.h>

#pragma GCC visibility push(default)

/* Whether the types are compatible. Qualifiers count, outer ones too. */
bool suif_c_compatible(const zot_object *a, const zot_object *b);
/* As suif_c_compatible, but for the outer qualifiers, or an array's elements'. */
bool suif_c_compatible_unqualified(const zot_object *a, const zot_object *b);
/* The composite of two compatible types: `a` itself unless `b` says more, and then `b` itself
 * unless `a` says more too. */
zot_object *suif_c_composite(zot_object *file_set, zot_object *a, zot_object *b);

/* The integer promotions. A type that they leave alone comes back unqualified, with its name. */
zot_object *suif_c_promote(zot_object *file_set, zot_object *type);
/* The promoted type of an operand, which for a bit-field depends on its width. */
zot_object *suif_c_promote_operand(zot_object *file_set, const zot_object *instruction);
/* The usual arithmetic conversions, of two promoted arithmetic types. A typedef name is kept where
 * both have it. NULL if there is no common type, as for a decimal and a binary floating type. */
zot_object *suif_c_common_type(zot_object *file_set, zot_object *a, zot_object *b);

/* "big-endian" or "little-endian" if the group has a `scalar_storage_order`, or else NULL. */
const char *suif_c_storage_order(const zot_object *group);

/* `_Float16`, `_Float32`, `_Float64`, `_Float128`, `_Float32x`, `_Float64x`, `__float80`,
 * `__float128`, `__bf16`, `_Decimal32`, `_Decimal64` or `_Decimal128`. NULL for any other name, or
 * if the target lacks the type. */
zot_object *suif_c_extended_float(zot_object *file_set, const char *name);

#pragma GCC visibility pop
#endif
