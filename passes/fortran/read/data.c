/* DATA statements. The variables that they name get their static storage in storage.c. */
#include "statements.h"

static zot_object *variable_of(const zot_object *target)
{
    for (const zot_object *whole; (whole = suif_f_whole(target));)
        target = whole;
    return suif_is_load_variable(target) ? suif_load_variable_symbol(target) : NULL;
}

static zot_object *read_target(fr_reader *r, const fs_node *node)
{
    if (node->kind == FS_IMPLIED_DO)
        return fr_implied_do(r, node, true, read_target);
    zot_object *target = fr_undereferenced(r, node);
    if (!target)
        return NULL;
    zot_object *variable = variable_of(target);
    if (!variable || pyg_is_parameter(variable))
        return fr_error(r, node->at, "DATA needs a variable here, and not a dummy argument");
    if (zot_owner(variable) != r->scope->unit->table)
        return fr_error(r, node->at, "'%s' is not this unit's own, so DATA cannot name it",
                        pyg_sto_name(variable));
    return target;
}

static zot_object *read_value(fr_reader *r, const fs_node *node)
{
    if (node->kind != FS_REPEAT)
        return fr_undereferenced(r, node);
    zot_object *count = fr_scalar(r, node->a, SUIF_F_INTEGER);
    zot_object *value = fr_undereferenced(r, node->b);
    if (!count || !value)
        return NULL;
    return fr_placed(suif_f_new_repeat(r->context, pyg_instruction_type(value), count, value),
                     node);
}

static zot_object *read_set(fr_reader *r, const fs_node *set)
{
    zot_object *data = suif_f_new_data(r->context);
    for (const fs_node *node = set->a; node; node = node->next) {
        zot_object *target = read_target(r, node);
        if (!target || !suif_f_data_append_targets(data, target))
            return NULL;
    }
    for (const fs_node *node = set->b; node; node = node->next) {
        zot_object *value = read_value(r, node);
        if (!value || !suif_f_data_append_values(data, value))
            return NULL;
    }
    return data;
}

bool fr_read_data(fr_reader *r, const fs_node *statement, zot_object *list)
{
    for (const fs_node *set = statement->a; set; set = set->next) {
        zot_object *data = fr_placed(read_set(r, set), statement);
        if (!data || !pyg_statement_list_append_statements(list, data))
            return false;
        if (set == statement->a)
            fr_add_comments(r, data, statement->comments, false);
    }
    return true;
}
