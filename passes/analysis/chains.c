/* Chains, one variable at a time.
 *
 * Accesses are linked within each block first. A use that is still open sees the nearest dominator
 * that writes the variable or is in the iterated frontier of those that do. A merge is made only
 * when something sees it. Most variables are dead above the common dominator of their accesses, so
 * the frontier is first sought below that alone. */
#include "frontiers.h"

#include <passes/chains.h>

/* What the current variable does at a node of the dominator tree. */
typedef struct site {
    uint32_t last_version, merge; /* or SUIF_NONE */
    bool is_join;
} site;

static const site blank_site = {SUIF_NONE, SUIF_NONE, false};

typedef struct linker {
    const suif_flow *flow;
    const flow_tree *tree;
    sty_pool *pool, scratch;
    flow_frontiers frontiers; /* made when first needed */
    STY_VECTOR(suif_version) versions;
    uint32_t *version_of;

    uint32_t variable;
    site *sites;              /* by node */
    suif_number_vector nodes; /* those that write it, then also their frontier */
    flow_pairs uses;          /* nodes, with the accesses there that see what came before */
    flow_pairs ranges;        /* from which node on which site is the nearest, in order */
    suif_number_vector open_sites;
} linker;

typedef struct all_chains {
    suif_chains chains;
    const suif_numbers *merges; /* by block */
} all_chains;

static uint32_t add_version(linker *l, suif_version_kind kind, uint32_t block, uint32_t access,
                            uint32_t input_count)
{
    suif_numbers inputs = {input_count ? FLOW_NEW(l->pool, uint32_t, input_count) : NULL,
                           input_count};
    STY_PUSH(&l->versions, (suif_version){.kind = kind,
                                          .variable = l->variable,
                                          .block = block,
                                          .access = access,
                                          .inputs = inputs});
    return (uint32_t)l->versions.count - 1;
}

static void set_input(linker *l, uint32_t version, uint32_t index, uint32_t input)
{
    ((uint32_t *)l->versions.items[version].inputs.items)[index] = input;
}

static void let_see(linker *l, uint32_t access, uint32_t version)
{
    if (l->flow->accesses[access].kind == SUIF_READ)
        l->version_of[access] = version;
    else
        set_input(l, l->version_of[access], 0, version);
}

static uint32_t node_at(const linker *l, uint32_t access)
{
    return l->tree->node_of[l->flow->steps[l->flow->accesses[access].step].block];
}

/* Makes it the current variable. Doing so again adds no versions. */
static void link_within_blocks(linker *l, uint32_t variable, suif_numbers accesses)
{
    while (l->nodes.count > 0)
        l->sites[STY_POP(&l->nodes)] = blank_site;
    l->uses.count = 0;
    l->variable = variable;
    for (uint32_t i = 0; i < accesses.count; i++) {
        uint32_t access = accesses.items[i], node = node_at(l, access);
        uint32_t before = l->sites[node].last_version;
        suif_access_kind kind = l->flow->accesses[access].kind;
        if (kind != SUIF_READ) {
            if (before == SUIF_NONE)
                STY_PUSH(&l->nodes, node);
            if (l->version_of[access] == SUIF_NONE)
                l->version_of[access] = add_version(l, SUIF_WRITTEN, l->tree->block_of[node],
                                                    access, kind == SUIF_MAY_WRITE);
            l->sites[node].last_version = l->version_of[access];
        }
        if (kind != SUIF_WRITE && before == SUIF_NONE)
            STY_PUSH(&l->uses, (flow_pair){node, access});
        else if (kind != SUIF_WRITE)
            let_see(l, access, before);
    }
}

/* With no write, or one block of them that is above every use. */
static bool link_directly(linker *l)
{
    if (l->nodes.count > 1)
        return l->uses.count == 0;
    uint32_t writer = l->nodes.count > 0 ? l->nodes.items[0] : 0;
    uint32_t version = l->nodes.count > 0 ? l->sites[writer].last_version : l->variable;
    for (size_t i = 0; i < l->uses.count; i++) {
        flow_pair use = l->uses.items[i];
        if (use.key == writer || !flow_covers(l->tree, writer, use.key))
            return false;
        let_see(l, use.value, version);
    }
    return true;
}

