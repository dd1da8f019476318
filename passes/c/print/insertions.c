/* A directive for a line of the user's own C. The lines around it must leave room for it, and each
 * of its words must mean there what it means in the IR. */
#include "declarations.h"

#include <ctype.h>
#include <pyg/scope.h>
#include <zot/walk.h>

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 && !is_word_byte(text[strlen(word)]);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* `line` is not the first. */
static const char *line_before(const char *source, const char *line)
{
    const char *newline = memrchr(source, '\n', (size_t)(line - 1 - source));
    return newline ? newline + 1 : source;
}

static bool is_renumbered(const char *source)
{
    for (const char *at = source; (at = strchr(at, '#')); at++) {
        const char *start = at, *word = skip_blanks(at + 1);
        while (start > source && (start[-1] == ' ' || start[-1] == '\t'))
            start--;
        if ((start == source || start[-1] == '\n') &&
            (starts_with_word(word, "line") || isdigit((unsigned char)*word)))
            return true;
    }
    return false;
}

/* Whether the directives just before the line have one of OpenMP, such as an `#ifdef` hides. */
static bool follows_openmp(const char *source, const char *line)
{
    while (line > source) {
        line = line_before(source, line);
        const char *before = line > source ? line_before(source, line) : line;
        if (cp_ends_in_splice(before, (size_t)(line - before)))
            continue;
        const char *first = skip_blanks(line);
        if (!strchr("#\r\n", *first))
            break;
        if (*first != '#')
            continue;
        const char *word = skip_blanks(first + 1);
        if (starts_with_word(word, "pragma") &&
            starts_with_word(skip_blanks(word + strlen("pragma")), "omp"))
            return true;
    }
    return false;
}

static const char *obstacle_of_line(const zot_object *loop, const char *source, const char *line)
{
    const char *first = skip_blanks(line);
    if (is_renumbered(source))
        return "its file has '#line', so its line is not known";
    if (!starts_with_word(first, "for") || zot_position(loop).column != (size_t)(first - line) + 1)
        return "it does not start its line, or comes from a macro";
    if (line > source) {
        const char *before = line_before(source, line);
        if (cp_ends_in_splice(before, (size_t)(line - before)))
            return "the line before it ends in a backslash";
    }
    if (pyg_find_annote(loop, &pyg_pragma_class) || follows_openmp(source, line))
        return "another pragma stands before it";
    return NULL;
}

/* What the item declares by that name, or NULL. */
static const zot_object *declared_by(const zot_object *item, const char *name)
{
    if (pyg_is_procedure(item) && pyg_sto_name(pyg_definition_symbol(item)) == name)
        return pyg_definition_symbol(item);
    ZOT_EACH_IN_LIST (each,
                      suif_c_is_declaration(item) ? suif_c_declaration_declarators(item) : NULL)
        if (pyg_sto_name(suif_c_declarator_subject(each)) == name)
            return suif_c_declarator_subject(each);
    return NULL;
}

/* What a declarator or parameter has made the name mean just before the statement, or NULL. */
static const zot_object *declared_at(const zot_object *statement, const char *name)
{
    const zot_object *found = NULL;
    for (const zot_object *at = statement, *owner; !found && (owner = zot_owner(at)); at = owner) {
        if (pyg_is_statement_list(owner) || pyg_is_definition_block(owner))
            for (const zot_object *item = at; !found && (item = zot_previous(item));)
                found = declared_by(item, name);
        else if (suif_c_is_for(owner))
            found = declared_by(suif_c_for_start(owner), name);
        else if (pyg_is_procedure(owner))
            for (size_t i = 0; i < pyg_procedure_parameters_count(owner); i++)
                if (pyg_sto_name(pyg_procedure_parameters_at(owner, i)) == name)
                    found = pyg_procedure_parameters_at(owner, i);
    }
    return found;
}

