/* The unknowns that models make, and what the widths of types say of values. */
#include "builder.h"

model_width model_width_of(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    if (suif_is_boolean_type(bare))
        return (model_width){.bits = 1};
    if (!suif_is_integer_type(bare) && !suif_is_pointer_type(bare))
        return (model_width){0};
    int64_t bits = pyg_data_type_bit_size(bare);
    if (bits < 1 || bits > 64)
        return (model_width){0};
    bool is_pointer = suif_is_pointer_type(bare);
    return (model_width){(uint8_t)bits, !is_pointer && suif_type_is_signed(bare), is_pointer};
}

const suif_sym *model_integer(const model_builder *b, int64_t value)
{
    return suif_sym_integer(b->algebra, value);
}

static int64_t top_of(model_width width)
{
    return width.bits == 64 ? INT64_MAX
                            : (int64_t)((UINT64_C(1) << (width.bits - width.is_signed)) - 1);
}

static int64_t bottom_of(model_width width)
{
    return width.is_signed ? -top_of(width) - 1 : 0;
}

const model_origin *model_origin_of(const suif_study *study, const suif_atom *atom)
{
    return atom && atom->unknown ? sty_map_get(&study->origins, atom->unknown) : NULL;
}

/* The limits of `int` and wider types would only get in the way of proofs. */
static const suif_unknown *add_unknown(model_builder *b, suif_unknown unknown, model_origin origin)
{
    model_width width = origin.width;
    if (width.bits && !width.is_pointer && width.bits < (width.is_signed ? 32 : 63)) {
        unknown.least = unknown.least ? unknown.least : model_integer(b, bottom_of(width));
        unknown.most = unknown.most ? unknown.most : model_integer(b, top_of(width));
    }
    const suif_unknown *added = suif_add_unknown(b->algebra, &unknown);
    model_origin *kept = MODEL_NEW(b, model_origin, 1);
    *kept = origin;
    sty_map_put(&b->study->origins, added, kept);
    return added;
}

const suif_sym *model_new_name(model_builder *b, suif_unknown unknown, model_origin origin)
{
    return suif_sym_apply(b->algebra, add_unknown(b, unknown, origin), NULL, 0);
}

const suif_unknown *model_function_for(model_builder *b, model_function **list,
                                       suif_unknown unknown, model_origin origin)
{
    for (const model_function *each = *list; each; each = each->next)
        if (each->origin.operation == origin.operation &&
            memcmp(&each->origin.width, &origin.width, sizeof origin.width) == 0)
            return each->unknown;
    model_function *function = MODEL_NEW(b, model_function, 1);
    *function = (model_function){origin, add_unknown(b, unknown, origin), *list};
    *list = function;
    return function->unknown;
}

static const char *keep_text(model_builder *b, const char *prefix, const char *rest)
{
    size_t size = strlen(prefix), more = strlen(rest) + 1;
    char *text = MODEL_NEW(b, char, size + more);
    memcpy(text, prefix, size + 1);
    memcpy(text + size, rest, more);
    return text;
}

const suif_sym *model_address_of(model_builder *b, zot_object *variable)
{
    void **slot = suif_study_slot(b->study, &b->study->origins, variable);
    if (!*slot)
        *slot = (void *)model_new_name(
            b,
            (suif_unknown){.text = keep_text(b, "&", pyg_sto_name(variable)), .source = variable},
            (model_origin){.kind = MODEL_ADDRESS, .width = {.bits = 64, .is_pointer = true}});
    return *slot;
}

static double absolute(int64_t value)
{
    return value < 0 ? -(double)value : (double)value;
}

static double atom_magnitude(const suif_study *study, const suif_atom *atom)
{
    if (atom->kind >= SUIF_ATOM_NOT_NEGATIVE)
        return 1;
    if (atom->unknown) {
        const model_origin *origin = model_origin_of(study, atom);
        int64_t least, most;
        if (suif_sym_is_integer(atom->unknown->least, &least) &&
            suif_sym_is_integer(atom->unknown->most, &most))
            return absolute(least) > absolute(most) ? absolute(least) : absolute(most);
        return origin && origin->width.bits ? (double)top_of(origin->width) + 1 : 0x1p63;
    }
    double left = model_magnitude(study, atom->operands[0]);
    if (atom->kind == SUIF_ATOM_QUOTIENT || atom->kind == SUIF_ATOM_FLOOR)
        return left;
    if (atom->kind == SUIF_ATOM_REMAINDER)
        return model_magnitude(study, atom->operands[1]);
    for (uint32_t i = 1; i < atom->operand_count; i++) {
        double other = model_magnitude(study, atom->operands[i]);
        left = other > left ? other : left;
    }
    return left;
}

