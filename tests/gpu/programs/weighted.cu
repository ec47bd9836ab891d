// Device code for twins.cu, which includes it or links it, and for the programs that load or compile it as they run.
__device__ float weights[4] = {1, 2, 3, 4};

__device__ __noinline__ float weighted(const float* values, int index) {
  return values[index] * weights[index % 4];  // @weighted
}

extern "C" __global__ void weigh(const float* in, float* out, int shift) {
  out[threadIdx.x] = weighted(in, threadIdx.x + shift);
}
