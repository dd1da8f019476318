      REAL A(50, 50)
      DO 10 J = 1, 50
      DO 10 I = 1, 50
      T = I + J
   10 A(I, J) = T
      GO TO 20
   20 DO 30 I = 1, 50
   30 A(I, 1) = 1
      PRINT *, NINT(A(50, 50) + A(2, 1))
      END
