/* Watching a pipeline at work: --verify-each, --print-after and --time-passes. */
#include "watch.h"
#include "requirements.h"

#include <passes/naming.h>
#include <sty/spelling.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include <zot/file.h>
#include <zot/print.h>

static const double MICROSECOND = 1e-6, NANOSECOND = 1e-9, PERCENT = 100;

bool framework_verify_after(const suif_run *run, const zot_object *file_set)
{
    suif_pipeline *pipeline = run->pipeline;
    if (!pipeline->plan.verifies_each)
        return true;
    if (!framework_verify(pipeline->session, file_set, run->pass->stores_ir ? NULL : run))
        return false;
    pipeline->is_unverified = false;
    sty_map_clear(&pipeline->unverified);
    return true;
}

static bool has_name(sty_guess *guess, const suif_run *runs, size_t count)
{
    for (size_t i = 0; i < count && runs[i].pass; i++) {
        if (strcmp(runs[i].pass->name, guess->wanted) == 0)
            return true;
        sty_guess_consider(guess, runs[i].pass->name);
    }
    return false;
}

bool framework_watch(suif_pipeline *pipeline, const char *name)
{
    sty_guess guess = {.wanted = name};
    STY_NEED(pipeline->doc,
             strcmp(name, "all") == 0 || has_name(&guess, &pipeline->front, 1) ||
                 has_name(&guess, pipeline->runs.items, pipeline->runs.count) ||
                 has_name(&guess, pipeline->suppliers.items, pipeline->suppliers.count),
             STY_NOWHERE, "--print-after names '%s', which is not among the passes to run%s", name,
             sty_guess_hint(&guess));
    STY_PUSH(&pipeline->watched, name);
    return true;
}

static bool is_watched(const suif_run *run)
{
    for (size_t i = 0; i < run->pipeline->watched.count; i++) {
        const char *name = run->pipeline->watched.items[i];
        if (strcmp(name, run->pass->name) == 0 ||
            (strcmp(name, "all") == 0 && run->pass->kind == SUIF_TRANSFORM))
            return true;
    }
    return false;
}

static bool print_chosen(const zot_object *file_set, const char *name, sty_ion *out)
{
    zot_objects chosen = {0};
    bool printed = framework_find_definitions(file_set, name, &chosen);
    for (size_t i = 0; printed && i < chosen.count; i++)
        printed = zot_load(chosen.items[i]) && zot_print(chosen.items[i], ZOT_TEXT, out);
    STY_RELEASE(&chosen);
    return printed;
}

bool framework_print_after(const suif_run *run, const zot_object *file_set)
{
    if (!is_watched(run))
        return true;
    const char *only = run->pipeline->plan.only;
    sty_ion out = sty_ion_to_descriptor(STDERR_FILENO);
    sty_print(&out, "// after %s\n", run->pass->name);
    bool printed = only ? print_chosen(file_set, only, &out) : zot_print(file_set, ZOT_TEXT, &out);
    sty_ion_flush(&out);
    printed |= out.error != 0;
    sty_ion_release(&out);
    return printed;
}

static double cpu_seconds(int who)
{
    struct rusage usage = {0};
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           ((double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * MICROSECOND);
}

/* Children count, as preprocessors and the passes of --via-disk are processes. */
framework_time framework_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (framework_time){.wall = (double)now.tv_sec + ((double)now.tv_nsec * NANOSECOND),
                            .cpu = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN)};
}

static framework_time time_since(framework_time start, const char *name)
{
    framework_time now = framework_now();
    return (framework_time){name, now.wall - start.wall, now.cpu - start.cpu};
}

void framework_note_time(const suif_run *run, framework_time start)
{
    framework_time taken = time_since(start, run->pass->name);
    run->pipeline->report.seconds = taken.wall;
    if (run->pipeline->plan.times_passes)
        STY_PUSH(&run->pipeline->times, taken);
}

static void put_row(sty_ion *out, framework_time row, framework_time total)
{
    double wall = row.wall > 0 ? row.wall : 0, cpu = row.cpu > 0 ? row.cpu : 0;
    sty_print(out, "%10.4f %10.4f %6.1f%%  %s\n", wall, cpu,
              total.wall > 0 ? PERCENT * wall / total.wall : 0, row.name);
}

void framework_print_times(suif_pipeline *pipeline)
{
    if (pipeline->times.count == 0)
        return;
    framework_time total = time_since(pipeline->started, "total"), rest = total;
    sty_ion out = sty_ion_to_descriptor(STDERR_FILENO);
    sty_print(&out, "%10s %10s %7s  %s\n", "wall (s)", "CPU (s)", "share", "pass");
    for (size_t i = 0; i < pipeline->times.count; i++) {
        put_row(&out, pipeline->times.items[i], total);
        rest.wall -= pipeline->times.items[i].wall;
        rest.cpu -= pipeline->times.items[i].cpu;
    }
    rest.name = "between passes";
    put_row(&out, rest, total);
    put_row(&out, total, total);
    sty_ion_flush(&out);
    sty_ion_release(&out);
    STY_RELEASE(&pipeline->times);
}
