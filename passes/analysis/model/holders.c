/* What holds a value at a loop: a variable, or memory that can be read again. */
#include "holders.h"

#include <analysis/fortran.h>
#include <pyg/scope.h>
#include <zot/walk.h>

static bool is_read_by(const zot_object *code, const zot_object *symbol)
{
    ZOT_EACH (read, code, &suif_load_variable_class)
        if (suif_load_variable_symbol(read) == symbol)
            return true;
    return false;
}

bool model_is_visible(const model_place *place, const zot_object *symbol)
{
    /* An optional argument may be absent. What a module has may go by any name, or by none. */
    if (analysis_f_is_optional(symbol))
        return false;
    if (suif_f_is_module(zot_owner(zot_owner(symbol))))
        return is_read_by(place->loop->code, symbol);
    const zot_object *scope = zot_owner(zot_owner(symbol)), *code = place->loop->code;
    if (!place->is_inside)
        code = zot_owner(code);
    const zot_object *namesake = pyg_lookup(code, pyg_sto_name(symbol), &pyg_symbol_class);
    if (namesake && namesake != symbol)
        return false;
    while (code && code != scope)
        code = zot_owner(code);
    return code;
}

/* The statement that the loop is, with the first part of a C `for`. */
static const suif_part *statement_of(const suif_part *loop)
{
    return loop->parent->code == loop->code ? loop->parent : loop;
}

/* Whether a variable keeps, up to the place, the value that it has at an earlier part. */
static bool stays(const model_place *place, uint32_t variable, const suif_part *from)
{
    const suif_part *statement = statement_of(place->loop);
    uint32_t end = place->is_inside ? model_node_of(statement)->order.end
                                    : model_node_of(statement)->order.first;
    for (const suif_part *loop = statement->loop; loop && !model_holds(loop, from);
         loop = loop->loop)
        end = model_node_of(loop)->order.end;
    return !model_is_written(place->b, variable, model_node_of(from)->order.first + 1, end);
}

/* Whether an earlier access runs each time before the loop is reached, and only once. */
static bool comes_first(const model_builder *b, const suif_part *part, const suif_part *loop)
{
    uint32_t block = b->flow->steps[b->flow->accesses[part->reference.access].step].block;
    if (loop->as_loop.why_uncounted ||
        !suif_dominates(b->flow, block, model_node_of(loop)->loop->header))
        return false;
    for (const suif_part *around = part->loop; around; around = around->loop)
        if (!suif_part_holds(around, loop) || !suif_is_loop(around->code) ||
            model_node_of(around)->loop->is_entered)
            return false;
    for (part = part->parent; !suif_part_holds(part, loop); part = part->parent)
        if (part->kind == SUIF_PART_BRANCH)
            return false;
    return true;
}

static bool is_tracked(const suif_part *part)
{
    return part->kind == SUIF_PART_REFERENCE && part->reference.access != SUIF_NONE &&
           model_width_of(pyg_symbol_type(part->reference.variable)).bits;
}

static uint32_t variable_of(const model_builder *b, const suif_part *part)
{
    return b->flow->accesses[part->reference.access].variable;
}

static bool holds(const model_place *place, const suif_part *part, const suif_sym *atom,
                  int64_t *excess)
{
    model_builder *b = place->b;
    const suif_sym *value = model_value_of_access(b, part->reference.access);
    return suif_sym_is_integer(suif_sym_subtract(b->algebra, value, atom), excess) &&
           (*excess == 0 || model_width_of(pyg_symbol_type(part->reference.variable)).is_signed) &&
           model_is_visible(place, part->reference.variable);
}

static bool is_parameter_kept(const model_place *place, const suif_sym *atom)
{
    const suif_atom *name = suif_sym_atom(atom);
    const model_origin *origin = model_origin_of(place->b->study, name);
    return origin && origin->is_at_entry && model_is_visible(place, name->unknown->source) &&
           stays(place, suif_variable_number(place->b->flow, name->unknown->source),
                 &place->b->root->part);
}

