/* The directives around `#include` lines, added to the finished text. Before each go the macros
 * that the header depends on. That text is expanded already, so after each goes an `#undef` for
 * every macro that would change it, and those are defined again before the next header. */
#include "names.h"

typedef struct macro {
    const char *name;
    const char *definition; /* up to the end of a line; NULL if it was not recorded */
    bool is_defined, has_parameters;
    bool is_predefined; /* if the program uses its name, no header saw it either */
    bool is_suspended;  /* undefined here, though the next header must see it */
} macro;

typedef struct sweep {
    cp_printer *printer;
    sty_map macros; /* by interned name */
    STY_VECTOR(macro *) suspended;
    sty_ion out;
} sweep;

static const char include_start[] = "#include <";

static bool is_word_part(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (c & 0x80);
}

static const char *past_word(const char *text)
{
    while (is_word_part(*text))
        text++;
    return text;
}

/* The macro that the text starts with. */
static macro *macro_at(sweep *s, const char *text)
{
    cp_printer *p = s->printer;
    const char *name = sty_intern_bytes(p->lexicon, text, (size_t)(past_word(text) - text));
    sty_map_entry *entry = sty_map_enter(&s->macros, name, NULL);
    if (!entry->pointer) {
        entry->pointer = sty_pool_alloc(&p->pool, sizeof(macro));
        *(macro *)entry->pointer = (macro){.name = name};
    }
    return entry->pointer;
}

static macro *define(sweep *s, const char *text)
{
    macro *it = macro_at(s, text);
    *it = (macro){.name = it->name, .is_defined = true, .has_parameters = *past_word(text) == '('};
    return it;
}

static void put_setting(sweep *s, const zot_object *record, const char *setting)
{
    size_t size = sty_length(setting);
    bool defines = strncmp(setting, "define ", strlen("define ")) == 0;
    if ((!defines && strncmp(setting, "undef ", strlen("undef ")) != 0) ||
        strcspn(setting, "\r\n") != size || setting[size - 1] == '\\') {
        cp_expand_headers(s->printer, record, "one of its macros cannot be written on a line");
        return;
    }
    const char *text = strchr(setting, ' ') + 1;
    macro *it = macro_at(s, text);
    if (defines || !it->is_suspended)
        sty_print(&s->out, "#%s\n", setting);
    if (defines)
        define(s, text)->definition = text;
    else
        *it = (macro){.name = it->name};
}

/* What the files of a linked program set, they set before the first header. */
static void put_settings(sweep *s, const zot_object *record, bool is_first)
{
    const cp_headers *headers = &s->printer->plan->headers;
    if (is_first)
        for (size_t i = 0; i < headers->settings.count; i++)
            put_setting(s, record, headers->settings.items[i]);
    else if (headers->openers.count == 1)
        for (size_t i = 0; i < suif_c_include_settings_count(record); i++)
            put_setting(s, record, suif_c_include_settings_at(record, i));
}

static void restore_suspended(sweep *s, const zot_object *record)
{
    for (size_t i = 0; i < s->suspended.count; i++) {
        macro *it = s->suspended.items[i];
        if (!it->is_suspended)
            continue;
        if (it->definition)
            sty_print(&s->out, "#define %.*s\n", (int)strcspn(it->definition, "\r\n"),
                      it->definition);
        else
            cp_expand_headers(s->printer, record, "it may need a macro whose name is used before");
        it->is_suspended = false;
    }
    s->suspended.count = 0;
}

static const char *past_separator(const char *text, const char *separator)
{
    text += strcspn(text, separator);
    return text + (*text != '\0');
}

static void learn_macros(sweep *s, const zot_object *record)
{
    for (const char *at = suif_c_include_macros(record); *at; at = past_separator(at, " ")) {
        if (*at == '-')
            macro_at(s, at + 1)->is_defined = false;
        else
            define(s, at);
    }
    for (const char *at = suif_c_include_definitions(record); *at; at = past_separator(at, "\n"))
        macro_at(s, at)->definition = at;
}

