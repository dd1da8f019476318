#include "reading.h"

#include <zot/verify.h>
#include <zot/walk.h>

void reading_start(reading *in, const char *text, const char *option)
{
    write_text_file("t.i", text);
    in->doc = sty_therapist_new("test");
    capture_start(&in->heard, in->doc);
    in->session = suif_session_new(in->doc);
    suif_plan plan = {.input = "t.i", .preprocessor = SUIF_WORDS(option)};
    suif_pipeline *pipeline = suif_pipeline_new(in->session, &plan);
    assert_non_null(pipeline);
    in->file_set = suif_pipeline_read(pipeline);
    suif_pipeline_free(pipeline);
    if (in->file_set && !zot_verify(in->file_set))
        fail_msg("%.2000s\ndoes not verify:\n%s", text, capture_text(&in->heard));
}

void reading_stop(reading *in)
{
    suif_session_free(in->session);
    capture_stop(&in->heard);
    sty_therapist_free(in->doc);
}

void assert_reads(const char *text, const char *option)
{
    reading in;
    reading_start(&in, text, option);
    if (!in.file_set || *capture_text(&in.heard))
        fail_msg("%.2000s\nis refused:\n%s", text, capture_text(&in.heard));
    reading_stop(&in);
}

zot_object *reading_find(const reading *in, const zot_class *cls, size_t index)
{
    assert_non_null(in->file_set);
    ZOT_EACH (object, pyg_file_set_files(in->file_set), cls)
        if (index-- == 0)
            return object;
    fail_msg("there are too few of %s", cls->name);
    return NULL;
}
