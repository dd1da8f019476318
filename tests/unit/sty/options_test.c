/* Command lines, help, and guesses at misspelt names. */
#include "capture.h"
#include "unit.h"

#include <sty/memory.h>
#include <sty/options.h>
#include <sty/spelling.h>

static const sty_option table[] = {
    STY_OPTION(0, "-o", "--output", "FILE", "where the result goes"),
    STY_OPTION(1, "-i", NULL, "NAME", "a prefix of the next option"),
    STY_OPTION(2, "-include", NULL, "FILE", "read first"),
    STY_OPTION(3, "-std=", NULL, "NAME", "the language"),
    STY_OPTION(4, "--verify-each", NULL, NULL,
               "check the whole program after every pass, which takes a while and finds much"),
    STY_OPTION(5, "--a-very-long-option-name", NULL, "VALUE", "starts a line"),
};

static void check_line(const char *expected, char *const *arguments)
{
    sty_therapist *doc = sty_therapist_new("test");
    capture heard;
    capture_start(&heard, doc);
    sty_option_parser parser = sty_options_start(doc, table, STY_COUNT(table), arguments);
    for (int id; (id = sty_next_option(&parser)) != STY_OPTIONS_END;)
        if (id != STY_BAD_OPTION)
            sty_print(&heard.text, "%s[%s]", id == STY_POSITIONAL ? "" : table[id].name,
                      parser.value ? parser.value : "none");
    assert_string_equal(capture_text(&heard), expected);
    capture_stop(&heard);
    sty_therapist_free(doc);
}

#define CHECK(expected, ...) check_line(expected, (char *[]){__VA_ARGS__, NULL})

TEST(values_are_joined_or_separate_and_come_in_order)
{
    CHECK("-o[a]-o[b]-o[c=d]-o[e]-o[]", "-oa", "-o", "b", "--output=c=d", "--output", "e",
          "--output=");
    CHECK("-include[f]-i[nc]-std=[c11]", "-include", "f", "-inc", "-std=c11");
    CHECK("[a]--verify-each[none][b]", "a", "--verify-each", "b");
}

TEST(dashes_are_values_and_end_the_options)
{
    CHECK("[-]-o[-]-o[--][]", "-", "-o", "-", "-o", "--", "");
    CHECK("[-o][--]", "--", "-o", "--");
    CHECK("", "--");
}

TEST(each_mistake_gets_one_message)
{
    CHECK("error: unknown option '--ouptut'; did you mean '--output'?\n", "--ouptut=x");
    CHECK("error: unknown option '--zebra'\n", "--zebra");
    CHECK("error: unknown option '-x'\n", "-x");
    CHECK("error: option '-o' needs a value (FILE)\n", "-o");
    CHECK("error: option '-std=' needs a value (NAME)\n[a.c]", "-std=", "a.c");
    CHECK("error: option '--verify-each' takes no value\n", "--verify-each=1");
}

TEST(help_is_aligned_and_wrapped)
{
    sty_ion out = {0};
    sty_print_options(&out, table, STY_COUNT(table));
    assert_string_equal(
        sty_ion_text(&out),
        "  -o, --output FILE  where the result goes\n"
        "  -i NAME            a prefix of the next option\n"
        "  -include FILE      read first\n"
        "  -std=NAME          the language\n"
        "  --verify-each      check the whole program after every pass, which takes a\n"
        "                     while and finds much\n"
        "  --a-very-long-option-name VALUE\n"
        "                     starts a line\n");
    sty_ion_release(&out);
}

static const char *nearest(const char *wanted)
{
    static const char *const names[] = {"run",  "dump",       "lost",
                                        "list", "gc-symbols", "instrument-loops"};
    sty_guess guess = {.wanted = wanted};
    for (size_t i = 0; i < STY_COUNT(names); i++)
        sty_guess_consider(&guess, names[i]);
    return guess.best ? guess.best : "none";
}

TEST(a_guess_is_near_or_absent)
{
    assert_string_equal(nearest("rnu"), "run");
    assert_string_equal(nearest("GC_SYMBOLS"), "gc-symbols");
    assert_string_equal(nearest("instr"), "instrument-loops");
    assert_string_equal(nearest("last"), "list");
    assert_string_equal(nearest("compile"), "none");
    assert_string_equal(nearest(""), "none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_joined_or_separate_and_come_in_order),
        cmocka_unit_test(dashes_are_values_and_end_the_options),
        cmocka_unit_test(each_mistake_gets_one_message),
        cmocka_unit_test(help_is_aligned_and_wrapped),
        cmocka_unit_test(a_guess_is_near_or_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
