#!/usr/bin/env bash
# standard.sh SUIF PROGRAM WORK: a hand-written program must print the words that follow its `// =>`
# marks, one a line, both interpreted and compiled as C.
set -euo pipefail

suif=$1 program=$2 work=$3
mkdir -p "$work"
sed -n 's|.*// => ||p' "$program" | tr ' ' '\n' >"$work/expected"
test -s "$work/expected"

"$suif" exec "$program" | diff "$work/expected" -

"$suif" run "$program" --auto --verify-each -o "$work/out.c"
for level in -O0 -O2; do
    "${CC:-cc}" "$level" -Werror=incompatible-pointer-types -Werror=int-conversion \
        "$work/out.c" -o "$work/out" -lm
    "$work/out" | diff "$work/expected" -
done
