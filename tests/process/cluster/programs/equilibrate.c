// Each rank runs a kernel, and then all add up their results. An argument names the rank whose kernel never ends.
#include <cuda_runtime_api.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../../sim/kernel.h"

static int rank = 0;
static int stuck_rank = -1;

// For a test that must not send its signal too early.
static void announce(void) {
  printf("rank %d waits\n", rank);
  fflush(stdout);
}

static int iterate(const struct StandInKernel* kernel, void** arguments, const struct StandInDevice* device) {
  (void)kernel, (void)arguments, (void)device;
  if (rank != stuck_rank) return 0;
  announce();
  // A test that fails must leave no process for good.
  for (int second = 0; second < 300; ++second) sleep(1);
  return 0;
}

static const struct StandInKernel equilibrate = {.symbol = "equilibrate", .body = iterate, .is_queued = true};

static void need(cudaError_t status) {
  if (status != cudaSuccess) MPI_Abort(MPI_COMM_WORLD, 3);
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (count > 1) stuck_rank = atoi(arguments[1]);

  void* cells = NULL;
  const dim3 one = {1, 1, 1};
  need(cudaMalloc(&cells, 4096));
  need(cudaLaunchKernel(&equilibrate, one, one, NULL, 0, NULL));
  need(cudaDeviceSynchronize());
  if (stuck_rank >= 0) announce();
  int sum = 0;
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("sum %d\n", sum);
  need(cudaFree(cells));
  MPI_Finalize();
  return 0;
}
