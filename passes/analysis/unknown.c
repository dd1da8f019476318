/* The flow of an object whose class is known by its properties alone.
 *
 * An instruction that has only instructions for parts stays within its step. Anything else becomes
 * a hub, from which control may go to each part and back, to what the object names, and onward. */
#include "builder.h"

#include <suif/c_classes.h>
#include <zot/walk.h>

typedef struct survey {
    zot_objects places; /* the labels and nodes that it names */
    unsigned effects;
} survey;

static survey take_survey(flow_builder *b, zot_object *object)
{
    survey found = {.effects = analysis_class_effects(b->file_set, object)};
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        if (zot_field_at(object, i)->kind != ZOT_REF ||
            (pyg_is_instruction(object) && i == PYG_INSTRUCTION_DESTINATIONS_FIELD))
            continue;
        for (size_t k = 0; k < zot_count(object, i); k++) {
            zot_object *target = zot_get(object, i, k).object;
            if (pyg_is_variable(target) || pyg_is_register(target))
                flow_variable_of(b, target)->has_escaped = true;
            else if (pyg_is_label(target) || (pyg_is_cfg_node(target) && !suif_is_phi(object)))
                STY_PUSH(&found.places, target);
            if (suif_is_load_address(object))
                flow_take_address(b, target);
        }
    }
    return found;
}

static bool is_expression(const zot_object *object)
{
    ZOT_EACH_CHILD (part, object)
        if (!pyg_is_annote(part) && !pyg_is_instruction(part))
            return false;
    return pyg_is_instruction(object) || pyg_is_value_block(object);
}

static void visit_operands(flow_builder *b, zot_object *object, unsigned effects)
{
    ZOT_EACH_CHILD (operand, object) {
        if (pyg_is_annote(operand))
            continue;
        if (effects & SUIF_WRITES_MEMORY)
            flow_touch_memory(b, object, effects);
        flow_visit_optional(b, operand);
    }
    flow_touch_memory(b, object, effects);
}

static void visit_parts(flow_builder *b, zot_object *object, uint32_t hub)
{
    flow_targets outer = b->targets;
    uint32_t outer_default = b->otherwise;
    bool is_switch = suif_c_is_switch(object);
    if (suif_is_loop(object))
        b->targets.on_break = b->targets.on_continue = hub;
    else if (is_switch)
        b->targets.on_break = b->targets.chooser = hub;
    ZOT_EACH_CHILD (part, object) {
        if (pyg_is_annote(part))
            continue;
        flow_enter(b, flow_new_block(b));
        flow_edge(b, hub, b->block);
        if (pyg_is_instruction(part) || pyg_is_value_block(part))
            flow_begin_step(b, part);
        flow_visit(b, part);
        flow_jump(b, hub);
    }
    if (is_switch && b->otherwise != outer_default) {
        flow_edge(b, hub, b->otherwise);
        b->otherwise = outer_default;
    }
    b->targets = outer;
}

static void visit_hub(flow_builder *b, zot_object *object, const survey *found)
{
    zot_object *outer_code = b->code;
    if (pyg_is_cfg_node(object))
        flow_enter_node(b, object);
    uint32_t hub = flow_new_block(b), after = flow_new_block(b);
    flow_enter(b, hub);
    flow_begin_step(b, pyg_is_instruction(object) ? outer_code : object);
    flow_touch_memory(b, object, found->effects);
    if (pyg_is_cfg_node(object))
        flow_run_phi_operands(b, object);
    flow_edge(b, flow_end(b, object), after);
    for (size_t i = 0; i < found->places.count; i++) {
        flow_edge(b, hub, flow_block_at(b, found->places.items[i]));
        flow_place_of(b, found->places.items[i])->stand_in = hub;
    }
    if (found->effects & SUIF_JUMPS)
        flow_edge(b, hub, FLOW_EXIT);
    if (suif_is_jump_indirect(object))
        flow_edge(b, hub, flow_dispatch(b));
    visit_parts(b, object, hub);
    flow_enter(b, after);
    b->code = outer_code;
}

void flow_visit_unknown(flow_builder *b, zot_object *object)
{
    if (pyg_is_table(object)) {
        flow_visit_table(b, object);
    } else if (pyg_is_sto(object) || pyg_is_definition(object)) {
        flow_note_names(b, object);
    } else {
        survey found = take_survey(b, object);
        b->unknown_depth++;
        if (is_expression(object) && found.places.count == 0 && !suif_is_jump_indirect(object))
            visit_operands(b, object, found.effects);
        else
            visit_hub(b, object, &found);
        b->unknown_depth--;
        STY_RELEASE(&found.places);
    }
}
