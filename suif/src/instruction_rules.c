/* The types of the operands and results of Standard instructions. */
#include "rules.h"

static const char bad_operand[] = "has an operand of the wrong type";
static const char bad_result[] = "has no type, or the wrong one";

static bool verify_result(const zot_object *instruction, unsigned kinds)
{
    return PYG_RULE(instruction, rule_gives(instruction, kinds), bad_result);
}

static bool verify_operand(const zot_object *instruction, const zot_object *operand, unsigned kinds)
{
    return PYG_RULE(instruction, rule_gives(operand, kinds), bad_operand);
}

/* A vector may meet a scalar, and a complex value a real one. */
static bool matches(const zot_object *operand, const zot_object *type)
{
    return rule_gives_type(operand, type) || ((rule_kind(type) & (RULE_VECTOR | RULE_COMPLEX)) &&
                                              rule_gives(operand, RULE_INTEGER | RULE_REAL));
}

static bool verify_uniform(const zot_object *binary, unsigned kinds)
{
    const zot_object *type = pyg_instruction_type(binary);
    return verify_result(binary, kinds | RULE_VECTOR) &&
           PYG_RULE(binary,
                    matches(suif_binary_left(binary), type) &&
                        matches(suif_binary_right(binary), type),
                    bad_operand);
}

static bool verify_additive(const zot_object *binary)
{
    unsigned left = rule_kind(pyg_instruction_type(suif_binary_left(binary)));
    unsigned right = rule_kind(pyg_instruction_type(suif_binary_right(binary)));
    bool is_add = zot_id(binary) == SUIF_ADD;
    if (left != RULE_POINTER && right != RULE_POINTER)
        return verify_uniform(binary, RULE_NUMBER);
    if (left == right)
        return PYG_RULE(binary, !is_add, bad_operand) && verify_result(binary, RULE_INTEGER);
    return PYG_RULE(binary, (right & RULE_INTEGER) || (is_add && (left & RULE_INTEGER)),
                    bad_operand) &&
           verify_result(binary, RULE_POINTER);
}

static bool verify_shift(const zot_object *shift)
{
    return verify_result(shift, RULE_INTEGER | RULE_VECTOR) &&
           PYG_RULE(shift, matches(suif_binary_left(shift), pyg_instruction_type(shift)),
                    bad_operand) &&
           verify_operand(shift, suif_binary_right(shift), RULE_INTEGER | RULE_VECTOR);
}

static bool verify_comparison(const zot_object *binary, unsigned kinds)
{
    const zot_object *left = suif_binary_left(binary), *right = suif_binary_right(binary);
    return verify_result(binary, RULE_INTEGER | RULE_VECTOR) &&
           verify_operand(binary, left, kinds | RULE_VECTOR) &&
           PYG_RULE(binary,
                    matches(right, pyg_instruction_type(left)) ||
                        matches(left, pyg_instruction_type(right)),
                    "compares values of different types");
}

static bool verify_logical(const zot_object *test, const zot_object *left, const zot_object *right)
{
    return verify_result(test, RULE_INTEGER) && rule_condition(test, left) &&
           rule_condition(test, right);
}

static bool verify_same_type(const zot_object *instruction, const zot_object *operand,
                             unsigned kinds)
{
    return verify_result(instruction, kinds) &&
           PYG_RULE(instruction, rule_gives_type(operand, pyg_instruction_type(instruction)),
                    bad_operand);
}

/* Beyond scalars, GCC converts anything to void, a member to its union, and vectors by their bits.
 */
static bool verify_convert(const zot_object *convert)
{
    unsigned to = rule_kind(pyg_instruction_type(convert)), from = RULE_ANY;
    if (to == RULE_INTEGER)
        from = RULE_SCALAR | RULE_VECTOR;
    else if (to == RULE_REAL || to == RULE_COMPLEX)
        from = RULE_NUMBER;
    else if (to == RULE_POINTER)
        from = RULE_INTEGER | RULE_POINTER;
    return verify_result(convert, RULE_ANY & ~RULE_PROCEDURE) &&
           verify_operand(convert, suif_unary_operand(convert), from);
}

