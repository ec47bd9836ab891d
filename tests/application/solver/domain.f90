! This rank's share of the basin: whole rows, which keep their global numbers.
module domain
  use mpi
  use basin, only: ny
  implicit none
  private
  public :: split_rows, rank, first_row, last_row, south_rank, north_rank, main_queue, side_queue

  integer, parameter :: main_queue = 1, side_queue = 2
  integer :: rank, first_row, last_row
  integer :: south_rank, north_rank  ! MPI_PROC_NULL at a wall

contains

  subroutine split_rows()
    integer :: ranks, status
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, status)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks, status)
    if (mod(ny, ranks) /= 0) error stop 'the number of ranks must divide the number of rows'
    first_row = rank*(ny/ranks) + 1
    last_row = (rank + 1)*(ny/ranks)
    south_rank = merge(MPI_PROC_NULL, rank - 1, rank == 0)
    north_rank = merge(MPI_PROC_NULL, rank + 1, rank == ranks - 1)
  end subroutine
end module
