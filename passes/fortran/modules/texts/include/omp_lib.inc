      integer, parameter :: omp_lock_kind = 4
      integer, parameter :: omp_nest_lock_kind = 8
      integer, parameter :: omp_sched_kind = 4
      integer, parameter :: omp_proc_bind_kind = 4
      integer, parameter :: omp_sched_static = 1
      integer, parameter :: omp_sched_dynamic = 2
      integer, parameter :: omp_sched_guided = 3
      integer, parameter :: omp_sched_auto = 4
      integer, parameter :: omp_proc_bind_false = 0
      integer, parameter :: omp_proc_bind_true = 1
      integer, parameter :: omp_proc_bind_master = 2
      integer, parameter :: omp_proc_bind_close = 3
      integer, parameter :: omp_proc_bind_spread = 4
      integer, parameter :: openmp_version = 201511
      external omp_set_num_threads
      external omp_set_dynamic
      external omp_set_nested
      external omp_set_schedule
      external omp_get_schedule
      external omp_set_max_active_levels
      external omp_init_lock
      external omp_destroy_lock
      external omp_set_lock
      external omp_unset_lock
      external omp_init_nest_lock
      external omp_destroy_nest_lock
      external omp_set_nest_lock
      external omp_unset_nest_lock
      integer, external :: omp_get_num_threads
      integer, external :: omp_get_max_threads
      integer, external :: omp_get_thread_num
      integer, external :: omp_get_num_procs
      integer, external :: omp_get_thread_limit
      integer, external :: omp_get_max_active_levels
      integer, external :: omp_get_level
      integer, external :: omp_get_active_level
      integer, external :: omp_get_ancestor_thread_num
      integer, external :: omp_get_team_size
      integer, external :: omp_get_proc_bind
      integer, external :: omp_get_num_places
      integer, external :: omp_get_max_task_priority
      integer, external :: omp_get_num_devices
      integer, external :: omp_get_num_teams
      integer, external :: omp_get_team_num
      integer, external :: omp_test_nest_lock
      logical, external :: omp_in_parallel
      logical, external :: omp_in_final
      logical, external :: omp_get_dynamic
      logical, external :: omp_get_nested
      logical, external :: omp_get_cancellation
      logical, external :: omp_is_initial_device
      logical, external :: omp_test_lock
      double precision, external :: omp_get_wtime
      double precision, external :: omp_get_wtick
