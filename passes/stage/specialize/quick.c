/* A short cut for the trees that static loops spend their time in, such as `text[at] == '['`.
 *
 * What the types say is worked out once. It gives an answer only if every operand is static and no
 * result leaves its type's range, and all else is left to sp_evaluate. */
#include "engine.h"

struct sp_quick {
    unsigned id;
    const sp_quick *left, *right;
    zot_object *type;
    sp_variable *variable;
    sp_value constant;
    int64_t low, high; /* of an integer result */
    int64_t size;      /* of what is read, in bits; or how many bytes a pointer moves by */
};

/* Sums and strides of such numbers cannot overflow. */
static const int64_t max_number = (int64_t)1 << 40, max_stride = 1 << 16;

static const sp_quick *compile(sp_engine *e, const zot_object *code);

static bool compile_parts(sp_engine *e, const zot_object *code, sp_quick *it)
{
    const zot_object *first = zot_first_child(code),
                     *second = first ? zot_next_sibling(first) : NULL;
    if (pyg_azot_annotes(code) || (first && !(it->left = compile(e, first))) ||
        (second && !(it->right = compile(e, second))))
        return false;
    switch (it->id) {
    case SUIF_CONSTANT: return sp_fold_constant(e, code, &it->constant);
    case SUIF_LOAD_VARIABLE:
        it->variable = sty_map_get(&e->variable_of, suif_load_variable_symbol(code));
        return it->variable && suif_type_is_scalar(pyg_symbol_type(it->variable->symbol));
    case SUIF_LOAD: {
        const zot_object *stored = suif_type_element(it->left->type);
        return !sp_is_observed(stored) && suif_bare_type(stored) == suif_bare_type(it->type);
    }
    case SUIF_FIELD_ACCESS: {
        const zot_object *field = suif_field_access_field(code);
        it->size = suif_field_bit_offset(field) / 8;
        return sp_is_plain_field(field) && suif_type_is_scalar(pyg_symbol_type(field));
    }
    case SUIF_ADD:
    case SUIF_SUBTRACT:
        it->size = sp_is_pointer(it->type) ? suif_type_size(suif_type_element(it->type)) / 8 : 1;
        return it->size > 0 && it->size <= max_stride && !sp_is_pointer(it->right->type) &&
               sp_is_pointer(it->left->type) == sp_is_pointer(it->type);
    case SUIF_CONVERT: return sp_is_pointer(it->left->type) == sp_is_pointer(it->type);
    case SUIF_LOGICAL_NOT:
    case SUIF_SC_AND:
    case SUIF_SC_OR: return true;
    default: return it->id >= SUIF_EQUAL && it->id <= SUIF_GREATER_EQUAL;
    }
}

/* NULL if the tree has another kind of operation. */
static const sp_quick *compile(sp_engine *e, const zot_object *code)
{
    sp_quick it = {.id = zot_id(code), .type = pyg_is_instruction(code) ? sp_type(code) : NULL};
    if (!it.type || !(suif_type_is_integral(it.type) || sp_is_pointer(it.type)))
        return NULL;
    it.size = suif_type_size(it.type);
    bool is_signed = !sp_is_pointer(it.type) && suif_type_is_signed(it.type);
    int64_t bits = suif_is_boolean_type(suif_bare_type(it.type)) ? 1 : it.size - is_signed;
    it.high = bits < 40 ? ((int64_t)1 << bits) - 1 : max_number;
    it.low = is_signed ? -it.high - 1 : 0;
    if (it.size <= 0 || !compile_parts(e, code, &it))
        return NULL;
    sp_quick *kept = sty_pool_alloc(&e->pool, sizeof it);
    *kept = it;
    return kept;
}

/* A small integer, or a pointer if it has an object. */
typedef struct light {
    int64_t number;
    sp_object *object;
    sp_part *bound;
    bool is_character;
} light;

static bool give(const sp_quick *it, int64_t number, light *value)
{
    *value = (light){.number = number};
    return number >= it->low && number <= it->high;
}

static inline bool take(const sp_value *from, light *value)
{
    bool is_pointer = from->kind == SP_POINTER;
    value->number = is_pointer ? from->offset : from->integer.word / 2;
    value->object = is_pointer ? from->object : NULL;
    value->bound = from->bound;
    value->is_character = from->is_character;
    return (is_pointer || (from->kind == SP_INTEGER && sty_int_is_small(from->integer))) &&
           value->number <= max_number && value->number >= -max_number;
}

static void put(const light *from, zot_object *type, sp_value *value)
{
    value->kind = from->object ? SP_POINTER : SP_INTEGER;
    value->is_character = from->is_character;
    value->is_stored = false;
    value->type = type;
    if (from->object)
        value->offset = from->number;
    else
        value->integer = sty_int_small(from->number);
    value->object = from->object;
    value->bound = from->bound;
}

