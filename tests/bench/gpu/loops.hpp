#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

// The kernels that --deep=kernels is measured on. Each gives the same bits in every run.

// Values between -1 and 1. Zeros would make the GPU faster than real data does.
template <typename Real>
void launch_fill(Real* values, std::size_t count);

// One sweep of the 7-point stencil over the interior of a grid.
template <typename Real>
void launch_stencil(const Real* in, Real* out, dim3 grid, cudaStream_t stream);

// c = a b, for square matrices whose order is a multiple of 32.
void launch_product(const float* a, const float* b, float* c, int order, cudaStream_t stream);

// out = x + y / 3.
void launch_triad(const float* x, const float* y, float* out, int count, cudaStream_t stream);

// Launches each of these once, on a square grid whose side is a power of two. The last reads `last_in` instead of `in`.
constexpr int distinct_kernels = 200;
void launch_distinct_kernels(const float* in, const float* last_in, float* out, int side);
