! Continuations inside names and strings, and keywords as names.
module procedures
  implicit none
  integer, parameter :: ck = 1, wide = 8
contains
  pure integer(kind=wide) function function(result) result(value)
    integer, intent(in) :: result
    value = result * 2_wide
  end function function
  subroutine call(only); integer, intent(in out) :: only; only = only + 1; endsubroutine
end module procedures

program free
  use procedures, only: function, call, ck
  inte&
  &ger :: if(6), do, end, i
  real function1(2)
  character(len=30, kind=ck) :: text
  if = (/ (i, i = 1, 6) /); do = 2; end = 0 ! three on a line
  text = ck_'it''s & not ! a &
    ! a comment among the lines

    &comment; "'
  if1: if (if(1) == 2) then
    end = 1
  else if1
    end = 2
  endif if1
  where1: where (if > 4)
    if = 0
  else where where1
    if = -if
  end where where1
  call call(do)
  function1 = [1.e0, .5]
  go to 10
  end = 99
10 print '(a, "|")', text
  print '(9i4)', if(::2), if(2::2), function(do), end
  print '(4f5.1)', (1., 2.), (function1(i), i = 1, 2)
end
