/* OpenMP directives. Fortran brackets a region with a directive and its END, and the dialect
 * annotates one statement, so the region becomes a scope:
 *
 *     !$omp single                       # omp(single, nowait)
 *     ...                         =>     scope { ... }
 *     !$omp end single nowait
 *
 * A directive that the dialect cannot hold is on the same statement as a text, and its END stays.
 */
#include "directives.h"

#include <zot/walk.h>

typedef enum reach { ALONE, LOOP, STATEMENT, REGION } reach;

typedef struct construct {
    const char *name;
    reach reach;
} construct;

/* A directive is the construct with the longest name that it starts with. */
static const construct constructs[] = {
    {"", ALONE},
    {"atomic", STATEMENT},
    {"atomiccapture", ALONE},
    {"critical", REGION},
    {"distribute", LOOP},
    {"do", LOOP},
    {"loop", LOOP},
    {"masked", REGION},
    {"master", REGION},
    {"ordered", REGION},
    {"ordereddepend", ALONE},
    {"parallel", REGION},
    {"paralleldo", LOOP},
    {"parallelloop", LOOP},
    {"parallelsections", REGION},
    {"parallelworkshare", REGION},
    {"sections", REGION},
    {"simd", LOOP},
    {"single", REGION},
    {"target", REGION},
    {"targetenter", ALONE},
    {"targetexit", ALONE},
    {"targetparalleldo", LOOP},
    {"targetsimd", LOOP},
    {"targetteamsdistribute", LOOP},
    {"targetteamsloop", LOOP},
    {"targetupdate", ALONE},
    {"task", REGION},
    {"taskgroup", REGION},
    {"taskloop", LOOP},
    {"taskwait", ALONE},
    {"taskyield", ALONE},
    {"teams", REGION},
    {"teamsdistribute", LOOP},
    {"teamsloop", LOOP},
    {"workshare", REGION},
};

static const construct *take_construct(omp_cursor *text)
{
    const omp_cursor start = *text;
    const construct *found = constructs;
    for (size_t i = 0; i < STY_COUNT(constructs); i++) {
        omp_cursor rest = start;
        if (fr_take_word(&rest, constructs[i].name) && rest.at > text->at) {
            *text = rest;
            found = &constructs[i];
        }
    }
    return found;
}

static const char *operator_sign(suif_omp_clause_operator_kind kind)
{
    switch (kind) {
    case SUIF_OMP_CLAUSE_OPERATOR_ADD: return "+";
    case SUIF_OMP_CLAUSE_OPERATOR_SUBTRACT: return "-";
    case SUIF_OMP_CLAUSE_OPERATOR_MULTIPLY: return "*";
    case SUIF_OMP_CLAUSE_OPERATOR_AND: return "iand";
    case SUIF_OMP_CLAUSE_OPERATOR_OR: return "ior";
    case SUIF_OMP_CLAUSE_OPERATOR_XOR: return "ieor";
    case SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_AND: return ".and.";
    case SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_OR: return ".or.";
    case SUIF_OMP_CLAUSE_OPERATOR_MINIMUM: return "min";
    case SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM: return "max";
    case SUIF_OMP_CLAUSE_OPERATOR_EQUIVALENT: return ".eqv.";
    case SUIF_OMP_CLAUSE_OPERATOR_NOT_EQUIVALENT: return ".neqv.";
    default: return NULL;
    }
}

