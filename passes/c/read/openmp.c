/* OpenMP pragmas as directives of the dialect. The text is tried where it stands, since its names
 * mean what they do there. The directive waits as an annotation of the pragma until its statement
 * is read, and takes the pragma's place if it is sound there. In every other case the pragma stays.
 */
#include "../openmp_operators.h"
#include "expressions.h"
#include "includes.h"

#include <ctype.h>

/* The text that is left to read. */
typedef struct cursor {
    const char *at, *end;
} cursor;

static bool is_done(cursor *text)
{
    while (text->at < text->end && isspace((unsigned char)*text->at))
        text->at++;
    return text->at == text->end;
}

static bool take(cursor *text, char sign)
{
    bool is_next = !is_done(text) && *text->at == sign;
    text->at += is_next;
    return is_next;
}

/* It has no bytes unless a name comes next. */
static cr_text take_name(cursor *text)
{
    const char *after = is_done(text) ? text->end : text->at;
    cr_text word = cr_next_word(&after, text->end);
    if (word.bytes != text->at)
        return (cr_text){0};
    text->at = after;
    return word;
}

static bool take_keyword(cursor *text, const char *keyword)
{
    cursor ahead = *text;
    cr_text word = take_name(&ahead);
    bool is_next = word.bytes && cr_is_among(word.bytes, word.size, keyword);
    if (is_next)
        *text = ahead;
    return is_next;
}

/* The value of the object's enum field that the next word names, or -1. */
static int take_value_of(cursor *text, const zot_object *object, unsigned field)
{
    const char *const *names = zot_field_at(object, field)->values;
    for (int i = 0; names[i]; i++)
        if (take_keyword(text, names[i]))
            return i;
    return -1;
}

/* Takes what comes before `stop`, and that too. False if it is missing. */
static bool take_until(cursor *text, const char *stop, cursor *part)
{
    *part = (cursor){text->at, cr_find_outside(text->at, text->end, stop)};
    text->at = part->end;
    return take(text, *stop);
}

static cr_name *name_of(cr_reader *r, cr_text word)
{
    return cr_name_of(r, sty_intern_bytes(r->lexicon, word.bytes, word.size));
}

static zot_object *take_variable(cr_reader *r, cursor *text)
{
    cr_text word = take_name(text);
    const cr_binding *binding = word.bytes ? name_of(r, word)->ordinary : NULL;
    return binding && pyg_is_variable(binding->subject) ? binding->subject : NULL;
}

/* Whether reading the text as an expression would declare nothing. */
static bool declares_nothing(cr_reader *r, cursor text)
{
    for (const char *at = text.at; at < text.end; at++)
        if (strchr("{#\"'\\", *at) || (at[0] == '<' && at[1] == '%'))
            return false;
    bool is_tag = false;
    for (cr_text word; (word = cr_next_word(&text.at, text.end)).bytes;) {
        const cr_name *name = name_of(r, word);
        if (!name->token && !cr_is_member(word.bytes) && !(is_tag ? name->tag : name->ordinary))
            return false;
        is_tag = cr_is_among(word.bytes, word.size, "struct union enum");
    }
    return true;
}

static zot_object *read_value(cr_reader *r, cursor text)
{
    if (!declares_nothing(r, text))
        return NULL;
    zot_object *value = cr_try_expression(r, (cr_text){text.at, (size_t)(text.end - text.at)});
    return value ? cr_value(r, value, STY_NOWHERE) : NULL;
}

/* `first:count]`, either of which may be left out. */
static bool read_section(cr_reader *r, cursor *text, zot_object *item)
{
    cursor inside, first;
    if (!take_until(text, "]", &inside) || !take_until(&inside, ":", &first))
        return false;
    if (!is_done(&first))
        suif_omp_item_set_first(item, read_value(r, first));
    if (!is_done(&inside))
        suif_omp_item_set_count(item, read_value(r, inside));
    return is_done(&first) == !suif_omp_item_first(item) &&
           is_done(&inside) == !suif_omp_item_count(item) && !(is_done(&first) && is_done(&inside));
}

static bool read_items(cr_reader *r, cursor text, zot_object *clause)
{
    do {
        zot_object *variable = take_variable(r, &text);
        if (!variable)
            return false;
        zot_object *item = cr_made(r, suif_omp_new_item(r->context, variable));
        suif_omp_clause_append_items(clause, item);
        if (take(&text, '[') && !read_section(r, &text, item))
            return false;
    } while (take(&text, ','));
    return is_done(&text);
}

static bool read_operator(cursor *text, zot_object *clause)
{
    const char *const *names = zot_field_at(clause, SUIF_OMP_CLAUSE_OPERATOR_FIELD)->values;
    for (suif_omp_clause_operator_kind kind = 0; names[kind] && !is_done(text); kind++) {
        const char *sign = c_reduction_operator(kind);
        if (!sign || strncmp(text->at, sign, strlen(sign)) != 0)
            continue;
        cursor rest = {text->at + strlen(sign), text->end};
        if (take(&rest, ':')) {
            *text = rest;
            return suif_omp_clause_set_operator(clause, kind);
        }
    }
    return false;
}

static bool read_clause_value(cr_reader *r, cursor text, zot_object *clause)
{
    zot_object *value = read_value(r, text);
    return value && suif_omp_clause_set_value(clause, value);
}

