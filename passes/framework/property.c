/* Dialect properties: those that a session knows, and those that a file set records. */
#include "requirements.h"

const suif_property *suif_property_at(const suif_session *session, size_t index)
{
    return index < session->properties.count ? session->properties.items[index] : NULL;
}

const suif_property *suif_find_property(const suif_session *session, const char *name)
{
    for (size_t i = 0; i < session->properties.count; i++)
        if (strcmp(session->properties.items[i]->name, name) == 0)
            return session->properties.items[i];
    return NULL;
}

bool suif_add_property(suif_session *session, const suif_property *property)
{
    const char *name = property->name ? property->name : "";
    STY_NEED(session->doc, *name && !strpbrk(name, " *"), STY_NOWHERE,
             "'%s' cannot be the name of a property", name);
    STY_NEED(session->doc, !suif_find_property(session, name), STY_NOWHERE,
             "there is already a property named '%s'", name);
    STY_NEED(session->doc, !property->is_fleeting || framework_has_checker(property), STY_NOWHERE,
             "property '%s' is fleeting, so it needs a checker", name);
    STY_PUSH(&session->properties, property);
    return true;
}

bool suif_is_recorded(const zot_object *file_set, const char *property)
{
    const zot_object *block = pyg_find_information(file_set, &pyg_dialect_information_class);
    for (size_t i = 0; block && i < pyg_dialect_information_properties_count(block); i++)
        if (strcmp(pyg_dialect_information_properties_at(block, i), property) == 0)
            return true;
    return false;
}

void suif_record_property(zot_object *file_set, const char *property)
{
    if (suif_is_recorded(file_set, property))
        return;
    zot_object *block = pyg_find_information(file_set, &pyg_dialect_information_class);
    if (!block) {
        block = pyg_new_dialect_information(zot_context_of(file_set));
        pyg_file_set_append_information(file_set, block);
    }
    const unsigned field = PYG_DIALECT_INFORMATION_PROPERTIES_FIELD;
    zot_brick fresh = {.string = sty_intern(zot_lexicon(zot_context_of(file_set)), property)};
    size_t at = zot_count(block, field);
    zot_append(block, field, fresh);
    for (; at > 0 && strcmp(zot_get(block, field, at - 1).string, property) > 0; at--)
        zot_set(block, field, at, zot_get(block, field, at - 1));
    zot_set(block, field, at, fresh);
}

bool framework_is_known_to_hold(const zot_object *file_set, const suif_property *property)
{
    return !property->is_fleeting && suif_is_recorded(file_set, property->name);
}
