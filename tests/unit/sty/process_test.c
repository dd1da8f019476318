/* Other programs, and deep recursion. */
#include "capture.h"
#include "unit.h"

#include <signal.h>
#include <sty/memory.h>
#include <sty/process.h>

enum { MORE_THAN_A_PIPE = 1 << 20 };

/* Feeds the script more than a pipe holds. */
static void check_script(const char *script, int status, size_t output_size, size_t errors_size)
{
    sty_therapist *doc = sty_therapist_new("test");
    sty_ion input = {0}, output = {0}, errors = {0};
    sty_put_spaces(&input, MORE_THAN_A_PIPE);
    sty_command command = {.arguments = (const char *[]){"sh", "-c", script, NULL},
                           .input = input.bytes,
                           .input_size = input.size,
                           .output = &output,
                           .errors = &errors};
    assert_int_equal(sty_run_command(doc, &command), status);
    assert_int_equal(output.size, output_size);
    assert_int_equal(errors.size, errors_size);
    sty_ion_release(&input);
    sty_ion_release(&output);
    sty_ion_release(&errors);
    sty_therapist_free(doc);
}

TEST(full_pipes_do_not_deadlock)
{
    check_script("cat", 0, MORE_THAN_A_PIPE, 0);
    check_script("head -c 300000 /dev/zero; cat >&2", 0, 300000, MORE_THAN_A_PIPE);
}

TEST(a_program_may_end_without_reading)
{
    check_script("exit 3", 3, 0, 0);
    check_script("kill -KILL $$", 128 + SIGKILL, 0, 0);
}

TEST(arguments_stay_text_and_a_missing_program_is_reported)
{
    capture heard;
    capture_start(&heard, sty_therapist_new("test"));
    sty_command echo = {.arguments = (const char *[]){"echo", "$HOME; *", NULL},
                        .input = "",
                        .output = &heard.text};
    assert_int_equal(sty_run_command(heard.doc, &echo), 0);
    sty_command absent = {.arguments = (const char *[]){"./absent", NULL}};
    assert_int_equal(sty_run_command(heard.doc, &absent), -1);
    assert_string_equal(capture_text(&heard),
                        "$HOME; *\nerror: cannot run './absent': No such file or directory\n");
    capture_stop(&heard);
    sty_therapist_free(heard.doc);
}

static int descend(int depth)
{
    volatile char frame[900];
    frame[depth % 900] = 1;
    return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 900];
}

static void count_levels(void *data)
{
    *(int *)data = descend(250000);
}

static void run_out(void *data)
{
    (void)data;
    sty_out_of_memory();
}

static void nest(void *data)
{
    if (!sty_run_deep(run_out, NULL))
        sty_run_deep(count_levels, data);
}

TEST(the_deep_stack_nests_and_survives_running_out_of_memory)
{
    assert_false(sty_run_deep(run_out, NULL));
    int levels = 0;
    assert_true(sty_run_deep(nest, &levels));
    assert_int_equal(levels, 250000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_pipes_do_not_deadlock),
        cmocka_unit_test(a_program_may_end_without_reading),
        cmocka_unit_test(arguments_stay_text_and_a_missing_program_is_reported),
        cmocka_unit_test(the_deep_stack_nests_and_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
