// Each thread takes scratch space from the device heap, which holds 8 MiB unless the host asks for more.
// Most threads get none and skip their column, and every call on the host still succeeds.
#include <cstdio>

constexpr int columns = 64;
constexpr int levels = 125000;

__global__ void integrate(double* totals) {
  double* scratch = nullptr;
  if (cudaMalloc(&scratch, levels * sizeof(double)) != cudaSuccess) return;
  for (int level = 0; level < levels; level++) scratch[level] = level == 0 ? 1 : scratch[level - 1] + 1;
  totals[threadIdx.x] = scratch[levels - 1];
  cudaFree(scratch);
}

int main() {
  double* totals = nullptr;
  if (cudaMallocManaged(&totals, columns * sizeof(double)) != cudaSuccess) return 1;
  cudaMemset(totals, 0, columns * sizeof(double));
  integrate<<<1, columns>>>(totals);
  std::printf("cudaDeviceSynchronize: %s\n", cudaGetErrorString(cudaDeviceSynchronize()));

  int computed = 0;
  for (int column = 0; column < columns; column++) computed += totals[column] == levels;
  std::printf("%d of %d columns were computed\n", computed, columns);
}
