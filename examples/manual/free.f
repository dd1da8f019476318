program free
  print *, 1
end program
