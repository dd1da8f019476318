/* The verify rules of the C dialect. Those that depend on the enclosing statements are with the
 * rules of control flow. */
#include "../src/rules.h"

static bool verify_typed(const zot_object *instruction, unsigned kinds)
{
    return PYG_RULE(instruction, rule_gives(instruction, kinds), "has no type, or the wrong one");
}

static bool may_be_lvalue(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case 0:
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD:
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART:
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_COMPOUND_LITERAL:
    case SUIF_C_GENERIC:
    case SUIF_C_BUILTIN:
    case SUIF_C_STRING:
    case SUIF_C_FUNCTION_DESIGNATOR: return true;
    default: return false;
    }
}

static bool verify_update(const zot_object *update, const zot_object *target, unsigned kinds)
{
    return PYG_RULE(update, may_be_lvalue(target) && rule_gives(target, kinds),
                    "needs an lvalue that it can change") &&
           PYG_RULE(update, rule_gives_type(update, pyg_instruction_type(target)),
                    "does not have its target's type");
}

static bool verify_assign(const zot_object *assign)
{
    return verify_update(assign, suif_c_assign_target(assign), RULE_DATA & ~RULE_ARRAY) &&
           PYG_RULE(assign,
                    rule_gives_type(suif_c_assign_value(assign), pyg_instruction_type(assign)),
                    "has a value that is not converted to its target's type");
}

static bool verify_compound_assign(const zot_object *assign)
{
    return verify_update(assign, suif_c_compound_assign_target(assign),
                         RULE_SCALAR | RULE_VECTOR) &&
           PYG_RULE(assign,
                    rule_gives(suif_c_compound_assign_value(assign), RULE_SCALAR | RULE_VECTOR),
                    "has a value of the wrong type");
}

static bool verify_member(const zot_object *member)
{
    const zot_object *base = suif_c_member_base(member);
    const zot_object *group =
        suif_c_member_is_arrow(member) ? rule_pointee(base) : rule_bare(pyg_instruction_type(base));
    return PYG_RULE(member, rule_has_field(group, suif_c_member_field(member)),
                    "names a field that its base lacks") &&
           PYG_RULE(member, rule_gives_type(member, pyg_symbol_type(suif_c_member_field(member))),
                    "does not have its field's type");
}

static bool verify_subscript(const zot_object *subscript)
{
    const zot_object *base = suif_c_subscript_base(subscript);
    return PYG_RULE(subscript, rule_gives(base, RULE_POINTER | RULE_VECTOR),
                    "needs a pointer or a vector") &&
           rule_integer(subscript, suif_c_subscript_index(subscript)) &&
           PYG_RULE(subscript,
                    rule_pointee(base) ? rule_gives_type(subscript, rule_pointee(base))
                                       : rule_gives(subscript, RULE_NUMBER),
                    "does not have its element's type");
}

static bool verify_string(const zot_object *literal)
{
    const zot_object *array = rule_bare(pyg_instruction_type(literal));
    const zot_object *element =
        suif_is_array_type(array) ? rule_bare(suif_array_type_element(array)) : NULL;
    int64_t size = suif_is_integer_type(element) ? pyg_data_type_bit_size(element) / 8 : 0;
    return PYG_RULE(literal, size > 0 && size <= 4, "is not an array of characters") &&
           PYG_RULE(literal, sty_length(suif_c_string_value(literal)) % (size_t)size == 0,
                    "ends within a character");
}

static bool verify_generic(const zot_object *selection)
{
    size_t chosen = 0;
    ZOT_EACH_IN_LIST (association, suif_c_generic_associations(selection))
        chosen += suif_c_association_is_chosen(association);
    return PYG_RULE(selection, chosen == 1, "must choose one association") &&
           verify_typed(selection, RULE_ANY);
}

