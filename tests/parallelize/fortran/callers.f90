! What callers pass limits what a loop may do.
program callers
  implicit none
  real :: a(101)
  character :: letters(101)
  integer :: i, found
  a = 0
  letters = ' '
  ! expect: serial more storage
  do i = 1, 100
    call set_pair(a(i), i)
  end do
  ! expect: serial more storage
  do i = 1, 100
    call set_two(letters(i))
  end do
  ! expect: serial ENTRY
  do i = 1, 100
    call side(a(i))
  end do
  call pass_on(100, a, .false., 0)
  found = 0
  call tally(100, a, found)
  print *, sum(a), count(letters == 'a'), found
end program

subroutine set_pair(z, i)
  complex :: z
  z = cmplx(i, -1)
end subroutine

subroutine set_two(text)
  character(2) :: text
  text = 'ab'
end subroutine

subroutine front(x)
  x = 0
  entry side(x)
  x = x + 1
end subroutine

subroutine pass_on(n, a, is_wanted, found)
  real :: a(n)
  logical :: is_wanted
  integer :: found
  call tally_if(n, a, is_wanted, found)
end subroutine

subroutine tally_if(n, a, is_wanted, found)
  real :: a(n)
  logical :: is_wanted
  integer :: found
  ! expect: serial passes a constant
  do i = 1, n
    a(i) = a(i) + 1
    if (is_wanted) found = found + 1
  end do
end subroutine

subroutine tally(n, a, found)
  real :: a(n)
  integer :: found
  ! expect: parallel reduction: found
  do i = 1, n
    if (a(i) > 9) found = found + 1
  end do
end subroutine
