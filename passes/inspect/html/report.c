/* Writes down each turn of a pipeline as JSON, which page/report.js shows. Only the latest snapshot
 * is kept, and the explorer itself has the program as it is at the end. */
#include "report.h"

#include "page.h"

#include <passes/builtin.h>

/* In bytes of diffs and remarks. */
enum { BUDGET = 12 << 20, LEAST_SHARE = 1 << 20, REMARKS_PART = 4 };

typedef struct journal {
    sty_ion turns;
    html_sources sources;
    report_snapshot latest;
    bool has_snapshot;
} journal;

/* Most passes change little, so a turn may have two even shares of what is left, up to half. */
static size_t share_of(const journal *it, size_t turns_left)
{
    size_t left = it->turns.size < BUDGET ? BUDGET - it->turns.size : 0;
    size_t share = turns_left < 3 ? left / 2 : 2 * left / (turns_left + 1);
    return share > LEAST_SHARE ? share : LEAST_SHARE;
}

/* Diagnostics are never left out. */
static void put_remarks(const char *lines, size_t budget, sty_ion *out)
{
    static const char mark[] = "\"severity\": ";
    size_t start = out->size, omitted = 0;
    const char *separator = "";
    sty_put(out, ",\"remarks\":[");
    while (*lines) {
        size_t size = strcspn(lines, "\n");
        if (out->size - start < budget || memmem(lines, size, mark, strlen(mark))) {
            sty_put(out, separator);
            sty_put_bytes(out, lines, size);
            separator = ",\n";
        } else {
            omitted++;
        }
        lines += size + (lines[size] == '\n');
    }
    sty_print(out, "],\"omittedRemarks\":%zu", omitted);
}

static void put_effects(suif_run *run, const zot_object *file_set, size_t budget)
{
    journal *it = suif_run_state(run);
    report_snapshot now = report_take_snapshot(run, file_set);
    if (it->has_snapshot) {
        sty_print(&it->turns, ",\"hasSource\":%s,\"changes\":",
                  it->latest.has_source && now.has_source ? "true" : "false");
        report_put_changes(&it->latest, &now, budget, &it->turns);
    }
    if (!now.is_sound && (!it->has_snapshot || it->latest.is_sound))
        sty_put(&it->turns, ",\"spoils\":true");
    report_release_snapshot(&it->latest);
    it->latest = now;
    it->has_snapshot = true;
}

static void see(suif_run *run, const framework_account *turn)
{
    static const char *const outcomes[] = {
        [FRAMEWORK_DONE] = "done", [FRAMEWORK_FAILED] = "failed", [FRAMEWORK_NOT_RUN] = "not run"};
    static const char *const kinds[] = {
        [SUIF_TRANSFORM] = "transform", [SUIF_FRONT_END] = "read", [SUIF_BACK_END] = "write"};
    static const double microseconds = 1e6;
    journal *it = suif_run_state(run);
    const suif_pass *pass = turn->pass;
    size_t budget = share_of(it, turn->turns_left);
    sty_ion *out = &it->turns;
    sty_put(out, out->size > 0 ? ",\n{\"name\":" : "{\"name\":");
    framework_put_json_string(pass ? pass->name : "", out);
    sty_put(out, ",\"help\":");
    framework_put_json_string(pass && pass->help ? pass->help : "", out);
    sty_print(out, ",\"kind\":\"%s\",\"outcome\":\"%s\",\"isAdded\":%s,\"microseconds\":",
              pass ? kinds[pass->kind] : "check", outcomes[turn->outcome],
              turn->is_added ? "true" : "false");
    sty_put_number(out, (int64_t)(turn->seconds * microseconds));
    put_remarks(turn->remarks, budget / REMARKS_PART, out);
    if (pass && turn->file_set) {
        put_effects(run, turn->file_set, budget - (budget / REMARKS_PART));
        if (pass->kind == SUIF_FRONT_END)
            html_gather_sources(turn->file_set, &it->sources);
    }
    sty_put_char(out, '}');
    /* The explorer's verdicts on loops must not contradict the pipeline's own. */
    if (pass && turn->run && strcmp(pass->name, "parallelize") == 0)
        framework_copy_settings(turn->run, run);
}

static bool write_report(suif_run *run, zot_object *file_set, sty_ion *out)
{
    journal *it = suif_run_state(run);
    report_release_snapshot(&it->latest);
    char *extra = sty_format("{\"turns\":[%s]}", sty_ion_text(&it->turns));
    bool written =
        html_write_page(run, file_set, &(html_page){.sources = &it->sources, .extra = extra}, out);
    sty_free(extra);
    return written;
}

static void release(void *state)
{
    journal *it = state;
    sty_ion_release(&it->turns);
    html_release_sources(&it->sources);
    report_release_snapshot(&it->latest);
}

bool suif_register_report(suif_session *session)
{
    static const framework_reporter reporter = {
        .writer = {.name = "report",
                   .kind = SUIF_BACK_END,
                   .write = write_report,
                   .state_size = sizeof(journal),
                   .release = release},
        .see = see,
    };
    framework_set_reporter(session, &reporter);
    return true;
}
