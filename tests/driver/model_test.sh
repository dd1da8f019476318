#!/usr/bin/env bash
# What the analyses of loops see of a procedure, as `--to model` writes it.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# shows [-p PASSES] CODE TEXT...: the model of the code has every text.
shows() {
    local passes=()
    if [[ $1 == -p ]]; then
        passes=(-p "$2")
        shift 2
    fi
    printf '%s\n' "$1" >t.c
    suif run t.c "${passes[@]}" --to model -o model
    (has model "${@:2}") || fail "the model of '$1' is $(cat model)"
}

# Counted loops
f='int a[100]; void g(void); void f(int n, int m, unsigned u, unsigned long z, int *p, int *q)'
shows "$f { for (int i = 1; i <= n; i++) a[i - 1] = 0; }" 'i from 1 to n' 'write a[i - 1 by 4]'
shows "$f { for (int i = n; i > 0; i--) a[i] = 0; }" 'count from -n to -1, i is -count'
shows "$f { for (int i = 2; i < 11; i += 3) a[i] = 0; }" 'count from 0 to 2, i is 3*count + 2'
shows "$f { int i = 0; while (i != n) { a[i] = 0; i++; } }" 'i from 0 to n - 1'
shows "$f { for (int *r = a; r < a + 10; r++) *r = 0; }" 'from 0 to 9' 'write a[count by 4]'
shows "$f { for (unsigned long i = 0; i < z; i++) p[2 * i + 1] = 0; }" '(p)[2*i + 1 by 4]'
shows "$f { for (unsigned i = 0; i < u; i++) p[i + 1] = 0; }" '(p)[i + 1 by 4]'
shows "$f { if (m > 0) for (int i = 0; i < n; i += m) a[i] = 0; }" 'i is m*count'

# Loops that are not
shows "$f { for (int i = 0; i < n; i += m) a[i] = 0; }" 'the sign of its step is not known'
shows "$f { for (int i = 0; i < n; i++) i += a[i]; }" 'its body writes its index'
shows "$f { for (int i = 0; i < n; i++) n = a[i]; }" 'its limit may change'
shows "$f { for (int i = 0; i < *q; i++) p[i] = 0; }" 'its limit may change'
shows "$f { for (int i = 0; i < n; i += m) m = 2; }" 'its step may change'
shows "$f { for (unsigned char i = 0; i < n; i++) a[i] = 0; }" 'its index may wrap'
shows "$f { for (unsigned i = u; i >= 0; i--) a[i] = 0; }" 'its index may wrap'
shows "$f { for (unsigned i = 0; i < u; i += 2) a[i] = 0; }" 'its index may wrap'
shows "$f { for (int i = m; i < u; i++) a[i] = 0; }" 'is compared as unsigned'
shows "$f { for (int i = 0; i != n; i++) if (a[i]) break; }" 'may pass its limit'
shows "$f { while (m < n) { if (a[m]) continue; m++; } }" 'passes over the step'
shows "$f { goto in; for (m = 0; m < n; m++) in: a[m] = 0; }" 'a jump leads into it'
shows "$f { again: a[m] = 0; if (++m < n) goto again; }" 'made of a jump backward' 'a[m by 4]'
shows "int setjmp(void *); $f { setjmp(p); for (m = 0; m < n; m++); }" 'cannot be seen'
shows "$f { do { if (n) break; a[1] = 0; } while (0); }" 'label'
lacks model loop

# Values
shows "$f { for (int i = 0; i < 300; i++) p[(unsigned char)i] = 0; }" '[uint8(i) by 4]'
shows "$f { for (int i = 0; i < 200; i++) p[(unsigned char)i] = 0; }" '[i by 4]'
shows "$f { p[u + 1] = 0; }" '[uint32(u + 1) by 4]'
shows "$f { int k = 0; for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) p[k++] = 0; }" \
    'k gains (i*i + i) / 2' '[(i*i + i + 2*j) / 2 by 4]'
shows "$f { int k = 0; for (int i = 0; i < n; i++) k += 2; p[k] = 0; }" '[2*max(n, 0) by 4]'
shows "$f { int k = 0; if (n < 1) return; for (int i = 0; i < n; i++) k++; p[k] = 0; }" '[n by 4]'
shows "$f { int k = 0; for (int i = 0; i < n; i++) { if (a[i]) break; k++; } p[k] = 0; }" '[k by 4]'
shows "$f { for (int i = 0; i < n; i++) if (a[i]) p[m++] = 0; }" '[m by 4]'
lacks model gains
shows "$f { for (int i = 0; i < n; i++) *p++ = 0; }" 'p gains 4*i' '(p)[i by 4]'

# Memory
shows "static int size = 7; $f { for (m = 0; m < size; m++) p[m] = 0; }" 'm from 0 to 6'
shows "int size = 7; $f { for (m = 0; m < size; m++) a[m] = 0; }" 'm from 0 to size - 1'
shows "int size = 7; $f { for (m = 0; m < size; m++) g(); }" 'its limit may change'
shows "static int size = 7; $f { size++; for (m = 0; m < size; m++); }" 'm from 0 to size - 1'
shows "static volatile int size = 7; $f { for (m = 0; m < size; m++); }" 'its limit may change'

