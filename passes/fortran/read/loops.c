/* DO loops, EXIT and CYCLE.
 *
 * A terminal statement that several loops share belongs to the innermost, with its label. So a jump
 * to it from an outer loop goes into the inner one, as it does with gfortran. */
#include "statements.h"

#include <suif/constant.h>

static bool is_counter(const zot_object *value)
{
    const zot_object *type = pyg_instruction_type(value);
    suif_f_category category = suif_f_category_of(type);
    return suif_f_rank_of(type) == 0 && (category == SUIF_F_INTEGER || category == SUIF_F_REAL);
}

static zot_object *read_index(fr_walk *w, const fs_node *range)
{
    fs_node name = {.kind = range->text ? FS_NAME : FS_HOLE,
                    .number = range->number,
                    .at = range->at,
                    .text = range->text,
                    .spelling = range->spelling};
    zot_object *value = fr_spares_indices(w, &name) ? fr_expression(w->r, &name) : NULL;
    if (!value)
        return NULL;
    if (suif_f_is_dereference(value))
        return fr_error(w->r, range->at, "suif does not read a DO whose index is a pointer");
    if (!suif_is_load_variable(value) || !is_counter(value))
        return fr_error(w->r, range->at, "the index of a DO must be an integer or real variable");
    zot_object *index = suif_load_variable_symbol(value);
    zot_discard(value);
    return index;
}

static zot_object *read_limit(fr_reader *r, const fs_node *node, zot_object *type)
{
    zot_object *value = fr_expression(r, node);
    if (value && !is_counter(value))
        return fr_error(r, node->at, "the limits and step of a DO must be integer or real scalars");
    return fr_convert(r, value, type);
}

/* The header of a counted loop, which has no body yet. */
static zot_object *read_counted(fr_walk *w, const fs_node *range)
{
    fr_reader *r = w->r;
    zot_object *index = read_index(w, range);
    if (!index)
        return NULL;
    zot_object *type = suif_unqualified(pyg_symbol_type(index));
    bool is_integer = suif_f_category_of(type) == SUIF_F_INTEGER;
    zot_object *lower = read_limit(r, range->a, type), *upper = read_limit(r, range->b, type);
    zot_object *step = range->c     ? read_limit(r, range->c, type)
                       : is_integer ? suif_make_integer(suif_bare_type(type), 1)
                                    : suif_make_real(suif_bare_type(type), "1.0");
    if (!lower || !upper || !step)
        return NULL;
    sty_int stride = sty_int_small(1);
    bool is_plain = is_integer && (!range->c || suif_evaluate_integer(step, &stride));
    int sign = is_plain ? sty_int_compare(stride, sty_int_small(0)) : 1;
    if (sign == 0)
        return fr_error(r, range->at, "the step of a DO cannot be zero");
    zot_object *loop = zot_new(r->context, is_plain ? &suif_f_do_class : &suif_f_general_do_class);
    suif_for_set_index(loop, index);
    suif_for_set_lower(loop, lower);
    suif_for_set_upper(loop, upper);
    suif_for_set_step(loop, step);
    suif_for_set_comparison(loop, sign > 0 ? SUIF_FOR_COMPARISON_LESS_EQUAL
                                           : SUIF_FOR_COMPARISON_GREATER_EQUAL);
    suif_f_do_set_has_step(loop, range->c != NULL);
    return loop;
}

/* The condition is NULL for a bare DO. */
static zot_object *read_while(fr_reader *r, const fs_node *node)
{
    zot_object *condition = node
                                ? fr_scalar(r, node, SUIF_F_LOGICAL)
                                : suif_make_integer(suif_f_type(r->file_set, SUIF_F_LOGICAL, 0), 1);
    if (!condition)
        return NULL;
    zot_object *loop = zot_new(r->context, &suif_f_while_class);
    suif_while_set_condition(loop, condition);
    suif_f_while_set_is_endless(loop, !node);
    return loop;
}

/* The label, if the body itself places it: last, or before its last statement. */
static zot_object *own_terminal(const zot_object *body, zot_object *label)
{
    const zot_object *statement = zot_last(pyg_statement_list_statements(body));
    for (int i = 0; i < 2 && statement; i++, statement = zot_previous(statement)) {
        const zot_object *place =
            suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
        if (suif_is_label_location(place) && suif_label_location_label(place) == label)
            return label;
    }
    return NULL;
}

static void set_names(zot_object *loop, const char *name, zot_object *terminal)
{
    bool is_counted = suif_f_is_do(loop);
    if (name)
        (is_counted ? suif_f_do_set_construct : suif_f_while_set_construct)(loop, name);
    if (terminal)
        (is_counted ? suif_f_do_set_terminal : suif_f_while_set_terminal)(loop, terminal);
}

zot_object *fr_read_do(fr_walk *w, const fs_node *header)
{
    fr_reader *r = w->r;
    uint32_t terminal = header->number;
    zot_object *loop = header->a ? read_counted(w, header->a) : read_while(r, header->b);
    fr_loop open = {.header = header, .outer = w->loop};
    w->loop = &open;
    w->last_label = 0;
    zot_object *body = fr_read_block(w, terminal);
    w->loop = open.outer;
    if (!terminal || w->last_label != terminal) {
        const fs_node *end = fr_close_construct(w, header);
        if (!end)
            return NULL;
        fr_place_label(r, end, body);
    }
    if (!loop)
        return NULL;
    suif_loop_set_body(loop, body);
    suif_loop_set_break_label(loop, open.break_label);
    suif_loop_set_continue_label(loop, open.continue_label);
    zot_object *label =
        terminal ? fr_label_for(r, terminal, header->at, FR_LABEL_CODE | FR_LABEL_FORMAT) : NULL;
    set_names(loop, header->text, label ? own_terminal(body, label) : NULL);
    return loop;
}

zot_object *fr_read_loop_jump(fr_walk *w, const fs_node *statement)
{
    fr_reader *r = w->r;
    bool is_exit = statement->kind == FS_EXIT;
    const char *keyword = is_exit ? "EXIT" : "CYCLE";
    fr_loop *loop = w->loop;
    while (loop && statement->text && loop->header->text != statement->text)
        loop = loop->outer;
    if (!loop && statement->text)
        return fr_error(r, statement->at, "%s is not in a DO named '%s'%s", keyword,
                        statement->text,
                        is_exit ? "; EXIT from another construct is Fortran 2008" : "");
    if (!loop)
        return fr_error(r, statement->at, "%s is not in a DO", keyword);
    zot_object **label = is_exit ? &loop->break_label : &loop->continue_label;
    if (!*label)
        *label = pyg_enter(r->scope->unit->table, pyg_new_label(r->context, NULL));
    return fr_make_jump(r, *label, statement);
}

bool fr_spares_indices(const fr_walk *w, const fs_node *target)
{
    for (const fr_loop *loop = w->loop; loop && target->kind == FS_NAME; loop = loop->outer)
        if (loop->header->a && loop->header->a->text == target->text)
            return fr_error(w->r, target->at, "'%s' is the index of the DO of line %u",
                            target->text, loop->header->at.line);
    return true;
}
