/* `flatten`: three-address code, in whatever form the code has.
 *
 *     x = a[i] + 1 && f(y);       t2 = &a[i]; t3 = *t2; t4 = t3 + 1; t1 = t4 != 0;
 *                                 if (t1) { t5 = f(y); t1 = t5 != 0; }
 *                                 x = t1;
 *
 * A variable stays an operand, and so is read late, unless something with a side effect runs
 * between its turn and its use. */
#include <passes/effects.h>

#include "forms.h"

/* Where new code goes. */
typedef struct cursor {
    zot_object *list;
    zot_object *before; /* NULL for the end */
    bool uses_labels;   /* rather than `if` statements */
} cursor;

typedef struct flattener {
    fm_job *job;
    zot_object *table;
    cursor at;
    sty_position where;
    zot_objects waiting; /* reads of variables whose turn has come, but whose user has not run */
    size_t saved;        /* how many of those are safe in temporaries */
    bool has_inner_effects;
    bool has_split_node;
} flattener;

/* Code that runs on a condition. */
typedef struct guarded {
    cursor outer;
    zot_object *statement; /* the `if`, or NULL */
    zot_object *end;       /* or else the label after the present arm */
} guarded;

static void flatten_cfo(flattener *f, zot_object *cfo);
static void reduce(flattener *f, zot_object *operand);

static void emit(flattener *f, zot_object *code)
{
    fm_at(f->where, code);
    if (!f->at.before)
        fm_append(f->at.list, code);
    else
        zot_insert_before(f->at.before,
                          pyg_is_statement(f->at.before) ? fm_as_statement(code) : code);
}

static void emit_label(flattener *f, zot_object *label)
{
    emit(f, suif_new_label_location(f->job->context, NULL, label));
}

static zot_object *emit_jump_ahead(flattener *f)
{
    zot_object *label = fm_new_label(f->job, f->table, "L");
    emit(f, suif_new_jump(f->job->context, NULL, label));
    return label;
}

static void enter_arm(flattener *f)
{
    f->at = (cursor){pyg_new_statement_list(f->job->context), NULL, false};
}

/* What is emitted next runs if the leaf's truth is `wanted`. */
static guarded begin_if(flattener *f, zot_object *leaf, bool wanted)
{
    zot_context *context = f->job->context;
    guarded g = {.outer = f->at};
    if (!f->at.uses_labels) {
        enter_arm(f);
        g.statement = suif_new_if(context, wanted ? leaf : fm_negate(f->job, leaf), f->at.list);
        return g;
    }
    zot_object *target = fm_new_label(f->job, f->table, "L");
    emit(f, suif_new_branch(context, NULL, leaf, target));
    g.end = wanted ? emit_jump_ahead(f) : target;
    if (wanted)
        emit_label(f, target);
    f->has_split_node = true;
    return g;
}

static void begin_else(flattener *f, guarded *g)
{
    if (g->statement) {
        enter_arm(f);
        suif_if_set_else_part(g->statement, f->at.list);
        return;
    }
    zot_object *end = emit_jump_ahead(f);
    emit_label(f, g->end);
    g->end = end;
}

static void end_if(flattener *f, const guarded *g)
{
    f->at = g->outer;
    if (g->statement)
        emit(f, g->statement);
    else
        emit_label(f, g->end);
}

static zot_object *temporary_for(const flattener *f, const zot_object *value)
{
    return fm_new_temporary(f->job, f->table, pyg_instruction_type(value));
}

/* Emits the instruction, and leaves a temporary in its place. Returns the read of that. */
static zot_object *hoist(flattener *f, zot_object *value)
{
    zot_object *held = temporary_for(f, value), *read = suif_make_read(held);
    zot_object *destination = pyg_instruction_destinations_at(value, 0);
    zot_replace(value, read);
    if (destination)
        zot_set(value, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0, (zot_brick){.object = held});
    emit(f, destination ? value : fm_assign(held, value));
    if (destination)
        emit(f, fm_assign(destination, suif_make_read(held)));
    return read;
}

