// Prints the nanoseconds of a correct copy, allocation and free. Run it with and without cusleuth; see docs/testing.md.
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { batch = 100, rounds = 2000, bytes = 64 };

static char host[bytes];
static void* blocks[batch];
static int failures;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void allocate(int i) { failures += cudaMalloc(&blocks[i], bytes) != cudaSuccess; }
static void copy(int i) {
  failures += cudaMemcpyAsync(blocks[i], host, bytes, cudaMemcpyHostToDevice, 0) != cudaSuccess;
}
static void release(int i) { failures += cudaFree(blocks[i]) != cudaSuccess; }

int main(int count, char** arguments) {
  const long live = count > 1 ? strtol(arguments[1], NULL, 10) : 100;
  for (long i = 0; i < live; ++i) allocate(0);

  // The fastest batch is the one that nothing else disturbed.
  void (*const steps[])(int) = {allocate, copy, release};
  double best[] = {1e18, 1e18, 1e18};
  for (int round = 0; round < rounds; ++round) {
    for (int step = 0; step < 3; ++step) {
      const double start = now();
      for (int i = 0; i < batch; ++i) steps[step](i);
      const double each = (now() - start) / batch;
      if (each < best[step]) best[step] = each;
      cudaDeviceSynchronize();
    }
  }
  printf("%ld live blocks: allocation %.0f ns, copy %.0f ns, free %.0f ns\n", live, best[0], best[1], best[2]);
  return failures != 0;
}
