C     ONE STEP OF RELAXATION, ON A GRID WITH ONE HOT POINT.
      PROGRAM SOLVER
      PARAMETER (N = 200)
      DOUBLE PRECISION U(N, N), V(N, N)
      SAVE U, V
      U(2, 3) = 100
      DO 20 J = 2, N - 1
         DO 10 I = 2, N - 1
            V(I, J) = (U(I-1, J) + U(I+1, J) + U(I, J-1) + U(I, J+1))/4
   10    CONTINUE
   20 CONTINUE
      PRINT *, V(2, 2)
      END
