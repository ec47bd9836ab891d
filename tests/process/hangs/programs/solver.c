// A library in C, for mixed.f90. Rank 1 comes late.
#include <mpi.h>
#include <unistd.h>

void solve(int rank) {
  sleep(rank);
  MPI_Barrier(MPI_COMM_WORLD);
}
