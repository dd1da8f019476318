/* Statements and lists. Loops are tested at the bottom, so that a round takes one jump. */
#include "compiler.h"

/* Has the op that gave the value write the variable instead, if that can be done. */
static bool redirect(exec_compiler *c, const zot_object *instruction, exec_value value)
{
    if (pyg_instruction_destinations_count(instruction) != 1 || value.is_constant ||
        !c->last_result || c->last_result != c->ops.count || value.slot < c->first_temporary ||
        STY_LAST(&c->ops).d != value.slot)
        return false;
    const zot_object *symbol = pyg_instruction_destinations_at(instruction, 0);
    const exec_local *local = sty_map_get(&c->machine->locals, symbol);
    if (!local || local->is_in_memory ||
        exec_type_of(c->machine, pyg_symbol_type(symbol)) != value.type)
        return false;
    STY_LAST(&c->ops).d = local->slot;
    return true;
}

static void compile_root(exec_compiler *c, const zot_object *instruction)
{
    if (zot_id(instruction) == SUIF_PHI)
        return; /* the edges into its node do its work */
    size_t free_slot = c->free_slot;
    if (zot_id(instruction) != SUIF_LABEL_LOCATION)
        exec_step(c, instruction);
    exec_value results = exec_results(c, instruction);
    if (!redirect(c, instruction, results))
        exec_deliver(c, instruction, results);
    c->free_slot = free_slot;
}

exec_value exec_secure(exec_compiler *c, exec_value value)
{
    return !value.is_constant && value.slot < c->first_temporary ? exec_copy(c, value) : value;
}

/* The results of an instruction or, for one that transfers control, its operands. */
static exec_values prepare(exec_compiler *c, const zot_object *instruction)
{
    exec_step(c, instruction);
    exec_values values = {0};
    if (exec_is_transfer(instruction)) {
        values = exec_evaluate_all(c, exec_first_operand(instruction));
    } else if (zot_id(instruction) != SUIF_PHI) {
        values = (exec_values){1, exec_alloc(c->machine, sizeof(exec_value))};
        values.items[0] = exec_results(c, instruction);
    }
    for (size_t i = 0; i < values.count; i++)
        values.items[i] = exec_secure(c, values.items[i]);
    return values;
}

/* Control leaves only once the destinations are written. */
static void compile_eval(exec_compiler *c, const zot_object *first)
{
    if (first && !zot_next(first)) {
        compile_root(c, first);
        return;
    }
    STY_VECTOR(exec_values) prepared = {0};
    for (const zot_object *each = first; each; each = zot_next(each)) {
        exec_values values = prepare(c, each);
        STY_PUSH(&prepared, values);
    }
    const zot_object *each = first;
    for (size_t i = 0; i < prepared.count; i++, each = zot_next(each))
        if (!exec_is_transfer(each) && prepared.items[i].count)
            exec_deliver(c, each, prepared.items[i].items[0]);
    each = first;
    for (size_t i = 0; i < prepared.count; i++, each = zot_next(each))
        if (exec_is_transfer(each))
            exec_transfer(c, each, prepared.items[i]);
    STY_RELEASE(&prepared);
}

static void compile_if(exec_compiler *c, const zot_object *statement)
{
    exec_label *otherwise = exec_new_label(c);
    exec_step(c, statement);
    exec_test(c, suif_if_condition(statement), false, otherwise);
    exec_compile_code(c, suif_if_then_part(statement));
    if (!suif_if_else_part(statement)) {
        exec_place_label(c, otherwise);
        return;
    }
    exec_label *end = exec_new_label(c);
    exec_emit_jump(c, end);
    exec_place_label(c, otherwise);
    exec_compile_code(c, suif_if_else_part(statement));
    exec_place_label(c, end);
}

static void place_if_any(exec_compiler *c, const zot_object *symbol)
{
    if (symbol)
        exec_place_label(c, exec_label_of(c, symbol));
}

