// A buffer that is too short, for a debugger to stop at. The overrun only reads, so the program can go on.
#include <cuda_runtime_api.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  MPI_Init(NULL, NULL);
  cudaFree(NULL);
  int cells = 100;
  double* field = calloc(90, sizeof *field);
  double total[100];
  MPI_Allreduce(field, total, cells, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  puts("done");
  return MPI_Finalize();
}
