/* Jumps: their targets, the loops that backward ones make, and what they pass over. */
#include "builder.h"

#include <stdlib.h>

void model_jump(model_builder *b, zot_object *code, const void *label)
{
    model_clean_up(b, code);
    model_node *jump = model_add(b, SUIF_PART_JUMP, code);
    jump->label = label;
    STY_PUSH(&b->jumps, jump);
}

void model_jump_if(model_builder *b, zot_object *code, model_choice choice, const void *label)
{
    model_open_arm(b, code, choice);
    model_jump(b, code, label);
    model_close(b);
}

void model_place_label(model_builder *b, zot_object *code, const void *label)
{
    model_node *node = model_add(b, SUIF_PART_LABEL, code);
    node->entry = MODEL_NEW(b, model_label, 1);
    sty_map_put(&b->labels, label, node);
}

static bool is_backward(const suif_part *jump)
{
    return jump->target->kind == SUIF_PART_LABEL && jump->target->number < jump->number;
}

static const suif_part *holder_of_both(const suif_part *a, const suif_part *b)
{
    while (!suif_part_holds(a, b))
        a = a->parent;
    return a;
}

static model_node *child_toward(const suif_part *parent, const suif_part *inner)
{
    while (inner->parent != parent)
        inner = inner->parent;
    return model_node_of(inner);
}

static void note_span(const suif_part *jump)
{
    const suif_part *common = holder_of_both(jump, jump->target);
    if (common->kind == SUIF_PART_BRANCH)
        common = common->parent;
    model_node *first = child_toward(common, jump->target);
    uint32_t end = child_toward(common, jump)->part.end;
    if (end > first->span_end)
        first->span_end = end;
}

/* Puts each run of parts that spans cover into a loop. Spans that overlap make one. */
static void wrap_spans(model_builder *b, model_node *parent)
{
    const suif_part *next = parent->part.first;
    model_node *loop = NULL;
    uint32_t end = 0;
    parent->part.first = NULL;
    parent->last = NULL;
    for (model_node *child; (child = model_node_of(next));) {
        next = child->part.next;
        if (child->part.number >= end)
            loop = NULL;
        if (child->span_end && !loop) {
            zot_object *code = child->part.code;
            loop = model_new_node(b, SUIF_PART_LOOP, suif_is_loop(code) ? zot_owner(code) : code);
            loop->part.as_loop.why_uncounted = "it is made of a jump backward";
            model_append(parent, loop);
        }
        end = child->span_end > end ? child->span_end : end;
        child->span_end = 0;
        model_append(loop ? loop : parent, child);
    }
}

static void skip_between(const suif_part *first, const suif_part *end)
{
    for (; first != end; first = first->next)
        model_node_of(first)->part.may_be_skipped = true;
}

/* Marks what follows the jump, and what precedes its label, inside `common`. */
static void pass_over(const suif_part *jump, const suif_part *common)
{
    const suif_part *from = jump, *to = jump->target;
    for (; from->parent != common; from = from->parent) {
        if (from->parent->kind != SUIF_PART_BRANCH)
            skip_between(from->next, NULL);
        if (from->parent->kind == SUIF_PART_LOOP && !from->parent->as_loop.early_exit)
            model_node_of(from->parent)->part.as_loop.early_exit = jump;
    }
    if (to == common) {
        skip_between(from->next, NULL);
        if (to->kind == SUIF_PART_LOOP && !to->as_loop.early_exit)
            model_node_of(to)->part.as_loop.early_exit = jump;
        return;
    }
    for (; to->parent != common; to = to->parent) {
        if (to->parent->kind != SUIF_PART_BRANCH)
            skip_between(to->parent->first, to);
        if (to->parent->kind == SUIF_PART_LOOP)
            model_node_of(to->parent)->loop->is_entered = true;
    }
    if (is_backward(jump)) {
        skip_between(from->next, NULL);
        skip_between(common->first, to);
    } else if (common->kind != SUIF_PART_BRANCH) {
        skip_between(from->next, to);
    }
}

static void follow(const suif_part *jump)
{
    const suif_part *common = holder_of_both(jump, jump->target);
    if (is_backward(jump)) {
        model_label *label = model_node_of(jump->target)->entry;
        if (common->kind != SUIF_PART_LOOP)
            common = common->loop;
        if (!label->cycle || suif_part_holds(common, label->cycle))
            label->cycle = common;
    }
    pass_over(jump, common);
}

static int by_number(const void *a, const void *b)
{
    uint32_t left = (*(model_node *const *)a)->part.number;
    uint32_t right = (*(model_node *const *)b)->part.number;
    return (left > right) - (left < right);
}

void model_tie_jumps(model_builder *b)
{
    bool has_spans = false;
    model_number(b);
    if (b->jumps.count > 1)
        qsort((void *)b->jumps.items, b->jumps.count, sizeof(model_node *), by_number);
    for (size_t i = 0; i < b->jumps.count; i++) {
        model_node *jump = b->jumps.items[i];
        const model_node *target = jump->label ? sty_map_get(&b->labels, jump->label) : NULL;
        /* From outside, the label after a loop cannot be told from the loop. */
        if (target && target->part.kind == SUIF_PART_LOOP &&
            !suif_part_holds(&target->part, &jump->part)) {
            b->is_obscure = true;
            target = NULL;
        }
        jump->part.target = target ? &target->part : &b->root->part;
        if (is_backward(&jump->part)) {
            note_span(&jump->part);
            has_spans = true;
        }
    }
    if (has_spans) {
        for (size_t i = 0; i < b->nodes.count; i++)
            if (b->nodes.items[i]->span_end)
                wrap_spans(b, model_node_of(b->nodes.items[i]->part.parent));
        model_number(b);
    }
    for (size_t i = 0; i < b->jumps.count; i++)
        follow(&b->jumps.items[i]->part);
}
