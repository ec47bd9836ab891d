// The part of the statistics that is written in CUDA C.
#include <cassert>

__global__ void track_floods(const double* depth, double* peak, int cells, double flood_depth, int* floods,
                             bool has_guard) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (has_guard && i >= cells) return;
  const double here = depth[i];
  assert(here > 0);
  peak[i] = fmax(peak[i], here);                 // @peak
  if (here > flood_depth) atomicAdd(floods, 1);  // @floods
}

extern "C" int launch_track_floods(const double* depth, double* peak, int cells, double flood_depth, int* floods,
                                   bool has_guard, cudaStream_t stream) {
  constexpr int threads = 128;
  const int blocks = (cells + threads - 1) / threads;
  track_floods<<<blocks, threads, 0, stream>>>(depth, peak, cells, flood_depth, floods, has_guard);  // @track-floods
  return cudaGetLastError();
}
