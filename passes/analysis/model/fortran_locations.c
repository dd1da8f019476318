/* Where a Fortran designator lies. Every array gets all its dimensions, the last one first.
 *
 * An array whose bounds are known only at run time is laid out as if it had no gaps, with a name
 * for each bound. That keeps its elements apart just as its true strides do, but is no address. */
#include "fortran.h"

enum { MOST_RANK = 15 };

typedef struct bounds {
    const suif_sym *lower, *extent, *stride;
} bounds;

/* The same name each time for one key, dimension and owner of the bounds. */
static const suif_sym *name_for(model_builder *b, const char *text, const zot_object *owner,
                                unsigned dimension)
{
    const suif_sym ***names = (const suif_sym ***)suif_study_slot(b->study, text, owner);
    if (!*names)
        *names = MODEL_NEW(b, const suif_sym *, MOST_RANK);
    const suif_sym **name = &(*names)[dimension];
    if (!*name)
        *name = model_new_name(
            b, (suif_unknown){.text = text},
            (model_origin){.kind = MODEL_RESULT, .width = {.bits = 32, .is_signed = true}});
    return *name;
}

static const suif_sym *value_on_entry(model_builder *b, zot_object *bound)
{
    return sty_map_get(&b->parts, bound) ? model_value(b, bound) : model_constant(b, bound);
}

static const suif_sym *lower_of(model_builder *b, const zot_object *array)
{
    if (suif_array_type_lower_expression(array))
        return value_on_entry(b, suif_array_type_lower_expression(array));
    return model_integer(b, suif_array_type_lower_bound(array));
}

static const suif_sym *extent_of(model_builder *b, const zot_object *array, const suif_sym *lower)
{
    if (suif_array_type_count(array) >= 0)
        return model_integer(b, suif_array_type_count(array));
    zot_object *upper =
        suif_f_is_array_type(array) ? suif_f_array_type_upper_expression(array) : NULL;
    if (upper)
        return suif_sym_scale(b->algebra,
                              suif_sym_subtract(b->algebra, value_on_entry(b, upper), lower), 1, 1);
    zot_object *count = suif_array_type_count_expression(array);
    return count ? value_on_entry(b, count) : NULL;
}

/* The variable or component whose declaration gives the designator its bounds. */
static const zot_object *declared_by(const zot_object *designator)
{
    if (suif_f_is_dereference(designator))
        designator = suif_f_dereference_pointer(designator);
    if (suif_f_is_component(designator))
        return suif_f_component_field(designator);
    return suif_is_load_variable(designator) ? suif_load_variable_symbol(designator) : designator;
}

static void find_bounds(model_builder *b, const zot_object *owner, const model_location *at,
                        bool is_deferred, bounds *found)
{
    static const char lower_key[] = "lbound", extent_key[] = "size";
    const suif_sym *stride = model_size_of(b, suif_f_scalar_type(at->type));
    for (unsigned i = 0, rank = suif_f_rank_of(at->type); i < rank; i++) {
        const zot_object *array = suif_f_dimension(at->type, i);
        const suif_sym *lower = is_deferred ? NULL : lower_of(b, array);
        lower = lower ? lower : name_for(b, lower_key, owner, i);
        const suif_sym *extent = is_deferred ? NULL : extent_of(b, array, lower);
        found[i] = (bounds){lower, extent ? extent : name_for(b, extent_key, owner, i), stride};
        stride = suif_sym_multiply(b->algebra, stride, found[i].extent);
    }
}

