program loops
  integer :: a(9, 9), i, j, t, s
  s = 0
  !$omp parallel do private(t)
  do i = 1, 9
    do j = 1, 9
      t = i + j
      a(j, i) = t
    end do
  end do
  !$omp parallel do lastprivate(t)
  do i = 1, 9
    t = a(i, 1)
  end do
  !hpf$ independent, reduction(s)
  do i = 1, 9
    s = s + a(i, i)
  end do
  print *, s, t, i
end
