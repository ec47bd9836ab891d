! The unknowns and their fluxes, which stay on the device from the first step to the last.
module fields
  use basin
  use cuda_calls
  use domain
  implicit none
  private
  public :: flow_state, face_fluxes, create_fields, destroy_fields

  ! Each has a halo of one cell.
  type :: flow_state
    real(dp), allocatable :: depth(:, :), momentum_x(:, :), momentum_y(:, :)
  end type

  ! Through a cell's east and north faces. The last subscript is the unknown.
  type :: face_fluxes
    real(dp), allocatable :: east(:, :, :), north(:, :, :)
  end type

contains

  subroutine create_fields(flow, flux)
    type(flow_state), intent(out) :: flow
    type(face_fluxes), intent(out) :: flux
    integer :: i, j
    allocate (flow%depth(0:nx + 1, first_row - 1:last_row + 1), source=0.0_dp)
    allocate (flow%momentum_x, flow%momentum_y, source=flow%depth)
    allocate (flux%east(0:nx, first_row:last_row, 3), flux%north(nx, first_row - 1:last_row, 3))
    do concurrent(j=first_row - 1:last_row + 1, i=0:nx + 1)
      flow%depth(i, j) = first_depth_at(i, j)
    end do
    call copy_in(flow, storage_size(flow, c_size_t)/8)
    call copy_in(flux, storage_size(flux, c_size_t)/8)
    !$acc enter data copyin(flow%depth, flow%momentum_x, flow%momentum_y) create(flux%east, flux%north)
  end subroutine

  ! Leaves the flow on the host.
  subroutine destroy_fields(flow, flux)
    type(flow_state), intent(inout) :: flow
    type(face_fluxes), intent(inout) :: flux
    !$acc exit data copyout(flow%depth, flow%momentum_x, flow%momentum_y) delete(flux%east, flux%north)
    !$acc exit data delete(flow, flux)
    deallocate (flux%east, flux%north)
  end subroutine
end module
