/* Function definitions. The parameters and the outermost block share one scope and one table. */
#include "comments.h"
#include "expressions.h"
#include "statements.h"

#include <suif/shapes.h>
#include <zot/clone.h>

/* Whether a later definition may replace this one, as it may a gnu `extern inline`. */
static bool is_replaceable(const cr_reader *r, const zot_object *definition)
{
    const zot_object *specifiers = pyg_find_annote(definition, &suif_c_specifiers_class);
    if (r->snippet || !specifiers || !suif_c_specifiers_is_inline(specifiers) ||
        suif_c_specifiers_storage(specifiers) != SUIF_C_SPECIFIERS_STORAGE_EXTERN)
        return false;
    return suif_has_attribute(definition, "gnu_inline") || r->has_gnu89_inline;
}

/* A definition that gives way is freed at the end, as names still list its declarators. */
static bool make_way(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator)
{
    cr_name *name = declarator->name;
    zot_object *old = pyg_is_procedure_symbol(name->linked)
                          ? pyg_procedure_symbol_definition(name->linked)
                          : NULL;
    if (!old || r->scope->kind != CR_FILE)
        return true;
    if (!is_replaceable(r, old))
        return cr_clash(r, declarator->at, name->text, "defined twice", old);
    pyg_procedure_symbol_set_definition(name->linked, NULL);
    zot_detach(old);
    STY_PUSH(&r->replaced, old);
    if (list->storage == SUIF_C_DECLARATION_STORAGE_STATIC)
        pyg_enter(r->file_scope->table, zot_detach(name->linked));
    return true;
}

static zot_object *nested_symbol(cr_reader *r, const cr_declarator *declarator, zot_object *type)
{
    cr_name *name = declarator->name;
    const cr_binding *here = cr_bound_here(r, name->ordinary);
    if (here && pyg_is_procedure_symbol(here->subject) && here->subject != name->linked &&
        !pyg_procedure_symbol_definition(here->subject) && suif_c_compatible(here->type, type))
        return here->subject;
    zot_object *symbol = pyg_new_procedure_symbol(r->context, type);
    pyg_enter(cr_table(r), cr_named(r, symbol, name, declarator->at));
    return cr_bind_new(r, name, symbol, declarator->at) ? symbol : NULL;
}

static zot_object *function_symbol(cr_reader *r, const cr_specifiers *list,
                                   const cr_declarator *declarator, zot_object *type)
{
    bool at_file = r->scope->kind == CR_FILE;
    bool is_global = list->storage == SUIF_C_DECLARATION_STORAGE_STATIC ||
                     list->storage == SUIF_C_DECLARATION_STORAGE_EXTERN;
    bool is_auto = list->storage == SUIF_C_DECLARATION_STORAGE_AUTO;
    if ((list->storage && !(at_file ? is_global : is_auto)) || list->is_thread_local ||
        list->is_auto_type)
        return cr_error(r, list->at, "a function defined here cannot have that storage class");
    zot_object *result = suif_type_result(type);
    if (result && !suif_type_is_complete(result))
        return cr_error(r, declarator->at, "'%s' returns '%s', which has no size",
                        declarator->name->text, cr_describe(r, result));
    if (!at_file)
        return nested_symbol(r, declarator, type);
    unsigned errors = r->errors;
    cr_find_overload(r, list, declarator, type);
    if (r->errors > errors || !make_way(r, list, declarator))
        return NULL;
    const cr_binding *binding =
        cr_declare_linked(r, list, declarator, type, declarator->outermost->is_old_style);
    return binding ? binding->subject : NULL;
}

static void record_specifiers(cr_reader *r, zot_object *definition, const cr_specifiers *list,
                              zot_object *type, bool is_old_style)
{
    static const suif_c_specifiers_storage_kind storages[] = {
        [SUIF_C_DECLARATION_STORAGE_EXTERN] = SUIF_C_SPECIFIERS_STORAGE_EXTERN,
        [SUIF_C_DECLARATION_STORAGE_STATIC] = SUIF_C_SPECIFIERS_STORAGE_STATIC,
        [SUIF_C_DECLARATION_STORAGE_AUTO] = SUIF_C_SPECIFIERS_STORAGE_AUTO};
    const zot_object *symbol = pyg_definition_symbol(definition);
    suif_c_declaration_storage_kind usual = zot_owner(symbol) == r->file_scope->table
                                                ? SUIF_C_DECLARATION_STORAGE_STATIC
                                                : SUIF_C_DECLARATION_STORAGE_NONE;
    bool is_retyped = type != pyg_symbol_type(symbol);
    if (list->storage == usual && !is_retyped && !list->is_inline && !list->is_noreturn &&
        !is_old_style)
        return;
    zot_object *record = suif_c_new_specifiers(r->context);
    suif_c_specifiers_set_storage(record, storages[list->storage]);
    suif_c_specifiers_set_type(record, is_retyped ? type : NULL);
    suif_c_specifiers_set_is_inline(record, list->is_inline);
    suif_c_specifiers_set_has_gnu89_inline(record, list->is_inline && r->has_gnu89_inline);
    suif_c_specifiers_set_is_noreturn(record, list->is_noreturn);
    suif_c_specifiers_set_is_old_style(record, is_old_style);
    pyg_azot_append_annotes(definition, record);
}

