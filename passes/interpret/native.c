/* Calls between interpreted and native code, in both directions, through libffi. */
#include "machine.h"

#include <alloca.h>
#include <errno.h>

/* No ABI passes a larger aggregate in registers, so only its size matters. */
enum { LARGEST_IN_REGISTERS = 64 };

typedef STY_VECTOR(ffi_type *) element_list;

static ffi_type *describe(exec_machine *machine, const exec_type *type);

static ffi_type *describe_integer(size_t size, bool is_signed)
{
    switch (size) {
    case 1: return is_signed ? &ffi_type_sint8 : &ffi_type_uint8;
    case 2: return is_signed ? &ffi_type_sint16 : &ffi_type_uint16;
    case 4: return is_signed ? &ffi_type_sint32 : &ffi_type_uint32;
    default: return is_signed ? &ffi_type_sint64 : &ffi_type_uint64;
    }
}

static const zot_object *first_field(const exec_type *type)
{
    return suif_is_group_type(type->bare) ? pyg_table_symbols(suif_group_type_members(type->bare))
                                          : NULL;
}

static bool holds_only_integers(exec_machine *machine, const exec_type *type)
{
    for (const zot_object *field = first_field(type); field; field = zot_next(field))
        if (!holds_only_integers(machine, exec_type_of(machine, pyg_symbol_type(field))))
            return false;
    return !type->is_real && type->kind != EXEC_VECTOR &&
           (!type->element || holds_only_integers(machine, type->element));
}

/* False if libffi would lay it out in another way. */
static bool list_members(exec_machine *machine, const exec_type *type, element_list *into)
{
    if (type->element) {
        for (size_t at = 0; at < type->size; at += type->element->size)
            STY_PUSH(into, describe(machine, type->element));
        return true;
    }
    size_t end = 0;
    for (const zot_object *field = first_field(type); field; field = zot_next(field)) {
        const exec_type *member = exec_type_of(machine, pyg_symbol_type(field));
        end = exec_round_up(end, member->alignment);
        if (suif_field_bit_width(field) >= 0 || suif_field_bit_offset(field) != (int64_t)end * 8)
            return false;
        if (member->size)
            STY_PUSH(into, describe(machine, member));
        end += member->size;
    }
    return true;
}

static ffi_type *describe_aggregate(exec_machine *machine, const exec_type *type)
{
    element_list elements = {0};
    bool is_described = type->size > 0;
    if (type->size > LARGEST_IN_REGISTERS || holds_only_integers(machine, type))
        for (size_t at = 0; at < type->size && at <= LARGEST_IN_REGISTERS; at++)
            STY_PUSH(&elements, &ffi_type_uint8);
    else
        is_described &= list_members(machine, type, &elements);
    ffi_type *result = exec_alloc(machine, sizeof *result);
    *result = (ffi_type){type->size, (unsigned short)type->alignment, FFI_TYPE_STRUCT,
                         exec_alloc(machine, (elements.count + 1) * sizeof(ffi_type *))};
    for (size_t i = 0; i < elements.count; i++)
        is_described &= (result->elements[i] = elements.items[i]) != NULL;
    STY_RELEASE(&elements);
    return is_described ? result : NULL;
}

/* NULL if libffi cannot pass it. */
static ffi_type *describe(exec_machine *machine, const exec_type *type)
{
    const ffi_type *part = type->kind == EXEC_COMPLEX ? describe(machine, type->element) : NULL;
    switch (type->kind) {
    case EXEC_VOID: return &ffi_type_void;
    case EXEC_WORD: return describe_integer(type->size, type->is_signed);
    case EXEC_FLOAT: return &ffi_type_float;
    case EXEC_DOUBLE: return &ffi_type_double;
    case EXEC_VECTOR: return NULL;
    case EXEC_COMPLEX:
        return part == &ffi_type_float        ? &ffi_type_complex_float
               : part == &ffi_type_double     ? &ffi_type_complex_double
               : part == &ffi_type_longdouble ? &ffi_type_complex_longdouble
                                              : describe_aggregate(machine, type);
    default:
        if (!type->is_real)
            return describe_aggregate(machine, type);
        return exec_is_long_double(type) ? &ffi_type_longdouble : NULL;
    }
}

/* Needs the lock. NULL if libffi cannot make such a call. */
static ffi_cif *make_interface(exec_machine *machine, const exec_values *arguments,
                               size_t fixed_count, const exec_type *result)
{
    ffi_cif *interface = exec_alloc(machine, sizeof *interface);
    ffi_type **types = (ffi_type **)exec_alloc(machine, arguments->count * sizeof(ffi_type *));
    ffi_type *returned = result->size ? describe(machine, result) : &ffi_type_void;
    for (size_t i = 0; i < arguments->count; i++) {
        const exec_type *type = arguments->items[i].type;
        bool is_narrow = i >= fixed_count && type->kind == EXEC_WORD;
        types[i] = is_narrow ? &ffi_type_uint64 : describe(machine, type);
        if (!types[i])
            return NULL;
    }
    if (!returned)
        return NULL;
    unsigned count = (unsigned)arguments->count;
    ffi_status status = fixed_count == SIZE_MAX
                            ? ffi_prep_cif(interface, FFI_DEFAULT_ABI, count, returned, types)
                            : ffi_prep_cif_var(interface, FFI_DEFAULT_ABI, (unsigned)fixed_count,
                                               count, returned, types);
    return status == FFI_OK ? interface : NULL;
}

