program main
  use grid
  real :: a(100000)
  call fill(size(a), a)
  print *, a(4)
end program