static void save_waiting(flattener *f)
{
    for (; f->saved < f->waiting.count; f->saved++)
        hoist(f, f->waiting.items[f->saved]);
}

static void reduce_children(flattener *f, const zot_object *instruction)
{
    for (zot_object *child = zot_first_child(instruction), *next; child; child = next) {
        next = zot_next_sibling(child);
        if (pyg_is_instruction(child))
            reduce(f, child);
    }
}

/* The instruction must be the next thing to run. */
static void reduce_operands(flattener *f, const zot_object *instruction)
{
    size_t outer = f->waiting.count;
    if (!fm_hides_operands(instruction))
        reduce_children(f, instruction);
    f->waiting.count = outer;
    f->saved = f->saved < outer ? f->saved : outer;
}

static void expand(flattener *f, zot_object *lazy, zot_object *result);

/* Emits `result = operand`, or its truth. */
static void compute(flattener *f, zot_object *result, zot_object *operand, bool as_truth)
{
    zot_context *context = f->job->context;
    zot_object *type = pyg_symbol_type(result), *own_type = pyg_instruction_type(operand);
    zot_detach(operand);
    if (as_truth && !(fm_is_truth(operand) && suif_same_type(own_type, type)))
        operand = suif_new_not_equal(context, type, operand, suif_make_integer(own_type, 0));
    else if (pyg_instruction_destinations_count(operand) > 0)
        operand = suif_new_copy(context, own_type, operand);
    if (fm_short_circuits(operand)) {
        expand(f, operand, result);
        zot_discard(operand);
        return;
    }
    reduce_operands(f, operand);
    pyg_instruction_append_destinations(operand, result);
    emit(f, operand);
}

static void expand(flattener *f, zot_object *lazy, zot_object *result)
{
    guarded g;
    if (zot_id(lazy) == SUIF_SC_SELECT) {
        zot_object *condition = suif_sc_select_condition(lazy);
        if (!fm_is_leaf(condition))
            reduce(f, condition);
        g = begin_if(f, zot_detach(suif_sc_select_condition(lazy)), true);
        compute(f, result, suif_sc_select_if_true(lazy), false);
        begin_else(f, &g);
        compute(f, result, suif_sc_select_if_false(lazy), false);
    } else {
        compute(f, result, suif_short_circuit_left(lazy), true);
        g = begin_if(f, suif_make_read(result), zot_id(lazy) == SUIF_SC_AND);
        compute(f, result, suif_short_circuit_right(lazy), true);
    }
    end_if(f, &g);
}

/* Leaves a read of the result in its place, with its destinations, and returns that. */
static zot_object *replace_lazy(flattener *f, zot_object *lazy)
{
    if (f->has_inner_effects)
        save_waiting(f);
    zot_object *result = temporary_for(f, lazy), *read = suif_make_read(result);
    expand(f, lazy, result);
    for (size_t i = 0; i < pyg_instruction_destinations_count(lazy); i++)
        pyg_instruction_append_destinations(read, pyg_instruction_destinations_at(lazy, i));
    fm_move_notes(lazy, fm_at(fm_position(lazy), read));
    zot_replace(lazy, read);
    zot_discard(lazy);
    return read;
}

static bool has_side_effect(const flattener *f, const zot_object *instruction)
{
    return f->has_inner_effects &&
           ((fm_hides_operands(instruction) ? suif_effects : suif_own_effects)(f->job->file_set,
                                                                               instruction) &
            SUIF_SIDE_EFFECTS);
}

/* Makes a leaf of an operand. */
static void reduce(flattener *f, zot_object *operand)
{
    if (fm_short_circuits(operand)) {
        operand = replace_lazy(f, operand);
        if (fm_is_leaf(operand))
            return;
    }
    if (fm_is_bound_operand(operand)) {
        reduce_children(f, operand);
    } else if (!fm_is_leaf(operand) || has_side_effect(f, operand)) {
        reduce_operands(f, operand);
        if (has_side_effect(f, operand))
            save_waiting(f);
        hoist(f, operand);
    } else if (zot_id(operand) == SUIF_LOAD_VARIABLE) {
        STY_PUSH(&f->waiting, operand);
    }
}

