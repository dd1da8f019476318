/* Once an interpreter's stack pointer is static, its stack is only a set of variables:
 *
 *     vm.stack[0] = a;  vm.stack[1] = vm.stack[0];      vm_stack_0 = a;  vm_stack_1 = vm_stack_0;
 *
 * A structure with an array that has a dynamic index is split only into its members. */
#include <inttypes.h>
#include <pyg/scope.h>
#include <suif/build.h>
#include <zot/clone.h>
#include <zot/references.h>
#include <zot/walk.h>

#include "tidy_steps.h"

/* What one mention of a variable's address leads to. */
typedef struct use {
    zot_object *start;  /* the `load_address` */
    zot_object *access; /* the load, store or clearing call at the end of its path, or NULL */
    zot_object *type;   /* of the scalar there, if the path is constant; or NULL */
    int64_t offset;
} use;
typedef STY_VECTOR(use) uses;

static bool is_address_in(const zot_object *user, const zot_object *address)
{
    return tidy_is_plain(user) && zot_first_child(user) == address &&
           pyg_instruction_destinations_count(address) == 0 && tidy_is_plain(address);
}

static zot_object *enter_field(const zot_object *group, const zot_object *field, int64_t *offset)
{
    if (!suif_is_group_type(group) || suif_group_type_is_union(group) ||
        suif_c_storage_order(group) || zot_enclosing(field, &suif_group_type_class) != group ||
        suif_field_bit_width(field) >= 0 || suif_field_bit_offset(field) < 0)
        return NULL;
    *offset += suif_field_bit_offset(field);
    return pyg_symbol_type(field);
}

static zot_object *enter_element(const zot_object *array, const zot_object *step, int64_t *offset)
{
    const zot_object *seen = suif_type_element(tidy_type_of(suif_array_reference_address(step)));
    int64_t index;
    if (!suif_is_array_type(array) || !suif_same_type(suif_bare_type(seen), array) ||
        suif_array_type_lower_bound(array) != 0 ||
        !tidy_small_constant(suif_array_reference_index(step), &index) || index < 0 ||
        index >= suif_array_type_count(array))
        return NULL;
    *offset += index * suif_type_size(suif_type_element(array));
    return suif_type_element(array);
}

static bool can_be_cell(const zot_object *type, const zot_object *access)
{
    const zot_object *value = zot_id(access) == SUIF_STORE ? suif_store_value(access) : access;
    return tidy_is_quiet(type) && suif_type_is_scalar(type) &&
           !suif_is_complex_type(suif_bare_type(type)) &&
           !(suif_qualifiers(type) & SUIF_RESTRICT) &&
           suif_same_type(suif_bare_type(type), tidy_type_of(value));
}

static use follow(zot_object *start)
{
    zot_object *symbol = suif_load_address_symbol(start), *at = start, *user = zot_owner(at);
    zot_object *call = user;
    while (suif_is_convert(call) || suif_is_array_reference(call) || suif_is_field_access(call))
        call = zot_owner(call);
    if (tidy_cleared_by(call) == symbol)
        return (use){start, call, NULL, 0};
    zot_object *type = pyg_symbol_type(symbol);
    int64_t offset = 0;
    for (; is_address_in(user, at); at = user, user = zot_owner(at)) {
        switch (zot_id(user)) {
        case SUIF_FIELD_ACCESS:
            type = enter_field(suif_bare_type(type), suif_field_access_field(user), &offset);
            break;
        case SUIF_ARRAY_REFERENCE: type = enter_element(suif_bare_type(type), user, &offset); break;
        case SUIF_LOAD:
        case SUIF_STORE:
            if (suif_own_effects(zot_root(user), user) & SUIF_IS_OBSERVED)
                return (use){.start = start};
            return (use){start, user, can_be_cell(type, user) ? type : NULL, offset};
        default: return (use){.start = start};
        }
    }
    return (use){.start = start};
}

static bool clears(const use *it)
{
    return it->access && zot_id(it->access) == SUIF_CALL;
}

static bool stands_alone(const use *it)
{
    return it->access && zot_id(zot_owner(it->access)) == PYG_INSTRUCTION_LIST;
}

