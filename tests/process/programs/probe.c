// Uses a GPU if CUDA happens to be loaded.
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>

__attribute__((weak)) int cudaGetDeviceCount(int* count);
__attribute__((weak)) int cublasCreate_v2(void** handle);

int main(void) {
  int count = 0;
  void* made = NULL;
  int (*allocate)(void**, size_t) = (int (*)(void**, size_t))dlsym(RTLD_DEFAULT, "cudaMalloc");
  puts(cudaGetDeviceCount && cudaGetDeviceCount(&count) == 0 && count > 0 ? "device" : "no device");
  puts(cublasCreate_v2 && cublasCreate_v2(&made) == 0 ? "cuBLAS" : "no cuBLAS");
  puts(allocate && allocate(&made, 8) == 0 ? "device memory" : "no device memory");
  return 0;
}
