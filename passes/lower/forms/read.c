/* Takes code of any form apart into blocks. Jumps, labels and structured statements become edges,
 * and are freed as they are met: a label that is still referred to afterwards has to stay.
 *
 * The comments of what is freed wait for the next instruction or decision. */
#include "graph.h"

/* A label that only a `jump_indirect_cfgn` gives a place. */
typedef struct stand_in {
    zot_object *label;
    fm_block *block;
} stand_in;

typedef struct reader {
    fm_graph *graph;
    fm_job *job;
    fm_block *current;   /* NULL after a jump */
    zot_object *waiting; /* a mark that holds annotations */
    zot_objects labels;  /* in the order in which they were met */
    STY_VECTOR(stand_in) stand_ins;
    sty_map nodes; /* from a node to its block */
} reader;

static void read_cfo(reader *r, zot_object *cfo);

static void end_block(reader *r, fm_ending ending, uint32_t successor_count)
{
    r->current->ending = ending;
    r->current->successor_count = successor_count;
    if (successor_count)
        r->current->successors =
            (fm_block **)sty_pool_alloc(&r->graph->pool, successor_count * sizeof(fm_block *));
    r->current = NULL;
}

static void jump_to(reader *r, fm_block *target)
{
    fm_block *block = r->current;
    if (block) {
        end_block(r, FM_JUMP, 1);
        block->successors[0] = target;
    }
}

/* Control falls into it. */
static fm_block *start_block(reader *r, fm_block *block)
{
    jump_to(r, block);
    block->is_placed = true;
    block->index = (uint32_t)r->graph->blocks.count;
    STY_PUSH(&r->graph->blocks, block);
    return r->current = block;
}

static fm_block *open_block(reader *r)
{
    return r->current ? r->current : start_block(r, fm_new_block(r->graph));
}

/* With no label, a new block. */
static fm_block *block_of(reader *r, zot_object *label)
{
    if (!label)
        return fm_new_block(r->graph);
    sty_map_entry *entry = sty_map_enter(&r->graph->labelled, label, NULL);
    if (!entry->pointer) {
        fm_block *block = entry->pointer = fm_new_block(r->graph);
        block->label = label;
        STY_PUSH(&r->labels, label);
    }
    return entry->pointer;
}

static void add(reader *r, zot_object *code)
{
    fm_move_notes(r->waiting, code);
    fm_add_item(r->graph, open_block(r), code);
}

/* A comment that stood after something that is gone now stands before what comes next. */
static void keep_comment(reader *r, zot_object *comment, bool is_kept)
{
    unsigned placement = pyg_comment_placement(comment);
    const fm_item *last = r->current ? r->current->last : NULL;
    if (!is_kept && last && placement != PYG_COMMENT_PLACEMENT_BEFORE) {
        pyg_comment_set_placement(comment, PYG_COMMENT_PLACEMENT_AFTER);
        pyg_azot_append_annotes(last->code, zot_detach(comment));
        return;
    }
    if (!is_kept || placement == PYG_COMMENT_PLACEMENT_AT_END)
        pyg_comment_set_placement(comment, PYG_COMMENT_PLACEMENT_BEFORE);
    pyg_azot_append_annotes(r->waiting, zot_detach(comment));
}

/* `is_kept` says that the next instruction or decision stands for the object. The attributes of
 * labels and empty statements are hints about what is gone. */
static void keep_notes(reader *r, zot_object *object, bool is_kept)
{
    bool needs_mark = false;
    ZOT_EACH_IN_LIST (note, pyg_azot_annotes(object)) {
        if (zot_id(note) == PYG_COMMENT) {
            keep_comment(r, note, is_kept);
        } else if (!suif_c_is_attribute(note) && (is_kept || !suif_c_is_blank_line(note))) {
            needs_mark = needs_mark || pyg_has_property(r->job->file_set, note, "affects_meaning");
            pyg_azot_append_annotes(r->waiting, zot_detach(note));
        }
    }
    if (needs_mark)
        add(r, fm_at(fm_position(object), suif_new_mark(r->job->context, NULL)));
}

