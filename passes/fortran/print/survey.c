/* One walk over a unit, less the units inside it, for what its statements say of each symbol. */
#include "printer.h"

#include <pyg/scope.h>

bool fp_has_fact(const fp_scope *scope, const zot_object *symbol, unsigned facts)
{
    const sty_map_entry *entry = scope ? sty_map_find(&scope->facts, symbol) : NULL;
    return entry && (entry->number & facts);
}

void fp_add_fact(fp_scope *scope, const zot_object *symbol, unsigned facts)
{
    if (symbol)
        sty_map_enter(&scope->facts, symbol, NULL)->number |= facts;
}

const zot_object *fp_sole_instruction(const zot_object *statement)
{
    const zot_object *first = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    return first && !zot_next(first) ? first : NULL;
}

bool fp_is_declarative(const zot_object *statement)
{
    return suif_f_is_specification(statement) && !suif_f_is_data(statement) &&
           !suif_f_is_format(statement);
}

static bool is_executable(const zot_object *statement)
{
    const zot_object *sole = fp_sole_instruction(statement);
    if (suif_is_label_location(sole))
        return !suif_f_is_specification(zot_next(statement));
    return !suif_f_is_specification(statement) && !suif_f_is_entry(statement) &&
           !suif_is_mark(sole);
}

static void note_declarator(fp_scope *scope, const zot_object *declarator)
{
    const zot_object *statement = zot_owner(declarator);
    unsigned facts =
        FP_MENTIONED | FP_DECLARED | (suif_f_declarator_has_shape(declarator) ? FP_SHAPED : 0);
    bool is_declaration = suif_f_is_declaration(statement);
    if (is_declaration && suif_f_declaration_specifier(statement))
        facts |= FP_TYPED;
    for (size_t i = 0; is_declaration && i < suif_f_declaration_attributes_count(statement); i++) {
        suif_f_declaration_attributes_kind it = suif_f_declaration_attributes_at(statement, i);
        facts |= it == SUIF_F_DECLARATION_ATTRIBUTES_DIMENSION  ? FP_SHAPED
                 : it == SUIF_F_DECLARATION_ATTRIBUTES_EXTERNAL ? FP_EXTERNAL
                                                                : 0;
    }
    fp_add_fact(scope, suif_f_declarator_subject(declarator), facts);
}

static void note_implicit(fp_scope *scope, const zot_object *statement)
{
    if (!suif_f_implicit_rules(statement))
        memset((void *)scope->implicit, 0, sizeof scope->implicit);
    ZOT_EACH_IN_LIST (rule, suif_f_implicit_rules(statement))
        for (const char *letter = suif_f_implicit_rule_letters(rule); *letter; letter++)
            if (*letter >= 'a' && *letter <= 'z')
                scope->implicit[*letter - 'a'] = suif_f_implicit_rule_type(rule);
}

static void note_table(fp_scope *scope, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        const zot_object *attributes = suif_f_attributes_of(symbol);
        if (attributes)
            fp_add_fact(scope, suif_f_attributes_storage(attributes), FP_STORAGE);
        if (pyg_is_label(symbol))
            STY_PUSH(&scope->labels, symbol);
        else if (pyg_is_variable(symbol) || suif_f_is_constant_symbol(symbol))
            STY_PUSH(&scope->locals, symbol);
    }
}

/* A variable outside all units is declared by each unit that uses it. */
static void note_variable(fp_scope *scope, const zot_object *symbol, bool may_change)
{
    if (may_change && pyg_is_parameter(symbol) && !suif_f_is_dummy(symbol))
        fp_add_fact(scope, symbol, FP_CHANGED);
    if (pyg_is_variable(symbol) && !suif_f_is_common(symbol) &&
        pyg_is_global_table(zot_owner(symbol)) && !fp_has_fact(scope, symbol, FP_ADDED) &&
        !fp_is_bound(scope->host, symbol)) {
        fp_add_fact(scope, symbol, FP_ADDED);
        STY_PUSH(&scope->locals, symbol);
    }
}

static bool may_be_written(const zot_object *load)
{
    const zot_object *user = zot_owner(load);
    return (suif_f_is_assign(user) && suif_f_assign_target(user) == load) || suif_f_is_call(user) ||
           suif_f_is_action(user) || suif_f_is_specifier(user) || suif_f_is_intrinsic(user);
}

static void note_jump(fp_scope *scope, const zot_object *jump, const zot_object *label)
{
    if (!fp_loop_left_by(jump, label))
        fp_add_fact(scope, label, FP_JUMPED_TO);
}

static void note_label(void *scope, zot_object *target)
{
    if (pyg_is_label(target))
        fp_add_fact(scope, target, FP_JUMPED_TO);
}

static void note_instruction(fp_scope *scope, const zot_object *e)
{
    for (size_t i = 0; i < pyg_instruction_destinations_count(e); i++)
        note_variable(scope, pyg_instruction_destinations_at(e, i), true);
    switch (zot_id(e)) {
    case SUIF_LOAD_VARIABLE:
        note_variable(scope, suif_load_variable_symbol(e), may_be_written(e));
        break;
    case SUIF_LOAD_ADDRESS: {
        const zot_object *symbol = suif_load_address_symbol(e);
        note_variable(scope, symbol, true);
        if (pyg_is_procedure_symbol(symbol) && pyg_is_global_table(zot_owner(symbol)))
            STY_PUSH(&scope->procedures, e);
        break;
    }
    case SUIF_CALL:
    case SUIF_F_CALL: scope->has_calls = true; break;
    case SUIF_JUMP: note_jump(scope, e, suif_jump_target(e)); break;
    case SUIF_BRANCH: note_jump(scope, e, suif_branch_target(e)); break;
    case 0:
    case SUIF_MULTI_WAY_BRANCH:
    case SUIF_F_LABEL_ARGUMENT: zot_each_reference(e, note_label, scope); break;
    default: scope->has_preludes |= fp_is_conditional(e);
    }
}

