/* `annotate-points-to` and `annotate-effects`, which leave the results for people to read. */
#include "solver.h"

#include <passes/builtin.h>
#include <passes/snippet.h>
#include <pyg/annotes.h>
#include <suif/types.h>
#include <zot/walk.h>

enum { MAX_CODE_TEXT = 60 };

typedef struct annotator {
    suif_run *run;
    suif_points_to *points_to;
    const char *name; /* of the annotations */
    sty_ion text;
} annotator;

typedef void annotate_function(annotator *a, zot_object *code);

/* Notes go on statements, where they leave expressions readable. */
static zot_object *holder_of(zot_object *code)
{
    while (!pyg_is_statement(code) && !pyg_is_cfg_node(code) && !pyg_is_procedure(code) &&
           !pyg_is_instruction_list(zot_owner(code)))
        code = zot_owner(code);
    return code;
}

/* Takes the annotator's text. */
static void add_brick(annotator *a, zot_object *annote, const char *name)
{
    const char *text = sty_ion_text(&a->text), *earlier = pyg_get_string(annote, name);
    if (annote && (!earlier || strcmp(earlier, text) != 0))
        pyg_generic_annote_append_bricks(
            annote, pyg_new_string_brick(suif_run_context(a->run), name, text));
    a->text.size = 0;
}

static void add_places(annotator *a, zot_object *annote, const char *name,
                       const suif_places *places)
{
    suif_print_places(a->points_to, places, &a->text);
    add_brick(a, annote, name);
}

/* Whether it only says where a larger access is, as `a[i]` does in `a[i].b`. */
static bool is_on_the_way(const pt_program *program, const zot_object *code)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(code));
    return suif_is_array_type(type) ||
           (suif_is_group_type(type) &&
            pyg_has_property(program->file_set, zot_owner(code), "reads_memory"));
}

/* A variable's name says what it is, so only accesses through addresses are noted. */
static void annotate_access(annotator *a, zot_object *code)
{
    const pt_program *program = &a->points_to->program;
    const pt_fact *fact = sty_map_get(&program->accesses, code);
    if (!fact || fact->variable ||
        !(suif_is_store(code) || pyg_has_property(program->file_set, code, "reads_memory")) ||
        is_on_the_way(program, code))
        return;
    char *name = suif_source_text(a->run, code, MAX_CODE_TEXT);
    add_places(a, pyg_annotate(holder_of(code), a->name), name, suif_places_of(a->points_to, code));
    sty_free(name);
}

static void add_summary(annotator *a, zot_object *annote, suif_summary summary)
{
    static const char *const words[] = {"io", "leaves", "thread", "volatile", "unknown"};
    if (summary.reads)
        add_places(a, annote, "reads", summary.reads);
    if (summary.writes)
        add_places(a, annote, "writes", summary.writes);
    if (!summary.conduct)
        return;
    for (size_t i = 0; i < STY_COUNT(words); i++)
        if (summary.conduct >> i & 1)
            sty_print(&a->text, "%s%s", a->text.size ? " " : "", words[i]);
    add_brick(a, annote, "conduct");
    sty_position position = zot_position(summary.culprit);
    sty_print(&a->text, "%s:%u", position.file ? position.file : "", (unsigned)position.line);
    add_brick(a, annote, "culprit");
}

static void annotate_effects(annotator *a, zot_object *code)
{
    if (pyg_is_procedure(code)) {
        add_summary(a, pyg_annotate(code, a->name), suif_summary_of_procedure(a->points_to, code));
    } else if (sty_map_get(&a->points_to->program.sites, code)) {
        zot_object *annote = pyg_new_generic_annote(suif_run_context(a->run), a->name);
        char *text = suif_source_text(a->run, code, MAX_CODE_TEXT);
        sty_put(&a->text, text);
        sty_free(text);
        add_brick(a, annote, "call");
        add_summary(a, annote, suif_summary_of_call(a->points_to, code));
        pyg_azot_append_annotes(holder_of(code), annote);
    }
}

static void annotate_procedure(annotator *a, zot_object *procedure, annotate_function *annotate)
{
    ZOT_EACH (code, procedure, &pyg_szot_class) {
        for (zot_object *stale; (stale = pyg_find_generic_annote(code, a->name));)
            zot_discard(stale);
        annotate(a, code);
    }
}

static bool annotate_all(suif_run *run, const zot_object *file_set, const char *name,
                         annotate_function *annotate)
{
    annotator a = {run, suif_points_to_new(run), name, {0}};
    zot_objects definitions = {0};
    pyg_collect_definitions(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (pyg_is_procedure(definitions.items[i]) &&
            !pyg_definition_is_system(definitions.items[i]))
            annotate_procedure(&a, definitions.items[i], annotate);
    STY_RELEASE(&definitions);
    sty_ion_release(&a.text);
    suif_points_to_free(a.points_to);
    return true;
}

static bool run_points_to(suif_run *run, zot_object *file_set)
{
    return annotate_all(run, file_set, "points-to", annotate_access);
}

static bool run_effects(suif_run *run, zot_object *file_set)
{
    return annotate_all(run, file_set, "effects", annotate_effects);
}

bool suif_register_points_to(suif_session *session)
{
    static const suif_pass points_to = {.name = "annotate-points-to",
                                        .help =
                                            "Notes what each access through an address may touch.",
                                        .preserves = "*",
                                        .keeps_code = true,
                                        .program = run_points_to};
    static const suif_pass effects = {.name = "annotate-effects",
                                      .help = "Notes what each procedure and call may do.",
                                      .preserves = "*",
                                      .keeps_code = true,
                                      .program = run_effects};
    return suif_add_pass(session, &points_to) && suif_add_pass(session, &effects);
}
