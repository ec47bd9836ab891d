// Another tool's preloaded library.
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>

int cudaMalloc(void** result, size_t bytes) {
  puts("wrapped cudaMalloc");
  return ((int (*)(void**, size_t))dlsym(RTLD_NEXT, "cudaMalloc"))(result, bytes);
}

int cudaDeviceSynchronize(void) {
  puts("wrapped cudaDeviceSynchronize");
  return ((int (*)(void))dlsym(RTLD_NEXT, "cudaDeviceSynchronize"))();
}
