#pragma once

#include <cuda_runtime_api.h>

#include <type_traits>

// Returns from the caller when `expression` fails.
#define SIM_TRY(expression)                                \
  do {                                                     \
    if (const auto failure = (expression)) return failure; \
  } while (false)

namespace sim {

// The runtime and the driver give the same number to the same failure, so one type serves both.
using Status = cudaError_t;

struct StatusWords {
  int code;
  const char* runtime_name;    // null when only the driver has this code
  const char* driver_name;     // null when only the runtime has it
  const char* text = nullptr;  // null for the rare codes
};

// Null for a code that neither library knows.
const StatusWords* words_for(int code);

constexpr Status require(bool condition, Status otherwise = cudaErrorInvalidValue) {
  return condition ? cudaSuccess : otherwise;
}

// Writes a result argument.
template <class T>
Status store(T* result, std::type_identity_t<T> value) {
  if (result) *result = value;
  return require(result);
}

}  // namespace sim
