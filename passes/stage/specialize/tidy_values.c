/* Unfolded calls and an interpreter's stack leave values that are named only to be used once:
 *
 *     left = a;  right = b * 2;  sum = left + right;           sum = a + b * 2;
 *
 * `build-trees` moves them, and takes a variable with no position for a temporary. So those that
 * should move lose their positions for the time of its call. */
#include <passes/forms.h>
#include <zot/references.h>
#include <zot/walk.h>

#include "tidy_steps.h"

enum {
    MAX_SIZE = 32, /* instructions, in an expression that still fits a line or two */
    REACH = 4      /* how far a step sinks */
};

typedef struct value {
    size_t size;
    bool is_update; /* it is computed from an earlier version of its own variable */
} value;

typedef struct nester {
    const tidy_versions *versions;
    sty_map numbers; /* of the values, by their symbols */
    STY_VECTOR(value) values;
    sty_map lines; /* of the symbols that have lost them */
} nester;

static zot_object *result_of(const zot_object *instruction)
{
    return pyg_instruction_destinations_count(instruction) == 1 && zot_id(instruction) != SUIF_PHI
               ? pyg_instruction_destinations_at(instruction, 0)
               : NULL;
}

static bool are_versions(const zot_object *a, const zot_object *b)
{
    return a && b && pyg_sto_name(a) == pyg_sto_name(b) && pyg_sto_line(a) == pyg_sto_line(b) &&
           pyg_sto_column(a) == pyg_sto_column(b);
}

/* For `new = old + constant`, the variable `old`; or NULL. */
static const zot_object *stepped_by(const nester *n, const zot_object *instruction)
{
    const zot_object *result = result_of(instruction), *sum = instruction;
    if (zot_id(sum) == SUIF_CONVERT && tidy_is_plain(sum))
        sum = suif_unary_operand(sum);
    int64_t amount;
    if (!result || (zot_id(sum) != SUIF_ADD && zot_id(sum) != SUIF_SUBTRACT) ||
        (sum != instruction && result_of(sum)) ||
        !tidy_small_constant(suif_binary_right(sum), &amount))
        return NULL;
    const zot_object *read = suif_binary_left(sum);
    if (tidy_is_operand(read, SUIF_CONVERT))
        read = suif_unary_operand(read);
    const zot_object *old =
        tidy_is_operand(read, SUIF_LOAD_VARIABLE) ? suif_load_variable_symbol(read) : NULL;
    return old != result && are_versions(old, result) && tidy_is_version(n->versions, old) &&
                   tidy_is_version(n->versions, result)
               ? old
               : NULL;
}

/* The operand by which a phi of a successor takes the symbol from the node, or NULL. */
static zot_object *phi_operand(const nester *n, const zot_object *node, const zot_object *symbol)
{
    zot_object *operand = sty_map_get(&n->versions->phi_reads, symbol);
    return operand && sty_map_get(&n->versions->sources, operand) == node ? operand : NULL;
}

/* `a[i++]` steps `i` before it uses the old value. The other way round it needs no copy. If the use
 * is in the node's test, the step goes on the edge that needs it. */
