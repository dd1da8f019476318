/* A call is unfolded, or goes to a residual function that its like share, or stays as it is. */
#include "engine.h"

/* A call with tests of its own is shared once it has been unfolded so often, unless it is small. */
enum { MAX_COPIES = 4, SMALL_FUNCTION = 32, SMALL_STORE = 16 };

typedef STY_VECTOR(sp_value) values;

/* The unfoldings of one function with the same static arguments. */
typedef struct history {
    const sp_frame *first;
    size_t count;
    bool has_branched;
} history;

sp_frame *sp_frame_of(sp_engine *e, sp_frame *caller, sp_step *site, sp_function *function)
{
    sp_frame *frame = caller ? caller->callees : NULL;
    while (frame && (frame->site != site || frame->function != function))
        frame = frame->sibling;
    if (frame)
        return frame;
    frame = sty_pool_alloc(&e->attempt.pool, sizeof *frame);
    *frame = (sp_frame){
        .caller = caller, .function = function, .site = site, .number = e->attempt.frame_count++};
    e->attempt.steps += 16;
    if (!caller)
        return frame;
    frame->depth = caller->depth + 1;
    frame->sibling = caller->callees;
    caller->callees = frame;
    while (caller && caller->function != function)
        caller = caller->caller;
    frame->recursion = caller ? caller->recursion + 1 : 0;
    return frame;
}

static bool is_local(sp_value value)
{
    return (value.kind == SP_POINTER || value.kind == SP_AGGREGATE) && value.object->variable;
}

/* NULL unless the parameter is a scalar. */
static sp_part *part_of(const sp_engine *e, const sp_function *function, size_t index)
{
    sp_variable *parameter = sp_parameter(e, function, index);
    return suif_type_is_scalar(pyg_symbol_type(parameter->symbol)) ? parameter->parts.items : NULL;
}

static void hash_target(const sp_engine *e, sp_activation *activation, const sp_object *object)
{
    for (size_t i = 0; i < object->variable->parts.count; i++) {
        const sp_entry *entry = sp_entry_of(e, object, &object->variable->parts.items[i]);
        for (size_t k = 0; entry && k < entry->store->count && k < SMALL_STORE; k++) {
            activation->hash = sp_hash_value(activation->hash, entry->store->cells[k].value);
            if (entry->part->rank == SP_POSITION)
                activation->position_hash =
                    sp_hash_value(activation->position_hash, entry->store->cells[k].value);
        }
    }
}

static size_t activation_size(size_t count)
{
    return sizeof(sp_activation) + count * sizeof(sp_value);
}

sp_activation *sp_activate(sp_engine *e, sp_function *function, const sp_value *arguments)
{
    size_t count = pyg_procedure_parameters_count(function->copy);
    sp_activation *activation = sty_pool_alloc(&e->attempt.pool, activation_size(count));
    *activation = (sp_activation){.outer = e->path.activation,
                                  .function = function,
                                  .hash = function->number + 1,
                                  .epoch = e->path.epoch,
                                  .count = count};
    for (size_t i = 0; i < count; i++) {
        const sp_part *part = part_of(e, function, i);
        sp_value value = arguments[i];
        if (value.kind == SP_DYNAMIC || (part && part->is_dynamic && activation->outer))
            value = (sp_value){0};
        activation->arguments[i] = value;
        activation->hash = sp_hash_value(activation->hash, value);
        if (part && part->rank == SP_POSITION)
            activation->position_hash = sp_hash_value(activation->position_hash, value);
        if (is_local(value))
            hash_target(e, activation, value.object);
    }
    return activation;
}

static void release_activation(sp_engine *e, sp_activation *activation)
{
    if (!activation->is_kept)
        sty_pool_recycle(&e->attempt.pool, activation, activation_size(activation->count));
}

static history *history_of(sp_engine *e, const sp_activation *activation)
{
    sty_map_entry *entry = sty_map_enter(&e->attempt.calls, sp_key(activation->hash), NULL);
    if (!entry->pointer)
        entry->pointer = sty_pool_alloc_zeroed(&e->attempt.pool, sizeof(history));
    return entry->pointer;
}

void sp_note_branch(sp_engine *e)
{
    const sp_frame *frame = e->path.frame;
    for (sp_activation *it = e->path.activation; frame && !it->has_branched;
         it = it->outer, frame = frame->caller) {
        history *past = history_of(e, it);
        it->has_branched = it->is_kept = past->has_branched = true;
        past->first = past->count++ ? past->first : frame;
    }
}

