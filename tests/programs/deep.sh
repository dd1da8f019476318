#!/usr/bin/env bash
# Sends a very long or very deep generated program through an IR file and back. It is written so that
# its tokens must come back unchanged, which is checked instead of running it: gcc takes minutes over
# some of these. The layout must keep lines short, and print the same again.
#
#   deep.sh SUIF KIND WORK_FOLDER
set -euo pipefail
suif=$1 kind=$2 work=$3
mkdir -p "$work"

# repeat COUNT FORMAT: each %d of the format, up to two, is the number of the repetition.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 0; i < count; i++) printf format "\n", i, i }'
}

generate() {
    case $kind in
    sum) echo 'int f(int x) { return x'; repeat 100000 '+ %d'; echo '; }' ;;
    logic) echo 'int f(int x) { return x'; repeat 100000 '&& x != %d'; echo '; }' ;;
    choice) echo 'int f(int x) { return'; repeat 10000 'x == %d ? %d :'; echo '-1; }' ;;
    else-if) echo 'int f(int x) {'; repeat 10000 'if (x == %d) return %d; else'; echo 'return -1; }' ;;
    statements) echo 'void f(int *p) {'; repeat 100000 'p[%d] = %d;'; echo '}' ;;
    locals) echo 'void f(void) {'; repeat 100000 'int v%d = %d;'; echo '}' ;;
    cases) echo 'void f(int x) { switch (x) {'; repeat 50000 'case %d:'; echo 'break; } }' ;;
    initializer) echo 'int table[] = {'; repeat 1000000 '%d,'; echo '};' ;;
    blocks) echo 'void f(int x) {'; repeat 900 '{ int v%d = x;'; repeat 900 '}'; echo '}' ;;
    *) echo "deep.sh: no kind $kind" >&2; exit 2 ;;
    esac
}

generate >"$work/in.c"
"$suif" run "$work/in.c" -o "$work/a.suif"
"$suif" verify "$work/a.suif"
"$suif" run "$work/a.suif" -o "$work/out.c"
"$suif" run "$work/out.c" -o "$work/again.c"
cmp "$work/out.c" "$work/again.c"
cmp <(tr -d ' \n' <"$work/in.c") <(tr -d ' \n' <"$work/out.c")
awk 'length > 100 { print "line " NR " is too long"; exit 1 }' "$work/out.c"
