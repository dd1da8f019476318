module grid
  implicit none
contains
  subroutine fill(n, a)
    integer, intent(in) :: n
    real, intent(out) :: a(n)
    integer :: i
    do i = 1, n
      a(i) = sqrt(real(i))
    end do
  end subroutine
end module