static void close_sites_before(linker *l, uint32_t node)
{
    while (l->open_sites.count > 0 && l->tree->last[STY_LAST(&l->open_sites)] < node) {
        uint32_t after = l->tree->last[STY_POP(&l->open_sites)] + 1;
        STY_PUSH(&l->ranges, (flow_pair){after, l->open_sites.count > 0 ? STY_LAST(&l->open_sites)
                                                                        : SUIF_NONE});
    }
}

static void find_ranges(linker *l)
{
    l->ranges.count = 0;
    STY_PUSH(&l->ranges, (flow_pair){0, SUIF_NONE});
    for (size_t i = 0; i < l->nodes.count; i++) {
        close_sites_before(l, l->nodes.items[i]);
        STY_PUSH(&l->open_sites, l->nodes.items[i]);
        STY_PUSH(&l->ranges, (flow_pair){l->nodes.items[i], l->nodes.items[i]});
    }
    close_sites_before(l, SUIF_NONE);
}

static void find_joins(linker *l, uint32_t floor)
{
    size_t writer_count = l->nodes.count, kept = writer_count;
    flow_add_frontier(&l->frontiers, &l->nodes, floor);
    for (size_t i = writer_count; i < l->nodes.count; i++) {
        site *join = &l->sites[l->nodes.items[i]];
        if (!join->is_join && join->last_version == SUIF_NONE)
            l->nodes.items[kept++] = l->nodes.items[i];
        join->is_join = true;
    }
    l->nodes.count = kept;
    if (kept > writer_count)
        flow_sort(&l->nodes);
    find_ranges(l);
}

static uint32_t merge_at(linker *l, uint32_t node)
{
    uint32_t block = l->tree->block_of[node];
    if (l->sites[node].merge == SUIF_NONE)
        l->sites[node].merge = add_version(l, SUIF_MERGED, block, SUIF_NONE,
                                           l->flow->blocks[block].predecessors.count);
    return l->sites[node].merge;
}

static uint32_t version_after(linker *l, uint32_t node)
{
    size_t low = 0, high = l->ranges.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(l->ranges.items[middle].key <= node ? &low : &high) = middle;
    }
    uint32_t nearest = l->ranges.items[low].value;
    if (nearest == SUIF_NONE)
        return l->variable;
    uint32_t written = l->sites[nearest].last_version;
    return written != SUIF_NONE ? written : merge_at(l, nearest);
}

/* False if a use may see something from above the floor, so that merges there are missing. */
static bool link_across_blocks(linker *l, uint32_t floor)
{
    size_t first_merge = l->versions.count;
    bool sees_entry = false;
    find_joins(l, floor);
    for (size_t i = 0; i < l->uses.count; i++) {
        uint32_t node = l->uses.items[i].key;
        uint32_t version =
            l->sites[node].is_join ? merge_at(l, node) : version_after(l, l->tree->parent[node]);
        let_see(l, l->uses.items[i].value, version);
        sees_entry |= version == l->variable;
    }
    for (size_t merge = first_merge; merge < l->versions.count; merge++) {
        suif_numbers from = l->flow->blocks[l->versions.items[merge].block].predecessors;
        for (uint32_t i = 0; i < from.count; i++) {
            uint32_t node = l->tree->node_of[from.items[i]];
            uint32_t input = node == SUIF_NONE ? SUIF_NONE : version_after(l, node);
            set_input(l, (uint32_t)merge, i, input);
            sees_entry |= input == l->variable;
        }
    }
    if (!sees_entry || floor == 0)
        return true;
    l->versions.count = first_merge;
    return false;
}

/* The level of the common dominator of the accesses, or of a deeper write above all the uses. */
static uint32_t guess_floor(const linker *l, suif_numbers accesses)
{
    uint32_t top = flow_common_dominator(&l->frontiers, node_at(l, accesses.items[0]),
                                         node_at(l, accesses.items[accesses.count - 1]));
    uint32_t above_uses = flow_common_dominator(
        &l->frontiers, l->tree->parent[l->uses.items[0].key], STY_LAST(&l->uses).key);
    for (size_t i = 0; i < l->nodes.count; i++)
        if (l->nodes.items[i] > top && flow_covers(l->tree, l->nodes.items[i], above_uses))
            top = l->nodes.items[i];
    return l->tree->level[top];
}

