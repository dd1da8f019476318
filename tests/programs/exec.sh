#!/usr/bin/env bash
# exec.sh SUIF WORK: interpreted in each form, a C program must print what PROGRAM.expected holds,
# or else what it prints when compiled.
set -euo pipefail
suif=$1 work=$2 here=$(dirname "$0")
mkdir -p "$work"

# check PROGRAM EXPECTED [ARGUMENT...]
check() {
    local flags passes
    read -ra flags < <(sed -n '1,5s|^/[/*] flags: \([^*]*\).*|\1|p' "$1"; echo)
    "$suif" run "${flags[@]}" "$1" -o "$work/program.suif"
    for passes in "${forms[@]}"; do
        "$suif" exec "$work/program.suif" ${passes:+-p "$passes"} -- "${@:3}" </dev/null |
            diff "$2" - || { echo "FAILED: $1 after '$passes'" && exit 1; }
    done
}

# compare PROGRAM [ARGUMENT...]
compare() {
    "${CC:-cc}" -w -pthread -I/usr/share/duktape "$1" -o "$work/native" -lm
    "$work/native" "${@:2}" >"$work/expected"
    test -s "$work/expected"
    check "$1" "$work/expected" "${@:2}"
}

forms=("" "lower-c,to-cfg" "lower-c,to-cfg,to-ssa")
for expected in "$here"/c/*.expected; do
    check "${expected%.expected}.c" "$expected"
done
# Folding computes by the registered meanings, and the interpreter by its opcodes.
forms+=(fold)
for program in "$here"/interpreted/*.c; do
    compare "$program"
done
forms=("")
compare "$here/libraries/duktape-eval.c" "$here/libraries/tour.js"
