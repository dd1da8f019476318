/* The moves that a dialect's translation is made of, and the numbering of parts. */
#include "builder.h"

#include <analysis/dialect.h>
#include <suif/shapes.h>
#include <zot/walk.h>

model_node *model_new_node(model_builder *b, suif_part_kind kind, zot_object *code)
{
    model_node *node = MODEL_NEW(b, model_node, 1);
    node->part.kind = kind;
    node->part.code = code;
    node->part.model = &b->model;
    if (kind == SUIF_PART_LOOP)
        node->loop = MODEL_NEW(b, model_loop, 1);
    return node;
}

void model_append(model_node *parent, model_node *node)
{
    node->part.parent = &parent->part;
    node->part.next = NULL;
    *(parent->last ? &parent->last->part.next : &parent->part.first) = &node->part;
    parent->last = node;
}

model_node *model_add(model_builder *b, suif_part_kind kind, zot_object *code)
{
    model_node *node = model_new_node(b, kind, code);
    model_append(b->open, node);
    return node;
}

model_node *model_open(model_builder *b, suif_part_kind kind, zot_object *code)
{
    return b->open = model_add(b, kind, code);
}

void model_close(model_builder *b)
{
    b->open = model_node_of(b->open->part.parent);
}

static void visit_unknown(model_builder *b, zot_object *code);

void model_visit(model_builder *b, zot_object *code)
{
    if (!code)
        return;
    const model_dialect *const *each = model_dialects;
    while (*each && !(*each)->add_parts(b, code))
        each++;
    if (!*each)
        visit_unknown(b, code);
    /* Those of a statement's instructions are written once all have run. */
    if (!pyg_is_instruction(code) || suif_is_eval(zot_owner(code)))
        return;
    for (size_t i = 0; i < pyg_instruction_destinations_count(code); i++)
        model_add_variable_access(b, code, pyg_instruction_destinations_at(code, i), true);
}

void model_visit_children(model_builder *b, zot_object *code)
{
    ZOT_EACH_CHILD (child, code)
        if (!pyg_is_annote(child) && !analysis_is_unevaluated(child))
            model_visit(b, child);
}

static model_node *visit_as(model_builder *b, suif_part_kind kind, zot_object *code)
{
    if (!code)
        return NULL;
    model_node *node = model_open(b, kind, code);
    sty_map_put(&b->parts, code, node);
    model_visit(b, code);
    model_close(b);
    return node;
}

void model_visit_statement(model_builder *b, zot_object *statement)
{
    visit_as(b, SUIF_PART_STATEMENT, statement);
}

model_node *model_visit_block(model_builder *b, zot_object *code)
{
    return visit_as(b, SUIF_PART_BLOCK, code);
}

void model_open_arm(model_builder *b, zot_object *code, model_choice choice)
{
    model_node *arm = model_open(b, SUIF_PART_BLOCK, code);
    if (choice.value)
        *(arm->choice = MODEL_NEW(b, model_choice, 1)) = choice;
}

static void visit_arm(model_builder *b, zot_object *code, model_choice choice)
{
    model_open_arm(b, code ? code : b->open->part.code, choice);
    if (code)
        sty_map_put(&b->parts, code, b->open);
    model_visit(b, code);
    model_close(b);
}

void model_visit_arms(model_builder *b, zot_object *code, zot_object *condition,
                      zot_object *if_true, zot_object *if_false)
{
    model_open(b, SUIF_PART_BRANCH, code);
    visit_arm(b, if_true, (model_choice){.value = condition, .is_outside = true});
    visit_arm(b, if_false, (model_choice){.value = condition});
    model_close(b);
}

model_node *model_open_loop(model_builder *b, zot_object *code)
{
    model_node *loop = model_open(b, SUIF_PART_LOOP, code);
    sty_map_put(&b->parts, code, loop);
    return loop;
}

void model_close_loop(model_builder *b)
{
    const model_node *loop = b->open;
    model_close(b);
    if (suif_loop_break_label(loop->part.code))
        sty_map_put(&b->labels, suif_loop_break_label(loop->part.code), (void *)loop);
}

static bool is_jumped_to(const model_builder *b, size_t first_jump, const void *label)
{
    for (size_t i = first_jump; i < b->jumps.count; i++)
        if (b->jumps.items[i]->label == label)
            return true;
    return false;
}

void model_visit_loop_body(model_builder *b)
{
    model_node *loop = b->open;
    zot_object *code = loop->part.code, *body = suif_loop_body(code);
    const zot_object *named = suif_loop_continue_label(code);
    model_targets outer = b->targets;
    size_t first_jump = b->jumps.count;
    b->targets.on_break = code;
    b->targets.on_continue = named ? named : body;
    sty_map_put(&b->labels, code, loop);
    loop->loop->body = model_open(b, SUIF_PART_BLOCK, body);
    sty_map_put(&b->parts, body, b->open);
    model_visit(b, body);
    loop->loop->is_continued = is_jumped_to(b, first_jump, b->targets.on_continue);
    if (loop->loop->is_continued || named)
        model_place_label(b, body, b->targets.on_continue);
    model_close(b);
    b->targets = outer;
}

void model_visit_bounds(model_builder *b, const zot_object *type)
{
    for (; type && suif_type_is_variably_modified(type); type = suif_inner_type(type)) {
        if (suif_is_group_type(type)) {
            model_add(b, SUIF_PART_OPAQUE, b->open->part.code);
            continue;
        }
        ZOT_EACH_CHILD (bound, type)
            if (pyg_is_instruction(bound) && !sty_map_get(&b->parts, bound))
                model_visit_block(b, bound);
    }
}

static void note_label(void *data, zot_object *target)
{
    model_builder *b = data;
    b->is_obscure |= pyg_is_label(target) || pyg_is_cfg_node(target);
}

