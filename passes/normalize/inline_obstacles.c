/* What keeps a procedure, or one call of it, from being inlined. */
#include "inline.h"
#include "operands.h"
#include "returns.h"

#include <passes/effects.h>
#include <pyg/program.h>
#include <pyg/scope.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

typedef struct named_reason {
    const char *name, *reason;
} named_reason;

static const char replaceable[] = "another definition may take its place";
static const char own_options[] = "it is compiled with options of its own";
static const char returns_twice[] = "it calls a procedure that returns twice";
static const char is_like_setjmp[] = "it returns twice";
static const char uses_frame[] = "it depends on having a frame of its own";

static const named_reason attributes[] = {
    {"noinline", "it is declared noinline"},
    {"noipa", "it is declared noipa"},
    {"weak", replaceable},
    {"ifunc", replaceable},
    {"target", own_options},
    {"target_clones", own_options},
    {"optimize", own_options},
    {"optnone", own_options},
    {"no_sanitize", own_options},
    {"no_sanitize_address", own_options},
    {"naked", uses_frame},
    {"interrupt", uses_frame},
    {"returns_twice", is_like_setjmp},
};

/* Without `__builtin_` or leading underscores. */
static const named_reason callees[] = {
    {"setjmp", returns_twice},
    {"sigsetjmp", returns_twice},
    {"savectx", returns_twice},
    {"getcontext", returns_twice},
    {"vfork", returns_twice},
    {"alloca", uses_frame},
    {"alloca_with_align", uses_frame},
    {"alloca_with_align_and_max", uses_frame},
    {"frame_address", uses_frame},
    {"return_address", uses_frame},
    {"apply_args", uses_frame},
    {"apply", uses_frame},
    {"return", uses_frame},
    {"eh_return", uses_frame},
    {"dwarf_cfa", uses_frame},
    {"unwind_init", uses_frame},
    {"stack_address", uses_frame},
};

static void read_attributes(normalize_declared *into, const zot_object *symbol,
                            const zot_object *carrier)
{
    for (size_t i = 0; pyg_azot_annotes(carrier) && i < STY_COUNT(attributes); i++) {
        if (!suif_has_attribute(carrier, attributes[i].name))
            continue;
        sty_map_put(&into->forbidden, symbol, (void *)attributes[i].reason);
        if (attributes[i].reason == own_options)
            sty_map_enter(&into->tuned, symbol, NULL);
    }
}

/* The word that `*text` starts with, interned. */
static const char *next_word(const zot_object *pragma, const char **text)
{
    const char *start = *text + strspn(*text, " \t");
    *text = start + strcspn(start, " \t=(");
    return sty_intern_bytes(zot_lexicon(zot_context_of(pragma)), start, (size_t)(*text - start));
}

/* True if the pragma changes how what follows it is compiled. */
static bool read_pragma(const zot_object *file_set, normalize_declared *into,
                        const zot_object *pragma)
{
    static const char *const settings[] = {"target", "optimize", "pop_options", "reset_options"};
    const char *text = pyg_pragma_text(pragma), *first = next_word(pragma, &text);
    const char *second = next_word(pragma, &text);
    const zot_object *weak =
        strcmp(first, "weak") == 0
            ? pyg_lookup_in(pyg_file_set_externals(file_set), second, &pyg_procedure_symbol_class)
            : NULL;
    if (weak)
        sty_map_put(&into->forbidden, weak, (void *)replaceable);
    for (size_t i = 0; i < STY_COUNT(settings); i++)
        if (strcmp(second, settings[i]) == 0)
            return true;
    return strcmp(first, "STDC") == 0;
}

static void read_file(const zot_object *file, normalize_declared *into)
{
    zot_object *region = NULL;
    ZOT_EACH (part, pyg_file_block_definitions(file), &pyg_szot_class) {
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(part))
            if (pyg_is_pragma(annote) && read_pragma(zot_owner(file), into, annote))
                region = annote;
        if (pyg_is_procedure(part)) {
            read_attributes(into, pyg_definition_symbol(part), part);
            sty_map_put(&into->regions, part, region);
        } else if (suif_c_is_declarator(part) &&
                   pyg_is_procedure_symbol(suif_c_declarator_subject(part))) {
            read_attributes(into, suif_c_declarator_subject(part), part);
            read_attributes(into, suif_c_declarator_subject(part), zot_owner(part));
        }
    }
}

void normalize_read_declarations(const zot_object *file_set, normalize_declared *into)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        read_file(file, into);
}

void normalize_release_declared(normalize_declared *declared)
{
    sty_map_release(&declared->forbidden);
    sty_map_release(&declared->tuned);
    sty_map_release(&declared->regions);
}

static const char *obstacle_in_name(const char *name)
{
    name += strspn(name, "_");
    if (strncmp(name, "builtin_", strlen("builtin_")) == 0)
        name += strlen("builtin_");
    for (size_t i = 0; i < STY_COUNT(callees); i++)
        if (strcmp(name, callees[i].name) == 0)
            return callees[i].reason;
    return NULL;
}

