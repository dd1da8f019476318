/* Program units: their headings, the order of their parts, and returns. */
#include "printer.h"

#include <passes/report.h>

#define KIND(name) SUIF_F_UNIT_KIND_##name

static const zot_object *symbol_of(const zot_object *owner)
{
    return suif_f_is_module(owner)           ? suif_f_module_symbol(owner)
           : suif_f_is_interface_body(owner) ? suif_f_interface_body_symbol(owner)
                                             : pyg_definition_symbol(owner);
}

static const zot_object *result_type(const zot_object *procedure)
{
    return suif_type_result(pyg_symbol_type(symbol_of(procedure)));
}

static suif_f_unit_kind_kind kind_of(const zot_object *procedure)
{
    const zot_object *unit = suif_f_unit_of(procedure);
    return unit                     ? suif_f_unit_kind(unit)
           : result_type(procedure) ? KIND(FUNCTION)
                                    : KIND(SUBROUTINE);
}

/* A plain parameter that may change is a local copy of the argument. */
static bool is_copied(const fp_printer *p, const zot_object *parameter)
{
    return fp_has_fact(p->scope, parameter, FP_CHANGED) &&
           fp_has_fact(p->scope, parameter, FP_ADDED);
}

static void print_parameters(fp_printer *p, const zot_object *holder, unsigned field,
                             bool is_function)
{
    size_t count = zot_count(holder, field);
    fp_put(p, count > 0 || is_function ? "(" : "");
    for (size_t i = 0; i < count; i++) {
        const zot_object *parameter = zot_get(holder, field, i).object;
        fp_put(p, i > 0 ? ", " : "");
        if (suif_f_is_dummy(parameter) && !*pyg_sto_name(parameter)) {
            fp_put(p, "*");
        } else if (is_copied(p, parameter) && holder == p->scope->owner) {
            const char *name = fp_new_temporary(p, "given", pyg_symbol_type(parameter));
            sty_map_put(&p->held, parameter, (void *)name);
            fp_put(p, name);
        } else {
            fp_put_name(p, parameter, holder);
        }
    }
    fp_put(p, count > 0 || is_function ? ")" : "");
}

static void copy_arguments(fp_printer *p, const zot_object *owner)
{
    for (size_t i = 0; pyg_is_procedure(owner) && i < pyg_procedure_parameters_count(owner); i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(owner, i);
        if (!is_copied(p, parameter))
            continue;
        fp_put_name(p, parameter, owner);
        fp_put(p, " = ");
        fp_put_line(p, sty_map_get(&p->held, parameter));
    }
}

/* A procedure is named in its host's scope, since its result may hide it in its own. */
static const char *put_own_name(fp_printer *p, const zot_object *symbol, fp_scope *outside)
{
    fp_scope *own = p->scope;
    p->scope = outside;
    fp_put_name(p, symbol, symbol);
    const char *name = fp_find_name(p, symbol);
    p->scope = own;
    return name;
}

static void print_result(fp_printer *p, const zot_object *result, const char *function)
{
    if (!result || fp_find_name(p, result) == function)
        return;
    fp_put(p, " result(");
    fp_put_name(p, result, result);
    fp_put(p, ")");
}

static const char *word_for(const zot_object *owner)
{
    static const char *const words[] = {"subroutine", "function", "program", "block data",
                                        "function"};
    return suif_f_is_module(owner) ? "module" : words[kind_of(owner)];
}

static void print_prefix(fp_printer *p, const zot_object *owner)
{
    const zot_object *unit = suif_f_unit_of(owner),
                     *result = unit ? suif_f_unit_result(unit) : NULL;
    bool is_recursive = unit ? suif_f_unit_is_recursive(unit) : p->scope && p->scope->has_calls;
    fp_put(p, is_recursive ? "recursive " : "");
    fp_put(p, unit && suif_f_unit_is_pure(unit) ? "pure " : "");
    fp_put(p, unit && suif_f_unit_is_elemental(unit) ? "elemental " : "");
    if (kind_of(owner) == KIND(FUNCTION) && (!result || suif_f_unit_is_typed_in_prefix(unit))) {
        fp_print_type(p, result ? pyg_symbol_type(result) : result_type(owner), owner);
        fp_put(p, " ");
    }
}

