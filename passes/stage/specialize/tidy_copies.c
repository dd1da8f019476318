/* Values that are copied as soon as they are made:
 *
 *     tmp = n + 1;  n = tmp;        n = n + 1;  tmp = n;       and later reads of `tmp` become `n`
 *     a = b + 1;  b = a;            b = b + 1;                 if nothing else reads `a`
 */
#include <passes/chains.h>
#include <zot/walk.h>

#include "tidy_steps.h"

static zot_object *result_of(const zot_object *instruction)
{
    return pyg_instruction_destinations_at(instruction, 0);
}

static void set_result(zot_object *instruction, zot_object *symbol)
{
    zot_set(instruction, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0, (zot_brick){.object = symbol});
}

/* The `load_variable` of an instruction that copies one variable to another, or NULL. */
static zot_object *source_of(zot_object *copy)
{
    if (!copy || !tidy_is_plain(copy) || pyg_instruction_destinations_count(copy) != 1)
        return NULL;
    if (zot_id(copy) == SUIF_COPY && tidy_is_operand(suif_copy_operand(copy), SUIF_LOAD_VARIABLE))
        return suif_copy_operand(copy);
    return zot_id(copy) == SUIF_LOAD_VARIABLE ? copy : NULL;
}

/* Whether the next instruction copies the result to a variable like the one that gets it. */
static bool is_copied(const suif_flow *flow, const zot_object *root)
{
    const zot_object *read = source_of(zot_next(root));
    if (!read || !tidy_is_plain(root) || pyg_instruction_destinations_count(root) != 1)
        return false;
    const zot_object *from = result_of(root), *to = result_of(zot_next(root));
    return suif_load_variable_symbol(read) == from && pyg_is_variable(from) &&
           pyg_is_variable(to) && suif_variable_number(flow, from) != SUIF_MEMORY &&
           suif_variable_number(flow, to) != SUIF_MEMORY &&
           suif_same_type(pyg_symbol_type(from), pyg_symbol_type(to));
}

void tidy_prefer_names(suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    ZOT_EACH (list, pyg_procedure_body(procedure), &pyg_instruction_list_class)
        ZOT_EACH_IN_LIST (root, pyg_instruction_list_instructions(list)) {
            zot_object *copy = zot_next(root);
            if (!is_copied(flow, root) || pyg_sto_line(result_of(root)) ||
                !pyg_sto_line(result_of(copy)))
                continue;
            zot_object *temporary = result_of(root), *named = result_of(copy);
            set_result(root, named);
            suif_load_variable_set_symbol(source_of(copy), named);
            set_result(copy, temporary);
        }
}

static bool is_only_read(const suif_flow *flow, const zot_object *read)
{
    const suif_chains *chains = suif_chains_of(flow);
    uint32_t access = suif_access_at(flow, read, SUIF_READ);
    uint32_t version = access == SUIF_NONE ? SUIF_NONE : chains->version_of[access];
    return version != SUIF_NONE && chains->versions[version].reads.count == 1 &&
           chains->versions[version].users.count == 0;
}

void tidy_skip_copies(suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    zot_objects copies = {0};
    ZOT_EACH (list, pyg_procedure_body(procedure), &pyg_instruction_list_class)
        ZOT_EACH_IN_LIST (root, pyg_instruction_list_instructions(list))
            if (is_copied(flow, root) && is_only_read(flow, source_of(zot_next(root))))
                STY_PUSH(&copies, zot_next(root));
    for (size_t i = 0; i < copies.count; i++) {
        zot_object *copy = copies.items[i];
        set_result(zot_previous(copy), result_of(copy));
        zot_discard(copy);
    }
    STY_RELEASE(&copies);
}
