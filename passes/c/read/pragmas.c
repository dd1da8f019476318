/* The names in pragmas. A pragma stays text, and each word of it that means a symbol or a type
 * gets a reference beside it. In `reduction(max: top) schedule(static, chunk)` those are `top` and
 * `chunk`, whatever else the program has called `max`. */
#include "expressions.h"
#include "includes.h"

#include <zot/walk.h>

typedef enum naming {
    NAMES_NOTHING,
    NAMES_IN_CLAUSES,
    NAMES_PARAMETERS, /* in clauses, and of the function after it */
    NAMES_IN_SCOPE,
    NAMES_LINKED, /* anywhere in the file */
} naming;

typedef struct search {
    cr_reader *reader;
    zot_object *pragma;
    naming kind;
} search;

static bool is_one_of(cr_text word, const char *words)
{
    return word.bytes && cr_is_among(word.bytes, word.size, words);
}

/* Moves `at` past the words that tell. */
static naming naming_of(const char **at, const char *end)
{
    cr_text first = cr_next_word(at, end);
    if (is_one_of(first, "omp acc")) {
        const char *ahead = *at;
        bool declares = is_one_of(cr_next_word(&ahead, end), "declare");
        return declares && is_one_of(cr_next_word(&ahead, end), "simd") ? NAMES_PARAMETERS
                                                                        : NAMES_IN_CLAUSES;
    }
    if (is_one_of(first, "weak redefine_extname"))
        return NAMES_LINKED;
    if (is_one_of(first, "GCC"))
        first = cr_next_word(at, end);
    return is_one_of(first, "unroll unused") ? NAMES_IN_SCOPE : NAMES_NOTHING;
}

zot_object *cr_new_pragma(cr_reader *r, const char *text)
{
    const char *at = text;
    naming kind = naming_of(&at, text + sty_length(text));
    r->has_early_pragmas |= kind == NAMES_PARAMETERS || kind == NAMES_LINKED;
    return cr_made(r, kind == NAMES_NOTHING ? pyg_new_pragma(r->context, text)
                                            : suif_c_new_pragma(r->context, text));
}

static zot_object *parameter_named(const zot_object *pragma, const char *name)
{
    const zot_object *carrier = zot_owner(pragma);
    size_t count = pyg_is_procedure(carrier) ? pyg_procedure_parameters_count(carrier) : 0;
    for (size_t i = 0; i < count; i++)
        if (pyg_sto_name(pyg_procedure_parameters_at(carrier, i)) == name)
            return pyg_procedure_parameters_at(carrier, i);
    return NULL;
}

static zot_object *subject_of(const search *it, const char *spelling, bool is_tag)
{
    if (it->kind == NAMES_PARAMETERS)
        return parameter_named(it->pragma, spelling);
    const cr_name *name = cr_name_of(it->reader, spelling);
    if (it->kind == NAMES_LINKED)
        return name->linked;
    const cr_binding *binding = is_tag ? name->tag : name->ordinary;
    return binding ? binding->subject : NULL;
}

static void refer(const search *it, cr_text word, bool is_tag)
{
    cr_reader *r = it->reader;
    const char *spelling = sty_intern_bytes(r->lexicon, word.bytes, word.size);
    zot_object *subject = subject_of(it, spelling, is_tag);
    if (!subject)
        return;
    size_t offset = (size_t)(word.bytes - pyg_pragma_text(it->pragma));
    zot_object *name = suif_c_new_pragma_name(r->context, subject, spelling, offset);
    if (is_tag || it->kind == NAMES_PARAMETERS || it->kind == NAMES_LINKED)
        suif_c_pragma_name_set_needs_declaration(name, false);
    suif_c_pragma_append_names(it->pragma, name);
}

bool cr_is_member(const char *word)
{
    while (word[-1] == ' ')
        word--;
    return word[-1] == '.' || (word[-1] == '>' && word[-2] == '-');
}

static void refer_in_expression(const search *it, const char *at, const char *end)
{
    bool is_tag = false;
    for (cr_text word; (word = cr_next_word(&at, end)).bytes;) {
        if (!cr_is_member(word.bytes))
            refer(it, word, is_tag);
        is_tag = is_one_of(word, "struct union enum");
    }
}

const char *cr_find_outside(const char *at, const char *end, const char *stops)
{
    for (int depth = 0, choices = 0; at < end; at++) {
        if (depth == 0 && (*at == '?' || (*at == ':' && choices > 0)))
            choices += *at == '?' ? 1 : -1;
        else if (depth == 0 && strchr(stops, *at))
            break;
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    }
    return at;
}

/* Modifiers are keywords, but for what they have in parentheses. */
static void refer_in_modifiers(const search *it, const char *at, const char *end)
{
    while ((at = cr_find_outside(at, end, "(")) < end) {
        const char *close = cr_find_outside(at + 1, end, ")");
        refer_in_expression(it, at + 1, close);
        at = close;
        at += at < end;
    }
}

static void refer_in_clause(const search *it, cr_text clause, const char *at, const char *end)
{
    if (is_one_of(clause,
                  "at atomic_default_mem_order bind critical default defaultmap device_type "
                  "match order proc_bind severity update"))
        return;
    const char *operands = cr_find_outside(at, end, ":");
    if (is_one_of(clause, "dist_schedule schedule"))
        operands = cr_find_outside(operands < end ? operands : at, end, ",");
    else if (is_one_of(clause, "aligned allocate linear") ||
             (operands == end && !is_one_of(clause, "depend")))
        operands = at;
    refer_in_modifiers(it, at, operands);
    refer_in_expression(it, operands, end);
}

static void refer_in_clauses(const search *it, const char *at, const char *end)
{
    for (cr_text clause; (clause = cr_next_word(&at, end)).bytes;) {
        at += strspn(at, " \t");
        if (*at != '(')
            continue;
        const char *close = cr_find_outside(at + 1, end, ")");
        refer_in_clause(it, clause, at + 1, close);
        at = close;
    }
}

static void resolve(cr_reader *r, zot_object *pragma, bool is_file_read)
{
    const char *at = pyg_pragma_text(pragma), *end = at + sty_length(at);
    search it = {r, pragma, naming_of(&at, end)};
    if (is_file_read != (it.kind == NAMES_PARAMETERS || it.kind == NAMES_LINKED))
        return;
    if (it.kind == NAMES_IN_CLAUSES || it.kind == NAMES_PARAMETERS)
        refer_in_clauses(&it, at, end);
    else
        refer_in_expression(&it, at, end);
}

void cr_resolve_pragma(cr_reader *r, zot_object *pragma)
{
    if (suif_c_is_pragma(pragma))
        resolve(r, pragma, false);
}

void cr_resolve_early_pragmas(cr_reader *r, zot_object *root)
{
    if (r->has_early_pragmas)
        ZOT_EACH (pragma, root, &suif_c_pragma_class)
            if (!suif_c_pragma_names(pragma))
                resolve(r, pragma, true);
}