static bool only_writes(const use *it)
{
    return stands_alone(it) && (clears(it) || (zot_id(it->access) == SUIF_STORE &&
                                               tidy_is_pure(suif_store_address(it->access)) &&
                                               tidy_is_pure(suif_store_value(it->access))));
}

/* A variable for what the path leads to, up to `end`. */
static zot_object *add_part(const use *it, const zot_object *end, zot_object *type)
{
    zot_object *whole = suif_load_address_symbol(it->start);
    sty_ion name = {0};
    sty_put(&name, *pyg_sto_name(whole) ? pyg_sto_name(whole) : "cell");
    for (zot_object *step = zot_owner(it->start); step != end; step = zot_owner(step)) {
        int64_t index;
        if (zot_id(step) == SUIF_FIELD_ACCESS)
            sty_print(&name, "_%s", pyg_sto_name(suif_field_access_field(step)));
        else if (tidy_small_constant(suif_array_reference_index(step), &index))
            sty_print(&name, "_%" PRId64, index);
    }
    zot_object *cell = pyg_new_variable(zot_context_of(whole), suif_unqualified(type));
    pyg_sto_set_name(cell, sty_ion_text(&name));
    sty_ion_release(&name);
    pyg_set_position(cell, zot_position(whole));
    return pyg_enter(zot_owner(whole), cell);
}

static zot_object *make_assignment(zot_object *cell, zot_object *value)
{
    if (pyg_instruction_destinations_count(value) > 0 || zot_id(value) == SUIF_LOAD_VARIABLE)
        value = suif_new_copy(zot_context_of(cell), pyg_symbol_type(cell), value);
    pyg_instruction_append_destinations(value, cell);
    return value;
}

static void use_cell(const use *it, zot_object *cell)
{
    tidy_replace(it->access, zot_id(it->access) == SUIF_LOAD
                                 ? suif_make_read(cell)
                                 : make_assignment(cell, zot_detach(suif_store_value(it->access))));
}

static void clear_cells(zot_object *call, const zot_objects *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        zot_object *type = pyg_symbol_type(cells->items[i]);
        zot_object *zero = suif_is_float_type(suif_bare_type(type)) ? suif_make_real(type, "0.0")
                                                                    : suif_make_integer(type, 0);
        zot_insert_before(call, make_assignment(cells->items[i], zero));
    }
    zot_discard(call);
}

static void split_cells(const uses *all)
{
    sty_map by_offset = {0};
    zot_objects cells = {0};
    for (size_t i = 0; i < all->count; i++) {
        const use *it = &all->items[i];
        if (!it->type)
            continue;
        sty_map_entry *entry = sty_map_enter(&by_offset, (void *)(intptr_t)(it->offset + 1), NULL);
        if (!entry->pointer) {
            entry->pointer = add_part(it, it->access, it->type);
            STY_PUSH(&cells, entry->pointer);
        }
        use_cell(it, entry->pointer);
    }
    for (size_t i = 0; i < all->count; i++)
        if (!all->items[i].type)
            clear_cells(all->items[i].access, &cells);
    sty_map_release(&by_offset);
    STY_RELEASE(&cells);
}

static void clear_members(zot_object *call, const zot_objects *members)
{
    zot_object *file_set = zot_root(call);
    for (size_t i = 0; i < members->count; i++) {
        zot_object *type = pyg_symbol_type(members->items[i]), *copy = zot_clone(call, NULL);
        zot_object *address = suif_call_arguments(copy), *size = zot_last(address);
        zot_insert_before(call, copy);
        tidy_replace(size, suif_make_integer(pyg_instruction_type(size), suif_type_size(type) / 8));
        zot_object *own = suif_new_load_address(zot_context_of(call),
                                                suif_pointer_to(file_set, type), members->items[i]);
        tidy_replace(address, suif_make_convert(pyg_instruction_type(address), own));
    }
    zot_discard(call);
}

