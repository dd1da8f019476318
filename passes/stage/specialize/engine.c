/* The attempts, their residual procedures, and the paths that fill those. */
#include "engine.h"

#include <passes/effects.h>

enum { MAX_ATTEMPTS = 256, STEPS_A_TURN = 1 << 17 };

zot_object *sp_new_node(sp_engine *e)
{
    zot_object *node = suif_new_jump_cfgn(e->context, pyg_new_instruction_list(e->context));
    pyg_cfg_append_nodes(e->attempt.graph, node);
    return node;
}

static void end_idling(sp_attempt *attempt)
{
    attempt->steps += attempt->idle_steps;
    attempt->idle_steps = attempt->sample_count = 0;
    attempt->samples = NULL;
}

void sp_emit(sp_engine *e, zot_object *instruction)
{
    sp_arrive(e);
    if (!e->path.step) {
        zot_discard(instruction);
        return;
    }
    if (e->at)
        pyg_set_position(instruction, zot_position(e->at));
    pyg_instruction_list_append_instructions(pyg_cfg_node_body(e->path.node), instruction);
    e->attempt.emitted++;
    e->path.outcomes = NULL;
    end_idling(&e->attempt);
}

/* A node is a jump while it is filled. Others may lead to it by then, so a new node follows it. */
static void end_with(sp_engine *e, zot_object *node)
{
    pyg_cfg_append_nodes(e->attempt.graph, node);
    suif_jump_cfgn_set_successor(e->path.node, node);
    if (e->at)
        pyg_set_position(node, zot_position(e->at));
    e->path.node = node;
    e->attempt.emitted++;
}

void sp_end_path(sp_engine *e, zot_object *instruction)
{
    if (instruction)
        sp_arrive(e);
    if (e->path.step)
        end_with(e, suif_new_no_exit_cfgn(e->context, pyg_new_instruction_list(e->context)));
    if (instruction)
        sp_emit(e, instruction);
    e->path.step = NULL;
}

static void go_to(sp_path *path, sp_step *step)
{
    path->step = step;
    path->may_merge |= step->entry_count > 1;
}

void sp_discard(sp_engine *e, sp_value value)
{
    if (value.kind == SP_DYNAMIC && (suif_effects(e->file_set, value.code) & SUIF_SIDE_EFFECTS))
        sp_emit(e, value.code);
    else
        sp_drop(value);
}

void sp_finish_step(sp_engine *e, const sp_step *step, sp_value value)
{
    if (step->target)
        sp_write(e, sp_whole(sp_object_in(e, e->path.frame, step->target)), value);
    else
        sp_discard(e, value);
    if (e->path.step)
        go_to(&e->path, step->next[0]);
}

static void run_store(sp_engine *e, const sp_step *step)
{
    sp_place place;
    sp_value operands[2];
    bool is_static = sp_locate(e, suif_store_address(step->code), &place, &operands[0]);
    operands[1] = sp_evaluate(e, suif_store_value(step->code));
    if (is_static)
        sp_write(e, place, operands[1]);
    else
        sp_emit(e, sp_rebuild(e, step->code, operands).code);
    if (e->path.step)
        go_to(&e->path, step->next[0]);
}

/* Leaves a copy of the path for later, and returns its first node. */
static zot_object *fork_to(sp_engine *e, sp_step *step, const sp_outcome *outcomes)
{
    sp_path path = e->path;
    path.outcomes = outcomes;
    path.state = (sp_state){0};
    STY_RESERVE(&path.state, e->path.state.count + 4);
    for (size_t i = 0; i < e->path.state.count; i++) {
        sp_freeze(e, e->path.state.items[i].store);
        STY_PUSH(&path.state, e->path.state.items[i]);
    }
    e->attempt.steps += path.state.count;
    path.node = sp_new_node(e);
    path.epoch = ++e->attempt.epoch_count;
    path.parted = e->at;
    go_to(&path, step);
    STY_PUSH(&e->attempt.pending, path);
    return path.node;
}

/* The test as code; NULL if the path has ended at a version that has it already. */
static zot_object *dynamic_test(sp_engine *e, sp_value value)
{
    zot_object *code = sp_lift(e, value);
    sp_arrive(e);
    if (!e->path.step) {
        zot_discard(code);
        return NULL;
    }
    sp_note_branch(e);
    return code;
}

static void run_branch(sp_engine *e, sp_step *step)
{
    sp_value value = sp_for_test(e, sp_evaluate_step(e, step));
    bool truth = false;
    if (value.kind == SP_DYNAMIC ? sp_recall_outcome(e, value.code, &truth)
                                 : sp_truth(e, value, &truth)) {
        sp_drop(value);
        if (e->path.step)
            go_to(&e->path, step->next[!truth]);
        return;
    }
    zot_object *test = dynamic_test(e, value);
    if (!test)
        return;
    zot_object *node = suif_new_branch_cfgn(e->context, pyg_new_instruction_list(e->context), test);
    end_with(e, node);
    suif_branch_cfgn_set_if_false(node, fork_to(e, step->next[1], sp_add_outcome(e, test, false)));
    suif_branch_cfgn_set_if_true(node, fork_to(e, step->next[0], sp_add_outcome(e, test, true)));
    e->path.step = NULL;
}