static bool read_arguments(cr_reader *r, cursor text, zot_object *clause)
{
    switch (suif_omp_clause_kind(clause)) {
    case SUIF_OMP_CLAUSE_KIND_IF:
    case SUIF_OMP_CLAUSE_KIND_NUM_THREADS:
    case SUIF_OMP_CLAUSE_KIND_COLLAPSE: return read_clause_value(r, text, clause);
    case SUIF_OMP_CLAUSE_KIND_DEFAULT:
    case SUIF_OMP_CLAUSE_KIND_SCHEDULE: {
        int choice = take_value_of(&text, clause, SUIF_OMP_CLAUSE_CHOICE_FIELD);
        return choice >= 0 &&
               suif_omp_clause_set_choice(clause, (suif_omp_clause_choice_kind)choice) &&
               (take(&text, ',') ? read_clause_value(r, text, clause) : is_done(&text));
    }
    case SUIF_OMP_CLAUSE_KIND_REDUCTION:
        return read_operator(&text, clause) && read_items(r, text, clause);
    default: return read_items(r, text, clause);
    }
}

static bool read_clause(cr_reader *r, cursor *text, zot_object *directive)
{
    zot_object *clause = cr_made(r, zot_new(r->context, &suif_omp_clause_class));
    suif_omp_directive_append_clauses(directive, clause);
    int kind = take_value_of(text, clause, SUIF_OMP_CLAUSE_KIND_FIELD);
    cursor inside;
    return kind >= 0 && suif_omp_clause_set_kind(clause, (suif_omp_clause_kind_kind)kind) &&
           (!take(text, '(') ||
            (take_until(text, ")", &inside) && read_arguments(r, inside, clause)));
}

static bool read_kind(cursor *text, zot_object *directive)
{
    int kind = take_value_of(text, directive, SUIF_OMP_DIRECTIVE_KIND_FIELD);
    if (kind < 0 || kind == SUIF_OMP_DIRECTIVE_KIND_PARALLEL_FOR ||
        kind == SUIF_OMP_DIRECTIVE_KIND_PARALLEL_SECTIONS)
        return false;
    if (kind == SUIF_OMP_DIRECTIVE_KIND_PARALLEL && take_keyword(text, "for"))
        kind = SUIF_OMP_DIRECTIVE_KIND_PARALLEL_FOR;
    else if (kind == SUIF_OMP_DIRECTIVE_KIND_PARALLEL && take_keyword(text, "sections"))
        kind = SUIF_OMP_DIRECTIVE_KIND_PARALLEL_SECTIONS;
    return suif_omp_directive_set_kind(directive, (suif_omp_directive_kind_kind)kind);
}

/* What the directive itself has in parentheses, after the first. */
static bool read_subjects(cr_reader *r, cursor *text, zot_object *directive)
{
    if (suif_omp_directive_kind(directive) == SUIF_OMP_DIRECTIVE_KIND_CRITICAL) {
        cr_text word = take_name(text);
        return word.bytes && suif_omp_directive_set_name(directive, name_of(r, word)->text) &&
               take(text, ')');
    }
    do {
        zot_object *variable = take_variable(r, text);
        if (!variable || !suif_omp_directive_append_variables(directive, variable))
            return false;
    } while (take(text, ','));
    return take(text, ')');
}

static zot_object *read_directive(cr_reader *r, cursor text)
{
    zot_object *directive = cr_made(r, zot_new(r->context, &suif_omp_directive_class));
    suif_omp_directive_set_is_in_source(directive, !r->snippet);
    if (!read_kind(&text, directive) || (take(&text, '(') && !read_subjects(r, &text, directive)))
        return NULL;
    while (!is_done(&text)) {
        if (suif_omp_directive_clauses(directive))
            take(&text, ',');
        if (!read_clause(r, &text, directive))
            return NULL;
    }
    return directive;
}

void cr_try_directive(cr_reader *r, zot_object *pragma)
{
    const char *whole = pyg_pragma_text(pragma);
    cursor text = {whole, whole + sty_length(whole)};
    if (r->errors > 0 || !take_keyword(&text, "omp"))
        return;
    zot_objects made = {0};
    cr_begin_trial(r, &made);
    zot_object *directive = read_directive(r, text);
    if (directive && r->errors == 0)
        pyg_azot_append_annotes(pragma, directive);
    cr_end_trial(r);
}

void cr_attach_pragmas(cr_reader *r, cr_list pragmas, zot_object *item)
{
    /* In `parallel` over `taskwait`, the first is not about the item. */
    bool all_lead = true;
    for (const cr_link *link = pragmas.first; link; link = link->next)
        if (link != pragmas.first && suif_is_openmp(link->object) && !cr_pragma_leads(link->object))
            all_lead = suif_is_eval(item) && suif_is_mark(suif_eval_instructions(item));
    for (const cr_link *link = pragmas.first; link; link = link->next) {
        zot_object *directive = pyg_find_annote(link->object, &suif_omp_directive_class);
        bool is_sound = directive && all_lead && !suif_omp_fault(directive, item);
        pyg_azot_append_annotes(item, is_sound ? zot_detach(directive) : link->object);
        cr_drop(r, is_sound ? link->object : directive);
    }
}