/* The caller fills in the successors. */
static fm_block *decide(reader *r, fm_ending ending, const zot_object *source, zot_object *operand,
                        size_t successor_count)
{
    fm_block *block = open_block(r);
    block->where = fm_position(source);
    block->operand = zot_detach(operand);
    if (pyg_azot_annotes(r->waiting)) {
        block->notes = r->waiting;
        r->waiting = suif_new_mark(r->job->context, NULL);
    }
    end_block(r, ending, (uint32_t)successor_count);
    return block;
}

static void branch(reader *r, const zot_object *source, zot_object *condition, fm_block *if_true,
                   fm_block *if_false)
{
    fm_block *block = decide(r, FM_BRANCH, source, condition, 2);
    block->successors[0] = if_true;
    block->successors[1] = if_false;
}

/* `while (1)` and `do ... while (0)` test nothing. */
static void test_loop(reader *r, const zot_object *loop, zot_object *condition, fm_block *again,
                      fm_block *after)
{
    bool holds = false;
    if (fm_is_decided(condition, &holds))
        jump_to(r, holds ? again : after);
    else
        branch(r, loop, condition, again, after);
}

static fm_block *choose(reader *r, const zot_object *source, zot_object *value, unsigned lows,
                        unsigned highs)
{
    size_t count = zot_count(source, lows);
    fm_block *block = decide(r, FM_SWITCH, source, value, count + 1);
    block->ranges = sty_pool_alloc(&r->graph->pool, (count + 1) * sizeof(fm_range));
    for (size_t i = 0; i < count; i++)
        block->ranges[i] =
            (fm_range){zot_get(source, lows, i).integer, zot_get(source, highs, i).integer};
    return block;
}

static void read_multi_way_branch(reader *r, zot_object *instruction)
{
    fm_block *block = choose(r, instruction, suif_multi_way_branch_value(instruction),
                             SUIF_MULTI_WAY_BRANCH_LOWS_FIELD, SUIF_MULTI_WAY_BRANCH_HIGHS_FIELD);
    uint32_t count = block->successor_count - 1;
    for (uint32_t i = 0; i < count; i++)
        block->successors[i] = block_of(r, suif_multi_way_branch_targets_at(instruction, i));
    block->successors[count] = block_of(r, suif_multi_way_branch_otherwise(instruction));
}

static void read_label(reader *r, zot_object *location)
{
    fm_block *block = start_block(r, block_of(r, suif_label_location_label(location)));
    keep_notes(r, location, false);
    zot_set(location, SUIF_LABEL_LOCATION_LABEL_FIELD, 0, (zot_brick){0});
    block->place = location;
}

/* Takes the instruction. */
static void read_instruction(reader *r, zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_LABEL_LOCATION: read_label(r, instruction); return;
    case SUIF_JUMP:
        keep_notes(r, instruction, false);
        jump_to(r, block_of(r, suif_jump_target(instruction)));
        break;
    case SUIF_BRANCH: {
        fm_block *next = fm_new_block(r->graph);
        keep_notes(r, instruction, true);
        branch(r, instruction, suif_branch_condition(instruction),
               block_of(r, suif_branch_target(instruction)), next);
        start_block(r, next);
        break;
    }
    case SUIF_MULTI_WAY_BRANCH:
        keep_notes(r, instruction, true);
        read_multi_way_branch(r, instruction);
        break;
    case SUIF_RETURN:
    case SUIF_JUMP_INDIRECT:
        add(r, instruction);
        end_block(r, FM_STOP, 0);
        return;
    default: add(r, instruction); return;
    }
    zot_discard(instruction);
}

