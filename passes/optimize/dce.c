/* `dce`: mark and sweep. A step that has an effect, or steers control, is live; so is each write
 * that a live step can read. The rest goes, cycles through phis included. Loops are never removed,
 * since one that does nothing may still not end. Needs `no_c`. */
#include "dce.h"

#include <passes/chains.h>
#include <passes/effects.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <zot/walk.h>

/* Removing an empty `if` may kill more, but a pass must stay linear. */
enum { MAX_ROUNDS = 4 };

typedef struct marking {
    opt_job *job;
    const suif_flow *flow;
    const suif_chains *chains;
    bool *step_is_live, *version_is_live;
    bool *variable_is_live; /* all its writes are, wherever they stand */
    /* Lists, ended by 0, of one more than the numbers of the steps that stand or fall with a phi,
     * and of the accesses that write a variable. */
    sty_map first_operand;
    uint32_t *next_operand, *first_write, *next_write;
    STY_VECTOR(uint32_t) steps, versions; /* marked, and yet to be followed */
} marking;

static void mark_step(marking *m, uint32_t step)
{
    if (!m->step_is_live[step])
        STY_PUSH(&m->steps, step);
    m->step_is_live[step] = true;
}

static void mark_version(marking *m, uint32_t version)
{
    if (version == SUIF_NONE || m->version_is_live[version])
        return;
    m->version_is_live[version] = true;
    STY_PUSH(&m->versions, version);
}

static void mark_variable(marking *m, uint32_t variable)
{
    if (m->variable_is_live[variable])
        return;
    m->variable_is_live[variable] = true;
    for (uint32_t write = m->first_write[variable]; write; write = m->next_write[write - 1])
        mark_step(m, m->flow->accesses[write - 1].step);
}

/* Where the blocks do not show every path, a read may see any write. */
static void follow_step(marking *m, uint32_t number)
{
    const suif_step *step = &m->flow->steps[number];
    for (uint32_t i = step->first_access; i < step->first_access + step->access_count; i++) {
        const suif_access *access = &m->flow->accesses[i];
        if (access->kind != SUIF_READ || access->variable == SUIF_MEMORY)
            continue;
        if (m->flow->has_hidden_edges || m->chains->version_of[i] == SUIF_NONE)
            mark_variable(m, access->variable);
        else
            mark_version(m, m->chains->version_of[i]);
    }
    const sty_map_entry *first =
        zot_id(step->code) == SUIF_PHI ? sty_map_find(&m->first_operand, step->code) : NULL;
    for (size_t operand = first ? first->number : 0; operand;
         operand = m->next_operand[operand - 1])
        mark_step(m, (uint32_t)operand - 1);
}

static void follow_version(marking *m, uint32_t number)
{
    const suif_version *version = &m->chains->versions[number];
    if (version->access != SUIF_NONE)
        mark_step(m, m->flow->accesses[version->access].step);
    for (uint32_t i = 0; i < version->inputs.count; i++)
        mark_version(m, version->inputs.items[i]);
}

static bool only_computes(opt_job *job, const zot_object *instruction, unsigned forbidden)
{
    if ((suif_own_effects(job->file_set, instruction) & forbidden) ||
        opt_is_rooted(job, instruction))
        return false;
    ZOT_EACH_CHILD (part, instruction)
        if (pyg_is_instruction(part) ? !only_computes(job, part, SUIF_SIDE_EFFECTS)
                                     : !pyg_is_annote(part))
            return false;
    return true;
}

/* Whether all that the code does is to write its destinations. */
static bool is_removable(opt_job *job, const zot_object *code)
{
    const unsigned forbidden = SUIF_SIDE_EFFECTS & ~(unsigned)SUIF_WRITES_VARIABLES;
    if (!opt_is_list(zot_owner(code)))
        return false;
    if (zot_id(code) != SUIF_EVAL)
        return pyg_is_instruction(code) && zot_id(code) != SUIF_MARK &&
               only_computes(job, code, forbidden);
    ZOT_EACH_IN_LIST (instruction, suif_eval_instructions(code))
        if (zot_id(instruction) == SUIF_MARK || zot_id(instruction) == SUIF_PHI ||
            !only_computes(job, instruction, forbidden))
            return false;
    return suif_eval_instructions(code) && !opt_is_pinned(job, code);
}

