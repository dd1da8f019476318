/* Keywords are not reserved, and in fixed form nothing ends them: `DO10I=1,4` is a loop and
 * `DO10I=1.4` an assignment. So a statement is an assignment if it has that shape, and otherwise
 * starts with a keyword. Here such words become tokens, with whatever else could run into a name,
 * and the scanner is given the parts between them. */
#include "grammar.h"
#include "keywords.h"

typedef struct cursor {
    fs_parser *p;
    const char *text; /* it ends in NUL */
    size_t at;
} cursor;

static size_t skip_word(const char *text, size_t at)
{
    while (fs_is_in_word(text[at]))
        at++;
    return at;
}

/* Past the bracket that matches the one at `at`, or at the end. */
static size_t skip_brackets(const char *text, size_t at)
{
    for (size_t depth = 0; text[at]; at++)
        if (text[at] == '(' || text[at] == '[')
            depth++;
        else if ((text[at] == ')' || text[at] == ']') && --depth == 0)
            return at + 1;
    return at;
}

/* Whether `part` comes from `at` on, outside brackets. */
static bool has_outside(const char *text, size_t at, const char *part)
{
    while (text[at] && !(text[at] == *part && fs_match_words(text + at, part)))
        at = text[at] == '(' || text[at] == '[' ? skip_brackets(text, at) : at + 1;
    return text[at] != '\0';
}

/* `PARAMETER N = 1` has the shape of an assignment, so the blank that was written decides. */
static bool is_bare_parameter(const cursor *c, size_t equals)
{
    size_t size = c->at == 0 ? fs_match_words(c->text, "parameter") : 0;
    if (!size || !fs_is_letter(c->text[size]))
        return false;
    return c->p->places.items[size].at.column != c->p->places.items[size - 1].at.column + 1 ||
           has_outside(c->text, equals, ",");
}

static bool is_assignment(const cursor *c)
{
    const char *text = c->text;
    size_t at = skip_word(text, c->at);
    if (at == c->at)
        return false;
    if (text[at] == '=' && c->p->form.is_fixed && is_bare_parameter(c, at))
        return false;
    if (text[at] == '=' && fs_match_words(text + c->at, "do") && c->p->form.is_fixed)
        return !has_outside(text, at, ",");
    while (text[at] == '(' || text[at] == '[' || text[at] == '%')
        at = text[at] == '%' ? skip_word(text, at + 1) : skip_brackets(text, at);
    return text[at] == '=';
}

static sty_position here(const cursor *c)
{
    return c->p->places.items[c->at].at;
}

static void move_to(cursor *c, size_t at)
{
    c->at = at + (c->text[at] == ' ');
}

static void take(cursor *c, int token, size_t size, fs_node *node)
{
    fs_add_token(c->p, token, c->at, c->at + size, node);
    move_to(c, c->at + size);
}

static bool take_words(cursor *c, int token, const char *words)
{
    size_t size = fs_match_words(c->text + c->at, words);
    if (size)
        take(c, token, size, NULL);
    return size != 0;
}

static void scan_to(cursor *c, size_t end)
{
    fs_scan(c->p, c->at, end);
    move_to(c, end);
}

static void scan_digits(cursor *c)
{
    scan_to(c, c->at + strspn(c->text + c->at, "0123456789"));
}

static bool scan_parentheses(cursor *c)
{
    if (c->text[c->at] != '(')
        return false;
    scan_to(c, skip_brackets(c->text, c->at));
    return true;
}

/* Whether the rest is `words`, which end in `(`, and a list. */
static bool is_last_list(const cursor *c, const char *words)
{
    size_t size = fs_match_words(c->text + c->at, words);
    return size && !c->text[skip_brackets(c->text, c->at + size - 1)];
}

/* The second word of a keyword may instead start a name: that of a construct, as in `ELSE IF1`, or
 * that of a module, outside an interface. */
