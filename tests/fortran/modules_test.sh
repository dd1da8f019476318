#!/usr/bin/env bash
# Modules are found wherever they are, and a program is the same however it was put together.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

cat >kinds.f90 <<'EOF'
module kinds
  integer, parameter :: dp = kind(1.0d0), most = 3
  type point
    real(dp) :: x(most) = 0
    type(point), pointer :: next => null()
  end type
  integer :: shared, calls = 0
  common /block/ shared
  double precision, external :: outside
  interface twice
    module procedure twice_integer
  end interface
contains
  integer function twice_integer(n)
    twice_integer = 2*n
  end function
end module
EOF
cat >shapes.f90 <<'EOF'
module shapes
  use kinds, wide => dp
  private :: most
  type(point), pointer :: ring(:)
  real(wide) :: weights(most + 1) = 0.5_wide
  interface twice
    module procedure twice_point
  end interface
  interface operator(.apart.)
    module procedure distance
  end interface
contains
  elemental type(point) function twice_point(p)
    type(point), intent(in) :: p
    twice_point%x = 2*p%x
  end function
  real(wide) function distance(a, b)
    type(point), intent(in) :: a, b
    distance = sum(abs(a%x - b%x))
  end function
  function spaced(n, step) result(values)
    integer, intent(in) :: n
    real(wide), optional :: step
    real(wide) :: values(n + most)
    integer :: local
    values = (/ (local, local = 1, n + most) /)
    if (present(step)) values = values*step
  end function
  subroutine tally(by)
    integer by
    calls = calls + by
  entry bump(by)
    calls = calls + by
  end subroutine
end module
EOF
cat >main.f90 <<'EOF'
program main
  use shapes, double => twice
  use kinds, only: dp
  type(point), target :: pair(2)
  type(point), allocatable :: more(:, :)
  most = 7
  shared = 5
  pair(2)%x = 1
  ring => pair
  allocate (more(1, 2))
  more(1, :) = double(ring)
  call tally(by=1)
  call bump(by=10)
  print '(4i3, 9f5.1)', most, double(4), calls, size(weights), more(1, 2) .apart. pair(1), &
    spaced(step=0.5_dp, n=1), outside()
end program
EOF
cat >outside.f <<'EOF'
      DOUBLE PRECISION FUNCTION OUTSIDE()
      COMMON /BLOCK/ K
      OUTSIDE = K
      END
EOF
echo '  7  8 12  4  6.0  0.5  1.0  1.5  2.0  5.0' >expected

# same ARGUMENT...: they make the program that all.f90 holds.
same() {
    suif run "$@" -o same.suif
    suif verify same.suif
    suif run same.suif -o same.f90
    diff all.f90 same.f90
}

suif run main.f90 outside.f shapes.f90 kinds.f90 -o all.f90
gfortran -w all.f90 -o all
./all | diff expected -

mkdir lib other
suif run kinds.f90 -o lib/kinds.suif
suif run shapes.f90 -I lib -o other/anything.suif
suif run main.f90 -I lib -I other -o main.suif
suif run outside.f -o outside.suif
suif verify main.suif
same main.suif outside.suif other/anything.suif lib/kinds.suif
same main.f90 outside.f other/anything.suif kinds.f90
same main.f90 outside.f shapes.f90 lib/kinds.suif -p strip-annotes --via-disk steps
suif link main.suif outside.suif other/anything.suif -o copies.suif
suif run copies.suif -o copies.sir
same copies.sir lib/kinds.suif
suif run - --from fortran --set fortran.form=free shapes.f90 main.f90 --to fortran <kinds.f90 -o - >piped
has piped 'module kinds'

# A copy is not printed, has no code, and serves where the module itself is not to be had.
suif run main.f90 -I other -o alone.f90
lacks alone.f90 module
suif dump main.suif >main.txt
lacks main.txt local

# Later in the same file; and two files that need each other, though their modules do not.
cat main.f90 kinds.f90 >ends.f90
cat main.f90 shapes.f90 kinds.f90 >backward.F90
for inputs in backward.F90 'ends.f90 shapes.f90' 'shapes.f90 ends.f90'; do
    # shellcheck disable=SC2086
    suif run $inputs --verify-each -o one.f90
    [[ $(grep -E '^(module|program)' one.f90 | xargs) == 'module kinds module shapes program main' ]]
done

# A copy may differ in comments and code, but not in what users see.
sed 's/2\*n/n + n + unused/; s/^module kinds/& ! new/' kinds.f90 >edited.f90
suif link main.suif other/anything.suif edited.f90 -o edited.suif
for change in 's/most = 3/most = 4/' 's/, calls = 0/&, added/' 's/_integer(n)/_integer(n, m)/'; do
    sed "$change" kinds.f90 >edited.f90
    refuses 1 "main.f90: error: this was read with another version of module 'kinds'" \
        suif link main.suif edited.f90 -o stale.suif
    has stderr 'edited.f90:1:1: note'
    refuses 1 "module 'shapes' was read with another version of module 'kinds'" \
        suif run main.f90 edited.f90 -I other
done

refuses 1 "main.f90:2:3: error: cannot find module 'shapes' among the inputs, or in a .suif file in 'lib', 'none'" \
    suif run main.f90 -I lib -Inone
head -c 100 lib/kinds.suif >other/kinds.suif
refuses 1 'other/kinds.suif: error' suif run shapes.f90 -I other
sed 's/2\*n/2*/' kinds.f90 >unparsed.f90
sed 's/2\*n/2*point/' kinds.f90 >untyped.f90
for faulty in unparsed.f90 untyped.f90; do
    refuses 1 "$faulty:15:" suif run main.f90 shapes.f90 "$faulty"
    refuses 1 "$faulty:15:" suif run "$faulty" shapes.f90 main.f90
done
sed '1a use shapes' kinds.f90 >circle.f90
refuses 1 "circle.f90:2:1: error: module 'shapes' uses itself, through 'kinds'" \
    suif run main.f90 circle.f90 shapes.f90

cat >threads.f <<'EOF'
      USE OMP_LIB
      CALL OMP_SET_NUM_THREADS(3)
      CALL SHOW(OMP_GET_MAX_THREADS() / 2, OMP_GET_WTICK() .GT. 0)
      END
      SUBROUTINE SHOW(N, TICKS)
      IMPLICIT NONE
      INCLUDE 'omp_lib.h'
      INTEGER N
      LOGICAL TICKS
      PRINT '(2I2, 2L2)', N, OMP_GET_THREAD_NUM(), TICKS,
     &   OMP_IN_PARALLEL()
      END
EOF
suif run threads.f --verify-each -o threads-out.f
gfortran -w -fopenmp threads-out.f -o threads
[[ $(./threads) == ' 1 0 T F' ]]