/* With no subscript, the whole dimension. */
static void add_subscript(model_builder *b, model_location *at, bounds own, zot_object *subscript)
{
    suif_algebra *algebra = b->algebra;
    const suif_sym *first = model_integer(b, 0), *count = model_integer(b, 1);
    if (!subscript) {
        count = own.extent;
    } else if (!suif_f_is_triplet(subscript)) {
        first = suif_sym_subtract(algebra, model_value(b, subscript), own.lower);
    } else if (suif_f_triplet_stride(subscript) &&
               model_value(b, suif_f_triplet_stride(subscript)) != count) {
        first = NULL;
    } else {
        zot_object *lower = suif_f_triplet_lower(subscript),
                   *upper = suif_f_triplet_upper(subscript);
        const suif_sym *end = own.extent;
        if (lower)
            first = suif_sym_subtract(algebra, model_value(b, lower), own.lower);
        if (upper)
            end = suif_sym_scale(
                algebra, suif_sym_subtract(algebra, model_value(b, upper), own.lower), 1, 1);
        count = suif_sym_subtract(algebra, end, first);
    }
    model_add_dimension(b, at, count ? first : NULL, own.stride, own.extent);
    if (count && first)
        at->dimensions[at->count - 1].count = count;
}

/* Goes from an array, if `whole` is one, to the elements that the subscripts pick, or to all. */
static void select_elements(model_builder *b, model_location *at, const zot_object *whole,
                            zot_object *subscript)
{
    unsigned rank = suif_f_rank_of(at->type);
    if (!suif_is_array_type(suif_bare_type(at->type)) || rank > MOST_RANK)
        return;
    const zot_object *owner = declared_by(whole);
    bounds each[MOST_RANK] = {0};
    zot_object *subscripts[MOST_RANK] = {0};
    for (unsigned i = 0; subscript && i < rank; i++, subscript = zot_next(subscript))
        subscripts[i] = subscript;
    find_bounds(b, owner, at, suif_f_is_dereference(whole), each);
    uint32_t outermost = at->count;
    for (unsigned i = rank; i-- > 0;) {
        at->is_flat |= i + 1 < rank && each[i].extent == model_integer(b, 1);
        add_subscript(b, at, each[i], subscripts[i]);
    }
    if (outermost == 0 && pyg_is_variable(owner) && analysis_f_is_open_ended(owner))
        at->dimensions[0].extent = NULL;
    at->type = suif_f_scalar_type(at->type);
}

static void locate(model_builder *b, zot_object *designator, model_location *at);

/* The data of an allocatable variable have its name. Those of a component are a function of where
 * the component is. */
static void locate_target(model_builder *b, zot_object *pointer, model_location *at)
{
    const zot_object *type = pyg_instruction_type(pointer);
    const suif_sym *base = NULL;
    if (!analysis_f_is_allocatable(type)) {
        base = model_value(b, pointer);
    } else if (suif_is_load_variable(pointer)) {
        model_locate_variable(suif_load_variable_symbol(pointer), at);
        at->type = suif_type_element(type);
        return;
    } else if (analysis_f_names_data(pointer)) {
        locate(b, pointer, at);
        base = model_apply(b, SUIF_SELECT_FIELDS, model_width_of(type), model_address(b, at),
                           model_integer(b, 0));
    }
    *at = (model_location){.pointer = base, .type = suif_type_element(type)};
}

static void locate(model_builder *b, zot_object *designator, model_location *at)
{
    zot_object *whole = suif_f_whole(designator);
    if (suif_f_is_dereference(designator)) {
        locate_target(b, suif_f_dereference_pointer(designator), at);
    } else if (!whole) {
        model_locate_variable(suif_load_variable_symbol(designator), at);
    } else {
        locate(b, whole, at);
        select_elements(b, at, whole,
                        suif_f_is_element(designator) ? suif_f_element_subscripts(designator)
                                                      : NULL);
        if (suif_f_is_component(designator))
            model_select_field(b, at, suif_f_component_field(designator));
        /* A substring stands for its whole string, as a bit-field does for its run. */
        at->is_bit_field |= suif_f_is_substring(designator);
    }
}

bool model_f_locate(model_builder *b, zot_object *access, model_location *at)
{
    if (!b->is_fortran || !suif_f_is_designator(access))
        return false;
    locate(b, access, at);
    select_elements(b, at, access, NULL);
    if (suif_is_load_variable(access) && analysis_f_is_allocatable(at->type))
        model_locate_somewhere(b, at);
    return true;
}
