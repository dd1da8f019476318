#!/usr/bin/env bash
# Names in pragmas follow their symbols, and macros in OpenMP pragmas are expanded.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >threads.c <<'END'
#include <stdio.h>
#define TEAM 3
#pragma weak absent
int absent(void);
static int own;
#pragma omp threadprivate(own)
#pragma omp declare simd uniform(factor)
static int scaled(int n, int factor) { return n * factor; }
int main(void)
{
    struct { int chunk; } plan = {2};
    int max = 0, dynamic = 1, chunk = 4, total = 0, team = 0;
#pragma omp parallel for reduction(max: max) reduction(+: total) schedule(dynamic, chunk + plan.chunk)
    for (int i = 0; i < 100; i++) {
        total += scaled(i, dynamic);
        max = i > max ? i : max;
    }
#pragma omp parallel num_threads(dynamic ? TEAM : chunk) reduction(+: team)
    {
        own++;
#pragma omp task if(TEAM > 5) shared(team)
        team++;
    }
#ifdef _OPENMP
    puts("OpenMP");
#endif
    printf("%d %d %d %d\n", max, total, team, absent != 0);
}
END

# gives FILE OUTPUT
gives() {
    cc -fopenmp "$1" -o program
    [[ $(./program) == "$2" ]] || fail "$1 printed '$(./program)'"
}

for compiler in cc clang-19; do
    SUIF_CC=$compiler suif run threads.c -o out.c
    lacks out.c TEAM OpenMP _OPENMP _REENTRANT
    gives out.c '99 4950 3 0'
    SUIF_CC=$compiler suif run out.c -o again.c
    diff -u out.c again.c
done
suif run - --from c -o piped.c <threads.c
gives piped.c '99 4950 3 0'
suif run -fopenmp -pthread -O -O2 -mtune=generic -iquote . -isystem. threads.c -o out.c
gives out.c $'OpenMP\n99 4950 3 0'

suif run threads.c -o ir.json
sed -E 's/"name": ?"(absent|own|factor|max|dynamic|total|team)"/"name": "new_\1"/' ir.json >renamed.json
suif run renamed.json -p gc-symbols -o renamed.c
tr -d ' ' <renamed.c >tight
has tight weaknew_absent 'threadprivate(new_own)' 'uniform(new_factor)' 'reduction(max:new_max)' \
    'schedule(dynamic,chunk+plan.chunk)' 'num_threads(new_dynamic?3:chunk)'
gives renamed.c '99 4950 3 0'

# The printer's own renaming shows too.
sed -E 's/"name": ?"total"/"name": "max"/' ir.json >clashing.json
suif run clashing.json -o clashing.c
gives clashing.c '99 4950 3 0'
