program newer
  real :: x
  x = 1
  associate (y => x)
    print *, y
  end associate
end program
