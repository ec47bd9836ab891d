#pragma once

#include "model/callbacks.hpp"
#include "model/device.hpp"
#include "model/log.hpp"
#include "model/settings.hpp"
#include "model/streams.hpp"
#include "spelling.hpp"
#include "version.hpp"

namespace sim {

// Each copy of cudart in a process has its own.
[[gnu::visibility("hidden")]] inline thread_local Status last_error = cudaSuccess;

// The frame of every runtime function.
template <class Function>
Status runtime_call(const Call& call, Needs needs, Function body) {
  const auto work = [&] {
    const Status refusal = enter(call.name, needs);
    const Status status = refusal ? refusal : body();
    return status ? returning_from_runtime(status, call) : status;
  };
  // The runtime starts the driver, and so a tool, before it makes the first callback.
  const bool is_announced = settings().has_tools && (needs == Needs::nothing || start_driver() == cudaSuccess);
  const Status status = is_announced ? announce_runtime_call(call, needs == Needs::runtime_context, work) : work();
  if (status && status != cudaErrorNotReady) last_error = status;
  return status;
}

template <class Function>
Status runtime_call(const Call& call, Function body) {
  return runtime_call(call, Needs::runtime_context, body);
}

inline Queue queue(cudaStream_t handle) { return {handle, library_major}; }

// For a function whose body takes the Stream behind its stream argument.
template <class Function>
Status stream_call(const Call& call, cudaStream_t handle, Function body) {
  return runtime_call(call, [&] {
    Stream* stream;
    SIM_TRY(find_stream(stream, queue(handle)));
    return body(*stream);
  });
}

}  // namespace sim
