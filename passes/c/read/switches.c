/* `switch` and its labels. */
#include "expressions.h"
#include "statements.h"

#include <stdlib.h>

typedef struct case_range {
    sty_int low, high;
    size_t order;
    sty_position at;
    struct case_range *next;
} case_range;

struct cr_switch {
    zot_object *type; /* NULL after an error */
    const cr_region *region;
    case_range *cases;
    size_t count;
    bool has_default;
};

void cr_enter_switch(cr_reader *r, zot_object *type)
{
    r->scope->selection = CR_NEW(r, cr_switch);
    r->scope->selection->type = type;
    r->scope->selection->region = r->scope->region;
    r->scope->can_break = true;
}

zot_object *cr_begin_switch(cr_reader *r, zot_object *value, sty_position at)
{
    value = cr_value(r, value, at);
    if (value && !cr_is(value, CR_IS_INTEGER))
        value = cr_error(r, at, "a switch needs an integer, not '%s'",
                         cr_describe(r, cr_type_of(value)));
    value = value ? cr_promote(r, value) : NULL;
    cr_enter_switch(r, value ? cr_type_of(value) : NULL);
    return value;
}

static int compare_cases(const void *first, const void *second)
{
    const case_range *a = first, *b = second;
    int order = sty_int_compare(a->low, b->low);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void check_overlaps(cr_reader *r, const cr_switch *selection)
{
    case_range *sorted = cr_scratch(r, selection->count * sizeof *sorted);
    size_t count = 0;
    for (const case_range *each = selection->cases; each; each = each->next)
        sorted[count++] = *each;
    qsort(sorted, count, sizeof *sorted, compare_cases);
    for (size_t i = 1; i < count; i++)
        if (sty_int_compare(sorted[i].low, sorted[i - 1].high) <= 0)
            cr_error(r, sorted[sorted[i].order > sorted[i - 1].order ? i : i - 1].at,
                     "this switch has a case for that value already");
}

zot_object *cr_switch_statement(cr_reader *r, zot_object *value, zot_object *body, sty_position at)
{
    check_overlaps(r, cr_close_scope(r)->selection);
    return value ? cr_placed(r, suif_c_new_switch(r->context, value, body), at) : NULL;
}

/* Converts a bound to the type of the switch, and evaluates it. */
static zot_object *case_bound(cr_reader *r, zot_object *bound, sty_position at, sty_int *value)
{
    zot_object *type = r->scope->selection->type;
    if (!cr_integer_constant(r, bound, "the value of a case", at, value) || !type)
        return NULL;
    *value =
        sty_int_wrap(r->lexicon, *value, (unsigned)suif_type_size(type), suif_type_is_signed(type));
    return cr_convert(r, bound, type);
}

zot_object *cr_case(cr_reader *r, zot_object *value, zot_object *last, sty_position at)
{
    cr_switch *selection = r->scope->selection;
    if (!selection)
        return cr_error(r, at, "'case' is not in a switch");
    cr_check_jump(r, selection->region, r->scope->region, at);
    case_range *range = CR_NEW(r, case_range);
    if (!(value = case_bound(r, value, at, &range->low)))
        return NULL;
    range->high = range->low;
    zot_object *label = cr_placed(r, suif_c_new_case(r->context), at);
    suif_c_case_set_value(label, value);
    if (last)
        suif_c_case_set_last(label, case_bound(r, last, at, &range->high));
    if (sty_int_compare(range->low, range->high) <= 0) {
        range->order = selection->count++;
        range->at = at;
        range->next = selection->cases;
        selection->cases = range;
    }
    return label;
}

zot_object *cr_default(cr_reader *r, sty_position at)
{
    cr_switch *selection = r->scope->selection;
    if (!selection)
        return cr_error(r, at, "'default' is not in a switch");
    if (selection->has_default)
        return cr_error(r, at, "this switch has a 'default' already");
    cr_check_jump(r, selection->region, r->scope->region, at);
    selection->has_default = true;
    return cr_placed(r, suif_c_new_case(r->context), at);
}
