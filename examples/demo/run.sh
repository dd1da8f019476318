#!/usr/bin/env bash
# usage: run.sh SUIF FOLDER
# Takes a C program through IR files and a pass, back to C, and runs it. Works in FOLDER.
set -euo pipefail

PATH=$(cd "$(dirname "$1")" && pwd):$PATH
mkdir -p "$2"
cp "$(dirname "$0")/primes.c" "$2"
cd "$2"

say() {
    printf '\n# %s\n' "$1"
}

show() {
    echo "\$ $*"
    "$@"
}

say "Read C into an IR file."
show suif run primes.c -o primes.suif
show suif info --brief primes.suif

say "Show one procedure. The others are not decoded."
show suif dump primes.suif --only first_gap

say "Time every loop, and print the result as C."
show suif run primes.suif -p instrument-loops -o timed.suif
show suif run timed.suif -o timed.c
show sed -n '/first_gap(int width)$/,/^}/p; /first_gap(int width) {/,/^}/p' timed.c

say "Build it and run it. The report on the loops goes to standard error."
show cc -O2 timed.c -o timed
echo '$ ./timed'
./timed | tee timed.txt

cc -O2 primes.c -o primes
./primes | cmp - timed.txt
say "The original prints the same. The files are in $2."
