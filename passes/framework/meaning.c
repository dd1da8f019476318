/* The meanings of a session. Classes of numbered dialects are found by number, as folding asks for
 * each instruction. */
#include "session.h"

bool suif_add_meaning(suif_session *session, const zot_class *cls, const suif_meaning *meaning)
{
    STY_NEED(session->doc, meaning->compute || meaning->expand, STY_NOWHERE,
             "the meaning of class '%s' has no function", cls->name);
    STY_NEED(session->doc, !sty_map_get(&session->meanings, cls), STY_NOWHERE,
             "class '%s' has a meaning already", cls->name);
    STY_NEED(session->doc, !zot_class_has_property(cls, "behaves_as_base"), STY_NOWHERE,
             "class '%s' behaves as its base, and can have no meaning of its own", cls->name);
    sty_map_put(&session->meanings, cls, (void *)meaning);
    while (session->numbered_meanings.count <= cls->id)
        STY_PUSH(&session->numbered_meanings, NULL);
    if (cls->id)
        session->numbered_meanings.items[cls->id] = meaning;
    return true;
}

bool suif_add_meaning_by_name(suif_session *session, const char *name, const suif_meaning *meaning)
{
    const zot_class *cls = zot_find_class(session->context, name);
    STY_NEED(session->doc, cls, STY_NOWHERE, "there is no class '%s' to give a meaning to", name);
    return suif_add_meaning(session, cls, meaning);
}

const suif_meaning *suif_meaning_of(const suif_session *session, const zot_object *object)
{
    unsigned id = zot_id(object);
    if (id)
        return id < session->numbered_meanings.count ? session->numbered_meanings.items[id] : NULL;
    for (const zot_class *cls = zot_class_of(object); cls; cls = cls->parent) {
        const suif_meaning *meaning = sty_map_get(&session->meanings, cls);
        if (meaning || !zot_class_has_property(cls, "behaves_as_base"))
            return meaning;
    }
    return NULL;
}

bool suif_compute(const suif_session *session, const zot_object *instruction,
                  const suif_value *operands, size_t count, suif_value *result)
{
    const suif_meaning *meaning = suif_meaning_of(session, instruction);
    return meaning && meaning->compute && meaning->compute(instruction, operands, count, result);
}