/* Enters the parameter in the function's scope, unless its table has it already. */
static void admit_parameter(cr_reader *r, cr_parameter *parameter)
{
    zot_object *symbol = cr_parameter_symbol(r, parameter);
    if (symbol && !suif_type_is_complete(pyg_symbol_type(symbol)))
        cr_refuse_incomplete(r, symbol);
    if (symbol && !zot_owner(symbol))
        pyg_enter(r->scope->table, symbol);
    if (symbol)
        cr_attach_attributes(r, symbol, parameter->attributes);
    cr_name *name = parameter->name;
    if (name)
        cr_bind(r, r->scope, name, &name->ordinary, symbol)->is_register = parameter->is_register;
}

/* The function's table. If its type owns symbols for the parameters, it starts as a copy. */
static zot_object *function_table(cr_reader *r, const cr_scope *prototype)
{
    if (!prototype->table)
        return cr_made(r, pyg_new_table(r->context));
    sty_map copies = {0};
    zot_object *table = cr_made(r, zot_clone(prototype->table, &copies));
    for (cr_parameter *each = prototype->parameters; each; each = each->next)
        if (each->symbol)
            each->symbol = sty_map_get(&copies, each->symbol);
    sty_map_release(&copies);
    return table;
}

/* Brings back into view what the list of parameters declared. */
static void reopen_prototype(cr_reader *r, const cr_derivation *step)
{
    for (const cr_binding *each = step->prototype->bindings; each; each = each->next)
        if (!each->parameter)
            cr_bind(r, r->scope, each->name, each->slot, each->subject);
    r->scope->parameters = step->prototype->parameters;
    r->scope->function->is_old_style = step->is_old_style;
    for (cr_parameter *each = r->scope->parameters; each && !step->is_old_style; each = each->next)
        admit_parameter(r, each);
}

/* Only an old-style list of names can have declarations before the brace. */
static bool body_may_follow(const cr_reader *r, const cr_derivation *step)
{
    return *r->next_token == '{' || (step->is_old_style && step->prototype->parameters);
}

bool cr_begin_function(cr_reader *r, cr_specifiers *list, cr_declarator *declarator)
{
    cr_derivation *step = declarator->outermost;
    if (!step || step->kind != CR_FUNCTION_OF || !body_may_follow(r, step)) {
        cr_syntax_error(r, "';'", false);
        declarator->name->is_excused = true;
        return false;
    }
    step->is_defined = true;
    zot_object *type = cr_written_type(r, list, declarator);
    zot_object *symbol = type ? function_symbol(r, list, declarator, type) : NULL;
    cr_function *function = CR_NEW(r, cr_function);
    zot_object *table = function_table(r, step->prototype);
    cr_open_block(r);
    cr_scope *scope = function->scope = r->scope;
    scope->table = table;
    scope->function = function;
    scope->selection = NULL;
    scope->can_break = scope->can_continue = false;
    function->is_in_head = true;
    if (type)
        function->result =
            suif_type_result(type) ? suif_type_result(type) : r->types[SUIF_TYPE_VOID];
    reopen_prototype(r, step);
    if (!symbol)
        return true;
    zot_object *definition = pyg_new_procedure(r->context, symbol, table, scope->items);
    function->definition = cr_placed(r, definition, declarator->at);
    pyg_definition_set_is_system(definition, list->is_system);
    pyg_procedure_symbol_set_definition(symbol, definition);
    record_specifiers(r, definition, list, type, step->is_old_style);
    cr_attach_attributes(r, definition, list->attributes);
    cr_attach_attributes(r, definition, declarator->attributes);
    return true;
}

void cr_declare_old_parameter(cr_reader *r, const cr_specifiers *list,
                              const cr_declarator *declarator)
{
    cr_parameter *parameter = r->scope->parameters;
    while (parameter && parameter->name != declarator->name)
        parameter = parameter->next;
    if (!parameter || parameter->type) {
        cr_error(r, declarator->at, "'%s' is %s", declarator->name->text,
                 parameter ? "declared twice" : "not in the list of parameters");
        return;
    }
    parameter->at = declarator->at;
    cr_type_parameter(r, parameter, list, declarator);
    admit_parameter(r, parameter);
}

void cr_place_body(cr_reader *r, sty_position at)
{
    if (!r->snippet)
        pyg_set_position(r->scope->items, at);
}

void cr_begin_function_body(cr_reader *r)
{
    cr_function *function = r->scope->function;
    function->is_in_head = false;
    for (cr_parameter *each = r->scope->parameters; each; each = each->next) {
        if (function->is_old_style && !each->type) {
            each->type = each->written = r->types[SUIF_TYPE_INT];
            admit_parameter(r, each);
        }
        if (function->definition && each->symbol)
            pyg_procedure_append_parameters(function->definition, each->symbol);
    }
    cr_comment_parameters(r);
}

zot_object *cr_end_function(cr_reader *r)
{
    cr_check_jumps(r, r->scope->function);
    zot_object *definition = cr_close_block(r)->function->definition;
    if (!definition || r->scope->kind == CR_FILE)
        return definition;
    return cr_placed(r, suif_c_new_nested_function(r->context, definition),
                     zot_position(definition));
}