static bool verify_select(const zot_object *select, const zot_object *condition,
                          const zot_object *if_true, const zot_object *if_false)
{
    return verify_operand(select, condition, RULE_SCALAR | RULE_VECTOR) &&
           (rule_gives(select, RULE_VOID) || (verify_same_type(select, if_true, RULE_DATA) &&
                                              verify_same_type(select, if_false, RULE_DATA)));
}

static bool verify_load_variable(const zot_object *load)
{
    const zot_object *symbol = suif_load_variable_symbol(load);
    if (pyg_is_register(symbol))
        return verify_result(load, RULE_DATA);
    return PYG_RULE(load, pyg_is_variable(symbol) && !suif_is_field(symbol),
                    "needs a variable or a register") &&
           PYG_RULE(load, rule_gives_type(load, pyg_symbol_type(symbol)), bad_result);
}

static bool verify_load_address(const zot_object *load)
{
    const zot_object *symbol = suif_load_address_symbol(load);
    return PYG_RULE(load,
                    !pyg_is_register(symbol) && !suif_is_field(symbol) &&
                        !suif_is_enumerator(symbol),
                    "names a symbol that has no address") &&
           verify_result(load, RULE_POINTER);
}

static bool verify_access(const zot_object *access, const zot_object *address,
                          const zot_object *value)
{
    return verify_operand(access, address, RULE_POINTER) &&
           PYG_RULE(access, !rule_pointee(address) || rule_gives_type(value, rule_pointee(address)),
                    "has a value that its address does not point to");
}

static bool verify_field_access(const zot_object *access)
{
    return PYG_RULE(access,
                    rule_has_field(rule_pointee(suif_field_access_address(access)),
                                   suif_field_access_field(access)),
                    "needs the address of its field's group") &&
           verify_result(access, RULE_POINTER);
}

static bool verify_fields(const zot_object *instruction, const zot_object *group, unsigned fields)
{
    const zot_object *type = rule_bare(pyg_instruction_type(group));
    for (size_t i = 0; i < zot_count(instruction, fields); i++)
        if (!rule_has_field(type, zot_get(instruction, fields, i).object))
            return pyg_reject(instruction, "names a field of another group");
    return verify_result(instruction, RULE_DATA);
}

static bool verify_elements(const zot_object *instruction, const zot_object *array,
                            const zot_object *index)
{
    for (; index; index = zot_next(index))
        if (!rule_integer(instruction, index))
            return false;
    return verify_operand(instruction, array, RULE_ARRAY | RULE_VECTOR) &&
           verify_result(instruction, RULE_DATA);
}

static bool verify_parallel(const zot_object *object, unsigned first, unsigned second)
{
    return PYG_RULE(object, zot_count(object, first) == zot_count(object, second),
                    "has parallel lists of different lengths");
}

bool suif_verify_ranges(const zot_object *branch, unsigned lows, unsigned highs, unsigned targets)
{
    if (!verify_parallel(branch, lows, highs) || !verify_parallel(branch, lows, targets))
        return false;
    for (size_t i = 0; i < zot_count(branch, lows); i++)
        if (sty_int_compare(zot_get(branch, lows, i).integer, zot_get(branch, highs, i).integer) >
            0)
            return pyg_reject(branch, "has a range that ends before it starts");
    return true;
}

static bool verify_array_reference(const zot_object *reference)
{
    return PYG_RULE(reference,
                    rule_kind(rule_pointee(suif_array_reference_address(reference))) &
                        (RULE_ARRAY | RULE_VECTOR),
                    "needs the address of an array") &&
           rule_integer(reference, suif_array_reference_index(reference)) &&
           verify_result(reference, RULE_POINTER);
}

/* A transparent union takes any of its members. */
static bool is_passable(const zot_object *argument, const zot_object *parameter)
{
    return rule_gives_type(argument, parameter) ||
           (suif_is_group_type(rule_bare(parameter)) &&
            suif_group_type_is_union(rule_bare(parameter)) && rule_gives(argument, RULE_SCALAR));
}

