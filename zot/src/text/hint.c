/* Reads the `syntax` of a class: clauses that `;` separates, as docs/text-form.md lists them. A
 * clause is cut into tokens, and known by its outline, in which `w` stands for a word, `o` for an
 * operator and `q` for a quoted template. So `left + right` is "wow". */
#include "style.h"

#include <ctype.h>
#include <sty/spelling.h>

enum { MAX_TOKENS = 40 };

typedef struct clause {
    text_styles *styles;
    text_style *style;
    const char *tokens[MAX_TOKENS]; /* interned */
    char outline[MAX_TOKENS + 1];
    unsigned count;
    bool is_inherited;
} clause;

static bool is_word_char(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static const char *token_end(const char *at, char *kind)
{
    const char *end = at + 1;
    if (is_word_char(*at) || (at[0] == '^' && at[1] == '.')) {
        *kind = 'w';
        while (is_word_char(*end) || *end == '.')
            end++;
    } else if (*at == '\'') {
        *kind = 'q';
        end += strcspn(end, "'");
        end += *end != '\0';
    } else if (strchr("()[]{},", *at)) {
        *kind = *at;
    } else {
        *kind = 'o';
        end += strspn(end, "+-*/%&|^~!<>=?:.");
    }
    return end;
}

/* Returns where the next clause starts. One that is too long comes out empty. */
static const char *cut_clause(clause *c, const char *at)
{
    size_t count = 0;
    while (*(at += strspn(at, " \t\r\n")) && *at != ';') {
        char kind;
        const char *end = token_end(at, &kind);
        if (count < MAX_TOKENS) {
            c->outline[count] = kind;
            c->tokens[count] = sty_intern_bytes(c->styles->words, at, (size_t)(end - at));
        }
        count++;
        at = end;
    }
    c->count = count <= MAX_TOKENS ? (unsigned)count : 0;
    c->outline[c->count] = '\0';
    return at + (*at == ';');
}

static bool token_is(const clause *c, unsigned index, const char *text)
{
    return index < c->count && strcmp(c->tokens[index], text) == 0;
}

/* The field that the token names, unless it is part of the position. */
static text_field *field_at(const clause *c, unsigned index)
{
    const text_style *style = c->style;
    text_field *field = index < c->count ? text_find_field(style, c->tokens[index]) : NULL;
    return field == style->file || field == style->line || field == style->column ? NULL : field;
}

/* Whether the field is of the sort that a letter stands for. */
static bool is_sort(const text_field *field, char sort)
{
    if (!field)
        return false;
    const zot_field *about = &field->about;
    switch (sort) {
    case 'c': return about->kind == ZOT_OWN && !about->is_list;
    case 'l': return about->kind == ZOT_OWN && about->is_list;
    case 'o': return about->kind == ZOT_OWN;
    case 'r': return about->kind == ZOT_REF && !about->is_list;
    case 'i': return about->kind == ZOT_INTEGER && !about->is_list;
    case 's': return about->kind == ZOT_STRING && !about->is_list;
    default: return true;
    }
}

static const text_field *field_of_sort(const clause *c, unsigned index, char sort)
{
    const text_field *field = field_at(c, index);
    return is_sort(field, sort) ? field : NULL;
}

/* Rules and templates */

static text_path read_path(text_styles *styles, const char *at, size_t size)
{
    text_path path = {0};
    for (const char *end = at + size; at < end && path.count < TEXT_MAX_PARTS; at++) {
        const char *step = at;
        while (at < end && *at != '.')
            at++;
        bool sees_through = at - step == 1 && *step == '_';
        path.steps[path.count++] =
            sees_through ? NULL : sty_intern_bytes(styles->words, step, (size_t)(at - step));
    }
    return path;
}

static const char *read_piece(text_styles *styles, const char *at, text_piece *piece)
{
    if (*at == '{' && is_word_char(at[1])) {
        size_t size = strcspn(++at, "?|#}'");
        piece->path = read_path(styles, at, size);
        at += size;
        piece->kind = *at == '?' ? TEXT_IF_SET : *at == '#' ? TEXT_SIZE : TEXT_VALUE;
        at += *at == '?' || *at == '|' || *at == '#';
        size = strcspn(at, "}'");
        piece->text = sty_intern_bytes(styles->words, at, size);
        return at + size + (at[size] == '}');
    }
    size_t size = 1 + strcspn(at + 1, "{'");
    piece->text = sty_intern_bytes(styles->words, at, size);
    return at + size;
}

static const text_piece *read_template(text_styles *styles, const char *quoted)
{
    text_piece *first = NULL, **place = &first;
    for (const char *at = quoted + 1; *at && *at != '\''; place = &(*place)->next) {
        *place = sty_pool_alloc_zeroed(&styles->pool, sizeof **place);
        at = read_piece(styles, at, *place);
    }
    return first;
}

/* `field := source | source`, or `field in path | path`. With no source it ends an inherited one.
 */
static bool read_rule(const clause *c)
{
    text_field *field = field_at(c, 0);
    bool is_member = c->outline[1] == 'w';
    if (!is_sort(field, 'r') && (is_member || !is_sort(field, 'i')))
        return false;
    text_rule *first = NULL, **place = &first;
    for (unsigned i = 2; i < c->count; i += 2, place = &(*place)->next) {
        text_rule *rule = *place = sty_pool_alloc_zeroed(&c->styles->pool, sizeof *rule);
        rule->is_member = is_member;
        if (c->outline[i] == 'w')
            rule->path = read_path(c->styles, c->tokens[i], sty_length(c->tokens[i]));
        else if (c->outline[i] != 'q' || is_member || !is_sort(field, 'r') ||
                 !(rule->label = read_template(c->styles, c->tokens[i])))
            return false;
        if (token_is(c, i + 1, "==") && (i += 2) < c->count)
            rule->same_as = read_path(c->styles, c->tokens[i], sty_length(c->tokens[i]));
    }
    field->rule = first;
    return true;
}

static bool is_rule(const clause *c)
{
    return token_is(c, 1, ":=") || token_is(c, 1, "in");
}

/* The clauses that subclasses inherit, other than forms and rules. False if it is none of them. */
static bool read_trait(const clause *c)
{
    text_style *style = c->style;
    const struct {
        const char *word;
        const text_field **field;
        char sort;
    } roles[] = {{"name", &style->name, 's'},
                 {"type", &style->type, 'r'},
                 {"through", &style->through, 'r'},
                 {"notes", &style->notes, 'l'}};
    if (c->count == 1 && token_is(c, 0, "scope"))
        return style->is_scope = true;
    if (strcmp(c->outline, "wq") == 0 && token_is(c, 0, "label")) {
        style->label = read_template(c->styles, c->tokens[1]);
        return true;
    }
    for (size_t i = 0; i < STY_COUNT(roles) && strcmp(c->outline, "ww") == 0; i++) {
        if (token_is(c, 0, roles[i].word)) {
            *roles[i].field = field_of_sort(c, 1, roles[i].sort);
            return *roles[i].field || token_is(c, 1, "none");
        }
    }
    return false;
}

/* Notations */

static bool is_placed(const text_notation *notation, const text_field *field)
{
    bool found = false;
    for (unsigned i = 0; i < notation->operand_count; i++)
        found |= notation->operands[i] == field;
    for (unsigned i = 0; i < notation->clause_count; i++)
        found |= notation->clauses[i].field == field;
    for (unsigned i = 0; i < notation->condition_count; i++)
        found |= notation->conditions[i].field == field;
    return found;
}

static bool add_operand(text_notation *notation, const text_field *field)
{
    if (!field || is_placed(notation, field) || notation->operand_count == TEXT_MAX_PARTS)
        return false;
    notation->operands[notation->operand_count++] = field;
    return true;
}

static int64_t enum_value(const zot_field *field, const char *name)
{
    for (int64_t i = 0; field->values[i]; i++)
        if (strcmp(field->values[i], name) == 0)
            return i;
    return -1;
}

/* Takes `when flag, !flag, kind = value` off the end of the clause. */
static bool read_conditions(clause *c, text_notation *notation)
{
    unsigned when = 0;
    while (when < c->count && !token_is(c, when, "when"))
        when++;
    for (unsigned at = when + 1; at < c->count; at += 2) {
        int64_t value = !token_is(c, at, "!");
        at += !value;
        const text_field *field = field_at(c, at);
        if (!field || field->about.is_list || field->about.kind > ZOT_ENUM ||
            is_placed(notation, field) ||
            notation->condition_count == STY_COUNT(notation->conditions))
            return false;
        if (field->about.kind == ZOT_ENUM &&
            ((at += 2) >= c->count || (value = enum_value(&field->about, c->tokens[at])) < 0))
            return false;
        notation->conditions[notation->condition_count].field = field;
        notation->conditions[notation->condition_count++].value = value;
    }
    c->outline[c->count = when] = '\0';
    return true;
}

/* `form word(a, b) {c} else {d}` */
static bool read_form(const clause *c, text_notation *form)
{
    unsigned at = 2;
    form->word = c->tokens[1];
    if (c->outline[at] == '(') {
        do {
            if (!add_operand(form, field_at(c, at + 1)))
                return false;
            at += 2;
        } while (c->outline[at] == ',');
        if (c->outline[at++] != ')')
            return false;
    }
    for (; at < c->count; at += 3) {
        const char *word = NULL;
        if (form->clause_count > 0) {
            if (!token_is(c, at, "else") && !token_is(c, at, "in"))
                return false;
            word = c->tokens[at++];
        }
        const text_field *field = field_of_sort(c, at + 1, 'o');
        if (strncmp(c->outline + at, "{w}", 3) != 0 || !field || is_placed(form, field) ||
            form->clause_count == STY_COUNT(form->clauses) ||
            (form->clause_count == 2 && form->clauses[1].word == word))
            return false;
        form->clauses[form->clause_count].word = word;
        form->clauses[form->clause_count++].field = field;
    }
    return text_is_plain(form->word);
}

typedef struct pattern {
    const char *outline;
    const char *sorts; /* for each token: the sort of a field, `=` for `word`, or `-` */
    const char *word;  /* NULL for any operator of the shape */
    text_shape shape;
} pattern;

static const pattern patterns[] = {
    {"wow", "c=r", ".", TEXT_MEMBER},    {"wow", "c=r", "->", TEXT_MEMBER},
    {"wow", "c=c", NULL, TEXT_INFIX},    {"ow", "=r", "&", TEXT_ADDRESS},
    {"ow", "=l", "=>", TEXT_ARROW},      {"ow", "=c", NULL, TEXT_PREFIX},
    {"wo", "c=", NULL, TEXT_POSTFIX},    {"wowow", "c=c-c", "?", TEXT_CHOICE},
    {"w(w)", "c=o-", "(", TEXT_CALL},    {"w[w]", "c=o-", "[", TEXT_INDEX},
    {"www", "c=r", "as", TEXT_CAST},     {"{w}", "=l-", "{", TEXT_BLOCK},
    {"{w,w}", "=l-l-", "{", TEXT_BLOCK}, {"[w]", "=l-", "[", TEXT_LIST},
    {"ww", "=r", "bare", TEXT_BARE},     {"www", "=r-", "bare", TEXT_BARE},
    {"ww", "=i", "number", TEXT_NUMBER}, {"www", "=is", "number", TEXT_SPELT},
    {"ww", "=s", "real", TEXT_REAL},     {"ww", "=s", "string", TEXT_STRING},
    {"ww", "=o", "wrap", TEXT_WRAP},
};

/* Sets the level from the shape and word. False if the grammar has no such operator. */
static bool settle_level(text_notation *notation)
{
    notation->level = TEXT_POSTFIX_LEVEL;
    switch (notation->shape) {
    case TEXT_INFIX: return (notation->level = (uint8_t)text_infix_level(notation->word)) != 0;
    case TEXT_POSTFIX: return text_is_postfix(notation->word);
    case TEXT_PREFIX:
    case TEXT_ADDRESS: notation->level = TEXT_PREFIX_LEVEL; return text_is_prefix(notation->word);
    case TEXT_CHOICE: notation->level = TEXT_CHOICE_LEVEL; return true;
    case TEXT_CAST: notation->level = TEXT_CAST_LEVEL; return true;
    case TEXT_ARROW: notation->level = TEXT_ANY_LEVEL; return true;
    default: return true;
    }
}

static bool match_pattern(const clause *c, const pattern *wanted, text_notation *notation)
{
    notation->shape = wanted->shape;
    notation->operand_count = 0;
    for (unsigned i = 0; i < c->count; i++) {
        char sort = wanted->sorts[i];
        if (sort == '=' && wanted->word && !token_is(c, i, wanted->word))
            return false;
        if (sort == '=')
            notation->word = c->tokens[i];
        else if (sort != '-' && !add_operand(notation, field_of_sort(c, i, sort)))
            return false;
    }
    if (wanted->word && wanted->shape != TEXT_MEMBER && wanted->shape != TEXT_ADDRESS)
        notation->word = c->styles->no_word;
    if (wanted->shape == TEXT_BARE && c->count == 3)
        notation->target = c->tokens[2];
    return settle_level(notation);
}

/* An operator alone stands between, or before, the children that the class must have. */
static bool match_operator(const clause *c, text_notation *notation)
{
    for (unsigned i = 0; i < c->style->field_count; i++) {
        const text_field *field = &c->style->fields[i];
        if (is_sort(field, 'c') && !field->about.is_optional)
            add_operand(notation, field);
    }
    notation->word = c->tokens[0];
    notation->shape = notation->operand_count == 2 ? TEXT_INFIX : TEXT_PREFIX;
    return notation->operand_count >= 1 && notation->operand_count <= 2 && settle_level(notation);
}

static bool match_notation(const clause *c, text_notation *notation)
{
    if (strcmp(c->outline, "o") == 0)
        return match_operator(c, notation);
    for (size_t i = 0; i < STY_COUNT(patterns); i++)
        if (strcmp(c->outline, patterns[i].outline) == 0 &&
            match_pattern(c, &patterns[i], notation))
            return true;
    return false;
}

static bool read_notation(clause *c)
{
    text_style *style = c->style;
    text_notation notation = {.style = style, .level = TEXT_POSTFIX_LEVEL};
    if (!read_conditions(c, &notation))
        return false;
    if (token_is(c, 0, "form") && c->outline[1] == 'w') {
        if (!read_form(c, &notation))
            return false;
        if (notation.condition_count == 0)
            style->form = notation;
        if (c->is_inherited || !style->is_built_in || notation.word == style->class_name)
            return true;
    } else if (c->is_inherited || !match_notation(c, &notation)) {
        return c->is_inherited;
    }
    text_notation **place = &style->notations;
    while (*place)
        place = &(*place)->next;
    *place = sty_pool_alloc(&c->styles->pool, sizeof notation);
    **place = notation;
    return true;
}

/* False if it does not fit the class. */
static bool read_clause(clause *c)
{
    return c->count > 0 && (is_rule(c) ? read_rule(c) : read_trait(c) || read_notation(c));
}

/* A clause as it was cut, for the classes that inherit it. */
typedef struct text_clause {
    struct text_clause *next;
    unsigned count;
    char outline[MAX_TOKENS + 1];
    const char *tokens[];
} text_clause;

static void cut_syntax(text_styles *styles, text_style *style)
{
    clause c = {.styles = styles};
    text_clause **place = &style->clauses;
    for (const char *at = style->syntax; *at; place = &(*place)->next) {
        at = cut_clause(&c, at);
        *place = sty_pool_alloc(&styles->pool, sizeof **place + c.count * sizeof *c.tokens);
        **place = (text_clause){.count = c.count};
        memcpy((*place)->outline, c.outline, sizeof c.outline);
        memcpy((void *)(*place)->tokens, (const void *)c.tokens, c.count * sizeof *c.tokens);
    }
}

static void read_chain(clause *c, text_style *from)
{
    if (from->parent)
        read_chain(c, from->parent);
    if (from->syntax && !from->clauses)
        cut_syntax(c->styles, from);
    c->is_inherited = from != c->style;
    for (const text_clause *cut = from->clauses; cut; cut = cut->next) {
        c->count = cut->count;
        memcpy(c->outline, cut->outline, sizeof c->outline);
        memcpy((void *)c->tokens, (const void *)cut->tokens, cut->count * sizeof *c->tokens);
        read_clause(c);
    }
}

/* Mistakes in schemas */

/* Whether the word at `index` is meant for a field of the class, or starts a path with one. */
static bool stands_for_field(const clause *c, unsigned index)
{
    static const char *const keywords[] = {"as",     "bare",    "else",  "form",   "in",   "label",
                                           "name",   "none",    "notes", "number", "real", "scope",
                                           "string", "through", "type",  "when",   "wrap"};
    if (c->outline[index] != 'w')
        return false;
    if (is_rule(c))
        return index == 0 || (index > 1 && !c->style->through && !strchr("^_", *c->tokens[index]));
    for (size_t i = 0; i < STY_COUNT(keywords); i++)
        if (token_is(c, index, keywords[i]))
            return false;
    bool is_enum_value = index > 2 && token_is(c, index - 1, "=");
    return !is_enum_value && !(index == 1 && token_is(c, 0, "form")) &&
           !(index == 2 && token_is(c, 0, "bare"));
}

static char *explain_missing_field(const clause *c)
{
    for (unsigned i = 0; i < c->count; i++) {
        const char *name =
            sty_intern_bytes(c->styles->words, c->tokens[i], strcspn(c->tokens[i], "."));
        if (!stands_for_field(c, i) || text_find_field(c->style, name))
            continue;
        sty_guess guess = {.wanted = name};
        for (unsigned k = 0; k < c->style->field_count; k++)
            sty_guess_consider(&guess, c->style->fields[k].name);
        return sty_format("it has no field '%s'%s", name, sty_guess_hint(&guess));
    }
    return NULL;
}

char *text_find_misfit(text_styles *styles, text_style *style)
{
    clause c = {.styles = styles, .style = style};
    read_chain(&c, style);
    for (const char *at = style->syntax; *(at += strspn(at, " \t\r\n;"));) {
        const char *start = at;
        at = cut_clause(&c, at);
        char *reason = explain_missing_field(&c);
        if (!reason && read_clause(&c))
            continue;
        char *message = sty_format(
            "the syntax '%.*s' does not fit class '%s': %s", (int)(at - start) - (at[-1] == ';'),
            start, style->class_name,
            reason ? reason : "there is no such notation or trait for fields of these kinds");
        sty_free(reason);
        return message;
    }
    return NULL;
}

/* A label such as '{target}*' need not be written, as the reader has the target's name. */
static const text_field *implied_field(const text_style *style)
{
    const text_piece *first = style->label;
    if (!first || first->kind != TEXT_VALUE || first->path.count != 1 || !first->path.steps[0] ||
        !first->next || first->next->kind != TEXT_LITERAL || first->next->next)
        return NULL;
    const text_field *field = text_find_field(style, first->path.steps[0]);
    return is_sort(field, 'r') && !field->rule ? field : NULL;
}

void text_read_hints(text_styles *styles, text_style *style)
{
    read_chain(&(clause){.styles = styles, .style = style}, style);
    style->implied = implied_field(style);
    /* A list that some notation has a place for is not printed above it as well. */
    for (const text_notation *notation = style->notations; notation; notation = notation->next)
        if (is_placed(notation, style->notes))
            style->notes = NULL;
    if (is_placed(&style->form, style->notes))
        style->notes = NULL;
    if (style->form.style)
        return;
    style->form = (text_notation){.style = style, .level = TEXT_POSTFIX_LEVEL};
    for (unsigned i = 0; i < style->field_count; i++) {
        const text_field *field = &style->fields[i];
        if (field->about.kind >= ZOT_REF && text_is_required(&field->about) &&
            field != style->type && (!field->rule || field->rule->is_member))
            add_operand(&style->form, field);
    }
}