static bool has_inner_operation(const zot_object *instruction)
{
    ZOT_EACH_CHILD (child, instruction)
        if (pyg_is_instruction(child) && !fm_is_leaf(child) &&
            (!fm_is_bound_operand(child) || has_inner_operation(child)))
            return true;
    return false;
}

static bool is_tree(const zot_object *root)
{
    return !fm_hides_operands(root) && (fm_short_circuits(root) || has_inner_operation(root)) &&
           !fm_is_indivisible(root);
}

/* The root's owner uses it just after the cursor. Returns what is left in its place. */
static zot_object *flatten_root(flattener *f, zot_object *root)
{
    if (!is_tree(root))
        return root;
    unsigned effects = 0;
    ZOT_EACH_CHILD (child, root)
        if (pyg_is_instruction(child))
            effects |= suif_effects(f->job->file_set, child);
    f->has_inner_effects = effects & SUIF_SIDE_EFFECTS;
    if (fm_short_circuits(root))
        return replace_lazy(f, root);
    reduce_operands(f, root);
    return root;
}

static bool wants_labels(const zot_object *list)
{
    return pyg_is_instruction_list(list) || pyg_is_cfg_node(zot_owner(list)) ||
           fm_is_flat_list(list);
}

/* Puts the cursor at the end of a body, which is first put in a list if it is none. */
static void move_to_end(flattener *f, zot_object *body)
{
    zot_context *context = f->job->context;
    zot_object *list = body;
    if (zot_id(body) != PYG_STATEMENT_LIST && zot_id(body) != PYG_INSTRUCTION_LIST) {
        zot_replace(body, list = pyg_new_statement_list(context));
        fm_append(list, suif_new_scope(context, pyg_new_table(context), body));
        f->has_split_node = true;
    }
    f->at = (cursor){list, NULL, wants_labels(list)};
}

/* The test moves into the body. */
static void flatten_while(flattener *f, zot_object *loop)
{
    move_to_end(f, suif_loop_body(loop));
    f->at.before = fm_first(f->at.list);
    zot_object *test = flatten_root(f, suif_while_condition(loop));
    test = zot_detach(fm_is_leaf(test) ? test : hoist(f, test));
    suif_while_set_condition(loop, suif_make_integer(fm_truth_type(f->job), 1));
    if (!suif_loop_break_label(loop))
        suif_loop_set_break_label(loop, fm_new_label(f->job, f->table, "done"));
    guarded g = begin_if(f, test, false);
    emit(f, suif_new_jump(f->job->context, NULL, suif_loop_break_label(loop)));
    end_if(f, &g);
}

static void flatten_do_while(flattener *f, zot_object *loop)
{
    move_to_end(f, suif_loop_body(loop));
    if (suif_loop_continue_label(loop))
        emit_label(f, suif_loop_continue_label(loop));
    suif_loop_set_continue_label(loop, NULL);
    flatten_root(f, suif_do_while_condition(loop));
}

static void flatten_for(flattener *f, const zot_object *loop)
{
    zot_object *limits[] = {suif_for_lower(loop), suif_for_upper(loop), suif_for_step(loop)};
    if (is_tree(limits[0]) || is_tree(limits[1]) || is_tree(limits[2]))
        for (size_t i = 0; i < STY_COUNT(limits); i++)
            if (zot_id(limits[i]) != SUIF_CONSTANT || !fm_is_leaf(limits[i]))
                hoist(f, flatten_root(f, limits[i]));
}

