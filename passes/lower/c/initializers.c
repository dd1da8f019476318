/* From initializers as they were written to Standard value blocks, whose members are in order.
 *
 * Designators may go back and overrule earlier values, so the values are first gathered in a tree.
 * The members of an aggregate are sorted runs, which keeps `[0 ... 999999] = 1` small. */
#include "lowering.h"

#include <suif/shapes.h>

typedef struct node node;

/* Neighbouring members that have one value. Fields are numbered as they take values. */
typedef struct run {
    int64_t first, last;
    node *value;
} run;

struct node {
    zot_object *whole; /* the block that gives all of it; if NULL, the runs do */
    zot_object *field; /* the member of a union */
    zot_object *list;  /* the braces that were written for it, or NULL */
    bool is_shared;    /* another node has the same `whole` */
    run *runs;
    size_t count, capacity;
};

/* The member that takes the next value. */
typedef struct cursor {
    zot_object *field;
    int64_t first, last;
} cursor;

static node *new_node(lc_state *l)
{
    return sty_pool_alloc_zeroed(&l->pool, sizeof(node));
}

static void insert_run(lc_state *l, node *n, size_t at, run fresh)
{
    if (n->count == n->capacity) {
        n->capacity = 2 * n->capacity + 2;
        run *larger = sty_pool_alloc(&l->pool, n->capacity * sizeof(run));
        if (n->count)
            memcpy(larger, n->runs, n->count * sizeof(run));
        n->runs = larger;
    }
    memmove(&n->runs[at + 1], &n->runs[at], (n->count++ - at) * sizeof(run));
    n->runs[at] = fresh;
}

static node *copy_node(lc_state *l, node *original)
{
    node *copy = new_node(l);
    original->is_shared = true;
    *copy = (node){.whole = original->whole, .field = original->field, .is_shared = true};
    for (size_t i = 0; i < original->count; i++) {
        run each = original->runs[i];
        insert_run(l, copy, i, (run){each.first, each.last, copy_node(l, each.value)});
    }
    return copy;
}

/* Splits any run that goes on across the start of member `index`, and gives the first from there.
 */
static size_t split_at(lc_state *l, node *n, int64_t index)
{
    size_t low = 0, high = n->count;
    if (high == 0 || n->runs[high - 1].last < index)
        return high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (n->runs[middle].last < index)
            low = middle + 1;
        else
            high = middle;
    }
    run found = n->runs[low];
    if (found.first >= index)
        return low;
    n->runs[low].last = index - 1;
    insert_run(l, n, low + 1, (run){index, found.last, copy_node(l, found.value)});
    return low + 1;
}

static zot_object *first_field(const zot_object *type)
{
    return suif_is_group_type(type)
               ? suif_initialized_field(pyg_table_symbols(suif_group_type_members(type)))
               : NULL;
}

static bool is_union(const zot_object *type)
{
    return suif_is_group_type(type) && suif_group_type_is_union(type);
}

/* A transparent union also takes what converts to a member. */
zot_object *lc_union_member(const zot_object *group, const zot_object *type)
{
    if (!is_union(group))
        return NULL;
    ZOT_EACH_IN_LIST (field, first_field(group))
        if (suif_c_compatible(suif_bare_type(pyg_symbol_type(field)), suif_bare_type(type)))
            return field;
    ZOT_EACH_IN_LIST (field, first_field(group))
        if (lc_is_pointer(pyg_symbol_type(field)))
            return field;
    return first_field(group);
}

static int64_t constant_index(const zot_object *index)
{
    sty_int value = {0};
    return suif_evaluate_integer(index, &value) ? sty_int_to_i64(value) : 0;
}

static void advance(cursor *at)
{
    at->first = ++at->last;
    if (at->field)
        at->field = suif_initialized_field(zot_next(at->field));
}

static void designate(cursor *at, const zot_object *type, const zot_object *designation)
{
    const zot_object *field = suif_c_designation_field(designation);
    const zot_object *last = suif_c_designation_last(designation);
    if (!field) {
        at->first = constant_index(suif_c_designation_first(designation));
        at->last = last ? constant_index(last) : at->first;
        return;
    }
    while (at->field && at->field != field)
        advance(at);
    if (!at->field)
        for (*at = (cursor){first_field(type), 0, 0}; at->field && at->field != field;)
            advance(at);
}

static void gather(lc_state *l, node *n, zot_object *block, bool is_repeated);

