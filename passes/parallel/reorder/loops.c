/* The conditions that a loop must meet before its iterations may run in another order. */
#include "loops.h"

#include <passes/dataflow.h>
#include <passes/effects.h>
#include <passes/marks.h>
#include <passes/remark.h>
#include <passes/snippet.h>
#include <suif/fortran.h>
#include <zot/walk.h>

enum { LONGEST_TEXT = 60 };

static bool has_loop(const zot_object *procedure)
{
    return zot_walk_first(procedure, &suif_loop_class);
}

void reorder_each_loop(suif_run *run, suif_study *study,
                       void (*visit)(void *data, const suif_part *loop), void *data)
{
    zot_objects definitions = {0};
    pyg_collect_definitions(suif_run_file_set(run), &definitions);
    for (size_t i = 0; i < definitions.count; i++) {
        zot_object *procedure = definitions.items[i];
        if (!pyg_is_procedure(procedure) || pyg_definition_is_system(procedure) ||
            !has_loop(procedure))
            continue;
        const char *reason = suif_spare_directives(procedure);
        const suif_model *model = reason ? NULL : suif_model_of(study, procedure);
        ZOT_EACH (code, procedure, &suif_loop_class) {
            const suif_part *loop = model ? suif_part_of(model, code) : NULL;
            if (!suif_is_marked(code))
                suif_remark(run, code, "kept", "it is outside the marked code");
            else if (loop && loop->kind == SUIF_PART_LOOP)
                visit(data, loop);
            else
                suif_remark(run, code, "kept", "%s",
                            model ? "it is not part of its procedure's own code"
                                  : "its procedure has directives for threads");
        }
    }
    STY_RELEASE(&definitions);
}

static void describe(suif_run *run, const suif_part *part, sty_ion *out)
{
    const zot_object *variable = reorder_variable_of(part), *place = part->code;
    char *text = variable ? sty_copy_text(pyg_sto_name(variable))
                          : suif_source_text(run, place, LONGEST_TEXT);
    sty_print(out, "`%s`", text);
    sty_free(text);
    while (place && !zot_position(place).line)
        place = zot_owner(place);
    if (place)
        sty_print(out, " at line %u", (unsigned)zot_position(place).line);
}

void reorder_describe_edge(suif_run *run, const suif_dependence *edge, sty_ion *out)
{
    static const char *const kinds[] = {
        [SUIF_FLOW] = "flow", [SUIF_ANTI] = "anti", [SUIF_OUTPUT] = "output"};
    static const char *const doubts[] = {
        [SUIF_DEPENDENT] = "",
        [SUIF_NOT_DISPROVED] = ", which could not be ruled out",
        [SUIF_MAY_ALIAS] = ", which may overlap",
        [SUIF_OVER_BUDGET] = ", for which the budget ran out",
    };
    sty_print(out, "the %s dependence from ", kinds[edge->kind]);
    describe(run, edge->source, out);
    sty_put(out, " to ");
    describe(run, edge->sink, out);
    sty_put(out, doubts[edge->certainty]);
}

static bool refuse(suif_run *run, const suif_part *culprit, const char *fault, sty_ion *why)
{
    describe(run, culprit, why);
    sty_print(why, " %s", fault);
    return false;
}

const suif_part *reorder_statement_part(const suif_model *model, const zot_object *statement)
{
    const suif_part *part = suif_part_of(model, statement);
    while (part && (part->kind != SUIF_PART_STATEMENT || part->code != statement))
        part = part->parent;
    return part;
}

zot_object *reorder_variable_of(const suif_part *part)
{
    zot_object *variable = NULL;
    if (part->kind == SUIF_PART_REFERENCE)
        variable = part->reference.variable;
    else if (part->kind == SUIF_PART_LOOP && !part->as_loop.why_uncounted)
        variable = part->as_loop.header.index;
    return variable && suif_variable_number(part->model->flow, variable) != SUIF_MEMORY ? variable
                                                                                        : NULL;
}

bool reorder_writes(const suif_part *part)
{
    return part->kind == SUIF_PART_REFERENCE
               ? part->reference.is_write
               : part->kind == SUIF_PART_LOOP && !part->as_loop.why_uncounted;
}

/* `way` is 0 for the way from the loop's test into its body, and 1 for the way out. */
static bool is_live(const suif_part *loop, const zot_object *variable, uint32_t way)
{
    static const char key;
    const suif_flow *flow = loop->model->flow;
    void **test = suif_study_slot(loop->model->study, &key, loop);
    for (uint32_t i = 0; !*test && i < flow->block_count; i++)
        if (flow->blocks[i].decision == loop->code && flow->blocks[i].successors.count == 2)
            *test = (void *)&flow->blocks[i];
    const suif_block *block = *test;
    return !block || sty_bitset_has(&suif_liveness_of(flow)->before[block->successors.items[way]],
                                    suif_variable_number(flow, variable));
}

