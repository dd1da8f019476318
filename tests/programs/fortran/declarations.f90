! Facts in any order, forward pointers, generics, specification functions and host association.
module shapes
  implicit none
  private
  public :: node, twice, padded, width, operator(.plus.), lookup, Counter
  integer, parameter :: dp = kind(1.0d0), width = 2 + 3
  character(len=*), parameter :: title = 'shapes'
  integer :: Counter = 0
  real, external :: lookup
  type node
    type(edge), pointer :: out => null()
    real(dp) :: weight = 1.5
    character :: tag*(len(title)) = title
  end type node
  type, public :: edge
    type(node) :: target
    integer :: marks(-1:1) = (/1, 2, 3/)
  end type
  interface twice
    module procedure twice, twice_real
  end interface twice
  interface operator(.plus.)
    module procedure plus
  end interface
contains
  function padded(text)
    character(*), intent(in) :: text
    character(len=twice(len(text))) :: padded
    padded = text
  end function padded
  pure integer function twice(n)
    integer, intent(in) :: n
    twice = 2*n
  end function
  pure real(dp) function twice_real(x)
    real(dp), intent(in) :: x
    twice_real = 2*x
  end function
  recursive function plus(a, b) result(total)
    integer, intent(in) :: a, b
    integer :: total
    total = a
    if (b > 0) total = plus(a + 1, b - 1)
  end function
end module shapes

program declarations
  use shapes, double => twice
  interface
    subroutine apply(f, values, scale)
      real :: values(0:)
      real, optional :: scale
      interface
        real function f(x)
          real :: x
        end function
      end interface
    end subroutine apply
  end interface
  dimension values(width)
  type(node) :: first
  type(edge), target :: link
  first%out => link
  print *, first%out%target%weight, first%out%marks(-1), first%tag
  print *, '[' // padded('ab') // ']', double(4), double(1.25d0), 3 .plus. 4
  values = 2
  call apply(lookup, values, scale=3.0)
  print *, values
  n = 3
  call count_up
  call count_up
  print *, Counter
contains
  subroutine count_up
    integer :: work(2:n + 1), calls = 0
    calls = calls + 1
    Counter = Counter + calls*size(work)
  end subroutine
end program

subroutine apply(f, values, scale)
  optional scale
  dimension values(0:)
  external f
  values(0) = f(values(1))
  if (present(scale)) values = values*scale
end subroutine

function lookup(x)
  real lookup
  lookup = x + 5
end