/* Variables that need frontiers take their turn by floor, the deepest first. */
static void link_variables(linker *l, const suif_numbers *accesses, flow_pairs *pairs)
{
    for (uint32_t variable = 0; variable < l->flow->variable_count; variable++) {
        link_within_blocks(l, variable, accesses[variable]);
        if (link_directly(l))
            continue;
        if (!l->frontiers.tree)
            l->frontiers = flow_prepare_frontiers(l->flow, &l->scratch);
        uint32_t floor = variable == SUIF_MEMORY ? 0 : guess_floor(l, accesses[variable]);
        STY_PUSH(pairs, (flow_pair){floor, variable});
    }
    const suif_numbers *by_floor = flow_group(&l->scratch, pairs, l->tree->count);
    for (uint32_t floor = l->tree->count; floor-- > 0;) {
        for (uint32_t i = 0; i < by_floor[floor].count; i++) {
            uint32_t variable = by_floor[floor].items[i];
            link_within_blocks(l, variable, accesses[variable]);
            if (!link_across_blocks(l, floor))
                STY_PUSH(pairs, (flow_pair){0, variable});
        }
    }
    while (pairs->count > 0) {
        flow_pair again = STY_POP(pairs);
        link_within_blocks(l, again.value, accesses[again.value]);
        link_across_blocks(l, again.key);
    }
}

/* For each variable, in the preorder of the dominator tree. */
static const suif_numbers *sort_accesses(linker *l, flow_pairs *pairs)
{
    const suif_flow *flow = l->flow;
    STY_RESERVE(pairs, flow->access_count);
    for (uint32_t node = 0; node < l->tree->count; node++) {
        suif_range accesses = suif_accesses_in(flow, l->tree->block_of[node]);
        for (uint32_t i = accesses.first; i < accesses.end; i++)
            STY_PUSH(pairs, (flow_pair){flow->accesses[i].variable, i});
    }
    return flow_group(&l->scratch, pairs, flow->variable_count);
}

static const all_chains *add_backward_links(linker *l, flow_pairs *pairs)
{
    uint32_t count = (uint32_t)l->versions.count;
    suif_version *versions = FLOW_KEEP(l->pool, &l->versions);
    for (uint32_t i = 0; i < l->flow->access_count; i++)
        if (l->flow->accesses[i].kind == SUIF_READ && l->version_of[i] != SUIF_NONE)
            STY_PUSH(pairs, (flow_pair){l->version_of[i], i});
    const suif_numbers *reads = flow_group(l->pool, pairs, count);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < versions[i].inputs.count; k++)
            if (versions[i].inputs.items[k] != SUIF_NONE)
                STY_PUSH(pairs, (flow_pair){versions[i].inputs.items[k], i});
    const suif_numbers *users = flow_group(l->pool, pairs, count);
    for (uint32_t i = 0; i < count; i++) {
        versions[i].reads = reads[i];
        versions[i].users = users[i];
        if (versions[i].kind == SUIF_MERGED)
            STY_PUSH(pairs, (flow_pair){versions[i].block, i});
    }
    all_chains all = {{versions, count, l->version_of},
                      flow_group(l->pool, pairs, l->flow->block_count)};
    return flow_copy(l->pool, &all, sizeof all);
}

static const void *build_chains(const suif_flow *flow, sty_pool *pool)
{
    linker l = {.flow = flow,
                .tree = flow_tree_of(flow),
                .pool = pool,
                .version_of = flow_nones(pool, flow->access_count)};
    l.sites = FLOW_NEW(&l.scratch, site, l.tree->count);
    for (uint32_t node = 0; node < l.tree->count; node++)
        l.sites[node] = blank_site;
    STY_RESERVE(&l.versions, (size_t)flow->variable_count + flow->access_count / 2);
    for (l.variable = 0; l.variable < flow->variable_count; l.variable++)
        add_version(&l, SUIF_AT_ENTRY, FLOW_ENTRY, SUIF_NONE, 0);
    flow_pairs pairs = {0};
    link_variables(&l, sort_accesses(&l, &pairs), &pairs);
    const all_chains *all = add_backward_links(&l, &pairs);
    STY_RELEASE(&pairs);
    STY_RELEASE(&l.versions);
    STY_RELEASE(&l.nodes);
    STY_RELEASE(&l.uses);
    STY_RELEASE(&l.ranges);
    STY_RELEASE(&l.open_sites);
    sty_pool_release(&l.scratch);
    return all;
}

const suif_chains *suif_chains_of(const suif_flow *flow)
{
    return suif_analyze_flow(flow, build_chains);
}

suif_numbers suif_merges_at(const suif_flow *flow, uint32_t block)
{
    const all_chains *all = suif_analyze_flow(flow, build_chains);
    return all->merges[block];
}
