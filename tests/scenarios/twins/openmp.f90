! OpenMP's kernels, which keep their stacks in global memory and run inside libgomp's own device code.
! env for all: CUSLEUTH_DEEP=kernels OMP_TARGET_OFFLOAD=mandatory
program openmp_kernels
  use fortran_scenario, only: scenario, fixed, read_command_line
  implicit none
  real(8), save :: flux(64), source(64)
  real(8) :: total
  integer :: i, step

  call read_command_line()
  flux = 1
  source = 1
  select case (scenario)
  ! Before GCC 13 libgomp does not tell where an array lies in its block, so this one has a block to itself.
  case ('stencil_past_the_end')
    !$omp target enter data map(to: source)
    do step = 1, 2
      !$omp target teams distribute parallel do simd num_teams(2) thread_limit(2) map(flux)
      do i = 1, merge(56, 64, fixed)
        ! expect: out-of-bounds [] reads past\ the\ end
        flux(i) = 2*source(i + 8)
      end do
    end do
    print '(i0)', merge(0, 1, all(flux(:56) == 2))
  case ('reduction_over_a_section')
    total = 0
    !$omp target teams distribute parallel do num_teams(2) thread_limit(2) reduction(+:total) map(to: source(33:63))
    do i = 33, 63
      total = total + source(i)
    end do
    print '(i0)', merge(0, 1, total == 31)
  case default
    error stop 'no such scenario'
  end select
  print '(a)', 'done'
end program
