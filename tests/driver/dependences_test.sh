#!/usr/bin/env bash
# annotate-dependences, on the example of Nestor's paper.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >nest.c <<'END'
double a[100][100];
void f(int n) {
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            a[i][j] = a[j][i] + a[i][j - 1];
}
void g(int n, int *p, int *q) {
    for (int i = 0; i < n; i++)
        p[i] = q[i];
}
END
suif run nest.c -p annotate-dependences -o once.suif
suif dump once.suif >once.txt
has once.txt 'anti a[j][i] at 5 -> a[i][j] at 5, level 1, direction (<, >), distance (?, ?)"' \
    'flow a[i][j] at 5 -> a[j][i] at 5, level 1, direction (<, >), distance (?, ?)"' \
    'flow a[i][j] at 5 -> a[i][j - 1] at 5, level 2, direction (=, <), distance (0, 1)"' \
    'flow p[i] at 9 -> q[i] at 9, level 1, direction (<), distance (?), may alias"'
lacks once.txt 'output a[' 'output p['

suif run once.suif -p annotate-dependences --set annotate-dependences.relations=true -o twice.suif
suif dump twice.suif >twice.txt
has twice.txt '[n] -> { [i0, i1] -> [i1, i0] :'
lacks twice.txt 'may alias:'
[[ $(grep -c '"dependences"' twice.txt) == 2 ]] || fail "the earlier annotations were kept"

suif run nest.c -o plain.c
suif run twice.suif -o annotated.c
cmp plain.c annotated.c
