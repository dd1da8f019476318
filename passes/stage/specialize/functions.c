/* The private copy of a procedure, and what keeps one from being unfolded. */
#include "engine.h"

#include <passes/effects.h>
#include <passes/forms.h>

void sp_obstruct(sp_function *function, const zot_object *where, const char *obstacle)
{
    if (function->obstacle)
        return;
    function->obstacle = obstacle;
    function->obstacle_at = zot_position(where);
    if (!function->obstacle_at.line)
        function->obstacle_at = zot_position(function->original);
}

/* These depend on the procedure or the very variables that they stand among. */
static bool minds_its_place(const char *name)
{
    static const char *const names[] = {
        "setjmp",      "sigsetjmp",     "savectx",        "getcontext",    "vfork",
        "apply",       "apply_args",    "return",         "eh_return",     "dwarf_cfa",
        "unwind_init", "frame_address", "return_address", "stack_address", "has_attribute"};
    name += strspn(name, "_");
    if (strncmp(name, "builtin_", strlen("builtin_")) == 0)
        name += strlen("builtin_");
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static const char *obstacle_in_call(sp_engine *e, const char *name)
{
    return minds_its_place(name) ? sp_text(e, "it calls '%s'", name) : NULL;
}

static const char *obstacle_in_source(sp_engine *e, const sp_function *function,
                                      const zot_object *part)
{
    if (pyg_is_parameter(part) && suif_type_is_variably_modified(pyg_symbol_type(part)))
        return sp_text(e, "the type of '%s' has a variable size", pyg_sto_name(part));
    switch (zot_id(part)) {
    case PYG_PROCEDURE: return part == function->original ? NULL : "it has a nested procedure";
    case PYG_REGISTER: return "it has registers";
    case SUIF_C_ASM: return "it has assembly";
    case SUIF_C_BUILTIN: return obstacle_in_call(e, suif_c_builtin_name(part));
    case SUIF_CALL:
        if (!sp_callee(part))
            return NULL;
        return sp_has_fact(e, sp_callee(part), SP_RETURNS_TWICE)
                   ? "it calls a procedure that returns twice"
                   : obstacle_in_call(e, pyg_sto_name(sp_callee(part)));
    case PYG_VARIABLE_DEFINITION:
        return sp_is_constant(e, pyg_definition_symbol(part)) ||
                       sp_can_share(pyg_definition_symbol(part))
                   ? NULL
                   : sp_text(e, "its static '%s' depends on a local type or name",
                             pyg_sto_name(pyg_definition_symbol(part)));
    default: return NULL;
    }
}

static const char *obstacle_in_head(const sp_engine *e, const sp_function *function)
{
    const zot_object *original = function->original, *symbol = pyg_definition_symbol(original);
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    const zot_object *specifiers = pyg_find_annote(original, &suif_c_specifiers_class);
    if (zot_enclosing(original, &pyg_procedure_class))
        return "it is a nested procedure";
    if (!suif_is_basic_procedure_type(type) || pyg_procedure_type_results_count(type) > 1)
        return "its type is not one of C's";
    if (sp_has_fact(e, symbol, SP_HAS_OPTIONS))
        return "it is compiled with options of its own";
    if (suif_find_directive(original))
        return "it has an OpenMP or OpenACC directive";
    if (pyg_definition_is_system(original))
        return "a system header defines it";
    if (sp_has_fact(e, symbol, SP_REPLACEABLE) ||
        (specifiers && suif_c_specifiers_is_inline(specifiers) &&
         suif_c_specifiers_has_gnu89_inline(specifiers) &&
         suif_c_specifiers_storage(specifiers) == SUIF_C_SPECIFIERS_STORAGE_EXTERN))
        return "another definition may take its place";
    if (function == e->subject)
        return NULL;
    if (zot_enclosing(original, &pyg_file_block_class) != e->file)
        return "it is in another file";
    return suif_basic_procedure_type_has_varargs(type) ? "it takes a variable number of arguments"
                                                       : NULL;
}

/* Comments would be repeated, and hints for loops are about loops that are taken apart. */
static void strip_notes(zot_object *copy)
{
    ZOT_EACH_UPWARD (annote, pyg_procedure_body(copy), &pyg_annote_class) {
        const char *text = pyg_is_pragma(annote) ? pyg_pragma_text(annote) : "";
        if (pyg_is_comment(annote) || suif_c_is_blank_line(annote) || strstr(text, "unroll") ||
            strstr(text, "ivdep") || strstr(text, "diagnostic"))
            zot_discard(annote);
    }
}

static bool may_hold_label(const zot_object *type)
{
    while (suif_type_element(type))
        type = suif_type_element(type);
    return pyg_is_void_type(suif_bare_type(type));
}

static bool is_local_address(const sp_engine *e, const zot_object *address)
{
    while (suif_is_field_access(address) || suif_is_array_reference(address))
        address = suif_is_field_access(address) ? suif_field_access_address(address)
                                                : suif_array_reference_address(address);
    return suif_is_load_address(address) &&
           sty_map_find(&e->variable_of, suif_load_address_symbol(address));
}

/* The copy numbers its labels, so their addresses mean nothing to the original. */
static void check_labels_stay(const sp_engine *e, sp_function *function)
{
    for (size_t i = 0; i < function->steps.count; i++) {
        const sp_step *step = function->steps.items[i];
        const zot_object *kept = NULL;
        if (suif_is_store(step->code) && !is_local_address(e, suif_store_address(step->code)))
            kept = suif_store_value(step->code);
        else if (step->kind == SP_RETURN ||
                 (step->target && !sty_map_find(&e->variable_of, step->target)))
            kept = step->code;
        if (kept && may_hold_label(sp_type(kept)))
            sp_obstruct(function, kept, "the address of one of its labels may outlive the call");
    }
}

static void make_copy(sp_engine *e, sp_function *function)
{
    sty_map copies = {0};
    zot_object *copy = function->copy = zot_clone(function->original, &copies);
    zot_insert_after(function->original, copy);
    ZOT_EACH (definition, function->original, &pyg_variable_definition_class) {
        zot_object *symbol = pyg_definition_symbol(definition);
        if (sty_map_get(&copies, symbol))
            sty_map_put(&e->original_of, sty_map_get(&copies, symbol), symbol);
    }
    sp_copy_facts(e, function->original, &copies);
    sty_map_release(&copies);
    strip_notes(copy);
    sp_gather_class_reads(copy);
    e->has_failed |= !suif_lower_c(e->run, copy);
    bool had_arrays = sp_replace_arrays(e, function);
    e->has_failed |= !function->obstacle && !suif_to_cfg(e->run, copy);
    if (e->has_failed)
        sp_obstruct(function, copy, "it cannot be lowered");
    if (function->obstacle)
        return;
    bool has_labels = false;
    ZOT_EACH (address, copy, &suif_load_address_class)
        has_labels |= pyg_is_label(suif_load_address_symbol(address));
    sp_make_steps(e, function);
    if (!function->obstacle)
        sp_check_allocations(function, had_arrays);
    if (!function->obstacle && function == e->subject && !has_labels)
        sp_hold_globals(e, function);
    if (!function->obstacle)
        sp_find_variables(e, function);
    if (!function->obstacle && has_labels)
        check_labels_stay(e, function);
}

sp_function *sp_function_of(sp_engine *e, const zot_object *symbol)
{
    zot_object *original =
        pyg_is_procedure_symbol(symbol) ? pyg_procedure_symbol_definition(symbol) : NULL;
    sp_function *function = original ? sty_map_get(&e->function_of, symbol) : NULL;
    if (function || !original || symbol == e->declared)
        return function;
    function = sty_pool_alloc(&e->pool, sizeof *function);
    *function = (sp_function){
        .original = original, .name = pyg_sto_name(symbol), .number = e->functions.count};
    sty_map_put(&e->function_of, symbol, function);
    STY_PUSH(&e->functions, function);
    if (!e->subject)
        e->subject = function;
    const char *obstacle = obstacle_in_head(e, function);
    const zot_object *where = original;
    while (!obstacle && (where = zot_walk_next(original, NULL, where)))
        obstacle = obstacle_in_source(e, function, where);
    if (obstacle)
        sp_obstruct(function, where, obstacle);
    else
        make_copy(e, function);
    return function;
}

sp_variable *sp_parameter(const sp_engine *e, const sp_function *function, size_t index)
{
    return sty_map_get(&e->variable_of, pyg_procedure_parameters_at(function->copy, index));
}

void sp_release_functions(sp_engine *e)
{
    for (size_t i = 0; i < e->functions.count; i++) {
        sp_function *function = e->functions.items[i];
        for (size_t k = 0; k < function->steps.count; k++)
            sty_bitset_release(&function->steps.items[k]->live);
        for (size_t k = 0; k < function->variables.count; k++) {
            STY_RELEASE(&function->variables.items[k]->parts);
            STY_RELEASE(&function->variables.items[k]->objects);
        }
        STY_RELEASE(&function->steps);
        STY_RELEASE(&function->variables);
        zot_discard(function->scraps);
        zot_discard(function->copy);
    }
    STY_RELEASE(&e->functions);
}
