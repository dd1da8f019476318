#!/usr/bin/env bash
# test.sh SUIF PLUGIN BUILDER: runs each example on sample.f90.
set -euxo pipefail
here=$(cd "$(dirname "$0")" && pwd)
suif=$1 plugin=$2

run() { "$suif" run --load "$plugin" "$@"; }
# Fortran's blanks and letter case mean nothing.
plain() { tr -d ' ' | tr '[:upper:]' '[:lower:]'; }
result() { gfortran "$1" -o program && ./program | plain; }

test "$(run "$here/sample.f90" -p show-units | xargs)" = 'grids fold sample'
run "$here/sample.f90" -p show-classes >classes
test "$(grep -c '^fortran_do$' classes) $(grep -c '^  *fortran_assign$' classes)" = '3 3'
diff <(run "$here/sample.f90" -p show-ifs | plain) - <<'END'
whenrow(8)>30
print'(i0)',nint(row(8)+sum(grid))
otherwise
stop1
END
diff <(run "$here/sample.f90" -p show-dependences | plain | sort) - <<'END'
antia(j,i)->a(i,j),level1,vector+-
flowa(i,j)->a(i,j-1),level2,vector01
flowa(i,j)->a(j,i),level1,vector+-
flowrow(k)->row(k-1),level1,vector1
END

test "$(run "$here/sample.f90" -p count-parallel)" = '0 parallel loops'
run "$here/sample.f90" -p mark-independent,rename-variables --set fortran.directives=hpf -o hpf.f90
test "$(run hpf.f90 -p count-parallel)" = '1 parallel loops'
plain <hpf.f90 | grep -A2 '^!hpf.independent' | grep -E '^v[0-9]*\((v[0-9]*)\)=\1$'
test "$(grep -ciwE 'row|grid|k' hpf.f90)" = 0
expected=$(result "$here/sample.f90")
test "$(result hpf.f90)" = "$expected"

"$3" trial.f90
plain <trial.f90 | grep -F 'weigh=i*5+j*4'
test "$(result trial.f90)" = 100
