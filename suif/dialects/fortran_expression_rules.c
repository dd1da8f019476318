/* The verify rules of Fortran's instructions. */
#include "fortran_rules.h"

static const char needs_integers[] = "has a bound or a count that is no integer scalar";

bool suif_f_all_designate(const zot_object *first)
{
    for (const zot_object *item = first; item; item = zot_next(item))
        if (suif_f_is_implied_do(item) ? !suif_f_all_designate(suif_f_implied_do_items(item))
                                       : !suif_f_is_designator(item))
            return false;
    return true;
}

static bool is_value(const zot_object *instruction)
{
    return rule_gives(instruction, RULE_DATA);
}

static bool verify_operation(const zot_object *it)
{
    size_t count = suif_f_operation_operands_count(it);
    suif_f_operation_operator_kind sign = suif_f_operation_operator(it);
    bool is_sign =
        sign == SUIF_F_OPERATION_OPERATOR_ADD || sign == SUIF_F_OPERATION_OPERATOR_SUBTRACT;
    if (count != (sign == SUIF_F_OPERATION_OPERATOR_NOT ? 1 : 2) && !(is_sign && count == 1))
        return pyg_reject(it, "has the wrong number of operands");
    ZOT_EACH_IN_LIST (operand, suif_f_operation_operands(it))
        if (!is_value(operand))
            return pyg_reject(it, "has an operand with no value");
    return true;
}

static bool verify_element(const zot_object *it)
{
    const zot_object *base = suif_f_element_base(it);
    unsigned count = 0, rank = f_shape_of(base).rank;
    for (const zot_object *each = suif_f_element_subscripts(it); each;
         each = zot_next(each), count++)
        if (!suif_f_is_triplet(each) &&
            !(rule_kind(f_shape_of(each).scalar) & (RULE_INTEGER | RULE_REAL)))
            return pyg_reject(it, "has a subscript that is no integer or triplet");
    return PYG_RULE(it, rank > 0 && count > 0 && (count == rank || suif_f_is_component(base)),
                    "needs an array, and a subscript for each of its dimensions");
}

static bool verify_triplet(const zot_object *it)
{
    const zot_object *owner = zot_owner(it);
    if (suif_f_is_case(owner))
        return PYG_RULE(it, !suif_f_triplet_stride(it), "has a stride in a case");
    return PYG_RULE(it, !owner || (suif_f_is_element(owner) && suif_f_element_base(owner) != it),
                    "is no subscript or case") &&
           PYG_RULE(it,
                    f_is_scalar(suif_f_triplet_lower(it), RULE_INTEGER | RULE_REAL) &&
                        f_is_scalar(suif_f_triplet_upper(it), RULE_INTEGER | RULE_REAL) &&
                        f_is_scalar(suif_f_triplet_stride(it), RULE_INTEGER | RULE_REAL),
                    needs_integers);
}

static bool verify_substring(const zot_object *it)
{
    return PYG_RULE(it, suif_f_is_character_type(f_shape_of(suif_f_substring_base(it)).scalar),
                    "needs a string") &&
           PYG_RULE(it,
                    f_is_scalar(suif_f_substring_first(it), RULE_INTEGER | RULE_REAL) &&
                        f_is_scalar(suif_f_substring_last(it), RULE_INTEGER | RULE_REAL),
                    needs_integers);
}

static bool is_empty_or_parallel(const zot_object *it, unsigned list, unsigned arguments)
{
    size_t count = zot_count(it, list);
    return PYG_RULE(it, count == 0 || count == zot_count(it, arguments),
                    "has keywords or places for only some of its arguments");
}

static bool verify_call(const zot_object *it)
{
    const zot_object *callee = suif_call_callee(it), *through = suif_f_call_through(it);
    return PYG_RULE(it,
                    (suif_is_load_address(callee) || suif_is_load_variable(callee)) &&
                        pyg_is_procedure_type(rule_pointee(callee)),
                    "needs the address of a procedure, or a dummy procedure") &&
           PYG_RULE(it,
                    !through || suif_f_is_generic(through) || suif_f_is_interface_symbol(through),
                    "goes through what is no generic or interface") &&
           is_empty_or_parallel(it, SUIF_F_CALL_KEYWORDS_FIELD, SUIF_CALL_ARGUMENTS_FIELD) &&
           is_empty_or_parallel(it, SUIF_F_CALL_PLACES_FIELD, SUIF_CALL_ARGUMENTS_FIELD);
}