static void split_members(const uses *all)
{
    sty_map by_field = {0};
    zot_objects members = {0};
    for (size_t i = 0; i < all->count; i++) {
        const use *it = &all->items[i];
        if (clears(it))
            continue;
        zot_object *step = zot_owner(it->start), *field = suif_field_access_field(step);
        sty_map_entry *entry = sty_map_enter(&by_field, field, NULL);
        if (!entry->pointer) {
            entry->pointer = add_part(it, zot_owner(step), pyg_symbol_type(field));
            STY_PUSH(&members, entry->pointer);
        }
        tidy_replace(step, suif_new_load_address(zot_context_of(step), pyg_instruction_type(step),
                                                 entry->pointer));
    }
    for (size_t i = 0; i < all->count; i++)
        if (clears(&all->items[i]))
            clear_members(all->items[i].access, &members);
    sty_map_release(&by_field);
    STY_RELEASE(&members);
}

static bool reaches_cell(const use *it)
{
    return it->type;
}

static bool stays_in_member(const use *it)
{
    const zot_object *step = zot_owner(it->start);
    const zot_object *whole = pyg_symbol_type(suif_load_address_symbol(it->start));
    int64_t offset = 0;
    const zot_object *type =
        it->access && suif_is_field_access(step)
            ? enter_field(suif_bare_type(whole), suif_field_access_field(step), &offset)
            : NULL;
    return type && !suif_qualifiers(type) && suif_type_size(type) > 0;
}

/* Each clearing is repeated for every part, so there may be only a few. */
static bool can_split(const uses *all, bool (*is_fit)(const use *it))
{
    enum { MAX_CLEARINGS = 16 };
    size_t clearings = 0;
    for (size_t i = 0; i < all->count; i++) {
        const use *it = &all->items[i];
        if (clears(it) ? !stands_alone(it) || ++clearings > MAX_CLEARINGS : !is_fit(it))
            return false;
    }
    return true;
}

/* Each cell needs a phi in every loop around its stores, which is too much for a long tape. */
static bool has_few_cells(const uses *all)
{
    enum { MAX_CELLS = 32 };
    int64_t offsets[MAX_CELLS];
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        size_t at = 0;
        while (at < count && offsets[at] != all->items[i].offset)
            at++;
        if (at == MAX_CELLS)
            return false;
        offsets[at] = all->items[i].offset;
        count += at == count;
    }
    return true;
}

static bool is_never_read(const uses *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (!only_writes(&all->items[i]))
            return false;
    return true;
}

/* Fills in the uses of a variable, and tells whether it has any and no others. */
static bool follow_all(const zot_object *symbol, uses *all)
{
    for (size_t i = 0; i < all->count; i++)
        all->items[i] = follow(all->items[i].start);
    return zot_reference_count(symbol) == all->count;
}

/* Tells whether it has made new aggregates. */
static bool split_once(zot_object *procedure)
{
    sty_map numbers = {0};
    STY_VECTOR(uses) variables = {0};
    ZOT_EACH (start, pyg_procedure_body(procedure), &suif_load_address_class) {
        zot_object *symbol = suif_load_address_symbol(start);
        if (!tidy_is_local(procedure, symbol))
            continue;
        bool is_new;
        sty_map_entry *entry = sty_map_enter(&numbers, symbol, &is_new);
        if (is_new) {
            entry->number = variables.count;
            STY_PUSH(&variables, (uses){0});
        }
        uses *all = &variables.items[entry->number];
        STY_PUSH(all, (use){.start = start});
    }
    /* A store that goes takes other variables' uses with it, so those go last. Splitting frees no
     * use but those of its own variable. */
    zot_objects dead = {0};
    bool has_members = false;
    for (size_t i = 0; i < variables.count; i++) {
        uses *all = &variables.items[i];
        bool is_known = follow_all(suif_load_address_symbol(all->items[0].start), all);
        if (is_known && can_split(all, reaches_cell) && has_few_cells(all)) {
            split_cells(all);
        } else if (is_known && can_split(all, stays_in_member)) {
            split_members(all);
            has_members = true;
        } else if (is_known && is_never_read(all)) {
            for (size_t k = 0; k < all->count; k++)
                STY_PUSH(&dead, all->items[k].access);
        }
        STY_RELEASE(all);
    }
    for (size_t i = 0; i < dead.count; i++)
        zot_discard(dead.items[i]);
    STY_RELEASE(&dead);
    STY_RELEASE(&variables);
    sty_map_release(&numbers);
    return has_members;
}

void tidy_split_aggregates(zot_object *procedure)
{
    enum { MAX_ROUNDS = 4 };
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (!split_once(procedure))
            return;
}
