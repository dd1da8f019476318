/* A variable is declared by the first statement that mentions it, if that sets it and all the other
 * mentions follow in the same block. The printer declares the rest at the top.
 *
 *     int c;  while (...) { c = f(); ... }            while (...) { int c = f(); ... }
 */
#include <pyg/scope.h>
#include <suif/build.h>
#include <zot/references.h>
#include <zot/walk.h>

#include "tidy_steps.h"

typedef struct variable {
    zot_object *symbol;
    zot_object *first; /* the statement that mentions it first */
    size_t mentions, last_time;
    bool is_addressed;
} variable;

typedef struct survey {
    zot_object *procedure;
    zot_object *statement, *user; /* the innermost ones at this time */
    size_t time, label_time;
    sty_map numbers; /* of the variables */
    STY_VECTOR(variable) variables;
    sty_map ends; /* when each list or `for` ends that is entered only at its top */
} survey;

static void note_mention(void *data, zot_object *symbol)
{
    survey *s = data;
    if (!tidy_is_local(s->procedure, symbol))
        return;
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&s->numbers, symbol, &is_new);
    if (is_new) {
        entry->number = s->variables.count;
        STY_PUSH(&s->variables, (variable){.symbol = symbol, .first = s->statement});
    }
    variable *known = &s->variables.items[entry->number];
    known->mentions++;
    known->last_time = s->time;
    known->is_addressed |=
        zot_id(s->user) != SUIF_LOAD_VARIABLE || !suif_type_is_scalar(pyg_symbol_type(symbol));
}

static void visit(survey *s, zot_object *code)
{
    zot_object *outer = s->statement;
    size_t start = ++s->time;
    if (pyg_is_statement(code))
        s->statement = code;
    if (zot_id(code) == SUIF_LABEL_LOCATION)
        s->label_time = start;
    s->user = code;
    zot_each_reference(code, note_mention, s);
    /* A loop's body is its first child, but the start of a `for` comes before that. */
    zot_object *early = zot_id(code) == SUIF_C_FOR ? suif_c_for_start(code) : NULL;
    if (early)
        visit(s, early);
    ZOT_EACH_CHILD (part, code)
        if (part != early)
            visit(s, part);
    if ((early || zot_id(code) == PYG_STATEMENT_LIST) && s->label_time < start)
        sty_map_enter(&s->ends, code, NULL)->number = s->time;
    s->statement = outer;
}

/* Whether `= {0}` clears every bit of the type: it has no union, and no padding. */
static bool is_solid(const zot_object *type)
{
    type = suif_bare_type(type);
    if (suif_is_array_type(type))
        return suif_array_type_count(type) > 0 && is_solid(suif_type_element(type));
    if (!suif_is_group_type(type))
        return suif_type_is_integral(type) || suif_is_pointer_type(type) ||
               (suif_is_float_type(type) && suif_type_size(type) <= 64);
    int64_t size = 0;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type))) {
        if (!suif_is_field(field) || suif_field_bit_width(field) >= 0 ||
            !is_solid(pyg_symbol_type(field)))
            return false;
        size += suif_type_size(pyg_symbol_type(field));
    }
    return !suif_group_type_is_union(type) && size > 0 && size == suif_type_size(type);
}

static zot_object *make_zeros(zot_object *type, bool is_elided)
{
    zot_context *context = zot_context_of(type);
    const zot_object *bare = suif_bare_type(type);
    if (suif_type_is_scalar(bare)) {
        zot_object *zero =
            suif_make_convert(suif_unqualified(type),
                              suif_make_integer(suif_c_type(zot_root(type), SUIF_TYPE_INT), 0));
        if (zot_id(zero) == SUIF_CONVERT)
            suif_convert_set_is_implicit(zero, true);
        return suif_new_expression_value(context, type, zero);
    }
    zot_object *list = suif_c_new_initializer_list(context, type);
    zot_object *first = suif_is_array_type(bare)
                            ? suif_type_element(bare)
                            : pyg_symbol_type(pyg_table_symbols(suif_group_type_members(bare)));
    suif_c_initializer_list_set_is_elided(list, is_elided);
    suif_c_initializer_list_append_items(list, make_zeros(first, true));
    return list;
}

/* The initializer that does what the variable's first statement does, made of its parts; or NULL.
 */
