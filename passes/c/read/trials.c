/* Reading on trial, in the middle of other reading: mistakes are counted but not reported, and
 * whatever finds no owner is freed. */
#include "tokens.h"

void cr_begin_trial(cr_reader *r, zot_objects *made)
{
    r->trial = made;
}

void cr_end_trial(cr_reader *r)
{
    zot_objects *made = r->trial;
    size_t loose = 0;
    for (size_t i = 0; i < made->count; i++) {
        zot_object *object = made->items[i];
        /* Its place in the tried text is none in the file. */
        if (pyg_is_instruction(object))
            pyg_set_position(object, STY_NOWHERE);
        if (!zot_owner(object))
            made->items[loose++] = object;
    }
    while (loose > 0)
        zot_discard(made->items[--loose]);
    STY_RELEASE(made);
    r->trial = NULL;
    r->errors = 0;
}

zot_object *cr_try_expression(cr_reader *r, cr_text text)
{
    const cr_reader outer = *r;
    r->comments = NULL;
    r->result = NULL;
    cr_parse(r, TOKEN_START_EXPRESSION, memcpy(cr_scratch(r, text.size + 2), text.bytes, text.size),
             text.size);
    zot_object *result = r->errors == 0 ? r->result : NULL;
    r->result = outer.result;
    r->comments = outer.comments;
    r->scanner = outer.scanner;
    r->cursor = outer.cursor;
    r->line = outer.line;
    r->line_start = outer.line_start;
    r->text_start = outer.text_start;
    r->text_end = outer.text_end;
    r->token = outer.token;
    r->wants_word = outer.wants_word;
    r->braces = outer.braces;
    r->brackets = outer.brackets;
    r->next_token = outer.next_token;
    r->next_value = outer.next_value;
    r->next_at = outer.next_at;
    while (r->scope != outer.scope)
        cr_close_scope(r);
    return result;
}
