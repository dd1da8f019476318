/* Constructors of arrays and structures, and the implied DOs that the former share with DATA and
 * I/O. Their items are not converted. */
#include "typing.h"

static bool can_count(const zot_object *type)
{
    suif_f_category category = suif_f_category_of(type);
    return (category == SUIF_F_INTEGER || category == SUIF_F_REAL) && suif_f_rank_of(type) == 0;
}

static zot_object *read_bound(fr_reader *r, const fs_node *node)
{
    zot_object *bound = fr_expression(r, node);
    return !bound || can_count(pyg_instruction_type(bound))
               ? bound
               : fr_error(r, node->at, "a bound of an implied DO cannot be %s",
                          fr_describe(r, bound));
}

static zot_object *read_index(fr_reader *r, const fs_node *range, bool is_scoped)
{
    if (!range->text)
        return fr_error(r, range->at, "the index of an implied DO must be a name");
    zot_object *index;
    if (is_scoped) {
        index = fr_add_index(r, range->text, range->at);
    } else {
        const fs_node name = {
            .kind = FS_NAME, .at = range->at, .text = range->text, .spelling = range->spelling};
        zot_object *value = fr_undereferenced(r, &name);
        if (value && !suif_is_load_variable(value))
            return fr_error(r, range->at, "the index '%s' is not a variable", range->text);
        index = value ? suif_load_variable_symbol(value) : NULL;
        zot_discard(value);
    }
    return !index || can_count(pyg_symbol_type(index))
               ? index
               : fr_error(r, range->at, "the index '%s' cannot be %s", range->text,
                          fr_describe_type(r, pyg_symbol_type(index)));
}

zot_object *fr_implied_do(fr_reader *r, const fs_node *node, bool is_scoped,
                          zot_object *(*read_item)(fr_reader *r, const fs_node *item))
{
    const fs_node *range = node->b;
    zot_object *lower = read_bound(r, range->a), *upper = read_bound(r, range->b);
    zot_object *step = read_bound(r, range->c);
    if (!lower || !upper || (range->c && !step))
        return NULL;
    zot_object *table = is_scoped ? pyg_new_table(r->context) : NULL;
    if (is_scoped)
        fr_open_indices(r, table);
    zot_object *index = read_index(r, range, is_scoped);
    zot_object *loop =
        index ? suif_f_new_implied_do(r->context, fr_void_type(r), index, lower, upper) : NULL;
    if (loop) {
        suif_f_implied_do_set_symbols(loop, table);
        suif_f_implied_do_set_step(loop, step);
    }
    for (const fs_node *item = node->a; item && loop; item = item->next) {
        zot_object *value = read_item(r, item);
        if (!value || !suif_f_implied_do_append_items(loop, value))
            loop = NULL;
    }
    if (is_scoped)
        fr_close_scope(r);
    return fr_placed(loop, node);
}

static zot_object *read_array_item(fr_reader *r, const fs_node *node)
{
    return node->kind == FS_IMPLIED_DO ? fr_implied_do(r, node, true, read_array_item)
                                       : fr_expression(r, node);
}

static int64_t trips_of(fr_reader *r, const zot_object *loop)
{
    int64_t first, last, step = 1;
    const zot_object *written_step = suif_f_implied_do_step(loop);
    return fr_evaluate(r, suif_f_implied_do_lower(loop), &first) &&
                   fr_evaluate(r, suif_f_implied_do_upper(loop), &last) &&
                   (!written_step || fr_evaluate(r, written_step, &step))
               ? fr_trip_count(first, last, step)
               : -1;
}

/* How many elements the items give, or -1. */
static int64_t count_items(fr_reader *r, const zot_object *first)
{
    int64_t total = 0;
    for (const zot_object *item = first; item; item = zot_next(item)) {
        fr_shape shape = fr_shape_of(pyg_instruction_type(item));
        if (suif_f_is_implied_do(item))
            shape =
                (fr_shape){2, {trips_of(r, item), count_items(r, suif_f_implied_do_items(item))}};
        int64_t size = fr_size_of(&shape);
        if (size < 0 || __builtin_add_overflow(total, size, &total))
            return -1;
    }
    return total;
}

/* Finds the type of the elements, and checks that all have it. */
static bool type_items(fr_reader *r, const zot_object *first, const zot_object **type)
{
    for (const zot_object *item = first; item; item = zot_next(item)) {
        if (suif_f_is_implied_do(item)) {
            if (!type_items(r, suif_f_implied_do_items(item), type))
                return false;
            continue;
        }
        const zot_object *own = pyg_instruction_type(item);
        if (*type && !fr_same_type_and_kind(*type, own))
            return fr_error(r, zot_position(item), "an array of %s cannot hold %s",
                            fr_describe_type(r, suif_f_scalar_type(*type)), fr_describe(r, item));
        if (!*type || (fr_length_of(*type) < 0 && fr_length_of(own) >= 0))
            *type = own;
    }
    return true;
}

zot_object *fr_array_constructor(fr_reader *r, const fs_node *node)
{
    zot_object *array = suif_f_new_constructor(r->context, fr_void_type(r));
    suif_f_constructor_set_has_brackets(array, node->number == 1);
    for (const fs_node *item = node->a; item; item = item->next) {
        zot_object *value = read_array_item(r, item);
        if (!value || !suif_f_constructor_append_items(array, value))
            return NULL;
    }
    const zot_object *element = NULL, *items = suif_f_constructor_items(array);
    if (!type_items(r, items, &element))
        return NULL;
    if (suif_f_category_of(element) == SUIF_F_NO_CATEGORY)
        return fr_error(r, node->at, "an array constructor needs a value to give it a type");
    fr_shape shape = {1, {count_items(r, items)}};
    if (shape.counts[0] < 0)
        shape.counts[0] = fr_evaluate_size(r, array);
    pyg_instruction_set_type(array, fr_shaped_type(r, element, &shape));
    return array;
}

static zot_object *read_component(fr_reader *r, const fs_node *node, const zot_object *field)
{
    if (node->kind == FS_KEYWORD)
        return fr_refuse_later(r, node->at, "a keyword in a structure constructor", "2003");
    const zot_object *type = pyg_symbol_type(field);
    zot_object *value = fr_undereferenced(r, node);
    if (!suif_f_is_pointer_type(suif_bare_type(type)))
        value = fr_dereferenced(r, value);
    if (!value || fr_is_null(value) || fr_is_hollerith(value) ||
        fr_can_assign(type, pyg_instruction_type(value)))
        return value;
    return fr_error(r, node->at, "the component '%s' is %s, and cannot be given %s",
                    pyg_sto_name(field), fr_describe_type(r, type), fr_describe(r, value));
}

zot_object *fr_structure_constructor(fr_reader *r, const fs_node *node, zot_object *type)
{
    zot_object *structure = suif_f_new_constructor(r->context, type);
    const zot_object *field = pyg_table_symbols(suif_group_type_members(type));
    for (const fs_node *item = node->b; item; item = item->next, field = zot_next(field)) {
        if (!field)
            return fr_error(r, item->at, "the type '%s' has no more components",
                            pyg_sto_name(type));
        zot_object *value = read_component(r, item, field);
        if (!value || !suif_f_constructor_append_items(structure, value))
            return NULL;
    }
    return field ? fr_refuse_later(r, node->at, "a structure constructor that omits components",
                                   "2003")
                 : structure;
}