static void sink_step(const nester *n, const zot_object *node, zot_object *step)
{
    const zot_object *old = stepped_by(n, step), *result = result_of(step);
    zot_object *last_use = NULL, *at = zot_next(step);
    if (!old)
        return;
    for (unsigned i = 0; at && i < REACH; i++, at = zot_next(at)) {
        if (tidy_mentions(at, result) || result_of(at) == old ||
            (suif_effects(zot_root(at), at) & SUIF_JUMPS))
            break;
        if (tidy_mentions(at, old))
            last_use = at;
    }
    zot_object *operand = phi_operand(n, node, result);
    if (!at && operand && zot_reference_count(result) == 2 && zot_id(node) == SUIF_BRANCH_CFGN &&
        tidy_mentions(suif_branch_cfgn_condition(node), old)) {
        zot_remove(zot_detach(step), PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
        tidy_replace(operand, step);
    } else if (last_use) {
        zot_insert_after(last_use, zot_detach(step));
    }
}

/* A real may be rounded when it is assigned, and `restrict` is a promise about one variable. */
static bool can_move(const zot_object *symbol)
{
    const zot_object *type = pyg_symbol_type(symbol);
    return zot_id(symbol) == PYG_VARIABLE && zot_reference_count(symbol) == 2 &&
           !pyg_azot_annotes(symbol) && !(suif_qualifiers(type) & SUIF_RESTRICT) &&
           (suif_type_is_integral(type) || suif_is_pointer_type(suif_bare_type(type)));
}

/* Updates of one variable read best one after another. */
static void choose_operands(nester *n, const zot_object *root, zot_object *result)
{
    value made = {0};
    ZOT_EACH (part, root, &pyg_instruction_class)
        made.size++;
    ZOT_EACH (read, root, &suif_load_variable_class) {
        zot_object *symbol = suif_load_variable_symbol(read);
        const sty_map_entry *known = sty_map_find(&n->numbers, symbol);
        const value *operand = known ? &n->values.items[known->number] : NULL;
        bool is_own = are_versions(symbol, result);
        if (operand && !(is_own && operand->is_update) && made.size + operand->size <= MAX_SIZE) {
            made.size += operand->size - 1;
            sty_map_enter(&n->lines, symbol, NULL)->number = pyg_sto_line(symbol);
        } else {
            made.is_update |= is_own;
        }
    }
    bool needs_cast = made.is_update && zot_id(root) == SUIF_CONVERT;
    if (result && can_move(result) && !needs_cast) {
        sty_map_enter(&n->numbers, result, NULL)->number = n->values.count;
        STY_PUSH(&n->values, made);
    }
}

static void survey_node(nester *n, const zot_object *node)
{
    const zot_object *body = pyg_cfg_node_body(node);
    if (zot_id(body) != PYG_INSTRUCTION_LIST)
        return;
    for (zot_object *at = zot_last(pyg_instruction_list_instructions(body)), *before; at;
         at = before) {
        before = zot_previous(at);
        sink_step(n, node, at);
    }
    sty_map_clear(&n->numbers);
    n->values.count = 0;
    ZOT_EACH_IN_LIST (root, pyg_instruction_list_instructions(body))
        if (zot_id(root) != SUIF_PHI)
            choose_operands(n, root, result_of(root));
    ZOT_EACH_CHILD (root, node)
        if (pyg_is_instruction(root))
            choose_operands(n, root, NULL);
}

/* A value that is made only for a phi becomes a version of the phi's variable, and needs no copy.
 */
static void adopt_operands(const tidy_versions *versions, const zot_object *phi)
{
    zot_object *result = pyg_instruction_destinations_at(phi, 0);
    ZOT_EACH_IN_LIST (operand, suif_phi_values(phi)) {
        zot_object *symbol =
            suif_is_load_variable(operand) ? suif_load_variable_symbol(operand) : result;
        if (are_versions(symbol, result) || !pyg_sto_line(result) || !can_move(symbol) ||
            !tidy_is_version(versions, symbol) || zot_owner(symbol) != zot_owner(result) ||
            !suif_same_type(pyg_symbol_type(symbol), pyg_symbol_type(result)))
            continue;
        pyg_sto_set_name(symbol, pyg_sto_name(result));
        pyg_set_position(symbol, zot_position(result));
        zot_insert_after(result, zot_detach(symbol));
    }
}

static void set_lines(const nester *n, const zot_object *procedure, bool are_kept)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_procedure_symbols(procedure))) {
        const sty_map_entry *line = sty_map_find(&n->lines, symbol);
        if (line)
            pyg_sto_set_line(symbol, are_kept ? line->number : 0);
    }
}

bool tidy_nest_values(suif_run *run, const tidy_versions *versions)
{
    zot_object *procedure = versions->flow->procedure;
    nester n = {.versions = versions};
    ZOT_EACH (phi, pyg_procedure_body(procedure), &suif_phi_class)
        adopt_operands(versions, phi);
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(pyg_procedure_body(procedure)))
        survey_node(&n, node);
    set_lines(&n, procedure, false);
    bool succeeded = suif_build_trees(run, procedure);
    set_lines(&n, procedure, true);
    sty_map_release(&n.numbers);
    sty_map_release(&n.lines);
    STY_RELEASE(&n.values);
    return succeeded;
}
