! Calls that take arguments on the stack, and then a barrier in Fortran and one in C.
program mixed
  use, intrinsic :: iso_c_binding
  use mpi
  implicit none
  interface
    integer(c_int) function cudaFree(pointer) bind(c, name="cudaFree")
      import
      type(c_ptr), value :: pointer
    end function
    subroutine solve(rank) bind(c)
      import
      integer(c_int), value :: rank
    end subroutine
  end interface
  integer :: rank, status, file

  call mpi_init(status)
  status = cudaFree(c_null_ptr)
  call mpi_comm_rank(mpi_comm_world, rank, status)
  call mpi_file_open(mpi_comm_world, 'result', mpi_mode_create + mpi_mode_wronly, mpi_info_null, file, status)
  call mpi_file_write_at_all(file, int(rank, mpi_offset_kind), achar(97 + rank), 1, mpi_character, mpi_status_ignore, status)
  call mpi_file_close(file, status)
  call mpi_barrier(mpi_comm_world, status)
  call solve(rank)
  call mpi_finalize(status)
end program
