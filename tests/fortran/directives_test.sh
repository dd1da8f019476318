#!/usr/bin/env bash
# What directives become in the IR, lines of conditional compilation, and marked code.
programs=$(cd "$(dirname "$0")/../programs/fortran" && pwd)
# shellcheck source=tests/fortran/tools/harness.sh
source "$(dirname "$0")/tools/harness.sh"

suif run "$programs/directives.f90" -o a.sir
has a.sir 'omp(parallel_for, private(t), schedule(dynamic, ' 'reduction(logical_and, all_even)' \
    "copyin('/state/')" 'omp(single, copyprivate(t)' 'omp(for, nowait' 'omp(section,' \
    'omp(critical, name: "tally"' 'omp(threadprivate, variables: [mine]' \
    'f_directive("omp task shared(b) firstprivate(t)", f_names(b, 16, 1), f_names(t, 32, 1))' \
    'f_directive("omp end task")' 'f_directive("hpf distribute a(block)", f_names(a, 15, 1))' \
    'f_independent([t], [total])' 'f_directive("$ use omp_lib")'
lacks a.sir 'omp end parallel"' 'omp end single' 'omp end do'

# Fixed form needs no blanks, and a faulty directive is only a comment to a plain compiler.
cat >cards.F <<'CARDS'
      REAL A(9)
      N = 1
C$   &  + 20
#ifdef _OPENMP
      N = N + 300
#endif
C$OMP PARALLELDOPRIVATE(I)SHA RED(A)
      DO 10 I = 1, 9
   10 A(I) = 0
C$OMP PARALLEL DO IF(N +) PRIVATE(NOBODY)
      DO 20 I = 1, 9
   20 A(I) = 0
      END
CARDS
refuses 1 'cards.F:3:' suif run cards.F -o a.sir
suif run -fopenmp cards.F -o a.sir
has a.sir 'f_assign(n, 1 + 20)' 'f_assign(n, n + 300)' 'omp(parallel_for, private(i), shared(a)' \
    'f_directive("omp PARALLEL DO IF(N +) PRIVATE(NOBODY)", f_names(n, 19, 1))'

cat >marked.f90 <<'END'
subroutine some(a)
  real a(9, 9)
  do i = 1, 9; a(i, 1) = 0; end do
  !NESTOR$ SINGLE
  do i = 1, 9; a(i, 2) = 0; end do
  do i = 1, 9; a(i, 3) = 0; end do
  !NESTOR$ BEGIN
  do i = 1, 9; a(i, 4) = 0; end do
  !NESTOR$ END
  do i = 1, 9; a(i, 5) = 0; end do
  !NESTOR$ BEGIN
end
subroutine none(a)
  real a(9)
  do i = 1, 9; a(i) = 0; end do
end
!NESTOR$ BEGIN
subroutine whole(a)
  real a(9)
  do i = 1, 9; a(i) = 0; end do
end
!NESTOR$ END
END
for pass in parallelize distribute-loops interchange-loops instrument-loops; do
    suif run marked.f90 -p $pass --explain -o a.suif 2>notes
    same "$(grep -F 'outside the marked code' notes | cut -d: -f2 | xargs)" '3 6 10 15'
done
suif run marked.f90 -p annotate-dependences -o a.sir
same "$(grep -c 'note("dependences"' a.sir)" 3
