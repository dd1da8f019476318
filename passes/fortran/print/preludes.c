/* Fortran may evaluate both operands of .AND., .OR. and MERGE. Where that could do harm,
 *
 *     if (i <= n && a(i) > 0)      becomes      test = i <= n
 *                                               if (test) then
 *                                                 test = a(i) > 0
 *                                               end if
 *                                               if (test)
 */
#include "printer.h"

static bool is_harmless(const zot_object *e)
{
    ZOT_EACH (part, e, &pyg_instruction_class) {
        switch (zot_id(part)) {
        case SUIF_LOAD_VARIABLE: {
            const zot_object *symbol = suif_load_variable_symbol(part);
            const zot_object *attributes = suif_f_attributes_of(symbol);
            if (!suif_type_is_arithmetic(pyg_symbol_type(symbol)) ||
                (attributes && suif_f_attributes_is_optional(attributes)))
                return false;
            break;
        }
        case SUIF_DIVIDE:
        case SUIF_REMAINDER: return false;
        default:
            if (!zot_id(part) || !(suif_is_constant(part) || suif_is_binary(part) ||
                                   suif_is_unary(part) || suif_is_short_circuit(part)))
                return false;
        }
    }
    return true;
}

bool fp_is_conditional(const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_SC_AND:
    case SUIF_SC_OR: return !is_harmless(suif_short_circuit_right(e));
    case SUIF_SC_SELECT:
        return !is_harmless(suif_sc_select_if_true(e)) || !is_harmless(suif_sc_select_if_false(e));
    default: return false;
    }
}

bool fp_needs_prelude(const fp_printer *p, const zot_object *e)
{
    if (p->scope && p->scope->has_preludes)
        ZOT_EACH (part, e, &pyg_instruction_class)
            if (fp_is_conditional(part))
                return true;
    return false;
}

const char *fp_new_temporary(fp_printer *p, const char *stem, const zot_object *type)
{
    const char *name = fp_fresh_name(p, stem);
    if (p->scope)
        STY_PUSH(&p->scope->temporaries, (fp_temporary){name, type});
    return name;
}

/* Threads would share a temporary, and a masked assignment cannot have one. */
static void check_place(fp_printer *p, const zot_object *e)
{
    for (const zot_object *at = zot_owner(e); at && !pyg_is_procedure(at); at = zot_owner(at))
        if (suif_f_is_implied_do(at) || suif_f_is_where(at) || suif_f_is_forall(at) ||
            (pyg_is_statement(at) && (pyg_find_annote(at, &suif_omp_directive_class) ||
                                      pyg_find_annote(at, &suif_f_independent_class))))
            fp_refuse(p, e, "it needs a temporary in code that runs in parallel");
}

void fp_hold(fp_printer *p, const zot_object *e)
{
    if (sty_map_get(&p->held, e))
        return;
    const char *name = fp_new_temporary(p, "value", pyg_instruction_type(e));
    check_place(p, e);
    fp_put(p, name);
    fp_put(p, " = ");
    fp_print_value(p, e, FP_ANYTHING);
    fp_end_line(p);
    sty_map_put(&p->held, e, (void *)name);
}

static void assign(fp_printer *p, const char *name, const zot_object *e, bool is_test)
{
    fp_print_prelude(p, e);
    fp_put(p, name);
    fp_put(p, " = ");
    if (is_test)
        fp_print_condition(p, e, FP_ANYTHING);
    else
        fp_print_expression(p, e, FP_ANYTHING);
    fp_end_line(p);
}

static void assign_inside(fp_printer *p, const char *name, const zot_object *e, bool is_test)
{
    p->depth++;
    assign(p, name, e, is_test);
    p->depth--;
}

static void compute(fp_printer *p, const zot_object *e)
{
    bool is_test = suif_is_short_circuit(e);
    const char *name = fp_new_temporary(p, is_test ? "test" : "value",
                                        is_test ? suif_f_type(p->file_set, SUIF_F_LOGICAL, 0)
                                                : pyg_instruction_type(e));
    check_place(p, e);
    if (is_test) {
        assign(p, name, suif_short_circuit_left(e), true);
        fp_put(p, suif_is_sc_and(e) ? "if (" : "if (.not. ");
        fp_put(p, name);
        fp_put_line(p, ") then");
        assign_inside(p, name, suif_short_circuit_right(e), true);
    } else {
        fp_print_prelude(p, suif_sc_select_condition(e));
        fp_put(p, "if (");
        fp_print_condition(p, suif_sc_select_condition(e), FP_ANYTHING);
        fp_put_line(p, ") then");
        assign_inside(p, name, suif_sc_select_if_true(e), false);
        fp_put_line(p, "else");
        assign_inside(p, name, suif_sc_select_if_false(e), false);
    }
    fp_put_line(p, "end if");
    sty_map_put(&p->held, e, (void *)name);
}

void fp_print_prelude(fp_printer *p, const zot_object *object)
{
    if (!p->scope || !p->scope->has_preludes)
        return;
    if (fp_is_conditional(object)) {
        compute(p, object);
        return;
    }
    ZOT_EACH_CHILD (child, object)
        if (pyg_is_instruction(child) || suif_f_is_specifier(child))
            fp_print_prelude(p, child);
}
