#!/usr/bin/env bash
# Sends a Fortran program through an IR file and back, in both source forms. Each result must print
# the same again, and give the output that gfortran's build of the original gave, which is in
# PROGRAM.expected. The text and JSON forms of the IR must read back.
#
#   round-trip.sh SUIF PROGRAM WORK_FOLDER
#
# Flags for the compiler go on the program's first lines, as `! flags: -fopenmp`.
set -euo pipefail
suif=$(realpath "$1") program=$(realpath "$2")
read -ra flags < <(sed -n '1,5s/^[!cC*] *flags: //p' "$program"; echo)
rm -rf "$3"
mkdir -p "$3"
cd "$3"
export OMP_NUM_THREADS=2

"$suif" run "$program" -o a.suif
"$suif" verify a.suif
for form in sir json; do
    "$suif" run a.suif -o "a.$form"
    "$suif" run "a.$form" -o b.suif
    cmp a.suif b.suif
done
for form in f f90; do
    "$suif" run a.suif -o "out.$form"
    "$suif" run "out.$form" -o "again.$form"
    diff -u "out.$form" "again.$form" | head -n 40
    gfortran -std=legacy -O0 -w "${flags[@]}" "out.$form" -o "out-$form"
    "./out-$form" >"out-$form.txt" </dev/null
    diff -u "${program%.*}.expected" "out-$form.txt"
done