static void print_heading(fp_printer *p, const zot_object *owner, fp_scope *outside)
{
    const zot_object *unit = suif_f_unit_of(owner),
                     *result = unit ? suif_f_unit_result(unit) : NULL;
    bool is_module = suif_f_is_module(owner);
    if (unit && suif_f_unit_is_unnamed(unit)) {
        if (kind_of(owner) == KIND(BLOCK_DATA))
            fp_put_line(p, "block data");
        return;
    }
    if (!is_module)
        print_prefix(p, owner);
    fp_put(p, word_for(owner));
    fp_put(p, " ");
    const char *name = put_own_name(p, symbol_of(owner), outside);
    bool is_function = !is_module && kind_of(owner) == KIND(FUNCTION);
    if (!is_module)
        print_parameters(p, owner,
                         pyg_is_procedure(owner) ? (unsigned)PYG_PROCEDURE_PARAMETERS_FIELD
                                                 : (unsigned)SUIF_F_INTERFACE_BODY_PARAMETERS_FIELD,
                         is_function);
    print_result(p, result, name);
    if (is_function && !result && p->scope) {
        p->scope->result = p->scope->has_calls ? fp_fresh_name(p, "answer") : name;
        fp_put(p, p->scope->has_calls ? " result(" : "");
        fp_put(p, p->scope->has_calls ? p->scope->result : "");
        fp_put(p, p->scope->has_calls ? ")" : "");
    }
    fp_end_line(p);
}

static void print_strays(fp_printer *p, bool (*is_wanted)(const zot_object *statement))
{
    for (size_t i = 0; i < p->scope->strays.count; i++)
        if (is_wanted(p->scope->strays.items[i]))
            fp_print_statement(p, p->scope->strays.items[i]);
}

static bool is_ordinary(const zot_object *statement)
{
    return !suif_f_is_use(statement) && !suif_f_is_implicit(statement) &&
           !suif_f_is_statement_function(statement);
}

/* Prints from `*next` through the last wanted specification that no statement function precedes. */
static void print_through(fp_printer *p, const zot_object **next, bool takes_ordinary)
{
    const zot_object *end = *next;
    for (const zot_object *at = *next;
         at != p->scope->first_executable && !suif_f_is_statement_function(at); at = zot_next(at))
        if (fp_is_declarative(at) && (takes_ordinary || !is_ordinary(at)))
            end = zot_next(at);
    for (; *next != end; *next = zot_next(*next))
        fp_print_statement(p, *next);
}

/* Gives the first statement that is left. */
static const zot_object *print_specifications(fp_printer *p)
{
    const zot_object *body = p->scope->body;
    const zot_object *next =
        pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL;
    print_strays(p, suif_f_is_use);
    print_through(p, &next, false);
    print_strays(p, suif_f_is_implicit);
    fp_supply_early(p);
    print_through(p, &next, true);
    print_strays(p, is_ordinary);
    fp_supply_late(p);
    print_strays(p, suif_f_is_statement_function);
    for (; next != p->scope->first_executable; next = zot_next(next))
        fp_print_statement(p, next);
    return next;
}

static void print_body(fp_printer *p)
{
    const zot_object *body = p->scope->body;
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_BEFORE);
    const zot_object *next = print_specifications(p);
    copy_arguments(p, p->scope->owner);
    if (pyg_is_statement_list(body)) {
        fp_print_statements(p, next);
        fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_AT_END);
    } else {
        fp_print_contents(p, body);
    }
    fp_supply_temporaries(p);
}

/* Fixed form has no margin for a unit's own statements. */
static unsigned step_into(const fp_printer *p)
{
    return !p->is_fixed;
}

static bool print_contained(fp_printer *p, const zot_object *owner)
{
    const zot_object *block = suif_f_is_module(owner)   ? suif_f_module_definitions(owner)
                              : pyg_is_procedure(owner) ? pyg_procedure_definitions(owner)
                                                        : NULL;
    bool has_any = false;
    ZOT_EACH_IN_LIST (item, block ? pyg_definition_block_items(block) : NULL) {
        if (pyg_is_variable_definition(item))
            continue;
        if (!has_any) {
            fp_flush_label(p);
            fp_print_comments(p, block, PYG_COMMENT_PLACEMENT_BEFORE);
            fp_print_comments(p, p->scope->body, PYG_COMMENT_PLACEMENT_BESIDE);
            fp_put_line(p, "contains");
            has_any = true;
        }
        p->depth += step_into(p);
        if (pyg_is_procedure(item))
            fp_print_unit(p, item);
        else
            fp_print_statement(p, item);
        p->depth -= step_into(p);
    }
    p->depth += step_into(p);
    fp_print_comments(p, block, PYG_COMMENT_PLACEMENT_AT_END);
    fp_print_comments(p, owner, PYG_COMMENT_PLACEMENT_AT_END);
    p->depth -= step_into(p);
    fp_print_comments(p, has_any ? NULL : p->scope->body, PYG_COMMENT_PLACEMENT_BESIDE);
    fp_print_comments(p, block, PYG_COMMENT_PLACEMENT_BESIDE);
    return has_any;
}

