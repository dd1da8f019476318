/* What the random nests do not reach: symbolic subscripts, pointers, scalars, calls, components and
 * budgets. Each case is the body of `f`, and is asked about its first loop. */
#include "inspect.h"

#include <passes/dependence.h>

static const char prelude[] =
    "double a[9999], b[9999], c[9999], m[99][99]; int ix[9999]; volatile int port;\n"
    "int putchar(int); void unknown(void);\n"
    "void f(int n, int k, double *p, double *q, double *restrict r, double **rows,\n"
    "       double (*v)[n]) { int i, j, l, turn; double t = 0;\n";

static struct {
    void (*look)(const suif_part *loop);
    sty_ion said;
} it;

static bool look_at_loop(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    const suif_part *const *part = suif_model_of(study, procedure_named(file_set, "f"))->parts;
    while ((*part)->kind != SUIF_PART_LOOP)
        part++;
    it.look(*part);
    suif_study_free(study);
    return true;
}

static void expect(void (*look)(const suif_part *loop), const char *body, const char *expected)
{
    char *text = sty_format("%s%s }\n", prelude, body);
    it.look = look;
    inspect("case.i", text, NULL, look_at_loop);
    if (strcmp(sty_ion_text(&it.said), expected) != 0)
        fail_msg("%.300s\ngives '%s', not '%s'", body, sty_ion_text(&it.said), expected);
    sty_ion_release(&it.said);
    sty_free(text);
}

static bool is_memory(const suif_part *part)
{
    return part->kind == SUIF_PART_REFERENCE && part->reference.access == SUIF_NONE;
}

/* The greatest certainty of any write to memory with any reference to it. */
static void carried(const suif_part *loop)
{
    static const char *const words[] = {"no", "yes", "not disproved", "may alias", "over budget"};
    const suif_part *const *parts = loop->model->parts;
    suif_certainty worst = SUIF_INDEPENDENT;
    for (uint32_t i = loop->number; i < loop->end; i++)
        for (uint32_t j = loop->number; j < loop->end; j++)
            if (is_memory(parts[i]) && parts[i]->reference.is_write && is_memory(parts[j])) {
                suif_certainty found = suif_loop_carries(loop, parts[i], parts[j]);
                worst = found > worst ? found : worst;
            }
    sty_put(&it.said, words[worst]);
}

#define I "for (i = 0; i < n; i++) "
#define J "for (j = 0; j < n; j++) "

TEST(symbolic_subscripts)
{
    expect(carried, I "a[i + n] = a[i];", "no");
    expect(carried, I "a[i + n - 1] = a[i];", "yes");
    expect(carried, I "a[i + k] = a[i];", "yes");
    expect(carried, I J "a[i * n + j] += 1;", "no");
    expect(carried, I J "a[j * n + i] += 1;", "no");
    expect(carried, I J "a[(i + 1) * n + j] = a[i * n + j];", "yes");
    expect(carried, I J "for (l = 0; l < k; l++) a[(j * n + i) * k + l] += 1;", "no");
    expect(carried, I "for (j = 0; j <= n; j++) a[i * n + j] += 1;", "not disproved");
    expect(carried, I "a[i * k] += 1;", "not disproved");
    expect(carried, "if (k > 0) " I "a[i * k] += 1;", "no");
    expect(carried, I "for (j = 0; j <= i; j++) a[i * (i + 1) / 2 + j] += 1;", "no");
    expect(carried, I "for (j = 0; j <= i + 1; j++) a[i * (i + 1) / 2 + j] += 1;", "not disproved");
    expect(carried, I J "v[i][j] = v[i][n - 1 - j];", "no");
    expect(carried, I J "v[i][j] = v[j][i];", "yes");
}

TEST(unknowns_that_vary)
{
    expect(carried, I "a[ix[i]] = 1;", "not disproved");
    expect(carried, I "a[i + ix[i]] = 1;", "not disproved");
    expect(carried, I "a[i + ix[0]] = 1;", "no");
    expect(carried, I "ix[i + ix[0]] = 1;", "not disproved");
    expect(carried, I "m[ix[i]][i] = 1;", "no");
    expect(carried, I "{ k = ix[i]; a[2 * k] = a[2 * k + 1] + a[2 * i + 1]; }", "not disproved");
    expect(carried, I "if (i == k) a[0] += 1;", "no");
    expect(carried, I "if (i == ix[i]) a[0] += 1;", "yes");
}