static const fs_keyword *peek_keyword(const cursor *c, size_t *size)
{
    const fs_keyword *keyword = fs_find_keyword(c->text + c->at, c->p->form.is_fixed, size);
    int token = keyword ? keyword->token : 0;
    char next = c->text[c->at + *size];
    if ((token == TOKEN_ELSE_IF && next != '(') || (token == TOKEN_ELSEWHERE && fs_is_digit(next)))
        return fs_find_keyword("else", false, size);
    if (token == TOKEN_MODULE_PROCEDURE && c->p->open_interfaces == 0)
        return fs_find_keyword("module", false, size);
    return keyword;
}

/* Gives its token. */
static int take_keyword(cursor *c, const fs_keyword *keyword, size_t size)
{
    fs_parser *p = c->p;
    fs_node *node = fs_new(p, keyword->kind, here(c));
    int token = keyword->token;
    node->number = keyword->number;
    if (token == TOKEN_TYPE && c->text[c->at + size] == '(')
        token = TOKEN_TYPE_WORD;
    if (token == TOKEN_TYPE_WORD)
        fs_name_type(p, node, keyword->text);
    ++*(fs_is_letter(p->places.items[c->at].written) ? &p->lower_keywords : &p->upper_keywords);
    take(c, token, size, node);
    return token;
}

/* What follows a type's word. In IMPLICIT, the last list is that of the letters. */
static void take_selector(cursor *c, bool is_implicit)
{
    if (take_words(c, '*', "*")) {
        if (!scan_parentheses(c))
            scan_digits(c);
    } else if (c->text[c->at] == '(' &&
               (!is_implicit || c->text[skip_brackets(c->text, c->at)] == '(')) {
        scan_parentheses(c);
    }
}

/* After a type: `REAL FUNCTIONF(N)` declares an array, unless a heading may come here. */
static bool continues_heading(const cursor *c)
{
    size_t size = 0;
    const fs_keyword *keyword = peek_keyword(c, &size);
    if (!keyword || (keyword->token != TOKEN_FUNCTION && keyword->token != TOKEN_PREFIX &&
                     strcmp(keyword->text, "impure") != 0))
        return false;
    size_t after = c->at + size;
    if (!c->p->form.is_fixed)
        return c->text[after] == ' ';
    size_t list = skip_word(c->text, after);
    return !c->p->is_in_unit && fs_is_letter(c->text[after]) && c->text[list] == '(' &&
           !fs_is_digit(c->text[list + 1]) && !has_outside(c->text, list, ",") &&
           strstr(c->text + c->at, "function");
}

static bool follow_type(cursor *c, bool is_in_heading)
{
    take_selector(c, false);
    if (is_in_heading || continues_heading(c))
        return true;
    if (c->text[c->at] == ',' && !has_outside(c->text, c->at, "::") && c->p->tokens.count > 1 &&
        c->p->tokens.items[1].kind == '*')
        c->at++;
    return false;
}

static void follow_implicit(cursor *c)
{
    do {
        size_t size = 0;
        const fs_keyword *keyword = peek_keyword(c, &size);
        if (keyword && !keyword->token)
            fs_refuse_keyword(c->p, here(c), keyword);
        if (!keyword || take_keyword(c, keyword, size) != TOKEN_TYPE_WORD)
            return;
        take_selector(c, true);
        size_t end = skip_brackets(c->text, c->at);
        if (!take_words(c, TOKEN_LIST, "("))
            return;
        scan_to(c, end);
    } while (take_words(c, ',', ","));
}

static bool follow_if(cursor *c)
{
    if (!scan_parentheses(c))
        return false;
    if (strcmp(c->text + c->at, "then") == 0)
        return !take_words(c, TOKEN_THEN, "then");
    return c->text[c->at] && !fs_is_digit(c->text[c->at]);
}

