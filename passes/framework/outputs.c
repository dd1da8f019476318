/* The files of a run replace the old ones together, once all are written. So a disk that fills up
 * halfway through a folder, the remarks or the report changes none of them. */
#include "pipeline.h"

#include <errno.h>

/* An open file has no name, so a kill leaves nothing of it. But descriptors are few. */
enum { MOST_KEPT_OPEN = 64 };

bool framework_reader_has_left(sty_output *output, const char *path)
{
    sty_ion *out = sty_output_ion(output);
    return !sty_ion_flush(out) && out->error == EPIPE && strcmp(path, "-") == 0;
}

bool framework_hold_output(suif_pipeline *pipeline, sty_output **place)
{
    sty_output *output = *place;
    bool is_written = pipeline->held.count < MOST_KEPT_OPEN ? sty_ion_flush(sty_output_ion(output))
                                                            : sty_output_close(output);
    if (is_written)
        STY_PUSH(&pipeline->held, output);
    *place = NULL;
    /* The commit only reports the failure. */
    return is_written || sty_output_commit(output);
}

bool framework_settle_outputs(suif_pipeline *pipeline, bool keep)
{
    size_t count = pipeline->held.count;
    for (size_t i = 0; keep && i < count; i++)
        if (!sty_output_close(pipeline->held.items[i])) {
            keep = sty_output_commit(pipeline->held.items[i]);
            pipeline->held.items[i] = NULL;
        }
    pipeline->held.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (keep)
            keep = sty_output_commit(pipeline->held.items[i]);
        else
            sty_output_abandon(pipeline->held.items[i]);
    }
    STY_RELEASE(&pipeline->held);
    return keep;
}
