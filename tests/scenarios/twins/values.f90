! NaNs and races between iterations in OpenACC's loops.
! env for all: CUSLEUTH_DEEP=all GOMP_OPENACC_DIM=4
module fluxes
  implicit none
contains
  pure subroutine find_flux(state, flux)
    !$acc routine seq
    real(8), intent(in) :: state(2)
    real(8), intent(out) :: flux(2)
    ! for: routine_makes_it_in_a_private_array
    ! expect: first-nan:warning [] east( square\ root it\ is\ stored
    flux = [state(2), state(2)*sqrt(state(1))]
  end subroutine
end module

program values_and_threads
  use, intrinsic :: ieee_arithmetic, only: ieee_quiet_nan, ieee_value
  use fluxes
  use fortran_scenario, only: scenario, fixed, read_command_line
  implicit none
  integer, parameter :: n = 40
  type :: budget
    real(8) :: total
  end type
  type(budget) :: water
  real(8), allocatable :: u(:, :), v(:, :), east(:, :), row(:)
  real(8) :: total, work(4), strip(n), pair(2), flux(2), missing, step_size
  complex(8) :: wave, waves(n)
  integer :: i, j, k, step, hits, bins(4)

  call read_command_line()
  allocate (u(0:n + 1, n), v(0:n + 1, n), east(2, n), row(n), source=1d0)
  u = reshape([(i, i=1, size(u))], shape(u))
  row = [(i, i=1, n)]
  missing = ieee_value(missing, ieee_quiet_nan)
  total = 0
  select case (scenario)
  case ('zero_by_zero_in_a_queue')
    u(17, 3) = 0.5d0
    !$acc data copy(u, v)
    do step = 1, merge(1, 4, fixed)
      !$acc parallel loop collapse(2) async(1)
      do j = 2, 4
        do i = 1, n
          u(i, j) = max(u(i, j) - 0.25d0, 0d0)
          ! expect: first-nan:warning [] v(17,3) 0/0 launch\ 2
          v(i, j) = v(i, j) + u(i, j)**2/(2*u(i, j))
        end do
      end do
    end do
    !$acc wait
    !$acc end data
  case ('routine_makes_it_in_a_private_array')
    row(7) = merge(1, -1, fixed)
    !$acc parallel loop private(pair, flux) copyin(row) copyout(east)
    do i = 1, n
      pair = [row(i), 2d0]
      call find_flux(pair, flux)
      east(1, i) = flux(1)
      east(2, i) = flux(2)
    end do
  case ('reduction_takes_a_logarithm')
    row(35) = merge(1, -1, fixed)
    !$acc parallel loop reduction(+:total) copyin(row)
    do i = 1, n
      ! expect: first-nan:warning [] total log,\ of\ an\ argument
      total = total + log(row(i))
    end do
  case ('update_brings_the_hosts_nan')
    !$acc data copyin(u) copy(v)
    if (.not. fixed) u(5, 2) = missing
    ! site: "uploaded by"
    !$acc update device(u(:, 2:3))
    !$acc parallel loop
    do i = 1, n
      ! expect: first-nan:warning [] v(4,2) host\ in\ u(5,2)
      v(i, 2) = u(i + 1, 2) + v(i, 2)
    end do
    !$acc end data
  case ('regions_own_clause_brings_it')
    if (.not. fixed) row(9) = missing
    !$acc parallel loop copy(row)
    do i = 1, n
      ! expect: first-nan:warning [] host\ in\ row(9)
      row(i) = 3*row(i)
    end do
  case ('time_step_is_a_nan')
    step_size = merge(1d0, missing, fixed)
    !$acc parallel loop copy(row)
    do i = 1, n
      ! expect: first-nan:warning [] scalar
      row(i) = row(i)*step_size
    end do
  case ('markers_and_extremes')
    u(3, 1) = missing
    total = -1
    !$acc parallel loop copyin(u, row) copy(v) reduction(max:total)
    do i = 1, n
      v(i, 1) = merge(u(i, 1), 2*u(i, 1), i == 3)
      v(i, 2) = merge(missing, 1/(row(i) - 5), i == 5)
      total = max(total, 2*row(i))
    end do
  case ('time_step_is_the_least_of_some_infinities')
    row(5) = 0
    total = 1
    !$acc parallel loop copyin(row) reduction(min:total)
    do i = 1, n
      total = min(total, 1/abs(row(i)))
    end do
  case ('complex_division_by_zero')
    waves = cmplx(row - merge(0, 7, fixed), 0, 8)
    !$acc parallel loop copy(waves)
    do i = 1, n
      ! expect: first-nan:warning [] waves(7)
      waves(i) = exp(waves(i))/waves(i)
    end do
  case ('scratch_array_is_shared')
    if (fixed) then
      !$acc parallel loop gang vector copy(row) private(work)
      do i = 1, n
        !$acc loop seq
        do k = 1, 4
          work(k) = row(i) + k
        end do
        row(i) = work(mod(i, 4) + 1)
      end do
    else
      !$acc parallel loop gang vector copy(row)
      do i = 1, n
        !$acc loop seq
        do k = 1, 4
          ! expect: kernel-race [] work( private(work)
          work(k) = row(i) + k
        end do
        row(i) = work(mod(i, 4) + 1)
      end do
    end if
  case ('scratch_array_belongs_to_the_gang')
    if (fixed) then
      !$acc parallel loop gang private(work) copy(u)
      do j = 1, 4
        !$acc loop vector private(work)
        do i = 1, n
          !$acc loop seq
          do k = 1, 4
            work(k) = u(i, j) + k
          end do
          u(i, j) = work(mod(i, 4) + 1)
        end do
      end do
    else
      !$acc parallel loop gang private(work) copy(u)
      do j = 1, 4
        !$acc loop vector
        do i = 1, n
          !$acc loop seq
          do k = 1, 4
            ! expect: kernel-race [] private(work) innermost
            work(k) = u(i, j) + k
          end do
          u(i, j) = work(mod(i, 4) + 1)
        end do
      end do
    end if
  case ('sum_lacks_its_reduction')
    if (fixed) then
      !$acc parallel loop copy(total) copyin(row) reduction(+:total)
      do i = 1, n
        total = total + row(i)
      end do
    else
      !$acc parallel loop copy(total) copyin(row)
      do i = 1, n
        ! expect: kernel-race [] reduction(+:total) !private
        total = total + row(i)
      end do
    end if
  case ('sum_is_lost_in_private_copies')
    if (fixed) then
      !$acc parallel loop copyin(row) &
      !$acc   reduction(+:total)
      do i = 1, n
        total = total + row(i)
      end do
    else
      ! site: "the loop is"
      !$acc parallel loop &
      !$acc   copyin(row)
      do i = 1, n
        ! expect: kernel-race [] reduction(+:total) lost
        total = total + row(i)
      end do
    end if
  case ('maximum_by_a_test_lacks_its_reduction')
    if (fixed) then
      !$acc parallel loop copy(total) copyin(row) reduction(max:total)
      do i = 1, n
        if (row(i) > total) total = row(i)
      end do
    else
      !$acc parallel loop copy(total) copyin(row)
      do i = 1, n
        ! expect: kernel-race [] reduction( total !private
        if (row(i) > total) total = row(i)
      end do
    end if
  case ('component_is_summed')
    water%total = 0
    if (fixed) then
      !$acc parallel loop copy(water) copyin(row)
      do i = 1, n
        !$acc atomic update
        water%total = water%total + row(i)
      end do
    else
      !$acc parallel loop copy(water) copyin(row)
      do i = 1, n
        ! expect: kernel-race [] water%total acc\ atomic\ update
        water%total = water%total + row(i)
      end do
    end if
  case ('histogram_lacks_its_atomic')
    bins = 0
    if (fixed) then
      !$acc parallel loop copy(bins)
      do i = 1, n
        !$acc atomic update
        bins(mod(i, 4) + 1) = bins(mod(i, 4) + 1) + 1
      end do
    else
      !$acc parallel loop copy(bins)
      do i = 1, n
        ! expect: kernel-race [] bins( acc\ atomic\ update
        bins(mod(i, 4) + 1) = bins(mod(i, 4) + 1) + 1
      end do
    end if
  case ('outer_loop_carries_a_dependence')
    if (fixed) then
      !$acc parallel loop seq copy(u)
      do j = 2, 9
        !$acc loop vector
        do i = 1, n
          u(i, j) = u(i, j - 1) + u(i, j)
        end do
      end do
    else
      !$acc parallel loop gang copy(u)
      do j = 2, 9
        !$acc loop vector
        do i = 1, n
          ! expect: kernel-race [] u( acc\ loop\ seq
          u(i, j) = u(i, j - 1) + u(i, j)
        end do
      end do
    end if
  case ('inner_loop_sums_into_an_element')
    if (.not. fixed) then
      !$acc parallel loop gang copyin(u) copy(row)
      do j = 1, 4
        row(j) = 0
        !$acc loop vector
        do i = 1, n
          ! expect: kernel-race [] row( acc\ atomic\ update
          row(j) = row(j) + u(i, j)
        end do
      end do
    end if
  case ('gangs_each_clear_what_they_add_to')
    !$acc parallel copy(total) copyin(row) num_gangs(merge(1, 4, fixed))
    ! expect: kernel-race [] total before\ the\ region
    total = 0
    !$acc loop gang vector
    do i = 1, n
      !$acc atomic update
      total = total + row(i)
    end do
    !$acc end parallel
  case ('gang_uses_what_its_vector_loop_has_left')
    !$acc parallel loop gang copy(u, v)
    do j = 1, 6
      !$acc loop vector
      do i = 1, n
        v(i, j) = u(i - 1, j) + u(i + 1, j)
      end do
      v(0, j) = v(n - 1, j)
      u(n, j) = 0
    end do
  case ('reductions_and_atomics_of_each_kind')
    wave = 0
    hits = 0
    bins = 0
    !$acc parallel loop gang worker vector num_workers(2) reduction(+:wave, total) copy(bins, hits, v) copyin(row)
    do i = 1, n
      wave = wave + row(i)
      total = total + row(i)
      !$acc atomic update
      bins(mod(i, 4) + 1) = bins(mod(i, 4) + 1) + 1
      !$acc atomic update
      v(0, 1) = v(0, 1) + row(i)
      !$acc atomic capture
      hits = hits + 1
      k = hits
      !$acc end atomic
      v(k, 2) = i
    end do
  case ('atomic_reads_and_writes')
    hits = 0
    !$acc parallel loop copy(hits, row) private(k)
    do i = 1, n
      !$acc atomic write
      hits = i
      !$acc atomic read
      k = hits
      row(i) = k
    end do
  case ('gangs_all_run_the_code_around_their_loop')
    !$acc parallel copy(work, row, hits)
    work(2) = 3
    !$acc loop gang vector
    do i = 1, n
      row(i) = row(i)*work(2)
      if (row(i) > 9) hits = 1
    end do
    !$acc end parallel
  case ('loops_of_one_gang_follow_each_other')
    !$acc parallel loop gang private(strip) copy(u, v)
    do j = 1, 6
      !$acc loop vector
      do i = 1, n
        strip(i) = u(i, j)
      end do
      !$acc loop vector
      do i = 2, n
        v(i, j) = strip(i - 1)
      end do
      !$acc loop vector
      do i = 2, n
        u(i, j) = v(i - 1, j)
      end do
    end do
    !$acc parallel num_gangs(1) num_workers(3) copy(u, v)
    !$acc loop seq
    do j = 2, 6
      !$acc loop worker vector
      do i = 1, n
        u(i, j) = u(i - 1, j - 1) + u(i + 1, j - 1)
      end do
    end do
    !$acc end parallel
    !$acc parallel loop gang copy(u)
    do k = 0, 1
      !$acc loop seq
      do j = 2, 6
        !$acc loop vector
        do i = 1, n
          u(i, j + 10*k) = u(i - 1, j + 10*k - 1) + u(i + 1, j + 10*k - 1)
        end do
      end do
    end do
  case default
    error stop 'no such scenario'
  end select
  print '(a)', 'done'
end program
