// Each context has its own implicit conversions, and explicit casts among them must stay.
#include <stdio.h>
#define KIND(e) _Generic((e), int: "int", unsigned: "unsigned", long: "long", unsigned long: "ulong", \
    float: "float", double: "double", char *: "char *", const char *: "const char *", void *: "void *", \
    const void *: "const void *", default: "other")
struct bits { unsigned small : 3; unsigned long wide : 40; };
int main(void)
{
    char c = -3, text[] = "abc";
    unsigned short s = 65535;
    unsigned u = 1;
    float f = 0.1f;
    const void *any = text;
    struct bits b = { 7, 0xffffffffff };
    printf("%s %s %s %s\n", KIND(c + s), KIND(u + c), KIND(u + 1L), KIND(f * 2));
    printf("%s %s %s\n", KIND(c ? text : 0), KIND(c ? text : any), KIND(c ? (void *)0 : (const char *)text));
    printf("%d %d %ld %.12f\n", c < u, b.small - 8 < 0, (long)(b.wide + 1), f * (double)f);
    c *= 1.5;
    s /= -1;
    u <<= 2L;
    printf("%d %d %u %c %c\n", c, s, u, 1[text], (text + 2)[c + 3]);
    printf("%d %d %d\n", - -c, +(+c), -(--c) * 0);
    c ? (void)puts("void") : (void)0;
    return u;
}
