/* Snippets go to the language of the file that they are for, which does all the parsing. */
#include "framework.h"

#include <suif/c_classes.h>
#include <suif/types.h>

static const suif_language *find_language(const suif_session *session, const char *name)
{
    for (size_t i = 0; i < session->languages.count; i++)
        if (strcmp(session->languages.items[i]->name, name) == 0)
            return session->languages.items[i];
    return NULL;
}

bool suif_add_language(suif_session *session, const suif_language *language)
{
    STY_NEED(session->doc, !find_language(session, language->name), STY_NOWHERE,
             "there is already a language named '%s'", language->name);
    STY_PUSH(&session->languages, language);
    return true;
}

static bool has_c_types(const suif_run *run, const zot_object *file_set)
{
    return STY_WANT(suif_run_therapist(run),
                    pyg_find_information(file_set, &suif_c_information_class), STY_NOWHERE,
                    "pass '%s' writes code, but the program has no c_information_block",
                    run->pass->name);
}

zot_object *suif_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                               const char *text, zot_object *const *holes)
{
    sty_therapist *doc = suif_run_therapist(run);
    const zot_object *file =
        !where || pyg_is_file_block(where) ? where : zot_enclosing(where, &pyg_file_block_class);
    if (!file) {
        sty_error(doc, STY_NOWHERE, "pass '%s' has a snippet for a place that is in no file",
                  run->pass->name);
        return NULL;
    }
    if (!has_c_types(run, zot_root(file)))
        return NULL;
    /* A file that was built rather than read has no language of its own. */
    const char *name = *pyg_file_block_language(file) ? pyg_file_block_language(file) : "c";
    const suif_language *language = find_language(suif_run_session(run), name);
    if (!language || !language->parse) {
        sty_error(doc, zot_position(where), "pass '%s' cannot write snippets in language '%s'",
                  run->pass->name, name);
        return NULL;
    }
    return language->parse(run, where, kind, text, holes ? holes : (zot_object *const[]){NULL});
}

/* Parses what may stand beside `anchor`, in the scope at `where`, and gives the list that holds
 * it. */
static zot_object *parse_beside(suif_run *run, const zot_object *anchor, zot_object *where,
                                const char *text, zot_object *const *holes)
{
    const zot_object *list = zot_owner(anchor);
    bool in_file = pyg_is_definition_block(list) && pyg_is_file_block(zot_owner(list));
    if (!in_file && !(pyg_is_statement_list(list) && pyg_is_statement(anchor))) {
        sty_error(suif_run_therapist(run), zot_position(anchor),
                  "pass '%s' cannot insert beside this %s, which is not in a list of statements or "
                  "of a file's items",
                  run->pass->name, zot_class_of(anchor)->name);
        return NULL;
    }
    return suif_parse_snippet(
        run, where, in_file ? SUIF_DECLARATION_SNIPPET : SUIF_STATEMENT_SNIPPET, text, holes);
}

static zot_object *first_item(const zot_object *list)
{
    return pyg_is_statement_list(list) ? pyg_statement_list_statements(list)
                                       : pyg_definition_block_items(list);
}

/* Takes `list`, which may be NULL. */
static bool splice(zot_object *anchor, zot_object *list, bool after)
{
    if (!list)
        return false;
    bool inserted = true;
    ZOT_EACH_IN_LIST (item, first_item(list)) {
        inserted &= (after ? zot_insert_after : zot_insert_before)(anchor, zot_detach(item));
        anchor = after ? item : anchor;
    }
    zot_discard(list);
    return inserted;
}

/* At a procedure definition a snippet would be read within it, so a mark stands in for it. What
 * comes after the anchor is read there too, to see what the anchor declares. */
static bool insert(suif_run *run, zot_object *anchor, bool after, const char *text,
                   zot_object *const *holes)
{
    const zot_object *list = zot_owner(anchor);
    bool is_item =
        pyg_is_definition_block(list) || (pyg_is_statement_list(list) && pyg_is_statement(anchor));
    if (!is_item || (!after && pyg_is_statement_list(list)))
        return splice(anchor, parse_beside(run, anchor, anchor, text, holes), after);
    zot_object *mark = suif_new_eval(suif_run_context(run));
    pyg_set_position(mark, zot_position(anchor));
    bool inserted = (after ? zot_insert_after : zot_insert_before)(anchor, mark) &&
                    splice(anchor, parse_beside(run, anchor, mark, text, holes), after);
    zot_discard(mark);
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

zot_object *suif_int(suif_run *run, int64_t value)
{
    if (!has_c_types(run, run->file_set))
        return NULL;
    zot_context *context = suif_run_context(run);
    sty_int number = sty_int_from_i64(zot_lexicon(context), value);
    zot_object *type = NULL;
    static const suif_c_type_name widening[] = {SUIF_TYPE_INT, SUIF_TYPE_LONG, SUIF_TYPE_LONG_LONG};
    for (size_t i = 0; i < STY_COUNT(widening); i++) {
        type = suif_c_type(run->file_set, widening[i]);
        if (sty_int_fits(number, (unsigned)suif_type_size(type), true))
            break;
    }
    zot_object *constant = suif_new_constant(context, type);
    suif_constant_set_value(constant, number);
    return constant;
}

zot_object *suif_string(suif_run *run, const char *text)
{
    if (!has_c_types(run, run->file_set))
        return NULL;
    zot_object *element = suif_c_type(run->file_set, SUIF_TYPE_CHAR);
    zot_object *type = suif_array_of(run->file_set, element, (int64_t)strlen(text) + 1);
    return suif_c_new_string(suif_run_context(run), type, text);
}
