! Wind, which varies by column and turns halfway through the run, and rain, which varies by row.
module weather
  use basin
  use domain
  use fields
  use mistakes
  implicit none
  private
  public :: create_weather, destroy_weather, apply_weather, dry_cell

  real(dp), allocatable :: wind(:)  ! with a halo of two cells
  real(dp), allocatable :: rain(:)  ! of the whole basin; only this rank's rows go to the device

contains

  subroutine create_weather()
    integer :: i, j
    allocate (wind(merge(0, -1, mistaken('stencil-before-start')):nx + 2))
    wind(:) = wind_at([(i, i=lbound(wind, 1), ubound(wind, 1))])
    rain = rain_at([(j, j=1, ny)])
    !$acc enter data copyin(wind)
  end subroutine

  subroutine destroy_weather()
    !$acc exit data delete(wind)
    deallocate (wind, rain)
  end subroutine

  subroutine apply_weather(flow, step)
    type(flow_state), intent(inout) :: flow
    integer, intent(in) :: step
    real(dp) :: strength
    integer :: i, j, last_mapped
    last_mapped = merge(last_row - 1, last_row, mistaken('section-too-short'))
    strength = merge(-1e5_dp, 1.0_dp, mistaken('late-assertion') .and. step == steps - 1)
    if (step == turning_step()) call turn_wind()
    !$acc parallel loop collapse(2) present(flow, wind) copyin(rain(first_row:last_mapped)) async(main_queue)
    do j = first_row, last_row
      do i = 1, nx
        flow%momentum_x(i, j) = flow%momentum_x(i, j) + time_step*(wind(i - 2) + 2*wind(i) + wind(i + 2))/4  ! @wind
        flow%depth(i, j) = flow%depth(i, j) + time_step*strength*rain(j)  ! @rain
      end do
    end do
  end subroutine

  subroutine dry_cell(flow)
    type(flow_state), intent(inout) :: flow
    !$acc serial present(flow) async(main_queue)
    flow%depth(17, 9) = 0
    flow%momentum_x(17, 9) = 0
    flow%momentum_y(17, 9) = 0
    !$acc end serial
  end subroutine

  subroutine turn_wind()
    wind(:) = -wind
    if (mistaken('missing-update-device')) return
    !$acc update device(wind) async(main_queue)
  end subroutine
end module
