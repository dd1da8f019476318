/* The verify rules of the Fortran dialect: what its printer and the analyses rely on. Those of its
 * instructions are in fortran_expression_rules.c, and those of its labels in flow_rules.c. */
#include "fortran_rules.h"

#define ACTION(name) SUIF_F_ACTION_KIND_##name

static bool verify_type(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    if (suif_f_is_character_type(it))
        return PYG_RULE(it, suif_f_character_type_length(it) >= -1, "has a negative length") &&
               rule_integer(it, suif_f_character_type_length_expression(it));
    if (suif_f_is_array_type(it))
        return rule_integer(it, suif_f_array_type_upper_expression(it));
    return PYG_RULE(it, rule_kind(it) & RULE_NUMBER, "needs an intrinsic type") &&
           rule_integer(it, suif_f_written_type_kind_expression(it));
}

static bool verify_generic(const zot_object *it)
{
    for (size_t i = 0; i < suif_f_generic_specifics_count(it); i++) {
        const zot_object *specific = suif_f_generic_specifics_at(it, i);
        if (!pyg_is_procedure_symbol(specific) && !suif_f_is_interface_symbol(specific) &&
            !pyg_is_parameter(specific))
            return pyg_reject(it, "has a specific that is no procedure");
    }
    return true;
}

static bool verify_symbol(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_F_CONSTANT_SYMBOL:
        return PYG_RULE(it, pyg_symbol_type(it) && suif_f_constant_symbol_value(it),
                        "lacks its type or its value");
    case SUIF_F_GENERIC: return verify_generic(it);
    case SUIF_F_MODULE_SYMBOL: {
        const zot_object *module = suif_f_module_symbol_module(it);
        return PYG_RULE(it,
                        !module || (suif_f_is_module(module) && suif_f_module_symbol(module) == it),
                        "stands for what is not its module");
    }
    case SUIF_F_INTERFACE_SYMBOL: {
        const zot_object *subject = suif_f_interface_symbol_subject(it);
        return PYG_RULE(it, pyg_is_procedure_symbol(subject) || pyg_is_parameter(subject),
                        "stands for no procedure") &&
               PYG_RULE(it, suif_f_interface_symbol_body(it), "has no interface body");
    }
    default: return true;
    }
}

static bool verify_unit(const zot_object *it, const zot_object *carrier)
{
    const zot_object *procedure = zot_owner(carrier);
    return PYG_RULE(it,
                    pyg_is_cfo(carrier) && (!procedure || pyg_is_procedure(procedure) ||
                                            suif_f_is_interface_body(procedure)),
                    "is not on the body of a procedure") &&
           PYG_RULE(it, suif_f_unit_kind(it) != SUIF_F_UNIT_KIND_FUNCTION || suif_f_unit_result(it),
                    "is a function with no result");
}

static bool verify_directive(const zot_object *it)
{
    uint64_t end = 0;
    ZOT_EACH_IN_LIST (name, suif_f_directive_names(it)) {
        if (suif_f_directive_name_offset(name) < end)
            return pyg_reject(it, "has names that overlap, or are out of order");
        end = (uint64_t)suif_f_directive_name_offset(name) + suif_f_directive_name_length(name);
    }
    const char *text = pyg_pragma_text(it);
    return PYG_RULE(it, end <= sty_length(text), "has a name that is not within its text") &&
           PYG_RULE(it, *text && !strpbrk(text, "\n\r"), "is not one line of text");
}

static bool is_on_mark(const zot_object *carrier)
{
    return suif_is_eval(carrier) && suif_is_mark(suif_eval_instructions(carrier));
}

static bool verify_annote(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    const zot_object *carrier = zot_owner(it);
    if (suif_f_is_directive(it))
        return verify_directive(it);
    switch (carrier ? zot_id(it) : 0) {
    case SUIF_F_UNIT: return verify_unit(it, carrier);
    case SUIF_F_ATTRIBUTES:
        return PYG_RULE(it, pyg_is_sto(carrier), "is not on a symbol or a type") &&
               PYG_RULE(it,
                        !suif_f_attributes_storage(it) || suif_f_attributes_storage(it) != carrier,
                        "puts a variable in itself");
    case SUIF_F_INDEPENDENT:
        return PYG_RULE(it, suif_is_for(carrier) || suif_f_is_forall(carrier),
                        "is not on a DO or a FORALL");
    case SUIF_F_MARK:
        return suif_f_mark_kind(it) == SUIF_F_MARK_KIND_SINGLE
                   ? PYG_RULE(it, pyg_is_statement(carrier), "is not on a statement")
                   : PYG_RULE(it, is_on_mark(carrier), "stands alone, so it must be on a mark");
    default: return true;
    }
}

static bool verify_implicit_rule(const zot_object *it)
{
    const char *letters = suif_f_implicit_rule_letters(it);
    return PYG_RULE(it, *letters && !letters[strspn(letters, "abcdefghijklmnopqrstuvwxyz$")],
                    "needs letters in lower case");
}