static bool verify_implied_do(const zot_object *it)
{
    const zot_object *owner = zot_owner(it);
    const unsigned counter = RULE_INTEGER | RULE_REAL;
    bool is_range = suif_f_is_forall(owner) && zot_owner_field(it) == SUIF_F_FORALL_RANGES_FIELD;
    return PYG_RULE(it,
                    !owner || is_range || suif_f_is_implied_do(owner) || suif_f_is_action(owner) ||
                        suif_f_is_data(owner) || suif_f_is_constructor(owner),
                    "is not in I/O, DATA, a constructor or a FORALL") &&
           PYG_RULE(it, !owner || is_range == !suif_f_implied_do_items(it),
                    "lacks its items, or takes none") &&
           PYG_RULE(it, rule_kind(pyg_symbol_type(suif_f_implied_do_index(it))) & counter,
                    "needs a scalar index") &&
           PYG_RULE(it,
                    f_is_scalar(suif_f_implied_do_lower(it), counter) &&
                        f_is_scalar(suif_f_implied_do_upper(it), counter) &&
                        f_is_scalar(suif_f_implied_do_step(it), counter),
                    needs_integers);
}

static bool is_pointer(const zot_object *instruction)
{
    return suif_f_is_pointer_type(rule_bare(pyg_instruction_type(instruction)));
}

static bool verify_assignment(const zot_object *it, const zot_object *target,
                              const zot_object *value)
{
    return PYG_RULE(it, !zot_owner(it) || suif_is_eval(zot_owner(it)), "is not a statement") &&
           PYG_RULE(it, suif_f_is_designator(target), "has a target that is no variable") &&
           PYG_RULE(it, is_value(value), "has no value to give");
}

static bool verify_placed(const zot_object *it)
{
    const zot_object *owner = zot_owner(it);
    if (suif_f_is_repeat(it))
        return PYG_RULE(it, !owner || suif_f_is_data(owner), "is not in DATA") &&
               PYG_RULE(it, f_is_scalar(suif_f_repeat_count(it), RULE_INTEGER), needs_integers);
    return PYG_RULE(it,
                    !owner || suif_f_is_call(owner) || suif_f_is_intrinsic(owner) ||
                        suif_f_is_specifier(owner) || suif_f_is_action(owner),
                    "is no argument or specifier");
}

static bool verify_instruction(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    if (!pyg_instruction_type(it))
        return pyg_reject(it, "has no type");
    switch (zot_id(it)) {
    case SUIF_F_ASSIGN:
        return verify_assignment(it, suif_f_assign_target(it), suif_f_assign_value(it));
    case SUIF_F_ASSOCIATE:
        return PYG_RULE(it, is_pointer(suif_f_associate_pointer(it)), "needs a pointer") &&
               verify_assignment(it, suif_f_associate_pointer(it), suif_f_associate_target(it));
    case SUIF_F_OPERATION: return verify_operation(it);
    case SUIF_F_PARENTHESES:
        return PYG_RULE(it, is_value(suif_unary_operand(it)), "holds no value");
    case SUIF_F_DEREFERENCE:
        return PYG_RULE(it, is_pointer(suif_f_dereference_pointer(it)), "needs a pointer");
    case SUIF_F_ELEMENT: return verify_element(it);
    case SUIF_F_TRIPLET: return verify_triplet(it);
    case SUIF_F_COMPONENT:
        return PYG_RULE(it,
                        rule_has_field(f_shape_of(suif_f_component_base(it)).scalar,
                                       suif_f_component_field(it)),
                        "names a field of another type");
    case SUIF_F_SUBSTRING: return verify_substring(it);
    case SUIF_F_CALL: return verify_call(it);
    case SUIF_F_INTRINSIC:
        return PYG_RULE(it, *suif_f_intrinsic_name(it), "has no name") &&
               is_empty_or_parallel(it, SUIF_F_INTRINSIC_KEYWORDS_FIELD,
                                    SUIF_F_INTRINSIC_ARGUMENTS_FIELD);
    case SUIF_F_CONSTRUCTOR:
        return PYG_RULE(
            it,
            rule_gives(it, RULE_ARRAY | RULE_GROUP) ||
                (rule_gives(it, RULE_COMPLEX) && suif_f_constructor_items_count(it) == 2),
            "is of no array or derived type, and is no complex pair");
    case SUIF_F_IMPLIED_DO: return verify_implied_do(it);
    case SUIF_F_REPEAT:
    case SUIF_F_LABEL_ARGUMENT: return verify_placed(it);
    default: return true;
    }
}

void suif_f_add_expression_rules(zot_context *context)
{
    static const zot_hooks hooks = {.verify = verify_instruction};
    for (const zot_class *const *cls = suif_f_dialect.classes; *cls; cls++)
        for (const zot_class *base = (*cls)->parent; base; base = base->parent)
            if (base == &pyg_instruction_class)
                zot_add_hooks(context, *cls, &hooks);
}
