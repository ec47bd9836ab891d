#pragma once

#include "core/stack/capture.hpp"

// Each `path` below 2 to the power `depth` gives another stack. For unoptimised builds, which keep both calls.
inline cusleuth::StackId stack_along(unsigned path, int depth) {
  if (depth == 0) return cusleuth::capture_stack(nullptr);
  if (path % 2 == 0) return stack_along(path / 2, depth - 1);
  return stack_along((path - 1) / 2, depth - 1);
}
