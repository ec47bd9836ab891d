#pragma once

#include "core/operation/operation.hpp"

// Under --deep, each stream writes the number of its last finished launch to pinned memory, which outlives a fault.
namespace cusleuth::progress {

// For a launch that has just been queued, and has its serial number.
void mark(const Operation& launch);

// Tells the timeline which launches are over by now. It makes no CUDA call, and costs a read for each busy stream.
void catch_up();

}  // namespace cusleuth::progress
