/* From preprocessed text, through the IR and the passes, to preprocessed text again. This runs in
 * a child process, whose end frees the IR. */
#include "cc.h"

#include <errno.h>
#include <inttypes.h>
#include <pyg/program.h>
#include <stdlib.h>
#include <sty/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { SHARED_FOLDER = 0777 };

/* In a .i file, gcc takes `# 12 "a.c"` but not `#line 12 "a.c"`. The check has already shown
 * each `#pragma message`. */
static bool write_translated(const cc_job *job, const cc_source *source, const char *printed)
{
    static const char directive[] = "#line ", message[] = "#pragma message";
    sty_ion text = {0}, out = {0};
    bool is_read = sty_read_file(job->doc, printed, &text);
    sty_put(&out, source->heading);
    for (const char *line = sty_ion_text(&text), *end = line + text.size; line < end;) {
        if (strncmp(line, directive, strlen(directive)) == 0) {
            sty_put(&out, "# ");
            line += strlen(directive);
        } else if (strncmp(line, message, strlen(message)) == 0) {
            line = strchrnul(line, '\n');
        }
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        const char *next = newline ? newline + 1 : end;
        sty_put_bytes(&out, line, (size_t)(next - line));
        line = next;
    }
    sty_ion_release(&text);
    return is_read && cc_write_file(job, source->translated, &out);
}

/* The compiler saves no .i file for one that it is given, so this names it as gcc would. */
static const char *saved_name(const cc_job *job, const cc_source *source)
{
    const suif_compiler_argument *option = cc_find(job, "-o"),
                                 *place = cc_find(job, "-save-temps=");
    const char *output =
        option && strcmp(option->value, "-") != 0 && strcmp(option->value, "/dev/null") != 0
            ? option->value
            : NULL;
    if (output && place && strcmp(place->value, "cwd") == 0)
        output = basename(output);
    if (cc_links(job))
        return cc_format(job, "%s-%s.i", output ? output : "a", source->stem);
    if (!output)
        return cc_format(job, "%s.i", source->stem);
    const char *end = strrchr(basename(output), '.');
    return cc_format(job, "%.*s.i", (int)(end ? (size_t)(end - output) : strlen(output)), output);
}

static bool save_temporary(const cc_job *job, const cc_source *source)
{
    if (strcmp(source->input->language, "c") != 0 ||
        !(cc_find(job, "-save-temps") || cc_find(job, "-save-temps=")))
        return true;
    sty_ion text = {0};
    return sty_read_file(job->doc, source->translated, &text) &&
           cc_write_file(job, saved_name(job, source), &text);
}

/* Other jobs may be making the same folders. */
static bool make_folders(const cc_job *job, const char *path)
{
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        const char *folder = sty_intern_bytes(job->lexicon, path, (size_t)(end - path));
        STY_NEED(job->doc, mkdir(folder, SHARED_FOLDER) == 0 || errno == EEXIST,
                 STY_IN_FILE(folder), "cannot make the folder: %s", strerror(errno));
    }
    return true;
}

/* A rebuild gives the same name, and another folder, source or output gives another. */
static const char *kept_name(const cc_job *job, const cc_source *source)
{
    const suif_compiler_argument *output = cc_find(job, "-o");
    char *here = getcwd(NULL, 0);
    const char *identity = cc_format(job, "%s\n%s\n%s", here ? here : "", source->input->value,
                                     output ? output->value : "");
    free(here);
    return cc_format(job, "%s/%s-%016" PRIx64 ".suif", job->recipe.keep_folder,
                     source->piped ? "stdin" : source->stem,
                     (uint64_t)XXH3_64bits(identity, strlen(identity)));
}

static bool keep(const cc_job *job, const cc_source *source, zot_object *file_set)
{
    if (!make_folders(job, job->recipe.keep_folder))
        return false;
    suif_pipeline *pipeline =
        suif_pipeline_new(job->session, &(suif_plan){.output = kept_name(job, source)});
    bool is_kept = pipeline && suif_pipeline_write(pipeline, file_set);
    suif_pipeline_free(pipeline);
    return is_kept;
}

/* The name in the heading, which for a .i file is that of the source that it came from. */
static const char *original_name(const cc_job *job, const cc_source *source)
{
    suif_compiler_words words = {0};
    suif_split_compiler_words(job->lexicon, strchr(source->heading, '"'), &words);
    const char *name = words.items[0];
    STY_RELEASE(&words);
    return name;
}

/* The reader asks $SUIF_CC for the types of rare builtins, which depend on the machine options. */
static void name_compiler_for_reader(const cc_job *job)
{
    suif_compiler_words words = cc_command(job, false);
    for (size_t i = 0; i < job->line.count; i++) {
        const suif_compiler_argument *each = &job->line.items[i];
        if (strcmp(each->name, "-m") == 0 || strcmp(each->name, "-target") == 0 ||
            strncmp(each->words[0], "--target=", strlen("--target=")) == 0)
            cc_add(&words, each->words);
    }
    sty_ion text = {0};
    for (size_t i = 0; i < words.count; i++)
        sty_print(&text, "%s ", words.items[i]);
    setenv("SUIF_CC", sty_ion_text(&text), 1);
    sty_ion_release(&text);
    STY_RELEASE(&words);
}

static int translate(cc_job *job, const void *data)
{
    const cc_source *source = data;
    name_compiler_for_reader(job);
    suif_plan plan = job->recipe.plan;
    plan.input = source->preprocessed;
    plan.output = cc_format(job, "%s/printed", source->folder);
    suif_pipeline *pipeline = suif_pipeline_new(job->session, &plan);
    zot_object *file_set = pipeline ? suif_pipeline_read(pipeline) : NULL;
    if (file_set)
        pyg_file_block_set_name(pyg_file_set_files(file_set), original_name(job, source));
    bool is_done = file_set && suif_pipeline_transform(pipeline, file_set) &&
                   suif_pipeline_write(pipeline, file_set) &&
                   write_translated(job, source, plan.output) && save_temporary(job, source) &&
                   (!job->recipe.keep_folder || keep(job, source, file_set));
    suif_pipeline_free(pipeline);
    return is_done ? 0 : CC_FAILURE;
}

int cc_translate(cc_job *job, const cc_source *source)
{
    return cc_in_child(job, translate, source);
}
