/* IF, SELECT CASE, WHERE and FORALL. A construct is read to its END even after an error in its
 * header, so that what follows is still in its place. */
#include "statements.h"

static zot_object *list_of(fr_reader *r, zot_object *statement)
{
    zot_object *list = pyg_new_statement_list(r->context);
    pyg_statement_list_append_statements(list, statement);
    return list;
}

/* Moves past an ELSE, ELSEWHERE or CASE, if one of that kind is next. */
static const fs_node *take_part(fr_walk *w, fs_kind kind, const fs_node *header)
{
    if (!fr_peek(w, kind))
        return NULL;
    const fs_node *part = fr_advance(w);
    fr_check_construct_name(w->r, part, header);
    if (part->label)
        fr_define_label(w->r, part, FR_LABEL_PART);
    return part;
}

static zot_object *read_mask(fr_reader *r, const fs_node *node)
{
    zot_object *mask = fr_expression(r, node);
    const zot_object *type = mask ? pyg_instruction_type(mask) : NULL;
    if (mask && (suif_f_category_of(type) != SUIF_F_LOGICAL || suif_f_rank_of(type) == 0))
        return fr_error(r, node->at, "the mask of a WHERE must be a logical array");
    return mask;
}

static zot_object *make_if(fr_reader *r, const fs_node *part, zot_object *condition,
                           zot_object *body, const char *name)
{
    if (part->kind == FS_IF && !part->b && !name)
        return suif_new_if(r->context, condition, body);
    zot_object *choice = suif_f_new_if(r->context, condition, body);
    suif_f_if_set_form(choice, part->kind == FS_ELSE ? SUIF_F_IF_FORM_ELSE_IF
                               : part->b             ? SUIF_F_IF_FORM_LOGICAL
                                                     : SUIF_F_IF_FORM_BLOCK);
    if (name)
        suif_f_if_set_construct(choice, name);
    return choice;
}

static zot_object *make_where(fr_reader *r, const fs_node *part, zot_object *mask, zot_object *body,
                              const char *name)
{
    zot_object *choice = suif_f_new_where(r->context, mask, body);
    suif_f_where_set_form(choice, part->kind == FS_ELSEWHERE ? SUIF_F_WHERE_FORM_ELSE_IF
                                  : part->b                  ? SUIF_F_WHERE_FORM_LOGICAL
                                                             : SUIF_F_WHERE_FORM_BLOCK);
    if (name)
        suif_f_where_set_construct(choice, name);
    return choice;
}

/* A condition or a mask, with what it guards. */
static zot_object *read_guarded(fr_walk *w, const fs_node *part, const fs_node *header)
{
    fr_reader *r = w->r;
    bool is_if = header->kind == FS_IF;
    zot_object *guard = is_if ? fr_scalar(r, part->a, SUIF_F_LOGICAL) : read_mask(r, part->a);
    zot_object *body = header->b ? fr_read_single(w, header->b) : fr_read_block(w, 0);
    if (!guard || !body)
        return NULL;
    const char *name = part == header ? header->text : NULL;
    zot_object *choice = (is_if ? make_if : make_where)(r, part, guard, body, name);
    if (part != header)
        fr_add_some_comments(r, choice, part->comments, true);
    return fr_placed(choice, part);
}

static void set_else(zot_object *choice, zot_object *list)
{
    if (suif_is_if(choice))
        suif_if_set_else_part(choice, list);
    else
        suif_f_where_set_else_part(choice, list);
}

/* The chain is joined from its end, since giving an object an owner climbs from that owner. */
static zot_object *read_chain(fr_walk *w, const fs_node *header, fs_kind else_kind)
{
    if (header->b)
        return read_guarded(w, header, header);
    zot_objects choices = {0};
    const fs_node *part = header;
    bool ok = true;
    for (; part && part->a; part = take_part(w, else_kind, header)) {
        zot_object *choice = read_guarded(w, part, header);
        STY_PUSH(&choices, choice);
        ok &= choice != NULL;
    }
    zot_object *rest = part ? fr_read_block(w, 0) : NULL, *first = NULL;
    ok &= fr_close_construct(w, header) != NULL;
    while (ok && choices.count > 0) {
        first = STY_POP(&choices);
        if (rest)
            set_else(first, rest);
        rest = choices.count > 0 ? list_of(w->r, first) : NULL;
    }
    STY_RELEASE(&choices);
    return first;
}

zot_object *fr_read_if(fr_walk *w, const fs_node *header)
{
    return read_chain(w, header, FS_ELSE);
}

zot_object *fr_read_where(fr_walk *w, const fs_node *header)
{
    fs_kind outer = w->mask;
    w->mask = FS_WHERE;
    zot_object *where = read_chain(w, header, FS_ELSEWHERE);
    w->mask = outer;
    return where;
}

static zot_object *read_selector(fr_reader *r, const fs_node *node)
{
    zot_object *value = fr_expression(r, node);
    const zot_object *type = value ? pyg_instruction_type(value) : NULL;
    suif_f_category category = suif_f_category_of(type);
    if (value &&
        (suif_f_rank_of(type) > 0 || (category != SUIF_F_INTEGER && category != SUIF_F_LOGICAL &&
                                      category != SUIF_F_CHARACTER)))
        return fr_error(r, node->at, "SELECT CASE needs a scalar integer, logical or string");
    return value;
}

