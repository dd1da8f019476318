/* The preprocessor is the user's own compiler, so headers and macros are what it would see. */
#include "preprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <passes/compiler_arguments.h>
#include <stdlib.h>
#include <sty/encoding.h>
#include <sty/file.h>
#include <sty/process.h>
#include <sys/stat.h>
#include <unistd.h>

typedef suif_compiler_words words;

/* Starts a command with the words of `$SUIF_CC`, which lie in the text that the caller frees. */
static char *name_compiler(words *into)
{
    const char *setting = getenv("SUIF_CC");
    char *text = sty_copy_text(setting ? setting : ""), *rest = NULL;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        STY_PUSH(into, word);
    if (into->count == 0)
        STY_PUSH(into, "cc");
    return text;
}

int cr_run_compiler(sty_therapist *doc, const char *const *options, sty_command command)
{
    words arguments = {0};
    char *compiler = name_compiler(&arguments);
    do
        STY_PUSH(&arguments, *options);
    while (*options++);
    command.arguments = arguments.items;
    int status = sty_run_command(doc, &command);
    STY_RELEASE(&arguments);
    sty_free(compiler);
    return status;
}

/* The compiler would warn of each NUL in a wide encoding. */
static bool check_encoding(sty_therapist *doc, const char *path)
{
    char start[4];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    ssize_t size = read(descriptor, start, sizeof start);
    close(descriptor);
    return size < 0 || sty_check_encoding(doc, path, start, (size_t)size);
}

/* The compiler's own words for a missing file would name the compiler, and it takes an empty one,
 * which is what a failed copy leaves, for a program. */
static bool is_readable(sty_therapist *doc, const char *path)
{
    struct stat status = {0};
    int error = stat(path, &status) != 0 || access(path, R_OK) != 0 ? errno
                : S_ISDIR(status.st_mode)                           ? EISDIR
                                                                    : 0;
    STY_NEED(doc, !error, STY_IN_FILE(path), "cannot read: %s", strerror(error));
    if (!S_ISREG(status.st_mode))
        return true;
    STY_NEED(doc, status.st_size > 0, STY_IN_FILE(path), "the file is empty");
    return check_encoding(doc, path);
}

static bool has(const sty_ion *text, const char *part)
{
    return text->size > 0 && memmem(text->bytes, text->size, part, strlen(part)) != NULL;
}

/* gcc leaves the macros of `#pragma omp` alone unless OpenMP is on. */
static bool has_unexpanded_pragmas(const sty_ion *text)
{
    return has(text, "\n#pragma omp ") && !has(text, "\n#define _OPENMP ") &&
           !has(text, "\n#define __clang__ ");
}

/* Turns OpenMP on in a way that neither the program nor its headers can see. */
static void add_hidden_openmp(words *command)
{
    for (size_t i = 0; i < command->count; i++)
        if (strcmp(command->items[i], "-fopenmp") == 0 ||
            strncmp(command->items[i], "-D_OPENMP", strlen("-D_OPENMP")) == 0)
            return;
    STY_PUSH(command, "-Wp,-fopenmp");
    STY_PUSH(command, "-U_OPENMP");
}

static int run_words(sty_therapist *doc, words *command, sty_ion *input, sty_ion *text)
{
    STY_PUSH(command, NULL);
    command->count--;
    return sty_run_command(doc, &(sty_command){.arguments = command->items,
                                               .input = input ? sty_ion_text(input) : NULL,
                                               .input_size = input ? input->size : 0,
                                               .output = text});
}

/* Standard input and devices go through our own reading, which has a limit. The compiler's has
 * none, but a named pipe must stay with it, for __FILE__ and the headers beside it. */
static bool is_stream(const char *path)
{
    struct stat file;
    return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && S_ISCHR(file.st_mode));
}

