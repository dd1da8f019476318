/* Making terms, and the language's entry point. */
#include "pattern.h"

#include <ctype.h>
#include <passes/builtin.h>
#include <passes/pattern.h>
#include <strings.h>

fq_term fq_error(fq_reader *q, const fs_node *node, const char *message)
{
    sty_therapist *doc = zot_therapist(zot_context_of(q->file_set));
    if (!q->has_failed) {
        sty_error(doc, STY_NOWHERE, "%s", message);
        suif_show_place(doc, "pattern", q->text, node ? node->at.line : 1,
                        node ? node->at.column : 0);
    }
    q->has_failed = true;
    return term_with_room(q->pool, SUIF_TERM_ANY, 0);
}

fq_term fq_string(fq_reader *q, const char *text)
{
    return term_value(q->pool, (zot_brick){.string = zot_intern_for(q->file_set, text)});
}

fq_term fq_list_field(fq_reader *q, const char *name, const fs_node *first,
                      fq_term (*read)(fq_reader *q, const fs_node *node))
{
    size_t count = 0;
    for (const fs_node *node = first; node; node = node->next)
        count++;
    suif_term *term = term_with_room(q->pool, SUIF_TERM_FIELD, count);
    term->field = name;
    for (size_t i = 0; first; first = first->next)
        term->parts[i++] = read(q, first);
    return term;
}

fq_term fq_hole(fq_reader *q, const fs_node *node)
{
    if (node->kind == FS_HOLE && node->text && node->number == 1 && !*node->text)
        return term_with_room(q->pool, SUIF_TERM_REST, 0);
    bool is_blank = node->text && strcmp(node->text, "_") == 0 && node->number == 0;
    if (!is_blank && (node->text || node->number < 1 || node->number > SUIF_LAST_HOLE))
        return fq_error(q, node, "a hole is `$1` to `$32`, `$_` or `$...`");
    suif_term *term = term_with_room(q->pool, SUIF_TERM_HOLE, 0);
    term->hole = node->number;
    return term;
}

static bool starts_with_keyword(const char *text)
{
    static const char *const keywords[] = {
        "allocate", "backspace", "call",    "close", "continue", "cycle", "deallocate",
        "do",       "endfile",   "exit",    "flush", "forall",   "go",    "goto",
        "if",       "inquire",   "nullify", "open",  "pause",    "print", "read",
        "return",   "rewind",    "select",  "stop",  "where",    "write"};
    text += strspn(text, " \t\n");
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || text[size] == '_')
        size++;
    for (size_t i = 0; i < STY_COUNT(keywords); i++)
        if (strlen(keywords[i]) == size && strncasecmp(text, keywords[i], size) == 0)
            return true;
    return false;
}

/* Whether it has `=` or `=>` outside parentheses and strings. */
static bool assigns(const char *text)
{
    int depth = 0;
    char quote = 0;
    for (const char *c = text; *c; c++) {
        if (quote || *c == '\'' || *c == '"')
            quote = (char)(!quote ? *c : quote == *c ? 0 : quote);
        else if (*c == '(' || *c == ')')
            depth += *c == '(' ? 1 : -1;
        else if (*c == '=' && depth == 0 && c[1] != '=' && c > text && !strchr("=/<>", c[-1]))
            return true;
    }
    return false;
}

static const suif_term *parse(zot_object *file_set, const char *text, sty_pool *pool)
{
    fq_reader q = {file_set, pool, text, false};
    bool is_statement = starts_with_keyword(text) || assigns(text);
    fs_node *tree = NULL;
    if (!fs_read_text(zot_context_of(file_set), text,
                      STY_IN_FILE(zot_intern_for(file_set, "<pattern>")),
                      is_statement ? FS_STATEMENTS : FS_EXPRESSION, pool, &tree))
        return NULL;
    const fs_node *next = tree;
    fq_term term = !tree          ? fq_error(&q, NULL, "the pattern is empty")
                   : is_statement ? fq_statement(&q, &next)
                                  : fq_expression(&q, tree);
    if (is_statement && next)
        fq_error(&q, next, "a pattern is one expression, statement or construct");
    if (term->kind == SUIF_TERM_REST)
        fq_error(&q, tree, "`$...` can stand only in a list");
    return q.has_failed ? NULL : term;
}

bool suif_register_fortran_patterns(suif_session *session)
{
    static const suif_language language = {.name = "fortran", .parse_pattern = parse};
    return suif_add_language(session, &language);
}
