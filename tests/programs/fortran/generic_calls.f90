! Generics by type, kind and rank, defined operators, and the ways to pass an argument.
module vectors
  implicit none
  integer, parameter :: sp = kind(1.0), dp = selected_real_kind(12)
  type vector
    real(dp) :: x(3)
    type(vector), pointer :: next => null()
  end type
  interface show
    module procedure show_single, show_double, show_list, show_table, show, show_any
  end interface
  interface abs
    module procedure length
  end interface
  interface operator(*)
    module procedure scaled, both
  end interface
  interface operator(.eq.)
    module procedure same
  end interface
  interface operator(.unit.)
    module procedure normalized
  end interface
  interface assignment(=)
    module procedure from_real, to_text
  end interface
contains
  subroutine show_single(x)
    real(sp), intent(in) :: x
    print '(a, f8.3)', 'single', x
  end subroutine
  subroutine show_double(x, label)
    real(dp), intent(in) :: x
    character(*), intent(in), optional :: label
    if (present(label)) print '(a)', label
    print '(a, f8.3)', 'double', x
  end subroutine
  subroutine show_list(x)
    real(dp), intent(in) :: x(:)
    print '(a, 9f8.3)', 'list', x
  end subroutine
  subroutine show_table(x)
    real(dp), intent(in) :: x(:, :)
    print '(a, 2i3)', 'table', shape(x)
  end subroutine
  recursive subroutine show(v)
    type(vector), pointer :: v
    if (.not. associated(v)) return
    call show_list(v%x)
    call show(v%next)
  end subroutine
  subroutine show_any(flag)
    logical, intent(in) :: flag
    print '(a, l2)', 'flag', flag
  end subroutine
  elemental real(dp) function length(v)
    type(vector), intent(in) :: v
    length = sqrt(sum(v%x ** 2))
  end function
  elemental type(vector) function scaled(a, v)
    real(dp), intent(in) :: a
    type(vector), intent(in) :: v
    scaled = vector(a * v%x, null())
  end function
  logical function both(a, b)
    logical, intent(in) :: a, b
    both = a .and. b
  end function
  logical function same(a, b)
    type(vector), intent(in) :: a, b
    same = all(a%x == b%x)
  end function
  type(vector) function normalized(v)
    type(vector), intent(in) :: v
    normalized = (1 / abs(v)) * v
  end function
  elemental subroutine from_real(v, a)
    type(vector), intent(inout) :: v
    real, intent(in) :: a
    v%x = a
  end subroutine
  subroutine to_text(text, n)
    character(*), intent(out) :: text
    integer, intent(in) :: n
    write (text, '(i0)') n
  end subroutine
  function last(v) result(p)
    type(vector), target :: v
    type(vector), pointer :: p
    p => v
    do while (associated(p%next))
      p => p%next
    end do
  end function
  function ramp(n)
    integer, intent(in) :: n
    real(dp) :: ramp(n)
    integer :: i
    ramp = (/ (i, i = 1, n) /)
  end function
  function stars(n)
    integer, intent(in) :: n
    character(n) :: stars
    stars = repeat('*', n)
  end function
end module

program generic_calls
  use vectors
  implicit none
  type(vector), target :: a, b(2)
  type(vector), pointer :: p
  real(dp), allocatable :: m(:, :)
  character(8) :: text
  real, external :: applied
  real :: half, x
  intrinsic sqrt
  half(x) = x / 2

  allocate (m(2, 3))
  m = reshape(ramp(6), shape(m))
  a = vector((/ 3, 0, 4 /), null())
  b = 2.0
  b(2:) = 0.5_dp * b(2:)
  a%next => b(2)
  p => a
  call show(p)
  p => last(a)
  call show(v=p)
  call show(half(3.0) * 2_8)
  call show(label='keyword', x=abs(a) + abs(-1))
  call show(abs(b))
  call show(b%x(2))
  call show(abs(.unit. a))
  call show(m)
  call show(m(2, :))
  call show(m(1, 2))
  call show(m(:, (/ 3, 1 /)))
  call show(matmul(m, ramp(3)))
  call show(sum(m, 1, m > 1))
  call show(sum(m, m > 1))
  call show(maxval(spread(ramp(2), 2, 4), dim=2))
  call show((a == last(a)) * .true.)
  call show(real(cmplx(1, 2, dp) ** 2))
  call show(applied(sqrt, 16.0))
  text = 42
  print '(a)', trim(text) // stars(3) // text(2:2)
  call choose(2, *10, *20)
10 print '(a)', 'first'
20 print '(a)', 'second'
end program

real function applied(scale, x)
  applied = scale(x)
end function

subroutine choose(n, *, *)
  return n
end subroutine