static bool verify_call(const zot_object *call)
{
    const zot_object *type = rule_pointee(suif_call_callee(call));
    if (!pyg_is_procedure_type(type))
        return pyg_reject(call, "needs the address of a procedure");
    if (zot_id(type) != SUIF_BASIC_PROCEDURE_TYPE)
        return true;
    bool is_known = suif_basic_procedure_type_arguments_known(type);
    size_t wanted = is_known ? suif_basic_procedure_type_arguments_count(type) : 0, count = 0;
    for (const zot_object *given = suif_call_arguments(call); given;
         given = zot_next(given), count++)
        if (count < wanted
                ? !is_passable(given, suif_basic_procedure_type_arguments_at(type, count))
                : !rule_gives(given, RULE_DATA))
            return pyg_reject(call, "has an argument of the wrong type");
    if (count < wanted ||
        (count > wanted && is_known && !suif_basic_procedure_type_has_varargs(type)))
        return pyg_reject(call, "has the wrong number of arguments");
    size_t results = pyg_procedure_type_results_count(type);
    return PYG_RULE(call, pyg_instruction_destinations_count(call) <= results,
                    "has more destinations than results") &&
           PYG_RULE(call,
                    results ? rule_gives_type(call, pyg_procedure_type_results_at(type, 0))
                            : rule_gives(call, RULE_VOID),
                    bad_result);
}

static bool verify_phi(const zot_object *phi)
{
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi))
        if (!verify_same_type(phi, value, RULE_DATA))
            return false;
    return verify_result(phi, RULE_DATA) &&
           verify_parallel(phi, SUIF_PHI_VALUES_FIELD, SUIF_PHI_PREDECESSORS_FIELD);
}

static bool verify_binary(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_ADD:
    case SUIF_SUBTRACT: return verify_additive(it);
    case SUIF_MULTIPLY:
    case SUIF_DIVIDE: return verify_uniform(it, RULE_NUMBER);
    case SUIF_REMAINDER:
    case SUIF_MINIMUM:
    case SUIF_MAXIMUM: return verify_uniform(it, RULE_INTEGER | RULE_REAL);
    case SUIF_BITWISE_AND:
    case SUIF_BITWISE_OR:
    case SUIF_BITWISE_XOR: return verify_uniform(it, RULE_INTEGER);
    case SUIF_LEFT_SHIFT:
    case SUIF_RIGHT_SHIFT: return verify_shift(it);
    case SUIF_LOGICAL_AND:
    case SUIF_LOGICAL_OR: return verify_logical(it, suif_binary_left(it), suif_binary_right(it));
    case SUIF_EQUAL:
    case SUIF_NOT_EQUAL: return verify_comparison(it, RULE_SCALAR);
    case SUIF_LESS:
    case SUIF_LESS_EQUAL:
    case SUIF_GREATER:
    case SUIF_GREATER_EQUAL: return verify_comparison(it, RULE_SCALAR & ~RULE_COMPLEX);
    default: return true;
    }
}

static bool verify_unary(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    const zot_object *operand = suif_unary_operand(it);
    switch (zot_id(it)) {
    case SUIF_CONVERT: return verify_convert(it);
    case SUIF_C_PLUS:
    case SUIF_NEGATE: return verify_same_type(it, operand, RULE_NUMBER | RULE_VECTOR);
    case SUIF_BITWISE_NOT:
        return verify_same_type(it, operand, RULE_INTEGER | RULE_COMPLEX | RULE_VECTOR);
    case SUIF_LOGICAL_NOT: return verify_logical(it, operand, NULL);
    case SUIF_ABSOLUTE_VALUE:
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART:
        return verify_result(it, RULE_INTEGER | RULE_REAL) &&
               verify_operand(it, operand, RULE_NUMBER);
    case SUIF_REINTERPRET:
        return verify_result(it, RULE_DATA) && verify_operand(it, operand, RULE_DATA);
    default: return true;
    }
}

