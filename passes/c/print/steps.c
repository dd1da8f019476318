/* Instructions that C can only take in steps: operands go into temporaries in order, then results
 * do, and then the destinations are written. An operand that is held prints as its temporary.
 *
 *     divide(x, f(), destinations: [x])     { int operand_1 = x; int operand_2 = f(); x = ...; }
 */
#include "declarations.h"
#include "expressions.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

#include <zot/walk.h>

typedef struct delivery {
    const zot_object *destination, *type;
    const char *value;
} delivery;

typedef STY_VECTOR(delivery) deliveries;

static size_t order_of(const cp_printer *p, const zot_object *e)
{
    const sty_map_entry *entry = p->ordered.count ? sty_map_find(&p->ordered, e) : NULL;
    return entry ? entry->number : 0;
}

static bool is_root(const zot_object *e)
{
    return suif_is_eval(zot_owner(e)) || pyg_is_instruction_list(zot_owner(e));
}

bool cp_takes_steps(const cp_printer *p, const zot_object *e)
{
    size_t count = pyg_instruction_destinations_count(e);
    if (order_of(p, e) ||
        (zot_id(e) == SUIF_EXTRACT_ELEMENTS && suif_extract_elements_indices_count(e) > 1))
        return true;
    if (count == 0)
        return false;
    const zot_object *type = pyg_instruction_type(e),
                     *first = pyg_instruction_destinations_at(e, 0);
    /* The value of C's assignment has the type of its target. */
    bool is_changed = (count > 1 || !is_root(e)) && pyg_is_variable(first) &&
                      !cp_same_value_type(pyg_symbol_type(first), type);
    return is_changed || cp_is_array(type) || (count > 1 && zot_id(e) != SUIF_COPY);
}

static void hold_operands(cp_printer *p, const zot_object *e);

void cp_hold(cp_printer *p, const zot_object *e, const char *stem)
{
    const char *name = cp_print_temporary(p, e, stem);
    sty_map_put(&p->held, e, (void *)name);
}

/* It stands for a list of arguments, and has no value to hold. */
static bool is_argument_pack(const zot_object *e)
{
    const zot_object *callee = suif_is_call(e) ? suif_call_callee(e) : NULL;
    return suif_is_load_address(callee) &&
           strcmp(pyg_sto_name(suif_load_address_symbol(callee)), "__builtin_va_arg_pack") == 0;
}

/* What the printer looks through stays in place, as it has no effect: a bit-field has no address,
 * and a conversion may be left to C. */
static void hold_operand(cp_printer *p, const zot_object *e)
{
    unsigned id = pyg_instruction_destinations_count(e) > 0 || order_of(p, e) ? 0 : zot_id(e);
    if (id == SUIF_CONSTANT || id == SUIF_LOAD_ADDRESS || is_argument_pack(e))
        return;
    if (id == SUIF_FIELD_ACCESS || id == SUIF_ARRAY_REFERENCE || cp_as_written(e) != e) {
        hold_operands(p, e);
        return;
    }
    cp_hold(p, e, "operand");
    STY_PUSH(&p->holds, e);
}

static void hold_operands(cp_printer *p, const zot_object *e)
{
    ZOT_EACH_CHILD (child, e)
        if (pyg_is_instruction(child))
            hold_operand(p, child);
}

static void let_go(cp_printer *p, size_t count)
{
    while (p->holds.count > count)
        sty_map_remove(&p->held, STY_POP(&p->holds));
}

static void add_delivery(deliveries *all, const zot_object *e, size_t index, const zot_object *type,
                         const char *value)
{
    if (index < pyg_instruction_destinations_count(e))
        STY_PUSH(all, (delivery){pyg_instruction_destinations_at(e, index), type, value});
}

static const char *compute_call(cp_printer *p, const zot_object *call, const zot_object *carrier,
                                deliveries *all)
{
    const char *name = cp_start_value(p, carrier, "results"), *first = NULL;
    cp_print_bare_call(p, call);
    cp_end_value(p, carrier);
    size_t index = 0;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(carrier))) {
        const char *value = cp_member_of(p, name, index);
        add_delivery(all, call, index++, pyg_symbol_type(field), value);
        first = first ? first : value;
    }
    return first;
}

static const char *compute_parts(cp_printer *p, const zot_object *e, deliveries *all)
{
    bool is_field = zot_id(e) == SUIF_SELECT_FIELDS;
    const zot_object *index = is_field ? NULL : suif_extract_elements_indices(e);
    size_t count =
        is_field ? suif_select_fields_fields_count(e) : suif_extract_elements_indices_count(e);
    const char *first = NULL;
    if (pyg_instruction_destinations_count(e) > count)
        cp_refuse(p, e, "it has more destinations than results");
    for (size_t i = 0; i < count; i++, index = index ? zot_next(index) : NULL) {
        const zot_object *part = is_field ? suif_select_fields_fields_at(e, i) : index;
        const zot_object *type =
            is_field ? pyg_symbol_type(part)
                     : suif_type_element(pyg_instruction_type(suif_extract_elements_array(e)));
        const char *value = cp_start_value(p, type, "value");
        cp_print_extracted(p, e, part);
        cp_end_value(p, type);
        add_delivery(all, e, i, type, value);
        first = first ? first : value;
    }
    return first;
}

