/* The types that the reader gives, and the IR that it builds. Facts about types are asserted in the
 * C that is read, for a target that its macros describe. */
#include "reading.h"

#include <sty/memory.h>
#include <suif/c_types.h>
#include <suif/openmp.h>

#define LP64                                                                       \
    "#define __STDC__ 1\n#define __STDC_VERSION__ 201710L\n#define __x86_64__ 1\n" \
    "#define __SIZEOF_LONG__ 8\n#define __SIZEOF_POINTER__ 8\n"                    \
    "#define __SIZE_TYPE__ long unsigned int\n#define __PTRDIFF_TYPE__ long int\n"

static const char prelude[] =
    LP64 "struct s { unsigned narrow : 3, full : 32; int a[2]; union { char inner; }; } s;\n"
         "const struct s *cs; enum e { A } e; enum big { HUGE = 1ul << 40 };\n"
         "char c; unsigned u; long l; float f; int *p; const void *cv; _Atomic short at;\n"
         "int g(int); typedef float v4 __attribute__((vector_size(16))); v4 v;\n"
         "typedef int i4 __attribute__((vector_size(16)));\n"
         "typedef unsigned byte __attribute__((mode(QI)));\n";

static const struct {
    const char *expression, *type;
} typings[] = {
    {"c + c", "int"},
    {"-c", "int"},
    {"u + 1", "unsigned"},
    {"u + l", "long"},
    {"l + 1ull", "unsigned long long"},
    {"c << l", "int"},
    {"f * l", "float"},
    {"f + 1.0i", "_Complex double"},
    {"__real__ (f * 1.0fi)", "float"},
    {"l < f", "int"},
    {"s.narrow + 0", "int"},
    {"s.full + 0", "unsigned"},
    {"+e", "unsigned"},
    {"A", "int"},
    {"HUGE + 0", "unsigned long"},
    {"c += l", "char"},
    {"c++", "char"},
    {"(l, s.a)", "int *"},
    {"&cs->inner", "const char *"},
    {"cs->a + 1", "const int *"},
    {"&s.a", "int (*)[2]"},
    {"p - p", "long"},
    {"1[p]", "int"},
    {"&*g", "int (*)(int)"},
    {"g", "int (int)"},
    {"c ? p : 0", "int *"},
    {"c ? p : (void *)0", "int *"},
    {"c ? p : cv", "const void *"},
    {"c ? p : (void *)(l * 0)", "void *"},
    {"c ? p : cs->a", "const int *"},
    {"c ?: l", "long"},
    {"\"ab\" \"c\"", "char[4]"},
    {"u\"ab\"", "unsigned short[3]"},
    {"'a'", "int"},
    {"(int[]){[4] = 1, 2}", "int[6]"},
    {"(char[]){\"abc\"}", "char[4]"},
    {"(struct s[]){1, 2, 3, 4, 5, 6}", "struct s[2]"},
    {"sizeof c", "unsigned long"},
    {"({ typedef char t; t x = 1; x; })", "char"},
    {"({ __auto_type c = c + l; c; })", "long"},
    {"_Generic(s.a, int *: f, default: c)", "float"},
    {"v * 2", "v4"},
    {"v < v", "i4"},
    {"v[0]", "float"},
    {"(int __attribute__((mode(HI), vector_size(8)))){1}[0]", "short"},
    {"(byte)1", "unsigned char"},
    {"at + 0", "int"},
    {"__builtin_huge_valf()", "float"},
    {"__builtin_cabsl(1)", "long double"},
    {"__builtin_strlen(\"\")", "unsigned long"},
    {"__builtin_choose_expr(0, c, f)", "float"},
    {"__atomic_load_n(&at, 0)", "short"},
    {"malloc(1)", "void *"},
    {"undeclared(f)", "int"},
    {"(long)__builtin_novel(1)", "long"},
};

TEST(expressions_have_the_types_of_gcc)
{
    for (size_t i = 0; i < STY_COUNT(typings); i++) {
        char *text = sty_format(
            "%svoid t(void) { _Static_assert(__builtin_types_compatible_p(typeof(%s), %s)); }",
            prelude, typings[i].expression, typings[i].type);
        assert_reads(text, NULL);
        sty_free(text);
    }
}

TEST(attributes_and_pragmas_change_layout)
{
    assert_reads(LP64 "struct __attribute__((packed)) a { char c; long l; };\n"
                      "#pragma pack(push, outer, 2)\n#pragma pack(push, 4)\n"
                      "struct b { char c; long l; };\n#pragma pack(pop, outer)\n"
                      "struct c { char c; _Alignas(32) long l; };\n"
                      "enum __attribute__((packed)) e { E = 300 };\n"
                      "typedef long loose __attribute__((aligned(1)));\n"
                      "_Static_assert(sizeof(struct a) == 9 && sizeof(struct b) == 12);\n"
                      "_Static_assert(sizeof(struct c) == 64 && sizeof(enum e) == 2);\n"
                      "_Static_assert(_Alignof(loose) == 1);\n",
                 NULL);
}

TEST(the_target_comes_from_the_macros)
{
    assert_reads("#define __STDC__ 1\n#define __i386__ 1\n#define __SIZEOF_LONG__ 4\n"
                 "#define __SIZEOF_POINTER__ 4\n#define __SIZE_TYPE__ unsigned int\n"
                 "_Static_assert(sizeof(long) + sizeof(char *) == 8);",
                 NULL);
}

