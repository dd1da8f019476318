/* From a control flow graph to steps, each of one tree. A call becomes a step of its own, so that
 * it can be unfolded, and `?:` becomes a branch, so that each arm can stay static. */
#include "engine.h"

#include <passes/effects.h>

typedef struct maker {
    sp_engine *e;
    sp_function *function;
    sty_map starts; /* the first step of each node */
    sty_map labels; /* the number that stands for each address */
    sp_step *open;  /* blank, and next to be filled */
} maker;

/* A blank step ends its path. */
static sp_step *new_step(maker *m)
{
    sp_step *step = sty_pool_alloc(&m->e->pool, sizeof *step);
    *step = (sp_step){.kind = SP_STOP, .number = m->function->steps.count};
    STY_PUSH(&m->function->steps, step);
    return step;
}

static sp_step *start_of(maker *m, const zot_object *node)
{
    if (!sty_map_get(&m->starts, node))
        sty_map_put(&m->starts, node, new_step(m));
    return sty_map_get(&m->starts, node);
}

static sp_step *fill(maker *m, sp_step_kind kind, zot_object *code, size_t next_count)
{
    sp_step *step = m->open;
    step->kind = kind;
    step->code = code;
    step->next_count = next_count;
    step->next = (sp_step **)sty_pool_alloc(&m->e->pool, (next_count + 1) * sizeof(sp_step *));
    if (code && !zot_owner(code))
        pyg_instruction_list_append_instructions(m->function->scraps, code);
    return step;
}

static void jump(maker *m, sp_step *to)
{
    fill(m, SP_DO, NULL, 1)->next[0] = to;
}

static zot_object *take(zot_object *code)
{
    pyg_set_position(code, zot_position(code));
    return zot_detach(code);
}

static bool has_call(const zot_object *code)
{
    return zot_walk_first(code, &suif_call_class);
}

static bool needs_steps(const zot_object *code)
{
    return has_call(code) || zot_walk_first(code, &suif_sc_select_class);
}

static bool is_void(const zot_object *code)
{
    return !sp_type(code) || pyg_is_void_type(suif_bare_type(sp_type(code)));
}

static void add_value(maker *m, zot_object *code, zot_object *target);

/* Puts the read of a temporary in the place of the code, and returns that. */
static zot_object *hoist(maker *m, zot_object *code)
{
    zot_object *temporary =
        suif_add_local(m->function->copy, "tmp", suif_unqualified(sp_type(code)));
    zot_object *read = suif_make_read(temporary);
    pyg_set_position(code, zot_position(code));
    pyg_set_position(read, zot_position(code));
    zot_replace(code, read);
    add_value(m, code, temporary);
    return read;
}

/* Whether a call to its right could change the operand, or must come after it. */
static bool is_unsteady(const maker *m, const zot_object *code)
{
    if (suif_effects(m->e->file_set, code) & (SUIF_SIDE_EFFECTS | SUIF_READS_MEMORY))
        return true;
    return zot_walk_first(code, &suif_load_variable_class);
}

static bool is_conditional(const zot_object *code)
{
    unsigned id = zot_id(code);
    return id == SUIF_SC_SELECT || id == SUIF_SC_AND || id == SUIF_SC_OR;
}

static bool is_step(const zot_object *code)
{
    return zot_id(code) == SUIF_CALL || (is_conditional(code) && needs_steps(code));
}

/* Builtins and unknown classes evaluate their operands as they please, so those stay. */
static void hoist_operands(maker *m, zot_object *code)
{
    if (!zot_id(code) || zot_id(code) == SUIF_C_BUILTIN)
        return;
    const zot_object *last = NULL;
    ZOT_EACH_CHILD (operand, code)
        if (needs_steps(operand))
            last = operand;
    for (zot_object *operand = zot_first_child(code); last; operand = zot_next_sibling(operand)) {
        bool is_last = operand == last;
        bool has_value = pyg_is_instruction(operand) && !is_void(operand);
        /* The address of a bit-field cannot be kept in a variable. */
        if (has_value && zot_id(operand) != SUIF_FIELD_ACCESS &&
            (is_step(operand) || (!is_last && is_unsteady(m, operand))))
            operand = hoist(m, operand);
        else if (has_value)
            hoist_operands(m, operand);
        if (is_last)
            break;
    }
}

static zot_object *simplified(maker *m, zot_object *code)
{
    if (is_step(code))
        return hoist(m, code);
    hoist_operands(m, code);
    return code;
}

static void add_test(maker *m, zot_object *test, sp_step *if_true, sp_step *if_false)
{
    unsigned id = zot_id(test);
    if ((id == SUIF_SC_AND || id == SUIF_SC_OR) && needs_steps(test)) {
        sp_step *second = new_step(m);
        add_test(m, suif_short_circuit_left(test), id == SUIF_SC_AND ? second : if_true,
                 id == SUIF_SC_AND ? if_false : second);
        m->open = second;
        add_test(m, suif_short_circuit_right(test), if_true, if_false);
        return;
    }
    sp_step *step = fill(m, SP_BRANCH, simplified(m, test), 2);
    step->next[0] = if_true;
    step->next[1] = if_false;
}

