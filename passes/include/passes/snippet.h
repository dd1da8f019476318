/* Snippets: code written in the program's own language, with holes, and read in a given scope.
 *
 *     suif_insert_before(run, loop, "printf(\"%d\", $1);", SUIF_HOLES(suif_int(run, line)));
 *
 * `$1` is the first hole. An instruction, statement or value block with no owner is taken, and one
 * that has an owner or is used again is cloned. A symbol or a type stands for itself, whatever its
 * name. The result is typed and checked as a front end's is, and takes the position of `where`.
 * A function that fails reports why, and returns false or NULL. */
#ifndef SUIF_SNIPPET_H
#define SUIF_SNIPPET_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

/* A list of holes, ended by NULL. Pass NULL for none. */
#define SUIF_HOLES(...) ((zot_object *const[]){__VA_ARGS__, NULL})

typedef enum suif_snippet_kind {
    /* Gives an instruction. */
    SUIF_EXPRESSION_SNIPPET,
    /* Gives a statement list. What it declares enters the scope at `where`. */
    SUIF_STATEMENT_SNIPPET,
    /* Gives a definition block. What it declares enters the file of `where`. */
    SUIF_DECLARATION_SNIPPET,
    /* Gives a type. */
    SUIF_TYPE_SNIPPET,
    /* Gives an instruction that is converted and checked to take the place of `where`. */
    SUIF_OPERAND_SNIPPET
} suif_snippet_kind;

/* Names mean what they mean just before `where`, or at its end if it is a file block, a procedure
 * definition or a statement list. But for a type, the result has no owner. */
zot_object *suif_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                               const char *text, zot_object *const *holes);

/* These insert statements beside a statement, beside the statement that holds an expression, or at
 * the start or end of a statement list. Beside an item of a file they insert declarations. */
bool suif_insert_before(suif_run *run, zot_object *anchor, const char *text,
                        zot_object *const *holes);
bool suif_insert_after(suif_run *run, zot_object *anchor, const char *text,
                       zot_object *const *holes);
/* Declares functions and external variables ahead of the file's item that holds `where`. If the
 * program has them all already, this only checks that the types agree. */
bool suif_declare(suif_run *run, zot_object *where, const char *text);

/* Constants for holes. */
zot_object *suif_int(suif_run *run, int64_t value);
zot_object *suif_string(suif_run *run, const char *text);

/* Any piece of code, type or symbol as source text on one line, without comments. Text of more than
 * `limit` bytes is cut and ends in "..."; 0 is no limit. Free the result with sty_free. */
char *suif_source_text(const suif_run *run, const zot_object *object, size_t limit);

#pragma GCC visibility pop
#endif
