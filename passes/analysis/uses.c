/* Plain use-def and def-use chains, by following the factored ones through their merges. */
#include "view.h"

#include <passes/chains.h>

typedef struct tour {
    const suif_version *versions;
    sty_map seen;
    suif_number_vector pending;
} tour;

static void add_versions(tour *t, suif_numbers versions)
{
    for (uint32_t i = 0; i < versions.count; i++) {
        bool is_new = false;
        if (versions.items[i] != SUIF_NONE)
            sty_map_enter(&t->seen, &t->versions[versions.items[i]], &is_new);
        if (is_new)
            STY_PUSH(&t->pending, versions.items[i]);
    }
}

static tour start_tour(const suif_flow *flow, uint32_t access)
{
    const suif_chains *chains = suif_chains_of(flow);
    tour t = {.versions = chains->versions};
    add_versions(&t, (suif_numbers){&chains->version_of[access], 1});
    return t;
}

static void end_tour(tour *t, suif_number_vector *found)
{
    sty_map_release(&t->seen);
    STY_RELEASE(&t->pending);
    flow_sort(found);
}

bool suif_list_writes(const suif_flow *flow, uint32_t read, suif_number_vector *writes)
{
    bool sees_entry = false;
    tour t = start_tour(flow, read);
    writes->count = 0;
    while (t.pending.count > 0) {
        const suif_version *version = &t.versions[STY_POP(&t.pending)];
        sees_entry |= version->kind == SUIF_AT_ENTRY;
        if (version->kind == SUIF_WRITTEN)
            STY_PUSH(writes, version->access);
        add_versions(&t, version->inputs);
    }
    end_tour(&t, writes);
    return sees_entry;
}

void suif_list_reads(const suif_flow *flow, uint32_t write, suif_number_vector *reads)
{
    tour t = start_tour(flow, write);
    reads->count = 0;
    while (t.pending.count > 0) {
        const suif_version *version = &t.versions[STY_POP(&t.pending)];
        for (uint32_t i = 0; i < version->reads.count; i++)
            STY_PUSH(reads, version->reads.items[i]);
        add_versions(&t, version->users);
    }
    end_tour(&t, reads);
}
