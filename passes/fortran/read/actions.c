/* Statements that are a keyword, specifiers and items: I/O, ALLOCATE and its like, STOP, PAUSE,
 * RETURN and ASSIGN. */
#include "statements.h"

#define KIND(name) SUIF_F_ACTION_KIND_##name

static zot_object *read_output(fr_reader *r, const fs_node *item)
{
    return item->kind == FS_IMPLIED_DO ? fr_implied_do(r, item, false, read_output)
                                       : fr_expression(r, item);
}

static zot_object *read_input(fr_reader *r, const fs_node *item)
{
    if (item->kind == FS_IMPLIED_DO)
        return fr_implied_do(r, item, false, read_input);
    zot_object *target = fr_expression(r, item);
    return !target || suif_f_is_designator(target)
               ? target
               : fr_error(r, item->at, "READ needs a variable here");
}

static zot_object *read_pointer(fr_reader *r, const fs_node *item)
{
    zot_object *pointer = fr_undereferenced(r, item);
    if (pointer && (!suif_f_is_designator(pointer) ||
                    !suif_f_is_pointer_type(suif_bare_type(pyg_instruction_type(pointer)))))
        return fr_error(r, item->at, "a pointer or an allocatable variable is needed here");
    return pointer;
}

static zot_object *read_bounds(fr_reader *r, const fs_node *node)
{
    if (node->kind != FS_TRIPLET)
        return fr_scalar(r, node, SUIF_F_INTEGER);
    return node->a && node->b && !node->c
               ? fr_subscript(r, node)
               : fr_error(r, node->at, "ALLOCATE needs an upper bound, or both bounds");
}

static zot_object *read_allocation(fr_reader *r, const fs_node *item)
{
    bool has_bounds = item->kind == FS_APPLY;
    zot_object *pointer = read_pointer(r, has_bounds ? item->a : item);
    if (!pointer)
        return NULL;
    zot_object *type = suif_type_element(pyg_instruction_type(pointer));
    unsigned rank = suif_f_rank_of(type), count = 0;
    zot_object *result = has_bounds ? suif_f_new_element(r->context, type, pointer) : pointer;
    for (const fs_node *node = has_bounds ? item->b : NULL; node; node = node->next, count++) {
        zot_object *bounds = read_bounds(r, node);
        if (!bounds || !suif_f_element_append_subscripts(result, bounds))
            return NULL;
    }
    if (count != rank || has_bounds != (rank > 0))
        return fr_error(r, item->at, "this has rank %u, and is given %u bounds", rank, count);
    return fr_placed(result, item);
}

static zot_object *read_stop_code(fr_reader *r, const fs_node *item)
{
    zot_object *code = fr_expression(r, item);
    const zot_object *type = code ? pyg_instruction_type(code) : NULL;
    suif_f_category category = suif_f_category_of(type);
    if (code &&
        (suif_f_rank_of(type) || (category != SUIF_F_INTEGER && category != SUIF_F_CHARACTER)))
        return fr_error(r, item->at, "an integer or a string is needed here");
    return code;
}

static zot_object *read_assigned(fr_reader *r, const fs_node *item)
{
    zot_object *variable = fr_scalar(r, item, SUIF_F_INTEGER);
    return !variable || suif_f_is_designator(variable)
               ? variable
               : fr_error(r, item->at, "ASSIGN needs a variable");
}

static zot_object *read_item(fr_reader *r, const fs_node *statement, const fs_node *item)
{
    switch ((suif_f_action_kind_kind)statement->number) {
    case KIND(READ): return read_input(r, item);
    case KIND(WRITE):
    case KIND(PRINT):
    case KIND(INQUIRE): return read_output(r, item);
    case KIND(ALLOCATE): return read_allocation(r, item);
    case KIND(DEALLOCATE):
    case KIND(NULLIFY): return read_pointer(r, item);
    case KIND(STOP):
    case KIND(PAUSE): return read_stop_code(r, item);
    case KIND(RETURN): return fr_scalar(r, item, SUIF_F_INTEGER);
    case KIND(ASSIGN):
        return item == statement->b ? fr_label_operand(r, item, FR_LABEL_CODE | FR_LABEL_FORMAT)
                                    : read_assigned(r, item);
    default: return fr_error(r, item->at, "this statement takes no items");
    }
}

zot_object *fr_read_action(fr_reader *r, const fs_node *statement)
{
    suif_f_action_kind_kind kind = (suif_f_action_kind_kind)statement->number;
    if (kind == KIND(RETURN) && !statement->b)
        return suif_make_eval(fr_placed(suif_new_return(r->context, NULL), statement));
    zot_object *action = suif_f_new_action(r->context, kind);
    suif_f_action_set_is_short(action, statement->is_short);
    if (!fr_read_specifiers(r, statement, action))
        return NULL;
    for (const fs_node *node = statement->b; node; node = node->next) {
        zot_object *item = read_item(r, statement, node);
        if (!item || !suif_f_action_append_items(action, item))
            return NULL;
    }
    return action;
}
