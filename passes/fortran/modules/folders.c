/* The search of the `-I` path. In each folder MODULE.suif is tried first. Only if that fails are
 * all its IR files listed, once, by reading their externals and none of their bodies. */
#include "folders.h"
#include "imports.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <zot/clone.h>
#include <zot/file.h>
#include <zot/verify.h>

static const char extension[] = ".suif";

/* The next folder, or NULL. */
static const char *next_folder(const char *const **words)
{
    while (**words) {
        const char *word = *(*words)++;
        if (strncmp(word, "-I", 2) == 0 && (word[2] || **words))
            return word[2] ? word + 2 : *(*words)++;
    }
    return NULL;
}

static const char *path_in(zot_context *context, const char *folder, const char *name,
                           const char *ending)
{
    char *text = sty_format("%s/%s%s", folder, name, ending);
    const char *path = sty_intern(zot_lexicon(context), text);
    sty_free(text);
    return path;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static const zot_object *real_module(const zot_object *file_set, const char *name)
{
    const zot_object *module = fm_find_module(file_set, name);
    return module && !suif_f_module_is_imported(module) ? module : NULL;
}

/* The copy keeps no file open. */
static const zot_object *open_file(fm_folders *folders, zot_context *context, const char *path)
{
    if (sty_map_find(&folders->file_sets, path))
        return sty_map_get(&folders->file_sets, path);
    zot_object *stored = zot_read(context, path);
    bool is_sound = stored &&
                    STY_WANT(zot_therapist(context), pyg_is_file_set(stored), STY_IN_FILE(path),
                             "holds a %s, not a program", zot_class_of(stored)->name) &&
                    zot_load_all(stored) && zot_verify(stored);
    zot_object *file_set = is_sound ? zot_clone(stored, NULL) : NULL;
    zot_discard(stored);
    sty_map_put(&folders->file_sets, path, file_set);
    return file_set;
}

static void ignore_report(void *data, sty_severity severity, sty_position where,
                          const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

static void note_modules(zot_context *context, const char *path, sty_map *holders)
{
    sty_therapist_divert(zot_therapist(context), ignore_report, NULL);
    zot_object *root = zot_read(context, path);
    sty_therapist_divert(zot_therapist(context), NULL, NULL);
    if (!root)
        sty_warning(zot_therapist(context), STY_IN_FILE(path),
                    "this cannot be read, so it is not searched for modules");
    const zot_object *externals = pyg_is_file_set(root) ? pyg_file_set_externals(root) : NULL;
    ZOT_EACH_IN_LIST (symbol, externals ? pyg_table_symbols(externals) : NULL)
        if (suif_f_is_module_symbol(symbol) && !sty_map_find(holders, pyg_sto_name(symbol)) &&
            real_module(root, pyg_sto_name(symbol)))
            sty_map_put(holders, pyg_sto_name(symbol), (void *)path);
    zot_discard(root);
}

static int is_ir_name(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, extension) == 0;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static const sty_map *holders_in(fm_folders *folders, zot_context *context, const char *folder)
{
    sty_map *holders = sty_map_get(&folders->holders, folder);
    if (holders)
        return holders;
    holders = sty_alloc_zeroed(1, sizeof *holders);
    sty_map_put(&folders->holders, folder, holders);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_ir_name, compare_names);
    for (int i = 0; i < count; i++) {
        const char *path = path_in(context, folder, entries[i]->d_name, "");
        if (is_file(path))
            note_modules(context, path, holders);
        free(entries[i]);
    }
    free((void *)entries);
    return holders;
}

static bool try_file(fm_folders *folders, zot_context *context, const char *path, const char *name,
                     const zot_object **module)
{
    if (!path || !is_file(path))
        return true;
    const zot_object *file_set = open_file(folders, context, path);
    *module = file_set ? real_module(file_set, name) : NULL;
    return file_set != NULL;
}

bool fm_search_folders(fm_folders *folders, const suif_run *run, const char *name,
                       const zot_object **module)
{
    zot_context *context = suif_run_context(run);
    const char *const *words = suif_preprocessor_arguments(run);
    *module = NULL;
    bool going = true;
    for (const char *folder; going && !*module && (folder = next_folder(&words));) {
        going = try_file(folders, context, path_in(context, folder, name, extension), name, module);
        if (going && !*module)
            going = try_file(folders, context,
                             sty_map_get(holders_in(folders, context, folder), name), name, module);
    }
    return going;
}

void fm_print_folders(const suif_run *run, sty_ion *out)
{
    const char *const *words = suif_preprocessor_arguments(run);
    for (const char *folder, *comma = ""; (folder = next_folder(&words)); comma = ", ")
        sty_print(out, "%s'%s'", comma, folder);
}

void fm_release_folders(fm_folders *folders)
{
    for (sty_map_entry *it = NULL; (it = sty_map_next(&folders->holders, it));) {
        sty_map_release(it->pointer);
        sty_free(it->pointer);
    }
    for (sty_map_entry *it = NULL; (it = sty_map_next(&folders->file_sets, it));)
        zot_discard(it->pointer);
    sty_map_release(&folders->holders);
    sty_map_release(&folders->file_sets);
}

const char *fm_builtin_include(const char *file_name)
{
    static const struct {
        const char *kind, *name, *text;
    } files[] = {
#include "texts.inc"
    };
    size_t stem = strcspn(file_name, ".");
    for (size_t i = 0; strcmp(file_name + stem, ".h") == 0 && i < STY_COUNT(files); i++)
        if (strncmp(files[i].name, file_name, stem + 1) == 0)
            return files[i].text;
    return NULL;
}
