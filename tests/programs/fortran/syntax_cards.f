C Hollerith constants, marks that look like comments, and words that
C run into each other.
      PROGRAM CARDS
      IMPLICIT REAL*8 (D), INTEGER (E), CHARACTER*(4) (S)
      IMPLICIT INTEGER(2) (Q), CHARACTER(LEN=2) (T)
      REAL FUNCTIONF(2)
      INTEGER*4 H1, WORDS(3), FORMAT(2)
      REAL*8 E1
      CHARACTER*3, TAG
      INTEGER OLD/7/, PAIR(2)/2*-3/
      COMMON /A/ I1, I2 // I3, /B/ I4 /A/ I5
      DATA H1/4H!';"/ WORDS/2*4Ha  B, 4H)(,//
      DATA TAG/'x;!'/, MASK/Z'1F'/
      FUNCTIONF(1) = 1.E1; FUNCTIONF(2) = -2.**-1
      E1 = 2*-3+-1 ! signs after operators
      FORMAT(1) = 1
     !  + 2
   ! a comment in the label field
      N = 0
      DO 10 E2 = 1, 3
   10 N = N + E2
      DO 20, WHILE1 = 1, 2
   20 N = N + 1
      DO 30 WHILE (N .LT. 11)
   30 N = N + 1
      ASSIGN 40 TO ITO
      GO TO ITO (40)
      N = 0
   40 IF (1.EQ.1.AND.2..GT.1.) IF (N) 60, 60, 50
   50 S = 'abcdef'
      T = S
      Q = 3
      WRITE (*, 100) H1, WORDS, TAG, MASK, OLD, PAIR
      WRITE (*, 110) FUNCTIONF, E1, FORMAT(1), N, S, T, KIND(Q)
  100 FORMAT (4A4,1X3H!'(A,4I4/39Hpadded:
     &|)
  110 FORMAT (-1PF6.2,0PF6.2,SP,F6.1,SS,2I3,2(1XA):I2)
   60 END
