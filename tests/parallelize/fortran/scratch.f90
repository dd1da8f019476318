! Scratch arrays of variable size, triangular inductions, and what callees keep or reach.
module counters
  integer :: seen(100) = 0
contains
  subroutine note(i)
    seen(mod(i, 7) + 1) = i
  end subroutine
  recursive subroutine deepen(k, depth)
    integer k, depth
    if (depth > 0) call deepen(k, depth - 1)
    k = k + 1
  end subroutine
end module

program scratch
  use counters
  integer :: a(8, 300), packed(45150), i, j, k
  character(8) :: text
  a = 3
  call reverse(8, 300, a)
  k = 0
  ! expect: parallel induction: k
  do j = 1, 300
    do i = 1, j
      k = k + 1
      packed(k) = i - j
    end do
  end do
  ! expect: serial
  do j = 1, 300
    call note(j)
  end do
  ! expect: serial later iteration
  do j = 1, 300
    call deepen(k, 2)
    a(1, j) = k
  end do
  text = '2'
  k = 0
  read (text, *) k
  ! expect: serial
  do j = 1, 290
    a(2, j + k) = mod(a(2, j) + j, 1009)
  end do
  print *, sum(a), sum(packed), seen(1:7), k
end program

subroutine reverse(n, m, a)
  integer a(n, m), w(n)
  ! expect: parallel private: i, w
  do j = 1, m
    do i = 1, n
      w(i) = a(i, j) * i + j
    end do
    do i = 1, n
      a(i, j) = w(n + 1 - i)
    end do
  end do
end
