/* The preprocessor is the user's own Fortran compiler, so macros are what it would see. Where there
 * is none, the C compiler does the same job in its traditional mode. */
#include "parser.h"

#include <stdlib.h>
#include <sty/process.h>

static void ignore(void *data, sty_severity severity, sty_position where, const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

/* Runs the compiler that the variable names, or else `usual`. -1 if it could not be started. */
static int run(sty_therapist *doc, const char *variable, const char *usual,
               const suif_compiler_words *options, const char *const *ending, sty_ion *text)
{
    const char *setting = getenv(variable);
    char *compiler = sty_copy_text(setting ? setting : ""), *rest = NULL;
    suif_compiler_words command = {0};
    for (char *word = strtok_r(compiler, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        STY_PUSH(&command, word);
    if (command.count == 0)
        STY_PUSH(&command, usual);
    for (size_t i = 0; i < options->count; i++)
        STY_PUSH(&command, options->items[i]);
    do
        STY_PUSH(&command, *ending);
    while (*ending++);
    int status = sty_run_command(doc, &(sty_command){.arguments = command.items, .output = text});
    STY_RELEASE(&command);
    sty_free(compiler);
    return status;
}

bool fs_preprocess(sty_therapist *doc, const suif_compiler_arguments *arguments, const char *path,
                   sty_ion *text)
{
    suif_compiler_words options = {0};
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->items[i].role == SUIF_ARGUMENT_PREPROCESSOR)
            for (const char *const *word = arguments->items[i].words; *word; word++)
                STY_PUSH(&options, *word);
    if (fs_wants_openmp(arguments))
        STY_PUSH(&options, "-fopenmp");
    /* To the compiler, these would start an option or a file of options. */
    char *input = sty_format("%s%s", strchr("-@", *path) ? "./" : "", path);
    /* The form changes nothing here, but gfortran warns if it must guess one, as for .F77. */
    const char *const fortran[] = {"-cpp", "-E", "-ffree-form", "-x", "f95-cpp-input", input, NULL};
    const char *const c[] = {"-E", "-traditional-cpp", "-undef", "-nostdinc", "-x", "c", input,
                             NULL};
    bool is_chosen = getenv("SUIF_FC") != NULL;
    sty_therapist *deaf = sty_therapist_new("");
    sty_therapist_listen(deaf, ignore, NULL);
    int status = run(is_chosen ? doc : deaf, "SUIF_FC", "gfortran", &options, fortran, text);
    if (status < 0 && !is_chosen)
        status = run(doc, "SUIF_CC", "cc", &options, c, text);
    if (status > 0)
        sty_error(doc, STY_IN_FILE(path), "the preprocessor failed");
    sty_therapist_free(deaf);
    sty_free(input);
    STY_RELEASE(&options);
    return status == 0;
}

/* After the opening quote. */
static const char *read_marked_path(fs_lines *in, const char *at)
{
    sty_ion path = {0};
    for (; at < in->end && *at != '"'; at++) {
        at += *at == '\\' && at + 1 < in->end;
        sty_put_char(&path, *at);
    }
    const char *file = sty_intern(in->p->lexicon, sty_ion_text(&path));
    bool is_system = memchr(at, '3', (size_t)(in->end - at)) != NULL;
    if (in->p->is_preprocessed && *file != '<' && !is_system)
        fs_note_path(in->p, file);
    sty_ion_release(&path);
    return file;
}

void fs_read_line_marker(fs_lines *in)
{
    const char *at = fs_skip_blanks(in->start + 1, in->end);
    if (at == in->end || !fs_is_digit(*at)) {
        if (in->p->is_preprocessed)
            return;
        fs_error(in->p, fs_position(in, in->start),
                 "this line is for the preprocessor, which only reads a file whose extension is in "
                 "upper case, such as .F or .F90");
        in->p->has_stopped = true;
        return;
    }
    uint32_t line = 0;
    for (; at < in->end && fs_is_digit(*at); at++)
        line = line * 10 + (uint32_t)(*at - '0');
    at = fs_skip_blanks(at, in->end);
    if (at < in->end && *at == '"')
        in->file = read_marked_path(in, at + 1);
    in->line = line - 1;
}
