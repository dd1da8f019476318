/* The Fortran dialect as parts and values. */
#include "fortran.h"

#include <zot/walk.h>

static void evaluate(void *builder, zot_object *code)
{
    model_visit(builder, code);
}

static void touch(void *builder, zot_object *what, zot_object *where, analysis_use use)
{
    model_builder *b = builder;
    bool is_write = use != ANALYSIS_READS;
    zot_object *variable = suif_is_load_variable(what) ? suif_load_variable_symbol(what) : NULL;
    model_node *node = pyg_is_variable(what) ? model_add_access(b, where, what, where, is_write)
                                             : model_add_access(b, what, variable, where, is_write);
    node->is_whole = node->part.reference.access != SUIF_NONE;
    node->is_uncertain = use == ANALYSIS_MAY_WRITE;
    node->is_named = pyg_is_variable(what);
}

static void act(void *builder, zot_object *code)
{
    model_builder *b = builder;
    /* An action is found as the statement that it is. */
    void *statement = sty_map_get(&b->parts, code);
    model_add_call(b, code);
    if (pyg_is_statement(code) && statement)
        sty_map_put(&b->parts, code, statement);
}

static void take_jumps(model_builder *b, zot_object *code)
{
    zot_objects labels = {0};
    bool goes_on = analysis_f_find_jumps(code, &labels);
    if (labels.count > 0) {
        model_open(b, SUIF_PART_BRANCH, code);
        for (size_t i = 0; i < labels.count; i++)
            model_jump_if(b, code, (model_choice){0}, labels.items[i]);
        if (goes_on)
            model_add(b, SUIF_PART_BLOCK, code);
        model_close(b);
    }
    STY_RELEASE(&labels);
}

static void visit_select(model_builder *b, zot_object *select)
{
    bool has_default = false;
    model_visit(b, suif_f_select_value(select));
    model_open(b, SUIF_PART_BRANCH, select);
    ZOT_EACH_IN_LIST (each, suif_f_select_cases(select)) {
        has_default |= !suif_f_case_values(each);
        model_visit_block(b, suif_f_case_body(each));
    }
    if (!has_default)
        model_add(b, SUIF_PART_BLOCK, select);
    model_close(b);
}

static void visit_masked(model_builder *b, zot_object *construct)
{
    ZOT_EACH_CHILD (part, construct)
        if (pyg_is_instruction(part) || pyg_is_cfo(part))
            model_visit(b, part);
}

static void visit_procedure(model_builder *b, zot_object *procedure)
{
    const zot_object *table = pyg_procedure_symbols(procedure);
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        ZOT_EACH_CHILD (bound, type)
            if (pyg_is_instruction(bound))
                model_visit_block(b, bound);
    model_visit(b, pyg_procedure_body(procedure));
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        if (suif_variable_number(b->flow, symbol) != SUIF_MEMORY && analysis_f_is_returned(symbol))
            model_add_variable_access(b, procedure, symbol, false);
}

static bool visit_operands(model_builder *b, zot_object *code)
{
    analysis_f_visitor visitor = {b, &b->study->callees, evaluate, touch, act};
    if (!analysis_f_visit_operands(&visitor, code))
        return false;
    take_jumps(b, code);
    if (suif_f_is_action(code) && suif_f_action_kind(code) == SUIF_F_ACTION_KIND_RETURN)
        model_jump(b, code, NULL);
    return true;
}

static bool add_parts(model_builder *b, zot_object *code)
{
    if (!b->is_fortran)
        return false;
    switch (zot_id(code)) {
    case PYG_PROCEDURE: visit_procedure(b, code); return true;
    case SUIF_LOAD_VARIABLE:
        if (!analysis_f_is_bound_index(suif_load_variable_symbol(code)))
            touch(b, code, code, ANALYSIS_READS);
        return true;
    case SUIF_F_GENERAL_DO: model_visit_for(b, code); return true;
    case SUIF_F_SELECT: visit_select(b, code); return true;
    case SUIF_F_WHERE:
    case SUIF_F_FORALL: visit_masked(b, code); return true;
    case SUIF_F_BRANCH:
        model_visit(b, suif_f_branch_value(code));
        take_jumps(b, code);
        return true;
    default: return suif_f_is_specification(code) || visit_operands(b, code);
    }
}

