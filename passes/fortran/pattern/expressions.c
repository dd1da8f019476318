/* The terms of expressions. */
#include "pattern.h"

#include <errno.h>
#include <stdlib.h>

static fq_term named(fq_reader *q, const char *name)
{
    return term_field(q->pool, "name", fq_string(q, name));
}

fq_term fq_symbol(fq_reader *q, const fs_node *node)
{
    const fs_node *hole = node->kind == FS_HOLE ? node : node->d;
    return hole && hole->kind == FS_HOLE ? fq_hole(q, hole)
                                         : named(q, node->text ? node->text : "");
}

fq_term fq_label(fq_reader *q, const fs_node *node)
{
    if (node->kind == FS_HOLE)
        return fq_hole(q, node);
    char *number = sty_format("%lu", node->kind == FS_LABEL ? (unsigned long)node->number
                                                            : strtoul(node->text, NULL, 10));
    fq_term term = named(q, number);
    sty_free(number);
    return term;
}

static fq_term use_of(fq_reader *q, fq_term symbol)
{
    return TERM_ALL(q->pool,
                    TERM_ANY(q->pool, term_class(q->pool, &suif_load_variable_class),
                             term_class(q->pool, &suif_load_address_class),
                             term_class(q->pool, &suif_f_named_integer_class),
                             term_class(q->pool, &suif_f_named_constant_class)),
                    term_field(q->pool, "symbol", symbol));
}

static fq_term whole_literal(fq_reader *q, int64_t value, bool is_logical)
{
    zot_brick number = {.integer =
                            sty_int_from_i64(zot_lexicon(zot_context_of(q->file_set)), value)};
    fq_term logical = term_field(q->pool, "type", term_class(q->pool, &suif_boolean_type_class));
    return TERM_OBJECT(q->pool, &suif_constant_class,
                       TERM_NOT(q->pool, term_class(q->pool, &suif_f_named_integer_class)),
                       term_field(q->pool, "text", NULL),
                       term_field(q->pool, "value", term_value(q->pool, number)),
                       is_logical ? logical : TERM_NOT(q->pool, logical));
}

static fq_term integer(fq_reader *q, const fs_node *node)
{
    errno = 0;
    int64_t value = strtoll(node->text, NULL, 10);
    return errno ? fq_error(q, node, "this number is too large for a pattern")
                 : whole_literal(q, value, false);
}

static fq_term real(fq_reader *q, const fs_node *node)
{
    char *text = sty_copy_text(node->text), *letter = strpbrk(text, "dDqQ");
    if (letter)
        *letter = 'e';
    suif_term *value = term_with_room(q->pool, SUIF_TERM_REAL, 0);
    value->value.string = zot_intern_for(q->file_set, text);
    sty_free(text);
    return TERM_OBJECT(q->pool, &suif_constant_class, term_field(q->pool, "text", value));
}

static fq_term pair(fq_reader *q, const char *name, fq_term first, fq_term second)
{
    suif_term *term = TERM(q->pool, SUIF_TERM_FIELD, first, second);
    term->field = name;
    return term;
}

