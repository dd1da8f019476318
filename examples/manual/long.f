      PROGRAM LONG
      INCLUDE 'size.inc'
      PRINT *, 'This line runs past column 72, and so is cut unless you say how long lines are.', N
      END
