/* No truncation and no flipped bit of a real program's file is read as a program. */
#include "capture.h"
#include "folder.h"

#include "../../zot/src/store/container.h"

#include <passes/pipeline.h>
#include <sty/file.h>
#include <zot/context.h>
#include <zot/file.h>

typedef struct specimen {
    suif_session *session;
    capture heard;
    sty_ion file;
} specimen;

static int store_program(void **state)
{
    static specimen it;
    void *folder = NULL;
    sty_therapist *doc = sty_therapist_new("test");
    it.session = suif_session_new(doc);
    capture_start(&it.heard, doc);
    assert_int_equal(enter_fresh_folder(&folder), 0);
    suif_plan plan = {.input = INPUTS "small.c", .output = "small.suif"};
    suif_pipeline *pipeline = suif_pipeline_new(it.session, &plan);
    assert_true(suif_pipeline_run(pipeline) && sty_read_file(doc, plan.output, &it.file));
    suif_pipeline_free(pipeline);
    *state = &it;
    return remove_fresh_folder(&folder);
}

static int release(void **state)
{
    specimen *it = *state;
    sty_therapist *doc = it->heard.doc;
    capture_stop(&it->heard);
    sty_ion_release(&it->file);
    suif_session_free(it->session);
    sty_therapist_free(doc);
    return 0;
}

/* A refusal must come with one message, which names the file. */
static bool is_accepted(specimen *it, size_t size)
{
    capture_clear(&it->heard);
    zot_object *root = zot_read_bytes(suif_session_context(it->session), "f", it->file.bytes, size);
    bool is_loaded = root && zot_load_all(root);
    zot_discard(root);
    assert_int_equal(it->heard.errors, !is_loaded);
    if (!is_loaded)
        assert_contains(capture_text(&it->heard), "f: error: ");
    return is_loaded;
}

static void every_truncation_is_refused(void **state)
{
    specimen *it = *state;
    for (size_t size = 0; size < it->file.size; size++)
        assert_false(is_accepted(it, size));
    assert_true(is_accepted(it, it->file.size));
}

static void every_flipped_bit_is_refused(void **state)
{
    specimen *it = *state;
    for (size_t bit = 0; bit < it->file.size * 8; bit++) {
        uint8_t *byte = (uint8_t *)it->file.bytes + bit / 8;
        *byte ^= 1U << bit % 8;
        assert_false(is_accepted(it, it->file.size));
        *byte ^= 1U << bit % 8;
    }
    assert_true(is_accepted(it, it->file.size));
    print_message("%zu bits\n", it->file.size * 8);
}

/* The trailer is sound, and claims too much for the directory. */
static void a_block_may_not_expand_without_bound(void **state)
{
    specimen *it = *state;
    zio_source source = zio_empty_source(it->heard.doc, "f");
    zio_open_bytes(&source, it->file.bytes, it->file.size);
    zio_block block;
    assert_true(zio_find_last_block(&source, &block));
    zio_close(&source);
    const uint64_t sizes[] = {(block.stored_size + 1) * 1024, (1 << 30) + 1, UINT64_MAX,
                              block.size};
    for (size_t i = 0; i < STY_COUNT(sizes); i++) {
        zio_sink sink = {.doc = it->heard.doc, .out = &it->file};
        it->file.size -= ZIO_TRAILER_SIZE;
        block.size = sizes[i];
        zio_put_trailer(&sink, &block);
        zio_release_sink(&sink);
        bool is_true_size = i + 1 == STY_COUNT(sizes);
        assert_int_equal(is_accepted(it, it->file.size), is_true_size);
        if (!is_true_size)
            assert_contains(capture_text(&it->heard), "a block claims too large a size");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_bit_is_refused),
        cmocka_unit_test(a_block_may_not_expand_without_bound),
    };
    return cmocka_run_group_tests(tests, store_program, release);
}
