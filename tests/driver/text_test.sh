#!/usr/bin/env bash
# .sir files as input and output. Real programs go through the text form in tests/programs.
manual=$(cd "$(dirname "$0")/../.." && pwd)/docs/text-form.md
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# The manual's text, written by hand, is a program that works.
sed -n '/^file_set(/,/^}/p' "$manual" >hand.sir
suif verify hand.sir
suif run hand.sir -o hand.c
echo 'int twice(int); int main(void) { return twice(21) != 42 || twice(-1) != 0; }' >main.c
cc hand.c main.c -o hand
./hand

# What a pass makes of it reads back as the same program.
suif run loops.c -p instrument-loops -o timed.suif
suif run timed.suif -o timed.SIR
suif run - --from sir -o again.suif <timed.SIR
cmp timed.suif again.suif

sed 's/n \* 2/twine(n)/' hand.sir >wrong.sir
refuses 1 "wrong.sir:6:21: error: unknown name or class 'twine'; did you mean 'twice'?" \
    suif verify wrong.sir
echo 'var x' >part.sir
refuses 1 'holds a variable_symbol, not a program' suif verify part.sir

# A text that lacks C's types gets the host's, so a pass can write code in it.
echo 'void f(int n) { while (n) n--; }' | suif dump - --from c | grep -v '^  c_information' >bare.sir
suif run bare.sir -p instrument-loops -o bare.c
cc -c bare.c

# The header names a dialect that only a body uses, whether that is in memory or still stored.
printf 'void f(int *p) {\n#pragma omp parallel\n*p = 1;\n}\n' >inner.c
suif run inner.c -fopenmp -o inner.suif
suif dump inner.c -fopenmp >loaded.sir
suif dump inner.suif >stored.sir
has loaded.sir 'dialect openmp'
cmp loaded.sir stored.sir
