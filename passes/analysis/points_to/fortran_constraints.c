/* The constraints of the Fortran dialect.
 *
 * A dummy argument that is not plain is a restricted pointer to its argument, unless it is a
 * target. The data of an allocatable lie in the allocatable itself, so no two share any. */
#include "builder.h"

#include <analysis/dialect.h>
#include <analysis/fortran.h>
#include <zot/walk.h>

/* Below a subscript, a part stands for the whole array. */
typedef struct spot {
    pt_place place;
    bool is_vague;
} spot;

/* One instruction or action. */
typedef struct visit {
    pt_builder *b;
    pt_node value; /* of all its operands */
    pt_node result;
    size_t first_effect; /* of its act, or SIZE_MAX */
} visit;

/* Gives an address, and records nothing: the operands are visited by themselves. */
static pt_node peek(pt_builder *b, const zot_object *pointer);

static spot locate(pt_builder *b, const zot_object *designator)
{
    if (suif_is_load_variable(designator)) {
        const zot_object *variable = suif_load_variable_symbol(designator);
        pt_place place = pt_place_of_variable(b, variable);
        if (analysis_f_is_open_ended(variable))
            place.type = NULL;
        return (spot){place, false};
    }
    const zot_object *whole = suif_f_whole(designator), *type = pyg_instruction_type(designator);
    if (!whole) {
        whole = suif_f_dereference_pointer(designator);
        if (!analysis_f_is_allocatable(pyg_instruction_type(whole)) ||
            !analysis_f_names_data(whole))
            return (spot){{.address = peek(b, whole), .type = type}, false};
    }
    spot found = locate(b, whole);
    if (found.is_vague || !suif_f_is_component(designator) ||
        suif_f_rank_of(pyg_instruction_type(whole)) > 0)
        return (spot){found.place, true};
    const zot_object *field = suif_f_component_field(designator);
    return (spot){{.address = pt_field_address(b, found.place.address, field),
                   .type = pyg_symbol_type(field)},
                  false};
}

static int64_t size_of(pt_place place)
{
    int64_t bits = place.type ? suif_type_size(place.type) : -1;
    return bits > 0 ? (bits + 7) / 8 : -1;
}

static pt_node peek(pt_builder *b, const zot_object *pointer)
{
    if (!analysis_f_names_data(pointer))
        return pt_visit(b, pointer);
    pt_place cell = locate(b, pointer).place;
    return pt_load(b, cell.address, size_of(cell));
}

static pt_node address_of(pt_builder *b, const zot_object *designator)
{
    spot found = locate(b, designator);
    return found.is_vague ? pt_shifted(b, found.place.address, PT_ANYWHERE) : found.place.address;
}

static bool may_hold_address(const zot_object *type)
{
    return suif_f_category_of(type) == SUIF_F_DERIVED || analysis_f_is_pointer(type);
}

static void evaluate(void *data, zot_object *code)
{
    visit *v = data;
    pt_node value = pt_visit(v->b, code);
    if (may_hold_address(pyg_instruction_type(code)) || suif_f_is_implied_do(code))
        v->value = pt_join(v->b, v->value, value);
}

/* What a write by `where` gives to a place that can hold an address. */
static pt_node value_written(const visit *v, const zot_object *where)
{
    if (suif_f_is_associate(where) && analysis_f_names_data(suif_f_associate_target(where))) {
        const zot_object *target = suif_f_associate_target(where);
        return analysis_f_is_pointer(pyg_instruction_type(target)) ? peek(v->b, target)
                                                                   : address_of(v->b, target);
    }
    if (suif_f_is_action(where))
        return suif_f_action_kind(where) == SUIF_F_ACTION_KIND_ALLOCATE
                   ? pt_address_of_new(v->b, PT_HEAP, where)
                   : PT_NOTHING;
    return suif_f_is_call(where) ? PT_NOTHING : v->value;
}

static void touch(void *data, zot_object *what, zot_object *where, analysis_use use)
{
    visit *v = data;
    bool is_name = pyg_is_variable(what);
    pt_place place = is_name ? pt_place_of_variable(v->b, what) : locate(v->b, what).place;
    const zot_object *type = is_name ? pyg_symbol_type(what) : pyg_instruction_type(what);
    if (place.variable)
        return;
    if (!is_name)
        pt_note_access(v->b, what, place);
    if (use != ANALYSIS_READS) {
        bool gets_address =
            may_hold_address(type) && (!suif_f_is_action(where) || analysis_f_is_pointer(type));
        pt_write(v->b, where, place, gets_address ? value_written(v, where) : PT_NOTHING);
        return;
    }
    pt_node value = pt_read(v->b, where, place);
    if (may_hold_address(type))
        v->value = pt_join(v->b, v->value, value);
}

