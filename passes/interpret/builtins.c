/* GCC's builtins, and the few functions of the C library that must know the caller's frame. Any
 * other `__builtin_NAME` is the library's NAME. */
#include "compiler.h"

#include <math.h>

static exec_value give_first(exec_compiler *c, const exec_use *use)
{
    return exec_convert(c, use->arguments[0], use->type);
}

static exec_value give_detail(exec_compiler *c, const exec_use *use)
{
    return exec_convert(c, exec_word_constant(c, use->detail), use->type);
}

static exec_value give_infinity(exec_compiler *c, const exec_use *use)
{
    return exec_convert(
        c, exec_from_bytes(c, c->machine->real, &(double){INFINITY}, sizeof(double)), use->type);
}

/* The answer for an object that is not known: all ones, or for the minimum, zero. */
static exec_value give_object_size(exec_compiler *c, const exec_use *use)
{
    exec_value kind = use->arguments[1];
    return exec_convert(c, exec_word_constant(c, kind.constant & 2 ? 0 : UINT64_MAX), use->type);
}

static exec_value give_frame(exec_compiler *c, const exec_use *use)
{
    if (!use->arguments[0].is_constant || use->arguments[0].constant)
        return exec_refuse(c, use->type, "cannot give the frame of a caller");
    return exec_convert(c, exec_word_in(c, EXEC_SELF), use->type);
}

static exec_value reach_unreachable(exec_compiler *c, const exec_use *use)
{
    return exec_refuse(c, use->type, use->detail ? "the program traps" : "reached the unreachable");
}

static exec_value allocate(exec_compiler *c, const exec_use *use)
{
    size_t alignment = use->count > 1 ? use->arguments[1].constant / 8 : 1;
    return exec_convert(
        c, exec_alloca(c, exec_convert(c, use->arguments[0], c->machine->word), alignment),
        use->type);
}

static exec_value set_jump(exec_compiler *c, const exec_use *use)
{
    c->procedure->lands = true;
    exec_value saves_mask = use->count > 1 ? use->arguments[1] : exec_word_constant(c, 0);
    return exec_emit_action(c, exec_setjmp, use->type, EXEC_VALUES(use->arguments[0], saves_mask))
        ->result;
}

static exec_value make_complex(exec_compiler *c, const exec_use *use)
{
    return exec_make_complex(c, use->type, use->arguments[0], use->arguments[1]);
}

static exec_value convert_vector(exec_compiler *c, const exec_use *use)
{
    return exec_convert_parts(c, use->arguments[0], use->type);
}

/* `detail` is 0 if the last argument is a vector of indices, and 1 if the later ones are indices.
 */
static exec_value shuffle(exec_compiler *c, const exec_use *use)
{
    const exec_type *word = c->machine->word, *source = use->arguments[0].type;
    size_t sources = use->detail ? 2 : use->count - 1;
    size_t size = sources * source->size, element = source->element->size;
    exec_place all = {.base = EXEC_SELF, .offset = exec_take_slot(c, size, source->alignment)};
    for (size_t i = 0; i < sources; i++)
        exec_store(c, (exec_place){.base = all.base, .offset = all.offset + i * source->size},
                   use->arguments[i]);
    exec_value result = exec_temporary(c, use->type);
    for (size_t i = 0; i < suif_c_vector_type_count(use->type->bare); i++) {
        exec_value index =
            use->detail ? use->arguments[2 + i] : exec_part(c, use->arguments[sources], i);
        index = exec_binary(c, SUIF_REMAINDER, exec_convert(c, index, word),
                            exec_word_constant(c, size / element), word);
        exec_set_part(
            c, result, i,
            exec_load(c, exec_advance(c, all, index, source->element->bare), source->element));
    }
    return result;
}

enum { LEADING_ZEROS, TRAILING_ZEROS, ONES, PARITY, SIGN_COPIES };

static void count_bits(exec_frame *frame, const exec_action *action)
{
    int shift = action->operands[0].type->shift, width = 64 - shift, count;
    uint64_t bits = exec_get(frame, action->operands[0]) << shift;
    switch (action->detail) {
    case LEADING_ZEROS: count = bits ? __builtin_clzll(bits) : width; break;
    case TRAILING_ZEROS: count = bits ? __builtin_ctzll(bits) - shift : width; break;
    case ONES: count = __builtin_popcountll(bits); break;
    case PARITY: count = __builtin_parityll(bits); break;
    default: count = __builtin_clrsbll((int64_t)bits >> shift) - shift; break;
    }
    exec_put(frame, action->result, (uint64_t)count);
}