void sp_bind(sp_engine *e, const sp_frame *frame, const sp_value *arguments)
{
    for (size_t i = 0; i < pyg_procedure_parameters_count(frame->function->copy); i++) {
        zot_object *parameter = pyg_procedure_parameters_at(frame->function->copy, i);
        if (arguments[i].type)
            sp_write(e, sp_whole(sp_object_in(e, frame, parameter)), arguments[i]);
    }
}

static bool has_changed(const sp_activation *call, const sp_activation *earlier, size_t index)
{
    return sp_is_static(call->arguments[index]) && sp_is_static(earlier->arguments[index]) &&
           !sp_same_value(call->arguments[index], earlier->arguments[index]) &&
           !is_local(call->arguments[index]);
}

/* Recursion under a dynamic test, with no progress in what steers it, need not end. */
static void generalize_counters(sp_engine *e, const sp_activation *call,
                                const sp_activation *earlier)
{
    sp_rank kept = SP_TESTED;
    for (size_t i = 0; i < call->count; i++)
        if (sp_is_static(call->arguments[i]) && part_of(e, call->function, i)->rank == SP_POSITION)
            kept = SP_INDEX;
    for (size_t i = 0; i < call->count; i++)
        if (has_changed(call, earlier, i) && part_of(e, call->function, i)->rank >= kept)
            return;
    for (size_t i = 0; i < call->count; i++)
        if (has_changed(call, earlier, i))
            sp_generalize(e, part_of(e, call->function, i),
                          sp_text(e, "it varies in recursion under the dynamic test at line %u",
                                  sp_line(e->path.parted)));
}

static void stop_recursion(sp_engine *e, const sp_activation *call, const sp_activation *earlier)
{
    sp_part *chosen = NULL;
    for (size_t i = 0; i < call->count; i++) {
        sp_part *part = part_of(e, call->function, i);
        if (has_changed(call, earlier, i) && !part->is_dynamic &&
            (!chosen || part->rank < chosen->rank))
            chosen = part;
    }
    if (chosen)
        sp_generalize_at_budget(e, chosen, "recursion goes too deep");
    else if (!call->function->is_shared)
        call->function->is_shared = e->attempt.is_spoilt = true;
    else
        sp_retreat(e, "recursion goes too deep");
    e->attempt.is_abandoned = true;
}

static bool has_local(const sp_activation *call)
{
    for (size_t i = 0; i < call->count; i++)
        if (is_local(call->arguments[i]))
            return true;
    return false;
}

static bool recurs(const sp_engine *e, const sp_activation *call)
{
    for (const sp_activation *it = call->outer; it; it = it->outer)
        if (it->hash == call->hash && (it->epoch != e->path.epoch || !has_local(call)))
            return true;
    return false;
}

static bool is_repeated(const sp_engine *e, const sp_activation *call, bool is_recursive)
{
    const history *past = sty_map_get(&e->attempt.calls, sp_key(call->hash));
    if (!past || call->function->gives_position)
        return false;
    if (has_local(call))
        return is_recursive && past->count > (size_t)4 * MAX_COPIES;
    if (is_recursive)
        return past->first->caller != e->path.frame || past->count > MAX_COPIES;
    return past->count >= MAX_COPIES && call->function->steps.count > SMALL_FUNCTION;
}

static bool should_share(sp_engine *e, const sp_activation *call)
{
    const sp_activation *earlier = call->outer;
    while (earlier && earlier->function != call->function)
        earlier = earlier->outer;
    bool is_shared = call->function->is_shared || call->function->needs_own_frame ||
                     sty_map_find(&e->shared_calls, sp_key(call->hash));
    size_t extent = is_shared ? call->function->residual_count : e->path.frame->depth;
    if (earlier && extent > 4 * e->budget)
        stop_recursion(e, call, earlier);
    if (is_shared)
        return true;
    e->attempt.steps += earlier ? e->path.frame->depth / 16 : 0;
    if (!(earlier && recurs(e, call)) && !is_repeated(e, call, earlier))
        return false;
    sty_map_enter(&e->shared_calls, sp_key(call->hash), NULL);
    e->attempt.is_spoilt = true;
    return true;
}

