#!/usr/bin/env bash
# annotate-ranges: what it says of each statement.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >ranges.c <<'END'
void use(int);
void paper(int v1)
{
    if (v1 >= 0 && v1 <= 10) {
        int v2 = v1 - 5, v3 = -5;
        int sum = v1 + v2;
        use(sum >= v3);
    }
}
void triangle(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            use(i - j);
}
void changed(int n, int c)
{
    int k = 77;
    while (c--) {
        use(k);
        k = n;
    }
    if (c) {
        k = 88;
        use(k);
    }
    use(n);
}
void wrapped(unsigned long n)
{
    if (n < 9) {
        unsigned long m = n - 1;
        use(m > 3);
    }
}
END
suif run ranges.c -p annotate-ranges,annotate-ranges -o ranges.suif
suif dump ranges.suif --only paper >shown
has shown '"[0, 10]"' '"v1 - 5, in [-5, 5]"' '"-5"' '"2*v1 - 5, in [-5, 15]"'
suif dump ranges.suif --only triangle >shown
has shown '"[0, n - 1]"' '"[0, i]"'
suif dump ranges.suif --only changed >shown
[[ $(grep -c '"88"' shown) == 1 ]] || fail "k is 88 at one statement"
lacks shown '"77"'
suif dump ranges.suif --only wrapped >shown
lacks shown '[-1'
