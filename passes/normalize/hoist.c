/* Hoisting from each statement of a procedure. A loop's test or step must run on every trip, so it
 * first moves into the body:
 *
 *     while (TEST) BODY          while (1) { if (!TEST) break; BODY }
 *     do BODY while (TEST);      do { BODY next: if (!TEST) break; } while (1);
 *     for (;; STEP) BODY         for (;;) { BODY next: STEP; }
 */
#include "hoist.h"
#include "operands.h"

#include <passes/effects.h>
#include <pyg/program.h>
#include <suif/build.h>
#include <suif/types.h>
#include <zot/walk.h>

static void hoist_statement(normalize_job *job, normalize_place *place, zot_object *statement);

static void refuse(normalize_job *job, const char *reason)
{
    const normalize_policy *policy = job->policy;
    if (!policy->refuse)
        suif_skip(job->editor.run, job->chosen.items[0],
                  "this cannot be moved out of its statement: %s", reason);
    for (size_t i = 0; policy->refuse && i < job->chosen.count; i++)
        policy->refuse(policy->data, job->chosen.items[i], reason);
}

/* Marks the step that normalize_choose was last given. False if it must stay as it is. */
static bool prepare(normalize_job *job)
{
    normalize_mark(job);
    const char *reason = normalize_obstacle(job);
    if (reason)
        refuse(job, reason);
    return !reason;
}

static void hoist_range(normalize_job *job, normalize_place *place, zot_object *first)
{
    for (zot_object *statement = first, *next; statement; statement = next) {
        if (suif_c_is_declaration(statement) && normalize_choose(job, statement))
            normalize_split_declaration(statement);
        next = zot_next(statement);
        hoist_statement(job, place, statement);
    }
}

static void hoist_list(normalize_job *job, zot_object *list)
{
    normalize_place place = {&job->editor, .list = list};
    hoist_range(job, &place, pyg_statement_list_statements(list));
    normalize_finish(&place);
}

/* Compilers differ on which loop a `break` in a loop's own clause leaves. */
static const char *clause_obstacle(const normalize_job *job, const zot_object *clause)
{
    if (normalize_is_marked(job, clause, NORMALIZE_FRAGILE))
        ZOT_EACH (part, clause, &suif_c_compound_literal_class)
            return "a compound literal in the loop's head would not live as long in its body";
    if (job->has_blocks)
        for (const zot_object *part = clause; part;) {
            if (suif_c_is_break(part) || suif_c_is_continue(part))
                return "the loop's head has a `break` or `continue`";
            part = (suif_is_loop(part) ? zot_walk_skip : zot_walk_next)(clause, NULL, part);
        }
    return NULL;
}

static zot_object *make_exit(normalize_editor *editor, zot_object *loop, zot_object *test)
{
    sty_position where = zot_position(test);
    if (editor->is_lowered && !suif_loop_break_label(loop))
        suif_loop_set_break_label(loop, normalize_label(editor, "done"));
    zot_object *leave =
        editor->is_lowered
            ? suif_make_eval(suif_new_jump(editor->context, NULL, suif_loop_break_label(loop)))
            : suif_c_new_break(editor->context);
    zot_object *statement = suif_make_if(normalize_negation(editor, test), leave, NULL);
    pyg_set_position(statement, where);
    return statement;
}

/* Takes the loop's `continue`s to a label, which it returns unplaced; NULL if there are none. */
static zot_object *redirect_continues(normalize_editor *editor, zot_object *loop)
{
    zot_object *label = suif_loop_continue_label(loop), *body = suif_loop_body(loop);
    suif_loop_set_continue_label(loop, NULL);
    for (zot_object *part = body; part;) {
        if (suif_c_is_continue(part)) {
            if (!label)
                label = normalize_label(editor, "next");
            zot_object *jump = suif_make_eval(suif_new_jump(editor->context, NULL, label));
            pyg_set_position(jump, zot_position(part));
            normalize_move_annotes(part, jump, jump);
            zot_replace(part, jump);
            zot_discard(part);
            part = jump;
        }
        bool is_inner = pyg_is_procedure(part) ||
                        (part != body && pyg_is_cfo(part) && suif_is_loop(zot_owner(part)));
        part = (is_inner ? zot_walk_skip : zot_walk_next)(body, NULL, part);
    }
    return label;
}