static void read_eval(reader *r, zot_object *eval)
{
    zot_object *core = fm_core(eval);
    keep_notes(r, eval, suif_eval_instructions(eval) && zot_id(core) != SUIF_JUMP);
    if (core != eval) {
        read_instruction(r, fm_at(fm_position(eval), zot_detach(core)));
        return;
    }
    zot_objects steps = {0};
    fm_split_eval(r->job, fm_table(r->graph), eval, &steps);
    for (size_t i = 0; i < steps.count; i++)
        add(r, steps.items[i]);
    STY_RELEASE(&steps);
}

static void read_if(reader *r, zot_object *statement)
{
    zot_object *else_part = suif_if_else_part(statement);
    fm_block *then_block = fm_new_block(r->graph), *after = fm_new_block(r->graph);
    fm_block *else_block = else_part ? fm_new_block(r->graph) : after;
    branch(r, statement, suif_if_condition(statement), then_block, else_block);
    start_block(r, then_block);
    read_cfo(r, suif_if_then_part(statement));
    if (else_part) {
        jump_to(r, after);
        start_block(r, else_block);
        read_cfo(r, else_part);
    }
    start_block(r, after);
}

static void read_loop_body(reader *r, zot_object *loop, fm_block *body)
{
    start_block(r, body);
    read_cfo(r, suif_loop_body(loop));
    start_block(r, block_of(r, suif_loop_continue_label(loop)));
}

static void read_while(reader *r, zot_object *loop)
{
    fm_block *body = fm_new_block(r->graph), *after = block_of(r, suif_loop_break_label(loop));
    fm_block *head = start_block(r, fm_new_block(r->graph));
    test_loop(r, loop, suif_while_condition(loop), body, after);
    read_loop_body(r, loop, body);
    jump_to(r, head);
    start_block(r, after);
}

static void read_do_while(reader *r, zot_object *loop)
{
    fm_block *body = fm_new_block(r->graph), *after = block_of(r, suif_loop_break_label(loop));
    read_loop_body(r, loop, body);
    test_loop(r, loop, suif_do_while_condition(loop), body, after);
    start_block(r, after);
}

/* Evaluates it now, and gives what stands for its value. */
static zot_object *hold(reader *r, const zot_object *loop, zot_object *value)
{
    if (zot_id(value) == SUIF_CONSTANT && fm_is_leaf(value))
        return value;
    zot_object *held = fm_new_temporary(r->job, fm_table(r->graph), pyg_instruction_type(value));
    add(r, fm_at(fm_position(loop), fm_assign(held, value)));
    return suif_make_read(held);
}

static void read_for(reader *r, zot_object *loop)
{
    static zot_object *(*const comparisons[])(zot_context *, zot_object *, zot_object *,
                                              zot_object *) = {
        suif_new_less, suif_new_less_equal, suif_new_greater, suif_new_greater_equal,
        suif_new_not_equal};
    zot_context *context = r->job->context;
    zot_object *index = suif_for_index(loop), *type = suif_unqualified(pyg_symbol_type(index));
    zot_object *lower = zot_detach(suif_for_lower(loop)), *upper = zot_detach(suif_for_upper(loop));
    zot_object *step = zot_detach(suif_for_step(loop));
    if (zot_id(upper) != SUIF_CONSTANT || zot_id(step) != SUIF_CONSTANT)
        lower = hold(r, loop, lower);
    upper = hold(r, loop, upper);
    step = hold(r, loop, step);
    if (!suif_is_pointer_type(suif_bare_type(type)) && (step = suif_make_convert(type, step)) &&
        !fm_is_leaf(step))
        step = hold(r, loop, step);
    add(r, fm_at(fm_position(loop), fm_assign(index, lower)));

    fm_block *body = fm_new_block(r->graph), *after = block_of(r, suif_loop_break_label(loop));
    fm_block *head = start_block(r, fm_new_block(r->graph));
    zot_object *test = comparisons[suif_for_comparison(loop)](context, fm_truth_type(r->job),
                                                              suif_make_read(index), upper);
    branch(r, loop, test, body, after);
    read_loop_body(r, loop, body);
    zot_object *next = suif_new_add(context, type, suif_make_read(index), step);
    add(r, fm_at(fm_position(loop), fm_assign(index, next)));
    jump_to(r, head);
    start_block(r, after);
}

