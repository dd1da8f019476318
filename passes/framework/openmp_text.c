/* The grammar of OpenMP directives. Their keywords are the names that the dialect gives them. */
#include <ctype.h>
#include <passes/openmp_text.h>
#include <string.h>

#define KIND(name) SUIF_OMP_DIRECTIVE_KIND_##name

typedef struct parser {
    const omp_language *language;
    void *reader;
} parser;

bool omp_is_done(omp_cursor *text)
{
    while (text->at < text->end && isspace((unsigned char)*text->at))
        text->at++;
    return text->at == text->end;
}

bool omp_take(omp_cursor *text, char sign)
{
    bool is_next = !omp_is_done(text) && *text->at == sign;
    text->at += is_next;
    return is_next;
}

static bool is_name_part(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127;
}

omp_cursor omp_take_name(omp_cursor *text)
{
    bool starts = !omp_is_done(text) && !isdigit((unsigned char)*text->at);
    const char *first = text->at;
    while (starts && text->at < text->end && is_name_part(*text->at))
        text->at++;
    return (omp_cursor){first, text->at};
}

static bool take_prefix(omp_cursor *text, const char *prefix)
{
    size_t size = strlen(prefix);
    bool is_next = !omp_is_done(text) && (size_t)(text->end - text->at) >= size &&
                   memcmp(text->at, prefix, size) == 0;
    text->at += is_next ? size : 0;
    return is_next;
}

bool omp_take_keyword(const omp_language *language, omp_cursor *text, const char *keyword)
{
    omp_cursor rest = *text;
    if (!take_prefix(&rest, keyword) ||
        (!language->has_no_blanks && rest.at < rest.end && is_name_part(*rest.at)))
        return false;
    *text = rest;
    return true;
}

/* The value of the object's enum field with the longest name that is next, or -1. */
static int take_value_of(const parser *p, omp_cursor *text, const zot_object *object,
                         unsigned field)
{
    const char *const *names = zot_field_at(object, field)->values;
    const omp_cursor start = *text;
    int found = -1;
    for (int i = 0; names[i]; i++) {
        omp_cursor rest = start;
        if (omp_take_keyword(p->language, &rest, names[i]) && rest.at > text->at) {
            *text = rest;
            found = i;
        }
    }
    return found;
}

/* After an opening parenthesis: takes what it holds, and the one that closes it. */
static bool take_inside(omp_cursor *text, omp_cursor *inside)
{
    inside->at = text->at;
    for (size_t depth = 0; text->at < text->end && (*text->at != ')' || depth > 0); text->at++)
        depth += (size_t)((*text->at == '(') - (*text->at == ')'));
    inside->end = text->at;
    return omp_take(text, ')');
}

static bool read_items(const parser *p, omp_cursor text, zot_object *clause)
{
    do {
        zot_object *variable = p->language->take_variable(p->reader, &text);
        if (!variable)
            return false;
        zot_object *item = suif_omp_new_item(zot_context_of(clause), variable);
        suif_omp_clause_append_items(clause, item);
        if (p->language->finish_item && !p->language->finish_item(p->reader, &text, item))
            return false;
    } while (omp_take(&text, ','));
    return omp_is_done(&text);
}

static bool read_operator(const parser *p, omp_cursor *text, zot_object *clause)
{
    const char *const *names = zot_field_at(clause, SUIF_OMP_CLAUSE_OPERATOR_FIELD)->values;
    for (suif_omp_clause_operator_kind kind = 0; names[kind]; kind++) {
        const char *sign = p->language->operator_sign(kind);
        omp_cursor rest = *text;
        if (sign && take_prefix(&rest, sign) && omp_take(&rest, ':')) {
            *text = rest;
            return suif_omp_clause_set_operator(clause, kind);
        }
    }
    return false;
}

static bool read_value(const parser *p, omp_cursor text, zot_object *clause)
{
    zot_object *value = p->language->read_value(p->reader, text);
    return value && suif_omp_clause_set_value(clause, value);
}

