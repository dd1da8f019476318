/* Finds the schema or plugin that a name stands for, and loads it once. */
#include "session.h"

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

/* The caller owns the result. NULL if the name is not found, or stands for the other sort. */
static char *find_sort(const char *folders, const char *name, bool is_plugin)
{
    char *path = find(folders, name);
    if (path && has_extension(path) && ends_with(path, ".so") == is_plugin)
        return path;
    sty_free(path);
    return NULL;
}

/* A context like the session's, with the schema too. NULL, with a report, if that is wrong. */
static zot_context *try_schema(const suif_session *session, const char *path, const char *folders)
{
    zot_context *trial = zot_context_new(session->doc);
    const zot_dialect *dialect;
    for (size_t i = 0; (dialect = zot_dialect_at(session->context, i)); i++)
        zot_add_dialect(trial, dialect);
    if (zot_load_dialect_with(trial, path, folders))
        return trial;
    zot_context_free(trial);
    return NULL;
}

/* Compiled code needs its own descriptors, so a plugin goes before a schema that would define its
 * dialect. Other plugins keep their places, as they may hook the schema's classes by name. */
static bool load_compiled_forms(suif_session *session, const char *const *names, size_t count)
{
    const char *folders = getenv("SUIF_PLUGIN_PATH");
    char *schema = find_sort(folders, names[0], false);
    bool ok = true;
    for (size_t i = 1; schema && ok && i < count; i++) {
        char *plugin = find_sort(folders, names[i], true);
        if (!plugin)
            continue;
        zot_context *trial = try_schema(session, schema, folders);
        bool brings = false;
        ok = trial && framework_plugin_brings(session, plugin, trial, &brings);
        zot_context_free(trial);
        ok = ok && (!brings || suif_load(session, plugin));
        sty_free(plugin);
    }
    sty_free(schema);
    return ok;
}

bool suif_load_all(suif_session *session, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!load_compiled_forms(session, names + i, count - i) || !suif_load(session, names[i]))
            return false;
    return true;
}
