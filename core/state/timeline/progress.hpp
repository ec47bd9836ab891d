#pragma once

#include "core/operation/operation.hpp"

// Each stream writes the number of its last finished launch to pinned memory, which outlives a fault.
namespace cusleuth::progress {

// Under --deep and --hang.
bool is_wanted();

struct Mark {
  std::uint64_t address = 0;
  std::uint32_t value = 0;
};

// For a launch whose substitute will store the value as it starts, which proves that the stream's earlier launches are
// over. That is cheaper than a write of the stream's. The launch must not be one that may start before they end. No
// address if it cannot be done.
Mark hand_over(const Operation& launch);

// For each launch: once the checks have seen it, and once it has returned and has its serial number.
void prepare(const Operation& launch);
void mark(const Operation& launch);

// Tells the timeline which launches are over by now. It makes no CUDA call, and costs a read for each busy stream.
void catch_up();

}  // namespace cusleuth::progress
