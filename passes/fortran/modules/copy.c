/* Importing a module. Its names and its specification statements are copied, and then whatever a
 * copy refers to, until nothing refers to the source. That brings the dummies of its procedures and
 * the types in use, and leaves the code and the locals behind. */
#include "imports.h"

#include <pyg/program.h>
#include <pyg/scope.h>
#include <zot/clone.h>
#include <zot/walk.h>

typedef struct copier {
    zot_object *file_set;
    zot_object *module;     /* which takes the types that have no other home */
    const sty_map *leaving; /* the roots of the trees that no copy may refer to */
    sty_map *partners;
    zot_objects unfinished; /* copies whose references are still the source's */
    zot_objects entries;    /* which wait for the interfaces of their procedures */
    bool has_failed;
} copier;

static zot_object *translate(copier *c, const zot_object *object);

static bool is_foreign(const copier *c, const zot_object *object)
{
    while (object && !sty_map_find(c->leaving, object))
        object = zot_owner(object);
    return object != NULL;
}

static void translate_target(void *data, zot_object *target)
{
    if (is_foreign(data, target))
        translate(data, target);
}

static void finish(copier *c, zot_object *copy)
{
    ZOT_EACH (object, copy, NULL)
        zot_each_reference(object, translate_target, c);
    c->has_failed |= !zot_redirect(copy, c->partners);
}

static zot_object *copy_tree(const copier *c, const zot_object *original)
{
    zot_object *copy = zot_clone(original, c->partners);
    ZOT_EACH_UPWARD (object, copy, &pyg_annote_class)
        if (fm_is_remark(object))
            zot_discard(object);
    return copy;
}

static zot_object *copy_external(copier *c, const zot_object *symbol)
{
    zot_object *externals = pyg_file_set_externals(c->file_set);
    zot_object *known = pyg_lookup_in(externals, pyg_sto_name(symbol), zot_class_of(symbol));
    if (known) {
        sty_map_put(c->partners, symbol, known);
        return known;
    }
    zot_object *copy = copy_tree(c, symbol);
    if (pyg_is_procedure_symbol(copy))
        pyg_procedure_symbol_set_definition(copy, NULL);
    else if (pyg_is_variable(copy))
        pyg_variable_set_definition(copy, NULL);
    else if (suif_f_is_module_symbol(copy))
        suif_f_module_symbol_set_module(copy, NULL);
    STY_PUSH(&c->unfinished, copy);
    return pyg_enter(externals, copy);
}

static zot_object *intern_copy(copier *c, const zot_object *type)
{
    zot_object *copy = zot_clone(type, NULL);
    finish(c, copy);
    copy = suif_intern_type(c->file_set, copy);
    sty_map_put(c->partners, type, copy);
    return copy;
}

/* The place of a procedure's parts, which are copied when something refers to them. */
static void add_interface(copier *c, const zot_object *interface, zot_object *symbol)
{
    zot_context *context = zot_context_of(symbol);
    bool is_real = pyg_is_procedure(interface);
    zot_object *table = pyg_new_table(context), *list = pyg_new_statement_list(context);
    zot_object *stand_in = suif_f_new_interface_symbol(context, pyg_symbol_type(symbol), symbol);
    zot_object *copy = suif_f_new_interface_body(context, stand_in, table, list);
    pyg_sto_set_name(stand_in, pyg_sto_name(symbol));
    suif_f_interface_symbol_set_body(stand_in, copy);
    pyg_set_position(copy, zot_position(interface));
    pyg_enter(zot_owner(symbol), stand_in);
    pyg_definition_block_append_items(suif_f_module_definitions(c->module), copy);
    sty_map_put(c->partners, pyg_table_opened_by(interface), table);
    sty_map_put(c->partners,
                is_real ? pyg_procedure_body(interface) : suif_f_interface_body_body(interface),
                list);
    for (size_t i = 0; i < fm_count_dummies(interface); i++)
        suif_f_interface_body_append_parameters(copy, fm_dummy_at(interface, i));
    if (suif_f_unit_of(interface))
        pyg_azot_append_annotes(list, copy_tree(c, suif_f_unit_of(interface)));
    STY_PUSH(&c->unfinished, stand_in);
    STY_PUSH(&c->unfinished, copy);
}

static bool place(zot_object *holder, zot_object *copy)
{
    if (pyg_is_table(holder) && pyg_is_sto(copy))
        return pyg_enter(holder, copy);
    if (pyg_is_statement_list(holder) && pyg_is_statement(copy))
        return pyg_statement_list_append_statements(holder, copy);
    return pyg_is_definition_block(holder) && pyg_is_variable_definition(copy) &&
           pyg_definition_block_append_items(holder, copy);
}

