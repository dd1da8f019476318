#!/usr/bin/env bash
# The Fortran printer: forms, continuations, notations, patches, and Standard SUIF.
# shellcheck source=tests/fortran/tools/harness.sh disable=SC2016
source "$(dirname "$0")/tools/harness.sh"
cp "$tools"/../printer/* .

long=$(printf "it''s & ! %s, " {1..30})
cat >text.f90 <<EOF
program text
  ! a comment /* that a preprocessor would swallow \\
  character(400) :: Line_Of_Text ! beside

  Line_Of_Text = '$long/* \\'
  print *, len_trim(Line_Of_Text), index(Line_Of_Text, "'s & ! 30, /* \\"), (1 + 2)*3, 1.50d0 > 1
end
EOF
for name in out.f out.f90 out.F out.F90; do
    suif run text.f90 -o $name
    same "$(result $name)" '385 371 9 T'
done
has out.f90 'Line_Of_Text ! beside' '(1 + 2)*3, 1.50d0 > 1'
has out.f '1.50d0 .gt. 1'
same "$(awk 'length > 72' out.f | wc -l)" 0
suif run out.f --to fortran | cmp - out.f
suif run text.f90 --to fortran --set print-fortran.form=fixed | cmp - out.f
printf '      %s\n' 'CHARACTER*(*) FUNCTION F(HA)' 'CHARACTER*2 HA' END >lengths.f
suif run lengths.f --to fortran | cmp - lengths.f
cp text.f90 misnamed.f
suif run misnamed.f --set fortran.form=free -o named.f && cmp named.f out.f
suif run misnamed.f --set fortran.form=free --to fortran | cmp - out.f90
suif run out.f --set fortran.form=fixed -o named.f90
same "$(result named.f90)" '385 371 9 T'
refuses 1 'small.c: error: cannot print it as Fortran' suif run small.c -o never.f90

suif run loops.f90 --set fortran.directives=openmp -o openmp.f
has openmp.f '!$omp parallel do lastprivate(i) reduction(+:s)'
same "$(result -fopenmp openmp.f)" '90 10 10'
suif run loops.f90 --set fortran.directives=hpf -o hpf.f90 2>notes
has hpf.f90 '!hpf$ independent, new(t, j)' '!hpf$ independent, reduction(s)'
has notes 'loops.f90:12:3' 'left serial: HPF cannot keep the last value'
lacks hpf.f90 omp
suif run loops.f90 --set fortran.directives=cray -o cray.f 2>notes
has cray.f 'cmic$ do all shared(a) private(t, j, i)' 'private(t, i) savelast'
has notes "Cray's notation has no reductions"
suif run cray.f --to fortran | cmp - cray.f

echo 'subroutine fill(a, n); real a(n); do i = 1, n; a(i) = i; end do; end' >fill.f90
suif run fill.f90 -p parallelize -o tested.f90
has tested.f90 '!$omp parallel do' ' if('
suif run fill.f90 -p parallelize --set fortran.directives=hpf -o untested.f90
has untested.f90 '!hpf$ independent'

# Lowered C is Standard SUIF. With another language's name it stands in a Fortran file.
cc calc.c main.c -o judge
suif run calc.c -p lower-c --to text |
    sed 's/language: "c"/language: "fortran"/; /^ *declare(/d' >calc.text
suif run --from text calc.text -o calc.f90
same "$(result -fcheck=bounds calc.f90 main.f90)" "$(./judge)"

suif run old.f -o new.f90
for name in old.f new.f90; do
    suif run $name -p parallelize --set parallelize.min-work=0 --to patch >changes 2>notes
    has notes 'a jump to its label would pass the directive'
    patch -s -p0 <changes
    same "$(grep -c '^ *!\$OMP PARALLEL DO PRIVATE' $name)" 1
    same "$(result -fopenmp $name)" 101
done
