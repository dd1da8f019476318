/* The loop that runs register code. A call from one interpreted procedure to another stays within
 * it; the host's stack grows only for callbacks, and for procedures that control may land in. */
#include "machine.h"

enum { MAX_DEPTH = 50000 };

exec_frame *exec_push(exec_thread *thread, exec_procedure *procedure, exec_frame *outer)
{
    if (!procedure->code)
        exec_prepare(procedure);
    exec_frame *frame =
        (exec_frame *)exec_reserve(thread, procedure->frame_size, procedure->frame_alignment);
    *frame = (exec_frame){.self = frame,
                          .caller = thread->frame,
                          .outer = outer,
                          .call = thread->op,
                          .procedure = procedure,
                          .thread = thread,
                          .top = thread->top,
                          .floor = thread->top};
    thread->frame = frame;
    return frame;
}

/* Old C lets the two lists differ, in their types and lengths. */
static inline void transfer(exec_frame *to, const exec_values *targets, exec_frame *from,
                            const exec_values *values)
{
    for (size_t i = 0; i < targets->count && i < values->count; i++) {
        const exec_value *target = &targets->items[i], *value = &values->items[i];
        if (target->type->kind <= EXEC_DOUBLE)
            exec_put(to, *target, exec_get(from, *value));
        else
            memcpy(exec_at(to, target->slot), exec_at(from, value->slot),
                   target->type->size < value->type->size ? target->type->size : value->type->size);
    }
}

static inline exec_frame *leave(exec_frame *frame, const exec_values *results)
{
    exec_frame *caller = frame->caller;
    const exec_site *site = frame->call->data;
    transfer(caller, &site->results, frame, results);
    atomic_signal_fence(memory_order_seq_cst);
    caller->thread->frame = caller;
    caller->thread->top = caller->top;
    return caller;
}

/* NULL if the address is of native code. */
static const exec_callee *find_callee(exec_machine *machine, exec_site *site, const void *address)
{
    const exec_callee *callee = site->known;
    if (callee && callee->address == address)
        return callee;
    if (!address)
        exec_fail("call through a null pointer");
    pthread_mutex_lock(&machine->lock);
    callee = sty_map_get(&machine->callees, address);
    pthread_mutex_unlock(&machine->lock);
    atomic_store_explicit(&site->known, callee, memory_order_release);
    return callee;
}

/* Gives the frame that the loop is to enter, or NULL if the call is over. */
static inline exec_frame *call(exec_frame *frame, const exec_op *op)
{
    exec_site *site = op->data;
    exec_procedure *procedure = site->procedure;
    void *operand = *(exec_pointer *)exec_at(frame, op->a);
    if (!procedure) {
        const exec_callee *callee =
            site->is_native ? NULL : find_callee(frame->thread->machine, site, operand);
        if (!callee) {
            exec_call_native(frame, site, operand);
            return NULL;
        }
        procedure = callee->procedure;
        operand = callee->outer;
    }
    exec_frame *inner = exec_push(frame->thread, procedure, operand);
    transfer(inner, &procedure->parameters, frame, &site->arguments);
    if (procedure->is_variadic)
        exec_pass_rest(inner, frame, &site->arguments);
    if (!procedure->lands)
        return inner;
    leave(inner, exec_run(inner));
    return NULL;
}

static const exec_op *choose(const exec_table *table, uint64_t word)
{
    word += table->bias;
    for (size_t low = 0, high = table->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (word < table->ranges[middle].low)
            high = middle;
        else if (word > table->ranges[middle].high)
            low = middle + 1;
        else
            return table->ranges[middle].label->op;
    }
    return table->otherwise->op;
}

/* The program's memory, which may be anywhere and aligned in any way. */
#define LOOSE(type) __attribute__((may_alias, aligned(1))) type
typedef LOOSE(uint8_t) loose_8;
typedef LOOSE(uint16_t) loose_16;
typedef LOOSE(uint32_t) loose_32;
typedef LOOSE(uint64_t) loose_64;
typedef LOOSE(float) loose_FLOAT;
typedef LOOSE(double) loose_DOUBLE;

static inline bool divides(unsigned id)
{
    return id == SUIF_DIVIDE || id == SUIF_REMAINDER;
}

// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are operators and parts of names.
#define SLOT(kind, member) (*(loose_##kind *)((char *)frame + op->member))
#define WORD(member) SLOT(64, member)
#define MEMORY(bits) (*(loose_##bits *)(uintptr_t)(WORD(a) + op->k))

