/* Which accesses may overlap. Each program stores 101 through one access and 102 through another.
 */
#include "inspect.h"

#include <passes/points_to.h>
#include <suif/c_classes.h>
#include <suif/constant.h>
#include <zot/clone.h>
#include <zot/layout.h>
#include <zot/walk.h>

#define LIBRARY                                                                                   \
    "# 1 \"/usr/include/s.h\" 1 3\n"                                                              \
    "typedef unsigned long size_t; void *malloc(size_t), *realloc(void *, size_t), free(void *);" \
    "void *memcpy(void *, const void *, size_t); int posix_memalign(void **, size_t, size_t);"    \
    "int sprintf(char *, const char *, ...), sscanf(const char *, const char *, ...);"            \
    "void qsort(void *, size_t, size_t, int (*)(const void *, const void *));"                    \
    "int setjmp(long *); void longjmp(long *, int); long write(int, const void *, size_t);"       \
    "long read(int, void *, size_t), strtol(const char *, char **, int);\n# 2 \"t.c\" 2\n"
#define BOTH "static void both(int *p, int *q) { *p = 101; *q = 102; } static int x, y, z[9];"

static bool found_overlap;

static const zot_object *store_of(const zot_object *file_set, int64_t mark)
{
    ZOT_EACH (code, file_set, &pyg_instruction_class) {
        const zot_object *value = suif_c_is_assign(code) ? suif_c_assign_value(code)
                                  : suif_is_store(code)  ? suif_store_value(code)
                                                         : NULL;
        sty_int number;
        if (value && suif_evaluate_integer(value, &number) && sty_int_to_i64(number) == mark)
            return code;
    }
    fail_msg("nothing stores %d", (int)mark);
    return NULL;
}

static bool compare_stores(suif_run *run, zot_object *file_set)
{
    suif_points_to *points_to = suif_points_to_new(run);
    const suif_places *a = suif_places_of(points_to, store_of(file_set, 101));
    const suif_places *b = suif_places_of(points_to, store_of(file_set, 102));
    found_overlap = suif_may_overlap(points_to, a, b);
    assert_int_equal(suif_may_overlap(points_to, b, a), found_overlap);
    assert_true(suif_may_overlap(points_to, suif_places_unite(points_to, a, b), b));
    suif_points_to_free(points_to);
    return true;
}

static void expect(bool overlap, const char *passes, const char *text)
{
    char *program = sty_format("%s%s\n", LIBRARY, text);
    inspect_after(passes, "t.i", program, NULL, compare_stores);
    sty_free(program);
    if (found_overlap != overlap)
        fail_msg("%s\nafter %s: they %s", text, passes ? passes : "reading",
                 overlap ? "should overlap" : "should be apart");
}

static void apart(const char *text)
{
    expect(false, NULL, text);
}

static void overlap(const char *text)
{
    expect(true, NULL, text);
    expect(true, "lower-c", text);
}

TEST(callers_are_told_apart)
{
    apart(BOTH "int main() { both(&x, &y); both(&y, &x); }");
    expect(false, "lower-c,to-cfg,to-ssa", BOTH "int main() { both(&x, &y); both(&y, &x); }");
    overlap(BOTH "int main() { both(&x, &y); both(z, z + x); }");
    apart(BOTH "static int *same(int *p) { return p; } int main() { both(same(&x), same(&y)); }");
    apart(BOTH "static void *get(size_t n) { void *p; posix_memalign(&p, 64, n); return p; }"
               "void *make(int n) { return get(n); } int main() { both(make(1), make(2)); }");
    apart(BOTH "void unused(int *p) { both(p, p); } int main() { both(&x, &y); }");
}

TEST(one_site_may_make_many_objects)
{
    overlap(BOTH "int main() { int *p = 0, *q; for (int i = 0; i < 2; i++) {"
                 "q = p; p = malloc(4); if (x) q = p; } both(p, q); }");
    overlap(BOTH "static void f(int *p, int *q, int n) { if (n) f(p, p, n - 1); else both(p, q); }"
                 "int main() { f(&x, &y, 1); }");
    overlap(BOTH "int main() { int *p = malloc(8), *q = realloc(p, 16); both(p + (q - p), q); }");
}

