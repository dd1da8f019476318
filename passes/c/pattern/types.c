/* Terms for types. They match as written: `size_t` is not `unsigned long`. */
#include "pattern.h"

#define WORD(name) CQ_WORD(CQ_##name)

/* Less the `int` and `signed` that make no difference. */
static const struct {
    uint64_t words;
    suif_c_type_name type;
} scalars[] = {
    {WORD(VOID), SUIF_TYPE_VOID},
    {WORD(BOOL), SUIF_TYPE_BOOL},
    {WORD(CHAR), SUIF_TYPE_CHAR},
    {WORD(SIGNED) + WORD(CHAR), SUIF_TYPE_SIGNED_CHAR},
    {WORD(UNSIGNED) + WORD(CHAR), SUIF_TYPE_UNSIGNED_CHAR},
    {WORD(SHORT), SUIF_TYPE_SHORT},
    {WORD(UNSIGNED) + WORD(SHORT), SUIF_TYPE_UNSIGNED_SHORT},
    {0, SUIF_TYPE_INT},
    {WORD(UNSIGNED), SUIF_TYPE_UNSIGNED},
    {WORD(LONG), SUIF_TYPE_LONG},
    {WORD(UNSIGNED) + WORD(LONG), SUIF_TYPE_UNSIGNED_LONG},
    {2 * WORD(LONG), SUIF_TYPE_LONG_LONG},
    {WORD(UNSIGNED) + 2 * WORD(LONG), SUIF_TYPE_UNSIGNED_LONG_LONG},
    {WORD(INT128), SUIF_TYPE_INT128},
    {WORD(UNSIGNED) + WORD(INT128), SUIF_TYPE_UNSIGNED_INT128},
    {WORD(FLOAT), SUIF_TYPE_FLOAT},
    {WORD(DOUBLE), SUIF_TYPE_DOUBLE},
    {WORD(LONG) + WORD(DOUBLE), SUIF_TYPE_LONG_DOUBLE},
};

static cq_term scalar(cq_reader *q, uint64_t words, sty_position at)
{
    if (!(words & (WORD(VOID) | WORD(BOOL) | WORD(CHAR) | WORD(FLOAT) | WORD(DOUBLE))))
        words &= ~(WORD(INT) | WORD(SIGNED));
    for (size_t i = 0; i < STY_COUNT(scalars); i++)
        if (scalars[i].words == words)
            return term_value(q->pool,
                              (zot_brick){.object = suif_c_type(q->file_set, scalars[i].type)});
    return cq_error(q, at, "these words do not make a type");
}

static cq_term qualified(cq_reader *q, cq_term base, unsigned qualifiers)
{
    if (!qualifiers)
        return base;
    return TERM_OBJECT(q->pool, &pyg_qualified_type_class,
                       term_number_field(q->pool, "is_const", (qualifiers & SUIF_CONST) != 0),
                       term_number_field(q->pool, "is_volatile", (qualifiers & SUIF_VOLATILE) != 0),
                       term_number_field(q->pool, "is_restrict", (qualifiers & SUIF_RESTRICT) != 0),
                       term_number_field(q->pool, "is_atomic", (qualifiers & SUIF_ATOMIC) != 0),
                       term_field(q->pool, "base", base));
}

cq_term cq_base_type(cq_reader *q, cq_specifiers specifiers, sty_position at)
{
    return qualified(q, specifiers.named ? specifiers.named : scalar(q, specifiers.words, at),
                     specifiers.qualifiers);
}

cq_term cq_tag(cq_reader *q, bool is_union, cq_term name)
{
    return TERM_ALL(q->pool, cq_named(q, &suif_group_type_class, name),
                    term_number_field(q->pool, "is_union", is_union));
}

cq_term cq_pointer(cq_reader *q, cq_term target, unsigned qualifiers)
{
    return qualified(
        q, TERM_OBJECT(q->pool, &suif_pointer_type_class, term_field(q->pool, "target", target)),
        qualifiers);
}
