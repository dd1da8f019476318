/* Snippets: code written in the program's own language, with holes, and read in a given scope.
 *
 *     suif_insert_before(run, loop, "tick($1);", SUIF_HOLES(suif_int(run, line)));
 *
 * `$1` is the first hole. An instruction, statement or value block with no owner is taken, and one
 * that has an owner or is used again is cloned. A symbol or a type stands for itself, whatever its
 * name. The result is typed and checked as a front end's is, and takes the position of `where`. */
#ifndef SUIF_SNIPPET_H
#define SUIF_SNIPPET_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

/* A list of holes, ended by NULL. Pass NULL for none. */
#define SUIF_HOLES(...) ((zot_object *const[]){__VA_ARGS__, NULL})

typedef enum suif_snippet_kind {
    SUIF_EXPRESSION_SNIPPET, /* gives an instruction */
    SUIF_STATEMENT_SNIPPET,  /* gives a statement list; what it declares enters the scope at `where`
                              */
    SUIF_DECLARATION_SNIPPET, /* gives a definition block; what it declares enters the file of
                                 `where` */
    SUIF_TYPE_SNIPPET         /* gives a type */
} suif_snippet_kind;

/* Names mean what they mean just before `where`, or at its end if it is a file block, a procedure
 * definition or a statement list. But for a type, the result has no owner. NULL, with a report, on
 * failure. */
zot_object *suif_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                               const char *text, zot_object *const *holes);

/* Beside a statement these insert statements; beside an item of a file, declarations. */
bool suif_insert_before(suif_run *run, zot_object *anchor, const char *text,
                        zot_object *const *holes);
bool suif_insert_after(suif_run *run, zot_object *anchor, const char *text,
                       zot_object *const *holes);

/* Constants for holes. */
zot_object *suif_int(suif_run *run, int64_t value);
zot_object *suif_string(suif_run *run, const char *text);

/* What a language offers to other passes. A file block's `language` picks one. */
typedef struct suif_language {
    const char *name;
    zot_object *(*parse)(suif_run *run, zot_object *where, suif_snippet_kind kind, const char *text,
                         zot_object *const *holes);
} suif_language;

/* The descriptor is borrowed for the life of the session. */
bool suif_add_language(suif_session *session, const suif_language *language);

#pragma GCC visibility pop
#endif
