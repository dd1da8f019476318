/* Statements and blocks. One statement may become several, which share its annotations. */
#include "lowering.h"

lc_block lc_open_block(lc_state *l, zot_object *table)
{
    lc_block block = {l->frame.out, l->frame.table, l->frame.cleanups};
    if (table)
        l->frame.table = table;
    return block;
}

static bool has_left(const lc_state *l)
{
    const zot_object *last = lc_last_emitted(l);
    const zot_object *instruction = suif_is_eval(last) ? suif_eval_instructions(last) : NULL;
    return suif_is_jump(instruction) || suif_is_return(instruction);
}

void lc_close_block(lc_state *l, lc_block block)
{
    if (l->frame.cleanups != block.cleanups && !has_left(l))
        lc_emit_cleanups(l, block.cleanups);
    l->frame.out = block.out;
    l->frame.table = block.table;
    l->frame.cleanups = block.cleanups;
}

static void emit_code(lc_state *l, zot_object *cfo)
{
    if (zot_id(cfo) != PYG_STATEMENT_LIST) {
        lc_emit_statement(l,
                          suif_new_scope(l->context, pyg_new_table(l->context), lc_within(l, cfo)));
        return;
    }
    for (zot_object *first; (first = pyg_statement_list_statements(cfo));)
        lc_statement(l, zot_detach(first));
}

void lc_contents(lc_state *l, zot_object *cfo)
{
    lc_block block = lc_open_block(l, NULL);
    bool is_list = zot_id(cfo) == PYG_STATEMENT_LIST;
    emit_code(l, cfo);
    lc_close_block(l, block);
    if (!is_list)
        return;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(cfo))
        pyg_azot_append_annotes(l->frame.out, zot_detach(annote));
    zot_discard(cfo);
}

zot_object *lc_body(lc_state *l, zot_object *cfo)
{
    if (zot_id(cfo) != PYG_STATEMENT_LIST)
        return lc_within(l, cfo);
    zot_object *outer = l->frame.out;
    l->frame.out = zot_clone_shallow(cfo);
    lc_contents(l, cfo);
    return lc_end_list(l, outer);
}

static zot_object *lower_scope(lc_state *l, zot_object *scope)
{
    lc_block block = lc_open_block(l, suif_scope_symbols(scope));
    lc_lower_child(l, suif_scope_body(scope), lc_body);
    lc_forget_spellings(l, suif_scope_symbols(scope));
    lc_close_block(l, block);
    return lc_emit_statement(l, scope);
}

/* The instruction that gives a statement expression its value. */
static zot_object *final_expression(const zot_object *body)
{
    const zot_object *last =
        pyg_is_statement_list(body) ? zot_last(pyg_statement_list_statements(body)) : NULL;
    while (suif_is_eval(last) && !suif_eval_instructions(last))
        last = zot_previous(last);
    return suif_is_eval(last) ? suif_eval_instructions(last) : NULL;
}

zot_object *lc_statement_expression(lc_state *l, zot_object *expression, bool is_used)
{
    zot_object *scope = zot_detach(suif_c_statement_expression_block(expression));
    zot_object *type = lc_type(expression), *result = NULL;
    zot_object *value =
        is_used && !lc_is_void(type) ? final_expression(suif_scope_body(scope)) : NULL;
    if (value && (lc_is_array(type) || pyg_is_procedure_type(suif_bare_type(type))))
        l->failed |= !sty_error(zot_therapist(l->context), zot_position(expression),
                                "this statement expression gives no value that can be copied");
    if (value) {
        result = lc_temporary(l, type);
        pyg_instruction_append_destinations(value, result);
    }
    l->statement_expressions++;
    lc_statement(l, scope);
    if (result && zot_owner(type) == suif_scope_symbols(scope))
        lc_hoist_types(l, suif_scope_symbols(scope));
    return lc_succeed(l, expression, suif_make_read(result));
}

static zot_object *lower_if(lc_state *l, zot_object *statement)
{
    lc_lower_child(l, suif_if_condition(statement), lc_root);
    lc_lower_child(l, suif_if_then_part(statement), lc_body);
    if (suif_if_else_part(statement))
        lc_lower_child(l, suif_if_else_part(statement), lc_body);
    return lc_emit_statement(l, statement);
}

static zot_object *frozen_value(lc_state *l, zot_object *expression)
{
    return lc_freeze(l, lc_root(l, expression));
}

static void lower_return(lc_state *l, zot_object *instruction)
{
    bool has_result = suif_type_result(pyg_symbol_type(pyg_definition_symbol(l->frame.procedure)));
    ZOT_EACH_IN_LIST (value, suif_return_values(instruction)) {
        if (!has_result || lc_is_void(lc_type(value)))
            lc_discard(l, zot_detach(value));
        else if (l->frame.cleanups || zot_next(value))
            lc_lower_child(l, value, frozen_value);
        else
            lc_lower_child(l, value, lc_root);
    }
    lc_emit_cleanups(l, NULL);
}

/* A jump that leaves the scope of a cleanup needs a place for the calls. */
static zot_object *branch_as_if(lc_state *l, zot_object *branch)
{
    zot_object *jump = suif_make_eval(suif_new_jump(l->context, NULL, suif_branch_target(branch)));
    return lc_succeed(l, branch,
                      suif_make_if(zot_detach(suif_branch_condition(branch)), jump, NULL));
}

