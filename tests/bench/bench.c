/* Runs the rows and prints each beside its peers. The contenders of a row take turns, so that a
 * busy spell slows them alike, and each keeps its best time and its highest peak of memory.
 * The exit status is 1 if a command fails or a target is missed. */
#include "measure.h"
#include "rows.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sty/file.h>
#include <sty/memory.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROUNDS = 9 };

typedef struct runner {
    sty_therapist *doc;
    const char *suif;
    bool missed;
} runner;

typedef struct score {
    double figure; /* milliseconds, or the kilobytes of a product */
    double megabytes;
} score;

static bool improve(const runner *bench, const row *job, const char *variant, const contender *who,
                    score *best)
{
    const char *hole = strstr(who->command, "{}");
    char *command =
        hole ? sty_format("%.*s%s%s", (int)(hole - who->command), who->command, variant, hole + 2)
             : sty_copy_text(who->command);
    cost run;
    bool is_measured = bench_measure(bench->doc, bench->suif, command, &run);
    sty_free(command);
    if (!is_measured)
        return false;
    double figure = job->uses_wall_time ? run.wall_milliseconds : run.milliseconds;
    if (who->product) {
        struct stat product;
        STY_NEED(bench->doc, stat(who->product, &product) == 0, STY_IN_FILE(who->product),
                 "cannot measure: %s", strerror(errno));
        figure = (double)product.st_size / 1e3;
    }
    if (best->figure == 0 || figure < best->figure)
        best->figure = figure;
    if (run.megabytes > best->megabytes)
        best->megabytes = run.megabytes;
    return true;
}

static void print_score(const contender *who, score best)
{
    printf("  %-24s %7.1f %s", who->name, best.figure, who->product ? "KB" : "ms");
    if (who->product)
        printf("%10s", "");
    else
        printf(" %6.1f MB", best.megabytes);
}

static void print_verdict(runner *bench, double figure, double target, const char *unit)
{
    printf(" (at most %g%s: %s)", target, unit, figure <= target ? "met" : "MISSED");
    bench->missed |= figure > target;
}

static void print_ratio(runner *bench, const char *what, double ratio, double target)
{
    printf("  %s %.*f x", what, ratio < 0.1 ? 3 : 2, ratio);
    if (target > 0)
        print_verdict(bench, ratio, target, "");
}

static void print_peer(runner *bench, const contender *peer, score theirs, score ours)
{
    print_score(peer, theirs);
    print_ratio(bench, peer->product ? "size" : "time", ours.figure / theirs.figure, peer->target);
    if (!peer->product)
        print_ratio(bench, "memory", ours.megabytes / theirs.megabytes, peer->memory_target);
    putchar('\n');
}

static void put_numbered(sty_ion *out, const char *text, int number)
{
    for (; *text; text++) {
        if (*text == '@')
            sty_print(out, "%d", number);
        else
            sty_put_bytes(out, text, 1);
    }
}

static bool prepare(const runner *bench, const row *job, const char *step)
{
    int count = strchr(step, '@') ? job->copies : 1;
    bool succeeded = true;
    for (int copy = 0; succeeded && copy < count; copy++) {
        sty_ion command = {0};
        cost ignored;
        put_numbered(&command, step, copy);
        succeeded = bench_measure(bench->doc, bench->suif, sty_ion_text(&command), &ignored);
        sty_ion_release(&command);
    }
    return succeeded;
}

static bool write_source(sty_therapist *doc, const row *job)
{
    sty_output *output = sty_output_open(doc, job->source_name ? job->source_name : "source.c");
    if (!output)
        return false;
    sty_ion *out = sty_output_ion(output);
    if (!job->copies)
        sty_put(out, job->source);
    for (int copy = 0; copy < job->copies; copy++)
        put_numbered(out, job->source, copy);
    return sty_output_commit(output);
}

static void run_contest(runner *bench, const row *job, const char *variant)
{
    score ours = {0}, theirs[MOST_PEERS] = {0};
    int rounds = job->ours.product ? 1 : job->rounds ? job->rounds : ROUNDS;
    for (int round = 0; round < rounds; round++) {
        if (!improve(bench, job, variant, &job->ours, &ours))
            return;
        for (size_t i = 0; i < MOST_PEERS && job->peers[i].name; i++)
            if (!improve(bench, job, variant, &job->peers[i], &theirs[i]))
                return;
    }
    print_score(&job->ours, ours);
    if (job->time_limit > 0)
        print_verdict(bench, ours.figure, job->time_limit, " ms");
    printf("%s%s\n", *variant ? "  " : "", variant);
    for (size_t i = 0; i < MOST_PEERS && job->peers[i].name; i++)
        print_peer(bench, &job->peers[i], theirs[i], ours);
}

static void run_row(runner *bench, const row *job)
{
    printf("\n%s\n", job->work);
    fflush(stdout);
    if (job->source && !write_source(bench->doc, job))
        return;
    for (size_t i = 0; i < MOST_STEPS && job->preparation[i]; i++)
        if (!prepare(bench, job, job->preparation[i]))
            return;
    if (!job->variants)
        run_contest(bench, job, "");
    for (size_t i = 0; job->variants && job->variants[i]; i++)
        run_contest(bench, job, job->variants[i]);
}

static bool run_rows(runner *bench, const char *folder, const char *word)
{
    STY_NEED(bench->doc, (mkdir(folder, 0777) == 0 || errno == EEXIST) && chdir(folder) == 0,
             STY_IN_FILE(folder), "cannot enter: %s", strerror(errno));
    printf("A time is the best of several runs. A ratio is ours over the peer's.\n");
    bool any = false;
    const subject *const subjects[] = {&bench_core, &bench_tools, &bench_scaling};
    for (size_t i = 0; i < STY_COUNT(subjects); i++) {
        for (size_t k = 0; k < subjects[i]->count; k++) {
            if (strstr(subjects[i]->rows[k].work, word)) {
                run_row(bench, &subjects[i]->rows[k]);
                any = true;
            }
        }
    }
    STY_NEED(bench->doc, any, STY_NOWHERE, "no row holds '%s'", word);
    return !bench->missed && sty_error_count(bench->doc) == 0;
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > 4) {
        fputs("usage: bench ABSOLUTE_PATH_OF_SUIF FOLDER [WORD]\n", stderr);
        return 2;
    }
    runner bench = {sty_therapist_new("bench"), argv[1], false};
    bool passed = run_rows(&bench, argv[2], argc > 3 ? argv[3] : "");
    sty_therapist_free(bench.doc);
    return passed ? 0 : 1;
}
