/* The search for a module: among the inputs, then on the `-I` path, then among our own. An input
 * that is still to come is parsed early, and only once; the module that is wanted of it is then
 * read into a file set of its own. */
#include "library.h"

#include "../modules/imports.h"

#include <passes/language.h>

/* An input's statements, kept until it has a file set. */
typedef struct fr_text {
    sty_pool pool;
    fs_source source;
    fr_parts parts;
    bool is_parsed, is_faulty, is_taken;
} fr_text;

static void release_text(fr_text *text)
{
    sty_pool_release(&text->pool);
    STY_RELEASE(&text->source.paths);
    STY_RELEASE(&text->parts);
    text->source.statements = NULL;
}

static void release_library(void *memory)
{
    fr_library *library = memory;
    for (size_t i = 0; i < library->text_count; i++)
        release_text(&library->texts[i]);
    for (size_t i = 0; i < library->scratch.count; i++)
        zot_discard(library->scratch.items[i]);
    sty_free(library->texts);
    sty_map_release(&library->modules);
    STY_RELEASE(&library->pending);
    STY_RELEASE(&library->scratch);
    fm_release_folders(&library->folders);
}

fr_library *fr_library_of(suif_run *run)
{
    fr_library *library = suif_front_end_memory(run, sizeof *library, release_library);
    if (!library->texts) {
        suif_list_inputs(run, &library->text_count);
        library->texts = sty_alloc_zeroed(library->text_count, sizeof *library->texts);
    }
    return library;
}

static bool parse(suif_run *run, const char *path, fr_text *text)
{
    if (!text->is_parsed)
        text->is_faulty = !fs_read_file(run, path, &text->pool, &text->source);
    text->is_parsed = true;
    return !text->is_faulty;
}

zot_object *fr_read_input(suif_run *run, const char *path)
{
    size_t count = 0, index = 0, errors = sty_error_count(suif_run_therapist(run));
    const suif_input *inputs = suif_list_inputs(run, &count);
    fr_text *texts = fr_library_of(run)->texts;
    while (inputs[index].path != path || texts[index].is_taken)
        index++;
    fr_text *text = &texts[index];
    text->is_taken = true;
    zot_object *file_set = parse(run, path, text) ? fr_read_source(run, path, &text->source) : NULL;
    if (file_set && sty_error_count(suif_run_therapist(run)) == errors)
        release_text(text);
    return file_set;
}

static const zot_object *read_early(suif_run *run, const char *path, const fs_source *source,
                                    const char *name)
{
    zot_object *file_set = fr_read_source(run, path, source);
    STY_PUSH(&fr_library_of(run)->scratch, file_set);
    return file_set ? fm_find_module(file_set, name) : NULL;
}

/* The statements are copied, as the file's own reading may come by while these are in use. */
static const zot_object *read_part_early(suif_run *run, const char *path, fr_text *text,
                                         const fr_part *part)
{
    fs_source source = {.is_fixed_form = text->source.is_fixed_form};
    fs_node **end = &source.statements;
    for (const fs_node *it = part->first; it != part->last->next; it = it->next) {
        *end = sty_pool_alloc(&text->pool, sizeof **end);
        **end = *it;
        end = &(*end)->next;
    }
    *end = NULL;
    return read_early(run, path, &source, part->module);
}

static const zot_object *seek_among_read(const suif_run *run, const char *name)
{
    size_t count = 0;
    const suif_input *inputs = suif_list_inputs(run, &count);
    for (size_t i = 0; i < count; i++) {
        const zot_object *module =
            inputs[i].file_set ? fm_find_module(inputs[i].file_set, name) : NULL;
        if (module && !suif_f_module_is_imported(module))
            return module;
    }
    return NULL;
}

/* It fails too if the module may be in an input that could not be read. */
static bool seek_among_unread(suif_run *run, const char *name, const zot_object **module)
{
    size_t count = 0;
    const suif_input *inputs = suif_list_inputs(run, &count);
    bool are_sound = true;
    for (size_t i = 0; i < count; i++) {
        fr_text *text = &fr_library_of(run)->texts[i];
        if (inputs[i].file_set || inputs[i].front_end->read != fr_read_input) {
            are_sound &= inputs[i].file_set || !inputs[i].front_end->stores_ir;
            continue;
        }
        are_sound &= parse(run, inputs[i].path, text);
        if (!text->is_faulty && text->parts.count == 0)
            text->parts = fr_split_source(&text->source);
        for (size_t k = 0; k < text->parts.count; k++)
            if (text->parts.items[k].module == name)
                return (*module =
                            read_part_early(run, inputs[i].path, text, &text->parts.items[k]));
    }
    return are_sound;
}

static bool seek_builtin(suif_run *run, const char *name, const zot_object **module)
{
    char *file_name = sty_format("%s.h", name);
    const char *declarations = fm_builtin_include(file_name);
    const char *path = sty_intern(zot_lexicon(suif_run_context(run)), file_name);
    sty_free(file_name);
    if (!declarations)
        return true;
    char *text = sty_format("module %s\n%send module\n", name, declarations);
    sty_pool pool = {0};
    fs_source source = {0};
    if (fs_read_text(suif_run_context(run), text, STY_IN_FILE(path), FS_STATEMENTS, &pool,
                     &source.statements))
        *module = read_early(run, path, &source, name);
    sty_pool_release(&pool);
    sty_free(text);
    return *module != NULL;
}

bool fr_seek_module(suif_run *run, const char *name, const zot_object **module)
{
    fr_library *library = fr_library_of(run);
    *module = sty_map_get(&library->modules, name);
    if (sty_map_find(&library->modules, name))
        return *module != NULL;
    *module = seek_among_read(run, name);
    bool is_sound = (*module || seek_among_unread(run, name, module)) &&
                    (*module || fm_search_folders(&library->folders, run, name, module)) &&
                    (*module || seek_builtin(run, name, module));
    if (*module || !is_sound)
        sty_map_put(&library->modules, name, (void *)*module);
    return is_sound;
}
