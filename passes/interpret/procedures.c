/* A procedure is lowered and compiled when it is first called. */
#include "compiler.h"

#include <errno.h>
#include <passes/forms.h>
#include <suif/openmp.h>

enum { MOST_EXPANSIONS = 100 };

/* Tells whether anything was expanded. Pragmas go, so a parallel program runs on one thread. */
static bool expand_once(exec_machine *machine, zot_object *definition)
{
    bool has_expanded = false;
    ZOT_EACH_UPWARD (object, definition, NULL) {
        if (pyg_is_pragma(object) || suif_omp_is_directive(object)) {
            zot_discard(object);
            continue;
        }
        if (suif_c_is_declaration(object))
            exec_note_linkage(machine, object);
        const suif_meaning *meaning = suif_meaning_of(suif_run_session(machine->run), object);
        if (!meaning || meaning->compute || object == definition)
            continue;
        const char *name = zot_class_of(object)->name;
        if (!meaning->expand(machine->run, object))
            exec_fail("cannot run '%s', which failed to expand", name);
        has_expanded = true;
    }
    return has_expanded;
}

void exec_lower(exec_machine *machine, zot_object *definition)
{
    if (zot_enclosing(definition, &pyg_procedure_class))
        return;
    const char *name = pyg_sto_name(pyg_definition_symbol(definition));
    for (int round = 0; expand_once(machine, definition); round++)
        if (round == MOST_EXPANSIONS)
            exec_fail("the expansion of classes in '%s' does not end", name);
    if (!suif_lower_c(machine->run, definition))
        exec_fail("cannot lower '%s'", name);
}

static void add_local(exec_compiler *c, const zot_object *symbol)
{
    exec_local *local = exec_alloc(c->machine, sizeof *local);
    local->procedure = c->procedure;
    sty_map_put(&c->machine->locals, symbol, local);
    if (pyg_is_register(symbol)) {
        local->is_in_memory = true;
        local->slot = exec_take_slot(c, EXEC_REGISTER_SIZE, _Alignof(max_align_t));
        return;
    }
    const exec_type *type = exec_type_of(c->machine, pyg_symbol_type(symbol));
    local->is_indirect = local->is_in_memory = type->is_open;
    local->slot = local->is_indirect
                      ? exec_take_slot(c, 2 * sizeof(void *), 1)
                      : exec_take_slot(c, type->size, exec_alignment_of_variable(symbol));
}

static bool is_automatic(const zot_object *symbol)
{
    return pyg_is_register(symbol) ||
           (pyg_is_variable(symbol) && !suif_is_field(symbol) && !pyg_variable_definition(symbol));
}

/* The next object of the procedure itself. Inner definitions are met, but not entered. */
static const zot_object *next_in(const zot_object *procedure, const zot_object *it)
{
    return it != procedure && pyg_is_definition(it) ? zot_walk_skip(procedure, NULL, it)
                                                    : zot_walk_next(procedure, NULL, it);
}

/* Gives each local its slot. Tells whether any procedure is nested in this one. */
static bool survey_symbols(exec_compiler *c, const zot_object *procedure)
{
    bool has_nested = false;
    for (const zot_object *it = procedure; it; it = next_in(procedure, it)) {
        if (is_automatic(it))
            add_local(c, it);
        else if (pyg_is_label(it))
            exec_label_of(c, it);
        else if (suif_is_array_type(it))
            exec_survey_type(c, it);
        has_nested |= it != procedure && pyg_is_procedure(it);
    }
    return has_nested;
}

static bool is_root(const zot_object *instruction)
{
    return suif_is_eval(zot_owner(instruction)) || pyg_is_instruction_list(zot_owner(instruction));
}

/* Sets what the uses of locals call for. */
static void survey_uses(exec_compiler *c, const zot_object *procedure, bool has_nested)
{
    for (const zot_object *it = procedure; it; it = next_in(procedure, it)) {
        const zot_object *symbol = suif_is_load_address(it)         ? suif_load_address_symbol(it)
                                   : has_nested && is_automatic(it) ? it
                                                                    : NULL;
        exec_local *local = symbol ? sty_map_get(&c->machine->locals, symbol) : NULL;
        if (local)
            local->is_in_memory = true;
        if (pyg_is_instruction(it) && pyg_instruction_destinations_count(it) && !is_root(it))
            c->copies_reads = true;
    }
}

/* An argument goes straight to its parameter, unless it comes as another type. */
static void receive_arguments(exec_compiler *c)
{
    exec_values *parameters = &c->procedure->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const zot_object *symbol = pyg_procedure_parameters_at(c->procedure->definition, i);
        const exec_local *local = sty_map_get(&c->machine->locals, symbol);
        exec_value *given = &parameters->items[i];
        if (local && given->type == exec_type_of(c->machine, pyg_symbol_type(symbol))) {
            given->slot = local->slot;
            continue;
        }
        given->slot = exec_temporary(c, given->type).slot;
        exec_write_variable(c, symbol, *given);
    }
}

static void compile_procedure(exec_compiler *c)
{
    zot_object *definition = c->procedure->definition;
    exec_lower(c->machine, definition);
    bool has_nested = survey_symbols(c, definition);
    survey_uses(c, definition, has_nested);
    c->procedure->lands = has_nested;
    c->first_temporary = c->free_slot;
    receive_arguments(c);
    exec_open_scope(c, pyg_procedure_symbols(definition));
    exec_compile_code(c, pyg_procedure_body(definition));
    /* As `main` must. */
    exec_values zero = {1, exec_alloc(c->machine, sizeof(exec_value))};
    zero.items[0] = exec_word_in(c, EXEC_ZERO);
    exec_return(c, zero);
}

static void compile_initializer(exec_compiler *c)
{
    const zot_object *definition = c->procedure->definition;
    const zot_object *symbol = pyg_definition_symbol(definition);
    exec_place place = {.base = EXEC_ZERO,
                        .offset = (uintptr_t)exec_storage_of(c->machine, symbol)};
    exec_initialize(c, place, pyg_symbol_type(symbol),
                    pyg_variable_definition_initializer(definition));
    exec_return(c, EXEC_NO_VALUES);
}

/* The code is not given to the procedure yet, as other threads would run it at once. */
static const exec_op *compile(exec_procedure *procedure)
{
    exec_compiler c = {.machine = procedure->machine,
                       .procedure = procedure,
                       .source = procedure->definition,
                       .free_slot = sizeof(exec_frame)};
    procedure->frame_size = sizeof(exec_frame);
    procedure->frame_alignment = _Alignof(max_align_t);
    if (pyg_is_procedure(procedure->definition))
        compile_procedure(&c);
    else
        compile_initializer(&c);
    return exec_finish(&c);
}

void exec_prepare(exec_procedure *procedure)
{
    exec_machine *machine = procedure->machine;
    int error = errno;
    pthread_mutex_lock(&machine->lock);
    if (!procedure->code) {
        const exec_op *code = compile(procedure);
        while (machine->unfilled.count) {
            exec_procedure *filler = STY_POP(&machine->unfilled);
            filler->code = compile(filler);
            exec_call(&(exec_callee){.procedure = filler}, NULL, 0, NULL);
        }
        procedure->code = code;
    }
    pthread_mutex_unlock(&machine->lock);
    errno = error;
}
