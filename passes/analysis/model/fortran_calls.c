/* From what a Fortran procedure does to a dummy argument, to what that is in its caller. */
#include "fortran.h"

static void take_location(model_builder *b, const model_location *at, suif_reference *made)
{
    suif_dimension *dimensions = MODEL_NEW(b, suif_dimension, at->count);
    for (uint32_t i = 0; i < at->count; i++)
        dimensions[i] = at->dimensions[i];
    made->dimensions = dimensions;
    made->dimension_count = at->count;
    made->variable = at->variable;
    made->pointer = at->pointer;
    made->size = at->size;
}

static bool is_within(const model_call *call, const suif_dimension *dimension)
{
    model_builder *b = model_builder_of(call->part->model);
    return model_is_at_most(b, call->part, model_integer(b, 0), dimension->index) &&
           model_is_at_most(b, call->part,
                            suif_sym_add(b->algebra, dimension->index, dimension->count),
                            dimension->extent);
}

/* Sequence association, where the dummy's dimensions are the first ones of the argument's array. */
static bool overlay(const model_call *call, model_location at, suif_reference *made)
{
    model_builder *b = model_builder_of(call->part->model);
    if (at.is_flat || made->dimension_count == 0 || made->dimension_count > at.count ||
        made->size != at.size)
        return false;
    uint32_t first = at.count - made->dimension_count;
    for (uint32_t i = first; i < at.count; i++) {
        const suif_dimension *inner = &made->dimensions[i - first];
        suif_dimension *outer = &at.dimensions[i];
        bool is_aligned =
            i > first && outer->index == model_integer(b, 0) && outer->extent == inner->extent;
        outer->index = suif_sym_add(b->algebra, outer->index, inner->index);
        outer->count = inner->count;
        if (outer->stride != inner->stride || (i > 0 && !is_aligned && !is_within(call, outer)))
            return false;
    }
    take_location(b, &at, made);
    return true;
}

static void follow_sequence(const model_call *call, model_location *at, suif_reference *made)
{
    model_builder *b = model_builder_of(call->part->model);
    for (uint32_t i = 0; i < at->count; i++)
        at->dimensions[i].count = model_integer(b, 1);
    if (!overlay(call, *at, made))
        model_move_to(b, model_address(b, at), made, (suif_dimension *)made->dimensions);
}

/* A dummy of assumed shape numbers the elements of a whole array as the array does. */
static bool match_shape(const model_call *call, const suif_reference *inner, model_location *at)
{
    unsigned rank = suif_f_rank_of(pyg_symbol_type(inner->variable));
    if (at->is_flat || inner->dimension_count != rank || at->count < rank ||
        inner->size != at->size || inner->dimensions[rank - 1].stride != at->size)
        return false;
    for (uint32_t i = 0; i < rank; i++) {
        suif_dimension *outer = &at->dimensions[at->count - rank + i];
        outer->index = model_value_before(call, inner->dimensions[i].index);
        outer->count = model_value_before(call, inner->dimensions[i].count);
    }
    return true;
}

static bool is_whole_array(const zot_object *argument)
{
    return suif_is_load_variable(argument) || suif_f_is_dereference(argument);
}

bool model_f_associate(const model_call *call, const suif_reference *inner, suif_reference *made)
{
    model_builder *b = model_builder_of(call->part->model);
    zot_object *argument =
        analysis_argument_for(call->part->code, call->callee->procedure, inner->variable);
    if (!argument || !analysis_f_names_data(argument) ||
        (suif_is_load_variable(argument) &&
         analysis_f_is_plain(suif_load_variable_symbol(argument))))
        return false;
    model_location at;
    model_locate(b, argument, &at);
    model_check_extents(b, call->part, &at);
    at.size = at.size ? at.size : model_size_of(b, at.type);
    const zot_object *type = pyg_symbol_type(inner->variable);
    if (analysis_f_is_open_ended(inner->variable) && analysis_f_is_contiguous(argument) &&
        !at.is_bit_field) {
        follow_sequence(call, &at, made);
    } else {

        if (!analysis_f_has_assumed_shape(type) || !is_whole_array(argument) ||
            !match_shape(call, inner, &at))
            made->is_exact = false;
        if (at.is_flat || (at.is_bit_field && analysis_f_is_open_ended(inner->variable)))
            model_locate_somewhere(b, &at);
        take_location(b, &at, made);
    }
    made->places = suif_places_of(b->study->points_to, argument);
    made->is_volatile |= at.is_volatile || model_is_per_thread(b->study, at.variable);
    return true;
}
