#pragma once

#include <cuda.h>

#include "model/device.hpp"
#include "model/streams.hpp"

namespace sim {

// The frame of every driver function.
template <class Body>
CUresult driver_call(const char* function, Needs needs, Body body) {
  const Status refusal = enter(function, needs);
  return static_cast<CUresult>(refusal ? refusal : body());
}

template <class Body>
CUresult driver_call(const char* function, Body body) {
  return driver_call(function, Needs::current_context, body);
}

// For a function whose body takes the Stream behind its stream argument.
template <class Body>
CUresult driver_stream_call(const char* function, CUstream handle, Body body) {
  return driver_call(function, [&] {
    Stream* stream;
    SIM_TRY(find_stream(stream, {handle, any_owner}));
    return body(*stream);
  });
}

inline char* pointer(CUdeviceptr address) { return reinterpret_cast<char*>(address); }

}  // namespace sim
