/* Questions about the user's command line, and the building of ours from it. */
#include "cc.h"

#include <sys/stat.h>

const char *cc_format(const cc_job *job, const char *format, ...)
{
    sty_ion text = {0};
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(&text, format, arguments);
    va_end(arguments);
    const char *kept = sty_intern(job->lexicon, sty_ion_text(&text));
    sty_ion_release(&text);
    return kept;
}

void cc_add(suif_compiler_words *words, const char *const *more)
{
    for (; *more; more++)
        STY_PUSH(words, *more);
}

void cc_add_roles(const cc_job *job, suif_compiler_words *words, unsigned roles)
{
    for (size_t i = 0; i < job->line.count; i++)
        if (roles >> job->line.items[i].role & 1)
            cc_add(words, job->line.items[i].words);
}

suif_compiler_words cc_command(const cc_job *job, bool uses_launchers)
{
    suif_compiler_words words = {0};
    for (size_t i = uses_launchers ? 0 : job->launchers; i < job->compiler.count; i++)
        STY_PUSH(&words, job->compiler.items[i]);
    return words;
}

const suif_compiler_argument *cc_find(const cc_job *job, const char *name)
{
    for (size_t i = job->line.count; i-- > 0;)
        if (strcmp(job->line.items[i].name, name) == 0)
            return &job->line.items[i];
    return NULL;
}

bool cc_has_prefix(const cc_job *job, const char *prefix)
{
    for (size_t i = 0; i < job->line.count; i++)
        if (strncmp(job->line.items[i].words[0], prefix, strlen(prefix)) == 0)
            return true;
    return false;
}

bool cc_links(const cc_job *job)
{
    return !cc_find(job, "-c") && !cc_find(job, "-S");
}

bool cc_is_c(const suif_compiler_argument *argument)
{
    return argument->role == SUIF_ARGUMENT_INPUT &&
           (strcmp(argument->language, "c") == 0 || strcmp(argument->language, "cpp-output") == 0);
}

bool cc_is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode) &&
                                      !S_ISDIR(status.st_mode) && strcmp(path, "/dev/null") != 0);
}

bool cc_is_foreign_source(const suif_compiler_argument *argument)
{
    static const char *const extensions[] = {".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C",
                                             ".ii", ".m",  ".mm",  ".M",   ".h",   ".hpp"};
    if (argument->role != SUIF_ARGUMENT_INPUT || cc_is_c(argument))
        return false;
    if (*argument->language)
        return !strstr(argument->language, "assembler") && !cc_is_stream(argument->value);
    const char *extension = strrchr(argument->value, '.');
    for (size_t i = 0; extension && i < STY_COUNT(extensions); i++)
        if (strcmp(extension, extensions[i]) == 0)
            return true;
    return false;
}
