/* `fold`: computes what can be computed from the code as it stands, from the leaves up, and then
 * takes the branches that this decides. It needs nothing, and so sees C as it was written too. */
#include "fold.h"

#include <passes/effects.h>
#include <suif/c_classes.h>
#include <suif/constant.h>
#include <suif/types.h>
#include <zot/walk.h>

/* Putting a tree in a place costs the lesser of its size and the place's depth. */
enum { MAX_ATTACHED_DEPTH = 64 };

/* Whether what matters of its operands may be how they were written, or their exact types. */
static bool keeps_its_spelling(const zot_object *object)
{
    switch (zot_id(object)) {
    case SUIF_C_EXPRESSION_QUERY:
    case SUIF_C_GENERIC:
    case SUIF_C_OFFSETOF:
    case SUIF_C_BUILTIN:
    case SUIF_C_ASM:
    case SUIF_C_STATIC_ASSERT:
    case SUIF_C_CASE: return true;
    case SUIF_C_DECLARATION: return suif_c_declaration_is_auto_type(object);
    case SUIF_CONVERT: return suif_is_group_type(suif_bare_type(pyg_instruction_type(object)));
    case SUIF_CALL: {
        const zot_object *callee = suif_call_callee(object);
        return suif_is_load_address(callee) &&
               pyg_sto_origin(suif_load_address_symbol(callee)) == PYG_STO_ORIGIN_BUILTIN;
    }
    default: return pyg_is_table(object) || pyg_is_annote(object);
    }
}

/* An enumerator, a null pointer, or a number that meets a wide bit-field says more as it is than as
 * a constant of another type. */
static bool is_better_unfolded(const zot_object *instruction)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(instruction));
    return zot_id(instruction) == SUIF_CONVERT && suif_convert_is_implicit(instruction) &&
           (suif_c_is_enumerator_constant(suif_unary_operand(instruction)) ||
            suif_is_pointer_type(type) ||
            (zot_id(type) == SUIF_INTEGER_TYPE && !*pyg_sto_name(type)));
}

static bool compute(opt_job *job, const opt_operation *operation, suif_value *value)
{
    const zot_object *code = operation->code;
    sty_int bytes;
    if (zot_id(code) == SUIF_C_EXPRESSION_QUERY || zot_id(code) == SUIF_C_OFFSETOF)
        return suif_evaluate_integer(code, &bytes) &&
               suif_value_of_integer(pyg_instruction_type(code), bytes, value);
    for (size_t i = 0; i < operation->count; i++)
        if (!operation->operands[i].is_known)
            return false;
    return opt_evaluate(job, code, operation->values, operation->count, value);
}

static zot_object *give_constant(zot_object *instruction, const suif_value *value)
{
    if (zot_id(instruction) == SUIF_CONSTANT || is_better_unfolded(instruction))
        return instruction;
    zot_object *constant = opt_make_constant(instruction, value);
    const zot_object *literal =
        zot_id(instruction) == SUIF_CONVERT ? suif_unary_operand(instruction) : NULL;
    if (suif_is_constant(literal) && suif_type_is_integral(value->type) &&
        !suif_constant_text(literal) && sty_int_equal(suif_constant_value(literal), value->integer))
        suif_constant_set_spelling_interned(constant, suif_constant_spelling(literal));
    return opt_replace(instruction, constant);
}

static opt_operand fold(opt_job *job, zot_object *object, unsigned depth, suif_value *value);

/* Folds an operand under a temporary owner, from which its depth is counted anew. */
static opt_operand fold_apart(opt_job *job, zot_object *operand, suif_value *value)
{
    zot_context *context = zot_context_of(operand);
    zot_object *place = suif_new_mark(context, NULL), *owner = suif_new_eval(context);
    zot_replace(operand, place);
    suif_eval_append_instructions(owner, operand);
    opt_operand folded = fold(job, operand, 0, value);
    zot_replace(place, zot_detach(folded.code));
    zot_discard(place);
    zot_discard(owner);
    return folded;
}

/* Folds the parts, and tells whether they are all pure. `*are_listed` is cleared if some are not
 * among the operation's operands. */
static bool fold_parts(opt_job *job, opt_operation *operation, unsigned depth, bool *are_listed)
{
    bool are_pure = true;
    for (zot_object *part = zot_first_child(operation->code); part; part = zot_next_sibling(part)) {
        if (pyg_is_annote(part))
            continue;
        suif_value value = {0};
        opt_operand operand = depth >= MAX_ATTACHED_DEPTH && pyg_is_instruction(part)
                                  ? fold_apart(job, part, &value)
                                  : fold(job, part, depth + 1, &value);
        part = operand.code;
        are_pure &= operand.is_pure;
        *are_listed &= operation->count < OPT_MAX_OPERANDS;
        if (*are_listed) {
            operation->values[operation->count] = value;
            operation->operands[operation->count++] = operand;
        }
    }
    return are_pure;
}

static opt_operand fold_operation(opt_job *job, opt_operation *operation, unsigned depth,
                                  suif_value *value)
{
    zot_object *code = operation->code;
    bool is_sealed = keeps_its_spelling(code), are_listed = true;
    bool are_pure = !is_sealed && fold_parts(job, operation, depth, &are_listed);
    if (!pyg_is_instruction(code) || !are_listed || opt_is_pinned(job, code))
        return (opt_operand){.code = code};
    bool has_no_destination = !pyg_instruction_destinations_count(code);
    if (compute(job, operation, value))
        return (opt_operand){give_constant(code, value), has_no_destination, has_no_destination};
    bool is_pure = are_pure && !(suif_own_effects(job->file_set, code) & SUIF_SIDE_EFFECTS) &&
                   !opt_is_rooted(job, code);
    code = is_sealed ? code : opt_apply_identity(job, operation);
    bool is_known =
        has_no_destination && opt_value_of(job, code, value) && !opt_is_pinned(job, code);
    return (opt_operand){code, is_pure || is_known, is_known};
}

/* Sets `value` if the result is known. */
static opt_operand fold(opt_job *job, zot_object *object, unsigned depth, suif_value *value)
{
    /* It is too large for the stack of a deep tree. */
    opt_operation *operation =
        job->spares.count ? STY_POP(&job->spares) : sty_alloc(sizeof *operation);
    operation->code = object;
    operation->count = 0;
    opt_operand folded = fold_operation(job, operation, depth, value);
    STY_PUSH(&job->spares, operation);
    return folded;
}

void opt_fold_body(opt_job *job)
{
    suif_value value;
    fold(job, pyg_procedure_body(job->procedure), 0, &value);
    while (job->spares.count)
        sty_free(STY_POP(&job->spares));
    STY_RELEASE(&job->spares);
    opt_decide_branches(job);
}

static bool visit(suif_run *run, zot_object *procedure)
{
    return opt_optimize(run, procedure, opt_fold_body);
}

const suif_pass opt_fold = {
    .name = "fold",
    .help =
        "Computes constant expressions, applies safe identities, and decides constant conditions.",
    .needs = "no_fortran",
    .preserves = OPT_PRESERVED,
    .procedure = visit,
    OPT_PASS,
};