static void swap_bytes(exec_frame *frame, const exec_action *action)
{
    const char *bytes = exec_at(frame, action->operands[0].slot);
    char swapped[sizeof(__int128)];
    for (size_t i = 0, size = action->result.type->size; i < size && i < sizeof swapped; i++)
        swapped[i] = bytes[size - 1 - i];
    exec_fill(frame, action->result, swapped);
}

static exec_value perform(exec_compiler *c, const exec_use *use, exec_performer *performer)
{
    exec_action *action = exec_emit_action(c, performer, use->type,
                                           (exec_values){use->count, (exec_value *)use->arguments});
    action->detail = use->detail;
    return action->result;
}

static exec_value count(exec_compiler *c, const exec_use *use)
{
    return perform(c, use, count_bits);
}

static exec_value swap(exec_compiler *c, const exec_use *use)
{
    return perform(c, use, swap_bytes);
}

enum { IS_NAN, IS_INFINITE, IS_FINITE, IS_NORMAL, SIGN, CLASSIFY };

/* The value is the last operand. */
static void classify_real(exec_frame *frame, const exec_action *action)
{
    exec_value operand = action->operands[action->count - 1];
    suif_value value;
    if (!operand.type->is_real ||
        !exec_read(frame->thread->machine, operand.type, exec_at(frame, operand.slot), &value))
        exec_fail("cannot classify a value of this type");
    int kind = operand.type->kind == EXEC_FLOAT    ? fpclassify((float)value.real)
               : operand.type->kind == EXEC_DOUBLE ? fpclassify((double)value.real)
                                                   : fpclassify(value.real);
    static const int kinds[] = {FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO};
    int64_t answer = 0;
    switch (action->detail) {
    case IS_NAN: answer = kind == FP_NAN; break;
    case IS_INFINITE: answer = kind != FP_INFINITE ? 0 : value.real < 0 ? -1 : 1; break;
    case IS_FINITE: answer = kind != FP_NAN && kind != FP_INFINITE; break;
    case IS_NORMAL: answer = kind == FP_NORMAL; break;
    case SIGN: answer = signbit(value.real) != 0; break;
    default:
        for (size_t i = 0; i < STY_COUNT(kinds); i++)
            answer = kinds[i] == kind ? (int64_t)exec_get(frame, action->operands[i]) : answer;
    }
    exec_put(frame, action->result, (uint64_t)answer);
}

static exec_value classify(exec_compiler *c, const exec_use *use)
{
    return perform(c, use, classify_real);
}

static exec_value is_infinite(exec_compiler *c, const exec_use *use)
{
    return exec_convert(c, exec_truth(c, classify(c, use)), use->type);
}

/* `detail` is a comparison; SUIF_NOT_EQUAL stands for less or greater, and 0 for unordered. */
static exec_value compare(exec_compiler *c, const exec_use *use)
{
    const exec_type *word = c->machine->word;
    exec_value x = use->arguments[0], y = use->arguments[1];
    const exec_type *type =
        !y.type->is_real || (x.type->is_real && x.type->size > y.type->size) ? x.type : y.type;
    x = exec_convert(c, x, type);
    y = exec_convert(c, y, type);
    if (use->detail && use->detail != SUIF_NOT_EQUAL)
        return exec_binary(c, use->detail, x, y, use->type);
    exec_value first = use->detail ? exec_binary(c, SUIF_LESS, x, y, word)
                                   : exec_binary(c, SUIF_NOT_EQUAL, x, x, word);
    exec_value second = use->detail ? exec_binary(c, SUIF_GREATER, x, y, word)
                                    : exec_binary(c, SUIF_NOT_EQUAL, y, y, word);
    return exec_binary(c, SUIF_LOGICAL_OR, first, second, use->type);
}

/* The operation is done in a type so wide that it is exact. */
static exec_value check_overflow(exec_compiler *c, const exec_use *use)
{
    exec_value x = use->arguments[0], y = use->arguments[1], last = use->arguments[2];
    const exec_type *target = last.type->is_pointer
                                  ? exec_type_of(c->machine, suif_type_element(last.type->bare))
                                  : last.type;
    size_t size = x.type->size > y.type->size ? x.type->size : y.type->size;
    size = target->size > size ? target->size : size;
    unsigned bits = size <= 4 || (size <= 8 && use->detail != SUIF_MULTIPLY) ? 128 : 320;
    const exec_type *exact =
        exec_type_of(c->machine, suif_integer_of(c->machine->file_set, bits, true));
    x = exec_convert(c, x, exact);
    exec_value whole = exec_binary(c, use->detail, x, exec_convert(c, y, exact), exact);
    exec_value result = exec_convert(c, whole, target);
    if (last.type->is_pointer)
        exec_store(c, exec_place_at(last), result);
    return exec_binary(c, SUIF_NOT_EQUAL, whole, exec_convert(c, result, exact), use->type);
}

