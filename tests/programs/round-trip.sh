#!/usr/bin/env bash
# Sends a C program through an IR file and back. The result must print the same again, and must give
# the output and exit status that the original gives. With PROGRAM.expected beside PROGRAM.c, that
# file holds the output, and the status is 0. Its text, JSON and YAML forms must read back.
#
#   round-trip.sh SUIF PROGRAM.c WORK_FOLDER [ARGUMENT...]
#
# HEADERS is the `c.headers` to print with, by default `include`.
# CC names the compiler. Flags for the program go on its first lines, as `// flags: -std=c89`.
set -euo pipefail
suif=$1 program=$2 work=$3
arguments=("${@:4}")
read -ra flags < <(sed -n '1,5s|^/[/*] flags: \([^*]*\).*|\1|p' "$program"; echo)
rm -rf "$work"
mkdir -p "$work"

# build_and_run SOURCE NAME
build_and_run() {
    local status=0
    "${CC:-cc}" -O0 -w "${flags[@]}" "$1" -o "$work/$2" -lm
    "$work/$2" "${arguments[@]}" >"$work/$2.out" </dev/null || status=$?
    echo "status $status" >>"$work/$2.out"
    if ((status > 125)); then
        echo "$2: the program ended with status $status" >&2
        return 1
    fi
}

"$suif" run "${flags[@]}" "$program" -o "$work/a.suif"
"$suif" verify "$work/a.suif"
for form in sir json yaml; do
    "$suif" run "$work/a.suif" -o "$work/a.$form"
    "$suif" run "$work/a.$form" -o "$work/b.suif"
    cmp "$work/a.suif" "$work/b.suif"
done
"$suif" run "${flags[@]}" "$work/a.suif" --set "c.headers=${HEADERS:-include}" -o "$work/out.c"
"$suif" run "${flags[@]}" "$work/out.c" -o "$work/again.c"
diff -u "$work/out.c" "$work/again.c" | head -n 40

build_and_run "$program" before
build_and_run "$work/out.c" after
if [[ -f ${program%.c}.expected ]]; then
    { cat "${program%.c}.expected"; echo "status 0"; } | diff -u - "$work/before.out"
fi
diff -u "$work/before.out" "$work/after.out"
