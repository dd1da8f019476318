/* Small questions and edits that the steps of sp_tidy share. */
#include <string.h>
#include <suif/constant.h>
#include <zot/walk.h>

#include "tidy_steps.h"

bool tidy_is_operand(const zot_object *instruction, unsigned id)
{
    return zot_id(instruction) == id && tidy_is_plain(instruction) &&
           pyg_instruction_destinations_count(instruction) == 0;
}

bool tidy_is_quiet(const zot_object *type)
{
    return type && !(suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC));
}

bool tidy_is_pure(const zot_object *code)
{
    return !(suif_effects(zot_root(code), code) & SUIF_SIDE_EFFECTS);
}

bool tidy_is_local(const zot_object *procedure, const zot_object *symbol)
{
    return zot_id(symbol) == PYG_VARIABLE &&
           zot_owner(symbol) == pyg_procedure_symbols(procedure) &&
           !pyg_variable_definition(symbol) && !pyg_azot_annotes(symbol) &&
           !pyg_variable_min_alignment(symbol) && tidy_is_quiet(pyg_symbol_type(symbol)) &&
           !suif_type_is_variably_modified(pyg_symbol_type(symbol));
}

bool tidy_small_constant(const zot_object *instruction, int64_t *value)
{
    const zot_object *leaf = instruction;
    while (tidy_is_operand(leaf, SUIF_CONVERT))
        leaf = suif_unary_operand(leaf);
    sty_int number;
    if (!tidy_is_operand(leaf, SUIF_CONSTANT) ||
        !suif_type_is_integral(tidy_type_of(instruction)) ||
        !suif_evaluate_integer(instruction, &number) || !sty_int_fits(number, 30, true))
        return false;
    *value = sty_int_to_i64(number);
    return true;
}

zot_object *tidy_core(const zot_object *statement)
{
    if (!statement || zot_id(statement) != SUIF_EVAL || !tidy_is_plain(statement))
        return NULL;
    zot_object *first = suif_eval_instructions(statement);
    return first && !zot_next(first) && tidy_is_plain(first) ? first : NULL;
}

static bool is_memset(const zot_object *symbol)
{
    const char *name = pyg_sto_name(symbol);
    return pyg_is_procedure_symbol(symbol) && !pyg_procedure_symbol_definition(symbol) &&
           (strcmp(name, "__builtin_memset") == 0 || strcmp(name, "memset") == 0);
}

/* Whether it gives the address that its first operand does. */
static bool keeps_address(const zot_object *e)
{
    int64_t index;
    if (tidy_is_operand(e, SUIF_ARRAY_REFERENCE))
        return tidy_small_constant(suif_array_reference_index(e), &index) && index == 0;
    if (tidy_is_operand(e, SUIF_FIELD_ACCESS))
        return suif_field_bit_offset(suif_field_access_field(e)) == 0;
    return tidy_is_operand(e, SUIF_CONVERT) && suif_is_pointer_type(tidy_type_of(e));
}

zot_object *tidy_cleared_by(const zot_object *instruction)
{
    if (!tidy_is_operand(instruction, SUIF_CALL) ||
        zot_count(instruction, SUIF_CALL_ARGUMENTS_FIELD) != 3)
        return NULL;
    const zot_object *callee = suif_call_callee(instruction);
    const zot_object *address = suif_call_arguments(instruction), *filler = zot_next(address);
    if (!tidy_is_operand(callee, SUIF_LOAD_ADDRESS) || !is_memset(suif_load_address_symbol(callee)))
        return NULL;
    while (keeps_address(address))
        address = zot_first_child(address);
    zot_object *symbol = NULL;
    if (tidy_is_operand(address, SUIF_LOAD_ADDRESS))
        symbol = suif_load_address_symbol(address);
    else if (suif_c_is_decay(address) && suif_is_load_variable(suif_c_decay_operand(address)))
        symbol = suif_load_variable_symbol(suif_c_decay_operand(address));
    int64_t byte, size;
    if (!tidy_small_constant(filler, &byte) || byte != 0 ||
        !tidy_small_constant(zot_next(filler), &size))
        return NULL;
    return pyg_is_variable(symbol) && suif_type_size(pyg_symbol_type(symbol)) == 8 * size ? symbol
                                                                                          : NULL;
}

static void cross_out(void *wanted, zot_object *target)
{
    if (*(const zot_object **)wanted == target)
        *(const zot_object **)wanted = NULL;
}

bool tidy_mentions(const zot_object *code, const zot_object *symbol)
{
    for (zot_object *part = zot_walk_first(code, NULL); part && symbol;
         part = zot_walk_next(code, NULL, part))
        zot_each_reference(part, cross_out, (void *)&symbol);
    return !symbol;
}

zot_object *tidy_replace(zot_object *old, zot_object *fresh)
{
    pyg_set_position(fresh, zot_position(old));
    for (size_t i = 0; i < pyg_instruction_destinations_count(old); i++)
        pyg_instruction_append_destinations(fresh, pyg_instruction_destinations_at(old, i));
    zot_replace(old, fresh);
    zot_discard(old);
    return fresh;
}
