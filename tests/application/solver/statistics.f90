! What is recorded of the flow after each step, by a directive, by cuBLAS and by a CUDA kernel, all in the main queue.
module statistics
  use basin
  use cuda_calls
  use domain
  use fields
  use mistakes
  implicit none
  private
  public :: flow_record, start_record, add_to_record, finish_record, volume_of

  ! The depths have the halo's columns too, so that a rank's rows are one vector.
  type :: flow_record
    real(dp), allocatable :: mean(:, :), peak(:, :), speed(:, :)
    integer(c_int) :: floods = 0  ! cells that were flooded, summed over the steps
  end type

  type(c_ptr) :: blas, stream, device_peak, device_floods = c_null_ptr
  integer :: cells

contains

  subroutine start_record(record)
    type(flow_record), intent(out) :: record
    allocate (record%mean(0:nx + 1, first_row:last_row), record%peak(0:nx + 1, first_row:last_row), source=0.0_dp)
    allocate (record%speed(nx, first_row:last_row), source=0.0_dp)
    cells = size(record%mean)
    call copy_in(record, storage_size(record, c_size_t)/8)
    if (.not. mistaken('component-not-mapped')) then
      !$acc enter data copyin(record%speed)
    end if
    ! A queue has no stream until it has had work.
    !$acc enter data copyin(record%mean, record%peak) async(main_queue)
    stream = acc_get_cuda_stream(main_queue)
    device_peak = device_address(record%peak)
    call require(cublasCreate(blas))
    call require(cublasSetStream(blas, stream))
    if (mistaken('null-pointer')) return
    call require(cudaMalloc(device_floods, c_sizeof(record%floods)))
    call require(cudaMemsetAsync(device_floods, 0, c_sizeof(record%floods), stream))
  end subroutine

  type(c_ptr) function device_address(array)
    real(dp), target, intent(in) :: array(cells)
    !$acc host_data use_device(array)
    device_address = c_loc(array)
    !$acc end host_data
  end function

  subroutine add_to_record(record, flow)
    type(flow_record), intent(inout) :: record
    type(flow_state), intent(in) :: flow
    call track_floods(flow%depth(0, first_row))
    call add_to_mean(flow%depth(0, first_row), record%mean)
    call track_speed(record, flow)
  end subroutine

  subroutine track_floods(depth)
    real(dp), intent(in) :: depth(cells)
    logical(c_bool) :: has_guard
    has_guard = .not. mistaken('kernel-lacks-guard')
    !$acc host_data use_device(depth)
    call require(launch_track_floods(depth, device_peak, cells, flood_depth, device_floods, has_guard, stream))
    !$acc end host_data
  end subroutine

  subroutine add_to_mean(depth, mean)
    real(dp), intent(in) :: depth(cells)
    real(dp), intent(inout) :: mean(cells)
    logical :: is_translated
    is_translated = .not. mistaken('missing-host-data')
    !$acc host_data use_device(mean)
    !$acc host_data use_device(depth) if(is_translated)
    call require(cublasDaxpy(blas, cells, 1.0_dp, depth, 1, mean, 1))  ! @add-depth
    !$acc end host_data
    !$acc end host_data
  end subroutine

  subroutine track_speed(record, flow)
    type(flow_record), intent(inout) :: record
    type(flow_state), intent(in) :: flow
    real(dp) :: speed
    integer :: i, j, top
    top = merge(last_row + 1, last_row, mistaken('component-overrun'))
    !$acc parallel loop collapse(2) private(speed) present(record, flow) async(main_queue)  ! @track-speed
    do j = first_row, top
      do i = 1, nx
        speed = sqrt(flow%momentum_x(i, j)**2 + flow%momentum_y(i, j)**2)/flow%depth(i, j)
        record%speed(i, j) = speed  ! @speed
      end do
    end do
  end subroutine

  ! Leaves the record on the host.
  subroutine finish_record(record, flow)
    type(flow_record), target, intent(inout) :: record
    type(flow_state), intent(in) :: flow
    integer(c_int) :: direction
    call divide_by_steps(record%mean)
    !$acc wait(main_queue)
    !$acc exit data copyout(record%mean, record%peak, record%speed)
    !$acc exit data delete(record)
    if (mistaken('use-after-exit-data')) then
      call track_floods(flow%depth(0, first_row))
      !$acc wait(main_queue)
    end if
    direction = merge(host_to_device, device_to_host, mistaken('copy-direction'))
    call require(cudaMemcpy(c_loc(record%floods), device_floods, c_sizeof(record%floods), direction))  ! @download
    call require(cudaFree(device_floods))
    call require(cublasDestroy(blas))
  end subroutine

  subroutine divide_by_steps(mean)
    real(dp), intent(inout) :: mean(cells)
    integer :: count
    count = merge(cells + 1, cells, mistaken('blas-count'))
    !$acc host_data use_device(mean)
    call require(cublasDscal(blas, count, 1.0_dp/steps, mean, 1))  ! @divide
    !$acc end host_data
  end subroutine

  ! Of this rank's rows. The queues must be idle.
  real(dp) function volume_of(flow)
    type(flow_state), intent(in) :: flow
    real(dp) :: total
    integer :: i, j
    total = 0
    if (mistaken('missing-reduction')) then
      !$acc parallel loop collapse(2) copy(total) present(flow)
      do j = first_row, last_row
        do i = 1, nx
          total = total + flow%depth(i, j)  ! @add-volume
        end do
      end do
    else
      !$acc parallel loop collapse(2) reduction(+:total) present(flow)
      do j = first_row, last_row
        do i = 1, nx
          total = total + flow%depth(i, j)
        end do
      end do
    end if
    volume_of = total*spacing**2
  end function
end module
