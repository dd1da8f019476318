! Modules, hosts, allocatables, pointers, array statements and reductions.
module grid
  implicit none
  type cell
    integer :: id, v(3)
    integer, allocatable :: list(:)
  end type
  integer :: n = 600, scratch
  integer, allocatable :: u(:, :)
contains
  subroutine smooth(x, y, top)
    integer, intent(in) :: x(:, :)
    integer, intent(out) :: y(0:, :)
    integer, optional :: top
    integer :: i, j
    ! expect: parallel
    do j = 1, size(y, 2)
      do i = 1, size(y, 1)
        y(i - 1, j) = x(i, j) + j
      end do
    end do
    ! expect: serial OPTIONAL
    do j = 1, size(y, 2)
      if (present(top)) top = max(top, y(0, j))
    end do
  end subroutine
  subroutine overlap(x, y)
    integer, target :: x(:), y(:)
    integer :: i
    ! expect: serial share storage
    do i = 1, size(x)
      x(i) = mod(y(i) + 1, 1009)
    end do
  end subroutine
  subroutine set_column(x, j)
    integer :: x(:, :), j
    x(:, j) = x(:, j) + j
  end subroutine
  pure integer function total(x)
    integer, intent(in) :: x(:)
    integer :: i
    total = 0
    ! expect: serial PURE
    do i = 1, size(x)
      total = total + x(i)
    end do
  end function
  integer function with_scratch(k)
    integer :: k
    with_scratch = k + scratch
  end function
end module

program arrays
  use grid
  implicit none
  integer, allocatable :: v(:, :), grown(:)
  integer, target :: t(601)
  integer, pointer :: p(:), q(:)
  integer :: i, j, k, w(5), hist(0:7), low, bits, kept
  logical :: all_small, even
  type(cell) :: c(600)
  character(4) :: names(600)
  allocate (u(5, n), v(5, n))
  ! expect: parallel
  do j = 1, n
    u(:, j) = [(mod(k * j, 17), k = 1, 5)]
    c(j)%id = j
    c(j)%v = j
    names(j) = 'abcd'
    names(j)(2:2) = achar(65 + mod(j, 26))
  end do
  call smooth(u, v)
  ! expect: parallel private: w
  do j = 1, n
    w = u(:, j)
    where (w > 8) w = 8
    v(:, j) = v(:, j) + w(5:1:-1)
  end do
  w = 0
  ! expect: serial
  do j = 1, n
    where (u(:, j) > 8) w = j
    v(:, j) = v(:, j) + w
  end do
  t = 1
  ! expect: serial
  do j = 1, n - 4
    forall (k = 1:4) t(k + j) = mod(t(k + j) * 3 + j, 1009)
  end do
  ! expect: serial
  do j = 1, n - 1
    v(1, j:j + 1) = v(1, j:j + 1) / 2 + j
  end do
  ! expect: parallel
  do j = 1, n
    call set_column(v, j)
  end do
  p => t(2:)
  q => t(:600)
  ! expect: parallel
  do i = 1, n
    p(i) = p(i) + u(1, i)
  end do
  ! expect: serial share storage
  do i = 1, n
    p(i) = mod(q(i) + p(i), 1009)
  end do
  call overlap(t(2:), t(:600))
  grown = [1]
  ! expect: serial
  do i = 1, 20
    grown = [grown, i]
  end do
  allocate (c(1)%list(n))
  ! expect: parallel
  do i = 1, n
    c(1)%list(i) = i
  end do
  ! expect: serial
  do i = 1, n
    scratch = i
    t(i) = with_scratch(t(i))
  end do
  hist = 0
  low = huge(low)
  bits = -1
  all_small = .true.
  even = .true.
  ! expect: parallel reduction: low, bits, all_small, even, hist
  do i = 1, n
    hist(mod(t(i), 8)) = hist(mod(t(i), 8)) + 1
    low = min(t(i), low, 999)
    bits = iand(bits, ior(t(i), 64))
    all_small = all_small .and. t(i) < 5000
    even = even .eqv. t(i) > 500
  end do
  ! expect: parallel
  do i = 1, n
    select case (mod(i, 3))
    case (0)
      cycle
    case (1)
      k = 4
    case default
      k = 5
    end select
    t(i) = t(i) + k
  end do
  i = 1
  ! expect: serial DO WHILE
  do while (i <= n)
    t(i) = t(i) + 1
    i = i + 1
  end do
  call inner
  print *, sum(v), total(t), sum(grown), hist, low, bits, all_small, even, kept
  print *, names(27), c(9)%v, sum(c(1)%list)
contains
  subroutine inner
    integer :: m
    ! expect: parallel lastprivate: kept
    do m = 1, 600
      kept = t(m) * 2
      t(m) = kept + 1
    end do
  end subroutine
end program