static void prepare_site(exec_machine *machine, exec_site *site)
{
    int error = errno;
    pthread_mutex_lock(&machine->lock);
    const exec_type *result =
        site->results.count ? site->results.items[0].type : exec_type_of(machine, NULL);
    site->interface = make_interface(machine, &site->arguments, site->fixed_count, result);
    pthread_mutex_unlock(&machine->lock);
    if (!site->interface || site->results.count > 1)
        exec_fail("cannot pass values of these types to or from native code");
    errno = error;
}

void exec_call_native(exec_frame *frame, exec_site *site, void *address)
{
    if (!site->interface)
        prepare_site(frame->thread->machine, site);
    void **arguments = (void **)alloca((site->arguments.count + 1) * sizeof(void *));
    for (size_t i = 0; i < site->arguments.count; i++)
        arguments[i] = exec_at(frame, site->arguments.items[i].slot);
    const exec_value *result = site->results.count ? site->results.items : NULL;
    ffi_call(site->interface, FFI_FN(address), result ? exec_at(frame, result->slot) : NULL,
             arguments);
    if (result && result->type->shift)
        exec_put(frame, *result, exec_get(frame, *result));
}

void exec_call(const exec_callee *callee, void *const *arguments, size_t count, void *result)
{
    exec_procedure *procedure = callee->procedure;
    exec_thread *thread = exec_this_thread(procedure->machine);
    char *top = thread->top;
    exec_frame *interrupted = thread->frame;
    const exec_op *op = thread->op;
    exec_frame *frame = exec_push(thread, procedure, callee->outer);
    for (size_t i = 0; i < count && i < procedure->parameters.count; i++)
        exec_fill(frame, procedure->parameters.items[i], arguments[i]);
    const exec_values *results = exec_run(frame);
    if (result && results->count) {
        const exec_type *type = results->items->type;
        memcpy(result, exec_at(frame, results->items->slot),
               type->kind == EXEC_WORD ? sizeof(ffi_arg) : type->size);
    }
    atomic_signal_fence(memory_order_seq_cst);
    thread->op = op;
    thread->frame = interrupted;
    thread->top = top;
}

static void call_back(ffi_cif *interface, void *result, void **arguments, void *callee)
{
    exec_call(callee, arguments, interface->nargs,
              interface->rtype == &ffi_type_void ? NULL : result);
}

static void refuse_callback(ffi_cif *interface, void *result, void **arguments, void *data)
{
    (void)interface, (void)result, (void)arguments;
    const exec_procedure *procedure = ((const exec_callee *)data)->procedure;
    exec_this_thread(procedure->machine);
    exec_fail("native code cannot call '%s', because of its type",
              pyg_sto_name(pyg_definition_symbol(procedure->definition)));
}

static void make_closure(exec_machine *machine, exec_callee *callee)
{
    const exec_procedure *procedure = callee->procedure;
    const zot_object *type =
        suif_bare_type(pyg_symbol_type(pyg_definition_symbol(procedure->definition)));
    ffi_cif *interface = make_interface(machine, &procedure->parameters, SIZE_MAX,
                                        exec_type_of(machine, suif_type_result(type)));
    bool is_callable =
        interface && !procedure->is_variadic && pyg_procedure_type_results_count(type) < 2;
    if (!is_callable)
        interface = make_interface(machine, &(exec_values){0}, SIZE_MAX, machine->word);
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &callee->address);
    if (!closure ||
        ffi_prep_closure_loc(closure, interface, is_callable ? call_back : refuse_callback, callee,
                             callee->address) != FFI_OK)
        exec_fail("the system gives no memory for a callback");
}

const exec_callee *exec_callee_of(exec_procedure *procedure, exec_frame *outer)
{
    exec_machine *machine = procedure->machine;
    pthread_mutex_lock(&machine->lock);
    const void *key = outer ? (void *)outer : (void *)procedure;
    exec_callee *callee = sty_map_get(&procedure->callees, key);
    if (!callee) {
        callee = exec_alloc(machine, sizeof *callee);
        *callee = (exec_callee){procedure, outer, NULL};
        make_closure(machine, callee);
        sty_map_put(&procedure->callees, key, callee);
        sty_map_put(&machine->callees, callee->address, callee);
    }
    pthread_mutex_unlock(&machine->lock);
    return callee;
}
