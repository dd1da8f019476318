/* Seeded random loop nests, whose dependences are also found by running them. None may be missed,
 * and where all is affine and constant, the graph must say nothing more. */
#include "inspect.h"

#include <isl/ctx.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/val.h>
#include <passes/dependence.h>
#include <stdlib.h>

enum { DEPTH = 3, MOST_NODES = 16, NESTS = 50, CENTRE = (64 * 128 + 64) * 4 };

static const char prelude[] = "union { int m[128][128]; int flat[16384];\n"
                              "  struct { int x; short y; char z[6]; } s[5461]; } u;\n"
                              "int table[128];\n"
                              "int f(int n) { int t = 0;\n";

typedef struct affine {
    int of[DEPTH], of_n, constant;
} affine;

typedef enum node_kind { LOOP, CONDITION, ACCESS } node_kind;
typedef enum test_kind { AT_LEAST, EQUAL, UNEQUAL, EVEN } test_kind;
/* From PRODUCT on, they are not affine. */
typedef enum shape {
    MATRIX,
    FLAT,
    FIELD,
    SHORT_FIELD,
    WHOLE,
    SHORTS,
    BYTES,
    QUOTIENT,
    REMAINDER,
    PRODUCT,
    TRIANGLE,
    INDIRECT,
    WRAPPED,
    SHAPES
} shape;

typedef struct node {
    node_kind kind;
    int depth, end; /* the loops around it; and the node after all that it holds */
    affine a, b;    /* limits, a condition, or subscripts */
    int step;
    test_kind test;
    shape shape;
    bool is_write;
    const suif_part *part;
} node;

typedef struct event {
    int node, first, last; /* bytes */
    int counters[DEPTH];
} event;

typedef struct finding {
    long pairs;
    suif_separation vector[DEPTH];
} finding;

static struct {
    uint64_t seed;
    bool is_exact;
    shape usual;
    node nodes[MOST_NODES];
    int count, n, indices[DEPTH], counters[DEPTH];
    sty_ion text;
    STY_VECTOR(event) events;
    finding found[MOST_NODES][MOST_NODES][DEPTH + 1];
    long edges, relations;
} nest;

static int between(int least, int most)
{
    return least + (int)random_below(&nest.seed, (uint64_t)(most - least) + 1);
}

static affine random_affine(int depth)
{
    static const int coefficients[] = {0, 0, 0, 1, 1, 1, -1, 2, -2};
    affine it = {.constant = between(-2, 2), .of_n = !nest.is_exact && between(0, 4) == 0};
    for (int i = 0; i < depth; i++)
        it.of[i] = coefficients[between(0, STY_COUNT(coefficients) - 1)];
    return it;
}

/* Every index stays within 0 to 5, so that every subscript is within its array. */
static affine random_limit(int depth, int constant)
{
    affine it = {0};
    if (depth > 0 && between(0, 2) == 0)
        it.of[between(0, depth - 1)] = 1;
    else if (constant > 2 && !nest.is_exact && between(0, 1))
        it = (affine){.of_n = 1, .constant = -1};
    else
        it.constant = constant;
    return it;
}

static void make_node(node_kind kind, int depth)
{
    static const int steps[] = {1, 1, 1, 1, -1, -1, 2, 3, -2};
    node *it = &nest.nodes[nest.count++];
    *it = (node){.kind = kind, .depth = depth, .a = random_affine(depth)};
    it->b = random_affine(depth);
    it->test = (test_kind)between(AT_LEAST, EVEN);
    it->is_write = between(0, 1);
    it->shape = between(0, 2) ? nest.usual : (shape)between(0, nest.is_exact ? REMAINDER : WRAPPED);
    if (kind == LOOP) {
        it->a = random_limit(depth, between(0, 1));
        it->b = random_limit(depth, between(3, 5));
        it->step = steps[between(0, STY_COUNT(steps) - 1)];
        depth++;
    }
    for (int n = kind == ACCESS ? 0 : between(1, 2); n > 0 && nest.count < MOST_NODES; n--) {
        int choice = between(0, 5);
        make_node(choice < 3 && depth < DEPTH ? LOOP : choice == 3 ? CONDITION : ACCESS, depth);
    }
    it->end = nest.count;
}

