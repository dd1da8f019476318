/* How a Fortran call associates its arguments, and what it does to those that it copies. */
#include <analysis/dialect.h>
#include <analysis/fortran.h>
#include <passes/dataflow.h>

enum { MAY_UPDATE = ANALYSIS_READS | ANALYSIS_MAY_WRITE };

/* The definition that the call starts at the top of, or NULL. */
static zot_object *definition_called(const zot_object *call)
{
    const zot_object *symbol = analysis_named_procedure(suif_call_callee(call));
    zot_object *definition = symbol ? pyg_procedure_symbol_definition(symbol) : NULL;
    return definition && pyg_definition_symbol(definition) == symbol ? definition : NULL;
}

static size_t place_of(const zot_object *call, size_t position)
{
    return suif_f_is_call(call) && position < suif_f_call_places_count(call)
               ? suif_f_call_places_at(call, position)
               : position;
}

zot_object *analysis_f_dummy_for(const zot_object *argument)
{
    const zot_object *call = zot_owner(argument), *through = suif_f_call_through(call);
    size_t position = 0;
    for (const zot_object *each = suif_call_arguments(call); each != argument;
         each = zot_next(each))
        position++;
    size_t place = place_of(call, position);
    const zot_object *definition = definition_called(call);
    if (definition)
        return place < pyg_procedure_parameters_count(definition)
                   ? pyg_procedure_parameters_at(definition, place)
                   : NULL;
    const zot_object *body =
        suif_f_is_interface_symbol(through) ? suif_f_interface_symbol_body(through) : NULL;
    return body && place < suif_f_interface_body_parameters_count(body)
               ? suif_f_interface_body_parameters_at(body, place)
               : NULL;
}

zot_object *analysis_argument_for(const zot_object *call, const zot_object *procedure,
                                  const zot_object *dummy)
{
    size_t position = 0, count = pyg_procedure_parameters_count(procedure);
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call)) {
        size_t place = place_of(call, position++);
        if (place < count && pyg_procedure_parameters_at(procedure, place) == dummy)
            return argument;
    }
    return NULL;
}

static unsigned rank_of(const zot_object *instruction)
{
    return suif_f_rank_of(pyg_instruction_type(instruction));
}

/* A pointer leads elsewhere, and an element may stand for the rest of its array. */
static bool is_self_contained(const zot_object *argument)
{
    const zot_object *dummy = analysis_f_dummy_for(argument);
    if (!dummy)
        return false;
    const zot_object *type = suif_bare_type(pyg_symbol_type(dummy));
    return !suif_is_pointer_type(type) && !suif_f_is_pointer_type(type) &&
           suif_f_category_of(type) != SUIF_F_DERIVED &&
           (suif_f_rank_of(type) == 0 || rank_of(argument) > 0);
}

bool analysis_f_is_pure_by_interface(const zot_object *call)
{
    const zot_object *symbol = analysis_named_procedure(suif_call_callee(call));
    const zot_object *result = pyg_instruction_type(call);
    if (!suif_f_call_is_pure(call) || !symbol || pyg_procedure_symbol_definition(symbol) ||
        analysis_f_is_pointer(result) || suif_f_category_of(result) == SUIF_F_DERIVED)
        return false;
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
        if (!is_self_contained(argument))
            return false;
    return true;
}

bool analysis_f_overruns_argument(const zot_object *call)
{
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call)) {
        const zot_object *dummy =
            analysis_f_names_data(argument) && !suif_is_load_variable(argument)
                ? analysis_f_dummy_for(argument)
                : NULL;
        if (!dummy || !suif_f_is_dummy(dummy) || suif_f_rank_of(pyg_symbol_type(dummy)) > 0)
            continue;
        int64_t given = suif_type_size(suif_f_scalar_type(pyg_instruction_type(argument)));
        if (given > 0 && suif_type_size(pyg_symbol_type(dummy)) > given)
            return true;
    }
    return false;
}

/* Whole dimensions, then at most one range, then single subscripts. */
static bool leaves_no_gap(const zot_object *section)
{
    bool has_ended = false;
    ZOT_EACH_IN_LIST (subscript, suif_f_element_subscripts(section)) {
        bool is_range = suif_f_is_triplet(subscript);
        if (is_range ? has_ended || suif_f_triplet_stride(subscript) : rank_of(subscript) > 0)
            return false;
        has_ended = !is_range || suif_f_triplet_lower(subscript) || suif_f_triplet_upper(subscript);
    }
    return true;
}

bool analysis_f_is_contiguous(const zot_object *designator)
{
    if (rank_of(designator) == 0)
        return true;
    switch (zot_id(designator)) {
    case SUIF_LOAD_VARIABLE:
        return !analysis_f_has_assumed_shape(
            pyg_symbol_type(suif_load_variable_symbol(designator)));
    case SUIF_F_DEREFERENCE:
        return analysis_f_is_allocatable(
            pyg_instruction_type(suif_f_dereference_pointer(designator)));
    case SUIF_F_COMPONENT: return rank_of(suif_f_component_base(designator)) == 0;
    case SUIF_F_ELEMENT:
        return analysis_f_is_contiguous(suif_f_element_base(designator)) &&
               leaves_no_gap(designator);
    default: return false;
    }
}

