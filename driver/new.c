/* suif new: copies a project from templates/, which the build has embedded, under a new name. The
 * templates are working projects called my-name, or my_name where C needs an identifier. */
#include "driver.h"

#include <errno.h>
#include <stdlib.h>
#include <sty/file.h>
#include <sty/spelling.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 64, FOLDER_MODE = 0777 };

static const struct template_file {
    const char *kind, *name, *text;
} files[] = {
#include "templates.inc"
};

typedef struct project {
    driver_call *call;
    const char *name, *identifier;
    const char *prefix; /* where this command is installed or built, escaped for CMake */
} project;

/* The template's text for this project. It lasts as long as the call. */
static const char *fill(const project *made, const char *text)
{
    const struct {
        const char *mark, *value;
    } blanks[] = {
        {"my-name", made->name}, {"my_name", made->identifier}, {"@PREFIX@", made->prefix}};
    sty_ion out = {0};
    while (*text) {
        size_t i = 0;
        while (i < STY_COUNT(blanks) && strncmp(text, blanks[i].mark, strlen(blanks[i].mark)) != 0)
            i++;
        if (i == STY_COUNT(blanks)) {
            sty_put_char(&out, *text++);
        } else {
            sty_put(&out, blanks[i].value);
            text += strlen(blanks[i].mark);
        }
    }
    const char *filled = driver_keep(made->call, sty_copy_text(sty_ion_text(&out)));
    sty_ion_release(&out);
    return filled;
}

static bool is_free_for_pass(const project *made, const char *pattern)
{
    const char *name = fill(made, pattern);
    const suif_pass *pass = NULL;
    for (size_t i = 0; (pass = suif_pass_at(made->call->session, i)); i++) {
        STY_NEED(made->call->doc, strcmp(pass->name, name) != 0, STY_NOWHERE,
                 "there is already a pass named '%s'", name);
        STY_NEED(made->call->doc, !pass->format || strcmp(pass->format, name) != 0, STY_NOWHERE,
                 "there is already a kind of file named '%s'", name);
    }
    return true;
}

static bool suits_pass(const project *made)
{
    return is_free_for_pass(made, "my-name");
}

static bool suits_dialect(const project *made)
{
    static const char *const layers[] = {"sty_", "zot_", "pyg_", "suif_"};
    sty_therapist *doc = made->call->doc;
    const zot_context *context = suif_session_context(made->call->session);
    const char *cls = fill(made, "my_name_statement");
    STY_NEED(doc, !zot_find_dialect(context, made->identifier), STY_NOWHERE,
             "there is already a dialect named '%s'", made->identifier);
    STY_NEED(doc, !zot_find_class(context, cls), STY_NOWHERE, "there is already a class named '%s'",
             cls);
    for (size_t i = 0; i < STY_COUNT(layers); i++)
        STY_NEED(doc, strncmp(cls, layers[i], strlen(layers[i])) != 0, STY_NOWHERE,
                 "C names that start with '%s' belong to the library", layers[i]);
    return is_free_for_pass(made, "raise-my-name") && is_free_for_pass(made, "lower-my-name");
}

static const struct project_kind {
    const char *name;
    bool (*suits)(const project *made);
    const char *edit, *use;
} kinds[] = {
    {"pass", suits_pass, "my-name/plugin.c", "-p my-name --to c"},
    {"dialect", suits_dialect, "my-name/my-name.yaml and my-name/plugin.c",
     "-p raise-my-name --to text"},
};

static const struct project_kind *find_kind(sty_therapist *doc, const char *name)
{
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < STY_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
        sty_guess_consider(&guess, kinds[i].name);
    }
    sty_error(doc, STY_NOWHERE, "'new' makes a pass or a dialect, not '%s'%s", name,
              sty_guess_hint(&guess));
    return NULL;
}

static bool check_name(sty_therapist *doc, const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return STY_WANT(doc, *name >= 'a' && !name[length] && length <= LONGEST_NAME, STY_NOWHERE,
                    "'%s' is not a valid name: use at most %d lower-case letters, digits, '-' and "
                    "'_', with a letter first",
                    name, LONGEST_NAME);
}

static const char *identifier_for(const driver_call *call, const char *name)
{
    char *identifier = sty_copy_text(name);
    for (char *dash = identifier; (dash = strchr(dash, '-'));)
        *dash = '_';
    return driver_keep(call, identifier);
}

/* The folder above the one that holds this command, or "" if the system does not tell. */
static const char *own_prefix(const driver_call *call)
{
    char *path = realpath("/proc/self/exe", NULL);
    for (int level = 0; path && level < 2; level++) {
        char *slash = strrchr(path, '/');
        if (slash)
            *slash = '\0';
    }
    sty_ion out = {0};
    for (const char *at = path; at && *at; at++) {
        if (strchr("\\\"$;", *at))
            sty_put_char(&out, '\\');
        sty_put_char(&out, *at);
    }
    free(path);
    const char *prefix = driver_keep(call, sty_copy_text(sty_ion_text(&out)));
    sty_ion_release(&out);
    return prefix;
}

static const char *path_of(const project *made, const struct template_file *file)
{
    return driver_keep(made->call, sty_format("%s/%s", made->name, fill(made, file->name)));
}

static bool write_file(const project *made, const struct template_file *file)
{
    sty_output *output = sty_output_open(made->call->doc, path_of(made, file));
    if (!output)
        return false;
    sty_put(sty_output_ion(output), fill(made, file->text));
    return sty_output_commit(output);
}

/* Leaves the whole folder or none of it. */
static bool write_project(const project *made, const char *kind)
{
    STY_NEED(made->call->doc, mkdir(made->name, FOLDER_MODE) == 0, STY_IN_FILE(made->name),
             "cannot make this folder: %s",
             errno == EEXIST ? "it exists already" : strerror(errno));
    bool written = true;
    for (size_t i = 0; written && i < STY_COUNT(files); i++)
        written = strcmp(files[i].kind, kind) != 0 || write_file(made, &files[i]);
    if (written)
        return true;
    for (size_t i = 0; i < STY_COUNT(files); i++)
        unlink(path_of(made, &files[i]));
    rmdir(made->name);
    return false;
}

static driver_status start_project(driver_call *call)
{
    const struct project_kind *kind = find_kind(call->doc, call->operand);
    const char *name = call->second_operand;
    if (!kind || !check_name(call->doc, name))
        return DRIVER_MISUSE;
    project made = {call, name, identifier_for(call, name), own_prefix(call)};
    if (!kind->suits(&made))
        return DRIVER_MISUSE;
    if (!write_project(&made, kind->name))
        return DRIVER_FAILURE;
    sty_put(&call->out, fill(&made, "Wrote my-name/. Build it, test it and try it:\n\n"
                                    "  cmake -S my-name -B my-name/build\n"
                                    "  cmake --build my-name/build\n"
                                    "  ctest --test-dir my-name/build --output-on-failure\n"
                                    "  suif run my-name/input.c --load my-name/build/my-name.so "));
    sty_print(&call->out, "%s\n\nThen edit %s.\n", fill(&made, kind->use), fill(&made, kind->edit));
    return DRIVER_SUCCESS;
}

const driver_command driver_new = {
    .name = "new",
    .operand = "pass|dialect",
    .second_operand = "NAME",
    .summary = "start a project for a pass or a dialect",
    .details = "Writes the folder NAME, with a CMake project that builds the plugin NAME.so and "
               "tests it. NAME has lower-case letters, digits, '-' and '_'. Nothing that exists is "
               "overwritten.",
    .run = start_project,
};
