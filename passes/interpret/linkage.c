/* What a linker would do: finding what each name stands for, in the program or else in the host. */
#include "compiler.h"

#include <suif/constant.h>
#include <suif/shapes.h>

enum { DEFAULT_PRIORITY = 65536, LONGEST_CHAIN = 64 };

static exec_linkage *linkage_of(exec_machine *machine, const zot_object *symbol)
{
    sty_map_entry *entry = sty_map_enter(&machine->linkages, symbol, NULL);
    if (!entry->pointer)
        entry->pointer = exec_alloc(machine, sizeof(exec_linkage));
    return entry->pointer;
}

static void note_hook(exec_machine *machine, const zot_object *symbol, const zot_object *priority,
                      bool is_destructor)
{
    for (size_t i = 0; i < machine->hooks.count; i++)
        if (machine->hooks.items[i].symbol == symbol &&
            machine->hooks.items[i].is_destructor == is_destructor)
            return;
    sty_int number = sty_int_small(DEFAULT_PRIORITY);
    if (priority)
        suif_evaluate_integer(priority, &number);
    exec_hook hook = {symbol, sty_int_to_i64(number), is_destructor};
    size_t at = machine->hooks.count;
    STY_PUSH(&machine->hooks, hook);
    for (; at > 0 && machine->hooks.items[at - 1].priority > hook.priority; at--)
        machine->hooks.items[at] = machine->hooks.items[at - 1];
    machine->hooks.items[at] = hook;
}

static void note_attributes(exec_machine *machine, const zot_object *symbol,
                            const zot_object *bearer)
{
    ZOT_EACH_IN_LIST (attribute, pyg_azot_annotes(bearer)) {
        if (!suif_c_is_attribute(attribute))
            continue;
        const zot_object *argument = suif_c_attribute_arguments(attribute);
        bool is_weak_name = suif_is_attribute_named(attribute, "weakref");
        if (is_weak_name || suif_is_attribute_named(attribute, "weak"))
            linkage_of(machine, symbol)->is_weak = true;
        if (suif_is_attribute_named(attribute, "constructor") ||
            suif_is_attribute_named(attribute, "destructor"))
            note_hook(machine, symbol, argument, suif_is_attribute_named(attribute, "destructor"));
        if (!is_weak_name && !suif_is_attribute_named(attribute, "alias"))
            continue;
        if (suif_c_is_symbol_name(argument))
            linkage_of(machine, symbol)->alias = suif_c_symbol_name_symbol(argument);
        else if (suif_c_is_string(argument))
            linkage_of(machine, symbol)->name = suif_c_string_value(argument);
    }
}

void exec_note_linkage(exec_machine *machine, const zot_object *object)
{
    if (pyg_is_definition(object))
        note_attributes(machine, pyg_definition_symbol(object), object);
    if (!suif_c_is_declaration(object))
        return;
    ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(object)) {
        const zot_object *symbol = suif_c_declarator_subject(declarator);
        if (!pyg_is_symbol(symbol))
            continue;
        note_attributes(machine, symbol, object);
        note_attributes(machine, symbol, declarator);
        if (suif_c_declarator_asm_name(declarator))
            linkage_of(machine, symbol)->name = suif_c_declarator_asm_name(declarator);
    }
}

static zot_object *definition_of(const zot_object *symbol)
{
    return pyg_is_variable(symbol)           ? pyg_variable_definition(symbol)
           : pyg_is_procedure_symbol(symbol) ? pyg_procedure_symbol_definition(symbol)
                                             : NULL;
}

static const char *exec_linker_name(const exec_machine *machine, const zot_object *symbol)
{
    static const char prefix[] = "__builtin_";
    const exec_linkage *linkage = sty_map_get(&machine->linkages, symbol);
    const char *name = linkage && linkage->name ? linkage->name : pyg_sto_name(symbol);
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : name;
}

/* What the program defines under the name that the linker knows the symbol by, or NULL. */
static const zot_object *find_namesake(exec_machine *machine, const zot_object *symbol)
{
    const char *name = exec_linker_name(machine, symbol);
    const zot_object *other =
        pyg_lookup_in(pyg_file_set_externals(machine->file_set), name, &pyg_symbol_class);
    if (definition_of(other) && strcmp(exec_linker_name(machine, other), name) == 0)
        return other;
    for (sty_map_entry *each = NULL; (each = sty_map_next(&machine->linkages, each));) {
        const exec_linkage *linkage = each->pointer;
        if (linkage->name == name && definition_of(each->key))
            return each->key;
    }
    return NULL;
}

const zot_object *exec_resolve(exec_machine *machine, const zot_object *symbol)
{
    for (int i = 0; i < LONGEST_CHAIN; i++) {
        const exec_linkage *linkage = sty_map_get(&machine->linkages, symbol);
        if (!linkage || !linkage->alias)
            break;
        symbol = linkage->alias;
    }
    const zot_object *namesake = definition_of(symbol) ? NULL : find_namesake(machine, symbol);
    return namesake ? namesake : symbol;
}

bool exec_find_native(const exec_machine *machine, const zot_object *symbol, void **address)
{
    const exec_linkage *linkage = sty_map_get(&machine->linkages, symbol);
    *address = exec_find_in_library(exec_linker_name(machine, symbol));
    return *address || (linkage && linkage->is_weak);
}

/* A definition without a prototype is given promoted arguments. */
static void find_parameters(exec_machine *machine, exec_procedure *procedure,
                            const zot_object *type)
{
    bool is_basic = suif_is_basic_procedure_type(type);
    bool is_known = is_basic && suif_basic_procedure_type_arguments_known(type);
    exec_values *parameters = &procedure->parameters;
    procedure->is_variadic = is_basic && suif_basic_procedure_type_has_varargs(type);
    parameters->count = pyg_procedure_parameters_count(procedure->definition);
    parameters->items = exec_alloc(machine, parameters->count * sizeof(exec_value));
    for (size_t i = 0; i < parameters->count; i++) {
        const exec_type *given = exec_type_of(
            machine, is_known
                         ? suif_basic_procedure_type_arguments_at(type, i)
                         : pyg_symbol_type(pyg_procedure_parameters_at(procedure->definition, i)));
        parameters->items[i].type = !is_known && given->kind == EXEC_FLOAT ? machine->real : given;
    }
}

exec_procedure *exec_procedure_of(exec_machine *machine, const zot_object *symbol)
{
    zot_object *definition = pyg_is_procedure_symbol(symbol) ? definition_of(symbol) : NULL;
    exec_procedure *procedure = definition ? sty_map_get(&machine->procedures, definition) : NULL;
    if (!definition || procedure)
        return procedure;
    /* A header's inline definition only stands in for the library's. */
    if (pyg_definition_is_system(definition) && pyg_is_external(symbol) &&
        exec_find_in_library(exec_linker_name(machine, symbol)))
        return NULL;
    procedure = exec_alloc(machine, sizeof *procedure);
    procedure->machine = machine;
    procedure->definition = definition;
    const zot_object *outer = zot_enclosing(definition, &pyg_procedure_class);
    procedure->outer = outer ? sty_map_get(&machine->procedures, outer) : NULL;
    find_parameters(machine, procedure, suif_bare_type(pyg_symbol_type(symbol)));
    sty_map_put(&machine->procedures, definition, procedure);
    return procedure;
}
