/* The words of a directive's text, and what they name. A directive never declares a name: one that
 * the unit does not know may be declared in a line of conditional compilation. */
#include "directives.h"

#include <ctype.h>
#include <string.h>

omp_cursor fr_squeeze(fr_reader *r, const char *text)
{
    char *first = sty_pool_alloc(r->pool, strlen(text) + 1), *end = first;
    for (; *text; text++)
        if (!isspace((unsigned char)*text))
            *end++ = (char)tolower((unsigned char)*text);
    *end = '\0';
    return (omp_cursor){first, end};
}

bool fr_take_word(omp_cursor *text, const char *word)
{
    static const omp_language squeezed = {.has_no_blanks = true};
    return omp_take_keyword(&squeezed, text, word);
}

static const char *name_of(fr_reader *r, omp_cursor word)
{
    size_t size = (size_t)(word.end - word.at);
    char *name = sty_pool_alloc(r->pool, size + 1);
    for (size_t i = 0; i < size; i++)
        name[i] = (char)tolower((unsigned char)word.at[i]);
    return sty_intern_bytes(zot_lexicon(r->context), name, size);
}

/* A scalar that has only been given a type is a variable, unless it is called here. */
static zot_object *entity_named(fr_reader *r, omp_cursor word, bool is_applied)
{
    fs_node name = {.kind = FS_NAME, .text = name_of(r, word)};
    fr_meaning meaning = fr_look_up(r, name.text, STY_NOWHERE);
    if (meaning.kind == FR_UNDECIDED && !is_applied)
        return fr_settle_variable(r, &name);
    return meaning.kind == FR_FAULTY ? NULL : meaning.entity;
}

zot_object *fr_take_variable(void *reader, omp_cursor *text)
{
    fr_reader *r = reader;
    const char *first = text->at;
    bool is_block = omp_take(text, '/');
    omp_cursor word = omp_take_name(text);
    if (word.at == word.end || (is_block && !omp_take(text, '/')))
        return NULL;
    zot_object *entity =
        is_block ? pyg_lookup_in(pyg_file_set_externals(r->file_set),
                                 name_of(r, (omp_cursor){first, text->at}), &suif_f_common_class)
                 : entity_named(r, word, false);
    return pyg_is_variable(entity) ? entity : NULL;
}

typedef struct scan {
    omp_cursor rest, word;
    size_t depth;       /* of parentheses */
    char before, after; /* the signs around the word */
} scan;

/* Moves past a string, a number or an operator between dots, or else past one sign. */
static void skip_token(scan *s)
{
    const char *at = s->rest.at, *end = s->rest.end;
    char sign = s->before = *at++;
    if (sign == '\'' || sign == '"') {
        while (at < end && *at++ != sign)
            continue;
    } else if (isdigit((unsigned char)sign) || sign == '.') {
        const char *letters = at;
        while (at < end && isalnum((unsigned char)*at))
            at++;
        at += sign == '.' && at < end && *at == '.' && isalpha((unsigned char)*letters);
    }
    s->depth += (size_t)((sign == '(') - (sign == ')' && s->depth > 0));
    s->rest.at = at;
}

/* Finds the next word that could be the name of an entity. */
static bool next_name(scan *s)
{
    while (!omp_is_done(&s->rest) && *s->rest.at != '!') {
        if (!isalpha((unsigned char)*s->rest.at)) {
            skip_token(s);
            continue;
        }
        bool is_component = s->before == '%';
        s->word = omp_take_name(&s->rest);
        s->after = *(omp_is_done(&s->rest) ? "" : s->rest.at);
        s->before = '\0';
        if (!is_component)
            return true;
    }
    return false;
}

bool fr_knows_names(fr_reader *r, omp_cursor text)
{
    for (scan s = {.rest = text}; next_name(&s);) {
        const char *name = name_of(r, s.word);
        if (fr_look_up(r, name, STY_NOWHERE).kind == FR_UNKNOWN &&
            !(s.after == '(' && fr_is_intrinsic(name)))
            return false;
    }
    return true;
}

static bool is_mapping_keyword(const char *name)
{
    static const char *const keywords[] = {"block", "cyclic", "onto", "with"};
    for (size_t i = 0; i < STY_COUNT(keywords); i++)
        if (strcmp(name, keywords[i]) == 0)
            return true;
    return false;
}

void fr_bind_names(fr_reader *r, zot_object *directive)
{
    ZOT_EACH_IN_LIST (old, suif_f_directive_names(directive))
        zot_discard(old);
    const char *text = pyg_pragma_text(directive);
    scan s = {.rest = {text, text + sty_length(text)}};
    bool is_code = omp_take(&s.rest, '$');
    bool is_mapping = !is_code && fr_take_word(&s.rest, "hpf");
    if (is_mapping)
        next_name(&s);
    while (next_name(&s)) {
        if (is_mapping ? is_mapping_keyword(name_of(r, s.word)) : !is_code && s.depth == 0)
            continue;
        zot_object *entity = entity_named(r, s.word, s.after == '(');
        if (entity)
            suif_f_directive_append_names(
                directive,
                suif_f_new_directive_name(r->context, entity, (uint32_t)(s.word.at - text),
                                          (uint32_t)(s.word.end - s.word.at)));
    }
}
