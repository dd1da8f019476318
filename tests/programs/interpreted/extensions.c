// Builtins, vectors, nested functions, and storage on the stack.
#include <alloca.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

typedef int four __attribute__((vector_size(16)));

static int apply(int (*f)(int), int x) { return f(x); }

static int search(int wanted)
{
    __label__ found;
    int tries = 0;
    int probe(int x)
    {
        tries++;
        if (x == wanted)
            goto found;
        return apply(probe, x + 1);
    }
    probe(0);
found:
    return tries;
}

// Together the arrays are far larger than any stack.
static long reuse(int size)
{
    long sum = 0;
    int round = 0, *kept = alloca(sizeof *kept);
    *kept = 11;
again: {
    char bytes[size];
    bytes[0] = 1, bytes[size - 1] = 2;
    sum += bytes[0] + bytes[size - 1] + sizeof bytes;
    if (++round < 2000)
        goto again;
}
    return sum + *kept;
}

static int bumped(int i, int outer[i++], int (*inner)[i += 2]) { return i; }

static long depth(long n) { return n ? 1 + depth(n - 1) : 0; }

int main(void)
{
    volatile unsigned bits = 0x00f0f000;
    volatile long big = LONG_MAX;
    volatile double zero = 0;
    printf("%d %d %d %d %d %x\n", __builtin_clz(bits), __builtin_ctzl(bits), __builtin_popcount(bits),
           __builtin_parity(bits + 1), __builtin_clrsb(-bits), __builtin_bswap32(bits));
    long product;
    unsigned char small;
    int over = __builtin_mul_overflow(big, 2, &product), under = __builtin_sub_overflow(1, 2, &small);
    printf("%d %ld %d %d %d\n", over, product, under, small, __builtin_add_overflow_p(big, -1, big));
    printf("%d %d %d %d %d %d\n", !!isnan(zero / zero), isinf(-1 / zero), !!signbit(-zero),
           fpclassify(1e-40f + (float)zero) == FP_SUBNORMAL, isunordered(zero, NAN), isless(zero, 1));
    int cell = 5, expected = 4;
    int first = __atomic_compare_exchange_n(&cell, &expected, 8, 0, 5, 5);
    int old = __sync_fetch_and_nand(&cell, 6), swapped = __sync_val_compare_and_swap(&cell, ~4, 3);
    printf("%d %d %d %d %d\n", first, expected, old, swapped, __atomic_add_fetch(&cell, 4, 5));
    four a = {1, 2, 3, 4}, b = (a * a + 1) << 1, c = __builtin_shuffle(a, b, (four){7, 0, 5, 2}), d = c > 3;
    for (int i = 0; i < 4; i++)
        printf("%d %d %d\n", b[i], c[i], d[i]);
    typedef unsigned char bytes __attribute__((vector_size(4)));
    printf("%x\n", (unsigned)((bytes)bits / 2));
    printf("%d\n", bumped(10, NULL, NULL));
    _Complex int z = 3 + 4i;
    z = z * z * (1 + 2i) / 5;
    printf("%d %d\n", __real__ z, __imag__ z);
    printf("%d %ld %ld\n", search(6), reuse(1 << 20), depth(100000));
}
