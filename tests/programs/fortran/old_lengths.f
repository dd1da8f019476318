C     Lengths that run into names, and PARAMETER without parentheses.
      PROGRAM LENGTH
      IMPLICIT CHARACTER*3 (Q), CHARACTER*(1+1) (R)
      PARAMETER N = 2, M = N + 2
      PARAMETER X = 1.5
      CHARACTER*2 HA, E1
      CHARACTER*4 D1
      CHARACTER*(M) TWICE
      CHARACTER*1 ONE(N)
      CHARACTER(LEN=5), SAVE :: H5 = 'FIVES'
      HA = 'ABC'
      E1 = HA
      D1 = TWICE(E1)
      Q = D1
      R = D1(2:)
      ONE = H5
      PRINT '(6(A,1X),F4.1)', D1, Q, R, ONE, H5, X
      END
      CHARACTER*(*) FUNCTION TWICE(S)
      CHARACTER*(*) S
      TWICE = S // S
      END
