! Interfaces to the CUDA runtime, cuBLAS and floods.cu.
module cuda_calls
  use iso_c_binding
  implicit none

  integer(c_int), parameter :: host_to_device = 1, device_to_host = 2

  interface
    ! For a dummy argument, gfortran's `enter data` maps the stack slot of its address too. That outlives the call, and
    ! a later construct takes it for the scalar that lies there then.
    subroutine copy_in(variable, bytes) bind(c, name='acc_copyin')
      import
      type(*), intent(in) :: variable
      integer(c_size_t), value :: bytes
    end subroutine
    type(c_ptr) function acc_get_cuda_stream(queue) bind(c)
      import
      integer(c_int), value :: queue
    end function
    integer(c_int) function cudaMalloc(array, bytes) bind(c, name='cudaMalloc')
      import
      type(c_ptr) :: array
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function cudaFree(array) bind(c, name='cudaFree')
      import
      type(c_ptr), value :: array
    end function
    integer(c_int) function cudaMemsetAsync(array, byte, bytes, stream) bind(c, name='cudaMemsetAsync')
      import
      type(c_ptr), value :: array, stream
      integer(c_int), value :: byte
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function cudaMemcpy(to, from, bytes, direction) bind(c, name='cudaMemcpy')
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: direction
    end function
    integer(c_int) function cublasCreate(handle) bind(c, name='cublasCreate_v2')
      import
      type(c_ptr) :: handle
    end function
    integer(c_int) function cublasDestroy(handle) bind(c, name='cublasDestroy_v2')
      import
      type(c_ptr), value :: handle
    end function
    integer(c_int) function cublasSetStream(handle, stream) bind(c, name='cublasSetStream_v2')
      import
      type(c_ptr), value :: handle, stream
    end function
    integer(c_int) function cublasDaxpy(handle, n, alpha, x, incx, y, incy) bind(c, name='cublasDaxpy_v2')
      import
      type(c_ptr), value :: handle
      integer(c_int), value :: n, incx, incy
      real(c_double) :: alpha, x(*), y(*)
    end function
    integer(c_int) function cublasDscal(handle, n, alpha, x, incx) bind(c, name='cublasDscal_v2')
      import
      type(c_ptr), value :: handle
      integer(c_int), value :: n, incx
      real(c_double) :: alpha, x(*)
    end function
    integer(c_int) function launch_track_floods(depth, peak, cells, flood_depth, floods, has_guard, stream) bind(c)
      import
      real(c_double) :: depth(*)
      type(c_ptr), value :: peak, floods, stream
      integer(c_int), value :: cells
      real(c_double), value :: flood_depth
      logical(c_bool), value :: has_guard
    end function
  end interface

contains

  subroutine require(status)
    integer(c_int), intent(in) :: status
    if (status /= 0) error stop 'a CUDA call failed'
  end subroutine
end module
