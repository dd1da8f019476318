/* What it takes to give each thread a copy of `w` in the first loop of `f`. */
#include "inspect.h"

#include <passes/sections.h>
#include <pyg/scope.h>
#include <sty/ion.h>

static const char *expected, *program;

static bool judge(suif_run *run, zot_object *file_set)
{
    static const char *const verdicts[] = {"private", "first", "last", "first last"};
    suif_study *study = suif_study_new(run);
    const suif_model *model = suif_model_of(study, procedure_named(file_set, "f"));
    const suif_part *const *loop = model->parts;
    while ((*loop)->kind != SUIF_PART_LOOP || !suif_is_loop((*loop)->code))
        loop++;
    suif_privacy privacy =
        suif_privacy_of(*loop, pyg_lookup((*loop)->code, "w", &pyg_variable_class));
    const char *found = privacy.why_not
                            ? privacy.why_not
                            : verdicts[privacy.needs_first_value + 2 * privacy.needs_last_value];
    if (privacy.why_not ? !strstr(found, expected) || strlen(expected) <= strlen(verdicts[3])
                        : strcmp(found, expected) != 0)
        fail_msg("'%s', not '%s', for\n%s", found, expected, program);
    suif_study_free(study);
    return true;
}

static void check(const char *verdict, const char *outside, const char *before, const char *body,
                  const char *after)
{
    sty_ion text = {0};
    sty_print(&text,
              "int r[99], in[99]; %s\n"
              "void f(int n, int m) { int i, j, k; %s\nfor (i = 0; i < n; i++) { %s }\n%s }",
              outside, before, body, after);
    expected = verdict;
    program = sty_ion_text(&text);
    inspect("t.i", program, NULL, judge);
    sty_ion_release(&text);
}

static void check_body(const char *verdict, const char *body)
{
    check(verdict, "", "int w[64];", body, "");
}

#define EXPOSED "has not written"
#define LIVE "may be read after the loop"
#define FILL "for (j = 0; j < m; j++) w[j] = i;"
#define SUM "for (j = 0; j < m; j++) r[i] += w[j];"

TEST(reads_are_covered_by_earlier_writes)
{
    check_body("private", FILL SUM);
    check_body("private", FILL "for (j = 1; j < m - 1; j++) r[i] += w[j - 1] + w[m - 1 - j];");
    check_body("private", "w[0] = 0; for (j = 1; j < m - 1; j++) w[j] = i; w[m - 1] = 0;" SUM);
    check_body("private", "w[0] = i; for (j = 1; j < m; j++) w[j] = w[j - 1] + 1;" SUM);
    check_body("private", "w[m] = i; for (j = m - 1; j >= 0; j--) w[j] = w[j + 1];" SUM);
    check_body("private", "for (j = 0; j < 32; j++) w[2 * j] = w[2 * j + 1] = i; r[i] = w[in[i]];");
    check_body("private", "for (j = 0; j < 8; j++) for (k = 0; k < 8; k++) w[j * 8 + k] = i;"
                          "r[i] = w[in[i]];");
    check_body("first", FILL "r[i] = w[3];");
    check_body(EXPOSED, FILL "r[i] = w[3]; w[3] = i;");
    check_body(EXPOSED, "for (j = 0; j < m - i; j++) w[j] = i;" SUM);
    check_body(EXPOSED, "for (j = 0; j < m; j++) w[j] += i;");
    check_body(EXPOSED, "for (j = i % 2; j < m; j += 2) w[j] = i;" SUM);
}

TEST(branches_and_jumps_limit_what_is_sure)
{
    check_body("private", "if (in[i]) w[0] = 1; else w[0] = 2; r[i] = w[0];");
    check_body("private", "if (m > 3) w[0] = 1; r[i] = 0; if (m > 5) r[i] = w[0];");
    check_body("private", "if (in[i]) continue;" FILL SUM);
    check_body(EXPOSED, "if (in[i]) w[0] = 1; r[i] = w[0];");
    check_body(EXPOSED, "in[i] && (w[0] = 1); r[i] = w[0];");
    check_body(EXPOSED, "if (in[i]) goto over; w[0] = 1; over: r[i] = w[0];");
    check_body(EXPOSED, "switch (in[i]) { case 0: w[0] = 1; case 1: r[i] = w[0]; }");
    check_body(EXPOSED, "switch (in[i]) { case 0: w[0] = 1; } r[i] = w[0];");
    check_body(EXPOSED, "do { if (in[i]) continue; w[0] = 1; } while (w[0] < in[1]);");
    check_body(EXPOSED, "for (j = 0; j < m; j++) { if (in[i] > j) break; w[j] = i; }" SUM);
    check_body(EXPOSED, "for (j = 0; j < m; j++) { if (in[i] > j) continue; w[j] = i; }" SUM);
}

TEST(shapes_may_differ)
{
    const char *pair = "struct pair { int a, b; } out[99];";
    check("private", pair, "struct pair w;", "w.a = i; w.b = i; out[i] = w;", "");
    check("private", pair, "struct pair w[2];", "w[1] = out[i]; r[i] = w[1].b;", "");
    check(EXPOSED, pair, "struct pair w[2];", "w[1].a = i; out[i] = w[1]; w[1].b = i;", "");
    check("private", "", "int w[2][2];",
          "w[0][0] = 1; w[1][1] = 1; w[1][0] = 1; w[0][1] = i; r[i] = w[in[i]][m];", "");
    check_body("private", "__builtin_memset(w, 0, sizeof w); w[in[i]]++; r[i] = w[m];");
    check_body(EXPOSED, "__builtin_memset(w, 0, m); w[in[i]]++;" SUM);
}

