/* Directives. Each is first a text on a mark of its own. */
#include "statements.h"

bool fr_read_lone_directive(fr_reader *r, const fs_node *directive, zot_object *list)
{
    zot_object *mark = fr_placed(suif_make_eval(suif_new_mark(r->context, NULL)), directive);
    fr_add_comments(r, mark, directive->comments, false);
    pyg_azot_append_annotes(mark, suif_f_new_directive(r->context, directive->text));
    if (r->scope)
        r->scope->unit->has_directives = true;
    return pyg_is_statement_list(list) ? pyg_statement_list_append_statements(list, mark)
                                       : pyg_definition_block_append_items(list, mark);
}

bool fr_bind_directives(fr_reader *r, zot_object *list)
{
    return r && list;
}

bool fr_apply_directives(fr_reader *r, zot_object *list)
{
    return fr_bind_directives(r, list);
}
