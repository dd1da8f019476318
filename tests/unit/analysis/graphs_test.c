/* The analyses of a flow against searches of its paths, on seeded random procedures. */
#include "inspect.h"

#include <passes/chains.h>
#include <passes/dataflow.h>
#include <passes/loops.h>
#include <sty/ion.h>
#include <zot/walk.h>

enum { PROCEDURES = 300, LABELS = 4, VARIABLES = 6 };

static void put_statements(sty_ion *out, uint64_t *seed, unsigned depth, unsigned *labels);

static void put_statement(sty_ion *out, uint64_t *seed, unsigned depth, unsigned *labels)
{
    static const char *const around[][2] = {{"if (c) {", "}"},
                                            {"if (c) v0 = 1; else {", "}"},
                                            {"while (c) {", "}"},
                                            {"do {", "} while (c);"},
                                            {"{ int v1; if (c) v1 = 1; else v1 = 2;", "}"},
                                            {"{ int v2 = 0;", "}"}};
    unsigned a = random_below(seed, VARIABLES), b = random_below(seed, VARIABLES);
    unsigned kind = random_below(seed, depth > 0 ? 14 : 8);
    if (kind >= 8) {
        sty_print(out, "%s", around[kind - 8][0]);
        put_statements(out, seed, depth - 1, labels);
        sty_print(out, "%s", around[kind - 8][1]);
    } else if (kind == 0 && *labels < LABELS) {
        sty_print(out, "l%u:;", (*labels)++);
    } else if (kind == 1) {
        sty_print(out, "%s goto l%u;", a ? "if (c)" : "", b % LABELS);
    } else {
        sty_print(out, kind == 2 ? "c && (v%u = v%u);" : "v%u = v%u;", a, b);
    }
}

static void put_statements(sty_ion *out, uint64_t *seed, unsigned depth, unsigned *labels)
{
    for (uint64_t count = 1 + random_below(seed, 3 + depth); count > 0; count--)
        put_statement(out, seed, depth, labels);
}

static void (*check)(const suif_flow *flow);

static bool check_each(suif_run *run, zot_object *file_set)
{
    ZOT_EACH (procedure, file_set, &pyg_procedure_class)
        check(suif_flow_of(run, procedure));
    return true;
}

static void check_random(void (*checker)(const suif_flow *flow))
{
    uint64_t seed = 5;
    sty_ion text = {0};
    sty_print(&text, "int v5;\n");
    for (unsigned i = 0; i < PROCEDURES; i++) {
        unsigned labels = 0;
        sty_print(&text, "int f%u(int c) { int v0, v1, v2, v3, v4;", i);
        put_statements(&text, &seed, 1 + i % 3, &labels);
        while (labels < LABELS)
            sty_print(&text, "l%u:;", labels++);
        sty_print(&text, "return v0; }\n");
    }
    check = checker;
    inspect("t.i", sty_ion_text(&text), NULL, check_each);
    sty_ion_release(&text);
}

static void spread(const suif_flow *flow, uint32_t block, uint32_t wall, bool is_backward,
                   sty_bitset *seen)
{
    if (block == wall || !sty_bitset_add(seen, block))
        return;
    suif_numbers next =
        is_backward ? flow->blocks[block].predecessors : flow->blocks[block].successors;
    for (uint32_t i = 0; i < next.count; i++)
        spread(flow, next.items[i], wall, is_backward, seen);
}

static bool is_reached(const suif_flow *flow, uint32_t block)
{
    return block == 0 || suif_dominator(flow, block) != SUIF_NONE;
}

static void add_own_block(void *data, uint32_t block, sty_bitset *set)
{
    (void)data;
    sty_bitset_add(set, block);
}

static void check_dominators(const suif_flow *flow)
{
    sty_pool pool = {0};
    suif_set_problem problem = {
        .needs_all_paths = true, .size = flow->block_count, .transfer = add_own_block};
    suif_sets solved = suif_solve_sets(flow, &problem, &pool);
    sty_bitset all = {0}, without = {0};
    spread(flow, 0, SUIF_NONE, false, &all);
    assert_int_equal(sty_bitset_count(&all), flow->order.count);
    for (uint32_t a = 0; a < flow->block_count; a++) {
        assert_int_equal(is_reached(flow, a), sty_bitset_has(&all, a));
        sty_bitset_clear(&without);
        spread(flow, 0, a, false, &without);
        for (uint32_t i = 0; i < flow->order.count; i++) {
            uint32_t b = flow->order.items[i];
            assert_int_equal(suif_dominates(flow, a, b), !sty_bitset_has(&without, b));
            assert_int_equal(suif_dominates(flow, a, b), sty_bitset_has(&solved.after[b], a));
            if (a != b && b != 0)
                assert_int_equal(suif_dominates(flow, a, b),
                                 suif_dominates(flow, a, suif_dominator(flow, b)));
        }
        for (uint32_t i = 0; i < suif_dominated(flow, a).count; i++)
            assert_int_equal(suif_dominator(flow, suif_dominated(flow, a).items[i]), a);
    }
    sty_bitset_release(&all);
    sty_bitset_release(&without);
    sty_pool_release(&pool);
}

