/* What the therapist prints on standard error. */
#include "capture.h"
#include "folder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sty/memory.h>
#include <sys/stat.h>
#include <unistd.h>

static void report_to(int descriptor, sty_position where, const char *message)
{
    sty_therapist *doc = sty_therapist_new("tool");
    int saved = dup(STDERR_FILENO);
    dup2(descriptor, STDERR_FILENO);
    sty_error(doc, where, "%s", message);
    dup2(saved, STDERR_FILENO);
    close(saved);
    sty_therapist_free(doc);
}

/* A dollar sign marks the end of the report. */
static void check_printed(int reader, int writer, sty_position where, const char *message,
                          const char *expected)
{
    report_to(writer, where, message);
    assert_int_equal(write(writer, "$", 1), 1);
    char text[1000] = "";
    for (size_t size = 0; size < sizeof text - 1 && read(reader, text + size, 1) == 1; size++) {
        if (text[size] == '$') {
            text[size] = '\0';
            break;
        }
    }
    assert_string_equal(text, expected);
}

static void check(sty_position where, const char *message, const char *expected)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    check_printed(ends[0], ends[1], where, message, expected);
    close(ends[0]);
    close(ends[1]);
}

static void check_excerpt(const char *source, uint32_t line, uint32_t column, const char *excerpt)
{
    write_text_file("a.c", source);
    char *expected = sty_format("a.c:%u:%u: error: bad\n%s", line, column, excerpt);
    check((sty_position){"a.c", line, column}, "bad", expected);
    sty_free(expected);
}

TEST(only_the_known_part_of_a_position_is_shown)
{
    check(STY_NOWHERE, "bad", "tool: error: bad\n");
    check(STY_IN_FILE("a.c"), "bad", "a.c: error: bad\n");
    check((sty_position){"a.c", 3, 0}, "bad", "a.c:3: error: bad\n");
}

TEST(the_caret_stands_under_its_byte)
{
    check_excerpt("one\ntwo x", 2, 5, "    two x\n        ^\n");
    check_excerpt("\tx\r\n", 1, 2, "        x\n        ^\n");
    check_excerpt("é x\n", 1, 4, "    é x\n      ^\n");
    check_excerpt("\033\377x\n", 1, 3, "    \\x1b\\xffx\n            ^\n");
    check_excerpt("ab\r\n", 1, 900, "    ab\n      ^\n");
    check_excerpt("ab\n", 2, 1, "");
}

TEST(a_long_line_is_clipped_around_the_caret)
{
    char *source = sty_format("\n%050000dx%050000d\n", 0, 0);
    char *excerpt = sty_format("    ...%080dx%079d...\n%88s\n", 0, 0, "^");
    check_excerpt(source, 2, 50001, excerpt);
    sty_free(source);
    sty_free(excerpt);
}

TEST(a_fifo_is_not_read_and_names_cannot_drive_the_terminal)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    check((sty_position){"pipe", 1, 1}, "bad", "pipe:1:1: error: bad\n");
    check(STY_IN_FILE("a\nb"), "\033[2J\302\233", "a\\x0ab: error: \\x1b[2J\\xc2\\x9b\n");
}

TEST(a_terminal_gets_colour_unless_it_is_refused)
{
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (screen < 0)
        skip();
    assert_int_equal(unlockpt(screen), 0);
    int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
    assert_true(terminal >= 0);
    setenv("TERM", "xterm", true);
    unsetenv("NO_COLOR");
    check_printed(screen, terminal, STY_NOWHERE, "bad",
                  "\033[1mtool: \033[1;31merror:\033[0m bad\r\n");
    setenv("NO_COLOR", "1", true);
    check_printed(screen, terminal, STY_NOWHERE, "bad", "tool: error: bad\r\n");
    close(terminal);
    close(screen);
}

static bool want_then_need(sty_therapist *doc)
{
    sty_warning(doc, STY_NOWHERE, "first");
    if (!STY_WANT(doc, false, STY_NOWHERE, "wanted %d", 1))
        sty_note(doc, STY_NOWHERE, "going on");
    STY_NEED(doc, false, STY_NOWHERE, "needed");
    return true;
}

TEST(want_goes_on_and_need_gives_up)
{
    sty_therapist *doc = sty_therapist_new("tool");
    capture heard;
    capture_start(&heard, doc);
    assert_false(want_then_need(doc));
    assert_string_equal(capture_text(&heard),
                        "warning: first\nerror: wanted 1\nnote: going on\nerror: needed\n");
    assert_int_equal(sty_error_count(doc), 2);
    capture_stop(&heard);
    sty_therapist_free(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(only_the_known_part_of_a_position_is_shown),
        test_in_folder(the_caret_stands_under_its_byte),
        test_in_folder(a_long_line_is_clipped_around_the_caret),
        test_in_folder(a_fifo_is_not_read_and_names_cannot_drive_the_terminal),
        test_in_folder(a_terminal_gets_colour_unless_it_is_refused),
        test_in_folder(want_goes_on_and_need_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
