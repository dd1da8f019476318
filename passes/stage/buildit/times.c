/* When the value of an expression is known, given which variables are static. */
#include "buildit.h"

#include <suif/shapes.h>

enum { HELPER_REFUSED = 1, HELPER_ACCEPTED };

zot_object *bi_test_of(const zot_object *object)
{
    switch (zot_id(object)) {
    case SUIF_IF: return suif_if_condition(object);
    case SUIF_WHILE: return suif_while_condition(object);
    case SUIF_DO_WHILE: return suif_do_while_condition(object);
    case SUIF_BRANCH: return suif_branch_condition(object);
    case SUIF_MULTI_WAY_BRANCH: return suif_multi_way_branch_value(object);
    default: return NULL;
    }
}

bool bi_is_strlen(const zot_object *e)
{
    const zot_object *callee = suif_named_callee(e);
    return callee && !pyg_procedure_symbol_definition(callee) &&
           strcmp(pyg_sto_name(callee), "strlen") == 0 && suif_call_arguments_count(e) == 1 &&
           suif_is_pointer_type(bi_type(suif_call_arguments(e)));
}

/* With no static string, a static pointer would have nothing to point to. */
static bool can_be_static(const bi_writer *w, const zot_object *type)
{
    return bi_static_type(w, type) &&
           (w->request.text_name || !suif_is_pointer_type(suif_bare_type(type)));
}

void bi_assume_static(bi_writer *w, const zot_object *procedure)
{
    ZOT_EACH (variable, procedure, &pyg_variable_class)
        if (!suif_is_field(variable) && can_be_static(w, pyg_symbol_type(variable)))
            sty_map_enter(&w->statics, variable, NULL);
    ZOT_EACH (address, procedure, &suif_load_address_class)
        sty_map_remove(&w->statics, suif_load_address_symbol(address));
}

static bool is_static_step(bi_writer *w, const zot_object *step)
{
    switch (zot_id(step)) {
    case SUIF_JUMP:
    case SUIF_LABEL_LOCATION:
    case SUIF_MARK: return true;
    case SUIF_RETURN:
        return suif_return_values(step) && bi_time_of(w, suif_return_values(step)) != BI_DYNAMIC;
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH: return bi_time_of(w, bi_test_of(step)) != BI_DYNAMIC;
    default:
        return bi_time_of(w, step) != BI_DYNAMIC &&
               (!bi_destination(step) || bi_is_static(w, bi_destination(step)));
    }
}

static bool has_static_body(bi_writer *w, const zot_object *procedure)
{
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++)
        if (!bi_is_static(w, pyg_procedure_parameters_at(procedure, i)))
            return false;
    ZOT_EACH (statement, procedure, &pyg_statement_class) {
        bool is_static =
            suif_only_instruction(statement) ? is_static_step(w, suif_only_instruction(statement))
            : bi_test_of(statement)          ? bi_time_of(w, bi_test_of(statement)) != BI_DYNAMIC
                                             : zot_id(statement) == SUIF_SCOPE;
        if (!is_static)
            return false;
    }
    return true;
}

bool bi_is_weak(const zot_object *file_set, const zot_object *procedure)
{
    ZOT_EACH (attribute, file_set, &suif_c_attribute_class) {
        const zot_object *holder = zot_owner(attribute);
        if (!suif_is_attribute_named(attribute, "weak") &&
            !suif_is_attribute_named(attribute, "weakref"))
            continue;
        if (holder == procedure)
            return true;
        ZOT_EACH (declarator, holder, &suif_c_declarator_class)
            if (suif_c_declarator_subject(declarator) == pyg_definition_symbol(procedure))
                return true;
    }
    return false;
}

/* Whether the procedure touches nothing but its numbers and the static string, and does not recur.
 */
