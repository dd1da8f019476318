/* Changes to a file whose symbol is merged with others, so that it means what it meant. */
#include "linker.h"

#include <pyg/origin.h>
#include <suif/shapes.h>

static void remove_from(zot_object *holder, const char *name)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(holder))
        if (suif_is_attribute_named(annote, name))
            zot_discard(annote);
}

/* Attributes among the specifiers are for every declarator, so the others get copies. */
static void hand_down(zot_object *declaration, const char *name)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(declaration)) {
        if (!suif_is_attribute_named(annote, name))
            continue;
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration))
            pyg_azot_append_annotes(declarator, zot_clone(annote, NULL));
        zot_discard(annote);
    }
}

void link_remove_attribute(link_view *view, const char *name)
{
    for (size_t i = 0; i < view->declarators.count; i++) {
        hand_down(zot_owner(view->declarators.items[i]), name);
        remove_from(view->declarators.items[i], name);
    }
}

static zot_object *specifier_of(const zot_object *file_set, zot_object *type)
{
    while (suif_is_pointer_type(type) || suif_is_array_type(type) || pyg_is_procedure_type(type))
        type = pyg_is_procedure_type(type) ? suif_type_result(type) : suif_type_element(type);
    return type ? type : suif_c_type(file_set, SUIF_TYPE_VOID);
}

static void declare_before(zot_object *definition, link_view *view)
{
    zot_context *context = zot_context_of(definition);
    zot_object *declaration = suif_c_new_declaration(
        context, specifier_of(zot_root(definition), pyg_symbol_type(view->symbol)));
    zot_object *declarator = suif_c_new_declarator(context, view->keeper->symbol);
    suif_c_declaration_append_declarators(declaration, declarator);
    suif_c_declaration_set_is_system(declaration, pyg_definition_is_system(definition));
    pyg_set_position(declaration, zot_position(definition));
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(definition))
        if (!suif_c_is_attribute(annote) && !suif_c_is_specifiers(annote))
            pyg_azot_append_annotes(declaration, zot_detach(annote));
    zot_insert_before(definition, declaration);
    STY_PUSH(&view->declarators, declarator);
}

void link_withdraw_definition(link_view *view)
{
    static const char *const of_definitions[] = {
        "alias", "ifunc", "always_inline", "gnu_inline", "constructor", "destructor", "section"};
    for (size_t i = 0; i < STY_COUNT(of_definitions); i++)
        link_remove_attribute(view, of_definitions[i]);
    for (size_t i = 0; i < view->declarators.count; i++) {
        suif_c_declarator_set_is_definition(view->declarators.items[i], false);
        suif_c_declaration_set_is_inline(zot_owner(view->declarators.items[i]), false);
    }
    zot_object *definition = pyg_definition_of(view->symbol);
    if (pyg_is_procedure(definition))
        declare_before(definition, view);
    zot_detach(definition);
}

static zot_object *address_of(zot_object *file_set, zot_object *symbol, zot_object *type)
{
    return suif_new_load_address(zot_context_of(file_set), suif_pointer_to(file_set, type), symbol);
}

/* `x` becomes `*(T *)&x`. */
static void access_through_address(zot_object *file_set, zot_object *use, zot_object *symbol)
{
    zot_object *type = pyg_instruction_type(use);
    zot_object *load = suif_new_load(zot_context_of(use), type, address_of(file_set, symbol, type));
    pyg_set_position(load, zot_position(use));
    for (size_t i = 0; i < pyg_instruction_destinations_count(use); i++)
        pyg_instruction_append_destinations(load, pyg_instruction_destinations_at(use, i));
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(use))
        pyg_azot_append_annotes(load, zot_detach(annote));
    zot_replace(use, load);
    zot_discard(use);
}

static bool fits_prototype(const zot_object *call, const zot_object *function)
{
    if (!suif_is_basic_procedure_type(function) ||
        !suif_basic_procedure_type_arguments_known(function))
        return true;
    size_t count = suif_basic_procedure_type_arguments_count(function), index = 0;
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call)) {
        if (index == count)
            return suif_basic_procedure_type_has_varargs(function);
        const zot_object *wanted = suif_basic_procedure_type_arguments_at(function, index++);
        const zot_object *given = pyg_instruction_type(argument);
        if (!suif_c_compatible_unqualified(given, wanted) &&
            !(suif_type_is_integral(given) && suif_type_is_integral(wanted)))
            return false;
    }
    return index == count;
}

/* A call that saw no prototype must not be held to the one that it would now see. */
static void keep_unprototyped(zot_object *callee, const zot_object *function)
{
    zot_object *call = zot_owner(callee), *type = pyg_instruction_type(callee);
    if (!suif_is_call(call) || suif_call_callee(call) != callee || fits_prototype(call, function))
        return;
    zot_detach(callee);
    suif_call_set_callee(call, suif_new_convert(zot_context_of(call), type, callee));
}

void link_preserve_view(zot_object *file_set, link_view *view, const zot_object *merged_type)
{
    zot_object *own = pyg_symbol_type(view->symbol);
    if (own == merged_type)
        return;
    for (size_t i = 0; i < view->declarators.count; i++)
        if (!suif_c_declarator_type(view->declarators.items[i]))
            suif_c_declarator_set_type(view->declarators.items[i], own);
    bool is_compatible = suif_c_compatible(own, merged_type);
    for (size_t i = 0; i < view->uses.count; i++) {
        zot_object *use = view->uses.items[i];
        if (is_compatible && zot_id(use) == SUIF_LOAD_ADDRESS)
            keep_unprototyped(use, suif_bare_type(merged_type));
        else if (!is_compatible && zot_owner(use) &&
                 (zot_id(use) == SUIF_LOAD_VARIABLE || zot_id(use) == SUIF_C_FUNCTION_DESIGNATOR))
            access_through_address(file_set, use, view->keeper->symbol);
    }
}