# References
shows 'void f(int n, double a[n][n + 1]) { a[2][3] = 0; }' '(a)[2 by 8*n + 8][3 by 8], size 8'
shows 'struct { int n, v[9]; } s[5]; void f(int i) { s[i].v[2] = 0; }' 's[i by 40][4 by 1][2 by 4]'
shows 'union { int v[9]; struct { int h, v[8]; } t; } u; void f(int i) { u.t.v[i] = 0; }' \
    'u[i + 1 by 4]'
shows 'struct { int n; unsigned a : 9, b : 9; } s; void f(void) { s.b = 0; }' \
    's[4 by 1], size 3, inexact'
shows 'int a[9][9]; void f(int i) { for (int j = 0; j < 9; j++) a[i][j + 1] = 0; }' \
    'a[j + 9*i + 1 by 4]'
shows '_Thread_local int t; void f(void) { t = 0; }' 'write t, size 4, volatile'
shows '_Thread_local int t; int *f(void) { return &t; }' 'read t, size 4, volatile'
shows 'int a[9][9]; static void g(int *r) { r[1] = 0; } void f(int i) { g(&a[i][2]); g(a[i] + 8); }' \
    'write a[i by 36][3 by 4]' 'write a[9*i + 9 by 4]'

# Control
shows "$f { for (m = 0; m < n; m++) { if (p[m]) goto next; a[m] = 0; next:; } }" 'm from 0' 'skipped'
lacks model 'left early'
shows "$f { for (m = 0; m < n; m++) switch (p[m]) { case 1: break; default: return; } }" 'left early'
shows "$f { for (m = 0; m < n; m++) a[m] = ({ if (p[m]) break; 1; }); }" 'left early'
shows "void h(int *); $f { { int c __attribute__((cleanup(h))); } }" 'opaque'
shows -p lower-c "$f { for (int i = 0; i < n; i++) a[i + 1] = 0; }" 'write a[i + 1 by 4]'

# Values, addresses and facts, turned back into code, are those that the program has when it runs.
cat >claim.c <<'END'
#include <stdio.h>
#include <stdlib.h>
static long count;
long claim(long found, long claimed, long facts)
{
    if (found != claimed || !facts)
        abort();
    count++;
    return found;
}
__attribute__((destructor)) static void report(void) { printf("%ld\n", count); }
END
cat >walks.c <<'END'
int a[4000], *mid = a + 2000, dims[2] = {3, 4}, sum;
struct box { int n; short v[20]; struct box *next; } boxes[3] = {{4, {0}, boxes + 1}, {3}};
static void inductions(int n, int m)
{
    int i, j, k = m, s = 0, *p = mid;
    unsigned char c = 250;
    unsigned u = -3;
    for (i = m; i < n; i++) {
        for (j = 0; j < i; j++)
            mid[k++] = j;
        sum += k + s + c + (u + 1 > 9) + p[1];
        s += 2 * i + n, c += 3, u++, p -= 2;
    }
    for (j = n; j >= m; j -= 3)
        sum += mid[j / 2] + mid[j % 3] + mid[j >> 1] + mid[j & 3] + mid[(signed char)(j * 40)] + i + k;
    for (i = 0; i < n; i++) {
        int low = i < m ? i : m, far = n - i;
        for (j = low; j <= far; j += 2)
            if (j > 1 && j != 3)
                sum += mid[j - low] + s;
            else
                sum += mid[far];
        sum += j + 1;
    }
}
static void reassigned(int n, int m)
{
    int t = n + 1, i = 0;
    n = 2;
    for (int r = 0; r < 3; r++) {
        for (int j = 0; j < 2; j++)
            sum += mid[t + j] + n + m;
        m += t;
    }
    while (i < t) {
        if (i == m)
            goto next;
        sum += mid[i + n];
    next:
        sum += i + 1;
        i += 2;
    }
    for (unsigned long z = m; z < 5; z++)
        sum += mid[z - 1] + (z - 1 < 3);
    for (int j = m; j < 3; j++)
        sum += mid[(int)((unsigned long)(j * 0x55555556L) >> 32)];
    for (unsigned z = 5; z > 0; z--)
        sum += mid[(int)(z - 3)] + (z - 2 > 7);
}
static void memory(struct box *b, int n)
{
    double v[n][n + 1];
    for (int r = 0; r < 2; r++, dims[1]--)
        for (int i = 0; i < dims[0]; i++)
            for (int j = 0; j < dims[1]; j++)
                v[i % n][j % n] = a[i * dims[1] + j];
    dims[1] = 4;
    for (; b; b = b->next)
        for (int i = 0; i < b->n; i++)
            b->v[b->n - i] = (short)v[0][0];
}
int main(void)
{
    for (int n = -2; n < 7; n++)
        for (int m = -3; m < 5; m++) {
            inductions(n, m);
            reassigned(n, m);
        }
    memory(boxes, 3);
}
END
suif run walks.c --load ../claims.so -p check-claims -o checked.c
cc -w checked.c claim.c -o checked
./checked >count
(($(cat count) > 5000)) || fail "only $(cat count) claims were checked"
