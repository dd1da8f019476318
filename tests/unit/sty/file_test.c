/* Files are replaced whole or not at all. */
#include "capture.h"
#include "folder.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sty/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void check_file(const char *path, const char *expected)
{
    sty_therapist *doc = sty_therapist_new("test");
    sty_ion text = {0};
    assert_true(sty_read_file(doc, path, &text));
    assert_string_equal(sty_ion_text(&text), expected);
    sty_ion_release(&text);
    sty_therapist_free(doc);
}

static void check_entry_count(size_t expected)
{
    glob_t found;
    assert_int_equal(glob("*", GLOB_PERIOD, NULL, &found), 0);
    assert_int_equal(found.gl_pathc - 2, expected); /* without . and .. */
    globfree(&found);
}

/* `complaint` is empty if the write should succeed. */
static void check_write(const char *path, const char *text, const char *complaint)
{
    capture heard;
    capture_start(&heard, sty_therapist_new("test"));
    sty_output *output = sty_output_open(heard.doc, path);
    if (output)
        sty_put(sty_output_ion(output), text);
    assert_int_equal(output && sty_output_commit(output), !*complaint);
    assert_string_equal(capture_text(&heard), complaint);
    capture_stop(&heard);
    sty_therapist_free(heard.doc);
}

TEST(a_replaced_file_keeps_its_mode)
{
    struct stat status;
    umask(022);
    check_write("out", "a long old text", "");
    assert_true(stat("out", &status) == 0 && (status.st_mode & 0777) == 0644);
    assert_int_equal(chmod("out", 0760), 0);
    check_write("out", "new", "");
    check_file("out", "new");
    assert_true(stat("out", &status) == 0 && (status.st_mode & 0777) == 0760);
    check_entry_count(1);
}

TEST(links_are_followed_even_to_nothing)
{
    assert_int_equal(mkdir("sub", 0700), 0);
    assert_int_equal(symlink("target", "sub/link"), 0);
    check_write("sub/link", "first", "");
    check_file("sub/target", "first");
    check_write("sub/link", "second", "");
    check_file("sub/target", "second");
    assert_int_equal(symlink("loop", "loop"), 0);
    check_write("loop", "", "loop: error: cannot write: Too many levels of symbolic links\n");
}

TEST(a_fifo_is_written_in_place)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    check_write("pipe", "through", "");
    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text), strlen("through"));
    close(reader);
}

TEST(a_failed_write_leaves_the_old_file)
{
    write_text_file("out", "old");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}), 0);
    check_write("out", "more than fits", "out: error: cannot write: File too large\n");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    check_write("no/out", "", "no/out: error: cannot write: No such file or directory\n");
    check_write(".", "", ".: error: cannot write: Is a directory\n");
    check_file("out", "old");
    check_entry_count(1);
}

static sty_output *start_writing(sty_therapist *doc)
{
    sty_output *output = sty_output_open(doc, "out");
    sty_put(sty_output_ion(output), "half");
    sty_ion_flush(sty_output_ion(output));
    return output;
}

TEST(abandoning_leaves_no_trace)
{
    write_text_file("out", "old");
    sty_therapist *doc = sty_therapist_new("test");
    sty_output_abandon(start_writing(doc));
    sty_therapist_free(doc);
    check_file("out", "old");
    check_entry_count(1);
}

TEST(being_killed_leaves_no_trace)
{
    int unnamed = open(".", O_WRONLY | O_TMPFILE, 0600);
    if (unnamed < 0)
        skip();
    close(unnamed);
    write_text_file("out", "old");
    pid_t writer = fork();
    if (writer == 0) {
        start_writing(sty_therapist_new("test"));
        raise(SIGKILL);
    }
    int status = 0;
    assert_int_equal(waitpid(writer, &status, 0), writer);
    assert_int_equal(WTERMSIG(status), SIGKILL);
    check_file("out", "old");
    check_entry_count(1);
}

TEST(what_cannot_be_read_is_reported)
{
    capture heard;
    capture_start(&heard, sty_therapist_new("test"));
    sty_ion text = {0};
    assert_false(sty_read_file(heard.doc, "absent", &text));
    assert_false(sty_read_file(heard.doc, ".", &text));
    assert_string_equal(capture_text(&heard),
                        "absent: error: cannot read: No such file or directory\n"
                        ".: error: cannot read: Is a directory\n");
    sty_ion_release(&text);
    capture_stop(&heard);
    sty_therapist_free(heard.doc);
}

TEST(a_scratch_file_has_no_name)
{
    sty_therapist *doc = sty_therapist_new("test");
    int scratch = sty_scratch_file(doc);
    struct stat status;
    assert_int_equal(write(scratch, "x", 1), 1);
    assert_int_equal(fstat(scratch, &status), 0);
    assert_int_equal(status.st_nlink, 0);
    close(scratch);
    sty_therapist_free(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_replaced_file_keeps_its_mode),
        test_in_folder(links_are_followed_even_to_nothing),
        test_in_folder(a_fifo_is_written_in_place),
        test_in_folder(a_failed_write_leaves_the_old_file),
        test_in_folder(abandoning_leaves_no_trace),
        test_in_folder(being_killed_leaves_no_trace),
        test_in_folder(what_cannot_be_read_is_reported),
        test_in_folder(a_scratch_file_has_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
