/* Names, and the parts of what they name: elements, sections, components and substrings. What
 * `a(i)` is depends on what `a` means, and a name with no meaning yet gets one by its first use. */
#include "entities.h"
#include "typing.h"

#include <zot/clone.h>

static zot_object *hole_of(const fr_reader *r, const fs_node *node)
{
    return node->number >= 1 && node->number <= r->hole_count ? r->holes[node->number - 1] : NULL;
}

fr_meaning fr_meaning_of(fr_reader *r, const fs_node *name)
{
    if (name->kind == FS_NAME)
        return fr_look_up(r, name->text, name->at);
    zot_object *hole = hole_of(r, name);
    fr_meaning_kind kind = hole ? fr_kind_of(hole) : FR_UNKNOWN;
    return (fr_meaning){.kind = kind, .entity = kind == FR_UNKNOWN ? NULL : hole};
}

const char *fr_name_of(fr_reader *r, const fs_node *name)
{
    if (name->kind != FS_HOLE)
        return name->text ? name->text : "this";
    const zot_object *hole = hole_of(r, name);
    return pyg_is_sto(hole) ? pyg_sto_name(hole) : "$";
}

static zot_object *read_variable(zot_object *variable)
{
    return variable && pyg_symbol_type(variable) ? suif_make_read(variable) : NULL;
}

static zot_object *hole_value(fr_reader *r, const fs_node *node)
{
    const zot_object *hole = hole_of(r, node);
    if (!hole)
        return fr_error(r, node->at, "nothing was given for the hole '$%u'", node->number);
    return pyg_is_instruction(hole) && pyg_instruction_type(hole)
               ? zot_clone(hole, NULL)
               : fr_error(r, node->at, "the hole '$%u' is not a value", node->number);
}

zot_object *fr_named_value(fr_reader *r, const fs_node *name, fr_meaning meaning)
{
    const char *what = "a procedure";
    switch (meaning.kind) {
    case FR_UNKNOWN:
    case FR_UNDECIDED:
        if (name->kind == FS_HOLE)
            return hole_value(r, name);
        return fr_placed(read_variable(fr_settle_variable(r, name)), name);
    case FR_VARIABLE: return fr_placed(read_variable(meaning.entity), name);
    case FR_CONSTANT: return fr_placed(fr_named_constant(r, meaning.entity), name);
    case FR_FAULTY: return NULL;
    case FR_TYPE: what = "a type"; break;
    case FR_NAMELIST: what = "a namelist group"; break;
    default: break;
    }
    return fr_error(r, name->at, "'%s' is %s, not a value", fr_name_of(r, name), what);
}

bool fr_is_null(const zot_object *value)
{
    /* No other intrinsic gives a pointer. */
    return suif_f_is_intrinsic(value) && suif_f_is_pointer_type(pyg_instruction_type(value));
}

zot_object *fr_dereferenced(fr_reader *r, zot_object *value)
{
    const zot_object *type = value ? suif_bare_type(pyg_instruction_type(value)) : NULL;
    if (!suif_f_is_pointer_type(type) || fr_is_null(value))
        return value;
    const fs_node place = {.at = zot_position(value)};
    zot_object *target = suif_unqualified(suif_pointer_type_target(type));
    return fr_placed(suif_f_new_dereference(r->context, target, value), &place);
}

static int64_t count_triplet(fr_reader *r, const zot_object *triplet, const zot_object *dimension)
{
    const zot_object *lower = suif_f_triplet_lower(triplet), *upper = suif_f_triplet_upper(triplet);
    const zot_object *stride = suif_f_triplet_stride(triplet);
    int64_t first = 0, last = 0, step = 1;
    if ((!lower || !upper) && !fr_constant_bounds(r, dimension, &first, &last))
        return -1;
    return (!lower || fr_evaluate(r, lower, &first)) && (!upper || fr_evaluate(r, upper, &last)) &&
                   (!stride || fr_evaluate(r, stride, &step))
               ? fr_trip_count(first, last, step)
               : -1;
}

