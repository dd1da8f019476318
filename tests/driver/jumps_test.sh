#!/usr/bin/env bash
# How lowered code reads as C, and what is refused.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >cases.c <<'END'
int puts(const char *);
int f(int n) {
    int total = 0;
    while (n--) {
        switch (n) {
        case 1: case 2: total++; break;
        case 3: continue;
        case 4: switch (total) { case 0: total = 7; break; default: return 0; } break;
        default: puts("other");
        }
        if (total > 9) break;
    }
    return total;
}
END
suif run cases.c -p lower-c -o lowered.c
has lowered.c 'case 2:' 'case 0:' 'default:' 'break;' 'continue;' 'puts("other")'
lacks lowered.c goto

echo 'int f(int n) { if (n) n = 3; return n; }' >choice.c
suif run choice.c -p lower-c,to-cfg -o graph.c
[[ $(grep -c goto graph.c) == 1 && $(grep -c ':$' graph.c) == 1 ]] || fail "graph.c has spare jumps"
refuses 2 "pass 'from-ssa' would supply it" suif run choice.c -p lower-c,to-cfg,to-ssa -o never.c

# C as it was written keeps its freedom of order.
echo 'int g(void); int f(void) { return g() - g(); }' >open.c
suif run open.c -o same.c
has same.c 'return g() - g();'

echo 'file_set(symbols: { integer_type vast(bit_size: 129, is_signed: true) }, externals: {}) {
    file("a") { var x(definition: x#def): vast } in { define(x) } }' >vast.sir
refuses 1 'cannot print integer_type as C: it is wider than 128 bits' suif run vast.sir -o never.c