static const char *obstacle_in_call(const normalize_declared *declared, const zot_object *call)
{
    const zot_object *symbol = suif_named_callee(call);
    const char *reason = symbol ? sty_map_get(&declared->forbidden, symbol) : NULL;
    if (reason == is_like_setjmp)
        return returns_twice;
    if (symbol && strcmp(pyg_sto_name(symbol), "__builtin_longjmp") == 0)
        return uses_frame;
    return symbol ? obstacle_in_name(pyg_sto_name(symbol)) : NULL;
}

static const char *obstacle_in_part(const normalize_declared *declared, const zot_object *part)
{
    switch (zot_id(part)) {
    case 0: return pyg_is_szot(part) ? "it has code of a class whose meaning is unknown" : NULL;
    case PYG_PROCEDURE: return "it has a nested procedure";
    case SUIF_CALL: return obstacle_in_call(declared, part);
    case SUIF_C_BUILTIN: return obstacle_in_name(suif_c_builtin_name(part));
    case SUIF_LOAD_ADDRESS:
        return pyg_is_label(suif_load_address_symbol(part)) ? "it takes the address of a label"
                                                            : NULL;
    case SUIF_JUMP_INDIRECT:
    case SUIF_JUMP_INDIRECT_CFGN: return "it jumps to the address of a label";
    case SUIF_C_ASM:
        return strpbrk(suif_c_asm_text(part), ":=") ? "its assembly may define a symbol" : NULL;
    default: return NULL;
    }
}

typedef struct reach {
    const zot_object *callee;
    bool uses_local, uses_static;
} reach;

/* A static local is as good as in the file already, where it is about to go. */
static void note_target(void *data, zot_object *target)
{
    reach *state = data;
    bool is_defined = pyg_is_variable(target) && pyg_variable_definition(target);
    bool has_storage = is_defined || pyg_is_procedure_symbol(target) ||
                       (pyg_is_variable(target) && pyg_is_global_table(zot_owner(target)));
    state->uses_static |=
        has_storage && !pyg_is_external(target) && pyg_sto_origin(target) != PYG_STO_ORIGIN_BUILTIN;
    state->uses_local |= !is_defined && pyg_is_sto(target) &&
                         zot_enclosing(target, &pyg_procedure_class) == state->callee;
}

static bool uses_locals(const zot_object *callee, const zot_object *root)
{
    reach state = {.callee = callee};
    ZOT_EACH (part, root, NULL)
        zot_each_reference(part, note_target, &state);
    return state.uses_local;
}

static bool is_static_local(const zot_object *object)
{
    return pyg_is_variable(object) && pyg_variable_definition(object) &&
           !pyg_is_global_table(zot_owner(object));
}

static bool is_tied_static(const zot_object *callee, const zot_object *part)
{
    if (suif_c_is_declarator(part) && is_static_local(suif_c_declarator_subject(part)))
        return uses_locals(callee, zot_owner(part));
    return (is_static_local(part) || pyg_is_variable_definition(part)) && uses_locals(callee, part);
}

static bool has_active_bound(const zot_object *file_set, const zot_object *type)
{
    for (; type; type = suif_type_element(type)) {
        const zot_object *bare = suif_bare_type(type);
        const zot_object *bound =
            suif_is_array_type(bare) ? suif_array_type_count_expression(bare) : NULL;
        if (bound && (suif_effects(file_set, bound) & SUIF_SIDE_EFFECTS))
            return true;
    }
    return false;
}

/* A type that names nothing local belongs to the file, so a copy of the body gets no copy of it. */
static bool has_global_bound(const zot_object *type)
{
    for (; type; type = suif_type_element(type)) {
        const zot_object *bare = suif_bare_type(type);
        if (suif_type_has_variable_size(bare) && pyg_is_global_table(zot_owner(bare)))
            return true;
    }
    return false;
}