TEST(bases)
{
    expect(carried, I "a[i] = b[i + 1];", "no");
    expect(carried, I "p[i] = q[i];", "may alias");
    expect(carried, I "r[i] = q[i + 1];", "no");
    expect(carried, I "p[i] = p[i] + 1;", "no");
    expect(carried, I "rows[i][i] = 1;", "may alias");
    expect(carried, I "{ double w[2]; w[ix[i]] = 1; a[i] = w[0]; }", "no");
    expect(carried, I "{ static double w[2]; w[0] += 1; }", "yes");
}

/* The component of each statement of the body. */
static void components(const suif_part *loop)
{
    STY_VECTOR(const suif_part *) statements = {0};
    const suif_part *first = loop->first;
    while (!first->next)
        first = first->first;
    for (; first; first = first->next)
        STY_PUSH(&statements, first);
    uint32_t *numbers = sty_alloc_zeroed(statements.count, sizeof *numbers);
    uint32_t count = suif_order_components(suif_dependences_of(loop), statements.items,
                                           (uint32_t)statements.count, NULL, NULL, numbers);
    for (size_t i = 0; i < statements.count; i++)
        sty_print(&it.said, "%u ", (unsigned)numbers[i]);
    sty_print(&it.said, "of %u", (unsigned)count);
    sty_free(numbers);
    STY_RELEASE(&statements);
}

TEST(order_of_components)
{
    expect(components, I "{ a[i] = 1; b[i] = 2; c[i] = a[i]; }", "0 1 2 of 3");
    expect(components, I "{ a[i] = b[i]; b[i + 1] = 2; c[i] = 3; }", "1 0 2 of 3");
    expect(components, I "{ a[i] = c[i]; b[i] = 2; c[i + 1] = a[i]; }", "0 1 0 of 2");
    expect(components, I "{ t = a[i]; b[i] = t; }", "0 0 of 1");
    expect(components, I "{ putchar(1); a[i] = 1; putchar(2); }", "0 1 0 of 2");
    expect(components, I "{ port = 1; a[i] = 1; k = port; }", "0 1 0 of 2");
    expect(components, I "{ t = 1; unknown(); }", "0 0 of 1");
    expect(components, I "{ t = 1; __asm__(\"nop\"); }", "0 0 of 1");
}

/* The levels of the flow edges of `t` and `turn`. */
static void flows(const suif_part *loop)
{
    const suif_dependence_graph *graph = suif_dependences_of(loop);
    unsigned levels = 0;
    for (const suif_dependence *e = graph->edges; e < graph->edges + graph->edge_count; e++)
        if (e->kind == SUIF_FLOW && *pyg_sto_name(e->sink->reference.variable) == 't')
            levels |= 1U << e->level;
    for (int level = 0; level < 3; level++)
        if (levels >> level & 1)
            sty_put_number(&it.said, level);
}

TEST(scalars)
{
    expect(flows, I "{ t = a[i]; b[i] = t; }", "0");
    expect(flows, I "{ b[i] = t; t = a[i]; }", "1");
    expect(flows, I "{ if (ix[i]) t = a[i]; b[i] = t; }", "01");
    expect(flows, I "{ t = 0; " J "t += a[j]; b[i] = t; }", "02");
    expect(flows, I J "t += a[j];", "12");
    expect(flows, I "for (turn = 0; turn < n; turn++) a[turn] = 1;", "0");
}

TEST(budget)
{
    sty_ion body = {0};
    sty_put(&body, I "if (1");
    for (int prime = 3; prime < 40; prime += 2)
        sty_print(&body, " && (i - k) %% %d != 1", prime);
    sty_put(&body, ") a[i / 7] = 1;");
    expect(carried, sty_ion_text(&body), "over budget");
    sty_ion_release(&body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(symbolic_subscripts),
                                       test_in_folder(unknowns_that_vary),
                                       test_in_folder(bases),
                                       test_in_folder(order_of_components),
                                       test_in_folder(scalars),
                                       test_in_folder(budget)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