/* Prints a pattern, with the node's two expressions for A and B, and its index for I. */
static void print_pattern(const node *it, const char *pattern)
{
    for (; *pattern; pattern++) {
        const affine *sum = *pattern == 'A' ? &it->a : &it->b;
        if (*pattern == 'I') {
            sty_print(&nest.text, "i%d", it->depth);
        } else if (*pattern == 'A' || *pattern == 'B') {
            sty_print(&nest.text, "(%d%s", sum->constant, sum->of_n ? " + n" : "");
            for (int i = 0; i < DEPTH; i++)
                if (sum->of[i])
                    sty_print(&nest.text, " + %d * i%d", sum->of[i], i);
            sty_put_char(&nest.text, ')');
        } else {
            sty_put_char(&nest.text, *pattern);
        }
    }
}

static void print_node(const node *it)
{
    static const char *const tests[] = {"A >= 0", "A == 0", "A != 0", "A % 2 == 0"};
    static const char *const shapes[SHAPES] = {"u.m[64 + A][64 + B]",
                                               "u.flat[8256 + A]",
                                               "u.s[2752 + A].x",
                                               "u.s[2752 + A].y",
                                               "*(long long *)&u.flat[8256 + A]",
                                               "((short *)&u)[16512 + A]",
                                               "((char *)&u)[33024 + A]",
                                               "u.flat[8256 + A / 2]",
                                               "u.flat[8256 + A % 3]",
                                               "u.flat[8256 + A * n + B]",
                                               "u.flat[8256 + A * (A + 1) / 2 + B]",
                                               "u.flat[8256 + table[64 + A] + B]",
                                               "u.flat[8256 + (unsigned char)(A * 64)]"};
    if (it->kind == ACCESS) {
        sty_put(&nest.text, it->is_write ? "" : "t ^= ");
        print_pattern(it, shapes[it->shape]);
        sty_put(&nest.text, it->is_write ? " = 1;\n" : ";\n");
        return;
    }
    if (it->kind == LOOP) {
        print_pattern(it, it->step > 0 ? "for (int I = A; I <= B; I += "
                                       : "for (int I = B; I >= A; I -= ");
        sty_put_number(&nest.text, abs(it->step));
    } else {
        sty_put(&nest.text, "if (");
        print_pattern(it, tests[it->test]);
    }
    sty_put(&nest.text, ") {\n");
    for (const node *in = it + 1; in < nest.nodes + it->end; in = nest.nodes + in->end)
        print_node(in);
    sty_put(&nest.text, "}\n");
}

static int value_of(const affine *it)
{
    int sum = it->constant + it->of_n * nest.n;
    for (int i = 0; i < DEPTH; i++)
        sum += it->of[i] * nest.indices[i];
    return sum;
}

static void touch(const node *it, int a, int b)
{
    const int places[SHAPES][2] = {{512 * a + 4 * b, 4},
                                   {4 * a, 4},
                                   {12 * a, 4},
                                   {12 * a + 4, 2},
                                   {4 * a, 8},
                                   {2 * a, 2},
                                   {a, 1},
                                   {4 * (a / 2), 4},
                                   {4 * (a % 3), 4},
                                   {4 * (a * nest.n + b), 4},
                                   {4 * (a * (a + 1) / 2 + b), 4},
                                   {4 * (a * a % 5 + b), 4},
                                   {4 * (unsigned char)(a * 64), 4}};
    event e = {.node = (int)(it - nest.nodes), .first = CENTRE + places[it->shape][0]};
    e.last = e.first + places[it->shape][1] - 1;
    memcpy(e.counters, nest.counters, sizeof e.counters);
    STY_PUSH(&nest.events, e);
}

