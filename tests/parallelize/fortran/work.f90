! settings: min-work=50000
! forks: 2
! The work of a loop counts the elements of sections, and limits like min(n, j).
program work
  integer :: b(400, 400)
  b = 1
  call by_columns(400, b)
  call by_columns(10, b)
  call trapezoid(400, b)
  call trapezoid(10, b)
  print *, sum(b)
end program

subroutine by_columns(n, b)
  integer :: b(n, n)
  do j = 1, n
    b(:, j) = b(:, j) + j
  end do
end subroutine

subroutine trapezoid(n, b)
  integer :: b(n, n)
  do j = 1, n
    do i = 1, min(n - 5, j)
      b(i, j) = b(i, j) + i
    end do
  end do
end subroutine
