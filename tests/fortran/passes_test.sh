#!/usr/bin/env bash
# Every transformation either refuses Fortran or leaves the program right.
# shellcheck source=tests/fortran/tools/harness.sh
source "$(dirname "$0")/tools/harness.sh"

refusal="needs property 'no_fortran', which this file_block breaks: it is in Fortran"
suif run mixed.f90 -o printed.f90
same "$(result printed.f90)" 'box 25 5 2'
taken=()
for pass in $(suif list passes | grep -oE '^[a-z-]+' | grep -vE '^(read|write|dump|print|draw)-'); do
    if suif run mixed.f90 -p "$pass" --verify-each -o out.suif 2>notes; then
        suif run out.suif -o out.f90
        taken+=("$pass")
        cmp -s out.f90 printed.f90 || same "$(result -fopenmp out.f90 2>report)" 'box 25 5 2'
    else
        has notes "mixed.f90: error: pass '$pass' $refusal"
    fi
done
same "$(printf '%s\n' "${taken[@]}" | grep -v '^annotate-' | sort | xargs)" \
    'distribute-loops gc-symbols instrument-loops interchange-loops layout parallelize strip-annotes'

refuses 1 "$refusal" suif run mixed.f90 -o never.c
refuses 1 "$refusal" suif run mixed.f90 -p to-ssa --auto -o never.suif
refuses 1 "$refusal" suif run mixed.f90 -p to-ssa -o never.f90
refuses 1 "$refusal" suif exec mixed.f90
suif link small.c mixed.f90 -o both.suif
refuses 1 "$refusal" suif run both.suif -p fold -o never.suif
