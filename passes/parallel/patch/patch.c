/* `--to patch`: the directives that passes added, as a diff against the user's files. A place in a
 * file may stand for several loops, as in a header that two files include. It gets a directive only
 * if they all want the same one. */
#include "patch.h"

#include <passes/builtin.h>
#include <stdlib.h>
#include <suif/openmp.h>
#include <zot/walk.h>

/* What one file block knows by one name. */
typedef struct view {
    patch_file *file;
    const char *obstacle; /* to any addition, or NULL */
    bool is_checked;
} view;

/* A loop, or another statement with an added directive. */
typedef struct candidate {
    const zot_object *statement;
    const char *place; /* interned: its file, line and column */
    patch_file *file;
    const char *lines, *obstacle; /* interned; both NULL if it wants nothing */
} candidate;

typedef struct writer {
    sty_lexicon *lexicon;
    sty_pool pool;
    STY_VECTOR(patch_file *) files;
    sty_map files_by_name;
    sty_map views; /* of the file block under way, by name */
    STY_VECTOR(candidate) candidates;
} writer;

/* Takes the text, which may be NULL. */
static const char *keep(const writer *w, char *text)
{
    const char *kept = text ? sty_intern(w->lexicon, text) : NULL;
    sty_free(text);
    return kept;
}

/* Without links and dots, which `patch` and git refuse, and from this folder if it is in it. */
static const char *plain_name(const writer *w, const char *path)
{
    char *whole = realpath(path, NULL), *here = realpath(".", NULL);
    size_t size = here && here[1] ? strlen(here) : 0;
    bool is_inside = whole && here && strncmp(whole, here, size) == 0 && whole[size] == '/';
    const char *name = sty_intern(w->lexicon, is_inside ? whole + size + 1 : whole ? whole : path);
    free(whole);
    free(here);
    return name;
}

static view *view_of(writer *w, const char *path)
{
    view *it = sty_map_get(&w->views, path);
    if (it)
        return it;
    it = sty_pool_alloc_zeroed(&w->pool, sizeof *it);
    sty_map_put(&w->views, path, it);
    const char *name = plain_name(w, path);
    it->file = sty_map_get(&w->files_by_name, name);
    if (!it->file) {
        it->file = sty_pool_alloc_zeroed(&w->pool, sizeof *it->file);
        it->file->name = name;
        sty_map_put(&w->files_by_name, name, it->file);
        STY_PUSH(&w->files, it->file);
    }
    return it;
}

/* The file has its text and lines once some view of it has no obstacle. */
static void check_view(view *it, const zot_object *block, const char *path)
{
    patch_file fresh = *it->file;
    fresh.text = (sty_ion){0};
    memset(&fresh.starts, 0, sizeof fresh.starts);
    it->is_checked = true;
    it->obstacle = suif_read_source(block, path, &fresh.text);
    if (!it->obstacle && !patch_find_lines(&fresh))
        it->obstacle = "some lines of its file end in a carriage return alone";
    if (!it->obstacle && it->file->starts.count == 0) {
        *it->file = fresh;
        return;
    }
    sty_ion_release(&fresh.text);
    STY_RELEASE(&fresh.starts);
}

static bool is_added(const zot_object *annote)
{
    return suif_omp_is_directive(annote) && !suif_omp_directive_is_in_source(annote);
}

/* Appends the directive's lines, or gives the reason why not, which the caller frees. */
static char *word_directive(suif_run *run, view *in, const zot_object *directive, sty_ion *lines)
{
    const zot_object *statement = zot_owner(directive);
    sty_position at = zot_position(statement);
    if (suif_omp_directive_rewriting(directive))
        return sty_format("it needs rewriting: %s", suif_omp_directive_rewriting(directive));
    if (!suif_is_loop(statement) || !in)
        return sty_format("it is not a loop of the source");
    if (!in->is_checked)
        check_view(in, suif_file_of(statement), at.file);
    if (in->obstacle)
        return sty_format("%s", in->obstacle);
    if (at.line == 0 || at.line >= in->file->starts.count)
        return sty_format("its file has no such line");
    const char *source = sty_ion_text(&in->file->text);
    return suif_write_directive(run, directive, source,
                                source + in->file->starts.items[at.line - 1], lines);
}