static void run_node(const node *it);

static void run_body(const node *it)
{
    for (const node *in = it + 1; in < nest.nodes + it->end; in = nest.nodes + in->end)
        run_node(in);
}

static void run_node(const node *it)
{
    int a = value_of(&it->a), b = value_of(&it->b);
    const bool truths[] = {a >= 0, a == 0, a != 0, a % 2 == 0};
    if (it->kind == ACCESS)
        touch(it, a, b);
    else if (it->kind == CONDITION && truths[it->test])
        run_body(it);
    if (it->kind != LOOP)
        return;
    for (int i = it->step > 0 ? a : b, trip = 0; a <= i && i <= b; i += it->step, trip++) {
        nest.indices[it->depth] = i;
        nest.counters[it->depth] = abs(it->step) == 1 ? i * it->step : trip;
        run_body(it);
    }
}

static int common_loops(int a, int b)
{
    int count = 0;
    for (int i = 0; i <= a && i <= b; i++)
        count += nest.nodes[i].kind == LOOP && a < nest.nodes[i].end && b < nest.nodes[i].end;
    return count;
}

static void record(const event *source, const event *sink)
{
    int length = common_loops(source->node, sink->node), level = 0;
    while (level < length && source->counters[level] == sink->counters[level])
        level++;
    finding *it = &nest.found[source->node][sink->node][level == length ? 0 : level + 1];
    for (int i = 0; i < length; i++) {
        int distance = sink->counters[i] - source->counters[i];
        suif_separation *at = &it->vector[i];
        at->directions |= distance > 0 ? SUIF_EARLIER : distance ? SUIF_LATER : SUIF_SAME;
        at->has_distance = !it->pairs || (at->has_distance && at->distance == distance);
        at->distance = distance;
    }
    it->pairs++;
}

static void enumerate(void)
{
    memset(nest.found, 0, sizeof nest.found);
    for (nest.n = nest.is_exact ? 6 : 1; nest.n <= 6; nest.n++) {
        nest.events.count = 0;
        run_node(nest.nodes);
        for (size_t i = 0; i < nest.events.count; i++)
            for (size_t j = i + 1; j < nest.events.count; j++) {
                const event *a = &nest.events.items[i], *b = &nest.events.items[j];
                if (a->first <= b->last && b->first <= a->last &&
                    (nest.nodes[a->node].is_write || nest.nodes[b->node].is_write))
                    record(a, b);
            }
    }
}

