#!/usr/bin/env bash
# Shared storage has the offsets that gfortran's LOC shows, and a module's procedures are found.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

cat >layout.f90 <<'END'
module m
contains
  subroutine inside
    integer*1 small, flag
    real*8 wide
    integer k(3), long(5), last, a(2, 0:2), b
    character*4 text(2), part*2
    common /c/ small, wide, k
    common /c/ flag, last
    equivalence (k(2), long(1)), (a(2, 1), b), (text(2)(2:), part)
  end subroutine
  subroutine other
  end subroutine
end module
use m
call inside
end
END
suif run layout.f90 -o layout.suif
suif dump layout.suif --only inside >inside.sir
lacks inside.sir other

# lies VARIABLE TEXT: the attributes on the line above the variable say so.
lies() {
    grep -B1 "^ *var $1[(:]" inside.sir >variable.txt
    has variable.txt "$2"
}
lies wide "storage: '/c/', offset: 8)"
lies k "storage: '/c/', offset: 16)"
lies long "storage: '/c/', offset: 20)"
lies flag "storage: '/c/', offset: 28)"
lies last "storage: '/c/', offset: 32)"
lies b 'offset: 12)'
lies part 'offset: 5)'
has inside.sir 'define(long,'
lacks inside.sir 'define(b,'
refuses 1 "did you mean 'inside'?" suif dump layout.suif --only insde
