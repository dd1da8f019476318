C     COMMON, EQUIVALENCE, ENTRY, STATEMENT FUNCTIONS AND OLD VALUES.
      IMPLICIT DOUBLE PRECISION (D), CHARACTER*4 (C)
      PARAMETER (N = 3)
      COMMON /B/ I, D, K(N)
      INTEGER LONG(5), OLD(2) /7, 8/
      EQUIVALENCE (K(2), LONG(1)), (C, C2(2)(3:))
      DIMENSION C2(3)
      COMMON /B/ LAST
      INTEGER SQRT, TWICE, NEXT
      REAL*8 DABS
      SQRT(J) = J*J + I
      TWICE(J) = 2*SQRT(J)
      LONG(3) = 9
      C2(2) = 'ABCD'
      C2(3) = 'EFGH'
      PRINT *, LAST, C, TWICE(OLD(2)), DABS(D)
      CALL FILL(K, N)
      PRINT *, K, NEXT(1)
      J = NEXT(2)
      X = RESET()
      PRINT *, J, X, NEXT(0)
      END
      SUBROUTINE FILL(A, M)
      IMPLICIT NONE
      INTEGER A(M)
      INTEGER M, I
      DO 10 I = 1, M
   10 A(I) = I
      END
      FUNCTION NEXT(M)
      SAVE
      DATA NOW /0/
      NOW = NOW + M
      NEXT = NOW
      RETURN
      ENTRY RESET()
      NOW = 100
      RESET = 0.5
      END
      BLOCK DATA
      DOUBLE PRECISION D
      COMMON /B/ I, D, K(6)
      SAVE /B/
      DATA I, D /1, -2.5D0/
      END