static void add_choice(maker *m, zot_object *code, zot_object *target)
{
    bool selects = zot_id(code) == SUIF_SC_SELECT;
    sp_step *arms[] = {new_step(m), new_step(m)}, *join = new_step(m);
    add_test(m, selects ? suif_sc_select_condition(code) : code, arms[0], arms[1]);
    for (size_t i = 0; i < STY_COUNT(arms); i++) {
        m->open = arms[i];
        zot_object *value =
            selects ? take(i ? suif_sc_select_if_false(code) : suif_sc_select_if_true(code))
                    : suif_make_integer(sp_type(code), !i);
        add_value(m, value, target);
        jump(m, join);
    }
    m->open = join;
}

static void add_value(maker *m, zot_object *code, zot_object *target)
{
    if (!zot_owner(code))
        pyg_instruction_list_append_instructions(m->function->scraps, code);
    if (is_conditional(code) && needs_steps(code)) {
        add_choice(m, code, target);
        return;
    }
    if (zot_id(code) == SUIF_CONVERT && is_void(code)) {
        add_value(m, suif_unary_operand(code), NULL);
        return;
    }
    hoist_operands(m, code);
    sp_step *step = fill(m, SP_DO, code, 1);
    step->target = target;
    m->open = step->next[0] = new_step(m);
}

static void add_return(maker *m, zot_object *value)
{
    if (value && is_void(value))
        add_value(m, value, NULL);
    fill(m, SP_RETURN, value && !is_void(value) ? simplified(m, value) : NULL, 0);
    m->open = new_step(m);
}

typedef struct inspection {
    const zot_object *copy;
    bool has_local;
} inspection;

static void note_local(void *data, zot_object *target)
{
    inspection *found = data;
    found->has_local |=
        (pyg_is_label(target) || (pyg_is_variable(target) && !suif_is_field(target))) &&
        zot_enclosing(target, &pyg_procedure_class) == found->copy;
}

static bool is_understood(const maker *m, const zot_object *part)
{
    if (pyg_is_annote(part))
        return !zot_class_has_property(zot_class_of(part), "affects_meaning");
    if (!pyg_is_instruction(part) || pyg_instruction_destinations_count(part))
        return false;
    unsigned id = zot_id(part);
    if (id == SUIF_LOAD_VARIABLE || id == SUIF_LOAD_ADDRESS || id == SUIF_CONSTANT ||
        id == SUIF_C_BUILTIN || id == SUIF_C_TYPE_ARGUMENT)
        return true;
    if (id == SUIF_PHI || zot_class_of(part)->dialect == suif_c_builtin_class.dialect)
        return false;
    inspection found = {.copy = m->function->copy};
    zot_each_reference(part, note_local, &found);
    return !found.has_local;
}

static void refuse(maker *m, const zot_object *part)
{
    if (pyg_is_pragma(part) || (pyg_is_statement(part) && pyg_find_annote(part, &pyg_pragma_class)))
        sp_obstruct(m->function, part, "it has a pragma");
    sp_obstruct(
        m->function, part,
        suif_c_is_declaration(part)
            ? "a local of it has an attribute or an asm name"
            : sp_text(m->e, "it has a %s that cannot be taken apart", zot_class_of(part)->name));
}

static bool check(maker *m, const zot_object *code)
{
    for (const zot_object *part = code; part && !m->function->obstacle;
         part = (pyg_is_annote(part) ? zot_walk_skip : zot_walk_next)(code, NULL, part))
        if (!is_understood(m, part))
            refuse(m, part);
    return !m->function->obstacle;
}

