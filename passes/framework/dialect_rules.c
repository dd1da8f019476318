/* The properties that dialects declare become the session's, with their rules for a checker. */
#include "requirements.h"

#include <passes/plugin.h>
#include <sty/spelling.h>

typedef struct declared_property {
    suif_property property; /* first, so that the checker finds the rest */
    const zot_property *declared;
    const suif_property **parts; /* itself, then all that it includes; ended by NULL */
} declared_property;

static bool breaks_a_part(const suif_property *property, const zot_object *object);

const zot_property *suif_declaration_of(const suif_property *property)
{
    return property->is_broken_by == breaks_a_part ? ((const declared_property *)property)->declared
                                                   : NULL;
}

const suif_property *framework_part_at(const suif_property *property, size_t index)
{
    if (suif_declaration_of(property))
        return ((const declared_property *)property)->parts[index];
    return index == 0 ? property : NULL;
}

/* `rule` receives the broken rule, if the part has rules. */
static const suif_property *find_broken_part(const suif_property *property,
                                             const zot_object *object, const zot_rule **rule)
{
    const suif_property *part = NULL;
    for (size_t i = 0; (part = framework_part_at(property, i)); i++) {
        const zot_property *declared = suif_declaration_of(part);
        *rule = declared ? zot_broken_rule(declared->rules, object) : NULL;
        if (*rule || (!declared && part->is_broken_by && part->is_broken_by(part, object)))
            break;
    }
    return part;
}

static bool breaks_a_part(const suif_property *property, const zot_object *object)
{
    const zot_rule *rule = NULL;
    return find_broken_part(property, object, &rule) != NULL;
}

const char *framework_explain_breach(const suif_property *property, const zot_object *object)
{
    const zot_rule *rule = NULL;
    const suif_property *part =
        suif_declaration_of(property) ? find_broken_part(property, object, &rule) : NULL;
    sty_ion reason = {0};
    if (rule) {
        sty_put(&reason, " (the rule: ");
        zot_put_rule(rule, &reason);
        sty_put_char(&reason, ')');
    } else if (part) {
        sty_print(&reason, " (it includes '%s')", part->name);
    } else if (property->explanation) {
        sty_print(&reason, ": %s", property->explanation);
    }
    const char *kept = zot_intern_for(object, sty_ion_text(&reason));
    sty_ion_release(&reason);
    return kept;
}

static const suif_property *find_included(const suif_session *session, const zot_property *declared,
                                          const char *name)
{
    const suif_property *included = suif_find_property(session, name);
    if (included)
        return STY_WANT(session->doc, framework_has_checker(included), declared->where,
                        "property '%s' cannot include '%s', which has no checker", declared->name,
                        name)
                   ? included
                   : NULL;
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < session->properties.count; i++)
        sty_guess_consider(&guess, session->properties.items[i]->name);
    sty_error(session->doc, declared->where, "property '%s' includes an unknown property '%s'%s",
              declared->name, name, sty_guess_hint(&guess));
    return NULL;
}

static void include(declared_property *whole, const suif_property *included)
{
    const suif_property *part = NULL;
    for (size_t i = 0; (part = framework_part_at(included, i)); i++) {
        const suif_property **place = whole->parts;
        while (*place && *place != part)
            place++;
        *place = part;
        whole->property.is_fleeting |= part->is_fleeting;
    }
}

static bool adopt(suif_session *session, const zot_property *declared)
{
    STY_NEED(session->doc, !suif_find_property(session, declared->name), declared->where,
             "there is already a property named '%s'", declared->name);
    declared_property *whole = sty_pool_alloc(&session->pool, sizeof *whole);
    *whole = (declared_property){
        .property = {.name = declared->name,
                     .help = declared->doc ? declared->doc : "",
                     .is_broken_by = declared->is_checkable ? breaks_a_part : NULL},
        .declared = declared,
        .parts = sty_pool_alloc_zeroed(&session->pool, (session->properties.count + 2) *
                                                           sizeof(const suif_property *))};
    whole->parts[0] = &whole->property;
    for (const char *const *name = declared->includes; *name; name++) {
        const suif_property *included = find_included(session, declared, *name);
        if (!included)
            return false;
        include(whole, included);
    }
    return suif_add_property(session, &whole->property);
}

bool framework_adopt_properties(suif_session *session)
{
    const zot_dialect *dialect = NULL;
    while ((dialect = zot_dialect_at(session->context, session->adopted_dialects))) {
        session->adopted_dialects++;
        for (const zot_property *declared = dialect->properties; declared;
             declared = declared->next)
            if (!adopt(session, declared))
                return false;
    }
    return true;
}

bool suif_add_dialect(suif_session *session, const zot_dialect *dialect)
{
    return zot_add_dialect(session->context, dialect) && framework_adopt_properties(session);
}
