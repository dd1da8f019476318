/* Use-def chains, factored as in SSA but with no change to the code: each read of a variable sees
 * exactly one version of it. They cost about the size of the procedure, and last as its flow does.
 */
#ifndef SUIF_CHAINS_H
#define SUIF_CHAINS_H

#include <passes/flow.h>

#pragma GCC visibility push(default)

typedef enum suif_version_kind {
    SUIF_AT_ENTRY, /* an argument, or no value yet; version N is that of variable N */
    SUIF_WRITTEN,
    SUIF_MERGED /* where paths join, if something can read it */
} suif_version_kind;

typedef struct suif_version {
    suif_version_kind kind;
    uint32_t variable, block;
    uint32_t access; /* the write, or SUIF_NONE */
    /* A merge has a version for each predecessor of its block, or SUIF_NONE for one that is never
     * reached. A SUIF_MAY_WRITE has the version before it. */
    suif_numbers inputs;
    suif_numbers reads; /* the accesses that see it */
    suif_numbers users; /* the versions that have it among their inputs */
} suif_version;

typedef struct suif_chains {
    const suif_version *versions;
    uint32_t version_count;
    /* For each access, the version that it reads or makes; SUIF_NONE if it is never reached. */
    const uint32_t *version_of;
} suif_chains;

/* Borrowed for as long as the flow lasts. */
const suif_chains *suif_chains_of(const suif_flow *flow);
/* The merges at the start of a block. */
suif_numbers suif_merges_at(const suif_flow *flow, uint32_t block);

/* Plain chains between accesses. Each call replaces the contents of the caller's vector, in
 * ascending order, and costs as much as the versions that lie between. */

/* The writes that a read may see. Returns whether it may see the value at entry too. */
bool suif_list_writes(const suif_flow *flow, uint32_t read, suif_number_vector *writes);
/* The reads that may see a write. */
void suif_list_reads(const suif_flow *flow, uint32_t write, suif_number_vector *reads);

#pragma GCC visibility pop
#endif
