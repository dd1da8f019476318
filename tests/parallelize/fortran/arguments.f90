! Dummy arguments are references that overlap nothing.
program arguments
  implicit none
  integer :: a(40, 50), b(2000), v(10), i, j, k, t, total, last
  external twice
  b = [(mod(i * 7, 31), i = 1, 2000)]
  ! expect: parallel
  do j = 1, 50
    call fill(40, a(1, j), j)
  end do
  ! expect: serial
  do j = 1, 49
    call add_to(41, a(1, j))
  end do
  ! expect: parallel private: t
  do i = 1, 2000
    call square(b(i), t)
    b(i) = t + i
  end do
  k = 0
  ! expect: serial later iteration
  do i = 1, 2000
    call bump(k)
    b(i) = b(i) + k
  end do
  ! expect: parallel
  do i = 1, 2000
    call bump(b(i))
  end do
  ! expect: parallel private: v
  do j = 1, 50
    call fill(10, v, j)
    a(1, j) = a(1, j) + sum(v)
  end do
  ! expect: serial
  do i = 1, 2000
    call count_calls(b(i))
  end do
  ! expect: parallel
  do j = 1, 50
    call add_to(40, a(:, j))
  end do
  ! expect: serial
  do i = 1, 40
    call bump_one(a(3, :), i)
  end do
  call axpy(2000, 3, b, a)
  call shift_old(2000, b)
  call find_last(2000, b, last, k)
  print *, last, k
  call find_last(0, b, last, k)
  print *, last, k, total(2000, b)
  call apply(2000, b, twice)
  call strided(2000, b, 3)
  call entered(2000, b)
  call side_door(2000, b)
  print *, total(2000, a), total(2000, b)
end program

subroutine fill(n, x, seed)
  integer n, x(n), seed
  do i = 1, n
    x(i) = seed * i
  end do
end

subroutine add_to(n, x)
  integer x(*)
  do i = 1, n
    x(i) = mod(x(i) * 3 + x(1), 1009)
  end do
end

subroutine square(x, y)
  integer x, y
  y = x * x
end

subroutine bump(k)
  k = k + 1
end

subroutine bump_one(x, i)
  integer x(*)
  x(i) = x(i) + 1
end

subroutine count_calls(k)
  integer :: calls = 0
  calls = calls + 1
  k = k + calls
end

subroutine axpy(n, a, x, y)
  integer a, x(1), y(1)
  ! expect: parallel
  do i = 1, n
    y(i) = y(i) + a * x(i)
  end do
end

subroutine shift_old(n, x)
  integer x(1)
  ! expect: serial another iteration
  do i = 2, n
    x(i) = mod(x(i) + x(i - 1), 1009)
  end do
end

subroutine find_last(n, x, last, i)
  integer x(n)
  ! expect: parallel lastprivate: last, i
  do i = 1, n
    last = x(i) + 1
  end do
end

integer function total(n, x)
  integer x(n)
  total = 0
  ! expect: parallel reduction: total
  do i = 1, n
    total = total + mod(x(i) * mod(i, 7), 1009)
  end do
end

subroutine twice(k)
  k = 2 * k
end

subroutine apply(n, x, f)
  integer x(n)
  external f
  ! The ENTRY below counts as unknown code, which may pass any procedure.
  ! expect: serial not in the program
  do i = 1, n
    call f(x(i))
  end do
end

subroutine strided(n, x, inc)
  integer x(*)
  ! expect: serial sign of its step
  do i = 1, n, inc
    x(i) = x(i) + 1
  end do
  if (inc <= 0) return
  ! expect: parallel
  do i = 1, n, inc
    x(i) = x(i) + 2
  end do
  k = 1
  ! expect: parallel induction: k
  do i = 1, n / 2
    x(k) = x(k) + i
    k = k + 2
  end do
end

subroutine entered(n, x)
  integer x(n)
  x(1) = 5
  entry side_door(n, x)
  ! expect: serial ENTRY
  do i = 1, n
    x(i) = x(i) + 1
  end do
end