static int run_on_stream(sty_therapist *doc, words *command, const char *path, sty_ion *text)
{
    sty_ion input = {0};
    bool is_read =
        sty_read_file(doc, path, &input) && sty_check_encoding(doc, path, input.bytes, input.size);
    int status = is_read ? run_words(doc, command, &input, text) : -1;
    sty_ion_release(&input);
    return status;
}

/* The rare file with OpenMP is read twice, which a pipe cannot be. */
static int run_preprocessor(sty_therapist *doc, words *command, const char *path, sty_ion *text)
{
    struct stat file = {0};
    bool can_repeat = strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISREG(file.st_mode);
    if (can_repeat) {
        int status = run_words(doc, command, NULL, text);
        if (status != 0 || !has_unexpanded_pragmas(text))
            return status;
        text->size = 0;
        STY_PUSH(command, "-w");
    }
    add_hidden_openmp(command);
    return is_stream(path) ? run_on_stream(doc, command, path, text)
                           : run_words(doc, command, NULL, text);
}

bool cr_preprocess(suif_run *run, const char *path, bool shows_includes, sty_ion *text)
{
    sty_therapist *doc = suif_run_therapist(run);
    bool is_piped = strcmp(path, "-") == 0;
    if (!is_piped && !is_readable(doc, path))
        return false;
    /* To the compiler, these would start an option or a file of options. */
    char *input = sty_format("%s%s", !is_piped && strchr("-@", *path) ? "./" : "", path);
    words command = {0};
    char *compiler = name_compiler(&command);
    for (const char *const *each = suif_preprocessor_arguments(run); each && *each; each++)
        STY_PUSH(&command, *each);
    const char *const ending[] = {"-E", "-dD", "-x", "c", is_stream(path) ? "-" : input};
    for (size_t i = 0; i < STY_COUNT(ending); i++)
        STY_PUSH(&command, ending[i]);
    if (shows_includes)
        STY_PUSH(&command, "-dI");
    int status = suif_accept_compiler_options(doc, STY_NOWHERE, &command)
                     ? run_preprocessor(doc, &command, path, text)
                     : -1;
    if (status > 0)
        sty_error(doc, STY_IN_FILE(path), "the preprocessor, '%s', failed", command.items[0]);
    STY_RELEASE(&command);
    sty_free(input);
    sty_free(compiler);
    return status == 0;
}

cr_macros cr_find_macros(const char *text)
{
    const char *end = text;
    while (*end == '#' || *end == '\n') {
        end += strcspn(end, "\n");
        end += *end == '\n';
    }
    const char *first = memmem(text, (size_t)(end - text), "#define __STDC__ ", 17);
    if (!first)
        return (cr_macros){text, text, {0}};
    /* What follows the compiler's own macros is the program's. */
    const char *own = memmem(first, (size_t)(end - first), " \"<command", 10);
    return (cr_macros){text, own ? own : end, {0}};
}

const char *cr_macro(void *macros, const char *name)
{
    cr_macros *known = macros;
    sty_ion *value = &known->value;
    value->size = 0;
    sty_print(value, "#define %s ", name);
    const char *found =
        memmem(known->start, (size_t)(known->end - known->start), value->bytes, value->size);
    if (!found)
        return NULL;
    found += value->size;
    value->size = 0;
    sty_put_bytes(value, found, strcspn(found, "\r\n"));
    return sty_ion_text(value);
}

const char *cr_standard(const suif_run *run, cr_macros *macros)
{
    if (macros->start != macros->end) {
        bool is_strict = cr_macro(macros, "__STRICT_ANSI__") != NULL;
        const char *version = cr_macro(macros, "__STDC_VERSION__");
        if (version && strtol(version, NULL, 10) >= 199901)
            return is_strict ? "c17" : "gnu17";
        return is_strict ? "c89" : "gnu89";
    }
    const char *standard = NULL;
    for (const char *const *each = suif_preprocessor_arguments(run); each && *each; each++)
        if (strncmp(*each, "-std=", 5) == 0)
            standard = *each + 5;
    return standard;
}