static bool verify_interface(const zot_object *it)
{
    ZOT_EACH_IN_LIST (item, suif_f_interface_items(it))
        if (!suif_f_is_interface_body(item) && !suif_f_is_module_procedures(item) &&
            !is_on_mark(item))
            return pyg_reject(item, "stands in an interface block");
    return true;
}

static bool verify_interface_body(const zot_object *it)
{
    for (size_t i = 0; i < suif_f_interface_body_parameters_count(it); i++)
        if (zot_owner(suif_f_interface_body_parameters_at(it, i)) !=
            suif_f_interface_body_symbols(it))
            return pyg_reject(it, "has a parameter that is not in its table");
    return true;
}

static bool verify_statement_function(const zot_object *it)
{
    const zot_object *body = pyg_procedure_body(suif_f_statement_function_definition(it));
    const zot_object *only =
        pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL;
    const zot_object *step =
        suif_is_eval(only) && !zot_next(only) ? suif_eval_instructions(only) : NULL;
    return PYG_RULE(it, suif_is_return(step) && suif_return_values(step),
                    "needs a body that only returns a value");
}

static bool verify_common(const zot_object *it)
{
    ZOT_EACH_IN_LIST (declarator, suif_f_common_statement_declarators(it))
        if (!pyg_is_variable(suif_f_declarator_subject(declarator)))
            return pyg_reject(it, "names what is no variable");
    return true;
}

static bool verify_edit(const zot_object *it)
{
    const char *letters = suif_f_edit_letters(it);
    bool is_text = strcmp(letters, "'") == 0 || strcmp(letters, "h") == 0;
    return PYG_RULE(it, *letters && (!is_text || suif_f_edit_text(it)),
                    "lacks its letters or its text") &&
           PYG_RULE(it, !suif_f_edit_items(it) || *letters == '(', "has items, and is no group");
}

static bool verify_specification(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_F_IMPLICIT_RULE: return verify_implicit_rule(it);
    case SUIF_F_DECLARATION:
        return suif_f_declaration_specifier(it)
                   ? PYG_RULE(it, suif_f_declaration_declarators(it), "declares nothing")
                   : PYG_RULE(it, suif_f_declaration_attributes_count(it) == 1,
                              "needs a type, or just one attribute");
    case SUIF_F_COMMON_STATEMENT: return verify_common(it);
    case SUIF_F_EQUIVALENCE:
        return PYG_RULE(it,
                        suif_f_equivalence_designators(it) &&
                            suif_f_all_designate(suif_f_equivalence_designators(it)),
                        "needs variables");
    case SUIF_F_DATA:
        return PYG_RULE(it,
                        suif_f_data_targets(it) && suif_f_data_values(it) &&
                            suif_f_all_designate(suif_f_data_targets(it)),
                        "needs variables and values");
    case SUIF_F_INTERFACE: return verify_interface(it);
    case SUIF_F_INTERFACE_BODY: return verify_interface_body(it);
    case SUIF_F_STATEMENT_FUNCTION: return verify_statement_function(it);
    case SUIF_F_EDIT: return verify_edit(it);
    default: return true;
    }
}

static bool verify_select(const zot_object *it)
{
    f_shape shape = f_shape_of(suif_f_select_value(it));
    size_t defaults = 0;
    ZOT_EACH_IN_LIST (choice, suif_f_select_cases(it))
        defaults += !suif_f_case_values(choice);
    return PYG_RULE(it, shape.rank == 0 && rule_kind(shape.scalar) & RULE_INTEGER,
                    "needs a scalar integer, logical or string") &&
           PYG_RULE(it, defaults <= 1, "has two defaults");
}

/* The list may be absent. A defined assignment is a call. */
static bool verify_masked(const zot_object *it, const zot_object *list)
{
    ZOT_EACH_IN_LIST (statement, list ? pyg_statement_list_statements(list) : NULL)
        if (!suif_is_eval(statement) && !suif_f_is_where(statement) &&
            !suif_f_is_format(statement) && !suif_f_is_data(statement) &&
            !(suif_f_is_forall(statement) && suif_f_is_forall(it)))
            return pyg_reject(statement, "stands in a WHERE or a FORALL");
    return true;
}

static bool verify_where(const zot_object *it)
{
    f_shape mask = f_shape_of(suif_f_where_mask(it));
    return PYG_RULE(it, mask.rank > 0 && suif_is_boolean_type(mask.scalar),
                    "needs a logical array for a mask") &&
           verify_masked(it, suif_f_where_body(it)) &&
           verify_masked(it, suif_f_where_else_part(it));
}

static bool verify_forall(const zot_object *it)
{
    ZOT_EACH_IN_LIST (range, suif_f_forall_ranges(it))
        if (zot_owner(suif_f_implied_do_index(range)) != suif_f_forall_symbols(it))
            return pyg_reject(it, "has an index that is not in its table");
    return PYG_RULE(it, suif_f_forall_ranges(it), "has no ranges") &&
           rule_condition(it, suif_f_forall_mask(it)) && verify_masked(it, suif_f_forall_body(it));
}