static void emit_call(sp_engine *e, const sp_step *step, zot_object *call, const zot_object *callee)
{
    if (sp_never_returns(e, callee))
        sp_end_path(e, call);
    else
        sp_finish_step(e, step, sp_dynamic(call));
}

static void keep_call(sp_engine *e, const sp_step *step, const values *operands)
{
    const zot_object *callee =
        operands->items[0].kind == SP_POINTER ? operands->items[0].object->symbol : NULL;
    const char *name = sp_library_name(callee);
    if (sp_is_allocator(name) && sp_allocate(e, step, operands->items, operands->count))
        return;
    if (strcmp(name, "free") == 0 && operands->count == 2)
        operands->items[1] = sp_for_free(e, operands->items[1]);
    for (size_t i = 1; i < operands->count; i++)
        sp_let_escape(e, operands->items[i]);
    emit_call(e, step, sp_spread_class_read(e, sp_rebuild(e, step->code, operands->items).code),
              callee);
}

static zot_object *residual_for(sp_engine *e, sp_activation *call)
{
    for (size_t i = 0; i < e->attempt.residuals.count; i++) {
        const sp_residual *residual = &e->attempt.residuals.items[i];
        bool is_same = residual->entry->function == call->function;
        for (size_t k = 0; is_same && k < call->count; k++)
            is_same = sp_same_value(residual->entry->arguments[k], call->arguments[k]);
        if (is_same)
            return residual->definition;
    }
    for (sp_activation *it = call; it && !it->is_kept; it = it->outer)
        it->is_kept = true;
    return sp_add_residual(e, call);
}

/* A residual function cannot name its caller's locals, so they are passed. */
static void share_call(sp_engine *e, const sp_step *step, sp_activation *call,
                       const values *operands)
{
    bool has_static = false;
    for (size_t i = 0; i < call->count; i++) {
        if (is_local(call->arguments[i]) || !sp_is_static(call->arguments[i]))
            call->arguments[i] = (sp_value){0};
        has_static |= sp_is_static(call->arguments[i]);
    }
    if (!has_static) {
        keep_call(e, step, operands);
        return;
    }
    for (size_t i = 0; i < call->count; i++)
        sp_let_escape(e, operands->items[i + 1]);
    zot_object *symbol = pyg_definition_symbol(residual_for(e, call));
    zot_object *code = suif_new_call(
        e->context, sp_type(step->code),
        suif_new_load_address(e->context, suif_pointer_to(e->file_set, pyg_symbol_type(symbol)),
                              symbol));
    for (size_t i = 0; i < call->count; i++)
        if (!sp_is_static(call->arguments[i]))
            suif_call_append_arguments(code, sp_lift(e, operands->items[i + 1]));
    emit_call(e, step, code, operands->items[0].object->symbol);
}

static void unfold(sp_engine *e, sp_step *step, sp_activation *call, const values *operands)
{
    sp_frame *frame = sp_frame_of(e, e->path.frame, step, call->function);
    call->function->unfoldings++;
    sp_bind(e, frame, operands->items + 1);
    if (!e->path.step)
        return;
    sp_object *target = step->target ? sp_object_in(e, e->path.frame, step->target) : NULL;
    if (target && target->variable && !target->variable->is_addressed)
        sp_forget(e, sp_whole(target));
    sp_prune(e, e->path.frame, &step->next[0]->live);
    e->path.frame = frame;
    e->path.activation = call;
    e->path.step = call->function->steps.items[0];
    e->path.may_merge = true;
}

static bool can_pass(const zot_object *given, const zot_object *wanted)
{
    given = suif_bare_type(given);
    wanted = suif_bare_type(wanted);
    return suif_same_type(given, wanted) ||
           (suif_is_pointer_type(given) && suif_is_pointer_type(wanted));
}

/* Without a prototype, or through a cast, a call need not agree with the definition. */
static bool fits(const zot_object *code, const sp_function *function)
{
    const zot_object *argument = suif_call_arguments(code);
    for (size_t i = 0; i < pyg_procedure_parameters_count(function->copy); i++) {
        if (!argument || !can_pass(sp_type(argument),
                                   pyg_symbol_type(pyg_procedure_parameters_at(function->copy, i))))
            return false;
        argument = zot_next(argument);
    }
    const zot_object *type = pyg_symbol_type(pyg_definition_symbol(function->original));
    const zot_object *result = suif_bare_type(suif_type_result(type));
    return !argument && !suif_basic_procedure_type_has_varargs(suif_bare_type(type)) &&
           (result ? suif_same_type(result, suif_bare_type(sp_type(code)))
                   : pyg_is_void_type(suif_bare_type(sp_type(code))));
}

