/* Value blocks as initializers. They are printed on one line, which wrap.c opens out if it is long.
 * A list with comments in it is opened out here, as runs of values between the comments. */
#include "declarations.h"
#include "expressions.h"
#include "standard.h"
#include "text.h"

/* One pair of braces. */
typedef struct list {
    bool has_items, is_opened_out;
    const zot_object *last; /* the value that was printed last */
    size_t run_start;
} list;

static void separate(cp_printer *p, list *braces)
{
    if (braces->has_items)
        cp_put(p, ", ");
    braces->has_items = true;
}

static bool is_elided(const zot_object *value)
{
    return zot_id(value) == SUIF_C_INITIALIZER_LIST && suif_c_initializer_list_is_elided(value) &&
           suif_c_initializer_list_items(value);
}

/* How many values a list takes, or -1 if there is no end to them. */
static int64_t count_members(const zot_object *type)
{
    type = suif_bare_type(type);
    if (suif_is_array_type(type))
        return suif_array_type_count(type);
    if (!suif_is_group_type(type))
        return suif_c_is_vector_type(type) ? suif_c_vector_type_count(type) : 1;
    int64_t count = 0;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
        count += suif_is_field(field) && (*pyg_sto_name(field) || suif_field_bit_width(field) < 0);
    return suif_group_type_is_union(type) && count > 1 ? 1 : count;
}

static bool is_followed(const zot_object *item, bool is_list_followed)
{
    return zot_next(item) ? zot_id(zot_next(item)) != SUIF_C_DESIGNATION : is_list_followed;
}

static bool has_remarks_inside(const zot_object *value)
{
    if (zot_id(value) != SUIF_C_INITIALIZER_LIST)
        return false;
    ZOT_EACH_IN_LIST (item, suif_c_initializer_list_items(value)) {
        const zot_object *own =
            zot_id(item) == SUIF_C_DESIGNATION ? suif_c_designation_value(item) : item;
        if (cp_remarks_of(own) || has_remarks_inside(own))
            return true;
    }
    return cp_remarks_of(value) & CP_AT_END;
}

/* The value that an item starts with, which has the comments before it. */
static const zot_object *first_value(const zot_object *item)
{
    while (zot_id(item) == SUIF_C_DESIGNATION || is_elided(item))
        item =
            is_elided(item) ? suif_c_initializer_list_items(item) : suif_c_designation_value(item);
    return item;
}

static void end_run(cp_printer *p, const list *braces)
{
    sty_ion *out = p->out;
    const char *run = sty_ion_text(out) + braces->run_start;
    size_t size = out->size - braces->run_start, margin = strspn(run, " ");
    if (p->plan->marks_lines || memchr(run, '\n', size)) {
        cp_char(p, ',');
    } else {
        p->scratch.size = 0;
        sty_put_bytes(&p->scratch, run, size);
        const char *text = sty_ion_text(&p->scratch);
        out->size = braces->run_start - 1;
        cp_wrap_values(out, text + margin, text + size, margin);
    }
    cp_finish_line(p, braces->last);
}

static void start_item(cp_printer *p, list *braces, const zot_object *item)
{
    if (!braces->is_opened_out) {
        separate(p, braces);
        return;
    }
    const zot_object *value = first_value(item), *last = braces->last;
    if (last && !(cp_remarks_of(last) & (CP_BESIDE | CP_AFTER | CP_AT_END)) &&
        !(cp_remarks_of(value) & (CP_BEFORE | CP_BLANK_LINE)) && !has_remarks_inside(last) &&
        !has_remarks_inside(value)) {
        cp_put(p, ", ");
        return;
    }
    if (last)
        end_run(p, braces);
    if (value != p->led_value)
        cp_print_leading(p, value);
    p->led_value = value;
    braces->run_start = p->out->size;
    cp_start_line(p);
}