#define MEMORY_CASES(bits)                                                                     \
    case OP_LOAD_##bits: WORD(d) = exec_extend(MEMORY(bits), op->shift, op->is_signed); break; \
    case OP_STORE_##bits:                                                                      \
        MEMORY(bits) = (loose_##bits)WORD(b);                                                  \
        break;

#define WORD_CASE(code, id, right, result, is_signed)                    \
    case code: {                                                         \
        uint64_t x = WORD(a), y = right;                                 \
        if (divides(id) && y == 0)                                       \
            exec_fail("division by zero");                               \
        WORD(d) = exec_extend((uint64_t)(result), op->shift, is_signed); \
        break;                                                           \
    }
#define WORD_CASES(name, id, if_signed, if_unsigned)          \
    WORD_CASE(OP_##name, id, WORD(b), if_signed, true)        \
    WORD_CASE(OP_##name##_K, id, op->k, if_signed, true)      \
    WORD_CASE(OP_##name##_U, id, WORD(b), if_unsigned, false) \
    WORD_CASE(OP_##name##_UK, id, op->k, if_unsigned, false)

#define REAL_CASES(name, id, operator)                                                      \
    case OP_##name##_FLOAT: SLOT(FLOAT, d) = SLOT(FLOAT, a) operator SLOT(FLOAT, b); break; \
    case OP_##name##_DOUBLE:                                                                \
        SLOT(DOUBLE, d) = SLOT(DOUBLE, a) operator SLOT(DOUBLE, b);                         \
        break;

#define TEST_CASES(name, test)             \
    case OP_##name: WORD(d) = test; break; \
    case OP_IF_##name:                     \
        if (!(test))                       \
            break;                         \
        op += (int32_t)op->d;              \
        continue;
#define COMPARISON_CASES(name, id, operator, opposite)                               \
    TEST_CASES(name, (int64_t)WORD(a) operator(int64_t) WORD(b))                     \
    TEST_CASES(name##_K, (int64_t)WORD(a) operator(int64_t) op->k)                   \
    TEST_CASES(name##_U, WORD(a) operator WORD(b))                                   \
    TEST_CASES(name##_UK, WORD(a) operator op->k)                                    \
    case OP_##name##_FLOAT: WORD(d) = SLOT(FLOAT, a) operator SLOT(FLOAT, b); break; \
    case OP_##name##_DOUBLE: WORD(d) = SLOT(DOUBLE, a) operator SLOT(DOUBLE, b); break;
// NOLINTEND(bugprone-macro-parentheses)

/* The program's own undefined behaviour is not the sanitizer's business. */
__attribute__((no_sanitize("undefined"))) static const exec_values *loop(exec_frame *frame,
                                                                         const exec_op *op)
{
    const exec_frame *const first = frame;
    exec_thread *const thread = frame->thread;
    for (exec_frame *inner;;) {
        thread->op = op;
        switch ((exec_code)op->code) {
            // clang-format off
        EXEC_WORD_OPERATIONS(WORD_CASES)
        EXEC_REAL_OPERATIONS(REAL_CASES)
        EXEC_COMPARISONS(COMPARISON_CASES)
        MEMORY_CASES(8) MEMORY_CASES(16) MEMORY_CASES(32) MEMORY_CASES(64)
                // clang-format on
                case OP_CONSTANT : WORD(d) = op->k;
            break;
        case OP_MOVE: WORD(d) = WORD(a); break;
        case OP_INDEX: WORD(d) = WORD(a) + WORD(b) * op->k; break;
        case OP_LOAD_BLOCK: memmove(&WORD(d), &MEMORY(8), op->b); break;
        case OP_STORE_BLOCK: memmove(&MEMORY(8), &WORD(b), op->d); break;
        case OP_SIGNED_TO_FLOAT: SLOT(FLOAT, d) = (float)(int64_t)WORD(a); break;
        case OP_SIGNED_TO_DOUBLE: SLOT(DOUBLE, d) = (double)(int64_t)WORD(a); break;
        case OP_UNSIGNED_TO_FLOAT: SLOT(FLOAT, d) = (float)WORD(a); break;
        case OP_UNSIGNED_TO_DOUBLE: SLOT(DOUBLE, d) = (double)WORD(a); break;
        case OP_FLOAT_TO_DOUBLE: SLOT(DOUBLE, d) = SLOT(FLOAT, a); break;
        case OP_DOUBLE_TO_FLOAT: SLOT(FLOAT, d) = (float)SLOT(DOUBLE, a); break;
        case OP_DOUBLE_TO_WORD:
            WORD(d) = op->is_signed || op->shift ? (uint64_t)(int64_t)SLOT(DOUBLE, a)
                                                 : (uint64_t)SLOT(DOUBLE, a);
            WORD(d) = exec_extend(WORD(d), op->shift, op->is_signed);
            break;
        case OP_JUMP: op += (int32_t)op->d; continue;
        case OP_JUMP_INDIRECT: {
            const exec_label *label = *(exec_pointer *)&WORD(a);
            if (label->procedure != frame->procedure)
                exec_jump_out(frame, label);
            op = label->op;
            continue;
        }
        case OP_SWITCH: op = choose(op->data, WORD(a)); continue;
        case OP_CALL:
            inner = call(frame, op);
            if (!inner)
                break;
            frame = inner;
            op = frame->procedure->code;
            continue;
        case OP_RETURN: {
            const exec_values *results = op->data;
            if (frame == first)
                return results;
            op = frame->call;
            frame = leave(frame, results);
            break;
        }
        case OP_ACTION: ((const exec_action *)op->data)->perform(frame, op->data); break;
        default: __builtin_unreachable();
        }
        op++;
    }
}

static const exec_values *run_with_landing(exec_frame *frame)
{
    exec_landing landing = {.op = frame->procedure->code, .depth = frame->thread->depth};
    frame->landing = &landing;
    (void)_setjmp(landing.host);
    const exec_values *results = loop(frame, frame->landing->op);
    frame->landing = NULL;
    return results;
}

const exec_values *exec_run(exec_frame *frame)
{
    if (++frame->thread->depth > MAX_DEPTH)
        exec_fail("stack overflow");
    const exec_values *results =
        frame->procedure->lands ? run_with_landing(frame) : loop(frame, frame->procedure->code);
    frame->thread->depth--;
    return results;
}

_Noreturn void exec_land(exec_frame *frame, const exec_op *op)
{
    exec_thread *thread = exec_this_thread(NULL);
    const exec_frame *live = thread->frame;
    while (live && live != frame)
        live = live->caller;
    if (!live || !frame->landing)
        exec_fail("jump to a procedure that is not running");
    thread->frame = frame;
    thread->top = frame->top;
    thread->depth = frame->landing->depth;
    frame->landing->op = op;
    _longjmp(frame->landing->host, 1);
}

_Noreturn void exec_jump_out(exec_frame *frame, const exec_label *label)
{
    while (frame && frame->procedure != label->procedure)
        frame = frame->outer;
    exec_land(frame, label->op);
}