static void follow_do(cursor *c)
{
    scan_digits(c);
    if (c->text[c->at] == ',')
        c->at++;
    if (is_last_list(c, "while("))
        take_words(c, TOKEN_WHILE, "while");
    else if (fs_match_words(c->text + c->at, "concurrent("))
        fs_refuse(c->p, here(c), "DO CONCURRENT", "2008");
}

/* Later standards gave old keywords new forms. */
static void refuse_later_form(const cursor *c, const fs_keyword *keyword)
{
    static const struct {
        const char *keyword, *next, *feature, *standard;
    } forms[] = {
        {"implicit none", "(", "IMPLICIT NONE with a list", "2018"},
        {"interface", "read(", "input of a derived type by a procedure", "2003"},
        {"interface", "write(", "output of a derived type by a procedure", "2003"},
        {"type", "*", "TYPE as an output statement", NULL},
    };
    if (keyword->token == TOKEN_STOP && has_outside(c->text, c->at, ", quiet ="))
        fs_refuse(c->p, here(c), "QUIET=", "2018");
    for (size_t i = 0; i < STY_COUNT(forms); i++)
        if (fs_match_words(c->text + c->at, forms[i].next) &&
            strcmp(keyword->text, forms[i].keyword) == 0)
            fs_refuse(c->p, here(c), forms[i].feature, forms[i].standard);
}

/* Takes what the scanner would get wrong after a keyword. True if another keyword or a statement
 * comes next. */
static bool follow(cursor *c, int token, bool is_in_heading)
{
    const char *rest = c->text + c->at;
    switch (token) {
    case TOKEN_TYPE_WORD: return follow_type(c, is_in_heading);
    case TOKEN_PREFIX: return true;
    case TOKEN_IF: return follow_if(c);
    case TOKEN_WHERE:
    case TOKEN_FORALL: return scan_parentheses(c) && c->text[c->at];
    case TOKEN_IMPLICIT: follow_implicit(c); break;
    case TOKEN_DO: follow_do(c); break;
    case TOKEN_ELSE_IF:
        scan_parentheses(c);
        take_words(c, TOKEN_THEN, "then");
        break;
    case TOKEN_ASSIGN:
        scan_digits(c);
        take_words(c, TOKEN_TO, "to");
        break;
    case TOKEN_READ: take_words(c, TOKEN_LIST, "("); break;
    case TOKEN_POSITION:
        if (is_last_list(c, "("))
            take_words(c, TOKEN_LIST, "(");
        break;
    case TOKEN_ALLOCATE:
        if (*rest == '(' && has_outside(rest, 1, "::"))
            fs_refuse(c->p, here(c), "a type in ALLOCATE", "2003");
        break;
    case TOKEN_FORMAT: take(c, TOKEN_EDITS, strlen(rest), fs_parse_format(c->p, c->at)); break;
    case TOKEN_ATTRIBUTE: {
        uint32_t attribute = STY_LAST(&c->p->tokens).node->number;
        if (attribute == SUIF_F_DECLARATION_ATTRIBUTES_POINTER && *rest == '(')
            fs_refuse(c->p, here(c), "a Cray pointer", NULL);
        c->p->has_generics = attribute == SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC ||
                             attribute == SUIF_F_DECLARATION_ATTRIBUTES_PRIVATE;
        break;
    }
    case TOKEN_UNIT:
        if (c->p->open_interfaces > 0 && STY_LAST(&c->p->tokens).node->kind == FS_MODULE &&
            (strstr(rest, "subroutine") || strstr(rest, "function")))
            fs_refuse(c->p, here(c), "a separate module procedure", "2008");
        break;
    case TOKEN_USE:
    case TOKEN_INTERFACE:
    case TOKEN_END: c->p->has_generics = true; break;
    default: break;
    }
    return false;
}

