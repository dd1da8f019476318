/* Tracked variables that are private though liveness cannot tell: a structure that is set a member
 * at a time, or a scalar that is set in an inner loop which is sure to run. */
#include "syntax.h"

#include <suif/types.h>

enum { MOST_BYTES = 256, MOST_ACCESSES = 200 };

typedef struct piece {
    const suif_part *part;
    int64_t first, last; /* bytes */
} piece;

typedef STY_VECTOR(piece) piece_list;

/* The member or whole variable that an access is to, if an instruction names it. */
static zot_object *lvalue_of(const suif_access *access)
{
    par_assignment assignment;
    const zot_object *field = NULL;
    zot_object *lvalue = access->where;
    if (access->kind != SUIF_READ || !par_variable_read_by(lvalue))
        return par_match_assignment(lvalue, &assignment) ? assignment.lvalue : NULL;
    while (par_match_member(zot_owner(lvalue), &field) == lvalue)
        lvalue = zot_owner(lvalue);
    return lvalue;
}

static bool locate(const suif_flow *flow, piece *found)
{
    const suif_access *access = &flow->accesses[found->part->reference.access];
    const zot_object *variable = flow->variables[access->variable], *field = NULL;
    zot_object *lvalue = lvalue_of(access);
    if (!pyg_is_variable(variable) || (!lvalue && access->kind == SUIF_MAY_WRITE))
        return false;
    int64_t bits =
        suif_type_size(lvalue ? pyg_instruction_type(lvalue) : pyg_symbol_type(variable));
    /* A scalar that may be written, as in `c && (x = 1)`, is not written in part. */
    if (access->kind == SUIF_MAY_WRITE && par_variable_read_by(lvalue))
        return false;
    while (lvalue && par_variable_read_by(lvalue) != variable) {
        lvalue = par_match_member(lvalue, &field);
        if (!lvalue || suif_field_bit_width(field) >= 0 || suif_field_bit_offset(field) < 0)
            return false;
        found->first += suif_field_bit_offset(field) / 8;
    }
    found->last = found->first + bits / 8 - 1;
    return bits > 0 && found->last < MOST_BYTES;
}

/* False if some access is not among the references, or has no fixed place. */
static bool collect(const par_plan *plan, uint32_t variable, uint32_t expected, piece_list *pieces)
{
    for (uint32_t i = plan->loop->number; i < plan->loop->end; i++) {
        piece next = {.part = plan->model->parts[i]};
        if (next.part->kind != SUIF_PART_REFERENCE || next.part->reference.access == SUIF_NONE ||
            plan->model->flow->accesses[next.part->reference.access].variable != variable)
            continue;
        if (!locate(plan->model->flow, &next))
            return false;
        STY_PUSH(pieces, next);
    }
    return pieces->count == expected;
}

/* Whether the write has run in this iteration when `later` does, or if that is NULL, at its end. */
static bool is_sure_before(const par_plan *plan, const suif_part *write, const suif_part *later)
{
    if (later && later->number < write->number)
        return false;
    for (const suif_part *at = write; !at->may_be_skipped; at = at->parent) {
        const suif_part *around = at->parent;
        if (around->kind == SUIF_PART_BRANCH)
            return false;
        if (around == plan->loop || suif_part_holds(around, later))
            return true;
        if (around->kind == SUIF_PART_LOOP &&
            (around->as_loop.why_uncounted || around->as_loop.early_exit ||
             !par_runs_at_least_once(around, around->facts)))
            return false;
    }
    return false;
}

/* Whether each byte of the piece that the loop writes has been written by then. */
static bool is_fresh(const par_plan *plan, const piece_list *pieces, const piece *wanted,
                     const suif_part *when, bool *has_other_bytes)
{
    bool is_written[MOST_BYTES] = {0}, is_sure[MOST_BYTES] = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        const piece *write = &pieces->items[i];
        if (!write->part->reference.is_write)
            continue;
        bool precedes = is_sure_before(plan, write->part, when);
        for (int64_t byte = write->first; byte <= write->last; byte++) {
            is_written[byte] = true;
            is_sure[byte] |= precedes;
        }
    }
    for (int64_t byte = wanted->first; byte <= wanted->last; byte++) {
        if (is_written[byte] && !is_sure[byte])
            return false;
        *has_other_bytes |= !is_written[byte];
    }
    return true;
}

bool par_is_set_in_pieces(const par_plan *plan, suif_numbers accesses, par_copy *copy)
{
    piece_list pieces = {0};
    uint32_t variable = plan->model->flow->accesses[accesses.items[0]].variable;
    bool is_set =
        accesses.count <= MOST_ACCESSES && collect(plan, variable, accesses.count, &pieces);
    bool needs_first_value = copy->needs_last_value;
    for (size_t i = 0; is_set && i < pieces.count; i++) {
        const piece *each = &pieces.items[i];
        if (!each->part->reference.is_write)
            is_set = is_fresh(plan, &pieces, each, each->part, &needs_first_value);
        else if (copy->needs_last_value)
            is_set = is_fresh(plan, &pieces, each, NULL, &needs_first_value);
    }
    STY_RELEASE(&pieces);
    copy->needs_first_value = is_set && needs_first_value;
    return is_set;
}
