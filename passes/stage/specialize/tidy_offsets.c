/* A pointer at a fixed distance from another needs no variable of its own:
 *
 *     q = p + 1;  r = q + 1;  if (*q == *r) ...          if (p[1] == p[2]) ...
 *
 * One that a phi takes stays, since it is the pointer that a loop goes on with. */
#include <suif/build.h>
#include <zot/walk.h>

#include "tidy_steps.h"

/* `base + distance`. With no base, the pointer is not known in that way. */
typedef struct offset {
    zot_object *base;
    int64_t distance;
} offset;

typedef struct propagator {
    const tidy_versions *versions;
    sty_map numbers; /* of the offsets, by the symbols that have them */
    STY_VECTOR(offset) offsets;
} propagator;

static offset offset_of(const propagator *p, const zot_object *value)
{
    int64_t step;
    unsigned id = zot_id(value);
    if (!tidy_is_plain(value) || !suif_is_pointer_type(tidy_type_of(value)))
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

static zot_object *make_pointer(offset it)
{
    zot_object *read = suif_make_read(it.base);
    if (it.distance == 0)
        return read;
    zot_object *size = suif_make_integer(suif_c_type(zot_root(it.base), SUIF_TYPE_INT),
                                         it.distance < 0 ? -it.distance : it.distance);
    return (it.distance < 0 ? suif_new_subtract : suif_new_add)(
        zot_context_of(read), pyg_instruction_type(read), read, size);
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
        code = tidy_replace(code, make_pointer(found));
    zot_object *result = pyg_instruction_destinations_count(code) == 1
                             ? pyg_instruction_destinations_at(code, 0)
                             : NULL;
    if (result && tidy_is_version(p->versions, result) &&
        !sty_map_find(&p->versions->phi_reads, result) &&
        suif_same_type(pyg_symbol_type(result), tidy_type_of(code))) {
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
        ZOT_EACH_IN_LIST (root, pyg_instruction_list_instructions(pyg_cfg_node_body(node)))
            if (zot_id(root) != SUIF_PHI)
                rewrite(&p, root);
        rewrite(&p, node);
    }
    sty_map_release(&p.numbers);
    STY_RELEASE(&p.offsets);
}
