/* The values and types of C's literals. */
#include <suif/c_literals.h>

#include "world.h"

typedef bool number_reader(zot_object *, const char *, size_t, suif_c_number *);

/* Reads from a block of just the text's size, so that the sanitizer sees any read past it. */
static void expect_number(world *w, number_reader *read, const char *text, const char *expected)
{
    size_t size = strlen(text);
    char *copy = memmove(sty_alloc(size), text, size);
    suif_c_number number;
    sty_ion found = {0};
    if (read(w->file_set, copy, size, &number)) {
        const zot_object *part = suif_type_element(number.type);
        sty_print(&found, "%s%s ", part ? "complex " : "", pyg_sto_name(part ? part : number.type));
        if (number.text)
            sty_put(&found, number.text);
        else
            sty_int_print(&found, number.value, 10);
    } else {
        sty_put(&found, number.error);
    }
    assert_string_equal(sty_ion_text(&found), expected);
    sty_ion_release(&found);
    sty_free(copy);
}

WORLD_TEST(numbers)
{
    static const char *const cases[][2] = {
        {"0", "int 0"},
        {"017", "int 15"},
        {"0b101u", "unsigned int 5"},
        {"2147483648", "long 2147483648"},
        {"0x80000000", "unsigned int 2147483648"},
        {"0XffffFFFFffffffff", "unsigned long 18446744073709551615"},
        {"9223372036854775808", "__int128 9223372036854775808"},
        {"1LLu", "unsigned long long 1"},
        {"0x1eL", "long 30"},
        {"010i", "complex int 8"},
        {"09.5", "double 09.5"},
        {".5e-3f", "float .5e-3"},
        {"0x1.8p1L", "long double 0x1.8p1"},
        {"1.f128", "_Float128 1."},
        {"1e2F32x", "_Float32x 1e2"},
        {"1.0dd", "_Decimal64 1.0"},
        {"2.0iF", "complex float 2.0"},
        {"2.0fj", "complex float 2.0"},
        {"08", "invalid digit in octal constant"},
        {"0b2", "invalid digit in binary constant"},
        {"1lL", "invalid suffix on integer constant"},
        {"1f", "invalid suffix on integer constant"},
        {"0x", "number has no digits"},
        {"1e+", "exponent has no digits"},
        {"0x1.8", "hexadecimal floating constant needs an exponent"},
        {"1.0.0", "invalid suffix on floating constant"},
    };
    for (size_t i = 0; i < STY_COUNT(cases); i++)
        expect_number(w, suif_c_read_number, cases[i][0], cases[i][1]);
}

WORLD_TEST(characters)
{
    static const char *const cases[][2] = {
        {"'a'", "int 97"},
        {"'\\377'", "int -1"},
        {"'\\''", "int 39"},
        {"'\\e'", "int 27"},
        {"'ab'", "int 24930"},
        {"'\xc3\xa9'", "int 50089"},
        {"L'\xc3\xa9'", "int 233"},
        {"L'\\xffffffff'", "int -1"},
        {"u'\\u20ac'", "unsigned short 8364"},
        {"U'\\U0001F600'", "unsigned int 128512"},
        {"''", "empty character constant"},
        {"'\\", "malformed character constant"},
        {"'\\x'", "\\x has no hexadecimal digits"},
        {"L'\\ud800'", "invalid universal character name"},
    };
    for (size_t i = 0; i < STY_COUNT(cases); i++)
        expect_number(w, suif_c_read_character, cases[i][0], cases[i][1]);
}

#define BYTES(text) text, sizeof(text) - 1

WORLD_TEST(strings)
{
    static const struct {
        const char *text, *value;
        size_t size;
        int64_t count;
    } cases[] = {
        {"\"\"", BYTES(""), 1},
        {"\"a\\0\\1012\\n\"", BYTES("a\0A2\n"), 6},
        {"\"\\x4\" \n \"1\"", BYTES("\0041"), 3},
        {"\"\xe9\\u20ac\\U0001F600\"", BYTES("\xe9\xe2\x82\xac\xf0\x9f\x98\x80"), 9},
        {"\"\xc3\xa9\" L\"b\"", BYTES("\xe9\0\0\0b\0\0\0"), 3},
        {"u\"\xf0\x9f\x98\x80\"", BYTES("\x3d\xd8\0\xde"), 3},
        {"R\"x(\\n)\")x\"", BYTES("\\n)\""), 5},
    };
    static const char *const bad[][2] = {{"L\"\xe9\"", "not valid UTF-8"},
                                         {"u\"a\" U\"b\"", "different prefixes"},
                                         {"\"\\u12\"", "incomplete"},
                                         {"\"a\" b", "malformed"}};
    suif_c_string_contents string;
    for (size_t i = 0; i < STY_COUNT(cases); i++) {
        assert_true(suif_c_read_string(w->file_set, cases[i].text, strlen(cases[i].text), &string));
        assert_int_equal(sty_length(string.value), cases[i].size);
        assert_memory_equal(string.value, cases[i].value, cases[i].size + 1);
        assert_int_equal(string.count, cases[i].count);
    }
    for (size_t i = 0; i < STY_COUNT(bad); i++) {
        assert_false(suif_c_read_string(w->file_set, bad[i][0], strlen(bad[i][0]), &string));
        assert_contains(string.error, bad[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers),
        cmocka_unit_test(characters),
        cmocka_unit_test(strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