static fq_term operation(fq_reader *q, const fs_node *node)
{
    static const zot_class *const binaries[SUIF_F_OPERATION_OPERATOR_NOT_EQUIVALENT + 1] = {
        [SUIF_F_OPERATION_OPERATOR_ADD] = &suif_add_class,
        [SUIF_F_OPERATION_OPERATOR_SUBTRACT] = &suif_subtract_class,
        [SUIF_F_OPERATION_OPERATOR_MULTIPLY] = &suif_multiply_class,
        [SUIF_F_OPERATION_OPERATOR_DIVIDE] = &suif_divide_class,
        [SUIF_F_OPERATION_OPERATOR_EQUAL] = &suif_equal_class,
        [SUIF_F_OPERATION_OPERATOR_NOT_EQUAL] = &suif_not_equal_class,
        [SUIF_F_OPERATION_OPERATOR_LESS] = &suif_less_class,
        [SUIF_F_OPERATION_OPERATOR_LESS_EQUAL] = &suif_less_equal_class,
        [SUIF_F_OPERATION_OPERATOR_GREATER] = &suif_greater_class,
        [SUIF_F_OPERATION_OPERATOR_GREATER_EQUAL] = &suif_greater_equal_class,
        [SUIF_F_OPERATION_OPERATOR_AND] = &suif_logical_and_class,
        [SUIF_F_OPERATION_OPERATOR_OR] = &suif_logical_or_class,
    };
    static const zot_class *const unaries[STY_COUNT(binaries)] = {
        [SUIF_F_OPERATION_OPERATOR_SUBTRACT] = &suif_negate_class,
        [SUIF_F_OPERATION_OPERATOR_NOT] = &suif_logical_not_class,
    };
    fq_term left = fq_operand(q, node->a), right = fq_operand(q, node->b);
    fq_term general = TERM_OBJECT(q->pool, &suif_f_operation_class,
                                  term_number_field(q->pool, "operator", node->number),
                                  pair(q, "operands", left, right));
    const zot_class *standard = (right ? binaries : unaries)[node->number];
    if (!standard)
        return general;
    return TERM_ANY(q->pool, general,
                    TERM_OBJECT(q->pool, standard,
                                term_field(q->pool, right ? "left" : "operand", left),
                                right ? term_field(q->pool, "right", right) : NULL));
}

static fq_term defined_operation(fq_reader *q, const fs_node *node)
{
    return TERM_OBJECT(q->pool, &suif_f_call_class,
                       term_field(q->pool, "through", named(q, node->text)),
                       pair(q, "arguments", fq_operand(q, node->a), fq_operand(q, node->b)));
}

static fq_term argument(fq_reader *q, const fs_node *node)
{
    return fq_operand(q, node->kind == FS_KEYWORD ? node->a : node);
}

static fq_term keyword(fq_reader *q, const fs_node *node)
{
    if (node->kind == FS_KEYWORD)
        return fq_string(q, node->text);
    bool is_rest = node->kind == FS_HOLE && fq_hole(q, node)->kind == SUIF_TERM_REST;
    return is_rest ? fq_hole(q, node) : fq_string(q, "");
}

/* Without keywords a pattern matches only calls that have none, as they may change the order. */
static fq_term keywords(fq_reader *q, const fs_node *arguments)
{
    return TERM_ANY(q->pool, fq_list_field(q, "keywords", arguments, keyword),
                    term_field(q->pool, "keywords", NULL));
}

static bool has_keyword(const fs_node *arguments)
{
    while (arguments && arguments->kind != FS_KEYWORD)
        arguments = arguments->next;
    return arguments;
}

fq_term fq_call(fq_reader *q, const fs_node *node)
{
    fq_term symbol = fq_symbol(q, node->a);
    fq_term callee = TERM_OBJECT(
        q->pool, &suif_f_call_class,
        TERM_ANY(q->pool, term_field(q->pool, "callee", use_of(q, symbol)),
                 node->a->kind == FS_NAME ? term_field(q->pool, "through", symbol) : NULL));
    fq_term intrinsic =
        node->a->kind == FS_NAME ? TERM_OBJECT(q->pool, &suif_f_intrinsic_class, symbol) : NULL;
    return TERM_ALL(q->pool, TERM_ANY(q->pool, callee, intrinsic),
                    fq_list_field(q, "arguments", node->b, argument),
                    has_keyword(node->b) ? fq_list_field(q, "keywords", node->b, keyword)
                                         : keywords(q, node->b));
}

