/* Registers the dialect, its rules and its two passes. */
#include "passes.h"

#include <passes/plugin.h>
#include <pyg/rules.h>
#include <suif/types.h>

static bool verify_try(const zot_object *try, sty_therapist *doc)
{
    (void)doc;
    const zot_object *type = pyg_symbol_type(eh_try_caught(try));
    return PYG_RULE(try, type && suif_type_is_integral(type), "must catch into an integer");
}

static bool verify_throw(const zot_object *throw, sty_therapist *doc)
{
    (void)doc;
    const zot_object *type = pyg_instruction_type(eh_throw_value(throw));
    return PYG_RULE(throw, type && suif_type_is_integral(type), "must throw an integer");
}

static const zot_hooks try_hooks = {.verify = verify_try}, throw_hooks = {.verify = verify_throw};

static bool register_all(suif_session *session)
{
    zot_context *context = suif_session_context(session);
    if (!zot_add_dialect(context, &eh_dialect))
        return false;
    zot_add_hooks(context, &eh_try_class, &try_hooks);
    zot_add_hooks(context, &eh_throw_class, &throw_hooks);
    return suif_add_pass(session, &eh_raising) && suif_add_pass(session, &eh_lowering);
}

SUIF_PLUGIN(register_all)