static void gather_members(lc_state *l, node *n, cursor at, zot_object *block, bool is_repeated)
{
    size_t i = split_at(l, n, at.first);
    split_at(l, n, at.last + 1);
    for (int64_t next = at.first; next <= at.last; next = n->runs[i++].last + 1) {
        int64_t taken = i < n->count ? n->runs[i].first : INT64_MAX;
        if (taken > next)
            insert_run(l, n, i, (run){next, taken <= at.last ? taken - 1 : at.last, new_node(l)});
        gather(l, n->runs[i].value, block, is_repeated || at.first < at.last);
    }
}

/* A string keeps the elements that are not given again. As in gcc, any other value is lost. */
static void take_apart(lc_state *l, node *n)
{
    const zot_object *whole = n->whole;
    n->whole = NULL;
    const zot_object *literal =
        suif_is_expression_value(whole) ? suif_expression_value_expression(whole) : NULL;
    if (!suif_c_is_string(literal))
        return;
    zot_object *type = pyg_value_block_type(whole), *element = suif_type_element(type);
    const char *bytes = suif_c_string_value(literal);
    size_t width = (size_t)suif_type_size(element) / 8, count = sty_length(bytes) / width;
    for (size_t i = 0; i < count && (int64_t)i != suif_array_type_count(suif_bare_type(type));
         i++) {
        sty_lexicon *lexicon = zot_lexicon(l->context);
        sty_int unit = {0};
        sty_int_import(lexicon, bytes + i * width, width, false, &unit);
        node *member = new_node(l);
        member->whole = suif_new_constant_value(l->context, element);
        suif_constant_value_set_value(
            member->whole,
            sty_int_wrap(lexicon, unit, 8 * (unsigned)width, suif_type_is_signed(element)));
        STY_PUSH(&l->scraps, member->whole);
        insert_run(l, n, i, (run){(int64_t)i, (int64_t)i, member});
    }
}

static void gather_list(lc_state *l, node *n, zot_object *list, bool is_repeated)
{
    const zot_object *type = suif_bare_type(pyg_value_block_type(list));
    if (!suif_c_initializer_list_is_elided(list))
        *n = (node){.list = list};
    if (suif_type_is_scalar(type)) {
        if (suif_c_initializer_list_items(list))
            gather(l, n, suif_c_initializer_list_items(list), is_repeated);
        return;
    }
    take_apart(l, n);
    cursor at = {first_field(type), 0, 0};
    ZOT_EACH_IN_LIST (item, suif_c_initializer_list_items(list)) {
        bool is_designated = zot_id(item) == SUIF_C_DESIGNATION;
        if (is_designated)
            designate(&at, type, item);
        if (is_union(type) && n->field != at.field)
            *n = (node){.field = at.field, .list = n->list};
        gather_members(l, n, is_union(type) ? (cursor){0} : at,
                       is_designated ? suif_c_designation_value(item) : item, is_repeated);
        advance(&at);
    }
}

/* `(union u)x` is `{.member = x}`. */
static bool gather_union_cast(lc_state *l, node *n, zot_object *cast, bool is_repeated)
{
    zot_object *operand = suif_unary_operand(cast);
    zot_object *field = lc_union_member(suif_bare_type(lc_type(cast)), lc_type(operand));
    if (!field)
        return false;
    zot_object *type = pyg_symbol_type(field);
    zot_object *block =
        suif_new_expression_value(l->context, type, lc_convert(type, zot_clone(operand, NULL)));
    STY_PUSH(&l->scraps, block);
    *n = (node){.field = field};
    gather_members(l, n, (cursor){0}, block, is_repeated);
    return true;
}

static zot_object *without_idle_casts(lc_state *l, zot_object *e)
{
    e = lc_chosen(l, e);
    while (zot_id(e) == SUIF_CONVERT && suif_is_group_type(suif_bare_type(lc_type(e))) &&
           suif_bare_type(lc_type(e)) == suif_bare_type(lc_type(suif_unary_operand(e))))
        e = lc_chosen(l, lc_succeed(l, e, zot_detach(suif_unary_operand(e))));
    return e;
}

static zot_object *evaluate_once(lc_state *l, zot_object *e)
{
    return lc_freeze(l, lc_root(l, e));
}

