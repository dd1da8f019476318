/* Reporting errors, and going on after one in the syntax without reporting its echoes. */
#include "comments.h"
#include "snippet.h"
#include "tokens.h"

#include <ctype.h>

/* Counts an error, and says whether it should be shown. */
static bool admit_error(cr_reader *r, sty_position at)
{
    r->errors++;
    if (r->trial)
        return false;
    if (r->errors == CR_MAX_ERRORS + 1)
        sty_note(zot_therapist(r->context), STY_IN_FILE(at.file), "giving up after %d errors",
                 CR_MAX_ERRORS);
    return r->errors <= CR_MAX_ERRORS;
}

void *cr_error(cr_reader *r, sty_position at, const char *format, ...)
{
    if (!admit_error(r, at))
        return NULL;
    sty_therapist *doc = zot_therapist(r->context);
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(doc, STY_ERROR, r->snippet ? r->snippet->at : at, format, arguments);
    va_end(arguments);
    if (r->snippet) {
        /* What has no place in the text has the snippet's own position, or none. */
        bool is_in_text = at.line && (at.line != r->snippet->at.line ||
                                      at.column != r->snippet->at.column || at.line == 1);
        suif_show_place(doc, "snippet", r->snippet->text, is_in_text ? at.line : 1,
                        is_in_text ? at.column : 1);
    }
    return NULL;
}

void *cr_clash(cr_reader *r, sty_position at, const char *name, const char *what,
               const zot_object *earlier)
{
    cr_error(r, at, "'%s' is %s", name, what);
    if (earlier && !r->trial && r->errors <= CR_MAX_ERRORS && zot_position(earlier).line)
        sty_note(zot_therapist(r->context), zot_position(earlier), "the earlier '%s' is here",
                 name);
    return NULL;
}

static void describe(sty_ion *out, const zot_object *type);

static void describe_qualified(sty_ion *out, const zot_object *type)
{
    const zot_object *base = pyg_qualified_type_base(type);
    const char *word = pyg_qualified_type_is_const(type)      ? "const"
                       : pyg_qualified_type_is_volatile(type) ? "volatile"
                       : pyg_qualified_type_is_atomic(type)   ? "_Atomic"
                                                              : "restrict";
    if (!suif_is_pointer_type(base))
        sty_print(out, "%s ", word);
    describe(out, base);
    if (suif_is_pointer_type(base))
        sty_put(out, word);
}

static void describe_function(sty_ion *out, const zot_object *type, const char *middle)
{
    if (suif_type_result(type))
        describe(out, suif_type_result(type));
    else
        sty_put(out, "void");
    sty_print(out, " %s(", middle);
    size_t count = suif_basic_procedure_type_arguments_count(type);
    for (size_t i = 0; i < count; i++) {
        sty_put(out, i ? ", " : "");
        describe(out, suif_basic_procedure_type_arguments_at(type, i));
    }
    if (suif_basic_procedure_type_has_varargs(type))
        sty_put(out, ", ...");
    else if (count == 0 && suif_basic_procedure_type_arguments_known(type))
        sty_put(out, "void");
    sty_put_char(out, ')');
}

static void describe_pointer(sty_ion *out, const zot_object *target)
{
    if (suif_is_basic_procedure_type(target)) {
        describe_function(out, target, "(*)");
        return;
    }
    describe(out, target);
    sty_put(out, suif_is_pointer_type(target) ? "*" : " *");
}

static void describe_array(sty_ion *out, const zot_object *type)
{
    const zot_object *element = type;
    while (suif_is_array_type(element))
        element = suif_array_type_element(element);
    describe(out, element);
    for (; type != element; type = suif_array_type_element(type)) {
        sty_put_char(out, '[');
        if (suif_array_type_count(type) >= 0)
            sty_put_number(out, suif_array_type_count(type));
        sty_put_char(out, ']');
    }
}

static void describe(sty_ion *out, const zot_object *type)
{
    const char *name = pyg_sto_name(type);
    const char *tag = *name ? name : "<unnamed>";
    switch (zot_id(type)) {
    case PYG_QUALIFIED_TYPE: describe_qualified(out, type); break;
    case SUIF_POINTER_TYPE: describe_pointer(out, suif_pointer_type_target(type)); break;
    case SUIF_ARRAY_TYPE: describe_array(out, type); break;
    case SUIF_BASIC_PROCEDURE_TYPE: describe_function(out, type, ""); break;
    case SUIF_ENUMERATED_TYPE: sty_print(out, "enum %s", tag); break;
    case SUIF_GROUP_TYPE:
        sty_print(out, "%s %s", suif_group_type_is_union(type) ? "union" : "struct", tag);
        break;
    case SUIF_COMPLEX_TYPE:
        sty_put(out, "_Complex ");
        describe(out, suif_complex_type_element(type));
        break;
    case SUIF_C_VECTOR_TYPE:
        sty_print(out, "vector of %u ", (unsigned)suif_c_vector_type_count(type));
        describe(out, suif_c_vector_type_element(type));
        break;
    default:
        if (!*name && suif_is_named_type(type))
            describe(out, suif_named_type_base(type));
        else
            sty_put(out, *name ? name : zot_class_of(type)->name);
    }
}

