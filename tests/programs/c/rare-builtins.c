// Builtins in constant expressions, and those that take attributes or have types of their own.
#include <stdio.h>

struct s { char c; int i __attribute__((aligned(8))); };
__attribute__((noinline)) void kept(void) {}

_Static_assert(__builtin_classify_type(1.0) == 8 && __builtin_classify_type("") == 5, "");
_Static_assert(__builtin_classify_type((struct s){0}) == 12, "");
_Static_assert(__builtin_mul_overflow_p(1 << 30, 2, 0) && !__builtin_mul_overflow_p(1 << 30, 2, 0u), "");
_Static_assert(__builtin_sub_overflow_p(1, 2, 0ul) && !__builtin_add_overflow_p(-1, 1u, (char)0), "");

#ifdef __x86_64__
__attribute__((ms_abi)) static int second(int n, ...)
{
    __builtin_ms_va_list list;
    __builtin_ms_va_start(list, n);
    n = __builtin_va_arg(list, int);
    __builtin_ms_va_end(list);
    return n;
}
#else
#define second(a, b) b
#endif

static int last(int n; const char text[n][n], int n);
static int last(int n; const char text[n][n], int n)
{
    return text[n - 1][n - 1] + sizeof *text;
}

int main(void)
{
    struct s s = {0, 1};
    printf("%d %d %d %d\n", __builtin_has_attribute(kept, noinline),
           __builtin_has_attribute(struct s, packed), __builtin_has_attribute(s.i, aligned(8)),
           __builtin_has_attribute(s.i, aligned(4)));
    _Static_assert(sizeof __sync_fetch_and_add_4(&s.i, 1) == 4, "");
    printf("%d %d\n", second(1, 7), last((const char[2][2]){{1, 2}, {3, 4}}, 2));
    return 0;
}
