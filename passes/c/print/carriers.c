/* Groups that the printer makes up, for what C cannot pass or hold otherwise: a structure for
 * several results or an array's value, and a union for a register of several types. They are
 * types with no owner, and are supplied as any other. */
#include "expressions.h"
#include "names.h"
#include "standard.h"

bool cp_is_array(const zot_object *type)
{
    return suif_is_array_type(suif_bare_type(type));
}

const char *cp_member_of(cp_printer *p, const char *group, size_t index)
{
    char *text = sty_format("%s%sv%zu", group, *group ? "." : "", index + 1);
    const char *name = sty_intern(p->lexicon, text);
    sty_free(text);
    return name;
}

static zot_object *new_carrier(cp_printer *p, const char *name, bool is_union)
{
    zot_object *group = zot_new(zot_context_of(p->file_set), &suif_group_type_class);
    suif_group_type_set_members(group, zot_new(zot_context_of(group), &suif_group_table_class));
    pyg_sto_set_name(group, sty_intern(p->lexicon, name));
    suif_group_type_set_is_union(group, is_union);
    suif_group_type_set_is_complete(group, true);
    STY_PUSH(&p->plan->carriers, group);
    return group;
}

static zot_object *first_member(const zot_object *carrier)
{
    return pyg_table_symbols(suif_group_type_members(carrier));
}

static void add_member(cp_printer *p, const zot_object *carrier, const zot_object *type,
                       size_t index)
{
    if (suif_type_is_variably_modified(type))
        cp_refuse(p, type, "a value of variable size would have to be in a structure");
    zot_object *field = zot_new(zot_context_of(carrier), &suif_field_class);
    pyg_sto_set_name(field, cp_member_of(p, "", index));
    pyg_symbol_set_type(field, (zot_object *)cp_writable_type(p, suif_unqualified(type)));
    pyg_table_append_symbols(suif_group_type_members(carrier), field);
}

static bool is_member_for(cp_printer *p, const zot_object *field, const zot_object *type)
{
    return field && cp_same_value_type(pyg_symbol_type(field), cp_writable_type(p, type));
}

/* `source` is an array type, or a procedure type that gives the types of its results. */
static const zot_object *carried(const zot_object *source, size_t index)
{
    if (!pyg_is_procedure_type(source))
        return index == 0 ? source : NULL;
    return index < pyg_procedure_type_results_count(source)
               ? pyg_procedure_type_results_at(source, index)
               : NULL;
}

static bool carries(cp_printer *p, const zot_object *carrier, const zot_object *source)
{
    const zot_object *field = first_member(carrier);
    for (size_t i = 0; carried(source, i); i++, field = zot_next(field))
        if (!is_member_for(p, field, carried(source, i)))
            return false;
    return !field && !suif_group_type_is_union(carrier);
}

static const zot_object *carrier_for(cp_printer *p, const zot_object *source)
{
    cp_plan *plan = p->plan;
    zot_object *carrier = sty_map_get(&plan->carrier_of, source);
    for (size_t i = 0; !carrier && i < plan->carriers.count; i++)
        if (carries(p, plan->carriers.items[i], source))
            carrier = plan->carriers.items[i];
    if (!carrier) {
        carrier = new_carrier(p, carried(source, 1) ? "results" : "array", false);
        for (size_t i = 0; carried(source, i); i++)
            add_member(p, carrier, carried(source, i), i);
    }
    sty_map_put(&plan->carrier_of, source, carrier);
    return carrier;
}

const zot_object *cp_passed_type(cp_printer *p, const zot_object *type)
{
    return cp_is_array(type) ? carrier_for(p, suif_bare_type(type)) : type;
}

const zot_object *cp_carrier_of_results(cp_printer *p, const zot_object *function)
{
    function = suif_bare_type(function);
    size_t count = pyg_is_procedure_type(function) ? pyg_procedure_type_results_count(function) : 0;
    return count > 1 || (count == 1 && cp_is_array(carried(function, 0))) ? carrier_for(p, function)
                                                                          : NULL;
}

const zot_object *cp_carrier_of_call(cp_printer *p, const zot_object *call)
{
    return cp_carrier_of_results(p,
                                 suif_type_element(pyg_instruction_type(suif_call_callee(call))));
}

cp_scope *cp_scope_of_carrier(const cp_printer *p, const zot_object *carrier)
{
    cp_scope *innermost = p->file_scope;
    ZOT_EACH_IN_LIST (field, first_member(carrier)) {
        cp_scope *scope = cp_owning_scope(p, pyg_symbol_type(field));
        if (scope && scope->depth > innermost->depth)
            innermost = scope;
    }
    return innermost;
}

const zot_object *cp_register_type(cp_printer *p, const zot_object *symbol)
{
    const zot_object *carrier = sty_map_get(&p->plan->carrier_of, symbol);
    return carrier ? carrier : cp_entity_of(p, symbol)->witness;
}

/* A second type makes it a union, and each new type takes another attempt. */
static const char *use_register(cp_printer *p, const zot_object *symbol, const zot_object *type)
{
    cp_entity *entity = cp_entity_of(p, symbol);
    zot_object *carrier = sty_map_get(&p->plan->carrier_of, symbol);
    if (!entity->witness)
        entity->witness = cp_writable_type(p, type);
    if (p->excerpt_limit ||
        (!carrier && cp_same_value_type(entity->witness, cp_writable_type(p, type))))
        return cp_use(p, symbol);
    if (!carrier) {
        carrier = new_carrier(p, "", true);
        add_member(p, carrier, entity->witness, 0);
        sty_map_put(&p->plan->carrier_of, symbol, carrier);
    }
    size_t index = 0;
    const zot_object *field = first_member(carrier);
    for (; field && !is_member_for(p, field, type); field = zot_next(field))
        index++;
    if (!field) {
        add_member(p, carrier, type, index);
        p->must_retry = true;
    }
    return cp_member_of(p, cp_use(p, symbol), index);
}

const char *cp_use_storage(cp_printer *p, const zot_object *symbol, const zot_object *type)
{
    if (pyg_is_register(symbol))
        return use_register(p, symbol, type);
    const char *name = cp_use(p, symbol);
    bool is_carried = pyg_is_parameter(symbol) && cp_is_array(pyg_symbol_type(symbol));
    return is_carried ? cp_member_of(p, name, 0) : name;
}

void cp_release_carriers(cp_plan *plan)
{
    for (size_t i = 0; i < plan->carriers.count; i++)
        zot_discard(plan->carriers.items[i]);
    STY_RELEASE(&plan->carriers);
    sty_map_release(&plan->carrier_of);
}
