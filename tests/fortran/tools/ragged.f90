! The first plane of `a` holds the length of each row.
program ragged
  implicit none
  integer, parameter :: n = 6
  integer :: a(n, n + 1, n), b(n, n, n), c(n, n, n), d(n, n, n), i, j
  a = 1
  b = 2
  c = 0
  d = 3
  forall (i = 1:n, j = 1:n + 1) a(i, j, 1) = 1 + mod(i + 2 * j, n)
  call sweep(n, a, b, c, d)
  print *, sum(a), sum(c), sum(c(:, :, 3) * a(:, 2:, 2))
end program

subroutine sweep(n, a, b, c, d)
  integer :: a(n, n + 1, n), b(n, n, n), c(n, n, n), d(n, n, n)
  do i = 1, n
    do j = 2, n
      do k = 2, a(i, j + 1, 1)
        a(i, j, k) = b(i, j, k) + a(i, j - 1, k)
        c(i, j, k) = a(i, j - 1, k - 1) + d(i, j, k)
      end do
    end do
  end do
end subroutine