static zot_object *read_case_value(fr_reader *r, const fs_node *node, suif_f_category category)
{
    if (node->kind != FS_TRIPLET)
        return fr_scalar(r, node, category);
    if (node->c || (!node->a && !node->b) || category == SUIF_F_LOGICAL)
        return fr_error(r, node->at, "this is not a range that a CASE can have");
    zot_object *lower = node->a ? fr_scalar(r, node->a, category) : NULL;
    zot_object *upper = node->b ? fr_scalar(r, node->b, category) : NULL;
    if (!lower != !node->a || !upper != !node->b)
        return NULL;
    zot_object *range = suif_f_new_triplet(r->context, suif_c_type(r->file_set, SUIF_TYPE_VOID));
    suif_f_triplet_set_lower(range, lower);
    suif_f_triplet_set_upper(range, upper);
    return fr_placed(range, node);
}

/* `select` is NULL after an error. */
static void read_case(fr_walk *w, const fs_node *part, zot_object *select)
{
    zot_object *choice = fr_placed(suif_f_new_case(w->r->context, fr_read_block(w, 0)), part);
    if (!select)
        return;
    suif_f_category category =
        suif_f_category_of(pyg_instruction_type(suif_f_select_value(select)));
    for (const fs_node *node = part->a; node; node = node->next) {
        zot_object *value = read_case_value(w->r, node, category);
        if (value)
            suif_f_case_append_values(choice, value);
    }
    fr_add_some_comments(w->r, choice, part->comments, true);
    suif_f_select_append_cases(select, choice);
}

zot_object *fr_read_select(fr_walk *w, const fs_node *header)
{
    fr_reader *r = w->r;
    zot_object *value = read_selector(r, header->a);
    zot_object *select = value ? suif_f_new_select(r->context, value) : NULL;
    /* What stands before the first CASE is never run, so only its comments may. */
    const fs_node *opening = w->next;
    zot_object *preamble = fr_read_block(w, 0);
    if (pyg_statement_list_statements(preamble))
        fr_error(r, opening->at, "only a CASE may follow SELECT CASE");
    zot_discard(preamble);
    bool has_default = false;
    for (const fs_node *part; (part = take_part(w, FS_CASE, header));) {
        if (!part->a && has_default)
            fr_error(r, part->at, "this SELECT CASE has a default already");
        has_default |= !part->a;
        read_case(w, part, select);
    }
    if (!fr_close_construct(w, header) || !select)
        return NULL;
    if (suif_f_select_cases(select))
        fr_add_some_comments(r, suif_f_select_cases(select), opening->comments, false);
    else
        fr_add_comments(r, select, opening->comments, true);
    if (header->text)
        suif_f_select_set_construct(select, header->text);
    return select;
}

/* Its index is given later, since its bounds do not see the indices. */
static zot_object *read_range(fr_reader *r, const fs_node *node)
{
    zot_object *lower = fr_scalar(r, node->a, SUIF_F_INTEGER);
    zot_object *upper = fr_scalar(r, node->b, SUIF_F_INTEGER);
    zot_object *step = node->c ? fr_scalar(r, node->c, SUIF_F_INTEGER) : NULL;
    if (!lower || !upper || !step != !node->c)
        return NULL;
    zot_object *range = zot_new(r->context, &suif_f_implied_do_class);
    pyg_instruction_set_type(range, suif_c_type(r->file_set, SUIF_TYPE_VOID));
    suif_f_implied_do_set_lower(range, lower);
    suif_f_implied_do_set_upper(range, upper);
    suif_f_implied_do_set_step(range, step);
    return fr_placed(range, node);
}

static bool add_indices(fr_reader *r, const fs_node *node, zot_object *range)
{
    bool ok = true;
    for (; node; node = node->next, range = range ? zot_next(range) : NULL) {
        zot_object *index = fr_add_index(r, node->text, node->at);
        if (index && suif_f_category_of(pyg_symbol_type(index)) != SUIF_F_INTEGER)
            index = fr_error(r, node->at, "the index '%s' must be an integer", node->text);
        ok &= index && range && suif_f_implied_do_set_index(range, index);
    }
    return ok;
}

zot_object *fr_read_forall(fr_walk *w, const fs_node *header)
{
    fr_reader *r = w->r;
    zot_object *table = pyg_new_table(r->context);
    zot_object *forall = suif_f_new_forall(r->context, table, pyg_new_statement_list(r->context));
    for (const fs_node *node = header->a; node; node = node->next) {
        zot_object *range = read_range(r, node);
        if (range)
            suif_f_forall_append_ranges(forall, range);
    }
    fs_kind outer = w->mask;
    w->mask = FS_FORALL;
    fr_open_indices(r, table);
    bool ok = add_indices(r, header->a, suif_f_forall_ranges(forall));
    zot_object *mask = header->c ? fr_scalar(r, header->c, SUIF_F_LOGICAL) : NULL;
    zot_object *body = header->b ? fr_read_single(w, header->b) : fr_read_block(w, 0);
    fr_close_scope(r);
    w->mask = outer;
    if ((!header->b && !fr_close_construct(w, header)) || !ok || !body || !mask != !header->c)
        return NULL;
    zot_discard(suif_f_forall_body(forall));
    suif_f_forall_set_body(forall, body);
    suif_f_forall_set_mask(forall, mask);
    suif_f_forall_set_is_block(forall, !header->b);
    if (header->text)
        suif_f_forall_set_construct(forall, header->text);
    return forall;
}
