/* Program units: where each begins and ends, and the order in which its parts are read. */
#include "entities.h"

fr_unit *fr_new_unit(fr_reader *r, zot_object *owner, zot_object *table, zot_object *body)
{
    fr_unit *unit = sty_pool_alloc_zeroed(r->pool, sizeof *unit);
    unit->scope = (fr_scope){
        .outer = r->scope, .unit = &unit->scope, .owner = owner, .table = table, .body = body};
    unit->tail = &unit->entities;
    return unit;
}

void fr_release_unit(fr_unit *unit)
{
    for (fr_unit *inner = unit->inner; inner; inner = inner->next)
        fr_release_unit(inner);
    for (fr_unit *body = unit->interfaces; body; body = body->next)
        fr_release_unit(body);
    sty_map_release(&unit->scope.entities);
    sty_map_release(&unit->scope.imports);
    sty_map_release(&unit->scope.labels);
    sty_map_release(&unit->generics);
    sty_map_release(&unit->made);
}

/* NULL unless statements of that kind open a unit. */
static const char *unit_word(uint32_t kind)
{
    switch (kind) {
    case FS_PROGRAM: return "PROGRAM";
    case FS_MODULE: return "MODULE";
    case FS_BLOCK_DATA: return "BLOCK DATA";
    case FS_SUBROUTINE: return "SUBROUTINE";
    case FS_FUNCTION: return "FUNCTION";
    default: return NULL;
    }
}

static const char *block_word(fs_kind kind)
{
    return kind == FS_INTERFACE ? "INTERFACE" : kind == FS_DERIVED_TYPE ? "TYPE" : unit_word(kind);
}

static bool ends_unit(const fs_node *statement)
{
    return statement->kind == FS_END &&
           (statement->number == FS_END || unit_word(statement->number));
}

bool fr_check_end(fr_reader *r, const fs_node *end, fs_kind kind, const char *name)
{
    if (end->number != FS_END && end->number != kind)
        return fr_error(r, end->at, "expected END %s here", block_word(kind));
    if (!end->text || end->text == name)
        return true;
    if (name)
        return fr_error(r, end->at, "this END names '%s', but it closes '%s'", end->text, name);
    return fr_error(r, end->at, "this END names '%s', but what it closes has no name", end->text);
}

static fs_kind kind_of_unit(const fr_unit *unit)
{
    return unit->header ? unit->header->kind : FS_PROGRAM;
}

static bool report_open(fr_reader *r, const fr_unit *unit, const fs_node *start)
{
    if (unit->header && start->text)
        return fr_error(r, start->at, "%s '%s' has no END", unit_word(start->kind), start->text);
    return fr_error(r, start->at, "the %s that starts here has no END",
                    unit->header ? "BLOCK DATA" : "main program");
}

bool fr_find_parts(fr_reader *r, fr_unit *unit, const fs_node *start)
{
    unit->header = unit_word(start->kind) ? start : NULL;
    unit->first = unit->header ? start->next : start;
    const fs_node *at = unit->first;
    for (; at && at->kind != FS_CONTAINS && !ends_unit(at); at = at->next) {
        if (unit_word(at->kind))
            return fr_error(r, at->at, "expected END or CONTAINS before this %s statement",
                            unit_word(at->kind));
        const fs_node *end = fr_end_of_block(at);
        if (!end)
            return fr_error(r, at->at, "this %s has no END %s", block_word(at->kind),
                            block_word(at->kind));
        unit->has_data |= at->kind == FS_DATA;
        at = end;
    }
    unit->end = unit->last = at;
    return at || report_open(r, unit, start);
}

zot_object *fr_definitions_of(const fr_unit *unit)
{
    zot_object *owner = unit->scope.owner;
    if (suif_f_is_module(owner))
        return suif_f_module_definitions(owner);
    if (!pyg_procedure_definitions(owner))
        pyg_procedure_set_definitions(owner, pyg_new_definition_block(zot_context_of(owner)));
    return pyg_procedure_definitions(owner);
}

static zot_object *new_module(fr_reader *r, const fs_node *header, zot_object *table,
                              zot_object *body)
{
    zot_object *externals = pyg_file_set_externals(r->file_set);
    if (pyg_lookup_in(externals, header->text, &suif_f_module_symbol_class))
        fr_error(r, header->at, "module '%s' is defined already", header->text);
    zot_object *symbol = fr_enter(externals, suif_f_new_module_symbol(r->context, NULL), header);
    zot_object *module =
        suif_f_new_module(r->context, symbol, table, body, pyg_new_definition_block(r->context));
    suif_f_module_symbol_set_module(symbol, module);
    return module;
}

/* A unit with no name goes first in the table, so that its stand-in hides no procedure. */
static zot_object *unnamed_symbol(fr_reader *r, const fs_node *start)
{
    zot_object *externals = pyg_file_set_externals(r->file_set);
    zot_object *symbol = suif_f_new_external(r->context, fr_procedure_type(r, NULL));
    pyg_sto_set_name(symbol, start->kind == FS_BLOCK_DATA ? "block_data" : "main");
    if (pyg_table_symbols(externals))
        zot_insert_before(pyg_table_symbols(externals), symbol);
    else
        pyg_enter(externals, symbol);
    return symbol;
}

static zot_object *new_procedure(fr_reader *r, const fs_node *start, zot_object *table,
                                 zot_object *body)
{
    zot_object *symbol;
    if (r->scope)
        symbol = fr_enter(r->scope->table,
                          pyg_new_procedure_symbol(r->context, fr_procedure_type(r, NULL)), start);
    else if (unit_word(start->kind) && start->text)
        symbol = fr_external(r, start);
    else
        symbol = unnamed_symbol(r, start);
    if (pyg_procedure_symbol_definition(symbol))
        fr_error(r, start->at, "'%s' is defined already, on line %u", start->text,
                 zot_position(symbol).line);
    zot_object *procedure = pyg_new_procedure(r->context, fr_placed(symbol, start), table, body);
    pyg_procedure_symbol_set_definition(symbol, procedure);
    return procedure;
}

