/* What the first statement of a procedure and its ENTRY statements declare. */
#include "entities.h"
#include "typing.h"

zot_object *fr_plain_type(fr_reader *r, zot_object *type)
{
    if (!type)
        return NULL;
    fr_shape shape = fr_shape_of(type);
    zot_object *plain = fr_shaped_type(r, type, &shape);
    const zot_object *bare = suif_bare_type(type);
    return suif_f_is_pointer_type(bare)
               ? suif_f_pointer_to(r->file_set, plain, suif_f_pointer_type_is_allocatable(bare))
               : plain;
}

zot_object *fr_procedure_type(fr_reader *r, zot_object *result)
{
    zot_object *type = suif_new_basic_procedure_type(r->context);
    suif_basic_procedure_type_set_arguments_known(type, false);
    if (result)
        pyg_procedure_type_append_results(type, fr_plain_type(r, result));
    return suif_intern_type(r->file_set, type);
}

static bool is_unnamed(const zot_object *symbol)
{
    const zot_object *unit = suif_f_unit_of(pyg_procedure_symbol_definition(symbol));
    return unit && suif_f_unit_is_unnamed(unit);
}

zot_object *fr_external(fr_reader *r, const fs_node *name)
{
    zot_object *externals = pyg_file_set_externals(r->file_set);
    zot_object *known = pyg_lookup_in(externals, name->text, &suif_f_external_class);
    if (known && !is_unnamed(known))
        return known;
    return fr_enter(externals, suif_f_new_external(r->context, fr_procedure_type(r, NULL)), name);
}

static zot_object *new_dummy(fr_reader *r, const fs_node *name)
{
    zot_object *dummy = suif_f_new_dummy(r->context, suif_c_type(r->file_set, SUIF_TYPE_VOID));
    if (name->kind == FS_NAME)
        return fr_enter(r->scope->table, dummy, name);
    return pyg_enter(r->scope->table, fr_placed(dummy, name));
}

/* Appends the statement's dummies to a field of `holder`. */
static void declare_dummies(fr_reader *r, const fs_node *statement, zot_object *holder,
                            unsigned field)
{
    FR_EACH_NODE (name, statement->a) {
        fr_entity *entity = name->kind == FS_NAME ? fr_declare(r, name) : NULL;
        if (entity && !entity->is_dummy && entity->kind == FR_UNDECIDED) {
            entity->is_dummy = true;
            entity->symbol = new_dummy(r, name);
        } else if (entity && (!entity->is_dummy || statement->kind != FS_ENTRY)) {
            fr_error(r, name->at, "'%s' is %s", name->text,
                     entity->is_dummy ? "a dummy argument twice"
                                      : "both a dummy argument and a procedure or its result");
            continue;
        }
        zot_append(holder, field,
                   (zot_brick){.object = entity ? entity->symbol : new_dummy(r, name)});
    }
}

static fr_entity *declare_result(fr_reader *r, const fs_node *statement)
{
    const fs_node *name = statement->c ? statement->c : statement;
    fr_entity *result = fr_declare(r, name);
    if (result->is_dummy || (statement->c && name->text == statement->text))
        fr_error(r, name->at, "the result '%s' needs a name of its own", name->text);
    else if (fr_decide(r, result, FR_VARIABLE, name->at))
        result->is_result = true;
    if (statement->kind == FS_FUNCTION)
        result->specifier = statement->b;
    if (!result->symbol)
        result->symbol =
            fr_enter(r->scope->table,
                     pyg_new_variable(r->context, suif_c_type(r->file_set, SUIF_TYPE_VOID)), name);
    return result;
}

/* A contained procedure's name is its host's. An external one's is its own, for recursion. */
static void declare_name(fr_reader *r, fr_unit *unit, const fs_node *statement, zot_object *symbol,
                         fr_entity *result)
{
    if (unit->is_interface || (!unit->scope.outer && result && !statement->c))
        return;
    r->scope = unit->scope.outer ? unit->scope.outer : &unit->scope;
    fr_entity *entity = fr_declare(r, statement);
    if (entity->symbol) {
        fr_error(r, statement->at, "'%s' is declared already, on line %u", statement->text,
                 entity->mention->at.line);
    } else {
        entity->kind = FR_PROCEDURE;
        entity->symbol = symbol;
        entity->definer = unit;
        entity->result = result;
    }
    r->scope = &unit->scope;
}