static bool verify_branch(const zot_object *it)
{
    size_t count = suif_f_branch_labels_count(it);
    bool is_arithmetic = suif_f_branch_kind(it) == SUIF_F_BRANCH_KIND_ARITHMETIC;
    return PYG_RULE(it,
                    is_arithmetic
                        ? count == 3
                        : count > 0 || suif_f_branch_kind(it) == SUIF_F_BRANCH_KIND_ASSIGNED,
                    "has the wrong number of labels") &&
           PYG_RULE(it,
                    f_is_scalar(suif_f_branch_value(it),
                                is_arithmetic ? RULE_INTEGER | RULE_REAL : RULE_INTEGER),
                    "has a value of the wrong type");
}

static bool has_sound_items(const zot_object *action)
{
    const zot_object *first = suif_f_action_items(action), *second = first ? zot_next(first) : NULL;
    switch (suif_f_action_kind(action)) {
    case ACTION(WRITE):
    case ACTION(PRINT):
    case ACTION(INQUIRE): return true;
    case ACTION(READ): return suif_f_all_designate(first);
    case ACTION(ALLOCATE):
    case ACTION(DEALLOCATE):
    case ACTION(NULLIFY): return first && suif_f_all_designate(first);
    case ACTION(STOP):
    case ACTION(PAUSE): return !second;
    case ACTION(RETURN): return first && !second && f_is_scalar(first, RULE_INTEGER);
    case ACTION(ASSIGN):
        return suif_f_is_label_argument(first) && suif_f_is_designator(second) && !zot_next(second);
    default: return !first;
    }
}

static bool verify_specifier(const zot_object *it)
{
    const zot_object *value = suif_f_specifier_value(it);
    return PYG_RULE(it, *suif_f_specifier_keyword(it), "has no keyword") &&
           PYG_RULE(it, !value || !suif_f_specifier_group(it), "has both a value and a namelist") &&
           PYG_RULE(it, !suif_f_specifier_is_written(it) || suif_f_is_designator(value),
                    "is written, and is no variable");
}

static bool verify_entry(const zot_object *it)
{
    const zot_object *procedure = zot_enclosing(it, &pyg_procedure_class);
    for (size_t i = 0; procedure && i < suif_f_entry_parameters_count(it); i++)
        if (zot_owner(suif_f_entry_parameters_at(it, i)) != pyg_procedure_symbols(procedure))
            return pyg_reject(it, "has a parameter that is not in its procedure's table");
    return true;
}

static bool verify_statement(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_FOR:
        return PYG_RULE(it, rule_kind(pyg_symbol_type(suif_for_index(it))) == RULE_INTEGER,
                        "needs an integer index");
    case SUIF_F_ENTRY: return verify_entry(it);
    case SUIF_F_SELECT: return verify_select(it);
    case SUIF_F_WHERE: return verify_where(it);
    case SUIF_F_FORALL: return verify_forall(it);
    case SUIF_F_BRANCH: return verify_branch(it);
    case SUIF_F_ACTION:
        return PYG_RULE(it, has_sound_items(it), "has items that its kind does not take") &&
               PYG_RULE(it, !suif_f_action_is_short(it) || suif_f_action_specifiers_count(it) <= 1,
                        "is short, and has several specifiers");
    case SUIF_F_SPECIFIER: return verify_specifier(it);
    default: return true;
    }
}

void suif_f_add_rules(zot_context *context)
{
    static const zot_hooks type = {.verify = verify_type}, symbol = {.verify = verify_symbol};
    static const zot_hooks annote = {.verify = verify_annote};
    static const zot_hooks specification = {.verify = verify_specification};
    static const zot_hooks statement = {.verify = verify_statement};
    static const struct {
        const zot_hooks *hooks;
        const zot_class *classes[9];
    } rules[] = {
        {&type,
         {&suif_f_character_type_class, &suif_f_written_type_class, &suif_f_array_type_class}},
        {&symbol,
         {&suif_f_constant_symbol_class, &suif_f_generic_class, &suif_f_module_symbol_class,
          &suif_f_interface_symbol_class}},
        {&annote,
         {&suif_f_attributes_class, &suif_f_unit_class, &suif_f_independent_class,
          &suif_f_directive_class, &suif_f_mark_class}},
        {&specification,
         {&suif_f_specification_class, &suif_f_implicit_rule_class, &suif_f_interface_body_class,
          &suif_f_edit_class}},
        {&statement,
         {&suif_f_do_class, &suif_f_entry_class, &suif_f_select_class, &suif_f_where_class,
          &suif_f_forall_class, &suif_f_branch_class, &suif_f_action_class,
          &suif_f_specifier_class}},
    };
    for (size_t i = 0; i < STY_COUNT(rules); i++)
        for (const zot_class *const *cls = rules[i].classes; *cls; cls++)
            zot_add_hooks(context, *cls, rules[i].hooks);
    suif_f_add_expression_rules(context);
}