static bool knows_something(sp_engine *e, const sp_activation *call)
{
    for (size_t i = 0; i < call->count; i++) {
        sp_value value = call->arguments[i];
        if (sp_is_static(value) || is_local(value) ||
            (value.kind == SP_AGGREGATE && sp_contents(e, value.object)))
            return true;
    }
    return call->count == 0 && call->function->steps.count <= SMALL_FUNCTION;
}

/* False if it stays a call of the original. */
static bool specialize_call(sp_engine *e, sp_step *step, sp_function *function, values *operands)
{
    for (size_t i = 1; function->obstacle && i < operands->count; i++)
        function->was_kept |= sp_is_static(operands->items[i]);
    if (function->obstacle || function->is_over_budget || e->path.is_generic ||
        !fits(step->code, function))
        return false;
    for (size_t i = 1; i < operands->count; i++)
        operands->items[i] = sp_convert(e, operands->items[i],
                                        pyg_symbol_type(sp_parameter(e, function, i - 1)->symbol));
    sp_activation *call = sp_activate(e, function, operands->items + 1);
    const sp_activation *earlier = call->outer;
    while (earlier && earlier->function != function)
        earlier = earlier->outer;
    if (earlier && earlier->epoch != call->epoch && earlier->position_hash == call->position_hash)
        generalize_counters(e, call, earlier);
    release_activation(e, call);
    call = sp_activate(e, function, operands->items + 1);
    if (!knows_something(e, call)) {
        release_activation(e, call);
        return false;
    }
    if (should_share(e, call))
        share_call(e, step, call, operands);
    else
        unfold(e, step, call, operands);
    return true;
}

void sp_call(sp_engine *e, sp_step *step)
{
    values operands = {0};
    ZOT_EACH_CHILD (child, step->code)
        if (pyg_is_instruction(child))
            STY_PUSH(&operands, sp_evaluate(e, child));
    sp_value callee = operands.items[0], result = {.type = sp_type(step->code)};
    const zot_object *symbol = callee.kind == SP_POINTER ? callee.object->symbol : NULL;
    sp_function *function = *sp_library_name(symbol) ? NULL : sp_function_of(e, symbol);
    if (sp_run_library(e, sp_library_name(symbol), operands.items + 1, operands.count - 1, &result))
        sp_finish_step(e, step, result);
    else if (!function || !specialize_call(e, step, function, &operands))
        keep_call(e, step, &operands);
    STY_RELEASE(&operands);
}

static void leave_residual(sp_engine *e, const sp_step *step)
{
    zot_object *result =
        suif_type_result(pyg_symbol_type(pyg_definition_symbol(e->attempt.procedure)));
    if (result && !step->code) {
        /* Only a graph's exit may end with no value. */
        if (!pyg_cfg_exit(e->attempt.graph))
            pyg_cfg_set_exit(e->attempt.graph, sp_new_node(e));
        suif_jump_cfgn_set_successor(e->path.node, pyg_cfg_exit(e->attempt.graph));
        e->path.step = NULL;
        return;
    }
    zot_object *code = suif_new_return(e->context, NULL);
    if (step->code)
        suif_return_append_values(code, sp_lift(e, sp_evaluate(e, step->code)));
    /* To return a static value is no more code than to jump there. */
    if (!step->code || suif_is_constant(suif_return_values(code)))
        e->path.may_merge = false;
    sp_end_path(e, code);
}

void sp_return(sp_engine *e, const sp_step *step)
{
    sp_frame *frame = e->path.frame;
    if (!frame->caller) {
        leave_residual(e, step);
        return;
    }
    zot_object *target = frame->site->target;
    sp_value value = step->code ? sp_evaluate(e, step->code) : sp_integer(NULL, 0);
    if (target && step->code)
        sp_write(e, sp_whole(sp_object_in(e, frame->caller, target)), value);
    else
        sp_discard(e, value);
    if (!e->path.step)
        return;
    sp_prune(e, frame, NULL);
    sp_activation *call = e->path.activation;
    e->path.activation = call->outer;
    release_activation(e, call);
    e->path.frame = frame->caller;
    e->path.step = frame->site->next[0];
    e->path.may_merge = true;
}
