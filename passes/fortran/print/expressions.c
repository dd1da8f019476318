/* Expressions other than operators: designators, calls and constructors. */
#include "printer.h"

void fp_print_list(fp_printer *p, const zot_object *first)
{
    for (const zot_object *e = first; e; e = zot_next(e)) {
        fp_put(p, e == first ? "" : ", ");
        fp_print_expression(p, e, FP_ANYTHING);
    }
}

static void print_optional(fp_printer *p, const char *before, const zot_object *e)
{
    fp_put(p, before);
    if (e)
        fp_print_expression(p, e, FP_ANYTHING);
}

void fp_print_range(fp_printer *p, const zot_object *range, const char *separator)
{
    fp_put_name(p, suif_f_implied_do_index(range), range);
    print_optional(p, " = ", fp_unconverted(suif_f_implied_do_lower(range)));
    print_optional(p, separator, fp_unconverted(suif_f_implied_do_upper(range)));
    if (suif_f_implied_do_step(range))
        print_optional(p, separator, fp_unconverted(suif_f_implied_do_step(range)));
}

static bool is_reference(const zot_object *e)
{
    return suif_is_load_variable(e) && pyg_is_parameter(suif_load_variable_symbol(e));
}

/* The last subscript is the outermost reference's array. */
static void print_subscripts(fp_printer *p, const zot_object *reference)
{
    const zot_object *array = reference;
    while (suif_is_array_reference(array))
        array = suif_array_reference_address(array);
    fp_print_place(p, array);
    if (suif_f_rank_of(suif_type_element(pyg_instruction_type(reference))) > 0)
        fp_refuse(p, reference, "it is a row of an array");
    for (const zot_object *at = reference; at != array; at = suif_array_reference_address(at))
        print_optional(p, at == reference ? "(" : ", ", suif_array_reference_index(at));
    fp_put(p, ")");
}

void fp_print_place(fp_printer *p, const zot_object *address)
{
    if (suif_is_load_address(address) && pyg_is_variable(suif_load_address_symbol(address))) {
        fp_put_name(p, suif_load_address_symbol(address), address);
    } else if (is_reference(address)) {
        fp_put_name(p, suif_load_variable_symbol(address), address);
    } else if (suif_is_array_reference(address)) {
        print_subscripts(p, address);
    } else if (suif_is_field_access(address)) {
        fp_print_place(p, suif_field_access_address(address));
        fp_put(p, "%");
        fp_put_name(p, suif_field_access_field(address), address);
    } else if (p->excerpt_limit) {
        fp_refuse_class(p, address);
    } else {
        fp_refuse(p, address, "Fortran has no addresses");
    }
}

static bool is_address(const zot_object *e)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(e));
    return suif_is_pointer_type(type) && !suif_f_is_pointer_type(type) &&
           !pyg_is_procedure_type(suif_bare_type(suif_pointer_type_target(type)));
}

/* A plain call passes values, so the callee must not see a variable change under it. */
static void print_plain_argument(fp_printer *p, const zot_object *e)
{
    const zot_object *variable = suif_is_load_variable(e) ? suif_load_variable_symbol(e) : NULL;
    bool is_copied = pyg_is_variable(variable) && pyg_variable_definition(variable);
    if (is_address(e)) {
        fp_print_place(p, e);
        return;
    }
    fp_put(p, is_copied ? "(" : "");
    fp_print_expression(p, e, FP_ANYTHING);
    fp_put(p, is_copied ? ")" : "");
}

