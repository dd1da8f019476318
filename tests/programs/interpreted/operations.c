// Each operation on constants of each type, which `fold` can compute and the opcodes must agree on.
#include <stdio.h>

#define SHOW(T, e) printf("%s %s = %Lg %llx\n", #T, #e, (long double)(e), (unsigned long long)(T)((e) != 0))
#define BITS(T, e) printf("%s %s = %llx %llx\n", #T, #e, (unsigned long long)(T)(e), (unsigned long long)((__int128)(T)(e) >> 64))
#define ORDER(T, a, b) printf("%d%d%d%d%d%d%d\n", (T)a == (T)b, (T)a != (T)b, (T)a < (T)b, (T)a <= (T)b, (T)a > (T)b, (T)a >= (T)b, !(T)a)
#define PAIR(T, a, b) \
    BITS(T, (T)a + (T)b); BITS(T, (T)a - (T)b); BITS(T, (T)a * (T)b); BITS(T, (T)a / (T)b); \
    BITS(T, (T)a % (T)b); BITS(T, (T)a & (T)b); BITS(T, (T)a | (T)b); BITS(T, (T)a ^ (T)b); \
    BITS(T, (T)a >> 3); BITS(T, (T)b << 5); BITS(T, -(T)a); BITS(T, ~(T)a); ORDER(T, a, b); \
    SHOW(T, (float)(T)a); SHOW(T, (double)(T)a); SHOW(T, (long double)(T)a)
#define INTEGERS(T) PAIR(T, -77, 5); PAIR(T, 0x1234567, 9); PAIR(T, 3, 3); BITS(T, (T)99.9); BITS(T, (T)100.5f)
#define REAL_PAIR(T, a, b) \
    printf("%La %La %La %La %La\n", (long double)((T)a + (T)b), (long double)((T)a - (T)b), \
           (long double)((T)a * (T)b), (long double)((T)a / (T)b), (long double)-(T)a); ORDER(T, a, b)
#define REALS(T) REAL_PAIR(T, 0.1L, 3); REAL_PAIR(T, -0.0, 1e10); REAL_PAIR(T, 7, 7); BITS(unsigned long, (T)1e19)

int main(void)
{
    INTEGERS(signed char);
    INTEGERS(unsigned short);
    INTEGERS(int);
    INTEGERS(unsigned);
    INTEGERS(long);
    INTEGERS(unsigned long);
    INTEGERS(__int128);
    INTEGERS(unsigned __int128);
    REALS(float);
    REALS(double);
    REALS(long double);
}
