module shapes
  implicit none
  type box
    character(3) :: name = 'box'
    real, pointer :: sides(:) => null()
  end type
  interface area
    module procedure box_area
  end interface
  integer, private :: calls = 0
contains
  function box_area(b) result(a)
    type(box), intent(in) :: b
    real :: a
    calls = calls + 1
    a = product(b%sides) + calls
  end function
end module

program mixed
  use shapes, only: box, size_of => area
  type(box) :: b
  integer :: whole(4), half(2)
  equivalence (whole(3), half)
  common /shared/ n
  allocate (b%sides(3))
  do i = 1, 3
    b%sides(i) = i + 1
  end do
  half = 5
  call count
  call count
  print *, b%name, nint(size_of(b=b)), whole(4), n
contains
  subroutine count
    integer :: times = 0
    times = times + 1
    n = times
  end subroutine
  subroutine unused
    n = 0
  end subroutine
end program
