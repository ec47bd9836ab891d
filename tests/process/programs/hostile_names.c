// Its file and function have names that would give orders to a terminal, or end a JSON string.
#include <cuda_runtime_api.h>

int hostile(void) __asm__("\"evil\033[2J\377name\"");

int hostile(void) {
  void* device = 0;
  cudaMalloc(&device, 1000);
#line 1 "evil\033[31m\"\\\377.c"
  return cudaMemset(device, 0, 2000) == cudaSuccess;
}

int main(void) { return hostile(); }
