// A linked library's constructor runs before a preloaded one's, and its destructor after.
#include <cuda_runtime_api.h>
#include <stdio.h>

static void* device;

__attribute__((constructor)) static void early(void) {
  printf("constructor %d\n", cudaMalloc(&device, 1000));
  printf("constructor %d\n", cudaMemset(device, 0, 2000));
}

__attribute__((destructor)) static void late(void) {
  printf("destructor %d\n", cudaFree(device));
  printf("destructor %d\n", cudaFree(device));
}
