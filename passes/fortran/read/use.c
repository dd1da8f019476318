/* USE statements. What one brings depends on the others of its scope, so names are bound at the
 * last. */
#include "../modules/imports.h"
#include "reader.h"

#include <pyg/scope.h>

static bool read_name(fr_reader *r, const fs_node *node, const zot_object *module, zot_object *use)
{
    const char *remote = node->kind == FS_RENAME ? node->a->text : node->text;
    const fm_binding *found = fm_export(&r->names, module, remote);
    if (!found) {
        bool is_private = pyg_lookup_in(suif_f_module_symbols(module), remote, &pyg_sto_class);
        return fr_error(r, node->at, "'%s' is %s module '%s'", remote,
                        is_private ? "private to" : "not among the public names of",
                        pyg_sto_name(suif_f_module_symbol(module)));
    }
    zot_object *item = fr_placed(suif_f_new_use_name(r->context, found->entity), node);
    if (node->kind == FS_RENAME)
        suif_f_use_name_set_local(item, node->text);
    if (remote != pyg_sto_name(found->entity))
        suif_f_use_name_set_remote(item, remote);
    return suif_f_use_append_names(use, item);
}

static void bind_names(fr_reader *r, zot_object *last)
{
    zot_objects uses = {0};
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(r->scope->body))
        if (suif_f_is_use(statement))
            STY_PUSH(&uses, statement);
    if (last)
        STY_PUSH(&uses, last);
    fm_bindings bindings = {0};
    fm_list_imports_of(&r->names, &uses, &bindings);
    sty_map_clear(&r->scope->imports);
    for (size_t i = 0; i < bindings.count; i++)
        sty_map_put(&r->scope->imports, bindings.items[i]->name, (void *)bindings.items[i]);
    STY_RELEASE(&bindings);
    STY_RELEASE(&uses);
}

zot_object *fr_read_use(fr_reader *r, const fs_node *statement)
{
    zot_object *module = fm_find_module(r->file_set, statement->text), *use = NULL;
    if (!module) {
        fr_error(r, statement->at, "the program has no module '%s'", statement->text);
    } else {
        use = fr_placed(suif_f_new_use(r->context, suif_f_module_symbol(module)), statement);
        suif_f_use_set_is_only(use, statement->number == 1);
        for (const fs_node *node = statement->a; node; node = node->next)
            read_name(r, node, module, use);
    }
    if (!statement->next || statement->next->kind != FS_USE)
        bind_names(r, use);
    return use;
}
