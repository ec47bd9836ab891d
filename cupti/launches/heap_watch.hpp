#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cupti/launches/listener.hpp"

namespace cusleuth::tracing {

// One launch in which the device's malloc returned null.
struct HeapFailure {
  std::string symbol;
  Handle context = 0;
  StackId stack = StackId::none;
  std::uint64_t launch = 0;  // counts this kernel's launches from this stack, from 1
  std::uint64_t calls = 0;
  std::uint64_t failures = 0;
  std::uint64_t smallest = 0;  // of the failed requests
  std::uint64_t largest = 0;
  std::uint64_t held_before = 0;  // bytes that other launches had not freed
  std::uint64_t most_held = 0;
  std::optional<DeviceLine> line;
};

// The probe, as the rules see it.
class HeapWatch {
 public:
  // Gives each failed launch once. It reads only host memory, and so works after a fault.
  [[nodiscard]] virtual std::vector<HeapFailure> new_failures() = 0;

  // Whether a failure in this kernel would have been seen.
  [[nodiscard]] virtual bool watches(std::string_view symbol) = 0;

 protected:
  ~HeapWatch() = default;
};

}  // namespace cusleuth::tracing
