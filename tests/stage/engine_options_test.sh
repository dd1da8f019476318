#!/usr/bin/env bash
# The options of specialize, and what it refuses.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"

cat >given.c <<'END'
enum colour { RED, GREEN = 7 };
struct pair { int a, b; };
static const int primes[] = {2, 3, 5};
static int twice(int x) { return 2 * x; }
double number(signed char small, unsigned long large, double real, enum colour colour)
{
    return small + (double)(large >> 60) + real + colour;
}
int text(const char *string) { return string[0] * 1000 + string[2]; }
int named(const int *table, int (*apply)(int)) { return table ? apply(table[2]) : -1; }
int clash(int budget, int as) { return budget - as + twice(0); }
int whole(struct pair pair) { return pair.a; }
int clash_specialized(double);
int assembly(int n)
{
    __asm__("" : "+r"(n));
    return n;
}
int variadic(int count, ...) { return count; }
int calls(int n) { return assembly(n); }
END

# special FUNCTION KEY=VALUE...
special() {
    local settings=(--set "specialize.function=$1") setting
    for setting in "${@:2}"; do
        settings+=(--set "specialize.$setting")
    done
    suif run given.c -p specialize "${settings[@]}" --remarks remarks -o out.c
}

special number small=-0x10 large=0xF000000000000000 real=2.5e-1 colour=GREEN
has out.c 'double number_specialized(void)' 'return 6.25;'
special number "small='a'" real=1 as=other
has out.c 'double other(unsigned long large, enum colour colour)'
has remarks '"verdict": "specialized"' '"name": "other"'
printf 'a\0c' >bytes
special text string=@bytes
has out.c 'return 97099;'
special text string=@@=c
has out.c 'return 64099;'
special named table=primes apply=twice
has out.c 'return 10;'
special named table=NULL
has out.c 'return -1;'
special clash parameter.budget=50 parameter.as=8 as=difference
has out.c 'int difference(void)' 'return 42;'
special calls n=4
has out.c 'return assembly(4);'
has remarks "calls of 'assembly' stay: it has assembly"

refuses 1 'needs --set specialize.function=NAME' suif run given.c -p specialize -o out.c
refuses 1 "no function 'numbr'; did you mean 'number'?" special numbr
refuses 1 "'number' has no parameter 'smal'; did you mean 'small'?" special number smal=1
refuses 1 "did you mean 'budget'?" special number buget=1
refuses 1 "the value '128' for parameter 'small' of 'number' does not fit" special number small=128
refuses 1 'does not fit' special number large=-1
refuses 1 'does not fit' special number real=1e999
refuses 1 'is not an integer' special number small=1.5
refuses 1 'is not a number' special number small=
refuses 1 'is not a number' special number real=1x
refuses 1 'missing' special text string=@missing
refuses 1 'names no file' special text string=@
refuses 1 'names something of another type' special named table=twice
refuses 1 'is neither 0 nor the name' special named table=squares
refuses 1 'takes no number or pointer' special whole pair=1
refuses 1 "the name 'twice' is taken" special text as=twice
refuses 1 "takes a name for a function, not 'a-b'" special text as=a-b
refuses 1 "takes a name for a function, not 'int'" special text as=int
refuses 1 'is declared with another type' special clash parameter.as=1
refuses 1 'takes a number from 1 to' special text budget=0
refuses 1 "given.c:16:5: error: cannot specialize 'assembly': it has assembly" special assembly n=1
refuses 1 "a named parameter before '...'" special variadic count=1
