! Usage: ranks [killed]. Rank 0 waits for two requests, and rank 1 comes late or sends it SIGXCPU.
program ranks
  use, intrinsic :: iso_c_binding
  use mpi
  implicit none
  interface
    integer(c_int) function cudaFree(pointer) bind(c, name="cudaFree")
      import
      type(c_ptr), value :: pointer
    end function
  end interface
  integer, parameter :: sigxcpu = 24
  integer :: rank, first, status, a, b, requests(2)

  call mpi_init(status)
  status = cudaFree(c_null_ptr)
  call mpi_comm_rank(mpi_comm_world, rank, status)
  first = getpid()
  b = 0
  call mpi_bcast(first, 1, mpi_integer, 0, mpi_comm_world, status)
  if (rank == 1) call sleep(1)
  if (rank == 1 .and. command_argument_count() > 0) then
    call kill(first, sigxcpu)
    call sleep(20)
  end if
  call mpi_irecv(a, 1, mpi_integer, 1 - rank, 7, mpi_comm_world, requests(1), status)
  call mpi_isend(b, 1, mpi_integer, 1 - rank, 7, mpi_comm_world, requests(2), status)
  call mpi_waitall(2, requests, mpi_statuses_ignore, status)
  call mpi_finalize(status)
end program
