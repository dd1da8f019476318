/* Changing code with snippets and patterns. This header brings all that such a pass needs.
 *
 *     suif_replace(run, loop, "{ start(); $1; stop(); }", SUIF_HOLES(loop));
 *     suif_replace_all(run, procedure, "bzero($1, $2)", "memset($1, 0, $2)");
 *
 * A function that fails reports why, and leaves the code where it was. */
#ifndef SUIF_REWRITE_H
#define SUIF_REWRITE_H

#include <passes/pattern.h>
#include <passes/snippet.h>
#include <zot/walk.h>

#pragma GCC visibility push(default)

/* Replaces a statement by statements, or an expression by one that is converted as its place needs.
 * `old` and its parts may be holes. Those that are statements are moved, so pointers to them stay
 * good; the rest of `old` is freed. Fails if something still needs a label or symbol of that. */
bool suif_replace(suif_run *run, zot_object *old, const char *text, zot_object *const *holes);
/* Frees a statement, or the one that consists of an expression. Fails as suif_replace does. */
bool suif_remove(suif_run *run, zot_object *old);
/* Replaces each match in the code below `root`, innermost first, by the snippet `replacement`,
 * whose holes are the pattern's. What it writes is not searched again. Stops at a failure. */
bool suif_replace_all(suif_run *run, zot_object *root, const char *pattern,
                      const char *replacement);

/* An interned name, `stem` or `stem` and a number, that means nothing at `where`. */
const char *suif_fresh_name(const zot_object *where, const char *stem);
/* A new automatic variable with such a name, in scope before and after the statement of `where`. */
zot_object *suif_fresh_variable(suif_run *run, zot_object *where, const char *stem,
                                zot_object *type);

/* Appends the objects that refer to the symbol, but for those that declare or define it. Of the
 * bodies that are not loaded, it loads just those that use it. For passes with `program`, and for
 * `begin` and `end`; a local symbol may be asked about at any time. */
bool suif_collect_uses(suif_run *run, const zot_object *symbol, zot_objects *into);

#pragma GCC visibility pop
#endif
