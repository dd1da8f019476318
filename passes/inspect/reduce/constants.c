/* Replaces an expression by 0, or else by 1, which keeps a branch taken and a division defined. */
#include "edits.h"

#include <suif/build.h>

static bool is_constant(const zot_object *instruction)
{
    while (zot_id(instruction) == SUIF_CONVERT)
        instruction = suif_unary_operand(instruction);
    return zot_class_of(instruction) == &suif_constant_class;
}

void reduce_find_expressions(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (expression, root, &pyg_instruction_class) {
        const zot_object *type = pyg_instruction_type(expression);
        if (!type || !suif_type_is_scalar(type) || reduce_is_ignored(expression) ||
            is_constant(expression))
            continue;
        STY_PUSH(into, (reduce_site){.object = expression, .number = 0});
        if (suif_type_is_arithmetic(type))
            STY_PUSH(into, (reduce_site){.object = expression, .number = 1});
    }
}

bool reduce_to_constant(zot_object *root, const reduce_site *sites, size_t count)
{
    (void)count;
    zot_object *type = suif_unqualified(pyg_instruction_type(sites->object));
    int64_t value = (int64_t)sites->number;
    if (suif_is_float_type(suif_bare_type(type)))
        return reduce_substitute(sites->object, suif_make_real(type, value ? "1.0" : "0.0"));
    zot_object *own_type = suif_type_is_integral(type) ? type : suif_c_type(root, SUIF_TYPE_INT);
    return own_type &&
           reduce_substitute(sites->object,
                             suif_make_convert(type, suif_make_integer(own_type, value)));
}