bool reorder_is_live_in_body(const suif_part *loop, const zot_object *variable)
{
    return is_live(loop, variable, 0);
}

bool reorder_is_live_after(const suif_part *loop, const zot_object *variable)
{
    return is_live(loop, variable, 1);
}

static bool may_change(const suif_part *part, const suif_part *read)
{
    const zot_object *set = reorder_variable_of(part), *used = reorder_variable_of(read);
    if (!reorder_writes(part) || set || used)
        return reorder_writes(part) && set == used;
    return part->kind == SUIF_PART_REFERENCE &&
           suif_may_overlap(part->model->points_to, part->reference.places, read->reference.places);
}

bool reorder_has_fixed_header(suif_run *run, const suif_part *loop, const suif_part *around,
                              sty_ion *why)
{
    const suif_part *const *parts = loop->model->parts;
    for (uint32_t i = reorder_statement_part(loop->model, loop->code)->number; i < loop->number;
         i++) {
        if (parts[i]->kind != SUIF_PART_REFERENCE || parts[i]->reference.is_write)
            continue;
        for (uint32_t k = around->number; k < around->end; k++)
            if (may_change(parts[k], parts[i])) {
                sty_put(why, "a limit uses ");
                describe(run, parts[i], why);
                sty_put(why, ", which may be changed by ");
                describe(run, parts[k], why);
                return false;
            }
    }
    return true;
}

static bool has_plain_header(const suif_part *loop)
{
    const suif_part *statement = reorder_statement_part(loop->model, loop->code);
    const zot_object *index = loop->as_loop.header.index, *table = pyg_table_opened_by(loop->code);
    if (!statement || !pyg_is_statement_list(zot_owner(loop->code)))
        return false;
    for (uint32_t i = statement->number; i < loop->number; i++) {
        const suif_part *part = loop->model->parts[i];
        if (part->kind == SUIF_PART_REFERENCE
                ? part->reference.is_volatile ||
                      (part->reference.is_write && part->reference.variable != index)
                : part->kind > SUIF_PART_BRANCH)
            return false;
    }
    if (table)
        ZOT_EACH_CHILD (entry, table)
            if (entry != index)
                return false;
    return true;
}

/* The marks of a region for polyhedral tools say nothing about any one loop. */
static const zot_object *find_pragma(const zot_object *code)
{
    ZOT_EACH (pragma, code, &pyg_pragma_class)
        if (strcmp(pyg_pragma_text(pragma), "scop") != 0 &&
            strcmp(pyg_pragma_text(pragma), "endscop") != 0)
            return pragma;
    return NULL;
}

static const char *fault_of(const suif_part *part)
{
    switch (part->kind) {
    case SUIF_PART_OPAQUE: return "may do anything";
    case SUIF_PART_REFERENCE: return part->reference.is_volatile ? "is volatile or shared" : NULL;
    case SUIF_PART_CALL:
        if (part->call.conduct & SUIF_IS_UNKNOWN)
            return "runs code that is not known";
        if (part->call.conduct & SUIF_MAY_LEAVE)
            return "may not return";
        return part->call.conduct & ~(unsigned)SUIF_DOES_IO
                   ? "has effects that must keep their time"
                   : NULL;
    default: return NULL;
    }
}

bool reorder_is_regular(suif_run *run, const suif_part *loop, sty_ion *why)
{
    const char *fault = loop->as_loop.why_uncounted;
    if (!fault && !loop->as_loop.header.lower)
        fault = "its header does not start by just setting its index";
    if (!fault && !has_plain_header(loop))
        fault = "its header does more than count";
    if (fault) {
        sty_put(why, fault);
        return false;
    }
    if (loop->as_loop.early_exit)
        return refuse(run, loop->as_loop.early_exit, "leaves it early", why);
    for (uint32_t i = loop->number; i < loop->end; i++)
        if ((fault = fault_of(loop->model->parts[i])))
            return refuse(run, loop->model->parts[i], fault, why);
    const zot_object *pragma = find_pragma(loop->code);
    if (pragma) {
        sty_print(why, "`%s%s` may rely on its shape",
                  suif_f_is_directive(pragma) ? "" : "#pragma ", pyg_pragma_text(pragma));
        return false;
    }
    if (zot_walk_first(loop->code, &suif_f_independent_class)) {
        sty_put(why, "an INDEPENDENT directive relies on its shape");
        return false;
    }
    return suif_f_is_do(loop->code) || reorder_has_fixed_header(run, loop, loop, why);
}
