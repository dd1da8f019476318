/* Running the checkers of dialect properties, and verifying a program. Checkers that judge an
 * object at a time share one walk, which holds one unit at a time and leaves it as it found it. The
 * verifier joins that walk, so that a body is decoded once for them all. */
#include "requirements.h"

#include <passes/naming.h>
#include <zot/file.h>
#include <zot/verify.h>
#include <zot/walk.h>

typedef struct inspection {
    suif_pipeline *pipeline;
    framework_finding *findings;
    size_t count;
    size_t open;              /* how many of them the walk still has to decide */
    const zot_object *broken; /* the first definition that does not verify */
} inspection;

bool framework_has_checker(const suif_property *property)
{
    return property->is_broken_by || property->find_breach;
}

bool framework_is_outline(const zot_object *object)
{
    const zot_object *owner = zot_owner(object);
    if (pyg_is_file_block(object))
        return !zot_owner(owner);
    if (pyg_is_definition_block(object))
        return framework_is_outline(owner);
    /* An item that holds definitions without being one, as a module does. */
    if (pyg_is_definition_block(owner) && !pyg_is_definition(object))
        ZOT_EACH_CHILD (child, object)
            if (pyg_is_definition_block(child))
                return framework_is_outline(owner);
    return false;
}

static void note_breach(framework_finding *finding, const zot_object *object)
{
    finding->culprit = zot_shown_name(zot_class_of(object));
    finding->reason = framework_explain_breach(finding->property, object);
    finding->where = zot_position(object);
    const zot_object *holder =
        pyg_is_procedure(object) ? object : zot_enclosing(object, &pyg_procedure_class);
    const zot_object *symbol = holder ? pyg_definition_symbol(holder) : NULL;
    finding->procedure = symbol ? pyg_sto_name(symbol) : NULL;
    if (pyg_is_file_block(object) && !finding->where.file)
        finding->where = STY_IN_FILE(pyg_file_block_name(object));
}

static void judge(inspection *tour, const zot_object *const *objects, size_t count)
{
    for (size_t i = 0; i < tour->count; i++) {
        const suif_property *property = tour->findings[i].property;
        if (tour->findings[i].culprit || !property->is_broken_by)
            continue;
        size_t at = 0;
        while (at < count && !property->is_broken_by(property, objects[at]))
            at++;
        if (at < count) {
            note_breach(&tour->findings[i], objects[at]);
            tour->open--;
        }
    }
}

static bool is_spared(const inspection *tour, const zot_object *object)
{
    const suif_pass *needer = tour->findings[0].needer;
    if (!needer || !needer->spares || !pyg_is_procedure(object) || !needer->spares(object))
        return false;
    tour->findings[0].is_partial = true;
    return true;
}

static bool inspect(inspection *tour, zot_object *object);

static bool inspect_children(inspection *tour, const zot_object *object)
{
    ZOT_EACH_CHILD (child, object)
        if (!inspect(tour, child))
            return false;
    return true;
}

/* A list of a body that was just loaded costs less than a walk. */
static bool inspect_body(inspection *tour, const zot_object *procedure)
{
    zot_objects all = {0};
    zot_collect(procedure, NULL, ZOT_DEPTH_FIRST, &all);
    bool readable = true;
    for (size_t i = 1; readable && i < all.count && tour->open > 0;) {
        size_t first = i;
        while (i < all.count && !pyg_is_definition(all.items[i]))
            i++;
        judge(tour, (const zot_object *const *)all.items + first, i - first);
        if (i == all.count)
            break;
        zot_object *object = all.items[i++];
        const zot_object *after = zot_walk_skip(procedure, NULL, object);
        readable = inspect(tour, object);
        while (i < all.count && all.items[i] != after)
            i++;
    }
    STY_RELEASE(&all);
    return readable;
}

static bool inspect(inspection *tour, zot_object *object)
{
    if (tour->open == 0 || (pyg_is_definition(object) && pyg_definition_is_system(object)))
        return true;
    bool was_loaded = zot_is_loaded(object), readable = true;
    if (!was_loaded || pyg_is_definition(object))
        readable = tour->pipeline ? framework_admit(tour->pipeline, object) : zot_load(object);
    if (!readable)
        return false;
    if (!is_spared(tour, object)) {
        judge(tour, &(const zot_object *){object}, 1);
        readable =
            pyg_is_procedure(object) ? inspect_body(tour, object) : inspect_children(tour, object);
    }
    if (!was_loaded)
        zot_unload_unchanged(object);
    return readable;
}

static inspection start_tour(suif_pipeline *pipeline, framework_finding *findings, size_t count)
{
    inspection tour = {.pipeline = pipeline, .findings = findings, .count = count};
    for (size_t i = 0; i < count; i++)
        tour.open += findings[i].property->is_broken_by != NULL;
    return tour;
}

