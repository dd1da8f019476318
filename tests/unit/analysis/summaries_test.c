/* What calls may do. Each program is asked about the last call in `f`. */
#include "inspect.h"

#include <passes/points_to.h>
#include <zot/walk.h>

#define HEADERS                                                                        \
    "#include <assert.h>\n#include <ctype.h>\n#include <math.h>\n#include <stdio.h>\n" \
    "#include <stdlib.h>\n#include <string.h>\n"

static const char *expected;

static bool compare_summary(suif_run *run, zot_object *file_set)
{
    const zot_object *last = NULL;
    ZOT_EACH (call, procedure_named(file_set, "f"), &suif_call_class)
        last = call;
    suif_points_to *points_to = suif_points_to_new(run);
    suif_summary summary = suif_summary_of_call(points_to, last);
    sty_ion found = {0};
    suif_print_places(points_to, summary.reads, &found);
    sty_put(&found, " / ");
    suif_print_places(points_to, summary.writes, &found);
    static const char *const words[] = {" io", " leaves", " thread", " volatile", " unknown"};
    for (size_t i = 0; i < STY_COUNT(words); i++)
        if (summary.conduct >> i & 1)
            sty_put(&found, words[i]);
    if (suif_uses_float_environment(points_to))
        sty_put(&found, " rounding");
    if (summary.culprit)
        sty_print(&found, " at %u", (unsigned)zot_position(summary.culprit).line);
    assert_string_equal(sty_ion_text(&found), expected);
    sty_ion_release(&found);
    suif_points_to_free(points_to);
    return true;
}

static void assert_summary(const char *text, const char *summary)
{
    char *program = sty_format("%s#line 1\n%s\n", HEADERS, text);
    expected = summary;
    inspect("t.c", program, NULL, compare_summary);
    sty_free(program);
}

TEST(a_summary_is_in_the_callers_terms)
{
    assert_summary("static int a, b, c, d; static void move(int *p, int *q) { *p = *q; }"
                   "void f(void) { move(&a, &b); move(&c, &d); }",
                   "d / c");
    assert_summary("static void set(int *p) { *p = 1; } static int g(void) { int t[2]; set(t);"
                   "return *t; } void f(void) { g(); }",
                   "(nothing) / (nothing)");
    assert_summary("static int g(void) { static int n; return n++; } void f(void) { g(); }",
                   "n / n");
    assert_summary("static struct { int a, b; } s; static void g(void) { s.b = s.a; }"
                   "void f(void) { g(); }",
                   "s[0..3] / s[4..7]");
}

TEST(a_recursive_call_may_touch_its_callers_locals)
{
    assert_summary("static void f(int *p, int n) { int t[1]; if (p) *p = 1; if (n) f(t, n - 1); }"
                   "int main(void) { f(0, 3); }",
                   "(nothing) / t");
}

TEST(unknown_code_may_call_back)
{
    assert_summary("static int hidden, safe; void other(void); void g(void) { hidden = 1; }\n"
                   "static void f(void) { safe = 1; other(); } static void (*keep)(void) = f;",
                   "(outside) / (outside), hidden unknown at 2");
    assert_summary(
        "static int n, t[4]; static int order(const void *a, const void *b) { return n++; }"
        "void f(void) { qsort(t, 4, 4, order); }",
        "n, t / n, t");
}

TEST(the_library_is_in_a_table)
{
    assert_summary("static char a[4], b[4]; void f(void) { memcpy(a, b, 4); }", "b / a");
    assert_summary("static char a[4]; void f(void) { __builtin_memset(a, 0, 4); }",
                   "(nothing) / a");
    assert_summary(
        "static int g(int c) { return isalpha(c) ? sqrtf(c) : 0; } void f(void) { g(1); }",
        "(library tables) / (nothing)");
    assert_summary("static char a[4]; void f(void) { printf(\"%s%%n\", a); }",
                   "(strings), a / (nothing) io at 1");
    assert_summary("static int n; void f(void) { printf(\"%n\", &n); }",
                   "(strings), n / n io at 1");
    assert_summary("void f(void) { malloc(1); }", "(nothing) / (nothing) io at 1");
    assert_summary("void f(void) { lgamma(1); }", "(outside) / (outside) io at 1");
    assert_summary("static int n; double sin(double x) { return n++; } void f(void) { sin(1); }",
                   "n / n");
    assert_summary("static double (*g)(double) = cos; void f(void) { g(1); }",
                   "(nothing) / (nothing)");
}

TEST(mathematics_is_pure_unless_errno_is_looked_at)
{
    assert_summary("void f(void) { log(2); }", "(nothing) / (nothing)");
    assert_summary("#include <errno.h>\nint g(void) { return errno; } void f(void) { log(2); }",
                   "(nothing) / (nothing) thread at 2");
    assert_summary("#include <fenv.h>\nvoid f(void) { fesetround(FE_UPWARD); rint(2); }",
                   "(nothing) / (nothing) thread rounding at 2");
    assert_summary("void g(void) { perror(0); } void f(void) { fabs(2); }",
                   "(nothing) / (nothing)");
}

TEST(conduct_names_its_deepest_culprit)
{
    assert_summary("static void h(int n) {\nassert(n); }\nstatic void g(void) { h(1); }"
                   "static void f(void) { g(); } int main(void) { f(); }",
                   "(strings) / (nothing) leaves at 2");
    assert_summary("static void f(void (*g)(void)) { g(); } int main(void) { __label__ out;\n"
                   "void leave(void) { goto out; } f(leave); out: return 0; }",
                   "(nothing) / (nothing) leaves at 2");
    assert_summary("static volatile int v; static int g(void) {\nreturn v; } void f(void) { g(); }",
                   "v / (nothing) volatile at 2");
    assert_summary(
        "static _Thread_local int v;\nstatic int g(void) { return v; } void f(void) { g(); }",
        "v / (nothing) thread at 1");
    assert_summary("static int v;\n#pragma omp threadprivate(v)\n"
                   "static int g(void) { return v; } void f(void) { g(); }",
                   "v / (nothing) thread at 1");
}

static bool check_variables(suif_run *run, zot_object *file_set)
{
    suif_points_to *points_to = suif_points_to_new(run);
    sty_ion found = {0};
    ZOT_EACH (variable, file_set, &pyg_variable_class)
        if (!pyg_is_parameter(variable) && !suif_is_field(variable))
            sty_print(&found, "%s%s%s ", pyg_sto_name(variable),
                      suif_is_seen_outside(points_to, variable) ? "!" : "",
                      suif_is_address_stored(points_to, variable) ? "&" : "");
    assert_string_equal(sty_ion_text(&found), "open!& kept& passed holder given!& back& ");
    sty_ion_release(&found);
    suif_points_to_free(points_to);
    return true;
}

TEST(variables_are_let_out_in_two_degrees)
{
    inspect("t.i",
            "int open; static int kept, passed, *holder; void other(int *);"
            "static void set(int *p) { *p = 1; } static int *same(int *p) { return p; }"
            "void f(void) { int given, back; holder = &kept; set(&passed); other(&given);"
            "same(&back); }",
            NULL, check_variables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_summary_is_in_the_callers_terms),
        test_in_folder(a_recursive_call_may_touch_its_callers_locals),
        test_in_folder(unknown_code_may_call_back),
        test_in_folder(the_library_is_in_a_table),
        test_in_folder(mathematics_is_pure_unless_errno_is_looked_at),
        test_in_folder(conduct_names_its_deepest_culprit),
        test_in_folder(variables_are_let_out_in_two_degrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
