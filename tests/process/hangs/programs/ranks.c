// Usage: ranks WAY MILLISECONDS [killed]. Rank 0 waits in some way for rank 1, which comes so late or sends it SIGTERM.
#include <cuda_runtime_api.h>
#include <mpi.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IS(name) (strcmp(arguments[1], name) == 0)

int main(int count, char** arguments) {
  int rank = 0, first = getpid(), a = 0, b = 0, has_come = 0;
  MPI_Request requests[2];
  MPI_Comm world = MPI_COMM_WORLD, made;
  MPI_Init(&count, &arguments);
  cudaFree(NULL);
  MPI_Comm_rank(world, &rank);
  // Requests that are over, in the same variables.
  MPI_Irecv(&a, 1, MPI_INT, 1 - rank, 90, world, &requests[0]);
  MPI_Isend(&b, 1, MPI_INT, 1 - rank, 90, world, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Bcast(&first, 1, MPI_INT, 0, world);
  if (rank == 1) {
    usleep(1000 * atoi(arguments[2]));
    if (count > 3) kill(first, SIGTERM), sleep(20);
  }
  if (IS("barrier")) MPI_Barrier(world);
  if (IS("allreduce")) MPI_Allreduce(&a, &b, 1, MPI_INT, MPI_SUM, world);
  if (IS("bcast")) MPI_Bcast(&a, 1, MPI_INT, 1, world);
  if (IS("cart")) MPI_Cart_create(world, 1, (int[]){2}, (int[]){0}, 0, &made);
  if (IS("unhooked")) MPI_Comm_dup_with_info(world, MPI_INFO_NULL, &made);
  if (IS("ibarrier")) MPI_Ibarrier(world, &requests[0]), MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  if (rank == 1 && (IS("recv") || IS("any") || IS("probe") || IS("test") || IS("waitall")))
    MPI_Send(&a, 1, MPI_INT, 0, 7, world);
  if (rank == 1 && IS("waitall")) MPI_Recv(&a, 1, MPI_INT, 0, 8, world, MPI_STATUS_IGNORE);
  if (rank == 0) {
    if (IS("probe")) MPI_Probe(1, 7, world, MPI_STATUS_IGNORE);
    if (IS("recv") || IS("probe")) MPI_Recv(&a, 1, MPI_INT, 1, 7, world, MPI_STATUS_IGNORE);  // the receive
    if (IS("any")) MPI_Recv(&a, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, world, MPI_STATUS_IGNORE);
    if (IS("test") || IS("waitall")) MPI_Irecv(&a, 1, MPI_INT, 1, 7, world, &requests[0]);  // the request
    while (IS("test") && !has_come) MPI_Test(&requests[0], &has_come, MPI_STATUS_IGNORE);
    if (IS("waitall"))
      MPI_Isend(&b, 1, MPI_INT, 1, 8, world, &requests[1]), MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  if (IS("computing")) usleep(2000 * atoi(arguments[2]) * (1 - rank));
  MPI_Finalize();
  return 0;
}