/* Gives an element or a section its type. In `a(:)%b(1)` the shape is that of `a(:)`. */
static zot_object *type_element(fr_reader *r, const fs_node *node, zot_object *element)
{
    const zot_object *base = suif_f_element_base(element), *type = pyg_instruction_type(base);
    fr_shape shape = {0};
    unsigned number = 0;
    ZOT_EACH_IN_LIST (subscript, suif_f_element_subscripts(element)) {
        if (suif_f_is_triplet(subscript))
            shape.counts[shape.rank++] =
                count_triplet(r, subscript, suif_f_dimension(type, number));
        else if (fr_rank(subscript) > 0)
            shape.counts[shape.rank++] = fr_shape_of(pyg_instruction_type(subscript)).counts[0];
        number++;
    }
    if (suif_f_is_component(base) && fr_rank(suif_f_component_base(base)) > 0) {
        if (shape.rank > 0)
            return fr_error(r, node->at, "only one part of a designator can be an array");
        shape = fr_shape_of(pyg_instruction_type(suif_f_component_base(base)));
    }
    if (shape.rank > 0)
        pyg_instruction_set_type(element, fr_shaped_type(r, type, &shape));
    return element;
}

static zot_object *read_element(fr_reader *r, const fs_node *node, zot_object *base)
{
    unsigned count = 0, rank = fr_rank(base);
    for (const fs_node *item = node->b; item; item = item->next)
        count++;
    if (count != rank || rank > FR_MAX_RANK)
        return fr_error(r, node->at, "'%s' has rank %u, but %u subscript%s given",
                        fr_name_of(r, node->a), rank, count, count == 1 ? " is" : "s are");
    zot_object *type = suif_unqualified(suif_f_scalar_type(pyg_instruction_type(base)));
    zot_object *element = suif_f_new_element(r->context, type, base);
    for (const fs_node *item = node->b; item; item = item->next) {
        zot_object *subscript = fr_subscript(r, item);
        if (!subscript || !suif_f_element_append_subscripts(element, subscript))
            return NULL;
    }
    return type_element(r, node, element);
}

static zot_object *read_substring(fr_reader *r, const fs_node *node, zot_object *base)
{
    const fs_node *range = node->b;
    if (range->c)
        return fr_error(r, range->at, "a substring cannot have a stride");
    zot_object *first = fr_scalar(r, range->a, SUIF_F_INTEGER);
    zot_object *last = fr_scalar(r, range->b, SUIF_F_INTEGER);
    if ((range->a && !first) || (range->b && !last))
        return NULL;
    int64_t from = 1, to = fr_length_of(pyg_instruction_type(base));
    bool is_known =
        (!first || fr_evaluate(r, first, &from)) && (last ? fr_evaluate(r, last, &to) : to >= 0);
    int64_t length = is_known ? fr_trip_count(from, to, 1) : -1;
    if (!is_known && suif_is_load_variable(first) && last && zot_equal(first, last))
        length = 1;
    fr_shape shape = fr_shape_of(pyg_instruction_type(base));
    zot_object *type = fr_shaped_type(r, suif_f_character(r->file_set, length), &shape);
    zot_object *substring = suif_f_new_substring(r->context, type, base);
    suif_f_substring_set_first(substring, first);
    suif_f_substring_set_last(substring, last);
    return substring;
}

static bool is_one_range(const fs_node *list)
{
    return list && list->kind == FS_TRIPLET && !list->next;
}

/* Whether the last name of the designator is that of an array, which has no subscripts yet. */
static bool takes_subscripts(const zot_object *base)
{
    if (suif_f_is_component(base))
        return suif_f_rank_of(pyg_symbol_type(suif_f_component_field(base))) > 0;
    return !suif_f_whole(base) && fr_rank(base) > 0;
}

