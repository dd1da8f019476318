module walks
contains
  recursive subroutine descend(n)
    do i = 1, 2
      if (n == 0) return
      call descend(n - 1)
    end do
  end subroutine
  pure integer function total(n)
    integer, intent(in) :: n
    total = 0
    do i = 1, n
      total = total + i
    end do
  end function
end module

program timed
  use walks
  integer :: a(8, 8)
  outer: do i = 1, 5
    do j = 1, 5
      if (i == 3) exit outer
      if (j == 2) cycle outer
    end do
  end do outer
  do 20 i = 1, 3
    do 10 j = 1, 9
      if (j - 2) 10, 20, 10
10  continue
20 continue
  do
    go to 30
  end do
30 call descend(2)
  !$omp parallel do
  do j = 1, 8
    do i = 1, 8
      a(i, j) = total(i)
    end do
  end do
  forall (i = 1:8) a(i, i) = 0
  print *, sum(a)
  call first(2)
  call again(3)
  call finish
end program