TEST(callees_define_and_use_their_arguments)
{
    const char *callees = "static void set(int *p, int c) { for (int x = 0; x < c; x++) p[x] = x; }"
                          "static void some(int *p, int c) { if (in[c]) return; *p = 1; }"
                          "static int get(int *p, int c) { p[0] = c; return p[0] + p[c]; }";
    check("private", callees, "int w[64];", "set(w, m);" SUM, "");
    check("private", callees, "int w[64];", "set(w + 1, 3); r[i] = get(w, 3);", "");
    check("private", callees, "int w[2][4];",
          "for (j = 0; j < 2; j++) set(&w[j][0], 3); r[i] = w[1][2];", "");
    check(EXPOSED, callees, "int w[2][4];", "r[i] = w[1][0]; set(&w[0][0], 5);", "");
    check("private", callees, "int w;", "set(&w, 1); r[i] = w;", "");
    check(EXPOSED, callees, "int w[64];", "set(w, i);" SUM, "");
    check(EXPOSED, callees, "int w;", "some(&w, i); r[i] = w;", "");
    check(EXPOSED, callees, "int w[64];", "r[i] = get(w, 3); w[3] = i;", "");
    check("is called names it", "static int w[64]; static int peek(void) { return w[0]; }", "",
          "w[0] = i; r[i] = peek();", "");
}

TEST(pointers_must_follow_the_copy)
{
    check("private", "", "int w[4];", "int *p = w; p[0] = i; r[i] = w[0];", "");
    check("a pointer to it", "", "int w[4], *p = w;", "p[0] = i; r[i] = w[0];", "");
    check("a pointer to it", "", "int w[4], *p = 0;", "p = w; w[0] = i;", "r[0] = p == w;");
    check("through a pointer", "", "int w[4], *p = m ? w : r;", "w[0] = i; r[i] = *p;", "");
    check("address is kept", "int *kept[99], w;", "", "w = i; kept[i] = &w;", "");
    check("a pointer to it", "static int w;", "int *p = &w;", "*p = i; r[i] = w;", "");
    check("address is kept", "int *kept[99];", "int w[4];", "w[0] = i; kept[i] = w;", "");
}

TEST(first_and_last_values)
{
    check("first", "", "int w[2] = {1, 2};", "w[0] = i; r[i] = w[0] + w[1];", "");
    check("last", "", "int w[2];", "w[0] = w[1] = i;", "r[0] = w[m];");
    check("first last", "", "int w[64];", FILL SUM, "r[0] = w[3];");
    check("private", "", "int w[64];", FILL SUM, "w[3] = 0; r[0] = w[3];");
    check(LIVE, "", "int w[64];", "w[in[i]] = i;", "r[0] = w[3];");
    check(LIVE, "", "int w[64];", "if (in[i]) w[0] = i;", "r[0] = w[0];");
    check(LIVE, "", "int w[2]; again: r[0] += w[0];", "if (in[i]) w[0] = i;",
          "if (r[1]) goto again;");
}

TEST(static_storage_is_dead_if_every_read_is_covered)
{
    const char *body = "if (in[i]) { w = i; r[i] = w; }";
    check("private", "static int w; void g(void) { w = 1; r[0] = w; }", "", body, "");
    check("private", "int w; void f(int, int); int main(void) { f(9, 9); }", "", body, "");
    check(LIVE, "static int w; int g(void (*back)(void)) { w = 1; back(); return w; }", "", body,
          "");
    check(LIVE, "static int w; int *g(void) { return &w; }", "", body, "");
    check(LIVE, "int w;", "", body, "");
    check(LIVE, "static int w; int g(void) { return w; }", "", body, "");
    check(LIVE, "static int w;", "r[0] = w;", body, "");
    check(LIVE, "static int w; void f(int, int); int g(void) { w = 1; f(9, 9); return w; }", "",
          body, "");
}

static void expect_span(const suif_section_list *list, const char *span)
{
    assert_int_equal(list->count, 1);
    const suif_dimension *dimension = &list->items[0].reference.dimensions[0];
    sty_ion text = {0};
    suif_print_sym(dimension->index, &text);
    sty_put(&text, ", ");
    suif_print_sym(dimension->count, &text);
    assert_string_equal(sty_ion_text(&text), span);
    sty_ion_release(&text);
}

static bool compare_spans(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    const suif_part *const *loop = suif_model_of(study, procedure_named(file_set, "f"))->parts;
    while ((*loop)->kind != SUIF_PART_LOOP)
        loop++;
    expect_span(&suif_sections_of(*loop)->defined, "0, 9");
    expect_span(&suif_sections_of_iteration(*loop)->defined, "i, 1");
    expect_span(&suif_sections_of_iteration(*loop)->killed, "i, 1");
    suif_study_free(study);
    return true;
}

TEST(an_iteration_is_told_in_terms_of_the_counter)
{
    inspect("t.i", "int w[9]; void f(void) { for (int i = 0; i < 9; i++) w[i] = 1; }", NULL,
            compare_spans);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(reads_are_covered_by_earlier_writes),
        test_in_folder(branches_and_jumps_limit_what_is_sure),
        test_in_folder(shapes_may_differ),
        test_in_folder(an_iteration_is_told_in_terms_of_the_counter),
        test_in_folder(callees_define_and_use_their_arguments),
        test_in_folder(pointers_must_follow_the_copy),
        test_in_folder(first_and_last_values),
        test_in_folder(static_storage_is_dead_if_every_read_is_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
