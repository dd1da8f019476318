/* Assignments as C writes them:
 *
 *     x = x * y;                                x *= y;
 *     a[i] = a[i] + 1;  a[i] = a[i] + 1;        a[i] += 2;
 *     p = p + 1;  p = p - 1;
 */
#include <suif/build.h>
#include <zot/clone.h>
#include <zot/walk.h>

#include "tidy_steps.h"

/* `target = target OPERATOR operand`. All are parts of the statement. */
typedef struct update {
    zot_object *target; /* the instruction that reads it; NULL if the statement is no update */
    zot_object *operation;
    bool is_step; /* it adds a constant to an integer or a pointer */
    int64_t amount;
} update;

static int operator_of(const zot_object *operation)
{
    switch (zot_id(operation)) {
    case SUIF_ADD: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_ADD;
    case SUIF_SUBTRACT: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_SUBTRACT;
    case SUIF_MULTIPLY: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_MULTIPLY;
    case SUIF_DIVIDE: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_DIVIDE;
    case SUIF_REMAINDER: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_REMAINDER;
    case SUIF_BITWISE_AND: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_AND;
    case SUIF_BITWISE_OR: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_OR;
    case SUIF_BITWISE_XOR: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_XOR;
    case SUIF_LEFT_SHIFT: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_LEFT_SHIFT;
    case SUIF_RIGHT_SHIFT: return SUIF_C_COMPOUND_ASSIGN_OPERATOR_RIGHT_SHIFT;
    default: return -1;
    }
}

/* An integer or real of one of C's own widths. */
static bool is_number(const zot_object *type)
{
    return suif_is_float_type(type) ||
           (zot_id(type) == SUIF_INTEGER_TYPE && suif_integer_type_rank(type) > 0);
}

/* The variable that an instruction assigns, if C's `=` can do that. */
static zot_object *variable_set_by(const zot_object *root)
{
    zot_object *symbol = pyg_instruction_destinations_count(root) == 1
                             ? pyg_instruction_destinations_at(root, 0)
                             : NULL;
    const zot_object *type = pyg_is_variable(symbol) ? pyg_symbol_type(symbol) : NULL;
    return tidy_is_quiet(type) && !(suif_qualifiers(type) & SUIF_CONST) &&
                   suif_type_is_scalar(type) &&
                   suif_same_type(suif_bare_type(type), tidy_type_of(root))
               ? symbol
               : NULL;
}

static bool reads_target(const zot_object *read, const zot_object *root)
{
    if (zot_id(root) != SUIF_STORE)
        return tidy_is_operand(read, SUIF_LOAD_VARIABLE) &&
               suif_load_variable_symbol(read) == variable_set_by(root);
    const zot_object *address = suif_store_address(root);
    const zot_object *type = suif_type_element(tidy_type_of(address));
    return tidy_is_operand(read, SUIF_LOAD) && tidy_is_pure(read) &&
           !(suif_qualifiers(type) & SUIF_CONST) &&
           suif_same_type(suif_bare_type(type), tidy_type_of(read)) &&
           !(suif_is_field_access(address) &&
             suif_field_bit_width(suif_field_access_field(address)) >= 0) &&
           zot_equal(suif_load_address(read), address);
}

/* Whether C's operator would work in the type that the instruction does. */
static bool has_usual_type(const zot_object *operation, zot_object *target_type)
{
    zot_object *file_set = zot_root(operation), *type = tidy_type_of(operation);
    const zot_object *operand_type = tidy_type_of(suif_binary_right(operation));
    unsigned id = zot_id(operation);
    if (suif_is_pointer_type(target_type))
        return (id == SUIF_ADD || id == SUIF_SUBTRACT) && suif_type_is_integral(operand_type) &&
               suif_same_type(type, target_type);
    if (!is_number(target_type) || !is_number(type) ||
        (id == SUIF_REMAINDER && suif_is_float_type(type)))
        return false;
    zot_object *usual = suif_c_promote(file_set, target_type);
    if (id != SUIF_LEFT_SHIFT && id != SUIF_RIGHT_SHIFT)
        usual = suif_c_common_type(file_set, usual, suif_c_promote(file_set, type));
    return usual && suif_same_type(usual, type);
}

static update read_update(const zot_object *statement)
{
    zot_object *root = tidy_core(statement);
    if (!root)
        return (update){0};
    zot_object *value = zot_id(root) == SUIF_STORE ? suif_store_value(root) : root;
    zot_object *operation = zot_id(value) == SUIF_CONVERT ? suif_unary_operand(value) : value;
    if (operator_of(operation) < 0 || (value != root && !tidy_is_operand(value, zot_id(value))) ||
        (operation != root && !tidy_is_operand(operation, zot_id(operation))))
        return (update){0};
    zot_object *target = suif_binary_left(operation);
    if (tidy_is_operand(target, SUIF_CONVERT))
        target = suif_unary_operand(target);
    if (!reads_target(target, root) || !tidy_is_pure(suif_binary_right(operation)) ||
        !suif_same_type(tidy_type_of(target), tidy_type_of(value)) ||
        !has_usual_type(operation, tidy_type_of(target)))
        return (update){0};
    update found = {target, operation, false, 0};
    found.is_step = (zot_id(operation) == SUIF_ADD || zot_id(operation) == SUIF_SUBTRACT) &&
                    !suif_is_float_type(tidy_type_of(operation)) &&
                    tidy_small_constant(suif_binary_right(operation), &found.amount);
    if (zot_id(operation) == SUIF_SUBTRACT)
        found.amount = -found.amount;
    return found;
}

