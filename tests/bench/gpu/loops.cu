#include "loops.hpp"

namespace {

constexpr int block_size = 256;
constexpr int planes_per_block = 16;
constexpr int tile = 32;
constexpr int rows_per_thread = 4;

unsigned blocks_for(std::size_t count, unsigned each) { return (count + each - 1) / each; }

}  // namespace

template <typename Real>
__global__ void fill(Real* values, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = static_cast<int>(i * i * 2654435761U + i) / Real(1U << 31);
}

// Each thread climbs a column, and keeps the values above and below it in registers.
template <typename Real>
__global__ void stencil(const Real* __restrict__ in, Real* __restrict__ out, int nx, int ny, int nz) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < 1 || i > nx - 2 || j < 1 || j > ny - 2) return;
  const int first = 1 + blockIdx.z * planes_per_block;
  const int end = min(first + planes_per_block, nz - 1);
  const int plane = nx * ny;
  int at = first * plane + j * nx + i;
  Real below = in[at - plane];
  Real here = in[at];
#pragma unroll 4
  for (int k = first; k < end; k++, at += plane) {
    const Real above = in[at + plane];
    out[at] = Real(0.4) * here + Real(0.1) * (in[at - 1] + in[at + 1] + in[at - nx] + in[at + nx] + below + above);
    below = here;
    here = above;
  }
}

__global__ void product(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int order) {
  constexpr int step = tile / rows_per_thread;
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int column = blockIdx.x * tile + x;
  float sums[rows_per_thread] = {};
  for (int start = 0; start < order; start += tile) {
    for (int r = 0; r < tile; r += step) {
      a_tile[y + r][x] = a[(row + r) * order + start + x];
      b_tile[y + r][x] = b[(start + y + r) * order + column];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < tile; k++) {
      for (int r = 0; r < rows_per_thread; r++) sums[r] += a_tile[y + r * step][k] * b_tile[k][x];
    }
    __syncthreads();
  }
  for (int r = 0; r < rows_per_thread; r++) c[(row + r * step) * order + column] = sums[r];
}

__global__ void triad(const float* __restrict__ x, const float* __restrict__ y, float* __restrict__ out, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = x[i] + y[i] * (1.0F / 3);
}

template <typename Real>
void launch_fill(Real* values, std::size_t count) {
  fill<<<blocks_for(count, block_size), block_size>>>(values, count);
}

template <typename Real>
void launch_stencil(const Real* in, Real* out, dim3 grid, cudaStream_t stream) {
  const dim3 block(64, 4);
  const dim3 blocks(blocks_for(grid.x, block.x), blocks_for(grid.y, block.y), blocks_for(grid.z - 2, planes_per_block));
  stencil<<<blocks, block, 0, stream>>>(in, out, grid.x, grid.y, grid.z);
}

void launch_product(const float* a, const float* b, float* c, int order, cudaStream_t stream) {
  product<<<dim3(order / tile, order / tile), dim3(tile, tile / rows_per_thread), 0, stream>>>(a, b, c, order);
}

void launch_triad(const float* x, const float* y, float* out, int count, cudaStream_t stream) {
  triad<<<blocks_for(count, block_size), block_size, 0, stream>>>(x, y, out, count);
}

template void launch_fill(float*, std::size_t);
template void launch_fill(double*, std::size_t);
template void launch_stencil(const float*, float*, dim3, cudaStream_t);
template void launch_stencil(const double*, double*, dim3, cudaStream_t);
