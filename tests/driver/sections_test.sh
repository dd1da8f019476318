#!/usr/bin/env bash
# annotate-sections notes what loops and procedures use and define.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# The first procedure is the example of the Cetus paper.
cat >stencil.c <<'END'
double A[101][101], B[101][101];
void smooth(void)
{
    int i, j, c = 2, N = 100;
    for (i = 1; i < N; i++)
        for (j = 1; j < N; j++)
            B[c * i - i][j] = (A[i - 1][j] + A[i + 1][j] + A[i][j - 1] + A[i][j + 1]) / 4;
}
void edges(double *a, int n)
{
    a[0] = 0;
    for (int i = 1; i <= n - 2; i++)
        a[i] = a[i - 1];
    a[n - 1] = 0;
}
void rows(void)
{
    for (int i = 2; i < 7; i++)
        edges(B[i], 10);
}
END
suif run stencil.c -p annotate-sections --verify-each -o once.suif
suif dump once.suif >once.txt
has once.txt '"A[0:100][0:100]"' '"B[1:99][1:99]"' '"A[i - 1:i + 1][0:100]"' \
    'a[0:n - 1]' '"B[2:6][0:9]"'

suif run once.suif -p annotate-sections -o twice.suif
cmp once.txt <(suif dump twice.suif)
cmp <(suif run stencil.c --to c -o -) <(suif run twice.suif --to c -o -)
