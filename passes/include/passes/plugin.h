/* Extending a session from outside: dialects from YAML schemas, and plugins from shared objects.
 *
 *     static bool register_all(suif_session *session) { return suif_add_pass(session, &my_pass); }
 *     SUIF_PLUGIN(register_all)
 */
#ifndef SUIF_PLUGIN_H
#define SUIF_PLUGIN_H

#include <passes/property.h>
#include <passes/session.h>
#include <zot/hooks.h>

#pragma GCC visibility push(default)

/* Changes whenever a compiled plugin could no longer work, other than by a change to a schema. */
#define SUIF_PLUGIN_ABI "1"

/* Loads a schema (.yaml or .yml) or a plugin (.so). A name with a slash is a path. One with an
 * extension is sought in the current folder and then in those of SUIF_PLUGIN_PATH; one without, in
 * the latter alone. Loading a thing again does nothing. False, with a report, on failure. */
bool suif_load(suif_session *session, const char *name);
/* Loads each in turn, but a plugin ahead of any schema that would define the plugin's dialect. */
bool suif_load_all(suif_session *session, const char *const *names, size_t count);

/* Adds a generated dialect, those that it requires, and the properties that they declare. */
bool suif_add_dialect(suif_session *session, const zot_dialect *dialect);

/* What SUIF_PLUGIN defines in a plugin. */
bool suif_plugin_register(suif_session *session);

/* Makes a shared object a plugin. The function is a `bool (suif_session *)`, called once for each
 * session that loads it. */
#define SUIF_PLUGIN(register_function)               \
    ZOT_NOTE("plugin " SUIF_PLUGIN_ABI);             \
    bool suif_plugin_register(suif_session *session) \
    {                                                \
        return (register_function)(session);         \
    }

#pragma GCC visibility pop
#endif
