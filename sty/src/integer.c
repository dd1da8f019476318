/* Small values are computed in machine words, and the rest by GMP. A big value is an interned
 * array of limbs: the sign, then the magnitude, which GMP reads in place. */
#include <sty/integer.h>

#include <gmp.h>

_Static_assert(GMP_NUMB_BITS == 64 && sizeof(long) == 8, "a limb and a long hold 64 bits");

enum { SMALL_BITS = 63, MAX_LIMBS = STY_INT_MAX_BITS / GMP_NUMB_BITS };

/* A read-only GMP number, and the storage that a small value needs to be one. */
typedef struct view {
    mpz_t number;
    mp_limb_t limb;
} view;

static bool in_small_range(int64_t value)
{
    const int64_t limit = INT64_C(1) << (SMALL_BITS - 1);
    return value >= -limit && value < limit;
}

static uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static mpz_srcptr look_at(view *storage, sty_int value)
{
    if (sty_int_is_small(value)) {
        storage->limb = magnitude_of(value.word / 2);
        return mpz_roinit_n(storage->number, &storage->limb, value.word < 0 ? -1 : 1);
    }
    const void *interned = (const void *)(uintptr_t)(value.word - 1);
    const mp_limb_t *limbs = interned;
    mp_size_t count = (mp_size_t)(sty_length(interned) / sizeof *limbs) - 1;
    return mpz_roinit_n(storage->number, limbs + 1, limbs[0] ? -count : count);
}

static sty_int intern_limbs(sty_lexicon *lexicon, const mp_limb_t *limbs, size_t count)
{
    return (sty_int){(intptr_t)sty_intern_bytes(lexicon, limbs, count * sizeof *limbs) + 1};
}

/* Takes `number`. False if it is too wide. */
static bool settle(sty_lexicon *lexicon, mpz_ptr number, sty_int *result)
{
    size_t count = mpz_size(number);
    if (count > MAX_LIMBS) {
        mpz_clear(number);
        return false;
    }
    if (mpz_fits_slong_p(number)) {
        int64_t value = mpz_get_si(number);
        mpz_clear(number);
        *result = sty_int_from_i64(lexicon, value);
        return true;
    }
    mp_limb_t limbs[MAX_LIMBS + 1];
    limbs[0] = mpz_sgn(number) < 0;
    memcpy(limbs + 1, mpz_limbs_read(number), count * sizeof *limbs);
    mpz_clear(number);
    *result = intern_limbs(lexicon, limbs, count + 1);
    return true;
}

sty_int sty_int_from_i64(sty_lexicon *lexicon, int64_t value)
{
    if (in_small_range(value))
        return sty_int_small(value);
    return intern_limbs(lexicon, (mp_limb_t[]){value < 0, magnitude_of(value)}, 2);
}

sty_int sty_int_from_u64(sty_lexicon *lexicon, uint64_t value)
{
    if (value <= INT64_MAX)
        return sty_int_from_i64(lexicon, (int64_t)value);
    return intern_limbs(lexicon, (mp_limb_t[]){0, value}, 2);
}

int64_t sty_int_clamp(sty_int value)
{
    view storage;
    mpz_srcptr number = look_at(&storage, value);
    if (mpz_fits_slong_p(number))
        return mpz_get_si(number);
    return mpz_sgn(number) < 0 ? INT64_MIN : INT64_MAX;
}

uint64_t sty_int_low_bits(sty_int value)
{
    if (sty_int_is_small(value))
        return (uint64_t)(value.word / 2);
    view storage;
    mpz_srcptr number = look_at(&storage, value);
    uint64_t low = mpz_getlimbn(number, 0);
    return mpz_sgn(number) < 0 ? -low : low;
}

int sty_int_compare(sty_int a, sty_int b)
{
    if (sty_int_is_small(a) && sty_int_is_small(b))
        return (a.word > b.word) - (a.word < b.word);
    view left, right;
    return mpz_cmp(look_at(&left, a), look_at(&right, b));
}