static bool is_procedure(const zot_object *argument)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(argument));
    return suif_is_load_address(argument) ||
           (suif_is_pointer_type(type) && !suif_f_is_pointer_type(type));
}

static pt_node pass(const visit *v, const zot_object *argument)
{
    pt_builder *b = v->b;
    const zot_object *dummy = analysis_f_dummy_for(argument);
    if (is_procedure(argument))
        return pt_visit(b, argument);
    if (dummy && !suif_f_is_dummy(dummy))
        return v->value;
    if (dummy && !analysis_f_is_reference(dummy))
        return PT_NOTHING;
    pt_node address = PT_NOTHING;
    if (analysis_f_names_data(argument)) {
        pt_note_access(b, argument, locate(b, argument).place);
        address = address_of(b, argument);
    }
    if (address == PT_NOTHING && (dummy || v->value != PT_NOTHING)) {
        address = pt_address_of_new(b, PT_AUTOMATIC, argument);
        pt_store(b, address, -1, v->value);
    }
    return address;
}

static void add_call(visit *v, const zot_object *call)
{
    uint32_t count = 0, position = 0;
    size_t placed = suif_f_call_places_count(call);
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
        count++;
    for (size_t i = 0; i < placed; i++)
        if (suif_f_call_places_at(call, i) >= count && suif_f_call_places_at(call, i) < UINT16_MAX)
            count = (uint32_t)suif_f_call_places_at(call, i) + 1;
    pt_node *nodes = sty_pool_alloc_zeroed(&v->b->program->pool, (count + 1) * sizeof *nodes);
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call)) {
        size_t place = position < placed ? suif_f_call_places_at(call, position) : position;
        nodes[place < count ? place : count] = pass(v, argument);
        position++;
    }
    pt_node callee = pt_visit(v->b, suif_call_callee(call));
    v->first_effect = v->b->procedure->effects.count;
    v->result = pt_call(v->b, call, callee, (suif_numbers){nodes, count});
    if (analysis_f_overruns_argument(call))
        pt_add_effect(v->b, call, PT_BEHAVES, SUIF_IS_UNKNOWN);
}

/* Apart from its arguments, it may read COMMON blocks and the variables of modules. */
static void add_pure_call(pt_builder *b, const zot_object *call)
{
    size_t first_effect = b->procedure->effects.count;
    b->program->has_pure_outsiders = true;
    pt_add_effect(b, call, PT_NAMES, PT_OUTSIDE);
    pt_add_effect(b, call, PT_READS, pt_address_of_object(b, PT_OUTSIDE));
    pt_note_site(b, call, first_effect);
}

static void act(void *data, zot_object *code)
{
    visit *v = data;
    if (suif_f_is_call(code)) {
        if (analysis_f_is_pure_by_interface(code))
            add_pure_call(v->b, code);
        else
            add_call(v, code);
        return;
    }
    v->first_effect = v->b->procedure->effects.count;
    bool stops = suif_f_is_action(code) && suif_f_action_kind(code) == SUIF_F_ACTION_KIND_STOP;
    pt_add_effect(v->b, code, PT_BEHAVES, stops ? SUIF_MAY_LEAVE : SUIF_DOES_IO);
    if (analysis_f_is_allocation(code))
        ZOT_EACH_IN_LIST (item, suif_f_action_items(code))
            if (analysis_f_is_pointer(pyg_instruction_type(analysis_f_allocated_by(item))))
                pt_add_effect(v->b, code, PT_WRITES, peek(v->b, analysis_f_allocated_by(item)));
}

static bool add_operands(pt_builder *b, const zot_object *code, pt_node *value)
{
    visit v = {.b = b, .first_effect = SIZE_MAX};
    analysis_f_visitor visitor = {&v, &b->program->callees, evaluate, touch, act};
    if (!analysis_f_visit_operands(&visitor, (zot_object *)code))
        return false;
    if (v.first_effect != SIZE_MAX)
        pt_note_site(b, code, v.first_effect);
    *value = suif_f_is_call(code) ? v.result : v.value;
    return true;
}

