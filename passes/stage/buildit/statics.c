/* Expressions that the generator computes itself, and their way into dynamic code. */
#include "buildit.h"

#include <suif/shapes.h>

static void write_applied(bi_writer *w, const char *function, const zot_object *first)
{
    sty_print(w->out, "%s(", function);
    for (const zot_object *argument = first; argument; argument = zot_next(argument)) {
        sty_put(w->out, argument == first ? "" : ", ");
        bi_write_static(w, argument, BI_ANY);
    }
    sty_put_char(w->out, ')');
}

static bool may_trap(const zot_object *e)
{
    sty_int divisor;
    return (zot_id(e) == SUIF_DIVIDE || zot_id(e) == SUIF_REMAINDER) &&
           suif_type_is_integral(bi_type(e)) &&
           !(suif_evaluate_integer(suif_binary_right(e), &divisor) &&
             sty_int_to_i64(divisor) > 0) &&
           !suif_evaluate_integer(e, &divisor);
}

static void write_operation(bi_writer *w, const zot_object *e, bi_level least)
{
    const bi_operator *op = bi_operator_of(e);
    const zot_object *left, *right;
    bi_operands(e, &left, &right);
    if (may_trap(e)) {
        sty_print(w->out, "%s<%s>(", zot_id(e) == SUIF_DIVIDE ? "quotient" : "modulo",
                  bi_static_type(w, bi_type(e)));
        bi_write_static(w, left, BI_ANY);
        sty_put(w->out, ", ");
        bi_write_static(w, right, BI_ANY);
        sty_put_char(w->out, ')');
        return;
    }
    bool is_narrow =
        suif_type_size(bi_type(e)) < suif_type_size(suif_c_type(w->file_set, SUIF_TYPE_INT));
    if (is_narrow)
        sty_print(w->out, "static_cast<%s>", bi_static_type(w, bi_type(e)));
    bi_open(w, is_narrow || least > op->level);
    sty_put(w->out, right ? "" : op->symbol);
    bi_write_static(w, left, op->left);
    if (right) {
        sty_print(w->out, " %s ", op->symbol);
        bi_write_static(w, right, op->right);
    }
    bi_close(w, is_narrow || least > op->level);
}

static void write_conversion(bi_writer *w, const zot_object *e, bi_level least)
{
    const zot_object *operand = suif_unary_operand(e);
    const zot_object *int_type = suif_c_type(w->file_set, SUIF_TYPE_INT);
    if (suif_is_pointer_type(bi_type(e)) && bi_time_of(w, e) == BI_CONSTANT) {
        sty_put(w->out, "static_cast<const char *>(nullptr)");
    } else if (suif_is_pointer_type(bi_type(e)) ||
               (bi_type(e) == int_type && suif_type_is_integral(bi_type(operand)) &&
                suif_type_size(bi_type(operand)) < suif_type_size(int_type))) {
        bi_write_static(w, operand, least);
    } else {
        sty_print(w->out, "static_cast<%s>(", bi_static_type(w, bi_type(e)));
        bi_write_static(w, operand, BI_ANY);
        sty_put_char(w->out, ')');
    }
}

static void write_constant(bi_writer *w, const zot_object *e)
{
    const char *name = bi_enumerator_name(w, e);
    bool needs_cast = !suif_type_is_integral(bi_type(e)) && !suif_constant_text(e);
    if (needs_cast)
        sty_print(w->out, "static_cast<%s>(", bi_static_type(w, bi_type(e)));
    if (name)
        sty_put(w->out, name);
    else
        bi_put_constant(w, w->out, e);
    bi_close(w, needs_cast);
}

static void write_call(bi_writer *w, const zot_object *e)
{
    if (bi_is_strlen(e)) {
        write_applied(w, "text_length", suif_call_arguments(e));
        return;
    }
    const zot_object *helper = pyg_procedure_symbol_definition(suif_named_callee(e));
    bool is_new = false;
    sty_map_enter(&w->declared, helper, &is_new);
    if (is_new)
        bi_write_procedure(w, helper, true);
    write_applied(w, bi_body_name(w, helper, true), suif_call_arguments(e));
}

void bi_write_static(bi_writer *w, const zot_object *e, bi_level least)
{
    sty_int value;
    switch (zot_id(e)) {
    case SUIF_CONSTANT: write_constant(w, e); break;
    case SUIF_LOAD_VARIABLE: sty_put(w->out, bi_name(w, suif_load_variable_symbol(e))); break;
    case SUIF_COPY: bi_write_static(w, suif_copy_operand(e), least); break;
    case SUIF_CONVERT: write_conversion(w, e, least); break;
    case SUIF_LOAD: write_applied(w, "char_at", suif_load_address(e)); break;
    case SUIF_CALL: write_call(w, e); break;
    default:
        if (bi_operator_of(e))
            write_operation(w, e, least);
        else if (suif_evaluate_integer(e, &value))
            bi_put_integer(w, w->out, bi_type(e), value);
        else
            bi_refuse(w, e, NULL);
    }
}

/* The first argument of `sprintf` is the only string that one of its family writes to. */
static bool is_printed(const zot_object *call, const zot_object *argument)
{
    static const char *const printers[] = {"printf", "fprintf", "sprintf", "snprintf"};
    for (size_t i = 0; i < STY_COUNT(printers); i++)
        if (strcmp(pyg_sto_name(suif_named_callee(call)), printers[i]) == 0)
            return argument != suif_call_arguments(call);
    return false;
}

/* Whether a library call can only read the string, and hand back no pointer into it. */
static bool only_reads(const zot_object *call, const zot_object *argument)
{
    const zot_object *callee = suif_named_callee(call);
    if (!callee || pyg_sto_origin(callee) != PYG_STO_ORIGIN_SYSTEM ||
        suif_is_pointer_type(bi_type(call)))
        return false;
    if (is_printed(call, argument))
        return true;
    ZOT_EACH_IN_LIST (each, suif_call_arguments(call))
        if (suif_is_pointer_type(suif_bare_type(suif_type_element(bi_type(each)))))
            return false;
    return suif_qualifiers(suif_type_element(bi_type(argument))) & SUIF_CONST;
}

static bool escapes(const zot_object *pointer)
{
    const zot_object *user = zot_owner(pointer);
    if (bi_destination(pointer))
        return true;
    switch (zot_id(user)) {
    case SUIF_LOAD: return false;
    case SUIF_CALL: return !only_reads(user, pointer);
    case SUIF_ADD:
    case SUIF_SUBTRACT:
    case SUIF_CONVERT: return !suif_is_pointer_type(bi_type(user)) || escapes(user);
    default: return true;
    }
}

void bi_write_lifted(bi_writer *w, const zot_object *e)
{
    if (!suif_is_pointer_type(bi_type(e))) {
        sty_print(w->out, "lift<%s>(", bi_static_type(w, bi_type(e)));
        bi_write_static(w, e, BI_ANY);
        sty_put_char(w->out, ')');
        return;
    }
    if (!w->request.escape && escapes(e))
        w->request.escape = e;
    bool needs_cast = !(suif_qualifiers(suif_type_element(bi_type(e))) & SUIF_CONST);
    if (needs_cast)
        bi_open_cast(w, pyg_instruction_type(e));
    sty_put(w->out, "lift_text(");
    bi_write_static(w, e, BI_ANY);
    sty_put(w->out, needs_cast ? "))" : ")");
}
