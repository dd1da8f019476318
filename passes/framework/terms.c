/* The builders that the readers of patterns share. */
#include <passes/terms.h>

suif_term *term_with_room(sty_pool *pool, suif_term_kind kind, size_t count)
{
    suif_term *term = sty_pool_alloc(pool, sizeof *term);
    *term = (suif_term){.kind = kind,
                        .count = count,
                        .parts = sty_pool_alloc_zeroed(pool, (count + 1) * sizeof(suif_term *))};
    return term;
}

suif_term *term_new(sty_pool *pool, suif_term_kind kind, const suif_term *const *parts)
{
    size_t count = 0;
    while (parts[count])
        count++;
    suif_term *term = term_with_room(pool, kind, count);
    for (size_t i = 0; i < count; i++)
        term->parts[i] = parts[i];
    return term;
}

const suif_term *term_class(sty_pool *pool, const zot_class *cls)
{
    suif_term *term = term_with_room(pool, SUIF_TERM_CLASS, 0);
    term->cls = cls;
    return term;
}

const suif_term *term_value(sty_pool *pool, zot_brick value)
{
    suif_term *term = term_with_room(pool, SUIF_TERM_VALUE, 0);
    term->value = value;
    return term;
}

const suif_term *term_field(sty_pool *pool, const char *name, const suif_term *part)
{
    suif_term *term = TERM(pool, SUIF_TERM_FIELD, part);
    term->field = name;
    return term;
}

const suif_term *term_number_field(sty_pool *pool, const char *name, int64_t number)
{
    return term_field(pool, name, term_value(pool, (zot_brick){.integer = sty_int_small(number)}));
}
