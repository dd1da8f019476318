/* The variables of which each thread has a copy. Copies live on the threads' stacks. */
#include "plan.h"

#include <suif/types.h>

par_copy *par_find_copy(const par_plan *plan, const zot_object *variable)
{
    for (size_t i = 0; i < plan->copies.count; i++)
        if (plan->copies.items[i].variable == variable)
            return &plan->copies.items[i];
    return NULL;
}

/* A size that is known only at run time may take a quarter of what is left. */
static bool fits_on_stack(par_plan *plan, const suif_sym *bytes)
{
    int64_t room = PAR_STACK_LIMIT - plan->stack_bytes, size = 0;
    if (!bytes)
        return false;
    if (suif_sym_is_integer(bytes, &size)) {
        plan->stack_bytes += size;
        return size <= room;
    }
    size_t tested = plan->tested.count;
    plan->stack_bytes += room / 4;
    bool fits = par_require(
        plan, par_at_most(plan, bytes, suif_sym_integer(plan->model->algebra, room / 4)));
    plan->needs_serial_version |= plan->tested.count > tested;
    return fits;
}

static bool is_declared_in(const zot_object *variable, const zot_object *code)
{
    while (variable && variable != code)
        variable = zot_owner(variable);
    return variable;
}

bool par_add_copy(par_plan *plan, par_copy copy, const suif_sym *bytes)
{
    const char *name = pyg_sto_name(copy.variable);
    STY_PUSH(&plan->copies, copy);
    if (!pyg_is_variable(copy.variable))
        return par_refuse(plan, "private", "parallelize before lowering",
                          "it writes a register, which no clause can name");
    const char *why_not = plan->is_fortran ? par_f_why_not_copy(plan, &copy) : NULL;
    if (why_not)
        return par_refuse(plan, "private", "work on a local variable within the loop",
                          "each thread needs a copy of '%s', but %s", name, why_not);
    if (is_declared_in(copy.variable, suif_loop_body(plan->loop->code)))
        return par_refuse(plan, "private", "make it automatic, or declare it before the loop",
                          "all iterations share '%s', which is static", name);
    int64_t bits = suif_type_size(pyg_symbol_type(copy.variable));
    if (!bytes && bits >= 0)
        bytes = suif_sym_integer(plan->model->algebra, bits / 8);
    return fits_on_stack(plan, bytes) ||
           par_refuse(plan, "private", "make it smaller, or give each iteration its own part of it",
                      "each thread needs a copy of '%s', which may be too large for its stack",
                      name);
}
