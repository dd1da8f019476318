/* Two branches that make the same test, with the same targets, are one:
 *
 *     if (!c) goto done;                          test: if (!c) goto done;
 *     body: ...; if (c) goto body;                ...; goto test;
 *
 * So a loop that was tested before it and at its foot becomes a `while`. */
#include <passes/loops.h>
#include <zot/clone.h>

#include "tidy_steps.h"

/* A branch, with the negations taken off its condition. */
typedef struct test {
    zot_object *node, *value;
    zot_object *targets[2]; /* for a value of zero, and for any other */
    bool is_shared;         /* the node does nothing else */
    size_t earlier;         /* the last test before it with a first target in common, from 1 */
} test;

enum { MAX_COMPARED = 8 };

static bool is_zero(const zot_object *instruction)
{
    int64_t value;
    return tidy_small_constant(instruction, &value) && value == 0;
}

static bool widens(const zot_object *conversion)
{
    const zot_object *from = tidy_type_of(suif_unary_operand(conversion));
    return suif_type_is_integral(from) && suif_is_integer_type(tidy_type_of(conversion)) &&
           pyg_data_type_bit_size(tidy_type_of(conversion)) >= pyg_data_type_bit_size(from);
}

static test read_test(zot_object *node)
{
    zot_object *value = suif_branch_cfgn_condition(node);
    bool is_negated = false;
    for (;;) {
        bool is_equal = tidy_is_operand(value, SUIF_EQUAL);
        bool is_not = tidy_is_operand(value, SUIF_LOGICAL_NOT);
        if ((is_equal || tidy_is_operand(value, SUIF_NOT_EQUAL)) &&
            is_zero(suif_binary_right(value))) {
            is_negated ^= is_equal;
            value = suif_binary_left(value);
        } else if (is_not || (tidy_is_operand(value, SUIF_CONVERT) && widens(value))) {
            is_negated ^= is_not;
            value = suif_unary_operand(value);
        } else {
            break;
        }
    }
    test made = {.node = node, .value = value};
    made.targets[is_negated] = suif_branch_cfgn_if_false(node);
    made.targets[!is_negated] = suif_branch_cfgn_if_true(node);
    return made;
}

/* With NaN, the orders of reals have no opposites. */
static bool is_opposite(const zot_object *a, const zot_object *b)
{
    unsigned opposite = tidy_is_operand(a, SUIF_EQUAL)     ? SUIF_NOT_EQUAL
                        : tidy_is_operand(a, SUIF_LESS)    ? SUIF_GREATER_EQUAL
                        : tidy_is_operand(a, SUIF_GREATER) ? SUIF_LESS_EQUAL
                                                           : 0;
    if (!opposite || !tidy_is_operand(b, opposite))
        return false;
    const zot_object *type = tidy_type_of(suif_binary_left(a));
    return (suif_type_is_integral(type) || suif_is_pointer_type(type)) &&
           zot_equal(suif_binary_left(a), suif_binary_left(b)) &&
           zot_equal(suif_binary_right(a), suif_binary_right(b));
}

static bool is_end(const zot_object *node)
{
    return zot_id(node) == SUIF_NO_EXIT_CFGN;
}

/* Paths that end may each have a node of their own. */
static bool same_target(const zot_object *a, const zot_object *b)
{
    return a == b || (is_end(a) && is_end(b) && zot_equal(a, b));
}

static bool agree(const test *a, const test *b)
{
    if (same_target(a->targets[0], b->targets[0]) && same_target(a->targets[1], b->targets[1]))
        return zot_equal(a->value, b->value);
    return same_target(a->targets[0], b->targets[1]) && same_target(a->targets[1], b->targets[0]) &&
           (is_opposite(a->value, b->value) || is_opposite(b->value, a->value));
}

/* Puts a node before the branch that has its body and then jumps. */
static zot_object *take_body(zot_object *branch, zot_object *target, sty_map *heirs)
{
    zot_context *context = zot_context_of(branch);
    zot_object *heir = suif_new_jump_cfgn(context, zot_detach(pyg_cfg_node_body(branch)));
    pyg_cfg_node_set_body(branch, pyg_new_instruction_list(context));
    suif_jump_cfgn_set_successor(heir, target);
    zot_insert_before(branch, heir);
    sty_map_put(heirs, branch, heir);
    return heir;
}

static test *find_equal(test *tests, size_t latest, const test *wanted)
{
    for (unsigned tried = 0; latest && tried < MAX_COMPARED; tried++) {
        if (agree(&tests[latest - 1], wanted))
            return &tests[latest - 1];
        latest = tests[latest - 1].earlier;
    }
    return NULL;
}

/* The target that comes first, by the numbers of the nodes, of those that go on. */
static const zot_object *first_target(const sty_map *numbers, const test *it)
{
    if (is_end(it->targets[0]) != is_end(it->targets[1]))
        return it->targets[is_end(it->targets[0])];
    return it->targets[sty_map_find(numbers, it->targets[1])->number <
                       sty_map_find(numbers, it->targets[0])->number];
}

/* Every old edge into a branch that has an heir is to go to that heir, so the edges from the heirs
 * go to a copy of the branch. */
