/* The annotations of a statement: comments, OpenMP, directives that are only kept, and marks. */
#include "printer.h"

#include <ctype.h>

#define KIND(name) SUIF_OMP_DIRECTIVE_KIND_##name
#define CLAUSE(name) SUIF_OMP_CLAUSE_KIND_##name

const char *fp_reduction_sign(suif_omp_clause_operator_kind reduction)
{
    static const char *const signs[] = {"",      "+",    "-",   "*",   "iand",  "ior",   "ieor",
                                        ".and.", ".or.", "min", "max", ".eqv.", ".neqv."};
    return signs[reduction];
}

static void print_clause(fp_printer *p, const zot_object *clause)
{
    suif_omp_clause_kind_kind kind = suif_omp_clause_kind(clause);
    suif_omp_clause_choice_kind choice = suif_omp_clause_choice(clause);
    const zot_object *value = suif_omp_clause_value(clause), *items = suif_omp_clause_items(clause);
    fp_put(p, " ");
    fp_put(p, zot_field_at(clause, SUIF_OMP_CLAUSE_KIND_FIELD)->values[kind]);
    if (!value && !items && choice == SUIF_OMP_CLAUSE_CHOICE_UNSET)
        return;
    fp_put(p, "(");
    if (kind == CLAUSE(REDUCTION)) {
        fp_put(p, fp_reduction_sign(suif_omp_clause_operator(clause)));
        fp_put(p, ":");
    }
    for (const zot_object *item = items; item; item = zot_next(item)) {
        fp_put(p, item == items ? "" : ", ");
        fp_put_name(p, suif_omp_item_variable(item), clause);
    }
    if (choice != SUIF_OMP_CLAUSE_CHOICE_UNSET) {
        fp_put_choice(p, clause, SUIF_OMP_CLAUSE_CHOICE_FIELD, choice);
        fp_put(p, value ? ", " : "");
    }
    if (value && kind == CLAUSE(IF))
        fp_print_condition(p, value, FP_ANYTHING);
    else if (value)
        fp_print_expression(p, value, FP_ANYTHING);
    fp_put(p, ")");
}

static bool goes_at_end(const zot_object *clause)
{
    return suif_omp_clause_kind(clause) == CLAUSE(NOWAIT) ||
           suif_omp_clause_kind(clause) == CLAUSE(COPYPRIVATE);
}

static void print_openmp(fp_printer *p, const zot_object *directive, bool is_end)
{
    suif_omp_directive_kind_kind kind = suif_omp_directive_kind(directive);
    const char *name = suif_omp_directive_name(directive);
    size_t count = suif_omp_directive_variables_count(directive);
    fp_put(p, is_end ? "end " : "");
    if (suif_omp_shares_loop(directive))
        fp_put(p, kind == KIND(FOR) ? "do" : "parallel do");
    else
        fp_put_choice(p, directive, SUIF_OMP_DIRECTIVE_KIND_FIELD, kind);
    if (name && (!isalpha((unsigned char)*name) || strpbrk(name, "!&()'\"\r\n")))
        fp_refuse(p, directive, "its name is no identifier");
    fp_put(p, name ? " (" : "");
    fp_put(p, name ? name : "");
    for (size_t i = 0; i < count; i++) {
        fp_put(p, i == 0 ? "(" : ", ");
        fp_put_name(p, suif_omp_directive_variables_at(directive, i), directive);
    }
    fp_put(p, name || count > 0 ? ")" : "");
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(directive))
        if (goes_at_end(clause) == is_end)
            print_clause(p, clause);
    fp_end_directive(p, "!$omp");
}

void fp_print_openmp(fp_printer *p, const zot_object *directive)
{
    print_openmp(p, directive, false);
}

static bool needs_end(const zot_object *directive)
{
    switch (suif_omp_directive_kind(directive)) {
    case KIND(FOR): return suif_omp_find_clause(directive, CLAUSE(NOWAIT)) != NULL;
    case KIND(ATOMIC): return suif_omp_find_clause(directive, CLAUSE(CAPTURE)) != NULL;
    case KIND(PARALLEL_FOR):
    case KIND(SECTION):
    case KIND(BARRIER):
    case KIND(FLUSH):
    case KIND(THREADPRIVATE): return false;
    default: return true;
    }
}

/* Text between quotes is kept from being broken at its blanks. */
static void mark_quoted(fp_printer *p)
{
    const char *text = sty_ion_text(&p->line);
    for (const char *at = text; (at = strpbrk(at, "'\""));) {
        const char *close = strchr(at + 1, *at);
        while (close && close[1] == *at)
            close = strchr(close + 2, *at);
        const char *end = close ? close + 1 : text + p->line.size;
        STY_PUSH(&p->literals, (fp_span){(size_t)(at - text), (size_t)(end - text)});
        at = end;
    }
}

