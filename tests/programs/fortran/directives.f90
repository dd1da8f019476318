! flags: -fopenmp
! Each kind of directive, with results that do not depend on the threads.
module counters
  integer :: mine
  !$omp threadprivate(mine)
end module

program directives
  use counters
  !$ use omp_lib
  implicit none
  integer, parameter :: n = 40
  integer :: a(n), b(n), i, t, total, top, first, second, seed, threads
  logical :: all_even
  common /state/ seed
  !$omp threadprivate(/state/)
  !hpf$ distribute a(block)
  !hpf$ align b(i) with a(i)
  total = 0; top = 0; all_even = .true.; seed = 3; threads = 1

  !$omp parallel do private(t) schedule(dynamic, n / 8) if (n > 10) &
  !$omp& reduction(max: top), reduction(.and.: all_even)
  do i = 1, n
    t = 2 * i
    a(i) = t
    top = max(top, t)
    all_even = all_even .and. mod(t, 2) == 0
  end do
  ! before an END that is not kept
  !$omp end parallel do

  !$OMP PARALLEL DEFAULT(SHARED) PRIVATE(T) COPYIN(/STATE/) NUM_THREADS(2)
  !$omp single
  t = seed + 1
  !$omp end single copyprivate(t)
  !$omp do
  do 10 i = 1, n
    !$omp atomic
    total = total + t
10 continue
  !$omp end do nowait
  !$omp barrier
  !$omp sections
  first = 1
  !$omp section
  second = 2
  second = second * 2
  !$omp end sections nowait
  !$omp critical (tally)
  total = total + seed
  !$omp end critical (tally)
  !$omp master
  !$ threads = omp_get_num_threads()
  !$omp task shared(b) firstprivate(t)
  b = t
  !$omp end task
  !$omp taskwait
  !$omp end master
  !$omp end parallel

  !$omp parallel workshare
  b = b + a
  !$omp end parallel workshare
  !$omp parallel do simd
  do i = 1, n
    a(i) = a(i) + 1
  end do
  !$omp end parallel do simd
  !hpf$ independent, new(t), reduction(total)
  do i = 1, n
    t = a(i)
    total = total + t
  end do
  !hpf$ independent
  forall (i = 1:n) b(i) = b(i) + 1
  print *, total, top, all_even, first, second, threads, sum(b)
end program