static fq_term application(fq_reader *q, const fs_node *node)
{
    bool may_call = node->a->kind == FS_NAME || node->a->kind == FS_HOLE;
    if (may_call && has_keyword(node->b))
        return fq_call(q, node);
    fq_term base = term_field(q->pool, "base", fq_operand(q, node->a));
    fq_term part = TERM_OBJECT(q->pool, &suif_f_element_class, base,
                               fq_list_field(q, "subscripts", node->b, fq_operand));
    const fs_node *range = node->b;
    if (range && range->kind == FS_TRIPLET && !range->next && !range->c)
        part = TERM_ANY(q->pool, part,
                        TERM_OBJECT(q->pool, &suif_f_substring_class, base,
                                    term_field(q->pool, "first", fq_operand(q, range->a)),
                                    term_field(q->pool, "last", fq_operand(q, range->b))));
    return TERM_ANY(q->pool, part, may_call ? fq_call(q, node) : NULL);
}

static fq_term implied_do(fq_reader *q, const fs_node *node)
{
    const fs_node *range = node->b;
    return TERM_OBJECT(q->pool, &suif_f_implied_do_class,
                       fq_list_field(q, "items", node->a, fq_operand),
                       term_field(q->pool, "index", fq_symbol(q, range)),
                       term_field(q->pool, "lower", fq_operand(q, range->a)),
                       term_field(q->pool, "upper", fq_operand(q, range->b)),
                       term_field(q->pool, "step", fq_operand(q, range->c)));
}

fq_term fq_expression(fq_reader *q, const fs_node *node)
{
    switch (node->kind) {
    case FS_HOLE: return fq_hole(q, node);
    case FS_NAME: return use_of(q, fq_symbol(q, node));
    case FS_INTEGER: return integer(q, node);
    case FS_REAL: return real(q, node);
    case FS_LOGICAL: return whole_literal(q, node->number, true);
    case FS_STRING:
        return TERM_OBJECT(q->pool, &suif_f_string_class,
                           term_field(q->pool, "value", fq_string(q, node->text)));
    case FS_COMPLEX:
        return TERM_OBJECT(q->pool, &suif_f_constructor_class,
                           pair(q, "items", fq_operand(q, node->a), fq_operand(q, node->b)));
    case FS_OPERATION: return operation(q, node);
    case FS_DEFINED: return defined_operation(q, node);
    case FS_PARENTHESES: return fq_expression(q, node->a);
    case FS_APPLY: return application(q, node);
    case FS_SELECT:
        return TERM_OBJECT(q->pool, &suif_f_component_class,
                           term_field(q->pool, "base", fq_operand(q, node->a)),
                           term_field(q->pool, "field", fq_symbol(q, node)));
    case FS_TRIPLET:
        return TERM_OBJECT(q->pool, &suif_f_triplet_class,
                           term_field(q->pool, "lower", fq_operand(q, node->a)),
                           term_field(q->pool, "upper", fq_operand(q, node->b)),
                           term_field(q->pool, "stride", fq_operand(q, node->c)));
    case FS_LABEL:
        return TERM_OBJECT(q->pool, &suif_f_label_argument_class,
                           term_field(q->pool, "label", fq_label(q, node)));
    case FS_VALUES:
        return TERM_OBJECT(q->pool, &suif_f_constructor_class,
                           fq_list_field(q, "items", node->a, fq_operand));
    case FS_IMPLIED_DO: return implied_do(q, node);
    default: return fq_error(q, node, "patterns have no syntax for this; use a hole");
    }
}

fq_term fq_operand(fq_reader *q, const fs_node *node)
{
    if (!node)
        return NULL;
    fq_term bare = fq_expression(q, node);
    if (bare->kind == SUIF_TERM_HOLE || bare->kind == SUIF_TERM_REST)
        return bare;
    suif_term *term = term_with_room(q->pool, SUIF_TERM_ANY, 3);
    term->parts[0] = bare;
    term->parts[1] =
        TERM_OBJECT(q->pool, &suif_f_parentheses_class, term_field(q->pool, "operand", term));
    term->parts[2] =
        TERM_OBJECT(q->pool, &suif_f_dereference_class, term_field(q->pool, "pointer", bare));
    return term;
}
