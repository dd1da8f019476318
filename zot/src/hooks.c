/* The hooks that printers call, and hooks for classes that are known only by name. */
#include "core.h"

#include <ctype.h>
#include <sty/spelling.h>

bool zot_add_hooks_by_name(zot_context *context, const char *name, const zot_hooks *hooks)
{
    const zot_class *cls = zot_find_class(context, name);
    if (cls && !cls->is_generic) {
        zot_add_hooks(context, cls, hooks);
        return true;
    }
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < context->dialects.count; i++)
        for (const zot_class *const *other = context->dialects.items[i]->classes; *other; other++)
            sty_guess_consider(&guess, (*other)->name);
    return sty_error(context->doc, STY_NOWHERE,
                     "there are hooks for class '%s', which is not loaded%s", name,
                     guess.best ? sty_guess_hint(&guess) : "; load its dialect first");
}

void zot_put_remark(const zot_object *object, sty_ion *out)
{
    const zot_hook_list *hooks = &zot_plan_of(object)->hooks;
    for (size_t i = 0; i < hooks->count; i++) {
        if (!hooks->items[i]->print)
            continue;
        sty_ion text = {0};
        hooks->items[i]->print(object, &text);
        sty_put(out, text.size > 0 ? " // " : "");
        for (size_t k = 0; k < text.size; k++)
            sty_put_char(out, (char)((unsigned char)text.bytes[k] < ' ' ? ' ' : text.bytes[k]));
        sty_ion_release(&text);
    }
}

static bool spell_as(const zot_class *cls, const zot_object *object, const char *language,
                     sty_ion *out)
{
    const zot_context *context = zot_context_of(object);
    for (size_t i = 0; i < context->hooks.count; i++) {
        const zot_hook_entry *entry = &context->hooks.items[i];
        sty_ion text = {0};
        bool is_spelt = entry->cls == cls && entry->hooks->spell &&
                        entry->hooks->spell(object, language, &text);
        sty_put_bytes(out, text.bytes, is_spelt ? text.size : 0);
        sty_ion_release(&text);
        if (is_spelt)
            return true;
    }
    for (const char *const *pair = cls->spellings; pair && *pair; pair += 2) {
        if (strcmp(pair[0], language) == 0) {
            sty_put(out, pair[1]);
            return true;
        }
    }
    return false;
}

bool zot_put_spelling(const zot_object *object, const char *language, sty_ion *out)
{
    const zot_class *cls = zot_class_of(object);
    while (cls && !spell_as(cls, object, language, out))
        cls = zot_class_has_property(cls, "behaves_as_base") ? cls->parent : NULL;
    return cls != NULL;
}

int zot_next_in_pattern(const zot_class *cls, const char **pattern, sty_ion *text)
{
    const char *at = *pattern;
    for (; *at && (at[0] != '$' || at[1] == '$'); at += *at == '$' ? 2 : 1)
        sty_put_char(text, *at);
    *pattern = at;
    if (!*at++)
        return ZOT_END_OF_PATTERN;
    size_t size = 0;
    while (isalnum((unsigned char)at[size]) || at[size] == '_')
        size++;
    *pattern = at + size;
    for (int i = 0; i < cls->field_count; i++)
        if (strlen(cls->fields[i].name) == size && memcmp(cls->fields[i].name, at, size) == 0)
            return i;
    return ZOT_NO_SUCH_FIELD;
}
