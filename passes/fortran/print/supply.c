/* Declarations that no statement makes: of what passes added, of what the implicit rules would now
 * type otherwise, and of the printer's own temporaries. A variable outside all units becomes a
 * COMMON block. */
#include "printer.h"

#include <pyg/scope.h>

/* Whether the rules of implicit typing give that name that type. */
static bool fp_is_implied(const fp_scope *scope, const char *name, const zot_object *type)
{
    const zot_object *implied =
        name && *name >= 'a' && *name <= 'z' ? scope->implicit[*name - 'a'] : NULL;
    const zot_object *scalar = suif_f_scalar_type(type);
    return implied &&
           (implied == scalar || suif_same_type(suif_bare_type(implied), suif_bare_type(scalar)));
}

/* A plain parameter that is a pointer stands for the caller's variable. */
static const zot_object *type_of(const zot_object *symbol)
{
    const zot_object *type = pyg_symbol_type(symbol), *bare = suif_bare_type(type);
    return pyg_is_parameter(symbol) && suif_is_pointer_type(bare) && !suif_f_is_pointer_type(bare)
               ? suif_pointer_type_target(bare)
               : type;
}

static void print_flat(fp_printer *p, const zot_object *value, const zot_object *type);

static void print_zeros(fp_printer *p, const zot_object *type, int64_t count,
                        const zot_object *user)
{
    for (unsigned i = 0; i < suif_f_rank_of(type); i++)
        count *= suif_array_type_count(suif_f_dimension(type, i));
    if (count != 1)
        sty_print(&p->line, "%lld*", (long long)count);
    fp_print_zero(p, suif_f_scalar_type(type), user);
}

static void print_elements(fp_printer *p, const zot_object *values, const zot_object *array)
{
    const zot_object *element = suif_array_type_element(array);
    int64_t count = 0;
    ZOT_EACH_IN_LIST (item, suif_multi_value_items(values)) {
        bool repeats = suif_is_repeat_value(item);
        for (int64_t i = 0; i < (repeats ? suif_repeat_value_count(item) : 1); i++) {
            fp_put(p, count++ > 0 ? ", " : "");
            print_flat(p, repeats ? suif_repeat_value_item(item) : item, element);
        }
    }
    if (count < suif_array_type_count(array)) {
        fp_put(p, count > 0 ? ", " : "");
        print_zeros(p, element, suif_array_type_count(array) - count, values);
    }
}

/* The values of a DATA statement. */
static void print_flat(fp_printer *p, const zot_object *value, const zot_object *type)
{
    const zot_object *e = suif_is_expression_value(value)
                              ? fp_unconverted(suif_expression_value_expression(value))
                              : NULL;
    if (suif_is_constant_value(value) && suif_f_rank_of(type) == 0)
        fp_print_constant(p, value, FP_ANYTHING);
    else if (suif_is_constant(suif_is_negate(e) ? suif_unary_operand(e) : e) || suif_f_is_string(e))
        fp_print_expression(p, e, FP_ANYTHING);
    else if (suif_is_multi_value(value) && suif_is_array_type(suif_bare_type(type)))
        print_elements(p, value, suif_bare_type(type));
    else
        fp_refuse(p, value, "a DATA statement cannot hold it");
}

static void print_first_value(fp_printer *p, const zot_object *variable, const char *name)
{
    const zot_object *definition = pyg_variable_definition(variable);
    const zot_object *value = definition ? pyg_variable_definition_initializer(definition) : NULL;
    if (!definition || suif_is_undefined_value(value))
        return;
    fp_put(p, "data ");
    fp_put(p, name);
    fp_put(p, " /");
    p->wants_literals = true;
    if (value)
        print_flat(p, value, pyg_symbol_type(variable));
    else
        print_zeros(p, pyg_symbol_type(variable), 1, variable);
    p->wants_literals = false;
    fp_put_line(p, "/");
}

static void print_common(fp_printer *p, const zot_object *variable, const char *name)
{
    fp_put(p, "common /");
    fp_put(p, fp_global_name(p, variable));
    fp_put(p, "_block/ ");
    fp_put_line(p, name);
}

