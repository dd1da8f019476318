/* Patterns: an expression or a statement with holes, which is matched against the IR.
 *
 *     suif_pattern *copy = suif_pattern_new(run, procedure, "memcpy($1, $2, sizeof($3))");
 *     ZOT_EACH (call, procedure, &suif_call_class)
 *         if (suif_match(copy, call))
 *             inspect(suif_matched(copy, 3));
 *     suif_pattern_free(copy);
 *
 * A hole that occurs twice matches equal code, `$_` matches anything, and `$...` any number of
 * arguments or statements. Names match by their spelling, and need not be declared. */
#ifndef SUIF_PATTERN_H
#define SUIF_PATTERN_H

#include <passes/pipeline.h>

#pragma GCC visibility push(default)

enum { SUIF_LAST_HOLE = 32 };

/* It remembers its last match, so each thread needs its own. */
typedef struct suif_pattern suif_pattern;

/* Reads the text in the language of the file of `where`. The caller owns the result. NULL, with a
 * report, if it is no pattern. */
suif_pattern *suif_pattern_new(const suif_run *run, const zot_object *where, const char *text);
void suif_pattern_free(suif_pattern *pattern);

/* Whether the object itself matches. An implicit conversion does not, though its operand may. */
bool suif_match(suif_pattern *pattern, zot_object *object);
/* What a hole stood for in the last match: an instruction, statement, body, type or symbol. NULL
 * for a part that was left out, as in `for (;;)`. */
zot_object *suif_matched(const suif_pattern *pattern, unsigned hole);
/* One of the objects that the first `$...` stood for; NULL past the last. */
zot_object *suif_matched_rest(const suif_pattern *pattern, size_t index);

#pragma GCC visibility pop
#endif