static bool has_repeatable_operands(const zot_object *e)
{
    ZOT_EACH_CHILD (child, e)
        if (pyg_is_instruction(child) && !cp_is_repeatable(child))
            return false;
    return true;
}

/* Evaluates it, and returns the name of its first result if that is wanted or has a destination. */
static const char *compute(cp_printer *p, const zot_object *e, bool is_wanted, deliveries *all)
{
    const zot_object *type = pyg_instruction_type(e);
    size_t count = pyg_instruction_destinations_count(e);
    bool has_parts = zot_id(e) == SUIF_SELECT_FIELDS || zot_id(e) == SUIF_EXTRACT_ELEMENTS;
    if (order_of(p, e) == CP_HOLDS_OPERANDS || (has_parts && !has_repeatable_operands(e)))
        hold_operands(p, e);
    if (has_parts)
        return compute_parts(p, e, all);
    const zot_object *carrier = zot_id(e) == SUIF_CALL ? cp_carrier_of_call(p, e) : NULL;
    if (carrier)
        return compute_call(p, e, carrier, all);
    if (!type || pyg_is_void_type(suif_bare_type(type)) || (!is_wanted && count == 0)) {
        cp_start_line(p);
        cp_print_result(p, e, type, CP_ANYTHING);
        cp_end_statement(p);
        return NULL;
    }
    if (count > 1 && zot_id(e) != SUIF_COPY)
        cp_refuse(p, e, "it has several results");
    const char *value = cp_start_value(p, type, "value");
    cp_print_result(p, e, type, CP_ARGUMENT);
    cp_end_value(p, type);
    for (size_t i = 0; i < count; i++)
        add_delivery(all, e, i, type, value);
    return value;
}

static void deliver(cp_printer *p, deliveries *all)
{
    for (size_t i = 0; i < all->count; i++) {
        const delivery *it = &all->items[i];
        const zot_object *type =
            pyg_is_register(it->destination) ? it->type : pyg_symbol_type(it->destination);
        cp_start_copy(p, cp_use_destination(p, it->destination, it->type), type);
        if (cp_pointers_differ(it->type, type))
            cp_print_cast_prefix(p, type);
        cp_put(p, it->value);
        cp_end_value(p, type);
    }
    STY_RELEASE(all);
}

void cp_print_in_steps(cp_printer *p, const zot_object *e)
{
    deliveries all = {0};
    size_t holds = p->holds.count;
    cp_open_expression_block(p, e);
    const char *value = compute(p, e, true, &all);
    deliver(p, &all);
    cp_close_expression_block(p, pyg_instruction_type(e), value ? value : "(void)0");
    let_go(p, holds);
}

static bool is_control(const zot_object *e)
{
    return !cp_is_expression(e) && zot_id(e) != SUIF_MARK;
}

static bool needs_block(const cp_printer *p, const zot_object *first, const zot_object *stop)
{
    for (const zot_object *e = first; zot_next(e) != stop; e = zot_next(e))
        if (pyg_instruction_destinations_count(e) > 0 || is_control(e))
            return true;
    return zot_next(first) == stop && cp_takes_steps(p, first);
}

void cp_print_together(cp_printer *p, const zot_object *first, const zot_object *stop)
{
    if (!needs_block(p, first, stop)) {
        for (const zot_object *e = first; e != stop; e = zot_next(e))
            cp_print_statement(p, e);
        cp_settle_labels(p);
        return;
    }
    deliveries all = {0};
    size_t holds = p->holds.count;
    cp_start_line(p);
    cp_open_block(p, NULL);
    for (const zot_object *e = first; e != stop; e = zot_next(e)) {
        if (zot_id(e) == SUIF_LABEL_LOCATION) {
            cp_refuse(p, e, "it shares its statement with other instructions");
        } else if (is_control(e)) {
            hold_operands(p, e);
        } else if (zot_id(e) == SUIF_MARK) {
            cp_print_statement(p, e);
        } else {
            cp_mark_operand(p, e);
            cp_defer_comments(p, e);
            compute(p, e, false, &all);
        }
    }
    deliver(p, &all);
    for (const zot_object *e = first; e != stop; e = zot_next(e))
        if (is_control(e))
            cp_print_statement(p, e);
    cp_close_block(p);
    cp_end_line(p);
    let_go(p, holds);
}
