#include "core/api/status.hpp"

#include <cublas_api.h>
#include <cuda.h>
#include <driver_types.h>

namespace cusleuth {
namespace {

#include "statuses.inc"

// The runtime numbers its statuses as the driver does, and has some more.
Outcome cuda_outcome(int code) {
  switch (code) {
    case cudaSuccess:
    case cudaErrorNotReady:
      return Outcome::success;
    case cudaErrorCudartUnloading:
    case cudaErrorStubLibrary:
    case cudaErrorInsufficientDriver:
    case cudaErrorNoDevice:
    case cudaErrorPeerAccessUnsupported:
    case cudaErrorPeerAccessAlreadyEnabled:
    case cudaErrorPeerAccessNotEnabled:
    case cudaErrorSetOnActiveProcess:
    case cudaErrorHostMemoryAlreadyRegistered:
    case cudaErrorGraphExecUpdateFailure:
      return Outcome::routine;
    case cudaErrorMemoryAllocation:
      return Outcome::out_of_memory;
    case cudaErrorInvalidValue:
    case cudaErrorInvalidPitchValue:
    case cudaErrorInvalidMemcpyDirection:
    case cudaErrorInvalidDevice:
    case cudaErrorHostMemoryNotRegistered:
      return Outcome::bad_argument;
    case cudaErrorInvalidResourceHandle:
    case cudaErrorContextIsDestroyed:
      return Outcome::bad_handle;
    case cudaErrorInvalidSymbol:
      return Outcome::bad_symbol;
    case cudaErrorECCUncorrectable:
    case cudaErrorNvlinkUncorrectable:
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
      return Outcome::sticky;
    default:
      return Outcome::other;
  }
}

Outcome cublas_outcome(int code) {
  switch (code) {
    case CUBLAS_STATUS_SUCCESS:
      return Outcome::success;
    case CUBLAS_STATUS_NOT_INITIALIZED:
      return Outcome::bad_handle;
    case CUBLAS_STATUS_ALLOC_FAILED:
      return Outcome::out_of_memory;
    case CUBLAS_STATUS_INVALID_VALUE:
    case CUBLAS_STATUS_MAPPING_ERROR:
    case CUBLAS_STATUS_INTERNAL_ERROR:
      return Outcome::bad_argument;
    default:
      return Outcome::other;
  }
}

std::span<const Choice> statuses_of(Library library) {
  if (library == Library::runtime) return runtime_statuses;
  if (library == Library::driver) return driver_statuses;
  if (library == Library::cublas) return cublas_statuses;
  return {};
}

}  // namespace

Outcome outcome_of(Status status) {
  return status.library == Library::cublas ? cublas_outcome(status.code) : cuda_outcome(status.code);
}

const char* status_name(Status status) {
  for (const Choice& choice : statuses_of(status.library)) {
    if (choice.value == status.code) return choice.name;
  }
  return nullptr;
}

const char* library_name(Library library) {
  constexpr const char* names[] = {"the CUDA runtime", "the CUDA driver", "cuBLAS", "OpenACC"};
  return names[static_cast<int>(library)];
}

const char* decoder_name(Library library) {
  constexpr const char* names[] = {"cudaGetErrorString", "cuGetErrorString", "cublasGetStatusString", ""};
  return names[static_cast<int>(library)];
}

}  // namespace cusleuth
