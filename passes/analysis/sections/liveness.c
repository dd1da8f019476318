/* Whether what a loop leaves in a variable is read afterwards.
 *
 * It is not if each read outside the loop gets values that were defined since the loop could last
 * have run. For static storage that is asked of every procedure, and a call that writes the
 * variable stands for the loop. */
#include "../model/builder.h"
#include "../model/callee.h"
#include "boxes.h"

#include <analysis/fortran.h>
#include <passes/call_graph.h>
#include <passes/effects.h>

enum { MAX_PROCEDURES = 64 };

bool sections_may_touch(const suif_part *reference, const zot_object *variable)
{
    suif_points_to *points_to = reference->model->points_to;
    return reference->kind == SUIF_PART_REFERENCE && reference->reference.access == SUIF_NONE &&
           (reference->reference.variable == variable ||
            suif_may_overlap(points_to, reference->reference.places,
                             suif_places_of_variable(points_to, variable)));
}

bool sections_is_static(const zot_object *variable)
{
    return pyg_variable_definition(variable) || analysis_f_storage_of(variable) ||
           pyg_is_global_table(zot_owner(variable));
}

typedef STY_VECTOR(const suif_part *) part_vector;

/* The widest scope around the read in which none of the `runs` comes before it. */
static sections_scope scope_since(const suif_part *read, const part_vector *runs)
{
    sections_scope scope = {.part = read->model->parts[0]};
    for (size_t i = 0; i < runs->count; i++) {
        const suif_part *run = runs->items[i];
        if (run->end <= read->number && run->end > scope.first)
            scope.first = run->end;
        const suif_part *loop = read->loop;
        while (loop && !suif_part_holds(loop, run))
            loop = loop->loop;
        if (loop && loop->number >= scope.part->number) {
            scope.part = loop;
            scope.is_iteration = true;
        }
    }
    return scope;
}

/* Whether it stands for accesses by name in a procedure that is itself looked at. */
static bool is_made_elsewhere(const suif_part *reference)
{
    return reference->parent->kind == SUIF_PART_CALL && reference->reference.is_hidden &&
           sections_callee_of(reference->parent);
}

/* `loop` may be in another model. */
static bool is_read_in(const suif_model *model, const suif_part *loop, const zot_object *variable)
{
    bool is_static = sections_is_static(variable);
    part_vector runs = {0};
    if (loop->model == model)
        STY_PUSH(&runs, loop);
    for (uint32_t i = 0; is_static && i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (sections_may_touch(part, variable) && part->reference.is_write &&
            part->parent->kind == SUIF_PART_CALL &&
            (part->reference.is_hidden || part->reference.variable != variable))
            STY_PUSH(&runs, part->parent);
    }
    /* Under a directive, a write may go to a private copy. */
    bool is_read = model_builder_of(model)->is_obscure || suif_find_directive(model->procedure);
    for (uint32_t i = 0; i < model->part_count && !is_read; i++) {
        const suif_part *part = model->parts[i];
        is_read = part->kind == SUIF_PART_OPAQUE;
        if (!sections_may_touch(part, variable) || part->reference.is_write ||
            suif_part_holds(loop, part) || (is_static && is_made_elsewhere(part)))
            continue;
        sections_scope scope = scope_since(part, &runs);
        if (is_static || scope.first > 0 || scope.is_iteration)
            is_read = part->reference.variable != variable ||
                      sections_is_exposed(part, scope, part->facts);
    }
    STY_RELEASE(&runs);
    return is_read;
}

bool sections_is_live_after(const suif_part *loop, const zot_object *variable)
{
    const suif_model *own = loop->model;
    bool is_of_host = !sections_is_static(variable) &&
                      zot_enclosing(variable, &pyg_procedure_class) != own->procedure;
    if (is_of_host || analysis_f_is_returned(variable))
        return true;
    if (sections_is_static(variable) && suif_is_seen_outside(own->points_to, variable))
        return true;
    if (is_read_in(own, loop, variable))
        return true;
    if (!sections_is_static(variable))
        return false;
    const suif_call_graph *graph = suif_call_graph_of(model_run_of(own->study));
    const suif_places *places = suif_places_of_variable(own->points_to, variable);
    int readers = 0;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        zot_object *procedure = graph->nodes[i].definition;
        if (!procedure || procedure == own->procedure ||
            !suif_may_overlap(own->points_to, places,
                              suif_summary_of_procedure(own->points_to, procedure).reads))
            continue;
        const suif_model *model =
            ++readers > MAX_PROCEDURES ? NULL : suif_model_of(own->study, procedure);
        if (!model || is_read_in(model, loop, variable))
            return true;
    }
    return false;
}