static bool verify_instruction(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_C_ASSIGN: return verify_assign(it);
    case SUIF_C_COMPOUND_ASSIGN: return verify_compound_assign(it);
    case SUIF_C_INCREMENT:
        return verify_update(it, suif_c_increment_target(it), RULE_SCALAR | RULE_VECTOR);
    case SUIF_C_MEMBER: return verify_member(it);
    case SUIF_C_SUBSCRIPT: return verify_subscript(it);
    case SUIF_C_ADDRESS_OF:
        return PYG_RULE(it, may_be_lvalue(suif_c_address_of_operand(it)), "needs an lvalue") &&
               verify_typed(it, RULE_POINTER);
    case SUIF_C_DECAY:
        return PYG_RULE(it, rule_gives(suif_c_decay_operand(it), RULE_ARRAY | RULE_PROCEDURE),
                        "needs an array or a function") &&
               verify_typed(it, RULE_POINTER);
    case SUIF_C_COMMA:
        return PYG_RULE(it, rule_gives_type(it, pyg_instruction_type(suif_c_comma_right(it))),
                        "does not have its right operand's type");
    case SUIF_C_OR_ELSE:
        return rule_condition(it, suif_c_or_else_left(it)) && verify_typed(it, RULE_ANY);
    case SUIF_C_FUNCTION_DESIGNATOR: return verify_typed(it, RULE_PROCEDURE);
    case SUIF_C_STRING: return verify_string(it);
    case SUIF_C_GENERIC: return verify_generic(it);
    case SUIF_C_EXPRESSION_QUERY:
        return verify_typed(suif_c_expression_query_operand(it), RULE_ANY) &&
               verify_typed(it, RULE_INTEGER);
    case SUIF_C_OFFSETOF: return verify_typed(it, RULE_INTEGER);
    case SUIF_C_COMPOUND_LITERAL: return verify_typed(it, RULE_DATA);
    case SUIF_C_STATEMENT_EXPRESSION:
    case SUIF_C_BUILTIN:
    case SUIF_C_TYPE_ARGUMENT: return verify_typed(it, RULE_ANY);
    default: return true;
    }
}

static bool verify_function_type(const zot_object *type)
{
    size_t count = suif_basic_procedure_type_arguments_count(type);
    size_t names = suif_c_function_type_names_count(type);
    size_t written = suif_c_function_type_written_count(type);
    return PYG_RULE(type, (!names || names == count) && (!written || written == count),
                    "has parallel lists of different lengths");
}

static bool verify_declarator(const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    const zot_object *owner = zot_owner(declarator);
    return PYG_RULE(declarator, !owner || suif_c_is_declaration(owner),
                    "is outside a declaration") &&
           PYG_RULE(declarator,
                    pyg_is_variable(subject) || pyg_is_procedure_symbol(subject) ||
                        suif_is_named_type(subject),
                    "declares no variable, procedure or typedef") &&
           PYG_RULE(declarator,
                    !suif_c_declarator_initializer(declarator) || pyg_is_variable(subject),
                    "initializes what is not a variable");
}

static bool verify_step(const zot_object *step, const zot_object *field, const zot_object *index)
{
    return PYG_RULE(step, !field != !index, "needs either a field or an index") &&
           rule_integer(step, index);
}

static bool verify_range(const zot_object *range, const zot_object *first, const zot_object *last)
{
    return PYG_RULE(range, first || !last, "has a range with no start") &&
           rule_integer(range, first) && rule_integer(range, last);
}

static bool verify_other(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    if (suif_c_is_function_type(it))
        return verify_function_type(it);
    switch (zot_id(it)) {
    case SUIF_C_DECLARATOR: return verify_declarator(it);
    case SUIF_C_DESIGNATION:
        return verify_step(it, suif_c_designation_field(it), suif_c_designation_first(it)) &&
               verify_range(it, suif_c_designation_first(it), suif_c_designation_last(it));
    case SUIF_C_OFFSETOF_STEP:
        return verify_step(it, suif_c_offsetof_step_field(it), suif_c_offsetof_step_index(it));
    case SUIF_C_FOR: return rule_condition(it, suif_c_for_condition(it));
    case SUIF_C_STATIC_ASSERT: return rule_condition(it, suif_c_static_assert_condition(it));
    case SUIF_C_SWITCH: return rule_integer(it, suif_c_switch_value(it));
    case SUIF_C_CASE: return verify_range(it, suif_c_case_value(it), suif_c_case_last(it));
    default: return true;
    }
}

void suif_c_add_rules(zot_context *context)
{
    static const zot_hooks instruction = {.verify = verify_instruction},
                           other = {.verify = verify_other};
    for (const zot_class *const *cls = suif_c_dialect.classes; *cls; cls++)
        zot_add_hooks(context, *cls,
                      zot_class_extends(*cls, &pyg_instruction_class) ? &instruction : &other);
}
