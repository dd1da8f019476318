#!/usr/bin/env bash
# instrument-loops on Fortran: every way out of a loop, recursion, threads and two files.
# shellcheck source=tests/fortran/tools/harness.sh
source "$(dirname "$0")/tools/harness.sh"

cat >expected <<'END'
library.f:2: loop in first: 1 entries, 2 iterations
library.f:5: loop in first: 2 entries, 5 iterations
library.f:9: loop in finish: 1 entries, 4 iterations
timed.f90:4: loop in descend: 7 entries, 10 iterations
timed.f90:21: loop in timed: 1 entries, 3 iterations
timed.f90:22: loop in timed: 3 entries, 5 iterations
timed.f90:27: loop in timed: 1 entries, 3 iterations
timed.f90:28: loop in timed: 3 entries, 6 iterations
timed.f90:32: loop in timed: 1 entries, 1 iterations
timed.f90:37: loop in timed: 1 entries, 8 iterations
timed.f90:38: loop in timed: 8 entries, 64 iterations
END
reports() {
    same "$(result -fcheck=bounds "$@" 2>report)" 840
    sed -E 's/, [0-9]+\.[0-9]{6} s$//' report | diff expected -
}

suif run timed.f90 -p instrument-loops --verify-each -o main.f90 2>notes
has notes 'timed.f90:12:5' 'its procedure is pure'
suif run library.f -p instrument-loops --verify-each -o rest.f 2>notes
has notes 'goes with the main program'
reports main.f90 rest.f

suif run library.f timed.f90 -o both.suif
suif run both.suif -p instrument-loops,instrument-loops -j 2 -o both.f 2>notes
reports -fopenmp both.f

cat >entered.f <<'TEXT'
      DO 20 I = 1, 2
         GO TO 30
   10    PRINT *, I
   20 CONTINUE
      STOP
   30 GO TO 10
      END
TEXT
suif run entered.f -p instrument-loops -o out.f 2>notes
has notes 'a jump may lead into a loop'
lacks out.f '(1,'
