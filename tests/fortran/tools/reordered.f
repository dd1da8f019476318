      PROGRAM REORD
      INTEGER A(9), C(9), G(5, 7), L(2)
      DATA A /9*1/, C /9*2/, G /35*1/, L /6, 4/
      DO 10 I = 2, 9
         C(I) = C(I - 1) + A(I - 1)
         A(I) = I
C        The end of the first loop.
   10 CONTINUE
      PRINT *, A, C, I
      A(3) = 7
      SPLIT: DO I = 2, A(3)
         IF (I .GT. 2) C(I) = C(I - 1) + 1
         A(I) = 1
      END DO SPLIT
      PRINT *, A, C, I
      DO 20 I = 2, 9
         IF (A(I) .EQ. 1) GO TO 20
         C(I) = C(I - 1)
         A(I) = 5
   20 CONTINUE
      PRINT *, A, C
      CALL ROWS(G, 5, 7)
      CALL ROWS(G, 5, 0)
      G(1, 1) = 4
      DO 40 I = 1, G(1, 1)
         DO 30 J = 1, 7
            G(I, J) = I - J
   30    CONTINUE
   40 CONTINUE
      PRINT *, G
      K = 2
      DO 50 I = 2, 9, K
         K = 1
         C(I) = C(I - 1) + C(MAX(I - 2, 1))
         A(I) = 3
   50 CONTINUE
      PRINT *, A, C, I
      END
      SUBROUTINE ROWS(G, M, N)
      INTEGER G(M, *)
      J = -1
      DO 10 I = 1, M
      DO 10 J = 1, N
   10 G(I, J) = G(I, J) + I*J
      PRINT *, I, J, G(2, 3)
      END
