/* Shapes of code and of types that several families of passes look for. */
#ifndef SUIF_SHAPES_H
#define SUIF_SHAPES_H

#include <suif/classes.h>

/* What a type is made from, under one name, qualifier, pointer, array or procedure; or NULL. */
zot_object *suif_inner_type(const zot_object *type);
/* The one instruction of an `eval_statement`, or NULL. The statement may be NULL. */
zot_object *suif_only_instruction(const zot_object *statement);
/* The first field from this one on that an initializer fills: no unnamed bit-field. May be NULL. */
zot_object *suif_initialized_field(zot_object *field);
/* Whether that zot_id is one of the six comparisons. */
bool suif_is_comparison(unsigned id);
/* Whether the instruction is a comparison or a logical operation, and so gives 0 or 1. */
bool suif_gives_truth(const zot_object *instruction);
/* Whether an OpenMP directive shares out the iterations of the loop. */
bool suif_is_shared_loop(const zot_object *loop);
/* Whether the procedure definition is a Fortran PROGRAM. */
bool suif_is_main_program(const zot_object *procedure);
/* The procedure symbol that a call names, or NULL. */
zot_object *suif_named_callee(const zot_object *call);
/* Whether the annotation is C's attribute `name` or `__name__`. */
bool suif_is_attribute_named(const zot_object *annote, const char *name);
/* Whether the object, which may be NULL, carries such an attribute. */
bool suif_has_attribute(const zot_object *object, const char *name);

#endif
