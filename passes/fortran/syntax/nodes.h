/* What the scanner's and the grammar's actions call. A function that finds a fault reports it, and
 * still gives a node. `start` and `end` are offsets in the statement's text. */
#ifndef FORTRAN_NODES_H
#define FORTRAN_NODES_H

#include "parser.h"

#include <suif/fortran_classes.h>

static inline fs_node *fs_new(fs_parser *p, fs_kind kind, sty_position at)
{
    fs_node *node = sty_pool_alloc(p->pool, sizeof *node);
    *node = (fs_node){.kind = kind, .at = at};
    return node;
}

static inline fs_node *fs_with(fs_node *node, fs_node *a, fs_node *b, fs_node *c)
{
    node->a = a;
    node->b = b;
    node->c = c;
    return node;
}

static inline fs_node *fs_numbered(fs_node *node, uint32_t number)
{
    node->number = number;
    return node;
}

static inline fs_node *fs_binary(fs_node *left, fs_node *operation, fs_node *right)
{
    operation->at = left->at;
    return fs_with(operation, left, right, NULL);
}

/* NULL adds nothing. */
static inline fs_list fs_append(fs_list list, fs_node *node)
{
    if (list.last)
        list.last->next = node;
    return (fs_list){list.first ? list.first : node, node ? node : list.last};
}

/* words.c */

fs_node *fs_name(fs_parser *p, size_t start, size_t end);
fs_node *fs_generic(fs_parser *p, size_t start, size_t end);
fs_node *fs_hole(fs_parser *p, size_t start, size_t end);
/* An integer, real or logical constant, with any kind. */
fs_node *fs_number(fs_parser *p, fs_kind kind, size_t start, size_t end);
fs_node *fs_boz(fs_parser *p, size_t letter, size_t digits);
fs_node *fs_string(fs_parser *p, size_t start, size_t end);
fs_node *fs_operator(fs_parser *p, suif_f_operation_operator_kind which, sty_position at);
fs_node *fs_defined_operator(fs_parser *p, size_t start, size_t end);
uint32_t fs_label_number(fs_parser *p, const char *digits, sty_position at);
fs_node *fs_label(fs_parser *p, fs_node *integer);
/* With no name, that of blank COMMON. */
fs_node *fs_block_name(fs_parser *p, const fs_node *name, sty_position at);
/* Makes the node the type that the keyword names. */
void fs_name_type(fs_parser *p, fs_node *node, const char *keyword);

/* phrases.c */

/* Gives the node the text of a name, which may be a hole or NULL. */
fs_node *fs_named(fs_node *node, fs_node *name);
bool fs_expect_word(fs_parser *p, const fs_node *name, const char *word);
fs_node *fs_heading(fs_parser *p, fs_node *prefixes, fs_node *heading, fs_node *name,
                    fs_node *dummies, fs_node *result);
fs_node *fs_use_only(fs_parser *p, fs_node *use, const fs_node *only, fs_node *names);
fs_node *fs_use_with_nature(fs_parser *p, fs_node *use, const fs_node *nature, fs_node *module);
fs_node *fs_implicit_rule(fs_parser *p, fs_node *type, const fs_node *ranges);
fs_node *fs_starred_type(fs_parser *p, fs_node *type, fs_node *length);
fs_node *fs_selected_type(fs_parser *p, fs_node *type, fs_node *selectors);
/* `second` is the OUT of IN OUT, or NULL. */
fs_node *fs_intent(fs_parser *p, fs_node *attribute, const fs_node *first, const fs_node *second);
bool fs_accept_attribute(fs_parser *p, const fs_node *name);
fs_node *fs_attribute(fs_parser *p, const fs_node *name, fs_node *list);
fs_node *fs_bare_attribute(fs_parser *p, fs_node *attribute);
/* Starts a set of COMMON or NAMELIST; and adds to the one that was started last. */
fs_node *fs_set(fs_parser *p, fs_node *name, fs_node *member);
fs_list fs_add_member(fs_parser *p, fs_list sets, fs_node *member);
fs_node *fs_short_action(fs_node *action, fs_node *specifier, fs_node *items);
fs_node *fs_allocation(fs_parser *p, fs_node *action, fs_node *arguments);
fs_node *fs_prepend_item(fs_node *item, fs_node *implied_do, sty_position at);

#endif