/* The store of a scalar, if its one cell has a value of the type. */
static inline sp_store *store_of(const sp_engine *e, sp_variable *variable, const zot_object *type,
                                 int64_t size)
{
    const sp_state *state = &e->path.state;
    size_t recursion = e->path.frame->recursion;
    if (recursion >= variable->objects.count || variable->parts.items->is_dynamic)
        return NULL;
    const sp_object *object = variable->objects.items[recursion];
    if (variable->last_entry >= state->count ||
        state->items[variable->last_entry].slot != object->slot) {
        const sp_entry *entry = sp_entry_of(e, object, variable->parts.items);
        if (!entry)
            return NULL;
        variable->last_entry = (size_t)(entry - state->items);
    }
    sp_store *store = state->items[variable->last_entry].store;
    return store->count == 1 && store->cells->size == size && store->cells->value.type == type
               ? store
               : NULL;
}

static bool load(sp_engine *e, const sp_quick *it, light *value)
{
    const sp_store *text =
        value->object->is_read && !value->object->is_written ? value->object->contents : NULL;
    const sp_cell *cell =
        text && (size_t)value->number < text->count ? &text->cells[value->number] : NULL;
    if (cell && cell->offset == 8 * value->number && cell->size == it->size &&
        cell->value.type == it->type)
        return take(&cell->value, value);
    sp_value found;
    sp_place place = {value->object, 8 * value->number, it->size, it->type, NULL, NULL};
    return sp_peek(e, place, &found) && take(&found, value);
}

static bool run_operation(sp_engine *e, const sp_quick *it, light *value);

static inline bool run(sp_engine *e, const sp_quick *it, light *value)
{
    if (it->id == SUIF_CONSTANT)
        return take(&it->constant, value);
    if (it->id != SUIF_LOAD_VARIABLE)
        return run_operation(e, it, value);
    const sp_store *store = store_of(e, it->variable, it->type, it->size);
    return store && take(&store->cells->value, value);
}

static bool run_on_pointer(sp_engine *e, const sp_quick *it, light *value)
{
    light right;
    switch (it->id) {
    case SUIF_LOAD: return load(e, it, value);
    case SUIF_CONVERT: break;
    case SUIF_FIELD_ACCESS: value->number += it->size; break;
    case SUIF_ADD:
    case SUIF_SUBTRACT:
        if (!run(e, it->right, &right) || right.object)
            return false;
        value->number += (it->id == SUIF_ADD ? right.number : -right.number) * it->size;
        break;
    case SUIF_LOGICAL_NOT:
    case SUIF_SC_AND:
    case SUIF_SC_OR: return false;
    default:
        return run(e, it->right, &right) && right.object == value->object &&
               give(it, sp_compare(it->id, value->number, right.number), value);
    }
    return value->number < max_number && value->number > -max_number;
}

static bool run_operation(sp_engine *e, const sp_quick *it, light *value)
{
    if (!run(e, it->left, value))
        return false;
    if (value->object)
        return run_on_pointer(e, it, value);
    int64_t a = value->number;
    if (it->id == SUIF_LOAD || it->id == SUIF_FIELD_ACCESS)
        return false;
    if (it->id == SUIF_CONVERT)
        return a >= it->low && a <= it->high;
    if (it->id == SUIF_LOGICAL_NOT || it->id == (a ? SUIF_SC_OR : SUIF_SC_AND))
        return give(it, (it->id == SUIF_LOGICAL_NOT) == !a, value);
    if (!run(e, it->right, value) || value->object)
        return false;
    int64_t b = value->number;
    switch (it->id) {
    case SUIF_ADD: return it->size == 1 && give(it, a + b, value);
    case SUIF_SUBTRACT: return it->size == 1 && give(it, a - b, value);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return give(it, b != 0, value);
    default: return give(it, sp_compare(it->id, a, b), value);
    }
}

sp_value sp_evaluate_step(sp_engine *e, sp_step *step)
{
    if (!step->is_compiled) {
        step->quick = compile(e, step->code);
        step->assigned = step->target ? sty_map_get(&e->variable_of, step->target) : NULL;
        step->assigned_size = step->assigned ? suif_type_size(pyg_symbol_type(step->target)) : 0;
        step->is_compiled = true;
    }
    light found;
    sp_value value;
    if (!step->quick || !run(e, step->quick, &found))
        return sp_evaluate(e, step->code);
    put(&found, step->quick->type, &value);
    return value;
}

/* The step to go on with, or NULL if this one needs the engine. */
static sp_step *hurry_through(sp_engine *e, const sp_step *step)
{
    light found;
    if (step->kind == SP_DO && !step->code)
        return step->next[0];
    if (!step->quick || !run(e, step->quick, &found))
        return NULL;
    if (step->kind == SP_BRANCH)
        return found.object ? NULL : step->next[!found.number];
    zot_object *type = step->quick->type;
    sp_store *store = step->kind == SP_DO && step->assigned && pyg_symbol_type(step->target) == type
                          ? store_of(e, step->assigned, type, step->assigned_size)
                          : NULL;
    if (!store || store->is_frozen)
        return NULL;
    put(&found, type, &store->cells->value);
    return step->next[0];
}

void sp_hurry(sp_engine *e)
{
    sp_path *path = &e->path;
    size_t limit = sp_steps_between_samples(e);
    for (sp_step *next; e->attempt.idle_steps < limit && (next = hurry_through(e, path->step));) {
        if (path->step->code)
            e->at = path->step->code;
        e->attempt.idle_steps++;
        path->step = next;
        path->may_merge |= next->entry_count > 1;
    }
}