static void run_switch(sp_engine *e, sp_step *step)
{
    sp_value value = sp_evaluate_step(e, step);
    size_t count = step->next_count - 1, chosen = 0;
    if (value.kind == SP_INTEGER) {
        while (chosen < count && (sty_int_compare(value.integer, step->lows[chosen]) < 0 ||
                                  sty_int_compare(value.integer, step->highs[chosen]) > 0))
            chosen++;
        go_to(&e->path, step->next[chosen]);
        return;
    }
    zot_object *test = dynamic_test(e, value);
    if (!test)
        return;
    zot_object *node =
        suif_new_multi_way_branch_cfgn(e->context, pyg_new_instruction_list(e->context), test);
    end_with(e, node);
    sty_map nodes = {0};
    for (size_t i = count + 1; i-- > 0;)
        if (!sty_map_get(&nodes, step->next[i]))
            sty_map_put(&nodes, step->next[i], fork_to(e, step->next[i], NULL));
    for (size_t i = 0; i < count; i++) {
        suif_multi_way_branch_cfgn_append_lows(node, step->lows[i]);
        suif_multi_way_branch_cfgn_append_highs(node, step->highs[i]);
        suif_multi_way_branch_cfgn_append_successors(node, sty_map_get(&nodes, step->next[i]));
    }
    suif_multi_way_branch_cfgn_set_otherwise(node, sty_map_get(&nodes, step->next[count]));
    sty_map_release(&nodes);
    e->path.step = NULL;
}

static void run_step(sp_engine *e, sp_step *step)
{
    switch (step->kind) {
    case SP_BRANCH: run_branch(e, step); break;
    case SP_SWITCH: run_switch(e, step); break;
    case SP_RETURN: sp_return(e, step); break;
    case SP_STOP: sp_end_path(e, NULL); break;
    case SP_DO:
        if (!step->code)
            go_to(&e->path, step->next[0]);
        else if (zot_id(step->code) == SUIF_CALL)
            sp_call(e, step);
        else if (zot_id(step->code) == SUIF_STORE)
            run_store(e, step);
        else
            sp_finish_step(e, step, sp_evaluate_step(e, step));
        break;
    }
}

static void run_path(sp_engine *e)
{
    end_idling(&e->attempt);
    while (e->path.step && !e->attempt.is_abandoned) {
        if (e->path.step->code) {
            e->at = e->path.step->code;
            if (e->path.has_strayed && !e->path.is_generic)
                sp_become_generic(e);
        }
        if (e->path.step)
            sp_spend(e);
        if (e->path.step)
            run_step(e, e->path.step);
        if (e->path.step && !e->path.has_strayed && !e->path.is_generic)
            sp_hurry(e);
    }
    STY_RELEASE(&e->path.state);
}

static zot_object *residual_symbol(sp_engine *e, zot_object *type)
{
    bool is_first = e->attempt.residuals.count == 0;
    if (is_first && e->declared)
        return e->declared;
    zot_object *symbol = pyg_new_procedure_symbol(e->context, type);
    const char *name = sp_text(e, "%s_%zu", e->name, e->attempt.residuals.count);
    pyg_sto_set_name(symbol, is_first ? e->name : pyg_fresh_name(e->file, name));
    return pyg_enter(
        is_first ? pyg_file_set_externals(e->file_set) : pyg_file_block_symbols(e->file), symbol);
}

zot_object *sp_residual_type(sp_engine *e, const sp_function *function, const sp_value *arguments)
{
    const zot_object *type =
        suif_bare_type(pyg_symbol_type(pyg_definition_symbol(function->original)));
    zot_objects types = {0};
    for (size_t i = 0; i < pyg_procedure_parameters_count(function->copy); i++)
        if (!sp_is_static(arguments[i]))
            STY_PUSH(&types,
                     suif_unqualified(pyg_symbol_type(sp_parameter(e, function, i)->symbol)));
    zot_object *result =
        suif_procedure_of(e->file_set, suif_type_result(type), types.items, types.count,
                          suif_basic_procedure_type_has_varargs(type));
    STY_RELEASE(&types);
    return result;
}

