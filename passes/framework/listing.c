/* A program as source, a procedure at a time. The ordinary back ends print it, with fences at which
 * it is then cut. They get a copy, since they may add types. */
#include "requirements.h"

#include <inttypes.h>
#include <zot/clone.h>

#define FENCE "\034"

bool framework_wants_fences(const suif_run *run)
{
    return run->wants_fences;
}

void framework_put_fence(const zot_object *procedure, sty_ion *out)
{
    sty_print(out, FENCE "%" PRIuPTR FENCE "\n", (uintptr_t)procedure);
}

/* `parts` has the ion of each definition. A procedure that is not in it stays with its host. */
static void cut(const char *text, const sty_map *parts, sty_ion *rest)
{
    STY_VECTOR(sty_ion *) hosts = {0};
    sty_ion *into = rest;
    while (*text) {
        char *end = NULL;
        uintptr_t address = *text == *FENCE ? strtoumax(text + 1, &end, 10) : 0;
        if (!end || end == text + 1 || *end != *FENCE) {
            size_t size = 1 + strcspn(text + 1, FENCE);
            sty_put_bytes(into, text, size);
            text += size;
            continue;
        }
        text = end + 1 + (end[1] == '\n');
        if (address) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only a key.
            sty_ion *part = sty_map_get(parts, (const void *)address);
            STY_PUSH(&hosts, into);
            into = part ? part : into;
        } else if (hosts.count > 0) {
            into = hosts.items[--hosts.count];
        }
    }
    STY_RELEASE(&hosts);
}

/* As in a folder, a file may have neighbours in other languages. */
static bool is_excused(const suif_session *session, const char *need)
{
    static const char prefix[] = "no_";
    return strncmp(need, prefix, strlen(prefix)) == 0 &&
           framework_find_format(session, SUIF_BACK_END, need + strlen(prefix));
}

static bool can_print(const suif_run *run, const zot_object *file_set)
{
    const suif_session *session = run->pipeline->session;
    if (!run->pass || !run->pass->write_file)
        return false;
    FRAMEWORK_EACH_NAME (need, session, run->pass->needs) {
        framework_finding finding;
        if (!is_excused(session, need) &&
            (!framework_examine(run->pipeline, file_set, run->pass, need, &finding) ||
             finding.is_missing))
            return false;
    }
    return true;
}

/* A run serves the files of its language that follow each other. */
static bool print_files(suif_pipeline *pipeline, zot_object *file_set, sty_ion *out)
{
    suif_run run = {.pipeline = pipeline, .is_silent = true, .wants_fences = true};
    bool printed = true;
    for (const zot_object *file = pyg_file_set_files(file_set); printed && file;
         file = zot_next(file)) {
        const char *language = pyg_file_block_language(file);
        const suif_pass *pass =
            framework_find_format(pipeline->session, SUIF_BACK_END, *language ? language : "c");
        if (!pass || pass != run.pass) {
            framework_release_run(&run);
            run.pass = pass;
            if (!can_print(&run, file_set))
                return false;
            framework_start_run(&run, file_set);
        }
        printed = pass->write_file(&run, file, out);
    }
    framework_release_run(&run);
    return printed;
}

bool framework_list_source(suif_run *run, const zot_object *file_set, sty_ion *parts, sty_ion *rest)
{
    const suif_pipeline *real = run->pipeline;
    /* The copy must not be admitted in the place of the original. */
    suif_pipeline apart = {
        .session = real->session, .doc = real->doc, .plan.preprocessor = real->plan.preprocessor};
    zot_object *copy = zot_clone(file_set, NULL);
    sty_ion text = {0};
    bool printed = copy && print_files(&apart, copy, &text);
    if (printed) {
        zot_objects definitions = {0};
        sty_map owners = {0};
        pyg_collect_definitions(copy, &definitions);
        for (size_t i = 0; i < definitions.count; i++)
            sty_map_put(&owners, definitions.items[i], &parts[i]);
        cut(sty_ion_text(&text), &owners, rest);
        sty_map_release(&owners);
        STY_RELEASE(&definitions);
    }
    sty_ion_release(&text);
    zot_discard(copy);
    return printed;
}
