/* An index of a model: where its jumps come from and go to, and where each base is written. */
#include "../model/builder.h"
#include "boxes.h"

static const char outline_key = 0;
static const sections_hull nowhere = {UINT32_MAX, 0};

sections_hull sections_join(sections_hull a, sections_hull b)
{
    return (sections_hull){a.least < b.least ? a.least : b.least,
                           a.most > b.most ? a.most : b.most};
}

/* Gives the jumps that may go to any label. */
static sections_hull link_jumps(const suif_model *model, sections_links *links)
{
    sections_hull wild = nowhere;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind != SUIF_PART_JUMP && part->kind != SUIF_PART_OPAQUE)
            continue;
        const suif_part *target = part->kind == SUIF_PART_JUMP ? part->target : NULL;
        sections_hull here = {i, i};
        if (!target) {
            wild = sections_join(wild, here);
            links[i].targets = (sections_hull){0, model->part_count};
            continue;
        }
        links[i].targets = (sections_hull){target->number, target->number};
        if (target->kind == SUIF_PART_LABEL)
            links[target->number].sources = sections_join(links[target->number].sources, here);
    }
    return wild;
}

static const sections_links *link_parts(const suif_model *model)
{
    sections_links *links =
        sty_pool_alloc(suif_study_pool(model->study), model->part_count * sizeof *links);
    for (uint32_t i = 0; i < model->part_count; i++)
        links[i] = (sections_links){.sources = nowhere, .targets = nowhere};
    sections_hull wild = link_jumps(model, links);
    for (uint32_t i = model->part_count; i-- > 1;) {
        const suif_part *part = model->parts[i];
        sections_links *parent = &links[part->parent->number];
        if (part->kind == SUIF_PART_LABEL)
            links[i].sources = sections_join(links[i].sources, wild);
        if (part->next)
            links[part->next->number].previous = part;
        else
            parent->last = part;
        parent->sources = sections_join(parent->sources, links[i].sources);
        parent->targets = sections_join(parent->targets, links[i].targets);
    }
    return links;
}

static bool is_kill(const suif_part *part)
{
    const suif_reference *reference = &part->reference;
    if (part->kind != SUIF_PART_REFERENCE || !reference->is_write || !reference->is_exact ||
        reference->access != SUIF_NONE || !sections_is_shaped(reference))
        return false;
    sections_box box = sections_box_of(part);
    for (uint32_t d = 0; d < reference->dimension_count; d++)
        if (!box.spans[d].least || !box.spans[d].most)
            return false;
    return true;
}

static const sections_writes *list_writes(const suif_model *model)
{
    sty_pool *pool = suif_study_pool(model->study);
    const sections_writes *first = NULL;
    const sections_writes **end = &first;
    suif_number_vector kills = {0};
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (!is_kill(model->parts[i]))
            continue;
        const void *base = sections_base(&model->parts[i]->reference);
        void **slot = suif_study_slot(model->study, model->parts, base);
        sections_writes *writes = *slot;
        if (!writes) {
            *slot = writes = sty_pool_alloc_zeroed(pool, sizeof *writes);
            writes->base = base;
            *end = writes;
            end = &writes->next;
        }
        writes->count++;
        STY_PUSH(&kills, i);
    }
    for (size_t i = 0; i < kills.count; i++) {
        const void *base = sections_base(&model->parts[kills.items[i]]->reference);
        sections_writes *writes = *suif_study_slot(model->study, model->parts, base);
        if (!writes->numbers) {
            writes->numbers = sty_pool_alloc(pool, writes->count * sizeof *writes->numbers);
            writes->count = 0;
        }
        writes->numbers[writes->count++] = kills.items[i];
    }
    STY_RELEASE(&kills);
    return first;
}

const sections_outline *sections_outline_of(const suif_model *model)
{
    sections_outline *outline = *suif_study_slot(model->study, &outline_key, model);
    if (outline)
        return outline;
    outline = sty_pool_alloc(suif_study_pool(model->study), sizeof *outline);
    outline->links = link_parts(model);
    /* With edges that the model does not show, no write is sure to come before anything. */
    outline->writes = model_builder_of(model)->is_obscure ? NULL : list_writes(model);
    *suif_study_slot(model->study, &outline_key, model) = outline;
    return outline;
}

const sections_writes *sections_writes_of(const suif_model *model, const void *base)
{
    if (!base || !sections_outline_of(model)->writes)
        return NULL;
    return *suif_study_slot(model->study, model->parts, base);
}

bool sections_has_write(const sections_writes *writes, const suif_part *part)
{
    uint32_t low = 0;
    uint32_t high = writes->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (writes->numbers[middle] < part->number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < writes->count && writes->numbers[low] < part->end;
}
