/* Names with linkage. All their declarations, in whatever scope, share one symbol, whose type is
 * the composite of them all. */
#include "declarations.h"
#include "expressions.h"

void cr_note_declarator(cr_reader *r, cr_name *name, zot_object *declarator)
{
    cr_link *link = sty_pool_alloc_zeroed(&r->pool, sizeof *link);
    link->object = declarator;
    link->next = name->declarators;
    name->declarators = link;
}

void cr_retype_linked(cr_reader *r, cr_name *name, zot_object *type)
{
    zot_object *old = pyg_symbol_type(name->linked);
    if (type == old)
        return;
    cr_import_declarators(r, name);
    for (const cr_link *link = name->declarators; link; link = link->next)
        if (!suif_c_declarator_type(link->object)) {
            cr_remember(r, link->object);
            suif_c_declarator_set_type(link->object, old);
        }
    pyg_symbol_set_type(name->linked, type);
}

static zot_object *new_linked(cr_reader *r, cr_name *name, zot_object *type, bool is_static,
                              sty_position at)
{
    zot_object *symbol = cr_category_of(type) == CR_IS_FUNCTION
                             ? pyg_new_procedure_symbol(r->context, type)
                             : pyg_new_variable(r->context, type);
    zot_object *table = is_static ? r->file_scope->table : pyg_file_set_externals(r->file_set);
    return name->linked = pyg_enter(table, cr_named(r, symbol, name, at));
}

static zot_object *result_of(const cr_reader *r, const zot_object *function)
{
    zot_object *result = suif_type_result(function);
    return result ? suif_unqualified(result) : r->types[SUIF_TYPE_VOID];
}

/* Whether the symbol's type is only what was assumed at a call. */
static bool is_assumed(const cr_name *name)
{
    pyg_sto_origin_kind origin = pyg_sto_origin(name->linked);
    return (origin == PYG_STO_ORIGIN_IMPLICIT || origin == PYG_STO_ORIGIN_BUILTIN) &&
           !name->declarators && pyg_is_procedure_symbol(name->linked) &&
           !pyg_procedure_symbol_definition(name->linked);
}

static bool types_agree(cr_reader *r, const cr_name *name, const zot_object *type,
                        bool is_old_style)
{
    const zot_object *old = pyg_symbol_type(name->linked);
    if (suif_c_compatible(old, type))
        return true;
    if (cr_category_of(type) != CR_IS_FUNCTION || !pyg_is_procedure_symbol(name->linked))
        return false;
    /* gcc lets a prototype overrule an old-style definition, and a void function an assumed int. */
    if (is_old_style && suif_c_compatible(result_of(r, old), result_of(r, type)))
        return true;
    return is_assumed(name) && (!suif_type_result(type) ||
                                suif_basic_procedure_type_arguments_known(suif_bare_type(old)));
}

static bool check_again(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator,
                        const zot_object *type, bool is_old_style)
{
    const cr_name *name = declarator->name;
    const zot_object *symbol = name->linked;
    const char *fault = NULL;
    if (!types_agree(r, name, type, is_old_style)) {
        char *both = sty_format("declared as '%s', and earlier as '%s'", cr_describe(r, type),
                                cr_describe(r, pyg_symbol_type(symbol)));
        cr_clash(r, declarator->at, name->text, both, symbol);
        sty_free(both);
        return false;
    }
    if (list->storage == SUIF_C_DECLARATION_STORAGE_STATIC && pyg_is_external(symbol))
        fault = "static here, but was external";
    else if (!list->storage && pyg_is_variable(symbol) && !pyg_is_external(symbol))
        fault = "external here, but was static";
    else if (pyg_is_variable(symbol) &&
             pyg_variable_is_thread_local(symbol) != list->is_thread_local)
        fault = "thread-local in only one of its declarations";
    return !fault || cr_clash(r, declarator->at, name->text, fault, symbol);
}

/* What the two types say together. The first is kept unless the second adds to it. */
static zot_object *merged(cr_reader *r, zot_object *old, zot_object *type)
{
    if (old == type || !suif_c_compatible(old, type))
        return old;
    return suif_c_composite(r->file_set, old, type);
}

