/* Parameter lists and procedure definitions. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

/* The array or function that was written, if it still becomes the parameter's type. */
static const zot_object *written_type(const zot_object *parameter)
{
    const zot_object *type = pyg_symbol_type(parameter);
    const zot_object *written =
        suif_c_is_parameter(parameter) ? suif_c_parameter_written(parameter) : NULL;
    if (!written || !suif_is_pointer_type(suif_bare_type(type)))
        return type;
    const zot_object *target =
        suif_is_array_type(suif_bare_type(written)) ? suif_type_element(written) : written;
    return cp_same_value_type(target, suif_type_element(type)) ? written : type;
}

static void print_parameter(cp_printer *p, const zot_object *parameter)
{
    if (zot_id(parameter) != PYG_PARAMETER)
        cp_refuse_class(p, parameter);
    if (p->in_prototype)
        cp_defer_comments(p, parameter);
    else
        cp_mark(p, parameter);
    if (suif_c_is_parameter(parameter) && suif_c_parameter_is_register(parameter))
        cp_word(p, "register");
    const zot_object *type = pyg_symbol_type(parameter);
    if (cp_is_array(type) || cp_is_decided(p, CP_WRITABLE, parameter))
        type = cp_passed_type(p, cp_writable_type(p, type));
    else
        type = written_type(parameter);
    cp_print_typed(p, type, cp_entity_of(p, parameter)->name);
    cp_print_attributes(p, parameter);
    cp_declare(p, parameter, pyg_symbol_type(parameter));
}

/* Of the parameters in a table, those that the sizes of earlier ones may name. */
static void print_forward_declarations(cp_printer *p, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, table ? pyg_table_symbols(table) : NULL) {
        if (!suif_c_is_parameter(symbol) || !suif_c_parameter_is_forward(symbol))
            continue;
        cp_print_typed(p, written_type(symbol), cp_entity_of(p, symbol)->name);
        cp_declare(p, symbol, pyg_symbol_type(symbol));
        cp_put(p, "; ");
    }
}

static void print_parameter_type(cp_printer *p, const zot_object *function, size_t index)
{
    const zot_object *type =
        cp_passed_type(p, suif_basic_procedure_type_arguments_at(function, index));
    const char *name = "";
    if (suif_c_is_function_type(function)) {
        if (index < suif_c_function_type_written_count(function))
            type = suif_c_function_type_written_at(function, index);
        if (index < suif_c_function_type_names_count(function) &&
            !cp_entity_of(p, function)->is_nameless)
            name = suif_c_function_type_names_at(function, index);
    }
    bool is_named = *name && cp_is_usable_name(p, name);
    cp_print_typed(p, type, is_named ? name : "");
    if (is_named)
        cp_bind_parameter_name(p, function, name);
}

/* Only an `overloadable` function is written so; a procedure of another language is left open. */
static bool is_overload_fallback(const zot_object *function)
{
    return suif_c_is_function_type(function) && suif_basic_procedure_type_arguments_known(function);
}

static void close_list(cp_printer *p, const zot_object *function, size_t count)
{
    if (suif_basic_procedure_type_has_varargs(function))
        cp_put(p, count > 0 ? ", ...)" : is_overload_fallback(function) ? "...)" : ")");
    else
        cp_put(p,
               count == 0 && suif_basic_procedure_type_arguments_known(function) ? "void)" : ")");
}

static const zot_object *next_parameter(const zot_object *symbol)
{
    while (symbol && !pyg_is_parameter(symbol))
        symbol = zot_next(symbol);
    return symbol;
}

void cp_print_prototype(cp_printer *p, const zot_object *function)
{
    const zot_object *table =
        suif_c_is_function_type(function) ? suif_c_function_type_scope(function) : NULL;
    const zot_object *symbol = table ? next_parameter(pyg_table_symbols(table)) : NULL;
    size_t count = suif_basic_procedure_type_arguments_known(function)
                       ? suif_basic_procedure_type_arguments_count(function)
                       : 0;
    bool was_in_prototype = p->in_prototype;
    p->in_prototype = true;
    cp_open_scope(p, table);
    cp_char(p, '(');
    print_forward_declarations(p, table);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            cp_put(p, ", ");
        if (symbol) {
            print_parameter(p, symbol);
            symbol = next_parameter(zot_next(symbol));
        } else {
            print_parameter_type(p, function, i);
        }
    }
    close_list(p, function, count);
    cp_close_scope(p);
    p->in_prototype = was_in_prototype;
}

