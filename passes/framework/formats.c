/* A format is known by its front end or its back end, and chosen by name or by extension. */
#include "session.h"

#include <strings.h>
#include <sty/spelling.h>

const suif_pass *framework_find_format(const suif_session *session, suif_pass_kind kind,
                                       const char *format)
{
    for (size_t i = 0; i < session->passes.count; i++) {
        const suif_pass *pass = session->passes.items[i];
        if (pass->kind == kind && strcasecmp(pass->format, format) == 0)
            return pass;
    }
    return NULL;
}

static const suif_pass *find_extension(const suif_session *session, suif_pass_kind kind,
                                       const char *wanted)
{
    for (size_t i = 0; i < session->passes.count; i++) {
        const suif_pass *pass = session->passes.items[i];
        FRAMEWORK_EACH_NAME (extension, session, pass->kind == kind ? pass->extensions : NULL)
            if (strcasecmp(extension + (extension[0] == '.'), wanted) == 0)
                return pass;
    }
    return NULL;
}

bool framework_is_named_as_input(const suif_session *session, const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && find_extension(session, SUIF_FRONT_END, dot + 1);
}

/* Streams have no extension to go by, and are binary unless told otherwise. */
static bool is_stream(const char *path)
{
    static const char *const starts[] = {"/dev/null", "/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < STY_COUNT(starts); i++)
        if (strncmp(path, starts[i], strlen(starts[i])) == 0)
            return true;
    return strcmp(path, "-") == 0;
}

static void report_unknown(const suif_session *session, suif_pass_kind kind, const char *format,
                           const char *path)
{
    sty_guess guess = {.wanted = format ? format : ""};
    sty_ion known = {0};
    for (size_t i = 0; i < session->passes.count; i++) {
        const suif_pass *pass = session->passes.items[i];
        if (pass->kind != kind)
            continue;
        sty_print(&known, "%s%s", known.size > 0 ? ", " : "", pass->format);
        sty_guess_consider(&guess, pass->format);
    }
    const char *flag = kind == SUIF_FRONT_END ? "--from" : "--to";
    if (format)
        sty_error(session->doc, STY_NOWHERE, "unknown kind '%s' for %s, which takes %s%s", format,
                  flag, sty_ion_text(&known), sty_guess_hint(&guess));
    else
        sty_error(session->doc, STY_NOWHERE,
                  "cannot tell the kind of '%s' from its name; give %s with one of %s%s", path,
                  flag, sty_ion_text(&known),
                  kind == SUIF_BACK_END && !strchr(path, '.')
                      ? "; for a folder, end the name with /"
                      : "");
    sty_ion_release(&known);
}

const suif_pass *framework_choose_end(const suif_session *session, suif_pass_kind kind,
                                      const char *format, const char *path)
{
    const suif_pass *pass = NULL;
    if (format || is_stream(path))
        pass = framework_find_format(session, kind, format ? format : "suif");
    else if (strrchr(path, '.'))
        pass = find_extension(session, kind, strrchr(path, '.') + 1);
    if (!pass && format)
        pass = find_extension(session, kind, format);
    if (!pass)
        report_unknown(session, kind, format, path);
    return pass;
}
