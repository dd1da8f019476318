/* Scopes of labels. Opening one pushes its labels over those that they hide, so a look-up costs the
 * same at any depth. */
#include "names.h"

void text_names_start(text_names *names, zot_context *context, const text_view *view)
{
    *names = (text_names){.view = view};
    text_styles_start(&names->styles, context);
}

void text_names_release(text_names *names)
{
    sty_map_release(&names->outermost.members);
    STY_RELEASE(&names->visible);
    sty_ion_release(&names->scratch);
    text_styles_release(&names->styles);
}

bool text_declare(text_name *name, const char *label)
{
    bool added;
    sty_map_entry *entry = sty_map_enter(&name->scope->members, label, &added);
    if (!added)
        return false;
    entry->pointer = name;
    name->label = label;
    name->serial = (uint32_t)sty_serial(label);
    name->next_member = name->scope->first_member;
    name->scope->first_member = name;
    return true;
}

void text_open_scope(text_names *names, text_name *scope)
{
    for (text_name *name = scope->first_member; name; name = name->next_member) {
        size_t serial = name->serial;
        while (names->visible.count <= serial)
            STY_PUSH(&names->visible, NULL);
        name->shadowed = names->visible.items[serial];
        names->visible.items[serial] = name;
    }
}

void text_close_scope(text_names *names, const text_name *scope)
{
    for (const text_name *name = scope->first_member; name; name = name->next_member)
        names->visible.items[name->serial] = name->shadowed;
}

void text_list_objects(text_names *names, const zot_object *top, bool stops_at_units,
                       zot_objects *into)
{
    zot_objects waiting = {0};
    STY_PUSH(&waiting, (zot_object *)top);
    while (waiting.count > 0) {
        zot_object *object = STY_POP(&waiting);
        STY_PUSH(into, object);
        if (object != top && object->next)
            STY_PUSH(&waiting, object->next);
        const text_style *style = text_style_of(&names->styles, object);
        if (stops_at_units && style->has_deferred)
            continue;
        for (unsigned i = style->field_count; i-- > 0;) {
            const text_field *field = &style->fields[i];
            if (field->about.kind == ZOT_OWN && text_child(object, field))
                STY_PUSH(&waiting, text_child(object, field));
        }
    }
    STY_RELEASE(&waiting);
}