static void survey_step(marking *m, uint32_t number)
{
    const suif_step *step = &m->flow->steps[number];
    bool writes_memory = false;
    for (uint32_t i = step->first_access; i < step->first_access + step->access_count; i++) {
        const suif_access *access = &m->flow->accesses[i];
        if (access->kind == SUIF_READ)
            continue;
        writes_memory |= access->variable == SUIF_MEMORY;
        m->next_write[i] = m->first_write[access->variable];
        m->first_write[access->variable] = i + 1;
    }
    const zot_object *owner = zot_owner(step->code);
    if (zot_id(owner) == SUIF_PHI && opt_is_list(zot_owner(owner))) {
        sty_map_entry *first = sty_map_enter(&m->first_operand, owner, NULL);
        m->next_operand[number] = (uint32_t)first->number;
        first->number = number + 1;
    } else if (writes_memory || !is_removable(m->job, step->code)) {
        mark_step(m, number);
    }
}

static void mark(marking *m)
{
    for (uint32_t i = 0; i < m->flow->step_count; i++)
        survey_step(m, i);
    while (m->steps.count || m->versions.count)
        if (m->versions.count)
            follow_version(m, STY_POP(&m->versions));
        else
            follow_step(m, STY_POP(&m->steps));
}

/* A call stays, but need not keep a result that nothing reads. */
static void drop_unread_result(const marking *m, const suif_step *step)
{
    uint32_t last = step->first_access + step->access_count - 1;
    const suif_access *write = step->access_count ? &m->flow->accesses[last] : NULL;
    if (!write || write->kind != SUIF_WRITE || zot_id(write->where) != SUIF_CALL ||
        pyg_instruction_destinations_count(write->where) != 1 ||
        m->variable_is_live[write->variable] || m->chains->version_of[last] == SUIF_NONE ||
        m->version_is_live[m->chains->version_of[last]])
        return;
    zot_remove(write->where, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
}

static void sweep(const marking *m)
{
    zot_objects dead = {0};
    for (uint32_t i = 0; i < m->flow->step_count; i++) {
        const suif_step *step = &m->flow->steps[i];
        if (m->step_is_live[i])
            drop_unread_result(m, step);
        else if (opt_is_list(zot_owner(step->code)))
            STY_PUSH(&dead, step->code);
    }
    for (size_t i = 0; i < dead.count; i++)
        zot_discard(dead.items[i]);
    STY_RELEASE(&dead);
}

static void remove_dead_steps(opt_job *job)
{
    const suif_flow *flow = suif_flow_of(job->run, job->procedure);
    const suif_chains *chains = suif_chains_of(flow);
    sty_pool pool = {0};
    marking m = {
        .job = job,
        .flow = flow,
        .chains = chains,
        .step_is_live = sty_pool_alloc_zeroed(&pool, flow->step_count + 1),
        .version_is_live = sty_pool_alloc_zeroed(&pool, chains->version_count),
        .variable_is_live = sty_pool_alloc_zeroed(&pool, flow->variable_count),
        .next_operand = sty_pool_alloc(&pool, (flow->step_count + 1) * sizeof(uint32_t)),
        .first_write = sty_pool_alloc_zeroed(&pool, flow->variable_count * sizeof(uint32_t)),
        .next_write = sty_pool_alloc(&pool, (flow->access_count + 1) * sizeof(uint32_t)),
    };
    mark(&m);
    sweep(&m);
    STY_RELEASE(&m.steps);
    STY_RELEASE(&m.versions);
    sty_map_release(&m.first_operand);
    sty_pool_release(&pool);
}

static void eliminate(opt_job *job)
{
    opt_remove_unreachable(job, suif_flow_of(job->run, job->procedure));
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        remove_dead_steps(job);
        if (!opt_remove_leftovers(job))
            break;
    }
}

static bool visit(suif_run *run, zot_object *procedure)
{
    return opt_optimize(run, procedure, eliminate);
}

const suif_pass opt_dce = {
    .name = "dce",
    .help =
        "Removes code that is never reached or whose results are never used, and unused locals.",
    .needs = "no_fortran no_c",
    .preserves = OPT_PRESERVED,
    .procedure = visit,
    OPT_PASS,
};
