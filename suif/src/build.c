/* Builders: constructors that work out types and conversions. */
#include <pyg/rules.h>
#include <suif/build.h>
#include <suif/c_types.h>

static zot_object *enter_named(zot_object *table, zot_object *symbol, const char *name)
{
    return table && symbol && pyg_sto_set_name(symbol, name) ? pyg_enter(table, symbol) : NULL;
}

zot_object *suif_add_local(zot_object *where, const char *name, zot_object *type)
{
    return enter_named(pyg_table_at(where), pyg_new_variable(zot_context_of(where), type), name);
}

zot_object *suif_add_global(zot_object *file, const char *name, zot_object *type, bool is_external)
{
    zot_object *symbol = suif_add_local(is_external ? zot_owner(file) : file, name, type);
    if (!symbol)
        return NULL;
    zot_object *definition = pyg_new_variable_definition(zot_context_of(file), symbol);
    pyg_variable_set_definition(symbol, definition);
    pyg_definition_block_append_items(pyg_file_block_definitions(file), definition);
    return symbol;
}

zot_object *suif_add_declaration(zot_object *file_set, const char *name, zot_object *type)
{
    zot_object *table = pyg_file_set_externals(file_set);
    zot_object *known = pyg_lookup_in(table, name, &pyg_procedure_symbol_class);
    return known ? known
                 : enter_named(table, pyg_new_procedure_symbol(zot_context_of(table), type), name);
}

/* 0 unless the type is a prototype. */
static size_t parameter_count(const zot_object *bare)
{
    return suif_is_basic_procedure_type(bare) && suif_basic_procedure_type_arguments_known(bare)
               ? suif_basic_procedure_type_arguments_count(bare)
               : 0;
}

zot_object *suif_add_procedure(zot_object *file, const char *name, zot_object *type,
                               const char *const *parameter_names)
{
    zot_context *context = zot_context_of(file);
    zot_object *symbol = suif_add_declaration(zot_owner(file), name, type);
    if (!symbol ||
        !PYG_RULE(symbol, !pyg_procedure_symbol_definition(symbol), "is defined already"))
        return NULL;
    zot_object *table = pyg_new_table(context);
    zot_object *procedure =
        pyg_new_procedure(context, symbol, table, pyg_new_statement_list(context));
    pyg_procedure_symbol_set_definition(symbol, procedure);
    pyg_definition_block_append_items(pyg_file_block_definitions(file), procedure);
    type = suif_bare_type(type);
    for (size_t i = 0; i < parameter_count(type); i++) {
        zot_object *parameter =
            pyg_new_parameter(context, suif_basic_procedure_type_arguments_at(type, i));
        pyg_procedure_append_parameters(procedure,
                                        enter_named(table, parameter, parameter_names[i]));
    }
    return procedure;
}

zot_object *suif_make_integer(zot_object *type, int64_t value)
{
    zot_context *context = zot_context_of(type);
    zot_object *constant = suif_new_constant(context, suif_unqualified(type));
    suif_constant_set_value(constant, sty_int_from_i64(zot_lexicon(context), value));
    return constant;
}

zot_object *suif_make_real(zot_object *type, const char *text)
{
    zot_object *constant = suif_new_constant(zot_context_of(type), suif_unqualified(type));
    suif_constant_set_text(constant, text);
    return constant;
}

zot_object *suif_make_read(zot_object *variable)
{
    return variable ? suif_new_load_variable(zot_context_of(variable),
                                             suif_unqualified(pyg_symbol_type(variable)), variable)
                    : NULL;
}

zot_object *suif_make_convert(zot_object *type, zot_object *operand)
{
    if (!operand || !type)
        return NULL;
    if (suif_same_type(suif_bare_type(type), suif_bare_type(pyg_instruction_type(operand))))
        return operand;
    return suif_new_convert(zot_context_of(type), suif_unqualified(type), operand);
}

static bool is_comparison(unsigned id)
{
    return id == SUIF_EQUAL || id == SUIF_NOT_EQUAL || id == SUIF_LESS || id == SUIF_LESS_EQUAL ||
           id == SUIF_GREATER || id == SUIF_GREATER_EQUAL;
}

/* Converts the operands, and returns the type of the result or NULL. */
static zot_object *balance(zot_object *file_set, unsigned id, zot_object **left, zot_object **right)
{
    zot_object *a = suif_c_promote_operand(file_set, *left);
    zot_object *b = suif_c_promote_operand(file_set, *right);
    zot_object *truth = suif_c_type(file_set, SUIF_TYPE_INT);
    bool a_points = suif_is_pointer_type(suif_bare_type(a));
    bool b_points = suif_is_pointer_type(suif_bare_type(b));
    if (id == SUIF_LOGICAL_AND || id == SUIF_LOGICAL_OR)
        return truth;
    zot_object *common = b_points && !a_points ? b : a;
    if ((a_points || b_points) && !is_comparison(id))
        return a_points && b_points ? suif_c_type(file_set, SUIF_TYPE_PTRDIFF) : common;
    bool is_shift = id == SUIF_LEFT_SHIFT || id == SUIF_RIGHT_SHIFT;
    if (!a_points && !b_points && !is_shift && !(common = suif_c_common_type(file_set, a, b)))
        return NULL;
    *left = suif_make_convert(common, *left);
    *right = suif_make_convert(is_shift ? b : common, *right);
    return is_comparison(id) ? truth : common;
}