static zot_object *lower_eval(lc_state *l, zot_object *statement)
{
    zot_object *first = suif_eval_instructions(statement);
    if (!first)
        return lc_succeed(l, statement, NULL);
    if (zot_next(first))
        return lc_emit_statement(l, lc_within(l, statement));
    zot_detach(first);
    switch (zot_id(first)) {
    case SUIF_RETURN: lower_return(l, first); break;
    case SUIF_JUMP:
        if (l->frame.cleanups)
            STY_PUSH(&l->frame.jumps, (lc_jump){statement, l->frame.cleanups});
        break;
    case SUIF_LABEL_LOCATION:
        if (l->frame.cleanups)
            sty_map_put(&l->frame.labels, suif_label_location_label(first),
                        (void *)l->frame.cleanups);
        break;
    case SUIF_BRANCH: zot_discard(statement); return lower_if(l, branch_as_if(l, first));
    default: lc_discard(l, first); return lc_succeed(l, statement, NULL);
    }
    suif_eval_append_instructions(statement, first);
    return lc_emit_statement(l, statement);
}

/* An lvalue stays one, since the assembly may write it or want its address. */
static zot_object *asm_value(lc_state *l, zot_object *value)
{
    value = lc_chosen(l, value);
    if (!lc_is_lvalue(value))
        return lc_value(l, value);
    zot_object *place = lc_place(l, value);
    if (!suif_type_has_variable_size(lc_type(place)))
        return place;
    zot_object *bytes = suif_array_of(l->file_set, suif_c_type(l->file_set, SUIF_TYPE_CHAR), -1);
    return lc_place_at(l, lc_point_at(l, bytes, lc_address(l, place)));
}

static zot_object *lower_asm(lc_state *l, zot_object *statement)
{
    ZOT_EACH_CHILD (operand, statement)
        if (suif_c_is_asm_operand(operand))
            lc_lower_child(l, suif_c_asm_operand_value(operand), asm_value);
    return lc_emit_statement(l, statement);
}

static void lower_local_labels(lc_state *l, zot_object *statement)
{
    for (size_t i = 0; i < suif_c_local_labels_labels_count(statement); i++)
        pyg_enter(pyg_procedure_symbols(l->frame.procedure),
                  zot_detach(suif_c_local_labels_labels_at(statement, i)));
    zot_discard(statement);
}

/* Its symbol moves into the scope of any variable array before it, which it may use. */
static void lower_nested_function(lc_state *l, zot_object *statement)
{
    zot_object *definition = zot_detach(suif_c_nested_function_definition(statement));
    zot_object *symbol = pyg_definition_symbol(definition);
    pyg_definition_block_append_items(lc_local_definitions(l), definition);
    if (zot_owner(symbol) != l->frame.table)
        pyg_enter(l->frame.table, zot_detach(symbol));
    lc_procedure(l, definition);
    zot_discard(statement);
}

/* Returns the statement that stands for this one, or NULL if none does more than the others. */
static zot_object *lower_statement(lc_state *l, zot_object *statement)
{
    switch (zot_id(statement)) {
    case SUIF_EVAL: return lower_eval(l, statement);
    case SUIF_IF: return lower_if(l, statement);
    case SUIF_SCOPE: return lower_scope(l, statement);
    case SUIF_C_SWITCH: return lc_switch_statement(l, statement);
    case SUIF_C_ASM: return lower_asm(l, statement);
    case SUIF_C_CASE: lc_case(l, statement); return NULL;
    case SUIF_C_DECLARATION: lc_declaration(l, statement); return NULL;
    case SUIF_C_LOCAL_LABELS: lower_local_labels(l, statement); return NULL;
    case SUIF_C_NESTED_FUNCTION: lower_nested_function(l, statement); return NULL;
    case SUIF_C_STATIC_ASSERT: lc_drop(l, statement); return NULL;
    case SUIF_C_BREAK:
    case SUIF_C_CONTINUE:
        lc_leave(l, suif_c_is_break(statement) ? l->frame.on_break : l->frame.on_continue);
        return lc_succeed(l, statement, NULL);
    default:
        return suif_is_loop(statement) ? lc_loop(l, statement)
                                       : lc_emit_statement(l, lc_within(l, statement));
    }
}

static bool leads(const zot_object *annote, const zot_object *principal)
{
    if (pyg_is_comment(annote))
        return pyg_comment_placement(annote) == PYG_COMMENT_PLACEMENT_BEFORE;
    return suif_c_is_blank_line(annote) || (pyg_is_pragma(annote) && !suif_is_loop(principal));
}

/* Attributes were for a declaration or a `case` that is gone. `first` may be NULL. */
static void place_notes(lc_state *l, size_t start, zot_object *first, zot_object *principal)
{
    for (size_t i = start; i < l->notes.count; i++) {
        zot_object *annote = l->notes.items[i];
        if (suif_c_is_attribute(annote) || (!first && suif_c_is_blank_line(annote))) {
            zot_discard(annote);
            continue;
        }
        if (!first)
            first = principal = lc_emit_statement(l, suif_new_eval(l->context));
        pyg_azot_append_annotes(leads(annote, principal) ? first : principal, annote);
    }
    l->notes.count = start;
}

void lc_statement(lc_state *l, zot_object *statement)
{
    sty_position outer_at = l->at;
    if (pyg_szot_line(statement))
        l->at = (sty_position){pyg_szot_file(statement), pyg_szot_line(statement),
                               pyg_szot_column(statement)};
    zot_object *list = l->frame.out, *before = lc_last_emitted(l);
    size_t start = l->notes.count;
    if (!suif_c_is_declaration(statement))
        lc_take_notes(l, statement);
    zot_object *principal = lower_statement(l, statement);
    if (l->notes.count > start)
        place_notes(l, start, before ? zot_next(before) : pyg_statement_list_statements(list),
                    principal ? principal : lc_last_emitted(l));
    l->at = outer_at;
}
