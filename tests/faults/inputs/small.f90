! A little of everything that the Fortran reader keeps.
module shapes
  integer, parameter :: n = 2 * 4
  type point
    real :: x = 0.0
  end type
contains
  subroutine scale(a)
    real, intent(inout) :: a(n)
    integer :: i
    do i = 1, n
      a(i) = 2 * a(i)
    end do
  end subroutine
end module

program main
  use shapes
  real :: a(n)
  data a /8*1.0/
  call scale(a)
  print '(f4.1)', a(1)
end program
