/* A pointer or an integer at a fixed distance from another needs no variable of its own:
 *
 *     q = p + 1;  r = q + 1;  if (*q == *r) ...          if (p[1] == p[2]) ...
 *
 * One that a phi takes stays, since it is the one that a loop goes on with. Constant integers
 * are read in the same way. `sccp` would put them in the phis too, and so assign them on every
 * edge. */
#include <suif/build.h>
#include <suif/constant.h>
#include <zot/walk.h>

#include "tidy_steps.h"

/* `base + distance`. With no base, the value is not known in that way. */
typedef struct offset {
    zot_object *base;
    int64_t distance;
} offset;

typedef struct propagator {
    const tidy_versions *versions;
    sty_map numbers; /* of the offsets, by the symbols that have them */
    STY_VECTOR(offset) offsets;
    sty_map constants; /* the instructions that give them to symbols */
} propagator;

/* The narrower integers are computed as `int`, and converted. */
static bool can_step(const zot_object *type)
{
    return suif_is_pointer_type(type) || (type && zot_id(type) == SUIF_INTEGER_TYPE &&
                                          suif_integer_type_rank(type) >= SUIF_RANK_INT);
}

static offset offset_of(const propagator *p, const zot_object *value)
{
    int64_t step;
    unsigned id = zot_id(value);
    if (!tidy_is_plain(value) || !can_step(tidy_type_of(value)))
        return (offset){0};
    if (id == SUIF_LOAD_VARIABLE) {
        zot_object *symbol = suif_load_variable_symbol(value);
        const sty_map_entry *known = sty_map_find(&p->numbers, symbol);
        if (!tidy_is_version(p->versions, symbol) ||
            !suif_same_type(suif_unqualified(pyg_symbol_type(symbol)), tidy_type_of(value)) ||
            (suif_qualifiers(pyg_symbol_type(symbol)) & SUIF_RESTRICT))
            return (offset){0};
        return known ? p->offsets.items[known->number] : (offset){symbol, 0};
    }
    if ((id != SUIF_ADD && id != SUIF_SUBTRACT) ||
        !tidy_small_constant(suif_binary_right(value), &step) ||
        !tidy_is_operand(suif_binary_left(value), SUIF_LOAD_VARIABLE) ||
        !suif_same_type(tidy_type_of(value), tidy_type_of(suif_binary_left(value))))
        return (offset){0};
    offset sum = offset_of(p, suif_binary_left(value));
    sum.distance += id == SUIF_ADD ? step : -step;
    return sty_int_fits(sty_int_small(sum.distance), 30, true) ? sum : (offset){0};
}

static zot_object *make_sum(offset it)
{
    zot_object *read = suif_make_read(it.base);
    if (it.distance == 0)
        return read;
    zot_object *type = suif_is_pointer_type(tidy_type_of(read))
                           ? suif_c_type(zot_root(it.base), SUIF_TYPE_INT)
                           : pyg_instruction_type(read);
    zot_object *size = suif_make_integer(type, it.distance < 0 ? -it.distance : it.distance);
    return (it.distance < 0 ? suif_new_subtract : suif_new_add)(
        zot_context_of(read), pyg_instruction_type(read), read, size);
}

static zot_object *make_constant(const zot_object *model, sty_int value)
{
    zot_object *constant = suif_make_integer(suif_unqualified(pyg_instruction_type(model)), 0);
    suif_constant_set_value(constant, value);
    return constant;
}

/* The version that the instruction gives its value to, or NULL. */
static zot_object *version_set_by(const propagator *p, const zot_object *code)
{
    zot_object *result = pyg_instruction_destinations_count(code) == 1
                             ? pyg_instruction_destinations_at(code, 0)
                             : NULL;
    return result && tidy_is_version(p->versions, result) &&
                   !(suif_qualifiers(pyg_symbol_type(result)) & SUIF_RESTRICT) &&
                   suif_same_type(suif_bare_type(pyg_symbol_type(result)), tidy_type_of(code))
               ? result
               : NULL;
}

/* Gives the code, or what has replaced it. */
static zot_object *read_constants(const propagator *p, zot_object *code)
{
    if (zot_id(code) == SUIF_LOAD_VARIABLE) {
        const zot_object *constant = sty_map_get(&p->constants, suif_load_variable_symbol(code));
        return constant && tidy_is_plain(code)
                   ? tidy_replace(code, make_constant(code, suif_constant_value(constant)))
                   : code;
    }
    for (zot_object *part = zot_first_child(code), *next; part; part = next) {
        next = zot_next_sibling(part);
        if (pyg_is_instruction(part))
            read_constants(p, part);
    }
    return code;
}

static bool note_constant(propagator *p, zot_object *root)
{
    sty_int value;
    const zot_object *result = version_set_by(p, root);
    if (!result || !tidy_is_plain(root) || !suif_type_is_integral(tidy_type_of(root)) ||
        !suif_evaluate_integer(root, &value))
        return false;
    if (zot_id(root) != SUIF_CONSTANT || suif_constant_bits(root))
        root = tidy_replace(root, make_constant(root, value));
    sty_map_put(&p->constants, result, root);
    return true;
}

static void rewrite(propagator *p, zot_object *code)
{
    offset found = pyg_is_instruction(code) ? offset_of(p, code) : (offset){0};
    if (!found.base) {
        for (zot_object *part = zot_first_child(code), *next; part; part = next) {
            next = zot_next_sibling(part);
            if (pyg_is_instruction(part))
                rewrite(p, part);
        }
        return;
    }
    if (!tidy_mentions(code, found.base))
        code = tidy_replace(code, make_sum(found));
    zot_object *result = version_set_by(p, code);
    if (result && !sty_map_find(&p->versions->phi_reads, result)) {
        sty_map_enter(&p->numbers, result, NULL)->number = p->offsets.count;
        STY_PUSH(&p->offsets, found);
    }
}

void tidy_fold_offsets(const tidy_versions *versions)
{
    const suif_flow *flow = versions->flow;
    propagator p = {.versions = versions};
    for (uint32_t i = 0; i < flow->order.count; i++) {
        zot_object *node = flow->blocks[flow->order.items[i]].node;
        if (!node || zot_id(pyg_cfg_node_body(node)) != PYG_INSTRUCTION_LIST)
            continue;
        ZOT_EACH_IN_LIST (root, pyg_instruction_list_instructions(pyg_cfg_node_body(node))) {
            if (zot_id(root) == SUIF_PHI)
                continue;
            root = read_constants(&p, root);
            if (!note_constant(&p, root))
                rewrite(&p, root);
        }
        rewrite(&p, read_constants(&p, node));
    }
    sty_map_release(&p.constants);
    sty_map_release(&p.numbers);
    STY_RELEASE(&p.offsets);
}
