#pragma once

#include <cstddef>

#include "model/streams.hpp"

namespace sim {

struct Shape {
  size_t width;  // in bytes
  size_t height = 1;
  size_t depth = 1;

  bool empty() const { return width == 0 || height == 0 || depth == 0; }
};

// One side of a copy. Memory that the device knows is accepted on either side; pageable memory only off the device.
struct Operand {
  const void* address;
  bool on_device;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

// Finds where the host can reach an operand's bytes. Pageable memory is taken on trust, so garbage crashes later.
Status locate(char*& bytes, const Operand& operand, const Shape& shape, bool capturing = false);

Status copy(const Operand& to, const Operand& from, const Shape& shape, Queue queue);
Status fill(const Operand& to, int value, const Shape& shape, Queue queue);

}  // namespace sim
