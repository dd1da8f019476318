      subroutine walk(a, n, k)
      integer n, k, i
      real a(n)
      do 10 i = 2, n
        a(i) = a(i-1) + 1
   10 continue
      do i = 1, n, k
        select case (i)
        case (1, 3:5)
          a(i) = 0
        case default
          if (a(i) .gt. 2) exit
        end select
      end do
      read (5, *, end=30, err=20) k
      if (k) 20, 30, 40
   20 k = 1
   30 go to (20, 40), k
   40 return
      end