static void note_heading(fp_scope *scope, const zot_object *holder, unsigned parameters,
                         const zot_object *result)
{
    for (size_t i = 0; i < zot_count(holder, parameters); i++)
        fp_add_fact(scope, zot_get(holder, parameters, i).object, FP_MENTIONED);
    fp_add_fact(scope, result, FP_MENTIONED);
}

static void note_statement(fp_scope *scope, const zot_object *it)
{
    if (suif_is_for(it))
        note_variable(scope, suif_for_index(it), true);
    switch (zot_id(it)) {
    case SUIF_F_DECLARATOR: note_declarator(scope, it); break;
    case SUIF_F_DECLARATION:
        if (!suif_f_declaration_declarators(it) && suif_f_declaration_attributes_count(it) == 1 &&
            suif_f_declaration_attributes_at(it, 0) == SUIF_F_DECLARATION_ATTRIBUTES_SAVE)
            fp_add_fact(scope, scope->owner, FP_SAVES_ALL);
        break;
    case SUIF_F_IMPLICIT: note_implicit(scope, it); break;
    case SUIF_SCOPE: note_table(scope, suif_scope_symbols(it)); break;
    case SUIF_F_ENTRY:
        note_heading(scope, it, SUIF_F_ENTRY_PARAMETERS_FIELD, suif_f_entry_result(it));
        fp_add_fact(scope, suif_f_entry_symbol(it), FP_TYPED | FP_EXTERNAL);
        break;
    case SUIF_F_NAMELIST_STATEMENT:
        for (size_t i = 0; i < suif_f_namelist_statement_variables_count(it); i++)
            fp_add_fact(scope, suif_f_namelist_statement_variables_at(it, i),
                        FP_LISTED | FP_MENTIONED);
        break;
    case SUIF_F_TYPE_DEFINITION:
        fp_add_fact(scope, suif_f_type_definition_group(it), FP_MENTIONED);
        break;
    case 0:
    case SUIF_F_BRANCH: zot_each_reference(it, note_label, scope); break;
    default: break;
    }
}

static void survey(fp_scope *scope)
{
    const zot_object *body = scope->body;
    if (pyg_is_statement_list(body)) {
        scope->first_executable = pyg_statement_list_statements(body);
        while (scope->first_executable && !is_executable(scope->first_executable))
            scope->first_executable = zot_next(scope->first_executable);
    }
    bool is_late = false;
    for (const zot_object *at = body; at;) {
        is_late |= at == scope->first_executable;
        if (is_late && fp_is_declarative(at) &&
            !suif_f_is_type_definition(zot_owner(zot_owner(at))))
            STY_PUSH(&scope->strays, at);
        if (pyg_is_instruction(at))
            note_instruction(scope, at);
        else
            note_statement(scope, at);
        at = suif_f_is_interface_body(at) || pyg_is_table(at) ? zot_walk_skip(body, NULL, at)
                                                              : zot_walk_next(body, NULL, at);
    }
}

static void note_own_heading(fp_scope *scope)
{
    const zot_object *owner = scope->owner, *unit = suif_f_unit_of(owner);
    const zot_object *result = unit ? suif_f_unit_result(unit) : NULL;
    if (suif_f_is_module(owner))
        return;
    bool is_procedure = pyg_is_procedure(owner);
    note_heading(scope, owner,
                 is_procedure ? (unsigned)PYG_PROCEDURE_PARAMETERS_FIELD
                              : (unsigned)SUIF_F_INTERFACE_BODY_PARAMETERS_FIELD,
                 result);
    if (result && suif_f_unit_is_typed_in_prefix(unit))
        fp_add_fact(scope, result, FP_TYPED);
    if (is_procedure)
        fp_add_fact(scope, pyg_definition_symbol(owner), FP_TYPED | FP_EXTERNAL);
}

void fp_open_scope(fp_printer *p, fp_scope *scope, const zot_object *owner)
{
    *scope = (fp_scope){.host = suif_f_is_interface_body(owner) ? NULL : p->scope,
                        .owner = owner,
                        .table = pyg_table_opened_by(owner),
                        .body = pyg_is_procedure(owner)   ? pyg_procedure_body(owner)
                                : suif_f_is_module(owner) ? suif_f_module_body(owner)
                                                          : suif_f_interface_body_body(owner)};
    for (int i = 0; i < FP_LETTERS; i++) {
        bool is_integer = i >= 'i' - 'a' && i <= 'n' - 'a';
        scope->implicit[i] =
            scope->host ? scope->host->implicit[i]
                        : suif_c_type(p->file_set, is_integer ? SUIF_TYPE_INT : SUIF_TYPE_FLOAT);
    }
    p->scope = scope;
    note_table(scope, scope->table);
    note_own_heading(scope);
    survey(scope);
    if (pyg_is_statement_list(scope->body))
        fm_list_imports(&p->plan->modules, scope->body, &scope->imports);
    fp_name_entities(p);
}

void fp_close_scope(fp_printer *p)
{
    fp_scope *scope = p->scope;
    p->scope = scope->host;
    STY_RELEASE(&scope->imports);
    sty_map_release(&scope->meanings);
    sty_map_release(&scope->names);
    sty_map_release(&scope->facts);
    sty_map_release(&scope->crowd);
    sty_map_release(&scope->numbers);
    sty_map_release(&scope->used_numbers);
    STY_RELEASE(&scope->locals);
    STY_RELEASE(&scope->labels);
    STY_RELEASE(&scope->procedures);
    STY_RELEASE(&scope->strays);
    STY_RELEASE(&scope->temporaries);
}