static void print_arguments(fp_printer *p, const zot_object *call, const zot_object *first,
                            bool is_function)
{
    bool is_plain = zot_id(call) == SUIF_CALL;
    unsigned keywords = suif_f_is_intrinsic(call) ? (unsigned)SUIF_F_INTRINSIC_KEYWORDS_FIELD
                                                  : (unsigned)SUIF_F_CALL_KEYWORDS_FIELD;
    size_t count = is_plain ? 0 : zot_count(call, keywords), i = 0;
    fp_put(p, first || is_function ? "(" : "");
    for (const zot_object *e = first; e; e = zot_next(e), i++) {
        const char *keyword = i < count ? zot_get(call, keywords, i).string : "";
        fp_put(p, e == first ? "" : ", ");
        fp_put(p, keyword);
        fp_put(p, *keyword ? "=" : "");
        if (is_plain)
            print_plain_argument(p, e);
        else
            fp_print_expression(p, e, FP_ANYTHING);
    }
    fp_put(p, first || is_function ? ")" : "");
}

/* The name of the operator or assignment that the call was written as, or NULL. */
static const char *defined_by(const zot_object *call)
{
    const zot_object *through = suif_f_is_call(call) ? suif_f_call_through(call) : NULL;
    return through && strchr(pyg_sto_name(through), '(') ? pyg_sto_name(through) : NULL;
}

static void print_call(fp_printer *p, const zot_object *call, bool is_function)
{
    if (suif_f_is_intrinsic(call)) {
        fp_put(p, suif_f_intrinsic_name(call));
        print_arguments(p, call, suif_f_intrinsic_arguments(call), is_function);
        return;
    }
    const zot_object *callee = suif_call_callee(call);
    if (suif_f_is_call(call) && suif_f_call_through(call))
        fp_put_name(p, suif_f_call_through(call), call);
    else if (suif_is_load_address(callee) || is_reference(callee))
        fp_print_expression(p, callee, FP_PRIMARY);
    else
        fp_refuse(p, call, "its callee is computed");
    const zot_object *type = suif_bare_type(suif_type_element(pyg_instruction_type(callee)));
    if (suif_is_basic_procedure_type(type) && suif_basic_procedure_type_has_varargs(type))
        fp_refuse(p, call, "its callee takes any number of arguments");
    print_arguments(p, call, suif_call_arguments(call), is_function);
}

void fp_print_call_statement(fp_printer *p, const zot_object *call)
{
    const zot_object *first = defined_by(call) ? suif_call_arguments(call) : NULL;
    if (first && zot_next(first)) {
        fp_print_expression(p, first, FP_ANYTHING);
        print_optional(p, " = ", zot_next(first));
    } else {
        fp_put(p, "call ");
        print_call(p, call, false);
    }
}

static void print_constructor(fp_printer *p, const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e), *first = suif_f_constructor_items(e);
    bool is_array = suif_f_rank_of(type) > 0, has_brackets = suif_f_constructor_has_brackets(e);
    if (!is_array && suif_f_category_of(type) == SUIF_F_DERIVED)
        fp_put_name(p, suif_bare_type(type), e);
    fp_put(p, !is_array ? "(" : has_brackets ? "[" : "(/ ");
    for (const zot_object *item = first; item; item = zot_next(item))
        print_optional(p, item == first ? "" : ", ", is_array ? item : fp_unconverted(item));
    fp_put(p, !is_array ? ")" : has_brackets ? "]" : " /)");
}

static void print_part(fp_printer *p, const zot_object *e)
{
    bool was_tight = p->is_tight, wanted_literals = p->wants_literals;
    p->wants_literals |= suif_f_is_string(suif_f_whole(e));
    fp_print_expression(p, suif_f_whole(e), FP_PRIMARY);
    p->wants_literals = wanted_literals;
    p->is_tight = true;
    if (suif_f_is_component(e)) {
        fp_put(p, "%");
        fp_put_name(p, suif_f_component_field(e), e);
    } else if (suif_f_is_element(e)) {
        fp_put(p, "(");
        fp_print_list(p, suif_f_element_subscripts(e));
        fp_put(p, ")");
    } else {
        print_optional(p, "(", suif_f_substring_first(e));
        print_optional(p, ":", suif_f_substring_last(e));
        fp_put(p, ")");
    }
    p->is_tight = was_tight;
}

