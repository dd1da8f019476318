/* A plugin that gives meanings to the classes of inputs/measures.yaml. */
#include <passes/meaning.h>
#include <passes/plugin.h>
#include <suif/build.h>

static bool compute_gap(const zot_object *gap, const suif_value *operands, size_t count,
                        suif_value *result)
{
    const zot_object *type = pyg_instruction_type(gap);
    *result = operands[0];
    return count == 2 && suif_value_binary(SUIF_SUBTRACT, result, &operands[1], type) &&
           suif_value_unary(SUIF_ABSOLUTE_VALUE, result, type);
}

/* unless (c) {...}  becomes  if (!c) {...} */
static bool expand_unless(suif_run *run, zot_object *unless)
{
    zot_object *test = suif_new_logical_not(suif_run_context(run),
                                            suif_c_type(suif_run_file_set(run), SUIF_TYPE_INT),
                                            zot_detach(suif_if_condition(unless)));
    return zot_replace(unless, suif_make_if(test, zot_detach(suif_if_then_part(unless)), NULL)) &&
           zot_delete(unless);
}

static bool register_all(suif_session *session)
{
    static const suif_meaning gap = {.compute = compute_gap}, unless = {.expand = expand_unless};
    return suif_add_meaning_by_name(session, "gap", &gap) &&
           suif_add_meaning_by_name(session, "unless", &unless);
}

SUIF_PLUGIN(register_all)
