/* Integers against the compiler's 128-bit arithmetic, and against GMP past that. */
#include "unit.h"

#include <gmp.h>
#include <sty/integer.h>
#include <sty/memory.h>

typedef __int128 wide;
typedef unsigned __int128 unsigned_wide;

static sty_int from_wide(sty_lexicon *lexicon, wide value)
{
    unsigned_wide magnitude = value < 0 ? -(unsigned_wide)value : (unsigned_wide)value;
    unsigned char bytes[sizeof value];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(magnitude >> (8 * i));
    sty_int result;
    assert_true(sty_int_import(lexicon, bytes, sizeof bytes, value < 0, &result));
    return result;
}

/* Half of the values lie next to a power of two, where representations change. */
static wide random_wide(uint64_t *seed)
{
    unsigned bits = random_below(seed, 2) ? 60 + random_below(seed, 7) : random_below(seed, 120);
    wide value = (wide)1 << bits;
    if (random_below(seed, 2))
        value += (wide)random_below(seed, 3) - 1;
    else
        value = ((wide)random_below(seed, INT64_MAX) << 63 | random_below(seed, INT64_MAX)) % value;
    return random_below(seed, 2) ? value : -value;
}

/* False where 128 bits cannot tell. */
static bool reference(sty_int_operator op, wide a, wide b, wide *result)
{
    switch (op) {
    case STY_ADD: *result = a + b; return true;
    case STY_SUBTRACT: *result = a - b; return true;
    case STY_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
    case STY_DIVIDE: *result = b ? a / b : 0; return b != 0;
    case STY_REMAINDER: *result = b ? a % b : 0; return b != 0;
    case STY_AND: *result = a & b; return true;
    case STY_OR: *result = a | b; return true;
    case STY_XOR: *result = a ^ b; return true;
    case STY_SHIFT_LEFT: return !__builtin_mul_overflow(a, (wide)1 << b, result);
    case STY_SHIFT_RIGHT: *result = a >> b; return true;
    }
    return false;
}

TEST(arithmetic_matches_128_bits)
{
    sty_lexicon *lexicon = sty_lexicon_new();
    uint64_t seed = 1;
    for (int round = 0; round < 60000; round++) {
        sty_int_operator op = (sty_int_operator)(round % (STY_SHIFT_RIGHT + 1));
        wide a = random_wide(&seed), expected = 0;
        wide b = op >= STY_SHIFT_LEFT ? random_below(&seed, 100) : random_wide(&seed);
        sty_int x = from_wide(lexicon, a), y = from_wide(lexicon, b), result;
        int order = sty_int_compare(x, y);
        assert_int_equal((order > 0) - (order < 0), (a > b) - (a < b));
        if (reference(op, a, b, &expected)) {
            assert_true(sty_int_compute(lexicon, op, x, y, &result));
            assert_true(sty_int_equal(result, from_wide(lexicon, expected)));
        }
    }
    sty_lexicon_free(lexicon);
}

TEST(conversions_match_128_bits)
{
    sty_lexicon *lexicon = sty_lexicon_new();
    uint64_t seed = 2;
    for (int round = 0; round < 60000; round++) {
        wide a = random_wide(&seed);
        sty_int x = from_wide(lexicon, a);
        assert_int_equal(sty_int_low_bits(x), (uint64_t)a);
        assert_int_equal(sty_int_to_i64(x), a > INT64_MAX   ? INT64_MAX
                                            : a < INT64_MIN ? INT64_MIN
                                                            : a);
        assert_int_equal(sty_int_equal(x, sty_int_from_i64(lexicon, (int64_t)a)), a == (int64_t)a);
        assert_int_equal(sty_int_equal(x, sty_int_from_u64(lexicon, (uint64_t)a)),
                         a == (uint64_t)a);

        unsigned bits = 1 + random_below(&seed, 127);
        bool is_signed = round % 2;
        unsigned_wide high = (unsigned_wide)a << (128 - bits);
        wide wrapped = is_signed ? (wide)high >> (128 - bits) : (wide)(high >> (128 - bits));
        assert_int_equal(sty_int_fits(x, bits, is_signed), wrapped == a);
        assert_true(
            sty_int_equal(sty_int_wrap(lexicon, x, bits, is_signed), from_wide(lexicon, wrapped)));
    }
    sty_lexicon_free(lexicon);
}

TEST(factorials_match_gmp_in_every_base_and_as_bytes)
{
    sty_lexicon *lexicon = sty_lexicon_new();
    sty_ion text = {0};
    sty_int product = sty_int_small(1), again;
    mpz_t expected;
    mpz_init_set_si(expected, 1);
    for (int n = 1; n <= 300; n++) {
        assert_true(sty_int_compute(lexicon, STY_MULTIPLY, product, sty_int_small(-n), &product));
        mpz_mul_si(expected, expected, -n);
        int base = 2 + n % 15;
        char digits[4000];
        text.size = 0;
        sty_int_print(&text, product, base);
        assert_string_equal(sty_ion_text(&text), mpz_get_str(digits, base, expected));
        assert_true(sty_int_parse(lexicon, text.bytes, text.size, base, &again));
        assert_true(sty_int_equal(again, product));
        text.size = 0;
        sty_int_export(&text, product);
        assert_int_equal(text.size, mpz_sizeinbase(expected, 256));
        assert_true(sty_int_import(lexicon, text.bytes, text.size, n % 2, &again));
        assert_true(sty_int_equal(again, product));
    }
    mpz_clear(expected);
    sty_ion_release(&text);
    sty_lexicon_free(lexicon);
}

TEST(what_has_no_value_is_refused)
{
    sty_lexicon *lexicon = sty_lexicon_new();
    sty_int one = sty_int_small(1), widest, result;
    assert_false(sty_int_compute(lexicon, STY_DIVIDE, one, sty_int_small(0), &result));
    assert_false(sty_int_compute(lexicon, STY_REMAINDER, one, sty_int_small(0), &result));
    assert_false(sty_int_compute(lexicon, STY_SHIFT_RIGHT, one, sty_int_small(-1), &result));
    assert_true(sty_int_compute(lexicon, STY_SHIFT_LEFT, one, sty_int_small(STY_INT_MAX_BITS - 1),
                                &widest));
    assert_false(sty_int_compute(lexicon, STY_ADD, widest, widest, &result));
    assert_false(sty_int_compute(lexicon, STY_SHIFT_LEFT, one, widest, &result));
    assert_true(sty_int_compute(lexicon, STY_SHIFT_RIGHT, widest, widest, &result));
    assert_int_equal(sty_int_to_i64(result), 0);

    static const char *const malformed[] = {"", "-", "+1", "1 ", "--1", "1a", "0x1"};
    for (size_t i = 0; i < STY_COUNT(malformed); i++)
        assert_false(sty_int_parse(lexicon, malformed[i], strlen(malformed[i]), 10, &result));
    char ones[STY_INT_MAX_BITS + 1];
    memset(ones, '1', sizeof ones);
    assert_false(sty_int_parse(lexicon, ones, sizeof ones, 2, &result));
    assert_false(sty_int_import(lexicon, ones, STY_INT_MAX_BITS / 8 + 1, false, &result));
    sty_lexicon_free(lexicon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_matches_128_bits),
        cmocka_unit_test(conversions_match_128_bits),
        cmocka_unit_test(factorials_match_gmp_in_every_base_and_as_bytes),
        cmocka_unit_test(what_has_no_value_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
