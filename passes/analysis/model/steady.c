/* Models that assume a loop not to overwrite the limits and pointers that it reads from memory.
 *
 * Each is made for one loop, so that no assumption leaks into what is known of another. Only reads
 * that are marked rest on it, so that a test before the loop can check them all. */
#include "builder.h"

enum { REMADE_PARTS_BUDGET = 30000 };

static bool is_memory_read(const suif_part *part)
{
    return part->kind == SUIF_PART_REFERENCE && !part->reference.is_write &&
           part->reference.access == SUIF_NONE && part->parent->kind != SUIF_PART_CALL &&
           pyg_is_instruction(part->code);
}

static bool is_own_address(void *loop, const suif_atom *atom)
{
    const model_origin *origin = model_origin_of(((const suif_part *)loop)->model->study, atom);
    return origin && origin->kind == MODEL_ADDRESS && suif_is_local_to(atom->unknown->source, loop);
}

static bool is_assigned(const model_builder *b, const suif_part *loop, const zot_object *variable)
{
    if (!variable || !suif_type_is_scalar(pyg_symbol_type(variable)))
        return false;
    for (uint32_t i = loop->number; i < loop->end; i++) {
        const suif_part *part = &b->nodes.items[i]->part;
        if (part->kind == SUIF_PART_REFERENCE && part->reference.is_write &&
            part->reference.variable == variable)
            return true;
    }
    return false;
}

static bool mark(model_builder *b, const suif_part *loop, const zot_object *access)
{
    for (uint32_t i = loop->number; !b->is_built && i < loop->end; i++) {
        suif_part *part = &b->nodes.items[i]->part;
        if (part->code == access && is_memory_read(part)) {
            part->reference.is_assumed = true;
            return true;
        }
    }
    return false;
}

const suif_part *model_assume_steady(model_builder *b, const zot_object *access,
                                     const suif_sym *address, const suif_part *quiet)
{
    if (quiet == &b->root->part)
        return NULL;
    const suif_part *loop = (quiet ? quiet : &model_standing(b, access)->part)->loop;
    for (; loop && !suif_varies_in(address, loop); loop = loop->loop) {
        if (suif_sym_any(address, is_own_address, (void *)loop) ||
            is_assigned(b, loop, model_addressed_variable(b->study, address)))
            break;
        model_node_of(loop)->loop->rereads = true;
        if (loop->code == b->steady_loop)
            return mark(b, loop, access) ? loop : NULL;
    }
    return NULL;
}

void model_settle_assumptions(model_builder *b)
{
    const suif_part *loop = b->steady_loop ? sty_map_get(&b->parts, b->steady_loop) : NULL;
    for (uint32_t i = loop ? loop->number : 0; loop && i < loop->end; i++)
        if (is_memory_read(&b->nodes.items[i]->part))
            model_value(b, b->nodes.items[i]->part.code);
}

static bool follows_write(const model_builder *b, const suif_part *part, const suif_part *loop)
{
    for (uint32_t i = loop->number; i < part->number; i++) {
        const suif_part *earlier = b->model.parts[i];
        if (earlier->kind == SUIF_PART_REFERENCE && earlier->reference.is_write &&
            earlier->reference.access == SUIF_NONE)
            return true;
    }
    return false;
}

static bool is_contents_in(void *loop, const suif_atom *atom)
{
    const model_origin *origin = model_origin_of(((const suif_part *)loop)->model->study, atom);
    return origin && origin->kind == MODEL_CONTENTS && origin->region == loop;
}

bool model_is_read_at_once(const model_builder *b, const suif_part *read, const suif_part *loop)
{
    for (const suif_part *part = read; part != loop; part = part->parent) {
        const suif_part *around = part->parent;
        if (part->may_be_skipped ||
            (around->kind == SUIF_PART_LOOP ? !model_node_of(around)->loop->iterates
                                            : around->kind > SUIF_PART_STATEMENT))
            return false;
    }
    if (!follows_write(b, read, loop))
        return true;
    /* That write may have changed the address, or the limits of an inner loop. */
    const suif_sym *offset = suif_bytes_of(read).least, *pointer = read->reference.pointer;
    return read->loop == loop && offset && !suif_sym_any(offset, is_contents_in, (void *)loop) &&
           !(pointer && suif_sym_any(pointer, is_contents_in, (void *)loop));
}

const suif_part *suif_assume_steady(const suif_part *loop)
{
    model_builder *b = model_builder_of(loop->model);
    if (!model_node_of(loop)->loop->rereads || !suif_is_loop(loop->code) ||
        b->remade_parts > REMADE_PARTS_BUDGET)
        return NULL;
    b->remade_parts += b->model.part_count;
    return suif_part_of(&model_build_steady(loop)->model, loop->code);
}

void suif_assume_iteration(const suif_part *loop)
{
    model_node_of(loop)->loop->iterates = true;
}