TEST(dominators_are_on_every_path)
{
    check_random(check_dominators);
}

/* A search for the reads that one value of a variable gets to. */
typedef struct pursuit {
    const suif_flow *flow;
    uint32_t variable;
    sty_bitset entered, reads;
} pursuit;

static void pursue(pursuit *p, uint32_t block, uint32_t from)
{
    suif_range range = suif_accesses_in(p->flow, block);
    for (uint32_t i = from > range.first ? from : range.first; i < range.end; i++) {
        const suif_access *access = &p->flow->accesses[i];
        if (access->variable == p->variable && access->kind == SUIF_WRITE)
            return;
        if (access->variable == p->variable && access->kind == SUIF_READ)
            sty_bitset_add(&p->reads, i);
    }
    suif_numbers next = p->flow->blocks[block].successors;
    for (uint32_t i = 0; i < next.count; i++)
        if (sty_bitset_add(&p->entered, next.items[i]))
            pursue(p, next.items[i], 0);
}

static void end_pursuit(pursuit *p)
{
    sty_bitset_release(&p->entered);
    sty_bitset_release(&p->reads);
}

static bool sees(const suif_flow *flow, uint32_t read, uint32_t write)
{
    suif_number_vector writes = {0};
    bool is_seen = suif_list_writes(flow, read, &writes) && write == SUIF_NONE;
    for (size_t i = 0; i < writes.count; i++)
        is_seen |= writes.items[i] == write;
    STY_RELEASE(&writes);
    return is_seen;
}

static void check_definition(const suif_flow *flow, uint32_t variable, uint32_t definition)
{
    const suif_reaching *reaching = suif_reaching_of(flow);
    uint32_t write = reaching->accesses[definition];
    uint32_t block = write == SUIF_NONE ? 0 : flow->steps[flow->accesses[write].step].block;
    pursuit p = {.flow = flow, .variable = variable};
    if (is_reached(flow, block))
        pursue(&p, block, write + 1);
    for (uint32_t b = 1; b < flow->block_count; b++)
        assert_int_equal(sty_bitset_has(&reaching->sets.before[b], definition),
                         sty_bitset_has(&p.entered, b));
    for (uint32_t i = 0; i < flow->access_count; i++)
        if (flow->accesses[i].kind == SUIF_READ && flow->accesses[i].variable == variable)
            assert_int_equal(sees(flow, i, write), sty_bitset_has(&p.reads, i));
    if (write != SUIF_NONE) {
        suif_number_vector reads = {0};
        suif_list_reads(flow, write, &reads);
        assert_int_equal(reads.count, sty_bitset_count(&p.reads));
        for (size_t i = 0; i < reads.count; i++)
            assert_true(sty_bitset_has(&p.reads, reads.items[i]));
        STY_RELEASE(&reads);
    }
    end_pursuit(&p);
}

static void check_chains(const suif_flow *flow)
{
    const uint32_t *first = suif_reaching_of(flow)->first;
    for (uint32_t variable = 0; variable < flow->variable_count; variable++)
        for (uint32_t definition = first[variable]; definition < first[variable + 1]; definition++)
            check_definition(flow, variable, definition);
    for (uint32_t block = 0; block < flow->block_count; block++) {
        suif_numbers merges = suif_merges_at(flow, block);
        for (uint32_t i = 0; i < merges.count; i++) {
            const suif_version *merge = &suif_chains_of(flow)->versions[merges.items[i]];
            assert_int_equal(merge->block, block);
            assert_int_equal(merge->inputs.count, flow->blocks[block].predecessors.count);
            assert_true(merge->inputs.count > 1 && merge->reads.count + merge->users.count > 0);
        }
    }
}

