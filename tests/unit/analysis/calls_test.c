/* The call graph, and the cache that holds it. */
#include "inspect.h"

#include <passes/call_graph.h>
#include <sty/bitset.h>
#include <sty/ion.h>

static const char *expected;

static const char *name_of(const suif_call_node *node)
{
    return node->symbol ? pyg_sto_name(node->symbol) : "?";
}

/* Each node that is no leaf, starred if it is recursive, with its callees. */
static bool compare_edges(suif_run *run, zot_object *file_set)
{
    (void)file_set;
    const suif_call_graph *graph = suif_call_graph_of(run);
    sty_ion found = {0};
    for (const suif_call_node *node = graph->nodes; node < graph->nodes + graph->node_count;
         node++) {
        if (node->is_leaf)
            continue;
        sty_print(&found, "%s%s:", name_of(node), node->is_recursive ? "*" : "");
        for (uint32_t i = 0; i < node->callees.count; i++)
            sty_print(&found, " %s", name_of(&graph->nodes[node->callees.items[i]]));
        sty_print(&found, ";");
    }
    assert_string_equal(sty_ion_text(&found), expected);
    sty_ion_release(&found);
    return true;
}

static void assert_edges(const char *text, const char *edges)
{
    expected = edges;
    inspect("t.i", text, NULL, compare_edges);
}

TEST(a_pointer_reaches_what_is_taken_and_fits)
{
    assert_edges("static void a(int n) {} static void b(long n) {} static void c(int n) {}"
                 "static void d(char *p) {} static void (*t[])(int) = {&a, (void (*)(int))d};"
                 "int main(void) { void (*unused)(long) = b; t[0](1); }",
                 "?: a b d main;main: a d;");
    assert_edges("static void a(void) {} int main(void) { (*a)(); return sizeof main(); }",
                 "?: main;main: a;");
    assert_edges("void apply(void (*p)(void)) { p(); }", "?*: apply;apply*: ?;");
}

TEST(missing_code_may_call_back)
{
    assert_edges("void other(void); static void hidden(void) {} void f(void) { other(); }",
                 "?*: f;f*: other;other*: ?;");
    assert_edges(
        "# 1 \"/usr/include/s.h\" 1 3\nvoid sort(int (*)(void *)); void say(void);\n# 2 \"t.c\" 2\n"
        "static int order(void *p) { say(); return 0; } int main(void) { sort(order); }",
        "?: order main;order: say;main: sort;sort: order;");
}

TEST(attributes_make_calls)
{
    assert_edges(
        "static void drop(int *p) {} static __attribute__((constructor)) void early(void) {}"
        "static void real(void) {} static void second(void) __attribute__((alias(\"real\")));"
        "int main(void) { int x __attribute__((__cleanup__(drop))); void inner(void) { second(); } "
        "inner(); }",
        "?: early main;second: real;main: drop inner;inner: second;");
}

static void reach(const suif_call_graph *graph, uint32_t node, sty_bitset *seen)
{
    suif_numbers callees = graph->nodes[node].callees;
    for (uint32_t i = 0; i < callees.count; i++)
        if (sty_bitset_add(seen, callees.items[i]))
            reach(graph, callees.items[i], seen);
}

enum { NODES = 40 };

static bool check_components(suif_run *run, zot_object *file_set)
{
    const suif_call_graph *graph = suif_call_graph_of(run);
    assert_int_equal(graph->node_count, NODES);
    assert_string_equal(
        name_of(&graph->nodes[suif_call_node_of(graph, procedure_named(file_set, "f7"))]), "f7");
    sty_bitset reached[NODES] = {0};
    for (uint32_t a = 0; a < NODES; a++)
        reach(graph, a, &reached[a]);
    for (uint32_t i = 0; i < NODES; i++) {
        uint32_t a = graph->bottom_up.items[i];
        assert_int_equal(graph->nodes[a].is_recursive, sty_bitset_has(&reached[a], a));
        for (uint32_t k = 0; k < graph->nodes[a].callers.count; k++)
            assert_true(sty_bitset_has(&reached[graph->nodes[a].callers.items[k]], a));
        for (uint32_t k = i + 1; k < NODES; k++) {
            uint32_t b = graph->bottom_up.items[k];
            assert_int_equal(graph->nodes[a].component == graph->nodes[b].component,
                             sty_bitset_has(&reached[a], b));
            assert_true(!sty_bitset_has(&reached[a], b) || sty_bitset_has(&reached[b], a));
        }
    }
    for (uint32_t a = 0; a < NODES; a++)
        sty_bitset_release(&reached[a]);
    return true;
}

TEST(components_come_callees_first)
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < 30; round++) {
        sty_ion text = {0};
        for (unsigned i = 1; i < NODES; i++)
            sty_print(&text, "void f%u(void);", i);
        for (unsigned i = 1; i < NODES; i++) {
            sty_print(&text, "void f%u(void) {", i);
            for (uint64_t count = random_below(&seed, 4); count > 0; count--)
                sty_print(&text, "f%u();", 1 + (unsigned)random_below(&seed, NODES - 1));
            sty_print(&text, "}");
        }
        inspect("t.i", sty_ion_text(&text), NULL, check_components);
        sty_ion_release(&text);
    }
}

static unsigned computations;

static const void *count_computation(suif_run *run, zot_object *subject, sty_pool *pool)
{
    (void)run, (void)pool;
    computations++;
    return subject;
}

static bool edit_and_ask(suif_run *run, zot_object *file_set)
{
    zot_object *f = procedure_named(file_set, "f");
    assert_ptr_equal(suif_analyze(run, count_computation, f), f);
    assert_int_equal(suif_call_graph_of(run)->site_count, 1);
    suif_analyze(run, count_computation, f);
    assert_int_equal(computations, 1);
    zot_discard(pyg_statement_list_statements(pyg_procedure_body(f)));
    suif_analyze(run, count_computation, f);
    pyg_sto_set_name(pyg_definition_symbol(f), "g");
    suif_analyze(run, count_computation, f);
    assert_int_equal(computations, 3);
    assert_int_equal(suif_call_graph_of(run)->site_count, 0);
    return true;
}

TEST(a_result_is_kept_until_an_edit)
{
    inspect("t.i", "void f(void) { f(); }", NULL, edit_and_ask);
}

static void assert_fortran_edges(const char *text, const char *edges)
{
    expected = edges;
    inspect("t.f90", text, NULL, compare_edges);
}

TEST(a_dummy_procedure_reaches_what_is_passed)
{
    assert_fortran_edges("program p\nexternal a\ncall apply(a)\ncall b\nend\n"
                         "subroutine apply(f)\ncall f\nend\n"
                         "subroutine a\nend\nsubroutine b\nend\n",
                         "?: p apply a b;p: apply b;apply: a;");
}

TEST(an_entry_leads_to_its_procedure)
{
    assert_fortran_edges("program p\ncall side\nend\n"
                         "subroutine front\nentry side\ncall leaf\nend\nsubroutine leaf\nend\n",
                         "?: p side front leaf;p: side;side: front;front: leaf;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_pointer_reaches_what_is_taken_and_fits),
        test_in_folder(missing_code_may_call_back),
        test_in_folder(attributes_make_calls),
        test_in_folder(a_dummy_procedure_reaches_what_is_passed),
        test_in_folder(an_entry_leads_to_its_procedure),
        test_in_folder(components_come_callees_first),
        test_in_folder(a_result_is_kept_until_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
