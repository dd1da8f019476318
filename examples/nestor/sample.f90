module grids
  implicit none
contains
  subroutine fold(a, n)
    integer :: n, i, j
    real :: a(0:n, 0:n)
    do i = 1, n
      do j = 1, n
        a(i, j) = a(j, i) + a(i, j - 1)
      end do
    end do
  end subroutine
end module

program sample
  use grids
  real :: grid(0:4, 0:4), row(8)
  grid = 1
  call fold(grid, 4)
  do k = 1, 8
    row(k) = k
  end do
  do k = 2, 8
    row(k) = row(k) + row(k - 1)
  end do
  if (row(8) > 30) then
    print '(i0)', nint(row(8) + sum(grid))
  else
    stop 1
  end if
end program
