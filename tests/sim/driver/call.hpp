#pragma once

#include <cuda.h>

#include "model/device.hpp"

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

}  // namespace sim
