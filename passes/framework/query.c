/* Queries: every match of a pattern, a class or a name, in source order. Bodies are loaded one at a
 * time, and only the lines to be printed are kept. A class that is not loaded shows itself only in
 * its objects, so a word that names no loaded class is sought as a class and as a name at once. */
#include "pipeline.h"
#include "rewriting.h"

#include <ctype.h>
#include <stdlib.h>
#include <sty/process.h>
#include <sty/spelling.h>
#include <suif/types.h>
#include <zot/file.h>

enum { TEXT_LIMIT = 120 };

typedef struct row {
    sty_position at;
    size_t file_rank, serial;
    char *text;
} row;

typedef struct search {
    suif_pipeline *pipeline;
    const char *query; /* interned */
    const char *name;  /* the query as the file at hand would have it for a name; interned */
    bool is_word, is_loaded_class;
    bool is_known;   /* the word names something in the program */
    sty_guess guess; /* the nearest class */
    sty_map classes; /* those met, with whether they are wanted */
    sty_map file_ranks;
    suif_pattern *pattern;
    STY_VECTOR(row) rows;
    suif_query_outcome outcome;
} search;

static bool is_word(const char *text)
{
    const char *c = text;
    while (isalnum((unsigned char)*c) || *c == '_' || (*c & 0x80))
        c++;
    return c > text && !*c && !isdigit((unsigned char)*text);
}

/* `a/b` may be a division too, unless it starts at the root of the hierarchy. */
static bool is_tag(const char *text)
{
    return strncmp(text, "azot/", 5) == 0;
}

static bool has_wanted_class(search *s, const zot_object *object)
{
    bool is_new = false;
    sty_map_entry *entry = sty_map_enter(&s->classes, zot_class_of(object), &is_new);
    for (const zot_class *cls = zot_class_of(object); is_new && cls; cls = cls->parent) {
        entry->number |= strcmp(cls->name, s->query) == 0 || strcmp(cls->tag, s->query) == 0;
        sty_guess_consider(&s->guess, is_tag(s->query) ? cls->tag : cls->name);
    }
    return entry->number;
}

static bool is_named(const zot_object *target, const char *name)
{
    while (pyg_is_qualified_type(target) || suif_is_pointer_type(target) ||
           suif_is_array_type(target))
        target = pyg_is_qualified_type(target) ? pyg_qualified_type_base(target)
                                               : suif_type_element(target);
    return pyg_is_sto(target) && pyg_sto_name(target) == name;
}

/* Most types of instructions were worked out, not written. */
static bool shows_types(const zot_object *object, const zot_field *field)
{
    if (suif_is_convert(object))
        return !suif_convert_is_implicit(object);
    if (pyg_is_instruction(object))
        return suif_c_is_type_argument(object) || suif_c_is_compound_literal(object) ||
               (strcmp(field->name, "type") != 0 && !suif_c_is_compound_assign(object));
    return suif_c_is_declaration(object) || pyg_is_parameter(object) || suif_is_field(object);
}

static bool uses_name(const zot_object *object, const char *name)
{
    if (suif_c_is_builtin(object))
        return suif_c_builtin_name(object) == name;
    if (suif_f_is_intrinsic(object))
        return suif_f_intrinsic_name(object) == name;
    for (unsigned i = 0; !framework_is_declaring(object) && i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (field->kind != ZOT_REF ||
            (field->cls && zot_class_extends(field->cls, &pyg_type_class) &&
             !shows_types(object, field)))
            continue;
        for (size_t j = 0; j < zot_count(object, i); j++)
            if (is_named(zot_get_zref(object, i, j).target, name))
                return true;
    }
    return false;
}

static bool is_wanted(search *s, zot_object *object)
{
    if (s->pattern)
        return suif_match(s->pattern, object);
    bool found = has_wanted_class(s, object) || (!s->is_loaded_class && uses_name(object, s->name));
    s->is_known |= found || (pyg_is_sto(object) && pyg_sto_name(object) == s->name);
    return found;
}

static void add_row(search *s, const zot_object *object)
{
    sty_position at = zot_position(object);
    if (!at.file && pyg_is_sto(object))
        return;
    at.file = at.file ? at.file : s->pipeline->plan.input;
    bool is_new = false;
    sty_map_entry *rank = sty_map_enter(&s->file_ranks, at.file, &is_new);
    if (is_new)
        rank->number = s->file_ranks.count;
    row next = {at, rank->number, s->rows.count,
                framework_source_text(s->pipeline->session, object, TEXT_LIMIT)};
    STY_PUSH(&s->rows, next);
}