static void print_attributes(fp_printer *p, const zot_object *symbol)
{
    static const char *const intents[] = {"", ", intent(in)", ", intent(out)", ", intent(inout)"};
    const zot_object *attributes = suif_f_attributes_of(symbol);
    const zot_object *bare = suif_bare_type(type_of(symbol));
    if (suif_f_is_constant_symbol(symbol))
        fp_put(p, ", parameter");
    if (suif_f_is_pointer_type(bare))
        fp_put(p, suif_f_pointer_type_is_allocatable(bare) ? ", allocatable" : ", pointer");
    if (suif_qualifiers(type_of(symbol)) & SUIF_VOLATILE)
        fp_put(p, ", volatile");
    if (!attributes)
        return;
    fp_put(p, intents[suif_f_attributes_intent(attributes)]);
    fp_put(p, suif_f_attributes_is_optional(attributes) ? ", optional" : "");
    fp_put(p, suif_f_attributes_is_target(attributes) ? ", target" : "");
    if (suif_f_attributes_access(attributes) == SUIF_F_ATTRIBUTES_ACCESS_PRIVATE)
        fp_put(p, ", private");
}

static void check_supplied(fp_printer *p, const zot_object *symbol)
{
    const zot_object *attributes = suif_f_attributes_of(symbol);
    if (suif_is_scope(zot_owner(zot_owner(symbol))) && suif_type_has_variable_size(type_of(symbol)))
        fp_refuse(p, symbol, "its size is known only inside a block");
    if (attributes && suif_f_attributes_storage(attributes))
        fp_refuse(p, symbol, "no statement puts it in its storage");
    if (pyg_is_variable(symbol) && pyg_variable_is_thread_local(symbol))
        fp_refuse(p, symbol, "it is local to a thread");
}

/* All that is to be said of a symbol that no specification mentions. */
static void declare_whole(fp_printer *p, const zot_object *symbol, const char *name)
{
    const zot_object *attributes = suif_f_attributes_of(symbol), *type = type_of(symbol);
    const zot_object *value = suif_f_is_constant_symbol(symbol)
                                  ? suif_f_constant_symbol_value(symbol)
                              : attributes ? suif_f_attributes_initializer(attributes)
                                           : NULL;
    bool is_global = pyg_is_global_table(zot_owner(symbol));
    bool is_saved = pyg_is_variable(symbol) && pyg_variable_definition(symbol) && !is_global &&
                    !suif_f_is_module(p->scope->owner) &&
                    !fp_has_fact(p->scope, p->scope->owner, FP_SAVES_ALL);
    check_supplied(p, symbol);
    fp_print_type(p, type, symbol);
    size_t plain = p->line.size;
    print_attributes(p, symbol);
    fp_put(p, is_saved ? ", save" : "");
    fp_put(p, p->is_fixed && !value && p->line.size == plain ? " " : " :: ");
    fp_put(p, name);
    fp_print_shape(p, type);
    if (value) {
        fp_put(p, suif_f_is_pointer_type(suif_bare_type(type)) ? " => " : " = ");
        fp_print_expression(p, fp_unconverted(value), FP_ANYTHING);
    }
    fp_end_line(p);
    if (is_global)
        print_common(p, symbol, name);
    else if (pyg_is_variable(symbol) && !value)
        print_first_value(p, symbol, name);
}

static void declare_plain(fp_printer *p, const char *name, const zot_object *type, bool has_shape,
                          const zot_object *user)
{
    fp_print_type(p, type, user);
    fp_put(p, p->is_fixed ? " " : " :: ");
    fp_put(p, name);
    if (has_shape)
        fp_print_shape(p, type);
    fp_end_line(p);
}

static bool lacks_declaration(const fp_printer *p, const zot_object *symbol, const char *name)
{
    const zot_object *type = type_of(symbol), *bare = suif_bare_type(type);
    if (!name || fp_has_fact(p->scope, symbol, FP_TYPED) ||
        (suif_f_is_dummy(symbol) && (pyg_is_void_type(bare) || pyg_is_procedure_type(bare))))
        return false;
    return pyg_sto_origin(symbol) != PYG_STO_ORIGIN_IMPLICIT ||
           fp_has_fact(p->scope, symbol, FP_ADDED) || !fp_is_implied(p->scope, name, type) ||
           (suif_f_rank_of(type) > 0 && !fp_has_fact(p->scope, symbol, FP_SHAPED));
}

/* Such a one depends on nothing, and a bound may depend on it. */
static bool goes_early(const fp_printer *p, const zot_object *symbol)
{
    const zot_object *type = suif_bare_type(type_of(symbol));
    return suif_type_is_arithmetic(type) && !fp_has_fact(p->scope, symbol, FP_ADDED);
}

