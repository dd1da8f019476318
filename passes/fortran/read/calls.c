/* Calls of functions and subroutines. A name leads to a procedure, a generic or an intrinsic; one
 * that no statement has made any of these is an intrinsic if there is one, and else an external. */
#include "intrinsics.h"

static zot_object *result_type(fr_reader *r, const fr_invocation *call,
                               const fr_interface *interface)
{
    fr_shape shape = fr_shape_of(call->is_function ? interface->result : NULL);
    for (size_t i = 0; interface->is_elemental && i < call->count; i++)
        if (!fr_conform(&shape, pyg_instruction_type(call->actuals[i].value)))
            return fr_error(r, call->actuals[i].at, "the arguments of '%s' have different shapes",
                            call->name);
    if (!call->is_function)
        return fr_void_type(r);
    zot_object *type = fr_shaped_type(r, interface->result, &shape);
    const zot_object *declared = suif_bare_type(interface->result);
    return suif_f_is_pointer_type(declared)
               ? suif_f_pointer_to(r->file_set, type, suif_f_pointer_type_is_allocatable(declared))
               : type;
}

static zot_object *passed_value(fr_reader *r, zot_object *value, const zot_object *dummy)
{
    const zot_object *wanted = dummy ? suif_bare_type(pyg_symbol_type(dummy)) : NULL;
    const zot_object *given = suif_bare_type(pyg_instruction_type(value));
    return suif_f_is_pointer_type(wanted) && suif_f_is_pointer_type(given) &&
                   suif_f_pointer_type_is_allocatable(wanted) ==
                       suif_f_pointer_type_is_allocatable(given)
               ? value
               : fr_dereferenced(r, value);
}

/* The arguments have their places. */
static zot_object *make_call(fr_reader *r, const fr_invocation *call, const fr_interface *interface,
                             zot_object *through)
{
    zot_object *type = result_type(r, call, interface);
    zot_object *callee = fr_placed(fr_procedure_value(r, interface->callee), call->node);
    if (!type || !callee)
        return NULL;
    zot_object *made = suif_f_new_call(r->context, type, callee);
    for (size_t i = 0; i < call->count; i++) {
        const fr_actual *actual = &call->actuals[i];
        suif_call_append_arguments(
            made, passed_value(r, actual->value, fr_dummy_at(interface, actual->place)));
        if (call->has_keywords) {
            suif_f_call_append_keywords(made, actual->keyword ? actual->keyword : "");
            suif_f_call_append_places(made, actual->place);
        }
    }
    suif_f_call_set_through(made, through);
    suif_f_call_set_is_elemental(made, interface->is_elemental);
    suif_f_call_set_is_pure(made, interface->is_pure);
    return made;
}

static zot_object *call_specific(fr_reader *r, fr_invocation *call, fr_meaning meaning)
{
    if (meaning.kind != FR_PROCEDURE || !meaning.entity)
        return NULL;
    fr_interface interface = fr_interface_of(r, meaning.entity);
    if (meaning.type && (!interface.declarer || !interface.result))
        interface.result = meaning.type;
    if (call->is_function && !interface.result)
        return fr_error(r, call->node->at, "'%s' is a subroutine, and has no value", call->name);
    if (!interface.declarer) {
        if (call->has_keywords)
            return fr_error(r, call->node->at,
                            "'%s' needs an explicit interface to be called with keywords",
                            call->name);
    } else if (!call->is_function && interface.result) {
        return fr_error(r, call->node->at, "'%s' is a function, not a subroutine", call->name);
    } else if (!fr_match_actuals(r, call, &interface)) {
        return NULL;
    }
    return make_call(r, call, &interface,
                     suif_f_is_interface_symbol(meaning.entity) ? meaning.entity : NULL);
}

