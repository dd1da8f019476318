/* After a longjmp, a local that changed since the setjmp has no certain value, unless it is
 * volatile (C11 7.13.2.1). So a scalar that the body of a try names becomes volatile.
 *
 * That would change the types of pointers into an array, a struct, or a variable whose address is
 * taken. Such a one is pinned instead: its address goes to try_pin, so the compiler must have it in
 * memory at every call, the one that throws included. A parameter is pinned too, as GCC loses its
 * `volatile` when it specializes the function for a constant argument. */
#include "passes.h"

#include <passes/snippet.h>
#include <sty/map.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

static zot_object *variable_named_by(const zot_object *code)
{
    if (suif_is_load_variable(code))
        return suif_load_variable_symbol(code);
    zot_object *symbol = suif_is_load_address(code) ? suif_load_address_symbol(code) : NULL;
    return pyg_is_variable(symbol) ? symbol : NULL;
}

/* Whether code of that class names the variable. */
static bool is_named_in(const zot_object *root, const zot_class *cls, const zot_object *variable)
{
    ZOT_EACH (code, root, cls)
        if (variable_named_by(code) == variable)
            return true;
    return false;
}

static bool is_automatic_around(const zot_object *variable, const zot_object *try)
{
    const zot_object *table = pyg_table_at(try);
    while (table && table != zot_owner(variable))
        table = pyg_outer_table(table);
    return table && !pyg_is_global_table(table) && !pyg_variable_definition(variable);
}

static void make_volatile(suif_run *run, zot_object *procedure, zot_object *variable)
{
    zot_object *type =
        suif_qualify(suif_run_file_set(run), pyg_symbol_type(variable), SUIF_VOLATILE);
    pyg_symbol_set_type(variable, type);
    ZOT_EACH (read, procedure, &suif_load_variable_class)
        if (suif_load_variable_symbol(read) == variable)
            pyg_instruction_set_type(read, type);
}

static bool pin(suif_run *run, zot_object *try, zot_object *variable)
{
    /* What is declared `register` has no address. */
    if (suif_c_is_parameter(variable))
        suif_c_parameter_set_is_register(variable, false);
    ZOT_EACH (declaration, zot_enclosing(variable, &pyg_procedure_class), &suif_c_declaration_class)
        if (suif_c_declaration_storage(declaration) == SUIF_C_DECLARATION_STORAGE_REGISTER)
            ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration))
                if (suif_c_declarator_subject(declarator) == variable)
                    suif_c_declaration_set_storage(declaration, SUIF_C_DECLARATION_STORAGE_NONE);
    return suif_insert_before(run, try, "{ void try_pin(const volatile void *); try_pin(&$1); }",
                              SUIF_HOLES(variable));
}

static bool protect(suif_run *run, zot_object *try, zot_object *variable)
{
    zot_object *procedure = zot_enclosing(variable, &pyg_procedure_class);
    const zot_object *type = pyg_symbol_type(variable);
    if (suif_qualifiers(type) & (SUIF_CONST | SUIF_VOLATILE))
        return true;
    if (!suif_type_is_scalar(type) || pyg_is_parameter(variable) ||
        is_named_in(procedure, &suif_load_address_class, variable))
        return pin(run, try, variable);
    if (is_named_in(eh_try_body(try), &suif_load_variable_class, variable))
        make_volatile(run, procedure, variable);
    return true;
}

/* The variable that the code brings into being, if any. */
static zot_object *variable_declared_by(zot_object *code)
{
    zot_object *subject = suif_c_is_declarator(code) ? suif_c_declarator_subject(code) : NULL;
    return pyg_is_variable(subject) ? subject : pyg_is_parameter(code) ? code : NULL;
}

bool eh_protect_locals(suif_run *run, zot_object *try)
{
    /* Those that are declared or named up to the end of the body. */
    zot_object *procedure = zot_enclosing(try, &pyg_procedure_class);
    zot_objects locals = {0};
    sty_map seen = {0};
    for (zot_object *code = procedure; code != eh_try_handler(try);
         code = zot_walk_next(procedure, NULL, code)) {
        zot_object *variable =
            pyg_is_instruction(code) ? variable_named_by(code) : variable_declared_by(code);
        if (variable && !sty_map_get(&seen, variable) && is_automatic_around(variable, try)) {
            sty_map_put(&seen, variable, variable);
            STY_PUSH(&locals, variable);
        }
    }
    bool done = true;
    for (size_t i = 0; done && i < locals.count; i++)
        done = protect(run, try, locals.items[i]);
    sty_map_release(&seen);
    STY_RELEASE(&locals);
    return done;
}