/* The list to which the loop's clauses can be added: its block's, if that ends nothing. */
static zot_object *open_body(zot_object *loop)
{
    zot_object *list = normalize_as_statements(suif_loop_body(loop));
    zot_object *only = pyg_statement_list_statements(list);
    if (!only || zot_next(only) || zot_id(only) != SUIF_SCOPE)
        return list;
    zot_object *inner = suif_scope_body(only);
    if (zot_id(inner) != PYG_STATEMENT_LIST ||
        normalize_is_guarded(inner, suif_scope_symbols(only)))
        return list;
    const zot_object *first = pyg_statement_list_statements(inner);
    return first && (suif_c_is_local_labels(first) || pyg_find_annote(first, &pyg_pragma_class))
               ? list
               : inner;
}

static zot_object *test_of(const zot_object *loop)
{
    if (suif_c_is_for(loop))
        return suif_c_for_condition(loop);
    return suif_is_while(loop) ? suif_while_condition(loop) : suif_do_while_condition(loop);
}

/* A `for` keeps a test if it has a pragma, since `#pragma GCC unroll` wants one. */
static zot_object *take_test(normalize_editor *editor, zot_object *loop)
{
    zot_object *test = test_of(loop);
    if (suif_c_is_for(loop) && !pyg_find_annote(loop, &pyg_pragma_class))
        zot_detach(test);
    else
        zot_replace(test, suif_make_integer(suif_c_type(editor->file_set, SUIF_TYPE_INT), 1));
    return make_exit(editor, loop, test);
}

static void hoist_loop(normalize_job *job, zot_object *loop)
{
    normalize_editor *editor = &job->editor;
    zot_object *test = test_of(loop), *step = suif_c_is_for(loop) ? suif_c_for_step(loop) : NULL;
    test = test && normalize_is_marked(job, test, NORMALIZE_HOT) ? test : NULL;
    step = step && normalize_is_marked(job, step, NORMALIZE_HOT) ? step : NULL;
    const char *reason = test ? clause_obstacle(job, test) : NULL;
    if (reason || (step && (reason = clause_obstacle(job, step)))) {
        refuse(job, reason);
        return;
    }
    bool tests_last = suif_is_do_while(loop);
    zot_object *label = step || tests_last ? redirect_continues(editor, loop) : NULL;
    normalize_place place = {editor, .list = open_body(loop)};
    zot_object *head = NULL, *tail = NULL;
    if (test && !tests_last) {
        place.anchor = pyg_statement_list_statements(place.list);
        head = normalize_emit(&place, take_test(editor, loop));
        place.anchor = NULL;
    }
    if (label)
        normalize_emit(&place, suif_new_label_location(editor->context, NULL, label));
    if (step || tests_last)
        tail = normalize_emit(&place, step ? zot_detach(step) : take_test(editor, loop));
    if (head)
        hoist_statement(job, &place, head);
    if (tail)
        hoist_statement(job, &place, tail);
    normalize_finish(&place);
}

static bool gives_block_its_value(const zot_object *statement)
{
    const zot_object *block = zot_owner(zot_owner(statement));
    const zot_object *whole = block ? zot_owner(block) : NULL;
    if (!suif_c_is_statement_expression(whole) ||
        pyg_is_void_type(suif_bare_type(pyg_instruction_type(whole))))
        return false;
    ZOT_EACH_IN_LIST (later, zot_next(statement))
        if (!suif_is_eval(later) || suif_eval_instructions(later))
            return false;
    return true;
}

/* Ends the work on a statement that had `before` before it. */
static void settle(normalize_place *place, zot_object *statement, const zot_object *before)
{
    zot_object *first = before ? zot_next(before) : pyg_statement_list_statements(place->list);
    bool is_spent =
        first != statement && suif_is_eval(statement) && !suif_eval_instructions(statement);
    normalize_move_annotes(statement, first, is_spent ? zot_previous(statement) : statement);
    if (is_spent)
        zot_discard(statement);
}

static bool is_control(const zot_object *instruction)
{
    return !pyg_instruction_type(instruction) && !suif_is_store(instruction) &&
           !suif_is_mark(instruction) && !suif_is_va(instruction);
}

