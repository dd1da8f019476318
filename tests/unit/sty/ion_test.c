/* Output to memory and to sinks. */
#include "unit.h"

#include <errno.h>
#include <sty/ion.h>
#include <sty/memory.h>
#include <unistd.h>

TEST(text_is_formatted_at_any_length)
{
    sty_ion out = {0};
    assert_string_equal(sty_ion_text(&out), "");
    sty_put_number(&out, INT64_MIN);
    sty_put_spaces(&out, 2);
    sty_put_number(&out, 0);
    assert_string_equal(sty_ion_text(&out), "-9223372036854775808  0");
    sty_ion_release(&out);
    for (int width = 1; width < 300; width++) {
        char *expected = sty_format("<%*d", width, 7);
        sty_put_char(&out, '<');
        sty_print(&out, "%*d", width, 7);
        assert_string_equal(sty_ion_text(&out), expected);
        sty_free(expected);
        sty_ion_release(&out);
    }
}

static int collect(void *data, const char *bytes, size_t size)
{
    sty_put_bytes(data, bytes, size);
    return 0;
}

TEST(a_sink_gets_every_byte_in_order_from_a_bounded_buffer)
{
    sty_ion direct = {0}, collected = {0};
    sty_ion out = sty_ion_to_sink(collect, &collected);
    for (int i = 0; i < 100000; i++) {
        sty_print(&direct, "%d,", i);
        sty_print(&out, "%d,", i);
    }
    assert_true(sty_ion_flush(&out));
    assert_true(out.capacity < direct.size / 4);
    assert_string_equal(sty_ion_text(&collected), sty_ion_text(&direct));
    sty_ion_release(&out);
    sty_ion_release(&direct);
    sty_ion_release(&collected);
}

TEST(a_closed_pipe_is_a_lasting_error_and_no_signal)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    sty_ion out = sty_ion_to_descriptor(ends[1]);
    sty_put(&out, "lost");
    assert_false(sty_ion_flush(&out));
    close(ends[1]);
    sty_put(&out, "dropped");
    assert_false(sty_ion_flush(&out));
    assert_int_equal(out.error, EPIPE);
    sty_ion_release(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_formatted_at_any_length),
        cmocka_unit_test(a_sink_gets_every_byte_in_order_from_a_bounded_buffer),
        cmocka_unit_test(a_closed_pipe_is_a_lasting_error_and_no_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
