#!/usr/bin/env bash
# Warnings come from the original, and no option changes the program behind suif's back.
# shellcheck source=tests/cc/harness.sh
. "$(dirname "$0")/harness.sh"

cat >quiet.c <<'END'
#include <stdio.h>
#define SAME(a, b) ((a) == (b))
int main(int count, char **words)
{
    switch (count) {
    case 1: count++; /* fall through */
    default: return !SAME(words, words);
    }
}
END
echo 'int f(void) { int unused; return 0; }' >early.c
echo 'int f(int i) { int a[2] = {i, i}; return a[2]; }' >late.c
echo 'int main(void) { return undeclared(); }' >implicit.c
strict=(-O2 -Wall -Wextra -pedantic -Werror -c)
suif cc "${strict[@]}" quiet.c
as_cc "${strict[@]}" early.c
as_cc "${strict[@]}" late.c
has "$top/got" array-bounds 'status 1'
as_cc -Wall -c early.c
printf '#warning once\n#pragma message "once"\n' >told.c
as_cc -c told.c
as_cc -Werror=implicit-function-declaration -c implicit.c
suif cc "${strict[@]}" --warnings parser late.c
suif cc -O2 -Wall --warnings=all -c late.c 2>stderr
has stderr array-bounds

# The reader computes these bounds, so it must know the target, for a .i file too.
cat >types.c <<'END'
_Static_assert(sizeof(L'a') == 2, "wchar_t");
_Static_assert((char)-1 > 0, "char");
int inline, restrict;
END
flags=(-fshort-wchar -funsigned-char -ansi)
cc -E "${flags[@]}" types.c -o types.i
suif cc -c "${flags[@]}" types.c types.i
if [[ $(uname -m) == x86_64 ]]; then
    echo '_Static_assert(sizeof(struct { long a; double b; }) == 12, "i386");' >small.i
    suif cc -c -m32 small.i
fi
for flag in -fshort-enums -fpack-struct=2 -fms-extensions -fexec-charset=IBM1047; do
    refuses 1 "'$flag' is not supported" suif cc -c "$flag" main.c
done
SUIF_CC='cc -fshort-enums' refuses 1 "'-fshort-enums' is not supported" suif cc -c main.c
SUIF_CC='cc -fshort-enums' refuses 1 "'-fshort-enums' is not supported" suif run main.c
refuses 1 "'-mms-bitfields' is not supported" suif run -mms-bitfields main.c
suif cc -c -fshort-enums -fno-short-enums -finput-charset=utf-8 main.c

cat >threads.c <<'END'
#define THREADS 3
int main(void)
{
    int count = 0;
#pragma omp parallel num_threads(THREADS) reduction(+ : count)
    count++;
    return count != 3;
}
END
suif cc -fopenmp threads.c -o threads
./threads

# What only suif refuses is an error, with no object.
echo "int deep = $(printf '(%.0s' {1..4100}) 1 $(printf ')%.0s' {1..4100});" >refused.c
cc -fsyntax-only refused.c
refuses 1 'refused.c:1:' suif cc -w -c refused.c
[[ ! -e refused.o ]]
leaves_no_scratch
