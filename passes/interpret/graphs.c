/* Control flow graphs, and branches of many ways. A phi becomes a copy on each edge into its node.
 */
#include "compiler.h"

#include <stdlib.h>

/* What a phi takes from one predecessor. */
typedef struct phi_value {
    const zot_object *node, *phi, *value;
    exec_value result;
    struct phi_value *next;
} phi_value;

static int compare_ranges(const void *a, const void *b)
{
    uint64_t first = ((const exec_range *)a)->low, second = ((const exec_range *)b)->low;
    return first < second ? -1 : first > second;
}

/* The nearest value of a word's type. */
static uint64_t clamp(const exec_type *type, sty_int bound)
{
    if (sty_int_fits(bound, 64U - type->shift, type->is_signed))
        return sty_int_low_bits(bound);
    uint64_t highest = UINT64_MAX >> type->shift >> type->is_signed;
    return sty_int_to_i64(bound) > 0 ? highest : type->is_signed ? ~highest : 0;
}

static void emit_table(exec_compiler *c, exec_value value, const zot_object *branch, unsigned lows,
                       exec_label *const *labels)
{
    const exec_type *type = value.type;
    size_t count = zot_count(branch, lows);
    exec_table *table = exec_alloc(c->machine, sizeof *table + count * sizeof(exec_range));
    table->bias = type->is_signed ? (uint64_t)1 << 63 : 0;
    table->otherwise = labels[count];
    for (size_t i = 0; i < count; i++) {
        sty_int low = zot_get(branch, lows, i).integer, high = zot_get(branch, lows + 1, i).integer;
        uint64_t first = clamp(type, low), last = clamp(type, high);
        unsigned width = 64U - type->shift;
        if (first != last || sty_int_fits(low, width, type->is_signed) ||
            sty_int_fits(high, width, type->is_signed))
            table->ranges[table->count++] =
                (exec_range){first + table->bias, last + table->bias, labels[i]};
    }
    qsort(table->ranges, table->count, sizeof(exec_range), compare_ranges);
    exec_emit(c, (exec_op){.code = OP_SWITCH, .a = exec_held(c, value).slot, .data = table});
}

/* The field of the highs follows that of the lows. There is a label for each range, and a last one
 * for other values. */
static void emit_switch(exec_compiler *c, exec_value value, const zot_object *branch, unsigned lows,
                        exec_label *const *labels)
{
    if (value.type->kind == EXEC_WORD) {
        emit_table(c, value, branch, lows, labels);
        return;
    }
    size_t count = zot_count(branch, lows);
    for (size_t i = 0; i < count; i++) {
        exec_label *next = exec_new_label(c);
        exec_branch_on(c, SUIF_LESS, value,
                       exec_integer(c, value.type, zot_get(branch, lows, i).integer), true, next);
        exec_branch_on(c, SUIF_GREATER, value,
                       exec_integer(c, value.type, zot_get(branch, lows + 1, i).integer), false,
                       labels[i]);
        exec_place_label(c, next);
    }
    exec_emit_jump(c, labels[count]);
}

static exec_label **new_labels(exec_compiler *c, size_t count)
{
    exec_label **labels = (exec_label **)exec_alloc(c->machine, count * sizeof(exec_label *));
    for (size_t i = 0; i < count; i++)
        labels[i] = exec_new_label(c);
    return labels;
}

/* Each way has a jump of its own, since its label may be in another procedure. */
void exec_compile_multi_way_branch(exec_compiler *c, const zot_object *branch, exec_value value)
{
    size_t count = suif_multi_way_branch_targets_count(branch);
    exec_label **ways = new_labels(c, count + 1);
    emit_switch(c, value, branch, SUIF_MULTI_WAY_BRANCH_LOWS_FIELD, ways);
    for (size_t i = 0; i <= count; i++) {
        exec_place_label(c, ways[i]);
        exec_emit_jump(c, exec_label_of(c, i < count ? suif_multi_way_branch_targets_at(branch, i)
                                                     : suif_multi_way_branch_otherwise(branch)));
    }
}

static void note_phi(exec_compiler *c, const zot_object *node, const zot_object *phi)
{
    size_t index = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        sty_map_entry *list =
            sty_map_enter(&c->phi_values, suif_phi_predecessors_at(phi, index++), NULL);
        phi_value *entry = exec_alloc(c->machine, sizeof *entry);
        *entry = (phi_value){.node = node, .phi = phi, .value = value, .next = list->pointer};
        list->pointer = entry;
    }
}

static void note_phis(exec_compiler *c, const zot_object *node)
{
    const zot_object *body = pyg_cfg_node_body(node);
    if (pyg_is_instruction_list(body)) {
        ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(body))
            if (zot_id(instruction) == SUIF_PHI)
                note_phi(c, node, instruction);
        return;
    }
    ZOT_EACH_CHILD (statement, body)
        ZOT_EACH_IN_LIST (each, suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL)
            if (zot_id(each) == SUIF_PHI)
                note_phi(c, node, each);
}

static size_t count_copies(const exec_compiler *c, const zot_object *from, const zot_object *to)
{
    size_t count = 0;
    for (const phi_value *each = sty_map_get(&c->phi_values, from); each; each = each->next)
        count += each->node == to;
    return count;
}

