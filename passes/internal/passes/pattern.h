/* The work of `suif query`. */
#ifndef PASSES_INTERNAL_PATTERN_H
#define PASSES_INTERNAL_PATTERN_H

#include_next <passes/pattern.h>

typedef enum suif_query_outcome {
    SUIF_QUERY_DONE,
    SUIF_QUERY_BAD_INPUT,
    SUIF_QUERY_BAD_PATTERN
} suif_query_outcome;

/* Reads the pipeline's input, and prints `file:line:column: text` for each match outside system
 * headers. `query` is a pattern, the name or tag of a class, or a name whose uses are wanted. */
suif_query_outcome suif_query(suif_pipeline *pipeline, const char *query, sty_ion *out);

#endif
