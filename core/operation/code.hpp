#pragma once

#include <cstddef>

#include "core/operation/step.hpp"

namespace cusleuth {

// The arguments of a driver's call that loads, links or unloads device code, or changes which of it a graph runs.
struct CodeChange {
  Word handle = 0;  // the module, library, link or graph's instance. A new one is known once the call has returned
  Word node = 0;
  const void* data = nullptr;  // an image, an object, or a node's parameters
  std::size_t bytes = 0;       // of an object
  const char* path = nullptr;
  bool is_library = false;

  // Dispatch may set this for a call that destroys a graph: the driver is to destroy this one instead.
  Word substitute = 0;
};

}  // namespace cusleuth
