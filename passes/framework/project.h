/* A project, as a compile_commands.json describes it. */
#ifndef FRAMEWORK_PROJECT_H
#define FRAMEWORK_PROJECT_H

#include "session.h"

#include <passes/compiler_arguments.h>

/* One C file. Its strings are interned. */
typedef struct framework_source {
    const char *path;
    suif_compiler_words options; /* for the preprocessor */
} framework_source;

typedef STY_VECTOR(framework_source) framework_sources;

/* project_file.c */

/* Appends each C file of the database once. False, with a report, if it is malformed. */
bool framework_list_sources(const suif_session *session, const char *path, framework_sources *into);

/* project_options.c */

/* `path` as it is seen from `folder`. Interned. */
const char *framework_path_from(const suif_session *session, const char *folder, const char *path);
/* Appends those arguments that bear on what a source means, and that run and write nothing. */
void framework_keep_safe_options(const suif_session *session, const char *folder,
                                 const suif_compiler_arguments *line, suif_compiler_words *into);

#endif
