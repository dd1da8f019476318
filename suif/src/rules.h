/* The verify rules of Standard SUIF and the C dialect.
 *
 * A rule may run before the types that it looks at are verified, so it must not use the questions
 * of <suif/types.h>, which never return on a cycle. Those here look at one level, and always end.
 */
#ifndef SUIF_RULES_H
#define SUIF_RULES_H

#include <pyg/rules.h>
#include <suif/c_classes.h>

#include "wrappers.h"

/* Sets of kinds of type. A type of an unknown class is of every kind; an absent one, of none. */
enum {
    RULE_INTEGER = 1,
    RULE_REAL = 2,
    RULE_COMPLEX = 4,
    RULE_POINTER = 8,
    RULE_VECTOR = 16,
    RULE_GROUP = 32,
    RULE_ARRAY = 64,
    RULE_VOID = 128,
    RULE_PROCEDURE = 256,
    RULE_NUMBER = RULE_INTEGER | RULE_REAL | RULE_COMPLEX,
    RULE_SCALAR = RULE_NUMBER | RULE_POINTER,
    RULE_DATA = RULE_SCALAR | RULE_VECTOR | RULE_GROUP | RULE_ARRAY,
    RULE_ANY = RULE_DATA | RULE_VOID | RULE_PROCEDURE
};

/* As suif_bare_type, but NULL for a cycle, which is found by Brent's method. */
static inline const zot_object *rule_bare(const zot_object *type)
{
    const zot_object *mark = type;
    size_t steps = 0;
    for (const zot_object *base; (base = suif_wrapped_type(type)); steps++) {
        if ((type = base) == mark)
            return NULL;
        if ((steps & (steps + 1)) == 0)
            mark = type;
    }
    return type;
}

static inline unsigned rule_kind(const zot_object *type)
{
    if (!(type = rule_bare(type)))
        return 0;
    switch (zot_id(type)) {
    case SUIF_INTEGER_TYPE:
    case SUIF_ENUMERATED_TYPE:
    case SUIF_BOOLEAN_TYPE: return RULE_INTEGER;
    case SUIF_FLOAT_TYPE: return RULE_REAL;
    case SUIF_COMPLEX_TYPE: return RULE_COMPLEX;
    case SUIF_POINTER_TYPE: return RULE_POINTER;
    case SUIF_C_VECTOR_TYPE: return RULE_VECTOR;
    case SUIF_GROUP_TYPE: return RULE_GROUP;
    case SUIF_ARRAY_TYPE: return RULE_ARRAY;
    case PYG_VOID_TYPE: return RULE_VOID;
    case SUIF_BASIC_PROCEDURE_TYPE: return RULE_PROCEDURE;
    default: return RULE_ANY;
    }
}

/* Whether the instruction gives a value of one of those kinds. */
static inline bool rule_gives(const zot_object *instruction, unsigned kinds)
{
    return (rule_kind(pyg_instruction_type(instruction)) & kinds) != 0;
}

/* The bare type that a pointer operand points to, or NULL. */
static inline const zot_object *rule_pointee(const zot_object *operand)
{
    const zot_object *type = rule_bare(pyg_instruction_type(operand));
    return suif_is_pointer_type(type) ? rule_bare(suif_pointer_type_target(type)) : NULL;
}

/* Whether the bare type is the group that holds the field. */
static inline bool rule_has_field(const zot_object *group, const zot_object *field)
{
    return group && zot_owner(field) && zot_owner(zot_owner(field)) == group;
}

bool suif_distinct_types_agree(const zot_object *a, const zot_object *b);

/* Whether values of the two types are held alike. All pointers are, and all arrays. */
static inline bool rule_agree(const zot_object *a, const zot_object *b)
{
    return a == b ? a != NULL : suif_distinct_types_agree(a, b);
}

/* Whether the instruction gives a value that agrees with the type. */
static inline bool rule_gives_type(const zot_object *instruction, const zot_object *type)
{
    return rule_agree(pyg_instruction_type(instruction), type);
}

/* Rejects `owner` unless its condition, which may be absent, is a scalar. */
static inline bool rule_condition(const zot_object *owner, const zot_object *condition)
{
    return PYG_RULE(owner, !condition || rule_gives(condition, RULE_SCALAR),
                    "needs a scalar condition");
}

/* Rejects `owner` unless its index, which may be absent, is an integer. */
static inline bool rule_integer(const zot_object *owner, const zot_object *operand)
{
    return PYG_RULE(owner, !operand || rule_gives(operand, RULE_INTEGER),
                    "needs an integer operand");
}

/* The rule of a multi-way branch, whose `lows`, `highs` and targets are in those fields. */
bool suif_verify_ranges(const zot_object *branch, unsigned lows, unsigned highs, unsigned targets);

void suif_add_type_rules(zot_context *context);
void suif_add_instruction_rules(zot_context *context);
void suif_add_structure_rules(zot_context *context);
void suif_add_flow_rules(zot_context *context);
void suif_add_phi_rules(zot_context *context);
void suif_add_label_cloning(zot_context *context);
void suif_c_add_rules(zot_context *context);
void suif_omp_add_rules(zot_context *context);
void suif_f_add_rules(zot_context *context);

#endif
