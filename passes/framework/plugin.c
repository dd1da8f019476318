/* Plugins are opened once their notes are found good, and stay open as long as the session. */
#include "session.h"

#include <dlfcn.h>
#include <passes/plugin.h>

static bool enter(suif_session *session, void *library, sty_position where)
{
    union {
        void *address;
        bool (*call)(suif_session *session);
    } entry = {dlsym(library, "suif_plugin_register")};
    STY_NEED(session->doc, entry.address, where,
             "this plugin does not export suif_plugin_register");
    size_t errors = sty_error_count(session->doc);
    bool succeeded = entry.call(session);
    if (sty_error_count(session->doc) == errors)
        return STY_WANT(session->doc, succeeded, where, "this plugin failed to register");
    sty_note(session->doc, where, "while this plugin was being loaded");
    return false;
}

bool framework_load_plugin(suif_session *session, const char *path)
{
    if (!framework_check_plugin(session, path))
        return false;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    STY_NEED(session->doc, library, STY_IN_FILE(path), "cannot load this plugin: %s", dlerror());
    for (size_t i = 0; i < session->plugins.count; i++) {
        framework_plugin *known = &session->plugins.items[i];
        if (known->library == library) {
            dlclose(library);
            return STY_WANT(session->doc, !known->has_failed, STY_IN_FILE(path),
                            "this plugin has already failed to register");
        }
    }
    /* Entered first, as it may load others, or itself. */
    size_t index = session->plugins.count;
    STY_PUSH(&session->plugins, (framework_plugin){library, false});
    bool succeeded = enter(session, library, STY_IN_FILE(path));
    session->plugins.items[index].has_failed = !succeeded;
    return succeeded;
}

void framework_close_plugins(suif_session *session)
{
    while (session->plugins.count > 0)
        dlclose(STY_POP(&session->plugins).library);
    STY_RELEASE(&session->plugins);
}