/* `falls` tells whether the code of the next node follows. */
static void take_edge(exec_compiler *c, const zot_object *from, const zot_object *to, bool falls)
{
    if (!to) {
        exec_refuse(c, NULL, "a node of the graph has no successor");
        return;
    }
    size_t free_slot = c->free_slot;
    phi_value *first = sty_map_get(&c->phi_values, from);
    bool is_alone = count_copies(c, from, to) == 1;
    for (phi_value *each = first; each; each = each->next) {
        if (each->node != to)
            continue;
        each->result = exec_evaluate(c, each->value);
        each->result = is_alone ? each->result : exec_secure(c, each->result);
    }
    for (const phi_value *each = first; each; each = each->next)
        if (each->node == to)
            exec_deliver(c, each->phi, each->result);
    c->free_slot = free_slot;
    if (!falls || to != zot_next(from))
        exec_emit_jump(c, sty_map_get(&c->nodes, to));
}

static void leave_by_branch(exec_compiler *c, const zot_object *node)
{
    const zot_object *taken = suif_branch_cfgn_if_true(node),
                     *other = suif_branch_cfgn_if_false(node);
    bool sense = taken != zot_next(node);
    if (!sense)
        taken = other, other = zot_next(node);
    if (taken && !count_copies(c, node, taken)) {
        exec_test(c, suif_branch_cfgn_condition(node), sense, sty_map_get(&c->nodes, taken));
    } else {
        exec_label *past = exec_new_label(c);
        exec_test(c, suif_branch_cfgn_condition(node), !sense, past);
        take_edge(c, node, taken, false);
        exec_place_label(c, past);
    }
    take_edge(c, node, other, true);
}

static void leave_by_switch(exec_compiler *c, const zot_object *node)
{
    size_t count = suif_multi_way_branch_cfgn_successors_count(node);
    exec_label **ways = new_labels(c, count + 1);
    emit_switch(c, exec_evaluate(c, suif_multi_way_branch_cfgn_value(node)), node,
                SUIF_MULTI_WAY_BRANCH_CFGN_LOWS_FIELD, ways);
    for (size_t i = 0; i <= count; i++) {
        exec_place_label(c, ways[i]);
        take_edge(c, node,
                  i < count ? suif_multi_way_branch_cfgn_successors_at(node, i)
                            : suif_multi_way_branch_cfgn_otherwise(node),
                  false);
    }
}

static void leave_by_address(exec_compiler *c, const zot_object *node)
{
    size_t count = suif_jump_indirect_cfgn_labels_count(node);
    exec_label **ways = new_labels(c, count + 1);
    exec_table *table = exec_alloc(c->machine, sizeof *table + count * sizeof(exec_range));
    *table = (exec_table){.otherwise = ways[count], .count = count};
    for (size_t i = 0; i < count; i++) {
        uintptr_t address = (uintptr_t)exec_label_of(c, suif_jump_indirect_cfgn_labels_at(node, i));
        table->ranges[i] = (exec_range){address, address, ways[i]};
    }
    qsort(table->ranges, count, sizeof(exec_range), compare_ranges);
    exec_value address = exec_held(c, exec_evaluate(c, suif_jump_indirect_cfgn_address(node)));
    exec_emit(c, (exec_op){.code = OP_SWITCH, .a = address.slot, .data = table});
    for (size_t i = 0; i < count; i++) {
        exec_place_label(c, ways[i]);
        take_edge(c, node, suif_jump_indirect_cfgn_successors_at(node, i), false);
    }
    exec_place_label(c, ways[count]);
    exec_emit(c, (exec_op){.code = OP_JUMP_INDIRECT, .a = address.slot});
}

static void leave_node(exec_compiler *c, const zot_object *node, const exec_label *end)
{
    exec_step(c, node);
    if (node == pyg_cfg_exit(zot_owner(node))) {
        exec_emit_jump(c, end);
        return;
    }
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN: take_edge(c, node, suif_jump_cfgn_successor(node), true); break;
    case SUIF_BRANCH_CFGN: leave_by_branch(c, node); break;
    case SUIF_MULTI_WAY_BRANCH_CFGN: leave_by_switch(c, node); break;
    case SUIF_JUMP_INDIRECT_CFGN: leave_by_address(c, node); break;
    case SUIF_NO_EXIT_CFGN: exec_refuse(c, NULL, "control leaves a node that has no exit"); break;
    default: exec_refuse_class(c, node);
    }
}

void exec_compile_graph(exec_compiler *c, const zot_object *cfg)
{
    exec_label *end = exec_new_label(c);
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        sty_map_put(&c->nodes, node, exec_new_label(c));
        note_phis(c, node);
    }
    if (pyg_cfg_start(cfg) && pyg_cfg_start(cfg) != pyg_cfg_nodes(cfg))
        exec_emit_jump(c, sty_map_get(&c->nodes, pyg_cfg_start(cfg)));
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        size_t free_slot = c->free_slot;
        exec_place_label(c, sty_map_get(&c->nodes, node));
        exec_compile_code(c, pyg_cfg_node_body(node));
        leave_node(c, node, end);
        c->free_slot = free_slot;
    }
    exec_place_label(c, end);
}
