/* Directives. Each is first a text on a mark of its own. Once its unit is read, and so has all its
 * names, it moves to the statement that it is about, as an annotation with a meaning. One that has
 * no meaning here stays a text, whose names refer to their entities. */
#include "directives.h"

#include <zot/walk.h>

zot_object *fr_lone_directive(const zot_object *statement)
{
    return suif_is_eval(statement) && suif_is_mark(suif_eval_instructions(statement))
               ? pyg_find_annote(statement, &suif_f_directive_class)
               : NULL;
}

zot_object *fr_statement_after(const zot_object *mark)
{
    zot_object *next = zot_next(mark);
    return suif_is_eval(next) && suif_is_label_location(suif_eval_instructions(next))
               ? zot_next(next)
               : next;
}

void fr_settle_directive(zot_object *mark, zot_object *meaning, zot_object *carrier)
{
    if (meaning) {
        zot_object *text = fr_lone_directive(mark);
        zot_replace(text, meaning);
        zot_discard(text);
    }
    if (carrier == mark)
        return;
    zot_object *own = pyg_azot_annotes(carrier);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(mark)) {
        if (pyg_is_comment(annote))
            pyg_comment_set_placement(annote, PYG_COMMENT_PLACEMENT_BEFORE);
        if (own)
            zot_insert_before(own, zot_detach(annote));
        else
            pyg_azot_append_annotes(carrier, zot_detach(annote));
    }
    zot_discard(mark);
}

/* Its kind, or -1 if the directive is not one of Nestor's. */
static int nestor_kind(omp_cursor text)
{
    static const char *const words[] = {[SUIF_F_MARK_KIND_SINGLE] = "single",
                                        [SUIF_F_MARK_KIND_BEGIN] = "begin",
                                        [SUIF_F_MARK_KIND_END] = "end"};
    if (fr_take_word(&text, "nestor"))
        for (int kind = 0; kind < (int)STY_COUNT(words); kind++)
            if (strcmp(text.at, words[kind]) == 0)
                return kind;
    return -1;
}

static zot_object *make_mark(fr_reader *r, int kind)
{
    zot_object *source = pyg_find_annote(r->file, &suif_f_source_class);
    if (!source) {
        source = suif_f_new_source(r->context);
        pyg_azot_append_annotes(r->file, source);
    }
    suif_f_source_set_has_marks(source, true);
    return suif_f_new_mark(r->context, (suif_f_mark_kind_kind)kind);
}

bool fr_read_lone_directive(fr_reader *r, const fs_node *directive, zot_object *list)
{
    zot_object *mark = fr_placed(suif_make_eval(suif_new_mark(r->context, NULL)), directive);
    fr_add_comments(r, mark, directive->comments, false);
    int kind = nestor_kind(fr_squeeze(r, directive->text));
    pyg_azot_append_annotes(mark, kind > SUIF_F_MARK_KIND_SINGLE
                                      ? make_mark(r, kind)
                                      : suif_f_new_directive(r->context, directive->text));
    if (r->scope)
        r->scope->unit->has_directives = true;
    return pyg_is_statement_list(list) ? pyg_statement_list_append_statements(list, mark)
                                       : pyg_definition_block_append_items(list, mark);
}

static bool read_variables(fr_reader *r, omp_cursor *text, zot_object *independent,
                           bool (*append)(zot_object *independent, zot_object *variable))
{
    do {
        zot_object *variable = fr_take_variable(r, text);
        if (!variable || !append(independent, variable))
            return false;
    } while (omp_take(text, ','));
    return omp_take(text, ')');
}

/* The text is what follows INDEPENDENT. NULL if it has more than NEW and REDUCTION. */
static zot_object *read_independent(fr_reader *r, omp_cursor text)
{
    zot_object *independent = suif_f_new_independent(r->context);
    bool ok = true;
    while (ok && !omp_is_done(&text)) {
        omp_take(&text, ',');
        if (fr_take_word(&text, "new("))
            ok = read_variables(r, &text, independent, suif_f_independent_append_fresh);
        else
            ok = fr_take_word(&text, "reduction(") &&
                 read_variables(r, &text, independent, suif_f_independent_append_reductions);
    }
    if (!ok)
        zot_discard(independent);
    return ok ? independent : NULL;
}

/* The statement after a mark, past those of other directives. */
static zot_object *subject_of(zot_object *mark)
{
    do
        mark = fr_statement_after(mark);
    while (fr_lone_directive(mark));
    return mark;
}

static void apply_directive(fr_reader *r, zot_object *mark, zot_objects *ends)
{
    omp_cursor text = fr_squeeze(r, pyg_pragma_text(fr_lone_directive(mark)));
    if (fr_take_word(&text, "omp")) {
        fr_read_openmp(r, mark, text, ends);
    } else if (fr_take_word(&text, "hpfindependent")) {
        zot_object *loop = subject_of(mark);
        if (suif_is_for(loop) || suif_f_is_forall(loop))
            fr_settle_directive(mark, read_independent(r, text), loop);
    } else if (nestor_kind(text) == SUIF_F_MARK_KIND_SINGLE) {
        zot_object *subject = subject_of(mark);
        if (suif_is_loop(subject) || suif_f_is_forall(subject))
            fr_settle_directive(mark, make_mark(r, SUIF_F_MARK_KIND_SINGLE), subject);
        else
            fr_error(r, zot_position(mark), "!NESTOR$ SINGLE must stand before a DO or a FORALL");
    }
}

/* From the end, so that the statement after a directive is complete, with any region around it. */
static void apply_in_list(fr_reader *r, zot_object *list, bool only_declarative)
{
    zot_objects ends = {0};
    zot_object *statement = zot_last(pyg_statement_list_statements(list));
    for (zot_object *previous; statement; statement = previous) {
        previous = zot_previous(statement);
        const zot_object *directive = fr_lone_directive(statement);
        if (!directive)
            continue;
        omp_cursor text = fr_squeeze(r, pyg_pragma_text(directive));
        if (!only_declarative || fr_take_word(&text, "ompthreadprivate"))
            apply_directive(r, statement, &ends);
    }
    STY_RELEASE(&ends);
}

/* The next statement list or directive of the unit, or NULL. Interface bodies have their own. */
static zot_object *next_part(const zot_object *list, zot_object *part)
{
    do
        part = (suif_f_is_interface_body(part) || pyg_is_instruction(part)
                    ? zot_walk_skip
                    : zot_walk_next)(list, NULL, part);
    while (part && !pyg_is_statement_list(part) && !suif_f_is_directive(part));
    return part;
}

static void bind_all(fr_reader *r, zot_object *list)
{
    for (zot_object *part = list; (part = next_part(list, part));)
        if (suif_f_is_directive(part))
            fr_bind_names(r, part);
}

bool fr_bind_directives(fr_reader *r, zot_object *list)
{
    if (r->scope && r->scope->unit->has_directives && pyg_is_statement_list(list)) {
        apply_in_list(r, list, true);
        /* The executable part may yet show what a name is. */
        if (!pyg_is_procedure(r->scope->unit->owner))
            bind_all(r, list);
    }
    return true;
}

bool fr_apply_directives(fr_reader *r, zot_object *list)
{
    zot_objects lists = {0};
    for (zot_object *part = list; part; part = next_part(list, part))
        if (pyg_is_statement_list(part))
            STY_PUSH(&lists, part);
    for (size_t i = 0; i < lists.count; i++)
        apply_in_list(r, lists.items[i], false);
    STY_RELEASE(&lists);
    bind_all(r, list);
    return !r->has_failed;
}
