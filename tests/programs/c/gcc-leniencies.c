// What gcc takes with a warning at most: raw strings, vector modes, stray pragmas, huge numbers,
// values for empty members, and a typedef that is aligned anew.
#include <stddef.h>
#include <stdio.h>

typedef int v4 __attribute__((mode(V4SI)));
typedef float __attribute__((__mode__(__V2DF__))) v2;
typedef int t;
t before;
typedef int t __attribute__((aligned(32)));
t after;
struct hollow { struct {} e; int a; struct { int none[0]; int b; } inner; int c; };
struct hollow h = {1, 2, 3, 4, 5};
#pragma pack(3)
struct path { int x; struct { int y, z; } step[2]; };
enum {
#pragma vendor first
    A,
#pragma vendor second
    B
};
int table[] = {
#pragma vendor third
    1,
#pragma vendor fourth
    2};

static int first(int a[_Atomic 2])
#pragma vendor fifth
{
    return _Generic(&a, int *_Atomic *: a[0], default: -1);
}

int main(void)
{
    const char *raw = R"x(a\n)" "b
  # not a directive
)x" "\tc" R"()";
    printf("%s %zu %zu %s\n", raw, sizeof(LR"(ab\)"), sizeof u8R"-(é)-", R"(\t)");
    printf("%d %s\n", __builtin_LINE(), __builtin_FILE());
    v4 v = {1, 2, 3, 4};
    v2 w = {0.5, 1.5};
    printf("%d %g %zu\n", (v + v)[3], (w * w)[1], sizeof w[0]);
    printf("%zu %zu\n", __alignof__(before), __alignof__(after));
    printf("%d %d %d\n", h.a, h.inner.b, h.c);
    printf("%llu %zu\n", (unsigned long long)0x123456789abcdef012, sizeof 18446744073709551617);
    printf("%zu\n", offsetof(struct path, step->z));
    int sum = (***first)(table) +
#pragma vendor sixth
              first(table)
#pragma vendor seventh
              + B;
    if (sum) {
        sum++;
    }
#pragma vendor eighth
    else
        sum--;
    printf("%d\n",
#pragma vendor ninth
           sum);
    return 0;
}
