/* Making the small parts of lowered code, and adding to the list under construction. */
#include "lowering.h"

bool lc_is_void(const zot_object *type)
{
    return !type || pyg_is_void_type(suif_bare_type(type));
}

bool lc_is_pointer(const zot_object *type)
{
    return suif_is_pointer_type(suif_bare_type(type));
}

bool lc_is_array(const zot_object *type)
{
    return suif_is_array_type(suif_bare_type(type));
}

zot_object *lc_pointer_to(lc_state *l, zot_object *target)
{
    return suif_pointer_to(l->file_set, target);
}

zot_object *lc_constant(zot_object *type, sty_int value)
{
    zot_object *constant = suif_new_constant(zot_context_of(type), suif_unqualified(type));
    suif_constant_set_value(constant, value);
    return constant;
}

zot_object *lc_convert(zot_object *type, zot_object *value)
{
    zot_object *result = lc_type(value) == type ? value : suif_make_convert(type, value);
    if (result != value)
        suif_convert_set_is_implicit(result, true);
    return result;
}

zot_object *lc_point_at(lc_state *l, zot_object *target, zot_object *pointer)
{
    return suif_make_convert(lc_pointer_to(l, target), pointer);
}

zot_object *lc_variable(lc_state *l, const char *name, zot_object *type)
{
    zot_object *variable = pyg_new_variable(l->context, type);
    pyg_sto_set_name(variable, name);
    return pyg_enter(l->frame.table, variable);
}

zot_object *lc_temporary(lc_state *l, zot_object *type)
{
    zot_object *variable = pyg_new_variable(l->context, suif_unqualified(type));
    pyg_sto_set_name_interned(variable, l->temporary_name);
    lc_make_assignable(l, variable);
    return pyg_enter(l->frame.table, variable);
}

zot_object *lc_label(lc_state *l, const char *name)
{
    zot_object *label = pyg_new_label(l->context, NULL);
    pyg_sto_set_name(label, name);
    return pyg_enter(pyg_procedure_symbols(l->frame.procedure), label);
}

zot_object *lc_last_emitted(const lc_state *l)
{
    return zot_last(pyg_statement_list_statements(l->frame.out));
}

zot_object *lc_emit_statement(lc_state *l, zot_object *statement)
{
    if (!pyg_szot_line(statement))
        pyg_set_position(statement, l->at);
    pyg_statement_list_append_statements(l->frame.out, statement);
    return statement;
}

zot_object *lc_emit(lc_state *l, zot_object *instruction)
{
    return lc_emit_statement(l, suif_make_eval(instruction));
}

zot_object *lc_emit_label(lc_state *l, zot_object *label)
{
    return lc_emit(l, suif_new_label_location(l->context, NULL, label));
}

void lc_assign(lc_state *l, zot_object *variable, zot_object *root)
{
    if (pyg_instruction_destinations_count(root))
        root = lc_root_to_value(l, root);
    pyg_instruction_append_destinations(root, variable);
    lc_emit(l, root);
}

static bool is_frozen(const lc_state *l, const zot_object *root)
{
    if (pyg_instruction_destinations_count(root))
        return false;
    switch (zot_id(root)) {
    case SUIF_CONSTANT:
    case SUIF_LOAD_ADDRESS: return true;
    case SUIF_LOAD_VARIABLE: return suif_load_variable_symbol(root) == l->last_frozen;
    default: return false;
    }
}

zot_object *lc_freeze(lc_state *l, zot_object *root)
{
    if (is_frozen(l, root))
        return root;
    zot_object *temporary = lc_temporary(l, lc_type(root));
    lc_assign(l, temporary, root);
    l->last_frozen = temporary;
    return suif_make_read(temporary);
}

zot_object *lc_begin_list(lc_state *l)
{
    zot_object *outer = l->frame.out;
    l->frame.out = pyg_new_statement_list(l->context);
    return outer;
}

zot_object *lc_end_list(lc_state *l, zot_object *outer)
{
    zot_object *list = l->frame.out;
    l->frame.out = outer;
    return list;
}

void lc_splice(lc_state *l, zot_object *list)
{
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(list))
        pyg_statement_list_append_statements(l->frame.out, zot_detach(statement));
    zot_discard(list);
}

void lc_take_notes(lc_state *l, zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object))
        STY_PUSH(&l->notes, zot_detach(annote));
}

zot_object *lc_succeed(lc_state *l, zot_object *old, zot_object *fresh)
{
    if (fresh && pyg_szot_line(old) && !pyg_szot_line(fresh))
        pyg_set_position(fresh, zot_position(old));
    lc_take_notes(l, old);
    zot_discard(old);
    return fresh;
}

void lc_drop(lc_state *l, zot_object *code)
{
    ZOT_EACH_UPWARD (scope, code, NULL) {
        if (zot_id(scope) != PYG_TABLE || suif_is_group_table(scope) ||
            pyg_is_type(zot_owner(scope)))
            continue;
        lc_hoist_types(l, scope);
        ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(scope))
            if (pyg_is_variable(symbol) && !pyg_is_procedure(zot_owner(scope)))
                zot_discard(pyg_variable_definition(symbol));
    }
    zot_discard(code);
}

void lc_lower_child(lc_state *l, zot_object *child,
                    zot_object *(*lower)(lc_state *l, zot_object *child))
{
    zot_object *owner = zot_owner(child), *next = zot_next(child);
    unsigned field = zot_owner_field(child);
    zot_brick fresh = {.object = lower(l, zot_detach(child))};
    if (!fresh.object)
        fresh.object =
            suif_new_convert(l->context, l->void_type, suif_make_integer(l->int_type, 0));
    if (next)
        zot_insert_before(next, fresh.object);
    else if (zot_field_at(owner, field)->is_list)
        zot_append(owner, field, fresh);
    else
        zot_set(owner, field, 0, fresh);
}
