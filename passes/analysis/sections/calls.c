/* The references under a call. A procedure's sections are found once, over the values that it has
 * on entry, and each call puts them in its own terms: first the exposed reads, then the writes, and
 * last the reads of what the callee has itself defined. */
#include "../model/callee.h"

#include "../model/builder.h"
#include "boxes.h"

#include <analysis/dialect.h>
#include <analysis/fortran.h>

enum { MAX_CALL_DEPTH = 16, MAX_PARTS = 6000, MAX_SECTIONS = 96 };

typedef struct entry {
    suif_section section;
    const suif_sym *guard; /* of an exact one */
} entry;

typedef struct digest {
    entry *entries;
    uint32_t count;
    bool is_usable;
} digest;

static const char digest_key = 0, depth_key = 0, ordered_key = 0;

static zot_object *symbol_called(const suif_part *call)
{
    return suif_is_call(call->code) ? analysis_named_procedure(suif_call_callee(call->code)) : NULL;
}

zot_object *sections_callee_of(const suif_part *call)
{
    const zot_object *symbol = symbol_called(call);
    return symbol ? pyg_procedure_symbol_definition(symbol) : NULL;
}

bool sections_is_covered_by_callee(const suif_part *read)
{
    const suif_part *call = read->parent;
    if (call->kind != SUIF_PART_CALL || !*suif_study_slot(call->model->study, &ordered_key, call))
        return false;
    for (const suif_part *part = call->first; part != read; part = part->next)
        if (part->reference.is_write)
            return true;
    return false;
}

static bool outlasts_call(const suif_part *part)
{
    const zot_object *variable = part->reference.variable;
    return !variable || sections_is_static(variable) || analysis_f_is_reference(variable) ||
           zot_enclosing(variable, &pyg_procedure_class) != part->model->procedure;
}

static bool is_not_from_entry(void *model, const suif_atom *atom)
{
    return !model_is_entry_value(model, atom);
}

static void enter(digest *d, const sections_box_vector *boxes, bool is_exact, sty_pool *pool)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (outlasts_call(boxes->items[i].witness))
            d->entries[d->count++] =
                (entry){sections_publish(&boxes->items[i], is_exact, pool), boxes->items[i].guard};
}

static void fill_digest(digest *d, const suif_model *model)
{
    sty_pool *pool = suif_study_pool(model->study);
    /* What a callee names itself cannot be private in its caller, exposed or not. */
    sections_scope scope = {.part = model->parts[0], .exposes_variables = true};
    sections_may may = sections_gather(scope, outlasts_call, is_not_from_entry, (void *)model);
    size_t count = may.exposed.count + may.defined.count + may.covered.count;
    d->is_usable = count <= MAX_SECTIONS;
    if (d->is_usable) {
        sections_box_vector kills = {0};
        sections_find_killed(scope, &kills);
        d->entries = sty_pool_alloc(pool, (count + kills.count) * sizeof *d->entries);
        enter(d, &may.exposed, false, pool);
        enter(d, &may.defined, false, pool);
        enter(d, &kills, true, pool);
        enter(d, &may.covered, false, pool);
        STY_RELEASE(&kills);
    }
    sections_release(&may);
}

static const digest *digest_of(const suif_model *model)
{
    void **slot = suif_study_slot(model->study, &digest_key, model);
    if (*slot)
        return *slot;
    digest *d = *slot = sty_pool_alloc_zeroed(suif_study_pool(model->study), sizeof *d);
    bool is_clear = model->part_count <= MAX_PARTS && !model_builder_of(model)->is_obscure;
    for (uint32_t i = 0; is_clear && i < model->part_count; i++)
        is_clear = model->parts[i]->kind != SUIF_PART_OPAQUE;
    if (is_clear)
        fill_digest(d, model);
    return d;
}

static bool are_same(const suif_reference *a, const suif_reference *b)
{
    if (a->is_write != b->is_write || a->is_hidden != b->is_hidden ||
        a->is_volatile != b->is_volatile || a->places != b->places || !sections_are_alike(a, b))
        return false;
    for (uint32_t d = 0; d < a->dimension_count; d++)
        if (a->dimensions[d].index != b->dimensions[d].index ||
            a->dimensions[d].count != b->dimensions[d].count)
            return false;
    return true;
}