static void copy_piece(copier *c, const zot_object *piece, zot_object *holder)
{
    zot_object *copy = holder ? copy_tree(c, piece) : NULL;
    if (!copy || !place(holder, copy)) {
        if (!c->has_failed)
            sty_error(zot_therapist(zot_context_of(piece)), zot_position(piece),
                      "cannot import module '%s', as its interface depends on this %s",
                      fm_name_of(c->module), zot_class_of(piece)->name);
        c->has_failed = true;
        return;
    }
    STY_PUSH(&c->unfinished, copy);
    bool is_top = holder == suif_f_module_symbols(c->module);
    if (pyg_is_variable(copy) && !is_top)
        pyg_variable_set_definition(copy, NULL);
    if (!pyg_is_procedure_symbol(copy))
        return;
    pyg_procedure_symbol_set_definition(copy, NULL);
    zot_object *interface = is_top ? fm_interface_of(piece) : NULL;
    if (suif_f_is_entry(interface))
        STY_PUSH(&c->entries, interface);
    else if (interface)
        add_interface(c, interface, copy);
}

static zot_object *translate(copier *c, const zot_object *object)
{
    zot_object *known = sty_map_get(c->partners, object);
    if (known)
        return known;
    if (pyg_is_symbol(object) && pyg_is_external(object))
        return copy_external(c, object);
    if (fm_is_interned(object))
        return intern_copy(c, object);
    const zot_object *piece = object;
    while (zot_owner(piece) && !sty_map_find(c->partners, zot_owner(piece)))
        piece = zot_owner(piece);
    if (zot_owner(piece))
        copy_piece(c, piece, sty_map_get(c->partners, zot_owner(piece)));
    else
        copy_piece(c, object, pyg_is_type(object) ? suif_f_module_symbols(c->module) : NULL);
    return sty_map_get(c->partners, object);
}

static bool finish_all(copier *c)
{
    for (size_t i = 0; i < c->unfinished.count && !c->has_failed; i++)
        finish(c, c->unfinished.items[i]);
    STY_RELEASE(&c->unfinished);
    return !c->has_failed;
}

static void add_empty_copy(copier *c, zot_object *file, const zot_object *module)
{
    zot_context *context = zot_context_of(file);
    zot_object *symbol = translate(c, suif_f_module_symbol(module));
    c->module =
        suif_f_new_module(context, symbol, pyg_new_table(context), pyg_new_statement_list(context),
                          pyg_new_definition_block(context));
    suif_f_module_set_is_imported(c->module, true);
    pyg_set_position(c->module, zot_position(module));
    suif_f_module_symbol_set_module(symbol, c->module);
    pyg_definition_block_append_items(pyg_file_block_definitions(file), c->module);
    sty_map_put(c->partners, suif_f_module_symbols(module), suif_f_module_symbols(c->module));
    sty_map_put(c->partners, suif_f_module_body(module), suif_f_module_body(c->module));
    sty_map_put(c->partners, suif_f_module_definitions(module),
                suif_f_module_definitions(c->module));
}

zot_object *fm_import(zot_object *file, const zot_object *module, sty_map *partners)
{
    sty_map leaving = {0};
    sty_map_enter(&leaving, zot_root(module), NULL);
    copier c = {.file_set = zot_root(file), .leaving = &leaving, .partners = partners};
    add_empty_copy(&c, file, module);
    ZOT_EACH_IN_LIST (type, pyg_table_types(suif_f_module_symbols(module)))
        if (*pyg_sto_name(type))
            translate(&c, type);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(suif_f_module_symbols(module)))
        if (!fm_is_stand_in(symbol))
            translate(&c, symbol);
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(suif_f_module_body(module)))
        translate(&c, statement);
    for (size_t i = 0; i < c.entries.count; i++)
        translate(&c, c.entries.items[i]);
    STY_RELEASE(&c.entries);
    bool is_copied = finish_all(&c);
    sty_map_release(&leaving);
    return is_copied ? c.module : NULL;
}

void fm_rescue_types(const zot_object *copy, zot_object *keeper, const sty_map *leaving,
                     sty_map *partners)
{
    copier c = {
        .file_set = zot_root(keeper), .module = keeper, .leaving = leaving, .partners = partners};
    ZOT_EACH (type, copy, &pyg_type_class)
        if (zot_is_referenced(type))
            translate(&c, type);
    finish_all(&c);
}
