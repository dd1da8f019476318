/* The C dialect's constant expressions. */
#include <suif/c_classes.h>
#include <suif/constant.h>

#include "../src/evaluation.h"
#include "c_generic.h"

#include <suif/shapes.h>

/* Where an lvalue lies. */
static bool locate(const zot_object *lvalue, unsigned depth, suif_place *place)
{
    suif_place within = {0};
    for (; zot_id(lvalue) == SUIF_C_MEMBER && !suif_c_member_is_arrow(lvalue);
         lvalue = suif_c_member_base(lvalue))
        if (!suif_step_to_field(&within, suif_c_member_field(lvalue)))
            return false;
    bool is_found = true;
    *place = (suif_place){0};
    switch (zot_id(lvalue)) {
    case SUIF_LOAD_VARIABLE: place->base = suif_load_variable_symbol(lvalue); break;
    case SUIF_C_FUNCTION_DESIGNATOR: place->base = suif_c_function_designator_symbol(lvalue); break;
    case SUIF_C_STRING: place->base = lvalue; break;
    case SUIF_LOAD:
        is_found = suif_evaluate_pointer(suif_load_address(lvalue), depth, place);
        break;
    case SUIF_C_MEMBER:
        is_found = suif_evaluate_pointer(suif_c_member_base(lvalue), depth, place) &&
                   suif_step_to_field(place, suif_c_member_field(lvalue));
        break;
    case SUIF_C_SUBSCRIPT:
        is_found = suif_evaluate_pointer(suif_c_subscript_base(lvalue), depth, place) &&
                   suif_step_to_element(place, pyg_instruction_type(lvalue),
                                        suif_c_subscript_index(lvalue), depth);
        break;
    default: return false;
    }
    place->offset += within.offset;
    return is_found;
}

static bool evaluate_address(const zot_object *instruction, const zot_object *lvalue,
                             unsigned depth, suif_known *result)
{
    suif_place place;
    return locate(lvalue, depth, &place) && suif_give_place(instruction, place, result);
}

/* The larger of `bits` and what the object's attributes ask for. */
static int64_t raise_alignment(int64_t bits, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        sty_int bytes;
        if (suif_is_attribute_named(annote, "aligned") &&
            suif_evaluate_integer(suif_c_attribute_arguments(annote), &bytes) &&
            sty_int_fits(bytes, 32, false) && 8 * sty_int_to_i64(bytes) > bits)
            bits = 8 * sty_int_to_i64(bytes);
    }
    return bits;
}

/* A procedure has no field for it, so its declarations are searched. -1 if they say nothing. */
static int64_t procedure_alignment(const zot_object *symbol)
{
    const zot_object *root = zot_root(symbol),
                     *definition = pyg_procedure_symbol_definition(symbol);
    int64_t bits = definition ? raise_alignment(-1, definition) : -1;
    ZOT_EACH_IN_LIST (file, pyg_is_file_set(root) ? pyg_file_set_files(root) : NULL)
        ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file)))
            ZOT_EACH_IN_LIST (
                each, suif_c_is_declaration(item) ? suif_c_declaration_declarators(item) : NULL)
                if (suif_c_declarator_subject(each) == symbol)
                    bits = raise_alignment(raise_alignment(bits, item), each);
    return bits;
}

static int64_t alignment_of(const zot_object *operand)
{
    if (suif_c_is_function_designator(operand))
        return procedure_alignment(suif_c_function_designator_symbol(operand));
    if (suif_c_is_member(operand))
        return suif_variable_alignment(suif_c_member_field(operand));
    if (suif_is_load_variable(operand) && pyg_is_variable(suif_load_variable_symbol(operand)))
        return suif_variable_alignment(suif_load_variable_symbol(operand));
    return suif_type_alignment(pyg_instruction_type(operand));
}

static bool evaluate_query(const zot_object *query, suif_known *result)
{
    const zot_object *operand = suif_c_expression_query_operand(query);
    const zot_object *type = pyg_instruction_type(operand);
    bool is_size = suif_c_expression_query_query(query) == SUIF_C_EXPRESSION_QUERY_QUERY_SIZE;
    return suif_give_bytes(query, type, is_size ? suif_type_size(type) : alignment_of(operand),
                           result);
}

static bool evaluate_offsetof(const zot_object *instruction, unsigned depth, suif_known *result)
{
    suif_place place = {0};
    const zot_object *type = suif_c_offsetof_group(instruction);
    ZOT_EACH_IN_LIST (step, suif_c_offsetof_steps(instruction)) {
        const zot_object *field = suif_c_offsetof_step_field(step);
        type = field ? pyg_symbol_type(field) : suif_type_element(type);
        if (field ? !suif_step_to_field(&place, field)
                  : !suif_step_to_element(&place, type, suif_c_offsetof_step_index(step), depth))
            return false;
    }
    return suif_give_place(instruction, place, result);
}

static bool evaluate_or_else(const zot_object *choice, unsigned depth, suif_known *result)
{
    if (!suif_evaluate_number(suif_c_or_else_left(choice), depth, &result->value))
        return false;
    if (suif_value_is_zero(&result->value))
        return suif_evaluate(suif_c_or_else_right(choice), depth, result);
    return suif_value_convert(&result->value, pyg_instruction_type(choice));
}

bool suif_c_evaluate(const zot_object *instruction, unsigned depth, suif_known *result)
{
    switch (zot_id(instruction)) {
    case SUIF_C_ADDRESS_OF:
        return evaluate_address(instruction, suif_c_address_of_operand(instruction), depth, result);
    case SUIF_C_DECAY:
        return evaluate_address(instruction, suif_c_decay_operand(instruction), depth, result);
    case SUIF_C_EXPRESSION_QUERY: return evaluate_query(instruction, result);
    case SUIF_C_OFFSETOF: return evaluate_offsetof(instruction, depth, result);
    case SUIF_C_OR_ELSE: return evaluate_or_else(instruction, depth, result);
    case SUIF_C_GENERIC: return suif_evaluate(suif_c_generic_choice(instruction), depth, result);
    case SUIF_CALL:
    case SUIF_C_BUILTIN: return suif_c_evaluate_builtin(instruction, depth, result);
    default: return false;
    }
}
