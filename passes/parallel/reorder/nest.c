/* Divides a loop's body into units and frames. What cannot be a frame is a unit, with all in it. */
#include "nest.h"

#include <passes/effects.h>
#include <suif/fortran.h>
#include <zot/walk.h>

enum { MOST_NODES = 300 };

typedef struct surveyor {
    reorder_nest *nest;
    suif_run *run;
    const suif_model *model;
    sty_ion unheard; /* an inner loop gives its reasons when its own turn comes */
} surveyor;

/* Whether each copy of the block may have its own. */
static bool has_only_automatics(const zot_object *table)
{
    ZOT_EACH_CHILD (entry, table)
        if (!pyg_is_variable(entry) || pyg_variable_definition(entry) || pyg_azot_annotes(entry) ||
            suif_type_is_variably_modified(pyg_symbol_type(entry)))
            return false;
    return true;
}

static bool may_be_frame(surveyor *job, reorder_node *node)
{
    zot_object *code = node->code;
    if (suif_is_loop(code)) {
        node->loop = suif_part_of(job->model, code);
        job->unheard.size = 0;
        bool is_regular = node->loop && node->loop->kind == SUIF_PART_LOOP &&
                          reorder_is_regular(job->run, node->loop, &job->unheard);
        node->saves_limits = is_regular && reorder_must_save_limits(job->run, node->loop);
        return is_regular;
    }
    if (zot_id(code) == SUIF_IF)
        return !(suif_effects(suif_run_file_set(job->run), suif_if_condition(code)) &
                 SUIF_SIDE_EFFECTS);
    return zot_id(code) == SUIF_SCOPE && has_only_automatics(suif_scope_symbols(code));
}

static bool is_inert(const reorder_node *node)
{
    if (reorder_is_terminator(node->code))
        return true;
    return !suif_f_is_specification(node->code) && !node->statement->first &&
           !zot_walk_first(node->code, &pyg_instruction_class) &&
           !zot_walk_first(node->code, &pyg_value_block_class) && !pyg_table_opened_by(node->code);
}

/* Whether control leaves it only at its end. */
static bool is_closed(const suif_part *statement)
{
    for (uint32_t i = statement->number; i < statement->end; i++) {
        const suif_part *part = statement->model->parts[i];
        if (part->kind == SUIF_PART_JUMP && !suif_part_holds(statement, part->target))
            return false;
    }
    return true;
}

static bool add_statement(surveyor *job, zot_object *code);

/* False unless its bodies are lists of closed statements, with a unit among them. */
static bool add_bodies(surveyor *job, const zot_object *frame)
{
    size_t first = job->nest->nodes.count;
    ZOT_EACH_CHILD (body, frame) {
        if (pyg_is_cfo(body) && !pyg_is_statement_list(body))
            return false;
        if (pyg_is_cfo(body))
            ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body))
                if (!add_statement(job, statement))
                    return false;
    }
    for (size_t i = first; i < job->nest->nodes.count; i++)
        if (job->nest->nodes.items[i].role == REORDER_UNIT)
            return true;
    return false;
}

/* False if the statement cannot be parted from its neighbours. */
static bool add_statement(surveyor *job, zot_object *code)
{
    size_t number = job->nest->nodes.count;
    reorder_node node = {
        .role = REORDER_FRAME, .code = code, .statement = reorder_statement_part(job->model, code)};
    if (!node.statement)
        return false;
    STY_PUSH(&job->nest->nodes, node);
    if (!may_be_frame(job, &node) || !add_bodies(job, code)) {
        job->nest->nodes.count = number + 1;
        node.role = is_inert(&node) ? REORDER_INERT : REORDER_UNIT;
        node.loop = NULL;
    }
    node.end = (uint32_t)job->nest->nodes.count;
    job->nest->nodes.items[number] = node;
    return node.role == REORDER_FRAME || is_closed(node.statement);
}

static const char *why_no_frame(const suif_part *loop)
{
    for (uint32_t i = loop->number; i < loop->end; i++)
        if (loop->model->parts[i]->kind == SUIF_PART_JUMP)
            return "a jump in it passes over other statements";
    return "its body has no statements to part";
}

bool reorder_survey(reorder_nest *nest, suif_run *run, const suif_part *loop, sty_ion *why)
{
    if (!reorder_is_regular(run, loop, why))
        return false;
    surveyor job = {nest, run, loop->model, {0}};
    add_statement(&job, loop->code);
    sty_ion_release(&job.unheard);
    const char *fault = NULL;
    if (nest->nodes.items[0].role != REORDER_FRAME)
        fault = why_no_frame(loop);
    else if (nest->nodes.count > MOST_NODES)
        fault = "it has too many statements";
    else if (nest->nodes.count == 2 && zot_id(nest->nodes.items[1].code) == SUIF_SCOPE)
        fault = "its body has a jump, or declares more than automatic variables of fixed size";
    if (fault)
        sty_put(why, fault);
    return !fault;
}

void reorder_release(reorder_nest *nest)
{
    for (size_t i = 0; i < nest->nodes.count; i++)
        sty_free(nest->nodes.items[i].why_whole);
    for (size_t i = 0; i < nest->splits.count; i++)
        sty_free(nest->splits.items[i].groups);
    STY_RELEASE(&nest->nodes);
    STY_RELEASE(&nest->splits);
}

bool reorder_is_needed(const reorder_nest *nest, uint32_t node, const uint32_t *groups,
                       uint32_t group)
{
    for (uint32_t i = node; i < nest->nodes.items[node].end; i++)
        if (groups[i] == group)
            return true;
    return false;
}

uint32_t reorder_next_loop(const reorder_nest *nest, uint32_t node, uint32_t end,
                           const uint32_t *groups, uint32_t group)
{
    while (node < end &&
           !(nest->nodes.items[node].loop && reorder_is_needed(nest, node, groups, group)))
        node++;
    return node;
}

void reorder_each_mention(const reorder_node *node, void (*visit)(void *data, zot_object *target),
                          void *data)
{
    for (const zot_object *part = node->code; part;) {
        bool is_body =
            node->role == REORDER_FRAME && zot_owner(part) == node->code && pyg_is_cfo(part);
        zot_each_reference(part, visit, data);
        part = (is_body ? zot_walk_skip : zot_walk_next)(node->code, NULL, part);
    }
}
