/* What passes need of the program, settled as early as it can be.
 *
 * A need is traced back through the passes before it, to the first that does not preserve it. If
 * that one destroys it, the plan is refused. If there is none, the input must have it. Otherwise
 * it is settled when its pass is about to start: by the record, or else by its checker. */
#include "framework.h"

#include <sty/spelling.h>

static bool preserves(const suif_pass *pass, const char *property)
{
    return !framework_lists(pass->destroys, property) &&
           (framework_lists(pass->preserves, "*") || framework_lists(pass->preserves, property));
}

/* The transformations, and then the back end, which may be NULL. */
static const suif_pass *stage(const suif_pipeline *pipeline, size_t index)
{
    return index < pipeline->runs.count ? pipeline->runs.items[index].pass : pipeline->back.pass;
}

static const char *needs_of(const suif_pipeline *pipeline, size_t index)
{
    return stage(pipeline, index) ? stage(pipeline, index)->needs : NULL;
}

/* The last pass before a stage that has a say in the property, or NULL. */
static const suif_pass *decider(const suif_pipeline *pipeline, size_t index, const char *property)
{
    while (index-- > 0) {
        const suif_pass *pass = stage(pipeline, index);
        if (framework_lists(pass->generates, property) || !preserves(pass, property))
            return pass;
    }
    return NULL;
}

/* Takes the message, adds a pass that would help if there is one, and returns false. */
static bool refuse(const suif_session *session, sty_position where, const char *property,
                   char *message)
{
    const suif_pass *supplier = NULL;
    for (size_t i = 0; i < session->passes.count && !supplier; i++) {
        const suif_pass *pass = session->passes.items[i];
        if (pass->kind == SUIF_TRANSFORM && framework_lists(pass->generates, property))
            supplier = pass;
    }
    if (supplier)
        sty_error(session->doc, where, "%s; pass '%s' would supply it", message, supplier->name);
    else
        sty_error(session->doc, where, "%s", message);
    sty_free(message);
    return false;
}

static bool check_known(const suif_session *session, const suif_pass *pass, const char *list)
{
    FRAMEWORK_EACH_NAME (name, session, list) {
        if (suif_find_property(session, name) || (list == pass->preserves && name[0] == '*'))
            continue;
        sty_guess guess = {.wanted = name};
        for (size_t i = 0; i < session->properties.count; i++)
            sty_guess_consider(&guess, session->properties.items[i]->name);
        return sty_error(session->doc, STY_NOWHERE, "pass '%s' names an unknown property '%s'%s",
                         pass->name, name, sty_guess_hint(&guess));
    }
    return true;
}

static bool check_names(const suif_session *session, const suif_pass *pass)
{
    return !pass || (check_known(session, pass, pass->needs) &&
                     check_known(session, pass, pass->preserves) &&
                     check_known(session, pass, pass->destroys) &&
                     check_known(session, pass, pass->generates));
}

static bool check_order(const suif_pipeline *pipeline, size_t index, const char *property)
{
    const suif_pass *earlier = decider(pipeline, index, property);
    if (!earlier)
        return true;
    const char *fate = NULL;
    if (framework_lists(earlier->destroys, property))
        fate = "destroys";
    else if (suif_find_property(pipeline->session, property)->find_breach)
        return true;
    else if (!framework_lists(earlier->generates, property))
        fate = "does not preserve";
    else if (pipeline->plan.only && !preserves(earlier, property))
        fate = "cannot supply with --only";
    return !fate || refuse(pipeline->session, STY_NOWHERE, property,
                           sty_format("pass '%s' needs property '%s', which pass '%s' %s",
                                      stage(pipeline, index)->name, property, earlier->name, fate));
}

bool framework_check_order(const suif_pipeline *pipeline)
{
    if (!check_names(pipeline->session, pipeline->front.pass))
        return false;
    for (size_t i = 0; i <= pipeline->runs.count; i++) {
        if (!check_names(pipeline->session, stage(pipeline, i)))
            return false;
        FRAMEWORK_EACH_NAME (property, pipeline->session, needs_of(pipeline, i))
            if (!check_order(pipeline, i, property))
                return false;
    }
    return true;
}

static bool settle(suif_pipeline *pipeline, zot_object *file_set, const suif_pass *pass,
                   const char *name)
{
    if (suif_is_recorded(file_set, name))
        return true;
    const suif_session *session = pipeline->session;
    const suif_property *property = suif_find_property(session, name);
    if (!property->find_breach)
        return refuse(
            session, STY_NOWHERE, name,
            sty_format("pass '%s' needs property '%s', which the program lacks", pass->name, name));
    if (!framework_admit_all(pipeline, file_set, true))
        return false;
    const zot_object *breach = framework_find_breach(property, file_set);
    if (breach)
        return refuse(session, zot_position(breach), name,
                      sty_format("pass '%s' needs property '%s', which this %s breaks", pass->name,
                                 name, zot_class_of(breach)->name));
    suif_record_property(file_set, name);
    return true;
}

bool framework_check_input(suif_pipeline *pipeline, zot_object *file_set)
{
    for (size_t i = 0; i <= pipeline->runs.count; i++)
        FRAMEWORK_EACH_NAME (property, pipeline->session, needs_of(pipeline, i))
            if (!decider(pipeline, i, property) &&
                !settle(pipeline, file_set, stage(pipeline, i), property))
                return false;
    return true;
}

bool framework_check_needs(suif_run *run, zot_object *file_set)
{
    FRAMEWORK_EACH_NAME (property, run->pipeline->session, run->pass->needs)
        if (!settle(run->pipeline, file_set, run->pass, property))
            return false;
    return true;
}

void framework_record_effects(const suif_run *run, zot_object *file_set)
{
    const suif_pass *pass = run->pass;
    zot_object *block = pyg_find_information(file_set, &pyg_dialect_information_class);
    if (block && pass->kind == SUIF_TRANSFORM)
        for (size_t i = pyg_dialect_information_properties_count(block); i-- > 0;)
            if (!preserves(pass, pyg_dialect_information_properties_at(block, i)))
                zot_remove(block, PYG_DIALECT_INFORMATION_PROPERTIES_FIELD, i);
    FRAMEWORK_EACH_NAME (property, run->pipeline->session,
                         run->has_skipped ? NULL : pass->generates)
        suif_record_property(file_set, property);
}
