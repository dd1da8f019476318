#!/usr/bin/env bash
# normalize-loops and outline-loops do what each loop's comment says, and programs do as before.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# same PROGRAM ARGUMENT...: the output is left in changed.c.
same() {
    cc -w "$1" -o original
    suif run "$@" --auto --verify-each -o changed.c
    cc -Werror=implicit-function-declaration -Werror=incompatible-pointer-types changed.c -o changed
    cmp <(./original) <(./changed)
}

# verdicts PROGRAM PASS: the remarks are those of the comments `/* expect: VERDICT */`.
verdicts() {
    suif run "$1" -p "$2" --remarks remarks.json -o ignored.suif
    diff <(grep -n 'expect: ' "$1" | sed -E 's/^([0-9]+):.*expect: ([a-z]+).*/\1 \2/') \
        <(python3 -c 'import json, sys
for line in sys.stdin: print("{line} {verdict}".format(**json.loads(line)))' <remarks.json)
}

verdicts counting.c normalize-loops
same counting.c -p normalize-loops
has changed.c 'for (; i < 9; i += 2)' 'for (i = 0; i < n; i++) /* expect: counted'
same counting.c -p lower-c,normalize-loops
same counting.c -p normalize-loops,outline-loops,to-cfg

verdicts outlining.c outline-loops
same outlining.c -p outline-loops
has changed.c 'static void sum_loop1(int *total_out, const int *values, int n)' \
    'sum_loop1(&total, values, n);'
same outlining.c -p outline-loops,outline-loops
same outlining.c -p lower-c,outline-loops --require no_c
same outlining.c -p to-cfg,to-statements,outline-loops

# `restrict` promises nothing beyond its block, or of a pointer that was copied before the loop.
cat >restrict.c <<'END'
void shift(int *restrict p, int n) { int *q = p + 1; for (int i = 0; i < n; i++) q[i] = p[i]; }
void twice(int *a) { { int *restrict r = a; *r = 1; } { int *restrict s = a; *s += 1; } }
END
suif run restrict.c -p outline-loops -o changed.c
has changed.c 'shift_loop1(int *q, int *p, int n)'
suif run restrict.c -p lower-c,to-cfg -o changed.c
lacks changed.c 'restrict r' 'restrict s'

# One procedure with a directive stays as it is, and stops no pipeline.
cat >threads.c <<'END'
void shared(int *a) {
#pragma omp parallel for
    for (int i = 0; i < 8; i++) a[i] += 2 * 3;
}
int alone(int x) { int k = 2; return x + k * 3; }
END
for route in '' '--via-disk steps'; do
    # shellcheck disable=SC2086
    suif run threads.c -p lower-c,to-cfg,to-ssa,sccp,dce,from-ssa $route -o threads.out.c 2>notes
    has notes "'shared' is left as it is"
    has threads.out.c '#pragma omp parallel for' 'a[i] += 2 * 3;' 'x + 6'
done
refuses 1 "needs property 'no_c'" suif run threads.c -p to-cfg -o threads.out.c
