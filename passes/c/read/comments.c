/* Notes wait on a stack once the parser has passed them. An item that ends takes those that came
 * after the item before it, so inner items have the first pick, and what is inside an expression is
 * left for its statement. */
#include "comments.h"
#include "original.h"
#include "tokens.h"

typedef struct level {
    uint32_t start; /* the gap before its next item */
    uint32_t reach; /* the first gap that it takes notes from */
    bool has_items, is_block;
} level;

struct cr_comments {
    cr_findings found;
    const char *text;
    size_t next_note, next_shift;
    uint32_t token_end, earlier_end; /* of the last two tokens outside system headers */
    STY_VECTOR(const cr_note *) waiting;
    STY_VECTOR(level) levels;
    zot_objects annotes;
    sty_ion scratch;
};

sty_position cr_position_at(cr_reader *r, const char *token)
{
    sty_position at = {r->path, r->line, (uint32_t)(token - r->line_start) + 1};
    cr_comments *c = r->comments;
    if (!c)
        return at;
    const cr_shift *shifts = c->found.shifts.items;
    uint32_t offset = (uint32_t)(token - c->text);
    while (c->next_shift < c->found.shifts.count && shifts[c->next_shift].offset <= offset)
        c->next_shift++;
    while (c->next_shift > 0 && shifts[c->next_shift - 1].offset > offset)
        c->next_shift--;
    const cr_shift *shift = c->next_shift > 0 ? &shifts[c->next_shift - 1] : NULL;
    if (shift && offset - shift->offset < at.column)
        at.column = shift->column + (shift->stays ? 0 : offset - shift->offset);
    return at;
}

sty_position cr_pass_token(cr_reader *r, cr_text token)
{
    cr_comments *c = r->comments;
    c->earlier_end = c->token_end;
    if (!r->is_system) {
        while (token.size > 0 && cr_is_blank(token.bytes[token.size - 1]))
            token.size--;
        c->token_end = (uint32_t)(token.bytes + token.size - c->text);
    }
    return cr_position_at(r, token.bytes);
}

uint32_t cr_progress(const cr_reader *r)
{
    if (!r->comments)
        return 0;
    int ahead = r->next_token ? *r->next_token : TOKEN_END;
    return ahead == TOKEN_CR_YYEMPTY || ahead == TOKEN_END ? r->comments->token_end
                                                           : r->comments->earlier_end;
}

/* After an error no IR is kept, and lists may be left open. */
static cr_comments *active(const cr_reader *r)
{
    return r->comments && r->errors == 0 && r->comments->found.notes.count > 0 ? r->comments : NULL;
}

static const cr_note *upcoming(const cr_comments *c, size_t ahead)
{
    size_t index = c->next_note + ahead;
    return index < c->found.notes.count ? &c->found.notes.items[index] : NULL;
}

static void pass_notes(cr_comments *c, uint32_t end)
{
    for (const cr_note *note; (note = upcoming(c, 0)) && note->gap < end; c->next_note++)
        STY_PUSH(&c->waiting, note);
}

/* The index of the first note that waits at or after a gap. */
static size_t waiting_from(const cr_comments *c, uint32_t gap)
{
    size_t first = c->waiting.count;
    while (first > 0 && c->waiting.items[first - 1]->gap >= gap)
        first--;
    return first;
}

static zot_object *new_comment(cr_reader *r, const cr_note *note,
                               pyg_comment_placement_kind placement)
{
    sty_ion *text = &r->comments->scratch;
    text->size = 0;
    cr_put_comment(text, note->original, note->aside);
    zot_object *comment = pyg_new_comment(r->context, sty_ion_text(text));
    pyg_comment_set_placement(comment, placement);
    pyg_comment_set_is_line_comment(comment,
                                    note->original->text.bytes[note->aside->start + 1] == '/');
    return comment;
}

static bool is_at(const cr_note *note, uint32_t gap, const level *list)
{
    return note->gap == gap || (note->item_gap == gap && !list->is_block);
}

/* Makes annotations of the notes that wait for the innermost list. A blank line counts only between
 * items, and only after something. */
static void collect(cr_reader *r, pyg_comment_placement_kind placement)
{
    cr_comments *c = r->comments;
    const level *list = &STY_LAST(&c->levels);
    size_t first = waiting_from(c, list->reach);
    bool has_text = list->has_items, wants_blank = false;
    c->annotes.count = 0;
    for (size_t i = first; i < c->waiting.count; i++) {
        const cr_note *note = c->waiting.items[i];
        if (note->kind == CR_BLANK_LINE) {
            wants_blank |= has_text && is_at(note, list->start, list);
            continue;
        }
        if (wants_blank)
            STY_PUSH(&c->annotes, suif_c_new_blank_line(r->context));
        STY_PUSH(&c->annotes, new_comment(r, note, placement));
        has_text = true;
        wants_blank = false;
    }
    if (wants_blank && placement == PYG_COMMENT_PLACEMENT_BEFORE)
        STY_PUSH(&c->annotes, suif_c_new_blank_line(r->context));
    c->waiting.count = first;
}

