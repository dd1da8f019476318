/* Assignments, intrinsic or defined, and pointer assignments. */
#include "typing.h"

static bool is_variable(const zot_object *value)
{
    while (suif_f_whole(value) || suif_f_is_dereference(value))
        value = suif_f_whole(value) ? suif_f_whole(value) : suif_f_dereference_pointer(value);
    return suif_is_load_variable(value);
}

static zot_object *read_target(fr_reader *r, const fs_node *node)
{
    if (node->kind == FS_APPLY && node->a->kind == FS_NAME &&
        !(node->b && node->b->kind == FS_TRIPLET)) {
        fr_meaning_kind kind = fr_meaning_of(r, node->a).kind;
        if (kind == FR_FAULTY)
            return NULL;
        if (kind == FR_UNKNOWN || kind == FR_UNDECIDED)
            return fr_error(r, node->at,
                            "'%s' is not an array, and a statement function cannot stand here",
                            node->a->text);
    }
    zot_object *target = fr_undereferenced(r, node);
    if (!target || is_variable(target))
        return target;
    while (node->kind == FS_APPLY || node->kind == FS_SELECT)
        node = node->a;
    return fr_error(r, node->at, "'%s' is not a variable, and cannot be assigned",
                    fr_name_of(r, node));
}

/* Whether the standard gives the assignment a meaning that no interface can replace. */
static bool is_beyond_definition(const zot_object *target, const zot_object *value)
{
    suif_f_category to = fr_category(target), from = fr_category(value);
    return (to == from ? to != SUIF_F_DERIVED : fr_is_number(to) && fr_is_number(from)) &&
           (fr_rank(value) == 0 || fr_rank(value) == fr_rank(target));
}

zot_object *fr_assignment(fr_reader *r, const fs_node *statement)
{
    zot_object *target = read_target(r, statement->a), *value = fr_undereferenced(r, statement->b);
    if (!target || !value)
        return NULL;
    if (!is_beyond_definition(target, value)) {
        bool is_defined;
        const char *name = sty_intern(zot_lexicon(r->context), "assignment(=)");
        zot_object *call = fr_defined_call(r, statement, name, target, value, &is_defined);
        if (is_defined)
            return fr_placed(call, statement);
    }
    target = fr_dereferenced(r, target);
    value = fr_dereferenced(r, value);
    zot_object *type = pyg_instruction_type(target);
    if (fr_is_null(value))
        return fr_error(r, statement->at, "NULL() is assigned with '=>', not '='");
    if (!fr_is_hollerith(value) && !fr_can_assign(type, pyg_instruction_type(value)))
        return fr_error(r, statement->at, "cannot assign %s to %s", fr_describe(r, value),
                        fr_describe(r, target));
    fr_shape shape = {0};
    if (!fr_conform(&shape, type) || !fr_conform(&shape, pyg_instruction_type(value)))
        return fr_error(r, statement->at, "the two sides of the assignment have different shapes");
    return fr_placed(
        suif_f_new_assign(r->context, fr_void_type(r), target, fr_convert(r, value, type)),
        statement);
}

static bool is_pointer(const zot_object *value)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(value));
    return suif_f_is_pointer_type(type) && !suif_f_pointer_type_is_allocatable(type);
}

zot_object *fr_pointer_assignment(fr_reader *r, const fs_node *statement)
{
    if (statement->a->kind == FS_APPLY)
        return fr_refuse_later(r, statement->at, "a pointer assignment with bounds", "2003");
    zot_object *pointer = read_target(r, statement->a);
    zot_object *target = fr_undereferenced(r, statement->b);
    if (!pointer || !target)
        return NULL;
    if (!is_pointer(pointer))
        return fr_error(r, statement->at, "'%s' is not a pointer", fr_name_of(r, statement->a));
    if (!is_pointer(target) && !fr_is_null(target)) {
        if (!is_variable(target))
            return fr_error(r, statement->b->at, "a pointer's target must be a variable");
        target = fr_dereferenced(r, target);
    }
    if (fr_category(target) != SUIF_F_NO_CATEGORY &&
        (!fr_same_type_and_kind(pyg_instruction_type(pointer), pyg_instruction_type(target)) ||
         fr_rank(pointer) != fr_rank(target)))
        return fr_error(r, statement->at, "a pointer to %s cannot point to %s",
                        fr_describe(r, pointer), fr_describe(r, target));
    return fr_placed(suif_f_new_associate(r->context, fr_void_type(r), pointer, target), statement);
}