TEST(tracked_variables_follow_the_flow)
{
    apart(BOTH "int main() { int *p = &x, *q = p; p = &y; both(p, q); }");
    overlap(BOTH "int main() { int *p = &x; if (y) p = &y; both(p, &x); }");
    overlap(BOTH "int main() { int *p = &x; y && (p = &y); both(p, &x); }");
    overlap(BOTH "int main() { int *p = &y; for (;;) { both(p, &x); p = &x; } }");
    overlap(BOTH "int main() { long b[40]; int *p = &y; if (setjmp(b)) { both(p, &x); return 0; }"
                 "p = &x; longjmp(b, 1); }");
    overlap(BOTH "int main() { both(({ int *p = &x; p; }), (y, y ? 0 : &x) ?: &y); }");
}

#define PAIR BOTH "struct pair { int *a, *b; };"

TEST(members_are_told_apart)
{
    apart(PAIR "int main() { struct pair s; s.a = &x; s.b = &y; both(s.a, s.b); }");
    apart(PAIR "int main() { struct pair s = {.b = &x, .a = &y}, t; t = s; both(t.a, t.b); }");
    apart(PAIR
          "static struct pair t[] = {{&x, &y}, {&x, z}}; int main() { both(t[x].a, t[y].b); }");
    apart("struct rows { int a[4], b[4], n; }; int x, y;"
          "int main() { struct rows *r = malloc(99); r[x].a[y] = 101; r[y].b[x] = 102; }");
    overlap(PAIR "int main() { struct pair s = {&x, &y}, t; t = s; both(t.b, &y); }");
    overlap(PAIR "static struct { int :3; int *a, *b, *c; } s = {.b = &y, &x};"
                 "int main() { both(s.c, &x); }");
    overlap(PAIR "static struct { int *a[2][2], *b; } s = {0, 0, 0, &x};"
                 "int main() { both(s.a[1][1], &x); }");
    overlap(PAIR "int main() { struct pair s = {&x, &y}; both((&s.a)[1], &y); }");
    overlap(PAIR "int main() { struct pair s = {&x, &y};"
                 "both(((struct pair *)((char *)&s.b - 8))->a, &x); }");
    overlap("struct s { int n, tail[1]; }; int main(int i) { struct s *p = malloc(99);"
            "p->tail[i] = 101; p[1].n = 102; }");
    overlap("union u { long l; struct { int a, b; }; }; int main() { union u *p = malloc(8);"
            "p->l = 101; p->b = 102; }");
    overlap("struct s { int a:9, b:9; } s, *p = &s; int main() { p->a = 101; p->b = 102; }");
}

TEST(addresses_travel_as_numbers_and_bytes)
{
    overlap(BOTH "int main() { long n = (long)&x; both((int *)(n ^ y), &x); }");
    overlap(BOTH "int main() { long n = (long)&x, m = 0; for (int i = 0; i < 63; i++)"
                 "if (n >> i & 1) m |= 1L << i; both((int *)m, &x); }");
    overlap(BOTH "union u { int *p; double d; }; int main() { union u a = {&x}, b; b.d = a.d;"
                 "both(b.p, &x); }");
    overlap(BOTH "int main() { int *p = &x, *q = &y; memcpy(&q, &p, 8); both(q, &x); }");
    overlap(BOTH "int main() { int *p = &x, *q = &y; for (int i = 0; i < 8; i++)"
                 "((char *)&q)[i] = ((char *)&p)[i]; both(q, &x); }");
    overlap(BOTH "int main() { char t[20]; int *q = &y; sprintf(t, \"%p\", &x);"
                 "sscanf(t, \"%p\", &q); both(q, &x); }");
    overlap(BOTH
            "int main() { int *p = &x, *q = &y; write(1, &p, 8); read(0, &q, 8); both(q, p); }");
    overlap(BOTH "int main() { char *end; strtol((char *)z, &end, 0); both((int *)end, z + 1); }");
    overlap(PAIR "static struct pair make(void) { return (struct pair){&y, &x}; }"
                 "int main() { both(make().b, &x); }");
    overlap("int main() { *(int *)4096 = 101; *(int *)4096 = 102; }");
}

