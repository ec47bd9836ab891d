! A buffer that is too short, for a debugger to stop at. The overrun only reads, so the program can go on.
program stopped
  use iso_c_binding
  use mpi
  implicit none
  interface
    integer(c_int) function cudaFree(devPtr) bind(c, name="cudaFree")
      import
      type(c_ptr), value :: devPtr
    end function
  end interface
  real(8), allocatable :: field(:)
  real(8) :: total(100)
  integer :: cells, status

  call MPI_Init(status)
  status = cudaFree(c_null_ptr)
  cells = 100
  allocate (field(90), source=0d0)
  call MPI_Allreduce(field, total, cells, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, status)
  print '(a)', 'done'
  call MPI_Finalize(status)
end program