static bool can_be_parted(const zot_object *eval)
{
    ZOT_EACH_IN_LIST (instruction, suif_eval_instructions(eval)) {
        if (is_control(instruction) && (zot_next(instruction) || !zot_id(instruction)))
            return false;
        for (size_t i = 1; i < pyg_instruction_destinations_count(instruction); i++)
            if (!suif_is_copy(instruction) &&
                !pyg_symbol_type(pyg_instruction_destinations_at(instruction, i)))
                return false;
    }
    return true;
}

/* Makes the instruction write temporaries, and appends what copies them to its destinations. */
static void delay_destinations(normalize_place *place, zot_object *instruction, zot_objects *copies)
{
    for (size_t i = 0; i < pyg_instruction_destinations_count(instruction); i++) {
        zot_object *receiver = pyg_instruction_destinations_at(instruction, i);
        zot_object *type = i == 0 || suif_is_copy(instruction) ? pyg_instruction_type(instruction)
                                                               : pyg_symbol_type(receiver);
        zot_object *variable = normalize_variable(place, "tmp", type);
        zot_set(instruction, PYG_INSTRUCTION_DESTINATIONS_FIELD, i,
                (zot_brick){.object = variable});
        STY_PUSH(copies, normalize_assignment(place->editor, receiver, suif_make_read(variable)));
    }
}

static zot_object *save(normalize_job *job, normalize_place *place, zot_object *value)
{
    (void)job;
    return normalize_save(place, value);
}

/* Each instruction gets a statement. Then the destinations are written, and then control leaves. */
static void hoist_together(normalize_job *job, normalize_place *place, zot_object *eval)
{
    const zot_object *before = zot_previous(eval);
    zot_objects late = {0}, operands = {0};
    ZOT_EACH_IN_LIST (instruction, suif_eval_instructions(eval)) {
        zot_detach(instruction);
        delay_destinations(place, instruction, &late);
        if (!is_control(instruction)) {
            normalize_emit(place, instruction);
            continue;
        }
        normalize_operands(instruction, &operands);
        for (size_t i = 0; i < operands.count; i++)
            normalize_exchange(job, place, operands.items[i], save);
        STY_PUSH(&late, instruction);
    }
    for (size_t i = 0; i < late.count; i++)
        normalize_emit(place, late.items[i]);
    STY_RELEASE(&late);
    STY_RELEASE(&operands);
    ZOT_EACH_IN_LIST (piece,
                      before ? zot_next(before) : pyg_statement_list_statements(place->list)) {
        if (piece == eval)
            break;
        hoist_statement(job, place, piece);
    }
}

static void hoist_eval(normalize_job *job, normalize_place *place, zot_object *eval)
{
    zot_object *root = suif_eval_instructions(eval);
    if (zot_next(root) && !can_be_parted(eval))
        refuse(job, "the statement's instructions act together");
    else if (zot_next(root))
        hoist_together(job, place, eval);
    else if (gives_block_its_value(eval))
        normalize_reduce_operands(job, place, eval);
    else
        normalize_deliver(job, place, zot_detach(root), NULL);
}

/* Whether what is hoisted from a loop's start may need a name that the start declares. */
static bool needs_own_block(const zot_object *loop)
{
    const zot_object *start = suif_c_for_start(loop), *table = suif_c_for_symbols(loop);
    const zot_object *first =
        suif_c_is_declaration(start) ? suif_c_declaration_declarators(start) : NULL;
    return (table && pyg_table_types(table)) ||
           (first && (zot_next(first) || normalize_mentions_itself(first)));
}

static void hoist_start(normalize_job *job, normalize_place *place, zot_object *loop)
{
    zot_object *start = suif_c_for_start(loop), *before = zot_previous(loop);
    place->anchor = loop;
    if (suif_is_eval(start)) {
        hoist_statement(job, place, normalize_emit(place, zot_detach(start)));
        /* The last part goes back, so that the loop still starts its own counter. */
        zot_object *last = zot_previous(loop);
        if (last != before && suif_is_eval(last) && suif_eval_instructions(last) &&
            pyg_instruction_type(suif_eval_instructions(last)))
            suif_c_for_set_start(loop, zot_detach(last));
    } else if (prepare(job)) {
        normalize_reduce_operands(job, place, start);
    }
    settle(place, loop, before);
}