zot_object *sp_add_residual(sp_engine *e, sp_activation *entry)
{
    zot_object *symbol = residual_symbol(e, sp_residual_type(e, entry->function, entry->arguments));
    zot_object *table = pyg_new_table(e->context);
    zot_object *definition = pyg_new_procedure(e->context, symbol, table, pyg_new_cfg(e->context));
    pyg_procedure_symbol_set_definition(symbol, definition);
    pyg_set_position(definition, zot_position(entry->function->original));
    for (size_t i = 0; i < entry->count; i++) {
        if (sp_is_static(entry->arguments[i]))
            continue;
        const zot_object *model = sp_parameter(e, entry->function, i)->symbol;
        zot_object *parameter = pyg_new_parameter(e->context, pyg_symbol_type(model));
        pyg_sto_set_name(parameter, pyg_sto_name(model));
        pyg_set_position(parameter, zot_position(model));
        pyg_procedure_append_parameters(definition, pyg_enter(table, parameter));
    }
    /* Callees tend to come later, and so stand before their callers. */
    if (e->attempt.residuals.count)
        zot_insert_before(STY_LAST(&e->attempt.residuals).definition, definition);
    else
        pyg_definition_block_append_items(pyg_file_block_definitions(e->file), definition);
    entry->function->residual_count++;
    entry->is_kept = true;
    STY_PUSH(&e->attempt.residuals, (sp_residual){entry, definition});
    return definition;
}

/* The oldest path gets a turn now and then. If it spoils the attempt, little work is lost. */
static sp_path take_oldest(sp_attempt *attempt)
{
    sp_path *paths = attempt->pending.items, oldest = paths[0];
    memmove(paths, paths + 1, --attempt->pending.count * sizeof *paths);
    return oldest;
}

static void fill_residual(sp_engine *e, sp_residual residual)
{
    sp_attempt *attempt = &e->attempt;
    sp_function *function = residual.entry->function;
    attempt->procedure = residual.definition;
    attempt->graph = pyg_procedure_body(residual.definition);
    sty_map_clear(&attempt->locals);
    e->at = NULL;
    e->path = (sp_path){.step = function->steps.items[0],
                        .frame = sp_frame_of(e, NULL, NULL, function),
                        .activation = residual.entry,
                        .node = sp_new_node(e),
                        .epoch = ++attempt->epoch_count,
                        .is_generic = e->is_generic};
    pyg_cfg_set_start(attempt->graph, e->path.node);
    for (size_t i = 0, taken = 0; i < residual.entry->count; i++) {
        const sp_variable *parameter = sp_parameter(e, function, i);
        if (!sp_is_static(residual.entry->arguments[i]))
            sty_map_put(&attempt->locals, sp_object_in(e, e->path.frame, parameter->symbol),
                        pyg_procedure_parameters_at(residual.definition, taken++));
    }
    sp_bind(e, e->path.frame, residual.entry->arguments);
    run_path(e);
    for (size_t turn = attempt->steps + STEPS_A_TURN; attempt->pending.count;) {
        bool is_due = attempt->steps > turn;
        e->path = is_due ? take_oldest(attempt) : STY_POP(&attempt->pending);
        turn = is_due ? attempt->steps + STEPS_A_TURN : turn;
        run_path(e);
    }
}

/* A given string that is not const is constant only if the product can be seen not to write it. */
static void check_given_strings(sp_engine *e)
{
    for (size_t i = 0; i < e->attempt.residuals.count; i++)
        ZOT_EACH (use, e->attempt.residuals.items[i].definition, &suif_load_address_class) {
            sp_object *object = sty_map_get(&e->object_of, suif_load_address_symbol(use));
            if (object && object->is_given &&
                !(suif_qualifiers(pyg_symbol_type(object->symbol)) & SUIF_CONST) &&
                !sp_only_reads(use))
                sp_make_writable(e, object);
        }
}

void sp_release_attempt(sp_engine *e)
{
    sp_attempt *attempt = &e->attempt;
    sty_pool_release(&attempt->pool);
    STY_RELEASE(&attempt->residuals);
    STY_RELEASE(&attempt->pending);
    STY_RELEASE(&attempt->points);
    sty_map_release(&attempt->locals);
    sty_map_release(&attempt->versions);
    sty_map_release(&attempt->tallies);
    sty_map_release(&attempt->calls);
    *attempt = (sp_attempt){0};
    e->path = (sp_path){0};
}

static void discard_product(sp_engine *e)
{
    for (size_t i = 0; i < e->attempt.residuals.count; i++) {
        zot_object *definition = e->attempt.residuals.items[i].definition;
        zot_object *symbol = pyg_definition_symbol(definition);
        pyg_procedure_symbol_set_definition(symbol, NULL);
        zot_discard(definition);
        if (symbol != e->declared)
            zot_discard(symbol);
    }
}

void sp_specialize(sp_engine *e)
{
    size_t attempts = 0;
    sp_trace_flows(e);
    do {
        e->is_generic |= ++attempts > MAX_ATTEMPTS;
        discard_product(e);
        sp_release_attempt(e);
        sp_rank_parts(e);
        for (size_t i = 0; i < e->functions.count; i++)
            e->functions.items[i]->unfoldings = e->functions.items[i]->residual_count = 0;
        sp_add_residual(e, sp_activate(e, e->subject, e->given.items));
        for (size_t i = 0; i < e->attempt.residuals.count && !e->attempt.is_abandoned; i++)
            fill_residual(e, e->attempt.residuals.items[i]);
        if (!e->attempt.is_spoilt)
            check_given_strings(e);
    } while (e->attempt.is_spoilt);
}