/* Whether a part of it can be written. */
static bool has_parts(const zot_object *base)
{
    if (suif_f_is_dereference(base))
        base = suif_f_dereference_pointer(base);
    return suif_is_load_variable(base) || suif_f_whole(base) || suif_f_is_named_constant(base) ||
           suif_f_is_string(base);
}

static zot_object *read_part(fr_reader *r, const fs_node *node, zot_object *base)
{
    base = fr_dereferenced(r, base);
    if (!base)
        return NULL;
    if (has_parts(base) && takes_subscripts(base))
        return read_element(r, node, base);
    if (has_parts(base) && fr_category(base) == SUIF_F_CHARACTER && is_one_range(node->b) &&
        !suif_f_is_substring(base))
        return read_substring(r, node, base);
    return node->a->text
               ? fr_error(r, node->at, "'%s' is not an array or a function", node->a->text)
               : fr_error(r, node->at, "this value cannot have subscripts");
}

static zot_object *read_component(fr_reader *r, const fs_node *node, bool has_subscripts)
{
    zot_object *base = fr_expression(r, node->a);
    if (!base)
        return NULL;
    const zot_object *group = suif_bare_type(suif_f_scalar_type(pyg_instruction_type(base)));
    if (suif_is_complex_type(group))
        return fr_refuse_later(r, node->at, "a part of a complex value after '%'", "2008");
    if (!suif_is_group_type(group) && (!strcmp(node->text, "kind") || !strcmp(node->text, "len")))
        return fr_refuse_later(r, node->at, "a type parameter after '%'", "2003");
    if (!suif_is_group_type(group) || !has_parts(base))
        return fr_error(r, node->at, "'%%%s' must follow a variable of a derived type, not %s",
                        node->text, has_parts(base) ? fr_describe(r, base) : "a value");
    zot_object *field =
        pyg_lookup_in(suif_group_type_members(group), node->text, &suif_field_class);
    if (!field)
        return fr_error(r, node->at, "the type '%s' has no component '%s'", pyg_sto_name(group),
                        node->text);
    zot_object *type = suif_unqualified(pyg_symbol_type(field));
    if (fr_rank(base) > 0) {
        fr_shape shape = fr_shape_of(pyg_instruction_type(base));
        if (suif_f_is_pointer_type(suif_bare_type(type)))
            return fr_error(r, node->at, "the pointer '%s' cannot be taken from an array",
                            node->text);
        if (suif_f_rank_of(type) == 0)
            type = fr_shaped_type(r, type, &shape);
        else if (!has_subscripts)
            return fr_error(r, node->at, "only one part of a designator can be an array");
    }
    return fr_placed(suif_f_new_component(r->context, type, base, field), node);
}

static zot_object *read_applied(fr_reader *r, const fs_node *node)
{
    const fs_node *head = node->a;
    if (head->kind == FS_SELECT)
        return read_part(r, node, read_component(r, head, true));
    if (head->kind != FS_NAME && head->kind != FS_HOLE)
        return read_part(r, node, fr_undereferenced(r, head));
    fr_meaning meaning = fr_meaning_of(r, head);
    switch (meaning.kind) {
    case FR_TYPE: return fr_structure_constructor(r, node, meaning.entity);
    case FR_UNKNOWN:
    case FR_UNDECIDED:
        if (head->kind == FS_HOLE || is_one_range(node->b))
            break;
        return fr_function_call(r, node, meaning);
    case FR_PROCEDURE:
    case FR_INTRINSIC:
    case FR_GENERIC: return fr_function_call(r, node, meaning);
    default: break;
    }
    return read_part(r, node, fr_named_value(r, head, meaning));
}

zot_object *fr_reference(fr_reader *r, const fs_node *node)
{
    switch (node->kind) {
    case FS_APPLY: return read_applied(r, node);
    case FS_SELECT: return read_component(r, node, false);
    default: return fr_named_value(r, node, fr_meaning_of(r, node));
    }
}
