! Kinds, shapes, lengths and values that the reader must work out for itself.
! tests/fortran/constants_test.sh compares the IR's value of each cN with what this prints.
module parts
  implicit none
  integer, parameter :: dp = kind(1.0d0)
  type part
    real(dp) :: w
    integer :: n(3)
    character(4) :: name
  end type
  interface twice
    module procedure twice_real, twice_whole
  end interface
  interface operator(+)
    module procedure weigh
  end interface
contains
  elemental real function twice_real(x)
    real(dp), intent(in) :: x
    twice_real = 2 * x
  end function
  pure integer(2) function twice_whole(x)
    integer(8), intent(in) :: x
    twice_whole = 2 * x
  end function
  pure integer(1) function weigh(a, b)
    type(part), intent(in) :: a, b
    weigh = a%w + b%w
  end function
end module

program constant_values
  use parts
  implicit none
  integer :: i, j
  integer(1) :: i1
  integer(8) :: i8
  logical(1) :: l1
  real :: r4, m(-1:3, 4)
  real(dp) :: r8, v(5)
  complex :: z4
  complex(dp) :: z8
  character(7) :: s
  type(part) :: t, ts(6)
  type(part), parameter :: origin = part(2.5, (/ 4, 5, 6 /), 'zero')
  integer, parameter :: primes(0:4) = (/ 2, 3, 5, 7, 11 /)
  integer, parameter :: table(2, 3) = reshape((/ (i * i, i = 1, 6) /), (/ 2, 3 /))
  character(*), parameter :: word = 'fortran'
  character(10), parameter :: padded = 'abc'

  integer, parameter :: c1 = kind(1.0d0)
  integer, parameter :: c2 = kind(1_2 + 1_8)
  integer, parameter :: c3 = kind(r4 * i8)
  integer, parameter :: c4 = kind(r8 * z4)
  integer, parameter :: c5 = kind(z4 ** i8)
  integer, parameter :: c6 = kind(i1 + i1)
  integer, parameter :: c7 = kind(-i1)
  integer, parameter :: c8 = kind(l1 .and. l1)
  integer, parameter :: c9 = kind(l1 .or. .true.)
  integer, parameter :: c10 = kind(r8 > 1)
  integer, parameter :: c11 = kind((1, 2.0d0))
  integer, parameter :: c12 = kind((1, 2))
  integer, parameter :: c13 = kind(1.0_dp)
  integer, parameter :: c14 = kind(.true._1)
  integer, parameter :: c15 = kind('a')
  integer, parameter :: c16 = kind(abs(z8))
  integer, parameter :: c17 = kind(real(z8))
  integer, parameter :: c18 = kind(real(r8))
  integer, parameter :: c19 = kind(cmplx(r8, r8))
  integer, parameter :: c20 = kind(cmplx(r8, kind=dp))
  integer, parameter :: c21 = kind(aimag(z8))
  integer, parameter :: c22 = kind(nint(r8, 8))
  integer, parameter :: c23 = kind(max(r4, r8))
  integer, parameter :: c24 = kind(dprod(r4, r4))
  integer, parameter :: c25 = kind(sum(m))
  integer, parameter :: c26 = kind(dot_product(v, m(:, 1)))
  integer, parameter :: c27 = kind(transfer(r4, i1))
  integer, parameter :: c28 = kind(iand(i8, z'ff'))
  integer, parameter :: c29 = kind(size(m, kind=2))
  integer, parameter :: c30 = kind(t%w)
  integer, parameter :: c31 = kind(twice(r8))
  integer, parameter :: c32 = kind(twice(i8))
  integer, parameter :: c33 = kind(t + t)
  integer, parameter :: c34 = selected_int_kind(5) + 10 * selected_int_kind(10) + 100 * selected_int_kind(40)
  integer, parameter :: c35 = selected_real_kind(7)
  integer, parameter :: c36 = selected_real_kind(r=38)
  integer, parameter :: c37 = selected_real_kind(2 * precision(1.0), range(1.0))
  integer, parameter :: c38 = selected_real_kind(100, 100000)
  integer, parameter :: c39 = huge(i1) + digits(r8) + bit_size(i8)
  integer, parameter :: c40 = huge(0) / 2 + maxexponent(r4) + minexponent(r8)
  integer, parameter :: c41 = ceiling((minexponent(r8) - 1) * 0.5_dp) + floor(-2.5)
  integer, parameter :: c42 = int(log10(huge(r8))) + int(-log10(epsilon(r4))) + nint(log(tiny(r4)))
  integer, parameter :: c43 = int(sqrt(real(50))) + 2 ** 10 - 7 / 2 + (-7) / 2 + 2 ** (-1)
  integer, parameter :: c44 = mod(-7, 3) + 10 * modulo(-7, 3) + 100 * sign(2, -1) + 1000 * dim(5, 3)
  integer, parameter :: c45 = ishft(1, 5) + ishft(-1, -28) + ibits(255, 2, 3) + ieor(12, 10) + ibclr(7, 1) + not(5)
  integer, parameter :: c46 = max(1, 9, 4, primes(3)) - min(a1=3, a2=2, a3=7)
  integer, parameter :: c47 = merge(1, 2, dp > 4 .and. 'ab' < 'ab!' .and. .not. btest(5, 1))
  integer, parameter :: c48 = int(0.1 * 30) + int(0.1d0 * 30)
  integer, parameter :: c49 = 2.9
  integer, parameter :: c50 = primes(0) + primes(4)
  integer, parameter :: c51 = sum(primes(0:4:2)) + product(primes((/ 1, 2 /)))
  integer, parameter :: c52 = sum(primes, primes > 4) + count(primes < 6) + maxval(primes) - minval(primes)
  integer, parameter :: c53 = table(2, 3) + 10 * sum(table(:, 2))
  integer, parameter :: c54 = sum((/ ((i * j, i = 1, j), j = 1, 3) /))
  integer, parameter :: c55 = origin%w + 10 * origin%n(2)
  integer, parameter :: c56 = len(word) + len(word // 'xy') + len(trim(padded)) + len(repeat(word, 3))
  integer, parameter :: c57 = len(s(2:4)) + len(s(:3)) + len(s(5:4)) + len(ts(1)%name(2:))
  integer, parameter :: c58 = len_trim(adjustl('  a b ')) + index(word, 'ra') + 10 * scan(word, 'r', .true.) + verify(word, 'fo')
  integer, parameter :: c59 = ichar(word(2:2)) + iachar(achar(65))
  integer, parameter :: c60 = size(m) + 100 * size(m, 2)
  integer, parameter :: c61 = lbound(m, 1) + 10 * ubound(m, 1) + 100 * lbound(m(:, :), 1) + 1000 * ubound(m + 1, 1)
  integer, parameter :: c62 = sum(lbound(t%n)) + sum(ubound(primes)) + product(shape(m(::2, 2:)))
  integer, parameter :: c63 = size(m(3:-1:-2, (/ 1, 2 /))) + size(v(5:1))
  integer, parameter :: c64 = size(ts%w) + size(ts(2:)%n(1)) + size(ts(1)%n) + size(ts%name(1:2))
  integer, parameter :: c65 = size(sum(m, 1)) + 10 * size(sum(m, dim=2, mask=m > 0)) + 100 * size(maxloc(m))
  integer, parameter :: c66 = size(matmul(v, m)) + 10 * size(matmul(transpose(m), m), 2)
  integer, parameter :: c67 = size(spread(v, 1, 3), 1) + 10 * size(spread(v, 1, 3), 2)
  integer, parameter :: c68 = size(transfer(1.0_dp, (/ 1_1 /))) + 10 * size(transfer(word, (/ 0 /), 2))
  integer, parameter :: c69 = size(reshape(m, (/ 2, 10 /)), 2) + size(cshift(m, 1), 1) + size(twice(v))
  integer, parameter :: c70 = size((/ ((i, i = 1, j), j = 1, 4) /) * 2)
  integer, parameter :: c71 = storage_size(r8) + sizeof(m) + rank(m) + selected_char_kind('Ascii ')
  integer, parameter :: c72 = dot_product(primes, primes(4:0:-1)) + kind(amax1(r8, r8))

  print '(i0)', c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12
  print '(i0)', c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23, c24
  print '(i0)', c25, c26, c27, c28, c29, c30, c31, c32, c33, c34, c35, c36
  print '(i0)', c37, c38, c39, c40, c41, c42, c43, c44, c45, c46, c47, c48
  print '(i0)', c49, c50, c51, c52, c53, c54, c55, c56, c57, c58, c59, c60
  print '(i0)', c61, c62, c63, c64, c65, c66, c67, c68, c69, c70, c71, c72
end program
