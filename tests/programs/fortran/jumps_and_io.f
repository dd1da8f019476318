C     Jumps to the ends of constructs, odd loops, and I/O specifiers.
      PROGRAM JUMPS
      INTEGER I, J, K, N, IOS, TAB(3,2), WHERE, FORM, LENGTH
      REAL X
      LOGICAL THERE
      CHARACTER*16 LINE, HOW
      NAMELIST /PAIR/ I, K
      DATA ((TAB(I,J), I=1,3), J=1,2) /2*7, -1, 3*0/, N /0/
      DO 10 I = 1, 3
      DO 10 J = 1, 3
         IF (J .EQ. 2) GO TO 10
         N = N + I*J
   10 N = N + 100
      PRINT 900, N, I, J
  900 FORMAT (1X, 3(I5, :, ','), 4H end)
      K = -2
      DO 20, I = 7, 1, K
         K = 5
         IF (I - 3) 20, 15, 20
   15    N = 0
   20 END DO
      DO 30 X = 0.5, 2.0, 0.5
         N = N + NINT(2*X)
   30 CONTINUE
      DO I = 1.9, 3.9
         IF (I .EQ. 1) THEN
            IF (N .GT. 0) GO TO 40
            N = -1
C           before the ELSE IF
         ELSE IF (I .EQ. 2) THEN ! beside it
            GO TO (41, 42), I
   41       N = -2
   42       CONTINUE
         ELSE
            N = N + 1
   40    END IF
      END DO
      ASSIGN 910 TO FORM
      WRITE (*, FORM) N, ((TAB(I,J), J=1,2), I=1,3)
  910 FORMAT (7I3)
      ASSIGN 60 TO WHERE
      GO TO WHERE, (50, 60)
   50 STOP 1
   60 WRITE (LINE, '(2I4)') 12, 34
      READ (LINE, FMT=*, ERR=50, END=50) I, K
      WRITE (*, PAIR)
      OPEN (11, STATUS='SCRATCH', IOSTAT=IOS)
      INQUIRE (UNIT=11, OPENED=THERE, ACCESS=HOW)
      INQUIRE (IOLENGTH=LENGTH) TAB
      WRITE (11, NML=PAIR)
      END FILE 11
      REWIND (11, ERR=50)
      I = 0
      READ (11, PAIR)
      BACKSPACE 11
      DO 70 WHILE (.TRUE.)
         READ (11, '(A)', END=80) LINE
   70 CONTINUE
   80 CLOSE (UNIT=11)
      PRINT *, THERE, HOW, LENGTH, IOS, I
      CALL COUNT(N)
      CALL COUNT(N)
      PRINT *, N
      END
      SUBROUTINE COUNT(N)
      CALLS = CALLS + 1
      DATA CALLS /10./
      N = CALLS
      IF (N .GT. 11) GO TO 99
      N = 0
   99 END
