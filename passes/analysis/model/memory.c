/* The values that memory holds. Throughout a region in which nothing may write some storage, its
 * contents are one function of the address. A region is a loop or a whole procedure. */
#include "builder.h"

#include <analysis/fortran.h>
#include <suif/openmp_classes.h>
#include <zot/walk.h>

typedef struct region {
    const suif_places **written; /* each once */
    size_t count;
    bool may_write_all;
    model_function *contents;
} region;

static const suif_places *written_by(const suif_part *part, bool *may_write_all)
{
    switch (part->kind) {
    case SUIF_PART_REFERENCE: return part->reference.is_write ? part->reference.places : NULL;
    case SUIF_PART_CALL:
        *may_write_all |= (part->call.conduct & SUIF_IS_UNKNOWN) != 0;
        return part->call.writes;
    case SUIF_PART_OPAQUE: *may_write_all = true; return NULL;
    default: return NULL;
    }
}

static region *region_of(model_builder *b, const suif_part *part)
{
    void **slot = suif_study_slot(b->study, &b->study->changeable, part);
    if (*slot)
        return *slot;
    region *made = *slot = MODEL_NEW(b, region, 1);
    sty_map seen = {0};
    for (uint32_t i = part->number; i < part->end; i++) {
        const suif_places *places = written_by(&b->nodes.items[i]->part, &made->may_write_all);
        if (places)
            sty_map_enter(&seen, places, NULL);
    }
    made->written = MODEL_NEW(b, const suif_places *, seen.count);
    for (sty_map_entry *entry = NULL; (entry = sty_map_next(&seen, entry));)
        made->written[made->count++] = entry->key;
    sty_map_release(&seen);
    return made;
}

static bool may_write(model_builder *b, const suif_part *part, const suif_places *places)
{
    region *known = region_of(b, part);
    if (known->may_write_all)
        return true;
    /* The answer is kept as the region for yes, and the study for no. */
    void **answer = suif_study_slot(b->study, known, places);
    for (size_t i = 0; i < known->count && !*answer; i++)
        if (suif_may_overlap(b->study->points_to, known->written[i], places))
            *answer = known;
    if (!*answer)
        *answer = b->study;
    return *answer == known;
}

static const suif_part *quiet_region(model_builder *b, const suif_part *reader,
                                     const suif_places *places)
{
    const suif_part *quiet = NULL;
    for (const suif_part *loop = reader->loop; loop; loop = loop->loop) {
        if (may_write(b, loop, places))
            return quiet;
        quiet = loop;
    }
    return may_write(b, &b->root->part, places) ? quiet : &b->root->part;
}

typedef struct naming {
    suif_study *study;
    const zot_object *code;
} naming;

static void note_name(void *data, zot_object *target)
{
    const naming *by = data;
    if (!pyg_is_variable(target) || !pyg_variable_definition(target))
        return;
    bool may_change = true;
    for (const model_dialect *const *each = model_dialects; *each; each++)
        if ((*each)->find_change(by->code, &may_change))
            break;
    if (may_change)
        sty_map_enter(&by->study->changeable, target, NULL);
}

static void survey_statics(suif_study *study)
{
    if (study->knows_changeable)
        return;
    study->knows_changeable = true;
    ZOT_EACH (code, study->file_set, NULL) {
        zot_each_reference(code, note_name, &(naming){study, code});
        if (suif_omp_is_directive(code) &&
            suif_omp_directive_kind(code) == SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE)
            for (size_t i = 0; i < suif_omp_directive_variables_count(code); i++)
                sty_map_enter(&study->per_thread, suif_omp_directive_variables_at(code, i), NULL);
    }
}

bool model_is_per_thread(suif_study *study, const zot_object *variable)
{
    if (!pyg_is_variable(variable))
        return false;
    survey_statics(study);
    return pyg_variable_is_thread_local(variable) || sty_map_find(&study->per_thread, variable) ||
           (analysis_f_storage_of(variable) &&
            model_is_per_thread(study, analysis_f_storage_of(variable)));
}

static const suif_sym *constant_contents(model_builder *b, const zot_object *variable,
                                         model_width width)
{
    const zot_object *definition =
        pyg_is_variable(variable) ? pyg_variable_definition(variable) : NULL;
    const zot_object *type = pyg_symbol_type(variable);
    model_width own = model_width_of(type);
    if (!definition || width.is_pointer || memcmp(&own, &width, sizeof own) != 0)
        return NULL;
    const zot_object *first = pyg_variable_definition_initializer(definition);
    if (!(suif_qualifiers(type) & SUIF_CONST) || !first) {
        survey_statics(b->study);
        if (sty_map_find(&b->study->changeable, variable) ||
            (pyg_is_external(variable) && suif_is_seen_outside(b->study->points_to, variable)))
            return NULL;
    }
    if (!first)
        return model_integer(b, 0);
    if (suif_is_expression_value(first))
        first = suif_expression_value_expression(first);
    bool is_scalar = pyg_is_instruction(first) || suif_is_constant_value(first);
    return is_scalar ? model_wrap(b, &b->root->part, model_constant(b, first), width) : NULL;
}

/* The access is NULL for one in a callee. */
static const suif_sym *contents_for(model_builder *b, const zot_object *access,
                                    const suif_part *reader, const suif_sym *address,
                                    model_width width, const suif_places *places)
{
    zot_object *variable = model_addressed_variable(b->study, address);
    const suif_sym *constant = variable ? constant_contents(b, variable, width) : NULL;
    if (constant || !address || b->is_obscure)
        return constant;
    const suif_part *quiet = quiet_region(b, reader, places);
    const suif_part *assumed = access ? model_assume_steady(b, access, address, quiet) : NULL;
    quiet = assumed ? assumed : quiet;
    if (!quiet)
        return NULL;
    suif_unknown unknown = {.text = "*", .loop = quiet->loop};
    model_origin origin = {.kind = MODEL_CONTENTS, .width = width, .region = quiet};
    if (!variable || !suif_type_is_scalar(pyg_symbol_type(variable)))
        return suif_sym_apply(
            b->algebra, model_function_for(b, &region_of(b, quiet)->contents, unknown, origin),
            &address, 1);
    unknown.text = pyg_sto_name(variable);
    unknown.source = variable;
    void **names = suif_study_slot(b->study, region_of(b, quiet), variable);
    return suif_sym_apply(
        b->algebra, model_function_for(b, (model_function **)names, unknown, origin), NULL, 0);
}

const suif_sym *model_contents(model_builder *b, const suif_part *reader, const suif_sym *address,
                               model_width width, const suif_places *places)
{
    return contents_for(b, NULL, reader, address, width, places);
}

const suif_sym *model_address_of_contents(model_builder *b, const suif_atom *contents)
{
    return contents->operand_count ? contents->operands[0]
                                   : model_address_of(b, contents->unknown->source);
}

const suif_sym *model_read(model_builder *b, zot_object *access)
{
    model_location at;
    model_locate(b, access, &at);
    if (at.is_volatile || at.is_bit_field || at.is_foreign || (!at.variable && !at.pointer) ||
        suif_variable_number(b->flow, at.variable) != SUIF_MEMORY)
        return NULL;
    const suif_places *places = suif_is_load_variable(access)
                                    ? suif_places_of_variable(b->study->points_to, at.variable)
                                    : suif_places_of(b->study->points_to, access);
    return contents_for(b, access, &model_standing(b, access)->part, model_address(b, &at),
                        model_width_of(pyg_instruction_type(access)), places);
}