static void read_scope(reader *r, zot_object *scope)
{
    zot_object *table = suif_scope_symbols(scope);
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        pyg_enter(fm_table(r->graph), zot_detach(type));
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        pyg_enter(fm_table(r->graph), zot_detach(symbol));
        zot_object *type = pyg_symbol_type(symbol);
        if (type && (suif_qualifiers(type) & SUIF_RESTRICT))
            pyg_symbol_set_type(symbol, suif_unrestricted(r->graph->job->file_set, type));
    }
    read_cfo(r, suif_scope_body(scope));
}

/* Takes the statement. */
static void read_statement(reader *r, zot_object *statement)
{
    if (fm_is_fixed(statement)) {
        add(r, statement);
        return;
    }
    unsigned id = zot_id(statement);
    if (id != SUIF_EVAL)
        keep_notes(r, statement, id != SUIF_SCOPE && id != SUIF_C_DECLARATION);
    switch (id) {
    case SUIF_EVAL: read_eval(r, statement); break;
    case SUIF_IF: read_if(r, statement); break;
    case SUIF_WHILE: read_while(r, statement); break;
    case SUIF_DO_WHILE: read_do_while(r, statement); break;
    case SUIF_FOR: read_for(r, statement); break;
    case SUIF_SCOPE: read_scope(r, statement); break;
    default: break;
    }
    zot_discard(statement);
}

static fm_block *block_of_node(reader *r, const zot_object *node)
{
    sty_map_entry *entry = sty_map_enter(&r->nodes, node, NULL);
    if (!entry->pointer)
        entry->pointer = fm_new_block(r->graph);
    return entry->pointer;
}

/* A node's labels are still there if it comes later, and have blocks if it came earlier. */
static bool starts_with_label(reader *r, const zot_object *node, const zot_object *label)
{
    const fm_block *placed = sty_map_get(&r->graph->labelled, label);
    const fm_block *block = block_of_node(r, node);
    if (block->is_placed)
        return placed && !block->first && block->ending == FM_JUMP &&
               block->successors[0] == placed;
    const zot_object *first = fm_first(pyg_cfg_node_body(node));
    return first && zot_id(fm_core(first)) == SUIF_LABEL_LOCATION &&
           suif_label_location_label(fm_core(first)) == label;
}

/* A successor that is not where its label stands, as after an edge was split, is found by
 * comparing addresses. */
static void read_indirect_node(reader *r, zot_object *node)
{
    zot_context *context = r->job->context;
    zot_object *address = zot_detach(suif_jump_indirect_cfgn_address(node)), *held = NULL;
    zot_object *type = pyg_instruction_type(address);
    for (size_t i = 0; i < suif_jump_indirect_cfgn_labels_count(node); i++) {
        zot_object *label = suif_jump_indirect_cfgn_labels_at(node, i);
        const zot_object *successor = suif_jump_indirect_cfgn_successors_at(node, i);
        if (starts_with_label(r, successor, label))
            continue;
        if (!held) {
            held = fm_new_temporary(r->job, fm_table(r->graph), type);
            add(r, fm_at(fm_position(node), fm_assign(held, address)));
            address = suif_make_read(held);
        }
        fm_block *target = block_of_node(r, successor), *next = fm_new_block(r->graph);
        STY_PUSH(&r->stand_ins, (stand_in){label, target});
        branch(r, node,
               suif_new_equal(context, fm_truth_type(r->job), suif_make_read(held),
                              suif_new_load_address(context, type, label)),
               target, next);
        start_block(r, next);
    }
    read_instruction(r, fm_at(fm_position(node), suif_new_jump_indirect(context, NULL, address)));
}