static bool is_helper(bi_writer *w, const zot_object *procedure)
{
    if (!procedure || pyg_definition_is_system(procedure) || procedure == w->request.original)
        return false;
    const sty_map_entry *known = sty_map_find(&w->helpers, procedure);
    if (known)
        return known->number == HELPER_ACCEPTED;
    sty_map_enter(&w->helpers, procedure, NULL)->number = HELPER_REFUSED;
    sty_map statics = w->statics, times = w->times;
    w->statics = w->times = (sty_map){0};
    bi_assume_static(w, procedure);
    bool is_accepted = has_static_body(w, procedure) && !bi_is_weak(w->file_set, procedure);
    sty_map_release(&w->statics);
    sty_map_release(&w->times);
    w->statics = statics;
    w->times = times;
    if (is_accepted)
        sty_map_find(&w->helpers, procedure)->number = HELPER_ACCEPTED;
    return is_accepted;
}

static bi_time latest_operand(bi_writer *w, const zot_object *e)
{
    bi_time latest = BI_CONSTANT;
    ZOT_EACH_CHILD (operand, e) {
        if (!pyg_is_instruction(operand) || (suif_is_call(e) && operand == suif_call_callee(e)))
            continue;
        bi_time time = bi_destination(operand) ? BI_DYNAMIC : bi_time_of(w, operand);
        latest = time > latest ? time : latest;
    }
    return latest;
}

static bi_time time_of_call(bi_writer *w, const zot_object *e)
{
    if (!suif_named_callee(e) || latest_operand(w, e) != BI_STATIC)
        return BI_DYNAMIC;
    const zot_object *definition = pyg_procedure_symbol_definition(suif_named_callee(e));
    return bi_is_strlen(e) ||
                   (is_helper(w, definition) &&
                    pyg_procedure_parameters_count(definition) == suif_call_arguments_count(e))
               ? BI_STATIC
               : BI_DYNAMIC;
}

static bi_time time_of_conversion(bi_writer *w, const zot_object *e)
{
    bool is_pointer = suif_is_pointer_type(bi_type(e));
    sty_int value;
    if (is_pointer && suif_evaluate_integer(e, &value) && !value.word)
        return BI_CONSTANT;
    return is_pointer == suif_is_pointer_type(bi_type(suif_unary_operand(e))) ? latest_operand(w, e)
                                                                              : BI_DYNAMIC;
}

static bi_time find_time(bi_writer *w, const zot_object *e)
{
    sty_int value;
    if (!can_be_static(w, pyg_instruction_type(e)))
        return BI_DYNAMIC;
    switch (zot_id(e)) {
    case SUIF_CONSTANT:
        return suif_constant_bits(e) ||
                       (suif_is_pointer_type(bi_type(e)) && suif_constant_value(e).word)
                   ? BI_DYNAMIC
                   : BI_CONSTANT;
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF: return suif_evaluate_integer(e, &value) ? BI_CONSTANT : BI_DYNAMIC;
    case SUIF_LOAD_VARIABLE:
        return bi_is_static(w, suif_load_variable_symbol(e)) ? BI_STATIC : BI_DYNAMIC;
    case SUIF_LOAD:
        return latest_operand(w, e) == BI_STATIC &&
                       bi_type(e) == suif_c_type(w->file_set, SUIF_TYPE_CHAR)
                   ? BI_STATIC
                   : BI_DYNAMIC;
    case SUIF_CALL: return time_of_call(w, e);
    case SUIF_CONVERT: return time_of_conversion(w, e);
    case SUIF_COPY: return latest_operand(w, e);
    default: break;
    }
    bi_time time = bi_operator_of(e) ? latest_operand(w, e) : BI_DYNAMIC;
    /* What is undefined, or is in floating point, is left to the C compiler. */
    bool is_doubtful =
        time == BI_CONSTANT && suif_is_binary(e) && !suif_evaluate_integer(e, &value);
    return is_doubtful ? BI_DYNAMIC : time;
}

bi_time bi_time_of(bi_writer *w, const zot_object *e)
{
    const sty_map_entry *known = sty_map_find(&w->times, e);
    if (known)
        return (bi_time)known->number;
    bi_time time = find_time(w, e);
    sty_map_enter(&w->times, e, NULL)->number = time;
    return time;
}