static void put_kept_text(fp_printer *p, const zot_object *directive, size_t at)
{
    const char *text = pyg_pragma_text(directive);
    size_t size = strlen(text);
    ZOT_EACH_IN_LIST (name, suif_f_directive_names(directive)) {
        size_t offset = suif_f_directive_name_offset(name);
        if (offset < at || offset + suif_f_directive_name_length(name) > size)
            continue;
        sty_put_bytes(&p->line, text + at, offset - at);
        fp_put_name(p, suif_f_directive_name_subject(name), directive);
        at = offset + suif_f_directive_name_length(name);
    }
    sty_put(&p->line, text + at);
    mark_quoted(p);
}

static void print_kept(fp_printer *p, const zot_object *directive)
{
    const char *text = pyg_pragma_text(directive);
    size_t word = *text == '$' ? 1 : strspn(text, "abcdefghijklmnopqrstuvwxyz");
    size_t at = word + strspn(text + word, " ");
    bool follows_dollar = suif_is_openmp(directive) || strncmp(text, "acc ", strlen("acc ")) == 0;
    if (word == 0 || word > FP_LONGEST_SENTINEL || strpbrk(text, "\r\n")) {
        fp_refuse(p, directive, "it is not one line that starts with a sentinel");
        return;
    }
    /* Fixed form has the label of a conditional line among the sentinel's columns. */
    size_t digits = *text == '$' && p->is_fixed ? strspn(text + at, "0123456789") : 0;
    if (digits > strlen("999"))
        fp_refuse(p, directive, "its label does not fit fixed form");
    char *sentinel = *text == '$'     ? sty_format("!$%.*s", (int)digits, text + at)
                     : follows_dollar ? sty_format("!$%.*s", (int)word, text)
                                      : sty_format("!%.*s$", (int)word, text);
    put_kept_text(p, directive, at + digits + strspn(text + at + digits, " "));
    fp_end_directive(p, sentinel);
    sty_free(sentinel);
}

static bool is_directive(const zot_object *annote)
{
    return suif_omp_is_directive(annote) || pyg_is_pragma(annote) || suif_f_is_independent(annote);
}

bool fp_has_directives(const zot_object *statement)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        if (is_directive(annote) || suif_f_is_mark(annote))
            return true;
    return false;
}

void fp_print_directive(fp_printer *p, const zot_object *annote)
{
    if (suif_f_is_mark(annote)) {
        fp_put_choice(p, annote, SUIF_F_MARK_KIND_FIELD, suif_f_mark_kind(annote));
        fp_end_directive(p, "!nestor$");
    } else if (suif_f_is_directive(annote)) {
        print_kept(p, annote);
    } else if (suif_f_is_independent(annote) ||
               (suif_omp_is_directive(annote) &&
                suif_omp_directive_kind(annote) == KIND(PARALLEL_FOR))) {
        fp_print_parallel(p, annote);
    } else if (!suif_omp_is_directive(annote)) {
        fp_refuse_class(p, annote);
    } else if (fp_openmp_obstacle(annote)) {
        fp_refuse(p, annote, fp_openmp_obstacle(annote));
    } else {
        fp_print_openmp(p, annote);
    }
}

void fp_open_annotes(fp_printer *p, const zot_object *statement)
{
    if (!pyg_azot_annotes(statement) || p->excerpt_limit)
        return;
    /* Nothing may stand between a directive and its statement. */
    fp_print_comments(p, statement, PYG_COMMENT_PLACEMENT_BEFORE);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        if (suif_f_is_mark(annote))
            fp_print_directive(p, annote);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        if (is_directive(annote) ||
            (!zot_id(annote) && zot_class_has_property(zot_class_of(annote), "affects_meaning")))
            fp_print_directive(p, annote);
    if (suif_is_mark(fp_sole_instruction(statement))) {
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
            if (pyg_is_comment(annote) &&
                pyg_comment_placement(annote) == PYG_COMMENT_PLACEMENT_BESIDE)
                fp_print_comment(p, annote);
    } else {
        fp_print_comments(p, statement, PYG_COMMENT_PLACEMENT_BESIDE);
    }
}

void fp_close_annotes(fp_printer *p, const zot_object *statement)
{
    if (!pyg_azot_annotes(statement) || p->excerpt_limit)
        return;
    for (const zot_object *annote = zot_last(pyg_azot_annotes(statement)); annote;
         annote = zot_previous(annote)) {
        if (suif_omp_is_directive(annote) && needs_end(annote)) {
            if (suif_is_scope(statement))
                fp_flush_label(p);
            print_openmp(p, annote, true);
        }
    }
    if (suif_is_eval(statement) || suif_is_scope(statement))
        fp_print_comments(p, statement, PYG_COMMENT_PLACEMENT_AT_END);
    fp_print_comments(p, statement, PYG_COMMENT_PLACEMENT_AFTER);
}