TEST(typedef_names_follow_scopes)
{
    assert_reads("typedef int T; void f(int (T)); void f(int g(T));\n"
                 "void h(void) { for (int T;;) if (T) break; T x; { T T; T++; } T: x = (T)1; }\n"
                 "void i(T T) { T++; } struct s { T T; T : 2; };\n"
                 "void j(void) { if (sizeof(enum { T })) (void)T; T y; }",
                 NULL);
}

TEST(the_standard_decides_the_keywords)
{
    assert_reads("int asm, typeof, inline, restrict;", "-std=c89");
    assert_reads("int restrict; inline typeof(1) f(void) { asm(\"\"); }", "-std=gnu89");
    assert_reads("int asm, typeof, *restrict p; inline int f(void);", "-std=c11");
    assert_reads("typedef float _Float32; _Float32 x;", NULL);
}

TEST(redeclarations_share_a_symbol_with_the_composite_type)
{
    reading in;
    reading_start(&in, "extern int a[]; int a[3]; int a[] = {1}; int b[];", NULL);
    zot_object *first = reading_find(&in, &suif_c_declarator_class, 0);
    zot_object *last = reading_find(&in, &suif_c_declarator_class, 2);
    zot_object *b = suif_c_declarator_subject(reading_find(&in, &suif_c_declarator_class, 3));
    zot_object *a = suif_c_declarator_subject(first);
    assert_ptr_equal(a, suif_c_declarator_subject(last));
    assert_int_equal(suif_array_type_count(pyg_symbol_type(a)), 3);
    assert_int_equal(suif_array_type_count(suif_c_declarator_type(first)), -1);
    assert_true(suif_c_declarator_is_definition(last));
    assert_false(suif_c_declarator_is_definition(reading_find(&in, &suif_c_declarator_class, 1)));
    assert_int_equal(suif_array_type_count(pyg_symbol_type(b)), 1);
    reading_stop(&in);
}

TEST(conversions_are_explicit)
{
    reading in;
    reading_start(&in, "int v(long, ...); void f(char c, float x) { v(c, c, x); }", NULL);
    const zot_object *argument = suif_call_arguments(reading_find(&in, &suif_call_class, 0));
    static const suif_c_type_name wanted[] = {SUIF_TYPE_LONG, SUIF_TYPE_INT, SUIF_TYPE_DOUBLE};
    for (size_t i = 0; i < STY_COUNT(wanted); i++, argument = zot_next(argument)) {
        assert_true(suif_is_convert(argument) && suif_convert_is_implicit(argument));
        assert_ptr_equal(pyg_instruction_type(argument), suif_c_type(in.file_set, wanted[i]));
    }
    reading_stop(&in);
}

TEST(line_markers_give_positions_and_origins)
{
    reading in;
    reading_start(&in,
                  "\xef\xbb\xbf# 1 \"/usr/s.h\" 1 3 4\r\nint a;\r\n# 5 \"m.c\" 2\r\n"
                  "# 5 \"m.c\" 3 4\r\n_Bool\r\n# 5 \"m.c\"\r\n  caf\\u00e9;",
                  NULL);
    assert_true(suif_c_declaration_is_system(reading_find(&in, &suif_c_declaration_class, 0)));
    assert_false(suif_c_declaration_is_system(reading_find(&in, &suif_c_declaration_class, 1)));
    zot_object *symbol = suif_c_declarator_subject(reading_find(&in, &suif_c_declarator_class, 1));
    assert_string_equal(pyg_sto_name(symbol), "caf\xc3\xa9");
    assert_string_equal(zot_position(symbol).file, "m.c");
    assert_int_equal(zot_position(symbol).line, 5);
    assert_int_equal(zot_position(symbol).column, 3);
    reading_stop(&in);
}

TEST(pragmas_and_aliases_find_their_objects)
{
    reading in;
    reading_start(&in,
                  "void g(void) __attribute__((alias(\"f\"))); void f(void) {\n"
                  "#pragma omp barrier\n#pragma GCC unroll 2\nfor (;;); }",
                  NULL);
    assert_true(suif_is_eval(zot_owner(reading_find(&in, &suif_omp_directive_class, 0))));
    assert_true(suif_c_is_for(zot_owner(reading_find(&in, &pyg_pragma_class, 0))));
    assert_ptr_equal(suif_c_symbol_name_symbol(reading_find(&in, &suif_c_symbol_name_class, 0)),
                     pyg_definition_symbol(reading_find(&in, &pyg_procedure_class, 0)));
    reading_stop(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(expressions_have_the_types_of_gcc),
        test_in_folder(attributes_and_pragmas_change_layout),
        test_in_folder(the_target_comes_from_the_macros),
        test_in_folder(typedef_names_follow_scopes),
        test_in_folder(the_standard_decides_the_keywords),
        test_in_folder(redeclarations_share_a_symbol_with_the_composite_type),
        test_in_folder(conversions_are_explicit),
        test_in_folder(line_markers_give_positions_and_origins),
        test_in_folder(pragmas_and_aliases_find_their_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