static bool has_commented_parameters(const zot_object *definition)
{
    for (size_t i = 0; i < pyg_procedure_parameters_count(definition); i++)
        if (cp_has_remarks(pyg_procedure_parameters_at(definition, i)))
            return true;
    return false;
}

/* Where parameters have comments, each starts a line. */
static void break_before_parameter(cp_printer *p, const zot_object *definition, size_t index)
{
    const zot_object *parameter = pyg_procedure_parameters_at(definition, index);
    if (index > 0) {
        cp_char(p, ',');
        cp_finish_line(p, pyg_procedure_parameters_at(definition, index - 1));
    } else if (cp_remarks_of(parameter) & CP_BEFORE) {
        cp_end_line(p);
    } else {
        return;
    }
    p->indent += 2;
    cp_print_leading(p, parameter);
    cp_start_line(p);
    p->indent -= 2;
}

static void print_parameters(cp_printer *p, const zot_object *definition,
                             const zot_object *function, bool is_old_style)
{
    size_t count = pyg_procedure_parameters_count(definition);
    bool breaks = !is_old_style && has_commented_parameters(definition);
    cp_char(p, '(');
    if (count > 0)
        print_forward_declarations(p, zot_owner(pyg_procedure_parameters_at(definition, 0)));
    for (size_t i = 0; i < count; i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(definition, i);
        if (breaks)
            break_before_parameter(p, definition, i);
        else if (i > 0)
            cp_put(p, ", ");
        if (is_old_style) {
            cp_put(p, cp_entity_of(p, parameter)->name);
        } else {
            cp_need_complete(p, cp_passed_type(p, pyg_symbol_type(parameter)));
            print_parameter(p, parameter);
        }
    }
    if (is_old_style)
        cp_char(p, ')');
    else
        close_list(p, function, count);
}

/* Those with variable sizes come last, as they may name the others. */
static void print_old_style_declarations(cp_printer *p, const zot_object *definition)
{
    p->indent++;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < pyg_procedure_parameters_count(definition); i++) {
            const zot_object *parameter = pyg_procedure_parameters_at(definition, i);
            if (suif_type_is_variably_modified(written_type(parameter)) != (round == 1))
                continue;
            cp_need_complete(p, pyg_symbol_type(parameter));
            cp_print_leading(p, parameter);
            cp_start_line(p);
            print_parameter(p, parameter);
            cp_char(p, ';');
            cp_finish_line(p, parameter);
        }
    }
    p->indent--;
}

static void print_specifiers(cp_printer *p, const zot_object *definition,
                             const zot_object *specifiers)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    cp_entity *entity = cp_entity_of(p, symbol);
    suif_c_specifiers_storage_kind written =
        specifiers ? suif_c_specifiers_storage(specifiers) : SUIF_C_SPECIFIERS_STORAGE_STATIC;
    if (!cp_has_linkage(symbol)) {
        if (written == SUIF_C_SPECIFIERS_STORAGE_AUTO)
            cp_word(p, "auto");
    } else if (!entity->is_external &&
               (written == SUIF_C_SPECIFIERS_STORAGE_STATIC || !cp_visible(p, entity))) {
        cp_word(p, "static");
    } else if (written == SUIF_C_SPECIFIERS_STORAGE_EXTERN) {
        cp_word(p, "extern");
    }
    if (specifiers)
        cp_print_function_specifiers(p, suif_c_specifiers_is_inline(specifiers),
                                     suif_c_specifiers_is_noreturn(specifiers));
    cp_print_attributes(p, definition);
}

