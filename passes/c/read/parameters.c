/* Lists of parameters, and the function types that they make. Most prototypes need no symbols, so
 * a parameter gets one only when an expression names it or its function is defined. */
#include "comments.h"
#include "declarations.h"
#include "expressions.h"

#include <zot/walk.h>

static cr_parameter *list_parameter(cr_scope *scope, cr_parameter *parameter)
{
    parameter->next = NULL;
    *(scope->last_parameter ? &scope->last_parameter->next : &scope->parameters) = parameter;
    return scope->last_parameter = parameter;
}

static cr_parameter *new_parameter(cr_reader *r, cr_name *name, sty_position at)
{
    cr_parameter *parameter = CR_NEW(r, cr_parameter);
    parameter->name = name;
    parameter->at = at;
    parameter->list_start = r->scope->start;
    return list_parameter(r->scope, parameter);
}

static void bind_parameter(cr_reader *r, cr_parameter *parameter)
{
    cr_name *name = parameter->name;
    if (cr_bound_here(r, name->ordinary))
        cr_error(r, parameter->at, "'%s' is the name of two parameters", name->text);
    cr_bind(r, r->scope, name, &name->ordinary, NULL)->parameter = parameter;
}

static zot_object *adjusted(cr_reader *r, zot_object *type, const cr_declarator *declarator)
{
    unsigned category = cr_category_of(type);
    if (category == CR_IS_FUNCTION)
        return suif_pointer_to(r->file_set, type);
    if (category != CR_IS_ARRAY)
        return type;
    type = suif_pointer_to(r->file_set, cr_element_type(r, type));
    const cr_derivation *step = declarator ? declarator->outermost : NULL;
    return step && step->qualifiers ? cr_qualify(r, type, step->qualifiers->qualifiers, step->at)
                                    : type;
}

/* A copy of the list, so that the specifiers of `int a, b;` can lead two parameters' lists. */
static cr_attribute *joined_copy(cr_reader *r, const cr_attribute *first, cr_attribute *second)
{
    if (!first)
        return second;
    cr_attribute *copy = CR_NEW(r, cr_attribute);
    *copy = *first;
    copy->next = joined_copy(r, first->next, second);
    return copy;
}

void cr_type_parameter(cr_reader *r, cr_parameter *parameter, const cr_specifiers *list,
                       const cr_declarator *declarator)
{
    parameter->is_register = list->storage == SUIF_C_DECLARATION_STORAGE_REGISTER;
    if ((list->storage && !parameter->is_register) || list->is_thread_local || list->is_auto_type)
        cr_error(r, list->at, "a parameter can have no storage class but 'register'");
    zot_object *type = cr_declared_type(r, cr_written_type(r, list, declarator), list, declarator);
    parameter->written = type;
    parameter->end = cr_progress(r);
    parameter->type = type ? adjusted(r, type, declarator) : NULL;
    /* An array has no way to say `_Atomic`, so it is kept as the pointer that it stands for. */
    if (type && (suif_qualifiers(parameter->type) & SUIF_ATOMIC))
        parameter->written = parameter->type;
    parameter->attributes =
        joined_copy(r, list->attributes, declarator ? declarator->attributes : NULL);
}

void cr_forward_parameters(cr_reader *r)
{
    for (cr_parameter *each = r->scope->parameters; each; each = each->next) {
        each->is_forward = each->is_awaited = true;
        if (each->symbol)
            cr_error(r, each->at, "one forward declaration that uses another is not supported");
    }
    r->scope->parameters = r->scope->last_parameter = NULL;
}

static void meet_forward(cr_reader *r, cr_parameter *parameter, const cr_specifiers *list,
                         const cr_declarator *declarator)
{
    const zot_object *announced = parameter->type;
    cr_type_parameter(r, list_parameter(r->scope, parameter), list, declarator);
    parameter->is_awaited = false;
    if (announced && parameter->type && !suif_c_compatible(announced, parameter->type))
        cr_error(r, declarator->at, "'%s' has another type in its forward declaration",
                 parameter->name->text);
}

void cr_add_parameter(cr_reader *r, cr_specifiers *list, cr_declarator *declarator,
                      cr_attribute *leading)
{
    if (leading) {
        list->type = cr_apply_vector_size(r, list->type, leading);
        list->attributes = cr_join_attributes(leading, list->attributes);
    }
    cr_name *name = declarator ? declarator->name : NULL;
    const cr_binding *earlier = name ? cr_bound_here(r, name->ordinary) : NULL;
    if (earlier && earlier->parameter && earlier->parameter->is_awaited) {
        meet_forward(r, earlier->parameter, list, declarator);
        return;
    }
    cr_parameter *parameter = new_parameter(r, name, name ? declarator->at : list->at);
    cr_type_parameter(r, parameter, list, declarator);
    if (name)
        bind_parameter(r, parameter);
}

void cr_add_old_parameter(cr_reader *r, cr_name *name, sty_position at)
{
    bind_parameter(r, new_parameter(r, name, at));
}