TEST(calls_go_through_pointers_and_lists)
{
    overlap(BOTH "static void (*t[])(int *, int *) = {0, both}; int main() { t[y](&x, &x); }");
    apart(BOTH "static void (*t[])(int *, int *) = {0, both}; int main() { t[y](&x, &y); }");
    overlap(BOTH "static void f(int n, ...) { __builtin_va_list l, m; __builtin_va_start(l, n);"
                 "__builtin_va_copy(m, l); both(__builtin_va_arg(m, int *), &x); }"
                 "int main() { f(1, &x); }");
    overlap(BOTH
            "static int order(const void *a, const void *b) { both((int *)b, z + 3); return 0; }"
            "int main() { qsort(z, 9, 4, order); }");
    overlap(BOTH "static void drop(int **p) { both(*p, &x); }"
                 "int main() { int *p __attribute__((cleanup(drop))) = &x; }");
    overlap(BOTH "int main() { int *p = &y; void set(void) { p = &x; } set(); both(p, &x); }");
}

TEST(the_linker_and_assembly_reach_past_the_language)
{
    overlap(BOTH "extern int w __attribute__((alias(\"x\"))); int main() { both(&w, &x); }");
    overlap(BOTH "int v; extern int w __asm__(\"v\"); int main() { both(&w, &v); }");
    overlap(BOTH "static void twin(int *, int *) __attribute__((alias(\"both\")));"
                 "int main() { both(&x, &y); twin(&x, &x); }");
    overlap(BOTH "int main() { int *p = &y; __asm__(\"\" : \"=r\"(p) : \"0\"(&x)); both(p, &x); }");
    overlap(BOTH "int main() { int *p; __asm__(\"lea x(%%rip), %0\" : \"=r\"(p)); both(p, &x); }");
    overlap(BOTH "static int *p = &y; __attribute__((constructor)) static void f(void) { p = &x; }"
                 "int main() { both(p, &x); }");
    overlap(BOTH "static int *p = &y; int main() { __atomic_store_n(&p, &x, 0); both(p, &x); }");
}

TEST(a_library_has_unknown_callers)
{
    overlap("void f(int *p, int *q) { *p = 101; *q = 102; }");
    overlap("int g[2]; void f(int *p) { *p = 101; g[1] = 102; }");
    overlap("extern int g[]; void f(int *p) { *p = 101; g[1] = 102; }");
    apart("static int g[2]; void f(int *p) { *p = 101; g[1] = 102; }");
    overlap(
        "static int g[2]; int *get(void) { return g; } void f(int *p) { *p = 101; g[1] = 102; }");
    overlap("static int g[2], *h = g; int **t = &h; void f(int *p) { *p = 101; g[1] = 102; }");
    apart("void use(int *); void f(int *p) { int a[2]; use(a); *p = 101; a[1] = 102; }");
    overlap("void use(int *); void f(int **p) { int a[2]; use(a); **p = 101; a[1] = 102; }");
}

TEST(missing_code_opens_a_program)
{
    apart("int g, h, *p = &h; int main() { *p = 101; *&g = 102; }");
    overlap("int g, h, *p = &h; void other(void); int main() { other(); *p = 101; *&g = 102; }");
    overlap("void other(void); void f(int *p, int *q) { *p = 101; *q = 102; }"
            "int main() { int a, b; f(&a, &b); other(); }");
    overlap(BOTH "void later(void (*)(int *, int *)); int main() { both(&x, &y); later(both); }");
    overlap(BOTH "int *same(int *); int main() { both(same(&x), &x); }");
    apart(BOTH "int *same(int *); int main() { both(same(&x), &y); }");
    overlap(BOTH "void *malloc(size_t n) { return z; } int main() { both(malloc(4), z); }");
}

