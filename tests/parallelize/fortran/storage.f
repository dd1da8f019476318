C COMMON, EQUIVALENCE, SAVE, DATA, statement functions and jumps.
      PROGRAM STORE
      PARAMETER (N = 1000)
      INTEGER A(N), B(N), C(N), W(4), E(2), F(2), SQ, OFF
      COMMON /BLK/ A, B /TMP/ W /LIM/ M
      EQUIVALENCE (E, F)
      NAMELIST /OUT/ NT
      DATA LAG /1/
      SQ(K) = K * K + OFF
      M = N
! expect: parallel
      DO 10 I = 1, M
         A(I) = MOD(I * 5, 41)
         B(I) = A(I) + 1
   10 CONTINUE
! expect: serial
      DO 20 I = 2, N
   20 A(I) = MOD(A(I - LAG) + I, 1009)
! expect: serial
      DO 30 I = 2, N
   30 B(I) = MOD(IPEEK(N + I - 1) + I, 1009)
! expect: parallel
      DO 40 I = 1, N
   40 C(I) = IPEEK(I)
! expect: parallel lastprivate: w
      DO 50 I = 1, N
         DO 45 J = 1, 4
   45    W(J) = C(I) + J
         C(I) = W(1) * W(4)
   50 CONTINUE
      CALL SHOW
! expect: serial EQUIVALENCE
      DO 60 I = 1, N
         E(1) = I
         C(I) = C(I) + E(1)
   60 CONTINUE
! expect: serial NAMELIST
      DO 70 I = 1, N
         NT = C(I)
         C(I) = MOD(NT, 1009)
   70 CONTINUE
      WRITE (*, OUT)
! expect: serial
      DO 80 I = 1, N
         OFF = I
         C(I) = SQ(C(I))
   80 CONTINUE
! expect: parallel
      DO 90 I = 1, N
   90 C(I) = MOD(SQ(MOD(C(I), 100)), 1009)
! expect: parallel
      DO 100 I = 1, N
         IF (C(I) - 500) 91, 100, 92
   91    K = 1
         GO TO 93
   92    K = 2
   93    GO TO (94, 100), K
   94    C(I) = C(I) + K
  100 CONTINUE
      K = 0
! expect: serial later iteration
      DO 110 I = 1, N
         GO TO (101), MOD(I, 3)
         K = I
  101    C(I) = C(I) + K
  110 CONTINUE
! expect: serial leave it early
      DO 120 I = 1, N
         CALL CHECK(I, *130)
         C(I) = C(I) + 1
  120 CONTINUE
! expect: serial input or output
  130 DO 140 I = 1, 2
  140 WRITE (*, *) (C(J), J = I, 3)
! expect: serial may end the program
      DO 150 I = 1, N
         IF (C(I) .LT. 0) STOP
  150 CONTINUE
      K = 0
      DO 160 I = 1, N
  160 K = MOD(K * 31 + A(I) + B(I) + C(I), 1000003)
      WRITE (*, *) K, F(1)
      END
      FUNCTION IPEEK(I)
      COMMON /BLK/ IALL(2000)
      IPEEK = IALL(I)
      END
      SUBROUTINE SHOW
      COMMON /TMP/ I1, I2, I3, I4
      WRITE (*, *) I1, I4
      END
      SUBROUTINE CHECK(I, *)
      IF (I .GT. 700) RETURN 1
      END