cr_binding *cr_declare_linked(cr_reader *r, const cr_specifiers *list,
                              const cr_declarator *declarator, zot_object *type, bool is_old_style)
{
    cr_name *name = declarator->name;
    bool is_overload = cr_find_overload(r, list, declarator, type);
    cr_binding *here = cr_bound_here(r, name->ordinary);
    if (here && here->subject && here->subject != name->linked)
        return cr_clash(r, declarator->at, name->text, "declared twice in one scope",
                        here->subject);
    zot_object *lasting = cr_without_local_names(r, type);
    bool is_static = list->storage == SUIF_C_DECLARATION_STORAGE_STATIC ||
                     list->storage == SUIF_C_DECLARATION_STORAGE_REGISTER;
    if (!name->linked) {
        new_linked(r, name, lasting, is_static, declarator->at);
    } else if (check_again(r, list, declarator, type, is_old_style)) {
        cr_remember(r, name->linked);
        bool overrules =
            is_assumed(name) && !suif_c_compatible(pyg_symbol_type(name->linked), type);
        if (!overrules && name->ordinary && name->ordinary->subject == name->linked)
            type = merged(r, name->ordinary->type, type);
        /* A definition's record relies on the type that the symbol had then. */
        if (!pyg_is_procedure_symbol(name->linked) ||
            !pyg_procedure_symbol_definition(name->linked))
            cr_retype_linked(
                r, name, overrules ? lasting : merged(r, pyg_symbol_type(name->linked), lasting));
    } else {
        return NULL;
    }
    if (!here || !here->subject)
        here = cr_bind(r, r->scope, name, &name->ordinary, name->linked);
    here->type = type;
    if (is_overload)
        cr_note_overload(r, name);
    return here;
}

cr_binding *cr_declare_implicitly(cr_reader *r, cr_name *name, sty_position at)
{
    if (!name->linked) {
        zot_object *type = cr_builtin_prototype(r, name->text, true);
        if (!type) {
            type = suif_new_basic_procedure_type(r->context);
            pyg_procedure_type_append_results(type, r->types[SUIF_TYPE_INT]);
            suif_basic_procedure_type_set_arguments_known(type, false);
            type = suif_intern_type(r->file_set, type);
        }
        pyg_sto_set_origin(new_linked(r, name, type, false, at), PYG_STO_ORIGIN_IMPLICIT);
    }
    return cr_bind(r, r->scope, name, &name->ordinary, name->linked);
}

cr_binding *cr_declare_builtin(cr_reader *r, cr_name *name)
{
    static const char prefix[] = "__builtin_";
    if (strncmp(name->text, prefix, sizeof prefix - 1) != 0)
        return NULL;
    if (!name->linked) {
        zot_object *type = cr_builtin_prototype(r, name->text + sizeof prefix - 1, false);
        if (!type)
            return NULL;
        pyg_sto_set_origin(new_linked(r, name, type, false, STY_NOWHERE), PYG_STO_ORIGIN_BUILTIN);
    }
    return cr_bind(r, r->file_scope, name, &name->ordinary, name->linked);
}

zot_object *cr_refuse_incomplete(cr_reader *r, const zot_object *symbol)
{
    return cr_error(r, zot_position(symbol), "'%s' has the type '%s', which has no size",
                    pyg_sto_name(symbol), cr_describe(r, pyg_symbol_type(symbol)));
}

void cr_complete_tentatives(cr_reader *r)
{
    for (size_t i = 0; i < r->tentatives.count && r->errors == 0; i++) {
        zot_object *symbol = r->tentatives.items[i], *type = pyg_symbol_type(symbol);
        if (suif_type_is_complete(type))
            continue;
        if (cr_category_of(type) == CR_IS_ARRAY)
            cr_retype_linked(r, cr_name_of(r, pyg_sto_name(symbol)),
                             suif_array_of(r->file_set, cr_element_type(r, type), 1));
        else
            cr_refuse_incomplete(r, symbol);
    }
}