static void gather(lc_state *l, node *n, zot_object *block, bool is_repeated)
{
    if (zot_id(block) == SUIF_C_INITIALIZER_LIST) {
        gather_list(l, n, block, is_repeated);
        return;
    }
    if (zot_id(block) == SUIF_EXPRESSION_VALUE) {
        lc_lower_child(l, suif_expression_value_expression(block), without_idle_casts);
        zot_object *e = suif_expression_value_expression(block);
        if (zot_id(e) == SUIF_C_COMPOUND_LITERAL) {
            gather(l, n, suif_c_compound_literal_initializer(e), is_repeated);
            return;
        }
        if (l->is_static && zot_id(e) == SUIF_CONVERT && gather_union_cast(l, n, e, is_repeated))
            return;
        if (is_repeated && !l->is_static && zot_id(e) != SUIF_C_STRING)
            lc_lower_child(l, e, evaluate_once);
    }
    *n = (node){.whole = block, .is_shared = is_repeated};
}

static zot_object *zero_block(lc_state *l, zot_object *type)
{
    return suif_type_is_scalar(type) ? suif_new_constant_value(l->context, type)
                                     : suif_new_multi_value(l->context, type);
}

static zot_object *finish_whole(lc_state *l, const node *n, zot_object *type)
{
    bool is_borrowed = n->is_shared || !zot_owner(n->whole);
    zot_object *block = is_borrowed ? zot_clone(n->whole, NULL) : zot_detach(n->whole);
    if (zot_id(block) != SUIF_EXPRESSION_VALUE)
        return block;
    zot_object *e = suif_expression_value_expression(block), *constant = NULL;
    sty_int value;
    if (zot_id(e) == SUIF_C_STRING) {
        constant = lc_string_block(l, e, type);
    } else if (suif_type_is_integral(type) && (l->is_static || lc_is_pure_as_written(e)) &&
               suif_evaluate_integer(e, &value)) {
        constant = suif_new_constant_value(l->context, type);
        suif_constant_value_set_value(constant, value);
    } else {
        if (l->is_static)
            lc_lower_child(l, e, lc_value);
        return block;
    }
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(block))
        pyg_azot_append_annotes(constant, zot_detach(annote));
    lc_drop(l, zot_detach(e));
    return lc_succeed(l, block, constant);
}

static void append_run(lc_state *l, zot_object *multi, zot_object *item, int64_t count)
{
    if (count > 1)
        item = suif_new_repeat_value(l->context, pyg_value_block_type(item), count, item);
    suif_multi_value_append_items(multi, item);
}

static zot_object *finish(lc_state *l, const node *n, zot_object *type);

static void finish_elements(lc_state *l, const node *n, zot_object *multi)
{
    zot_object *type = pyg_value_block_type(multi), *element = suif_type_element(type);
    int64_t next = 0;
    for (size_t i = 0; i < n->count; next = n->runs[i++].last + 1) {
        run each = n->runs[i];
        if (each.first > next)
            append_run(l, multi, zero_block(l, element), each.first - next);
        append_run(l, multi, finish(l, each.value, element), each.last - each.first + 1);
    }
    if (!suif_type_is_complete(type))
        pyg_value_block_set_type(multi, suif_array_of(l->file_set, element, next));
}

static void finish_fields(lc_state *l, const node *n, zot_object *multi)
{
    cursor at = {first_field(suif_bare_type(pyg_value_block_type(multi))), 0, 0};
    if (n->field && n->field != at.field)
        suif_multi_value_set_field(multi, at.field = n->field);
    for (size_t i = 0; i < n->count && at.field; advance(&at)) {
        zot_object *type = pyg_symbol_type(at.field);
        suif_multi_value_append_items(multi, n->runs[i].first == at.first
                                                 ? finish(l, n->runs[i++].value, type)
                                                 : zero_block(l, type));
    }
}

static zot_object *finish(lc_state *l, const node *n, zot_object *type)
{
    if (n->whole)
        return finish_whole(l, n, type);
    zot_object *block = zero_block(l, type);
    if (suif_is_group_type(suif_bare_type(type)))
        finish_fields(l, n, block);
    else if (suif_is_multi_value(block))
        finish_elements(l, n, block);
    if (n->list)
        ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(n->list))
            pyg_azot_append_annotes(block, zot_detach(annote));
    return block;
}

zot_object *lc_arrange(lc_state *l, zot_object *initializer)
{
    zot_object *type = pyg_value_block_type(initializer);
    zot_object *holder = suif_new_repeat_value(l->context, type, 1, initializer);
    size_t kept = l->scraps.count;
    node top = {0};
    gather(l, &top, initializer, false);
    zot_object *block = finish(l, &top, type);
    while (l->scraps.count > kept)
        zot_discard(STY_POP(&l->scraps));
    lc_drop(l, holder);
    return block;
}
