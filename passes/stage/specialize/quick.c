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

static bool give(const sp_quick *it, int64_t number, sp_value *value)
{
    if (number < it->low || number > it->high)
        return false;
    *value = (sp_value){.kind = SP_INTEGER, .type = it->type, .integer = sty_int_small(number)};
    return true;
}

static bool as_number(const sp_value *value, int64_t *number)
{
    *number = value->integer.word / 2;
    return value->kind == SP_INTEGER && sty_int_is_small(value->integer) && *number <= max_number &&
           *number >= -max_number;
}

static bool read_variable(const sp_engine *e, const sp_quick *it, sp_value *value)
{
    const sp_variable *variable = it->variable;
    size_t recursion = e->path.frame->recursion;
    const sp_entry *entry =
        recursion < variable->objects.count
            ? sp_entry_of(e, variable->objects.items[recursion], variable->parts.items)
            : NULL;
    if (!entry || entry->store->count != 1)
        return false;
    const sp_cell *cell = entry->store->cells;
    *value = cell->value;
    return cell->size == it->size && cell->value.type == it->type;
}

static bool compare(const sp_quick *it, int64_t a, int64_t b, sp_value *value)
{
    return give(it, sp_compare(it->id, a, b), value);
}

static bool run(sp_engine *e, const sp_quick *it, sp_value *value);

static bool run_on_pointer(sp_engine *e, const sp_quick *it, sp_value *value)
{
    sp_value right;
    int64_t count = 0;
    switch (it->id) {
    case SUIF_LOAD:
        return sp_peek(
            e, (sp_place){value->object, 8 * value->offset, it->size, it->type, NULL, NULL}, value);
    case SUIF_CONVERT: break;
    case SUIF_FIELD_ACCESS: value->offset += it->size; break;
    case SUIF_ADD:
    case SUIF_SUBTRACT:
        if (!run(e, it->right, &right) || !as_number(&right, &count))
            return false;
        value->offset += (it->id == SUIF_ADD ? count : -count) * it->size;
        break;
    case SUIF_LOGICAL_NOT:
    case SUIF_SC_AND:
    case SUIF_SC_OR: return false;
    default:
        return run(e, it->right, &right) && right.kind == SP_POINTER &&
               right.object == value->object && compare(it, value->offset, right.offset, value);
    }
    value->type = it->type;
    return value->offset < max_number && value->offset > -max_number;
}

static bool run(sp_engine *e, const sp_quick *it, sp_value *value)
{
    if (it->id == SUIF_CONSTANT) {
        *value = it->constant;
        return true;
    }
    if (it->id == SUIF_LOAD_VARIABLE)
        return read_variable(e, it, value);
    int64_t a = 0, b = 0;
    if (!run(e, it->left, value))
        return false;
    if (value->kind == SP_POINTER)
        return run_on_pointer(e, it, value);
    if (!as_number(value, &a) || it->id == SUIF_LOAD || it->id == SUIF_FIELD_ACCESS)
        return false;
    if (it->id == SUIF_CONVERT) {
        value->type = it->type;
        return a >= it->low && a <= it->high;
    }
    if (it->id == SUIF_LOGICAL_NOT || it->id == (a ? SUIF_SC_OR : SUIF_SC_AND))
        return give(it, (it->id == SUIF_LOGICAL_NOT) == !a, value);
    if (!run(e, it->right, value) || !as_number(value, &b))
        return false;
    switch (it->id) {
    case SUIF_ADD: return it->size == 1 && give(it, a + b, value);
    case SUIF_SUBTRACT: return it->size == 1 && give(it, a - b, value);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return give(it, b != 0, value);
    default: return compare(it, a, b, value);
    }
}

sp_value sp_evaluate_step(sp_engine *e, sp_step *step)
{
    if (!step->is_compiled)
        step->quick = compile(e, step->code);
    step->is_compiled = true;
    sp_value value;
    return step->quick && run(e, step->quick, &value) ? value : sp_evaluate(e, step->code);
}
