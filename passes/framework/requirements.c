/* What passes need of the program, settled as early as it can be.
 *
 * A need is traced back through the passes before it, to the first that does not preserve it. If
 * that one destroys it, the plan is refused. If there is none, the input must have it. Otherwise
 * it is settled when its pass is about to start: by the record, or else by its checker. A need
 * that --auto can supply is always left until then. */
#include "requirements.h"

#include <sty/spelling.h>

bool framework_preserves(const suif_pass *pass, const char *property)
{
    return !framework_lists(pass->destroys, property) &&
           (framework_lists(pass->preserves, "*") || framework_lists(pass->preserves, property));
}

const suif_pass *framework_stage(const suif_pipeline *pipeline, size_t index)
{
    return index < pipeline->runs.count ? pipeline->runs.items[index].pass : &pipeline->result;
}

char *framework_name_stage(const suif_pipeline *pipeline, const suif_pass *pass)
{
    const char *const *required = pipeline->plan.required;
    return pass == &pipeline->result && required && *required ? sty_copy_text("the result")
                                                              : sty_format("pass '%s'", pass->name);
}

/* The last pass before a stage that has a say in the property, or NULL. */
static const suif_pass *decider(const suif_pipeline *pipeline, size_t index, const char *property)
{
    while (index-- > 0) {
        const suif_pass *pass = framework_stage(pipeline, index);
        if (framework_lists(pass->generates, property) || !framework_preserves(pass, property))
            return pass;
    }
    return NULL;
}

/* Takes `fate`, which says what is wrong with the property, names a pass that would help if there
 * is one, and returns false. */
