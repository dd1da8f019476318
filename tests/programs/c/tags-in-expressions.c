// A struct, union or enum can be defined in a cast, a sizeof, a result type or a parameter list.
#include <stdio.h>
struct pair { int a, b; } make(int a) { return (struct pair){ a, -a }; }
static int first(struct unknown *p) { return p == 0; }
static int sum(struct local { int x, y; } *p) { struct local q = { 1, 2 }; return q.x + q.y + !p; }
struct unknown { char c[3]; };
int main(void)
{
    size_t n = sizeof(struct big { long v[3]; }) + sizeof(enum { ONE = 1, TWO });
    struct big b = { { ONE, TWO } };
    unsigned bits = (union { float f; unsigned u; }){ 1.5f }.u;
    int r = ({ struct t { int v; } t = { 7 }; t; }).v;
    printf("%zu %ld %x %d %d %d %d\n", n, b.v[1], bits, make(2).b, first(0), sum(0), r);
    printf("%zu\n", sizeof(struct unknown));
    return 0;
}