static zot_object *take_initializer(const variable *it)
{
    zot_object *core = tidy_core(it->first), *type = pyg_symbol_type(it->symbol);
    if (core && tidy_cleared_by(core) == it->symbol && is_solid(type))
        return make_zeros(type, false);
    if (!core || zot_id(core) != SUIF_C_ASSIGN)
        return NULL;
    const zot_object *target = suif_c_assign_target(core);
    zot_object *value = suif_c_assign_value(core);
    return suif_is_load_variable(target) && suif_load_variable_symbol(target) == it->symbol &&
                   !tidy_mentions(value, it->symbol)
               ? suif_new_expression_value(zot_context_of(type), type, zot_detach(value))
               : NULL;
}

/* The table of a `for`, or of a list, which gets a scope for its statements if it needs one. */
static zot_object *table_for(const survey *s, zot_object *home)
{
    zot_context *context = zot_context_of(home);
    if (home == pyg_procedure_body(s->procedure))
        return pyg_procedure_symbols(s->procedure);
    if (zot_id(home) == SUIF_C_FOR) {
        suif_c_for_set_symbols(home, pyg_new_table(context));
        return suif_c_for_symbols(home);
    }
    if (zot_id(zot_owner(home)) != SUIF_SCOPE) {
        zot_object *outer = pyg_new_statement_list(context);
        zot_replace(home, outer);
        pyg_statement_list_append_statements(outer,
                                             suif_new_scope(context, pyg_new_table(context), home));
    }
    return suif_scope_symbols(zot_owner(home));
}

/* In an inner block the variable dies sooner, which only its address or a jump could show. */
static bool can_live_in(const survey *s, const variable *it, const zot_object *home)
{
    const sty_map_entry *end = sty_map_find(&s->ends, home);
    if (home == pyg_procedure_body(s->procedure))
        return true;
    return end && it->last_time <= end->number && !it->is_addressed;
}

static void declare(const survey *s, const variable *it)
{
    zot_object *home = it->first ? zot_owner(it->first) : NULL;
    if (!home || zot_reference_count(it->symbol) != it->mentions || !can_live_in(s, it, home))
        return;
    zot_object *initializer = take_initializer(it);
    if (!initializer)
        return;
    zot_object *specifier = pyg_symbol_type(it->symbol), *table = table_for(s, home);
    while (suif_is_pointer_type(specifier) || suif_is_array_type(specifier))
        specifier = suif_type_element(specifier);
    zot_object *declaration = suif_c_new_declaration(zot_context_of(home), specifier);
    zot_object *declarator = suif_c_new_declarator(zot_context_of(home), it->symbol);
    suif_c_declarator_set_initializer(declarator, initializer);
    suif_c_declaration_append_declarators(declaration, declarator);
    pyg_set_position(declaration, zot_position(it->first));
    zot_replace(it->first, declaration);
    if (table != zot_owner(it->symbol))
        pyg_enter(table, zot_detach(it->symbol));
}

/* It would be right without, as the printer renames what hides a name in use, but hard to read. */
static void avoid_hiding(zot_object *symbol)
{
    const zot_object *table = zot_owner(symbol), *outside = zot_owner(zot_owner(table));
    if (!pyg_is_procedure(zot_owner(table)) && *pyg_sto_name(symbol) &&
        pyg_lookup(outside, pyg_sto_name(symbol), &pyg_variable_class))
        pyg_sto_set_name(symbol, pyg_fresh_name(outside, pyg_sto_name(symbol)));
}

void tidy_declare_variables(zot_object *procedure)
{
    survey s = {.procedure = procedure};
    visit(&s, pyg_procedure_body(procedure));
    for (size_t i = 0; i < s.variables.count; i++)
        declare(&s, &s.variables.items[i]);
    /* A statement that has given way may be the first of several variables, so it is freed last. */
    zot_objects replaced = {0};
    for (size_t i = 0; i < s.variables.count; i++) {
        const variable *it = &s.variables.items[i];
        bool is_repeated = i > 0 && it[-1].first == it->first;
        if (it->first && !is_repeated && !zot_owner(it->first))
            STY_PUSH(&replaced, it->first);
    }
    while (replaced.count)
        zot_discard(STY_POP(&replaced));
    for (size_t i = 0; i < s.variables.count; i++)
        avoid_hiding(s.variables.items[i].symbol);
    STY_RELEASE(&replaced);
    STY_RELEASE(&s.variables);
    sty_map_release(&s.numbers);
    sty_map_release(&s.ends);
}
