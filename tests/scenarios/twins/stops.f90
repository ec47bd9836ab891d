! Statements that end an OpenACC kernel. It is built with -fcheck=bounds, so only the last kernels have arrays.
! env for all: GOMP_OPENACC_DIM=2
module limits
  implicit none
contains
  subroutine check_depth(depth)
    !$acc routine seq
    integer, value :: depth
    ! for: error_stop_in_a_routine
    ! expect: kernel-fault [] stopped\ at\ error\ stop\ \'dry\ cell\',\ which\ gives\ cudaErrorLaunchFailure !unspecified !heap !each\ access
    if (depth < 0) error stop 'dry cell'
  end subroutine
end module

program stops
  use fortran_scenario, only: scenario, fixed, read_command_line
  use limits
  implicit none
  integer :: i, bad, shift, levels(8)

  call read_command_line()
  bad = merge(99, 3, fixed)
  levels = 0
  shift = merge(0, 1, fixed)*command_argument_count()
  select case (scenario)
  ! faults
  case ('sole_stop')
    !$acc parallel loop
    do i = 1, 8
      ! expect: kernel-fault [] stopped\ at\ stop\ 3,\ which set\ a\ flag !may\ be
      if (i == bad) stop 3
    end do
  ! faults
  case ('error_stop_in_a_routine')
    !$acc parallel loop
    do i = 1, 8
      call check_depth(bad - i)
    end do
  ! faults
  case ('several_statements_are_candidates')
    ! expect: kernel-fault [] a\ stop\ statement,\ an\ error\ stop\ statement\ or\ a\ call\ of\ abort 3\ statements --deep=kernels
    !$acc parallel loop
    do i = 1, 8
      ! site: it\ may\ be\ a\ stop\ statement
      if (i == bad + 20) stop
      ! site: it\ may\ be\ error\ stop\ 7
      if (i == bad) error stop 7
      ! site: it\ may\ be\ a\ call\ of\ abort
      if (i == bad + 30) call abort
    end do
  ! faults
  ! env: CUSLEUTH_DEEP=kernels
  case ('twin_tells_which_statement')
    !$acc parallel loop
    do i = 1, 8
      if (i == bad + 20) stop 'early'
      if (i == bad + 30) error stop 'late'
      ! expect: kernel-fault [] stopped\ at\ a\ call\ of\ abort,\ which !early !late !may\ be
      if (i == bad) call abort
    end do
  ! Alone, libgomp exits from two threads at once.
  ! undefined
  ! faults
  case ('stop_in_a_queue')
    !$acc parallel loop async(1)
    do i = 1, 8
      ! expect: kernel-fault [] stopped\ at\ error\ stop\ \'queued\'
      if (i == bad) error stop 'queued'
    end do
    !$acc wait
  ! faults
  case ('run_time_errors_are_candidates')
    ! expect: kernel-fault [] stopped\ at\ a\ Fortran\ run-time\ error above\ upper\ bound below\ lower\ bound
    !$acc parallel loop copy(levels)
    do i = 1, 8
      levels(i + shift) = 1
    end do
  ! faults
  ! env: CUSLEUTH_DEEP=kernels
  case ('twin_tells_which_bound')
    !$acc parallel loop copy(levels)
    do i = 1, 8
      ! expect: kernel-fault [] run-time\ error\ (Index\ \'?\'\ of\ dimension\ 1\ of\ array\ \'levels\'\ above\ upper !below
      levels(i + shift) = 1
    end do
  case default
    error stop 'no such scenario'
  end select
  print '(a)', 'done'
end program