static void print_value(cp_printer *p, const zot_object *value);
static void print_unbraced(cp_printer *p, list *braces, const zot_object *value, bool followed);

/* The rest of a list whose braces are left out. */
static void print_continuation(cp_printer *p, list *braces, const zot_object *item, bool followed)
{
    for (; item; item = zot_next(item)) {
        start_item(p, braces, item);
        print_unbraced(p, braces, item, is_followed(item, followed));
    }
}

/* Braces stay out, unless the list is short and the next value would slip into it. */
static void print_unbraced(cp_printer *p, list *braces, const zot_object *value, bool followed)
{
    if (!is_elided(value) || zot_id(suif_c_initializer_list_items(value)) == SUIF_C_DESIGNATION ||
        (followed && (int64_t)suif_c_initializer_list_items_count(value) <
                         count_members(pyg_value_block_type(value)))) {
        print_value(p, value);
        braces->last = value;
        return;
    }
    const zot_object *first = suif_c_initializer_list_items(value);
    print_unbraced(p, braces, first, is_followed(first, followed));
    print_continuation(p, braces, zot_next(first), followed);
}

/* The designation that continues the same designator, or NULL. */
static const zot_object *next_step(const zot_object *value)
{
    if (is_elided(value))
        value = suif_c_initializer_list_items(value);
    return zot_id(value) == SUIF_C_DESIGNATION ? value : NULL;
}

static void print_designation(cp_printer *p, list *braces, const zot_object *designation,
                              bool followed)
{
    const zot_object *field = suif_c_designation_field(designation);
    const zot_object *value = suif_c_designation_value(designation), *next = next_step(value);
    if (field && !(next && cp_is_anonymous_member(p, field))) {
        cp_char(p, '.');
        cp_put(p, cp_field_name(p, field));
    } else if (!field && suif_c_designation_first(designation)) {
        cp_char(p, '[');
        cp_print_expression(p, cp_as_number(suif_c_designation_first(designation)),
                            CP_BELOW(CP_CONDITIONAL));
        if (suif_c_designation_last(designation)) {
            cp_put(p, " ... ");
            cp_print_expression(p, cp_as_number(suif_c_designation_last(designation)),
                                CP_BELOW(CP_CONDITIONAL));
        }
        cp_char(p, ']');
    }
    if (!next) {
        cp_put(p, " = ");
        print_unbraced(p, braces, value, followed);
    } else if (next == value) {
        print_designation(p, braces, next, followed);
    } else {
        print_designation(p, braces, next, is_followed(next, followed));
        print_continuation(p, braces, zot_next(next), followed);
    }
}

static void print_written_list(cp_printer *p, const zot_object *value)
{
    list braces = {.is_opened_out = !p->excerpt_limit && has_remarks_inside(value)};
    cp_char(p, '{');
    if (braces.is_opened_out) {
        cp_end_line(p);
        p->indent++;
    }
    ZOT_EACH_IN_LIST (item, suif_c_initializer_list_items(value)) {
        start_item(p, &braces, item);
        if (zot_id(item) == SUIF_C_DESIGNATION) {
            cp_defer_comments(p, item);
            print_designation(p, &braces, item, is_followed(item, false));
        } else {
            print_unbraced(p, &braces, item, is_followed(item, false));
        }
    }
    if (braces.is_opened_out) {
        if (braces.last)
            end_run(p, &braces);
        cp_print_closing(p, value);
        p->indent--;
        cp_start_line(p);
    }
    cp_char(p, '}');
}

static void print_zero(cp_printer *p, const zot_object *type)
{
    cp_put(p, suif_type_is_scalar(type) ? "0" : suif_type_size(type) > 0 ? "{0}" : "{}");
}

