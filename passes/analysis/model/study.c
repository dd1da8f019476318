/* The study, and the questions that a finished model answers. */
#include "builder.h"

#include <analysis/fortran.h>

const model_dialect *const model_dialects[] = {&model_c, &model_fortran, &model_standard, NULL};

suif_study *suif_study_new(suif_run *run)
{
    suif_study *study = sty_alloc_zeroed(1, sizeof *study);
    study->run = run;
    study->file_set = suif_run_file_set(run);
    study->algebra = suif_algebra_new();
    study->points_to = suif_points_to_new(run);
    return study;
}

static void release_builder(model_builder *b)
{
    for (uint32_t i = 0; i < b->model.flow->variable_count; i++)
        STY_RELEASE(&b->writes[i]);
    STY_RELEASE(&b->nodes);
    STY_RELEASE(&b->jumps);
    sty_map_release(&b->parts);
    sty_map_release(&b->labels);
    sty_map_release(&b->values);
}

void suif_study_free(suif_study *study)
{
    if (!study)
        return;
    for (size_t i = 0; i < study->builders.count; i++)
        release_builder(study->builders.items[i]);
    STY_RELEASE(&study->builders);
    for (sty_map_entry *entry = NULL; (entry = sty_map_next(&study->slots, entry));)
        sty_map_release(entry->pointer);
    sty_map_release(&study->slots);
    sty_map_release(&study->origins);
    sty_map_release(&study->changeable);
    sty_map_release(&study->per_thread);
    sty_map_release(&study->callees);
    suif_points_to_free(study->points_to);
    suif_algebra_free(study->algebra);
    sty_pool_release(&study->pool);
    sty_free(study);
}

sty_pool *suif_study_pool(suif_study *study)
{
    return &study->pool;
}

static void *entry_for(suif_study *study, sty_map *map, const void *key, size_t size)
{
    sty_map_entry *entry = sty_map_enter(map, key ? key : study, NULL);
    if (!entry->pointer)
        entry->pointer = sty_pool_alloc_zeroed(&study->pool, size);
    return entry->pointer;
}

void **suif_study_slot(suif_study *study, const void *key, const void *subject)
{
    sty_map *subjects = entry_for(study, &study->slots, key, sizeof(sty_map));
    return (void **)entry_for(study, subjects, subject, sizeof(void *));
}

static model_builder *new_builder(suif_study *study, zot_object *procedure)
{
    const suif_flow *flow = analysis_make_flow(procedure, &study->pool, &study->callees);
    model_builder *b = sty_pool_alloc(&study->pool, sizeof *b);
    *b = (model_builder){.model = {.study = study,
                                   .algebra = study->algebra,
                                   .points_to = study->points_to,
                                   .procedure = procedure,
                                   .flow = flow},
                         .study = study,
                         .algebra = study->algebra,
                         .flow = flow,
                         .chains = suif_chains_of(flow),
                         .is_fortran = analysis_is_fortran(procedure),
                         .is_obscure = flow->has_hidden_edges};
    b->references = MODEL_NEW(b, model_node *, flow->access_count);
    b->writes = MODEL_NEW(b, suif_number_vector, flow->variable_count);
    b->headed = MODEL_NEW(b, model_node *, flow->block_count);
    b->versions = MODEL_NEW(b, model_version, b->chains->version_count);
    STY_PUSH(&study->builders, b);
    return b;
}

static void build(model_builder *b)
{
    b->root = b->open = model_new_node(b, SUIF_PART_BLOCK, b->model.procedure);
    model_visit(b, b->model.procedure);
    for (uint32_t i = 0; i < b->flow->access_count; i++)
        b->is_obscure |= b->flow->accesses[i].variable != SUIF_MEMORY && !b->references[i];
    model_tie_jumps(b);
    model_find_facts(b);
    model_settle_assumptions(b);
    for (size_t i = 0; i < b->nodes.count; i++) {
        model_node *node = b->nodes.items[i];
        if (node->part.kind == SUIF_PART_LOOP && !node->part.as_loop.why_uncounted)
            model_lift_header(node);
    }
    b->is_built = true;
    model_number(b);
}

const suif_model *suif_model_of(suif_study *study, zot_object *procedure)
{
    void **slot = suif_study_slot(study, &study->builders, procedure);
    if (!*slot) {
        *slot = new_builder(study, procedure);
        build(*slot);
    }
    const model_builder *b = *slot;
    return b->is_built ? &b->model : NULL;
}

model_builder *model_build_steady(const suif_part *loop)
{
    model_builder *b = new_builder(loop->model->study, loop->model->procedure);
    b->steady_loop = loop->code;
    build(b);
    return b;
}

const suif_part *suif_part_of(const suif_model *model, const zot_object *code)
{
    const suif_part *part = sty_map_get(&model_builder_of(model)->parts, code);
    bool is_listed = part && part->number < model->part_count && model->parts[part->number] == part;
    return is_listed && part->kind != SUIF_PART_BLOCK ? part : NULL;
}

const suif_sym *suif_sym_of_instruction(const suif_model *model, const zot_object *instruction)
{
    return model_value(model_builder_of(model), (zot_object *)instruction);
}

static bool changes_in(void *loop, const suif_atom *atom)
{
    return atom->unknown && suif_part_holds(loop, atom->unknown->loop);
}

bool suif_varies_in(const suif_sym *sym, const suif_part *loop)
{
    return !sym || suif_sym_any(sym, changes_in, (void *)loop);
}

suif_limits suif_bytes_of(const suif_part *reference)
{
    const suif_reference *what = &reference->reference;
    suif_algebra *algebra = reference->model->algebra;
    if (!what->variable && !what->pointer)
        return (suif_limits){0};
    const suif_sym *zero = suif_sym_integer(algebra, 0);
    suif_limits bytes = {zero, suif_sym_scale(algebra, what->size, 1, -1)};
    for (uint32_t i = 0; i < what->dimension_count; i++) {
        const suif_dimension *dimension = &what->dimensions[i];
        const suif_sym *first = dimension->index;
        const suif_sym *end = suif_sym_add(algebra, first, dimension->count);
        if (!end) {
            first = dimension->extent ? zero : NULL;
            end = dimension->extent;
        }
        const suif_sym *last = suif_sym_scale(algebra, end, 1, -1);
        bytes.least = suif_sym_add(algebra, bytes.least,
                                   suif_sym_multiply(algebra, first, dimension->stride));
        bytes.most =
            suif_sym_add(algebra, bytes.most, suif_sym_multiply(algebra, last, dimension->stride));
    }
    return bytes;
}

bool suif_is_local_to(const zot_object *variable, const suif_part *loop)
{
    if (!suif_is_loop(loop->code) ||
        (pyg_is_variable(variable) && pyg_variable_definition(variable)))
        return false;
    const zot_object *body = suif_loop_body(loop->code);
    while (variable && variable != body)
        variable = zot_owner(variable);
    return variable;
}
