/* Expressions: which kind of node is read where, and what other parts of the reader ask of one. */
#include "typing.h"

static zot_object *parentheses(fr_reader *r, const fs_node *node)
{
    zot_object *operand = fr_expression(r, node->a);
    if (!operand)
        return NULL;
    fr_shape shape = fr_shape_of(pyg_instruction_type(operand));
    return suif_f_new_parentheses(
        r->context, fr_shaped_type(r, pyg_instruction_type(operand), &shape), operand);
}

static zot_object *unplaced(fr_reader *r, const fs_node *node)
{
    switch (node->kind) {
    case FS_INTEGER:
    case FS_REAL:
    case FS_BOZ:
    case FS_LOGICAL:
    case FS_STRING:
    case FS_COMPLEX: return fr_literal(r, node);
    case FS_NAME:
    case FS_HOLE:
    case FS_APPLY:
    case FS_SELECT: return fr_reference(r, node);
    case FS_OPERATION:
    case FS_DEFINED: return fr_operation(r, node);
    case FS_PARENTHESES: return parentheses(r, node);
    case FS_VALUES: return fr_array_constructor(r, node);
    case FS_TRIPLET: return fr_error(r, node->at, "a range with ':' cannot stand here");
    case FS_KEYWORD: return fr_error(r, node->at, "'%s=' cannot stand here", node->text);
    case FS_IMPLIED_DO: return fr_error(r, node->at, "an implied DO cannot stand here");
    case FS_LABEL: return fr_error(r, node->at, "only a CALL can have a label as an argument");
    default: return fr_error(r, node->at, "expected an expression");
    }
}

zot_object *fr_undereferenced(fr_reader *r, const fs_node *node)
{
    return node ? fr_placed(unplaced(r, node), node) : NULL;
}

zot_object *fr_expression(fr_reader *r, const fs_node *node)
{
    return fr_dereferenced(r, fr_undereferenced(r, node));
}

zot_object *fr_scalar(fr_reader *r, const fs_node *node, suif_f_category category)
{
    static const char *const names[] = {
        [SUIF_F_NO_CATEGORY] = "value", [SUIF_F_INTEGER] = "INTEGER",
        [SUIF_F_REAL] = "REAL",         [SUIF_F_COMPLEX] = "COMPLEX",
        [SUIF_F_LOGICAL] = "LOGICAL",   [SUIF_F_CHARACTER] = "CHARACTER",
        [SUIF_F_DERIVED] = "structure"};
    zot_object *value = fr_expression(r, node);
    if (!value || (fr_category(value) == category && fr_rank(value) == 0))
        return value;
    return fr_error(r, node->at, "expected a scalar %s, but this is %s", names[category],
                    fr_describe(r, value));
}

static bool is_convertible(const zot_object *type)
{
    suif_f_category category = suif_f_category_of(type);
    return (fr_is_number(category) || category == SUIF_F_LOGICAL) && suif_f_rank_of(type) == 0;
}

zot_object *fr_convert(fr_reader *r, zot_object *value, zot_object *type)
{
    if (!value || !type)
        return NULL;
    const zot_object *from = pyg_instruction_type(value);
    if (fr_same_type_and_kind(from, type) || !is_convertible(from) || !is_convertible(type))
        return value;
    zot_object *converted = suif_new_convert(r->context, fr_element_type(r, type), value);
    suif_convert_set_is_implicit(converted, true);
    return converted;
}

/* An integer of at most that rank. Old programs have real ones. */
static zot_object *index_value(fr_reader *r, const fs_node *node, unsigned rank)
{
    zot_object *value = fr_expression(r, node);
    if (!value)
        return NULL;
    suif_f_category category = fr_category(value);
    if (category == SUIF_F_INTEGER && fr_rank(value) <= rank)
        return value;
    if (category == SUIF_F_REAL && fr_rank(value) <= rank)
        return fr_convert(r, value, suif_f_type(r->file_set, SUIF_F_INTEGER, 0));
    return fr_error(r, node->at, "a subscript cannot be %s", fr_describe(r, value));
}

zot_object *fr_subscript(fr_reader *r, const fs_node *node)
{
    if (node->kind != FS_TRIPLET)
        return index_value(r, node, 1);
    zot_object *lower = index_value(r, node->a, 0), *upper = index_value(r, node->b, 0);
    zot_object *stride = index_value(r, node->c, 0);
    if ((node->a && !lower) || (node->b && !upper) || (node->c && !stride))
        return NULL;
    zot_object *triplet = suif_f_new_triplet(r->context, fr_void_type(r));
    suif_f_triplet_set_lower(triplet, lower);
    suif_f_triplet_set_upper(triplet, upper);
    suif_f_triplet_set_stride(triplet, stride);
    return fr_placed(triplet, node);
}