static void ignore(void *data, sty_severity severity, sty_position where, const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

/* To a compiler without OpenMP the directive is a comment, so a fault in it is no error. */
static zot_object *try_expression(void *reader, omp_cursor text)
{
    fr_reader *r = reader;
    const char *source =
        sty_intern_bytes(zot_lexicon(r->context), text.at, (size_t)(text.end - text.at));
    if (strpbrk(source, "'\"$") || !fr_knows_names(r, text))
        return NULL;
    bool had_failed = r->has_failed;
    sty_therapist_divert(zot_therapist(r->context), ignore, NULL);
    fs_node *node = NULL;
    zot_object *value = fs_read_text(r->context, source, STY_NOWHERE, FS_EXPRESSION, r->pool, &node)
                            ? fr_expression(r, node)
                            : NULL;
    sty_therapist_divert(zot_therapist(r->context), NULL, NULL);
    r->has_failed = had_failed;
    if (value)
        ZOT_EACH (part, value, &pyg_instruction_class)
            pyg_set_position(part, STY_NOWHERE);
    return value;
}

static const omp_language language = {.loop_word = "do",
                                      .has_no_blanks = true,
                                      .operator_sign = operator_sign,
                                      .take_variable = fr_take_variable,
                                      .read_value = try_expression};

/* The text after `omp` of a lone directive. False for any other statement. */
static bool text_of(fr_reader *r, const zot_object *statement, omp_cursor *text)
{
    const zot_object *directive = fr_lone_directive(statement);
    if (directive)
        *text = fr_squeeze(r, pyg_pragma_text(directive));
    return directive && fr_take_word(text, "omp");
}

/* Whether the statement is the END of such a construct. `rest` is what follows its name. */
static bool is_end_of(fr_reader *r, const zot_object *statement, const construct *opened,
                      omp_cursor *rest)
{
    return text_of(r, statement, rest) && fr_take_word(rest, "end") &&
           take_construct(rest) == opened;
}

/* NULL if the dialect cannot hold it. `closing` has the clauses of its END. */
static zot_object *read_meaning(fr_reader *r, omp_cursor text, omp_cursor closing,
                                const zot_object *carrier)
{
    zot_object *directive = zot_new(r->context, &suif_omp_directive_class);
    suif_omp_directive_set_is_in_source(directive, !r->holes);
    bool ok = omp_read_directive(&language, r, text, directive);
    const char *name = ok ? suif_omp_directive_name(directive) : NULL;
    if (name)
        ok = omp_take(&closing, '(') && fr_take_word(&closing, name) && omp_take(&closing, ')');
    if (ok && omp_read_clauses(&language, r, closing, directive) &&
        !suif_omp_fault(directive, carrier))
        return directive;
    zot_discard(directive);
    return NULL;
}

/* Its comments end the body, or else go to what follows. */
static void drop_end(zot_object *end, zot_object *body)
{
    zot_object *next = body ? NULL : zot_next(end);
    zot_discard(fr_lone_directive(end));
    if (next) {
        fr_settle_directive(end, NULL, next);
        return;
    }
    zot_object *list = body ? body : zot_owner(end), *later = pyg_azot_annotes(list);
    ZOT_EACH_IN_LIST (comment, pyg_azot_annotes(end)) {
        pyg_comment_set_placement(comment, PYG_COMMENT_PLACEMENT_AT_END);
        if (later)
            zot_insert_before(later, zot_detach(comment));
        else
            pyg_azot_append_annotes(list, zot_detach(comment));
    }
    zot_discard(end);
}

/* Puts the statements after the mark, up to `end` or the end of the list, in a scope. */
static zot_object *enclose(fr_reader *r, zot_object *mark, const zot_object *end)
{
    zot_object *body = pyg_new_statement_list(r->context);
    while (zot_next(mark) != end)
        pyg_statement_list_append_statements(body, zot_detach(zot_next(mark)));
    zot_object *scope = suif_new_scope(r->context, pyg_new_table(r->context), body);
    pyg_set_position(scope, zot_position(mark));
    zot_insert_after(mark, scope);
    return scope;
}

static void enclose_sections(fr_reader *r, zot_object *body)
{
    zot_object *statement = zot_last(pyg_statement_list_statements(body)), *later = NULL;
    for (zot_object *previous; statement; statement = previous) {
        previous = zot_previous(statement);
        omp_cursor text;
        if (!text_of(r, statement, &text) || strcmp(text.at, "section") != 0)
            continue;
        later = enclose(r, statement, later);
        fr_settle_directive(statement, read_meaning(r, text, (omp_cursor){0}, later), later);
    }
}

static void read_region(fr_reader *r, zot_object *mark, omp_cursor text, const construct *opened,
                        zot_objects *ends)
{
    omp_cursor closing;
    if (ends->count == 0 || !is_end_of(r, STY_LAST(ends), opened, &closing))
        return;
    zot_object *end = STY_POP(ends), *scope = enclose(r, mark, end);
    if (strstr(opened->name, "sections"))
        enclose_sections(r, suif_scope_body(scope));
    zot_object *meaning = read_meaning(r, text, closing, scope);
    if (meaning)
        drop_end(end, suif_scope_body(scope));
    fr_settle_directive(mark, meaning, scope);
}

/* One on a loop or an assignment, whose END is optional. */
static void read_leader(fr_reader *r, zot_object *mark, omp_cursor text, const construct *opened)
{
    zot_object *subject = fr_statement_after(mark);
    bool is_assignment = suif_is_eval(subject) && !fr_lone_directive(subject);
    if (opened->reach == LOOP ? !suif_is_loop(subject) : !is_assignment)
        return;
    omp_cursor closing;
    bool has_end = is_end_of(r, zot_next(subject), opened, &closing);
    zot_object *meaning = read_meaning(r, text, has_end ? closing : (omp_cursor){0}, subject);
    if (meaning && has_end)
        drop_end(zot_next(subject), NULL);
    fr_settle_directive(mark, meaning, subject);
}

void fr_read_openmp(fr_reader *r, zot_object *mark, omp_cursor text, zot_objects *ends)
{
    omp_cursor rest = text;
    bool is_end = fr_take_word(&rest, "end");
    const construct *named = take_construct(&rest);
    if (is_end && named->reach == REGION)
        STY_PUSH(ends, mark);
    else if (!is_end && named->reach == REGION)
        read_region(r, mark, text, named, ends);
    else if (!is_end && named->reach != ALONE)
        read_leader(r, mark, text, named);
    else if (!is_end)
        fr_settle_directive(mark, read_meaning(r, text, (omp_cursor){0}, mark), mark);
}
