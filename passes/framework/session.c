/* The session and its passes. A descriptor is checked when it is added, so that a mistake in it
 * shows at once, whether or not the pass is ever run. */
#include "run.h"

#include <passes/builtin.h>

suif_session *suif_session_new(sty_therapist *doc)
{
    suif_session *session = sty_alloc_zeroed(1, sizeof *session);
    session->doc = doc;
    session->context = zot_context_new(doc);
    if (suif_register_ir(session->context) && suif_register_builtins(session) &&
        framework_adopt_properties(session))
        return session;
    suif_session_free(session);
    return NULL;
}

void suif_session_free(suif_session *session)
{
    if (!session)
        return;
    zot_context_free(session->context);
    framework_close_plugins(session);
    sty_pool_release(&session->pool);
    STY_RELEASE(&session->passes);
    STY_RELEASE(&session->properties);
    STY_RELEASE(&session->languages);
    sty_map_release(&session->meanings);
    STY_RELEASE(&session->numbered_meanings);
    for (size_t i = 0; i < session->recipes.count; i++)
        framework_release_recipe(&session->recipes.items[i]);
    STY_RELEASE(&session->recipes);
    sty_free(session);
}

zot_context *suif_session_context(const suif_session *session)
{
    return session->context;
}

const suif_pass *suif_pass_at(const suif_session *session, size_t index)
{
    return index < session->passes.count ? session->passes.items[index] : NULL;
}

const suif_pass *suif_find_pass(const suif_session *session, const char *name)
{
    for (size_t i = 0; i < session->passes.count; i++)
        if (strcmp(session->passes.items[i]->name, name) == 0)
            return session->passes.items[i];
    return NULL;
}

/* What is wrong with the descriptor's functions for its kind, or NULL. */
static const char *find_flaw(const suif_session *session, const suif_pass *pass)
{
    bool by_definition = pass->begin || pass->procedure || pass->variable || pass->end;
    if (pass->kind == SUIF_TRANSFORM) {
        if (pass->program && by_definition)
            return "has functions for both memory models";
        return pass->program || by_definition ? NULL : "has no function to run";
    }
    if (pass->kind == SUIF_FRONT_END ? !pass->read : !pass->write)
        return "has no function to run";
    if (!pass->format)
        return "names no format";
    return framework_find_format(session, pass->kind, pass->format)
               ? "is for a format that another pass serves"
               : NULL;
}

bool suif_add_pass(suif_session *session, const suif_pass *pass)
{
    sty_therapist *doc = session->doc;
    STY_NEED(doc, pass->name && *pass->name && !strpbrk(pass->name, " ,.="), STY_NOWHERE,
             "'%s' cannot be the name of a pass", pass->name ? pass->name : "");
    STY_NEED(doc, !suif_find_pass(session, pass->name), STY_NOWHERE,
             "there is already a pass named '%s'", pass->name);
    const char *flaw = find_flaw(session, pass);
    STY_NEED(doc, !flaw, STY_NOWHERE, "pass '%s' %s", pass->name, flaw);
    if (!framework_check_defaults(session, pass))
        return false;
    STY_PUSH(&session->passes, pass);
    return true;
}
