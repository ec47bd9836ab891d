program stopping
  use iso_c_binding
  implicit none
  interface
    integer(c_int) function cudaMalloc(devPtr, size) bind(c, name="cudaMalloc")
      import
      type(c_ptr) :: devPtr
      integer(c_size_t), value :: size
    end function
    integer(c_int) function cudaFree(devPtr) bind(c, name="cudaFree")
      import
      type(c_ptr), value :: devPtr
    end function
  end interface
  type(c_ptr) :: device
  integer :: status, unit

  status = cudaMalloc(device, 1000_c_size_t)
  status = cudaFree(device)
  status = cudaFree(device)
  open (newunit=unit, file="results")
  write (unit, '(a)') "left in the buffer"
  print '(a, i0)', "status ", status
  if (command_argument_count() > 0) stop 4
  stop
end program
