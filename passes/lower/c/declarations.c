/* Declarations in blocks. Their symbols are in the tables already, so what is left of them is what
 * they do: evaluating bounds, allocating, initializing, and arranging for a cleanup. */
#include "lowering.h"

#include <suif/shapes.h>

static bool is_cleanup(const zot_object *annote)
{
    return suif_c_is_attribute(annote) && suif_is_attribute_named(annote, "cleanup") &&
           suif_c_is_symbol_name(suif_c_attribute_arguments(annote));
}

/* The others only steer warnings, or have their effect in the symbol or its type as well. */
static bool matters(const zot_object *annote)
{
    static const char *const idle[] = {"aligned", "cleanup",      "deprecated",
                                       "mode",    "maybe_unused", "unused"};
    if (!suif_c_is_attribute(annote) ||
        suif_c_attribute_form(annote) == SUIF_C_ATTRIBUTE_FORM_ALIGNAS)
        return false;
    for (size_t i = 0; i < STY_COUNT(idle); i++)
        if (suif_is_attribute_named(annote, idle[i]))
            return false;
    return true;
}

/* The first such annotation of the declarator, or else of its declaration; or NULL. */
static const zot_object *find_attribute(const zot_object *declarator,
                                        bool (*is_wanted)(const zot_object *annote))
{
    const zot_object *holders[] = {declarator, zot_owner(declarator)};
    for (size_t i = 0; i < STY_COUNT(holders); i++)
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(holders[i]))
            if (is_wanted(annote))
                return annote;
    return NULL;
}

static bool is_variable_storage(const zot_object *subject)
{
    return pyg_is_variable(subject) && suif_type_has_variable_size(pyg_symbol_type(subject));
}

static bool must_be_declared(const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    if (pyg_is_type(subject) && suif_type_is_variably_modified(subject))
        return false;
    return suif_c_declarator_asm_name(declarator) || find_attribute(declarator, matters) ||
           is_variable_storage(subject);
}

/* lc_open_storage leaves a variable array with a volatile count. */
static bool has_lowered_count(const zot_object *variable)
{
    const zot_object *array = pyg_symbol_type(variable);
    const zot_object *count =
        suif_is_array_type(array) ? suif_array_type_count_expression(array) : NULL;
    return suif_is_load_variable(count) && !pyg_sto_line(suif_load_variable_symbol(count)) &&
           (suif_qualifiers(pyg_symbol_type(suif_load_variable_symbol(count))) & SUIF_VOLATILE);
}

bool lc_is_lasting_declarator(const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    return !suif_c_declarator_initializer(declarator) && must_be_declared(declarator) &&
           !find_attribute(declarator, is_cleanup) &&
           (!is_variable_storage(subject) || has_lowered_count(subject));
}

static void copy_attributes(zot_object *to, const zot_object *from)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(from))
        if (matters(annote))
            pyg_azot_append_annotes(to, zot_clone(annote, NULL));
}

static void emit_declaration(lc_state *l, const zot_object *declarator)
{
    zot_object *subject = suif_c_declarator_subject(declarator);
    zot_object *declaration = zot_clone_shallow(zot_owner(declarator));
    zot_object *copy = zot_clone_shallow(declarator);
    suif_c_declarator_set_type(copy, NULL);
    suif_c_declaration_set_is_auto_type(declaration, false);
    suif_c_declaration_set_defines_tag(declaration, false);
    if (suif_type_is_variably_modified(suif_c_declaration_specifier(declaration)))
        suif_c_declaration_set_specifier(declaration, l->void_type);
    if (pyg_is_variable(subject) && !suif_c_declarator_asm_name(declarator) &&
        suif_c_declaration_storage(declaration) == SUIF_C_DECLARATION_STORAGE_REGISTER)
        suif_c_declaration_set_storage(declaration, SUIF_C_DECLARATION_STORAGE_NONE);
    copy_attributes(declaration, zot_owner(declarator));
    copy_attributes(copy, declarator);
    suif_c_declaration_append_declarators(declaration, copy);
    lc_emit_statement(l, declaration);
}

static void lower_declarator(lc_state *l, zot_object *declarator)
{
    zot_object *subject = suif_c_declarator_subject(declarator);
    bool is_deduced = suif_c_declaration_is_auto_type(zot_owner(declarator));
    if (!is_deduced)
        lc_save_bounds(l, pyg_is_type(subject) ? subject : pyg_symbol_type(subject));
    if (l->has_variable_arrays && is_variable_storage(subject))
        lc_open_storage(l, subject);
    if (must_be_declared(declarator))
        emit_declaration(l, declarator);
    if (suif_c_declarator_initializer(declarator))
        lc_initialize(l, subject, zot_detach(suif_c_declarator_initializer(declarator)));
    const zot_object *cleanup = find_attribute(declarator, is_cleanup);
    if (cleanup && pyg_is_variable(subject) && !pyg_variable_definition(subject) &&
        !pyg_is_global_table(zot_owner(subject)))
        lc_add_cleanup(l, subject, suif_c_symbol_name_symbol(suif_c_attribute_arguments(cleanup)));
    lc_take_notes(l, declarator);
}

void lc_declaration(lc_state *l, zot_object *declaration)
{
    if (!suif_c_declaration_is_auto_type(declaration))
        lc_save_bounds(l, suif_c_declaration_specifier(declaration));
    ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration))
        lower_declarator(l, declarator);
    lc_succeed(l, declaration, NULL);
}

static zot_object *spelling_of(const zot_object *sto)
{
    if (suif_c_is_typeof_type(sto))
        return suif_c_typeof_type_operand(sto);
    if (suif_is_array_type(sto))
        return suif_array_type_count(sto) >= 0 ? suif_array_type_count_expression(sto) : NULL;
    if (suif_is_enumerator(sto))
        return suif_enumerator_expression(sto);
    return suif_c_is_field(sto) ? suif_c_field_width_expression(sto) : NULL;
}

static void forget_in_list(lc_state *l, zot_object *first)
{
    ZOT_EACH_IN_LIST (sto, first) {
        if (spelling_of(sto))
            lc_drop(l, zot_detach(spelling_of(sto)));
        else if (suif_is_group_type(sto))
            lc_forget_spellings(l, suif_group_type_members(sto));
    }
}

void lc_forget_spellings(lc_state *l, zot_object *table)
{
    forget_in_list(l, pyg_table_types(table));
    forget_in_list(l, pyg_table_symbols(table));
}

void lc_hoist_types(lc_state *l, zot_object *table)
{
    lc_forget_spellings(l, table);
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        pyg_enter(l->frame.table, zot_detach(type));
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        if (suif_is_enumerator(symbol))
            pyg_enter(l->frame.table, zot_detach(symbol));
}