static void print_end(fp_printer *p, const zot_object *owner, fp_scope *outside, bool is_host)
{
    const zot_object *unit = suif_f_unit_of(owner);
    fp_put(p, "end");
    if (!(unit && suif_f_unit_is_unnamed(unit)) &&
        (!p->is_fixed || outside || is_host || suif_f_is_module(owner))) {
        fp_put(p, " ");
        fp_put(p, word_for(owner));
        fp_put(p, " ");
        put_own_name(p, symbol_of(owner), outside);
    }
    fp_end_line(p);
}

void fp_print_unit(fp_printer *p, const zot_object *unit)
{
    fp_scope scope, *outside = p->scope;
    if (p->excerpt_limit) {
        print_heading(p, unit, NULL);
        return;
    }
    if (pyg_is_procedure(unit) && outside && outside->host &&
        pyg_is_procedure(outside->host->owner))
        fp_refuse(p, unit, "an internal procedure can contain none");
    if (p->puts_fences)
        framework_put_fence(unit, p->out);
    fp_open_annotes(p, unit);
    fp_open_scope(p, &scope, unit);
    print_heading(p, unit, outside);
    p->depth += step_into(p);
    print_body(p);
    p->depth -= step_into(p);
    bool is_host = print_contained(p, unit);
    print_end(p, unit, outside, is_host);
    fp_print_comments(p, scope.body, PYG_COMMENT_PLACEMENT_AFTER);
    fp_print_comments(p, unit, PYG_COMMENT_PLACEMENT_AFTER);
    fp_close_scope(p);
    p->scope = outside;
    if (p->puts_fences)
        framework_put_fence(NULL, p->out);
}

void fp_print_entry(fp_printer *p, const zot_object *entry)
{
    const zot_object *result = suif_f_entry_result(entry);
    fp_put(p, "entry ");
    const char *name =
        put_own_name(p, suif_f_entry_symbol(entry), p->scope ? p->scope->host : NULL);
    print_parameters(p, entry, SUIF_F_ENTRY_PARAMETERS_FIELD, result != NULL);
    print_result(p, result, name);
    fp_end_line(p);
}

void fp_print_statement_function(fp_printer *p, const zot_object *definition)
{
    const zot_object *exit = zot_walk_first(pyg_procedure_body(definition), &suif_return_class);
    const zot_object *body = pyg_procedure_body(definition);
    if (!exit || !suif_return_values(exit) || !pyg_is_statement_list(body) ||
        fp_sole_instruction(pyg_statement_list_statements(body)) != exit) {
        fp_refuse(p, definition, "a statement function is one expression");
        return;
    }
    fp_put_name(p, pyg_definition_symbol(definition), definition);
    print_parameters(p, definition, PYG_PROCEDURE_PARAMETERS_FIELD, true);
    fp_put(p, " = ");
    fp_print_expression(p, fp_unconverted(suif_return_values(exit)), FP_ANYTHING);
}

void fp_print_return(fp_printer *p, const zot_object *instruction)
{
    const zot_object *value = suif_return_values(instruction);
    const zot_object *unit = p->scope ? suif_f_unit_of(p->scope->owner) : NULL;
    const zot_object *result = unit ? suif_f_unit_result(unit) : NULL;
    if (value && p->scope && (zot_next(value) || (!result && !p->scope->result))) {
        fp_refuse(p, instruction, "only a function returns a value, and only one");
    } else if (value) {
        if (result)
            fp_put_name(p, result, instruction);
        else
            fp_put(p, p->scope ? p->scope->result : "result");
        fp_put(p, " = ");
        fp_print_expression(p, fp_unconverted(value), FP_ANYTHING);
        fp_end_line(p);
    }
    fp_put_line(p, "return");
}