static void add_instruction(maker *m, zot_object *code)
{
    zot_object *target = NULL;
    if (pyg_instruction_destinations_count(code) == 1) {
        target = pyg_instruction_destinations_at(code, 0);
        zot_remove(code, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
    }
    bool is_idle_mark = zot_id(code) == SUIF_MARK && !pyg_find_annote(code, &pyg_pragma_class);
    if (zot_id(code) == SUIF_LABEL_LOCATION || is_idle_mark || !check(m, code))
        return;
    if (zot_id(code) == SUIF_RETURN)
        add_return(m, suif_return_values(code));
    else
        add_value(m, code, target);
}

static sp_step *add_switch(maker *m, zot_object *value, size_t count)
{
    sp_step *step = fill(m, SP_SWITCH, simplified(m, value), count + 1);
    step->lows = sty_pool_alloc(&m->e->pool, (count + 1) * sizeof(sty_int));
    step->highs = sty_pool_alloc(&m->e->pool, (count + 1) * sizeof(sty_int));
    return step;
}

static void add_cases(maker *m, const zot_object *node)
{
    size_t count = suif_multi_way_branch_cfgn_successors_count(node);
    sp_step *step = add_switch(m, suif_multi_way_branch_cfgn_value(node), count);
    for (size_t i = 0; i < count; i++) {
        step->lows[i] = suif_multi_way_branch_cfgn_lows_at(node, i);
        step->highs[i] = suif_multi_way_branch_cfgn_highs_at(node, i);
        step->next[i] = start_of(m, suif_multi_way_branch_cfgn_successors_at(node, i));
    }
    step->next[count] = start_of(m, suif_multi_way_branch_cfgn_otherwise(node));
}

static int64_t number_of(maker *m, const zot_object *label)
{
    sty_map_entry *entry = sty_map_enter(&m->labels, label, NULL);
    if (!entry->number)
        entry->number = m->labels.count;
    return (int64_t)entry->number;
}

/* A computed goto is a switch on the label's number. */
static void add_computed_goto(maker *m, const zot_object *node)
{
    size_t count = suif_jump_indirect_cfgn_successors_count(node);
    if (count == 0)
        return;
    zot_object *value = suif_make_convert(suif_c_type(m->e->file_set, SUIF_TYPE_PTRDIFF),
                                          take(suif_jump_indirect_cfgn_address(node)));
    sp_step *step = add_switch(m, value, count - 1);
    for (size_t i = 0; i < count; i++) {
        step->lows[i] = step->highs[i] =
            sty_int_small(number_of(m, suif_jump_indirect_cfgn_labels_at(node, i)));
        step->next[i] = start_of(m, suif_jump_indirect_cfgn_successors_at(node, i));
    }
}

static void number_labels(maker *m)
{
    zot_object *type = suif_c_type(m->e->file_set, SUIF_TYPE_PTRDIFF);
    ZOT_EACH_UPWARD (address, m->function->copy, &suif_load_address_class) {
        if (!pyg_is_label(suif_load_address_symbol(address)))
            continue;
        zot_object *number = suif_make_convert(
            sp_type(address),
            suif_make_integer(type, number_of(m, suif_load_address_symbol(address))));
        for (size_t i = 0; i < pyg_instruction_destinations_count(address); i++)
            pyg_instruction_append_destinations(number,
                                                pyg_instruction_destinations_at(address, i));
        zot_replace(address, number);
        zot_discard(address);
    }
}

static void add_node(maker *m, const zot_object *node)
{
    const zot_object *body = pyg_cfg_node_body(node);
    m->open = start_of(m, node);
    if (zot_id(body) != PYG_INSTRUCTION_LIST) {
        const zot_object *fixed =
            pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL;
        while (suif_is_eval(fixed))
            fixed = zot_next(fixed);
        refuse(m, fixed ? fixed : body);
        return;
    }
    ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(body))
        add_instruction(m, instruction);
    ZOT_EACH_CHILD (operand, node)
        if (pyg_is_instruction(operand) && !check(m, operand))
            return;
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN:
        if (suif_jump_cfgn_successor(node))
            jump(m, start_of(m, suif_jump_cfgn_successor(node)));
        else
            add_return(m, NULL);
        break;
    case SUIF_BRANCH_CFGN: {
        sp_step *if_true = start_of(m, suif_branch_cfgn_if_true(node));
        add_test(m, suif_branch_cfgn_condition(node), if_true,
                 start_of(m, suif_branch_cfgn_if_false(node)));
        break;
    }
    case SUIF_MULTI_WAY_BRANCH_CFGN: add_cases(m, node); break;
    case SUIF_JUMP_INDIRECT_CFGN: add_computed_goto(m, node); break;
    case SUIF_NO_EXIT_CFGN: break;
    default: refuse(m, node); break;
    }
}

static bool is_jump(const sp_step *step)
{
    return step->kind == SP_DO && !step->code;
}

/* Leads edges past the steps that only jump, and counts those into each step. */
static void link_steps(const sp_function *function)
{
    enum { MAX_HOPS = 16 };
    for (size_t i = 0; i < function->steps.count; i++) {
        sp_step *step = function->steps.items[i];
        for (size_t k = 0; k < step->next_count; k++) {
            for (size_t hops = 0; hops < MAX_HOPS && is_jump(step->next[k]); hops++)
                step->next[k] = step->next[k]->next[0];
            step->next[k]->entry_count++;
        }
    }
}

void sp_make_steps(sp_engine *e, sp_function *function)
{
    maker m = {.e = e, .function = function};
    const zot_object *graph = pyg_procedure_body(function->copy);
    if (zot_id(graph) != PYG_CFG) {
        refuse(&m, graph);
        return;
    }
    function->scraps = pyg_new_instruction_list(e->context);
    number_labels(&m);
    m.open = new_step(&m);
    if (pyg_cfg_start(graph))
        jump(&m, start_of(&m, pyg_cfg_start(graph)));
    else
        add_return(&m, NULL);
    for (zot_object *node = pyg_cfg_nodes(graph); node && !function->obstacle;
         node = zot_next(node))
        add_node(&m, node);
    if (!function->obstacle)
        link_steps(function);
    sty_map_release(&m.starts);
    sty_map_release(&m.labels);
}
