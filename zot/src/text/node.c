/* Builds the tree of nodes. A token is a node already, and becomes the one that it introduces. */
#include "reader.h"

text_node *text_append(text_node *parent, text_node *child)
{
    if (child) {
        *(parent->last ? &parent->last->next : &parent->first) = child;
        parent->last = child;
    }
    return parent;
}

static text_node *append_group(text_node *parent, const text_node *group)
{
    if (text_append(parent, group->first)->last && group->last)
        parent->last = group->last;
    return parent;
}

text_node *text_group(text_reader *reader, text_node *first)
{
    return text_append(sty_pool_alloc_zeroed(&reader->pool, sizeof(text_node)), first);
}

text_node *text_join(text_node *token, unsigned shape, text_node *left, text_node *right)
{
    token->shape = (uint8_t)shape;
    if (left) {
        token->line = left->line;
        token->column = left->column;
    }
    return text_append(text_append(token, left), right);
}

text_node *text_enclose(text_node *token, unsigned shape, text_node *left, text_node *group)
{
    return append_group(text_join(token, shape, left, NULL), group);
}

/* Square brackets with nothing but keyed fields add those to what stands before them. */
text_node *text_index(text_node *token, text_node *base, text_node *group)
{
    const text_node *item = group->first;
    while (item && item->key)
        item = item->next;
    return item || !group->first ? text_enclose(token, TEXT_INDEX, base, group)
                                 : append_group(base, group);
}

text_node *text_arrow(text_node *token, text_node *value)
{
    return value->shape == TEXT_BLOCK && !value->type ? text_enclose(token, TEXT_ARROW, NULL, value)
                                                      : text_join(token, TEXT_ARROW, NULL, value);
}

text_node *text_with_type(text_reader *reader, text_node *node, text_node *type)
{
    if (node->type)
        text_fail(reader, type, "this has a type already");
    node->type = type;
    return node;
}

text_node *text_with_clause(text_node *node, const char *word, text_node *body)
{
    body->is_clause = true;
    body->key = word;
    return text_append(node, body);
}

text_node *text_with_block_and_arrow(text_reader *reader, text_node *node, text_node *block,
                                     text_node *arrow)
{
    const char *word = sty_intern(reader->names.styles.words, "in");
    return text_with_clause(text_with_clause(node, NULL, block), word, arrow);
}
