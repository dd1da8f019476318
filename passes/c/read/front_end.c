/* The passes that read C, and the language that reads its snippets. */
#include "comments.h"
#include "includes.h"
#include "preprocess.h"
#include "snippet.h"
#include "tokens.h"

#include <passes/builtin.h>
#include <passes/remark.h>
#include <sty/encoding.h>
#include <sty/file.h>
#include <sys/stat.h>

/* Spares the survey of a stored text that has no originals, and no comments of its own. */
static bool may_give_comments(const char *text, const struct timespec *made)
{
    if (!made || made->tv_sec != 0)
        return true;
    while ((text = strchr(text, '/')))
        if (*++text == '*' || *text == '/')
            return true;
    return false;
}

static zot_object *read_text(suif_run *run, const char *path, sty_ion *text, cr_includes *includes,
                             const struct timespec *made)
{
    size_t size = text->size;
    sty_put_bytes(text, "\0", 2);
    cr_macros macros = cr_find_macros(text->bytes);
    const char *standard = cr_standard(run, &macros);
    zot_object *file_set = suif_make_file_set(
        suif_run_context(run), macros.start == macros.end ? NULL : cr_macro, &macros);
    bool has_gnu89_inline = cr_macro(&macros, "__GNUC_GNU_INLINE__") != NULL;
    sty_ion_release(&macros.value);
    if (!file_set)
        return NULL;
    cr_reader reader = {0};
    cr_start(&reader, pyg_add_file(file_set, path, "c"), standard);
    reader.has_gnu89_inline |= has_gnu89_inline;
    reader.includes = includes;
    if (suif_option_boolean(run, "comments") && may_give_comments(text->bytes, made))
        cr_start_comments(&reader, text->bytes, size, made);
    cr_remember_names(&reader);
    cr_parse(&reader, TOKEN_START_FILE, text->bytes, size);
    if (reader.errors == 0) {
        cr_end_items(&reader);
        cr_complete_tentatives(&reader);
        cr_resolve_aliases(&reader, reader.file);
        cr_resolve_early_pragmas(&reader, reader.file);
        if (!made)
            cr_note_sources(&reader);
    }
    cr_finish_comments(&reader);
    const char *obstacle = includes ? cr_finish_includes(&reader) : NULL;
    if (obstacle)
        suif_remark(run, reader.file, "expanded", "includes are not recorded: %s", obstacle);
    cr_release(&reader);
    if (reader.errors == 0)
        return file_set;
    zot_discard(file_set);
    return NULL;
}

static zot_object *read_source(suif_run *run, const char *path)
{
    sty_ion text = {0};
    cr_includes includes = {.arguments = suif_preprocessor_arguments(run)};
    bool records = strcmp(suif_option_string(run, "headers"), "include") == 0;
    zot_object *file_set = cr_preprocess(run, path, records, &text)
                               ? read_text(run, path, &text, records ? &includes : NULL, NULL)
                               : NULL;
    sty_ion_release(&text);
    return file_set;
}

static zot_object *read_preprocessed(suif_run *run, const char *path)
{
    sty_ion text = {0};
    sty_therapist *doc = suif_run_therapist(run);
    bool is_read =
        sty_read_file(doc, path, &text) && sty_check_encoding(doc, path, text.bytes, text.size) &&
        STY_WANT(doc, text.size > 0, STY_IN_FILE(sty_input_name(path)), "the file is empty");
    /* As the preprocessor does. Otherwise the first line marker would hide the whole program. */
    if (is_read)
        sty_end_lines_with_newlines(&text);
    /* Files that are newer than the text are not its originals. Of a piped one, none is known to
     * be. */
    struct stat status;
    bool has_originals = suif_option_boolean(run, "originals") && strcmp(path, "-") != 0 &&
                         stat(path, &status) == 0 && S_ISREG(status.st_mode);
    struct timespec made = has_originals ? status.st_mtim : (struct timespec){0};
    zot_object *file_set = is_read ? read_text(run, path, &text, NULL, &made) : NULL;
    sty_ion_release(&text);
    return file_set;
}

static const suif_option source_options[] = {
    {.name = "comments",
     .type = SUIF_OPTION_BOOLEAN,
     .default_value = "true",
     .help = "Take comments, blank lines and columns from the original files."},
    {.name = "headers",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "include",
     .help = "Whether to record the includes of a .c file, so that they can be given back.",
     .choices = "include expand"},
    {0},
};

static const suif_option preprocessed_options[] = {
    {.name = "comments",
     .type = SUIF_OPTION_BOOLEAN,
     .default_value = "true",
     .help = "Keep comments and blank lines."},
    {.name = "originals",
     .type = SUIF_OPTION_BOOLEAN,
     .default_value = "false",
     .help = "Take comments, blank lines and columns from the files that the line markers name."},
    {0},
};

static const suif_pass source_pass = {
    .name = "read-c",
    .help = "Reads C, after running the preprocessor of $SUIF_CC on it.",
    .kind = SUIF_FRONT_END,
    .options = source_options,
    .format = "c",
    .extensions = "c",
    .generates = "no_cfg no_instruction_lists no_phi",
    .read = read_source,
};

static const suif_pass preprocessed_pass = {
    .name = "read-i",
    .help = "Reads C that is already preprocessed.",
    .kind = SUIF_FRONT_END,
    .options = preprocessed_options,
    .format = "i",
    .extensions = "i",
    .generates = "no_cfg no_instruction_lists no_phi",
    .read = read_preprocessed,
};

static const suif_language language = {.name = "c", .parse = cr_parse_snippet};

bool suif_register_c_reader(suif_session *session)
{
    return suif_add_pass(session, &source_pass) && suif_add_pass(session, &preprocessed_pass) &&
           suif_add_language(session, &language);
}
