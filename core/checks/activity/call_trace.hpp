#pragma once

#include "core/checks/activity/movements.hpp"
#include "core/checks/activity/tally.hpp"

// --trace: one line for each call or directive.
namespace cusleuth::activity {

// Whether the filter lets the function through. Only its first call has to match the globs.
bool is_traced(Tally& tally);

void trace(const Operation& operation, const std::vector<Movement>& movements, bool has_failed);

// What a checked launch has read and written.
void trace_completion(const Operation& launch);

// A mistyped filter would otherwise look like a program that never made the call. For the cold path.
void mention_idle_filter();

}  // namespace cusleuth::activity