static void read_multi_way_node(reader *r, zot_object *node)
{
    fm_block *block =
        choose(r, node, suif_multi_way_branch_cfgn_value(node),
               SUIF_MULTI_WAY_BRANCH_CFGN_LOWS_FIELD, SUIF_MULTI_WAY_BRANCH_CFGN_HIGHS_FIELD);
    uint32_t count = block->successor_count - 1;
    for (uint32_t i = 0; i < count; i++)
        block->successors[i] = block_of_node(r, suif_multi_way_branch_cfgn_successors_at(node, i));
    block->successors[count] = block_of_node(r, suif_multi_way_branch_cfgn_otherwise(node));
}

static void read_node(reader *r, zot_object *node, fm_block *after)
{
    start_block(r, block_of_node(r, node));
    read_cfo(r, pyg_cfg_node_body(node));
    keep_notes(r, node, zot_id(node) != SUIF_JUMP_CFGN && zot_id(node) != SUIF_NO_EXIT_CFGN);
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN: {
        const zot_object *successor = suif_jump_cfgn_successor(node);
        jump_to(r, successor ? block_of_node(r, successor) : after);
        break;
    }
    case SUIF_BRANCH_CFGN:
        branch(r, node, suif_branch_cfgn_condition(node),
               block_of_node(r, suif_branch_cfgn_if_true(node)),
               block_of_node(r, suif_branch_cfgn_if_false(node)));
        break;
    case SUIF_MULTI_WAY_BRANCH_CFGN: read_multi_way_node(r, node); break;
    case SUIF_JUMP_INDIRECT_CFGN: read_indirect_node(r, node); break;
    default: r->current = NULL;
    }
}

static void read_cfg(reader *r, zot_object *cfg)
{
    if (!pyg_cfg_start(cfg))
        return;
    fm_block *after = fm_new_block(r->graph);
    jump_to(r, block_of_node(r, pyg_cfg_start(cfg)));
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg))
        read_node(r, node, after);
    start_block(r, after);
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        sty_map_remove(&r->nodes, node);
        zot_discard(node);
    }
}

static void read_contents(reader *r, zot_object *cfo)
{
    if (pyg_is_cfg(cfo))
        read_cfg(r, cfo);
    ZOT_EACH_IN_LIST (element, fm_first(cfo))
        (pyg_is_statement(element) ? read_statement : read_instruction)(r, zot_detach(element));
}

static void read_cfo(reader *r, zot_object *cfo)
{
    zot_context *context = r->job->context;
    if (fm_is_known_form(cfo)) {
        read_contents(r, cfo);
        keep_notes(r, cfo, false);
    } else {
        add(r, suif_new_scope(context, pyg_new_table(context), zot_detach(cfo)));
    }
}

/* A label that the region does not place is reached by a jump that stays an instruction. */
static void place_missing_labels(reader *r)
{
    for (size_t i = 0; i < r->stand_ins.count; i++) {
        const stand_in *it = &r->stand_ins.items[i];
        if (sty_map_find(&r->job->placed, it->label) || block_of(r, it->label)->is_placed)
            continue;
        start_block(r, block_of(r, it->label));
        jump_to(r, it->block);
    }
    for (size_t i = 0; i < r->labels.count; i++) {
        fm_block *block = block_of(r, r->labels.items[i]);
        if (block->is_placed)
            continue;
        start_block(r, block);
        add(r, suif_new_jump(r->job->context, NULL, block->label));
        sty_map_remove(&r->graph->labelled, block->label);
        block->label = NULL;
        r->current = NULL;
    }
}

void fm_read(fm_graph *graph)
{
    reader r = {.graph = graph, .job = graph->job};
    r.waiting = suif_new_mark(r.job->context, NULL);
    open_block(&r);
    read_contents(&r, graph->region);
    if (pyg_azot_annotes(r.waiting))
        add(&r, suif_new_mark(r.job->context, NULL));
    graph->end = fm_new_block(graph);
    jump_to(&r, graph->end);
    place_missing_labels(&r);
    start_block(&r, graph->end)->ending = FM_LEAVE;
    zot_discard(r.waiting);
    STY_RELEASE(&r.labels);
    STY_RELEASE(&r.stand_ins);
    sty_map_release(&r.nodes);
}