#define expect(truth, a, b, level)                                                         \
    if (!(truth))                                                                          \
    fail_msg("%s\nfrom node %d to %d at level %d: not %s", sty_ion_text(&nest.text), a, b, \
             (int)(level), #truth)

static long count_pairs(const suif_dependence_graph *graph, const suif_dependence *edge)
{
    sty_ion text = {0};
    long count = -1;
    if (suif_print_relation(graph, edge, &text)) {
        isl_ctx *context = isl_ctx_alloc();
        isl_set *pairs = isl_map_wrap(isl_map_read_from_str(context, sty_ion_text(&text)));
        isl_val *value = isl_set_count_val(pairs);
        count = isl_val_get_num_si(value);
        isl_val_free(value);
        isl_set_free(pairs);
        isl_ctx_free(context);
        nest.relations++;
    }
    sty_ion_release(&text);
    return count;
}

static void check_edge(const suif_dependence_graph *graph, int a, int b, uint32_t level)
{
    const finding *found = &nest.found[a][b][level];
    const suif_dependence *edge = NULL;
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (graph->edges[i].source == nest.nodes[a].part &&
            graph->edges[i].sink == nest.nodes[b].part && graph->edges[i].level == level)
            edge = &graph->edges[i];
    expect(edge || !found->pairs, a, b, level);
    expect(!nest.is_exact || !edge || found->pairs, a, b, level);
    if (!edge || !found->pairs)
        return;
    assert_int_equal(edge->kind, !nest.nodes[a].is_write  ? SUIF_ANTI
                                 : nest.nodes[b].is_write ? SUIF_OUTPUT
                                                          : SUIF_FLOW);
    assert_int_equal(edge->vector_length, common_loops(a, b));
    for (uint32_t i = 0; i < edge->vector_length; i++) {
        suif_separation said = edge->vector[i], seen = found->vector[i];
        expect((seen.directions & ~said.directions) == 0, a, b, level);
        expect(!said.has_distance || (seen.has_distance && seen.distance == said.distance), a, b,
               level);
        expect(!nest.is_exact || said.directions == seen.directions, a, b, level);
        expect(!nest.is_exact || said.has_distance == seen.has_distance, a, b, level);
    }
    expect(!nest.is_exact || edge->certainty == SUIF_DEPENDENT, a, b, level);
    if (nest.is_exact && nest.edges % 8 == 0)
        expect(count_pairs(graph, edge) == found->pairs, a, b, level);
    nest.edges++;
}

static void check_pair(const suif_dependence_graph *graph, int a, int b)
{
    const suif_part *x = nest.nodes[a].part, *y = nest.nodes[b].part;
    for (uint32_t level = 0; level <= DEPTH; level++)
        check_edge(graph, a, b, level);
    for (const suif_part *loop = x->loop; loop; loop = loop->loop) {
        uint32_t level = loop->as_loop.depth;
        bool is_seen = nest.found[a][b][level].pairs || nest.found[b][a][level].pairs;
        if (suif_part_holds(loop, y) && (is_seen || nest.is_exact))
            expect((suif_loop_carries(loop, x, y) != SUIF_INDEPENDENT) == is_seen, a, b, level);
    }
}

static bool check_nest(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    const suif_model *model = suif_model_of(study, procedure_named(file_set, "f"));
    const suif_part *outermost = NULL;
    node *next = nest.nodes;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind == SUIF_PART_LOOP && !outermost)
            outermost = part;
        if (part->kind != SUIF_PART_REFERENCE || part->reference.access != SUIF_NONE ||
            (part->reference.variable && *pyg_sto_name(part->reference.variable) != 'u'))
            continue;
        while (next->kind != ACCESS)
            next++;
        (next++)->part = part;
    }
    const suif_dependence_graph *graph = suif_dependences_of(outermost);
    assert_true(graph->is_complete);
    for (int a = 0; a < nest.count; a++)
        for (int b = 0; b < nest.count; b++)
            if (nest.nodes[a].kind == ACCESS && nest.nodes[b].kind == ACCESS &&
                (nest.nodes[a].is_write || nest.nodes[b].is_write))
                check_pair(graph, a, b);
    suif_study_free(study);
    return true;
}

static void check_nests(bool is_exact)
{
    nest.edges = nest.relations = 0;
    for (uint64_t seed = 1; seed <= NESTS; seed++) {
        nest.seed = 2 * seed + is_exact;
        nest.is_exact = is_exact;
        nest.usual = between(0, 1) ? MATRIX : (shape)between(0, is_exact ? REMAINDER : WRAPPED);
        nest.count = 0;
        make_node(LOOP, 0);
        nest.text.size = 0;
        sty_put(&nest.text, prelude);
        print_node(nest.nodes);
        sty_put(&nest.text, "return t; }\n");
        enumerate();
        inspect("nest.i", sty_ion_text(&nest.text), NULL, check_nest);
        sty_ion_release(&nest.text);
        STY_RELEASE(&nest.events);
    }
    assert_true(nest.edges > NESTS);
}

TEST(affine_nests_are_exact)
{
    check_nests(true);
    assert_true(nest.relations > NESTS / 8);
}

TEST(nothing_is_missed)
{
    check_nests(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(affine_nests_are_exact),
                                       test_in_folder(nothing_is_missed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
