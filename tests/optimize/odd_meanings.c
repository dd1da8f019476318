/* Gives `odd::average` a meaning, for `fold` to use. */
#include <passes/meaning.h>
#include <passes/plugin.h>

static bool average(const zot_object *instruction, const suif_value *operands, size_t count,
                    suif_value *result)
{
    if (count != 2)
        return false;
    int64_t sum = sty_int_to_i64(operands[0].integer) + sty_int_to_i64(operands[1].integer);
    return suif_value_of_integer(pyg_instruction_type(instruction), sty_int_small(sum / 2), result);
}

static bool register_all(suif_session *session)
{
    static const suif_meaning meaning = {.compute = average};
    return suif_load(session, "odd.yaml") && suif_add_meaning_by_name(session, "average", &meaning);
}

SUIF_PLUGIN(register_all)
