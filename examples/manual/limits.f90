subroutine sweep(n, a, c)
  integer :: n, i, j, k
  integer :: a(n, n+1, n), c(n, n, n)
  do i = 1, n
    do j = 2, n
      do k = 2, a(i, j+1, 1)
        a(i,j,k) = a(i,j-1,k) + 1
        c(i,j,k) = a(i,j-1,k-1)
      end do
    end do
  end do
end subroutine