static bool can_be_named(const zot_object *loop, const zot_object *subject)
{
    const char *name = pyg_sto_name(subject);
    const zot_object *nearest = pyg_lookup(zot_owner(loop), name, &pyg_symbol_class);
    /* Enumerators and tags have no declarators. */
    if (!suif_is_enumerator(subject) && !suif_is_group_type(subject) &&
        !suif_is_enumerated_type(subject))
        return declared_at(loop, name) == subject && !suif_is_enumerator(nearest);
    sty_position own = zot_position(subject), here = zot_position(loop);
    return (own.file != here.file || own.line < here.line) &&
           (suif_is_enumerator(subject)
                ? !declared_at(loop, name) && (!nearest || nearest == subject)
                : pyg_lookup(zot_owner(loop), name, zot_class_of(subject)) == subject);
}

/* Maps names to what the directive may mean by them. Symbols come before types. */
static void note_subject(void *data, zot_object *target)
{
    sty_map *subjects = data;
    while (pyg_is_qualified_type(target) || suif_is_pointer_type(target) ||
           suif_is_array_type(target))
        target = pyg_is_qualified_type(target) ? pyg_qualified_type_base(target)
                                               : suif_type_element(target);
    bool is_type =
        suif_is_named_type(target) || suif_is_group_type(target) || suif_is_enumerated_type(target);
    if ((pyg_is_symbol(target) && !suif_is_field(target)) ||
        (is_type && !sty_map_get(subjects, pyg_sto_name(target))))
        sty_map_put(subjects, pyg_sto_name(target), target);
}

static bool is_macro(const char *macros, const char *word, size_t size)
{
    for (const char *at = macros ? macros : ""; *at; at += strspn(at, " ")) {
        size_t own = strcspn(at, " (");
        if (own == size && memcmp(at, word, size) == 0 &&
            (at[own] != '(' || *skip_blanks(word + size) == '('))
            return true;
        at += strcspn(at, " ");
    }
    return false;
}

static char *obstacle_of_words(const zot_object *directive, const char *text)
{
    const zot_object *loop = zot_owner(directive);
    const char *macros = pyg_file_block_macros(suif_file_of(loop));
    sty_map subjects = {0};
    ZOT_EACH (part, directive, NULL)
        zot_each_reference(part, note_subject, &subjects);
    char *obstacle = NULL;
    for (const char *word = text + strlen("#pragma"), *end; *word && !obstacle; word = end) {
        for (end = word + 1; is_word_byte(*word) && is_word_byte(*end);)
            end++;
        size_t size = (size_t)(end - word);
        const char *name = sty_lexicon_find(zot_lexicon(zot_context_of(loop)), word, size);
        const zot_object *subject = name ? sty_map_get(&subjects, name) : NULL;
        if (is_macro(macros, word, size))
            obstacle = sty_format("its directive needs '%.*s', which is a macro", (int)size, word);
        else if (subject && !can_be_named(loop, subject))
            obstacle = sty_format("its directive needs '%s', which cannot be named there", name);
    }
    sty_map_release(&subjects);
    return obstacle;
}

char *cp_write_directive(const zot_object *directive, const char *source, const char *line,
                         sty_ion *out)
{
    const char *misplaced = obstacle_of_line(zot_owner(directive), source, line);
    if (misplaced)
        return sty_format("%s", misplaced);
    sty_ion text = {0}, lines = {0};
    cp_print_excerpt(directive, SIZE_MAX, &text);
    char *obstacle = obstacle_of_words(directive, sty_ion_text(&text));
    size_t margin = strspn(line, " \t");
    if (!obstacle)
        cp_continue_directive(&lines, sty_ion_text(&text), margin);
    for (const char *at = sty_ion_text(&lines), *end; (end = strchr(at, '\n')); at = end + 1) {
        sty_put_bytes(out, line, margin);
        sty_put_bytes(out, at, (size_t)(end - at) + 1);
    }
    sty_ion_release(&text);
    sty_ion_release(&lines);
    return obstacle;
}
