#pragma once

#include <atomic>

#include "core/operation/operation.hpp"

// Writes the GPUs that the process uses into its totals, each at its first use, so that a killed job has them too.
namespace cusleuth {

// True with --json, until the process has worked on every GPU that it can see.
inline constinit std::atomic<bool> wants_gpus_recorded{false};

// Work is recorded before it begins, since it may never end. An allocation may be what creates the context.
void record_gpu_before(const Operation& operation);
void record_gpu_after(const Operation& operation);

}  // namespace cusleuth
