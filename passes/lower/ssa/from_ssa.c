/* from-ssa. Versions are merged first, which leaves most phis with nothing to do. Each operand that
 * is still not its phi's destination becomes a copy on its edge:
 *
 * - The copies of one edge act together, so a value that another overwrites is saved first.
 * - An edge from a node with several successors gets a node of its own, so no copy is lost.
 * - An edge of a computed jump cannot be split. Its phi is given a new variable, which every
 *   predecessor may write early, and is replaced by a copy of that. */
#include <passes/effects.h>
#include <passes/forms.h>
#include <pyg/annotes.h>
#include <suif/build.h>
#include <zot/walk.h>

#include "ssa.h"

typedef struct move {
    zot_object *from, *to; /* the edge */
    zot_object *symbol, *value;
    size_t next; /* one more than the index of the next move that leaves `from`, or 0 */
} move;

typedef struct conversion {
    const zot_object *file_set;
    STY_VECTOR(move) moves;
    STY_VECTOR(size_t) firsts; /* for each node that moves leave, the index of its first */
    sty_map last_move;         /* from each such node to one more than the index of its last move */
    sty_map written, detours;
} conversion;

static bool can_split(const zot_object *node)
{
    unsigned id = zot_id(node);
    return id == SUIF_JUMP_CFGN || id == SUIF_BRANCH_CFGN || id == SUIF_MULTI_WAY_BRANCH_CFGN;
}

static bool is_leaf(const zot_object *value)
{
    unsigned id = zot_id(value);
    return (id == SUIF_LOAD_VARIABLE || id == SUIF_CONSTANT || id == SUIF_LOAD_ADDRESS) &&
           !pyg_instruction_destinations_count(value);
}

static zot_object *symbol_read_by(const zot_object *value)
{
    return is_leaf(value) && suif_is_load_variable(value) ? suif_load_variable_symbol(value) : NULL;
}

static zot_object *add_temporary(zot_object *node, const zot_object *value, const char *name)
{
    return suif_add_local(zot_owner(node), name, pyg_instruction_type(value));
}

/* Takes the value. */
static zot_object *make_assignment(zot_object *symbol, zot_object *value)
{
    if (is_leaf(value) || pyg_instruction_destinations_count(value))
        value = suif_new_copy(zot_context_of(value), pyg_instruction_type(value), value);
    pyg_instruction_append_destinations(value, symbol);
    return value;
}

static void append(zot_object *node, zot_object *instruction)
{
    zot_object *body = pyg_cfg_node_body(node);
    if (pyg_is_instruction_list(body))
        pyg_instruction_list_append_instructions(body, instruction);
    else
        pyg_statement_list_append_statements(body, suif_make_eval(instruction));
}

/* Takes the value, computes it at the end of the node, and returns a read of the result. */
static zot_object *save(zot_object *node, zot_object *value, const char *name)
{
    zot_object *temporary = add_temporary(node, value, name);
    append(node, make_assignment(temporary, value));
    return suif_make_read(temporary);
}

/* Whether the copy for an edge that cannot be split may be made before its node picks one. */
static bool can_copy_early(const zot_object *file_set, const zot_object *node,
                           const zot_object *value)
{
    unsigned body = zot_id(pyg_cfg_node_body(node));
    return zot_id(node) == SUIF_JUMP_INDIRECT_CFGN &&
           (body == PYG_INSTRUCTION_LIST || body == PYG_STATEMENT_LIST) &&
           !(suif_effects(file_set, value) & (SUIF_SIDE_EFFECTS | SUIF_MAY_TRAP));
}

static bool needs_copy(const zot_object *phi, const zot_object *value)
{
    return symbol_read_by(value) != pyg_instruction_destinations_at(phi, 0);
}

static bool needs_own_variable(const zot_object *phi)
{
    size_t i = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi))
        if (!can_split(suif_phi_predecessors_at(phi, i++)) && needs_copy(phi, value))
            return true;
    return false;
}

static bool can_replace(const zot_object *file_set, const zot_object *phi)
{
    if (!needs_own_variable(phi))
        return true;
    size_t i = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        const zot_object *from = suif_phi_predecessors_at(phi, i++);
        if (!can_split(from) && !can_copy_early(file_set, from, value))
            return false;
    }
    return true;
}

static void add_move(conversion *state, move item)
{
    sty_map_entry *last = sty_map_enter(&state->last_move, item.from, NULL);
    if (last->number)
        state->moves.items[last->number - 1].next = state->moves.count + 1;
    else
        STY_PUSH(&state->firsts, state->moves.count);
    STY_PUSH(&state->moves, item);
    last->number = state->moves.count;
}

static void replace_phi(conversion *state, zot_object *phi)
{
    zot_object *node = zot_enclosing(phi, &pyg_cfg_node_class);
    zot_object *result = pyg_instruction_destinations_at(phi, 0), *symbol = result, *heir = node;
    if (needs_own_variable(phi)) {
        symbol = add_temporary(node, phi, pyg_sto_name(result));
        heir = make_assignment(result, suif_make_read(symbol));
        zot_insert_before(phi, heir);
    }
    size_t i = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        zot_object *from = suif_phi_predecessors_at(phi, i++);
        if (symbol_read_by(value) != symbol)
            add_move(state, (move){from, node, symbol, zot_detach(value), 0});
    }
    pyg_move_annotes(phi, heir);
    zot_discard(phi);
}