/* Takes the start of a statement, or a word of a heading. True if there is more of that kind. */
static bool take_start(cursor *c, bool *is_in_heading)
{
    fs_parser *p = c->p;
    if (!*is_in_heading && (is_assignment(c) || (p->has_holes && c->text[c->at] == '$')))
        return false;
    size_t size = 0;
    const fs_keyword *keyword = peek_keyword(c, &size);
    if (!keyword) {
        fs_error(p, here(c),
                 *is_in_heading ? "expected FUNCTION or SUBROUTINE"
                                : "expected an assignment or a statement's keyword");
        return false;
    }
    if (!keyword->token) {
        fs_refuse_keyword(p, here(c), keyword);
        return false;
    }
    int token = take_keyword(c, keyword, size);
    refuse_later_form(c, keyword);
    bool has_more = follow(c, token, *is_in_heading);
    *is_in_heading = token == TOKEN_TYPE_WORD || token == TOKEN_PREFIX;
    return has_more;
}

static void classify(cursor *c)
{
    size_t name_end = skip_word(c->text, 0);
    if (fs_is_letter(*c->text) && c->text[name_end] == ':' && c->text[name_end + 1] != ':' &&
        !fs_match_words(c->text + name_end, ":,")) {
        take(c, TOKEN_CONSTRUCT, name_end, fs_name(c->p, 0, name_end));
        c->at++;
    }
    for (bool is_in_heading = false; take_start(c, &is_in_heading);)
        ;
}

static void take_type(cursor *c)
{
    size_t size = 0;
    const fs_keyword *keyword = peek_keyword(c, &size);
    take(c, TOKEN_START_TYPE, 0, NULL);
    if (keyword && keyword->token && take_keyword(c, keyword, size) == TOKEN_TYPE_WORD)
        take_selector(c, false);
}

/* Notes whether a heading, or MODULE PROCEDURE, may come after the statement. */
static void track_units(fs_parser *p, const fs_node *statement)
{
    fs_kind kind = statement->kind, closed = kind == FS_END ? statement->number : FS_NAME;
    if (kind == FS_INTERFACE)
        p->open_interfaces++;
    else if (closed == FS_INTERFACE && p->open_interfaces > 0)
        p->open_interfaces--;
    bool ends_unit = closed == FS_END || (closed >= FS_PROGRAM && closed <= FS_FUNCTION);
    p->is_in_unit =
        !ends_unit && kind != FS_CONTAINS && kind != FS_INTERFACE && kind != FS_MODULE_PROCEDURE;
}

static void check_nesting(fs_parser *p)
{
    size_t depth = 0;
    for (size_t i = 0; p->text.size > FS_MAX_NESTING && i < p->text.size; i++) {
        char c = p->text.bytes[i];
        if ((c == '(' || c == '[') && ++depth > FS_MAX_NESTING)
            fs_error(p, p->places.items[i].at, "brackets are nested more than %d deep",
                     FS_MAX_NESTING);
        else if ((c == ')' || c == ']') && depth > 0)
            depth--;
    }
}

fs_node *fs_parse_statement(fs_parser *p, bool has_label)
{
    cursor c = {p, sty_ion_text(&p->text), 0};
    p->tokens.count = p->next_token = 0;
    p->has_generics = false;
    check_nesting(p);
    if (p->goal == FS_EXPRESSION)
        take(&c, TOKEN_START_EXPRESSION, 0, NULL);
    else if (p->goal == FS_TYPE_SPECIFIER)
        take_type(&c);
    else
        classify(&c);
    scan_to(&c, p->text.size);
    take(&c, TOKEN_STOPPED, 0, NULL);
    if (p->is_faulty || fs_yyparse(p) != 0 || p->is_faulty)
        return NULL;
    if (p->goal == FS_STATEMENTS)
        p->result->at = p->places.items[0].at;
    if (p->result->kind == FS_FORMAT && !has_label)
        fs_error(p, p->result->at, "a FORMAT statement needs a label");
    track_units(p, p->result);
    return p->result;
}
