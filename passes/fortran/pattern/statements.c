/* The terms of statements and constructs. An IF matches as a block or as a logical IF. */
#include "pattern.h"

static fq_term evaluation(fq_reader *q, fq_term instruction)
{
    return TERM_OBJECT(q->pool, &suif_eval_class, term_field(q->pool, "instructions", instruction));
}

static fq_term assignment(fq_reader *q, const zot_class *cls, const char *left, const char *right,
                          const fs_node *node)
{
    return evaluation(q,
                      TERM_OBJECT(q->pool, cls, term_field(q->pool, left, fq_operand(q, node->a)),
                                  term_field(q->pool, right, fq_operand(q, node->b))));
}

/* A hole that is all of a body stands for the body. */
static fq_term body_of(fq_reader *q, const fq_term *statements, size_t count)
{
    if (count == 1 && statements[0]->kind == SUIF_TERM_HOLE)
        return TERM_OBJECT(q->pool, &pyg_statement_list_class, statements[0]);
    suif_term *list = term_with_room(q->pool, SUIF_TERM_FIELD, count);
    list->field = "statements";
    for (size_t i = 0; i < count; i++)
        list->parts[i] = statements[i];
    return list;
}

/* Reads up to an END or an ELSE. */
static fq_term block(fq_reader *q, const fs_node **next)
{
    STY_VECTOR(fq_term) statements = {0};
    while (*next && (*next)->kind != FS_END && (*next)->kind != FS_ELSE)
        STY_PUSH(&statements, fq_statement(q, next));
    fq_term body = body_of(q, statements.items, statements.count);
    STY_RELEASE(&statements);
    return body;
}

static void close_construct(fq_reader *q, const fs_node **next, const fs_node *head, fs_kind kind)
{
    if (*next && (*next)->kind == FS_END && (*next)->number == kind)
        *next = (*next)->next;
    else
        fq_error(q, *next ? *next : head, kind == FS_IF ? "expected END IF" : "expected END DO");
}

static fq_term lone_body(fq_reader *q, const fs_node *statement)
{
    fq_term only = fq_statement(q, &statement);
    return body_of(q, &only, 1);
}

static fq_term conditional(fq_reader *q, const fs_node *head, const fs_node **next)
{
    fq_term condition = fq_operand(q, head->a), else_part = NULL;
    bool is_logical = head->kind == FS_IF && head->b;
    fq_term then_part = is_logical ? lone_body(q, head->b) : block(q, next);
    const fs_node *other = !is_logical && *next && (*next)->kind == FS_ELSE ? *next : NULL;
    if (other) {
        *next = other->next;
        else_part = other->a ? term_field(q->pool, "statements", conditional(q, other, next))
                             : block(q, next);
    }
    if (!is_logical && !(other && other->a))
        close_construct(q, next, head, FS_IF);
    return TERM_OBJECT(q->pool, &suif_if_class, term_field(q->pool, "condition", condition),
                       term_field(q->pool, "then_part", then_part),
                       term_field(q->pool, "else_part", else_part));
}

static fq_term loop_header(fq_reader *q, const fs_node *head)
{
    const fs_node *range = head->a;
    if (head->b)
        return TERM_OBJECT(q->pool, &suif_while_class,
                           term_field(q->pool, "condition", fq_operand(q, head->b)));
    if (!range)
        return TERM_OBJECT(q->pool, &suif_f_while_class,
                           term_number_field(q->pool, "is_endless", true));
    fq_term step = range->c ? term_field(q->pool, "step", fq_operand(q, range->c))
                            : term_field(q->pool, "step", term_number_field(q->pool, "value", 1));
    return TERM_OBJECT(q->pool, &suif_f_do_class, term_field(q->pool, "index", fq_symbol(q, range)),
                       term_field(q->pool, "lower", fq_operand(q, range->a)),
                       term_field(q->pool, "upper", fq_operand(q, range->b)), step);
}

static fq_term loop(fq_reader *q, const fs_node *head, const fs_node **next)
{
    if (head->number)
        return fq_error(q, head, "write a loop with END DO; it matches those with labels too");
    fq_term header = loop_header(q, head), body = block(q, next);
    close_construct(q, next, head, FS_DO);
    return TERM_ALL(q->pool, header, term_field(q->pool, "body", body));
}

static fq_term specifier(fq_reader *q, const fs_node *node)
{
    const fs_node *given = node->kind == FS_KEYWORD ? node->a : node;
    fq_term value = given->kind == FS_STAR ? NULL : fq_operand(q, given);
    if (value && value->kind == SUIF_TERM_REST)
        return value;
    if (given->kind == FS_INTEGER)
        value = TERM_ANY(q->pool, value,
                         TERM_OBJECT(q->pool, &suif_f_label_argument_class,
                                     term_field(q->pool, "label", fq_label(q, given))));
    fq_term contents = term_field(q->pool, "value", value);
    if (given->kind == FS_NAME)
        contents = TERM_ANY(q->pool, contents, term_field(q->pool, "group", fq_symbol(q, given)));
    return TERM_ALL(
        q->pool, contents,
        node->kind == FS_KEYWORD ? term_field(q->pool, "keyword", fq_string(q, node->text)) : NULL);
}

static fq_term action(fq_reader *q, const fs_node *node)
{
    if (node->number == SUIF_F_ACTION_KIND_RETURN && !node->b)
        return evaluation(q, term_class(q->pool, &suif_return_class));
    return TERM_OBJECT(q->pool, &suif_f_action_class,
                       term_number_field(q->pool, "kind", node->number),
                       fq_list_field(q, "specifiers", node->a, specifier),
                       fq_list_field(q, "items", node->b, fq_operand));
}

static fq_term go_to(fq_reader *q, const fs_node *node)
{
    fq_term is_numbered = TERM_NOT(q->pool, term_field(q->pool, "name", fq_string(q, "")));
    return evaluation(
        q, TERM_OBJECT(q->pool, &suif_jump_class,
                       term_field(q->pool, "target",
                                  TERM_ALL(q->pool, is_numbered, fq_label(q, node->a)))));
}

fq_term fq_statement(fq_reader *q, const fs_node **next)
{
    const fs_node *node = *next;
    *next = node->next;
    switch (node->kind) {
    case FS_HOLE_STATEMENT: return fq_hole(q, node->a);
    case FS_ASSIGNMENT: return assignment(q, &suif_f_assign_class, "target", "value", node);
    case FS_POINTER_ASSIGNMENT:
        return assignment(q, &suif_f_associate_class, "pointer", "target", node);
    case FS_CALL: return evaluation(q, fq_call(q, node));
    case FS_IF: return conditional(q, node, next);
    case FS_DO: return loop(q, node, next);
    case FS_CONTINUE: return evaluation(q, NULL);
    case FS_GOTO: return go_to(q, node);
    case FS_ACTION: return action(q, node);
    default: return fq_error(q, node, "patterns have no syntax for this statement; use a hole");
    }
}