/* Its parts may run in any order and any number of times. */
static void visit_unknown(model_builder *b, zot_object *code)
{
    zot_each_reference(code, note_label, b);
    bool is_pure = !(analysis_class_effects(b->study->file_set, code) & ~(unsigned)SUIF_MAY_TRAP);
    model_node *repeats = NULL;
    ZOT_EACH_CHILD (child, code) {
        if (!pyg_is_szot(child) || pyg_is_definition(child))
            continue;
        if (!repeats) {
            repeats = model_open(b, SUIF_PART_LOOP, child);
            repeats->part.as_loop.why_uncounted = "its class is unknown";
            model_open(b, SUIF_PART_BRANCH, code);
        }
        visit_arm(b, child, (model_choice){0});
    }
    if (repeats) {
        model_close(b);
        if (!is_pure)
            model_add(b, SUIF_PART_OPAQUE, code);
        model_close(b);
    }
    if (!is_pure)
        model_add(b, SUIF_PART_OPAQUE, code);
}

/* One piece of code may make several accesses: each is given out once. */
static uint32_t claim_access(const model_builder *b, const zot_object *where, uint32_t variable,
                             bool is_write)
{
    const suif_flow *flow = b->flow;
    uint32_t first = suif_access_at(flow, where, is_write ? SUIF_WRITE : SUIF_READ);
    uint32_t partial = is_write ? suif_access_at(flow, where, SUIF_MAY_WRITE) : SUIF_NONE;
    for (uint32_t i = partial < first ? partial : first; i < flow->access_count; i++) {
        const suif_access *access = &flow->accesses[i];
        if (access->where == where && access->variable == variable &&
            (access->kind != SUIF_READ) == is_write && !b->references[i])
            return i;
    }
    return SUIF_NONE;
}

model_node *model_add_access(model_builder *b, zot_object *code, zot_object *variable,
                             const zot_object *where, bool is_write)
{
    model_node *node = model_add(b, SUIF_PART_REFERENCE, code);
    suif_reference *reference = &node->part.reference;
    uint32_t number = suif_variable_number(b->flow, variable);
    *reference = (suif_reference){.variable = variable, .access = SUIF_NONE, .is_write = is_write};
    if (number != SUIF_MEMORY)
        reference->access = claim_access(b, where, number, is_write);
    if (reference->access != SUIF_NONE) {
        b->references[reference->access] = node;
        if (is_write)
            STY_PUSH(&b->writes[number], reference->access);
    } else if (variable &&
               (where == code || suif_is_load_variable(code) || number != SUIF_MEMORY)) {
        reference->places = suif_places_of_variable(b->study->points_to, variable);
    } else {
        reference->places = suif_places_of(b->study->points_to, code);
    }
    return node;
}

void model_add_variable_access(model_builder *b, zot_object *code, zot_object *variable,
                               bool is_write)
{
    model_add_access(b, code, variable, code, is_write)->is_whole = true;
}

void model_take_address(model_builder *b, zot_object *code, zot_object *symbol)
{
    if (model_is_per_thread(b->study, symbol))
        model_add_variable_access(b, code, symbol, false);
}

void model_add_call(model_builder *b, zot_object *call)
{
    model_node *node = model_add(b, SUIF_PART_CALL, call);
    node->part.call = suif_summary_of_call(b->study->points_to, call);
    sty_map_put(&b->parts, call, node);
}

void model_clean_up(model_builder *b, zot_object *where)
{
    if (b->has_cleanups)
        model_add(b, SUIF_PART_OPAQUE, where);
}

void model_leave_scope(model_builder *b, zot_object *scope, const zot_object *table,
                       bool had_cleanups)
{
    model_clean_up(b, scope);
    b->has_cleanups = had_cleanups;
    /* A bound that nothing here declares runs at some time in the scope. */
    ZOT_EACH_IN_LIST (type, table ? pyg_table_types(table) : NULL) {
        const zot_object *bound = suif_is_array_type(type) && suif_array_type_count(type) < 0
                                      ? suif_array_type_count_expression(type)
                                      : NULL;
        if (bound && !sty_map_get(&b->parts, bound))
            model_add(b, SUIF_PART_OPAQUE, scope);
    }
}

static void number(model_builder *b, model_node *node, const suif_part *loop)
{
    node->part.number = (uint32_t)b->nodes.count;
    node->part.loop = loop;
    STY_PUSH(&b->nodes, node);
    if (node->part.kind == SUIF_PART_LOOP) {
        node->part.as_loop.depth = loop ? loop->as_loop.depth + 1 : 1;
        loop = &node->part;
    }
    for (const suif_part *child = node->part.first; child; child = child->next)
        number(b, model_node_of(child), loop);
    node->part.end = (uint32_t)b->nodes.count;
    if (!b->is_built)
        node->order = (suif_range){node->part.number, node->part.end};
}

void model_number(model_builder *b)
{
    b->nodes.count = 0;
    number(b, b->root, NULL);
    b->model.parts = (const suif_part *const *)b->nodes.items;
    b->model.part_count = (uint32_t)b->nodes.count;
}

bool model_holds(const suif_part *outer, const suif_part *inner)
{
    suif_range range = model_node_of(outer)->order;
    uint32_t place = model_node_of(inner)->order.first;
    return range.first <= place && place < range.end;
}

model_node *model_standing(const model_builder *b, const zot_object *code)
{
    for (; code && code != b->model.procedure; code = zot_owner(code)) {
        model_node *node = sty_map_get(&b->parts, code);
        if (node && code == node->part.code && node->part.kind == SUIF_PART_CALL)
            return model_node_of(node->part.parent);
        if (node)
            return node;
    }
    return b->root;
}