static void hoist_statement(normalize_job *job, normalize_place *place, zot_object *statement)
{
    unsigned id = zot_id(statement);
    if (id == SUIF_C_FOR && suif_c_for_start(statement) &&
        normalize_choose(job, suif_c_for_start(statement))) {
        if (needs_own_block(statement)) {
            hoist_list(job, normalize_lift_start(statement));
            return;
        }
        hoist_start(job, place, statement);
    }
    if (!normalize_choose(job, statement) || !prepare(job))
        return;
    const zot_object *before = zot_previous(statement);
    place->anchor = statement;
    if (id == SUIF_C_FOR || id == SUIF_WHILE || id == SUIF_DO_WHILE)
        hoist_loop(job, statement);
    else if (id == SUIF_EVAL)
        hoist_eval(job, place, statement);
    else
        normalize_reduce_operands(job, place, statement);
    settle(place, statement, before);
}

static void hoist_node(normalize_job *job, zot_object *node)
{
    if (!normalize_choose(job, node) || !prepare(job))
        return;
    normalize_place place = {&job->editor,
                             .list = normalize_as_statements(pyg_cfg_node_body(node))};
    normalize_reduce_operands(job, &place, node);
    normalize_finish(&place);
}

static void hoist_code(normalize_job *job, zot_object *cfo)
{
    switch (zot_id(cfo)) {
    case PYG_STATEMENT_LIST: hoist_list(job, cfo); break;
    case PYG_INSTRUCTION_LIST:
        ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(cfo))
            if (normalize_choose(job, instruction)) {
                hoist_list(job, normalize_as_statements(cfo));
                break;
            }
        break;
    case PYG_CFG:
        ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfo))
            hoist_node(job, node);
        break;
    default:
        ZOT_EACH_CHILD (step, cfo)
            if (normalize_is_step(step) && normalize_choose(job, step))
                refuse(job, "it is in a form of code whose meaning is unknown");
    }
}

/* Inner code comes first, so nothing that is yet to be visited is moved or freed. An arm or a
 * loop's body is taken out until it is done, as each edit deep in a tree would cost that depth. */
static void hoist_procedure(normalize_job *job)
{
    typedef struct home {
        zot_object *owner; /* NULL if the code stays there */
        unsigned field;
    } home;
    normalize_editor *editor = &job->editor;
    normalize_open(editor);
    zot_objects code = {0};
    zot_collect(editor->outermost, &pyg_cfo_class, ZOT_UPWARD, &code);
    home *homes = sty_alloc_zeroed(code.count, sizeof *homes);
    for (size_t i = 0; !editor->has_nested && i < code.count; i++) {
        zot_object *cfo = code.items[i], *owner = zot_owner(cfo);
        if (zot_id(cfo) == PYG_STATEMENT_LIST && zot_id(owner) &&
            (suif_is_if(owner) || suif_is_loop(owner) || suif_c_is_switch(owner))) {
            homes[i] = (home){owner, zot_owner_field(cfo)};
            zot_detach(cfo);
        }
    }
    for (size_t i = 0; i < code.count; i++) {
        if (editor->has_nested)
            editor->procedure = zot_enclosing(code.items[i], &pyg_procedure_class);
        hoist_code(job, code.items[i]);
        if (homes[i].owner)
            zot_set(homes[i].owner, homes[i].field, 0, (zot_brick){.object = code.items[i]});
    }
    STY_RELEASE(&code);
    sty_free(homes);
}

/* The first step from `object` on that has something to move, or NULL. */
static const zot_object *find_work(normalize_job *job, const zot_object *object)
{
    while (object && !(normalize_is_step(object) && normalize_choose(job, object)))
        object = zot_walk_next(job->editor.outermost, NULL, object);
    return object;
}

bool normalize_hoist(suif_run *run, zot_object *procedure, const normalize_policy *policy)
{
    normalize_job job = {.editor = normalize_editor_of(run, procedure), .policy = policy};
    const zot_object *step = find_work(&job, procedure);
    if (step && !suif_find_directive(procedure))
        hoist_procedure(&job);
    else
        for (; step; step = find_work(&job, zot_walk_next(procedure, NULL, step)))
            refuse(&job, "its procedure has an OpenMP or OpenACC directive");
    STY_RELEASE(&job.parts);
    STY_RELEASE(&job.chosen);
    sty_map_release(&job.marks);
    return normalize_close(&job.editor);
}