/* The bits of the two's complement, without those that only repeat the sign. */
static size_t significant_bits(sty_int value)
{
    if (sty_int_is_small(value)) {
        int64_t small = value.word / 2;
        uint64_t bits = (uint64_t)(small < 0 ? ~small : small);
        return bits > 0 ? (size_t)(64 - __builtin_clzll(bits)) : 0;
    }
    view storage;
    mpz_srcptr number = look_at(&storage, value);
    size_t bits = mpz_sizeinbase(number, 2);
    bool negative_power = mpz_sgn(number) < 0 && mpz_scan1(number, 0) == bits - 1;
    return bits - negative_power;
}

bool sty_int_fits(sty_int value, unsigned bits, bool is_signed)
{
    if (value.word == 0)
        return true;
    if (is_signed)
        return significant_bits(value) < bits;
    return sty_int_compare(value, sty_int_small(0)) > 0 && significant_bits(value) <= bits;
}

sty_int sty_int_wrap(sty_lexicon *lexicon, sty_int value, unsigned bits, bool is_signed)
{
    if (sty_int_fits(value, bits, is_signed))
        return value;
    if (bits == 0)
        return sty_int_small(0);
    if (bits <= 64) {
        uint64_t high = sty_int_low_bits(value) << (64 - bits);
        return is_signed ? sty_int_from_i64(lexicon, (int64_t)high >> (64 - bits))
                         : sty_int_from_u64(lexicon, high >> (64 - bits));
    }
    if (bits > STY_INT_MAX_BITS)
        bits = STY_INT_MAX_BITS;
    view storage;
    mpz_t wrapped;
    mpz_init(wrapped);
    mpz_fdiv_r_2exp(wrapped, look_at(&storage, value), bits);
    if (is_signed && mpz_tstbit(wrapped, bits - 1))
        mpz_cdiv_r_2exp(wrapped, wrapped, bits);
    settle(lexicon, wrapped, &value);
    return value;
}

/* For small operands that have passed the checks. False if the result needs more than a word. */
static bool compute_in_word(sty_int_operator op, int64_t a, int64_t b, int64_t *result)
{
    switch (op) {
    case STY_ADD: *result = a + b; break;
    case STY_SUBTRACT: *result = a - b; break;
    case STY_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
    case STY_DIVIDE: *result = a / b; break;
    case STY_REMAINDER: *result = a % b; break;
    case STY_AND: *result = a & b; break;
    case STY_OR: *result = a | b; break;
    case STY_XOR: *result = a ^ b; break;
    case STY_SHIFT_LEFT:
        return b < SMALL_BITS && !__builtin_mul_overflow(a, INT64_C(1) << b, result);
    case STY_SHIFT_RIGHT: *result = a >> (b < SMALL_BITS ? b : SMALL_BITS); break;
    }
    return true;
}

/* Any longer shift has the same outcome: too wide, 0 or -1. */
static mp_bitcnt_t shift_count(sty_int count)
{
    int64_t bits = sty_int_to_i64(count);
    return (mp_bitcnt_t)(bits < STY_INT_MAX_BITS ? bits : STY_INT_MAX_BITS);
}

static void compute_in_gmp(sty_int_operator op, sty_int a, sty_int b, mpz_ptr result)
{
    view left, right;
    mpz_srcptr x = look_at(&left, a);
    mpz_srcptr y = look_at(&right, b);
    switch (op) {
    case STY_ADD: mpz_add(result, x, y); break;
    case STY_SUBTRACT: mpz_sub(result, x, y); break;
    case STY_MULTIPLY: mpz_mul(result, x, y); break;
    case STY_DIVIDE: mpz_tdiv_q(result, x, y); break;
    case STY_REMAINDER: mpz_tdiv_r(result, x, y); break;
    case STY_AND: mpz_and(result, x, y); break;
    case STY_OR: mpz_ior(result, x, y); break;
    case STY_XOR: mpz_xor(result, x, y); break;
    case STY_SHIFT_LEFT: mpz_mul_2exp(result, x, shift_count(b)); break;
    case STY_SHIFT_RIGHT: mpz_fdiv_q_2exp(result, x, shift_count(b)); break;
    }
}

