/* The references under a call. */
#include "builder.h"
#include "callee.h"
#include "fortran.h"

suif_run *model_run_of(const suif_study *study)
{
    return study->run;
}

static bool is_automatic(const suif_model *model, const zot_object *variable)
{
    return zot_enclosing(variable, &pyg_procedure_class) == model->procedure &&
           !analysis_f_storage_of(variable) &&
           !(pyg_is_variable(variable) && pyg_variable_definition(variable));
}

bool model_is_entry_value(const suif_model *model, const suif_atom *atom)
{
    const model_origin *origin = model_origin_of(model->study, atom);
    if (!origin)
        return !atom->unknown;
    switch (origin->kind) {
    case MODEL_VARIABLE: return origin->is_at_entry && pyg_is_parameter(atom->unknown->source);
    case MODEL_ADDRESS: return !is_automatic(model, atom->unknown->source);
    case MODEL_CONTENTS:
        return origin->region == model->parts[0] &&
               (atom->operand_count || !is_automatic(model, atom->unknown->source));
    case MODEL_OPERATION: return true;
    default: return false;
    }
}

/* The argument of which a callee's value is the value at entry, or NULL. */
static zot_object *argument_for(const model_call *call, const suif_sym *value)
{
    const suif_atom *atom = value ? suif_sym_atom(value) : NULL;
    const model_origin *origin = model_origin_of(call->callee->study, atom);
    if (!origin || !origin->is_at_entry)
        return NULL;
    zot_object *argument =
        analysis_argument_for(call->part->code, call->callee->procedure, atom->unknown->source);
    model_width given = model_width_of(argument ? pyg_instruction_type(argument) : NULL);
    return given.bits && memcmp(&given, &origin->width, sizeof given) == 0 ? argument : NULL;
}

static const suif_sym *contents_before(const model_call *call, const suif_atom *atom,
                                       model_width width)
{
    model_builder *b = model_builder_of(call->part->model);
    const suif_sym *address = model_address_of_contents(b, atom), *offset;
    zot_object *variable =
        model_addressed_variable(b->study, model_split_address(b, address, &offset));
    const suif_places *places =
        variable ? suif_places_of_variable(b->study->points_to, variable) : call->part->call.reads;
    return model_contents(b, call->part, address, width, places);
}

static const suif_sym *replace_atom(void *data, const suif_sym *sym)
{
    const model_call *call = data;
    model_builder *b = model_builder_of(call->part->model);
    const suif_atom *atom = suif_sym_atom(sym);
    const model_origin *origin = model_origin_of(b->study, atom);
    if (!origin || !model_is_entry_value(call->callee, atom))
        return NULL;
    switch (origin->kind) {
    case MODEL_VARIABLE: {
        zot_object *argument = argument_for(call, sym);
        return argument ? model_value(b, argument) : NULL;
    }
    case MODEL_CONTENTS: return contents_before(call, atom, origin->width);
    default:
        if (origin->operation != SUIF_CONVERT || origin->width.is_pointer)
            return sym;
        bool is_wide = origin->width.bits == 64 && !origin->width.is_signed;
        return (is_wide ? model_exact : model_wrap)(b, call->part, atom->operands[0],
                                                    origin->width);
    }
}

const suif_sym *model_value_before(const model_call *call, const suif_sym *sym)
{
    return sym ? suif_sym_map(call->callee->algebra, sym, replace_atom, (void *)call) : NULL;
}

/* Joins the reference's first dimension to the last of an argument's, as for a row of a matrix. */
static bool join_dimensions(const model_call *call, zot_object *argument, suif_reference *reference)
{
    model_builder *b = model_builder_of(call->part->model);
    const suif_sym *zero = model_integer(b, 0);
    model_location at;
    model_locate_behind(b, argument, zero, &at);
    model_check_extents(b, call->part, &at);
    if (at.is_flat || (!at.variable && !at.pointer) || reference->dimension_count == 0)
        return false;
    const suif_dimension *first = &reference->dimensions[0];
    if (first->stride != model_size_of(b, at.type))
        return false;
    if (at.count == 0 && (first->index != zero || first->count != model_integer(b, 1)))
        return false;
    if (at.count > 0) {
        suif_dimension *last = &at.dimensions[at.count - 1];
        last->index = suif_sym_add(b->algebra, last->index, first->index);
        last->count = first->count;
        bool is_within =
            model_is_at_most(b, call->part, zero, last->index) &&
            model_is_at_most(b, call->part, suif_sym_add(b->algebra, last->index, last->count),
                             last->extent);
        if (last->stride != first->stride || (at.count > 1 && !is_within))
            return false;
    }
    uint32_t count = at.count + reference->dimension_count - 1;
    suif_dimension *dimensions = MODEL_NEW(b, suif_dimension, count);
    for (uint32_t i = 0; i < count; i++)
        dimensions[i] = i < at.count ? at.dimensions[i] : first[i - at.count + 1];
    reference->variable = at.variable;
    reference->pointer = at.pointer;
    reference->dimensions = dimensions;
    reference->dimension_count = count;
    return true;
}