static const char *obstacle_in_head(const zot_object *callee, bool is_lowered)
{
    const zot_object *symbol = pyg_definition_symbol(callee);
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    const zot_object *specifiers = pyg_find_annote(callee, &suif_c_specifiers_class);
    if (pyg_definition_is_system(callee))
        return "a system header defines it";
    if (zot_enclosing(callee, &pyg_procedure_class))
        return "it is a nested procedure";
    if (!suif_is_basic_procedure_type(type) || suif_basic_procedure_type_has_varargs(type))
        return "it takes a variable number of arguments";
    if (pyg_procedure_type_results_count(type) > 1)
        return "it has several results";
    if (pyg_is_external(symbol) && strcmp(pyg_sto_name(symbol), "main") == 0)
        return "it is the program's main procedure";
    if (specifiers && suif_c_specifiers_is_inline(specifiers) &&
        suif_c_specifiers_storage(specifiers) == SUIF_C_SPECIFIERS_STORAGE_EXTERN &&
        (suif_c_specifiers_has_gnu89_inline(specifiers) ||
         suif_has_attribute(callee, "gnu_inline")))
        return replaceable;
    for (size_t i = 0; i < pyg_procedure_parameters_count(callee); i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(callee, i);
        const zot_object *written =
            suif_c_is_parameter(parameter) ? suif_c_parameter_written(parameter) : NULL;
        if (has_active_bound(zot_root(callee), written ? written : pyg_symbol_type(parameter)))
            return "the bound of a parameter has a side effect";
        if (suif_type_has_variable_size(pyg_symbol_type(parameter)) ||
            (suif_type_is_variably_modified(pyg_symbol_type(parameter)) &&
             (is_lowered || has_global_bound(pyg_symbol_type(parameter)))))
            return "the type of a parameter is settled on entry";
    }
    return suif_find_directive(callee) ? "it has an OpenMP or OpenACC directive" : NULL;
}

normalize_callee_facts normalize_study_callee(const normalize_declared *declared,
                                              const zot_object *callee)
{
    normalize_callee_facts facts = {.is_lowered = normalize_is_lowered(callee)};
    facts.obstacle = sty_map_get(&declared->forbidden, pyg_definition_symbol(callee));
    if (!facts.obstacle)
        facts.obstacle = obstacle_in_head(callee, facts.is_lowered);
    reach state = {.callee = callee};
    for (const zot_object *part = callee;
         !facts.obstacle && (part = zot_walk_next(callee, NULL, part));) {
        facts.size += pyg_is_instruction(part);
        facts.obstacle = is_tied_static(callee, part)
                             ? "a static local of it depends on a local type or name"
                             : obstacle_in_part(declared, part);
        if (!state.uses_static)
            zot_each_reference(part, note_target, &state);
    }
    facts.needs_own_file = state.uses_static;
    zot_objects returns = {0};
    if (!facts.obstacle)
        normalize_collect_returns(pyg_procedure_body(callee), &returns);
    if (!normalize_can_redirect(&returns))
        facts.obstacle = "a return of it is not a statement of its own";
    STY_RELEASE(&returns);
    return facts;
}

/* Where there is no prototype, a call converts only within one kind of type. */
static bool can_pass(const zot_object *given, const zot_object *wanted)
{
    given = suif_bare_type(given);
    wanted = suif_bare_type(wanted);
    return suif_same_type(given, wanted) ||
           (suif_type_is_integral(given) && suif_type_is_integral(wanted) &&
            suif_type_size(given) >= suif_type_size(wanted)) ||
           (suif_is_pointer_type(given) && suif_is_pointer_type(wanted)) ||
           (suif_is_float_type(given) && suif_is_float_type(wanted) &&
            suif_type_size(given) > suif_type_size(wanted));
}

static bool fits(const zot_object *call, const zot_object *callee)
{
    const zot_object *argument = suif_call_arguments(call);
    for (size_t i = 0; i < pyg_procedure_parameters_count(callee); i++) {
        if (!argument || !can_pass(pyg_instruction_type(argument),
                                   pyg_symbol_type(pyg_procedure_parameters_at(callee, i))))
            return false;
        argument = zot_next(argument);
    }
    const zot_object *wanted = suif_bare_type(pyg_instruction_type(call));
    const zot_object *given = suif_type_result(pyg_symbol_type(pyg_definition_symbol(callee)));
    return !argument &&
           (given ? suif_same_type(suif_bare_type(given), wanted) : pyg_is_void_type(wanted));
}

/* C makes that conversion only for an argument, so an initializer cannot stand in for it. */
static bool passes_transparent_union(const zot_object *call)
{
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
        if (suif_is_convert(argument) && suif_convert_is_implicit(argument) &&
            suif_is_group_type(suif_bare_type(pyg_instruction_type(argument))))
            return true;
    return false;
}

const char *normalize_call_obstacle(const normalize_declared *declared, const zot_object *caller,
                                    const zot_object *call, const normalize_callee_facts *facts)
{
    const zot_object *callee = pyg_procedure_symbol_definition(suif_named_callee(call));
    if (facts->obstacle)
        return facts->obstacle;
    if (zot_id(call) != SUIF_CALL)
        return "the call is of a class whose meaning is unknown";
    if (sty_map_find(&declared->tuned, pyg_definition_symbol(caller)) ||
        sty_map_get(&declared->regions, caller) != sty_map_get(&declared->regions, callee))
        return "it and its caller are compiled with different options";
    if (facts->needs_own_file && zot_owner(caller) != zot_owner(callee))
        return "it names something that is static in another file";
    if (passes_transparent_union(call))
        return "an argument is converted to a transparent union";
    return fits(call, callee) ? NULL : "the call does not agree with its definition";
}
