/* Random programs shuffle pointers, and then show which of them are equal. No two that are seen to
 * be equal may be found apart. */
#include "inspect.h"

#include <passes/points_to.h>
#include <stdlib.h>
#include <sty/process.h>
#include <zot/walk.h>

enum { PROGRAMS = 60, MOVES = 12 };

static const char prelude[] =
    "int printf(const char *, ...); void *malloc(unsigned long);"
    "void *memcpy(void *, const void *, unsigned long);"
    "struct pair { int *a, *b; }; struct box { int n[2]; int *t[2]; struct pair in; };"
    "union pun { int *p; long n; char c[8]; }; static int yes = 1, no;"
    "static int *pick(int *p, int *q, int c) { return c ? p : q; }"
    "static int *deep(int *p, int *q, int n) { return n ? deep(q, p, n - 1) : p; }"
    "static void put(int **to, int *p) { *to = p; } static void (*putter)(int **, int *) = put;"
    "static struct pair join(int *p, int *q) { return (struct pair){p, q}; }"
    "static int *fresh(void) { return malloc(sizeof(int)); }\n";

static const char *const holders[] = {"p",    "q",      "g",       "s.a",     "s.b",     "u.p",
                                      "t[0]", "t[yes]", "h->in.a", "h->in.b", "h->t[1]", "(*ref)"};
/* `$` is any holder. */
static const char *const moves[] = {"$ = $;",
                                    "$ = fresh();",
                                    "$ = &h->n[yes];",
                                    "$ = &h->n[0] + 1;",
                                    "$ = pick($, $, no);",
                                    "$ = deep($, $, 3);",
                                    "if (yes) $ = $; else $ = $;",
                                    "for (int i = 0; i < 2; i++) { $ = $; $ = $; }",
                                    "no && ($ = $);",
                                    "putter(&t[no], $);",
                                    "s = join($, $);",
                                    "s = h->in;",
                                    "h->in = s;",
                                    "memcpy(&h->in, t, sizeof t);",
                                    "ref = &h->in.a + yes;",
                                    "ref = (int **)((char *)&s.b - sizeof p);",
                                    "{ union pun w = {$}; u.n = w.n; }",
                                    "for (int i = 0; i < 8; i++) u.c[i] = ((char *)ref)[i];",
                                    "$ = (int *)((long)$ ^ no);"};

static void write_move(sty_ion *out, uint64_t *seed)
{
    for (const char *at = moves[random_below(seed, STY_COUNT(moves))]; *at; at++) {
        if (*at == '$')
            sty_put(out, holders[random_below(seed, STY_COUNT(holders))]);
        else
            sty_put_char(out, *at);
    }
}

static void write_program(sty_ion *out, uint64_t seed)
{
    sty_put(out, prelude);
    for (int n = 0; n < PROGRAMS; n++) {
        sty_print(out,
                  "static void f%d(void) { static int v[3], *g = v; int x, y, *p = &x, *q = &y;"
                  "int *t[2] = {fresh(), fresh()}, **ref = &g; struct pair s = {fresh(), v + 2};"
                  "union pun u = {fresh()}; struct box *h = malloc(sizeof *h);"
                  "h->t[1] = fresh(); h->in.a = fresh(); h->in.b = fresh();",
                  n);
        for (int i = 0; i <= n % MOVES; i++)
            write_move(out, &seed);
        for (size_t i = 0; i < STY_COUNT(holders); i++)
            sty_print(out, "printf(\"%%p \", %s);", holders[i]);
        sty_put(out, "}\n");
    }
    sty_put(out, "int main(void) {");
    for (int n = 0; n < PROGRAMS; n++)
        sty_print(out, "f%d();", n);
    sty_put(out, "return 0; }\n");
}

static sty_ion observed;

/* Fills in what the procedure's calls of `printf` are thought to print. */
static void find_printed(suif_points_to *points_to, const zot_object *procedure,
                         const suif_places **places)
{
    size_t count = 0;
    ZOT_EACH (call, procedure, &suif_call_class) {
        const zot_object *callee = suif_call_callee(call);
        if (suif_is_load_address(callee) &&
            strcmp(pyg_sto_name(suif_load_address_symbol(callee)), "printf") == 0)
            places[count++] = suif_places_behind(points_to, zot_next(suif_call_arguments(call)));
    }
    assert_int_equal(count, STY_COUNT(holders));
}

static bool compare_with_run(suif_run *run, zot_object *file_set)
{
    suif_points_to *points_to = suif_points_to_new(run);
    char *next = (char *)sty_ion_text(&observed);
    unsigned equal_count = 0, apart_count = 0;
    for (int n = 0; n < PROGRAMS; n++) {
        const suif_places *places[STY_COUNT(holders)] = {0};
        unsigned long long addresses[STY_COUNT(holders)];
        char *name = sty_format("f%d", n);
        find_printed(points_to, procedure_named(file_set, name), places);
        sty_free(name);
        for (size_t i = 0; i < STY_COUNT(holders); i++) {
            addresses[i] = strtoull(next, &next, 16);
            for (size_t k = 0; k < i; k++) {
                bool is_apart = !suif_may_overlap(points_to, places[i], places[k]);
                if (is_apart && addresses[i] == addresses[k])
                    fail_msg("in f%d, %s is %s", n, holders[i], holders[k]);
                equal_count += addresses[i] == addresses[k];
                apart_count += is_apart;
            }
        }
    }
    assert_true(equal_count > PROGRAMS && apart_count > 10 * PROGRAMS);
    suif_points_to_free(points_to);
    return true;
}

TEST(pointers_that_are_equal_at_run_time_overlap)
{
    sty_ion program = {0};
    write_program(&program, 1);
    write_text_file("run.c", sty_ion_text(&program));
    sty_therapist *doc = sty_therapist_new("test");
    const char *const build[] = {"cc", "-w", "run.c", "-o", "run", NULL}, *const run[] = {"./run",
                                                                                          NULL};
    assert_int_equal(sty_run_command(doc, &(sty_command){.arguments = build}), 0);
    assert_int_equal(sty_run_command(doc, &(sty_command){.arguments = run, .output = &observed}),
                     0);
    static const char *const forms[] = {NULL, "lower-c", "lower-c,to-cfg,flatten,to-ssa"};
    for (size_t i = 0; i < STY_COUNT(forms); i++)
        inspect_after(forms[i], "t.i", sty_ion_text(&program), NULL, compare_with_run);
    sty_therapist_free(doc);
    sty_ion_release(&observed);
    sty_ion_release(&program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(pointers_that_are_equal_at_run_time_overlap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
