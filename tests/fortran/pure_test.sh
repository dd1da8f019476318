#!/usr/bin/env bash
# A PURE procedure that has only an interface may be called from a parallel loop.
# shellcheck source=tests/fortran/tools/harness.sh
source "$(dirname "$0")/tools/harness.sh"

cat >caller.f90 <<'END'
module shared
  integer :: g(100)
  interface
    pure integer function peek(i)
      integer, intent(in) :: i
    end function
    pure subroutine add_up(x, total)
      integer, intent(in) :: x(:)
      integer, intent(out) :: total
    end subroutine
  end interface
end module
program caller
  use shared
  integer :: a(100), b(3, 100), t, u
  common /c/ u(100)
  g = 1; u = 1; b = 2
  do i = 2, 100
    g(i) = peek(i)
  end do
  do i = 2, 100
    u(i) = peek(i) - g(i - 1) + 1
  end do
  do i = 2, 100
    a(i) = peek(i)
  end do
  do i = 2, 100
    call add_up(b(:, i), t)
    a(i) = a(i) + t
  end do
  do i = 2, 99
    call add_up(a(i + 1:i + 1), a(i))
  end do
  print *, sum(a(2:))
end program
END
cat >callee.f90 <<'END'
pure integer function peek(i)
  use shared, only: g
  integer, intent(in) :: i
  integer :: u
  common /c/ u(100)
  peek = g(i - 1) + u(i - 1)
end function
pure subroutine add_up(x, total)
  integer, intent(in) :: x(:)
  integer, intent(out) :: total
  total = sum(x)
end subroutine
END
verdicts() {
    suif run "$1" -p parallelize --set parallelize.min-work=0 --explain -o out.f90 2>notes
    grep -oP 'note: \K\w+' notes | xargs
}
same "$(verdicts caller.f90)" 'serial serial parallel parallel serial'
same "$(result -fopenmp out.f90 callee.f90)" "$(result caller.f90 callee.f90)"

# It might read what each thread has its own copy of.
sed "s|^  integer :: g(100)|&\n  !\$omp threadprivate(g)|" caller.f90 >own.f90
same "$(verdicts own.f90)" 'serial serial serial serial serial'
