#pragma once

#include <cstdint>
#include <cstdio>
#include <vector>

#include "scenario.hpp"

// Values whose products are rounded. Reading one past them does not fault, unless they fill a multiple of 512 bytes.
template <typename Real = float>
Real* uneven_array(std::size_t count) {
  std::vector<Real> values(count);
  for (std::size_t i = 0; i < count; i++) values[i] = Real(1) / (3 + (i * 7 + count) % 1013) - Real(0.004);
  Real* array = device_array<Real>(count);
  cudaMemcpy(array, values.data(), count * sizeof(Real), cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  return array;
}

// Waits, and prints a number that depends on every bit.
template <typename Real>
void print_digest(const Real* array, std::size_t count) {
  const cudaError_t launched = cudaGetLastError();
  const cudaError_t ended = cudaDeviceSynchronize();
  std::vector<unsigned char> bytes(count * sizeof(Real));
  cudaMemcpy(bytes.data(), array, bytes.size(), cudaMemcpyDeviceToHost);
  std::uint64_t digest = 0;
  for (const unsigned char byte : bytes) digest = digest * 1099511628211 + byte;
  std::printf("statuses %d %d, digest %lx\n", launched, ended, digest);
}