static const zot_object *function_type(const zot_object *symbol, const zot_object *specifiers)
{
    const zot_object *own = pyg_symbol_type(symbol);
    const zot_object *written = specifiers ? suif_c_specifiers_type(specifiers) : NULL;
    bool agrees = written && own && suif_is_basic_procedure_type(suif_bare_type(written)) &&
                  cp_same_value_type(suif_type_result(written), suif_type_result(own));
    return suif_bare_type(agrees ? written : own);
}

static void print_body(cp_printer *p, const zot_object *definition)
{
    bool was_in_supply = p->in_supply;
    p->in_supply = false;
    cp_exits outer = cp_swap_exits(p, NULL, NULL);
    if (!p->scope->parent->function) {
        p->unsurveyed = p->excerpt_limit ? NULL : definition;
        p->has_c_jumps = false;
        if (!p->excerpt_limit)
            cp_survey_order(p, definition);
        sty_map_remove(&p->counters, sty_intern(p->lexicon, "node_"));
    }
    /* On a line of its own, the brace would often need a directive. */
    if (p->plan->marks_lines && p->out->size == p->code_end) {
        p->out->size--;
        cp_put(p, " {");
        cp_end_line(p);
    } else {
        cp_line(p, "{");
    }
    p->scope->indent = ++p->indent;
    if (!p->excerpt_limit && pyg_procedure_definitions(definition))
        cp_print_shared_labels(p, definition);
    cp_print_contents(p, pyg_procedure_body(definition));
    cp_print_closing(p, definition);
    p->indent--;
    cp_mark(p, pyg_procedure_body(definition));
    cp_start_line(p);
    cp_char(p, '}');
    p->in_supply = was_in_supply;
    p->exits = outer;
}

const zot_object *cp_current_procedure(const cp_printer *p)
{
    const cp_scope *scope = p->scope->function;
    return scope ? pyg_definition_symbol(zot_owner(scope->table)) : NULL;
}

/* Under other options, a function that a header declares may be a macro too. */
static void print_name(cp_printer *p, const zot_object *symbol)
{
    const cp_entity *entity = cp_entity_of(p, symbol);
    if (entity->is_in_header && entity->was_declared &&
        pyg_sto_origin(symbol) == PYG_STO_ORIGIN_SYSTEM) {
        cp_word(p, "(");
        sty_print(p->out, "%s)", entity->name);
    } else {
        cp_word(p, entity->name);
    }
}

void cp_print_procedure(cp_printer *p, const zot_object *definition)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    const zot_object *specifiers = pyg_find_annote(definition, &suif_c_specifiers_class);
    const zot_object *function = function_type(symbol, specifiers);
    if (zot_id(definition) != PYG_PROCEDURE || !function ||
        zot_id(function) != SUIF_BASIC_PROCEDURE_TYPE) {
        cp_refuse_class(p, function && zot_id(definition) == PYG_PROCEDURE ? function : definition);
        return;
    }
    bool is_old_style = specifiers && suif_c_specifiers_is_old_style(specifiers);
    size_t count = pyg_procedure_parameters_count(definition);
    const zot_object *result = cp_result_of(p, function);
    cp_print_leading(p, definition);
    cp_start_line(p);
    print_specifiers(p, definition, specifiers);
    cp_print_base(p, cp_base_of(p, result), CP_MENTION);
    cp_need_complete(p, result);
    cp_declarator_prefix(p, result, true);
    print_name(p, symbol);
    cp_declare(p, symbol, is_old_style ? NULL : function);

    cp_scope *scope = cp_open_scope(p, pyg_procedure_symbols(definition));
    scope->function = scope;
    print_parameters(p, definition, function, is_old_style);
    cp_declarator_suffix(p, result, true);
    cp_end_line(p);
    if (is_old_style)
        print_old_style_declarations(p, definition);
    else if (count > 0)
        cp_print_trailing(p, pyg_procedure_parameters_at(definition, count - 1));
    cp_fence_body(p, definition, true);
    print_body(p, definition);
    cp_fence_body(p, definition, false);
    cp_close_scope(p);
    cp_finish_line(p, definition);
}