static void give(cr_reader *r, zot_object *owner, pyg_comment_placement_kind placement)
{
    collect(r, placement);
    for (size_t i = 0; i < r->comments->annotes.count; i++)
        pyg_azot_append_annotes(owner, r->comments->annotes.items[i]);
}

static void give_following(cr_reader *r, zot_object *owner, const cr_note *note)
{
    pyg_azot_append_annotes(owner,
                            new_comment(r, note,
                                        note->kind >= CR_BESIDE ? PYG_COMMENT_PLACEMENT_BESIDE
                                                                : PYG_COMMENT_PLACEMENT_AFTER));
}

static void move_on(level *list, uint32_t end)
{
    list->start = list->reach = end;
    list->has_items = true;
}

/* In a file, comments that touch the item above them and not the one below belong to it. */
static void give_postscript(cr_reader *r, zot_object *item, uint32_t end)
{
    cr_comments *c = r->comments;
    size_t count = 0;
    const cr_note *note;
    while ((note = upcoming(c, count)) && note->gap == end && note->kind == CR_OWN_LINE)
        count++;
    if (note ? note->gap != end || note->kind != CR_BLANK_LINE : end < c->found.code_end)
        return;
    for (; count > 0; count--, c->next_note++)
        give_following(r, item, upcoming(c, 0));
}

void cr_comment_item(cr_reader *r, zot_object *item)
{
    cr_comments *c = active(r);
    uint32_t end = cr_progress(r);
    if (!c || !item || end <= STY_LAST(&c->levels).start)
        return;
    level *list = &STY_LAST(&c->levels);
    pass_notes(c, end);
    give(r, item, PYG_COMMENT_PLACEMENT_BEFORE);
    for (const cr_note *note;
         (note = upcoming(c, 0)) && note->kind >= CR_BESIDE && is_at(note, end, list);
         c->next_note++)
        give_following(r, item, note);
    if (c->levels.count == 1)
        give_postscript(r, item, end);
    move_on(list, end);
}

cr_list cr_comment_pragma(cr_reader *r, cr_list pragmas, sty_position at)
{
    cr_comments *c = active(r);
    uint32_t end = cr_progress(r);
    if (!c || r->group || end <= STY_LAST(&c->levels).start)
        return pragmas;
    pass_notes(c, end);
    collect(r, PYG_COMMENT_PLACEMENT_BEFORE);
    for (size_t i = 0; i < c->annotes.count; i++)
        pragmas = cr_add(r, pragmas, c->annotes.items[i], at);
    move_on(&STY_LAST(&c->levels), end);
    return pragmas;
}

void cr_comment_include(cr_reader *r, zot_object *record)
{
    cr_comments *c = active(r);
    if (!c || !record || c->levels.count > 1 || c->levels.items[0].start != c->token_end)
        return;
    for (const cr_note *note;
         (note = upcoming(c, 0)) && note->seen_at <= (uint32_t)(r->line_start - c->text);
         c->next_note++)
        STY_PUSH(&c->waiting, note);
    give(r, record, PYG_COMMENT_PLACEMENT_BEFORE);
}

void cr_discard_include(cr_reader *r, zot_object *record)
{
    zot_object *heir = record ? zot_next(record) : NULL;
    zot_object *first = heir ? pyg_azot_annotes(heir) : NULL;
    for (zot_object *annote; record && (annote = pyg_azot_annotes(record));) {
        if (!heir && !pyg_is_comment(annote) && !zot_next(annote)) {
            zot_discard(annote);
            continue;
        }
        zot_detach(annote);
        if (!heir && pyg_is_comment(annote))
            pyg_comment_set_placement(annote, PYG_COMMENT_PLACEMENT_AT_END);
        if (first)
            zot_insert_before(first, annote);
        else
            pyg_azot_append_annotes(heir ? heir : r->file, annote);
    }
    zot_discard(record);
}

static void give_opening(cr_reader *r, zot_object *owner, uint32_t gap)
{
    const cr_note *note = upcoming(r->comments, 0);
    if (owner && !r->is_system && note && note->gap == gap && note->kind == CR_BESIDE) {
        give_following(r, owner, note);
        r->comments->next_note++;
        STY_LAST(&r->comments->levels).has_items = true;
    }
}

