/* What each pointer of a procedure is "based on", in the sense of `restrict`. It needs no solver:
 * a pointer that comes from memory may be based on any restricted one whose value was let out. */
#include "../view.h"
#include "constraints.h"

static bool is_derivation(const pt_constraint *constraint)
{
    return constraint->kind == PT_COPY || constraint->kind == PT_SHIFT ||
           constraint->kind == PT_RESTRICT;
}

static pt_basis origin_of(const pt_constraint *constraint)
{
    switch (constraint->kind) {
    case PT_STATIC_ADDRESS:
        return constraint->number == PT_OUTSIDE ? PT_FROM_MEMORY : PT_FROM_STATIC;
    case PT_OWN_ADDRESS: return PT_FROM_OWN;
    case PT_LOAD:
    case PT_CALL: return PT_FROM_MEMORY;
    default: return 0;
    }
}

static void propagate(pt_procedure *procedure)
{
    sty_pool scratch = {0};
    flow_pairs uses = {0};
    suif_number_vector pending = {0};
    pt_basis *bases = procedure->bases;
    for (uint32_t i = 0; i < procedure->constraints.count; i++) {
        const pt_constraint *each = &procedure->constraints.items[i];
        bases[each->to] |= origin_of(each);
        if (is_derivation(each))
            STY_PUSH(&uses, (flow_pair){each->from, i});
    }
    const suif_numbers *users = flow_group(&scratch, &uses, procedure->node_count);
    for (pt_node node = 0; node < procedure->node_count; node++)
        if (bases[node])
            STY_PUSH(&pending, node);
    while (pending.count > 0) {
        pt_node node = STY_POP(&pending);
        for (uint32_t i = 0; i < users[node].count; i++) {
            const pt_constraint *use = &procedure->constraints.items[users[node].items[i]];
            pt_basis basis = bases[node];
            if (use->kind == PT_RESTRICT)
                basis = (basis & ~(pt_basis)PT_UNRESTRICTED) | (pt_basis)1 << use->number;
            if (basis & ~bases[use->to])
                STY_PUSH(&pending, use->to);
            bases[use->to] |= basis;
        }
    }
    STY_RELEASE(&pending);
    STY_RELEASE(&uses);
    sty_pool_release(&scratch);
}

static void find_leaks(pt_procedure *procedure)
{
    const pt_basis *bases = procedure->bases;
    for (size_t i = 0; i < procedure->constraints.count; i++) {
        const pt_constraint *each = &procedure->constraints.items[i];
        if (each->kind == PT_STORE || each->kind == PT_ESCAPE)
            procedure->leaked |= bases[each->from];
        /* `q + (p - q)` is based on `p`. */
        if (each->kind == PT_DISTANCE && bases[each->from] != bases[each->to])
            procedure->voided |= bases[each->from] | bases[each->to];
    }
    for (size_t i = 0; i < procedure->calls.count; i++)
        for (uint32_t k = 0; k < procedure->calls.items[i].count; k++)
            procedure->leaked |= bases[procedure->calls.items[i].items[k]];
    procedure->leaked &= ~(pt_basis)PT_UNRESTRICTED;
    procedure->voided &= ~(pt_basis)PT_UNRESTRICTED;
}

pt_basis pt_basis_of(pt_program *program, pt_procedure *procedure, pt_node node)
{
    if (!procedure->bases) {
        procedure->bases =
            sty_pool_alloc_zeroed(&program->pool, procedure->node_count * sizeof(pt_basis));
        for (uint32_t i = 0; i < procedure->parameter_count; i++)
            procedure->bases[PT_FIRST_PARAMETER + i] = PT_FROM_ENTRY;
        propagate(procedure);
        find_leaks(procedure);
    }
    return procedure->bases[node];
}

static bool may_reach(const pt_procedure *procedure, pt_basis a, pt_basis b)
{
    return (a & procedure->voided) ||
           ((a & PT_FROM_MEMORY) && (b & (procedure->leaked | PT_UNRESTRICTED))) ||
           ((a & PT_FROM_STATIC) && (b & PT_UNRESTRICTED));
}

bool pt_bases_may_meet(const pt_procedure *procedure, pt_basis a, pt_basis b)
{
    return (a & b) || may_reach(procedure, a, b) || may_reach(procedure, b, a);
}
