/* Each invalid program gets one error, in these words, at the place that `@` marks. */
#include "reading.h"

#include <sty/memory.h>

#define IN_F(code) "void f(int i, int *p, double d) { " code " }"
#define WITH_S(code) "struct s { int count; int b : 3; } s, *q; " IN_F(code)

static const struct {
    const char *text, *message;
} faults[] = {
    /* Tokens and directives */
    {"int a; @/* no end", "this comment has no end"},
    {"char *s = @\"abc;\n", "this string has no closing quote"},
    {"int c = @'a;\n", "this character constant has no closing quote"},
    {"char *s = @R\"x(a)\";", "this raw string has no end"},
    {"int (*p)[2] [[gnu::@aligned(8)]];",
     "aligning an inner array or function in '[[ ]]' is not supported"},
    {"int a @` b;", "'`' does not belong in a C program"},
    {"int a@\1;", "the byte 0x01 does not belong in a C program"},
    {"int @a\\u0041;", "the character U+0041 cannot be written so in a name"},
    {"int @a\\u00;", "this '\\' does not start an escape"},
    {"int f(int, @..);", "'..' does not belong in a C program"},
    {"int a = sizeof(int) @1;", "expected ';' before a number"},
    {"int a; @# 3", "'#' does not belong in a C program here"},
    {"@#include <a.h>\n", "'#include' is for the preprocessor, which has run already"},
    {"@#pragma pack(SIZE)\n", "'#pragma pack' takes 'push', 'pop', or a power of two up to 16"},
    {"@#pragma ms_struct on\n", "'#pragma ms_struct' is not supported"},
    /* Syntax */
    {"int a @int b;", "expected ';' before 'int'"},
    {"int a = @;", "expected an expression before ';'"},
    {"int a = (1 + 2@;", "expected ')' before ';'"},
    {"int a[2@;", "expected ']' before ';'"},
    {"int *@;", "expected a name before ';'"},
    {"@} int a;", "expected a declaration before '}'"},
    {IN_F("@else i++;"), "expected a statement before 'else'"},
    {IN_F("i = 1 @return;"), "expected ';' before 'return'"},
    {"@size n; int f(void) { return n; }", "'size' is not the name of a type"},
    {"void f(@size n);", "'size' is not the name of a type"},
    {"struct s { @size *n; };", "'size' is not the name of a type"},
    {IN_F("@size n = 1; n++;"), "'size' is not the name of a type"},
    /* Specifiers and declarators */
    {"static @extern int a;", "'extern' is a second storage class"},
    {"int @struct s *a;", "this is a second type in one declaration"},
    {"int @char a;", "'char' does not go with the type before it"},
    {"@unsigned double a;", "these specifiers name no type of the target"},
    {"@restrict int a;", "only a pointer can be 'restrict'"},
    {"@_Atomic(int[2]) a;", "an array or a function cannot be '_Atomic'"},
    {"@_Atomic(const int) a;", "the type in '_Atomic( )' cannot have qualifiers"},
    {WITH_S("@typeof(s.b) x;"), "'typeof' cannot be applied to a bit-field"},
    {"int a@[*];", "'[*]' is allowed only in a prototype"},
    {"void a@[2];", "an array cannot have elements of type 'void', which has no size"},
    {"void f(int n, int a@[_Atomic n]);", "'_Atomic' in brackets needs a constant size"},
    {"int a@[1.0];", "the size of an array must be an integer"},
    {"int a@[-1];", "the size of this array is negative"},
    {"int a@[1ull << 62];", "this array is too large"},
    {"int a@[static 2];", "only a parameter's first brackets can hold keywords"},
    {"int a = sizeof(@static int);", "the name of a type can have only specifiers and qualifiers"},
    {"void f(int a, int @a);", "'a' is the name of two parameters"},
    {"void f(@static int a);", "a parameter can have no storage class but 'register'"},
    {"void f(int, @void);", "a parameter cannot be void"},
    {"int f@(void)[2];", "a function cannot return an array or a function"},
    /* Attributes */
    {"int a __attribute__((@aligned(3)));", "an alignment must be a power of two, up to 268435456"},
    {"int a __attribute__((@vector_size));", "'vector_size' takes one argument"},
    {"int a __attribute__((@vector_size(2)));", "no vector of 2 bytes can be made of 'int'"},
    {"int a __attribute__((@mode));", "'mode' takes a name"},
    {"int a __attribute__((@mode(V3SI)));", "the mode 'V3SI' is not supported for 'int'"},
    {IN_F("int a __attribute__((@cleanup(i)));"), "'cleanup' takes the name of a function"},
    {"typedef int t __attribute__((@ext_vector_type(4)));",
     "the attribute 'ext_vector_type' is not supported"},
    {"int @__seg_fs *p;", "the address space '__seg_fs' is not supported"},
    {"void f(int @n; int m);", "'n' has only a forward declaration"},
    {"void f(int n; long @n);", "'n' has another type in its forward declaration"},
    {"__attribute__((overloadable)) static void g(long); __attribute__((overloadable)) static void "
     "g(short); " IN_F("@g(i);"),
     "no single overload of 'g' fits these arguments best"},
    /* Tags */
    {"struct s; union @s *u;", "'s' is the tag of a struct already"},
    {"struct s { int a; }; @struct s { int b; };", "'s' is defined twice"},
    {"struct s { @static int a; };", "a member cannot have a storage class"},
    {"struct s { int n, @a[], b; };", "a flexible array must be the last member"},
    {"union u { int n, @a[]; };", "a union cannot have a flexible array"},
    {"struct s { struct s @a; };", "a member cannot have the type 'struct s', which has no size"},
    {"int n; struct s { int @a[n]; };", "the size of an array must be constant outside a function"},
    {"struct s { float @a : 2; };", "a bit-field must have an integer type"},
    {"struct s { char @a : 9; };", "the width of this bit-field must be from 1 to 8"},
    {"struct s { int a; union { int @a; }; };", "'a' is the name of two members"},
    {"int n; enum { @A = n };", "the value of an enumerator must be an integer constant"},
    {"enum { A = 2147483647, @B };", "the value of 'B' overflows"},
    {"@enum { A = -1, B = ~0ull };", "no integer type holds all the values of this enum"},
    /* Declarations and definitions */
    {IN_F("int @i;"), "'i' is declared twice in one scope"},
    {"typedef int t; int @t;", "'t' is declared twice in one scope"},
    {"typedef int t; typedef long @t;", "'t' is a typedef of another type already"},
    {"int @f(int) __attribute__((overloadable));",
     "'overloadable' is supported only if all are static and say it"},
    {"int f(int); int @f(char *);",
     "'f' is declared as 'int (char *)', and earlier as 'int (int)'"},
    {"int a; static int @a;", "'a' is static here, but was external"},
    {"static int a; int @a;", "'a' is external here, but was static"},
    {"int a; extern __thread int @a;", "'a' is thread-local in only one of its declarations"},
    {"int a = 1; int @a = 2;", "'a' is defined twice"},
    {"void f(void) {} void @f(void) {}", "'f' is defined twice"},
    {"int n, @a[n];", "'a' is outside any function, so the sizes of its arrays must be constant"},
    {"auto int @a;", "'a' is outside any function, so it cannot be 'auto' or 'register'"},
    {IN_F("static int @g(void);"), "'g' is a function, and cannot have that storage class here"},
    {IN_F("__thread int @a;"), "'a' is thread-local, so it must be 'static' or 'extern'"},
    {IN_F("static int @a[i];"), "'a' has static storage, so its size must be constant"},
    {IN_F("__auto_type @a;"), "'a' needs an initializer to be '__auto_type'"},
    {IN_F("__auto_type a = @{1};"), "the initializer of '__auto_type' cannot have braces"},
    {IN_F("__auto_type *@a = p;"),
     "'a' must be a local variable, declared alone and by its bare name, to be '__auto_type'"},
    {IN_F("struct t @a;"), "'a' has the type 'struct t', which has no size"},
    {"struct t @a;", "'a' has the type 'struct t', which has no size"},
    {"typedef int t @= 1;", "'t' is not a variable, so it cannot be initialized"},
    {IN_F("extern int a @= 1;"), "'a' is 'extern', so it cannot be initialized in a block"},
    {"@typedef int f(void) {}", "a function defined here cannot have that storage class"},
    {"struct t @f(void) {}", "'f' returns 'struct t', which has no size"},
    {"f(a) int @b; {}", "'b' is not in the list of parameters"},
    {"f(a) int a @= 1; {}", "a parameter cannot be initialized"},
    {"@_Static_assert(1 > 2, \"order\");", "static assertion failed: order"},
    /* Initializers */
    {IN_F("int a[i] @= {1};"), "an object of variable size cannot be initialized"},
    {"struct t a @= {1};", "'struct t' has no size, so it cannot be initialized"},
    {"int a[2] = {.@x = 1, 2};", "'int[2]' has no members to designate"},
    {"int a[2] = {[@2] = 1};", "this index is outside the array, or its range is empty"},
    {"int a[] = @\"ab\";", "this string cannot initialize 'int[]'"},
    {"int a[2] = @1;", "the initializer of an array needs braces"},
    {"int a; int b = @a + 1;", "the initializer of static storage must be constant"},
    {IN_F("static int *a = @&i;"), "the initializer of static storage must be constant"},
    {"double *a = @1.0;", "cannot convert 'double' to 'double *' in an initializer"},
    /* Expressions */
    {IN_F("int total = 0; @totl++; totl++;"), "'totl' is not declared; did you mean 'total'?"},
    {IN_F("i = 1 @+ f(1, p, d);"), "a void expression has no value"},
    {"extern struct t a; " IN_F("f(@a, p, d);"), "'struct t' is incomplete, so it has no value"},
    {IN_F("@(int *)d;"), "cannot cast 'double' to 'int *'"},
    {WITH_S("if (@s) i++;"), "a condition must be a number or a pointer, not 'struct s'"},
    {WITH_S("s@.cont;"), "'struct s' has no member 'cont'; did you mean 'count'?"},
    {WITH_S("q@.count;"), "'struct s *' is a pointer, so its members need '->'"},
    {WITH_S("s@->count;"), "'->' needs a pointer, not 'struct s'"},
    {IN_F("i@.a;"), "'int' is not a struct or a union, so it has no member 'a'"},
    {"struct t *t; " IN_F("t@->a;"), "'struct t' is incomplete, so it has no member 'a'"},
    {IN_F("p@[d];"), "cannot index 'int *' by 'double'"},
    {"struct t *t; " IN_F("t@[1];"), "cannot index 'struct t *', whose elements have no size"},
    {IN_F("@*i;"), "'*' needs a pointer, not 'int'"},
    {IN_F("@&1;"), "'&' needs an lvalue"},
    {WITH_S("@&s.b;"), "a bit-field has no address"},
    {IN_F("register int r; @&r;"), "'r' is 'register', so it has no address"},
    {IN_F("i + 1 @= 2;"), "'=' needs an lvalue to change"},
    {IN_F("const int c = 1; c@++;"), "'++' cannot change an object of type 'const int'"},
    {IN_F("d @% 2;"), "'%' cannot take 'double' and 'int'"},
    {IN_F("p @- &d;"), "'-' cannot take 'int *' and 'double *'"},
    {IN_F("@~d;"), "'~' cannot take 'double'"},
    {IN_F("i @? p : d;"), "'?:' cannot choose between 'int *' and 'double'"},
    {IN_F("_Generic(i, int: 1, @int: 2);"), "'_Generic' has this choice already"},
    {IN_F("@_Generic(i, long: 1);"), "'_Generic' has no choice for 'int'"},
    {IN_F("@sizeof(struct t);"), "'struct t' is incomplete, so it has no size"},
    {WITH_S("@sizeof s.b;"), "a bit-field has no size or alignment in bytes"},
    {WITH_S("__builtin_offsetof(struct s, @b);"), "a bit-field has no offset in bytes"},
    {WITH_S("__builtin_offsetof(struct s, count@[1]);"),
     "'offsetof' can index only an array, and only by an integer"},
    {IN_F("@i();"), "'int' is not a function, so it cannot be called"},
    {IN_F("@f(1);"), "'f' takes 3 arguments, not 1"},
    {IN_F("f(@int, p, d);"), "an argument must be a value, not a type"},
    {"struct t g(void); " IN_F("@g();"), "this call returns 'struct t', which has no size"},
    {IN_F("@__builtin_novel(i) + 1;"),
     "the builtin '__builtin_novel' is not known, and its type matters here"},
    {IN_F("__builtin_va_arg(p, @i);"), "this argument must be a type"},
    {IN_F("@__builtin_choose_expr(i, 1, 2);"),
     "'__builtin_choose_expr' cannot take these arguments"},
    {"int a = @({ 1; });", "a statement expression is allowed only in a function"},
    /* Statements */
    {IN_F("@break;"), "'break' is not in a loop or a switch"},
    {IN_F("switch (i) @continue;"), "'continue' is not in a loop"},
    {IN_F("switch (@d) case 1:;"), "a switch needs an integer, not 'double'"},
    {IN_F("switch (i) { case 1 ... 5: @case 3:; }"),
     "this switch has a case for that value already"},
    {IN_F("switch (i) @case i:;"), "the value of a case must be an integer constant"},
    {IN_F("switch (i) { default: @default:; }"), "this switch has a 'default' already"},
    {IN_F("@case 1:;"), "'case' is not in a switch"},
    {IN_F("@default:;"), "'default' is not in a switch"},
    {IN_F("a: @a:;"), "'a' is the name of two labels"},
    {IN_F("@goto a;"), "there is no label 'a' in this function"},
    {IN_F("@goto a; { int v[i]; a:; }"),
     "this jumps into the scope of 'v', whose type has a variable size"},
    {IN_F("{ int v[i]; a:; } @goto a;"),
     "this jumps into the scope of 'v', whose type has a variable size"},
    {IN_F("switch (i) { int v[i]; @case 1:; }"),
     "this jumps into the scope of 'v', whose type has a variable size"},
    {IN_F("@goto a; ({ a: 1; });"), "this jumps into a statement expression"},
    {"void *a = @&&b;", "there are no labels outside a function"},
    {IN_F("asm @const(\"\");"), "'asm' cannot be 'const'"},
    {IN_F("asm(@L\"\");"), "this string cannot have a prefix"},
    {IN_F("asm(\"\" : @\"=r\"(1));"), "an output of 'asm' must be an lvalue"},
    {"@asm(\"\" :);", "an 'asm' outside a function cannot have operands"},
};

