/* Finds the schema or plugin that a name stands for, and loads it once. */
#include "framework.h"

#include <passes/plugin.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char *const extensions[] = {".so", ".yaml", ".yml"};

static bool ends_with(const char *name, const char *end)
{
    size_t size = strlen(name);
    return size > strlen(end) && strcasecmp(name + size - strlen(end), end) == 0;
}

static bool has_extension(const char *name)
{
    for (size_t i = 0; i < STY_COUNT(extensions); i++)
        if (ends_with(name, extensions[i]))
            return true;
    return false;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static char *search_folders(const char *folders, const char *name)
{
    size_t endings = has_extension(name) ? 1 : STY_COUNT(extensions);
    for (const char *rest = folders; rest && *rest;) {
        size_t size = strcspn(rest, ":");
        for (size_t i = 0; size > 0 && i < endings; i++) {
            char *path = sty_format("%.*s/%s%s", (int)size, rest, name,
                                    has_extension(name) ? "" : extensions[i]);
            if (is_file(path))
                return path;
            sty_free(path);
        }
        rest += size + (rest[size] != '\0');
    }
    return NULL;
}

/* The caller owns the result, which may be NULL. */
static char *find(const char *folders, const char *name)
{
    if (strchr(name, '/'))
        return sty_copy_text(name);
    /* The dynamic loader would seek a name with no slash among the system's libraries. */
    if (has_extension(name) && is_file(name))
        return sty_format("%s%s", ends_with(name, ".so") ? "./" : "", name);
    return search_folders(folders, name);
}

static bool report_missing(const suif_session *session, const char *folders, const char *name)
{
    char *here = has_extension(name) ? NULL : search_folders(".", name);
    sty_error(session->doc, STY_NOWHERE,
              "cannot find '%s' %sin SUIF_PLUGIN_PATH, which is %s%s%s%s", name,
              has_extension(name) ? "here or " : "", folders && *folders ? folders : "not set",
              here ? "; did you mean '" : "", here ? here : "", here ? "'?" : "");
    sty_free(here);
    return false;
}

bool suif_load(suif_session *session, const char *name)
{
    const char *folders = getenv("SUIF_PLUGIN_PATH");
    STY_NEED(session->doc,
             has_extension(name) || !(strchr(name, '/') || (strchr(name, '.') && is_file(name))),
             STY_IN_FILE(name), "this is neither a schema (.yaml) nor a plugin (.so)");
    char *path = find(folders, name);
    if (!path)
        return report_missing(session, folders, name);
    bool is_loaded = ends_with(path, ".so")
                         ? framework_load_plugin(session, path)
                         : zot_load_dialect_with(session->context, path, folders) != NULL;
    sty_free(path);
    return is_loaded && framework_adopt_properties(session);
}
