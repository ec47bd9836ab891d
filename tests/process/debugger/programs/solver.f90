! A wrong call and wrong directives, in frames with variables for a debugger to show. The argument names one.
module steps
  use iso_c_binding
  implicit none
  interface
    integer(c_int) function cudaMalloc(devPtr, size) bind(c, name="cudaMalloc")
      import
      type(c_ptr) :: devPtr
      integer(c_size_t), value :: size
    end function
    integer(c_int) function cudaMemset(devPtr, value, count) bind(c, name="cudaMemset")
      import
      type(c_ptr), value :: devPtr
      integer(c_int), value :: value
      integer(c_size_t), value :: count
    end function
  end interface
contains
  subroutine clear(cells)
    integer :: cells, status
    type(c_ptr) :: device
    status = cudaMalloc(device, 256_c_size_t)
    status = cudaMemset(device, 0, 8_c_size_t*cells)  ! @call
    print '(a, i0, a, i0)', 'status ', status, ' of ', cells
  end subroutine

  subroutine upload(field, cells)
    integer :: cells
    real :: field(cells)
    !$acc enter data copyin(field(1:cells))  ! @data
    print '(a, i0)', 'entered ', cells
  end subroutine

  subroutine relax(field, cells)
    integer :: cells, i
    real :: field(cells)
    !$acc parallel loop copyin(field(1:cells))  ! @compute
    do i = 1, 4
      field(i) = 0
    end do
    print '(a, i0)', 'relaxed ', cells
  end subroutine
end module

program solver
  use steps
  implicit none
  real, allocatable :: field(:)
  character(16) :: step
  integer :: cells

  call get_command_argument(1, step)
  cells = 100*command_argument_count()
  allocate (field(90), source=1.5)
  if (step == 'call') call clear(cells)
  if (step == 'data') call upload(field, cells)
  if (step == 'compute') call relax(field, cells)
  print '(a)', 'done'
end program
