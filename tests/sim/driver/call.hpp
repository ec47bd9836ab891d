#pragma once

#include <cuda.h>

#include "model/callbacks.hpp"
#include "model/device.hpp"
#include "model/kernels.hpp"
#include "model/log.hpp"
#include "model/settings.hpp"
#include "model/streams.hpp"

namespace sim {

inline thread_local bool is_in_stream_callback = false;

// The frame of every driver function.
template <class Function>
CUresult driver_call(const Call& call, Needs needs, Function body) {
  const auto work = [&] {
    const Status refusal = is_in_stream_callback ? cudaErrorNotPermitted : enter(call.name, needs);
    return returning(refusal ? refusal : body(), call.name);
  };
  return static_cast<CUresult>(settings().has_tools ? announce(Api::driver, call, work) : work());
}

template <class Function>
CUresult driver_call(const Call& call, Function body) {
  return driver_call(call, Needs::current_context, body);
}

// For a function whose body takes the Stream behind its stream argument.
template <class Function>
CUresult driver_stream_call(const Call& call, CUstream handle, Function body) {
  return driver_call(call, [&] {
    Stream* stream;
    SIM_TRY(find_stream(stream, {handle, any_owner}));
    return body(*stream);
  });
}

inline CUfunction handle_of(const StandInKernel* function) {
  return reinterpret_cast<CUfunction>(const_cast<StandInKernel*>(function));
}

// A library's kernel is no function.
inline Status check_function(CUfunction function) {
  return require(function && !library_of(as_kernel(function)), cudaErrorInvalidResourceHandle);
}

inline char* pointer(CUdeviceptr address) { return reinterpret_cast<char*>(address); }

}  // namespace sim
