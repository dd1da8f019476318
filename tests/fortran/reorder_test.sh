#!/usr/bin/env bash
# distribute-loops and interchange-loops on Fortran.
# shellcheck source=tests/fortran/tools/harness.sh
source "$(dirname "$0")/tools/harness.sh"

# lines VERDICT: where the remarks have it.
lines() {
    grep -F ": $1: " notes | cut -d: -f2 | xargs
}

expected=$(result reordered.f)
suif run reordered.f -p distribute-loops --verify-each --explain -o out.f 2>notes
same "$(lines distributed)" '4 11 32'
same "$(result out.f)" "$expected"
plain out.f
has out.f.plain 'limit=a(3)' 'theendofthefirstloop'

suif run reordered.f -p interchange-loops --verify-each --explain -o out.f 2>notes
same "$(lines interchanged)" '25 26 42 43'
same "$(result out.f)" "$expected"

# A nest whose innermost limit is in an array that it writes.
expected=$(result ragged.f90)
passes=(-p 'distribute-loops,parallelize' --set parallelize.min-work=0)
suif run ragged.f90 "${passes[@]}" --verify-each --explain -o out.f90 2>notes
same "$(lines distributed)" '18 19'
same "$(result -fopenmp out.f90)" "$expected"
plain out.f90
has out.f90.plain '=a(i,j+1,1)' 'dok=2,limit'
grep -E '^!.ompparalleldo.*private\(.*limit' out.f90.plain
suif run ragged.f90 "${passes[@]}" --set fortran.directives=hpf -o hpf.f90
same "$(result hpf.f90)" "$expected"
plain hpf.f90
grep -E '^!hpf.independent,new\(.*limit' hpf.f90.plain

printf '%s\n' 'real a(9, 9)' 'do i = 1, 9' '!hpf$ independent' 'do j = 1, 9' 'a(i, j) = i' \
    'end do' 'end do' 'end' >asserted.f90
suif run asserted.f90 -p interchange-loops --explain -o out.f90 2>notes
has notes 'an INDEPENDENT directive relies on its shape'