static bool refuse(const suif_pipeline *pipeline, sty_position where, const suif_pass *needer,
                   const char *property, char *fate)
{
    const suif_session *session = pipeline->session;
    const suif_pass *supplier = NULL;
    for (size_t i = 0; i < session->passes.count && !supplier; i++) {
        const suif_pass *pass = session->passes.items[i];
        if (pass->kind == SUIF_TRANSFORM && pass != needer &&
            framework_lists(pass->generates, property))
            supplier = pass;
    }
    char *subject = framework_name_stage(pipeline, needer);
    sty_ion message = {0};
    sty_print(&message, "%s needs property '%s', which %s", subject, property, fate);
    if (supplier && supplier->program && pipeline->plan.only)
        sty_print(&message, "; pass '%s' would supply it, without --only", supplier->name);
    else if (framework_can_supply(pipeline, needer, property))
        sty_print(&message, "; --auto could not make pass '%s' supply it", supplier->name);
    else if (supplier)
        sty_print(&message, "; pass '%s' would supply it, and --auto adds it", supplier->name);
    sty_error(session->doc, where, "%s", sty_ion_text(&message));
    sty_ion_release(&message);
    sty_free(subject);
    sty_free(fate);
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

static bool is_left_to_auto(const suif_pipeline *pipeline, size_t index, const char *property)
{
    return framework_can_supply(pipeline, framework_stage(pipeline, index), property);
}

static bool check_order(const suif_pipeline *pipeline, size_t index, const char *property)
{
    const suif_pass *earlier = decider(pipeline, index, property);
    if (!earlier || is_left_to_auto(pipeline, index, property))
        return true;
    const char *fate = NULL;
    if (framework_lists(earlier->destroys, property))
        fate = "destroys";
    else if (framework_has_checker(suif_find_property(pipeline->session, property)))
        return true;
    else if (!framework_lists(earlier->generates, property))
        fate = "does not preserve";
    else if (pipeline->plan.only && !framework_preserves(earlier, property))
        fate = "cannot supply with --only";
    sty_position where =
        index < pipeline->runs.count ? pipeline->runs.items[index].where : STY_NOWHERE;
    return !fate || refuse(pipeline, where, framework_stage(pipeline, index), property,
                           sty_format("pass '%s' %s", earlier->name, fate));
}

bool framework_check_order(const suif_pipeline *pipeline)
{
    if (!check_names(pipeline->session, pipeline->front.pass))
        return false;
    for (size_t i = 0; i < pipeline->suppliers.count; i++)
        if (!check_names(pipeline->session, pipeline->suppliers.items[i].pass))
            return false;
    for (size_t i = 0; i <= pipeline->runs.count; i++) {
        if (!check_names(pipeline->session, framework_stage(pipeline, i)))
            return false;
        FRAMEWORK_EACH_NAME (property, pipeline->session, framework_stage(pipeline, i)->needs)
            if (!check_order(pipeline, i, property))
                return false;
    }
    return true;
}

/* A confined pass needs its properties only where it runs. */
static const char *scope_of(const suif_pipeline *pipeline, const suif_pass *pass)
{
    return pass->kind == SUIF_TRANSFORM ? pipeline->plan.only : NULL;
}

bool framework_examine(suif_pipeline *pipeline, const zot_object *file_set, const suif_pass *pass,
                       const char *name, framework_finding *finding)
{
    const suif_property *property = suif_find_property(pipeline->session, name);
    *finding = (framework_finding){.property = property, .needer = pass};
    if (framework_is_known_to_hold(file_set, property))
        return true;
    if (!framework_run_checker(pipeline, file_set, scope_of(pipeline, pass), finding))
        return false;
    finding->is_missing = finding->culprit || !framework_has_checker(property);
    return true;
}

static void record(const suif_session *session, zot_object *file_set, const char *name)
{
    if (!suif_find_property(session, name)->is_fleeting)
        suif_record_property(file_set, name);
}

static bool settle(suif_pipeline *pipeline, zot_object *file_set, const suif_pass *pass,
                   const char *name)
{
    framework_finding finding;
    if (!framework_examine(pipeline, file_set, pass, name, &finding))
        return false;
    if (finding.is_missing)
        return refuse(pipeline, finding.where, pass, name,
                      finding.culprit
                          ? sty_format("this %s breaks%s", finding.culprit, finding.reason)
                          : sty_copy_text("the program lacks"));
    if (!scope_of(pipeline, pass) && !finding.is_partial)
        record(pipeline->session, file_set, name);
    return true;
}

bool framework_check_input(suif_pipeline *pipeline, zot_object *file_set)
{
    for (size_t i = 0; i <= pipeline->runs.count; i++) {
        const suif_pass *pass = framework_stage(pipeline, i);
        FRAMEWORK_EACH_NAME (property, pipeline->session, pass->needs)
            if (!decider(pipeline, i, property) && !is_left_to_auto(pipeline, i, property) &&
                !settle(pipeline, file_set, pass, property))
                return false;
    }
    return true;
}

bool framework_check_needs(suif_pipeline *pipeline, const suif_pass *pass, zot_object *file_set)
{
    FRAMEWORK_EACH_NAME (property, pipeline->session, pass->needs)
        if (!settle(pipeline, file_set, pass, property))
            return false;
    return true;
}

bool suif_require(suif_run *run, const char *property)
{
    return check_known(run->pipeline->session, run->pass, property) &&
           settle(run->pipeline, run->file_set, run->pass, property);
}

void framework_record_effects(const suif_run *run, zot_object *file_set)
{
    const suif_pass *pass = run->pass;
    zot_object *block = pyg_find_information(file_set, &pyg_dialect_information_class);
    if (pass->kind == SUIF_TRANSFORM && !pass->keeps_code)
        framework_forget_sources(file_set);
    if (block && pass->kind == SUIF_TRANSFORM)
        for (size_t i = pyg_dialect_information_properties_count(block); i-- > 0;)
            if (!framework_preserves(pass, pyg_dialect_information_properties_at(block, i)))
                zot_remove(block, PYG_DIALECT_INFORMATION_PROPERTIES_FIELD, i);
    FRAMEWORK_EACH_NAME (property, run->pipeline->session,
                         run->has_skipped ? NULL : pass->generates)
        record(run->pipeline->session, file_set, property);
}
