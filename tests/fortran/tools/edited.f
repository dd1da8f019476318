      PROGRAM EDITED
      IMPLICIT NONE
      INTEGER I, TOTAL, A(4), TWICE, K
      REAL X
      TWICE(K) = 2*K
      DATA A /1, 2, 3, 4/
      TOTAL = 0
      X = 3.0
      DO 10 I = 1, 4
         IF (I .EQ. 2) GO TO 10
         IF (A(I) .GT. 2) TOTAL = TOTAL + TWICE(A(I))
   10 A(I) = -A(I)
      IF (TOTAL .LT. 0) THEN
         STOP 1
      ELSE IF (TOTAL .GT. 5) THEN
         CALL SHOW(TOTAL, ABS(A(2)))
      END IF
      PRINT *, NINT(10*(X/2))
      END
      SUBROUTINE SHOW(M, N)
      PRINT *, M, N
      END