bool sty_int_compute(sty_lexicon *lexicon, sty_int_operator op, sty_int a, sty_int b,
                     sty_int *result)
{
    if ((op == STY_DIVIDE || op == STY_REMAINDER) && b.word == 0)
        return false;
    if ((op == STY_SHIFT_LEFT || op == STY_SHIFT_RIGHT) && sty_int_to_i64(b) < 0)
        return false;
    int64_t word = 0;
    if (sty_int_is_small(a) && sty_int_is_small(b) &&
        compute_in_word(op, a.word / 2, b.word / 2, &word)) {
        *result = sty_int_from_i64(lexicon, word);
        return true;
    }
    mpz_t number;
    mpz_init(number);
    compute_in_gmp(op, a, b, number);
    return settle(lexicon, number, result);
}

/* 16 for what is no digit of any base. */
static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    if (c >= 'a' && c <= 'f')
        return (unsigned)(c - 'a' + 10);
    return c >= 'A' && c <= 'F' ? (unsigned)(c - 'A' + 10) : 16;
}

static bool parse_in_gmp(sty_lexicon *lexicon, const char *digits, size_t count, unsigned base,
                         bool negative, sty_int *result)
{
    mpz_t number;
    mpz_init(number);
    for (size_t i = 0; i < count && mpz_size(number) <= MAX_LIMBS; i++) {
        mpz_mul_ui(number, number, base);
        mpz_add_ui(number, number, digit_value(digits[i]));
    }
    if (negative)
        mpz_neg(number, number);
    return settle(lexicon, number, result);
}

bool sty_int_parse(sty_lexicon *lexicon, const char *text, size_t size, unsigned base,
                   sty_int *result)
{
    bool negative = size > 0 && text[0] == '-';
    if (size == (size_t)negative || base < 2 || base > 16)
        return false;
    int64_t word = 0;
    bool overflowed = false;
    for (size_t i = negative; i < size; i++) {
        unsigned digit = digit_value(text[i]);
        if (digit >= base)
            return false;
        overflowed |= __builtin_mul_overflow(word, base, &word);
        overflowed |= __builtin_add_overflow(word, digit, &word);
    }
    if (overflowed)
        return parse_in_gmp(lexicon, text + negative, size - negative, base, negative, result);
    *result = sty_int_from_i64(lexicon, negative ? -word : word);
    return true;
}

void sty_int_print(sty_ion *out, sty_int value, unsigned base)
{
    if (base == 10 && sty_int_is_small(value)) {
        sty_put_number(out, value.word / 2);
        return;
    }
    view storage;
    mpz_srcptr number = look_at(&storage, value);
    char *room = sty_ion_room(out, mpz_sizeinbase(number, (int)base) + sizeof "-");
    out->size += strlen(mpz_get_str(room, (int)base, number));
}

void sty_int_export(sty_ion *out, sty_int value)
{
    view storage;
    mpz_srcptr number = look_at(&storage, value);
    size_t size = 0;
    mpz_export(sty_ion_room(out, mpz_size(number) * sizeof(mp_limb_t)), &size, -1, 1, 0, 0, number);
    out->size += size;
}

bool sty_int_import(sty_lexicon *lexicon, const void *magnitude, size_t size, bool negative,
                    sty_int *result)
{
    const unsigned char *bytes = magnitude;
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    if (size > STY_INT_MAX_BITS / 8)
        return false;
    mpz_t number;
    mpz_init(number);
    if (size > 0)
        mpz_import(number, size, -1, 1, 0, 0, bytes);
    if (negative)
        mpz_neg(number, number);
    return settle(lexicon, number, result);
}