TEST(restrict_holds_for_what_is_not_based_on_it)
{
    apart("void f(int *restrict p, int *q) { p[1] = 101; q[1] = 102; }");
    apart("int *g; void f(int p[restrict]) { int *r = p + 1; *r++ = 101; *g = 102; }");
    apart("void f(int *a, int *b) { int *restrict p = a; *p = 101; *b = 102; }");
    overlap("void f(int *restrict p, int *q, int n) { if (n) q = p; *p = 101; *q = 102; }");
    overlap("int *g; void f(int *restrict p) { g = p; *p = 101; *g = 102; }");
    overlap("int *same(int *); void f(int *restrict p) { *same(p) = 101; *p = 102; }");
    overlap("void f(int *restrict p, int *q) { q[p - q] = 101; *p = 102; }");
    overlap("void f(int *restrict p) { *(int *)(long)p = 101; *p = 102; }");
    overlap("int *g; void f(int *restrict p) { *p = 101; p = g; *p = 102; }");
    const char *inner = "void f(int *a) { { int *restrict p = a; *p = 101; } *a = 102; }";
    overlap(inner);
    expect(true, "lower-c,to-cfg", inner);
}

/* Puts the first operand of the comma under an instruction of an unknown class, in its place. */
static bool twist_and_compare(suif_run *run, zot_object *file_set)
{
    compare_stores(run, file_set);
    assert_false(found_overlap);
    zot_context *context = suif_run_context(run);
    zot_object *comma = zot_walk_first(file_set, &suif_c_comma_class);
    zot_object *twist = zot_new(context, zot_find_class(context, "odd_twist"));
    pyg_instruction_set_type(twist, pyg_instruction_type(comma));
    zot_append_own(twist, (unsigned)zot_find_field(twist, "operands"),
                   zot_clone(suif_c_comma_left(comma), NULL));
    zot_replace(comma, twist);
    zot_discard(comma);
    return compare_stores(run, file_set);
}

TEST(an_unknown_class_may_do_anything_with_its_operands)
{
    static const char schema[] =
        "dialect: odd\nversion: 1\nrequires: [suif]\nclasses:\n"
        "  - name: odd_twist\n    extends: instruction\n    fields:\n"
        "      - {name: operands, kind: own, class: instruction, list: true}\n";
    inspect("t.i", BOTH "int main() { int *p = &y; both(&x, (&x, p)); }", schema,
            twist_and_compare);
    assert_true(found_overlap);
}

TEST(what_is_past_a_budget_is_still_sound)
{
    sty_ion text = {0};
    sty_put(&text, BOTH "static int *p;");
    for (int i = 0; i < 200; i++)
        sty_print(&text, "static int v%d; static void s%d(void) { p = &v%d; }", i, i, i);
    sty_put(&text, "static void f0(int *a, int *b) { both(a, b); }");
    for (int i = 1; i < 40; i++)
        sty_print(&text, "static void f%d(int *a, int *b) { f%d(a, b); f%d(b, a); }", i, i - 1,
                  i - 1);
    sty_put(&text, "int main() {");
    for (int i = 0; i < 200; i++)
        sty_print(&text, "s%d();", i);
    sty_put(&text, "f39(p, &v199); }");
    expect(true, NULL, sty_ion_text(&text));
    sty_ion_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(callers_are_told_apart),
        test_in_folder(one_site_may_make_many_objects),
        test_in_folder(tracked_variables_follow_the_flow),
        test_in_folder(members_are_told_apart),
        test_in_folder(addresses_travel_as_numbers_and_bytes),
        test_in_folder(calls_go_through_pointers_and_lists),
        test_in_folder(the_linker_and_assembly_reach_past_the_language),
        test_in_folder(a_library_has_unknown_callers),
        test_in_folder(missing_code_opens_a_program),
        test_in_folder(restrict_holds_for_what_is_not_based_on_it),
        test_in_folder(an_unknown_class_may_do_anything_with_its_operands),
        test_in_folder(what_is_past_a_budget_is_still_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