static void consider(suif_run *run, writer *w, const zot_object *statement)
{
    bool has_added = false;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        has_added |= is_added(annote);
    if (!has_added && !suif_is_loop(statement))
        return;
    sty_position at = zot_position(statement);
    view *in = at.file ? view_of(w, at.file) : NULL;
    candidate it = {.statement = statement, .file = in ? in->file : NULL};
    it.place = keep(w, sty_format("%s:%u:%u", in ? in->file->name : "", (unsigned)at.line,
                                  (unsigned)at.column));
    sty_ion lines = {0};
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement))
        if (is_added(annote) && !it.obstacle)
            it.obstacle = keep(w, word_directive(run, in, annote, &lines));
    if (has_added && !it.obstacle)
        it.lines = sty_intern(w->lexicon, sty_ion_text(&lines));
    sty_ion_release(&lines);
    STY_PUSH(&w->candidates, it);
}

static void decide(suif_run *run, writer *w)
{
    sty_map firsts = {0}, disputed = {0};
    for (size_t i = 0; i < w->candidates.count; i++) {
        candidate *it = &w->candidates.items[i];
        const candidate *first = sty_map_get(&firsts, it->place);
        if (!first)
            sty_map_put(&firsts, it->place, it);
        else if (first->lines != it->lines)
            sty_map_put(&disputed, it->place, it);
    }
    for (size_t i = 0; i < w->candidates.count; i++) {
        const candidate *it = &w->candidates.items[i];
        const char *obstacle = it->lines && sty_map_get(&disputed, it->place)
                                   ? "its text is compiled more than once, and not judged alike"
                                   : it->obstacle;
        if (obstacle)
            suif_skip(run, it->statement, "the loop is left out of the patch: %s", obstacle);
        else if (it->lines && it == sty_map_get(&firsts, it->place))
            STY_PUSH(&it->file->additions,
                     (patch_addition){zot_position(it->statement).line, it->lines});
    }
    sty_map_release(&firsts);
    sty_map_release(&disputed);
}

/* git takes a part off every name unless the first has no folder, and `patch -p0` takes none. */
static const char *common_prefix(const writer *w)
{
    for (size_t i = 0; i < w->files.count; i++)
        if (w->files.items[i]->additions.count > 0 && strchr(w->files.items[i]->name, '/'))
            return "./";
    return "";
}

static bool write_patch(suif_run *run, zot_object *file_set, sty_ion *out)
{
    writer *w = suif_run_state(run);
    w->lexicon = zot_lexicon(suif_run_context(run));
    ZOT_EACH_IN_LIST (block, pyg_file_set_files(file_set)) {
        ZOT_EACH (statement, block, &pyg_statement_class)
            consider(run, w, statement);
        sty_map_release(&w->views);
        w->views = (sty_map){0};
    }
    decide(run, w);
    const char *prefix = common_prefix(w);
    for (size_t i = 0; i < w->files.count; i++)
        patch_write_diff(w->files.items[i], prefix, out);
    return true;
}

static void release_writer(void *state)
{
    writer *w = state;
    for (size_t i = 0; i < w->files.count; i++) {
        sty_ion_release(&w->files.items[i]->text);
        STY_RELEASE(&w->files.items[i]->starts);
        STY_RELEASE(&w->files.items[i]->additions);
    }
    STY_RELEASE(&w->files);
    STY_RELEASE(&w->candidates);
    sty_map_release(&w->files_by_name);
    sty_map_release(&w->views);
    sty_pool_release(&w->pool);
}

bool suif_register_patch(suif_session *session)
{
    static const suif_pass pass = {
        .name = "write-patch",
        .help = "Writes a unified diff that adds the new OpenMP directives to the source files.",
        .kind = SUIF_BACK_END,
        .format = "patch",
        .extensions = "patch diff",
        .write = write_patch,
        .state_size = sizeof(writer),
        .release = release_writer,
    };
    return suif_add_pass(session, &pass);
}
