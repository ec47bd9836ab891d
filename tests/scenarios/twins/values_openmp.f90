! NaNs and races between iterations in OpenMP's regions, whose shared variables lie on the device's stacks.
! env for all: CUSLEUTH_DEEP=nans,threads OMP_TARGET_OFFLOAD=mandatory
program openmp_values
  use fortran_scenario, only: scenario, fixed, read_command_line
  implicit none
  integer, parameter :: n = 40
  real(8), save :: u(n), v(n), grid(n, 8)
  real(8) :: total, work(4)
  integer :: i, j, k

  call read_command_line()
  u = [(i, i=1, n)]
  v = 1
  grid = 1
  total = 0
  select case (scenario)
  case ('division_by_zero')
    u(11) = merge(1, 0, fixed)
    !$omp target teams distribute parallel do simd num_teams(2) thread_limit(2) map(u, v)
    do i = 1, n
      ! expect: first-nan:warning [] v(11) division\ by\ zero
      v(i) = v(i)/u(i)
    end do
  case ('scratch_array_is_shared')
    if (fixed) then
      !$omp target teams distribute parallel do num_teams(2) thread_limit(2) map(u) firstprivate(total) private(k) private(work)
      do i = 1, n
        do k = 1, 4
          work(k) = u(i) + k
        end do
        u(i) = work(mod(i, 4) + 1)
      end do
    else
      !$omp target teams distribute parallel do num_teams(2) thread_limit(2) map(u) firstprivate(total) private(k)
      do i = 1, n
        do k = 1, 4
          ! expect: kernel-race [] private(work)
          work(k) = u(i) + k
        end do
        u(i) = work(mod(i, 4) + 1)
      end do
    end if
  case ('scratch_scalar_is_shared_in_a_team')
    if (fixed) then
      !$omp target parallel do num_threads(2) map(u, v) private(total)
      do i = 1, n
        total = 2*u(i)
        v(i) = total + 1
      end do
    else
      !$omp target parallel do num_threads(2) map(u, v)
      do i = 1, n
        ! expect: kernel-race [] private(total)
        total = 2*u(i)
        v(i) = total + 1
      end do
    end if
  case ('sum_lacks_its_reduction')
    if (fixed) then
      !$omp target teams distribute parallel do num_teams(2) thread_limit(2) map(u, total) reduction(+:total)
      do i = 1, n
        total = total + u(i)
      end do
    else
      !$omp target teams distribute parallel do num_teams(2) thread_limit(2) map(u, total)
      do i = 1, n
        ! expect: kernel-race [] reduction(+:total)
        total = total + u(i)
      end do
    end if
  case ('loop_carries_a_dependence')
    if (fixed) then
      !$omp target map(u)
      do i = 2, n
        u(i) = u(i - 1) + u(i)
      end do
      !$omp end target
    else
      !$omp target teams distribute parallel do num_teams(2) thread_limit(2) map(u)
      do i = 2, n
        ! expect: kernel-race [] u( in\ order
        u(i) = u(i - 1) + u(i)
      end do
    end if
  case ('teams_threads_meet_as_they_should')
    !$omp target teams distribute parallel do num_teams(2) thread_limit(2) reduction(+:total) map(grid)
    do j = 1, 8
      !$omp simd reduction(+:total)
      do i = 1, 4*j
        total = total + grid(i, j)
      end do
    end do
    !$omp target map(u, v, total)
    v(1) = 0
    !$omp parallel num_threads(3)
    !$omp do
    do i = 2, n
      v(i) = u(i - 1) + v(1)
    end do
    !$omp do
    do i = 1, n
      u(i) = v(n + 1 - i)
    end do
    !$omp end parallel
    !$omp parallel do num_threads(2)
    do i = 1, n
      v(i) = u(n + 1 - i)
    end do
    u(n) = v(n)
    !$omp parallel do num_threads(3)
    do i = 1, n
      !$omp critical
      total = total + u(i)
      !$omp end critical
    end do
    !$omp end target
  case default
    error stop 'no such scenario'
  end select
  print '(a)', 'done'
end program
