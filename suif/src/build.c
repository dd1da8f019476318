/* Builders: constructors that work out types and conversions. */
#include <pyg/rules.h>
#include <suif/build.h>
#include <suif/c_types.h>
#include <suif/fortran.h>
#include <suif/shapes.h>

static bool is_fortran_file(const zot_object *file)
{
    return strcmp(pyg_file_block_language(file), "fortran") == 0;
}

/* What is in no file is Fortran's if every file is. */
static bool is_fortran(const zot_object *where)
{
    while (zot_owner(where) && !pyg_is_file_block(where))
        where = zot_owner(where);
    if (!pyg_is_file_set(where))
        return pyg_is_file_block(where) && is_fortran_file(where);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(where))
        if (!is_fortran_file(file))
            return false;
    return pyg_file_set_files(where);
}

/* Blocks may nest very deeply, so a variable of one goes by its type's file. */
static bool is_fortran_variable(const zot_object *variable)
{
    const zot_object *table = zot_owner(variable);
    bool is_in_block = table && suif_is_scope(zot_owner(table));
    return is_fortran(is_in_block ? pyg_symbol_type(variable) : variable);
}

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
    if (!PYG_RULE(file, !is_fortran(file), "is in Fortran, which has no variables outside units"))
        return NULL;
    zot_object *symbol = suif_add_local(is_external ? zot_owner(file) : file, name, type);
    if (!symbol)
        return NULL;
    zot_object *definition = pyg_new_variable_definition(zot_context_of(file), symbol);
    pyg_variable_set_definition(symbol, definition);
    pyg_definition_block_append_items(pyg_file_block_definitions(file), definition);
    return symbol;
}

static zot_object *declare(const zot_object *where, const char *name, zot_object *type)
{
    zot_context *context = zot_context_of(where);
    zot_object *table = pyg_file_set_externals(zot_root(where));
    zot_object *known = pyg_lookup_in(table, name, &pyg_procedure_symbol_class);
    if (known)
        return known;
    return enter_named(table,
                       is_fortran(where) ? suif_f_new_external(context, type)
                                         : pyg_new_procedure_symbol(context, type),
                       name);
}

zot_object *suif_add_declaration(zot_object *file_set, const char *name, zot_object *type)
{
    return declare(file_set, name, type);
}

/* 0 unless the type is a prototype. */
static size_t parameter_count(const zot_object *bare)
{
    return suif_is_basic_procedure_type(bare) && suif_basic_procedure_type_arguments_known(bare)
               ? suif_basic_procedure_type_arguments_count(bare)
               : 0;
}

static void add_unit(zot_object *procedure, const char *name, zot_object *result)
{
    zot_object *unit =
        suif_f_new_unit(zot_context_of(procedure),
                        result ? SUIF_F_UNIT_KIND_FUNCTION : SUIF_F_UNIT_KIND_SUBROUTINE);
    if (result)
        suif_f_unit_set_result(unit, suif_add_local(procedure, name, result));
    pyg_azot_append_annotes(pyg_procedure_body(procedure), unit);
}

zot_object *suif_add_procedure(zot_object *file, const char *name, zot_object *type,
                               const char *const *parameter_names)
{
    zot_context *context = zot_context_of(file);
    zot_object *symbol = declare(file, name, type);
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
        zot_object *parameter = (is_fortran(file) ? suif_f_new_dummy : pyg_new_parameter)(
            context, suif_basic_procedure_type_arguments_at(type, i));
        pyg_procedure_append_parameters(procedure,
                                        enter_named(table, parameter, parameter_names[i]));
    }
    if (is_fortran(file))
        add_unit(procedure, name, suif_type_result(type));
    return procedure;
}

