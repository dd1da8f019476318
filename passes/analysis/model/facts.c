/* The third sweep: what is known at each part, and with that, what the part refers to.
 *
 * A fact is about values and not variables, so it stays true. Lists of facts share their tails, and
 * where paths join, the common tail is kept. */
#include "builder.h"

/* Conditions beyond this many are left out, to keep proofs quick. */
enum { MOST_FACTS = 32 };

typedef struct knowledge {
    const suif_facts *facts;
    bool is_reached;
} knowledge;

static size_t length_of(const suif_facts *facts)
{
    size_t length = 0;
    for (; facts; facts = facts->rest)
        length++;
    return length;
}

static const suif_facts *common_tail(const suif_facts *a, const suif_facts *b)
{
    size_t left = length_of(a), right = length_of(b);
    for (; left > right; left--)
        a = a->rest;
    for (; right > left; right--)
        b = b->rest;
    for (; a != b; a = a->rest)
        b = b->rest;
    return a;
}

static knowledge join(knowledge a, knowledge b)
{
    if (!a.is_reached || !b.is_reached)
        return b.is_reached ? b : a;
    return (knowledge){common_tail(a.facts, b.facts), true};
}

static const suif_facts *assume(const model_builder *b, const suif_facts *facts,
                                const suif_sym *truth)
{
    bool is_useful = !b->is_obscure && length_of(facts) < MOST_FACTS;
    return is_useful ? suif_assume(b->algebra, facts, truth) : facts;
}

const suif_facts *model_facts_at(model_builder *b, const suif_part *part)
{
    if (model_node_of(part)->has_facts)
        return part->facts;
    model_node *loop = model_node_of(part->loop);
    if (!loop)
        return NULL;
    model_count(b, loop);
    const model_node *body = loop->loop->body;
    bool is_in_body = body && suif_part_holds(&body->part, part);
    if (loop->loop->is_entered || (is_in_body && loop->loop->progress == MODEL_DONE))
        return loop->loop->inside;
    return model_facts_at(b, &loop->part);
}

static const suif_sym *condition_of(model_builder *b, const model_choice *choice)
{
    if (!choice)
        return NULL;
    if (choice->low == 0 && choice->high == 0) {
        const suif_sym *truth = model_truth(b, choice->value);
        return choice->is_outside ? truth : suif_sym_not(b->algebra, truth);
    }
    if (choice->low != choice->high || choice->low == INT64_MIN)
        return NULL;
    const suif_sym *value =
        model_exact(b, &model_standing(b, choice->value)->part, model_value(b, choice->value),
                    model_width_of(pyg_instruction_type(choice->value)));
    return suif_sym_operate(b->algebra, SUIF_ATOM_ZERO,
                            suif_sym_scale(b->algebra, value, 1, -choice->low), NULL);
}

static knowledge sweep(model_builder *b, model_node *node, knowledge known);

static knowledge sweep_parts(model_builder *b, const model_node *node, knowledge known)
{
    for (const suif_part *child = node->part.first; child; child = child->next)
        known = sweep(b, model_node_of(child), known);
    return known;
}

static knowledge sweep_branch(model_builder *b, const model_node *branch, knowledge before)
{
    knowledge after = {before.facts, false};
    for (const suif_part *part = branch->part.first; part; part = part->next) {
        model_node *arm = model_node_of(part);
        arm->part.condition = condition_of(b, arm->choice);
        knowledge known = {assume(b, before.facts, arm->part.condition), before.is_reached};
        after = join(after, sweep(b, arm, known));
    }
    return after;
}

/* The facts of `own` that come before its tail `old`, on top of another tail. */
static const suif_facts *move_onto(const model_builder *b, const suif_facts *own,
                                   const suif_facts *old, const suif_facts *tail)
{
    return own == old || !own
               ? tail
               : suif_assume(b->algebra, move_onto(b, own->rest, old, tail), own->truth);
}

static knowledge sweep_loop(model_builder *b, model_node *node, knowledge before)
{
    model_loop *loop = node->loop;
    model_count(b, node);
    /* An induction variable may have had it counted before the conditions around it were known. */
    if (!loop->is_entered && loop->around != before.facts)
        loop->inside = move_onto(b, loop->inside, loop->around, before.facts);
    bool is_counted = !node->part.as_loop.why_uncounted;
    knowledge outside = {loop->is_entered ? loop->inside : before.facts, true};
    knowledge known = {loop->inside, true};
    for (const suif_part *part = node->part.first; part; part = part->next) {
        model_node *child = model_node_of(part);
        if (is_counted && child != loop->body) {
            sweep(b, child, outside);
            continue;
        }
        known = sweep(b, child, known);
        if (child != loop->test || !part->next)
            continue;
        if (pyg_is_instruction(part->code))
            known.facts = assume(b, known.facts, model_truth(b, part->code));
        for (const suif_part *rest = part->next; rest; rest = rest->next)
            model_node_of(rest)->part.may_be_skipped = true;
    }
    if (is_counted)
        model_list_inductions(b, node);
    return outside;
}

static void sweep_jump(const suif_part *jump, knowledge known)
{
    if (jump->target->kind != SUIF_PART_LABEL)
        return;
    for (const suif_part *loop = jump->loop; loop && !suif_part_holds(loop, jump->target);
         loop = loop->loop)
        known.facts = common_tail(known.facts, loop->facts);
    model_label *label = model_node_of(jump->target)->entry;
    known = join((knowledge){label->facts, label->is_reached}, known);
    label->facts = known.facts;
    label->is_reached = known.is_reached;
}

static knowledge arrive(const model_label *label, knowledge known)
{
    if (label->cycle)
        return (knowledge){model_node_of(label->cycle)->loop->inside, true};
    return join(known, (knowledge){label->facts, label->is_reached});
}

static knowledge sweep(model_builder *b, model_node *node, knowledge known)
{
    if (node->part.kind == SUIF_PART_LABEL)
        known = arrive(node->entry, known);
    node->part.facts = known.facts;
    node->has_facts = true;
    switch (node->part.kind) {
    case SUIF_PART_BRANCH: return sweep_branch(b, node, known);
    case SUIF_PART_LOOP: return sweep_loop(b, node, known);
    case SUIF_PART_REFERENCE: model_describe(b, node); return known;
    case SUIF_PART_CALL: model_describe_call(b, node); return known;
    case SUIF_PART_JUMP: sweep_jump(&node->part, known); return (knowledge){known.facts, false};
    default: return sweep_parts(b, node, known);
    }
}

void model_find_facts(model_builder *b)
{
    sweep(b, b->root, (knowledge){NULL, true});
}
