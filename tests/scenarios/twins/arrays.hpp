// Arrays for the scenarios whose kernels really run.
#pragma once

#include <vector>

extern "C" {
#include "../scenario.h"
}

constexpr int count = 100;

template <class T>
T* upload(const std::vector<T>& values, void* to = nullptr) {
  if (!to) to = device_block(values.size() * sizeof(T));
  cudaMemcpy(to, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return static_cast<T*>(to);
}

inline double* ones(int elements = count) { return upload(std::vector<double>(elements, 1.0)); }

// The next arrays follow it, since the checks take their own memory after the first allocation.
inline double* first_of_a_row(int elements) {
  ones();
  return ones(elements);
}

// Shows the wait's status, and then whether the first elements have another sum.
inline void expect_sum(const double* array, int elements, double wanted) {
  std::vector<double> values(elements);
  SHOW(cudaDeviceSynchronize());
  cudaMemcpy(values.data(), array, elements * sizeof(double), cudaMemcpyDeviceToHost);
  for (const double value : values) wanted -= value;
  SHOW(wanted != 0);
}

__device__ inline int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }
