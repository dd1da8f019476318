/* Adding code beside other code. Labels and cases are statements of their own, and a pragma is an
 * annotation of what it precedes, so neither is parted from its statement by an insertion. */
#include "rewriting.h"
#include "run.h"

#include <suif/build.h>

static bool is_file_item(const zot_object *object)
{
    const zot_object *list = zot_owner(object);
    return pyg_is_definition_block(list) && pyg_is_file_block(zot_owner(list)) &&
           pyg_is_szot(object);
}

/* The statement of a list, or item of a file, that is or holds the object; or NULL. */
static zot_object *framework_item_of(zot_object *object)
{
    while (object && !is_file_item(object) &&
           !(pyg_is_statement(object) && pyg_is_statement_list(zot_owner(object))))
        object = pyg_is_cfo(object) && !pyg_is_statement_list(object) ? NULL : zot_owner(object);
    return object;
}

bool framework_splice(zot_object *anchor, zot_object *list, bool after)
{
    if (!list)
        return false;
    bool inserted = true;
    ZOT_EACH_IN_LIST (item, pyg_is_statement_list(list) ? pyg_statement_list_statements(list)
                                                        : pyg_definition_block_items(list)) {
        inserted &= (after ? zot_insert_after : zot_insert_before)(anchor, zot_detach(item));
        anchor = after ? item : anchor;
    }
    zot_discard(list);
    return inserted;
}

/* `__label__` declarations and `#pragma STDC` must stay first. */
static bool opens_block(const zot_object *statement)
{
    const zot_object *pragma = statement ? pyg_find_annote(statement, &pyg_pragma_class) : NULL;
    const char *text = pragma ? pyg_pragma_text(pragma) : "";
    return suif_c_is_local_labels(statement) ||
           (strncmp(text + strspn(text, " \t"), "STDC ", 5) == 0 &&
            pyg_is_statement_list(zot_owner(statement)));
}

static bool is_empty(const zot_object *statement)
{
    return suif_is_eval(statement) && !suif_eval_instructions(statement);
}

zot_object *framework_value_due(const zot_object *statement)
{
    const zot_object *block = zot_owner(zot_owner(statement)), *next = zot_next(statement);
    const zot_object *whole = block ? zot_owner(block) : NULL;
    if (!suif_c_is_statement_expression(whole))
        return NULL;
    while (is_empty(next))
        next = zot_next(next);
    zot_object *type = suif_bare_type(pyg_instruction_type(whole));
    return next || pyg_is_void_type(type) ? NULL : type;
}

zot_object *framework_last_value(const zot_object *statement)
{
    while (is_empty(statement))
        statement = zot_previous(statement);
    return suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
}

/* ({ f(); MARK; })  becomes  ({ value = f(); MARK; value; }) */
static bool carry_value(suif_run *run, zot_object *value, zot_object *mark)
{
    zot_object *statement = zot_owner(value);
    zot_object *variable =
        suif_fresh_variable(run, mark, "value", suif_unqualified(pyg_instruction_type(value)));
    return variable && suif_replace(run, value, "$1 = $2", SUIF_HOLES(variable, value)) &&
           framework_splice(mark,
                            suif_parse_snippet(run, statement, SUIF_STATEMENT_SNIPPET, "$1;",
                                               SUIF_HOLES(variable)),
                            true);
}

/* Puts an empty statement where the code is to go. The snippet is read there, so it sees just what
 * is declared before it. */
static bool place_mark(zot_object *anchor, bool after, zot_object *mark)
{
    if (suif_is_in_fortran(anchor) && (!after || !pyg_is_statement_list(anchor))) {
        zot_object *last = framework_end_of_specifications(anchor);
        if (last)
            return zot_insert_after(last, mark);
    }
    if (pyg_is_statement_list(anchor)) {
        zot_object *first = pyg_statement_list_statements(anchor);
        if (after || !first)
            return pyg_statement_list_append_statements(anchor, mark);
        anchor = first;
    }
    after |= opens_block(anchor);
    while (after && opens_block(zot_next(anchor)) && opens_block(anchor))
        anchor = zot_next(anchor);
    return (after ? zot_insert_after : zot_insert_before)(anchor, mark);
}

static bool insert(suif_run *run, zot_object *where, bool after, const char *text,
                   zot_object *const *holes)
{
    zot_object *anchor = pyg_is_statement_list(where) ? where : framework_item_of(where);
    STY_NEED(suif_run_therapist(run), anchor, zot_position(where),
             "pass '%s' cannot insert beside this %s, which is not in a list of statements or of a "
             "file's items",
             run->pass->name, where ? zot_class_of(where)->name : "null object");
    suif_snippet_kind kind =
        is_file_item(anchor) ? SUIF_DECLARATION_SNIPPET : SUIF_STATEMENT_SNIPPET;
    zot_object *mark = suif_new_eval(suif_run_context(run));
    pyg_set_position(mark, zot_position(anchor));
    zot_object *code =
        place_mark(anchor, after, mark) ? suif_parse_snippet(run, mark, kind, text, holes) : NULL;
    zot_object *value = code && framework_value_due(mark) ? framework_last_value(mark) : NULL;
    bool inserted = !value || carry_value(run, value, mark);
    if (inserted)
        inserted = framework_splice(mark, code, false);
    else
        zot_discard(code);
    zot_object *list = zot_owner(mark);
    zot_discard(mark);
    framework_mend_fortran(list);
    return inserted;
}

bool suif_insert_before(suif_run *run, zot_object *anchor, const char *text,
                        zot_object *const *holes)
{
    return insert(run, anchor, false, text, holes);
}

bool suif_insert_after(suif_run *run, zot_object *anchor, const char *text,
                       zot_object *const *holes)
{
    return insert(run, anchor, true, text, holes);
}

/* Whether the block plainly declares externals, and none came after `last_external`. */
static bool only_repeats(const zot_object *block, const zot_object *last_external)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(block)) {
        if (!suif_c_is_declaration(item) || !suif_c_declaration_declarators(item) ||
            zot_walk_first(item, &pyg_annote_class))
            return false;
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(item))
            if (!pyg_is_external(suif_c_declarator_subject(declarator)))
                return false;
    }
    return last_external && !zot_next(last_external);
}

bool suif_declare(suif_run *run, zot_object *where, const char *text)
{
    if (suif_is_in_fortran(where))
        return framework_declare_in_fortran(run, where, text);
    zot_object *procedure = suif_site_of(where).procedure, *item = procedure ? procedure : where;
    while (item && !is_file_item(item))
        item = zot_owner(item);
    STY_NEED(suif_run_therapist(run), item, STY_NOWHERE,
             "pass '%s' has a declaration for a place that is in no item of a file",
             run->pass->name);
    const zot_object *last = zot_last(pyg_table_symbols(pyg_file_set_externals(zot_root(item))));
    zot_object *block = suif_parse_snippet(run, item, SUIF_DECLARATION_SNIPPET, text, NULL);
    if (!block || !only_repeats(block, last))
        return framework_splice(item, block, false);
    zot_discard(block);
    return true;
}

const char *suif_fresh_name(const zot_object *where, const char *stem)
{
    if (suif_is_in_fortran(where))
        return framework_fresh_fortran_name(where, stem);
    const zot_object *table = suif_site_of(where).table;
    return pyg_fresh_name(table ? table : where, stem);
}

zot_object *suif_fresh_variable(suif_run *run, zot_object *where, const char *stem,
                                zot_object *type)
{
    bool is_scope = pyg_is_procedure(where) || pyg_is_cfo(where);
    zot_object *item = is_scope ? NULL : framework_item_of(where);
    suif_site site = suif_site_of(item ? zot_owner(item) : where);
    if (!STY_WANT(suif_run_therapist(run), site.procedure && type, zot_position(where),
                  "pass '%s' asks for a variable %s", run->pass->name,
                  type ? "outside any procedure" : "with no type"))
        return NULL;
    if (suif_is_in_fortran(where))
        site.table = pyg_procedure_symbols(site.procedure);
    return suif_add_local(site.table, suif_fresh_name(where, stem), type);
}
