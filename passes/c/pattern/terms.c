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
    return CQ_ANY(q, NULL);
}

static suif_term *with_room(cq_reader *q, suif_term_kind kind, size_t count)
{
    suif_term *term = sty_pool_alloc_zeroed(q->pool, sizeof *term);
    term->kind = kind;
    term->count = count;
    term->parts = sty_pool_alloc_zeroed(q->pool, (count + 1) * sizeof(cq_term));
    return term;
}

suif_term *cq_new(cq_reader *q, suif_term_kind kind, const cq_term *parts)
{
    size_t count = 0;
    while (parts[count])
        count++;
    suif_term *term = with_room(q, kind, count);
    for (size_t i = 0; i < count; i++)
        term->parts[i] = parts[i];
    return term;
}

cq_term cq_class(cq_reader *q, const zot_class *cls)
{
    suif_term *term = with_room(q, SUIF_TERM_CLASS, 0);
    term->cls = cls;
    return term;
}

cq_term cq_field(cq_reader *q, const char *name, cq_term part)
{
    suif_term *term = CQ_TERM(q, SUIF_TERM_FIELD, part);
    term->field = name;
    return term;
}

cq_term cq_value(cq_reader *q, zot_brick value)
{
    suif_term *term = with_room(q, SUIF_TERM_VALUE, 0);
    term->value = value;
    return term;
}

cq_term cq_number_field(cq_reader *q, const char *name, int64_t number)
{
    return cq_field(q, name, cq_value(q, (zot_brick){.integer = sty_int_small(number)}));
}

cq_term cq_append(cq_reader *q, cq_term list, cq_term part)
{
    size_t count = list ? list->count : 0;
    suif_term *longer = with_room(q, SUIF_TERM_FIELD, count + 1);
    for (size_t i = 0; i < count; i++)
        longer->parts[i] = list->parts[i];
    longer->parts[count] = part;
    return longer;
}

cq_term cq_list_field(cq_reader *q, const char *name, cq_term list)
{
    suif_term *term =
        list ? cq_new(q, SUIF_TERM_FIELD, list->parts) : with_room(q, SUIF_TERM_FIELD, 0);
    term->field = name;
    return term;
}

cq_term cq_named(cq_reader *q, const zot_class *cls, cq_term name)
{
    if (name->kind != SUIF_TERM_HOLE)
        return CQ_OBJECT(q, cls, cq_field(q, "name", name));
    cq_term empty = cq_value(q, (zot_brick){.string = zot_intern_for(q->file_set, "")});
    return CQ_OBJECT(q, cls, CQ_TERM(q, SUIF_TERM_NOT, cq_field(q, "name", empty)), name);
}

bool suif_register_c_patterns(suif_session *session)
{
    static const suif_language language = {.name = "c", .parse_pattern = cq_parse};
    return suif_add_language(session, &language);
}
