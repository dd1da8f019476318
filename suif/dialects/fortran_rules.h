/* What the verify rules of the Fortran dialect ask of types. Unlike the questions of
 * <suif/fortran.h>, these end on a type that is made from itself. */
#ifndef SUIF_FORTRAN_RULES_H
#define SUIF_FORTRAN_RULES_H

#include "../src/rules.h"

#include <suif/fortran.h>

enum { F_RULE_MOST_DIMENSIONS = 15 };

typedef struct f_shape {
    const zot_object *scalar; /* bare; NULL if there is no type */
    unsigned rank;
} f_shape;

/* The shape of the instruction's value, or of the target of the pointer that it gives. */
static inline f_shape f_shape_of(const zot_object *instruction)
{
    f_shape shape = {rule_bare(pyg_instruction_type(instruction)), 0};
    if (suif_f_is_pointer_type(shape.scalar))
        shape.scalar = rule_bare(suif_pointer_type_target(shape.scalar));
    for (; suif_is_array_type(shape.scalar) && shape.rank <= F_RULE_MOST_DIMENSIONS; shape.rank++)
        shape.scalar = rule_bare(suif_array_type_element(shape.scalar));
    return shape;
}

/* Whether the instruction is absent, or gives a scalar of one of those kinds. */
static inline bool f_is_scalar(const zot_object *instruction, unsigned kinds)
{
    return !instruction || (rule_gives(instruction, kinds) &&
                            !suif_f_is_character_type(f_shape_of(instruction).scalar));
}

/* Whether each of a list is a designator, or an implied DO over such a list. */
bool suif_f_all_designate(const zot_object *first);

void suif_f_add_expression_rules(zot_context *context);

#endif
