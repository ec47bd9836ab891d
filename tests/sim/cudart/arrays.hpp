#pragma once

#include "model/handles.hpp"

namespace sim {

// A CUDA array, kept as dense rows in device memory.
struct Array : Object {
  static constexpr Kind kind = Kind::array;
  cudaPitchedPtr rows;
  size_t element_bytes;
};

}  // namespace sim
