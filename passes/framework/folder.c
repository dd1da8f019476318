/* Output to a folder: a file for each file block, named after the last part of its source's path.
 * All are printed before any is written. */
#include "pipeline.h"

#include <errno.h>
#include <sys/stat.h>

enum { FOLDER_MODE = 0777 };

typedef struct page {
    const zot_object *file;
    suif_run *run; /* that writes it */
    const char *path;
    sty_ion text;
} page;

typedef STY_VECTOR(page) pages;

bool framework_is_folder(const char *path)
{
    return path && *path && path[strlen(path) - 1] == '/';
}

bool framework_make_folder(sty_therapist *doc, const char *folder)
{
    char *path = sty_copy_text(folder);
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, FOLDER_MODE);
        *slash = '/';
    }
    sty_free(path);
    return STY_WANT(doc, mkdir(folder, FOLDER_MODE) == 0 || errno == EEXIST, STY_IN_FILE(folder),
                    "cannot make the folder: %s", strerror(errno));
}

/* C's back end no longer needs the other languages to be absent. */
void framework_enlist_languages(suif_pipeline *pipeline)
{
    const suif_session *session = pipeline->session;
    sty_ion excused = {0}, needs = {0};
    for (size_t i = 0; i < session->passes.count; i++) {
        const suif_pass *pass = session->passes.items[i];
        if (pass->kind != SUIF_BACK_END || !pass->write_file || pass == pipeline->back.pass)
            continue;
        STY_PUSH(&pipeline->other_backs, (suif_run){.pipeline = pipeline, .pass = pass});
        sty_print(&excused, "no_%s ", pass->format);
    }
    FRAMEWORK_EACH_NAME (name, session, pipeline->result.needs)
        if (!framework_lists(sty_ion_text(&excused), name))
            sty_print(&needs, "%s ", name);
    pipeline->result.needs = sty_intern(zot_lexicon(session->context), sty_ion_text(&needs));
    sty_ion_release(&excused);
    sty_ion_release(&needs);
}

static suif_run *writer_of(suif_run *usual, const zot_object *file)
{
    suif_pipeline *pipeline = usual->pipeline;
    for (size_t i = 0; i < pipeline->other_backs.count; i++)
        if (strcmp(pipeline->other_backs.items[i].pass->format, pyg_file_block_language(file)) == 0)
            return &pipeline->other_backs.items[i];
    return usual;
}

static const char *path_for(const suif_run *run, const zot_object *file, size_t number)
{
    const suif_session *session = run->pipeline->session;
    const char *name = pyg_file_block_name(file), *extensions = run->pass->extensions;
    name = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    name += strspn(name, ".-");
    name = *name ? name : "unnamed";
    int size = (int)(strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : strlen(name));
    const char *extension = run->pass->extension_of ? run->pass->extension_of(run, file)
                                                    : framework_next_name(session, &extensions);
    extension = extension ? extension + (*extension == '.') : run->pass->format;
    const char *folder = run->pipeline->plan.output;
    return framework_keep(
        session, number > 1 ? sty_format("%s%.*s-%zu.%s", folder, size, name, number, extension)
                            : sty_format("%s%.*s.%s", folder, size, name, extension));
}

/* The first file of a name keeps it, and the others take numbers that no file has. */
static void name_pages(pages *all)
{
    sty_map taken = {0};
    for (page *it = all->items; it < all->items + all->count; it++)
        sty_map_enter(&taken, it->path = path_for(it->run, it->file, 1), NULL);
    for (page *it = all->items; it < all->items + all->count; it++) {
        const char *plain = it->path;
        size_t number = sty_map_find(&taken, plain)->number + 1;
        while (number > 1 && sty_map_find(&taken, it->path = path_for(it->run, it->file, number)))
            number++;
        sty_map_enter(&taken, it->path, NULL);
        sty_map_find(&taken, plain)->number = number;
    }
    sty_map_release(&taken);
}

static bool put_page(suif_pipeline *pipeline, page *it)
{
    pipeline->output = sty_output_open(pipeline->doc, it->path);
    if (!pipeline->output)
        return false;
    sty_put_bytes(sty_output_ion(pipeline->output), sty_ion_text(&it->text), it->text.size);
    return framework_hold_output(pipeline, &pipeline->output);
}

static bool print_pages(suif_run *run, zot_object *file_set, pages *all)
{
    size_t errors = framework_start_run(run, file_set);
    bool going = true;
    for (page *it = all->items; going && it < all->items + all->count; it++)
        going = it->run != run || run->pass->write_file(run, it->file, &it->text);
    return framework_finish_run(run, errors, going);
}

bool framework_write_folder(suif_run *run, zot_object *file_set)
{
    sty_therapist *doc = run->pipeline->doc;
    pages all = {0};
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        STY_PUSH(&all, (page){.file = file, .run = writer_of(run, file)});
    name_pages(&all);
    bool going = print_pages(run, file_set, &all);
    for (size_t i = 0; going && i < run->pipeline->other_backs.count; i++)
        going = print_pages(&run->pipeline->other_backs.items[i], file_set, &all);
    going = going && framework_make_folder(doc, run->pipeline->plan.output);
    for (size_t i = 0; i < all.count; i++) {
        going = going && put_page(run->pipeline, &all.items[i]);
        sty_ion_release(&all.items[i].text);
    }
    STY_RELEASE(&all);
    return going;
}
