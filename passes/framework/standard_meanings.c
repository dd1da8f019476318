/* Standard SUIF registers its operations on scalars as any other dialect would. */
#include <passes/builtin.h>
#include <passes/meaning.h>
#include <suif/types.h>

static bool compute_unary(const zot_object *instruction, const suif_value *operands, size_t count,
                          suif_value *result)
{
    if (count != 1)
        return false;
    *result = operands[0];
    return suif_value_unary(zot_id(instruction), result, pyg_instruction_type(instruction));
}

static bool compute_binary(const zot_object *instruction, const suif_value *operands, size_t count,
                           suif_value *result)
{
    if (count != 2)
        return false;
    unsigned id = zot_id(instruction);
    id = id == SUIF_SC_AND ? SUIF_LOGICAL_AND : id == SUIF_SC_OR ? SUIF_LOGICAL_OR : id;
    *result = operands[0];
    return suif_value_binary(id, result, &operands[1], pyg_instruction_type(instruction));
}

/* A copy, or a selection. */
static bool compute_choice(const zot_object *instruction, const suif_value *operands, size_t count,
                           suif_value *result)
{
    if (count != (zot_id(instruction) == SUIF_COPY ? 1 : 3))
        return false;
    *result = operands[count == 1 ? 0 : suif_value_is_zero(&operands[0]) ? 2 : 1];
    return true;
}

/* What a query of a type or field asks for, in bits; negative if that is open or variable. */
static int64_t queried_bits(const zot_object *query)
{
    if (zot_id(query) == SUIF_OFFSET_OF) {
        const zot_object *field = suif_offset_of_field(query);
        return suif_field_bit_width(field) < 0 ? suif_field_bit_offset(field) : -1;
    }
    const zot_object *subject = suif_type_query_subject(query);
    if (!pyg_is_data_type(suif_bare_type(subject)))
        return 8; /* as GCC has it for void and procedures */
    return zot_id(query) == SUIF_SIZE_OF ? suif_type_size(subject)
                                         : suif_type_least_alignment(subject);
}

static bool compute_leaf(const zot_object *instruction, const suif_value *operands, size_t count,
                         suif_value *result)
{
    (void)operands, (void)count;
    if (zot_id(instruction) == SUIF_CONSTANT)
        return suif_value_of_constant(instruction, result);
    int64_t bits = queried_bits(instruction);
    return bits >= 0 && suif_value_of_integer(pyg_instruction_type(instruction),
                                              sty_int_small(bits / 8), result);
}

static const suif_meaning unary = {.compute = compute_unary}, binary = {.compute = compute_binary},
                          choice = {.compute = compute_choice}, leaf = {.compute = compute_leaf};

/* Each stands for its subclasses in Standard SUIF too. */
static const struct {
    const zot_class *cls;
    const suif_meaning *meaning;
} families[] = {
    {&suif_unary_class, &unary},    {&suif_binary_class, &binary},
    {&suif_copy_class, &choice},    {&suif_short_circuit_class, &binary},
    {&suif_select_class, &choice},  {&suif_sc_select_class, &choice},
    {&suif_constant_class, &leaf},  {&suif_type_query_class, &leaf},
    {&suif_offset_of_class, &leaf},
};

bool suif_register_standard_meanings(suif_session *session)
{
    for (const zot_class *const *cls = suif_add_class.dialect->classes; *cls; cls++)
        for (size_t i = 0; i < STY_COUNT(families); i++)
            if (!(*cls)->is_abstract && zot_class_extends(*cls, families[i].cls) &&
                !suif_add_meaning(session, *cls, families[i].meaning))
                return false;
    return true;
}
