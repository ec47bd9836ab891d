#pragma once

#include <cublas_v2.h>

#include "model/handles.hpp"
#include "model/settings.hpp"
#include "version.hpp"

namespace sim {

struct Blas : Object {
  static constexpr Kind kind = Kind::blas;
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
};

constexpr cublasStatus_t demand(bool condition, cublasStatus_t otherwise = CUBLAS_STATUS_INVALID_VALUE) {
  return condition ? CUBLAS_STATUS_SUCCESS : otherwise;
}

// The frame of every cuBLAS function. `unusable` is what it returns with no device, or after a sticky error.
template <class Body>
cublasStatus_t blas_call(const char* function, cublasStatus_t unusable, Body body) {
  SIM_TRY(demand(prepare(Needs::runtime_context) == cudaSuccess, unusable));
  SIM_TRY(static_cast<cublasStatus_t>(injected_status(function)));
  return body();
}

// For a function whose body takes the state behind its handle.
template <class Body>
cublasStatus_t handle_call(const char* function, cublasHandle_t handle, Body body) {
  Blas* blas;
  SIM_TRY(demand(find(blas, handle, library_major) == cudaSuccess, CUBLAS_STATUS_NOT_INITIALIZED));
  return blas_call(function, CUBLAS_STATUS_EXECUTION_FAILED, [&] { return body(*blas); });
}

}  // namespace sim