/* A pointer in a constructor gets the address of what stands in its place. */
static pt_node add_constructor(pt_builder *b, const zot_object *constructor)
{
    pt_node value = pt_visit_parts(b, constructor);
    if (!may_hold_address(pyg_instruction_type(constructor)))
        return PT_NOTHING;
    ZOT_EACH_IN_LIST (item, suif_f_constructor_items(constructor))
        if (analysis_f_names_data(item))
            value = pt_join(b, value, address_of(b, item));
    return value;
}

static void give_result(pt_builder *b, const zot_object *result)
{
    if (result && may_hold_address(pyg_symbol_type(result)))
        pt_copy(b, PT_RESULT, pt_load(b, pt_address_of_symbol(b, result), -1));
}

static bool add(pt_builder *b, const zot_object *code, pt_node *value)
{
    switch (zot_id(code)) {
    case SUIF_F_MODULE:
    case SUIF_F_ATTRIBUTES: return true;
    case SUIF_F_UNIT: give_result(b, suif_f_unit_result(code)); return true;
    case SUIF_F_CONSTRUCTOR: *value = add_constructor(b, code); return true;
    case SUIF_F_GENERAL_DO: pt_visit_for(b, code); return true;
    case SUIF_F_ENTRY:
        /* A call of it is taken for one of unknown code, which may then call this procedure. */
        pt_escape(b, pt_address_of_symbol(b, pyg_definition_symbol(b->procedure->definition)));
        give_result(b, suif_f_entry_result(code));
        return true;
    default: break;
    }
    if (suif_f_is_directive(code)) {
        if (b->flow && analysis_is_thread_directive(pyg_pragma_text(code)))
            pt_add_effect(b, zot_owner(code), PT_BEHAVES, SUIF_KNOWS_THREAD);
        return true;
    }
    return suif_f_is_specification(code) || add_operands(b, code, value);
}

/* The dummies of a host reach its internal procedures through a static cell. */
static pt_node address_of_dummy(pt_builder *b, const zot_object *dummy)
{
    const zot_object *procedure = b->procedure->definition;
    bool is_shared = b->shared && sty_map_find(b->shared, dummy);
    pt_node cell = is_shared ? pt_address_of_object(b, pt_static_object(b->program, dummy)) : 0;
    if (zot_enclosing(dummy, &pyg_procedure_class) != procedure)
        return pt_load(b, cell, -1);
    pt_node address = PT_NOTHING;
    for (uint32_t i = 0; i < b->procedure->parameter_count; i++)
        if (pyg_procedure_parameters_at(procedure, i) == dummy)
            address = PT_FIRST_PARAMETER + i;
    if (address == PT_NOTHING)
        address = pt_address_of_object(b, PT_OUTSIDE);
    const zot_object *type = suif_bare_type(pyg_symbol_type(dummy));
    if (!suif_is_group_type(type) && !analysis_f_is_pointer(type))
        address = pt_shifted(b, address, PT_ANYWHERE);
    if (!analysis_f_is_target(dummy) && !analysis_f_is_pointer(type) &&
        !analysis_is_observed(pyg_symbol_type(dummy)))
        address = pt_restricted(b, address);
    pt_store(b, cell, -1, address);
    pt_note_access(b, dummy, (pt_place){.address = address});
    return address;
}

static bool find_address(pt_builder *b, const zot_object *symbol, pt_node *address)
{
    const zot_object *storage = analysis_f_storage_of(symbol);
    if (storage) {
        uint32_t object = pt_static_object(b->program, storage);
        pt_add_effect(b, symbol, PT_NAMES, object);
        pt_add_effect(b, symbol, PT_NAMES, pt_static_object(b->program, symbol));
        *address = pt_shifted(
            b, pt_address_of_object(b, object),
            (pt_shift){.offset = suif_f_attributes_offset(suif_f_attributes_of(symbol))});
    } else if (analysis_f_is_reference(symbol)) {
        *address = address_of_dummy(b, symbol);
    } else if (!analysis_f_is_bound_index(symbol)) {
        return false;
    }
    return true;
}

const pt_dialect pt_fortran = {.add = add, .find_address = find_address};