const char *cr_describe(cr_reader *r, const zot_object *type)
{
    sty_ion out = {0};
    describe(&out, type);
    char *text = memcpy(cr_scratch(r, out.size + 1), sty_ion_text(&out), out.size);
    sty_ion_release(&out);
    return text;
}

static bool carries_name(int token)
{
    return (token >= TOKEN_IDENTIFIER && token <= TOKEN_WORD) || token >= TOKEN_STORAGE;
}

/* The word that ends, but for blanks, at `*end` on the current line; or NULL. Moves to its start.
 */
static cr_name *word_before(cr_reader *r, const char **end)
{
    while (*end > r->line_start && (*end)[-1] == ' ')
        --*end;
    const char *stop = *end;
    while (*end > r->line_start && (isalnum((unsigned char)(*end)[-1]) || (*end)[-1] == '_'))
        --*end;
    if (*end == stop || isdigit((unsigned char)**end))
        return NULL;
    return cr_name_of(r, sty_intern_bytes(r->lexicon, *end, (size_t)(stop - *end)));
}

/* In `size n`, the parser takes an undeclared `size` for the name that is declared, and trips over
 * `n`. Returns such a name, and moves `at` back to it. */
static cr_name *mistaken_type(cr_reader *r, sty_position *at)
{
    const char *start = r->token;
    cr_name *name = word_before(r, &start);
    if (!name || name->token || (name->ordinary && !name->ordinary->parameter))
        return NULL;
    const char *earlier = start;
    const cr_name *word = word_before(r, &earlier);
    if (word ? word->token < TOKEN_STORAGE || word->token > TOKEN_QUALIFIER
             : earlier > r->line_start && earlier[-1] == '*')
        return NULL;
    *at = cr_position_at(r, start);
    return name;
}

void cr_syntax_error(cr_reader *r, const char *expected, bool allows_type)
{
    if (r->trial) {
        r->errors++;
        return;
    }
    int token = *r->next_token;
    sty_position at = *r->next_at;
    cr_name *next = carries_name(token) ? ((CR_YYSTYPE *)r->next_value)->name : NULL;
    cr_name *unknown = NULL;
    if (token == TOKEN_IDENTIFIER && allows_type)
        unknown = next;
    else if (token == TOKEN_IDENTIFIER || token == '*')
        unknown = mistaken_type(r, &at);
    if (token == TOKEN_CR_YYerror || (unknown && unknown->is_excused))
        return;
    if (unknown) {
        unknown->is_excused = true;
        cr_error(r, at, "'%s' is not the name of a type", unknown->text);
    } else if (next) {
        cr_error(r, at, "expected %s before '%s'", expected, next->text);
    } else {
        cr_error(r, at, "expected %s before %s", expected, cr_token_words(token));
    }
}

static int scan(cr_reader *r)
{
    return *r->next_token = cr_yylex(r->next_value, r->next_at, r);
}

/* Reads the token after a `;` or `}`, and says whether that seems to start a new item. */
static bool ends_item(cr_reader *r, const cr_scope *scope)
{
    bool is_brace = *r->next_token == '}', is_open = r->brackets > scope->brackets;
    uint32_t line = r->next_at->line;
    int next = scan(r);
    if (next == TOKEN_ELSE || (is_brace && next == ';'))
        return false;
    return r->next_at->line != line || !(is_brace || is_open);
}

bool cr_recover(cr_reader *r, cr_scope *scope)
{
    if (r->snippet || r->errors > CR_MAX_ERRORS)
        return false;
    while (r->scope != scope)
        cr_close_scope(r);
    r->frame = scope->frame;
    r->group = scope->group;
    r->wants_word = r->is_in_enumeration = false;
    r->leading = NULL;
    if (*r->next_token == TOKEN_CR_YYEMPTY)
        scan(r);
    for (int token; (token = *r->next_token) != TOKEN_END && r->errors <= CR_MAX_ERRORS;) {
        if (token == '}' && r->braces < scope->braces) {
            if (scope->kind != CR_FILE) {
                r->brackets = scope->brackets;
                return true;
            }
            r->braces = scope->braces;
        }
        if (token == TOKEN_IDENTIFIER)
            ((CR_YYSTYPE *)r->next_value)->name->is_excused = true;
        if ((token != ';' && token != '}') || r->braces != scope->braces) {
            scan(r);
        } else if (ends_item(r, scope)) {
            r->brackets = scope->brackets + (*r->next_token == '(');
            return true;
        }
    }
    return false;
}