/* Runs the checkers that take the whole program. */
static bool finish_tour(const inspection *tour, const zot_object *file_set)
{
    for (size_t i = 0; i < tour->count; i++) {
        framework_finding *finding = &tour->findings[i];
        const suif_property *part = NULL;
        for (size_t k = 0; !finding->culprit && (part = framework_part_at(finding->property, k));
             k++) {
            if (!part->find_breach)
                continue;
            if (!(tour->pipeline ? framework_admit_all(tour->pipeline, file_set, true)
                                 : zot_load_all(file_set)))
                return false;
            const zot_object *breach = part->find_breach(file_set);
            if (breach)
                note_breach(finding, breach);
        }
    }
    return true;
}

const zot_object *framework_find_breaking_file(const suif_property *property,
                                               const zot_object *file_set)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        if (property->is_broken_by(property, file))
            return file;
    return NULL;
}

bool framework_run_checker(suif_pipeline *pipeline, const zot_object *file_set, const char *only,
                           framework_finding *finding)
{
    if (finding->property->is_of_files) {
        const zot_object *file = framework_find_breaking_file(finding->property, file_set);
        if (file)
            note_breach(finding, file);
        return true;
    }
    if (!framework_admit_globals(pipeline, file_set))
        return false;
    inspection tour = start_tour(pipeline, finding, 1);
    zot_objects roots = {0};
    bool ran = !only || framework_find_definitions(file_set, only, &roots);
    if (!only)
        STY_PUSH(&roots, zot_root(file_set));
    for (size_t i = 0; ran && i < roots.count; i++)
        ran = inspect(&tour, roots.items[i]);
    STY_RELEASE(&roots);
    return ran && finish_tour(&tour, file_set);
}

static bool verify_part(inspection *tour, const zot_object *part)
{
    bool is_sound = zot_load(part) && zot_verify(part);
    if (!is_sound && !tour->broken && pyg_is_definition(part))
        tour->broken = part;
    return is_sound;
}

/* Goes on after a fault, to report them all, but shows the checkers nothing more. */
static bool verify_outline(inspection *tour, const zot_object *outline, bool is_sound)
{
    ZOT_EACH_CHILD (child, outline) {
        bool was_loaded = zot_is_loaded(child);
        if (framework_is_outline(child))
            is_sound = verify_outline(tour, child, is_sound);
        else
            is_sound = verify_part(tour, child) && is_sound && inspect(tour, child);
        if (!was_loaded)
            zot_unload_unchanged(child);
    }
    if (!is_sound || !zot_verify_object(outline))
        return false;
    judge(tour, &outline, 1);
    return true;
}

static void report_false_claim(const suif_session *session, const suif_run *claimant,
                               const framework_finding *finding)
{
    const char *name = finding->property->name;
    if (!claimant)
        sty_error(session->doc, finding->where,
                  "the program claims property '%s', but this %s breaks it%s", name,
                  finding->culprit, finding->reason);
    else
        sty_error(session->doc, finding->where,
                  "pass '%s' claims to %s property '%s', but this %s breaks it%s",
                  claimant->pass->name,
                  framework_lists(claimant->pass->generates, name) ? "generate" : "preserve", name,
                  finding->culprit, finding->reason);
    if (claimant && finding->procedure)
        sty_note(session->doc, STY_NOWHERE, "that is in procedure '%s'", finding->procedure);
}

/* A false claim cannot be narrowed, as a pass that is confined to one definition generates nothing.
 */
static void blame(const suif_run *claimant, const inspection *tour, bool is_sound)
{
    sty_therapist *doc = claimant->pipeline->doc;
    framework_turn turn = framework_turn_of(claimant, tour->broken);
    if (!is_sound && turn.definition)
        sty_error(doc, turn.where, "pass '%s' left the IR broken in %s '%s'", turn.pass->name,
                  turn.is_procedure ? "procedure" : "variable", turn.definition);
    else if (!is_sound)
        sty_error(doc, STY_NOWHERE, "pass '%s' left the IR broken", turn.pass->name);
    framework_blame(&turn);
}

bool framework_verify(const suif_session *session, const zot_object *file_set,
                      const suif_run *claimant)
{
    const char *generated = claimant && !claimant->has_skipped ? claimant->pass->generates : NULL;
    STY_VECTOR(framework_finding) findings = {0};
    for (size_t i = 0; i < session->properties.count; i++) {
        const suif_property *property = session->properties.items[i];
        if (framework_is_known_to_hold(file_set, property) ||
            framework_lists(generated, property->name))
            STY_PUSH(&findings, (framework_finding){.property = property});
    }
    size_t errors = sty_error_count(session->doc);
    inspection tour = start_tour(NULL, findings.items, findings.count);
    bool is_sound = verify_outline(&tour, file_set, true) && finish_tour(&tour, file_set);
    for (size_t i = 0; is_sound && i < findings.count; i++)
        if (findings.items[i].culprit)
            report_false_claim(session, claimant, &findings.items[i]);
    STY_RELEASE(&findings);
    if (is_sound && sty_error_count(session->doc) == errors)
        return true;
    if (claimant)
        blame(claimant, &tour, is_sound);
    return false;
}

bool suif_verify(const suif_session *session, const zot_object *file_set)
{
    return framework_verify(session, file_set, NULL);
}
