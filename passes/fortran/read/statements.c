/* The executable part of a unit: blocks of statements, with their labels and comments. */
#include "statements.h"

#include <zot/clone.h>

const fs_node *fr_advance(fr_walk *w)
{
    const fs_node *statement = w->next;
    w->next = statement->next;
    w->last_label = statement->label;
    return statement;
}

const fs_node *fr_peek(const fr_walk *w, fs_kind kind)
{
    return w->next != w->end && w->next->kind == kind ? w->next : NULL;
}

static const char *keyword_of(uint32_t kind)
{
    switch (kind) {
    case FS_IF: return "IF";
    case FS_ELSE: return "ELSE";
    case FS_DO: return "DO";
    case FS_SELECT_CASE: return "SELECT";
    case FS_CASE: return "CASE";
    case FS_WHERE: return "WHERE";
    case FS_ELSEWHERE: return "ELSEWHERE";
    case FS_FORALL: return "FORALL";
    case FS_INTERFACE: return "INTERFACE";
    case FS_DERIVED_TYPE: return "TYPE";
    default: return "of a unit";
    }
}

/* Gives up the unit, since all that follows would be out of place too. */
static void lose_way(fr_walk *w, const fs_node *header)
{
    const fs_node *stray = w->next != w->end ? w->next : NULL;
    bool is_end = stray && stray->kind == FS_END;
    const char *found = stray ? keyword_of(is_end ? stray->number : stray->kind) : NULL;
    if (w->is_lost)
        return;
    if (!stray && header->kind == FS_DO && header->number)
        fr_error(w->r, header->at, "this DO ends at label %u, which does not follow in its block",
                 header->number);
    else if (!stray)
        fr_error(w->r, header->at, "this %s has no END %s", keyword_of(header->kind),
                 keyword_of(header->kind));
    else if (header)
        fr_error(w->r, stray->at, "%s%s does not belong to the %s of line %u, which is still open",
                 is_end ? "END " : "", found, keyword_of(header->kind), header->at.line);
    else
        fr_error(w->r, stray->at, "%s%s belongs to no construct", is_end ? "END " : "", found);
    w->is_lost = true;
    w->next = w->end;
}

bool fr_check_construct_name(fr_reader *r, const fs_node *part, const fs_node *header)
{
    if (!part->text || part->text == header->text)
        return true;
    return fr_error(r, part->at, "'%s' is not the name of the %s of line %u", part->text,
                    keyword_of(header->kind), header->at.line);
}

const fs_node *fr_close_construct(fr_walk *w, const fs_node *header)
{
    const fs_node *end = fr_peek(w, FS_END);
    uint32_t terminal = header->kind == FS_DO ? header->number : 0;
    if (!end || end->number != header->kind || (terminal && end->label != terminal)) {
        lose_way(w, header);
        return NULL;
    }
    fr_advance(w);
    return fr_check_construct_name(w->r, end, header) ? end : NULL;
}

static zot_object *read_hole(fr_reader *r, const fs_node *hole)
{
    if (hole->text || hole->number == 0 || hole->number > r->hole_count)
        return fr_error(r, hole->at, "nothing is given for this hole");
    zot_object *given = r->holes[hole->number - 1];
    if (!pyg_is_statement(given) && !pyg_is_instruction(given) && !pyg_is_statement_list(given))
        return fr_error(r, hole->at, "$%u is not a statement", hole->number);
    if (zot_owner(given))
        given = zot_clone(given, NULL);
    if (pyg_is_statement_list(given))
        return suif_new_scope(r->context, pyg_new_table(r->context), given);
    return pyg_is_statement(given) ? given : suif_make_eval(given);
}

static zot_object *read_assignment(const fr_walk *w, const fs_node *statement)
{
    if (!fr_spares_indices(w, statement->a))
        return NULL;
    return suif_make_eval(fr_assignment(w->r, statement));
}

static zot_object *read_by_kind(fr_walk *w, const fs_node *statement)
{
    fr_reader *r = w->r;
    switch (statement->kind) {
    case FS_ASSIGNMENT: return read_assignment(w, statement);
    case FS_POINTER_ASSIGNMENT: return suif_make_eval(fr_pointer_assignment(r, statement));
    case FS_CALL: return suif_make_eval(fr_call_statement(r, statement));
    case FS_IF: return fr_read_if(w, statement);
    case FS_DO: return fr_read_do(w, statement);
    case FS_SELECT_CASE: return fr_read_select(w, statement);
    case FS_WHERE: return fr_read_where(w, statement);
    case FS_FORALL: return fr_read_forall(w, statement);
    case FS_EXIT:
    case FS_CYCLE: return fr_read_loop_jump(w, statement);
    case FS_CONTINUE: return suif_new_eval(r->context);
    case FS_GOTO:
        return fr_make_jump(r, fr_label(r, statement->a->number, statement->a->at), statement);
    case FS_BRANCH: return fr_read_branch(r, statement);
    case FS_ACTION: return fr_read_action(r, statement);
    case FS_ENTRY: return fr_read_entry(r, statement);
    case FS_HOLE_STATEMENT: return read_hole(r, statement->a);
    default:
        return fr_error(r, statement->at,
                        "this statement must come before the first executable one");
    }
}