static void print_multi(cp_printer *p, const zot_object *value)
{
    const zot_object *type = pyg_value_block_type(value);
    if (!suif_multi_value_items(value)) {
        print_zero(p, type);
        return;
    }
    list braces = {0};
    int64_t index = 0;
    cp_char(p, '{');
    if (suif_multi_value_field(value))
        sty_print(p->out, ".%s = ", cp_field_name(p, suif_multi_value_field(value)));
    ZOT_EACH_IN_LIST (item, suif_multi_value_items(value)) {
        bool repeats = zot_id(item) == SUIF_REPEAT_VALUE;
        int64_t count = repeats ? suif_repeat_value_count(item) : 1;
        bool is_range = count > 1 && suif_is_array_type(suif_bare_type(type));
        for (int64_t i = 0; i < (is_range ? 1 : count); i++) {
            separate(p, &braces);
            if (is_range)
                sty_print(p->out, "[%lld ... %lld] = ", (long long)index,
                          (long long)(index + count - 1));
            cp_print_initializer(p, repeats ? suif_repeat_value_item(item) : item);
        }
        index += count;
    }
    cp_char(p, '}');
}

/* How many elements the value gives an array, or -1 if that is not plain to see. */
static int64_t count_elements(const zot_object *value)
{
    if (suif_is_expression_value(value))
        return count_members(pyg_instruction_type(suif_expression_value_expression(value)));
    if (!suif_c_is_initializer_list(value))
        return -1;
    int64_t next = 0, count = 0;
    ZOT_EACH_IN_LIST (item, suif_c_initializer_list_items(value)) {
        if (suif_c_is_designation(item)) {
            const zot_object *last = suif_c_designation_last(item);
            const zot_object *position = last ? last : suif_c_designation_first(item);
            sty_int index = {0};
            if (!position || !suif_evaluate_integer(position, &index) || !sty_int_is_small(index))
                return -1;
            next = sty_int_to_i64(index);
        }
        next++;
        count = next > count ? next : count;
    }
    return count;
}

bool cp_completes(const zot_object *value, const zot_object *written, const zot_object *type)
{
    if (!suif_is_array_type(suif_bare_type(written)) || suif_type_is_complete(written))
        return true;
    return value && count_elements(value) == count_members(type);
}

static void print_expression(cp_printer *p, const zot_object *e, const zot_object *type)
{
    if (zot_id(e) == SUIF_CONSTANT && !suif_type_is_scalar(type))
        cp_print_stored(p, (cp_constant){e, type, suif_constant_value(e), suif_constant_text(e),
                                         suif_constant_bits(e), NULL});
    else
        cp_print_assigned(p, e, type, CP_ARGUMENT);
}

static void print_value(cp_printer *p, const zot_object *value)
{
    const zot_object *type = pyg_value_block_type(value);
    switch (zot_id(value)) {
    case SUIF_CONSTANT_VALUE:
        cp_print_stored(p, (cp_constant){value, type, suif_constant_value_value(value),
                                         suif_constant_value_text(value),
                                         suif_constant_value_bits(value),
                                         suif_constant_value_spelling(value)});
        break;
    case SUIF_EXPRESSION_VALUE:
        print_expression(p, suif_expression_value_expression(value), type);
        break;
    case SUIF_C_INITIALIZER_LIST: print_written_list(p, value); break;
    case SUIF_MULTI_VALUE: print_multi(p, value); break;
    case SUIF_UNDEFINED_VALUE: print_zero(p, type); break;
    default: cp_refuse(p, value, zot_id(value) ? "it is out of place" : "");
    }
}

void cp_print_initializer(cp_printer *p, const zot_object *value)
{
    cp_defer_comments(p, value);
    print_value(p, value);
}

void cp_print_braced(cp_printer *p, const zot_object *value)
{
    bool has_braces =
        suif_c_is_initializer_list(value) ||
        (!suif_is_expression_value(value) && !suif_type_is_scalar(pyg_value_block_type(value)));
    cp_put(p, has_braces ? "" : "{");
    cp_print_initializer(p, value);
    cp_put(p, has_braces ? "" : "}");
}