static const exec_builtin builtins[] = {
    {"expect expect_with_probability assume_aligned assoc_barrier speculation_safe_value "
     "extract_return_addr frob_return_addr",
     give_first, 1, 0},
    {"prefetch cpu_init cpu_is cpu_supports unwind_init __clear_cache constant_p", give_detail, 0,
     0},
    {"object_size dynamic_object_size", give_object_size, 2, 0},
    {"inf inff infl huge_val huge_valf huge_vall", give_infinity, 0, 0},
    {"frame_address", give_frame, 1, 0},
    {"unreachable", reach_unreachable, 0, 0},
    {"trap", reach_unreachable, 0, 1},
    {"alloca alloca_with_align", allocate, 1, 0},
    {"setjmp", set_jump, 1, 0},
    {"complex", make_complex, 2, 0},
    {"convertvector", convert_vector, 1, 0},
    {"shuffle", shuffle, 2, 0},
    {"shufflevector", shuffle, 3, 1},
    {"clz clzl clzll", count, 1, LEADING_ZEROS},
    {"ctz ctzl ctzll", count, 1, TRAILING_ZEROS},
    {"popcount popcountl popcountll", count, 1, ONES},
    {"parity parityl parityll", count, 1, PARITY},
    {"clrsb clrsbl clrsbll", count, 1, SIGN_COPIES},
    {"bswap16 bswap32 bswap64 bswap128", swap, 1, 0},
    {"isnan isnanf isnanl", classify, 1, IS_NAN},
    {"isinf isinff isinfl", is_infinite, 1, IS_INFINITE},
    {"isinf_sign", classify, 1, IS_INFINITE},
    {"isfinite", classify, 1, IS_FINITE},
    {"isnormal", classify, 1, IS_NORMAL},
    {"signbit signbitf signbitl", classify, 1, SIGN},
    {"fpclassify", classify, 6, CLASSIFY},
    {"isless", compare, 2, SUIF_LESS},
    {"islessequal", compare, 2, SUIF_LESS_EQUAL},
    {"isgreater", compare, 2, SUIF_GREATER},
    {"isgreaterequal", compare, 2, SUIF_GREATER_EQUAL},
    {"islessgreater", compare, 2, SUIF_NOT_EQUAL},
    {"isunordered", compare, 2, 0},
#define OVERFLOW_NAMES(op)                                                                      \
    op "_overflow " op "_overflow_p s" op "_overflow s" op "l_overflow s" op "ll_overflow u" op \
       "_overflow u" op "l_overflow u" op "ll_overflow"
    {OVERFLOW_NAMES("add"), check_overflow, 3, SUIF_ADD},
    {OVERFLOW_NAMES("sub"), check_overflow, 3, SUIF_SUBTRACT},
    {OVERFLOW_NAMES("mul"), check_overflow, 3, SUIF_MULTIPLY},
    {0},
};

static const exec_builtin library_functions[] = {
    {"alloca", allocate, 1, 0},
    {"setjmp _setjmp sigsetjmp __sigsetjmp", set_jump, 1, 0},
    {0},
};

static const exec_builtin *find_in(const exec_builtin *table, const char *name, size_t size)
{
    for (; table->names; table++)
        for (const char *next = table->names; *next; next += strspn(next, " ")) {
            size_t length = strcspn(next, " ");
            if (length == size && memcmp(next, name, size) == 0)
                return table;
            next += length;
        }
    return NULL;
}

const exec_builtin *exec_find_builtin(const char *name)
{
    static const char prefix[] = "__builtin_";
    size_t size = strlen(name), skipped = sizeof prefix - 1;
    if (strncmp(name, prefix, skipped) == 0)
        return find_in(builtins, name + skipped, size - skipped);
    const exec_builtin *found = find_in(library_functions, name, size);
    if (found || strncmp(name, "__", 2) != 0)
        return found;
    /* An atomic builtin may have the size of its operand at the end of its name. */
    const char *last = strrchr(name, '_');
    bool has_size = last[1] >= '1' && last[1] <= '9';
    return find_in(exec_atomic_builtins, name, has_size ? (size_t)(last - name) : size);
}

exec_value exec_use_builtin(exec_compiler *c, const exec_builtin *builtin, const zot_object *call,
                            const zot_object *first_argument)
{
    exec_values arguments = exec_evaluate_all(c, first_argument);
    exec_use use = {arguments.items, arguments.count, exec_type_given(c, call), builtin->detail};
    if (use.count < builtin->least_arguments)
        return exec_refuse(c, use.type, "a builtin has too few arguments");
    return builtin->compile(c, &use);
}