static bool is_integer(const zot_object *instruction)
{
    return suif_is_integer_type(suif_bare_type(pyg_instruction_type(instruction)));
}

/* The Standard operation that an intrinsic is on integers, or 0. */
static unsigned operation_of(const zot_object *intrinsic)
{
    static const struct {
        const char *name;
        unsigned operation;
    } known[] = {{"min", SUIF_MINIMUM},    {"min0", SUIF_MINIMUM},     {"max", SUIF_MAXIMUM},
                 {"max0", SUIF_MAXIMUM},   {"mod", SUIF_REMAINDER},    {"iand", SUIF_BITWISE_AND},
                 {"ior", SUIF_BITWISE_OR}, {"ieor", SUIF_BITWISE_XOR}, {"int", SUIF_CONVERT}};
    for (size_t i = 0; i < STY_COUNT(known); i++)
        if (strcmp(suif_f_intrinsic_name(intrinsic), known[i].name) == 0)
            return known[i].operation;
    return 0;
}

static const suif_sym *intrinsic_value(model_builder *b, zot_object *code)
{
    unsigned operation = operation_of(code);
    zot_object *first = suif_f_intrinsic_arguments(code);
    const zot_object *type = pyg_instruction_type(code);
    if (!operation || !first || !is_integer(first) ||
        (suif_f_intrinsic_keywords_count(code) > 0 && *suif_f_intrinsic_keywords_at(code, 0)))
        return model_constant(b, code);
    model_operand result = model_operand_of(b, first);
    if (operation == SUIF_CONVERT)
        return model_convert(b, code, result.value, result.type, type);
    for (zot_object *next = zot_next(first); next; next = zot_next(next))
        result.value = model_operate(b, code, operation, result, model_operand_of(b, next), type);
    return result.value;
}

static const suif_sym *power_value(model_builder *b, zot_object *code)
{
    enum { MOST_FACTORS = 4 };
    zot_object *base = suif_f_operation_operands(code);
    int64_t exponent = 0;
    if (suif_f_operation_operator(code) != SUIF_F_OPERATION_OPERATOR_POWER ||
        !suif_sym_is_integer(model_value(b, zot_next(base)), &exponent) || exponent < 1 ||
        exponent > MOST_FACTORS)
        return model_constant(b, code);
    model_operand factor = model_operand_of(b, base), product = factor;
    while (--exponent > 0)
        product.value =
            model_operate(b, code, SUIF_MULTIPLY, product, factor, pyg_instruction_type(code));
    return product.value;
}

static bool find_value(model_builder *b, zot_object *code, const suif_sym **value)
{
    switch (zot_id(code)) {
    case SUIF_LOAD_VARIABLE: return analysis_f_is_bound_index(suif_load_variable_symbol(code));
    case SUIF_F_PARENTHESES: *value = model_value(b, suif_unary_operand(code)); return true;
    case SUIF_F_INTRINSIC: *value = intrinsic_value(b, code); return true;
    case SUIF_F_OPERATION: *value = power_value(b, code); return true;
    case SUIF_F_DEREFERENCE:
    case SUIF_F_ELEMENT:
    case SUIF_F_COMPONENT:
        if (analysis_f_names_data(code))
            *value = model_read(b, code);
        return true;
    default: return false;
    }
}

/* What a call or an implied DO writes has no value that could be told. */
static bool find_assignment(zot_object *code, bool is_later, model_assignment *assignment)
{
    (void)is_later;
    if (suif_f_is_assign(code))
        assignment->value = suif_f_assign_value(code);
    return suif_f_is_assign(code) || suif_f_is_call(code) || suif_f_is_implied_do(code);
}

/* DATA, COMMON and calls all change a variable where no assignment shows it. */
static bool find_change(const zot_object *code, bool *may_change)
{
    *may_change = true;
    return analysis_is_fortran(code);
}

const model_dialect model_fortran = {.add_parts = add_parts,
                                     .find_value = find_value,
                                     .locate = model_f_locate,
                                     .find_assignment = find_assignment,
                                     .find_change = find_change};