static bool is_system(const zot_object *object)
{
    if (pyg_is_sto(object))
        return pyg_sto_origin(object) != PYG_STO_ORIGIN_USER;
    if (pyg_is_definition(object))
        return pyg_definition_is_system(object);
    if (suif_f_is_module(object))
        return suif_f_module_is_imported(object);
    return (suif_c_is_declaration(object) && suif_c_declaration_is_system(object)) ||
           (suif_c_is_static_assert(object) && suif_c_static_assert_is_system(object));
}

static const char *in_lower_case(const zot_object *where, const char *word)
{
    char *lower = sty_copy_text(word);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    const char *name = zot_intern_for(where, lower);
    sty_free(lower);
    return name;
}

/* Each file reads the pattern in its own language. */
static bool read_pattern(search *s, const zot_object *where)
{
    s->name = suif_is_in_fortran(where) ? in_lower_case(where, s->query) : s->query;
    if (s->is_word)
        return true;
    suif_pattern_free(s->pattern);
    s->pattern = framework_new_pattern(s->pipeline->session, where, s->query);
    if (!s->pattern)
        s->outcome = SUIF_QUERY_BAD_PATTERN;
    return s->pattern;
}

static bool scan(search *s, zot_object *root)
{
    for (zot_object *at = root; at;) {
        bool enters = !is_system(at);
        s->is_known |= pyg_is_sto(at) && pyg_sto_name(at) == s->name;
        if (enters && !zot_is_loaded(at)) {
            if (!framework_admit(s->pipeline, at) || !scan(s, at))
                return false;
            zot_unload_unchanged(at);
            enters = false;
        }
        if (pyg_is_file_block(at) && !read_pattern(s, at))
            return false;
        if (enters && is_wanted(s, at))
            add_row(s, at);
        at = (enters ? zot_walk_next : zot_walk_skip)(root, NULL, at);
    }
    return true;
}

static int compare_rows(const void *left, const void *right)
{
    const row *a = left, *b = right;
    const size_t x[] = {a->file_rank, a->at.line, a->at.column, a->serial};
    const size_t y[] = {b->file_rank, b->at.line, b->at.column, b->serial};
    size_t i = 0;
    while (i + 1 < STY_COUNT(x) && x[i] == y[i])
        i++;
    return (x[i] > y[i]) - (x[i] < y[i]);
}

/* A short word may be near a class by chance, so that gets only a note. */
static void suggest_class(search *s)
{
    const zot_dialect *dialect = NULL;
    for (size_t i = 0; (dialect = zot_dialect_at(s->pipeline->session->context, i)); i++)
        for (const zot_class *const *cls = dialect->classes; *cls; cls++)
            sty_guess_consider(&s->guess, is_tag(s->query) ? (*cls)->tag : (*cls)->name);
    if (!s->guess.best)
        return;
    if (strpbrk(s->query, "_/")) {
        sty_error(s->pipeline->doc, STY_NOWHERE, "'%s' is no class, and no name of the program%s",
                  s->query, sty_guess_hint(&s->guess));
        s->outcome = SUIF_QUERY_BAD_PATTERN;
    } else {
        sty_note(s->pipeline->doc, STY_NOWHERE, "nothing is named '%s'%s", s->query,
                 sty_guess_hint(&s->guess));
    }
}

static void search_program(void *data)
{
    search *s = data;
    zot_object *file_set = suif_pipeline_read(s->pipeline);
    if (!file_set || !framework_admit_globals(s->pipeline, file_set))
        return;
    const zot_object *first = pyg_file_set_files(file_set);
    if (!read_pattern(s, first ? first : file_set) || !scan(s, file_set))
        return;
    s->outcome = SUIF_QUERY_DONE;
    if (s->is_word && !s->is_loaded_class && !s->is_known)
        suggest_class(s);
}

suif_query_outcome suif_query(suif_pipeline *pipeline, const char *query, sty_ion *out)
{
    zot_context *context = pipeline->session->context;
    search s = {.pipeline = pipeline,
                .query = sty_intern(zot_lexicon(context), query),
                .is_loaded_class = zot_find_class(context, query),
                .guess.wanted = query,
                .outcome = SUIF_QUERY_BAD_INPUT};
    s.is_word = s.is_loaded_class || is_word(query) || is_tag(query);
    if (!sty_run_deep(search_program, &s))
        sty_error(pipeline->doc, STY_NOWHERE, "out of memory");
    if (s.rows.count > 0)
        qsort(s.rows.items, s.rows.count, sizeof(row), compare_rows);
    for (size_t i = 0; i < s.rows.count; i++) {
        const row *each = &s.rows.items[i];
        if (s.outcome == SUIF_QUERY_DONE)
            sty_print(out, "%s:%u:%u: %s\n", each->at.file, each->at.line, each->at.column,
                      each->text);
        sty_free(each->text);
    }
    STY_RELEASE(&s.rows);
    sty_map_release(&s.classes);
    sty_map_release(&s.file_ranks);
    suif_pattern_free(s.pattern);
    return s.outcome;
}