void cr_open_comments(cr_reader *r, zot_object *owner)
{
    cr_comments *c = active(r);
    if (!c)
        return;
    uint32_t start = cr_progress(r);
    pass_notes(c, start);
    STY_PUSH(&c->levels, (level){.start = start, .reach = start});
    give_opening(r, owner, start);
}

void cr_open_block_comments(cr_reader *r)
{
    cr_comments *c = active(r);
    if (!c)
        return;
    uint32_t outer = STY_LAST(&c->levels).start;
    cr_open_comments(r, NULL);
    level *list = &STY_LAST(&c->levels);
    list->is_block = true;
    bool is_body = r->scope->outer->kind == CR_CONDITION || r->scope->outer->kind == CR_FOR;
    /* A function's scope opens before its brace. */
    if (!is_body && (list->start == 0 || !strchr("{%", c->text[list->start - 1])))
        return;
    /* A body also takes what stands before its `else` and its brace. */
    size_t first = c->waiting.count;
    while (is_body && first > 0 && c->waiting.items[first - 1]->precedes_body &&
           c->waiting.items[first - 1]->gap > outer)
        list->reach = c->waiting.items[--first]->gap;
    const cr_note *lone = first + 1 == c->waiting.count ? c->waiting.items[first] : NULL;
    if (lone && lone->kind == CR_BESIDE && lone->follows_head)
        give_following(r, r->scope->items, STY_POP(&c->waiting));
    else
        give_opening(r, r->scope->items, list->start);
}

void cr_close_comments(cr_reader *r, zot_object *owner)
{
    cr_comments *c = active(r);
    if (!c)
        return;
    pass_notes(c, cr_progress(r));
    if (owner)
        give(r, owner, PYG_COMMENT_PLACEMENT_AT_END);
    c->levels.count--;
}

/* The parameter that ends last before the gap, or with `is_next` first after it. */
static const cr_parameter *parameter_near(const cr_parameter *first, uint32_t gap, bool is_next)
{
    const cr_parameter *best = NULL;
    for (const cr_parameter *each = first; each; each = each->next)
        if (each->symbol && each->end && (each->end > gap) == is_next &&
            (!best || (each->end < best->end) == is_next))
            best = each;
    return best;
}

static bool give_to_parameter(cr_reader *r, const cr_parameter *first, const cr_note *note)
{
    const cr_parameter *owner =
        note->kind >= CR_BESIDE ? parameter_near(first, note->gap, false) : NULL;
    if (owner)
        give_following(r, owner->symbol, note);
    else if (note->kind != CR_BLANK_LINE && (owner = parameter_near(first, note->gap, true)))
        pyg_azot_append_annotes(owner->symbol, new_comment(r, note, PYG_COMMENT_PLACEMENT_BEFORE));
    return owner != NULL;
}

void cr_comment_parameters(cr_reader *r)
{
    cr_comments *c = active(r);
    if (!c)
        return;
    const cr_parameter *first = r->scope->parameters;
    uint32_t start = cr_progress(r);
    pass_notes(c, start);
    size_t kept = first ? waiting_from(c, first->list_start) : c->waiting.count;
    for (size_t i = kept; i < c->waiting.count; i++)
        if (!give_to_parameter(r, first, c->waiting.items[i]))
            c->waiting.items[kept++] = c->waiting.items[i];
    c->waiting.count = kept;
    STY_LAST(&c->levels) = (level){.start = start, .reach = start, .is_block = true};
    give_opening(r, r->scope->items, start);
}

void cr_start_comments(cr_reader *r, const char *text, size_t size, const struct timespec *made)
{
    if (size > INT32_MAX)
        return;
    cr_comments *c = r->comments = sty_alloc_zeroed(1, sizeof *c);
    c->text = text;
    cr_survey(&c->found, r->lexicon, text, size, made);
    STY_PUSH(&c->levels, (level){0});
    while (c->next_note < c->found.head_count)
        STY_PUSH(&c->waiting, &c->found.notes.items[c->next_note++]);
    give(r, r->file, PYG_COMMENT_PLACEMENT_BEFORE);
    c->levels.items[0].has_items = true;
}

void cr_finish_comments(cr_reader *r)
{
    cr_comments *c = r->comments;
    if (!c)
        return;
    if (active(r)) {
        pass_notes(c, UINT32_MAX);
        give(r, r->file, PYG_COMMENT_PLACEMENT_AT_END);
    }
    cr_release_findings(&c->found);
    STY_RELEASE(&c->waiting);
    STY_RELEASE(&c->levels);
    STY_RELEASE(&c->annotes);
    sty_ion_release(&c->scratch);
    sty_free(c);
    r->comments = NULL;
}
