/* The scanner's short cuts must agree with its rules. They are not taken near the end of a text,
 * so each text is read twice: as it is, and with blanks after it. */
#include "reading.h"

#include <sty/memory.h>

/* Each is a constant of value 1. */
static const char *const ones[] = {
    "3- -2==5",
    "1<<2>=4",
    "1&&!0",
    "2&~1&&1",
    "1?1:0",
    "1.==1",
    ".5+.5==1",
    "1e+1==10",
    "0x1p-1==.5",
    "1'0==10",
    "1/**/+0",
    "L'a'==97",
    "sizeof u8\"\"",
    "sizeof R\"()\"",
    "s$t",
    "s\xc3\xa9",
    "s\\u00e9",
    "!s",
    "__extension__ 1",
    "sizeof(char<:1:>)",
    "sizeof(char[1])",
    "sizeof((char)<%0%>)",
    "sizeof((t*)0)->m",
    "sizeof(t){}.m",
    "\n 1\r\n",
};

static const char *const mistakes[] = {
    "0xe+1", "1$", "1..2", "s..s", "s\\u00", "s--1", "s[ [0]]", "gnu ::s", "s::s", "L\"", "\n  )",
};

static char *reports_on(const char *expression, int blanks)
{
    char *text = sty_format("enum{s,s$t,s\xc3\xa9=1};typedef struct{char m;}t;\n"
                            "int v[(%s)==1?1:-1];\n%*s",
                            expression, blanks, "");
    reading in;
    reading_start(&in, text, NULL);
    char *reports = sty_copy_text(capture_text(&in.heard));
    reading_stop(&in);
    sty_free(text);
    return reports;
}

static void assert_same_both_ways(const char *expression, bool is_valid)
{
    char *by_rules = reports_on(expression, 0), *by_short_cuts = reports_on(expression, 64);
    assert_string_equal(by_rules, by_short_cuts);
    if (is_valid != !*by_rules)
        fail_msg("%s gives:\n%s", expression, by_rules);
    sty_free(by_rules);
    sty_free(by_short_cuts);
}

TEST(tokens_end_where_they_should)
{
    for (size_t i = 0; i < STY_COUNT(ones); i++)
        assert_same_both_ways(ones[i], true);
    for (size_t i = 0; i < STY_COUNT(mistakes); i++)
        assert_same_both_ways(mistakes[i], false);
}

TEST(names_differ_in_their_last_byte_at_any_length)
{
    sty_ion text = {0};
    for (int size = 1; size <= 40; size++)
        sty_print(&text, "enum { n%0*d = %d, n%0*d = -%d };\n", size, 0, size, size, 1, size);
    for (int size = 1; size <= 40; size++)
        sty_print(&text, "_Static_assert(n%0*d - n%0*d == %d, \"\");\n", size, 0, size, 1,
                  2 * size);
    assert_reads(sty_ion_text(&text), NULL);
    sty_ion_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(tokens_end_where_they_should),
        test_in_folder(names_differ_in_their_last_byte_at_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
