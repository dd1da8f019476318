/* Whole files: their form, the files that they include, and why they could not be read. A file is
 * first read on trial. If that fails but another form would do, the form is the one thing to tell.
 */
#include "../modules/folders.h"
#include "parser.h"

#include <strings.h>
#include <sty/encoding.h>
#include <sty/file.h>
#include <sys/stat.h>
#include <zot/context.h>

enum { SHORTEST_LINE = 7, LONGEST_LINE = 100000, MOST_NESTED_INCLUDES = 1000 };

void fs_note_path(fs_parser *p, const char *path)
{
    for (size_t i = 0; i < p->source->paths.count; i++)
        if (p->source->paths.items[i] == path)
            return;
    STY_PUSH(&p->source->paths, path);
}

/* The path of the file `name` in a folder, if it is there. */
static const char *find_in(fs_parser *p, const char *folder, size_t size, const char *name,
                           struct stat *status)
{
    bool needs_slash = size > 0 && folder[size - 1] != '/';
    char *path = sty_format("%.*s%s%s", (int)size, folder, needs_slash ? "/" : "", name);
    const char *found =
        stat(path, status) == 0 && S_ISREG(status->st_mode) ? sty_intern(p->lexicon, path) : NULL;
    sty_free(path);
    return found;
}

static const char *find_beside(fs_parser *p, const char *file, const char *name,
                               struct stat *status)
{
    const char *slash = strrchr(file, '/');
    return find_in(p, file, slash ? (size_t)(slash + 1 - file) : 0, name, status);
}

static const char *find_included(const fs_lines *in, const char *name, struct stat *status)
{
    fs_parser *p = in->p;
    if (*name == '/')
        return find_in(p, "", 0, name, status);
    const char *found = find_beside(p, p->path, name, status);
    for (size_t i = 0; !found && i < p->arguments->count; i++) {
        const suif_compiler_argument *each = &p->arguments->items[i];
        if (each->value && strcmp(each->name, "-I") == 0)
            found = find_in(p, each->value, strlen(each->value), name, status);
    }
    return found ? found : find_beside(p, in->file, name, status);
}

static const char *open_included(fs_lines *in, const fs_node *name, struct stat *status)
{
    if (!in->p->source) {
        fs_error(in->p, name->at, "only a file can have an INCLUDE line");
        return NULL;
    }
    const char *path = find_included(in, name->text, status);
    if (!path && !fm_builtin_include(name->text))
        fs_error(in->p, name->at, "cannot find '%s' beside the source or in a folder given by -I",
                 name->text);
    for (const fs_lines *each = in; path && each; each = each->includer)
        if (each->device == status->st_dev && each->inode == status->st_ino) {
            fs_error(in->p, name->at, "'%s' includes itself", path);
            return NULL;
        }
    return path;
}

void fs_include(fs_lines *in, const fs_node *name)
{
    fs_parser *p = in->p;
    struct stat status = {0};
    sty_ion text = {0};
    p->nested_includes = in->includer ? p->nested_includes + 1 : 0;
    if (p->nested_includes > MOST_NESTED_INCLUDES) {
        fs_error(p, name->at, "one INCLUDE line leads to more than %d others",
                 MOST_NESTED_INCLUDES);
        p->has_stopped = true;
        return;
    }
    const char *path = open_included(in, name, &status);
    const char *builtin = path || !p->source ? NULL : fm_builtin_include(name->text);
    if (builtin)
        sty_put(&text, builtin);
    if (builtin || (path && sty_read_file(p->doc, path, &text))) {
        fs_lines included = {.p = p,
                             .includer = in,
                             .device = status.st_dev,
                             .inode = status.st_ino,
                             .file = builtin ? name->text : path,
                             .line = 1};
        bool was_preprocessed = p->is_preprocessed;
        p->is_preprocessed = false;
        if (path)
            fs_note_path(p, path);
        fs_join_comments(&included.waiting, &in->comments);
        fs_read_lines(&included, sty_ion_text(&text), text.size);
        fs_join_comments(&in->comments, &included.comments);
        fs_join_comments(&in->comments, &included.waiting);
        p->is_preprocessed = was_preprocessed;
    } else {
        fs_error(p, name->at, "cannot include '%s'", name->text);
        p->has_stopped = true;
    }
    sty_ion_release(&text);
}

/* Reads the text, and frees what the parser needed for that. Gives the comments at its end. */
static const fs_comment *parse(fs_parser *p, const char *text, size_t size)
{
    fs_lines in = {.p = p, .file = p->path, .line = 1};
    fs_read_lines(&in, text, size);
    fs_join_comments(&in.comments, &in.waiting);
    fs_release_scanner(p);
    sty_ion_release(&p->text);
    sty_ion_release(&p->scratch);
    STY_RELEASE(&p->places);
    STY_RELEASE(&p->tokens);
    return in.comments.first;
}

