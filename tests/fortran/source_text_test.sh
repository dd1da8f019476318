#!/usr/bin/env bash
# Source forms, line ends, INCLUDE, the preprocessor, and text that is cut short or very large.
programs=$(realpath "$(dirname "$0")/../programs/fortran")
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

# same FILE OPTION...: it reads as plain.f does.
same() {
    suif run "$@" -o same.f90
    cmp plain.f90 same.f90
}
printf '%s\n' 'C note' '      N = 1 +' '     &2' '   10 PRINT *, N' '      END' >plain.f
suif run plain.f -o plain.f90
sed 's/$/\r/' plain.f >crlf.f && same crlf.f
tr '\n' '\r' <plain.f >cr.f && same cr.f
printf '\xef\xbb\xbf%s' "$(cat plain.f)" >marked.f && same marked.f
printf 'C note\n\tN = 1 +\n\t12\n10\tPRINT *, N\n\f     END\n\x1a' >tabs.f && same tabs.f
awk '/^C/ { print; next } { printf "%-72sSEQ%05d\n", $0, NR }' plain.f >numbered.f
same numbered.f
sed "s/^     &/&$(printf '%80s' '')/" plain.f >wide.f
same wide.f --set fortran.line-length=0
same wide.f --set fortran.line-length=132
cp plain.f misnamed.f90 && same misnamed.f90 --set read-fortran.form=fixed
same - --from fortran <plain.f
refuses 1 'line-length must be from 7' suif run plain.f --set fortran.line-length=3 -o same.f90

: >empty.f && refuses 1 'empty.f: error: the file is empty' suif run empty.f -o same.f90
printf "print *, 'a\\0b'\nend\n" >nul.f90
refuses 1 'nul.f90:1:12: error: gfortran drops this byte' suif run nul.f90 -o same.f90
printf "print *, 'a\\rb'\nend\n" >return.f90
refuses 1 'write achar(13)' suif run return.f90 -o same.f90

mkdir headers
printf '      N = 1 +\n     &2\n' >headers/sum.h
sed -e 3d -e "2s/N.*/INCLUDE 'sum.h'/" plain.f >including.f
same including.f -I headers
echo '      N = *' >headers/sum.h
refuses 1 'headers/sum.h:1:11: error: expected an expression' \
    suif run including.f -I headers -o same.f90

printf '#ifdef BROKEN\n  n = )\n#else\n  n = SIZE // 2\n#endif\n' >headers/choice.h
printf 'character(2) n\n#include "choice.h"\nend\n' >macros.F90
sed -i 's|// 2|// "b"|' headers/choice.h
suif run macros.F90 -I headers -DSIZE='"a"' -DBROKEN -UBROKEN -o macros.f90
has macros.f90 '"a"' '"b"'
printf '      end\n' >quiet.F77
[[ -z $(suif verify quiet.F77 2>&1) ]]
refuses 1 'headers/choice.h:2:7: error: expected an expression' \
    suif run macros.F90 -I headers -DBROKEN -o same.f90

# Reading goes on at the next statement.
printf 'x = )\ny = 1\nz = (\nend\n' >twice.f90
suif run twice.f90 -o same.f90 2>errors && fail 'twice.f90 was accepted'
has errors twice.f90:1:5: twice.f90:3:6:

repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count--) printf "%s", text }'
}
echo "x = $(repeat '(' 4000)1$(repeat ')' 4000)$(repeat '+x' 20000); end" >deep.f90
suif run deep.f90 -o deep.suif
echo "x = $(repeat '(' 5000)1$(repeat ')' 5000); end" >deep.f90
refuses 1 'deep.f90:1:4101: error: brackets are nested' suif run deep.f90 -o deep.suif

for name in syntax_cards.f syntax_free.f90; do
    size=$(wc -c <"$programs/$name")
    for ((kept = 150; kept < size - 10; kept += 61)); do
        head -c $kept "$programs/$name" >"cut_$name"
        status=0
        suif run "cut_$name" -o cut.suif 2>errors || status=$?
        ((status == 0)) || { ((status == 1)) && grep -q "^cut_$name:[0-9]*:[0-9]*: error" errors; } ||
            fail "the first $kept bytes of $name"
    done
done
