// <tgmath.h> and <stdatomic.h>, which each compiler builds on extensions of its own. The assertions
// check the reader's types.
#include <stdatomic.h>
#include <stdio.h>
#include <tgmath.h>

#define HAS_TYPE(e, type) _Static_assert(_Generic(e, type: 1, default: 0), #e)

int main(void)
{
    float f = 2;
    long double l = 3;
    float complex z = 1 + 2 * I;
    short s = 4;
    HAS_TYPE(sqrt(f), float);
    HAS_TYPE(sqrt(s), double);
    HAS_TYPE(pow(f, 2), double);
    HAS_TYPE(pow(f, l), long double);
    HAS_TYPE(pow(z, 2.0), double complex);
    HAS_TYPE(fabs(z), float);
    HAS_TYPE(carg(f), float);
    HAS_TYPE(ldexp(f, 2), float);
    HAS_TYPE(lround(l), long);
    printf("%.9g %.17g %Lg %g\n", sqrt(f) * 3, sqrt(s) + 1, pow(f, l), cimag(conj(z)));

    atomic_long count = 5;
    atomic_flag flag = ATOMIC_FLAG_INIT;
    long expected = 7;
    HAS_TYPE(atomic_fetch_add(&count, 1), long);
    long old = atomic_fetch_add(&count, 2) + atomic_flag_test_and_set(&flag);
    if (atomic_compare_exchange_strong(&count, &expected, 9))
        count *= 3;
    printf("%ld %ld %d\n", old, atomic_load(&count), atomic_flag_test_and_set(&flag));
#ifdef __clang__
    long *_Nullable maybe = &old, *_Nonnull surely = maybe;
    printf("%ld\n", *surely);
#endif
    return 0;
}