static bool read_arguments(const parser *p, omp_cursor text, zot_object *clause)
{
    switch (suif_omp_clause_kind(clause)) {
    case SUIF_OMP_CLAUSE_KIND_IF:
    case SUIF_OMP_CLAUSE_KIND_NUM_THREADS:
    case SUIF_OMP_CLAUSE_KIND_COLLAPSE: return read_value(p, text, clause);
    case SUIF_OMP_CLAUSE_KIND_DEFAULT:
    case SUIF_OMP_CLAUSE_KIND_SCHEDULE: {
        int choice = take_value_of(p, &text, clause, SUIF_OMP_CLAUSE_CHOICE_FIELD);
        return choice >= 0 &&
               suif_omp_clause_set_choice(clause, (suif_omp_clause_choice_kind)choice) &&
               (omp_take(&text, ',') ? read_value(p, text, clause) : omp_is_done(&text));
    }
    case SUIF_OMP_CLAUSE_KIND_REDUCTION:
        return read_operator(p, &text, clause) && read_items(p, text, clause);
    default: return read_items(p, text, clause);
    }
}

static bool read_clause(const parser *p, omp_cursor *text, zot_object *directive)
{
    zot_object *clause = zot_new(zot_context_of(directive), &suif_omp_clause_class);
    suif_omp_directive_append_clauses(directive, clause);
    int kind = take_value_of(p, text, clause, SUIF_OMP_CLAUSE_KIND_FIELD);
    omp_cursor inside;
    return kind >= 0 && suif_omp_clause_set_kind(clause, (suif_omp_clause_kind_kind)kind) &&
           (!omp_take(text, '(') ||
            (take_inside(text, &inside) && read_arguments(p, inside, clause)));
}

bool omp_read_clauses(const omp_language *language, void *reader, omp_cursor text,
                      zot_object *directive)
{
    const parser p = {language, reader};
    while (!omp_is_done(&text)) {
        if (suif_omp_directive_clauses(directive))
            omp_take(&text, ',');
        if (!read_clause(&p, &text, directive))
            return false;
    }
    return true;
}

static bool read_kind(const parser *p, omp_cursor *text, zot_object *directive)
{
    if (omp_take_keyword(p->language, text, p->language->loop_word))
        return suif_omp_directive_set_kind(directive, KIND(FOR));
    int kind = take_value_of(p, text, directive, SUIF_OMP_DIRECTIVE_KIND_FIELD);
    if (kind < 0 || kind == KIND(FOR) || kind == KIND(PARALLEL_FOR) ||
        kind == KIND(PARALLEL_SECTIONS))
        return false;
    if (kind == KIND(PARALLEL) && omp_take_keyword(p->language, text, p->language->loop_word))
        kind = KIND(PARALLEL_FOR);
    else if (kind == KIND(PARALLEL) && omp_take_keyword(p->language, text, "sections"))
        kind = KIND(PARALLEL_SECTIONS);
    return suif_omp_directive_set_kind(directive, (suif_omp_directive_kind_kind)kind);
}

/* What the directive itself has in parentheses, after the first. */
static bool read_subjects(const parser *p, omp_cursor *text, zot_object *directive)
{
    if (suif_omp_directive_kind(directive) == KIND(CRITICAL)) {
        omp_cursor word = omp_take_name(text);
        const char *name = sty_intern_bytes(zot_lexicon(zot_context_of(directive)), word.at,
                                            (size_t)(word.end - word.at));
        return *name && suif_omp_directive_set_name(directive, name) && omp_take(text, ')');
    }
    do {
        zot_object *variable = p->language->take_variable(p->reader, text);
        if (!variable || !suif_omp_directive_append_variables(directive, variable))
            return false;
    } while (omp_take(text, ','));
    return omp_take(text, ')');
}

bool omp_read_directive(const omp_language *language, void *reader, omp_cursor text,
                        zot_object *directive)
{
    const parser p = {language, reader};
    return read_kind(&p, &text, directive) &&
           (!omp_take(&text, '(') || read_subjects(&p, &text, directive)) &&
           omp_read_clauses(language, reader, text, directive);
}
