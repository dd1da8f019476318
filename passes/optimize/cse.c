/* `cse`: a value that is computed again, where its first computation has always run, is read from a
 * variable instead. Needs `no_c`.
 *
 *     f(a * b); g(b * a);   =>   common1 = a * b; f(common1); g(common1);
 *
 * Such a variable has one write, which dominates its reads, so SSA stays SSA. */
#include "cse.h"

#include <passes/remark.h>
#include <suif/types.h>

static bool is_visible_throughout(const opt_job *job, const zot_object *sto)
{
    const zot_object *table = zot_owner(sto);
    return table == pyg_procedure_symbols(job->procedure) || pyg_is_global_table(table);
}

zot_object *opt_holding_type(const opt_job *job, const zot_object *instruction)
{
    zot_object *type = pyg_instruction_type(instruction);
    if (!type || !suif_type_is_scalar(type) || suif_type_is_variably_modified(type))
        return NULL;
    if (is_visible_throughout(job, suif_unqualified(type)))
        return suif_unqualified(type);
    return is_visible_throughout(job, suif_bare_type(type)) ? suif_bare_type(type) : NULL;
}

/* The instruction's own destination, if nothing else ever writes that. */
static zot_object *find_holder(const opt_job *job, const suif_flow *flow, const uint32_t *writes,
                               const zot_object *instruction)
{
    if (!pyg_instruction_destinations_count(instruction))
        return NULL;
    zot_object *symbol = pyg_instruction_destinations_at(instruction, 0);
    uint32_t variable = suif_variable_number(flow, symbol);
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    return variable != SUIF_MEMORY && writes[variable] == 1 && is_visible_throughout(job, symbol) &&
                   (!type || type == suif_bare_type(pyg_instruction_type(instruction)))
               ? symbol
               : NULL;
}

static void choose_holders(const opt_job *job, const suif_flow *flow, opt_repetitions *found)
{
    uint32_t *writes = sty_alloc_zeroed(flow->variable_count, sizeof *writes);
    for (uint32_t i = 0; i < flow->access_count; i++)
        writes[flow->accesses[i].variable] += flow->accesses[i].kind != SUIF_READ;
    for (size_t i = 0; i < found->repetitions.count; i++) {
        const opt_repetition *repetition = &found->repetitions.items[i];
        opt_original *original = &found->originals.items[repetition->original];
        if (!original->is_wanted)
            original->holder = find_holder(job, flow, writes, original->code);
        /* An `eval_statement` writes its destinations last. */
        if (repetition->step == original->step)
            original->holder = NULL;
        original->is_wanted = true;
    }
    sty_free(writes);
}

/* What reads the holder in place of `model`, and can take its destinations. */
static zot_object *make_read(const zot_object *model, zot_object *holder)
{
    zot_context *context = zot_context_of(model);
    zot_object *type = suif_unqualified(pyg_instruction_type(model));
    zot_object *read = suif_new_load_variable(context, type, holder);
    opt_copy_position(model, read);
    if (!pyg_instruction_destinations_count(model))
        return read;
    zot_object *copy = suif_new_copy(context, type, read);
    opt_copy_position(model, copy);
    return copy;
}

static void place_at(zot_object *anchor, zot_object *instruction)
{
    zot_object *list = pyg_is_cfg_node(anchor) ? pyg_cfg_node_body(anchor) : zot_owner(anchor);
    zot_object *item = instruction;
    if (pyg_is_statement_list(list)) {
        item = suif_new_eval(zot_context_of(list));
        opt_copy_position(instruction, item);
        suif_eval_append_instructions(item, instruction);
    }
    if (!pyg_is_cfg_node(anchor))
        zot_insert_before(anchor, item);
    else if (item == instruction)
        pyg_instruction_list_append_instructions(list, item);
    else
        pyg_statement_list_append_statements(list, item);
}

/* Computes the original into a new variable, just ahead of its step. */
static void hoist(const opt_job *job, opt_original *original, size_t serial)
{
    zot_object *code = original->code;
    char *name = sty_format("common%zu", serial);
    original->holder = pyg_new_variable(zot_context_of(code), opt_holding_type(job, code));
    pyg_sto_set_name(original->holder, name);
    sty_free(name);
    pyg_enter(pyg_procedure_symbols(job->procedure), original->holder);
    zot_object *read = make_read(code, original->holder);
    if (pyg_instruction_destinations_count(code)) {
        pyg_instruction_append_destinations(read, pyg_instruction_destinations_at(code, 0));
        zot_remove(code, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
    }
    pyg_instruction_append_destinations(code, original->holder);
    zot_replace(code, read);
    place_at(original->anchor == code ? read : original->anchor, code);
}

static void share_values(opt_job *job)
{
    const suif_flow *flow = suif_flow_of(job->run, job->procedure);
    if (flow->has_hidden_edges) {
        suif_remark(job->run, job->procedure, "unchanged",
                    "control can come back into '%s' from a call",
                    pyg_sto_name(pyg_definition_symbol(job->procedure)));
        return;
    }
    opt_repetitions found = opt_find_repetitions(job, flow);
    choose_holders(job, flow, &found);
    size_t serial = 0;
    for (size_t i = 0; i < found.originals.count; i++)
        if (found.originals.items[i].is_wanted && !found.originals.items[i].holder)
            hoist(job, &found.originals.items[i], ++serial);
    for (size_t i = 0; i < found.repetitions.count; i++) {
        const opt_repetition *repetition = &found.repetitions.items[i];
        opt_replace(
            repetition->code,
            make_read(repetition->code, found.originals.items[repetition->original].holder));
    }
    STY_RELEASE(&found.originals);
    STY_RELEASE(&found.repetitions);
}

static bool visit(suif_run *run, zot_object *procedure)
{
    return opt_optimize(run, procedure, share_values);
}

const suif_pass opt_cse = {
    .name = "cse",
    .help = "Computes a value once where it was computed again, loads included.",
    .needs = "no_fortran no_c",
    .preserves = OPT_PRESERVED " ssa",
    .procedure = visit,
    OPT_PASS,
};
