/* FORMAT statements, whose edit descriptors the parser has read. */
#include "statements.h"

static zot_object *make_edit(fr_reader *r, const fs_node *node)
{
    const fs_edit *given = node->edit;
    zot_object *edit = suif_f_new_edit(r->context, given->letters);
    suif_f_edit_set_has_count(edit, given->has_count);
    suif_f_edit_set_count(edit, given->has_count ? given->count : 0);
    suif_f_edit_set_width(edit, given->width);
    suif_f_edit_set_digits(edit, given->digits);
    suif_f_edit_set_exponent(edit, given->exponent);
    if (given->text)
        suif_f_edit_set_text_interned(edit, given->text);
    for (const fs_node *item = node->a; item; item = item->next)
        suif_f_edit_append_items(edit, make_edit(r, item));
    return edit;
}

bool fr_read_format(fr_reader *r, const fs_node *statement, zot_object *list)
{
    if (!statement->label)
        return fr_error(r, statement->at, "a FORMAT needs a label");
    zot_object *label = fr_define_label(r, statement, FR_LABEL_FORMAT);
    if (!label)
        return false;
    zot_object *format = fr_placed(suif_f_new_format(r->context, label), statement);
    for (const fs_node *item = statement->a; item; item = item->next)
        suif_f_format_append_items(format, make_edit(r, item));
    fr_add_comments(r, format, statement->comments, false);
    return pyg_statement_list_append_statements(list, format);
}
