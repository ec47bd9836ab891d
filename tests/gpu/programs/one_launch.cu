// Allocates on the GPU and works there, with no call but the launch to show it.
__global__ void fill(float* cells) { cells[threadIdx.x] = 1; }

int main() {
  float* cells = nullptr;
  cudaMalloc(&cells, 64 * sizeof(float));
  fill<<<1, 64>>>(cells);
  return cudaDeviceSynchronize();
}
