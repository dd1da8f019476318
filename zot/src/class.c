/* Questions about class descriptors. */
#include "core.h"

bool zot_class_extends(const zot_class *cls, const zot_class *ancestor)
{
    while (cls && cls != ancestor)
        cls = cls->parent;
    return cls != NULL;
}

const zot_class *zot_loaded_ancestor(const zot_class *cls)
{
    while (cls && cls->is_generic)
        cls = cls->parent;
    return cls;
}

const char *zot_shown_name(const zot_class *cls)
{
    return cls->is_generic ? cls->generic_name : cls->name;
}

static bool declares(const zot_class *cls, const char *property)
{
    for (const char *const *name = cls->properties; *name; name++)
        if (strcmp(*name, property) == 0)
            return true;
    return false;
}

bool zot_class_has_property(const zot_class *cls, const char *property)
{
    for (; cls; cls = cls->parent) {
        if (declares(cls, property))
            return true;
        if (!declares(cls, "behaves_as_base"))
            break;
    }
    return false;
}

const char *zot_kind_name(zot_kind kind)
{
    static const char *const names[] = {
        [ZOT_BOOLEAN] = "boolean", [ZOT_ENUM] = "enum",     [ZOT_NATURAL] = "natural",
        [ZOT_INTEGER] = "integer", [ZOT_STRING] = "string", [ZOT_BITS] = "bits",
        [ZOT_REF] = "ref",         [ZOT_OWN] = "own",
    };
    return names[kind];
}

bool zot_is_identifier(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
        if (!is_letter && (i == 0 || c < '0' || c > '9'))
            return false;
    }
    return size > 0;
}
