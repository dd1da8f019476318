/* What a session holds: its passes, formats, dialects, properties and plugins. */
#ifndef FRAMEWORK_SESSION_H
#define FRAMEWORK_SESSION_H

#include <passes/fault.h>
#include <passes/language.h>
#include <passes/meaning.h>
#include <passes/pipeline.h>
#include <passes/property.h>
#include <passes/report.h>
#include <sty/map.h>

/* What a pipeline file holds. Its steps belong to no pipeline. */
typedef struct framework_recipe {
    const char *name;
    STY_VECTOR(suif_run) steps;
} framework_recipe;

typedef struct framework_plugin {
    void *library;
    bool has_failed;
} framework_plugin;

struct suif_session {
    sty_therapist *doc;
    zot_context *context;
    sty_pool pool;
    size_t adopted_dialects; /* how many have had their properties added */
    STY_VECTOR(framework_plugin) plugins;
    STY_VECTOR(const suif_pass *) passes;
    STY_VECTOR(const suif_property *) properties;
    STY_VECTOR(const suif_language *) languages;
    STY_VECTOR(framework_recipe) recipes;
    sty_map meanings; /* by class */
    STY_VECTOR(const suif_meaning *) numbered_meanings;
    const suif_pass *running;    /* or NULL */
    const suif_pipeline *latest; /* to start a pass; or NULL */
    suif_fault_listener *fault_listener;
    void *fault_data;
    const framework_reporter *reporter;
    suif_skeleton_printer *print_skeleton;
};

/* names.c: lists of names separated by spaces, where NULL is the empty list. */

/* The next name, interned, or NULL at the end. */
const char *framework_next_name(const suif_session *session, const char **list);
bool framework_lists(const char *list, const char *name);
/* Takes `text`, and gives a copy that lasts as long as the session. */
const char *framework_keep(const suif_session *session, char *text);
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a name to declare.
#define FRAMEWORK_EACH_NAME(name, session, list)  \
    for (const char *name##_rest = (list), *name; \
         (name = framework_next_name(session, &name##_rest));)
// NOLINTEND(bugprone-macro-parentheses)

/* formats.c: `kind` is SUIF_FRONT_END or SUIF_BACK_END. */

const suif_pass *framework_find_format(const suif_session *session, suif_pass_kind kind,
                                       const char *format);
/* Whether a front end claims its extension. */
bool framework_is_named_as_input(const suif_session *session, const char *path);
/* By `format`, or if that is NULL by `path`. NULL, with a report, if there is none. */
const suif_pass *framework_choose_end(const suif_session *session, suif_pass_kind kind,
                                      const char *format, const char *path);

/* plugin.c and plugin_notes.c */

/* Whether the file is a plugin that was built for this session. Runs nothing. */
bool framework_check_plugin(const suif_session *session, const char *path);
/* The same, and tells whether it has the compiled form of a dialect that only `trial` has. */
bool framework_plugin_brings(const suif_session *session, const char *path,
                             const zot_context *trial, bool *brings);
bool framework_load_plugin(suif_session *session, const char *path);
void framework_close_plugins(suif_session *session);

/* dialect_rules.c */

/* Adds the properties of the dialects that are new in the context. */
bool framework_adopt_properties(suif_session *session);
/* The property itself, then those that it includes; NULL past the last. */
const suif_property *framework_part_at(const suif_property *property, size_t index);
/* Which rule the object breaks, in parentheses after a space, or "". Interned. */
const char *framework_explain_breach(const suif_property *property, const zot_object *object);

/* pipeline_file.c */

void framework_release_recipe(framework_recipe *recipe);

#endif