double model_magnitude(const suif_study *study, const suif_sym *sym)
{
    double sum = 0;
    for (uint32_t i = 0; i < sym->term_count; i++) {
        double product = absolute(sym->terms[i].coefficient);
        for (uint32_t k = 0; k < sym->terms[i].degree; k++)
            product *= atom_magnitude(study, sym->terms[i].factors[k]);
        sum += product;
    }
    return sum;
}

bool model_is_at_most(model_builder *b, const suif_part *at, const suif_sym *low,
                      const suif_sym *high)
{
    int64_t left, right;
    if (!low || !high)
        return false;
    if (suif_sym_is_integer(low, &left) && suif_sym_is_integer(high, &right))
        return left <= right;
    return suif_proves_at_most(b->algebra, model_facts_at(b, at), low, high);
}

bool model_is_below_top(model_builder *b, const suif_part *at, const suif_sym *sym,
                        model_width width)
{
    if (!sym)
        return false;
    double magnitude = model_magnitude(b->study, sym);
    if (width.bits == 64)
        return magnitude <= 0x1p63;
    return magnitude <= (double)top_of(width) ||
           model_is_at_most(b, at, sym, model_integer(b, top_of(width)));
}

bool model_is_above_bottom(model_builder *b, const suif_part *at, const suif_sym *sym,
                           model_width width)
{
    if (sym && width.is_signed && model_magnitude(b->study, sym) <= -(double)bottom_of(width))
        return true;
    return !(width.is_signed && width.bits == 64) &&
           model_is_at_most(b, at, model_integer(b, bottom_of(width)), sym);
}

static const char *name_of(unsigned operation, model_width width)
{
    switch (operation) {
    case SUIF_BITWISE_AND: return "and";
    case SUIF_BITWISE_OR: return "or";
    case SUIF_BITWISE_XOR: return "xor";
    case SUIF_LEFT_SHIFT: return "shl";
    case SUIF_RIGHT_SHIFT: return "shr";
    case SUIF_SELECT_FIELDS: return "field";
    default: break;
    }
    switch (width.bits) {
    case 8: return width.is_signed ? "int8" : "uint8";
    case 16: return width.is_signed ? "int16" : "uint16";
    case 32: return width.is_signed ? "int32" : "uint32";
    case 64: return width.is_signed ? "int64" : "uint64";
    default: return "wrap";
    }
}

const suif_sym *model_apply(model_builder *b, unsigned operation, model_width width,
                            const suif_sym *left, const suif_sym *right)
{
    bool is_wrap = operation == SUIF_CONVERT;
    if (!left || (!right && !is_wrap))
        return NULL;
    suif_unknown unknown = {.text = name_of(operation, width)};
    if (is_wrap && !width.is_signed && !width.is_pointer)
        unknown.least = model_integer(b, 0);
    const suif_unknown *function = model_function_for(
        b, &b->study->operations, unknown,
        (model_origin){.kind = MODEL_OPERATION, .width = width, .operation = operation});
    return suif_sym_apply(b->algebra, function, (const suif_sym *[]){left, right}, is_wrap ? 1 : 2);
}

const suif_sym *model_wrap(model_builder *b, const suif_part *at, const suif_sym *sym,
                           model_width width)
{
    int64_t value;
    if (!sym || width.is_pointer || (width.bits == 64 && !width.is_signed))
        return sym;
    if (width.bits < 63 && suif_sym_is_integer(sym, &value)) {
        uint64_t span = UINT64_C(1) << width.bits;
        value = (int64_t)((uint64_t)value & (span - 1));
        return model_integer(b, value > top_of(width) ? value - (int64_t)span : value);
    }
    bool fits = model_is_above_bottom(b, at, sym, width) && model_is_below_top(b, at, sym, width);
    return fits ? sym : model_apply(b, SUIF_CONVERT, width, sym, NULL);
}

const suif_sym *model_exact(model_builder *b, const suif_part *at, const suif_sym *sym,
                            model_width width)
{
    if (!sym || width.is_pointer || width.is_signed || width.bits < 64)
        return sym;
    bool fits = model_is_below_top(b, at, sym, width) && model_is_above_bottom(b, at, sym, width);
    return fits ? sym : model_apply(b, SUIF_CONVERT, width, sym, NULL);
}
