      SUBROUTINE FIRST(N)
      DO 10 I = 1, N
   10 K = I
      ENTRY AGAIN(N)
      DO 20 I = 1, N
   20 K = I
      END
      SUBROUTINE FINISH
      DO 10 I = 1, 9
         IF (I .EQ. 4) STOP
   10 CONTINUE
      END