TEST(a_read_sees_the_writes_that_have_a_path_to_it)
{
    check_random(check_chains);
}

static void check_liveness(const suif_flow *flow)
{
    const suif_sets *live = suif_liveness_of(flow);
    for (uint32_t i = 0; i < flow->order.count; i++) {
        for (uint32_t variable = 0; variable < flow->variable_count; variable++) {
            uint32_t block = flow->order.items[i];
            pursuit p = {.flow = flow, .variable = variable};
            pursue(&p, block, 0);
            bool outlasts =
                variable == SUIF_MEMORY && (block == 1 || sty_bitset_has(&p.entered, 1));
            assert_int_equal(sty_bitset_has(&live->before[block], variable),
                             sty_bitset_count(&p.reads) > 0 || outlasts);
            end_pursuit(&p);
        }
    }
}

TEST(a_live_variable_has_a_path_to_a_read)
{
    check_random(check_liveness);
}

static void check_loop(const suif_flow *flow, uint32_t number)
{
    const suif_loop_forest *forest = suif_loops_of(flow);
    const suif_natural_loop *loop = &forest->loops[number];
    sty_bitset body = {0};
    for (uint32_t i = 0; i < loop->latches.count; i++)
        spread(flow, loop->latches.items[i], loop->header, true, &body);
    sty_bitset_add(&body, loop->header);
    size_t size = 0, exit_count = 0, depth = 0;
    for (uint32_t block = 0; block < flow->block_count; block++) {
        bool is_inside = sty_bitset_has(&body, block) && is_reached(flow, block);
        assert_int_equal(suif_is_in_loop(forest, number, block), is_inside);
        size += is_inside;
        for (uint32_t i = 0; is_inside && i < flow->blocks[block].successors.count; i++)
            exit_count += !sty_bitset_has(&body, flow->blocks[block].successors.items[i]);
    }
    assert_int_equal(loop->blocks.count, size);
    assert_int_equal(loop->blocks.items[0], loop->header);
    for (uint32_t i = 0; i < size; i++)
        assert_true(sty_bitset_remove(&body, loop->blocks.items[i]));
    for (uint32_t other = 0; other < forest->loop_count; other++)
        depth += suif_is_in_loop(forest, other, loop->header);
    assert_int_equal(loop->depth, depth);
    suif_edges exits = {0};
    suif_collect_exits(flow, number, &exits);
    assert_int_equal(exits.count, exit_count);
    STY_RELEASE(&exits);
    sty_bitset_release(&body);
}

/* Whether a cycle is left without the edges that go back to a dominator. */
static bool has_cycle(const suif_flow *flow, uint32_t block, sty_bitset *entered, sty_bitset *left)
{
    if (!sty_bitset_add(entered, block))
        return !sty_bitset_has(left, block);
    suif_numbers next = flow->blocks[block].successors;
    for (uint32_t i = 0; i < next.count; i++)
        if (!suif_dominates(flow, next.items[i], block) &&
            has_cycle(flow, next.items[i], entered, left))
            return true;
    sty_bitset_add(left, block);
    return false;
}

static unsigned irreducible_count;

static void check_loops(const suif_flow *flow)
{
    const suif_loop_forest *forest = suif_loops_of(flow);
    size_t back_edges = 0;
    for (uint32_t i = 0; i < flow->order.count; i++) {
        suif_numbers next = flow->blocks[flow->order.items[i]].successors;
        for (uint32_t k = 0; k < next.count; k++)
            back_edges += suif_dominates(flow, next.items[k], flow->order.items[i]);
    }
    for (uint32_t loop = 0; loop < forest->loop_count; loop++) {
        check_loop(flow, loop);
        back_edges -= forest->loops[loop].latches.count;
    }
    assert_int_equal(back_edges, 0);
    sty_bitset entered = {0}, left = {0};
    assert_int_equal(forest->is_irreducible, has_cycle(flow, 0, &entered, &left));
    irreducible_count += forest->is_irreducible;
    sty_bitset_release(&entered);
    sty_bitset_release(&left);
}

TEST(loops_are_what_leads_back_to_a_dominator)
{
    check_random(check_loops);
    assert_in_range(irreducible_count, 1, PROCEDURES - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(dominators_are_on_every_path),
        test_in_folder(a_read_sees_the_writes_that_have_a_path_to_it),
        test_in_folder(a_live_variable_has_a_path_to_a_read),
        test_in_folder(loops_are_what_leads_back_to_a_dominator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
