/* Progress, on standard error. */
#include "reduce.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80 };
static const double live_pause = 0.1, plain_pause = 30;

static void describe(const reduce_job *job, const char *title, sty_ion *out)
{
    sty_print(out, "%s: ", title);
    for (size_t i = 0; i < job->form_count; i++) {
        size_t lines = job->forms[i].best_lines;
        if (!job->forms[i].reader->stores_ir) {
            sty_print(out, "%zu line%s, ", lines, lines == 1 ? "" : "s");
            break;
        }
    }
    size_t objects = 0;
    ZOT_EACH (object, job->root, NULL)
        objects++;
    sty_print(out, "%zu objects, %zu run%s, %.1f s", objects, job->runs, job->runs == 1 ? "" : "s",
              reduce_now() - job->started);
}

static void emit(const char *before, const char *text, size_t size, const char *after)
{
    sty_ion out = sty_ion_to_descriptor(STDERR_FILENO);
    sty_print(&out, "%s%.*s%s", before, (int)size, text, after);
    sty_ion_flush(&out);
    sty_ion_release(&out);
}

void reduce_clear_progress(const reduce_job *job)
{
    if (job->is_live)
        emit("\r\033[K", "", 0, "");
}

void reduce_tell(reduce_job *job, const char *title)
{
    sty_ion line = {0};
    describe(job, title, &line);
    reduce_clear_progress(job);
    emit("", line.bytes, line.size, "\n");
    sty_ion_release(&line);
    job->shown = reduce_now();
}

void reduce_show_progress(reduce_job *job)
{
    if (reduce_now() - job->shown < (job->is_live ? live_pause : plain_pause))
        return;
    if (!job->is_live) {
        reduce_tell(job, job->step);
        return;
    }
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t room = (window.ws_col > 0 ? window.ws_col : USUAL_COLUMNS) - 1U;
    sty_ion line = {0};
    describe(job, job->step, &line);
    emit("\r", line.bytes, line.size < room ? line.size : room, "\033[K");
    sty_ion_release(&line);
    job->shown = reduce_now();
}
