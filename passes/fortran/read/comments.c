/* Comments and blank lines, as annotations. */
#include "statements.h"

static void add_comment(fr_reader *r, zot_object *object, const fs_comment *comment, bool at_end)
{
    zot_object *note = zot_new(r->context, &pyg_comment_class);
    pyg_comment_set_text_interned(note, comment->text ? comment->text
                                                      : sty_intern(zot_lexicon(r->context), ""));
    pyg_comment_set_is_line_comment(note, comment->text != NULL);
    /* A comment beside a block is on the line that ends it. */
    at_end &=
        !comment->is_beside || !(pyg_is_statement_list(object) || pyg_is_definition_block(object));
    if (at_end || comment->is_beside)
        pyg_comment_set_placement(note, at_end ? PYG_COMMENT_PLACEMENT_AT_END
                                               : PYG_COMMENT_PLACEMENT_BESIDE);
    pyg_azot_append_annotes(object, note);
}

void fr_add_comments(fr_reader *r, zot_object *object, const fs_comment *comments, bool at_end)
{
    for (; object && comments; comments = comments->next)
        add_comment(r, object, comments, at_end);
}

void fr_add_some_comments(fr_reader *r, zot_object *object, const fs_comment *comments,
                          bool is_beside)
{
    for (; comments; comments = comments->next)
        if (comments->is_beside == is_beside)
            add_comment(r, object, comments, false);
}
