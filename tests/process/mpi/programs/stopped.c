// A buffer that is too short, for a debugger to stop at. One rank alone sends nothing, so the program can go on.
#include <cuda_runtime_api.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  MPI_Init(NULL, NULL);
  cudaFree(NULL);
  int cells = 100;
  double* field = calloc(90, sizeof *field);
  MPI_Bcast(field, cells, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  puts("done");
  return MPI_Finalize();
}
