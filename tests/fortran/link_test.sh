#!/usr/bin/env bash
# Fortran's externals link by name, apart from C's, and a folder gets each file in its own language.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

cat >first.F <<'EOF'
      PROGRAM FIRST
      INTEGER HALF
      EXTERNAL HALF
      COMMON /SHARED/ A, B // K
      A = 1.5
      B = 2.5
      K = HALF(8)
      CALL SHOW(HALF)
      CALL FROMC
      END
EOF
cat >second.f95 <<'EOF'
integer function half(n)
  half = n/2
end function
subroutine show(f)
  integer, external :: f
  type pair
    integer :: left
  end type
  type(pair) :: p
  common /shared/ both(2) // k, extra
  p%left = f(k)
  print '(2f4.1, i2)', both, p%left
end subroutine
EOF
cat >third.c <<'EOF'
#include <stdio.h>
struct pair { int left; };
double half = 0.5;
int show(struct pair p) { return p.left; }
void fromc_(void) { fprintf(stderr, "%g %d\n", half, show((struct pair){3})); }
EOF
suif link first.F second.f95 third.c -o all.suif
suif verify all.suif
suif run all.suif -o out/
[[ $(echo out/*) == 'out/first.f out/second.f90 out/third.c' ]]
gfortran -w out/* -o apart
./apart >stdout 2>stderr
[[ $(cat stdout stderr) == $' 1.5 2.5 2\n0.5 3' ]]
refuses 1 error suif run all.suif -o all.c
refuses 1 error suif run all.suif -o all.f90
refuses 1 error suif run all.suif --to c -o only-c/

suif run first.F second.f95 -o both.json
# count CLASS NAME
count() {
    python3 -c 'import json, sys
objects = json.load(open("both.json"))["objects"]
print(sum(o["tag"].endswith(sys.argv[1]) and o["fields"].get("name") == sys.argv[2] for o in objects))' "$@"
}
[[ $(count external_symbol half) == 1 && $(count common_symbol /shared/) == 1 ]]

printf '\n      SUBROUTINE HALF\n      END\n' >twin.f
refuses 1 "twin.f:2:7: error: 'half' is defined twice" suif link second.f95 twin.f -o bad.suif
has stderr 'second.f95:1:1: note'
printf 'print *, 1\nend\n' >other.f90
refuses 1 'other.f90:1:1: error: this is a second main program' suif link first.F other.f90 -o bad.suif
has stderr 'first.F:1:7: note'
printf 'module m\nend module\n' | tee m1.f90 >m2.f90
refuses 1 "m2.f90:1:1: error: module 'm' is defined twice" suif link m1.f90 m2.f90 -o bad.suif
has stderr 'm1.f90:1:1: note'
[[ ! -e bad.suif ]]