static bool has_fields(model_builder *b, const suif_reference *reference)
{
    for (uint32_t i = 1; i < reference->dimension_count; i++)
        if (reference->dimensions[i].stride == model_integer(b, 1))
            return true;
    return false;
}

void model_move_to(model_builder *b, const suif_sym *address, suif_reference *reference,
                   suif_dimension *dimensions)
{
    const suif_sym *offset, *one = model_integer(b, 1);
    reference->pointer = model_split_address(b, address, &offset);
    const suif_sym *elements = reference->dimension_count && !has_fields(b, reference)
                                   ? model_divide_evenly(b, offset, dimensions[0].stride)
                                   : NULL;
    if (elements) {
        dimensions[0].index = suif_sym_add(b->algebra, dimensions[0].index, elements);
        dimensions[0].extent = NULL;
    } else {
        suif_limits bytes =
            suif_bytes_of(&(suif_part){.model = &b->model, .reference = *reference});
        const suif_sym *span = suif_sym_subtract(b->algebra, bytes.most, bytes.least);
        for (uint32_t i = 0; i < reference->dimension_count; i++)
            reference->is_exact &= dimensions[i].count == one;
        dimensions[0] = (suif_dimension){suif_sym_add(b->algebra, offset, bytes.least), one,
                                         suif_sym_scale(b->algebra, span, 1, 1), NULL};
        reference->dimension_count = 1;
        reference->size = one;
    }
    reference->variable = model_addressed_variable(b->study, reference->pointer);
    if (reference->variable)
        reference->pointer = NULL;
}

bool model_reshape(const model_call *call, const suif_reference *inner, suif_reference *outer)
{
    model_builder *b = model_builder_of(call->part->model);
    bool is_own = inner->variable && is_automatic(call->callee, inner->variable);
    if (is_own && !analysis_f_is_reference(inner->variable))
        return false;
    suif_dimension *dimensions = MODEL_NEW(b, suif_dimension, inner->dimension_count + 1);
    suif_reference made = *inner;
    made.dimensions = dimensions;
    made.size = model_value_before(call, inner->size);
    bool has_strides = true;
    for (uint32_t i = 0; i < inner->dimension_count; i++) {
        const suif_dimension *from = &inner->dimensions[i];
        dimensions[i] = (suif_dimension){
            model_value_before(call, from->index), model_value_before(call, from->stride),
            model_value_before(call, from->count), model_value_before(call, from->extent)};
        has_strides &= dimensions[i].stride != NULL;
    }
    if (!has_strides) {
        dimensions[0] = (suif_dimension){.stride = model_integer(b, 1)};
        made.dimension_count = 1;
    }
    zot_object *argument = argument_for(call, inner->pointer);
    if (is_own && !model_f_associate(call, inner, &made))
        return false;
    if (!inner->variable && !(argument && join_dimensions(call, argument, &made)))
        model_move_to(b, model_value_before(call, inner->pointer), &made, dimensions);
    if (!made.variable && !made.pointer)
        made.dimension_count = 0;
    made.is_exact &= made.size && (made.variable || made.pointer);
    for (uint32_t i = 0; i < made.dimension_count; i++)
        made.is_exact &= made.dimensions[i].index && made.dimensions[i].count;
    /* Only an address that comes as an argument leads to a private copy. */
    made.is_hidden = inner->is_hidden || (!argument && !is_own);
    if (made.variable)
        made.places = suif_places_of_variable(b->study->points_to, made.variable);
    else if (argument)
        made.places = suif_places_behind(b->study->points_to, argument);
    else if (!is_own)
        made.places = inner->is_write ? call->part->call.writes : call->part->call.reads;
    *outer = made;
    return true;
}

static void add_reference(model_builder *b, model_node *call, model_reference reference)
{
    model_node *node = model_new_node(b, SUIF_PART_REFERENCE, reference.code);
    node->part.reference = reference.reference;
    node->part.reference.access = SUIF_NONE;
    node->part.facts = call->part.facts;
    node->has_facts = true;
    model_append(call, node);
}

static void add_summary(model_builder *b, model_node *call, const suif_places *places,
                        bool is_write)
{
    suif_reference reference = {.places = places, .is_write = is_write, .is_hidden = true};
    if (places)
        add_reference(b, call, (model_reference){reference, call->part.code});
}

void model_describe_call(model_builder *b, model_node *call)
{
    model_reference_vector found = {0};
    if (!sections_find_call_references(&call->part, &found)) {
        add_summary(b, call, call->part.call.reads, false);
        add_summary(b, call, call->part.call.writes, true);
    }
    for (size_t i = 0; i < found.count; i++)
        add_reference(b, call, found.items[i]);
    STY_RELEASE(&found);
}