/* Fills in the source, and gives the parser as it ended. The caller frees its first error. */
static fs_parser parse_source(const fs_parser *settings, fs_form form, bool is_trial, sty_ion *text)
{
    fs_parser p = *settings;
    p.form = form;
    p.is_trial = is_trial;
    p.source->paths.count = 0;
    fs_note_path(&p, p.path);
    p.source->last_comments = parse(&p, sty_ion_text(text), text->size);
    p.source->statements = p.statements.first;
    p.source->is_fixed_form = form.is_fixed;
    p.source->is_upper_case = p.upper_keywords > p.lower_keywords;
    return p;
}

static bool reads_as(const fs_parser *settings, fs_form form, sty_ion *text)
{
    fs_parser p = parse_source(settings, form, true, text);
    sty_free(p.first_error);
    return p.errors == 0 && p.statements.first;
}

static void explain_failure(const fs_parser *settings, const fs_parser *failed, sty_ion *text)
{
    fs_form form = failed->form;
    sty_position at = failed->first_error_at;
    if (form.is_fixed && form.line_length && reads_as(settings, (fs_form){true, 0}, text))
        sty_error(settings->doc, at,
                  "%s; statements run past column %zu, so use --set fortran.line-length=0",
                  failed->first_error, form.line_length);
    else if (!reads_as(settings, (fs_form){!form.is_fixed, form.line_length}, text))
        parse_source(settings, form, false, text);
    else if (form.is_fixed)
        sty_error(settings->doc, at,
                  "this is free form, but is read as fixed form; name the file .f90 or use --set "
                  "fortran.form=free");
    else
        sty_error(settings->doc, at,
                  "%s; the file reads as fixed form, so name it .f or use --set fortran.form=fixed",
                  failed->first_error);
}

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

static bool is_fixed_extension(const char *extension)
{
    static const char *const fixed[] = {"f", "for", "ftn", "f77", "fpp"};
    for (size_t i = 0; i < STY_COUNT(fixed); i++)
        if (strcasecmp(extension, fixed[i]) == 0)
            return true;
    return false;
}

static bool parse_file(const fs_parser *settings, const char *chosen, size_t length, sty_ion *text)
{
    const char *extension = extension_of(settings->path);
    fs_form form = {strcmp(chosen, "fixed") == 0, length};
    if (strcmp(chosen, "auto") == 0)
        form.is_fixed = fs_lower(*extension) == 'f'
                            ? is_fixed_extension(extension)
                            : !reads_as(settings, form, text) &&
                                  reads_as(settings, (fs_form){true, length}, text);
    fs_parser p = parse_source(settings, form, true, text);
    if (p.errors)
        explain_failure(settings, &p, text);
    sty_free(p.first_error);
    return p.errors == 0;
}

bool fs_read_file(suif_run *run, const char *path, sty_pool *pool, fs_source *source)
{
    const char *extension = extension_of(path);
    suif_compiler_arguments arguments = {0};
    fs_parser p = {.doc = suif_run_therapist(run),
                   .lexicon = zot_lexicon(suif_run_context(run)),
                   .pool = pool,
                   .is_preprocessed = *extension == 'F' || strcmp(extension, "fpp") == 0,
                   .arguments = &arguments,
                   .source = source};
    *source = (fs_source){0};
    p.path = sty_intern(p.lexicon, sty_input_name(path));
    int64_t length = suif_option_integer(run, "line-length");
    STY_NEED(p.doc, length == 0 || (length >= SHORTEST_LINE && length <= LONGEST_LINE), STY_NOWHERE,
             "fortran.line-length must be from %d to %d, or 0 for no limit", SHORTEST_LINE,
             LONGEST_LINE);
    const char *const *words = suif_preprocessor_arguments(run);
    sty_ion text = {0};
    bool is_read =
        !words || suif_read_compiler_arguments(p.doc, p.lexicon, NULL, words, &arguments);
    /* A pipe can be read only once. An empty file is what a failed copy leaves. */
    struct stat file;
    if (is_read && !(p.is_preprocessed && stat(path, &file) == 0 && S_ISFIFO(file.st_mode)))
        is_read = sty_read_file(p.doc, path, &text) &&
                  sty_check_encoding(p.doc, path, text.bytes, text.size) &&
                  STY_WANT(p.doc, text.size > 0, STY_IN_FILE(p.path), "the file is empty");
    if (is_read && p.is_preprocessed) {
        text.size = 0;
        is_read = fs_preprocess(p.doc, &arguments, path, &text);
    }
    p.has_openmp = fs_wants_openmp(&arguments);
    is_read = is_read && parse_file(&p, suif_option_string(run, "form"), (size_t)length, &text);
    sty_ion_release(&text);
    STY_RELEASE(&arguments);
    return is_read;
}

bool fs_read_text(zot_context *context, const char *text, sty_position origin, fs_goal goal,
                  sty_pool *pool, fs_node **result)
{
    fs_parser p = {.doc = zot_therapist(context),
                   .lexicon = zot_lexicon(context),
                   .pool = pool,
                   .goal = goal,
                   .has_holes = true,
                   .path = origin.file};
    parse(&p, text, strlen(text));
    *result = p.statements.first;
    if (p.errors == 0 && goal != FS_STATEMENTS && (!*result || (*result)->next))
        fs_error(&p, (sty_position){origin.file, 1, 1}, "expected one %s",
                 goal == FS_EXPRESSION ? "expression" : "type");
    return p.errors == 0;
}