static void supply_locals(fp_printer *p, bool is_early)
{
    const fp_scope *scope = p->scope;
    for (size_t i = 0; i < scope->locals.count; i++) {
        const zot_object *symbol = scope->locals.items[i], *type = type_of(symbol);
        const char *name = sty_map_get(&scope->names, symbol);
        if (!lacks_declaration(p, symbol, name) || goes_early(p, symbol) != is_early)
            continue;
        if (!fp_has_fact(scope, symbol, FP_DECLARED) &&
            pyg_sto_origin(symbol) != PYG_STO_ORIGIN_IMPLICIT)
            declare_whole(p, symbol, name);
        else
            declare_plain(p, name, is_early ? suif_bare_type(type) : type,
                          !fp_has_fact(scope, symbol, FP_SHAPED), symbol);
    }
}

static bool is_declared(const fp_scope *scope, const zot_object *symbol, fp_fact fact)
{
    while (scope && !fp_has_fact(scope, symbol, fact))
        scope = scope->host;
    return scope != NULL;
}

/* `address` names an external procedure, to call it or to pass it. */
static void supply_procedure(fp_printer *p, const zot_object *address)
{
    const zot_object *symbol = suif_load_address_symbol(address), *call = zot_owner(address);
    call = suif_is_call(call) && suif_call_callee(call) == address ? call : NULL;
    const zot_object *attributes = suif_f_attributes_of(symbol);
    if (fp_is_bound(p->scope, symbol) || (suif_f_is_call(call) && suif_f_call_through(call)) ||
        (attributes && suif_f_attributes_is_intrinsic(attributes)))
        return;
    const char *name = fp_find_name(p, symbol);
    const zot_object *type = call ? pyg_instruction_type(call) : NULL;
    if (name && type && !pyg_is_void_type(suif_bare_type(type)) &&
        !is_declared(p->scope, symbol, FP_TYPED) && !fp_is_implied(p->scope, name, type)) {
        declare_plain(p, name, type, false, call);
        fp_add_fact(p->scope, symbol, FP_TYPED);
    }
    if (name && !suif_f_is_call(call) && !is_declared(p->scope, symbol, FP_EXTERNAL)) {
        fp_put(p, "external ");
        fp_put_line(p, name);
        fp_add_fact(p->scope, symbol, FP_EXTERNAL);
    }
}

void fp_supply_early(fp_printer *p)
{
    supply_locals(p, true);
}

void fp_supply_late(fp_printer *p)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(p->scope->table))
        if (suif_is_group_type(type) && !fp_has_fact(p->scope, type, FP_MENTIONED))
            fp_refuse(p, type, "no statement defines it");
    supply_locals(p, false);
    for (size_t i = 0; i < p->scope->procedures.count; i++)
        supply_procedure(p, p->scope->procedures.items[i]);
    p->scope->temporaries_at = p->out->size;
}

void fp_supply_temporaries(fp_printer *p)
{
    const fp_scope *scope = p->scope;
    if (scope->temporaries.count == 0)
        return;
    sty_ion rest = {0};
    sty_put_bytes(&rest, p->out->bytes + scope->temporaries_at,
                  p->out->size - scope->temporaries_at);
    p->out->size = scope->temporaries_at;
    unsigned label = p->label;
    p->label = 0;
    for (size_t i = 0; i < scope->temporaries.count; i++)
        declare_plain(p, scope->temporaries.items[i].name, scope->temporaries.items[i].type, true,
                      scope->owner);
    p->label = label;
    sty_put_bytes(p->out, rest.bytes, rest.size);
    sty_ion_release(&rest);
}

void fp_print_global(fp_printer *p, const zot_object *definition)
{
    const zot_object *variable = pyg_definition_symbol(definition);
    if (suif_f_is_common(variable) ||
        suif_is_undefined_value(pyg_variable_definition_initializer(definition)))
        return;
    const char *name = fp_global_name(p, variable);
    fp_open_comments(p, definition);
    fp_put(p, "block data ");
    fp_put(p, name);
    fp_put_line(p, "_data");
    p->depth += !p->is_fixed;
    declare_plain(p, name, pyg_symbol_type(variable), true, variable);
    print_common(p, variable, name);
    print_first_value(p, variable, name);
    p->depth -= !p->is_fixed;
    fp_put(p, p->is_fixed ? "end" : "end block data ");
    fp_put(p, p->is_fixed ? "" : name);
    fp_put_line(p, p->is_fixed ? "" : "_data");
}
