#pragma once

#include "core/base/options/current.hpp"
#include "core/operation/operation.hpp"

// --record and --against. The check itself is made by new_divergence_check().
namespace cusleuth {

inline bool compares_runs() { return !options().record.empty() || !options().against.empty(); }

namespace divergence {

// Asks the runtime where the variables of declare directives lie, which may start its device.
void locate_declared_arrays(const Operation& construct);

// Whether this thread's compute construct is about to run on the host. Its hook must then make the call, and tell of
// its end.
bool awaits_region_on_host();
void end_region_on_host();

// At the process's end. It makes no CUDA call.
void finish();

// For a process that has made no call. Most are shells and tools, so only the recorded program speaks.
void finish_without_calls();

}  // namespace divergence
}  // namespace cusleuth
