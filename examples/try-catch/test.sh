#!/usr/bin/env bash
# usage: test.sh SUIF PLUGIN CC
set -euxo pipefail
suif=$1 plugin=$2 cc=$3 here=$(dirname "$0")

"$suif" run "$here/input/program.c" --load "$plugin" -p raise-try -o raised.suif
# Tools that lack the dialect carry it along, and the text form keeps it too.
"$suif" run raised.suif -p gc-symbols -o carried.sir
"$suif" run carried.sir --load "$plugin" -p lower-try -o lowered.suif
"$suif" verify lowered.suif
"$suif" run lowered.suif -o lowered.c
for level in -O0 -O2; do
    "$cc" "$level" -Wall -Werror -Wno-unused-but-set-variable lowered.c "$here/input/runtime.c" -o program
    ./program | diff "$here/expected.txt" -
done

# lower BODY: makes small.c from a main with that body.
lower() {
    printf '#include "try.h"\nint main(void) { int e = 0; %s }\n' "$1" >body.c
    "$suif" run body.c -I "$here/input" --load "$plugin" -p raise-try,lower-try -o small.c
}

# fails TEXT COMMAND...
fails() {
    local status=0
    "${@:2}" 2>errors.txt || status=$?
    [[ $status == 1 ]]
    grep -F "$1" errors.txt
}

fails 'throw_statement' "$suif" run raised.suif -o unlowered.c
fails 'this try has no catch' lower 'try {}'
fails 'this catch has no try' lower 'if (e) {} catch (e) {}'
fails 'name of an int variable' lower 'try {} catch (1) {}'
fails 'statement of its own' lower 'e ? throw(1) : (void)0;'
fails 'entered by a jump' lower 'goto in; try { in:; } catch (e) {}'
fails 'entered by a jump' lower 'switch (e) { try { case 1:; } catch (e) {} }'
fails 'left by a computed one' lower 'try { goto *&&out; } catch (e) {} out:;'
lower 'try { again: if (e++ < 2) goto again; } catch (e) {} throw(e);'
"$cc" small.c "$here/input/runtime.c" -o small
fails 'uncaught exception 3' ./small
