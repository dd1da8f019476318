#!/usr/bin/env bash
# Instrumented programs do as before, and report what their comments say they must.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# The report that the comments /* ENTRIES ITERATIONS SECONDS */ in these files call for.
expected() {
    grep -HnoE '/\* [0-9]+ [0-9]+ [0-9]+ \*/' "$@" | sed 's|/\* ||; s| \*/||'
}

# check PROGRAM SOURCE...
check() {
    "./$1" >out 2>report
    cmp out original.out
    sed -E 's/ loop in [a-z_0-9]+: ([0-9]+) entries, ([0-9]+) iterations, ([0-9]+)\.0+ s$/\1 \2 \3/' \
        report | diff <(expected "${@:2}") -
}

original() {
    cc -w "$@" clock.o -o original
    ./original >original.out
}

cc -c clock.c
original loops.c other.c
suif run loops.c -p instrument-loops -o timed.c
suif run other.c -p instrument-loops -o other_timed.c
for flags in -O0 -O2; do
    cc $flags -Wall -Wextra -Wno-implicit-fallthrough -Werror timed.c other_timed.c clock.o -o timed
    check timed loops.c other.c
done
has report 'loop in by_break:'

# A second run changes nothing, on IR or on C.
suif run loops.c -p instrument-loops,instrument-loops -o twice.c
cmp timed.c twice.c
suif run timed.c -p instrument-loops,gc-symbols -o again.c
cc again.c other_timed.c clock.o -o timed
check timed loops.c other.c

# With the real clock.
echo 'void spend(int seconds) { (void)seconds; }' >spend.c
cc timed.c other_timed.c spend.c -o real
./real 2>report | cmp - original.out
[[ $(wc -l <report) == $(expected loops.c other.c | wc -l) ]]

# No headers, the library's names taken, and every edition.
original clashes.c
for std in c89 c99 c11 gnu17; do
    suif run clashes.c -std=$std -p instrument-loops -o timed.c
    cc -std=$std -Wdeclaration-after-statement -Werror -fno-builtin timed.c clock.o -o timed
    check timed clashes.c
done
suif run clashes.c -p instrument-loops --set instrument-loops.do-once=true -o timed.c
cc -w timed.c clock.o -o timed
./timed >out 2>report
has report 'clashes.c:13: loop in main: 3 entries, 3 iterations'

# The timing code is out of reach of the program's pragmas.
printf '#pragma GCC optimize("O3")\nvoid f(int n) { while (n) n--; }\n' >pragma.c
suif run pragma.c -p instrument-loops -o timed.c
sed '/#pragma/q' timed.c >ahead
has ahead '__suif_loop_report(void)'

echo 'static int fprintf; int f(void) { for (;;) return fprintf; }' >hides.c
refuses 1 "the C library's 'fprintf'" suif run hides.c -p instrument-loops

original -fopenmp parallel.c
suif run parallel.c -p instrument-loops -o timed.c 2>notes
diff <(grep -n skipped parallel.c | cut -d: -f1) <(grep 'not instrumented' notes | cut -d: -f2)
for flags in -fopenmp -fno-openmp; do
    cc $flags timed.c clock.o -o timed
    check timed parallel.c
done