zot_object *model_find_holder(const model_place *place, const suif_sym *atom, int64_t *excess)
{
    model_builder *b = place->b;
    const suif_part *statement = statement_of(place->loop);
    suif_range order = model_node_of(statement)->order;
    *excess = 0;
    if (is_parameter_kept(place, atom))
        return suif_sym_atom(atom)->unknown->source;
    for (uint32_t i = statement->number; i < statement->end; i++) {
        const suif_part *part = b->model.parts[i];
        if (is_tracked(part) &&
            !model_is_written(b, variable_of(b, part), order.first, order.end) &&
            holds(place, part, atom, excess))
            return part->reference.variable;
    }
    /* The index of a loop around it need not be read anywhere. */
    for (const suif_part *loop = place->is_inside ? place->loop : place->loop->loop; loop;
         loop = loop->loop)
        if (loop->as_loop.index == atom) {
            *excess = 0;
            return loop->as_loop.header.index;
        }
    for (uint32_t i = place->is_inside ? place->loop->number : statement->number; i-- > 0;) {
        const suif_part *part = b->model.parts[i];
        if (is_tracked(part) && comes_first(b, part, place->loop) &&
            stays(place, variable_of(b, part), part) && holds(place, part, atom, excess))
            return part->reference.variable;
    }
    return NULL;
}

zot_object *model_find_pointer_into(const model_place *place, const suif_sym *base,
                                    const suif_sym **offset)
{
    model_builder *b = place->b;
    const suif_part *statement = statement_of(place->loop);
    suif_range order = model_node_of(statement)->order;
    for (uint32_t i = statement->number; i < statement->end; i++) {
        const suif_part *part = b->model.parts[i];
        if (!is_tracked(part) ||
            !model_width_of(pyg_symbol_type(part->reference.variable)).is_pointer ||
            model_is_written(b, variable_of(b, part), order.first, order.end))
            continue;
        const suif_sym *value = model_value_of_access(b, part->reference.access);
        if (value && model_split_address(b, value, offset) == base &&
            model_is_visible(place, part->reference.variable))
            return part->reference.variable;
    }
    return NULL;
}

static bool is_sure_to_run(const suif_part *part, const suif_part *within)
{
    for (; part != within; part = part->parent)
        if (part->may_be_skipped ||
            (part->parent != within && part->parent->kind > SUIF_PART_STATEMENT))
            return false;
    return true;
}

static bool reads(model_builder *b, const suif_part *part, const suif_sym *contents)
{
    return part->kind == SUIF_PART_REFERENCE && !part->reference.is_write &&
           part->reference.access == SUIF_NONE && part->parent->kind != SUIF_PART_CALL &&
           pyg_is_instruction(part->code) && model_value(b, part->code) == contents;
}

bool model_is_read_anyway(const model_place *place, const suif_sym *contents)
{
    const suif_part *loop = place->loop, *statement = statement_of(loop);
    for (uint32_t i = statement->number; i < (place->is_inside ? loop->end : loop->number); i++) {
        const suif_part *part = place->b->model.parts[i];
        if (reads(place->b, part, contents) &&
            is_sure_to_run(part, i > loop->number ? loop : statement))
            return true;
    }
    for (uint32_t i = loop->number; model_node_of(loop)->loop->iterates && i < loop->end; i++) {
        const suif_part *part = place->b->model.parts[i];
        if (reads(place->b, part, contents) && model_is_read_at_once(place->b, part, loop))
            return true;
    }
    return false;
}

bool model_is_unchanged(const model_place *place, const suif_part *region)
{
    const suif_part *loop = place->loop, *statement = statement_of(loop);
    if (region != loop || place->is_inside)
        return suif_part_holds(region, loop);
    for (uint32_t i = statement->number; i < loop->number; i++) {
        const suif_part *part = place->b->model.parts[i];
        if (part->kind > SUIF_PART_REFERENCE ||
            (part->kind == SUIF_PART_REFERENCE && part->reference.is_write &&
             part->reference.access == SUIF_NONE))
            return false;
    }
    return true;
}
