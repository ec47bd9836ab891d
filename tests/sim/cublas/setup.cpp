// Handles, the legacy interface's set-up and allocator, and status strings. cublas_v2.h adds _v2 to some names.
#include <utility>

#include "cublas/call.hpp"
#include "math/routine.hpp"
#include "model/memory.hpp"
#include "model/sizes.hpp"

using namespace sim;

namespace {

struct BlasWords {
  const char* name;
  const char* text;
};

BlasWords describe(cublasStatus_t status) {
#define WORDS(enumerator, text) \
  case enumerator:              \
    return { #enumerator, text }
  switch (status) {
    WORDS(CUBLAS_STATUS_SUCCESS, "success");
    WORDS(CUBLAS_STATUS_NOT_INITIALIZED, "the library was not initialized");
    WORDS(CUBLAS_STATUS_ALLOC_FAILED, "the resource allocation failed");
    WORDS(CUBLAS_STATUS_INVALID_VALUE, "an unsupported value or parameter was passed to the function");
    WORDS(CUBLAS_STATUS_ARCH_MISMATCH, "the function requires an architectural feature absent from the device");
    WORDS(CUBLAS_STATUS_MAPPING_ERROR, "an access to GPU memory space failed");
    WORDS(CUBLAS_STATUS_EXECUTION_FAILED, "the function failed to launch on the GPU");
    WORDS(CUBLAS_STATUS_INTERNAL_ERROR, "an internal operation failed");
    WORDS(CUBLAS_STATUS_NOT_SUPPORTED, "the requested functionality is not supported");
    WORDS(CUBLAS_STATUS_LICENSE_ERROR, "the license check failed");
  }
#undef WORDS
  return {"unrecognized status", "unrecognized status"};
}

cublasStatus_t succeed() { return CUBLAS_STATUS_SUCCESS; }

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* result) {
  return blas_call(__func__, CUBLAS_STATUS_NOT_INITIALIZED,
                   [&] { return demand(create(result, std::make_unique<Blas>(), library_major) == cudaSuccess); });
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  return handle_call(__func__, handle,
                     [&](Blas&) { return demand(remove_handle(handle, Kind::blas, library_major) == cudaSuccess); });
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  return handle_call(__func__, handle, [&](Blas& blas) {
    blas.stream = stream;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  return handle_call(__func__, handle, [&](Blas& blas) { return demand(store(stream, blas.stream) == cudaSuccess); });
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  return handle_call(__func__, handle, [&](Blas& blas) {
    SIM_TRY(demand(mode == CUBLAS_POINTER_MODE_HOST || mode == CUBLAS_POINTER_MODE_DEVICE));
    blas.pointer_mode = mode;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return handle_call(__func__, handle,
                     [&](Blas& blas) { return demand(store(mode, blas.pointer_mode) == cudaSuccess); });
}

// cublas.h declares the legacy functions, and cannot be included beside cublas_v2.h.
extern "C" {

const char* cublasGetStatusName(cublasStatus_t status) { return describe(status).name; }

const char* cublasGetStatusString(cublasStatus_t status) { return describe(status).text; }

cublasStatus_t cublasInit() { return blas_call(__func__, CUBLAS_STATUS_NOT_INITIALIZED, succeed); }

cublasStatus_t cublasShutdown() { return blas_call(__func__, CUBLAS_STATUS_NOT_INITIALIZED, succeed); }

// It tells of the legacy arithmetic routines only, which have no status of their own.
cublasStatus_t cublasGetError() {
  return blas_call(__func__, CUBLAS_STATUS_NOT_INITIALIZED,
                   [] { return static_cast<cublasStatus_t>(std::exchange(legacy_status(), 0)); });
}

cublasStatus_t cublasAlloc(int count, int element_bytes, void** result) {
  return blas_call(__func__, CUBLAS_STATUS_ALLOC_FAILED, [&] {
    SIM_TRY(demand(count > 0 && element_bytes > 0));
    return demand(allocate(result, times(count, element_bytes), Space::device) == cudaSuccess,
                  CUBLAS_STATUS_ALLOC_FAILED);
  });
}

cublasStatus_t cublasFree(void* start) {
  return blas_call(__func__, CUBLAS_STATUS_INTERNAL_ERROR,
                   [&] { return demand(release_device_memory(start) == cudaSuccess, CUBLAS_STATUS_INTERNAL_ERROR); });
}

}  // extern "C"