/* Whether it takes a piece of each element of an array. */
static bool is_scattered(const zot_object *designator)
{
    for (const zot_object *whole; (whole = suif_f_whole(designator)); designator = whole)
        if (!suif_f_is_element(designator) && rank_of(whole) > 0)
            return true;
    return false;
}

/* A compiler then passes a copy, and writes all of it back. */
static bool may_be_packed(const zot_object *argument, const zot_object *dummy)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(dummy));
    if (!suif_is_array_type(type))
        return false;
    return analysis_f_has_assumed_shape(type) ? is_scattered(argument)
                                              : !analysis_f_is_contiguous(argument);
}

static suif_f_attributes_intent_kind intent_of(const zot_object *dummy)
{
    const zot_object *attributes = suif_f_attributes_of(dummy);
    return attributes ? suif_f_attributes_intent(attributes) : SUIF_F_ATTRIBUTES_INTENT_UNSPECIFIED;
}

static bool is_active_index(const zot_object *argument)
{
    if (!suif_is_load_variable(argument))
        return false;
    for (const zot_object *at = argument; zot_owner(at); at = zot_owner(at))
        if (suif_is_for(zot_owner(at)) && suif_loop_body(zot_owner(at)) == at &&
            suif_for_index(zot_owner(at)) == suif_load_variable_symbol(argument))
            return true;
    return false;
}

/* Enters the use of each tracked dummy. One that is dead on entry is set on every path, as the
 * flow reads it at the end. */
static void study_callee(sty_map *callees, zot_object *procedure)
{
    sty_pool pool = {0};
    const suif_flow *flow = analysis_make_flow(procedure, &pool, callees);
    bool *is_written = sty_pool_alloc_zeroed(&pool, flow->variable_count * sizeof *is_written);
    for (uint32_t i = 0; i < flow->access_count; i++)
        is_written[flow->accesses[i].variable] |= flow->accesses[i].kind != SUIF_READ;
    for (uint32_t i = 1; i < flow->variable_count && !flow->has_hidden_edges; i++) {
        if (!suif_f_is_dummy(flow->variables[i]))
            continue;
        unsigned use = ANALYSIS_READS;
        if (is_written[i])
            use = sty_bitset_has(&suif_liveness_of(flow)->before[0], i) ? MAY_UPDATE
                                                                        : ANALYSIS_DEFINES;
        sty_map_enter(callees, flow->variables[i], NULL)->number = use;
    }
    sty_pool_release(&pool);
}

static unsigned use_by_body(sty_map *callees, const zot_object *argument, const zot_object *dummy)
{
    const zot_object *call = zot_owner(argument);
    zot_object *procedure = definition_called(call);
    if (!procedure || analysis_f_is_imported(procedure))
        return MAY_UPDATE;
    bool is_new = false;
    sty_map_enter(callees, procedure, &is_new);
    if (is_new)
        study_callee(callees, procedure);
    const sty_map_entry *known = sty_map_find(callees, dummy);
    unsigned use = known ? (unsigned)known->number : MAY_UPDATE;
    /* A compiler need not call a function whose value does not matter. */
    bool is_sure = suif_is_eval(zot_owner(call)) &&
                   suif_same_type(suif_bare_type(pyg_instruction_type(argument)),
                                  suif_bare_type(pyg_symbol_type(dummy)));
    return use == ANALYSIS_DEFINES && !is_sure ? MAY_UPDATE : use;
}

/* INTENT(OUT) lets the old value of a scalar be lost. */
static unsigned use_by_interface(const zot_object *argument)
{
    const zot_object *dummy = analysis_f_dummy_for(argument);
    bool is_set = intent_of(dummy) == SUIF_F_ATTRIBUTES_INTENT_OUT && analysis_f_is_plain(dummy) &&
                  rank_of(argument) == 0;
    return is_set ? ANALYSIS_DEFINES : MAY_UPDATE;
}

unsigned analysis_f_use_of_argument(sty_map *callees, const zot_object *argument)
{
    const zot_object *call = zot_owner(argument);
    const zot_object *dummy = callees ? analysis_f_dummy_for(argument) : NULL;
    bool is_kept = intent_of(dummy) == SUIF_F_ATTRIBUTES_INTENT_IN ||
                   (dummy && !suif_f_is_dummy(dummy)) || is_active_index(argument) ||
                   (suif_f_call_is_pure(call) && !suif_is_eval(zot_owner(call)));
    if (analysis_f_is_pure_by_interface(call))
        return is_kept ? ANALYSIS_READS : use_by_interface(argument);
    if (!analysis_f_is_reference(dummy))
        return is_kept ? ANALYSIS_READS
               : dummy ? use_by_body(callees, argument, dummy)
                       : MAY_UPDATE;
    if (may_be_packed(argument, dummy) ||
        (suif_is_load_variable(argument) &&
         analysis_f_is_plain(suif_load_variable_symbol(argument))))
        return is_kept ? ANALYSIS_READS : MAY_UPDATE;
    /* These are freed, or get their default values, on entry. */
    const zot_object *type = pyg_symbol_type(dummy);
    bool is_reset = intent_of(dummy) == SUIF_F_ATTRIBUTES_INTENT_OUT &&
                    (analysis_f_is_allocatable(type) || suif_f_category_of(type) == SUIF_F_DERIVED);
    return is_reset ? ANALYSIS_MAY_WRITE : 0;
}
