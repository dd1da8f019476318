/* The operators that order or choose among their operands: `&&`, `||`, `,`, `?:` and `_Generic`. */
#include "expressions.h"

zot_object *cr_logical(cr_reader *r, bool is_and, zot_object *left, zot_object *right,
                       sty_position at)
{
    left = cr_condition(r, left, at);
    right = cr_condition(r, right, at);
    if (!left || !right)
        return NULL;
    zot_object *type = r->types[SUIF_TYPE_INT];
    return cr_placed(r, (is_and ? suif_new_sc_and : suif_new_sc_or)(r->context, type, left, right),
                     at);
}

zot_object *cr_comma(cr_reader *r, zot_object *left, zot_object *right, sty_position at)
{
    left = cr_decay(r, left);
    right = cr_decay(r, cr_typed(r, right));
    if (!left || !right)
        return NULL;
    zot_object *type = suif_unqualified(cr_type_of(right));
    return cr_placed(r, suif_c_new_comma(r->context, type, left, right), at);
}

/* Pointers that disagree make a `void *`, with only a warning from gcc. */
static zot_object *common_pointer(cr_reader *r, const zot_object *a, const zot_object *b)
{
    zot_object *first = suif_unqualified(cr_type_of(a)), *second = suif_unqualified(cr_type_of(b));
    if (first == second || !cr_is(b, CR_IS_POINTER) || cr_is_null_pointer(b))
        return cr_is(a, CR_IS_POINTER) ? first : second;
    if (!cr_is(a, CR_IS_POINTER) || cr_is_null_pointer(a))
        return second;
    zot_object *x = suif_type_element(first), *y = suif_type_element(second);
    unsigned qualifiers = suif_qualifiers(x) | suif_qualifiers(y);
    zot_object *qualified_x = suif_qualify(r->file_set, x, qualifiers);
    zot_object *qualified_y = suif_qualify(r->file_set, y, qualifiers);
    zot_object *target = r->types[SUIF_TYPE_VOID];
    if (suif_c_compatible(qualified_x, qualified_y))
        target = suif_c_composite(r->file_set, qualified_x, qualified_y);
    else if ((cr_category_of(x) | cr_category_of(y)) & CR_IS_VOID)
        target = suif_qualify(r->file_set, target, qualifiers & (SUIF_CONST | SUIF_VOLATILE));
    return target == x ? first : suif_pointer_to(r->file_set, target);
}

static zot_object *choice_type(cr_reader *r, const zot_object *a, const zot_object *b,
                               sty_position at)
{
    unsigned both = cr_category_of(cr_type_of(a)) | cr_category_of(cr_type_of(b));
    zot_object *type = NULL;
    if (!(both & ~(unsigned)CR_IS_ARITHMETIC))
        type = cr_common_type(r, a, b);
    else if (both & CR_IS_VOID)
        type = r->types[SUIF_TYPE_VOID];
    else if (!(both & ~(unsigned)(CR_IS_POINTER | CR_IS_INTEGER)))
        type = common_pointer(r, a, b);
    else if (suif_same_type(suif_bare_type(cr_type_of(a)), suif_bare_type(cr_type_of(b))))
        type = suif_unqualified(cr_type_of(a));
    return type ? type
                : cr_error(r, at, "'?:' cannot choose between '%s' and '%s'",
                           cr_describe(r, cr_type_of(a)), cr_describe(r, cr_type_of(b)));
}

zot_object *cr_conditional(cr_reader *r, zot_object *condition, zot_object *if_true,
                           zot_object *if_false, sty_position at)
{
    condition = cr_condition(r, condition, at);
    if_true = cr_decay(r, cr_typed(r, if_true));
    if_false = cr_decay(r, cr_typed(r, if_false));
    zot_object *type =
        condition && if_true && if_false ? choice_type(r, if_true, if_false, at) : NULL;
    if (!type)
        return NULL;
    if_true = cr_convert(r, if_true, type);
    if_false = cr_convert(r, if_false, type);
    return cr_placed(r, suif_new_sc_select(r->context, type, condition, if_true, if_false), at);
}

zot_object *cr_or_else(cr_reader *r, zot_object *left, zot_object *right, sty_position at)
{
    left = cr_condition(r, left, at);
    right = cr_decay(r, cr_typed(r, right));
    zot_object *type = left && right ? choice_type(r, left, right, at) : NULL;
    if (!type)
        return NULL;
    return cr_placed(r, suif_c_new_or_else(r->context, type, left, cr_convert(r, right, type)), at);
}

zot_object *cr_default_association(cr_reader *r, zot_object *value, sty_position at)
{
    value = cr_undecayed(r, cr_typed(r, value));
    return value ? cr_placed(r, suif_c_new_association(r->context, value), at) : NULL;
}

zot_object *cr_association(cr_reader *r, zot_object *type, zot_object *value, sty_position at)
{
    zot_object *association = type ? cr_default_association(r, value, at) : NULL;
    if (association)
        suif_c_association_set_type(association, type);
    return association;
}

static bool repeats(const cr_link *first, const cr_link *link)
{
    const zot_object *type = suif_c_association_type(link->object);
    for (; first != link; first = first->next) {
        const zot_object *other = suif_c_association_type(first->object);
        if (type && other ? suif_c_compatible(type, other) : type == other)
            return true;
    }
    return false;
}

zot_object *cr_generic(cr_reader *r, zot_object *control, cr_list associations, sty_position at)
{
    if (!(control = cr_decay(r, cr_typed(r, control))))
        return NULL;
    const zot_object *wanted = suif_unqualified(cr_type_of(control));
    zot_object *chosen = NULL;
    for (const cr_link *link = associations.first; link; link = link->next) {
        if (!link->object)
            return NULL;
        if (repeats(associations.first, link))
            return cr_error(r, link->at, "'_Generic' has this choice already");
        const zot_object *type = suif_c_association_type(link->object);
        if (type ? suif_c_compatible(type, wanted) : !chosen)
            chosen = link->object;
    }
    if (!chosen)
        return cr_error(r, at, "'_Generic' has no choice for '%s'", cr_describe(r, wanted));
    suif_c_association_set_is_chosen(chosen, true);
    zot_object *generic =
        suif_c_new_generic(r->context, cr_type_of(suif_c_association_value(chosen)), control);
    for (const cr_link *link = associations.first; link; link = link->next)
        suif_c_generic_append_associations(generic, link->object);
    return cr_placed(r, generic, at);
}