static bool verify_aggregate(const zot_object *it)
{
    switch (zot_id(it)) {
    case SUIF_SELECT_FIELDS:
        return verify_fields(it, suif_select_fields_group(it), SUIF_SELECT_FIELDS_FIELDS_FIELD);
    case SUIF_SET_FIELDS:
        return verify_fields(it, suif_set_fields_group(it), SUIF_SET_FIELDS_FIELDS_FIELD) &&
               verify_parallel(it, SUIF_SET_FIELDS_FIELDS_FIELD, SUIF_SET_FIELDS_VALUES_FIELD);
    case SUIF_EXTRACT_ELEMENTS:
        return verify_elements(it, suif_extract_elements_array(it),
                               suif_extract_elements_indices(it));
    default:
        return verify_elements(it, suif_set_elements_array(it), suif_set_elements_indices(it)) &&
               verify_parallel(it, SUIF_SET_ELEMENTS_INDICES_FIELD, SUIF_SET_ELEMENTS_VALUES_FIELD);
    }
}

static bool verify_instruction(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_CONSTANT:
        return verify_result(it, suif_constant_text(it) ? RULE_REAL | RULE_COMPLEX : RULE_DATA);
    case SUIF_LOAD_VARIABLE: return verify_load_variable(it);
    case SUIF_LOAD_ADDRESS: return verify_load_address(it);
    case SUIF_LOAD: return verify_access(it, suif_load_address(it), it);
    case SUIF_STORE: return verify_access(it, suif_store_address(it), suif_store_value(it));
    case SUIF_COPY: return verify_same_type(it, suif_copy_operand(it), RULE_DATA);
    case SUIF_CALL: return verify_call(it);
    case SUIF_SELECT:
        return verify_select(it, suif_select_condition(it), suif_select_if_true(it),
                             suif_select_if_false(it));
    case SUIF_SC_SELECT:
        return verify_select(it, suif_sc_select_condition(it), suif_sc_select_if_true(it),
                             suif_sc_select_if_false(it));
    case SUIF_SC_AND:
    case SUIF_SC_OR:
        return verify_logical(it, suif_short_circuit_left(it), suif_short_circuit_right(it));
    case SUIF_FIELD_ACCESS: return verify_field_access(it);
    case SUIF_ARRAY_REFERENCE: return verify_array_reference(it);
    case SUIF_SELECT_FIELDS:
    case SUIF_SET_FIELDS:
    case SUIF_EXTRACT_ELEMENTS:
    case SUIF_SET_ELEMENTS: return verify_aggregate(it);
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF:
    case SUIF_OFFSET_OF: return verify_result(it, RULE_INTEGER);
    case SUIF_VA_START:
    case SUIF_VA_END: return verify_operand(it, suif_va_list(it), RULE_POINTER);
    case SUIF_VA_ARG:
        return verify_operand(it, suif_va_list(it), RULE_POINTER) && verify_result(it, RULE_DATA);
    case SUIF_VA_COPY:
        return verify_operand(it, suif_va_list(it), RULE_POINTER) &&
               verify_operand(it, suif_va_copy_source(it), RULE_POINTER);
    case SUIF_JUMP_INDIRECT:
        return verify_operand(it, suif_jump_indirect_address(it), RULE_POINTER);
    case SUIF_BRANCH: return rule_condition(it, suif_branch_condition(it));
    case SUIF_MULTI_WAY_BRANCH:
        return rule_integer(it, suif_multi_way_branch_value(it)) &&
               suif_verify_ranges(it, SUIF_MULTI_WAY_BRANCH_LOWS_FIELD,
                                  SUIF_MULTI_WAY_BRANCH_HIGHS_FIELD,
                                  SUIF_MULTI_WAY_BRANCH_TARGETS_FIELD);
    case SUIF_PHI: return verify_phi(it);
    default: return true;
    }
}

void suif_add_instruction_rules(zot_context *context)
{
    static const zot_hooks binary = {.verify = verify_binary}, unary = {.verify = verify_unary};
    static const zot_hooks other = {.verify = verify_instruction};
    zot_add_hooks(context, &suif_binary_class, &binary);
    zot_add_hooks(context, &suif_unary_class, &unary);
    for (const zot_class *const *cls = suif_dialect.classes; *cls; cls++)
        if ((*cls)->parent == &pyg_instruction_class && *cls != &suif_binary_class &&
            *cls != &suif_unary_class)
            zot_add_hooks(context, *cls, &other);
}
