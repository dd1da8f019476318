/* Finds the schema or plugin that a name stands for, and loads it once. */
#include "framework.h"

#include <dlfcn.h>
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

static char *search(const char *name)
{
    if (strchr(name, '/') || (has_extension(name) && is_file(name)))
        return sty_format("%s%s", strchr(name, '/') ? "" : "./", name);
    for (const char *rest = getenv("SUIF_PLUGIN_PATH"); rest && *rest;) {
        size_t size = strcspn(rest, ":");
        for (size_t i = 0; size > 0 && i < STY_COUNT(extensions); i++) {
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

static bool load_plugin(suif_session *session, const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    STY_NEED(session->doc, library, STY_IN_FILE(path), "cannot load the plugin: %s", dlerror());
    bool (*enter)(suif_session *) = NULL;
    *(void **)&enter = dlsym(library, "suif_plugin_register");
    STY_NEED(session->doc, enter, STY_IN_FILE(path), "not a plugin: it lacks SUIF_PLUGIN");
    return enter(session);
}

bool suif_load(suif_session *session, const char *name)
{
    char *path = search(name);
    STY_NEED(session->doc, path, STY_NOWHERE, "no dialect or plugin '%s' in SUIF_PLUGIN_PATH",
             name);
    const char *kept = sty_intern(zot_lexicon(session->context), path);
    sty_free(path);
    return ends_with(kept, ".so") ? load_plugin(session, kept)
                                  : zot_load_dialect(session->context, kept) != NULL;
}
