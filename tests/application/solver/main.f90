! A shallow-water solver, ported to a GPU as such codes are. See ../README.md.
program shallow_water
  use iso_fortran_env, only: error_unit
  use mpi
  use openacc
  use bailout
  use basin
  use domain
  use dynamics
  use fields
  use gauges
  use halo
  use mistakes
  use statistics
  use terrain
  use tide
  use verdict
  use weather
  implicit none
  type(flow_state) :: flow
  type(face_fluxes) :: flux
  type(tidal_force) :: force
  type(flow_record) :: record
  type(gauge_readings) :: readings
  real(dp) :: first_volume, gained, started
  logical :: is_right
  integer :: step, status

  call MPI_Init(status)
  call read_size()
  call choose_mistake()
  call split_rows()
  ! The CUDA runtime and cuBLAS then work in OpenACC's context.
  call acc_init(acc_device_nvidia)
  call arm_bailout()

  call create_fields(flow, flux)
  call create_terrain()
  call create_weather()
  call create_tide(force)
  call create_halo()
  first_volume = volume_of(flow)
  call start_record(record)

  do step = 1, steps
    if (mistaken('cell-dries-out') .and. step == 40) call dry_cell(flow)
    call fill_halo(flow)
    call advance(flow, flux)
    call apply_weather(flow, step)
    call apply_tide(flow, force, step)
    call add_to_record(record, flow)
    if (is_gauged(step)) call read_gauges(readings, flow, step)
    ! The first step loads each kernel, and its gauges have waited for them.
    if (step == 1) started = MPI_Wtime()
  end do
  !$acc wait
  if (rank == 0) write (error_unit, '(a, f0.4, a)') 'the steps after the first took ', MPI_Wtime() - started, ' s'

  gained = volume_of(flow) - first_volume
  call finish_record(record, flow)
  call destroy_halo()
  call destroy_tide(force)
  call destroy_weather()
  call destroy_terrain()
  call destroy_fields(flow, flux)
  call disarm_bailout()

  is_right = judge(flow, record, readings, gained)
  call require_known_mistake()
  call MPI_Finalize(status)
  if (.not. is_right) stop 1
end program