static bool open_contained(fr_reader *r, fr_unit *host, const fs_node *start);

/* Makes the objects of a unit and of those in it, with nothing read but their first statements. */
static bool open_unit(fr_reader *r, const fs_node *start, zot_object *block, fr_unit **opened)
{
    zot_object *table = pyg_new_table(r->context);
    zot_object *body = fr_placed(pyg_new_statement_list(r->context), start);
    zot_object *owner = start->kind == FS_MODULE ? new_module(r, start, table, body)
                                                 : new_procedure(r, start, table, body);
    pyg_definition_block_append_items(block, fr_placed(owner, start));
    fr_unit *unit = *opened = fr_new_unit(r, owner, table, body);
    if (!fr_find_parts(r, unit, start))
        return false;
    r->scope = &unit->scope;
    if (unit->header)
        fr_add_comments(r, owner, start->comments, false);
    if (start->kind != FS_MODULE)
        fr_declare_header(r, unit, pyg_definition_symbol(owner));
    bool is_whole = unit->end->kind != FS_CONTAINS || open_contained(r, unit, start);
    r->scope = unit->scope.outer;
    if (is_whole)
        fr_check_end(r, unit->last, kind_of_unit(unit), unit->header ? start->text : NULL);
    return is_whole;
}

static bool open_contained(fr_reader *r, fr_unit *host, const fs_node *start)
{
    const fr_scope *outer = host->scope.outer;
    if (start->kind == FS_BLOCK_DATA || (outer && !suif_f_is_module(outer->owner)))
        return fr_error(r, host->end->at, "%s cannot contain procedures",
                        outer ? "an internal procedure" : "BLOCK DATA");
    fr_unit **tail = &host->inner;
    const fs_node *at = host->end->next;
    for (; at && !ends_unit(at); at = at->next) {
        if (at->kind == FS_DIRECTIVE) {
            if (!fr_read_lone_directive(r, at, fr_definitions_of(host)))
                return false;
            continue;
        }
        if (at->kind != FS_SUBROUTINE && at->kind != FS_FUNCTION)
            return fr_error(r, at->at, "expected SUBROUTINE, FUNCTION or END after CONTAINS");
        if (!open_unit(r, at, fr_definitions_of(host), tail))
            return false;
        at = (*tail)->last;
        tail = &(*tail)->next;
    }
    host->last = at;
    return at || report_open(r, host, start);
}

static void gather_unit(fr_reader *r, fr_unit *unit)
{
    r->scope = &unit->scope;
    fr_gather(r);
    for (fr_unit *inner = unit->inner; inner; inner = inner->next)
        gather_unit(r, inner);
}

static void read_executable_part(fr_reader *r, fr_unit *unit)
{
    fs_kind kind = kind_of_unit(unit);
    if (kind != FS_MODULE && kind != FS_BLOCK_DATA)
        r->has_failed |= !fr_read_statements(r, unit->executable, unit->end, unit->scope.body);
    else if (unit->executable != unit->end)
        fr_error(r, unit->executable->at, "an executable statement cannot stand in %s",
                 kind == FS_MODULE ? "a module" : "BLOCK DATA");
    r->has_failed |= !fr_check_labels(r);
}

/* A host's statements come first, since its procedures see the names that it types by using. */
static void read_unit(fr_reader *r, fr_unit *unit)
{
    if (unit->lacks_module)
        return;
    r->scope = &unit->scope;
    if (kind_of_unit(unit) != FS_MODULE)
        fr_complete_header(r, unit);
    fr_read_specifications(r);
    read_executable_part(r, unit);
    fr_add_comments(r, unit->scope.body, unit->end->comments, true);
    for (fr_unit *inner = unit->inner; inner; inner = inner->next)
        read_unit(r, inner);
    r->scope = &unit->scope;
    if (unit->last != unit->end)
        fr_add_comments(r, fr_definitions_of(unit), unit->last->comments, true);
    fr_finish_entities(r);
}

/* Directives among units, unless they open a main program that has no PROGRAM statement. */
static const fs_node *read_lone_directives(fr_reader *r, const fs_node *at, zot_object *block)
{
    const fs_node *after = at;
    while (after && after->kind == FS_DIRECTIVE)
        after = after->next;
    if (after && !unit_word(after->kind))
        return at;
    for (; at != after; at = at->next)
        r->has_failed |= !fr_read_lone_directive(r, at, block);
    return after;
}

bool fr_read_units(fr_reader *r, const fs_source *source)
{
    zot_object *block = pyg_file_block_definitions(r->file);
    const fs_node *program = NULL;
    for (const fs_node *at = source->statements; (at = read_lone_directives(r, at, block));) {
        fr_unit *unit = NULL;
        bool is_whole = open_unit(r, at, block, &unit);
        if (is_whole && kind_of_unit(unit) == FS_PROGRAM) {
            if (program)
                fr_error(r, at->at, "a second main program starts here; the first is on line %u",
                         program->at.line);
            program = at;
        }
        if (is_whole) {
            gather_unit(r, unit);
            read_unit(r, unit);
        }
        r->scope = NULL;
        fr_release_unit(unit);
        if (!is_whole)
            return false;
        at = unit->last->next;
    }
    fr_add_comments(r, block, source->last_comments, true);
    return !r->has_failed;
}