static bool is_refused_so(const char *marked, const char *message)
{
    int before = (int)strcspn(marked, "@");
    char *text = sty_format("%.*s%s", before, marked, marked + before + 1);
    char *wanted = sty_format("t.i:1:%d: error: %s\n", before + 1, message);
    reading in;
    reading_start(&in, text, NULL);
    bool is_right = !in.file_set && in.heard.errors == 1 && strstr(capture_text(&in.heard), wanted);
    if (!is_right)
        print_error("%s\nwanted %sheard  %s\n", text, wanted, capture_text(&in.heard));
    reading_stop(&in);
    sty_free(text);
    sty_free(wanted);
    return is_right;
}

TEST(each_fault_is_one_error_at_its_place)
{
    size_t wrong = 0;
    for (size_t i = 0; i < STY_COUNT(faults); i++)
        wrong += !is_refused_so(faults[i].text, faults[i].message);
    assert_int_equal(wrong, 0);
}

TEST(reading_goes_on_after_errors)
{
    reading in;
    reading_start(&in,
                  "# 7 \"a \\\"b\\\".c\"\n"
                  "struct s { int a b; } x;\n"
                  "int f(int n) {\n"
                  "  for (int i = ; i < n; i++) { n += i; }\n"
                  "  if (n +) { n--; } else { n++; }\n"
                  "  n = f(1;\n"
                  "  return x.a + m;\n"
                  "}\n"
                  "int g(void) { return f(); }\n",
                  NULL);
    assert_null(in.file_set);
    assert_string_equal(capture_text(&in.heard),
                        "a \"b\".c:7:18: error: expected ';' before 'b'\n"
                        "a \"b\".c:9:16: error: expected an expression before ';'\n"
                        "a \"b\".c:10:10: error: expected an expression before ')'\n"
                        "a \"b\".c:11:10: error: expected ')' before ';'\n"
                        "a \"b\".c:12:16: error: 'm' is not declared\n"
                        "a \"b\".c:14:22: error: 'f' takes 1 argument, not 0\n");
    reading_stop(&in);
}

static void assert_repeats_give(const char *start, const char *piece, size_t errors,
                                const char *words)
{
    sty_ion text = {0};
    sty_put(&text, start);
    for (int i = 0; i < 5000; i++)
        sty_put(&text, piece);
    reading in;
    reading_start(&in, sty_ion_text(&text), NULL);
    assert_int_equal(in.heard.errors, errors);
    assert_contains(capture_text(&in.heard), words);
    reading_stop(&in);
    sty_ion_release(&text);
}

TEST(limits_end_the_reading)
{
    assert_repeats_give("int a = ", "(", 1,
                        "t.i:1:4105: error: brackets are nested more than 4096");
    assert_repeats_give("", "int = 1;\n", 20, "giving up after 20 errors");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(each_fault_is_one_error_at_its_place),
        test_in_folder(reading_goes_on_after_errors),
        test_in_folder(limits_end_the_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