static void print_symbol(fp_printer *p, const zot_object *e)
{
    const zot_object *symbol =
        suif_is_load_variable(e) ? suif_load_variable_symbol(e) : suif_load_address_symbol(e);
    if (pyg_is_register(symbol))
        fp_refuse_class(p, symbol);
    else if (!p->excerpt_limit && (is_address(e) || pyg_is_label(symbol)))
        fp_refuse(p, e, "Fortran has no addresses");
    else
        fp_put_name(p, symbol, e);
}

static void print_other(fp_printer *p, const zot_object *e, fp_level level)
{
    switch (zot_id(e)) {
    case SUIF_COPY: fp_print_expression(p, suif_copy_operand(e), level); break;
    case SUIF_LOAD: fp_print_place(p, suif_load_address(e)); break;
    case SUIF_CONVERT: fp_print_conversion(p, e, level); break;
    case SUIF_F_DEREFERENCE: fp_print_expression(p, suif_f_dereference_pointer(e), level); break;
    case SUIF_F_TRIPLET:
        print_optional(p, "", suif_f_triplet_lower(e));
        print_optional(p, ":", suif_f_triplet_upper(e));
        print_optional(p, suif_f_triplet_stride(e) ? ":" : "", suif_f_triplet_stride(e));
        break;
    case SUIF_F_LABEL_ARGUMENT:
        fp_put(p, "*");
        fp_put_label(p, suif_f_label_argument_label(e));
        break;
    case SUIF_F_IMPLIED_DO:
        fp_put(p, "(");
        fp_print_list(p, suif_f_implied_do_items(e));
        fp_put(p, suif_f_implied_do_items(e) ? ", " : "");
        fp_print_range(p, e, ", ");
        fp_put(p, ")");
        break;
    case SUIF_F_REPEAT:
        print_optional(p, "", suif_f_repeat_count(e));
        print_optional(p, "*", suif_f_repeat_value(e));
        break;
    case 0:
        fp_put(p, "(");
        fp_spell(p, e);
        fp_put(p, ")");
        break;
    default:
        if (!fp_print_operator(p, e, level))
            fp_refuse_class(p, e);
    }
}

void fp_print_value(fp_printer *p, const zot_object *e, fp_level level)
{
    if (p->excerpt_limit && p->line.size > p->excerpt_limit)
        return;
    if (p->held.count > 0 && sty_map_get(&p->held, e) && !suif_is_short_circuit(e)) {
        fp_put(p, sty_map_get(&p->held, e));
        return;
    }
    switch (zot_id(e)) {
    case SUIF_CONSTANT: fp_print_constant(p, e, level); break;
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD_ADDRESS: print_symbol(p, e); break;
    case SUIF_F_NAMED_CONSTANT: fp_put_name(p, suif_f_named_constant_symbol(e), e); break;
    case SUIF_F_STRING:
        fp_print_string(p, suif_f_string_value(e), suif_f_string_form(e), level, e);
        break;
    case SUIF_F_PARENTHESES:
        print_optional(p, "(", suif_unary_operand(e));
        fp_put(p, ")");
        break;
    case SUIF_F_ELEMENT:
    case SUIF_F_COMPONENT:
    case SUIF_F_SUBSTRING: print_part(p, e); break;
    case SUIF_F_CONSTRUCTOR: print_constructor(p, e); break;
    case SUIF_CALL:
    case SUIF_F_CALL:
    case SUIF_F_INTRINSIC:
        if (defined_by(e) && suif_call_arguments(e))
            fp_print_defined(p, defined_by(e), suif_call_arguments(e), level);
        else
            print_call(p, e, true);
        break;
    default: print_other(p, e, level);
    }
}

void fp_print_expression(fp_printer *p, const zot_object *e, fp_level level)
{
    if (pyg_instruction_destinations_count(e) > 0)
        fp_refuse(p, e, "it assigns inside an expression");
    fp_print_value(p, e, level);
}
