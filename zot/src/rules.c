/* Checks the rules of schemas, and puts them in words. */
#include "core.h"

#include <zot/rules.h>
#include <zot/walk.h>

static bool is_any(const zot_object *object, const zot_class *const *classes)
{
    for (; *classes; classes++)
        if (zot_is(object, *classes))
            return true;
    return false;
}

/* Of the objects that a rule is about, how many there are and how many are of its classes. */
typedef struct tally {
    size_t all, matching;
} tally;

static tally count(const zot_rule *rule, const zot_object *object)
{
    tally found = {0};
    if (rule->field >= 0 && zot_field_at(object, (unsigned)rule->field)->kind != ZOT_OWN) {
        found.all = zot_count(object, (unsigned)rule->field);
        for (size_t i = 0; *rule->classes && i < found.all; i++)
            found.matching +=
                is_any(zot_get(object, (unsigned)rule->field, i).object, rule->classes);
        return found;
    }
    ZOT_EACH_CHILD (child, object) {
        if (rule->field >= 0 && zot_owner_field(child) != (unsigned)rule->field)
            continue;
        found.all++;
        found.matching += is_any(child, rule->classes);
    }
    return found;
}

/* An inner subject answers for what is under it, so that nesting costs nothing more. */
static const zot_object *find_forbidden(const zot_rule *rule, const zot_object *subject)
{
    const zot_object *object = zot_walk_next(subject, NULL, subject);
    while (object && !is_any(object, rule->classes))
        object =
            (zot_is(object, rule->subject) ? zot_walk_skip : zot_walk_next)(subject, NULL, object);
    return object;
}

static bool is_inside(const zot_rule *rule, const zot_object *object)
{
    for (const zot_object *owner = zot_owner(object); owner; owner = zot_owner(owner))
        if (is_any(owner, rule->classes) || zot_is(owner, rule->subject))
            return true;
    return false;
}

static bool breaks(const zot_rule *rule, const zot_object *object)
{
    if (rule->kind == ZOT_FORBID)
        return is_any(object, rule->classes) &&
               (!rule->subject || zot_enclosing(object, rule->subject));
    if (!zot_is(object, rule->subject))
        return false;
    if (rule->kind == ZOT_INSIDE)
        return !is_inside(rule, object);
    tally found = count(rule, object);
    if (rule->kind == ZOT_HOLDS)
        return found.matching != found.all;
    size_t number = *rule->classes ? found.matching : found.all;
    return number < rule->least || number > rule->most;
}

const zot_rule *zot_broken_rule(const zot_rule *rules, const zot_object *object)
{
    while (rules && !breaks(rules, object))
        rules = rules->next;
    return rules;
}

static void put_classes(sty_ion *out, const zot_class *const *classes)
{
    for (size_t i = 0; classes[i]; i++)
        sty_print(out, "%s%s", i == 0 ? "" : classes[i + 1] ? ", " : " or ", classes[i]->name);
}

static void put_range(sty_ion *out, const zot_rule *rule)
{
    if (rule->least == rule->most)
        sty_print(out, "exactly %u ", rule->least);
    else if (rule->most == UINT32_MAX)
        sty_print(out, "at least %u ", rule->least);
    else if (rule->least == 0)
        sty_print(out, "at most %u ", rule->most);
    else
        sty_print(out, "from %u to %u ", rule->least, rule->most);
}

void zot_put_rule(const zot_rule *rule, sty_ion *out)
{
    static const char *const verbs[] = {[ZOT_FORBID] = "contains no",
                                        [ZOT_INSIDE] = "is inside some",
                                        [ZOT_HOLDS] = "has only",
                                        [ZOT_COUNT] = "has"};
    if (rule->subject)
        sty_print(out, "each %s %s ", rule->subject->name, verbs[rule->kind]);
    else
        sty_put(out, "there is no ");
    if (rule->kind == ZOT_COUNT)
        put_range(out, rule);
    put_classes(out, rule->classes);
    if (rule->subject && rule->field >= 0)
        sty_print(out, "%sin '%s'", *rule->classes ? " " : "",
                  rule->subject->fields[rule->field].name);
    else if (rule->kind == ZOT_COUNT)
        sty_put(out, *rule->classes ? " among its children" : "children");
}

static bool obeys(const zot_rule *rule, const zot_object *subject, sty_therapist *doc)
{
    const zot_object *breach = rule->kind == ZOT_FORBID ? find_forbidden(rule, subject)
                               : breaks(rule, subject)  ? subject
                                                        : NULL;
    if (!breach)
        return true;
    sty_ion words = {0};
    zot_put_rule(rule, &words);
    sty_error(doc, zot_position(breach), "this %s breaks a rule of dialect '%s': %s",
              zot_shown_name(zot_class_of(breach)), rule->subject->dialect->name,
              sty_ion_text(&words));
    sty_ion_release(&words);
    return false;
}

static bool obeys_its_classes(const zot_object *object, sty_therapist *doc)
{
    for (const zot_class *cls = zot_class_of(object); cls; cls = cls->parent)
        for (const zot_rule *rule = cls->rules; rule; rule = rule->next)
            if (!obeys(rule, object, doc))
                return false;
    return true;
}

void zot_enforce_rules(zot_context *context, const zot_class *cls)
{
    static const zot_hooks hooks = {.verify = obeys_its_classes};
    if (cls->rules)
        zot_add_hooks(context, cls, &hooks);
}
