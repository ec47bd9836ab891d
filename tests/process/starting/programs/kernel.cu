// Meets its kernel's code by the calls that its arguments name. With -DLIBRARY it is a vendor's, and has no main.
#include <cstdio>
#include <cstring>

#define SHOW(call) std::printf("%d\n", static_cast<int>(call))

__device__ int first_number;
__global__ void number(int* a) { a[threadIdx.x] = threadIdx.x + first_number; }

#ifdef LIBRARY
extern "C" int cublasCreate_v2(void**) { return cudaFree(nullptr) == cudaSuccess ? 8 : 1; }
extern "C" void generate() { number<<<1, 1>>>(nullptr); }
#else
int main(int count, char** steps) {
  int* a = nullptr;
  cudaMalloc(&a, 256);
  for (int i = 1; i < count; i++) {
    cudaFuncAttributes attributes;
    if (std::strcmp(steps[i], "attributes") == 0) SHOW(cudaFuncGetAttributes(&attributes, number));
    if (std::strcmp(steps[i], "symbol") == 0) SHOW(cudaMemcpyToSymbol(first_number, &i, sizeof i));
    if (std::strcmp(steps[i], "launch") != 0) continue;
    number<<<1, 64>>>(a);
    SHOW(cudaGetLastError());
  }
}
#endif