static void share(test *kept, const test *other, sty_map *heirs)
{
    if (!kept->is_shared) {
        zot_object *old = kept->node, *heir = take_body(old, NULL, heirs);
        kept->node = zot_clone(old, NULL);
        suif_branch_cfgn_set_if_true(kept->node, suif_branch_cfgn_if_true(old));
        suif_branch_cfgn_set_if_false(kept->node, suif_branch_cfgn_if_false(old));
        zot_insert_after(old, kept->node);
        suif_jump_cfgn_set_successor(heir, kept->node);
        kept->is_shared = true;
    }
    take_body(other->node, kept->node, heirs);
}

void tidy_share_tests(zot_object *procedure)
{
    zot_object *cfg = pyg_procedure_body(procedure);
    if (zot_id(cfg) != PYG_CFG)
        return;
    sty_map numbers = {0}, latest = {0}, heirs = {0};
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        size_t number = numbers.count;
        sty_map_enter(&numbers, node, NULL)->number = number;
    }
    STY_VECTOR(test) tests = {0};
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        if (zot_id(node) != SUIF_BRANCH_CFGN || pyg_azot_annotes(node))
            continue;
        test found = read_test(node);
        sty_map_entry *entry = sty_map_enter(&latest, first_target(&numbers, &found), NULL);
        test *equal = find_equal(tests.items, entry->number, &found);
        if (equal) {
            share(equal, &found, &heirs);
        } else {
            found.earlier = entry->number;
            STY_PUSH(&tests, found);
            entry->number = tests.count;
        }
    }
    if (heirs.count > 0)
        zot_redirect(cfg, &heirs);
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg))
        if (sty_map_find(&heirs, node))
            zot_discard(node);
    STY_RELEASE(&tests);
    sty_map_release(&numbers);
    sty_map_release(&latest);
    sty_map_release(&heirs);
}

/* The test that ends the block, if it has no effect and just one of its edges goes to `head`. */
static test test_before(const suif_flow *flow, uint32_t block, const zot_object *head)
{
    zot_object *node = flow->blocks[block].left_node;
    if (!node || zot_id(node) != SUIF_BRANCH_CFGN || pyg_azot_annotes(node) ||
        !tidy_is_pure(suif_branch_cfgn_condition(node)))
        return (test){0};
    test found = read_test(node);
    return (found.targets[0] == head) != (found.targets[1] == head) ? found : (test){0};
}

/* Of the tests that lead back to the loop's head, the one that control comes to first. */
static test first_latch(const suif_flow *flow, const suif_natural_loop *loop, const uint32_t *ranks)
{
    test first = {0};
    uint32_t least = SUIF_NONE;
    for (uint32_t i = 0; i < loop->latches.count; i++) {
        uint32_t latch = loop->latches.items[i];
        test found = test_before(flow, latch, flow->blocks[loop->header].node);
        if (found.node && ranks[latch] < least) {
            first = found;
            least = ranks[latch];
        }
    }
    return first;
}

/* Finds the branches that enter the loop on its own test's outcome, but otherwise go elsewhere. */
static bool restore_test(const suif_flow *flow, const suif_natural_loop *loop, test inner)
{
    const suif_block *head = &flow->blocks[loop->header];
    unsigned side = inner.targets[1] == head->node, twins = 0;
    bool has_outer_loop = false;
    zot_objects others = {0};
    for (uint32_t i = 0; i < head->predecessors.count; i++) {
        uint32_t block = head->predecessors.items[i];
        test found = test_before(flow, block, head->node);
        if (!found.node || found.targets[side] != head->node ||
            !zot_equal(found.value, inner.value))
            continue;
        if (same_target(found.targets[!side], inner.targets[!side])) {
            twins++;
            continue;
        }
        has_outer_loop |=
            suif_dominates(flow, loop->header, block) ||
            (loop->parent != SUIF_NONE && suif_loops_of(flow)->loops[loop->parent].header == block);
        STY_PUSH(&others, found.node);
    }
    bool is_due = others.count > 0 && (has_outer_loop || twins > 1);
    if (is_due) {
        zot_context *context = zot_context_of(inner.node);
        zot_object *again =
            suif_new_branch_cfgn(context, pyg_new_instruction_list(context),
                                 zot_clone(suif_branch_cfgn_condition(inner.node), NULL));
        suif_branch_cfgn_set_if_false(again, suif_branch_cfgn_if_false(inner.node));
        suif_branch_cfgn_set_if_true(again, suif_branch_cfgn_if_true(inner.node));
        zot_insert_before(head->node, again);
        for (size_t i = 0; i < others.count; i++)
            if (suif_branch_cfgn_if_true(others.items[i]) == head->node)
                suif_branch_cfgn_set_if_true(others.items[i], again);
            else
                suif_branch_cfgn_set_if_false(others.items[i], again);
    }
    STY_RELEASE(&others);
    return is_due;
}

bool tidy_restore_tests(suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    const suif_loop_forest *forest = suif_loops_of(flow);
    uint32_t *ranks = sty_alloc_zeroed(flow->block_count, sizeof *ranks);
    for (uint32_t i = 0; i < flow->order.count; i++)
        ranks[flow->order.items[i]] = i;
    bool has_changed = false;
    for (uint32_t i = 0; i < forest->loop_count; i++) {
        test inner = first_latch(flow, &forest->loops[i], ranks);
        has_changed |= inner.node && restore_test(flow, &forest->loops[i], inner);
    }
    sty_free(ranks);
    return has_changed;
}
