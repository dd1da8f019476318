/* `annotate-points-to` and `annotate-effects`, which leave the results for people to read. */
#include "../../framework/builtin.h"
#include "solver.h"

#include <pyg/annotes.h>
#include <suif/types.h>
#include <zot/walk.h>

typedef struct annotator {
    suif_points_to *points_to;
    zot_context *context;
    sty_ion text;
} annotator;

typedef void annotate_function(annotator *a, zot_object *code);

static zot_object *renew(zot_object *code, const char *name)
{
    zot_discard(pyg_find_generic_annote(code, name));
    return pyg_annotate(code, name);
}

static void put_text(annotator *a, zot_object *annote, const char *name)
{
    if (annote)
        pyg_put_brick(annote, pyg_new_string_brick(a->context, name, sty_ion_text(&a->text)));
    a->text.size = 0;
}

static void put_places(annotator *a, zot_object *annote, const char *name,
                       const suif_places *places)
{
    suif_print_places(&a->text, a->points_to, places);
    put_text(a, annote, name);
}

/* A name says what it is, so only accesses through addresses get a note. */
static void annotate_access(annotator *a, zot_object *code)
{
    const pt_fact *fact = sty_map_get(&a->points_to->program.accesses, code);
    if (fact && !fact->variable && pyg_is_instruction(code) &&
        (suif_is_store(code) ||
         pyg_has_property(a->points_to->program.file_set, code, "reads_memory")))
        put_places(a, renew(code, "points-to"), "touches", suif_places_of(a->points_to, code));
    else if (suif_is_load_variable(code) && sty_map_get(&a->points_to->program.pointers, code))
        put_places(a, renew(code, "points-to"), "targets", suif_places_behind(a->points_to, code));
}

static void put_summary(annotator *a, zot_object *code, suif_summary summary)
{
    static const char *const words[] = {"io", "leaves", "thread", "volatile", "unknown"};
    zot_object *annote = renew(code, "effects");
    put_places(a, annote, "reads", summary.reads);
    put_places(a, annote, "writes", summary.writes);
    if (!summary.conduct)
        return;
    for (size_t i = 0; i < STY_COUNT(words); i++)
        if (summary.conduct >> i & 1)
            sty_print(&a->text, "%s%s", a->text.size ? " " : "", words[i]);
    put_text(a, annote, "conduct");
    sty_position position = zot_position(summary.culprit);
    sty_print(&a->text, "%s:%u", position.file ? position.file : "", (unsigned)position.line);
    put_text(a, annote, "culprit");
}

static void annotate_effects(annotator *a, zot_object *code)
{
    if (pyg_is_procedure(code))
        put_summary(a, code, suif_summary_of_procedure(a->points_to, code));
    else if (sty_map_get(&a->points_to->program.sites, code))
        put_summary(a, code, suif_summary_of_call(a->points_to, code));
}

static bool annotate_all(suif_run *run, const zot_object *file_set, annotate_function *annotate)
{
    annotator a = {suif_points_to_new(run), suif_run_context(run), {0}};
    zot_objects definitions = {0};
    pyg_collect_definitions(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (pyg_is_procedure(definitions.items[i]) &&
            !pyg_definition_is_system(definitions.items[i]))
            ZOT_EACH (code, definitions.items[i], &pyg_szot_class)
                annotate(&a, code);
    STY_RELEASE(&definitions);
    sty_ion_release(&a.text);
    suif_points_to_free(a.points_to);
    return true;
}

static bool run_points_to(suif_run *run, zot_object *file_set)
{
    return annotate_all(run, file_set, annotate_access);
}

static bool run_effects(suif_run *run, zot_object *file_set)
{
    return annotate_all(run, file_set, annotate_effects);
}

bool suif_register_points_to(suif_session *session)
{
    static const suif_pass points_to = {.name = "annotate-points-to",
                                        .help = "Note what each pointer and access may reach.",
                                        .preserves = "*",
                                        .keeps_code = true,
                                        .program = run_points_to};
    static const suif_pass effects = {.name = "annotate-effects",
                                      .help = "Note what each procedure and call may do.",
                                      .preserves = "*",
                                      .keeps_code = true,
                                      .program = run_effects};
    return suif_add_pass(session, &points_to) && suif_add_pass(session, &effects);
}