/* Gives the label of its start. If `test` is not NULL, control goes there first. */
static const exec_label *compile_body(exec_compiler *c, const zot_object *loop,
                                      const exec_label *test)
{
    exec_label *start = exec_new_label(c);
    if (test)
        exec_emit_jump(c, test);
    exec_place_label(c, start);
    exec_compile_code(c, suif_loop_body(loop));
    place_if_any(c, suif_loop_continue_label(loop));
    c->source = loop;
    return start;
}

static void compile_while(exec_compiler *c, const zot_object *loop)
{
    bool tests_first = zot_id(loop) == SUIF_WHILE;
    exec_label *test = exec_new_label(c);
    const exec_label *start = compile_body(c, loop, tests_first ? test : NULL);
    exec_place_label(c, test);
    exec_step(c, loop);
    exec_test(c, tests_first ? suif_while_condition(loop) : suif_do_while_condition(loop), true,
              start);
    place_if_any(c, suif_loop_break_label(loop));
}

static void compile_for(exec_compiler *c, const zot_object *loop)
{
    static const unsigned comparisons[] = {[SUIF_FOR_COMPARISON_LESS] = SUIF_LESS,
                                           [SUIF_FOR_COMPARISON_LESS_EQUAL] = SUIF_LESS_EQUAL,
                                           [SUIF_FOR_COMPARISON_GREATER] = SUIF_GREATER,
                                           [SUIF_FOR_COMPARISON_GREATER_EQUAL] = SUIF_GREATER_EQUAL,
                                           [SUIF_FOR_COMPARISON_NOT_EQUAL] = SUIF_NOT_EQUAL};
    const zot_object *index = suif_for_index(loop);
    const exec_type *type = exec_type_of(c->machine, pyg_symbol_type(index));
    exec_value lower = exec_evaluate(c, suif_for_lower(loop));
    exec_value upper =
        exec_secure(c, exec_convert(c, exec_evaluate(c, suif_for_upper(loop)), type));
    exec_value step = exec_evaluate(c, suif_for_step(loop));
    step = exec_secure(c, type->is_pointer ? step : exec_convert(c, step, type));
    exec_write_variable(c, index, lower);
    exec_label *test = exec_new_label(c);
    const exec_label *start = compile_body(c, loop, test);
    exec_write_variable(c, index,
                        exec_binary(c, SUIF_ADD, exec_read_variable(c, index, type), step, type));
    exec_place_label(c, test);
    exec_step(c, loop);
    exec_branch_on(c, comparisons[suif_for_comparison(loop)], exec_read_variable(c, index, type),
                   upper, true, start);
    place_if_any(c, suif_loop_break_label(loop));
}

static void compile_scope(exec_compiler *c, const zot_object *scope)
{
    exec_slot array_end = c->array_end;
    exec_open_scope(c, suif_scope_symbols(scope));
    exec_compile_code(c, suif_scope_body(scope));
    exec_close_scope(c, array_end);
}

static void compile_statement(exec_compiler *c, const zot_object *statement)
{
    size_t free_slot = c->free_slot;
    c->source = statement;
    switch (zot_id(statement)) {
    case SUIF_EVAL: compile_eval(c, suif_eval_instructions(statement)); break;
    case SUIF_IF: compile_if(c, statement); break;
    case SUIF_SCOPE: compile_scope(c, statement); break;
    case SUIF_WHILE:
    case SUIF_DO_WHILE: compile_while(c, statement); break;
    case SUIF_FOR: compile_for(c, statement); break;
    case SUIF_C_DECLARATION:
    case SUIF_C_STATIC_ASSERT: break;
    default: exec_refuse_class(c, statement);
    }
    c->free_slot = free_slot;
}

void exec_compile_code(exec_compiler *c, const zot_object *cfo)
{
    switch (zot_id(cfo)) {
    case PYG_STATEMENT_LIST:
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(cfo))
            compile_statement(c, statement);
        break;
    case PYG_INSTRUCTION_LIST:
        ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(cfo))
            compile_root(c, instruction);
        break;
    case PYG_CFG: exec_compile_graph(c, cfo); break;
    default: c->source = cfo; exec_refuse_class(c, cfo);
    }
}
