#pragma once

#include "model/device.hpp"
#include "model/streams.hpp"
#include "spelling.hpp"
#include "version.hpp"

namespace sim {

// Each copy of cudart in a process has its own.
[[gnu::visibility("hidden")]] inline thread_local Status last_error = cudaSuccess;

// The frame of every runtime function.
template <class Body>
Status runtime_call(const char* function, Needs needs, Body body) {
  Status status = enter(function, needs);
  if (!status) status = body();
  if (status && status != cudaErrorNotReady) last_error = status;
  return status;
}

template <class Body>
Status runtime_call(const char* function, Body body) {
  return runtime_call(function, Needs::runtime_context, body);
}

inline Queue queue(cudaStream_t handle) { return {handle, library_major}; }

// For a function whose body takes the Stream behind its stream argument.
template <class Body>
Status stream_call(const char* function, cudaStream_t handle, Body body) {
  return runtime_call(function, [&] {
    Stream* stream;
    SIM_TRY(find_stream(stream, queue(handle)));
    return body(*stream);
  });
}

}  // namespace sim