zot_object *cr_parameter_symbol(cr_reader *r, cr_parameter *parameter)
{
    if (parameter->symbol || !parameter->type)
        return parameter->symbol;
    zot_object *symbol;
    if (parameter->written == parameter->type && !parameter->is_register &&
        !parameter->is_forward) {
        symbol = pyg_new_parameter(r->context, parameter->type);
    } else {
        symbol = suif_c_new_parameter(r->context, parameter->type);
        suif_c_parameter_set_is_register(symbol, parameter->is_register);
        suif_c_parameter_set_is_forward(symbol, parameter->is_forward);
        if (parameter->written != parameter->type)
            suif_c_parameter_set_written(symbol, parameter->written);
    }
    return parameter->symbol = cr_named(r, symbol, parameter->name, parameter->at);
}

/* Empties the list if it is `(void)`, and refuses any other void. */
static void settle_void(cr_reader *r, cr_scope *scope, bool has_varargs)
{
    for (cr_parameter *parameter = scope->parameters; parameter; parameter = parameter->next) {
        if (!parameter->type || cr_category_of(parameter->type) != CR_IS_VOID)
            continue;
        if (parameter == scope->parameters && !parameter->next && !parameter->name && !has_varargs)
            scope->parameters = NULL;
        else
            parameter->type = cr_error(r, parameter->at, "a parameter cannot be void");
    }
}

cr_derivation *cr_close_prototype(cr_reader *r, cr_parameter_form form, sty_position at)
{
    cr_derivation *step = CR_NEW(r, cr_derivation);
    step->kind = CR_FUNCTION_OF;
    step->at = at;
    step->has_varargs = form == CR_VARARGS;
    step->is_old_style = form == CR_OLD_STYLE;
    cr_scope *scope = step->prototype = cr_close_scope(r);
    settle_void(r, scope, step->has_varargs);
    for (const cr_binding *each = scope->bindings; each; each = each->next)
        if (each->parameter && each->parameter->is_awaited)
            cr_error(r, each->parameter->at, "'%s' has only a forward declaration",
                     each->name->text);
    for (cr_parameter *each = scope->table ? scope->parameters : NULL; each; each = each->next)
        if (cr_parameter_symbol(r, each))
            pyg_enter(scope->table, each->symbol);
    return step;
}

/* With no symbol to carry them, a parameter's attributes go on its written type. */
static zot_object *written_type(cr_reader *r, const cr_derivation *step,
                                const cr_parameter *parameter)
{
    if (step->is_defined)
        return parameter->written;
    zot_object *type = cr_wrap_type(r, parameter->written, parameter->attributes);
    if (zot_owner(type))
        return type;
    return step->prototype->table ? pyg_enter(step->prototype->table, type) : cr_keep_type(r, type);
}

static void add_arguments(cr_reader *r, zot_object *type, const cr_derivation *step)
{
    const cr_parameter *first = step->prototype->parameters;
    bool has_names = false, is_adjusted = false;
    for (const cr_parameter *each = first; each; each = each->next) {
        zot_object *argument = suif_unqualified(each->type);
        suif_basic_procedure_type_append_arguments(type, argument);
        has_names |= each->name != NULL;
        is_adjusted |= argument != each->written || (each->attributes && !step->is_defined);
    }
    for (const cr_parameter *each = first; each; each = each->next) {
        if (has_names)
            suif_c_function_type_append_names(type, each->name ? each->name->text : "");
        if (is_adjusted)
            suif_c_function_type_append_written(type, written_type(r, step, each));
    }
}

static bool check_function(cr_reader *r, const zot_object *result, const cr_derivation *step)
{
    if (cr_category_of(result) & (CR_IS_ARRAY | CR_IS_FUNCTION))
        return cr_error(r, step->at, "a function cannot return an array or a function");
    for (const cr_parameter *each = step->prototype->parameters; each; each = each->next)
        if (!each->type && !step->is_old_style)
            return false;
    return true;
}

static void count_local_part(void *count, zot_object *part)
{
    *(unsigned *)count += !pyg_is_global_table(zot_owner(part));
}

/* Interning cannot tell which of two tables is the inner one while neither has an owner. */
static bool has_local_parts(const cr_reader *r, const zot_object *type)
{
    unsigned count = 0;
    if (r->scope->function)
        zot_each_reference(type, count_local_part, &count);
    return count > 1;
}

zot_object *cr_function_type(cr_reader *r, zot_object *result, const cr_derivation *step)
{
    if (!check_function(r, result, step))
        return NULL;
    zot_object *type = suif_c_new_function_type(r->context);
    if (cr_category_of(result) != CR_IS_VOID)
        pyg_procedure_type_append_results(type, result);
    else if (result != r->types[SUIF_TYPE_VOID])
        suif_c_function_type_set_void_result(type, result);
    if (step->is_old_style)
        suif_basic_procedure_type_set_arguments_known(type, false);
    else
        add_arguments(r, type, step);
    if (step->has_varargs)
        suif_basic_procedure_type_set_has_varargs(type, true);
    if (!step->prototype->table && !has_local_parts(r, type))
        return suif_intern_type(r->file_set, type);
    suif_c_function_type_set_scope(type, step->prototype->table);
    return cr_keep_type(r, cr_named(r, type, NULL, step->at));
}