/* The variable that holds what the address leads to, or NULL if that is not known. `field` gets
 * the member of the variable on the way, if it is a structure. */
static const zot_object *holder_of(const zot_object *address, const zot_object **field)
{
    *field = NULL;
    for (; suif_is_field_access(address) || suif_is_array_reference(address);
         address = zot_first_child(address))
        *field = suif_is_field_access(address) ? suif_field_access_field(address) : NULL;
    if (*field && suif_group_type_is_union(zot_enclosing(*field, &suif_group_type_class)))
        *field = NULL;
    return zot_id(address) == SUIF_LOAD_ADDRESS ? suif_load_address_symbol(address) : NULL;
}

/* Whether a write of the target leaves its own address as it is. */
static bool stays_put(const suif_flow *flow, const zot_object *target)
{
    if (zot_id(target) != SUIF_LOAD)
        return true;
    const zot_object *field, *written = holder_of(suif_load_address(target), &field);
    ZOT_EACH (part, suif_load_address(target), &pyg_instruction_class) {
        const zot_object *read = NULL, *read_field = NULL;
        if (zot_id(part) == SUIF_LOAD)
            read = holder_of(suif_load_address(part), &read_field);
        else if (zot_id(part) == SUIF_LOAD_VARIABLE)
            read = suif_load_variable_symbol(part);
        else
            continue;
        if (read && suif_variable_number(flow, read) != SUIF_MEMORY)
            continue;
        if (!written || !read ||
            (read == written && (!field || !read_field || field == read_field)))
            return false;
    }
    return true;
}

static bool continues(const suif_flow *flow, const update *run, const update *next)
{
    return next->is_step && sty_int_fits(sty_int_small(run->amount + next->amount), 30, true) &&
           zot_equal(run->target, next->target) &&
           suif_same_type(tidy_type_of(run->operation), tidy_type_of(next->operation)) &&
           stays_put(flow, run->target);
}

static zot_object *make_step(const update *step, zot_object *type)
{
    zot_context *context = zot_context_of(type);
    int64_t size = step->amount < 0 ? -step->amount : step->amount;
    if (size == 1) {
        zot_object *increment = suif_c_new_increment(context, type, zot_detach(step->target));
        suif_c_increment_set_is_postfix(increment, true);
        suif_c_increment_set_is_decrement(increment, step->amount < 0);
        return increment;
    }
    zot_object *number = suif_make_integer(suif_c_type(zot_root(type), SUIF_TYPE_INT), size);
    zot_object *working = pyg_instruction_type(step->operation);
    if (!suif_is_pointer_type(suif_bare_type(working)))
        number = suif_make_convert(working, number);
    if (zot_id(number) == SUIF_CONVERT)
        suif_convert_set_is_implicit(number, true);
    return suif_c_new_compound_assign(context, type,
                                      step->amount < 0 ? SUIF_C_COMPOUND_ASSIGN_OPERATOR_SUBTRACT
                                                       : SUIF_C_COMPOUND_ASSIGN_OPERATOR_ADD,
                                      zot_detach(step->target), number, working);
}

static void set_core(zot_object *statement, zot_object *fresh)
{
    zot_object *old = suif_eval_instructions(statement);
    pyg_set_position(fresh, zot_position(statement));
    suif_eval_append_instructions(statement, fresh);
    zot_discard(old);
}

static void write_update(zot_object *statement, const update *it)
{
    zot_object *type = suif_unqualified(pyg_instruction_type(it->target));
    set_core(statement,
             it->is_step ? make_step(it, type)
                         : suif_c_new_compound_assign(
                               zot_context_of(type), type,
                               (suif_c_compound_assign_operator_kind)operator_of(it->operation),
                               zot_detach(it->target), zot_detach(suif_binary_right(it->operation)),
                               pyg_instruction_type(it->operation)));
}

static void write_assignment(zot_object *statement)
{
    zot_object *value = tidy_core(statement), *variable = value ? variable_set_by(value) : NULL;
    if (!variable)
        return;
    zot_remove(zot_detach(value), PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
    if (zot_id(value) == SUIF_COPY &&
        suif_same_type(tidy_type_of(value), tidy_type_of(suif_copy_operand(value)))) {
        zot_object *copy = value;
        value = zot_detach(suif_copy_operand(copy));
        zot_discard(copy);
    }
    set_core(statement,
             suif_c_new_assign(zot_context_of(value), suif_unqualified(pyg_symbol_type(variable)),
                               suif_make_read(variable), value));
}

typedef struct pending {
    zot_object *statement;
    update step;
} pending;

/* Steps wait on a stack, since two that cancel may bring two others together. */
static void write_list(const suif_flow *flow, const zot_object *list)
{
    STY_VECTOR(pending) steps = {0};
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(list)) {
        update found = read_update(statement);
        pending *last = steps.count ? &STY_LAST(&steps) : NULL;
        if (last && last->statement == zot_previous(statement) &&
            continues(flow, &last->step, &found)) {
            last->step.amount += found.amount;
            zot_discard(statement);
            if (last->step.amount == 0)
                zot_discard(STY_POP(&steps).statement);
        } else if (found.is_step) {
            STY_PUSH(&steps, (pending){statement, found});
        } else if (found.target) {
            write_update(statement, &found);
        } else {
            write_assignment(statement);
        }
    }
    for (size_t i = 0; i < steps.count; i++)
        write_update(steps.items[i].statement, &steps.items[i].step);
    STY_RELEASE(&steps);
}

void tidy_write_assignments(suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    ZOT_EACH (list, pyg_procedure_body(procedure), &pyg_statement_list_class)
        write_list(flow, list);
}