static move *next_move(const conversion *state, const move *item)
{
    return item->next ? &state->moves.items[item->next - 1] : NULL;
}

/* The node at whose end the copies of the edge go. */
static zot_object *place_for(conversion *state, const move *edge)
{
    if (!can_split(edge->from) || (zot_id(edge->from) == SUIF_JUMP_CFGN &&
                                   zot_id(pyg_cfg_node_body(edge->from)) == PYG_INSTRUCTION_LIST))
        return edge->from;
    zot_object *detour = ssa_add_node_before(edge->to);
    sty_map_put(&state->detours, edge->to, detour);
    return detour;
}

/* Makes the copies of the edge that starts with `first`. Returns the first of the next edge. */
static move *copy_on_edge(conversion *state, move *first)
{
    zot_object *node = place_for(state, first);
    move *end = first;
    sty_map_clear(&state->written);
    for (; end && end->to == first->to; end = next_move(state, end))
        sty_map_enter(&state->written, end->symbol, NULL);
    bool is_alone = next_move(state, first) == end;
    for (move *item = first; item != end && !is_alone; item = next_move(state, item)) {
        const zot_object *read = symbol_read_by(item->value);
        if (!is_leaf(item->value) || (read && sty_map_find(&state->written, read)))
            item->value = save(node, item->value, pyg_sto_name(item->symbol));
    }
    for (move *item = first; item != end; item = next_move(state, item))
        append(node, make_assignment(item->symbol, item->value));
    return end;
}

/* The operands of phis are read after the address of a computed jump, which may change them. */
static void compute_address_first(const conversion *state, zot_object *node)
{
    zot_object *address = suif_jump_indirect_cfgn_address(node);
    if (suif_effects(state->file_set, address) & SUIF_SIDE_EFFECTS)
        suif_jump_indirect_cfgn_set_address(node, save(node, zot_detach(address), "address"));
}

static void replace_phis(const zot_object *file_set, const zot_objects *phis)
{
    conversion state = {.file_set = file_set};
    for (size_t i = 0; i < phis->count; i++)
        replace_phi(&state, phis->items[i]);
    for (size_t i = 0; i < state.firsts.count; i++) {
        move *item = &state.moves.items[state.firsts.items[i]];
        zot_object *from = item->from;
        if (suif_is_jump_indirect_cfgn(from))
            compute_address_first(&state, from);
        sty_map_clear(&state.detours);
        while (item)
            item = copy_on_edge(&state, item);
        ssa_redirect_edges(from, &state.detours);
    }
    STY_RELEASE(&state.moves);
    STY_RELEASE(&state.firsts);
    sty_map_release(&state.last_move);
    sty_map_release(&state.written);
    sty_map_release(&state.detours);
}

/* Collects the phis, and returns whether the procedure has them or versions of a variable. */
static bool find_work(const zot_object *procedure, zot_objects *phis)
{
    bool has_twins = false;
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_procedure_symbols(procedure)))
        has_twins |= ssa_are_twins(zot_previous(symbol), symbol);
    ZOT_EACH (object, pyg_procedure_body(procedure), NULL)
        if (zot_id(object) == SUIF_PHI)
            STY_PUSH(phis, object);
        else if (pyg_is_symbol(object))
            has_twins |= ssa_are_twins(zot_previous(object), object);
    return phis->count || (has_twins && pyg_is_cfg(pyg_procedure_body(procedure)));
}

static bool can_forget(const zot_object *symbol)
{
    return !zot_is_referenced(symbol) &&
           (!pyg_azot_annotes(symbol) || pyg_find_generic_annote(symbol, SSA_ORIGIN));
}

static bool convert(suif_run *run, zot_object *procedure)
{
    const zot_object *file_set = suif_run_file_set(run);
    zot_objects phis = {0}, unused = {0};
    if (!find_work(procedure, &phis))
        return true;
    if (!suif_find_directive(procedure))
        ssa_coalesce(suif_flow_of(run, procedure), &phis, &unused);
    size_t good = 0;
    while (good < phis.count && can_replace(file_set, phis.items[good]))
        good++;
    if (good == phis.count)
        replace_phis(file_set, &phis);
    else
        suif_skip(run, phis.items[good], "a phi needs code on an edge that cannot be split");
    for (size_t i = 0; i < unused.count; i++)
        if (can_forget(unused.items[i]))
            zot_discard(unused.items[i]);
    STY_RELEASE(&phis);
    STY_RELEASE(&unused);
    return true;
}

bool suif_from_ssa(suif_run *run, zot_object *procedure)
{
    return ssa_each_procedure(run, procedure, convert);
}

const suif_pass ssa_from_ssa = {
    .name = "from-ssa",
    .help = "Merges the versions of each variable, and replaces the phis by copies.",
    .needs = "no_fortran",
    .preserves = SSA_PRESERVED " no_cfg",
    .destroys = "ssa",
    .generates = "no_phi",
    .procedure = suif_from_ssa,
    .is_local = true,
};
