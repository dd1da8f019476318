#!/usr/bin/env bash
# cases.sh SUIF FOLDER PLUGIN PASS: runs the pass on each of its cases.
#
# A case reads like a patch: a line that starts with `-` is only in the input, one that starts with
# `+` is only in the result, and the pass must keep the others. A `.case` is the rest of the
# procedure in frame.sir, and a `.c-case` is a C file.
here=$(cd "$(dirname "$0")" && pwd)
plugin=$3 pass=$4
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"
cp "$here/odd.yaml" .

# side FILE OWN OTHER
side() { sed "/^[$3]/d; s/^[$2]/ /" "$1"; }
# A case whose name starts with i386 is for that target.
framed() {
    local target=x86_64
    [[ $name != i386* ]] || target=i386
    sed -e "s/TARGET/$target/" -e '/\/\/ case$/r /dev/stdin' "$here/frame.sir"
}
shown() { suif dump "$1" --load "$plugin" --only f; }

for case in "$here/$pass"/*.case; do
    name=$(basename "$case" .case)
    side "$case" - + | framed >"$name.sir"
    side "$case" + - | framed >"$name.wanted.sir"
    suif run "$name.sir" --load "$plugin" -p "$pass" --verify-each -o "$name.suif"
    shown "$name.wanted.sir" >wanted
    shown "$name.suif" | diff -u wanted - || fail "$pass on $name"

    # Without its dialect, only a class's meaning is lost.
    if grep -q odd:: "$case" && ! grep -q odd::average "$case"; then
        suif run "$name.sir" --load "$plugin" -o stored.suif
        suif run stored.suif -p "$pass" --verify-each -o generic.suif
        shown generic.suif | diff -u wanted - || fail "$pass on $name, with its dialect not loaded"
    fi
done

shopt -s nullglob
for case in "$here/$pass"/*.c-case; do
    name=$(basename "$case" .c-case)
    side "$case" - + >"$name.c"
    side "$case" + - >"$name.wanted.c"
    suif run "$name.wanted.c" --to c >wanted
    suif run "$name.c" -p "$pass" --verify-each --to c | diff -uB wanted - || fail "$pass on $name"
done