static void translate(const model_call *call, const entry *inner, model_reference_vector *out)
{
    const suif_reference *own = &inner->section.reference;
    model_reference outer = {.code = inner->section.witness->code};
    if (!model_reshape(call, own, &outer.reference) || outer.reference.is_exact != own->is_exact)
        return;
    if (inner->guard) {
        const suif_sym *guard = model_value_before(call, inner->guard);
        if (!guard || !suif_proves(call->callee->algebra, call->part->facts, guard))
            return;
    }
    for (size_t i = 0; i < out->count; i++)
        if (are_same(&out->items[i].reference, &outer.reference)) {
            out->items[i].reference.is_exact |= outer.reference.is_exact;
            return;
        }
    STY_PUSH(out, outer);
}

static size_t count_arguments(const zot_object *call)
{
    size_t count = 0;
    for (const zot_object *each = suif_call_arguments(call); each; each = zot_next(each))
        count++;
    return count;
}

/* Callees are modelled within their callers, so a long chain of them is cut short. */
static const suif_model *model_within_depth(suif_study *study, zot_object *procedure)
{
    void **slot = suif_study_slot(study, &depth_key, study);
    if (!*slot)
        *slot = sty_pool_alloc_zeroed(suif_study_pool(study), sizeof(int));
    int *depth = *slot;
    const suif_model *model = ++*depth <= MAX_CALL_DEPTH ? suif_model_of(study, procedure) : NULL;
    --*depth;
    return model;
}

static bool refer_as_callee(const suif_part *part, zot_object *callee, model_reference_vector *out)
{
    if (!suif_f_is_call(part->code) &&
        count_arguments(part->code) != pyg_procedure_parameters_count(callee))
        return false;
    model_call call = {part, model_within_depth(part->model->study, callee)};
    const digest *d = call.callee ? digest_of(call.callee) : NULL;
    if (!d || !d->is_usable)
        return false;
    for (uint32_t i = 0; i < d->count; i++)
        translate(&call, &d->entries[i], out);
    *suif_study_slot(part->model->study, &ordered_key, part) = callee;
    return true;
}

static model_reference bytes_at(const suif_part *call, zot_object *pointer, zot_object *length,
                                bool is_write)
{
    model_builder *b = model_builder_of(call->model);
    suif_dimension *bytes = MODEL_NEW(b, suif_dimension, 1);
    bytes->stride = model_integer(b, 1);
    /* A length that wraps would be larger than any object. */
    const suif_sym *count = model_value(b, length);
    bytes->count = count && model_magnitude(b->study, count) < 0x1p63
                       ? count
                       : model_exact(b, call, count, model_width_of(pyg_instruction_type(length)));
    const suif_sym *base = model_split_address(b, model_value(b, pointer), &bytes->index);
    zot_object *variable = model_addressed_variable(b->study, base);
    suif_reference reference = {.variable = variable,
                                .pointer = variable ? NULL : base,
                                .dimensions = bytes,
                                .dimension_count = base != NULL,
                                .size = bytes->stride,
                                .places = suif_places_behind(b->study->points_to, pointer),
                                .is_write = is_write,
                                .is_exact = base && bytes->index && bytes->count};
    return (model_reference){reference, call->code};
}

static bool is_pointer(const zot_object *argument)
{
    return model_width_of(pyg_instruction_type(argument)).is_pointer;
}

static bool refer_as_library(const suif_part *call, const zot_object *symbol,
                             model_reference_vector *out)
{
    static const struct {
        const char *name;
        bool has_source;
    } movers[] = {{"memset", false},          {"memcpy", true},
                  {"memmove", true},          {"__builtin_memset", false},
                  {"__builtin_memcpy", true}, {"__builtin_memmove", true}};
    if (pyg_procedure_symbol_definition(symbol) || count_arguments(call->code) != 3)
        return false;
    zot_object *target = suif_call_arguments(call->code);
    zot_object *source = zot_next(target);
    for (size_t i = 0; i < sizeof movers / sizeof *movers; i++) {
        if (strcmp(pyg_sto_name(symbol), movers[i].name) != 0 || !is_pointer(target) ||
            is_pointer(source) != movers[i].has_source)
            continue;
        if (movers[i].has_source)
            STY_PUSH(out, bytes_at(call, source, zot_next(source), false));
        STY_PUSH(out, bytes_at(call, target, zot_next(source), true));
        return true;
    }
    return false;
}

bool sections_find_call_references(const suif_part *call, model_reference_vector *out)
{
    /* A call with any conduct keeps its loops serial, so its sections are not worth finding. */
    const zot_object *symbol = symbol_called(call);
    if (!symbol || call->call.conduct || (!call->call.reads && !call->call.writes))
        return false;
    zot_object *callee = sections_callee_of(call);
    return callee ? refer_as_callee(call, callee, out) : refer_as_library(call, symbol, out);
}
