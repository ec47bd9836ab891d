! One finite-volume step of the shallow-water equations.
module dynamics
  use basin
  use domain
  use fields
  use mistakes
  use physics
  use terrain
  implicit none
  private
  public :: advance

contains

  subroutine advance(flow, flux)
    type(flow_state), intent(inout) :: flow
    type(face_fluxes), intent(inout) :: flux
    !$acc wait(main_queue) async(side_queue)
    if (mistaken('missing-private')) then
      call find_east_fluxes_sharing(flow, flux)
    else
      call find_east_fluxes(flow, flux)
    end if
    call find_north_fluxes(flow, flux)
    if (.not. mistaken('queues-not-joined')) then
      !$acc wait(side_queue) async(main_queue)
    end if
    call apply_fluxes(flow, flux)
  end subroutine

  subroutine find_east_fluxes(flow, flux)
    type(flow_state), intent(in) :: flow
    type(face_fluxes), intent(inout) :: flux
    real(dp) :: behind(3), ahead(3), through(3)
    integer :: i, j
    !$acc parallel loop gang vector collapse(2) private(behind, ahead, through) present(flow, flux) async(main_queue)
    do j = first_row, last_row
      do i = 0, nx
        behind = [flow%depth(i, j), flow%momentum_x(i, j), flow%momentum_y(i, j)]
        ahead = [flow%depth(i + 1, j), flow%momentum_x(i + 1, j), flow%momentum_y(i + 1, j)]
        call rusanov(behind, ahead, through)
        flux%east(i, j, :) = through
      end do
    end do
  end subroutine

  subroutine find_east_fluxes_sharing(flow, flux)
    type(flow_state), intent(in) :: flow
    type(face_fluxes), intent(inout) :: flux
    real(dp) :: behind(3), ahead(3), through(3)
    integer :: i, j
    !$acc parallel loop gang vector collapse(2) private(behind, through) present(flow, flux) async(main_queue)
    do j = first_row, last_row
      do i = 0, nx
        behind = [flow%depth(i, j), flow%momentum_x(i, j), flow%momentum_y(i, j)]
        ahead = [flow%depth(i + 1, j), flow%momentum_x(i + 1, j), flow%momentum_y(i + 1, j)]  ! @shared-ahead
        call rusanov(behind, ahead, through)
        flux%east(i, j, :) = through
      end do
    end do
    !$acc wait(main_queue)
  end subroutine

  subroutine find_north_fluxes(flow, flux)
    type(flow_state), intent(in) :: flow
    type(face_fluxes), intent(inout) :: flux
    real(dp) :: behind(3), ahead(3), through(3)
    integer :: i, j
    !$acc parallel loop gang vector collapse(2) private(behind, ahead, through) present(flow, flux) async(side_queue)
    do j = first_row - 1, last_row
      do i = 1, nx
        behind = [flow%depth(i, j), flow%momentum_y(i, j), flow%momentum_x(i, j)]
        ahead = [flow%depth(i, j + 1), flow%momentum_y(i, j + 1), flow%momentum_x(i, j + 1)]
        call rusanov(behind, ahead, through)
        flux%north(i, j, 1) = through(1)
        flux%north(i, j, 2) = through(3)
        flux%north(i, j, 3) = through(2)
      end do
    end do
  end subroutine

  subroutine apply_fluxes(flow, flux)
    type(flow_state), intent(inout) :: flow
    type(face_fluxes), intent(in) :: flux
    real(dp) :: gain(3), depth, kept
    integer :: i, j, k, last_class
    last_class = merge(size(drag), ubound(drag, 1), mistaken('overrun-in-routine'))
    !$acc parallel loop gang vector collapse(2) private(gain, depth, kept) &
    !$acc   present(flow, flux, slope_x, slope_y, drag) async(main_queue)  ! @apply-fluxes
    do j = first_row, last_row
      do i = 1, nx
        !$acc loop seq
        do k = 1, 3
          gain(k) = flux%east(i - 1, j, k) - flux%east(i, j, k) + flux%north(i, j - 1, k) - flux%north(i, j, k)
        end do
        gain = gain/spacing
        depth = flow%depth(i, j)
        kept = 1 - time_step*drag_at(depth, drag, last_class)
        flow%depth(i, j) = depth + time_step*gain(1)
        flow%momentum_x(i, j) = kept*flow%momentum_x(i, j) + time_step*(gain(2) - gravity*depth*slope_x(i, j))
        flow%momentum_y(i, j) = kept*flow%momentum_y(i, j) + time_step*(gain(3) - gravity*depth*slope_y(i, j))
      end do
    end do
  end subroutine
end module