static void flatten_eval(flattener *f, zot_object *eval)
{
    if (fm_core(eval) != eval) {
        flatten_root(f, fm_core(eval));
        return;
    }
    bool has_tree = false;
    ZOT_EACH_IN_LIST (instruction, suif_eval_instructions(eval))
        has_tree = has_tree || is_tree(instruction);
    if (!has_tree)
        return;
    zot_objects steps = {0};
    fm_split_eval(f->job, f->table, eval, &steps);
    for (size_t i = 0; i < steps.count; i++) {
        suif_eval_append_instructions(eval, steps.items[i]);
        zot_object *flat = flatten_root(f, steps.items[i]);
        if (i + 1 < steps.count)
            emit(f, zot_detach(flat));
    }
    STY_RELEASE(&steps);
}

/* What the element evaluates before any of its bodies. */
static void flatten_head(flattener *f, zot_object *element)
{
    zot_object *previous = zot_previous(element);
    if (pyg_is_instruction(element))
        flatten_root(f, element);
    else if (zot_id(element) == SUIF_EVAL && !fm_is_fixed(element))
        flatten_eval(f, element);
    else if (zot_id(element) == SUIF_IF)
        flatten_root(f, suif_if_condition(element));
    else if (zot_id(element) == SUIF_FOR)
        flatten_for(f, element);
    zot_object *first = previous ? zot_next(previous) : fm_first(f->at.list);
    if (pyg_is_statement(first) && first != element && !fm_is_fixed(element))
        fm_move_notes(element, first);
}

static void flatten_bodies(flattener *f, zot_object *statement)
{
    unsigned id = zot_id(statement);
    if (id == SUIF_EVAL || !id)
        return;
    zot_object *outer = f->table;
    if (id == SUIF_SCOPE)
        f->table = suif_scope_symbols(statement);
    for (zot_object *child = zot_first_child(statement), *next; child; child = next) {
        next = zot_next_sibling(child);
        if (pyg_is_cfo(child))
            flatten_cfo(f, child);
    }
    f->table = outer;
    f->where = fm_position(statement);
    if (id == SUIF_WHILE && is_tree(suif_while_condition(statement)))
        flatten_while(f, statement);
    else if (id == SUIF_DO_WHILE && is_tree(suif_do_while_condition(statement)))
        flatten_do_while(f, statement);
}

static void flatten_list(flattener *f, zot_object *list)
{
    bool uses_labels = wants_labels(list);
    ZOT_EACH_IN_LIST (element, fm_first(list)) {
        bool is_statement = pyg_is_statement(element);
        f->at = (cursor){list, element, uses_labels};
        f->where = fm_position(element);
        flatten_head(f, element);
        if (is_statement)
            flatten_bodies(f, element);
    }
}

static void flatten_cfg(flattener *f, zot_object *cfg)
{
    bool outer_split = f->has_split_node;
    f->has_split_node = false;
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        flatten_cfo(f, pyg_cfg_node_body(node));
        zot_object *operand = zot_next_sibling(pyg_cfg_node_body(node));
        if (operand && is_tree(operand)) {
            move_to_end(f, pyg_cfg_node_body(node));
            f->where = fm_position(node);
            flatten_root(f, operand);
        }
    }
    if (f->has_split_node)
        fm_rebuild_cfg(f->job, cfg);
    f->has_split_node = outer_split;
}

static void flatten_cfo(flattener *f, zot_object *cfo)
{
    if (!fm_is_known_form(cfo))
        suif_skip(f->job->run, cfo, "the class of this code, or of one of its nodes, is unknown");
    else if (pyg_is_cfg(cfo))
        flatten_cfg(f, cfo);
    else
        flatten_list(f, cfo);
}

static void flatten_procedure(fm_job *job)
{
    flattener f = {.job = job, .table = pyg_procedure_symbols(job->procedure)};
    flatten_cfo(&f, pyg_procedure_body(job->procedure));
    STY_RELEASE(&f.waiting);
}

bool fm_flatten(suif_run *run, zot_object *procedure)
{
    return fm_each_procedure(run, procedure, flatten_procedure);
}
