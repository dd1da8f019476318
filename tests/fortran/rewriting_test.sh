#!/usr/bin/env bash
# Patterns and snippets in Fortran.
# shellcheck source=tests/fortran/tools/harness.sh disable=SC2016
source "$(dirname "$0")/tools/harness.sh"

# finds PATTERN LINE...
finds() {
    [[ $(suif query edited.f -- "$1" | cut -d: -f2 | xargs) == "${*:2}" ]] ||
        fail "'$1' matches other lines than '${*:2}'"
}
finds Total 7 11 11 13 15 16
finds ABS 16
finds 'a($1)' 11 11 12 12 16
finds '$1 = $1 + $_' 11
finds '$1 = -$1' 12
finds '$1 > 2' 11
finds 'abs($_)' 16
finds 'Twice(A(i))' 11
finds '10 * (x / 2)' 18
finds '3d0' 8
finds 'call show($...)' 16
finds 'call show($1, $1)'
finds 'if ($1) goto 10' 10
finds 'if ($1) then; $...; else; $2; end if' 13
finds 'do $1 = 1, $_; $...; end do' 9
finds 'print *, $...' 18 21
finds 'stop $1' 14
refuses 2 'expected END DO' suif query edited.f 'do i = 1, 2'
refuses 2 'no syntax for this statement' suif query edited.f 'where (a > 0) a = 1'

# edit FILE HOW PATTERN TEXT
edit() {
    suif run "$1" --load ../fortran-edits.so -p edit --verify-each --set "edit.how=$2" \
        --set "edit.at=$3" --set "edit.text=$4" -o out.f90
}
# gives RESULT HOW PATTERN TEXT
gives() {
    edit edited.f "${@:2}"
    same "$(result out.f90)" "$1"
}
gives "it's 7 14 2 15" start 'total = 0' 'print *, $3, $2'
gives '0 6 14 2 15' before '$1 = $1 + $_' 'print *, total'
gives '1 2 3 4 14 2 15' before '$1 = -$1' 'print *, i'
gives '-1 -2 -3 -4 14 2 15' after '$1 = -$1' 'print *, a(i)'
gives '14 2 14 2 15' replace 'call show($...)' 'do 10 $4 = 1, 2; $1; 10 continue'
gives '14 2 8 15' after 'call show($...)' 'integer, save :: n = 4; n = twice(n); print *, n'
gives '14 2 5' all 'x / 2' '1 / real(2)'
gives '14 2 25' replace '3.0' '5'
gives '2 14 15' all 'call show($1, $2)' 'call show($2, $1)'
gives '14 0 2 15' all 'print *, m, $1' 'if (m > 0) then; print *, m, 0; end if; print *, $1'

edit edited.f unit 'total = 0' 'integer function seven(); seven = 7; end'
for _ in 1 2; do
    cp out.f90 in.f90
    edit in.f90 declare 'a($_)' 'integer, external :: seven'
done
cp out.f90 in.f90
edit in.f90 all 'total = 0' 'total = seven()'
same "$(result out.f90)" '21 2 15'

refuses 1 "edited.f:7:7: error: 'nothing'" edit edited.f before 'total = 0' 'i = nothing'
has stderr 'at 1:5 of the snippet'
refuses 1 'does not have the type and rank' edit edited.f replace '3.0' "'text'"
refuses 1 'so it must be one' edit edited.f all 'x' '1.0'
refuses 1 'declared already' edit edited.f before 'total = 0' 'real :: total'