static bool suits_mask(const fr_walk *w, const fs_node *statement)
{
    fs_kind kind = statement->kind;
    if (w->mask == FS_END || kind == FS_ASSIGNMENT || kind == FS_WHERE ||
        kind == FS_HOLE_STATEMENT ||
        (w->mask == FS_FORALL && (kind == FS_FORALL || kind == FS_POINTER_ASSIGNMENT)))
        return true;
    return fr_error(w->r, statement->at, "this statement cannot stand in a %s",
                    keyword_of(w->mask));
}

static zot_object *read_statement(fr_walk *w, const fs_node *statement)
{
    bool suits = suits_mask(w, statement);
    zot_object *result = fr_placed(read_by_kind(w, statement), statement);
    return suits ? result : NULL;
}

zot_object *fr_read_single(fr_walk *w, const fs_node *statement)
{
    fs_kind kind = statement->kind;
    if (kind == FS_IF || kind == FS_DO || kind == FS_SELECT_CASE || kind == FS_ENTRY ||
        ((kind == FS_WHERE || kind == FS_FORALL) && !statement->b))
        return fr_error(w->r, statement->at, "this statement must start a line of its own");
    zot_object *only = read_statement(w, statement);
    zot_object *list = only ? fr_placed(pyg_new_statement_list(w->r->context), statement) : NULL;
    return list && pyg_statement_list_append_statements(list, only) ? list : NULL;
}

/* The statement that closed a construct, given the one that follows it. */
static const fs_node *last_before(const fs_node *statement, const fs_node *next)
{
    while (statement->next != next)
        statement = statement->next;
    return statement;
}

static void add_executable(fr_walk *w, const fs_node *statement, zot_object *list)
{
    fr_reader *r = w->r;
    zot_object *place = fr_place_label(r, statement, list);
    zot_object *result = read_statement(w, statement);
    if (result) {
        fr_add_some_comments(r, place ? place : result, statement->comments, false);
        fr_add_some_comments(r, result, statement->comments, true);
        pyg_statement_list_append_statements(list, result);
    }
    if (w->last_label && w->next != statement->next && statement->kind != FS_DO && !w->is_lost)
        fr_place_label(r, last_before(statement, w->next), list);
}

static bool ends_block(fs_kind kind)
{
    return kind == FS_END || kind == FS_ELSE || kind == FS_CASE || kind == FS_ELSEWHERE;
}

/* Whether it met the terminal statement. */
static bool read_into(fr_walk *w, uint32_t terminal, zot_object *list)
{
    while (w->next != w->end && !ends_block(w->next->kind)) {
        const fs_node *statement = fr_advance(w);
        switch (statement->kind) {
        case FS_FORMAT: fr_read_format(w->r, statement, list); break;
        case FS_DATA: fr_read_data(w->r, statement, list); break;
        case FS_DIRECTIVE: fr_read_lone_directive(w->r, statement, list); break;
        default: add_executable(w, statement, list);
        }
        if (terminal && w->last_label == terminal)
            return true;
    }
    return false;
}

zot_object *fr_read_block(fr_walk *w, uint32_t terminal)
{
    zot_object *list = pyg_new_statement_list(w->r->context);
    if (read_into(w, terminal, list) || w->next == w->end)
        return list;
    /* A part that opens the next block keeps the comments beside it, if it has an object. */
    const fs_node *closer = w->next;
    bool has_object = closer->kind == FS_CASE || (closer->kind != FS_END && closer->a);
    for (const fs_comment *comment = closer->comments; comment; comment = comment->next)
        if (!comment->is_beside || !has_object)
            fr_add_comments(w->r, list, &(fs_comment){comment->text, comment->is_beside, NULL},
                            true);
    return list;
}

/* The END of the unit whose executable part stops at `end`, or NULL. */
static const fs_node *end_of_unit(const fs_node *end)
{
    for (size_t depth = 0; end; end = end->next) {
        if (end->kind == FS_SUBROUTINE || end->kind == FS_FUNCTION)
            depth++;
        bool ends_unit =
            end->kind == FS_END && (end->number == FS_END || end->number == FS_PROGRAM ||
                                    end->number == FS_SUBROUTINE || end->number == FS_FUNCTION);
        if (ends_unit && depth-- == 0)
            break;
    }
    return end;
}

bool fr_read_statements(fr_reader *r, const fs_node *first, const fs_node *end, zot_object *list)
{
    bool had_failed = r->has_failed;
    r->has_failed = false;
    fr_walk w = {.r = r, .next = first, .end = end, .mask = FS_END};
    read_into(&w, 0, list);
    if (w.next != end)
        lose_way(&w, NULL);
    if (w.is_lost)
        sty_map_clear(&r->scope->unit->labels);
    else if (r->scope->unit->labels.count > 0 && (end = end_of_unit(end)))
        fr_place_label(r, end, list);
    bool ok = !r->has_failed && (!r->scope->unit->has_directives || fr_apply_directives(r, list));
    r->has_failed |= had_failed;
    return ok;
}