static zot_object *call_generic(fr_reader *r, fr_invocation *call)
{
    fr_interface interface;
    zot_object *generic = fr_resolve_generic(r, call, &interface);
    if (generic)
        return make_call(r, call, &interface, generic);
    const fr_intrinsic *extended = fr_find_intrinsic(call->name, call->is_function);
    if (extended)
        return fr_intrinsic_call(r, call, extended);
    char *types = sty_copy_text("");
    for (size_t i = 0; i < call->count && i < 10; i++) {
        char *longer =
            sty_format("%s%s%s", types, i ? ", " : "", fr_describe(r, call->actuals[i].value));
        sty_free(types);
        types = longer;
    }
    fr_error(r, call->node->at, "the generic '%s' has no %s that takes (%s%s)", call->name,
             call->is_function ? "function" : "subroutine", types, call->count > 10 ? ", ..." : "");
    sty_free(types);
    return NULL;
}

static fr_meaning settle(fr_reader *r, const fr_invocation *call, fr_meaning meaning)
{
    const fs_node *name = call->node->a;
    bool is_open = meaning.kind == FR_UNKNOWN || meaning.kind == FR_UNDECIDED;
    if (name->kind != FS_NAME)
        return meaning;
    if (is_open && !meaning.entity && fr_find_intrinsic(name->text, call->is_function)) {
        fr_settle_intrinsic(r, name);
        return (fr_meaning){.kind = FR_INTRINSIC};
    }
    bool lacks_type = meaning.kind == FR_PROCEDURE && call->is_function && !meaning.type;
    return is_open || lacks_type ? fr_settle_procedure(r, name, call->is_function) : meaning;
}

static zot_object *call_meaning(fr_reader *r, fr_invocation *call, fr_meaning meaning)
{
    if (meaning.kind == FR_GENERIC)
        return call_generic(r, call);
    if (meaning.kind != FR_INTRINSIC)
        return call_specific(r, call, meaning);
    /* A module may give it under another name, but the call keeps its own. */
    const char *name = meaning.entity ? pyg_sto_name(meaning.entity) : call->name;
    if (name != call->name) {
        fr_meaning_kind own = fr_look_up(r, name, call->node->at).kind;
        if (own != FR_UNKNOWN && own != FR_INTRINSIC)
            return fr_error(r, call->node->at,
                            "suif cannot call the intrinsic '%s' as '%s' where its name is taken",
                            name, call->name);
    }
    const fr_intrinsic *intrinsic = fr_find_intrinsic(name, call->is_function);
    return intrinsic ? fr_intrinsic_call(r, call, intrinsic)
                     : fr_error(r, call->node->at, "the intrinsic '%s' is not a %s", name,
                                call->is_function ? "function" : "subroutine");
}

static zot_object *read_call(fr_reader *r, const fs_node *node, fr_meaning meaning,
                             bool is_function)
{
    fr_invocation call = {.node = node, .name = fr_name_of(r, node->a), .is_function = is_function};
    meaning = settle(r, &call, meaning);
    if (meaning.kind == FR_FAULTY)
        return NULL;
    if (meaning.kind != FR_PROCEDURE && meaning.kind != FR_GENERIC && meaning.kind != FR_INTRINSIC)
        return fr_error(r, node->a->at, "'%s' is not a procedure", call.name);
    zot_object *made = fr_read_actuals(r, node->b, &call) ? call_meaning(r, &call, meaning) : NULL;
    sty_free(call.actuals);
    return made;
}

zot_object *fr_function_call(fr_reader *r, const fs_node *node, fr_meaning meaning)
{
    return read_call(r, node, meaning, true);
}

zot_object *fr_call_statement(fr_reader *r, const fs_node *statement)
{
    return fr_placed(read_call(r, statement, fr_meaning_of(r, statement->a), false), statement);
}

zot_object *fr_defined_call(fr_reader *r, const fs_node *node, const char *name, zot_object *left,
                            zot_object *right, bool *is_defined)
{
    fr_actual actuals[] = {{.value = left, .at = node->at}, {.value = right, .at = node->at}};
    fr_invocation call = {.node = node,
                          .name = name,
                          .is_function = node->kind != FS_ASSIGNMENT,
                          .actuals = actuals,
                          .count = right ? 2 : 1};
    fr_interface interface;
    zot_object *generic = fr_resolve_generic(r, &call, &interface);
    *is_defined = generic != NULL;
    return generic ? make_call(r, &call, &interface, generic) : NULL;
}