static const char *past_literal(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* Past blanks, comments and the marks of lines.c. */
static const char *next_token(const char *at, const char *end)
{
    while (at < end) {
        if (*at == '\0') {
            at += CP_MARK_SIZE;
        } else if (*at == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
            at = close ? close + 2 : end;
        } else if (*at == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (*at == ' ' || *at == '\n') {
            at++;
        } else {
            return at;
        }
    }
    return end;
}

static void suspend_if_met(sweep *s, const char *word, const char *after, const char *end)
{
    const char *name = sty_lexicon_find(s->printer->lexicon, word, (size_t)(after - word));
    macro *it = name ? sty_map_get(&s->macros, name) : NULL;
    if (!it || !it->is_defined || it->is_suspended ||
        (it->has_parameters && *next_token(after, end) != '('))
        return;
    it->is_suspended = true;
    if (!it->is_predefined)
        STY_PUSH(&s->suspended, it);
    sty_print(&s->out, "#undef %s\n", name);
}

/* Undefines what would change the text before the next `#include`, and returns where that is, or
 * the mark of its line. */
static const char *protect(sweep *s, const char *at, const char *end)
{
    const char *first = at;
    while ((at = next_token(at, end)) < end) {
        const char *start = at;
        if (is_word_part(*at)) {
            at = past_word(at);
            suspend_if_met(s, start, at, end);
        } else if (*at == '"' || *at == '\'') {
            at = past_literal(at);
        } else if (*at == '#' && strncmp(at, include_start, strlen(include_start)) == 0) {
            return at - first >= CP_MARK_SIZE && !at[-CP_MARK_SIZE] ? at - CP_MARK_SIZE : at;
        } else {
            at = *at == '#' ? past_word(at + 1) : at + 1;
        }
    }
    return end;
}

/* A blank line stands between code and directives. */
static void put_code(sweep *s, const char *start, const char *stop, const char *end)
{
    const char *token = next_token(start, stop);
    if (token < stop && s->out.size > 0 && *start != '\n')
        sty_put_char(&s->out, '\n');
    sty_put_bytes(&s->out, start, (size_t)(stop - start));
    if (token < stop && stop < end && stop - start > 2 && stop[-2] == ';')
        sty_put_char(&s->out, '\n');
}

/* Outside its strict modes a compiler defines these, though the names are the program's to use.
 * False if the text cannot hold any. */
static bool assume_predefined(sweep *s, sty_ion *text)
{
    static const char *const names[] = {"linux", "unix", "i386"};
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (memmem(sty_ion_text(text), text->size, names[i], strlen(names[i])))
            define(s, names[i])->is_predefined = true;
    return s->macros.count > 0;
}

void cp_add_macros(cp_printer *p, sty_ion *text)
{
    sweep s = {.printer = p};
    if (!assume_predefined(&s, text) && p->includes.count == 0)
        return;
    const char *start = sty_ion_text(text), *end = start + text->size;
    const char *line = protect(&s, start, end);
    put_code(&s, start, line, end);
    for (size_t i = 0; i < p->includes.count; i++) {
        const zot_object *record = p->includes.items[i];
        put_settings(&s, record, i == 0);
        restore_suspended(&s, record);
        start = past_separator(next_token(line, end), "\n");
        sty_put_bytes(&s.out, line, (size_t)(start - line));
        learn_macros(&s, record);
        line = protect(&s, start, end);
        put_code(&s, start, line, end);
    }
    if (line != end)
        cp_expand_headers(p, p->file_set, "a pragma or a spelling holds an #include");
    sty_put_bytes(&s.out, line, (size_t)(end - line));
    sty_ion_release(text);
    *text = s.out;
    sty_map_release(&s.macros);
    STY_RELEASE(&s.suspended);
}