/* The statement waits at the end of the body until its place is reached. */
static void declare_entry(fr_reader *r, fr_unit *unit, const fs_node *statement)
{
    const fr_scope *host = unit->scope.outer;
    fs_kind kind = unit->header ? unit->header->kind : FS_PROGRAM;
    if ((kind != FS_SUBROUTINE && kind != FS_FUNCTION) || unit->is_interface ||
        (host && !suif_f_is_module(host->owner))) {
        fr_error(r, statement->at, "ENTRY belongs in an external or module procedure");
        return;
    }
    zot_object *symbol =
        host ? fr_enter(host->table,
                        pyg_new_procedure_symbol(r->context, fr_procedure_type(r, NULL)), statement)
             : fr_external(r, statement);
    if (pyg_procedure_symbol_definition(symbol))
        fr_error(r, statement->at, "'%s' is defined already, on line %u", statement->text,
                 zot_position(symbol).line);
    zot_object *entry = fr_placed(suif_f_new_entry(r->context, symbol), statement);
    pyg_statement_list_append_statements(unit->scope.body, entry);
    sty_map_put(&unit->made, statement, entry);
    fr_entity *result = kind == FS_FUNCTION ? declare_result(r, statement) : NULL;
    suif_f_entry_set_result(entry, result ? result->symbol : NULL);
    declare_name(r, unit, statement, symbol, result);
    declare_dummies(r, statement, entry, SUIF_F_ENTRY_PARAMETERS_FIELD);
}

static suif_f_unit_kind_kind unit_kind(const fs_node *header)
{
    switch (header ? header->kind : FS_PROGRAM) {
    case FS_SUBROUTINE: return SUIF_F_UNIT_KIND_SUBROUTINE;
    case FS_FUNCTION: return SUIF_F_UNIT_KIND_FUNCTION;
    case FS_BLOCK_DATA: return SUIF_F_UNIT_KIND_BLOCK_DATA;
    default: return SUIF_F_UNIT_KIND_PROGRAM;
    }
}

void fr_declare_header(fr_reader *r, fr_unit *unit, zot_object *symbol)
{
    const fs_node *header = unit->header;
    zot_object *note = suif_f_new_unit(r->context, unit_kind(header));
    pyg_azot_append_annotes(unit->scope.body, note);
    suif_f_unit_set_is_unnamed(note, !header || !header->text);
    if (header && (header->kind == FS_SUBROUTINE || header->kind == FS_FUNCTION)) {
        suif_f_unit_set_is_recursive(note, header->number & FS_RECURSIVE);
        suif_f_unit_set_is_pure(note, header->number & FS_PURE);
        suif_f_unit_set_is_elemental(note, header->number & FS_ELEMENTAL);
        fr_entity *result = header->kind == FS_FUNCTION ? declare_result(r, header) : NULL;
        suif_f_unit_set_result(note, result ? result->symbol : NULL);
        suif_f_unit_set_is_typed_in_prefix(note, result && header->b);
        declare_name(r, unit, header, symbol, result);
        declare_dummies(r, header, unit->scope.owner,
                        unit->is_interface ? SUIF_F_INTERFACE_BODY_PARAMETERS_FIELD
                                           : PYG_PROCEDURE_PARAMETERS_FIELD);
    }
    for (const fs_node *at = unit->first; at != unit->end; at = fr_end_of_block(at)->next)
        if (at->kind == FS_ENTRY)
            declare_entry(r, unit, at);
}

/* An external's type may not depend on a unit, so it leaves out a result of a derived type. */
static void give_result(fr_reader *r, zot_object *symbol, const zot_object *result)
{
    zot_object *type = result ? pyg_symbol_type(result) : NULL;
    suif_f_category category = suif_f_category_of(type);
    bool is_kept = category && (category != SUIF_F_DERIVED || !suif_f_is_external(symbol));
    pyg_symbol_set_type(symbol, fr_procedure_type(r, is_kept ? type : NULL));
}

void fr_complete_header(fr_reader *r, fr_unit *unit)
{
    if (unit->has_header)
        return;
    unit->has_header = true;
    for (fr_entity *entity = unit->entities; entity; entity = entity->next)
        if (entity->is_dummy || entity->is_result)
            fr_complete(r, entity);
    zot_object *owner = unit->scope.owner;
    give_result(
        r, unit->is_interface ? suif_f_interface_body_symbol(owner) : pyg_definition_symbol(owner),
        suif_f_unit_result(suif_f_unit_of(owner)));
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(unit->scope.body))
        if (suif_f_is_entry(statement))
            give_result(r, suif_f_entry_symbol(statement), suif_f_entry_result(statement));
}

zot_object *fr_read_entry(fr_reader *r, const fs_node *statement)
{
    zot_object *entry = sty_map_get(&fr_unit_at(r)->made, statement);
    if (!entry && !r->has_failed)
        return fr_error(r, statement->at, "ENTRY cannot stand here");
    return zot_detach(entry);
}