zot_object *suif_add_program(zot_object *file, const char *name)
{
    if (!PYG_RULE(file, is_fortran(file), "is not in Fortran, where a main program is a unit"))
        return NULL;
    zot_object *program = suif_add_procedure(
        file, name, suif_procedure_of(zot_owner(file), NULL, NULL, 0, false), NULL);
    if (program)
        suif_f_unit_set_kind(suif_f_unit_of(program), SUIF_F_UNIT_KIND_PROGRAM);
    return program;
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

/* Converts the operands, and returns the type of the result or NULL. */
static zot_object *balance(zot_object *file_set, unsigned id, zot_object **left, zot_object **right)
{
    zot_object *a = suif_c_promote_operand(file_set, *left);
    zot_object *b = suif_c_promote_operand(file_set, *right);
    zot_object *truth = is_fortran(file_set) ? suif_f_type(file_set, SUIF_F_LOGICAL, 0)
                                             : suif_c_type(file_set, SUIF_TYPE_INT);
    bool a_points = suif_is_pointer_type(suif_bare_type(a));
    bool b_points = suif_is_pointer_type(suif_bare_type(b));
    if (id == SUIF_LOGICAL_AND || id == SUIF_LOGICAL_OR)
        return truth;
    zot_object *common = b_points && !a_points ? b : a;
    if ((a_points || b_points) && !suif_is_comparison(id))
        return a_points && b_points ? suif_c_type(file_set, SUIF_TYPE_PTRDIFF) : common;
    bool is_shift = id == SUIF_LEFT_SHIFT || id == SUIF_RIGHT_SHIFT;
    if (!a_points && !b_points && !is_shift && !(common = suif_c_common_type(file_set, a, b)))
        return NULL;
    *left = suif_make_convert(common, *left);
    *right = suif_make_convert(is_shift ? b : common, *right);
    return suif_is_comparison(id) ? truth : common;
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
    bool by_reference = suif_f_is_external(procedure_symbol) || is_fortran(procedure_symbol);
    zot_object *call = (by_reference ? suif_f_new_call : suif_new_call)(
        context, result ? result : suif_c_type(file_set, SUIF_TYPE_VOID),
        suif_new_load_address(context, suif_pointer_to(file_set, type), procedure_symbol));
    for (size_t i = 0; i < count; i++)
        suif_call_append_arguments(
            call,
            i < parameter_count(bare)
                ? suif_make_convert(suif_basic_procedure_type_arguments_at(bare, i), arguments[i])
            : by_reference ? arguments[i]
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
    if (variable && value && is_fortran_variable(variable)) {
        zot_object *type = pyg_symbol_type(variable);
        if (suif_f_rank_of(type) == 0 && suif_f_category_of(type) <= SUIF_F_LOGICAL)
            value = suif_make_convert(type, value);
        return suif_make_eval(suif_f_new_assign(zot_context_of(variable),
                                                suif_c_type(zot_root(variable), SUIF_TYPE_VOID),
                                                suif_make_read(variable), value));
    }
    value = variable ? suif_make_convert(pyg_symbol_type(variable), value) : NULL;
    return value && pyg_instruction_append_destinations(value, variable) ? suif_make_eval(value)
                                                                         : NULL;
}

/* A Fortran function returns what its result variable holds. */
static zot_object *return_through(zot_object *result, zot_object *value)
{
    zot_context *context = zot_context_of(result);
    zot_object *assignment = suif_make_assign(result, value);
    if (!assignment)
        return NULL;
    zot_object *list = pyg_new_statement_list(context);
    pyg_statement_list_append_statements(list, assignment);
    pyg_statement_list_append_statements(list, suif_make_eval(suif_new_return(context, NULL)));
    return suif_new_scope(context, pyg_new_table(context), list);
}

zot_object *suif_make_return(const zot_object *procedure, zot_object *value)
{
    const zot_object *unit = suif_f_unit_of(procedure);
    if (unit && suif_f_unit_result(unit))
        return return_through(suif_f_unit_result(unit), value);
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

/* A DO includes its limit. */
static zot_object *make_do(zot_object *index, zot_object *lower, zot_object *end, zot_object *body)
{
    zot_context *context = zot_context_of(index);
    zot_object *type = suif_unqualified(pyg_symbol_type(index)), *last = end;
    bool is_plain = zot_class_of(end) == &suif_constant_class;
    int64_t value = is_plain ? sty_int_to_i64(suif_constant_value(end)) : 0;
    if (value > 0 && value < INT64_MAX)
        suif_constant_set_value(end, sty_int_from_i64(zot_lexicon(context), value - 1));
    else
        last = suif_new_subtract(context, type, end, suif_make_integer(type, 1));
    zot_object *loop = suif_f_new_do(context, body, index, lower, last, suif_make_integer(type, 1));
    return loop && suif_for_set_comparison(loop, SUIF_FOR_COMPARISON_LESS_EQUAL) ? loop : NULL;
}

zot_object *suif_make_for(zot_object *index, zot_object *lower, zot_object *upper, zot_object *body)
{
    if (!index || !lower || !upper || !body)
        return NULL;
    zot_object *type = pyg_symbol_type(index);
    if (is_fortran_variable(index))
        return make_do(index, suif_make_convert(type, lower), suif_make_convert(type, upper),
                       as_body(body));
    return suif_new_for(zot_context_of(index), as_body(body), index, suif_make_convert(type, lower),
                        suif_make_convert(type, upper), suif_make_integer(type, 1));
}