zot_object *suif_make_binary(zot_object *file_set, const zot_class *cls, zot_object *left,
                             zot_object *right)
{
    zot_object *binary = left && right ? zot_new(zot_context_of(file_set), cls) : NULL;
    if (!binary)
        return NULL;
    if (PYG_RULE(binary, suif_is_binary(binary), "is not a binary operation")) {
        zot_object *type = balance(file_set, zot_id(binary), &left, &right);
        if (PYG_RULE(binary, type, "has operands with no common type") &&
            pyg_instruction_set_type(binary, type) && suif_binary_set_left(binary, left) &&
            suif_binary_set_right(binary, right))
            return binary;
    }
    zot_discard(binary);
    return NULL;
}

static zot_object *promote_argument(zot_object *file_set, zot_object *argument)
{
    zot_object *type = suif_c_promote_operand(file_set, argument);
    if (suif_same_type(type, suif_c_type(file_set, SUIF_TYPE_FLOAT)))
        type = suif_c_type(file_set, SUIF_TYPE_DOUBLE);
    return suif_make_convert(type, argument);
}

zot_object *suif_make_call(zot_object *file_set, zot_object *procedure_symbol,
                           zot_object *const *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!arguments[i])
            return NULL;
    if (!procedure_symbol)
        return NULL;
    zot_context *context = zot_context_of(file_set);
    zot_object *type = pyg_symbol_type(procedure_symbol), *bare = suif_bare_type(type);
    zot_object *result = suif_unqualified(suif_type_result(type));
    zot_object *call = suif_new_call(
        context, result ? result : suif_c_type(file_set, SUIF_TYPE_VOID),
        suif_new_load_address(context, suif_pointer_to(file_set, type), procedure_symbol));
    for (size_t i = 0; i < count; i++)
        suif_call_append_arguments(
            call,
            i < parameter_count(bare)
                ? suif_make_convert(suif_basic_procedure_type_arguments_at(bare, i), arguments[i])
                : promote_argument(file_set, arguments[i]));
    return call;
}

zot_object *suif_make_eval(zot_object *instruction)
{
    zot_object *eval = instruction ? suif_new_eval(zot_context_of(instruction)) : NULL;
    return eval && suif_eval_append_instructions(eval, instruction) ? eval : NULL;
}

zot_object *suif_make_assign(zot_object *variable, zot_object *value)
{
    value = variable ? suif_make_convert(pyg_symbol_type(variable), value) : NULL;
    return value && pyg_instruction_append_destinations(value, variable) ? suif_make_eval(value)
                                                                         : NULL;
}

zot_object *suif_make_return(const zot_object *procedure, zot_object *value)
{
    zot_object *type = suif_type_result(pyg_symbol_type(pyg_definition_symbol(procedure)));
    if (type && !(value = suif_make_convert(type, value)))
        return NULL;
    zot_object *instruction = suif_new_return(zot_context_of(procedure), NULL);
    if (value)
        suif_return_append_values(instruction, value);
    return suif_make_eval(instruction);
}

static zot_object *as_body(zot_object *code)
{
    if (!pyg_is_statement(code))
        return code;
    zot_object *list = pyg_new_statement_list(zot_context_of(code));
    pyg_statement_list_append_statements(list, code);
    return list;
}

zot_object *suif_make_if(zot_object *condition, zot_object *then_part, zot_object *else_part)
{
    if (!condition || !then_part)
        return NULL;
    zot_object *statement = suif_new_if(zot_context_of(condition), condition, as_body(then_part));
    return statement && suif_if_set_else_part(statement, as_body(else_part)) ? statement : NULL;
}

zot_object *suif_make_while(zot_object *condition, zot_object *body)
{
    return condition && body ? suif_new_while(zot_context_of(body), as_body(body), condition)
                             : NULL;
}

zot_object *suif_make_for(zot_object *index, zot_object *lower, zot_object *upper, zot_object *body)
{
    if (!index || !lower || !upper || !body)
        return NULL;
    zot_object *type = pyg_symbol_type(index);
    return suif_new_for(zot_context_of(index), as_body(body), index, suif_make_convert(type, lower),
                        suif_make_convert(type, upper), suif_make_integer(type, 1));
}
