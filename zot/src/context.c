/* Contexts, and the dialects and hooks that are added to them. */
#include "core.h"

zot_context *zot_context_new(sty_therapist *doc)
{
    zot_context *context = sty_alloc_zeroed(1, sizeof *context);
    context->doc = doc;
    context->lexicon = sty_lexicon_new();
    context->empty_string = sty_intern(context->lexicon, "");
    return context;
}

void zot_context_free(zot_context *context)
{
    if (!context)
        return;
    zot_release_caches(&context->caches);
    zot_free_stores(context);
    for (size_t i = 0; i < context->plans.count; i++)
        STY_RELEASE(&context->plans.items[i]->hooks);
    STY_RELEASE(&context->plans);
    STY_RELEASE(&context->numbered_plans);
    STY_RELEASE(&context->dialects);
    STY_RELEASE(&context->hooks);
    sty_map_release(&context->plans_by_class);
    sty_map_release(&context->classes_by_name);
    sty_pool_release(&context->objects);
    sty_pool_release(&context->descriptors);
    sty_lexicon_free(context->lexicon);
    sty_free(context);
}

sty_therapist *zot_therapist(const zot_context *context)
{
    return context->doc;
}

sty_lexicon *zot_lexicon(const zot_context *context)
{
    return context->lexicon;
}

void *zot_keep(zot_context *context, const void *bytes, size_t size)
{
    zot_work_alone();
    void *copy = sty_pool_alloc(&context->descriptors, size ? size : 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

const zot_dialect *zot_dialect_at(const zot_context *context, size_t index)
{
    return index < context->dialects.count ? context->dialects.items[index] : NULL;
}

const zot_dialect *zot_find_dialect(const zot_context *context, const char *name)
{
    for (size_t i = 0; i < context->dialects.count; i++)
        if (strcmp(context->dialects.items[i]->name, name) == 0)
            return context->dialects.items[i];
    return NULL;
}

const zot_class *zot_find_class(const zot_context *context, const char *name)
{
    const char *key = sty_lexicon_find(context->lexicon, name, strlen(name));
    return key ? sty_map_get(&context->classes_by_name, key) : NULL;
}

static bool is_free_for(const zot_context *context, const zot_class *cls)
{
    const zot_class *other = zot_find_class(context, cls->tag);
    if (!other)
        other = zot_find_class(context, cls->name);
    if (!other && cls->id && cls->id < context->numbered_plans.count &&
        context->numbered_plans.items[cls->id])
        return sty_error(
            context->doc, STY_NOWHERE, "dialect '%s' gives class '%s' the number of class '%s'",
            cls->dialect->name, cls->name, context->numbered_plans.items[cls->id]->shape.cls->name);
    if (other && other->is_generic)
        return sty_error(context->doc, STY_NOWHERE,
                         "dialect '%s' must be loaded before the files that use it",
                         cls->dialect->name);
    return STY_WANT(context->doc, !other, STY_NOWHERE,
                    "dialects '%s' and '%s' both claim class '%s'", other->dialect->name,
                    cls->dialect->name, cls->name);
}

static void add_class(zot_context *context, const zot_class *cls)
{
    sty_map_put(&context->classes_by_name, sty_intern(context->lexicon, cls->tag), (void *)cls);
    sty_map_put(&context->classes_by_name, sty_intern(context->lexicon, cls->name), (void *)cls);
    zot_plan *plan = zot_add_plan(context, cls, cls->fields, cls->field_count);
    zot_enforce_rules(context, cls);
    if (!cls->id)
        return;
    while (context->numbered_plans.count <= cls->id)
        STY_PUSH(&context->numbered_plans, NULL);
    context->numbered_plans.items[cls->id] = plan;
}

bool zot_add_dialect(zot_context *context, const zot_dialect *dialect)
{
    const zot_dialect *other = zot_find_dialect(context, dialect->name);
    if (other)
        return STY_WANT(
            context->doc, other == dialect, STY_NOWHERE,
            other->source_hash == dialect->source_hash
                ? "dialect '%s' is already loaded; load its compiled form first, and only once"
                : "another dialect named '%s' is already loaded",
            dialect->name);
    zot_work_alone();
    for (const zot_dialect *const *required = dialect->required; *required; required++)
        if (!zot_add_dialect(context, *required))
            return false;
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        if (!is_free_for(context, *cls))
            return false;
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        add_class(context, *cls);
    STY_PUSH(&context->dialects, dialect);
    return true;
}

void zot_add_hooks(zot_context *context, const zot_class *cls, const zot_hooks *hooks)
{
    for (size_t i = 0; i < context->hooks.count; i++)
        if (context->hooks.items[i].cls == cls && context->hooks.items[i].hooks == hooks)
            return;
    zot_work_alone();
    STY_PUSH(&context->hooks, (zot_hook_entry){cls, hooks});
    for (size_t i = 0; i < context->plans.count; i++) {
        zot_plan *plan = context->plans.items[i];
        if (plan->shape.ancestors[cls->depth] != cls)
            continue;
        if (plan->shape.cls == cls || plan->hooks.count == 0)
            STY_PUSH(&plan->hooks, hooks);
        else
            zot_gather_hooks(plan);
    }
}
