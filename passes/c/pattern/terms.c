/* Making terms, and the language's entry point. */
#include "pattern.h"

#include <passes/builtin.h>

cq_term cq_error(cq_reader *q, sty_position at, const char *format, ...)
{
    sty_therapist *doc = zot_therapist(zot_context_of(q->file_set));
    va_list arguments;
    va_start(arguments, format);
    if (!q->has_failed) {
        sty_vreport(doc, STY_ERROR, STY_NOWHERE, format, arguments);
        suif_show_place(doc, "pattern", q->text, at.line, at.column);
    }
    va_end(arguments);
    q->has_failed = true;
    return TERM_ANY(q->pool, NULL);
}

cq_term cq_append(cq_reader *q, cq_term list, cq_term part)
{
    size_t count = list ? list->count : 0;
    suif_term *longer = term_with_room(q->pool, SUIF_TERM_FIELD, count + 1);
    for (size_t i = 0; i < count; i++)
        longer->parts[i] = list->parts[i];
    longer->parts[count] = part;
    return longer;
}

cq_term cq_list_field(cq_reader *q, const char *name, cq_term list)
{
    suif_term *term = list ? term_new(q->pool, SUIF_TERM_FIELD, list->parts)
                           : term_with_room(q->pool, SUIF_TERM_FIELD, 0);
    term->field = name;
    return term;
}

cq_term cq_named(cq_reader *q, const zot_class *cls, cq_term name)
{
    if (name->kind != SUIF_TERM_HOLE)
        return TERM_OBJECT(q->pool, cls, term_field(q->pool, "name", name));
    cq_term empty = term_value(q->pool, (zot_brick){.string = zot_intern_for(q->file_set, "")});
    return TERM_OBJECT(q->pool, cls, TERM_NOT(q->pool, term_field(q->pool, "name", empty)), name);
}

bool suif_register_c_patterns(suif_session *session)
{
    static const suif_language language = {.name = "c", .parse_pattern = cq_parse};
    return suif_add_language(session, &language);
}
