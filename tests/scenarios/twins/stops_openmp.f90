! Statements that end an OpenMP kernel.
! env for all: OMP_TARGET_OFFLOAD=mandatory
program stops_openmp
  use fortran_scenario, only: scenario, fixed, read_command_line
  implicit none
  integer :: i, bad

  call read_command_line()
  bad = merge(99, 3, fixed)
  select case (scenario)
  ! libgomp's own code on the GPU can trap too.
  ! faults
  case ('openmp_shares_the_doubt')
    !$omp target teams distribute parallel do num_teams(1) thread_limit(2)
    do i = 1, 8
      ! expect: kernel-fault [] stopped\ at\ error\ stop\ \'no\ root\'\ or\ else\ in\ its\ runtime --deep=kernels !recurses !heap
      if (i == bad) error stop 'no root'
    end do
  ! faults
  ! env: CUSLEUTH_DEEP=kernels
  case ('twin_settles_openmp')
    !$omp target teams distribute parallel do num_teams(1) thread_limit(2)
    do i = 1, 8
      ! expect: kernel-fault [] stopped\ at\ stop\ 5,\ which !runtime !recurses !heap
      if (i == bad) stop 5
    end do
  ! faults
  ! env: CUSLEUTH_DEEP=kernels
  case ('twin_has_met_no_statement')
    ! expect: kernel-fault [] faulted\ with runtime\ library\ gives\ this\ status !stopped !may\ be
    !$omp target teams distribute parallel do num_teams(1) thread_limit(2)
    do i = 1, 8
      if (i == bad + 20) stop 5
      if (i == bad) then
        !$omp error at(execution) severity(fatal)
      end if
    end do
  case default
    error stop 'no such scenario'
  end select
  print '(a)', 'done'
end program
